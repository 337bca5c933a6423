//! The whole app without a window or a renderer, worked as a user works it.
//!
//! Most tests know the app only by its text on screen, its shots and its files. Clicks and keys take no
//! time on the gun's clock, so a test can count shots by the seconds that it runs.

mod at_random;
mod events;
mod headless;
mod mouse_and_keys;
mod screen;

use std::{
    path::PathBuf,
    rc::Rc,
    time::{Duration, Instant},
};

use bevy::{ecs::component::Mutable, prelude::*, time::TimeUpdateStrategy, window::WindowEvent};
use bevy_egui::egui;
use tempfile::TempDir;

use self::headless::Panels;
use crate::{
    analysis::Setup,
    app::{
        demo::Demo,
        gun::{Shown, on_wall, wall::TargetWall},
        scene::{hold::Hold, view::MainView, viewpoint::Viewpoint},
        state::{AppState, Controls},
    },
    launch::LaunchOptions,
    platform::files::{self, Existing},
    sim::Point,
    store::folders::UserFolder,
    weapon::{Build, part::PartKind, testing::built_in},
};

pub(super) use self::{events::*, headless::headless_app};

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
    disk: Rc<TempDir>,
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
        let mut driver =
            Self { app: App::new(), disk: TempDir::new().unwrap().into(), modifiers: default(), size: DESKTOP };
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
        let mut driver = Self { app: App::new(), disk: TempDir::new().unwrap().into(), modifiers: default(), size };
        driver.launch(Some(Setup::new(build)));
        driver
    }

    /// A second window of the same user.
    pub fn another_window(&self) -> Self {
        let mut driver = Self { app: App::new(), disk: self.disk.clone(), modifiers: default(), size: self.size };
        driver.launch(None);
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

    pub fn of_main_view<T: Component>(&self) -> &T {
        self.component_with::<T, MainView>()
    }

    /// The wall of each of the demo's views.
    pub fn demo_walls(&self) -> Vec<&TargetWall> {
        let world = self.app.world();
        let guns = world.resource::<Demo>().run.iter().flat_map(|run| &run.guns);
        guns.map(|gun| world.get::<TargetWall>(*gun).unwrap()).collect()
    }

    /// For each of the demo's views, where its bullseye is seen, and its weapon's foregrip.
    pub fn demo_framing(&self) -> Vec<[Vec2; 2]> {
        let world = self.app.world();
        let seen = |(viewpoint, hold): (&Viewpoint, &Hold)| {
            let (z, y) = hold.shape().unwrap().place_of(PartKind::VerticalGrip);
            let to_pixels = |at: Vec2| (at * 360.0).round();
            [viewpoint.project(on_wall(Point::ZERO)).unwrap(), hold.seen_at(Vec3::new(0.0, y, z))].map(to_pixels)
        };
        world.try_query_filtered::<(&Viewpoint, &Hold), Without<MainView>>().unwrap().iter(world).map(seen).collect()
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
