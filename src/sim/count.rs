//! How far a spray has come in its pattern, and when it is over.

use serde::{Deserialize, Serialize};

use super::{INSTANT_S, LONG_AGO_S, decay::tenfold};
use crate::weapon::Loadout;

/// A count starts to fall this long after the next shot would have been due.
const GRACE_S: f64 = 1.0 / 64.0;
/// A count that has fallen to this is 0.
const SPENT: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Count {
    /// The number of the last shot.
    pub shots: u32,
    /// How many entries of the pattern were behind it just after that shot. Only `count_tenfold_s` makes a fraction.
    behind: f64,
    last_shot_s: f64,
}

impl Count {
    pub const ZERO: Self = Self { shots: 0, behind: 0.0, last_shot_s: LONG_AGO_S };

    fn falls_from_s(&self, loadout: &Loadout) -> f64 {
        self.last_shot_s + loadout.interval_s + GRACE_S
    }

    fn behind_at(&self, loadout: &Loadout, time_s: f64) -> f64 {
        let falling_s = time_s - self.falls_from_s(loadout);
        match loadout.recoil.count_tenfold_s {
            Some(tenfold_s) if falling_s > 0.0 => self.behind * tenfold(tenfold_s, falling_s),
            _ => self.behind,
        }
    }

    /// The entry of the pattern that a shot at this time would take, from 1.
    pub fn place_at(&self, loadout: &Loadout, time_s: f64) -> u32 {
        self.behind_at(loadout, time_s) as u32 + 1
    }

    /// Counts a shot, and returns its place in the pattern.
    pub fn add_shot(&mut self, loadout: &Loadout, time_s: f64) -> u32 {
        let place = self.place_at(loadout, time_s);
        *self = Self { shots: self.shots + 1, behind: self.behind_at(loadout, time_s) + 1.0, last_shot_s: time_s };
        place
    }

    /// From this time on, a pull of the trigger begins a new spray.
    pub fn ends_s(&self, loadout: &Loadout) -> f64 {
        let spent_s = |tenfold_s: f64| self.falls_from_s(loadout) + tenfold_s * libm::log10(self.behind / SPENT);
        let reset_s = self.last_shot_s + loadout.recoil.reset_s;
        loadout.recoil.count_tenfold_s.map_or(reset_s, |tenfold_s| reset_s.min(spent_s(tenfold_s)))
    }

    /// Whether a pull at this time carries the count on.
    pub fn lasts_to(&self, loadout: &Loadout, pulled_s: f64) -> bool {
        self.shots > 0 && pulled_s + INSTANT_S < self.ends_s(loadout)
    }

    /// Goes back to the start of the pattern, while the shots' numbers go on.
    pub fn rewind(&mut self) {
        self.behind = 0.0;
    }
}
