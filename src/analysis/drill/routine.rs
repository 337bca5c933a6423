//! Today's ten minutes: every drill that suits the weapon, and more of those that are weakest.

use super::{Drill, REST_S, progress::Progress};
use crate::{sim::rep::Task, weapon::Loadout};

const ROUTINE_S: f64 = 600.0;
/// What a person takes to settle on the mark before a rep, and to read a drill's result.
const AIMING_S: f64 = 1.0;
const READING_S: f64 = 5.0;
/// With their pauses, bursts take about this many times as long as one spray.
const BURSTS_TAKE: f64 = 2.5;
/// A drill at a score of 0 gets this many times the time of one at gold.
const WEAKEST_SHARE: f64 = 4.0;

impl Drill {
    /// About how long a person takes over it.
    pub fn takes_s(&self, loadout: &Loadout) -> f64 {
        let firing_s = self.reps.iter().map(|rep| {
            let steady_s = f64::from(rep.shots_of(loadout)) * loadout.interval_s;
            if matches!(rep.task, Task::Bursts(_)) { BURSTS_TAKE * steady_s } else { steady_s }
        });
        firing_s.sum::<f64>() + self.reps.len() as f64 * (AIMING_S + REST_S) + READING_S
    }

    /// From 0 at gold to 1 at a score of 0, by the median of its last day. One that has never been done has 1.
    fn weakness(&self, progress: &Progress) -> f64 {
        progress.days.last().map_or(1.0, |day| (1.0 - day.median / self.medals.gold.0).max(0.0))
    }
}

/// The weakest comes first, and then whichever is furthest behind its share of the time.
pub(crate) fn today<'a>(drills: impl IntoIterator<Item = (&'a Drill, &'a Progress)>, loadout: &Loadout) -> Vec<Drill> {
    let suited = drills.into_iter().filter(|(drill, _)| drill.refusal(loadout).is_none());
    let mut shares: Vec<(&Drill, f64, f64)> =
        suited.map(|(drill, progress)| (drill, 1.0 + (WEAKEST_SHARE - 1.0) * drill.weakness(progress), 0.0)).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut routine, mut left_s) = (Vec::new(), ROUTINE_S);
    while let Some((drill, share, spent_s)) = shares.iter_mut().min_by(|a, b| a.2.total_cmp(&b.2)) {
        let takes_s = drill.takes_s(loadout);
        if left_s < takes_s / 2.0 && !routine.is_empty() {
            break;
        }
        *spent_s += takes_s / *share;
        left_s -= takes_s;
        routine.push((*drill).clone());
    }
    routine
}
