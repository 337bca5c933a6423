//! The window. The engine is named only here and below: one plugin a feature.

mod audio;
mod benchmark;
mod bindings;
mod camera;
mod engine;
mod exports;
mod input;
mod library;
mod notices;
mod range;
mod scene;
mod settings;
#[cfg(test)]
mod tests;
mod ui;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

use crate::cli::{Outcome, play::LaunchOptions};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Phase {
    /// The built-in weapons, lessons and shaders are loading.
    #[default]
    Loading,
    Running,
}

/// Data flows one way through a frame. The panels are drawn after all of these, and what they edit is read in the next.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum RangeSystems {
    /// Keys, clicks and motion become changes of set-up and inputs for the gun.
    Input,
    /// The range's own hands add theirs: reloading, the demo, a lesson.
    Direct,
    /// The gun advances, and says what happened.
    Fire,
    /// Holes, scores, sound and the log each read what happened.
    React,
    /// The cameras are placed from the gun's pose.
    Camera,
    /// Everything else that is seen is written from the gun and the cameras.
    Show,
}

/// What the command line asked for.
#[derive(Resource, Deref)]
struct Call(LaunchOptions);

fn order(app: &mut App) {
    use RangeSystems::*;
    // These systems are so short that handing them to other threads would cost more than running them.
    app.edit_schedule(Update, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    app.configure_sets(Update, (Input, Direct, Fire, React, Camera, Show).chain().run_if(in_state(Phase::Running)));
}

pub(crate) fn run(launch: LaunchOptions) -> Outcome {
    engine::guarded(|| {
        let mut app = App::new();
        app.insert_resource(range::journal::Journal::new(&launch.options)?).insert_resource(Call(launch));
        app.add_plugins((notices::plugin, settings::plugin, engine::plugin, order, library::plugin, input::plugin));
        app.add_plugins((range::plugin, camera::plugin, scene::plugin, audio::plugin, ui::plugin));
        app.add_plugins((exports::plugin, benchmark::plugin));
        Ok(app.run())
    })
}
