//! How far the spread cone stands above its base, and how it closes again.

use super::{INSTANT_S, LONG_AGO_S, Rules, decay::tenfold};
use crate::weapon::loadout::Tenfold;

/// A cone's tenfold time slides from its early to its late value between these places in the pattern.
const SLIDE_PLACES: (f64, f64) = (2.0, 5.0);

/// The excess over the base radius, as it was at `since_s`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Bloom {
    /// Added by shots. It starts to shrink at `hold_until_s`, or at once under `tenfold_s`.
    pub growth_deg: f64,
    /// Left over after a change to a narrower base, as when the sights come up. It shrinks even during fire;
    /// otherwise a spray begun at the hip would keep its wide cone to the end.
    pub slack_deg: f64,
    pub since_s: f64,
    pub hold_until_s: f64,
    /// The last shot's place in the pattern.
    pub place: u32,
}

impl Bloom {
    pub const NONE: Self =
        Self { growth_deg: 0.0, slack_deg: 0.0, since_s: LONG_AGO_S, hold_until_s: LONG_AGO_S, place: 0 };

    #[inline]
    pub fn excess_deg(&self) -> f64 {
        self.growth_deg + self.slack_deg
    }

    /// The bloom at a later time. Slack shrinks first, and both together no faster than `recovery_deg_per_s`.
    /// Under `tenfold_s`, growth goes its own way.
    #[inline]
    pub fn carried_to(&self, rules: &Rules, time_s: f64) -> Self {
        let mut later = Self { since_s: time_s, ..*self };
        let rate = rules.loadout.spread.recovery_deg_per_s;
        let elapsed_s = (time_s - self.since_s).max(0.0);
        if let Some(Tenfold { early_s, late_s }) = rules.tenfold {
            let (from, to) = SLIDE_PLACES;
            let lateness = ((f64::from(self.place) - from) / (to - from)).clamp(0.0, 1.0);
            later.growth_deg *= tenfold(early_s + (late_s - early_s) * lateness, elapsed_s);
            later.slack_deg = if rate.is_finite() { (self.slack_deg - rate * elapsed_s).max(0.0) } else { 0.0 };
            return later;
        }
        if self.slack_deg == 0.0 && time_s - self.hold_until_s <= INSTANT_S {
            return later;
        }
        let budget_deg = rate * elapsed_s;
        let released_deg = rate * (time_s - self.hold_until_s).max(0.0);
        later.slack_deg = (self.slack_deg - budget_deg).max(0.0);
        later.growth_deg = (self.growth_deg - (budget_deg - self.slack_deg).clamp(0.0, released_deg)).max(0.0);
        later
    }

    /// Grows by one shot, and returns the radius that the shot itself had.
    #[inline]
    pub fn add_shot(&mut self, rules: &Rules, place: u32, time_s: f64) -> f64 {
        *self = Self { place, ..self.carried_to(rules, time_s) };
        let excess_deg = self.excess_deg();
        let room_deg = rules.headroom_deg - excess_deg;
        if room_deg > 0.0 {
            self.growth_deg += if room_deg < rules.per_shot_deg { room_deg } else { rules.per_shot_deg };
        }
        self.hold_until_s = time_s + rules.loadout.interval_s;
        rules.base_deg + excess_deg
    }

    /// Keeps the radius where it is, unless the new base is above it. Under `tenfold_s`, growth is kept whatever the base.
    pub fn rebase(&mut self, old: &Rules, new: &Rules, time_s: f64) {
        *self = self.carried_to(old, time_s);
        if new.tenfold.is_some() {
            self.growth_deg = self.growth_deg.min(new.headroom_deg);
            self.slack_deg = (self.slack_deg + (old.base_deg - new.base_deg)).max(0.0);
            return;
        }
        let excess_deg = (self.excess_deg() + (old.base_deg - new.base_deg)).max(0.0);
        self.growth_deg = self.growth_deg.min(excess_deg).min(new.headroom_deg);
        self.slack_deg = excess_deg - self.growth_deg;
    }
}
