//! The recent past of every layer, and the running statistics of each shot number.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Happened, Range, Setup};
use crate::{
    analysis::{session::LogEntry, stats::Moments},
    app::{RangeSystems, camera::Sight},
    report::log::Sample,
    sim::{Event, motion::ModelPose},
};

pub(in crate::app) const KEPT_S: f64 = 30.0;
/// Frames closer together than this are thinned out.
const LEAST_STEP_S: f64 = 0.004;

#[derive(Resource, Default)]
pub(in crate::app) struct Signals {
    pub samples: VecDeque<(Sample, ModelPose)>,
    /// The time of each pull, and whether it fired.
    pub pulls: VecDeque<(f64, bool)>,
    /// The yaw and pitch of each shot number's aim, from its spray's first shot.
    pub by_shot: Vec<[Moments; 2]>,
    pub paused: bool,
    origin: crate::sim::Angles,
    /// What `by_shot` was gathered under.
    setup: Option<Setup>,
}

pub(in crate::app) fn plugin(app: &mut App) {
    app.init_resource::<Signals>().add_systems(Update, listen.in_set(RangeSystems::Show));
}

fn listen(
    mut signals: ResMut<Signals>,
    (range, setup, sight): (Res<Range>, Res<Setup>, Res<Sight>),
    mut happened: MessageReader<Happened>,
) {
    let signals = &mut *signals;
    let mut pulls = Vec::new();
    for happened in happened.read() {
        match happened {
            Happened::Live(LogEntry { event: Event::Refused(pull), .. }) => pulls.push((pull.time_s, false)),
            Happened::Live(LogEntry { event: Event::Shot(shot), .. }) => {
                pulls.push((shot.context.time_s, true));
                let index = shot.discharge.number as usize - 1;
                if index == 0 {
                    signals.origin = shot.aim();
                    let old = signals.setup.replace(setup.clone());
                    if old.is_some_and(|old| old.build != setup.build || old.conditions != setup.conditions) {
                        signals.by_shot.clear();
                    }
                }
                signals.by_shot.resize(signals.by_shot.len().max(index + 1), default());
                let (aim, [yaw, pitch]) = ((shot.aim() - signals.origin).wrapped(), &mut signals.by_shot[index]);
                yaw.add(aim.yaw_deg);
                pitch.add(aim.pitch_deg);
            }
            _ => {}
        }
    }
    if signals.paused || range.playback.is_some() {
        return;
    }
    let now_s = sight.sample.time_s;
    signals.pulls.extend(pulls);
    if signals.samples.back().is_none_or(|last| now_s - last.0.time_s >= LEAST_STEP_S) || sight.sample.shots > 0 {
        signals.samples.push_back((sight.sample, sight.model));
    }
    signals.samples.drain(..signals.samples.partition_point(|old| old.0.time_s < now_s - KEPT_S));
    signals.pulls.drain(..signals.pulls.partition_point(|old| old.0 < now_s - KEPT_S));
}
