//! The sum of the kicks so far, and its way back to zero. Every rule but the punch is in closed form.

use super::{
    Angles, INSTANT_S, LONG_AGO_S, LaneAngles, Rules,
    angles::Motion,
    decay::{exponential, linear},
    lanes::Lanes,
    punch::PunchSteps,
};
use crate::weapon::loadout::{Punch, Recovery};

impl Recovery {
    /// Whether the aim comes back by itself.
    pub fn returns(self) -> bool {
        match self {
            Self::None => false,
            Self::Punch(punch) => punch.lasts_s.is_infinite(),
            _ => true,
        }
    }

    /// Whether a shot adds to the aim's velocity, and not to the aim.
    #[inline]
    pub fn takes_velocity(self) -> bool {
        matches!(self, Self::Spring { .. } | Self::Punch(_))
    }

    /// With the recovery layer off. A punch is what shapes its weapon's pattern, so it still acts for one interval
    /// after each shot, and then leaves the aim where it is.
    pub(super) fn switched_off(self, interval_s: f64) -> Self {
        match self {
            Self::Punch(punch) => Self::Punch(Punch { lasts_s: interval_s, ..punch }),
            _ => Self::None,
        }
    }

    /// The share of a kick sum of this length that is left, under a rule that takes no velocity.
    pub(super) fn share_left(self, length_deg: f64, elapsed_s: f64) -> f64 {
        match self {
            Self::Linear { deg_per_s } => linear(length_deg, deg_per_s, elapsed_s),
            Self::Exponential { rate_per_s } => exponential(rate_per_s, elapsed_s),
            _ => 1.0,
        }
    }

    pub(super) fn over(self, elapsed_s: f64) -> Lapse {
        match self {
            _ if elapsed_s <= INSTANT_S => Lapse::Instant,
            Self::None => Lapse::Share(1.0),
            Self::Linear { deg_per_s } => Lapse::Linear { deg_per_s, elapsed_s },
            Self::Exponential { rate_per_s } => Lapse::Share(exponential(rate_per_s, elapsed_s)),
            Self::Spring { stiffness, damping } => {
                let spring = Spring { stiffness, damping };
                Lapse::Spring { spring, response: spring.response(elapsed_s) }
            }
            Self::Punch(punch) => Lapse::Punch(punch.over(elapsed_s)),
        }
    }
}

/// What a stretch of time does to a kick sum, as far as that can be worked out without knowing the sum.
#[derive(Clone, Copy)]
pub(super) enum Lapse {
    /// Too short to count.
    Instant,
    /// It leaves this share.
    Share(f64),
    Linear {
        deg_per_s: f64,
        elapsed_s: f64,
    },
    Spring {
        spring: Spring,
        response: (f64, f64),
    },
    Punch(PunchSteps),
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

    /// A position and a velocity, moved on by the time whose [`response`](Self::response) this is.
    #[inline(always)]
    fn carry<L: Lanes>(self, (from_position, from_velocity): (f64, f64), (at, velocity): Motion<L>) -> Motion<L> {
        (
            at * from_position + velocity * from_velocity,
            velocity * (from_position - self.damping * from_velocity) - at * (self.stiffness * from_velocity),
        )
    }

    /// The time of one swing, there and back. It is infinite for a spring that does not overshoot.
    pub(super) fn swing_s(self) -> f64 {
        let (_, excess) = self.roots();
        if excess < 0.0 { std::f64::consts::TAU / (-excess).sqrt() } else { f64::INFINITY }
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
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(bound(serialize = "L: Clone + serde::Serialize"))]
pub(super) struct KickSum<L = f64> {
    pub at: LaneAngles<L>,
    /// Only a spring and a punch have one.
    pub velocity: LaneAngles<L>,
    pub from_s: f64,
}

impl KickSum {
    pub const ZERO: Self = Self { at: Angles::ZERO, velocity: Angles::ZERO, from_s: LONG_AGO_S };

    /// In each of the lanes that `like` has.
    #[inline(always)]
    pub fn splat<L: Lanes>(self, like: L) -> KickSum<L> {
        KickSum { at: self.at.splat(like), velocity: self.velocity.splat(like), from_s: self.from_s }
    }

    pub fn lapse_to(&self, recovery: Recovery, time_s: f64) -> Lapse {
        recovery.over(time_s - self.from_s)
    }

    /// The same motion described from a later moment. Under a rule that takes velocity, it is not yet limited.
    pub fn carried_to(&self, recovery: Recovery, time_s: f64) -> Self {
        let mut later = *self;
        later.recover(&self.lapse_to(recovery, time_s), time_s);
        later
    }

    pub fn read(&self, rules: &Rules, time_s: f64) -> Angles {
        rules.limited(self.carried_to(rules.recovery, time_s).at)
    }

    /// Adds to the velocity, and returns the sum at that moment, not yet limited.
    pub fn push(&mut self, recovery: Recovery, time_s: f64, velocity: Angles) -> Angles {
        *self = self.carried_to(recovery, time_s);
        self.accelerate(time_s, velocity);
        self.at
    }

    /// Adds a shot's kick, and returns the sum that the shot itself carried.
    pub fn add(&mut self, rules: &Rules, time_s: f64, kick: Angles) -> Angles {
        *self = self.carried_to(rules.recovery, time_s);
        self.take_kick(rules, time_s, kick)
    }
}

impl<L: Lanes> KickSum<L> {
    /// Moves on to `time_s`, to which the lapse leads. In vectors, a copy of the whole sum would be far slower.
    #[inline(always)]
    pub fn recover(&mut self, lapse: &Lapse, time_s: f64) {
        let still = Angles::ZERO.splat(self.at.yaw_deg);
        (self.at, self.velocity) = match *lapse {
            Lapse::Instant => return,
            Lapse::Share(share) => (self.at * share, still),
            Lapse::Linear { deg_per_s, elapsed_s } => {
                (self.at.scaled(linear(self.at.length(), deg_per_s, elapsed_s)), still)
            }
            Lapse::Spring { spring, response } => spring.carry(response, (self.at, self.velocity)),
            Lapse::Punch(ref steps) => steps.carry((self.at, self.velocity)),
        };
        self.from_s = time_s;
    }

    #[inline(always)]
    fn accelerate(&mut self, time_s: f64, velocity: LaneAngles<L>) {
        self.velocity += velocity;
        self.from_s = time_s;
    }

    /// [`KickSum::add`], for a sum that has been carried to the shot already.
    #[inline(always)]
    pub fn take_kick(&mut self, rules: &Rules, time_s: f64, kick: LaneAngles<L>) -> LaneAngles<L> {
        let before = self.at;
        if rules.recovery.takes_velocity() {
            self.accelerate(time_s, kick * rules.launch);
            return rules.limited(before);
        }
        self.at = rules.limited(before + kick);
        self.from_s = time_s + rules.loadout.recoil.delay_s;
        before
    }
}
