//! The gun fired with a still hand, one shot an interval, whatever its fire mode and magazine.

use super::{Angles, Discharge, INSTANT_S, Rules, SprayRng, SprayState, Spring};
use crate::weapon::loadout::Recovery;

/// An endless run of shots.
#[derive(Clone)]
pub(crate) struct SteadyFire<'a> {
    pub rules: Rules<'a>,
    pub hand: Angles,
    spray_state: SprayState,
    start_s: f64,
    fired: u32,
}

impl<'a> SteadyFire<'a> {
    /// From rest at time 0, aimed straight ahead.
    pub fn new(rules: Rules<'a>, rng: SprayRng) -> Self {
        Self::resume(rules, SprayState::new(rng), Angles::ZERO, 0.0)
    }

    pub(super) fn resume(rules: Rules<'a>, spray_state: SprayState, hand: Angles, start_s: f64) -> Self {
        Self { rules, hand, spray_state, start_s, fired: 0 }
    }

    pub fn with_rng(&self, rng: SprayRng) -> Self {
        Self { spray_state: SprayState { rng, ..self.spray_state.clone() }, ..self.clone() }
    }

    fn time_of(&self, index: u32) -> f64 {
        self.start_s + f64::from(index) * self.rules.loadout.interval_s
    }

    /// For each of the coming shots, the least and the greatest yaw that its kick sum could have.
    pub fn band(&self, shots: u32) -> Vec<(f64, f64)> {
        let (rules, recoil) = (&self.rules, &self.rules.loadout.recoil);
        let limited = |yaw_deg| rules.limited(Angles::new(yaw_deg, 0.0)).yaw_deg;
        let reaches = (0..shots).map(|index| rules.yaw_reach(self.spray_state.count + self.fired + index + 1));
        let free =
            |index| self.spray_state.kick.carried_to(rules.recovery, self.time_of(self.fired + index)).at.yaw_deg;

        if let Recovery::Spring { stiffness, damping } = rules.recovery {
            let spring = Spring { stiffness, damping };
            let response = |lag| rules.launch * spring.response(f64::from(lag) * rules.loadout.interval_s).1;
            let mut responses: Vec<f64> = (1..shots).map(response).collect();
            responses
                .truncate(responses.iter().rposition(|response| response.abs() > 1e-15).map_or(0, |last| last + 1));
            let reaches: Vec<(f64, f64)> = reaches.collect();
            let edges = |index: u32| {
                let earlier = reaches[..index as usize].iter().rev().zip(&responses);
                let (left, right) = earlier.fold((free(index), free(index)), |(left, right), (reach, response)| {
                    let (a, b) = (reach.0 * response, reach.1 * response);
                    (left + a.min(b), right + a.max(b))
                });
                (limited(left), limited(right))
            };
            return (0..shots).map(edges).collect();
        }

        // Recovery between shots is not worked out, but it can only lead toward zero, so the band then includes zero.
        let recovers = rules.recovery != Recovery::None && recoil.delay_s + INSTANT_S < rules.loadout.interval_s;
        let mut edges = (free(0), free(0));
        let step = |reach: (f64, f64)| {
            let current = edges;
            edges = (limited(edges.0 + reach.0), limited(edges.1 + reach.1));
            if recovers {
                edges = (edges.0.min(0.0), edges.1.max(0.0));
            }
            current
        };
        reaches.map(step).collect()
    }
}

impl Iterator for SteadyFire<'_> {
    type Item = Discharge;

    fn next(&mut self) -> Option<Discharge> {
        let time_s = self.time_of(self.fired);
        self.fired += 1;
        Some(self.spray_state.fire(&self.rules, time_s))
    }
}
