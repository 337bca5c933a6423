//! Time to kill at a few chosen distances, for a shooter who never misses.

use super::{DEFAULT_HEALTH, ttk::Ideal};
use crate::{
    store::bounded,
    weapon::{Loadout, units::Distance},
};

pub(crate) const MAX_DISTANCES: usize = 6;

bounded! {
    Health(f64): 1.0, 100_000.0;
    /// The share of hits that are in the head, in percent.
    HeadshotPct(f64): 0.0, 100.0;
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KillTable {
    /// From 1 to [`MAX_DISTANCES`], in any order.
    pub distances: Vec<Distance>,
    pub health: Health,
    pub headshots: HeadshotPct,
}

impl Default for KillTable {
    fn default() -> Self {
        Self {
            distances: [10.0, 20.0, 30.0, 50.0].map(Distance).into(),
            health: Health(DEFAULT_HEALTH),
            headshots: HeadshotPct(0.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kill {
    /// From the first shot to the last, in whole milliseconds.
    After {
        ms: f64,
        shots: u32,
    },
    NeedsReload,
    NoDamage,
}

impl Kill {
    pub fn ms(self) -> Option<f64> {
        match self {
            Self::After { ms, .. } => Some(ms),
            Self::NeedsReload | Self::NoDamage => None,
        }
    }
}

impl KillTable {
    pub fn kill(&self, loadout: &Loadout, distance_m: f64) -> Kill {
        let ideal = Ideal::with_headshots(loadout, distance_m, self.health.0, self.headshots.0 / 100.0);
        match ideal.and_then(|ideal| ideal.kill) {
            None => Kill::NoDamage,
            Some((shots, _)) if shots > f64::from(loadout.magazine) => Kill::NeedsReload,
            Some((shots, time_s)) => Kill::After { ms: (1e3 * time_s).round(), shots: shots as u32 },
        }
    }

    /// The indices of the loadouts that kill soonest here. It is empty if none kills.
    pub fn fastest(&self, loadouts: &[&Loadout], distance_m: f64) -> Vec<usize> {
        let times: Vec<_> = loadouts.iter().map(|loadout| self.kill(loadout, distance_m).ms()).collect();
        let least = times.iter().flatten().copied().reduce(f64::min);
        (0..times.len()).filter(|index| least.is_some() && times[*index] == least).collect()
    }

    /// Each distance once, nearest first.
    pub fn sorted_m(&self) -> Vec<f64> {
        let mut distances_m: Vec<f64> = self.distances.iter().map(|distance| distance.0).collect();
        distances_m.sort_by(f64::total_cmp);
        distances_m.dedup();
        distances_m
    }

    /// What a chart against distance shows: from the nearest to the furthest, or half as much again around a lone one.
    pub fn span_m(&self) -> (f64, f64) {
        match self.sorted_m()[..] {
            [near, .., far] => (near, far),
            [lone] => (0.5 * lone, 1.5 * lone),
            [] => Self::default().span_m(),
        }
    }
}
