//! Keeps each finished spray for replay, judges it, and adds training results to the history.

use std::{
    collections::{HashMap, VecDeque},
    time::SystemTime,
};

use bevy::prelude::*;

use super::{Happened, Range, demo::Demo};
use crate::{
    analysis::{
        history::{Attempt, History},
        label,
        score::Verdict,
    },
    app::{RangeSystems, library::Library, notices::Notices, ui::Layout},
    recording::Recording,
    store::folders,
};

/// Older sprays are forgotten, unless `--record` has them.
const KEPT_SPRAYS: usize = 50;

pub(in crate::app) struct Take {
    /// Unique among all takes.
    pub id: u64,
    pub title: String,
    pub recording: Recording,
}

#[derive(Resource)]
pub(in crate::app) struct Training {
    pub takes: VecDeque<Take>,
    pub selected: u64,
    pub history: History,
}

impl Training {
    pub fn keep(&mut self, title: String, recording: Recording) {
        self.selected = self.takes.back().map_or(1, |last| last.id + 1);
        self.takes.push_back(Take { id: self.selected, title, recording });
        self.takes.drain(..self.takes.len().saturating_sub(KEPT_SPRAYS));
    }

    pub fn take(&self) -> Option<&Take> {
        self.takes.iter().find(|take| take.id == self.selected)
    }
}

pub(in crate::app) fn plugin(app: &mut App) {
    let (history, problem) = History::load(&folders::user().join("history.ron"));
    problem.into_iter().for_each(|problem| app.world_mut().resource_mut::<Notices>().warn(problem));
    app.insert_resource(Training { takes: VecDeque::new(), selected: 0, history });
    app.add_systems(Update, collect.in_set(RangeSystems::React));
}

fn collect(
    (mut training, mut range, mut notices): (ResMut<Training>, ResMut<Range>, ResMut<Notices>),
    (layout, demo, library): (Res<Layout>, Res<Demo>, Res<Library>),
    mut happened: MessageReader<Happened>,
    // The lowest speed of each unfinished spray. A shot fired outside the task counts as speed 0.
    mut speeds: Local<HashMap<u64, f64>>,
) {
    let is_attempt = layout.is_training() && !demo.is_running() && !range.paused;
    for shot in happened.read().filter(|happened| matches!(happened, Happened::Live(_))).filter_map(Happened::shot) {
        let lowest = speeds.entry(shot.spray).or_insert(1.0);
        *lowest = lowest.min(if is_attempt { range.speed } else { 0.0 });
    }
    for clip in range.live.clips.take_finished() {
        let start = &clip.header.start;
        let spray = start.restore().sprays() + 1;
        let speed = speeds.remove(&spray).filter(|speed| *speed > 0.0);
        if speed.is_some() && !library.catalogue.holds(&start.loadout.build) {
            notices.tell("This score stays out of the history, since the loadout is not as its files say.");
        } else if let Some(speed) = speed {
            let now_s = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
            let attempt = Verdict::of(&clip).and_then(|verdict| Attempt::new(&verdict, speed, now_s));
            notices.check(attempt.map_or(Ok(()), |attempt| training.history.add(attempt)));
        }
        let title = format!("{spray}: {}", label(&start.loadout.build, start.conditions));
        training.keep(title, clip);
    }
}
