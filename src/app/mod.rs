//! The range. Each folder imports only from those before it:
//!
//! ```text
//! state ← library ← input ← range ← scene ← audio ← ui
//! ```

mod audio;
mod benchmark;
mod input;
mod library;
mod range;
mod scene;
mod state;
#[cfg(test)]
mod tests;
mod ui;
mod window;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    prelude::*,
    state::state::{FreelyMutableState, StateTransition},
};

use self::{
    range::journal::Journal,
    state::{AppState, Director, Screen, Tab},
};
use crate::{
    launch::{LaunchError, LaunchOptions},
    platform,
    plugin::{RecoilPlugin, RecoilSystems},
};

/// A frame flows one way through these. The panels are drawn after them all, and their requests are read in the next.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum RangeSystems {
    /// What a panel submitted is a frame old, so it goes in before this frame's keys change the same things.
    Forms,
    /// Changed files reach the library.
    Library,
    /// Keys, clicks, touches and whatever the platform has sent become requests, and inputs for the player's gun.
    Input,
    /// Requests change the state.
    Requests,
    /// A new screen or director takes over.
    Transition,
    /// The director says what the gun is to be and do. The plugin's `Equip` and `Fire` come next.
    Direct,
    /// Holes, scores, lessons and the log each read what the guns did.
    React,
    /// Sounds start.
    Sound,
    /// The window takes on the settings.
    Window,
    /// The cameras learn which gun they show. The plugin's `Camera` comes next.
    Frame,
    /// All that is seen is written from the guns and the cameras.
    Scene,
}

fn order(app: &mut App) {
    use RangeSystems::*;
    use RecoilSystems::{Camera, Equip, Fire};
    app.edit_schedule(Update, |schedule| {
        // These systems are so short that handing them to other threads would cost more than running them.
        schedule.set_executor(SingleThreadedExecutor::new());
        let ambiguity_detection = if cfg!(test) { LogLevel::Error } else { LogLevel::Ignore };
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection, ..default() });
    });
    let frame =
        (Forms, Library, Input, Requests, Transition, Direct, Equip, Fire, React, Sound, Window, Frame, Camera, Scene);
    app.configure_sets(Update, frame.chain().run_if(in_state(AppState::Running)));
    // Bevy would wait for the next frame, and the rest of this one would run under the old director.
    app.add_systems(Update, change_modes.in_set(Transition));
}

fn change_modes(world: &mut World) {
    fn is_pending<S: FreelyMutableState>(world: &World) -> bool {
        !matches!(world.resource::<NextState<S>>(), NextState::Unchanged)
    }
    if is_pending::<Screen>(world) || is_pending::<Tab>(world) || is_pending::<Director>(world) {
        world.run_schedule(StateTransition);
    }
}

/// All that needs no window: the state, the rules and the gun.
fn rules(app: &mut App) {
    app.add_plugins((RecoilPlugin::default(), order, state::plugin, library::plugin, input::plugin, range::plugin));
}

pub(crate) fn run(options: LaunchOptions) -> Result<(), LaunchError> {
    let journal = Journal::create(&options)?;
    let outcome = platform::run_guarded(|| {
        let mut app = App::new();
        app.insert_resource(journal).insert_resource(state::Launch(options)).init_resource::<platform::Inbox>();
        app.add_plugins((window::plugin, rules, scene::plugin, audio::plugin, ui::backend::plugin, ui::plugin));
        app.add_plugins(benchmark::plugin).run()
    });
    outcome.map_err(LaunchError::NoWindow)
}
