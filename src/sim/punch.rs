//! Counter-Strike's motion: a kick is a velocity that dies away, while the aim is drawn back to zero.
//!
//! It has no closed form. Its steps are counted from the last shot, so the frame rate still changes nothing.

use super::{Angles, recovery::exponential};
use crate::weapon::loadout::Punch;

/// The game's own step. It is part of the rule: ever smaller steps would end 0.3° away.
pub(crate) const PUNCH_STEP_S: f64 = 1.0 / 128.0;
/// A velocity below this moves the aim by nothing that could be seen.
const NEGLIGIBLE_DEG_PER_S: f64 = 1e-9;

/// What one step takes off the aim and the velocity.
#[derive(Clone, Copy)]
struct Step {
    length_s: f64,
    aim_share: f64,
    aim_less_deg: f64,
    velocity_share: f64,
}

/// Toward zero by this much, and never past it.
fn shortened(aim: Angles, by_deg: f64) -> Angles {
    let length_deg = aim.length();
    if length_deg > by_deg { aim * (1.0 - by_deg / length_deg) } else { Angles::ZERO }
}

impl Step {
    fn take(self, (aim, velocity): (Angles, Angles)) -> (Angles, Angles) {
        let slower = velocity * self.velocity_share;
        (shortened(aim * self.aim_share, self.aim_less_deg) + (velocity + slower) * (self.length_s / 2.0), slower)
    }
}

impl Punch {
    fn step(self, length_s: f64) -> Step {
        Step {
            length_s,
            aim_share: exponential(self.rate_per_s, length_s),
            aim_less_deg: self.scale * self.deg_per_s * length_s,
            velocity_share: exponential(self.velocity_decay_per_s, length_s),
        }
    }

    /// Whether the velocity is spent: it is next to nothing, or each step takes back all that the one before added.
    fn is_spent(step: Step, (aim, velocity): (Angles, Angles)) -> bool {
        let speed = velocity.length();
        speed <= NEGLIGIBLE_DEG_PER_S
            || (speed * step.length_s <= step.aim_less_deg && aim.length() <= step.aim_less_deg)
    }

    /// Many steps at once, for a velocity that is spent. It keeps a long rest from costing more than a short one.
    fn skip(self, step: Step, steps: f64, (aim, velocity): (Angles, Angles)) -> (Angles, Angles) {
        let all = self.step(steps * PUNCH_STEP_S);
        // What each step takes off is shrunk by the steps after it, which makes a geometric series.
        let series = if step.aim_share < 1.0 { (1.0 - all.aim_share) / (1.0 - step.aim_share) } else { steps };
        (shortened(aim * all.aim_share, step.aim_less_deg * series), velocity * all.velocity_share)
    }

    /// The aim and its velocity after this long. Both are `scale` times the rule's own `p` and `v`.
    pub fn carry(self, mut motion: (Angles, Angles), elapsed_s: f64) -> (Angles, Angles) {
        let elapsed_s = elapsed_s.min(self.lasts_s);
        let mut steps = (elapsed_s / PUNCH_STEP_S).floor();
        let rest_s = elapsed_s - steps * PUNCH_STEP_S;
        let step = self.step(PUNCH_STEP_S);
        while steps > 0.0 {
            if steps > 1.0 && Self::is_spent(step, motion) {
                motion = self.skip(step, steps - 1.0, motion);
                steps = 1.0;
            }
            motion = step.take(motion);
            // Past 2⁵³ this changes nothing, but the velocity is spent in the end, and the skip then leaves the loop.
            steps -= 1.0;
        }
        self.step(rest_s).take(motion)
    }
}
