//! The chance that each shot of a spray hits, by simulation.

use std::ops::Range;

use rayon::prelude::*;

use super::Scenario;
use crate::{
    sim::{Angles, Point, Rules, SprayRng, SprayState, Target, Zone},
    weapon::damage::Damage,
};

/// About this many shots make one parallel job: enough to hide its cost, few enough to share out evenly.
const SHOTS_PER_JOB: u64 = 1 << 18;

/// Runs `1..=runs` in parallel. `job` counts in whole numbers, so the sum is the same on any number of threads.
pub(super) fn tally<T: Send>(
    runs: u64,
    shots_per_run: u64,
    on_progress: &(impl Fn(u64) + Sync),
    job: impl Fn(Range<u64>) -> T + Sync,
    merge: impl Fn(&mut T, T) + Sync,
) -> T {
    let size = (SHOTS_PER_JOB / shots_per_run.max(1)).max(1);
    let jobs = (0..runs.div_ceil(size)).into_par_iter().map(|index| {
        let range = index * size + 1..((index + 1) * size).min(runs) + 1;
        let counts = job(range.clone());
        on_progress(range.end - range.start);
        counts
    });
    let sum = jobs.reduce_with(|mut sum, counts| {
        merge(&mut sum, counts);
        sum
    });
    sum.unwrap_or_else(|| job(0..0))
}

/// A scenario with everything that is constant worked out before the loop.
pub(crate) struct Trial<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) target: Target,
    pub(super) seed: u64,
    /// The hand at each shot of a spray.
    pub(super) hands: Vec<Angles>,
}

/// Pellets in the body and in the head, for each shot.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hits {
    runs: u64,
    counts: Vec<[u64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chance {
    pub body: f64,
    pub head: f64,
    /// For the whole shot.
    pub damage: Option<f64>,
}

impl<'a> Trial<'a> {
    /// `compensation` is a share: 1 cancels the whole nominal path.
    pub fn new(scenario: &'a Scenario, shots: u32, compensation: f64) -> Self {
        let hands = scenario.compensating_hand(compensation, shots);
        Self { rules: scenario.rules(), target: scenario.target(), seed: scenario.seed, hands }
    }

    /// Fires these runs, and shows `watch` every impact.
    #[inline]
    pub fn count(&self, runs: Range<u64>, mut watch: impl FnMut(Point)) -> Hits {
        let mut hits = Hits { runs: runs.end - runs.start, counts: vec![[0; 2]; self.hands.len()] };
        let interval_s = self.rules.loadout.interval_s;
        for run in runs {
            let mut spray_state = SprayState::new(SprayRng::seeded(self.seed, run));
            for (index, (hand, [in_body, in_head])) in (0_u32..).zip(self.hands.iter().zip(&mut hits.counts)) {
                let shot = spray_state.fire(&self.rules, f64::from(index) * interval_s);
                self.target.strike(&shot, *hand, |impact| {
                    if let Some(point) = impact {
                        let (body, head) = Zone::flags(point);
                        *in_body += u64::from(body);
                        *in_head += u64::from(head);
                        watch(point);
                    }
                });
            }
        }
        hits
    }

    pub fn count_in_parallel(&self, runs: u64, on_progress: &(impl Fn(u64) + Sync)) -> Hits {
        let shots = self.hands.len() as u64 * u64::from(self.rules.loadout.pellet_count());
        tally(runs, shots, on_progress, |runs| self.count(runs, |_| {}), Hits::merge)
    }
}

impl Hits {
    pub fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        self.counts.resize(other.counts.len(), [0; 2]);
        for (sum, count) in self.counts.as_flattened_mut().iter_mut().zip(other.counts.as_flattened()) {
            *sum += count;
        }
    }

    pub fn chances(&self, scenario: &Scenario) -> Vec<Chance> {
        let pellets = scenario.loadout.pellet_count();
        let chance = |counts: &[u64; 2]| {
            let [body, head] = counts.map(|count| count as f64 / (self.runs.max(1) as f64 * f64::from(pellets)));
            let mean =
                |damage: &Damage| damage.dealt(scenario.distance_m, pellets, 0) * damage.as_body_hits(body, head);
            let damage = scenario.loadout.damage.as_ref().map(mean);
            Chance { body, head, damage }
        };
        self.counts.iter().map(chance).collect()
    }

    /// The share of all pellets that hit.
    pub fn rate(&self, scenario: &Scenario) -> f64 {
        self.chances(scenario).iter().map(|chance| chance.body + chance.head).sum::<f64>()
            / self.counts.len().max(1) as f64
    }
}
