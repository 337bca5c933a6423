//! What a weapon file means by a field that it leaves out, as `docs/weapon-format.md` lists it.
//!
//! A field that is not here defaults to "no effect", or depends on the weapon's class: see [`super::looks`].

use super::FireMode;

pub(crate) const RELOAD_S: f64 = 2.5;
pub(crate) const FIRE_MODE: FireMode = FireMode::Auto;
pub(crate) const HAS_SIGHTS: bool = true;
pub(crate) const ALLOWS_PRONE: bool = true;
pub(crate) const TAKES_ATTACHMENTS: bool = true;

pub(crate) const FIRST_SHOT_KICK: f64 = 1.0;
pub(crate) const BUILDUP_START: u32 = 1;
/// `reset_s` is this many shot intervals longer than the longest wait that the weapon itself imposes.
pub(crate) const RESET_MARGIN_INTERVALS: f64 = 0.5;
/// A recovery's `delay_s`, in shot intervals.
pub(crate) const DELAY_INTERVALS: f64 = 1.0;
pub(crate) const RISE_S: f64 = 0.04;
pub(crate) const CAMERA_FOLLOW: f64 = 1.0;
pub(crate) const CREDIT: bool = true;
pub(crate) const SMOOTH_TABLE: bool = true;
pub(crate) const PUNCH_SCALE: f64 = 2.0;
pub(crate) const PUNCH_VELOCITY_DECAY_PER_S: f64 = 4.5;
pub(crate) const PUNCH_RATE_PER_S: f64 = 8.0;
pub(crate) const PUNCH_DEG_PER_S: f64 = 18.0;
pub(crate) const PULLS_RIGHT: bool = false;
/// A stance's `recoil` and `spread`.
pub(crate) const STANCE_MULTIPLIER: f64 = 1.0;

pub(crate) const SPREAD_RECOVERY_DEG_PER_S: f64 = 15.0;
pub(crate) const FIRST_SHOT_SPREAD: f64 = 1.0;
pub(crate) const AIMED_SPEED: f64 = 0.5;

pub(crate) const HEAD_MULTIPLIER: f64 = 1.0;
pub(crate) const THROUGH_ARMOUR: f64 = 1.0;
pub(crate) const GRAVITY_M_S2: f64 = 9.81;

pub(crate) const BULLPUP: bool = false;
pub(crate) const SHAKE_FADE_PER_S: f64 = 2.6;
pub(crate) const SHAKE_HZ: f64 = 22.0;
pub(crate) const BREATH_DEG: f64 = 0.04;
pub(crate) const BREATH_HZ: f64 = 0.25;
pub(crate) const SOUND_PITCH: f64 = 1.0;
pub(crate) const SOUND_VOLUME: f64 = 1.0;
