//! A weapon's presentation: the `animation`, `shake`, `sway` and `sound` blocks, and each class's defaults.

use serde::{Deserialize, Serialize};

use super::{Class, WeaponFile, defaults, units::*};
use crate::store::{Check, OptionalNumber, Span};

const MAX_KEYS: usize = 64;
/// A default curve swings this far past rest on its way back, at this share of the time from its peak to its end.
const OVERSHOOT: f64 = -0.12;
const OVERSHOOT_AT: f64 = 0.6;
/// When the push into the shoulder peaks: as a share of the settling time for a single shot, and of the interval in
/// automatic fire.
const SINGLE_PEAK: f64 = 0.11;
const AUTO_PEAK: f64 = 0.22;
/// The muzzle's flip takes this many times as long to peak as the push.
const FLIP_LAG: f64 = 1.4;
const MAX_ROLL_DEG: f64 = 1.5;

/// One optional value for each of x, y and z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Axes<T> {
    pub x: Option<T>,
    pub y: Option<T>,
    pub z: Option<T>,
}

impl<T> Default for Axes<T> {
    fn default() -> Self {
        Self { x: None, y: None, z: None }
    }
}

fn each_axis<T, U>(axes: Option<&Axes<T>>, resolve: impl Fn(usize, Option<&T>) -> U) -> [U; 3] {
    let [x, y, z] = match axes {
        Some(axes) => [axes.x.as_ref(), axes.y.as_ref(), axes.z.as_ref()],
        None => [None; 3],
    };
    [resolve(0, x), resolve(1, y), resolve(2, z)]
}

/// `(time, value)` keys. The curve starts at 0 and eases from key to key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(Seconds, CurveValue)>", into = "Vec<(Seconds, CurveValue)>")]
pub(crate) struct Curve(pub Vec<(Seconds, CurveValue)>);

impl Check for Curve {
    fn check(&self) -> Result<(), String> {
        if !(1..=MAX_KEYS).contains(&self.0.len()) {
            Err(format!("must have 1 to {MAX_KEYS} keys"))
        } else if self.0[0].0.0 <= 0.0 || self.0.windows(2).any(|pair| pair[0].0 >= pair[1].0) {
            Err("the keys' times must be above 0 and rising".into())
        } else if self.0.last().is_some_and(|key| key.1.0 != 0.0) {
            Err("the last key's value must be 0, so that the weapon comes back to rest".into())
        } else {
            Ok(())
        }
    }
}

impl TryFrom<Vec<(Seconds, CurveValue)>> for Curve {
    type Error = String;

    fn try_from(keys: Vec<(Seconds, CurveValue)>) -> Result<Self, String> {
        let curve = Self(keys);
        curve.check().map(|()| curve)
    }
}

impl From<Curve> for Vec<(Seconds, CurveValue)> {
    fn from(curve: Curve) -> Self {
        curve.0
    }
}

impl Curve {
    /// Up to 1 at `peak`, then back past 0 and to rest at `end`.
    pub fn recoil(peak: f64, end: f64) -> Self {
        let keys = [(peak, 1.0), (peak + OVERSHOOT_AT * (end - peak), OVERSHOOT), (end, 0.0)];
        Self(keys.map(|(time, value)| (Seconds(time), CurveValue(value))).into())
    }

    pub fn end(&self) -> f64 {
        self.0.last().map_or(0.0, |key| key.0.0)
    }

    pub fn at(&self, time: f64) -> f64 {
        let mut from = (0.0, 0.0);
        for &(Seconds(key_time), CurveValue(value)) in &self.0 {
            if time < key_time {
                return from.1 + (value - from.1) * ease((time - from.0) / (key_time - from.0));
            }
            from = (key_time, value);
        }
        0.0
    }
}

/// Smoothstep: 0 to 1 with a gentle start and end.
pub(crate) fn ease(progress: f64) -> f64 {
    let t = progress.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Animation", deny_unknown_fields)]
pub(crate) struct AnimationFile {
    pub bullpup: Option<bool>,
    pub translation_cm: Option<Axes<Span<Travel>>>,
    pub rotation_deg: Option<Axes<Span<Travel>>>,
    pub single: Option<CurvesFile>,
    pub auto: Option<CurvesFile>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CurvesFile {
    pub translation: Option<Axes<Curve>>,
    pub rotation: Option<Axes<Curve>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Shake", deny_unknown_fields)]
pub(crate) struct ShakeFile {
    pub trauma: Option<Fraction>,
    pub fade_per_s: Option<Amount>,
    pub max_deg: Option<SizeDeg>,
    pub frequency_hz: Option<Hertz>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Sway", deny_unknown_fields)]
pub(crate) struct SwayFile {
    pub breath_deg: Option<SizeDeg>,
    pub breath_hz: Option<Hertz>,
    pub lag_s: Option<Fraction>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Sound", deny_unknown_fields)]
pub(crate) struct SoundFile {
    pub pitch: Option<SoundRatio>,
    pub volume: Option<SoundRatio>,
}

/// The presentation with every default filled in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Looks {
    pub bullpup: bool,
    /// The ranges that a shot draws its target from: translation in cm, then rotation in degrees.
    pub targets: [[(f64, f64); 3]; 2],
    /// Translation and rotation curves, timed in seconds.
    pub single: [[Curve; 3]; 2],
    /// The same for automatic fire, timed in shot intervals.
    pub auto: [[Curve; 3]; 2],
    pub trauma: f64,
    pub fade_per_s: f64,
    pub shake_deg: f64,
    pub shake_hz: f64,
    pub breath_deg: f64,
    pub breath_hz: f64,
    pub lag_s: f64,
    pub pitch: f64,
}

/// The defaults that differ from class to class.
struct ClassDefaults {
    /// The furthest that a shot pushes the model back.
    back_cm: f64,
    /// The furthest that a shot lifts the muzzle.
    flip_deg: f64,
    /// How long the model takes to come to rest after a single shot.
    settle_s: f64,
    trauma: f64,
    shake_deg: f64,
    lag_s: f64,
}

fn class_defaults(class: Class) -> ClassDefaults {
    let (back_cm, flip_deg, settle_s, trauma, shake_deg, lag_s) = match class {
        Class::Rifle => (3.2, 2.2, 0.24, 0.34, 0.35, 0.06),
        Class::Smg => (2.0, 1.4, 0.17, 0.24, 0.28, 0.04),
        Class::Lmg => (4.0, 1.8, 0.30, 0.38, 0.50, 0.10),
        Class::Dmr => (5.0, 3.8, 0.32, 0.60, 0.50, 0.07),
        Class::Sniper => (8.0, 7.0, 0.60, 0.90, 0.70, 0.09),
        Class::Shotgun => (9.0, 10.0, 0.50, 0.95, 0.90, 0.07),
        Class::Pistol => (3.0, 14.0, 0.22, 0.45, 0.30, 0.03),
    };
    ClassDefaults { back_cm, flip_deg, settle_s, trauma, shake_deg, lag_s }
}

impl Looks {
    pub fn new(file: &WeaponFile) -> Self {
        let class = class_defaults(file.class());
        let animation = file.animation.clone().unwrap_or_default();
        let shake = file.shake.unwrap_or_default();
        let sway = file.sway.unwrap_or_default();
        let sound = file.sound.unwrap_or_default();
        let back = class.back_cm;
        let flip = class.flip_deg;
        let ranges = |stated: &Option<Axes<Span<Travel>>>, by_class: [(f64, f64); 3]| {
            each_axis(stated.as_ref(), |axis, span| span.map_or(by_class[axis], |span| span.ends()))
        };
        let curves = |stated: Option<CurvesFile>, peak: f64, end: f64| {
            let stated = stated.unwrap_or_default();
            [(stated.translation, peak), (stated.rotation, FLIP_LAG * peak)].map(|(axes, peak)| {
                each_axis(axes.as_ref(), |_, curve| curve.cloned().unwrap_or_else(|| Curve::recoil(peak, end)))
            })
        };
        Self {
            bullpup: animation.bullpup.unwrap_or(defaults::BULLPUP),
            targets: [
                ranges(&animation.translation_cm, [(-0.1 * back, 0.1 * back), (0.0, 0.15 * back), (0.8 * back, back)]),
                ranges(
                    &animation.rotation_deg,
                    [(0.7 * flip, flip), (-0.2 * flip, 0.2 * flip), (-MAX_ROLL_DEG, MAX_ROLL_DEG)],
                ),
            ],
            single: curves(animation.single, SINGLE_PEAK * class.settle_s, class.settle_s),
            auto: curves(animation.auto, AUTO_PEAK, 1.0),
            trauma: shake.trauma.number_or(class.trauma),
            fade_per_s: shake.fade_per_s.number_or(defaults::SHAKE_FADE_PER_S),
            shake_deg: shake.max_deg.number_or(class.shake_deg),
            shake_hz: shake.frequency_hz.number_or(defaults::SHAKE_HZ),
            breath_deg: sway.breath_deg.number_or(defaults::BREATH_DEG),
            breath_hz: sway.breath_hz.number_or(defaults::BREATH_HZ),
            lag_s: sway.lag_s.number_or(class.lag_s),
            pitch: sound.pitch.number_or(defaults::SOUND_PITCH),
        }
    }
}
