//! The step that every shot takes, live or simulated.

use serde::{Deserialize, Serialize};

use super::{Angles, Layer, Layers, SprayRng, Spring, cone::Bloom, count::Count, recovery::KickSum, rng::Key};
use crate::weapon::{Loadout, Stance, WeaponFile, file::Shape, loadout::Recovery};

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

impl Conditions {
    /// As near to these as the weapon allows: crouched where it has no prone, and at the hip where it has no sights.
    pub fn allowed_by(self, weapon: &WeaponFile) -> Self {
        Self { stance: weapon.nearest_stance(self.stance), aimed: self.aimed && weapon.has_sights(), ..self }
    }
}

/// A loadout under certain conditions: everything that stays the same from shot to shot.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub loadout: &'a Loadout,
    pub(super) vertical: f64,
    pub(super) horizontal: f64,
    pub(super) recovery: Recovery,
    /// The velocity that a kick of 1 gives a spring or a punch.
    pub(super) launch: f64,
    pub(super) base_deg: f64,
    /// How far above the base the cone may grow.
    pub(super) headroom_deg: f64,
    pub(super) per_shot_deg: f64,
    /// What multiplies the radius of the first shot of the pattern, and of the others.
    spread_scale: [f64; 2],
}

impl<'a> Rules<'a> {
    pub fn new(loadout: &'a Loadout, conditions: Conditions) -> Self {
        let layer_factor = |layer| if conditions.layers.has(layer) { 1.0 } else { 0.0 };
        let stance = loadout.recoil.stance.get(conditions.stance) * layer_factor(Layer::Kick);
        let own = loadout.recoil.recovery;
        let recovery = if conditions.layers.has(Layer::Recovery) { own } else { own.switched_off(loadout.interval_s) };
        let cone = loadout.spread.cone(conditions.stance, conditions.aimed);
        let base_deg = cone.base_deg(conditions.moving);
        Self {
            loadout,
            vertical: stance * loadout.factors.vertical.factor,
            horizontal: stance * loadout.factors.horizontal.factor,
            recovery,
            launch: match recovery {
                Recovery::Spring { stiffness, damping } => Spring { stiffness, damping }.launch(),
                Recovery::Punch(punch) => punch.scale,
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
    pub(super) fn spread_of_shot(&self, place: u32, radius_deg: f64) -> f64 {
        radius_deg * self.spread_scale[usize::from(place > 1)]
    }
}

/// All of one shot that is the same in every run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beat {
    /// Its number in the spray, from 1.
    pub number: u32,
    /// The entry of the pattern that it takes, from 1. After a pause this may be below its number.
    pub place: u32,
    pub time_s: f64,
    /// First shot or buildup, on the pitch of its kick.
    pub multiplier: f64,
    pub spread_deg: f64,
    /// It begins a new spray of a weapon that does not recover, so the hand takes over the old kick. A [`Gun`](super::Gun)
    /// has a hand of its own to do that with, and never sets this.
    pub(super) hands_over: bool,
}

/// One shot as the weapon alone makes it. Its angles are relative to where the hand points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Discharge {
    /// Its number in the spray, from 1.
    pub number: u32,
    pub time_s: f64,
    /// The sum of the earlier kicks.
    pub carried: Angles,
    /// Its own kick, which comes just after it leaves. Under a punch it is in degrees a second.
    pub kick: Angles,
    pub multiplier: f64,
    pub spread_deg: f64,
    /// Where in the cone it went.
    pub scatter: Angles,
    pub(super) key: Key,
}

/// What a weapon remembers from one shot to the next.
#[derive(Clone, Debug)]
pub(crate) struct SprayState {
    pub(super) count: Count,
    pub(super) bloom: Bloom,
    pub(super) run: RunState,
}

impl SprayState {
    pub fn new(rng: SprayRng) -> Self {
        Self { count: Count::ZERO, bloom: Bloom::NONE, run: RunState::new(rng) }
    }

    /// Counts a shot and widens the cone. Nothing here is random.
    pub fn beat(&mut self, rules: &Rules, time_s: f64) -> Beat {
        let place = self.count.add_shot(rules.loadout, time_s);
        Beat {
            number: self.count.shots,
            place,
            time_s,
            multiplier: rules.loadout.recoil.multiplier(place),
            spread_deg: rules.spread_of_shot(place, self.bloom.add_shot(rules, time_s)),
            hands_over: false,
        }
    }
}

/// The part of a [`SprayState`] that differs from run to run.
#[derive(Clone, Debug)]
pub(crate) struct RunState {
    pub(super) kick: KickSum,
    /// What the hand has taken over of earlier sprays' kicks: see [`Beat::hands_over`].
    pub(super) handed: Angles,
    pub(super) rng: SprayRng,
}

impl RunState {
    #[inline]
    pub fn new(rng: SprayRng) -> Self {
        Self { kick: KickSum::ZERO, handed: Angles::ZERO, rng }
    }

    #[inline(always)]
    pub fn fire(&mut self, rules: &Rules, beat: &Beat) -> Discharge {
        let Beat { number, time_s, multiplier, spread_deg, .. } = *beat;
        if beat.hands_over {
            self.handed += self.kick.read(rules, time_s) * rules.loadout.recoil.camera_follow;
            self.kick = KickSum::ZERO;
        }
        let scatter = self.scatter(rules, spread_deg);
        let kick = rules.kick(beat, self.rng.kick());
        let carried = self.kick.add(rules, time_s, kick) + self.handed;
        Discharge { number, time_s, carried, kick, multiplier, spread_deg, scatter, key: self.rng.key }
    }

    /// What [`Self::fire`] gives where no kick so far was random, without following the kicks again.
    #[inline(always)]
    pub fn fire_as(&mut self, rules: &Rules, nominal: &Discharge) -> Discharge {
        Discharge { scatter: self.scatter(rules, nominal.spread_deg), key: self.rng.key, ..*nominal }
    }

    #[inline(always)]
    fn scatter(&mut self, rules: &Rules, spread_deg: f64) -> Angles {
        let (share, (across, up)) = self.rng.spread();
        let length_deg = match rules.loadout.spread.shape {
            Shape::Disk => spread_deg * share.sqrt(),
            Shape::Radial => spread_deg * share,
        };
        Angles::new(across, up) * length_deg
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
