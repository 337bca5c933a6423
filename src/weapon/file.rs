//! A weapon file as it is written. `docs/weapon-format.md` gives each field's unit, default and meaning.
//!
//! Whatever may be left out is an `Option` here. [`Loadout`](super::Loadout) fills in the defaults.

use serde::{Deserialize, Serialize};

pub(crate) use super::damage::DamageFile;
use super::{
    Stance, defaults,
    looks::{AnimationFile, ShakeFile, SoundFile, SwayFile},
    units::*,
};
use crate::store::{Check, Format, Span, checked};

pub(crate) const MAX_KEYFRAMES: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Weapon", deny_unknown_fields)]
pub(crate) struct WeaponFile {
    #[serde(default)]
    pub format: Format,
    #[serde(deserialize_with = "checked")]
    pub name: String,
    pub class: Option<Class>,
    #[serde(default, deserialize_with = "checked")]
    pub game: Option<String>,
    pub source: Option<String>,
    pub rpm: Rpm,
    pub magazine: Rounds,
    pub reload_s: Option<Seconds>,
    #[serde(default, deserialize_with = "checked")]
    pub fire_modes: Option<Vec<FireMode>>,
    pub burst_gap_s: Option<Seconds>,
    pub has_sights: Option<bool>,
    pub allows_prone: Option<bool>,
    pub takes_attachments: Option<bool>,
    pub stacking: Option<Stacking>,
    pub recoil: RecoilFile,
    pub stances: Option<StancesFile>,
    pub spread: Option<SpreadFile>,
    pub pellets: Option<PelletsFile>,
    #[serde(default, deserialize_with = "checked")]
    pub damage: Option<DamageFile>,
    pub bullet: Option<BulletFile>,
    pub animation: Option<AnimationFile>,
    pub shake: Option<ShakeFile>,
    pub sway: Option<SwayFile>,
    pub sound: Option<SoundFile>,
}

impl WeaponFile {
    /// A weapon with only the required fields.
    pub fn new(name: &str, rpm: Rpm, magazine: Rounds, kick: KickFile) -> Self {
        let recoil = RecoilFile {
            kick,
            first_shot: None,
            buildup_pct: None,
            buildup_start: None,
            fallback: None,
            deviation_deg: None,
            pitch_max_deg: None,
            yaw_limits_deg: None,
            reset_s: None,
            count_tenfold_s: None,
            rise_s: None,
            camera_follow: None,
            recovery: None,
        };
        Self {
            format: Format,
            name: name.to_owned(),
            class: None,
            game: None,
            source: None,
            rpm,
            magazine,
            reload_s: None,
            fire_modes: None,
            burst_gap_s: None,
            has_sights: None,
            allows_prone: None,
            takes_attachments: None,
            stacking: None,
            recoil,
            stances: None,
            spread: None,
            pellets: None,
            damage: None,
            bullet: None,
            animation: None,
            shake: None,
            sway: None,
            sound: None,
        }
    }

    pub fn class(&self) -> Class {
        self.class.unwrap_or_default()
    }

    pub fn allows(&self, stance: Stance) -> bool {
        stance != Stance::Prone || self.allows_prone.unwrap_or(defaults::ALLOWS_PRONE)
    }

    /// The stance that a shooter really has who asks for this one.
    pub fn nearest_stance(&self, stance: Stance) -> Stance {
        if self.allows(stance) { stance } else { Stance::Crouch }
    }

    pub fn has_sights(&self) -> bool {
        self.has_sights.unwrap_or(defaults::HAS_SIGHTS)
    }

    /// The least time from a burst's last shot to the next one's first, at this interval. The stated gap is
    /// multiplied by `scale`.
    pub fn burst_gap_s(&self, interval_s: f64, scale: f64) -> f64 {
        let has_bursts = self.fire_modes.iter().flatten().any(|mode| matches!(mode, FireMode::Burst(_)));
        self.burst_gap_s.filter(|_| has_bursts).map_or(interval_s, |gap| (gap.0 * scale).max(interval_s))
    }

    /// What `reset_s` is if it is left out: just too long for fire at the full rate to begin a new spray.
    pub fn default_reset_s(&self, interval_s: f64, gap_scale: f64) -> f64 {
        self.burst_gap_s(interval_s, gap_scale) + defaults::RESET_MARGIN_INTERVALS * interval_s
    }

    pub fn takes_attachments(&self) -> bool {
        self.takes_attachments.unwrap_or(defaults::TAKES_ATTACHMENTS)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Class {
    #[default]
    Rifle,
    Smg,
    Lmg,
    Dmr,
    Sniper,
    Shotgun,
    Pistol,
}

impl Class {
    pub const ALL: [Self; 7] =
        [Self::Rifle, Self::Smg, Self::Lmg, Self::Dmr, Self::Sniper, Self::Shotgun, Self::Pistol];

    /// As a player says it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Rifle => "Rifle",
            Self::Smg => "SMG",
            Self::Lmg => "Machine gun",
            Self::Dmr => "Marksman",
            Self::Sniper => "Sniper",
            Self::Shotgun => "Shotgun",
            Self::Pistol => "Pistol",
        }
    }

    /// The word that `fits` and output columns use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Rifle => "rifle",
            Self::Smg => "smg",
            Self::Lmg => "lmg",
            Self::Dmr => "dmr",
            Self::Sniper => "sniper",
            Self::Shotgun => "shotgun",
            Self::Pistol => "pistol",
        }
    }
}

/// What one pull of the trigger fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FireMode {
    /// Shots for as long as it is held.
    Auto,
    /// This many shots.
    Burst(#[serde(deserialize_with = "burst_length")] u32),
    /// One shot.
    Single,
}

fn burst_length<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<u32, D::Error> {
    // `Rounds` reads any number, but a saved gun may be in a binary format, which gives only the type that was written.
    if reader.is_human_readable() { Ok(Rounds::deserialize(reader)?.0) } else { u32::deserialize(reader) }
}

impl FireMode {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Burst(_) => "burst",
            Self::Single => "single",
        }
    }
}

impl Check for Vec<FireMode> {
    fn check(&self) -> Result<(), String> {
        if self.is_empty() { Err("the list is empty; name Auto, Burst(3) or Single".into()) } else { Ok(()) }
    }
}

/// How several percentages on one stat combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stacking {
    /// −20 % and −30 % make −50 %.
    #[default]
    Additive,
    /// −20 % and −30 % make −44 %.
    Multiplicative,
}

impl Stacking {
    pub(crate) const ALL: [Self; 2] = [Self::Additive, Self::Multiplicative];

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Additive => "additive",
            Self::Multiplicative => "multiplicative",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Recoil", deny_unknown_fields)]
pub(crate) struct RecoilFile {
    #[serde(deserialize_with = "checked")]
    pub kick: KickFile,
    pub first_shot: Option<Multiplier>,
    pub buildup_pct: Option<Percent>,
    pub buildup_start: Option<ShotNumber>,
    pub fallback: Option<FallbackFile>,
    pub deviation_deg: Option<DeviationDeg>,
    pub pitch_max_deg: Option<DeviationDeg>,
    #[serde(default, deserialize_with = "checked")]
    pub yaw_limits_deg: Option<Span<YawDeg>>,
    pub reset_s: Option<Seconds>,
    pub count_tenfold_s: Option<TenfoldSeconds>,
    pub rise_s: Option<Seconds>,
    pub camera_follow: Option<Fraction>,
    /// `None` in a file and an absent field both mean no recovery.
    pub recovery: Option<RecoveryFile>,
}

impl Check for Span<YawDeg> {
    fn check(&self) -> Result<(), String> {
        let (left, right) = self.ends();
        if left > 0.0 || right < 0.0 { Err("must include 0, where every spray begins".into()) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum KickFile {
    Ranged {
        up_deg: KickDeg,
        up_max_deg: Option<KickDeg>,
        side_min_deg: Option<SizeDeg>,
        side_max_deg: Option<SizeDeg>,
        pull: Option<Pull>,
    },
    LeftRight {
        up_deg: KickDeg,
        left_deg: KickDeg,
        right_deg: KickDeg,
    },
    Keyframes {
        kicks_deg: Vec<Keyframe>,
        then: Option<Then>,
    },
    Seeded {
        seed: TableSeed,
        angle_deg: Option<YawDeg>,
        angle_variance_deg: DeviationDeg,
        size: KickSize,
        size_variance: Option<KickSize>,
        smooth: Option<bool>,
    },
}

impl Check for KickFile {
    fn check(&self) -> Result<(), String> {
        match self {
            Self::Ranged { side_min_deg: Some(min), side_max_deg: Some(max), .. } if min > max => {
                Err(format!("the range is reversed: side_min_deg ({}) is above side_max_deg ({})", min.0, max.0))
            }
            Self::Ranged { up_deg: min, up_max_deg: Some(max), .. } if min > max => {
                Err(format!("the range is reversed: up_deg ({}) is above up_max_deg ({})", min.0, max.0))
            }
            Self::LeftRight { left_deg: left, right_deg: right, .. } if -left.0 > right.0 => {
                Err(format!("the range is reversed: left_deg ({}) plus right_deg ({}) is below 0", left.0, right.0))
            }
            Self::Keyframes { kicks_deg, .. } if !(1..=MAX_KEYFRAMES).contains(&kicks_deg.len()) => {
                Err(format!("kicks_deg must have 1 to {MAX_KEYFRAMES} keyframes, not {}", kicks_deg.len()))
            }
            Self::Keyframes { kicks_deg, then: Some(Then::LoopFrom(entry)) } if entry.0 as usize > kicks_deg.len() => {
                Err(format!(
                    "LoopFrom({}) is past the end of kicks_deg, whose last entry is {}",
                    entry.0,
                    kicks_deg.len()
                ))
            }
            Self::Seeded { size, size_variance: Some(variance), .. } if variance > size => {
                Err(format!("size_variance ({}) is above size ({}), so a kick could go backward", variance.0, size.0))
            }
            _ => Ok(()),
        }
    }
}

/// The side that a `Ranged` kick goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pull {
    Both,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Keyframe {
    pub yaw: KickDeg,
    pub pitch: KickDeg,
}

/// What a list of keyframes does past its last entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Then {
    Drift {
        yaw_deg: Span<KickDeg>,
        pitch_deg: Span<KickDeg>,
    },
    #[default]
    RepeatLast,
    Loop,
    LoopFrom(KeyframeNumber),
    Stop,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Fallback", deny_unknown_fields)]
pub(crate) struct FallbackFile {
    pub first_shot: Option<Multiplier>,
    pub buildup_pct: Option<Percent>,
    pub pulls_right: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum RecoveryFile {
    None,
    Linear {
        deg_per_s: Amount,
        delay_s: Option<Seconds>,
        credit: Option<bool>,
    },
    Exponential {
        rate_per_s: Amount,
        delay_s: Option<Seconds>,
        credit: Option<bool>,
    },
    Spring {
        stiffness: Positive,
        damping: Amount,
    },
    Punch {
        scale: Option<Multiplier>,
        velocity_decay_per_s: Option<VelocityDecay>,
        rate_per_s: Option<Amount>,
        deg_per_s: Option<Amount>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Stances", deny_unknown_fields)]
pub(crate) struct StancesFile {
    pub crouch: Option<StanceFile>,
    pub prone: Option<StanceFile>,
}

impl StancesFile {
    /// The multipliers that most games use.
    pub const TYPICAL: Self = Self {
        crouch: Some(StanceFile { recoil: Some(Multiplier(0.875)), spread: Some(Multiplier(0.875)) }),
        prone: Some(StanceFile { recoil: Some(Multiplier(0.75)), spread: Some(Multiplier(0.75)) }),
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Stance", deny_unknown_fields)]
pub(crate) struct StanceFile {
    pub recoil: Option<Multiplier>,
    pub spread: Option<Multiplier>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Spread", deny_unknown_fields)]
pub(crate) struct SpreadFile {
    pub shape: Option<Shape>,
    pub aimed: Option<GripFile>,
    pub hip: Option<GripFile>,
    pub per_shot_deg: Option<SizeDeg>,
    pub recovery_deg_per_s: Option<Amount>,
    pub tenfold_s: Option<TenfoldSeconds>,
    pub early_tenfold_s: Option<TenfoldSeconds>,
    pub first_shot: Option<Multiplier>,
    pub aimed_speed: Option<Fraction>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Shape {
    #[default]
    Disk,
    Radial,
}

/// The `aimed` or `hip` block: the standing values, and any that a stance has of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GripFile {
    pub still: ConeSize,
    pub moving: Option<ConeSize>,
    pub max: Option<ConeSize>,
    pub per_shot_deg: Option<SizeDeg>,
    pub crouch: Option<StanceSpreadFile>,
    pub prone: Option<StanceSpreadFile>,
}

impl GripFile {
    pub fn new(still: ConeSize) -> Self {
        Self { still, moving: None, max: None, per_shot_deg: None, crouch: None, prone: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StanceSpreadFile {
    pub still: Option<ConeSize>,
    pub moving: Option<ConeSize>,
    pub max: Option<ConeSize>,
    pub per_shot_deg: Option<SizeDeg>,
    pub tenfold_s: Option<TenfoldSeconds>,
    pub early_tenfold_s: Option<TenfoldSeconds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ConeSize {
    /// A radius in degrees.
    Deg(SizeDeg),
    /// A diameter in minutes of angle.
    Moa(Moa),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Pellets", deny_unknown_fields)]
pub(crate) struct PelletsFile {
    pub count: PelletCount,
    pub radius_cm_at_15m: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Bullet", deny_unknown_fields)]
pub(crate) struct BulletFile {
    pub speed_m_s: Positive,
    pub gravity_m_s2: Option<Amount>,
}
