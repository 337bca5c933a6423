//! The whole app without a window or a renderer, worked as a user works it.
//!
//! Tests that use [`Driver`] know the app only by its text on screen, its shots and its files. Clicks and keys take no
//! time on the gun's clock, so a test can count shots by the seconds that it runs.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseMotion},
    },
    light::cluster::GlobalClusterSettings,
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
    window::WindowEvent,
};
use bevy_egui::{EguiContext, EguiInput, EguiPrimaryContextPass, EguiUserTextures, egui};
use tempfile::TempDir;

use crate::{
    analysis::Scenario,
    app::{
        Call, Phase, RangeSystems, camera,
        engine::Graphics,
        exports,
        input::{self, Controls},
        library, notices, order,
        range::{self, Happened, Range, journal::Journal},
        scene::{overlay::OverlayShift, world},
        settings::{self, Quality},
        ui,
    },
    cli::play::LaunchOptions,
    platform::files::{self, Existing},
    sim::{Conditions, Shot},
    weapon::{Build, testing::built_in},
};

const WINDOW: Entity = Entity::PLACEHOLDER;
const WINDOW_SIZE: egui::Vec2 = egui::vec2(1280.0, 720.0);
const LONGEST_FRAME_S: f64 = 0.1;
/// A click reaches the gun in the next frame, and a new popup is measured before it is drawn.
const SETTLING_FRAMES: usize = 3;
/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Driver {
    app: App,
    /// Holds the user's folder, and a desktop that the app knows nothing of.
    disk: TempDir,
    modifiers: egui::Modifiers,
}

/// Starting and stopping.
impl Driver {
    /// Opens the range with a built-in loadout and an empty user folder: standing, aimed, at 25 m.
    pub fn open(loadout: &str) -> Self {
        let mut driver = Self { app: App::new(), disk: TempDir::new().unwrap(), modifiers: default() };
        driver.launch(Some(Scenario::new(built_in(loadout), Conditions::default(), 25.0)));
        driver
    }

    /// Quits, and starts again with the same user folder and no arguments.
    pub fn restart(&mut self) {
        self.app.world_mut().write_message(AppExit::Success);
        self.frame(0.0);
        self.launch(None);
    }

    fn launch(&mut self, scenario: Option<Scenario>) {
        files::TEST_HOME.set(Some(self.folder()));
        self.app = headless_app(LaunchOptions { scenario, seed: Some(1), ..default() });
        self.wait_until(|driver| *driver.app.world().resource::<State<Phase>>().get() == Phase::Running);
    }
}

/// Time.
impl Driver {
    pub fn run(&mut self, seconds: f64) {
        self.pull_mouse(0.0, seconds);
    }

    /// Waits for work in the background, such as the watch on the folders. The gun's clock stands still.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain{}", self.screen());
            std::thread::sleep(Duration::from_millis(10));
            self.frame(0.0);
        }
        self.settle();
    }

    fn frame(&mut self, length_s: f64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(length_s))).update();
    }

    fn settle(&mut self) {
        (0..SETTLING_FRAMES).for_each(|_| self.frame(0.0));
    }
}

/// The mouse.
impl Driver {
    /// Clicks the widget with exactly this text. Of several, it is the one on top.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let Some(word) = self.words().iter().rfind(|word| word.text == label) else {
            panic!("there is no {label:?} to click{}", self.screen())
        };
        self.click_at(word.area.center());
    }

    /// Types a number into the field beside a label.
    #[track_caller]
    pub fn set_number(&mut self, label: &str, number: f64) {
        self.click_beside(label);
        self.type_text(&number.to_string());
        self.tap(KeyCode::Enter);
    }

    /// Chooses from the list beside a label, as soon as the list has the choice.
    #[track_caller]
    pub fn pick(&mut self, label: &str, choice: &str) {
        self.click_beside(label);
        // In small letters, so that the search field is not taken for the choice.
        self.type_text(&choice.to_lowercase());
        self.wait_until(|driver| driver.words().iter().any(|word| word.text == choice));
        self.click(choice);
    }

    /// Clicks on the view.
    pub fn take_mouse(&mut self) {
        self.click_at((WINDOW_SIZE / 2.0).to_pos2());
    }

    /// Runs while the mouse moves steadily down by this many counts in all.
    pub fn pull_mouse(&mut self, counts: f64, seconds: f64) {
        let frames = (seconds / LONGEST_FRAME_S).ceil();
        for _ in 0..frames as usize {
            if counts != 0.0 {
                self.send_to_window(MouseMotion { delta: Vec2::new(0.0, (counts / frames) as f32) });
            }
            self.frame(seconds / frames);
        }
        self.settle();
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.send_to_window(FileDragAndDrop::DroppedFile { window: WINDOW, path_buf: path.into() });
        self.frame(0.0);
        self.settle();
    }

    #[track_caller]
    fn click_beside(&mut self, label: &str) {
        let at = self.words_beside(label)[0].area.center();
        self.click_at(at);
    }

    fn click_at(&mut self, pos: egui::Pos2) {
        self.send_to_window(CursorMoved { window: WINDOW, position: Vec2::new(pos.x, pos.y), delta: None });
        self.send_to_panels(egui::Event::PointerMoved(pos));
        self.frame(0.0);
        for pressed in [true, false] {
            let (button, modifiers) = (egui::PointerButton::Primary, self.modifiers);
            self.send_to_window(MouseButtonInput { button: MouseButton::Left, state: state(pressed), window: WINDOW });
            self.send_to_panels(egui::Event::PointerButton { pos, button, pressed, modifiers });
            self.frame(0.0);
        }
        // A pointer that stayed would bring up tooltips.
        self.send_to_panels(egui::Event::PointerGone);
        self.settle();
    }

    fn send_to_window(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message::<WindowEvent>(event.into());
    }

    fn send_to_panels(&mut self, event: egui::Event) {
        self.app.world_mut().resource_mut::<Panels>().events.push(event);
    }
}

/// The keyboard.
impl Driver {
    pub fn hold(&mut self, key: KeyCode) {
        self.key(key, true);
    }

    pub fn release(&mut self, key: KeyCode) {
        self.key(key, false);
    }

    pub fn tap(&mut self, key: KeyCode) {
        self.hold(key);
        self.release(key);
    }

    /// Holds `Space` this long.
    pub fn fire_for(&mut self, seconds: f64) {
        self.hold(KeyCode::Space);
        self.run(seconds);
        self.release(KeyCode::Space);
    }

    /// Types into the field that has the keyboard.
    pub fn type_text(&mut self, text: &str) {
        self.send_to_panels(egui::Event::Text(text.into()));
        self.settle();
    }

    fn key(&mut self, key_code: KeyCode, pressed: bool) {
        let (logical_key, state) = (Key::Dead(None), state(pressed));
        self.send_to_window(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: WINDOW });
        if key_code == KeyCode::ControlLeft {
            self.modifiers = egui::Modifiers { ctrl: pressed, command: pressed, ..default() };
            self.send_to_panels(egui::Event::ModifiersChanged(self.modifiers));
        } else if let Some(key) = egui::Key::from_name(format!("{key_code:?}").trim_start_matches("Key")) {
            let modifiers = self.modifiers;
            self.send_to_panels(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.settle();
    }
}

/// What the user sees.
impl Driver {
    /// Whether any text in sight contains this. A line break counts as a space.
    pub fn shows(&self, text: &str) -> bool {
        self.words().iter().any(|word| word.text.contains(text))
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "{text:?} is not shown{}", self.screen());
    }

    #[track_caller]
    pub fn assert_hides(&self, text: &str) {
        assert!(!self.shows(text), "{text:?} is shown{}", self.screen());
    }

    /// The rest of a label's row, from left to right.
    #[track_caller]
    pub fn beside(&self, label: &str) -> Vec<&str> {
        self.words_beside(label).into_iter().map(|word| word.text.as_str()).collect()
    }

    /// Every live shot since the start. Those of a replay are not among them.
    pub fn shots(&self) -> Vec<Shot> {
        self.app.world().resource::<LiveShots>().0.clone()
    }

    /// What the live gun would fire.
    pub fn in_hand(&self) -> Build {
        self.app.world().resource::<Range>().live.gun.loadout().build.clone()
    }

    fn words(&self) -> &[Word] {
        &self.app.world().resource::<Panels>().words
    }

    #[track_caller]
    fn words_beside(&self, label: &str) -> Vec<&Word> {
        let row_of = |label: &Word| {
            let is_beside = |word: &&Word| {
                word.area.y_range().contains(label.area.center().y)
                    && word.area.left() >= label.area.right()
                    && label.panel.contains(word.area.center())
            };
            let mut row: Vec<&Word> = self.words().iter().filter(is_beside).collect();
            row.sort_by(|a, b| a.area.left().total_cmp(&b.area.left()));
            row
        };
        let row = self.words().iter().filter(|word| word.text == label).map(row_of).find(|row| !row.is_empty());
        let Some(row) = row else { panic!("there is nothing beside {label:?}{}", self.screen()) };
        row
    }

    /// The end of a failure's message.
    fn screen(&self) -> String {
        let texts: Vec<&str> = self.words().iter().map(|word| word.text.as_str()).collect();
        format!("; the screen has:\n{}", texts.join(" | "))
    }
}

/// The user's files.
impl Driver {
    pub fn folder(&self) -> PathBuf {
        self.disk.path().join("user")
    }

    /// Saves a file in the user's folder, as a text editor would.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        written(self.folder().join(name), text)
    }

    /// Saves a file where the app does not look by itself.
    pub fn write_elsewhere(&self, name: &str, text: &str) -> PathBuf {
        written(self.disk.path().join("desktop").join(name), text)
    }

    /// A file in the user's folder, if it is there.
    pub fn read(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.folder().join(name)).ok()
    }
}

fn written(path: PathBuf, text: &str) -> PathBuf {
    files::write(&path, text.as_bytes(), Existing::Replace).unwrap();
    path
}

fn state(pressed: bool) -> ButtonState {
    if pressed { ButtonState::Pressed } else { ButtonState::Released }
}

/// A piece of painted text.
struct Word {
    text: String,
    /// The part that is in sight.
    area: egui::Rect,
    /// What it is clipped to.
    panel: egui::Rect,
}

/// What goes into the panels' next pass, and what came out of their last.
#[derive(Resource, Default)]
struct Panels {
    events: Vec<egui::Event>,
    /// In the order of painting.
    words: Vec<Word>,
}

#[derive(Resource, Default)]
struct LiveShots(Vec<Shot>);

fn headless_app(launch: LaunchOptions) -> App {
    let mut app = App::new();
    app.insert_resource(Journal::new(&launch.options).unwrap()).insert_resource(Call(launch));
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), StatesPlugin, stand_ins));
    app.add_plugins((notices::plugin, settings::plugin, order, library::plugin, input::plugin));
    app.add_plugins((range::plugin, camera::plugin, world::site_plugin, ui::panels_plugin, exports::plugin));
    app.init_resource::<LiveShots>().add_systems(Update, note_shots.in_set(RangeSystems::Show));
    app.world_mut().resource_mut::<Controls>().motion_is_doubled = false;
    // Only the test's own thread knows its user folder.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.finish();
    app.cleanup();
    app
}

/// What the window, the renderer and `bevy_egui` would provide.
fn stand_ins(app: &mut App) {
    app.init_state::<Phase>().add_message::<WindowEvent>();
    app.world_mut().spawn(Window { resolution: (WINDOW_SIZE.x as u32, WINDOW_SIZE.y as u32).into(), ..default() });
    app.insert_resource(Graphics(Quality::Low)).init_resource::<OverlayShift>();
    app.insert_resource(GlobalClusterSettings {
        supports_storage_buffers: false,
        clustered_decals_are_usable: false,
        gpu_clustering: None,
        max_uniform_buffer_clusterable_objects: 0,
        view_cluster_bindings_max_indices: 0,
    });
    app.init_resource::<EguiUserTextures>().init_resource::<Panels>();
    app.add_systems(First, feed_panels).add_systems(PostUpdate, draw_panels);
}

/// With no time given, egui counts a sixtieth of a second for each pass, so its animations end while the gun waits.
fn feed_panels(mut panels: ResMut<Panels>, mut input: Single<&mut EguiInput>) {
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, WINDOW_SIZE));
    input.0 = egui::RawInput { screen_rect, events: std::mem::take(&mut panels.events), ..default() };
}

fn draw_panels(world: &mut World) {
    let (mut context, mut input) = world.query::<(&mut EguiContext, &mut EguiInput)>().single_mut(world).unwrap();
    let (context, input) = (context.get_mut().clone(), input.0.take());
    let mut output = context.run_ui(input, |_| world.run_schedule(EguiPrimaryContextPass));
    output.textures_delta.clear();
    let mut words = Vec::new();
    for clipped in &output.shapes {
        gather_words(&clipped.shape, clipped.clip_rect, &mut words);
    }
    world.resource_mut::<Panels>().words = words;
}

fn gather_words(shape: &egui::Shape, panel: egui::Rect, words: &mut Vec<Word>) {
    match shape {
        egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather_words(shape, panel, words)),
        egui::Shape::Text(shape) => {
            let area = shape.galley.rect.translate(shape.pos.to_vec2()).intersect(panel);
            if area.is_positive() {
                words.push(Word { text: shape.galley.text().replace('\n', " "), area, panel });
            }
        }
        _ => {}
    }
}

fn note_shots(mut happened: MessageReader<Happened>, mut shots: ResMut<LiveShots>) {
    let live = happened.read().filter(|happened| matches!(happened, Happened::Live(_)));
    shots.0.extend(live.filter_map(Happened::shot).cloned());
}
