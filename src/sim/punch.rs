//! Counter-Strike's motion: a kick is a velocity that dies away, while the aim is drawn back to zero.
//!
//! It has no closed form. Its steps are counted from the last shot, so the frame rate still changes nothing.

use super::{
    Angles, LaneAngles,
    angles::Motion,
    decay::exponential,
    lanes::{Lanes, Mask},
};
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
#[inline(always)]
fn shortened<L: Lanes>(aim: LaneAngles<L>, by_deg: f64) -> LaneAngles<L> {
    let length_deg = aim.length();
    let share = length_deg.splat(1.0) - length_deg.splat(by_deg) / length_deg;
    LaneAngles::select(length_deg.is_above(by_deg), aim.scaled(share), Angles::ZERO.splat(length_deg))
}

#[inline(always)]
fn select<L: Lanes>(mask: L::Mask, if_true: Motion<L>, if_false: Motion<L>) -> Motion<L> {
    (LaneAngles::select(mask, if_true.0, if_false.0), LaneAngles::select(mask, if_true.1, if_false.1))
}

impl Step {
    #[inline(always)]
    fn take<L: Lanes>(self, (aim, velocity): Motion<L>) -> Motion<L> {
        let slower = velocity * self.velocity_share;
        (shortened(aim * self.aim_share, self.aim_less_deg) + (velocity + slower) * (self.length_s / 2.0), slower)
    }

    /// Whether the velocity is spent: it is next to nothing, or each step takes back all that the one before added.
    #[inline(always)]
    fn has_spent<L: Lanes>(self, (aim, velocity): Motion<L>) -> L::Mask {
        let speed = velocity.length();
        let outruns_step =
            (speed * self.length_s).is_above(self.aim_less_deg) | aim.length().is_above(self.aim_less_deg);
        !(speed.is_above(NEGLIGIBLE_DEG_PER_S) & outruns_step)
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

    pub(super) fn over(self, elapsed_s: f64) -> PunchSteps {
        let elapsed_s = elapsed_s.min(self.lasts_s);
        let count = (elapsed_s / PUNCH_STEP_S).floor();
        PunchSteps {
            punch: self,
            count,
            whole: self.step(PUNCH_STEP_S),
            last: self.step(elapsed_s - count * PUNCH_STEP_S),
        }
    }

    /// The aim and its velocity after this long. Both are `scale` times the rule's own `p` and `v`.
    pub fn carry(self, motion: Motion<f64>, elapsed_s: f64) -> Motion<f64> {
        self.over(elapsed_s).carry(motion)
    }
}

/// A stretch of time as whole steps and a shorter last one.
#[derive(Clone, Copy)]
pub(super) struct PunchSteps {
    punch: Punch,
    count: f64,
    whole: Step,
    last: Step,
}

impl PunchSteps {
    /// Many steps at once, for a velocity that is spent. It keeps a long rest from costing more than a short one.
    #[inline(always)]
    fn skip<L: Lanes>(&self, steps: f64, (aim, velocity): Motion<L>) -> Motion<L> {
        let (step, all) = (self.whole, self.punch.step(steps * PUNCH_STEP_S));
        // What each step takes off is shrunk by the steps after it, which makes a geometric series.
        let series = if step.aim_share < 1.0 { (1.0 - all.aim_share) / (1.0 - step.aim_share) } else { steps };
        (shortened(aim * all.aim_share, step.aim_less_deg * series), velocity * all.velocity_share)
    }

    #[inline(always)]
    pub fn carry<L: Lanes>(&self, mut motion: Motion<L>) -> Motion<L> {
        // A lane whose velocity is spent skips to the last whole step, and waits there for the others.
        let mut has_skipped = motion.0.yaw_deg.is_below(f64::NEG_INFINITY);
        let mut steps = self.count;
        while steps > 1.0 && !has_skipped.all() {
            let skips = self.whole.has_spent(motion) & !has_skipped;
            if skips.any() {
                motion = select(skips, self.skip(steps - 1.0, motion), motion);
                has_skipped = has_skipped | skips;
            }
            motion = select(has_skipped, motion, self.whole.take(motion));
            // Past 2⁵³ this changes nothing, but the velocity is spent in the end, and that ends the loop.
            steps -= 1.0;
        }
        if self.count > 0.0 {
            motion = self.whole.take(motion);
        }
        self.last.take(motion)
    }
}
