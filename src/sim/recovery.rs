//! The sum of the kicks so far, and its way back to zero. Every rule is in closed form, so none has a step size.

use super::{Angles, INSTANT_S, LONG_AGO_S, Rules};
use crate::weapon::loadout::Recovery;

/// The share of a kick of this size that linear recovery leaves.
pub(crate) fn linear(size_deg: f64, deg_per_s: f64, elapsed_s: f64) -> f64 {
    let recovered_deg = deg_per_s * elapsed_s;
    if recovered_deg < size_deg { 1.0 - recovered_deg / size_deg } else { 0.0 }
}

/// The share of a kick that exponential recovery leaves.
pub(crate) fn exponential(rate_per_s: f64, elapsed_s: f64) -> f64 {
    libm::exp(-rate_per_s * elapsed_s)
}

/// `x″ = −stiffness · x − damping · x′`.
#[derive(Clone, Copy)]
pub(crate) struct Spring {
    pub stiffness: f64,
    pub damping: f64,
}

impl Spring {
    /// `damping / 2`, and `(damping / 2)² − stiffness`, which is below 0 if the spring swings and 0 if it is critical.
    fn roots(self) -> (f64, f64) {
        let half = self.damping / 2.0;
        (half, half * half - self.stiffness)
    }

    /// The position after `t` seconds for a start at position 1, and for a start at velocity 1.
    pub fn response(self, t: f64) -> (f64, f64) {
        let (half, excess) = self.roots();
        let root = excess.abs().sqrt();
        let (even, odd) = if excess < 0.0 {
            let (sin, cos) = libm::sincos(root * t);
            let decay = libm::exp(-half * t);
            (decay * cos, decay * sin / root)
        } else if excess == 0.0 {
            (libm::exp(-half * t), t * libm::exp(-half * t))
        } else {
            // Written around the slow root, since cosh and sinh overflow long before their product with the decay does.
            let slow = libm::exp(-t * self.stiffness / (half + root));
            let gap = libm::expm1(-2.0 * root * t);
            (slow * (1.0 + gap / 2.0), -slow * gap / (2.0 * root))
        };
        (even + half * odd, odd)
    }

    /// The velocity that makes a lone shot peak at 1.
    pub(super) fn launch(self) -> f64 {
        let (half, excess) = self.roots();
        let root = excess.abs().sqrt();
        let peak_s = if excess < 0.0 {
            libm::atan2(root, half) / root
        } else if excess == 0.0 {
            1.0 / half
        } else {
            libm::log1p(2.0 * root * (half + root) / self.stiffness) / (2.0 * root)
        };
        1.0 / self.response(peak_s).1
    }
}

/// The kick as it was at `from_s`, the moment from which it recovers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct KickSum {
    pub at: Angles,
    /// Only a spring has one.
    pub velocity: Angles,
    pub from_s: f64,
}

impl KickSum {
    pub const ZERO: Self = Self { at: Angles::ZERO, velocity: Angles::ZERO, from_s: LONG_AGO_S };

    /// The same motion described from a later moment. A spring's position is not yet limited.
    #[inline]
    pub fn carried_to(&self, recovery: Recovery, time_s: f64) -> Self {
        let elapsed_s = time_s - self.from_s;
        if elapsed_s <= INSTANT_S { *self } else { self.recovered(recovery, elapsed_s, time_s) }
    }

    fn recovered(&self, recovery: Recovery, elapsed_s: f64, from_s: f64) -> Self {
        let share = match recovery {
            Recovery::None => 1.0,
            Recovery::Linear { deg_per_s } => linear(self.at.length(), deg_per_s, elapsed_s),
            Recovery::Exponential { rate_per_s } => exponential(rate_per_s, elapsed_s),
            Recovery::Spring { stiffness, damping } => {
                let (from_position, from_velocity) = Spring { stiffness, damping }.response(elapsed_s);
                let velocity =
                    self.velocity * (from_position - damping * from_velocity) - self.at * (stiffness * from_velocity);
                return Self { at: self.at * from_position + self.velocity * from_velocity, velocity, from_s };
            }
        };
        Self { at: self.at * share, velocity: Angles::ZERO, from_s }
    }

    pub fn read(&self, rules: &Rules, time_s: f64) -> Angles {
        rules.limited(self.carried_to(rules.recovery, time_s).at)
    }

    /// Adds a shot's kick, and returns the sum that the shot itself carried.
    #[inline]
    pub fn add(&mut self, rules: &Rules, time_s: f64, kick: Angles) -> Angles {
        let before = self.carried_to(rules.recovery, time_s);
        if let Recovery::Spring { .. } = rules.recovery {
            *self = Self { at: before.at, velocity: before.velocity + kick * rules.launch, from_s: time_s };
            return rules.limited(before.at);
        }
        self.at = rules.limited(before.at + kick);
        self.from_s = time_s + rules.loadout.recoil.delay_s;
        before.at
    }
}
