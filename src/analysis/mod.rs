//! Questions put to the sim: pattern, statistics, hits, time to kill, fit and scores.

pub(crate) mod builds;
pub(crate) mod comparison;
pub(crate) mod demo;
pub(crate) mod drill;
pub(crate) mod fit;
pub(crate) mod hand;
pub(crate) mod history;
pub(crate) mod hits;
pub(crate) mod holds;
pub(crate) mod kill;
mod pattern;
pub(crate) mod ranking;
pub(crate) mod score;
mod setup;
pub(crate) mod stats;
pub(crate) mod study;
#[cfg(test)]
mod tests;
pub(crate) mod volley;

use std::sync::Arc;

pub(crate) use setup::{DEFAULT_DISTANCE_M, Setup};

use crate::{
    sim::{Bursts, Cadence, Conditions, Eye, INSTANT_S, Layer, Projection, Rules, SprayRng, SteadyFire, Target},
    weapon::{Build, Loadout, damage::HitDamage},
};

/// The longest pattern or simulated spray.
pub(crate) const MAX_SHOTS: u32 = 100_000;
/// Two simulated figures tie unless they are this many standard errors apart.
const TELL_APART_ERRORS: f64 = 2.0;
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
    /// `None` fires as fast as the weapon allows.
    pub bursts: Option<Bursts>,
    /// The share by which a simulated hand's pull may be off, from 0 to 1. Each run draws its own error for each axis.
    pub hand_error: f64,
}

impl Scenario {
    pub fn new(build: Build, conditions: Conditions, distance_m: f64) -> Self {
        Self::of(Arc::new(build.into()), conditions, distance_m)
    }

    pub fn of(loadout: Arc<Loadout>, conditions: Conditions, distance_m: f64) -> Self {
        Self {
            conditions: conditions.allowed_by(&loadout.build.weapon.file),
            loadout,
            distance_m,
            projection: Projection::Ray,
            seed: 1,
            bursts: None,
            hand_error: 0.0,
        }
    }

    /// Another build, fired in the same way.
    pub fn with_build(&self, build: Build) -> Self {
        Self { loadout: Arc::new(build.into()), ..self.clone() }
    }

    pub fn rules(&self) -> Rules<'_> {
        Rules::new(&self.loadout, self.conditions)
    }

    pub fn target(&self) -> Target {
        Target::new(&self.loadout, self.conditions.layers, Eye::level(self.distance_m), self.projection)
    }

    /// What one bullet or pellet does, after armour. `None` for a weapon that states no damage.
    pub fn hit_damage(&self) -> Option<HitDamage> {
        self.conditions.hit_damage(&self.loadout, self.distance_m)
    }

    pub fn cadence(&self) -> Cadence {
        Cadence::new(&self.loadout, self.bursts)
    }

    /// Run `r` has the draws of spray `r` on a range with the same seed.
    pub fn run(&self, run: u64) -> SteadyFire<'_> {
        SteadyFire::new(self.rules(), SprayRng::seeded(self.seed, run)).at_cadence(self.cadence())
    }

    pub fn nominal(&self) -> SteadyFire<'_> {
        SteadyFire::new(self.rules(), SprayRng::mean()).at_cadence(self.cadence())
    }

    /// `AKM + Compensator, crouched`.
    pub fn label(&self) -> String {
        label(&self.loadout.build, self.conditions)
    }

    /// The whole set-up in one line.
    pub fn description(&self) -> String {
        let aimed = if self.conditions.aimed { ", aimed" } else { "" };
        format!("{}{aimed}, {} m{}{}", self.label(), self.distance_m, self.in_bursts(), self.left_out())
    }

    /// `, bursts of 3, pause 0.2 s`, or nothing.
    pub fn in_bursts(&self) -> String {
        let words = |Bursts { shots, pause_s }| format!(", bursts of {shots}, pause {pause_s} s");
        self.bursts.map(words).unwrap_or_default()
    }

    /// `, without spread or drop`, for the layers that move bullets and for the target's armour.
    pub fn left_out(&self) -> String {
        let moves_bullets = |layer: &Layer| !matches!(layer, Layer::Shake | Layer::Sway | Layer::Animation);
        let layers = self.conditions.layers.off().filter(moves_bullets).map(Layer::id);
        let off: Vec<&str> = layers.chain(self.conditions.no_armour.then_some("armour")).collect();
        if off.is_empty() { String::new() } else { format!(", without {}", off.join(" or ")) }
    }
}

pub(crate) fn label(build: &Build, conditions: Conditions) -> String {
    let conditions = conditions.allowed_by(&build.weapon.file);
    let hip = if conditions.aimed || !build.weapon.file.has_sights() { "" } else { ", hip" };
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
        self.shots_at(loadout, Cadence::new(loadout, None))
    }

    /// A time holds the shots whose interval ends within it. With pauses, counting stops just past [`MAX_SHOTS`].
    pub fn shots_at(self, loadout: &Loadout, cadence: Cadence) -> u32 {
        match self {
            Self::Magazine => loadout.magazine,
            Self::Shots(shots) => shots,
            Self::Seconds(seconds) if cadence.is_unbroken() => loadout.shots_in(seconds),
            Self::Seconds(seconds) => {
                let fits = |index: &u32| cadence.time_s((*index).into()) + loadout.interval_s <= seconds + INSTANT_S;
                (0..=MAX_SHOTS).take_while(fits).count() as u32
            }
        }
    }
}

/// The change from `before` to `after` in percent, if there was anything to change from.
pub(crate) fn change_pct(before: f64, after: f64) -> Option<f64> {
    (before.abs() > NEGLIGIBLE).then(|| 100.0 * (after / before - 1.0))
}
