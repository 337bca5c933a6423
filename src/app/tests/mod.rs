//! The input and fire systems in a headless app, on a clock that the test steps by hand.

mod controls;
mod demo;
mod driver;
mod edit;
mod lessons;
mod open;
mod preferences;
mod rules;
mod training;

use std::time::Duration;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseMotion},
    },
    prelude::*,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
    window::{WindowEvent, WindowFocused},
};

use super::{
    bindings::{Action, Bindings},
    camera::{Observer, Sight},
    input::Controls,
    library::{Library, follow_files},
    notices::Notices,
    range::{Happened, Range, Setup, baseline::Baseline, board::Board, demo::Demo, playback::Playback},
    settings::*,
    ui::{Layout, Learn},
    *,
};
use crate::{
    analysis::Scenario,
    sim::{Conditions, Layer, Layers, Point, Shot},
    store::ron,
    weapon::{Build, Catalogue, Item, Named, Stance, catalogue, testing::*},
};

const WINDOW: Entity = Entity::PLACEHOLDER;

#[derive(Resource, Default)]
struct Fired(Vec<Shot>);

struct Headless(App);

impl Headless {
    fn new(build: Build) -> Self {
        let setup = Setup::of(&Scenario::new(build, Conditions::default(), 25.0));
        let mut app = App::new();
        app.add_plugins((TimePlugin, StatesPlugin)).insert_state(Phase::Running).add_message::<WindowEvent>();
        app.insert_resource(Range::new(&setup, 1)).insert_resource(setup).init_resource::<Fired>();
        app.insert_resource(Library { catalogue: Catalogue::of(catalogue::built_in()), ..default() });
        app.init_resource::<Settings>()
            .init_resource::<Layout>()
            .init_resource::<Observer>()
            .init_resource::<Learn>()
            .init_resource::<Sight>();
        app.add_plugins((
            order,
            input::plugin,
            range::firing_plugin,
            range::board::plugin,
            range::baseline::plugin,
            range::demo::plugin,
        ));
        let note = |mut happened: MessageReader<Happened>, mut fired: ResMut<Fired>| {
            fired.0.extend(happened.read().filter_map(Happened::shot).cloned())
        };
        app.add_systems(Update, (note, camera::mix_layers).in_set(RangeSystems::Show));
        app.world_mut().resource_mut::<Controls>().motion_is_doubled = false;
        let mut headless = Self(app);
        headless.frame(0.0, []);
        headless
    }

    /// With the mouse taken.
    fn aiming(build: Build) -> Self {
        let mut headless = Self::new(build);
        headless.frame(0.0, [cursor(600.0), mouse(true), mouse(false)]);
        headless
    }

    fn frame(&mut self, length_s: f64, events: impl IntoIterator<Item = WindowEvent>) -> &mut Self {
        self.0.world_mut().write_message_batch(events);
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(length_s))).update();
        self
    }

    fn run(&mut self, seconds: f64, frames_s: &[f64]) -> &mut Self {
        let mut left_s = seconds;
        for frame_s in frames_s.iter().cycle() {
            if left_s <= 0.0 {
                break;
            }
            self.frame(*frame_s, []);
            left_s -= frame_s;
        }
        self
    }

    fn get<T: Resource<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> &mut T {
        self.0.world_mut().resource_mut::<T>().into_inner()
    }

    /// Returns the set-up that the demo starts from.
    fn start_demo(&mut self) -> Setup {
        let (setup, catalogue) = (self.get::<Setup>().clone(), self.get::<Library>().catalogue.clone());
        self.0.world_mut().resource_scope(|world, mut demo: Mut<Demo>| {
            demo.start(&setup, &mut world.resource_mut::<Range>(), &catalogue)
        });
        setup
    }

    fn shots(&mut self) -> Vec<Shot> {
        self.get::<Fired>().0.clone()
    }

    fn holes(&mut self) -> Vec<(f64, Vec<Option<Point>>)> {
        self.shots().iter().map(|shot| (shot.context.time_s, shot.impacts())).collect()
    }
}

fn state(down: bool) -> ButtonState {
    if down { ButtonState::Pressed } else { ButtonState::Released }
}

fn mouse(down: bool) -> WindowEvent {
    MouseButtonInput { button: MouseButton::Left, state: state(down), window: WINDOW }.into()
}

fn key(key_code: KeyCode, down: bool) -> WindowEvent {
    KeyboardInput {
        key_code,
        logical_key: Key::Dead(None),
        state: state(down),
        text: None,
        repeat: false,
        window: WINDOW,
    }
    .into()
}

fn tap(key_code: KeyCode) -> [WindowEvent; 2] {
    [key(key_code, true), key(key_code, false)]
}

fn cursor(x: f32) -> WindowEvent {
    CursorMoved { window: WINDOW, position: Vec2::new(x, 300.0), delta: None }.into()
}

fn down_by(counts: f32) -> WindowEvent {
    MouseMotion { delta: Vec2::new(0.0, counts) }.into()
}
