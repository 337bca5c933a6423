//! The steps of a frame, and the order of the systems within each.

use bevy::{
    ecs::{
        schedule::{InternedSystemSet, LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    platform::collections::HashMap,
    prelude::*,
};

use crate::plugin::RecoilSystems;

/// A frame flows one way through these. The panels are drawn after them all, and their requests are read in the next.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum RangeSystems {
    /// What a panel submitted is a frame old, so it goes in before this frame's keys change the same things.
    Forms,
    /// Changed files reach the library, and whatever was made from them follows.
    Library,
    /// Keys, clicks, touches and whatever the platform has sent become requests, and inputs for the player's gun.
    Input,
    /// Each feature acts on its requests.
    Requests,
    /// The user's set-up changes, and a new screen or director takes over.
    Transition,
    /// The director says what the gun is to be and do.
    Direct,
    /// The player's gun gets its set-up and its clock. The plugin's `Equip` and `Fire` come next.
    Drive,
    /// Holes, scores, lessons and the log each read what the guns did.
    React,
    /// The link to what is on screen is made.
    Publish,
    /// Sounds start.
    Sound,
    /// The window takes on the settings.
    Window,
    /// The cameras learn which gun they show. The plugin's `Camera` comes next.
    Frame,
    /// All that is seen is written from the guns and the cameras.
    Scene,
}

/// All steps of a frame together.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WholeFrame;

pub(super) fn plugin(app: &mut App) {
    use RangeSystems::*;
    use RecoilSystems::{Camera, Equip, Fire};
    app.edit_schedule(Update, |schedule| {
        // These systems are so short that handing them to other threads would cost more than running them.
        schedule.set_executor(SingleThreadedExecutor::new());
        let ambiguity_detection = if cfg!(test) { LogLevel::Error } else { LogLevel::Ignore };
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection, ..default() });
    });
    let until_the_shot = (Forms, Library, Input, Requests, Transition, Direct, Drive, Equip, Fire).chain();
    let after_the_shot = (React, Publish, Sound, Window, Frame, Camera, Scene).chain();
    app.configure_sets(Update, (until_the_shot, after_the_shot).chain().in_set(WholeFrame));
}

/// The systems that one plugin has added to a step, numbered from 1.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Turn(InternedSystemSet, usize);

/// How many turns each step has so far.
#[derive(Resource, Default)]
struct Turns(HashMap<InternedSystemSet, usize>);

pub(super) trait InTurn {
    /// Adds systems to a step. They run in the order given, after all that were added to that step before.
    fn add_in_turn<M>(
        &mut self,
        schedule: impl ScheduleLabel,
        step: impl SystemSet,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl InTurn for App {
    fn add_in_turn<M>(
        &mut self,
        schedule: impl ScheduleLabel,
        step: impl SystemSet,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let (schedule, step) = (schedule.intern(), step.intern());
        let count = self.world_mut().get_resource_or_init::<Turns>().into_inner().0.entry(step).or_default();
        *count += 1;
        let (last, turn) = (Turn(step, *count - 1), Turn(step, *count));
        self.configure_sets(schedule, turn.in_set(step).after(last)).add_systems(schedule, systems.chain().in_set(turn))
    }
}

/// The one step of the moment when the files have loaded and the range opens.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Opening;
