//! Mean, variance and percentiles by shot number, over many sprays.

use super::{
    Scenario,
    volley::{Shooter, Volley, batches},
};
use crate::sim::lanes::{InstructionSet, LaneJob, Lanes};

/// All runs take each shot together, so memory grows with the runs and not with the shots.
pub(crate) const BYTES_PER_RUN: u64 = (size_of::<Shooter>() + 4 * size_of::<f64>()) as u64;

/// From this many runs on, each axis is worth a thread of its own.
const RUNS_FOR_TWO_THREADS: usize = 20_000;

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

/// One shot on one axis, in every run.
#[derive(Default)]
struct AxisValues {
    aims_deg: Vec<f64>,
    kicks_deg: Vec<f64>,
}

impl AxisValues {
    #[inline(always)]
    fn push<L: Lanes>(&mut self, aim_deg: L, kick_deg: L) {
        self.aims_deg.extend_from_slice(aim_deg.as_slice());
        self.kicks_deg.extend_from_slice(kick_deg.as_slice());
    }

    /// Describes the first `runs` values, and makes room for the next shot's.
    fn take_stats(&mut self, runs: usize) -> AxisStats {
        let aims_deg = &mut self.aims_deg[..runs];
        let (mut aim, mut kick) = (Moments::default(), Moments::default());
        for (&aim_deg, &kick_deg) in aims_deg.iter().zip(&self.kicks_deg) {
            aim.add(aim_deg);
            kick.add(kick_deg);
        }
        let stats = AxisStats { aim, p10_deg: percentile(aims_deg, 0.1), p90_deg: percentile(aims_deg, 0.9), kick };
        self.aims_deg.clear();
        self.kicks_deg.clear();
        stats
    }
}

struct ByShot<'a> {
    volley: Volley<'a>,
    runs: usize,
    after_each_shot: &'a dyn Fn(),
}

impl LaneJob for ByShot<'_> {
    type Output = Vec<[AxisStats; 2]>;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> Self::Output {
        let Self { volley, runs, after_each_shot } = self;
        let mut shooters = Vec::with_capacity(runs.div_ceil(L::COUNT));
        for (first, _) in batches::<L>(1..runs as u64 + 1) {
            shooters.push(volley.shooter::<L>(zero.count_from(first)));
        }
        let (mut yaw, mut pitch, mut by_shot) = (AxisValues::default(), AxisValues::default(), Vec::new());
        for cue in &volley.cues {
            for shooter in &mut shooters {
                let (shot, hand) = volley.fire(shooter, cue);
                let aim = shot.aim(hand);
                yaw.push(aim.yaw_deg, shot.kick.yaw_deg);
                pitch.push(aim.pitch_deg, shot.kick.pitch_deg);
            }
            by_shot.push(take_both(&mut yaw, &mut pitch, runs));
            after_each_shot();
        }
        by_shot
    }
}

fn take_both(yaw: &mut AxisValues, pitch: &mut AxisValues, runs: usize) -> [AxisStats; 2] {
    if runs < RUNS_FOR_TWO_THREADS {
        return [yaw.take_stats(runs), pitch.take_stats(runs)];
    }
    rayon::join(|| yaw.take_stats(runs), || pitch.take_stats(runs)).into()
}

/// Yaw and pitch for each shot in turn. `runs` is at least 1.
pub(crate) fn by_shot(
    scenario: &Scenario,
    shots: u32,
    runs: u64,
    compensation: f64,
    after_each_shot: &dyn Fn(),
) -> Vec<[AxisStats; 2]> {
    let volley = Volley::new(scenario, shots, compensation);
    InstructionSet::chosen().run(ByShot { volley, runs: runs as usize, after_each_shot })
}
