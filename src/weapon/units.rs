//! The kinds of number that weapon and attachment files hold, with their limits.
//!
//! Every upper limit is far beyond any real weapon. They exist so that no product of values overflows.

use crate::store::bounded;

pub(crate) const SECONDS_PER_MINUTE: f64 = 60.0;
pub(crate) const CM_PER_M: f64 = 100.0;
pub(crate) const MOA_PER_DEG: f64 = 60.0;

bounded! {
    /// Rounds a minute.
    Rpm(f64): 1.0, 12_000.0;
    /// A magazine's capacity, or the length of a burst.
    Rounds(u32): 1.0, 10_000.0;
    ShotNumber(u32): 0.0, 100_000.0;
    /// An entry of a list of keyframes, counted from 1.
    KeyframeNumber(u32): 1.0, 10_000.0;
    /// The seed of a table of kicks. One more would be the generator's modulus, which draws nothing but 0.
    TableSeed(i32): -2_147_483_646.0, 2_147_483_646.0;
    /// A kick's length: degrees, or degrees a second under a punch.
    KickSize(f64): 0.0, 1_000.0;
    /// How fast a punch's velocity dies away. The slower it does, the more steps are needed to follow it.
    VelocityDecay(f64): 0.1, 1_000.0;
    PelletCount(u32): 1.0, 256.0;
    /// A signed kick.
    KickDeg(f64): -90.0, 90.0;
    /// An angle that has no direction.
    SizeDeg(f64): 0.0, 90.0;
    DeviationDeg(f64): 0.0, 180.0;
    YawDeg(f64): -180.0, 180.0;
    Moa(f64): 0.0, 10_800.0;
    Multiplier(f64): 0.0, 1_000.0;
    Fraction(f64): 0.0, 1.0;
    Percent(f64): -100.0, 10_000.0;
    Seconds(f64): 0.0, 3_600.0;
    /// A rate, damping, length or amount of damage.
    Amount(f64): 0.0, 1e9;
    /// A stiffness or speed, which a formula divides by.
    Positive(f64): 1e-6, 1e9;
    /// What an attachment takes out of a budget, in any unit that adds up.
    Cost(f64): -1e9, 1e9;
    /// The time in which something falls tenfold.
    TenfoldSeconds(f64): 0.001, 3_600.0;
    Zoom(f64): 1.0, 100.0;
    /// How far the weapon model moves, in centimetres or degrees.
    Travel(f64): -90.0, 90.0;
    CurveValue(f64): -1.0, 1.0;
    /// A sound's pitch or loudness against its class's usual one.
    SoundRatio(f64): 0.25, 4.0;
    Hertz(f64): 0.0, 100.0;
    /// From the eye to the wall, in metres.
    Distance(f64): 1.0, 2_000.0;
}

impl Rpm {
    /// The time from one shot to the next.
    pub fn interval_s(self) -> f64 {
        SECONDS_PER_MINUTE / self.0
    }
}

impl Default for Percent {
    fn default() -> Self {
        Self(0.0)
    }
}
