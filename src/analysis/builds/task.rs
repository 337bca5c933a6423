//! Some of one build's runs, and what they add up to.

use std::ops::Range;

use super::{
    Contest, Front, Goal,
    sample::{GROUPS, Ratio},
};
use crate::analysis::{hits::Trial, ttk::Duel};

/// What a build's runs add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    /// Hits for each pellet.
    pub hit_rate: Ratio,
    /// Kills for each run.
    pub finished: Ratio,
    /// Seconds for each kill: of the runs that killed, and of all.
    pub t100_s: Ratio,
    pub expected_s: Ratio,
}

impl Totals {
    pub fn add(&mut self, other: &Self) {
        self.hit_rate.add(other.hit_rate);
        self.finished.add(other.finished);
        self.t100_s.add(other.t100_s);
        self.expected_s.add(other.expected_s);
    }
}

/// Runs that one build has yet to fire, counted from 0.
#[derive(Clone)]
pub(super) struct Task {
    pub index: usize,
    pub goal: Goal,
    pub runs: Range<u64>,
}

impl Task {
    pub fn run_count(&self) -> u64 {
        self.runs.end - self.runs.start
    }

    /// The runs' totals, and the goal's figure for each group.
    pub fn fire(&self, front: &Front, contest: &Contest) -> (Totals, [Ratio; GROUPS]) {
        let scenario = contest.scenario.with_build(front.build(self.index));
        let (shots, tactics) = (contest.shots(self.goal, &scenario), contest.tactics);
        // Runs are numbered from 1.
        let edge = |group: usize| 1 + self.runs.start + self.run_count() * group as u64 / GROUPS as u64;
        let mut totals = Totals::default();
        let mut groups = [Ratio::default(); GROUPS];
        let runs_of_groups = (0..GROUPS).map(|group| edge(group)..edge(group + 1));
        if self.goal == Goal::Hits {
            let trial = Trial::new(&scenario, shots, tactics.compensation);
            for (group, runs) in groups.iter_mut().zip(runs_of_groups) {
                let count = (runs.end - runs.start) as f64;
                *group = Ratio { amount: trial.count(runs).rate(&scenario) * count, per: count };
                totals.hit_rate.add(*group);
            }
        } else if let Some(duel) = Duel::new(&scenario, shots, tactics) {
            let failure_s = duel.duration_s() + scenario.loadout.reload_s;
            for (group, runs) in groups.iter_mut().zip(runs_of_groups) {
                let count = (runs.end - runs.start) as f64;
                let t100 = duel.t100(&duel.count(runs));
                let kills = (t100.finished * count).round();
                let killing_s = t100.mean_s.unwrap_or(0.0) * kills;
                *group = Ratio { amount: killing_s + (count - kills) * failure_s, per: kills };
                totals.finished.add(Ratio { amount: kills, per: count });
                totals.t100_s.add(Ratio { amount: killing_s, per: kills });
                totals.expected_s.add(*group);
            }
        }
        (totals, groups)
    }
}
