//! The gun fired with a still hand, one shot an interval, whatever its fire mode and magazine.

use super::{Angles, Discharge, INSTANT_S, Rules, SprayRng, SprayState, Spring};
use crate::weapon::loadout::Recovery;

/// Once a spring's response to a kick has fallen below this, the band leaves that kick out.
const NEGLIGIBLE_RESPONSE: f64 = 1e-15;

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
        let first = self.spray_state.count + self.fired + 1;
        let reaches: Vec<(f64, f64)> = (0..shots).map(|index| self.rules.yaw_reach(first + index)).collect();
        match self.rules.recovery {
            Recovery::Spring { stiffness, damping } => self.spring_band(Spring { stiffness, damping }, &reaches),
            _ => self.summed_band(&reaches),
        }
    }

    fn limited_yaw_deg(&self, yaw_deg: f64) -> f64 {
        self.rules.limited(Angles::new(yaw_deg, 0.0)).yaw_deg
    }

    /// What is left of the kicks already made when the coming shot with this index is due.
    fn leftover_yaw_deg(&self, index: u32) -> f64 {
        self.spray_state.kick.carried_to(self.rules.recovery, self.time_of(self.fired + index)).at.yaw_deg
    }

    /// A spring is linear, so each earlier kick adds its reach times the spring's response after that many intervals.
    fn spring_band(&self, spring: Spring, reaches: &[(f64, f64)]) -> Vec<(f64, f64)> {
        let shots = reaches.len() as u32;
        let response = |lag| self.rules.launch * spring.response(f64::from(lag) * self.rules.loadout.interval_s).1;
        let mut responses: Vec<f64> = (1..shots).map(response).collect();
        let last_felt = responses.iter().rposition(|response| response.abs() > NEGLIGIBLE_RESPONSE);
        responses.truncate(last_felt.map_or(0, |last| last + 1));

        let mut band = Vec::with_capacity(reaches.len());
        for index in 0..shots {
            let mut left = self.leftover_yaw_deg(index);
            let mut right = left;
            for (reach, response) in reaches[..index as usize].iter().rev().zip(&responses) {
                // A negative response swaps the two sides.
                let a = reach.0 * response;
                let b = reach.1 * response;
                left += a.min(b);
                right += a.max(b);
            }
            band.push((self.limited_yaw_deg(left), self.limited_yaw_deg(right)));
        }
        band
    }

    /// Without a spring, each edge is the running sum of the reaches to its side.
    fn summed_band(&self, reaches: &[(f64, f64)]) -> Vec<(f64, f64)> {
        let loadout = self.rules.loadout;
        let recovers_between_shots =
            self.rules.recovery != Recovery::None && loadout.recoil.delay_s + INSTANT_S < loadout.interval_s;
        let mut left = self.leftover_yaw_deg(0);
        let mut right = left;
        let mut band = Vec::with_capacity(reaches.len());
        for (left_reach, right_reach) in reaches {
            band.push((left, right));
            left = self.limited_yaw_deg(left + left_reach);
            right = self.limited_yaw_deg(right + right_reach);
            // How far it recovers is not worked out. It can only lead toward zero, so the band is widened to zero.
            if recovers_between_shots {
                left = left.min(0.0);
                right = right.max(0.0);
            }
        }
        band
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
