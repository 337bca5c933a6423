//! The live gun, and everything that follows from its shots without being drawn.

pub(super) mod baseline;
pub(super) mod board;
pub(super) mod demo;
mod firing;
pub(super) mod journal;
pub(super) mod playback;
pub(super) mod signals;
pub(super) mod training;

use std::sync::Arc;

use bevy::prelude::*;
#[cfg(test)]
pub(super) use firing::plugin as firing_plugin;
use rand::TryRng;

use self::playback::Playback;
use super::{Call, Phase, library::Library, settings::Settings};
use crate::{
    analysis::{
        Scenario,
        session::{LogEntry, Session},
    },
    recording::Frame,
    sim::{Angles, Conditions, Event, Gun, Input, PatternMode, Pose, Shot},
    weapon::Build,
};

/// The set-up as panels and keys want it. The fire system turns each change into an input for the gun.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Setup {
    pub build: Build,
    pub conditions: Conditions,
    pub distance_m: f64,
    pub overlay: PatternMode,
}

impl Setup {
    pub fn of(scenario: &Scenario) -> Self {
        let (build, overlay) = (scenario.loadout.build.clone(), PatternMode::default());
        Self { build, conditions: scenario.conditions, distance_m: scenario.distance_m, overlay }
    }

    pub fn gun(&self, seed: u64) -> Gun {
        Gun::new(Arc::new(self.build.clone().into()), self.conditions, self.distance_m, seed)
    }
}

#[derive(Message)]
pub(super) enum Happened {
    Live(LogEntry),
    Replayed {
        event: Event,
        audible: bool,
    },
    /// A replay starts from its beginning, on a wall of its own.
    Rewound,
    /// The live range is back.
    ReplayEnded,
}

impl Happened {
    /// The event, live or replayed.
    pub fn event(&self) -> Option<&Event> {
        match self {
            Self::Live(LogEntry { event, .. }) | Self::Replayed { event, .. } => Some(event),
            Self::Rewound | Self::ReplayEnded => None,
        }
    }

    pub fn shot(&self) -> Option<&Shot> {
        if let Event::Shot(shot) = self.event()? { Some(shot) } else { None }
    }
}

#[derive(Resource)]
pub(super) struct Range {
    pub live: Session,
    /// While there is one, it is shown and the live gun's clock stands still.
    pub playback: Option<Playback>,
    /// The mouse's motion in this frame.
    pub turn: Angles,
    /// The gun's seconds for each real one.
    pub speed: f64,
    /// The clock moves only by [`Self::step`].
    pub paused: bool,
    /// Where the firing line is. Walking leaves it behind.
    pub station_m: f64,
    /// What the gun was given in this frame.
    pub frame: Frame,
    /// The set-up as the gun has it.
    applied: Setup,
    queued: Vec<Input>,
    /// Inputs that wait for a time on the gun's clock, the earliest first.
    planned: Vec<(f64, Input)>,
    jump_s: f64,
}

impl Range {
    pub fn new(setup: &Setup, seed: u64) -> Self {
        Self {
            live: Session::new(setup.gun(seed), setup.overlay),
            playback: None,
            turn: Angles::ZERO,
            speed: 1.0,
            paused: false,
            station_m: setup.distance_m,
            frame: Frame::default(),
            applied: setup.clone(),
            queued: Vec::new(),
            planned: Vec::new(),
            jump_s: 0.0,
        }
    }

    /// The input takes effect at the end of the next pass of the fire system.
    pub fn send(&mut self, input: Input) {
        self.queued.push(input);
    }

    /// Stops the clock, and moves it on by just one shot of a held trigger.
    pub fn step(&mut self) {
        let gun = &self.live.gun;
        let interval_s = gun.loadout().interval_s;
        (self.paused, self.jump_s) = (true, (gun.last_shot_s() + interval_s - gun.now_s()).max(0.0));
        if !gun.is_firing() {
            let refill = (gun.ammo() == 0 || gun.pose(gun.now_s()).reload.is_some()).then_some(Input::Clear);
            self.queued.extend(refill.into_iter().chain([Input::Trigger(false), Input::Trigger(true)]));
        }
    }

    pub fn resume(&mut self) {
        if std::mem::take(&mut self.paused) {
            self.send(Input::Trigger(false));
        }
    }

    /// The session on screen.
    pub fn shown(&self) -> &Session {
        self.playback.as_ref().map_or(&self.live, |playback| &playback.session)
    }

    pub fn now_s(&self) -> f64 {
        self.shown().gun.now_s()
    }

    pub fn pose(&self) -> Pose {
        self.shown().gun.pose(self.now_s())
    }

    pub fn shown_station_m(&self) -> f64 {
        self.playback.as_ref().map_or(self.station_m, |playback| playback.station_m)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Running), (open, journal::begin).chain());
    app.add_plugins((
        firing::plugin,
        baseline::plugin,
        board::plugin,
        demo::plugin,
        journal::plugin,
        signals::plugin,
        training::plugin,
    ));
}

fn open(mut commands: Commands, call: Res<Call>, settings: Res<Settings>, library: Res<Library>) {
    let last = || Some(settings.last_setup.as_ref()?.restore(&library.catalogue));
    let first = || Setup::of(&Scenario::new(Build::new(library.catalogue.first_weapon()), Conditions::default(), 25.0));
    let mut setup = call.scenario.as_ref().map(Setup::of).or_else(last).unwrap_or_else(first);
    setup.overlay = call.options.mode.unwrap_or(setup.overlay);
    // Short enough to read off the screen and type again.
    let seed = call.seed.unwrap_or_else(|| rand::rngs::SysRng.try_next_u64().unwrap_or(1) % 100_000);
    commands.insert_resource(Range::new(&setup, seed));
    commands.insert_resource(setup);
}
