//! Questions put to the sim: pattern, statistics, hits, time to kill, fit and scores.

pub(crate) mod fit;
pub(crate) mod history;
pub(crate) mod hits;
pub(crate) mod lesson;
pub(crate) mod pattern;
pub(crate) mod prediction;
pub(crate) mod ranking;
pub(crate) mod score;
pub(crate) mod session;
mod setup;
pub(crate) mod stats;
pub(crate) mod study;
#[cfg(test)]
mod tests;
pub(crate) mod ttk;

use std::sync::Arc;

pub(crate) use setup::{DEFAULT_DISTANCE_M, Setup};

use crate::{
    sim::{Angles, Conditions, Eye, Layer, Projection, Rules, SprayRng, SteadyFire, Target},
    weapon::{Build, Loadout},
};

/// The longest pattern or simulated spray.
pub(crate) const MAX_SHOTS: u32 = 100_000;
/// A figure no larger than this is zero but for rounding.
const NEGLIGIBLE: f64 = 1e-9;

/// A loadout fired in one way at one distance, with a level line of sight to the bullseye.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scenario {
    pub loadout: Arc<Loadout>,
    pub conditions: Conditions,
    pub distance_m: f64,
    pub projection: Projection,
    pub seed: u64,
}

impl Scenario {
    pub fn new(build: Build, conditions: Conditions, distance_m: f64) -> Self {
        Self { loadout: Arc::new(build.into()), conditions, distance_m, projection: Projection::Ray, seed: 1 }
    }

    pub fn rules(&self) -> Rules<'_> {
        Rules::new(&self.loadout, self.conditions)
    }

    pub fn target(&self) -> Target {
        Target::new(&self.loadout, self.conditions.layers, Eye::level(self.distance_m), self.projection)
    }

    /// Run `r` has the draws of spray `r` on a range with the same seed.
    pub fn run(&self, run: u64) -> SteadyFire<'_> {
        SteadyFire::new(self.rules(), SprayRng::seeded(self.seed, run))
    }

    pub fn nominal(&self) -> SteadyFire<'_> {
        SteadyFire::new(self.rules(), SprayRng::mean())
    }

    /// For each shot, a hand that cancels this share of the nominal path and holds over for as much of the drop.
    pub fn compensating_hand(&self, share: f64, shots: u32) -> Vec<Angles> {
        let holdover = Angles::new(0.0, libm::atan2(self.target().drop_m, self.distance_m).to_degrees());
        self.nominal().take(shots as usize).map(|shot| (holdover - shot.carried) * share).collect()
    }

    /// `AKM + Compensator, crouched`.
    pub fn label(&self) -> String {
        label(&self.loadout.build, self.conditions)
    }

    /// The whole set-up in one line.
    pub fn description(&self) -> String {
        let aimed = if self.conditions.aimed { ", aimed" } else { "" };
        format!("{}{aimed}, {} m{}", self.label(), self.distance_m, self.layers_off())
    }

    /// `, without spread or drop`, for the layers that move bullets.
    pub fn layers_off(&self) -> String {
        let moves_bullets = |layer: &Layer| !matches!(layer, Layer::Shake | Layer::Sway | Layer::Animation);
        let off: Vec<&str> = self.conditions.layers.off().filter(moves_bullets).map(Layer::id).collect();
        if off.is_empty() { String::new() } else { format!(", without {}", off.join(" or ")) }
    }
}

pub(crate) fn label(build: &Build, conditions: Conditions) -> String {
    let hip = if conditions.aimed { "" } else { ", hip" };
    let moving = if conditions.moving { ", moving" } else { "" };
    format!("{}, {}{hip}{moving}", build.label(), conditions.stance.label())
}

/// How long a pattern or a simulated spray is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Length {
    #[default]
    Magazine,
    Shots(u32),
    Seconds(f64),
}

impl Length {
    pub fn shots(self, loadout: &Loadout) -> u32 {
        match self {
            Self::Magazine => loadout.magazine,
            Self::Shots(shots) => shots,
            Self::Seconds(seconds) => loadout.shots_in(seconds),
        }
    }
}

/// The change from `before` to `after` in percent, if there was anything to change from.
pub(crate) fn change_pct(before: f64, after: f64) -> Option<f64> {
    (before.abs() > NEGLIGIBLE).then(|| 100.0 * (after / before - 1.0))
}
