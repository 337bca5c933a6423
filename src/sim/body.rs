//! The shooter: a hand that turns and feet that walk, both readable at any time.

use serde::{Deserialize, Serialize};

use super::{Angles, Eye, INSTANT_S, Point};
use crate::{
    store::Bounded,
    weapon::{Stance, looks::ease, units::Distance},
};

/// The height of a standing eye, and of the bullseye.
pub(crate) const STANDING_EYE_M: f64 = 1.65;
const CROUCHED_EYE_M: f64 = 1.05;
const PRONE_EYE_M: f64 = 0.35;
/// How far to either side one can walk.
const LANE_HALF_WIDTH_M: f64 = 1_000.0;

pub(crate) fn eye_height_m(stance: Stance) -> f64 {
    match stance {
        Stance::Stand => STANDING_EYE_M,
        Stance::Crouch => CROUCHED_EYE_M,
        Stance::Prone => PRONE_EYE_M,
    }
}

/// Where the mouse alone points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Hand {
    pub base: Angles,
    /// A turn in progress.
    by: Angles,
    from_s: f64,
    over_s: f64,
    /// A glide eases in and out, and gives way to any real motion.
    gliding: bool,
}

impl Hand {
    pub fn pointing(base: Angles) -> Self {
        Self { base, ..Self::default() }
    }

    fn progress(&self, time_s: f64) -> f64 {
        let elapsed_s = time_s - self.from_s;
        let share = if elapsed_s + INSTANT_S >= self.over_s { 1.0 } else { (elapsed_s / self.over_s).max(0.0) };
        if self.gliding { ease(share) } else { share }
    }

    pub fn at(&self, time_s: f64) -> Angles {
        self.base + self.by * self.progress(time_s)
    }

    /// The part of the mouse's turn that is still to come, and the time that it will take. A glide counts for none.
    pub fn remaining(&self, time_s: f64) -> (Angles, f64) {
        let share = if self.gliding { 0.0 } else { 1.0 - self.progress(time_s) };
        (self.by * share, self.over_s * share)
    }

    pub fn turn(&mut self, time_s: f64, by: Angles, over_s: f64) {
        *self =
            Self { base: self.at(time_s), by: by + self.remaining(time_s).0, from_s: time_s, over_s, gliding: false };
    }

    pub fn glide(&mut self, time_s: f64, by: Angles, over_s: f64) {
        *self = Self { base: self.at(time_s), by, from_s: time_s, over_s, gliding: true };
    }

    pub fn stop_gliding(&mut self, time_s: f64) {
        if self.gliding {
            *self = Self::pointing(self.at(time_s));
        }
    }
}

/// Where the shooter stood at `since_s`, and the velocity from then on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Feet {
    pub x_m: f64,
    pub distance_m: f64,
    /// To the right and toward the wall.
    pub velocity_m_s: (f64, f64),
    pub since_s: f64,
}

impl Feet {
    pub fn carried_to(self, time_s: f64) -> Self {
        let elapsed_s = time_s - self.since_s;
        let (right, forward) = self.velocity_m_s;
        Self {
            x_m: (self.x_m + right * elapsed_s).clamp(-LANE_HALF_WIDTH_M, LANE_HALF_WIDTH_M),
            distance_m: Distance::clamped(self.distance_m - forward * elapsed_s).0,
            since_s: time_s,
            ..self
        }
    }

    pub fn eye(self, stance: Stance, time_s: f64) -> Eye {
        let feet = self.carried_to(time_s);
        Eye { facing: Point::new(feet.x_m, eye_height_m(stance) - STANDING_EYE_M), distance_m: feet.distance_m }
    }

    pub fn is_walking(self) -> bool {
        self.velocity_m_s != (0.0, 0.0)
    }
}
