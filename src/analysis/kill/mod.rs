//! The rule for a kill, which every time to kill in the product comes from.
//!
//! A kill starts at the first shot, with a full magazine, and ends at the shot that takes the last health. Damage
//! stays through a reload. [`Ideal`] is the kill without a miss, and a [`Duel`] simulates it with misses.

mod duel;
mod ideal;
pub(crate) mod table;

pub(crate) use duel::{Duel, Expected, Kills, MOST_MAGAZINES, T100};
pub(crate) use ideal::Ideal;

use crate::{sim::Cadence, weapon::Loadout};

/// Lets four shots of 25 kill 100, whatever rounding has done to the 25.
const TOLERANCE: f64 = 1e-9;

/// Who is shot at. Whether they wear armour is one of the [`Conditions`](crate::sim::Conditions).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Opponent {
    pub health: f64,
    /// The chance, from 0 to 1, that a hit in the body counts as a headshot.
    pub head_share: f64,
}

impl Opponent {
    /// The one on the range, and in any answer that names no other.
    pub const USUAL: Self = Self { health: 100.0, head_share: 0.0 };

    fn lethal_damage(self) -> f64 {
        self.health * (1.0 - TOLERANCE)
    }

    pub fn is_killed_by(self, damage: f64) -> bool {
        damage >= self.lethal_damage()
    }
}

/// When each shot leaves, through as many reloads as it takes.
#[derive(Clone, Copy)]
struct Timetable {
    cadence: Cadence,
    magazine: u64,
    /// From one magazine's first shot to the next one's.
    magazine_s: f64,
}

impl Timetable {
    fn new(loadout: &Loadout, cadence: Cadence) -> Self {
        let magazine = u64::from(loadout.magazine);
        Self { cadence, magazine, magazine_s: cadence.time_s(magazine - 1) + loadout.reload_s.max(loadout.interval_s) }
    }

    /// The time of the shot with this index, from 0.
    fn time_s(&self, index: u64) -> f64 {
        (index / self.magazine) as f64 * self.magazine_s + self.cadence.time_s(index % self.magazine)
    }
}
