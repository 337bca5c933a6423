//! The whole app without a window or a renderer, worked as a user works it.
//!
//! Most tests know the app only by its text on screen, its shots and its files. Clicks and keys take no
//! time on the gun's clock, so a test can count shots by the seconds that it runs.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::{
    ecs::component::Mutable,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseMotion},
        touch::TouchPhase,
    },
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
    window::WindowEvent,
};
use bevy_egui::{EguiContext, EguiInput, EguiPrimaryContextPass, PrimaryEguiContext, egui};
use tempfile::TempDir;

use crate::{
    analysis::Setup,
    app::{
        RangeSystems,
        input::Devices,
        range::{guns::Shown, journal::Journal},
        rules, scene,
        state::{AppState, Controls, Launch, Player},
        ui::{self, page::gather_text},
    },
    launch::LaunchOptions,
    platform::{
        Exports, Inbox,
        files::{self, Existing},
    },
    plugin::{GunEvent, GunState},
    report::words::at_distance,
    sim::{Point, Shot},
    store::folders::UserFolder,
    weapon::{Build, Stance, testing::built_in},
};

pub(super) const WINDOW: Entity = Entity::PLACEHOLDER;
const DESKTOP: Vec2 = Vec2::new(1280.0, 720.0);
const PHONE: Vec2 = Vec2::new(844.0, 390.0);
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
    size: Vec2,
}

/// Starting and stopping.
impl Driver {
    /// Opens the range with a built-in loadout and an empty user folder: standing, aimed, at 25 m.
    pub fn open(loadout: &str) -> Self {
        Self::new(built_in(loadout), DESKTOP)
    }

    /// With no arguments and an empty user folder.
    pub fn first_run() -> Self {
        let mut driver = Self { app: App::new(), disk: TempDir::new().unwrap(), modifiers: default(), size: DESKTOP };
        driver.launch(None);
        driver
    }

    /// Every click is then a tap.
    pub fn on_a_phone(loadout: &str) -> Self {
        let mut driver = Self::new(built_in(loadout), PHONE);
        driver.get::<Controls>().uses_touch = true;
        driver.settle();
        driver
    }

    /// For tests that run many frames and read no text.
    pub fn without_panels(build: Build) -> Self {
        let mut driver = Self::new(build, DESKTOP);
        driver.get::<Panels>().are_off = true;
        driver
    }

    /// Without panels, and with the mouse taken.
    pub fn aiming(build: Build) -> Self {
        let mut driver = Self::without_panels(build);
        driver.frame(0.0, [cursor(600.0), mouse(true), mouse(false)]);
        driver
    }

    fn new(build: Build, size: Vec2) -> Self {
        let mut driver = Self { app: App::new(), disk: TempDir::new().unwrap(), modifiers: default(), size };
        driver.launch(Some(Setup::new(build)));
        driver
    }

    /// Quits, and starts again with the same user folder and no arguments.
    pub fn restart(&mut self) {
        self.send(AppExit::Success).frame(0.0, []);
        self.launch(None);
    }

    fn launch(&mut self, setup: Option<Setup>) {
        let options = LaunchOptions { user_folder: UserFolder(self.folder()), setup, seed: Some(1), ..default() };
        self.app = headless_app(options, &self.exported(""), self.size);
        self.app.finish();
        self.app.cleanup();
        self.wait_until(|driver| *driver.app.world().resource::<State<AppState>>() == AppState::Running);
    }
}

/// Behind the screen.
impl Driver {
    pub fn get<T: Resource<Mutability = Mutable>>(&mut self) -> &mut T {
        self.app.world_mut().resource_mut::<T>().into_inner()
    }

    /// A component of the gun on screen.
    pub fn shown<T: Component>(&self) -> &T {
        self.component_with::<T, Shown>()
    }

    fn component_with<T: Component, Marker: Component>(&self) -> &T {
        let world = self.app.world();
        world.try_query_filtered::<&T, With<Marker>>().unwrap().single(world).unwrap()
    }

    pub fn send(&mut self, request: impl Message) -> &mut Self {
        self.app.world_mut().write_message(request);
        self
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
        self.get::<Time<Virtual>>().pause();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain{}", self.screen());
            std::thread::sleep(Duration::from_millis(2));
            self.frame(LONGEST_FRAME_S, []);
        }
        self.get::<Time<Virtual>>().unpause();
        self.settle();
    }

    pub fn frame(&mut self, length_s: f64, events: impl IntoIterator<Item = WindowEvent>) -> &mut Self {
        self.app.world_mut().write_message_batch(events);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(length_s))).update();
        self
    }

    /// Runs frames of these lengths in turn, until this much time has passed.
    pub fn frames(&mut self, seconds: f64, lengths_s: &[f64]) -> &mut Self {
        let mut left_s = seconds;
        for length_s in lengths_s.iter().cycle() {
            if left_s <= 0.0 {
                break;
            }
            self.frame(*length_s, []);
            left_s -= length_s;
        }
        self
    }

    fn settle(&mut self) {
        for _ in 0..SETTLING_FRAMES {
            self.frame(0.0, []);
        }
    }
}

/// The mouse.
impl Driver {
    /// Clicks the widget with exactly this text. Of several, it is the one on top.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.place_of(label));
    }

    /// For a text that the view has too, such as a digit. The panels are painted first.
    #[track_caller]
    pub fn click_in_panel(&mut self, label: &str) {
        let at = self.words().iter().find(|word| word.text == label).expect("it is on screen").area.center();
        self.click_at(Vec2::new(at.x, at.y));
    }

    #[track_caller]
    pub fn place_of(&self, label: &str) -> Vec2 {
        let Some(word) = self.words().iter().rfind(|word| word.text == label) else {
            panic!("there is no {label:?} to click{}", self.screen())
        };
        Vec2::new(word.area.center().x, word.area.center().y)
    }

    /// Of the texts that are exactly this and lie to the right of `from_x`.
    #[track_caller]
    pub fn leftmost_place_of(&self, label: &str, from_x: f32) -> Vec2 {
        let places = self.words().iter().filter(|word| word.text == label).map(|word| word.area.center());
        let Some(at) = places.filter(|at| at.x > from_x).min_by(|a, b| a.x.total_cmp(&b.x)) else {
            panic!("there is no {label:?}{}", self.screen())
        };
        Vec2::new(at.x, at.y)
    }

    /// Replaces the text in the field beside a label.
    #[track_caller]
    pub fn set_text(&mut self, label: &str, text: &str) {
        self.click_beside(label);
        self.hold(KeyCode::ControlLeft);
        self.tap(KeyCode::KeyA);
        self.release(KeyCode::ControlLeft);
        self.type_text(text);
        self.tap(KeyCode::Enter);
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

    /// Takes a weapon from the picker in the range's bar, as soon as the picker has it.
    #[track_caller]
    pub fn pick_weapon(&mut self, name: &str) {
        self.click_in_bar(&self.in_hand().weapon.file.name);
        self.type_text(&name.to_lowercase());
        self.wait_until(|driver| driver.words().iter().any(|word| word.text == name));
        self.click(name);
    }

    /// Fits an attachment from the range's bar, or takes it off.
    #[track_caller]
    pub fn toggle_attachment(&mut self, name: &str) {
        self.click("Attachments");
        self.wait_until(|driver| driver.words().iter().any(|word| word.text == name));
        self.click(name);
        self.click("Attachments");
    }

    /// Clicks a control in the range's drawer, which is opened for it and then left open.
    #[track_caller]
    pub fn click_in_drawer(&mut self, label: &str) {
        self.open_drawer();
        self.click(label);
    }

    pub fn open_drawer(&mut self) {
        if !self.shows("Add to Compare") {
            self.click("More");
        }
    }

    #[track_caller]
    fn click_in_bar(&mut self, label: &str) {
        let lowest = self.words().iter().filter(|word| word.text == label).map(|word| word.area.center());
        let at = lowest.max_by(|a, b| a.y.total_cmp(&b.y)).expect("it is on screen");
        self.click_at(Vec2::new(at.x, at.y));
    }

    /// Clicks on the view.
    pub fn take_mouse(&mut self) {
        self.click_at(self.size / 2.0);
    }

    /// Runs while the mouse moves steadily down by this many counts in all.
    pub fn pull_mouse(&mut self, counts: f64, seconds: f64) {
        let frames = (seconds / LONGEST_FRAME_S).ceil();
        for _ in 0..frames as usize {
            if counts != 0.0 {
                self.send_to_window(MouseMotion { delta: Vec2::new(0.0, (counts / frames) as f32) });
            }
            self.frame(seconds / frames, []);
        }
        self.settle();
    }

    /// Presses at the first of these places, passes the others, and lets go at the last.
    pub fn drag(&mut self, path: &[Vec2]) {
        let button = |at: Vec2, pressed| egui::Event::PointerButton {
            pos: egui::pos2(at.x, at.y),
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        for (index, at) in path.iter().enumerate() {
            self.send_to_panels(egui::Event::PointerMoved(egui::pos2(at.x, at.y)));
            if index == 0 {
                self.frame(0.0, []).send_to_panels(button(*at, true));
            }
            self.frame(0.0, []);
        }
        self.send_to_panels(button(path[path.len() - 1], false));
        self.frame(0.0, []).send_to_panels(egui::Event::PointerGone);
        self.settle();
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.send_to_window(FileDragAndDrop::DroppedFile { window: WINDOW, path_buf: path.into() });
        self.frame(0.0, []);
        self.settle();
    }

    #[track_caller]
    fn click_beside(&mut self, label: &str) {
        let at = self.words_beside(label)[0].area.center();
        self.click_at(Vec2::new(at.x, at.y));
    }

    fn click_at(&mut self, position: Vec2) {
        let pos = egui::pos2(position.x, position.y);
        self.send_to_window(CursorMoved { window: WINDOW, position, delta: None });
        self.send_to_panels(egui::Event::PointerMoved(pos));
        self.frame(0.0, []);
        for pressed in [true, false] {
            let (button, modifiers) = (egui::PointerButton::Primary, self.modifiers);
            let phase = if pressed { TouchPhase::Started } else { TouchPhase::Ended };
            self.send_to_window(if self.size == PHONE { finger(0, phase, position) } else { mouse(pressed) });
            self.send_to_panels(egui::Event::PointerButton { pos, button, pressed, modifiers });
            self.frame(0.0, []);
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

    /// As with Ctrl+V.
    pub fn paste(&mut self, text: &str) {
        self.send_to_panels(egui::Event::Paste(text.into()));
        self.settle();
    }

    /// What was last copied.
    pub fn clipboard(&self) -> String {
        self.app.world().resource::<Panels>().clipboard.clone()
    }

    fn key(&mut self, key_code: KeyCode, pressed: bool) {
        self.send_to_window(key(key_code, pressed));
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

    /// The time and the impacts of each of them.
    pub fn holes(&self) -> Vec<(f64, Vec<Option<Point>>)> {
        self.shots().iter().map(|shot| (shot.context.time_s, shot.impacts())).collect()
    }

    /// What the live gun would fire.
    pub fn in_hand(&self) -> Build {
        self.component_with::<GunState, Player>().gun.loadout().build.clone()
    }

    pub fn stance(&self) -> Stance {
        self.component_with::<GunState, Player>().gun.conditions().stance
    }

    /// The live gun's loadout, stance and distance: `AKM + Compensator, crouched, 25 m`.
    pub fn set_up(&self) -> String {
        let gun = &self.component_with::<GunState, Player>().gun;
        at_distance(&gun.loadout().build, gun.conditions(), gun.eye().distance_m)
    }

    fn egui(&self) -> egui::Context {
        self.component_with::<EguiContext, PrimaryEguiContext>().clone().get_mut().clone()
    }

    /// Whether the control with this label has the keyboard.
    pub fn has_focus(&self, label: &str) -> bool {
        let (egui, at) = (self.egui(), self.place_of(label));
        let focused = egui.memory(|memory| memory.focused()).and_then(|id| egui.read_response(id));
        focused.is_some_and(|control| control.sense.senses_click() && control.rect.contains(egui::pos2(at.x, at.y)))
    }

    pub fn can_draw(&self, sign: char) -> bool {
        self.egui().fonts_mut(|fonts| fonts.fonts.font(&default()).characters().contains_key(&sign))
    }

    /// How many things can be clicked or dragged, other than in the row of screens.
    pub fn controls_beside_the_screens(&self) -> usize {
        self.egui().viewport(|viewport| {
            let layers = viewport.prev_pass.widgets.layers().filter(|(layer, _)| layer.id != egui::Id::new("screens"));
            // A floating card takes clicks too, so that they do not reach the view.
            let widgets =
                layers.flat_map(|(layer, widgets)| widgets.iter().filter(|widget| widget.id != layer.id.with("move")));
            widgets.filter(|widget| widget.sense.interactive()).count()
        })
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
                    && label.panel.expand(1.0).contains_rect(word.panel)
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

    /// Where an export of this name goes.
    pub fn exported(&self, name: &str) -> PathBuf {
        self.disk.path().join("exports").join(name)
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

pub(super) fn mouse(pressed: bool) -> WindowEvent {
    MouseButtonInput { button: MouseButton::Left, state: state(pressed), window: WINDOW }.into()
}

pub(super) fn cursor(x: f32) -> WindowEvent {
    CursorMoved { window: WINDOW, position: Vec2::new(x, 300.0), delta: None }.into()
}

pub(super) fn down_by(counts: f32) -> WindowEvent {
    MouseMotion { delta: Vec2::new(0.0, counts) }.into()
}

pub(super) fn key(key_code: KeyCode, pressed: bool) -> WindowEvent {
    let (logical_key, state) = (Key::Dead(None), state(pressed));
    KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: WINDOW }.into()
}

/// A tap on the key in this place, which on the user's keyboard types this.
pub(super) fn typing(key_code: KeyCode, text: &str) -> [WindowEvent; 2] {
    let logical_key = Key::Character(text.into());
    let press = KeyboardInput { key_code, logical_key, state: state(true), text: None, repeat: false, window: WINDOW };
    [press.into(), key(key_code, false)]
}

pub(super) fn tap(key_code: KeyCode) -> [WindowEvent; 2] {
    [key(key_code, true), key(key_code, false)]
}

pub(super) fn finger(id: u64, phase: TouchPhase, position: Vec2) -> WindowEvent {
    TouchInput { phase, position, window: WINDOW, force: None, id }.into()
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
    clipboard: String,
    are_off: bool,
}

#[derive(Resource, Default)]
struct LiveShots(Vec<Shot>);

/// The rules and the panels, with stand-ins for what the window and `bevy_egui` would provide.
pub(super) fn headless_app(options: LaunchOptions, exports: &Path, size: Vec2) -> App {
    let (mut app, inbox) = (App::new(), Inbox::default());
    app.insert_resource(Journal::create(&options).unwrap()).insert_resource(Launch(options));
    app.insert_resource(Exports::to(exports.into(), inbox.clone())).insert_resource(inbox);
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), StatesPlugin, rules, scene::cameras, ui::plugin));
    app.world_mut().resource_mut::<Devices>().pointer.may_have_twins = false;
    app.add_message::<WindowEvent>().init_resource::<Panels>().init_resource::<LiveShots>();
    app.init_resource::<bevy_egui::EguiUserTextures>();
    app.world_mut().spawn(Window { resolution: size.as_uvec2().into(), ..default() });
    app.world_mut().spawn(PrimaryEguiContext);
    app.add_systems(First, feed_panels);
    app.add_systems(Update, note_shots.in_set(RangeSystems::Sound));
    app.add_systems(PostUpdate, draw_panels.run_if(|panels: Res<Panels>| !panels.are_off));
    app
}

/// With no time given, egui counts a sixtieth of a second for each pass, so its animations end while the gun waits.
fn feed_panels(mut panels: ResMut<Panels>, mut input: Single<&mut EguiInput>, window: Single<&Window>) {
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(window.width(), window.height())));
    input.0 = egui::RawInput { screen_rect, events: std::mem::take(&mut panels.events), ..default() };
}

fn draw_panels(world: &mut World) {
    let (mut context, mut input) = world.query::<(&mut EguiContext, &mut EguiInput)>().single_mut(world).unwrap();
    let (context, input) = (context.get_mut().clone(), input.0.take());
    let mut output = context.run_ui(input, |_| world.run_schedule(EguiPrimaryContextPass));
    output.textures_delta.clear();
    let mut panels = world.resource_mut::<Panels>();
    panels.words.clear();
    for clipped in &output.shapes {
        let (mut found, panel) = (Vec::new(), clipped.clip_rect);
        gather_text(&clipped.shape, panel, &mut found);
        panels.words.extend(found.into_iter().map(|painted| Word { text: painted.text, area: painted.area, panel }));
    }
    for command in output.platform_output.commands {
        if let egui::OutputCommand::CopyText(text) = command {
            panels.clipboard = text;
        }
    }
}

fn note_shots(mut events: MessageReader<GunEvent>, player: Single<Entity, With<Player>>, mut shots: ResMut<LiveShots>) {
    shots.0.extend(events.read().filter(|event| event.gun == *player).filter_map(GunEvent::shot).cloned());
}
