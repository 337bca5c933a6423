//! When the shots of a computed pattern or a simulated spray leave.

use crate::weapon::{FireMode, Loadout};

/// Shots in groups, with a pause from one group's last shot to the next one's first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bursts {
    /// At least 1.
    pub shots: u32,
    pub pause_s: f64,
}

impl Bursts {
    /// The time of the shot with this index, given the times of the shots within one burst.
    fn time_s(self, index: u64, within: impl Fn(u64) -> f64) -> f64 {
        let shots = u64::from(self.shots);
        (index / shots) as f64 * (within(shots - 1) + self.pause_s) + within(index % shots)
    }
}

/// Fire as fast as the weapon allows, except where the shooter pauses. Indices count from 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cadence {
    interval_s: f64,
    /// The weapon's own bursts, if it has a gap between them.
    own: Option<Bursts>,
    /// The bursts that the shooter chooses to fire.
    chosen: Option<Bursts>,
}

impl Cadence {
    pub fn in_mode(loadout: &Loadout, mode: FireMode) -> Self {
        let own = match mode {
            FireMode::Burst(shots) if loadout.burst_gap_s > loadout.interval_s => {
                Some(Bursts { shots, pause_s: loadout.burst_gap_s })
            }
            _ => None,
        };
        Self { interval_s: loadout.interval_s, own, chosen: None }
    }

    /// In the weapon's first fire mode, unless it has a burst mode of just the chosen length.
    pub fn new(loadout: &Loadout, chosen: Option<Bursts>) -> Self {
        let is_chosen = |mode: &&FireMode| matches!((mode, chosen), (FireMode::Burst(shots), Some(chosen)) if *shots == chosen.shots);
        let held = Self::in_mode(loadout, *loadout.fire_modes.iter().find(is_chosen).unwrap_or(&loadout.fire_modes[0]));
        let least_pause_s = held.own.map_or(loadout.interval_s, |own| own.pause_s);
        Self { chosen: chosen.map(|bursts| Bursts { pause_s: bursts.pause_s.max(least_pause_s), ..bursts }), ..held }
    }

    /// Whether every shot follows the one before by one interval, on one pull of the trigger.
    pub fn is_unbroken(&self) -> bool {
        self.own.is_none() && self.chosen.is_none()
    }

    /// Since the first shot.
    pub fn time_s(&self, index: u64) -> f64 {
        let unbroken = |index: u64| index as f64 * self.interval_s;
        let held = |index| self.own.map_or_else(|| unbroken(index), |own| own.time_s(index, unbroken));
        self.chosen.map_or_else(|| held(index), |chosen| chosen.time_s(index, held))
    }

    /// Whether this shot follows one of the shooter's pauses.
    pub fn follows_pause(&self, index: u32) -> bool {
        index > 0 && self.chosen.is_some_and(|chosen| index.is_multiple_of(chosen.shots))
    }

    /// Whether the trigger is pulled anew for this shot.
    pub(super) fn is_new_pull(&self, index: u32) -> bool {
        let in_burst = self.chosen.map_or(index, |chosen| index % chosen.shots);
        self.follows_pause(index) || (index > 0 && self.own.is_some_and(|own| in_burst.is_multiple_of(own.shots)))
    }
}
