//! The step that every shot takes, live or simulated.

use serde::{Deserialize, Serialize};

use super::{
    Angles, LaneAngles, Layer, Layers, SprayRng, Spring,
    cone::Bloom,
    count::Count,
    kick::Base,
    lanes::Lanes,
    recovery::{KickSum, Lapse},
    rng::Key,
};
use crate::weapon::{
    Loadout, Stance, WeaponFile,
    damage::HitDamage,
    file::Shape,
    loadout::{Recovery, Tenfold},
};

/// How a weapon is being fired, and at what.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Conditions {
    pub stance: Stance,
    pub aimed: bool,
    pub moving: bool,
    #[serde(rename = "off")]
    pub layers: Layers,
    /// The target wears no armour. It changes the damage, and no shot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_armour: bool,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { stance: Stance::Stand, aimed: true, moving: false, layers: Layers::default(), no_armour: false }
    }
}

impl Conditions {
    /// As near to these as the weapon allows: crouched where it has no prone, and at the hip where it has no sights.
    pub fn allowed_by(self, weapon: &WeaponFile) -> Self {
        Self { stance: weapon.nearest_stance(self.stance), aimed: self.aimed && weapon.has_sights(), ..self }
    }

    /// What one bullet or pellet does to the target. `None` for a weapon that states no damage.
    pub fn hit_damage(self, loadout: &Loadout, distance_m: f64) -> Option<HitDamage> {
        Some(loadout.damage.as_ref()?.of_hit(distance_m, !self.no_armour))
    }
}

/// What a game's buffs multiply each kick and each cone's radius by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scales {
    pub recoil: f64,
    pub spread: f64,
}

impl Default for Scales {
    fn default() -> Self {
        Self { recoil: 1.0, spread: 1.0 }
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
    pub(super) tenfold: Option<Tenfold>,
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
            tenfold: cone.tenfold,
            spread_scale: [loadout.spread.first_shot * layer_factor(Layer::Spread), layer_factor(Layer::Spread)],
        }
    }

    /// The same rules under a game's buffs.
    #[inline]
    pub(super) fn scaled_by(mut self, Scales { recoil, spread }: Scales) -> Self {
        self.vertical *= recoil;
        self.horizontal *= recoil;
        self.spread_scale = self.spread_scale.map(|scale| scale * spread);
        self
    }

    /// A kick sum held within the weapon's limits.
    #[inline(always)]
    pub(super) fn limited<L: Lanes>(&self, kick: LaneAngles<L>) -> LaneAngles<L> {
        let recoil = &self.loadout.recoil;
        let (left, right) = recoil.yaw_limits_deg;
        LaneAngles::new(kick.yaw_deg.at_most(right).at_least(left), kick.pitch_deg.at_most(recoil.pitch_max_deg))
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

/// A beat with all that its kick and the recovery before it have in common, in every run that has had the same beats.
#[derive(Clone, Copy)]
pub(crate) struct PreparedShot {
    pub beat: Beat,
    base: Base,
    lapse: Lapse,
}

/// One shot as the weapon alone makes it. Its angles are relative to where the hand points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Discharge<L: Lanes = f64> {
    /// Its number in the spray, from 1.
    pub number: u32,
    pub time_s: f64,
    /// The sum of the earlier kicks.
    pub carried: LaneAngles<L>,
    /// Its own kick, which comes just after it leaves. Under a punch it is in degrees a second.
    pub kick: LaneAngles<L>,
    pub multiplier: f64,
    pub spread_deg: f64,
    /// Where in the cone it went.
    pub scatter: LaneAngles<L>,
    pub(super) key: Key<L::Bits>,
}

/// What a weapon remembers from one shot to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
            spread_deg: rules.spread_of_shot(place, self.bloom.add_shot(rules, place, time_s)),
            hands_over: false,
        }
    }
}

/// The part of a [`SprayState`] that differs from run to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound(
    serialize = "L: Serialize, L::Bits: Serialize",
    deserialize = "L: Deserialize<'de>, L::Bits: Deserialize<'de>"
))]
pub(crate) struct RunState<L: Lanes = f64> {
    pub(super) kick: KickSum<L>,
    /// What the hand has taken over of earlier sprays' kicks: see [`Beat::hands_over`].
    pub(super) handed: LaneAngles<L>,
    pub rng: SprayRng<L>,
}

impl PartialEq for RunState {
    fn eq(&self, other: &Self) -> bool {
        (self.kick, self.handed, &self.rng) == (other.kick, other.handed, &other.rng)
    }
}

impl RunState {
    pub fn prepare(&self, rules: &Rules, beat: &Beat) -> PreparedShot {
        let base = Base::of(&rules.loadout.recoil.form, beat.place);
        PreparedShot { beat: *beat, base, lapse: self.kick.lapse_to(rules.recovery, beat.time_s) }
    }

    pub fn fire(&mut self, rules: &Rules, beat: &Beat) -> Discharge {
        self.fire_prepared(rules, &self.prepare(rules, beat))
    }
}

impl<L: Lanes> RunState<L> {
    #[inline(always)]
    pub fn new(rng: SprayRng<L>) -> Self {
        let zero = rng.splat(0.0);
        Self { kick: KickSum::ZERO.splat(zero), handed: Angles::ZERO.splat(zero), rng }
    }

    #[inline(always)]
    pub fn fire_prepared(&mut self, rules: &Rules, shot: &PreparedShot) -> Discharge<L> {
        let Beat { number, time_s, multiplier, spread_deg, hands_over, .. } = shot.beat;
        self.kick.recover(&shot.lapse, time_s);
        if hands_over {
            self.handed += rules.limited(self.kick.at) * rules.loadout.recoil.camera_follow;
            self.kick = KickSum::ZERO.splat(self.handed.yaw_deg);
        }
        let scatter = self.scatter(rules, spread_deg);
        let kick = rules.kick(&shot.beat, &shot.base, self.rng.kick());
        let carried = self.kick.take_kick(rules, time_s, kick) + self.handed;
        Discharge { number, time_s, carried, kick, multiplier, spread_deg, scatter, key: self.rng.key }
    }

    /// What [`Self::fire_prepared`] gives where no kick so far was random, without following the kicks again.
    #[inline(always)]
    pub fn fire_as(&mut self, rules: &Rules, nominal: &Discharge) -> Discharge<L> {
        let Discharge { number, time_s, multiplier, spread_deg, .. } = *nominal;
        let scatter = self.scatter(rules, spread_deg);
        let (carried, kick) = (nominal.carried.splat(scatter.yaw_deg), nominal.kick.splat(scatter.yaw_deg));
        Discharge { number, time_s, carried, kick, multiplier, spread_deg, scatter, key: self.rng.key }
    }

    #[inline(always)]
    fn scatter(&mut self, rules: &Rules, spread_deg: f64) -> LaneAngles<L> {
        let (share, (across, up)) = self.rng.spread();
        let length_deg = match rules.loadout.spread.shape {
            Shape::Disk => share.sqrt() * spread_deg,
            Shape::Radial => share * spread_deg,
        };
        LaneAngles::new(across, up).scaled(length_deg)
    }
}

impl<L: Lanes> Discharge<L> {
    /// Where the sights point, for a hand that points this way.
    #[inline(always)]
    pub fn aim(&self, hand: LaneAngles<L>) -> LaneAngles<L> {
        (hand + self.carried).stopped()
    }

    #[inline(always)]
    pub fn bullet(&self, hand: LaneAngles<L>) -> LaneAngles<L> {
        self.aim(hand) + self.scatter
    }
}
