//! A loadout's cones: one for each stance, aimed and at the hip.

use super::{Factors, stance_multipliers};
use crate::{
    store::OptionalNumber,
    weapon::{
        Build, PerStance, Stance, defaults,
        file::{ConeSize, GripFile, Shape},
        units::{MOA_PER_DEG, SizeDeg},
    },
};

/// The tightest group that a cone given in MOA can reach.
const MOA_FLOOR: f64 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spread {
    pub shape: Shape,
    /// Infinite if the cone falls to a narrower base at once.
    pub recovery_deg_per_s: f64,
    pub first_shot: f64,
    pub aimed_speed: f64,
    pub aimed: PerStance<Cone>,
    pub hip: PerStance<Cone>,
}

/// Radii in degrees for one stance, aimed or at the hip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cone {
    pub still_deg: f64,
    pub moving_deg: f64,
    pub max_deg: f64,
    pub per_shot_deg: f64,
    /// If there is one, growth falls by this rule and not at `recovery_deg_per_s`.
    pub tenfold: Option<Tenfold>,
}

/// The time in which a cone's growth falls tenfold: after a spray's first shots, and after its later ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tenfold {
    pub early_s: f64,
    pub late_s: f64,
}

impl ConeSize {
    /// The radius after a multiplier.
    fn radius_deg(self, factor: f64) -> f64 {
        match self {
            Self::Deg(radius) => radius.0 * factor,
            Self::Moa(diameter) => (diameter.0 * factor).max(MOA_FLOOR) / (2.0 * MOA_PER_DEG),
        }
    }
}

impl Spread {
    pub(super) fn new(build: &Build, factors: &Factors, has_sights: bool) -> Self {
        let file = build.weapon.file.spread.unwrap_or_default();
        let aimed = file.aimed.unwrap_or(GripFile::new(ConeSize::Deg(SizeDeg(0.0))));
        let aimed_speed = if has_sights { file.aimed_speed.number_or(defaults::AIMED_SPEED) } else { 1.0 };
        let cones = |grip: GripFile, attachments: f64, speed: f64| {
            PerStance::from_fn(|stance| {
                let stated = PerStance { stand: None, crouch: grip.crouch, prone: grip.prone };
                let own = stated.get(build.weapon.file.nearest_stance(stance)).unwrap_or_default();
                let (_, stance_scale) = stance_multipliers(build, stance);
                // A stance's own size holds as written. One that it takes from standing is scaled.
                let (still, still_scale) = match own.still {
                    Some(size) => (size, 1.0),
                    None => (grip.still, stance_scale),
                };
                let (moving, moving_scale) = match (own.moving, grip.moving) {
                    (Some(size), _) => (size, 1.0),
                    (None, Some(size)) => (size, stance_scale),
                    (None, None) => (still, still_scale),
                };
                let still_deg = still.radius_deg(still_scale * attachments);
                let penalty_deg = (moving.radius_deg(moving_scale) - still_deg).max(0.0);
                Cone {
                    still_deg,
                    moving_deg: still_deg + penalty_deg * factors.moving_spread.factor * speed,
                    max_deg: own.max.or(grip.max).map_or(f64::INFINITY, |size| size.radius_deg(1.0)),
                    per_shot_deg: own.per_shot_deg.or(grip.per_shot_deg).or(file.per_shot_deg).number_or(0.0),
                    tenfold: own.tenfold_s.or(file.tenfold_s).map(|late| {
                        // A stance with a time of its own does not take the standing early one.
                        let inherited = file.early_tenfold_s.filter(|_| own.tenfold_s.is_none());
                        Tenfold { early_s: own.early_tenfold_s.or(inherited).number_or(late.0), late_s: late.0 }
                    }),
                }
            })
        };
        let hip = cones(file.hip.unwrap_or(aimed), factors.hip_spread.factor, 1.0);
        let default_rate = if file.tenfold_s.is_some() { f64::INFINITY } else { defaults::SPREAD_RECOVERY_DEG_PER_S };
        Self {
            shape: file.shape.unwrap_or_default(),
            recovery_deg_per_s: file.recovery_deg_per_s.number_or(default_rate),
            first_shot: file.first_shot.number_or(defaults::FIRST_SHOT_SPREAD),
            aimed_speed,
            aimed: if has_sights { cones(aimed, factors.spread.factor, aimed_speed) } else { hip },
            hip,
        }
    }

    pub fn cone(&self, stance: Stance, aimed: bool) -> Cone {
        if aimed { self.aimed.get(stance) } else { self.hip.get(stance) }
    }
}

impl Cone {
    /// The radius before any growth.
    pub fn base_deg(self, moving: bool) -> f64 {
        if moving { self.moving_deg } else { self.still_deg }
    }
}
