//! The shots of a simulation and the hand that fires them, for any number of runs.
//!
//! A [`Volley`] holds all that is the same in every run, worked out once. A [`Shooter`] holds what is left to chance.

use std::ops::Range;

use super::Scenario;
use crate::sim::{Angles, Discharge, LaneAngles, PreparedShot, Rules, RunState, SprayRng, Stream, lanes::Lanes};

/// One shot of a volley.
pub(crate) struct Cue {
    pub shot: PreparedShot,
    /// The shot with every draw at its mean.
    nominal: Discharge,
    /// Where the hand points to cancel its share of the nominal path, and to hold over for as much of the drop.
    hand: Angles,
    /// How far the hand has pulled against the kick since the burst began. A hand's error is a share of this.
    pull: Angles,
    follows_pause: bool,
}

pub(crate) struct Volley<'a> {
    pub cues: Vec<Cue>,
    rules: Rules<'a>,
    seed: u64,
    compensation: f64,
    hand_error: f64,
    /// Every run takes the nominal path, and only the spread differs.
    has_fixed_path: bool,
}

/// One run of a volley in each lane, part of the way through.
pub(crate) struct Shooter<L: Lanes = f64> {
    run: RunState<L>,
    /// What the hand took back in the last pause, beyond its share of the nominal path.
    correction: LaneAngles<L>,
    /// The share by which this run's pull is too strong, in yaw and in pitch.
    pull_error: (L, L),
}

impl<L: Lanes> Shooter<L> {
    /// The draws that decide which of this run's hits count as headshots.
    #[inline(always)]
    pub fn headshot_draws(&self) -> Stream<L::Bits> {
        self.run.rng.headshots()
    }
}

/// Runs in batches of one for each lane: the first run of each batch, and a bit for each lane that has a run.
#[inline(always)]
pub(super) fn batches<L: Lanes>(runs: Range<u64>) -> impl Iterator<Item = (u64, u64)> {
    let end = runs.end;
    runs.step_by(L::COUNT).map(move |first| (first, (1 << (end - first).min(L::COUNT as u64)) - 1))
}

impl<'a> Volley<'a> {
    /// `compensation` is a share: 1 cancels the whole nominal path.
    pub fn new(scenario: &'a Scenario, shots: u32, compensation: f64) -> Self {
        let cadence = scenario.cadence();
        let holdover = Angles::new(0.0, libm::atan2(scenario.target().drop_m, scenario.distance_m).to_degrees());
        let rules = scenario.rules();
        let mut nominal_run = RunState::new(SprayRng::mean());
        let mut burst_start = Angles::ZERO;
        let mut cues = Vec::with_capacity(shots as usize);
        for (index, beat) in (0..shots).zip(scenario.nominal().beats()) {
            let shot = nominal_run.prepare(&rules, &beat);
            let nominal = nominal_run.fire_prepared(&rules, &shot);
            let follows_pause = cadence.follows_pause(index);
            if follows_pause {
                burst_start = nominal.carried;
            }
            let hand = (holdover - nominal.carried) * compensation;
            cues.push(Cue { shot, nominal, hand, pull: (burst_start - nominal.carried) * compensation, follows_pause });
        }
        let has_fixed_path = cues.iter().all(|cue| rules.has_fixed_kick(&cue.shot.beat));
        Self { cues, rules, seed: scenario.seed, compensation, hand_error: scenario.hand_error, has_fixed_path }
    }

    /// Run `r` has the draws of spray `r` on a range with the same seed.
    #[inline(always)]
    pub fn shooter<L: Lanes>(&self, runs: L::Bits) -> Shooter<L> {
        let rng = SprayRng::<L>::of_sprays(self.seed, runs);
        let zero = rng.splat(0.0);
        let (yaw, pitch) = if self.hand_error == 0.0 { (zero, zero) } else { rng.hand() };
        let pull_error = (yaw * self.hand_error, pitch * self.hand_error);
        Shooter { run: RunState::new(rng), correction: Angles::ZERO.splat(zero), pull_error }
    }

    /// The next shot of a run, and where the hand points for it.
    #[inline(always)]
    pub fn fire<L: Lanes>(&self, shooter: &mut Shooter<L>, cue: &Cue) -> (Discharge<L>, LaneAngles<L>) {
        let shot = if self.has_fixed_path {
            shooter.run.fire_as(&self.rules, &cue.nominal)
        } else {
            shooter.run.fire_prepared(&self.rules, &cue.shot)
        };
        let (yaw_error, pitch_error) = shooter.pull_error;
        // In a pause the shooter sees where the aim really is, so the random part is taken back too.
        if cue.follows_pause {
            shooter.correction = (cue.nominal.carried.splat(yaw_error) - shot.carried) * self.compensation;
        }
        let excess_pull = LaneAngles::new(yaw_error * cue.pull.yaw_deg, pitch_error * cue.pull.pitch_deg);
        (shot, cue.hand.splat(yaw_error) + shooter.correction + excess_pull)
    }

    /// Every shot of one run, each with its hand.
    pub fn run(&self, run: u64) -> impl Iterator<Item = (Discharge, Angles)> {
        let mut shooter: Shooter = self.shooter(run);
        self.cues.iter().map(move |cue| self.fire(&mut shooter, cue))
    }
}
