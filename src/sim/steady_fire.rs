//! The gun fired with a still hand, at a set cadence and whatever its magazine.

use super::{Angles, Beat, Cadence, Discharge, Rules, SprayRng, SprayState};

/// An endless run of shots. Their numbers go on through any pause.
#[derive(Clone)]
pub(crate) struct SteadyFire<'a> {
    pub rules: Rules<'a>,
    pub hand: Angles,
    pub(super) spray_state: SprayState,
    cadence: Cadence,
    /// The index in the cadence at which it was taken up, and the time of that shot.
    start: (u32, f64),
    index: u32,
}

impl<'a> SteadyFire<'a> {
    /// From rest at time 0, aimed straight ahead, and as fast as the weapon's first fire mode allows.
    pub fn new(rules: Rules<'a>, rng: SprayRng) -> Self {
        Self::resume(rules, SprayState::new(rng), Cadence::new(rules.loadout, None), (0, 0.0))
    }

    pub(super) fn resume(rules: Rules<'a>, spray_state: SprayState, cadence: Cadence, start: (u32, f64)) -> Self {
        Self { rules, hand: Angles::ZERO, spray_state, cadence, start, index: start.0 }
    }

    pub fn at_cadence(self, cadence: Cadence) -> Self {
        Self { cadence, ..self }
    }

    /// The same spray so far, to go on under other rules.
    pub fn with_rules<'b>(&self, rules: Rules<'b>) -> SteadyFire<'b> {
        let Self { hand, cadence, start, index, .. } = *self;
        SteadyFire { rules, hand, spray_state: self.spray_state.clone(), cadence, start, index }
    }

    pub fn with_rng(&self, rng: SprayRng) -> Self {
        let mut other = self.clone();
        other.spray_state.run.rng = rng;
        other
    }

    /// The coming shots, as far as they are the same in every run.
    pub fn beats(&self) -> impl Iterator<Item = Beat> + use<'a> {
        let mut ahead = self.clone();
        std::iter::repeat_with(move || ahead.next_beat())
    }

    fn next_beat(&mut self) -> Beat {
        let (start_index, start_s) = self.start;
        let time_s = start_s + (self.cadence.time_s(self.index.into()) - self.cadence.time_s(start_index.into()));
        let count = &mut self.spray_state.count;
        let begins_spray = self.cadence.is_new_pull(self.index) && !count.lasts_to(self.rules.loadout, time_s);
        if begins_spray {
            count.rewind();
        }
        self.index += 1;
        Beat {
            hands_over: begins_spray && !self.rules.recovery.returns(),
            ..self.spray_state.beat(&self.rules, time_s)
        }
    }
}

impl Iterator for SteadyFire<'_> {
    type Item = Discharge;

    fn next(&mut self) -> Option<Discharge> {
        let beat = self.next_beat();
        Some(self.spray_state.run.fire(&self.rules, &beat))
    }
}
