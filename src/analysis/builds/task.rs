//! Some of one build's runs, and what they add up to.

use std::ops::Range;

use super::{
    Candidates, Contest, Goal,
    sample::{GROUPS, groups_of},
};
use crate::analysis::{
    hits::Trial,
    kill::{Duel, Kills},
};

/// A build is given up as one that does not kill if this many of its runs, in a row, do not.
const HOPELESS_RUNS: u64 = 8;

/// A sum, and the number of runs that it is over.
#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    sum: f64,
    pub runs: u64,
}

impl Mean {
    fn add(&mut self, other: Self) {
        self.sum += other.sum;
        self.runs += other.runs;
    }

    pub fn value(self) -> Option<f64> {
        (self.runs > 0).then(|| self.sum / self.runs as f64)
    }
}

/// What a build's runs add up to.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub hit_rate: Mean,
    pub time_s: Mean,
    /// Of the runs that killed within the contest's length.
    pub t100_s: Mean,
    /// The runs that never killed.
    stopped: u64,
    pub is_hopeless: bool,
    /// How much work it all was.
    pub pellets: u64,
}

impl Totals {
    pub fn add(&mut self, other: &Self) {
        self.hit_rate.add(other.hit_rate);
        self.time_s.add(other.time_s);
        self.t100_s.add(other.t100_s);
        self.stopped += other.stopped;
        self.is_hopeless |= other.is_hopeless;
        self.pellets += other.pellets;
    }

    /// The mean time to kill, if the build kills.
    pub fn expected_s(&self) -> Option<f64> {
        self.time_s.value().filter(|_| !self.is_hopeless && Kills::are_enough(self.time_s.runs, self.stopped))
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

    /// The runs' totals, and the sum of the goal's figure over each group of them.
    pub fn fire(&self, candidates: &Candidates, contest: &Contest) -> (Totals, [f64; GROUPS]) {
        let scenario = contest.scenario.with_build(candidates.build(self.index));
        let shots = contest.shots(self.goal, &scenario);
        // Runs are numbered from 1.
        let runs_of_groups = groups_of(self.runs.start + 1..self.runs.end + 1);
        let (mut totals, mut sums) = (Totals::default(), [0.0; GROUPS]);
        if self.goal == Goal::Hits {
            let trial = Trial::new(&scenario, shots, contest.compensation);
            for (sum, runs) in sums.iter_mut().zip(runs_of_groups).filter(|(_, runs)| !runs.is_empty()) {
                *sum = (runs.end - runs.start) as f64 * trial.count(runs).rate(&scenario);
            }
            totals.hit_rate = Mean { sum: sums.iter().sum(), runs: self.run_count() };
            totals.pellets = self.run_count() * u64::from(shots) * u64::from(scenario.loadout.pellet_count());
            return (totals, sums);
        }
        let Some(duel) = Duel::new(&scenario, contest.compensation, contest.opponent) else {
            return (Totals { is_hopeless: true, ..totals }, sums);
        };
        let mut kills = Kills::default();
        for (sum, runs) in sums.iter_mut().zip(runs_of_groups).filter(|(_, runs)| !runs.is_empty()) {
            let group = duel.count(runs);
            *sum = duel.total_s(&group);
            kills.merge(group);
            if kills.runs >= HOPELESS_RUNS && kills.at_shot.is_empty() {
                totals.is_hopeless = true;
                break;
            }
        }
        let t100 = duel.t100(&kills, shots);
        let finished = (t100.finished * kills.runs as f64).round();
        totals.t100_s = Mean { sum: t100.mean_s.unwrap_or(0.0) * finished, runs: finished as u64 };
        totals.time_s = Mean { sum: sums.iter().sum(), runs: kills.runs };
        totals.stopped = kills.stopped();
        totals.pellets = duel.pellets_fired(&kills);
        (totals, sums)
    }
}
