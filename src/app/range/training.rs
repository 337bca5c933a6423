//! Keeps each finished spray for replay, judges it, and adds training results to the history.

use std::{collections::VecDeque, time::SystemTime};

use bevy::prelude::*;

use super::{Range, demo::Demo};
use crate::{
    analysis::{
        history::{Attempt, History},
        label,
        score::Verdict,
    },
    app::{RangeSystems, notices::Notices, ui::Layout},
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
    mut training: ResMut<Training>,
    mut range: ResMut<Range>,
    layout: Res<Layout>,
    demo: Res<Demo>,
    mut notices: ResMut<Notices>,
) {
    for clip in range.live.clips.take_finished() {
        // Only a spray fired at the Train panel is an attempt at the task.
        if layout.is_training() && !demo.is_running() && !range.paused {
            let now_s = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
            let attempt = Verdict::of(&clip).and_then(|verdict| Attempt::new(&verdict, range.speed.min(1.0), now_s));
            notices.check(attempt.map_or(Ok(()), |attempt| training.history.add(attempt)));
        }
        let start = &clip.header.start;
        let title = format!("{}: {}", start.restore().sprays() + 1, label(&start.loadout.kit, start.conditions));
        training.keep(title, clip);
    }
}
