//! A [`Build`] resolved once into plain numbers: attachments stacked, fallbacks taken, defaults filled in.

mod spread;

pub(crate) use spread::{Cone, Spread, Tenfold};

use super::{
    AttachmentFile, Build, Class, FireMode, PerStance, Stacking, Stance,
    damage::Damage,
    defaults,
    file::{Keyframe, KickFile, Pull, RecoilFile, RecoveryFile, Then},
    looks::Looks,
    seeded::Seeded,
    units::{CM_PER_M, Percent, Rounds, Rpm, SECONDS_PER_MINUTE},
};
use crate::store::{Bounded, OptionalNumber};

/// Keeps the product of absurdly many attachments finite.
pub(crate) const MAX_FACTOR: f64 = 1e9;
/// Keeps a count that should be whole from being rounded down because it came out as 6.999….
const COUNT_TOLERANCE: f64 = 1e-9;

/// Where a value came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Stated,
    Fallback,
    Default,
    Inferred,
}

impl Source {
    pub fn of<T>(stated: Option<T>) -> Self {
        if stated.is_some() { Self::Stated } else { Self::Default }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Stated => "stated",
            Self::Fallback => "fallback",
            Self::Default => "default",
            Self::Inferred => "inferred",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loadout {
    pub build: Build,
    pub class: Class,
    pub rpm: f64,
    pub interval_s: f64,
    pub magazine: u32,
    pub reload_s: f64,
    pub fire_modes: Vec<FireMode>,
    /// The least time from a burst's last shot to the next one's first. It is never below an interval.
    pub burst_gap_s: f64,
    /// Without sights, aimed and hip are the same, and nothing zooms.
    pub has_sights: bool,
    pub zoom: f64,
    /// The sum of the attachments' costs.
    pub cost: f64,
    pub factors: Factors,
    pub recoil: Recoil,
    pub spread: Spread,
    pub pellets: Option<Pellets>,
    pub damage: Option<Damage>,
    /// `gravity / (2 · speed²)`, so that the drop is this times the distance squared.
    pub drop_per_m2: f64,
    pub looks: Looks,
}

/// The percentages on one stat, and what they come to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stack {
    pub rule: Stacking,
    pub percentages: Vec<f64>,
    pub factor: f64,
}

/// Percentages are stacked one at a time onto a total: their sum, or the product of their factors.
impl Stacking {
    fn total(self, percentages: &[f64]) -> f64 {
        let empty = match self {
            Self::Additive => 0.0,
            Self::Multiplicative => 1.0,
        };
        percentages.iter().fold(empty, |total, &pct| self.add(total, pct))
    }

    #[inline]
    pub(crate) fn add(self, total: f64, pct: f64) -> f64 {
        match self {
            Self::Additive => total + pct,
            Self::Multiplicative => (total * (1.0 + pct / 100.0)).min(MAX_FACTOR),
        }
    }

    #[inline]
    pub(crate) fn factor(self, total: f64) -> f64 {
        match self {
            Self::Additive => (1.0 + total / 100.0).max(0.0),
            Self::Multiplicative => total,
        }
    }
}

impl Stack {
    pub fn new(rule: Stacking, percentages: impl IntoIterator<Item = f64>) -> Self {
        let percentages: Vec<f64> = percentages.into_iter().filter(|&pct| pct != 0.0).collect();
        let factor = rule.factor(rule.total(&percentages));
        Self { rule, percentages, factor }
    }

    pub fn total(&self) -> f64 {
        self.rule.total(&self.percentages)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Factors {
    pub vertical: Stack,
    pub horizontal: Stack,
    pub buildup: Stack,
    pub spread: Stack,
    pub hip_spread: Stack,
    pub moving_spread: Stack,
    pub first_shot: Stack,
    pub damage: Stack,
    pub range: Stack,
    pub rpm: Stack,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recoil {
    pub form: KickForm,
    pub pull: (Pull, Source),
    /// With the attachments' factor.
    pub first_shot: (f64, Source),
    /// As a fraction, with the attachments' factor.
    pub buildup: (f64, Source),
    pub buildup_start: u32,
    /// The multiplier on both axes of a kick.
    pub stance: PerStance<f64>,
    pub deviation_deg: f64,
    pub pitch_max_deg: f64,
    pub yaw_limits_deg: (f64, f64),
    /// Infinite if only `count_tenfold_s` ends a spray.
    pub reset_s: f64,
    pub count_tenfold_s: Option<f64>,
    pub rise_s: f64,
    pub camera_follow: f64,
    pub recovery: Recovery,
    pub delay_s: f64,
    /// Whether what the hand has pulled back during a spray is taken off the recovery.
    pub credit: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum KickForm {
    /// Each axis is uniform in its range; if `mirrored`, a fair coin then picks the yaw's sign.
    Uniform { up_deg: (f64, f64), yaw_deg: (f64, f64), mirrored: bool },
    /// A file's own list, or the table that its seed gives.
    Keyframes { kicks: Vec<Keyframe>, then: Then },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Recovery {
    None,
    Linear { deg_per_s: f64 },
    Exponential { rate_per_s: f64 },
    Spring { stiffness: f64, damping: f64 },
    Punch(Punch),
}

/// Counter-Strike's recovery, under which a kick is a velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Punch {
    pub scale: f64,
    pub velocity_decay_per_s: f64,
    pub rate_per_s: f64,
    pub deg_per_s: f64,
    /// How long the motion goes on after a shot. It is infinite unless the recovery layer is off.
    pub lasts_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pellets {
    pub count: u32,
    pub radius_m_at_15m: f64,
}

impl Pellets {
    /// The distance at which a file states the cloud's radius.
    pub const STATED_AT_M: f64 = 15.0;
}

impl From<Build> for Loadout {
    fn from(build: Build) -> Self {
        Self::resolve(build, true)
    }
}

impl Loadout {
    /// `scales_burst_gap` is false only for a recording from when `rpm_pct` left a burst's gap alone.
    pub(super) fn resolve(build: Build, scales_burst_gap: bool) -> Self {
        let file = &*build.weapon.file;
        let fitted = || build.attachments.iter().map(|attachment| &*attachment.file);
        let factors = Factors::new(&build);
        let rpm = Rpm::clamped(file.rpm.0 * factors.rpm.factor);
        let interval_s = rpm.interval_s();
        let gap_scale = if scales_burst_gap { file.rpm.0 / rpm.0 } else { 1.0 };
        let capacity = fitted().rev().find_map(|attachment| attachment.magazine).unwrap_or(file.magazine);
        let added_rounds: f64 = fitted().map(|attachment| attachment.magazine_add.number_or(0.0)).sum();
        let has_sights = file.has_sights();
        let zoom = fitted().map(|attachment| attachment.zoom.number_or(1.0)).fold(1.0, f64::max);
        Self {
            class: file.class(),
            rpm: rpm.0,
            interval_s,
            magazine: Rounds::clamped(capacity.get() + added_rounds).0,
            reload_s: file.reload_s.number_or(defaults::RELOAD_S),
            fire_modes: file.fire_modes.clone().filter(|modes| !modes.is_empty()).unwrap_or(vec![defaults::FIRE_MODE]),
            burst_gap_s: file.burst_gap_s(interval_s, gap_scale),
            has_sights,
            zoom: if has_sights { zoom } else { 1.0 },
            cost: fitted().fold(0.0, |sum, attachment| sum + attachment.cost.number_or(0.0)),
            recoil: Recoil::new(&build, &factors, interval_s, gap_scale),
            spread: Spread::new(&build, &factors, has_sights),
            pellets: file.pellets.map(|pellets| Pellets {
                count: pellets.count.0,
                radius_m_at_15m: pellets.radius_cm_at_15m.0 / CM_PER_M * factors.spread.factor,
            }),
            damage: file.damage.as_ref().map(|damage| Damage::new(damage, factors.damage.factor, factors.range.factor)),
            drop_per_m2: file.bullet.map_or(0.0, |bullet| {
                bullet.gravity_m_s2.number_or(defaults::GRAVITY_M_S2) / (2.0 * bullet.speed_m_s.0 * bullet.speed_m_s.0)
            }),
            looks: Looks::new(file),
            factors,
            build,
        }
    }

    /// Whether the weapon can be fired from this stance.
    pub fn allows(&self, stance: Stance) -> bool {
        self.build.weapon.file.allows(stance)
    }

    /// The stance that a shooter really has who asks for this one.
    pub fn nearest_stance(&self, stance: Stance) -> Stance {
        self.build.weapon.file.nearest_stance(stance)
    }

    pub fn pellet_count(&self) -> u32 {
        self.pellets.map_or(1, |pellets| pellets.count)
    }

    /// How many shots a held trigger gets off in this time.
    pub fn shots_in(&self, seconds: f64) -> u32 {
        (self.rpm * seconds / SECONDS_PER_MINUTE + COUNT_TOLERANCE) as u32
    }
}

impl Factors {
    fn new(build: &Build) -> Self {
        let rule = build.stacking.or(build.weapon.file.stacking).unwrap_or_default();
        let stack = |stat: fn(&AttachmentFile) -> Option<Percent>, modifier: f64| {
            Stack::new(rule, build.attachments.iter().map(|a| stat(&a.file).number_or(0.0)).chain([modifier]))
        };
        Self {
            vertical: stack(|a| a.vertical_pct, build.vertical_pct.0),
            horizontal: stack(|a| a.horizontal_pct, build.horizontal_pct.0),
            buildup: stack(|a| a.buildup_pct, 0.0),
            spread: stack(|a| a.spread_pct, 0.0),
            hip_spread: stack(|a| a.hip_spread_pct, 0.0),
            moving_spread: stack(|a| a.moving_spread_pct, 0.0),
            first_shot: stack(|a| a.first_shot_pct, 0.0),
            damage: stack(|a| a.damage_pct, 0.0),
            range: stack(|a| a.range_pct, 0.0),
            rpm: stack(|a| a.rpm_pct, 0.0),
        }
    }
}

/// A stance's multipliers for recoil and for spread.
fn stance_multipliers(build: &Build, stance: Stance) -> (f64, f64) {
    let stances = build.weapon.file.stances.unwrap_or_default();
    let stated = PerStance { stand: None, crouch: stances.crouch, prone: stances.prone };
    let own = stated.get(build.weapon.file.nearest_stance(stance)).unwrap_or_default();
    (own.recoil.number_or(defaults::STANCE_MULTIPLIER), own.spread.number_or(defaults::STANCE_MULTIPLIER))
}

fn first_of(stated: Option<f64>, fallback: Option<f64>, default: f64) -> (f64, Source) {
    match (stated, fallback) {
        (Some(value), _) => (value, Source::Stated),
        (None, Some(value)) => (value, Source::Fallback),
        (None, None) => (default, Source::Default),
    }
}

impl Recoil {
    fn new(build: &Build, factors: &Factors, interval_s: f64, gap_scale: f64) -> Self {
        let file = &build.weapon.file.recoil;
        let fallback = file.fallback.unwrap_or_default();
        let (buildup_pct, source) = first_of(file.buildup_pct.map(|p| p.0), fallback.buildup_pct.map(|p| p.0), 0.0);
        let (recovery, delay_s, credit) = match file.recovery.unwrap_or(RecoveryFile::None) {
            RecoveryFile::None => (Recovery::None, None, Some(false)),
            RecoveryFile::Linear { deg_per_s, delay_s, credit } => {
                (Recovery::Linear { deg_per_s: deg_per_s.0 }, delay_s, credit)
            }
            RecoveryFile::Exponential { rate_per_s, delay_s, credit } => {
                (Recovery::Exponential { rate_per_s: rate_per_s.0 }, delay_s, credit)
            }
            RecoveryFile::Spring { stiffness, damping } => {
                (Recovery::Spring { stiffness: stiffness.0, damping: damping.0 }, None, Some(false))
            }
            RecoveryFile::Punch { scale, velocity_decay_per_s, rate_per_s, deg_per_s } => {
                let punch = Punch {
                    scale: scale.number_or(defaults::PUNCH_SCALE),
                    velocity_decay_per_s: velocity_decay_per_s.number_or(defaults::PUNCH_VELOCITY_DECAY_PER_S),
                    rate_per_s: rate_per_s.number_or(defaults::PUNCH_RATE_PER_S),
                    deg_per_s: deg_per_s.number_or(defaults::PUNCH_DEG_PER_S),
                    lasts_s: f64::INFINITY,
                };
                (Recovery::Punch(punch), None, Some(false))
            }
        };
        let camera_follow = file.camera_follow.number_or(defaults::CAMERA_FOLLOW);
        let (form, pull) = kick_form(file);
        let count_tenfold_s = file.count_tenfold_s.map(|tenfold| tenfold.0);
        let default_reset_s = if count_tenfold_s.is_some() {
            f64::INFINITY
        } else {
            build.weapon.file.default_reset_s(interval_s, gap_scale)
        };
        let (first_shot, first_shot_source) =
            first_of(file.first_shot.map(|m| m.0), fallback.first_shot.map(|m| m.0), defaults::FIRST_SHOT_KICK);
        Self {
            form,
            pull,
            first_shot: (first_shot * factors.first_shot.factor, first_shot_source),
            buildup: (buildup_pct / 100.0 * factors.buildup.factor, source),
            buildup_start: file
                .buildup_start
                .filter(|_| source != Source::Fallback)
                .map_or(defaults::BUILDUP_START, |start| start.0),
            stance: PerStance::from_fn(|stance| stance_multipliers(build, stance).0),
            deviation_deg: file.deviation_deg.number_or(0.0),
            pitch_max_deg: file.pitch_max_deg.number_or(f64::INFINITY),
            yaw_limits_deg: file.yaw_limits_deg.map_or((f64::NEG_INFINITY, f64::INFINITY), |span| span.ends()),
            reset_s: file.reset_s.number_or(default_reset_s),
            count_tenfold_s,
            rise_s: file.rise_s.number_or(defaults::RISE_S).min(interval_s),
            camera_follow,
            recovery,
            delay_s: delay_s.number_or(defaults::DELAY_INTERVALS * interval_s),
            credit: credit.unwrap_or(defaults::CREDIT) && camera_follow >= 1.0,
        }
    }

    /// `m(n)`: what multiplies the pitch of the kick at place `n` of the pattern.
    #[inline]
    pub fn multiplier(&self, shot: u32) -> f64 {
        if shot == 1 {
            return self.first_shot.0;
        }
        (1.0 + self.buildup.0 * f64::from(shot.saturating_sub(self.buildup_start))).max(0.0)
    }
}

fn kick_form(file: &RecoilFile) -> (KickForm, (Pull, Source)) {
    match file.kick {
        KickFile::Ranged { up_deg, up_max_deg, side_min_deg, side_max_deg, pull } => {
            let pulls_right = file.fallback.and_then(|fallback| fallback.pulls_right).unwrap_or(defaults::PULLS_RIGHT);
            let pull = match (pull, side_min_deg) {
                (Some(pull), _) => (pull, Source::Stated),
                (None, Some(min)) if min.0 == 0.0 => (Pull::Right, Source::Inferred),
                (None, None) if pulls_right => (Pull::Right, Source::Fallback),
                (None, Some(_)) => (Pull::Both, Source::Inferred),
                (None, None) => (Pull::Both, Source::Default),
            };
            let sign = if pull.0 == Pull::Left { -1.0 } else { 1.0 };
            let yaw_deg = (sign * side_min_deg.number_or(0.0), sign * side_max_deg.number_or(0.0));
            let up_deg = (up_deg.0, up_max_deg.number_or(up_deg.0));
            (KickForm::Uniform { up_deg, yaw_deg, mirrored: pull.0 == Pull::Both }, pull)
        }
        KickFile::LeftRight { up_deg, left_deg, right_deg } => {
            let goes_left = left_deg.0 > 0.0;
            let goes_right = right_deg.0 > 0.0;
            let pull = if goes_left == goes_right {
                Pull::Both
            } else if goes_left {
                Pull::Left
            } else {
                Pull::Right
            };
            let form = KickForm::Uniform {
                up_deg: (up_deg.0, up_deg.0),
                yaw_deg: (-left_deg.0, right_deg.0),
                mirrored: false,
            };
            (form, (pull, Source::Inferred))
        }
        KickFile::Keyframes { ref kicks_deg, then } => {
            let form = KickForm::Keyframes { kicks: kicks_deg.clone(), then: then.unwrap_or_default() };
            (form, (Pull::Both, Source::Default))
        }
        KickFile::Seeded { seed, angle_deg, angle_variance_deg, size, size_variance, smooth } => {
            let seeded = Seeded {
                seed: seed.0,
                angle_deg: angle_deg.number_or(0.0),
                angle_variance_deg: angle_variance_deg.0,
                size: size.0,
                size_variance: size_variance.number_or(0.0),
                smooth: smooth.unwrap_or(defaults::SMOOTH_TABLE),
            };
            (KickForm::Keyframes { kicks: seeded.table(), then: Then::Loop }, (Pull::Both, Source::Default))
        }
    }
}
