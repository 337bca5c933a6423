//! The shots of a simulation and the hand that fires them, for any number of runs.
//!
//! A [`Volley`] holds all that is the same in every run, worked out once. A [`Shooter`] holds what is left to chance.

use super::Scenario;
use crate::sim::{Angles, Beat, Cadence, Discharge, Rules, RunState, SprayRng};

/// One shot of a volley.
pub(crate) struct Cue {
    pub beat: Beat,
    /// The shot with every draw at its mean.
    nominal: Discharge,
    /// Where the hand points to cancel its share of the nominal path, and to hold over for as much of the drop.
    hand: Angles,
    follows_pause: bool,
}

pub(crate) struct Volley<'a> {
    pub cues: Vec<Cue>,
    rules: Rules<'a>,
    seed: u64,
    compensation: f64,
    /// Every run takes the nominal path, and only the spread differs.
    has_fixed_path: bool,
}

/// One run of a volley, part of the way through.
pub(crate) struct Shooter {
    run: RunState,
    /// What the hand took back in the last pause, beyond its share of the nominal path.
    correction: Angles,
}

impl<'a> Volley<'a> {
    /// `compensation` is a share: 1 cancels the whole nominal path.
    pub fn new(scenario: &'a Scenario, cadence: Cadence, shots: u32, compensation: f64) -> Self {
        let holdover = Angles::new(0.0, libm::atan2(scenario.target().drop_m, scenario.distance_m).to_degrees());
        let path = scenario.nominal().at_cadence(cadence);
        let cue = |(index, (beat, nominal)): (u32, (Beat, Discharge))| Cue {
            beat,
            nominal,
            hand: (holdover - nominal.carried) * compensation,
            follows_pause: cadence.follows_pause(index),
        };
        let cues: Vec<Cue> = (0..shots).zip(path.beats().zip(path)).map(cue).collect();
        let rules = scenario.rules();
        let has_fixed_path = cues.iter().all(|cue| rules.has_fixed_kick(&cue.beat));
        Self { cues, rules, seed: scenario.seed, compensation, has_fixed_path }
    }

    /// Run `r` has the draws of spray `r` on a range with the same seed.
    #[inline]
    pub fn shooter(&self, run: u64) -> Shooter {
        Shooter { run: RunState::new(SprayRng::seeded(self.seed, run)), correction: Angles::ZERO }
    }

    /// The next shot of a run, and where the hand points for it.
    #[inline(always)]
    pub fn fire(&self, shooter: &mut Shooter, cue: &Cue) -> (Discharge, Angles) {
        if self.has_fixed_path {
            return (shooter.run.fire_as(&self.rules, &cue.nominal), cue.hand);
        }
        let shot = shooter.run.fire(&self.rules, &cue.beat);
        // In a pause the shooter sees where the aim really is, so the random part is taken back too.
        if cue.follows_pause {
            shooter.correction = (cue.nominal.carried - shot.carried) * self.compensation;
        }
        (shot, cue.hand + shooter.correction)
    }

    /// Every shot of one run, each with its hand.
    pub fn run(&self, run: u64) -> impl Iterator<Item = (Discharge, Angles)> {
        let mut shooter = self.shooter(run);
        self.cues.iter().map(move |cue| self.fire(&mut shooter, cue))
    }
}
