//! The chance that each shot of a spray hits, by simulation.

use std::ops::Range;

use rayon::prelude::*;

use super::{
    Scenario,
    volley::{Volley, batches},
};
use crate::sim::{
    LanePoint, Point, Target, Zone,
    lanes::{InstructionSet, LaneJob, Lanes, VECTOR_LANES},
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
    let size = (SHOTS_PER_JOB / shots_per_run.max(1)).max(1).next_multiple_of(VECTOR_LANES as u64);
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
    pub(super) volley: Volley<'a>,
    pub(super) target: Target,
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
        Self { volley: Volley::new(scenario, shots, compensation), target: scenario.target() }
    }

    pub fn count(&self, runs: Range<u64>) -> Hits {
        self.count_on(InstructionSet::chosen(), runs)
    }

    pub(super) fn count_on(&self, instructions: InstructionSet, runs: Range<u64>) -> Hits {
        instructions.run(Count { trial: self, runs })
    }

    /// Fires one run at a time, and shows `watch` every impact.
    pub fn count_watching(&self, runs: Range<u64>, mut watch: impl FnMut(Point)) -> Hits {
        self.count_in_lanes(0.0, runs, |impact: Point| impact.on_wall().into_iter().for_each(&mut watch))
    }

    #[inline(always)]
    fn count_in_lanes<L: Lanes>(&self, zero: L, runs: Range<u64>, mut watch: impl FnMut(LanePoint<L>)) -> Hits {
        // Each lane keeps its own counts. They are whole numbers, which an `f64` adds exactly.
        let mut counts = vec![[zero; 2]; self.volley.cues.len()];
        for (first, in_use) in batches::<L>(runs.clone()) {
            let one = zero.ones_where(in_use);
            let mut shooter = self.volley.shooter::<L>(zero.count_from(first));
            for (cue, [in_body, in_head]) in self.volley.cues.iter().zip(&mut counts) {
                let (shot, hand) = self.volley.fire(&mut shooter, cue);
                self.target.strike(
                    &shot,
                    hand,
                    #[inline(always)]
                    |impact| {
                        let (body, head) = Zone::flags(impact);
                        *in_body = *in_body + L::select(body, one, zero);
                        *in_head = *in_head + L::select(head, one, zero);
                        watch(impact);
                    },
                );
            }
        }
        let total = |count: L| count.as_slice().iter().sum::<f64>() as u64;
        Hits { runs: runs.end - runs.start, counts: counts.iter().map(|zones| zones.map(total)).collect() }
    }

    pub fn count_in_parallel(&self, runs: u64, on_progress: &(impl Fn(u64) + Sync)) -> Hits {
        let pellets = self.target.cloud.map_or(1, |(count, _)| count);
        let shots = self.volley.cues.len() as u64 * u64::from(pellets);
        tally(runs, shots, on_progress, |runs| self.count(runs), Hits::merge)
    }
}

struct Count<'a> {
    trial: &'a Trial<'a>,
    runs: Range<u64>,
}

impl LaneJob for Count<'_> {
    type Output = Hits;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> Hits {
        self.trial.count_in_lanes(zero, self.runs, |_| {})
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
            let damage = scenario.hit_damage().map(|hit| f64::from(pellets) * hit.of(body, head));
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
