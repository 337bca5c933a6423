//! The recent past of every layer, and the running statistics of each shot number. Only the player's own fire counts.

mod panel;

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    analysis::stats::Moments,
    app::{
        frame::{InTurn, RangeSystems},
        gun::{ShownGun, view::ViewSample},
        state::{Director, Player, Settings},
    },
    plugin::GunState,
    report::log::Sample,
    sim::{Angles, Conditions, Event, Shot, motion::ModelPose},
    weapon::Build,
};

pub(crate) const KEPT_S: f64 = 30.0;
/// Frames closer together than this are thinned out.
const LEAST_STEP_S: f64 = 0.004;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Signals>().add_message::<SignalsRequest>().add_plugins(panel::plugin);
    app.add_in_turn(Update, RangeSystems::Requests, handle);
    app.add_in_turn(Update, RangeSystems::React, listen.run_if(in_state(Director::Player)));
}

#[derive(Message, Clone, Copy)]
pub(crate) enum SignalsRequest {
    Pause(bool),
    Reset,
}

/// One shot number's aim, as an angle from its spray's first shot.
#[derive(Clone, Copy, Default)]
pub(crate) struct AimMoments {
    pub yaw: Moments,
    pub pitch: Moments,
}

#[derive(Resource, Default)]
pub(crate) struct Signals {
    pub samples: VecDeque<(Sample, ModelPose)>,
    pub shot_times_s: VecDeque<f64>,
    pub dry_fire_times_s: VecDeque<f64>,
    pub by_shot: Vec<AimMoments>,
    pub paused: bool,
    first_aim: Angles,
    /// What `by_shot` was gathered under.
    gathered_under: Option<(Build, Conditions)>,
}

impl Signals {
    fn count(&mut self, shot: &Shot) {
        let index = shot.discharge.number as usize - 1;
        if index == 0 {
            self.first_aim = shot.aim();
            let fired_under = Some((shot.context.loadout.build.clone(), shot.context.conditions));
            if self.gathered_under != fired_under {
                self.gathered_under = fired_under;
                self.by_shot.clear();
            }
        }
        if self.by_shot.len() <= index {
            self.by_shot.resize(index + 1, default());
        }
        let aim = (shot.aim() - self.first_aim).wrapped();
        self.by_shot[index].yaw.add(aim.yaw_deg);
        self.by_shot[index].pitch.add(aim.pitch_deg);
    }

    /// Forgets what is too old, and what lies in the future because the gun is a new one.
    fn keep_recent(&mut self, now_s: f64) {
        let is_recent = |time_s: &f64| (now_s - KEPT_S..=now_s + LEAST_STEP_S).contains(time_s);
        // They are in order of time, so only their ends need a look.
        while self.samples.pop_front_if(|(sample, _)| !is_recent(&sample.time_s)).is_some() {}
        while self.samples.pop_back_if(|(sample, _)| !is_recent(&sample.time_s)).is_some() {}
        self.shot_times_s.retain(is_recent);
        self.dry_fire_times_s.retain(is_recent);
    }
}

fn handle(mut requests: MessageReader<SignalsRequest>, mut signals: ResMut<Signals>) {
    for request in requests.read() {
        match *request {
            SignalsRequest::Pause(paused) => signals.paused = paused,
            SignalsRequest::Reset => signals.by_shot.clear(),
        }
    }
}

fn listen(
    mut signals: ResMut<Signals>,
    state: Single<&GunState, With<Player>>,
    view: Res<ViewSample>,
    shown: ShownGun,
    settings: Res<Settings>,
) {
    for entry in &state.log {
        if let Event::Shot(shot) = &entry.event {
            signals.count(shot);
        }
    }
    if signals.paused {
        return;
    }
    let now_s = view.time_s;
    signals.keep_recent(now_s);
    for entry in &state.log {
        match entry.event {
            Event::Shot(_) => signals.shot_times_s.push_back(entry.time_s),
            Event::Refused(_) => signals.dry_fire_times_s.push_back(entry.time_s),
            _ => {}
        }
    }
    if view.shots > 0 || signals.samples.back().is_none_or(|(last, _)| now_s - last.time_s >= LEAST_STEP_S) {
        signals.samples.push_back((view.0, shown.model(&settings)));
    }
}
