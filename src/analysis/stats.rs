//! Mean, variance and percentiles by shot number, over many sprays.

use rayon::prelude::*;

use super::{
    Scenario,
    volley::{Shooter, Volley},
};
use crate::sim::Angles;

/// All runs take each shot together, so memory grows with the runs and not with the shots.
pub(crate) const BYTES_PER_RUN: u64 = (size_of::<Shooter>() + 2 * size_of::<Angles>() + size_of::<f64>()) as u64;

/// The fewest runs that are worth a parallel job.
const MIN_RUNS_PER_JOB: usize = 4096;

/// A running mean and variance (Welford's method).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moments {
    pub count: u64,
    pub mean: f64,
    squares: f64,
}

impl Moments {
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut moments = Self::default();
        for value in values {
            moments.add(value);
        }
        moments
    }

    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let step = value - self.mean;
        self.mean += step / self.count as f64;
        self.squares += step * (value - self.mean);
    }

    /// Divides by `n − 1`, so one value has none.
    pub fn variance(&self) -> Option<f64> {
        (self.count > 1).then(|| self.squares / (self.count - 1) as f64)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AxisStats {
    pub aim: Moments,
    pub p10_deg: f64,
    pub p90_deg: f64,
    /// Of the shot's own kick.
    pub kick: Moments,
}

/// The value below which this share lies, interpolated between neighbours.
fn percentile(values: &mut [f64], share: f64) -> f64 {
    let rank = share * (values.len() - 1) as f64;
    let (_, &mut low, above) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let high = above.iter().copied().reduce(f64::min).unwrap_or(low);
    low + (high - low) * rank.fract()
}

/// Yaw and pitch for each shot in turn. `runs` is at least 1.
pub(crate) fn by_shot(
    scenario: &Scenario,
    shots: u32,
    runs: u64,
    compensation: f64,
) -> impl Iterator<Item = [AxisStats; 2]> {
    let volley = Volley::new(scenario, scenario.cadence(), shots, compensation);
    let mut shooters: Vec<Shooter> = (1..=runs).map(|run| volley.shooter(run)).collect();
    let mut fired = Vec::new();
    let mut values = Vec::new();
    (0..volley.cues.len()).map(move |index| {
        let step = |shooter: &mut Shooter| {
            let (shot, hand) = volley.fire(shooter, &volley.cues[index]);
            (shot.aim(hand), shot.kick)
        };
        shooters.par_iter_mut().with_min_len(MIN_RUNS_PER_JOB).map(step).collect_into_vec(&mut fired);
        [|angles: Angles| angles.yaw_deg, |angles: Angles| angles.pitch_deg].map(|axis| {
            values.clear();
            values.extend(fired.iter().map(|(aim, _)| axis(*aim)));
            AxisStats {
                aim: Moments::of(values.iter().copied()),
                p10_deg: percentile(&mut values, 0.1),
                p90_deg: percentile(&mut values, 0.9),
                kick: Moments::of(fired.iter().map(|(_, kick)| axis(*kick))),
            }
        })
    })
}
