//! How a gamepad's stick turns the view. The defaults are Apex Legends', as its players list them.

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use crate::{sim::Angles, store::bounded};

bounded! {
    /// Degrees a second, at full deflection.
    TurnRate(f64): 10.0, 1_000.0;
    DeadZone(f64): 0.0, 0.5;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Response {
    Linear,
    Squared,
    Cubed,
}

impl Response {
    fn exponent(self) -> f64 {
        match self {
            Self::Linear => 1.0,
            Self::Squared => 2.0,
            Self::Cubed => 3.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stick {
    /// Each is sideways, then upward.
    pub hip_deg_s: [TurnRate; 2],
    pub aimed_deg_s: [TurnRate; 2],
    pub dead_zone: DeadZone,
    pub response: Response,
}

impl Default for Stick {
    fn default() -> Self {
        Self {
            hip_deg_s: [160.0, 120.0].map(TurnRate),
            aimed_deg_s: [110.0, 75.0].map(TurnRate),
            dead_zone: DeadZone(0.15),
            response: Response::Squared,
        }
    }
}

impl Stick {
    /// The dead zone is a circle, and what lies outside it is stretched to run from 0 to 1.
    pub fn beyond_dead_zone(&self, deflection: DVec2) -> DVec2 {
        let share = (deflection.length() - self.dead_zone.0) / (1.0 - self.dead_zone.0);
        deflection.normalize_or_zero() * share.clamp(0.0, 1.0)
    }

    fn full_rate(&self, is_aimed: bool) -> DVec2 {
        (if is_aimed { self.aimed_deg_s } else { self.hip_deg_s }).map(|rate| rate.0).into()
    }

    /// Degrees a second, for a deflection to the right and up.
    pub fn turn_rate(&self, deflection: DVec2, is_aimed: bool) -> Angles {
        let (way, share) = self.beyond_dead_zone(deflection).normalize_and_length();
        let rate = way * share.powf(self.response.exponent()) * self.full_rate(is_aimed);
        Angles::new(rate.x, rate.y)
    }

    /// The other way round, as far as the stick goes.
    pub fn deflection_for(&self, rate: Angles, is_aimed: bool) -> DVec2 {
        let wanted = DVec2::new(rate.yaw_deg, rate.pitch_deg) / self.full_rate(is_aimed);
        let share = wanted.length().min(1.0).powf(self.response.exponent().recip());
        wanted.normalize_or_zero() * (self.dead_zone.0 + share * (1.0 - self.dead_zone.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weapon::testing::assert_near;

    #[test]
    fn the_guides_deflection_gives_the_rate_that_was_asked_for() {
        // 0.575 is halfway from the dead zone to the rim, and a quarter of 75° is 18.75°.
        assert_near!(Stick::default().deflection_for(Angles::new(0.0, -18.75), true).y, -0.575);
        for response in [Response::Linear, Response::Squared, Response::Cubed] {
            let (stick, rate) = (Stick { response, ..Stick::default() }, Angles::new(3.0, -8.0));
            assert_near!((stick.turn_rate(stick.deflection_for(rate, false), false) - rate).length(), 0.0);
        }
    }
}
