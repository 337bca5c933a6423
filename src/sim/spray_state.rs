//! The step that every shot takes, live or simulated.

use serde::{Deserialize, Serialize};

use super::{Angles, Layer, Layers, SprayRng, Spring, cone::Bloom, recovery::KickSum, rng::Key};
use crate::weapon::{Loadout, Stance, file::Shape, loadout::Recovery};

/// How a weapon is being fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Conditions {
    pub stance: Stance,
    pub aimed: bool,
    pub moving: bool,
    #[serde(rename = "off")]
    pub layers: Layers,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { stance: Stance::Stand, aimed: true, moving: false, layers: Layers::default() }
    }
}

/// A loadout under certain conditions: everything that stays the same from shot to shot.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub loadout: &'a Loadout,
    pub(super) vertical: f64,
    pub(super) horizontal: f64,
    pub(super) recovery: Recovery,
    /// A spring's velocity for each degree of kick.
    pub(super) launch: f64,
    pub(super) base_deg: f64,
    /// How far above the base the cone may grow.
    pub(super) headroom_deg: f64,
    pub(super) per_shot_deg: f64,
    /// What multiplies the radius of shot 1, and of the others. An array, so that the hot loop picks without a branch.
    spread_scale: [f64; 2],
}

impl<'a> Rules<'a> {
    pub fn new(loadout: &'a Loadout, conditions: Conditions) -> Self {
        let layer_factor = |layer| if conditions.layers.has(layer) { 1.0 } else { 0.0 };
        let stance = loadout.recoil.stance.get(conditions.stance) * layer_factor(Layer::Kick);
        let recovery = if conditions.layers.has(Layer::Recovery) { loadout.recoil.recovery } else { Recovery::None };
        let cone = loadout.spread.cone(conditions.stance, conditions.aimed);
        let base_deg = cone.base_deg(conditions.moving);
        Self {
            loadout,
            vertical: stance * loadout.factors.vertical.factor,
            horizontal: stance * loadout.factors.horizontal.factor,
            recovery,
            launch: match recovery {
                Recovery::Spring { stiffness, damping } => Spring { stiffness, damping }.launch(),
                _ => 0.0,
            },
            base_deg,
            headroom_deg: (cone.max_deg - base_deg).max(0.0),
            per_shot_deg: cone.per_shot_deg,
            spread_scale: [loadout.spread.first_shot * layer_factor(Layer::Spread), layer_factor(Layer::Spread)],
        }
    }

    /// A kick sum held within the weapon's limits.
    #[inline]
    pub(super) fn limited(&self, kick: Angles) -> Angles {
        let recoil = &self.loadout.recoil;
        let (left, right) = recoil.yaw_limits_deg;
        // Cheaper in the hot loop than `f64::min`, which also has to look for NaN.
        let at_most = |value: f64, limit: f64| if value > limit { limit } else { value };
        Angles::new(-at_most(-at_most(kick.yaw_deg, right), -left), at_most(kick.pitch_deg, recoil.pitch_max_deg))
    }

    #[inline]
    pub(super) fn spread_of_shot(&self, shot: u32, radius_deg: f64) -> f64 {
        radius_deg * self.spread_scale[usize::from(shot > 1)]
    }
}

/// One shot as the weapon alone makes it. Its angles are relative to where the hand points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Discharge {
    /// Its number in the spray, from 1.
    pub number: u32,
    pub time_s: f64,
    /// The sum of the earlier kicks.
    pub carried: Angles,
    /// Its own kick, which comes just after it leaves.
    pub kick: Angles,
    pub spread_deg: f64,
    /// Where in the cone it went.
    pub scatter: Angles,
    pub(super) key: Key,
}

/// What a weapon remembers from one shot to the next.
#[derive(Clone, Debug)]
pub(crate) struct SprayState {
    /// Shots so far in this spray.
    pub(super) count: u32,
    pub(super) kick: KickSum,
    pub(super) bloom: Bloom,
    pub(super) rng: SprayRng,
}

impl SprayState {
    #[inline]
    pub fn new(rng: SprayRng) -> Self {
        Self { count: 0, kick: KickSum::ZERO, bloom: Bloom::NONE, rng }
    }

    /// Starts a new spray from a fresh aim, keeping the draws going and the spread that has not recovered.
    pub fn aim_again(&mut self) {
        self.count = 0;
        self.kick = KickSum::ZERO;
    }

    #[inline(always)]
    pub fn fire(&mut self, rules: &Rules, time_s: f64) -> Discharge {
        self.count += 1;
        let spread_deg = rules.spread_of_shot(self.count, self.bloom.add_shot(rules, time_s));
        let (share, (across, up)) = self.rng.spread();
        let length_deg = match rules.loadout.spread.shape {
            Shape::Disk => spread_deg * share.sqrt(),
            Shape::Radial => spread_deg * share,
        };
        let kick = rules.kick(self.count, self.rng.kick());
        let carried = self.kick.add(rules, time_s, kick);
        let scatter = Angles::new(across, up) * length_deg;
        Discharge { number: self.count, time_s, carried, kick, spread_deg, scatter, key: self.rng.key }
    }
}

impl Discharge {
    /// Where the sights point, for a hand that points this way.
    #[inline]
    pub fn aim(&self, hand: Angles) -> Angles {
        (hand + self.carried).stopped()
    }

    #[inline]
    pub fn bullet(&self, hand: Angles) -> Angles {
        self.aim(hand) + self.scatter
    }
}
