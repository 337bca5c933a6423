//! The figures that a lesson can show or ask for. The model computes each one; a lesson's file states none.

use serde::{Deserialize, Serialize};

use super::{LessonSetup, sum};
use crate::{
    analysis::{Scenario, stats::Moments},
    sim::{
        Angles, Discharge, Gun, Input, OFF_TARGET_DEG, Projection, STANDING_EYE_M, Shot, tan_deg,
        target::{FIGURE, Patch},
    },
    store::{Bounded, numeral},
    table::unit::Unit,
    weapon::units::{CM_PER_M, Fraction, MOA_PER_DEG, Rounds, Seconds},
};

/// Simulated shots behind a statistical answer.
const SAMPLE_SHOTS: u32 = 100_000;
/// How many digits of such an answer can be trusted.
const SAMPLE_DIGITS: usize = 2;
/// A wall that keeps its size, where the range's own grows with the distance.
pub(crate) const PICTURED_WALL: Patch = Patch { half_width_m: 5.0, bottom_m: -STANDING_EYE_M, top_m: 10.0 };
/// A photo is as large as what is seen through a frame that is held this far from the eye.
const PHOTO_LENS_CM: f64 = 40.0;
/// A wild guess from this size up is written with an exponent, so that it fits its label.
const HUGE: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Quantity {
    Height,
    Sideways,
    Distance,
    PictureWidth,
    Tangent,
    Pitch,
    Yaw,
    Shortcut,
    Shortfall,
    Moa,
    Milliradians,
    #[serde(rename = "DummyAngle")]
    FigureAngle,
    PerAxisHeight,
    PitchFirstSideways,
    Climb,
    PitchOfShot(Rounds),
    BandOfShot(Rounds),
    TypicalDriftOfShot(Rounds),
    KickLength,
    KickAfter(Seconds),
    VerticalFactor,
    SpreadRadius,
    InnerShare,
    ShareWithin(Fraction),
    CloudRadius,
}

/// How many of these shots fell within this share of their cone's radius.
pub(crate) fn count_within<'a>(share_of_radius: f64, shots: impl Iterator<Item = &'a Discharge>) -> usize {
    shots.filter(|shot| shot.scatter.length() < share_of_radius * shot.spread_deg).count()
}

pub(super) fn nth(scenario: &Scenario, run: Option<u64>, shot: u32) -> Discharge {
    let mut steady_fire = run.map_or_else(|| scenario.nominal(), |run| scenario.run(run));
    steady_fire.nth(shot as usize - 1).expect("steady fire never ends")
}

impl Quantity {
    pub fn label(self) -> String {
        match self {
            Self::Height => "height on the wall".into(),
            Self::Sideways => "distance to the side".into(),
            Self::Distance => "distance to the wall".into(),
            Self::PictureWidth => "the wall's width in a photo".into(),
            Self::Tangent => "height ÷ distance".into(),
            Self::Pitch => "angle up".into(),
            Self::Yaw => "angle to the right".into(),
            Self::Shortcut => "the arc, d · θ".into(),
            Self::Shortfall => "the arc falls short by".into(),
            Self::Moa => "in minutes of angle".into(),
            Self::Milliradians => "in milliradians".into(),
            Self::FigureAngle => "the 2 m outline fills".into(),
            Self::PerAxisHeight => "height, per axis".into(),
            Self::PitchFirstSideways => "to the side, pitch first".into(),
            Self::Climb => "climb".into(),
            Self::PitchOfShot(shot) => format!("pitch of shot {}", shot.0),
            Self::BandOfShot(shot) => format!("band's edge at shot {}", shot.0),
            Self::TypicalDriftOfShot(shot) => format!("typical drift at shot {}", shot.0),
            Self::KickLength => "length of one kick".into(),
            Self::KickAfter(time) => format!("kick left after {} s", time.0),
            Self::VerticalFactor => "attachments' factor".into(),
            Self::SpreadRadius => "spread radius".into(),
            Self::InnerShare => "shots within R/2".into(),
            Self::ShareWithin(share) => format!("shots within {} R", share.0),
            Self::CloudRadius => "pellet cloud's radius".into(),
        }
    }

    /// With the space that goes before it.
    pub fn unit(self) -> &'static str {
        use Quantity::*;
        match self {
            Height | Sideways | Distance | Shortcut | PerAxisHeight | PitchFirstSideways | SpreadRadius => " m",
            Pitch
            | Yaw
            | FigureAngle
            | Climb
            | PitchOfShot(_)
            | BandOfShot(_)
            | TypicalDriftOfShot(_)
            | KickLength
            | KickAfter(_) => "°",
            Shortfall | InnerShare | ShareWithin(_) => " %",
            Moa => " MOA",
            Milliradians => " mrad",
            Tangent | VerticalFactor => "",
            CloudRadius | PictureWidth => " cm",
        }
    }

    pub fn is_angle_of_aim(self) -> bool {
        matches!(self, Self::Pitch | Self::Yaw | Self::Moa | Self::Milliradians)
    }

    /// Such a length is sure to change with the distance.
    pub(super) fn is_length_on_wall(self) -> bool {
        self.unit() == " m" && self != Self::Distance
    }

    pub(super) fn is_simulated(self) -> bool {
        matches!(self, Self::TypicalDriftOfShot(_) | Self::InnerShare | Self::ShareWithin(_))
    }

    /// With another number in its brackets.
    pub(super) fn with_number(self, number: f64) -> Result<Self, String> {
        Ok(match self {
            Self::PitchOfShot(_) => Self::PitchOfShot(Rounds::new(number)?),
            Self::BandOfShot(_) => Self::BandOfShot(Rounds::new(number)?),
            Self::TypicalDriftOfShot(_) => Self::TypicalDriftOfShot(Rounds::new(number)?),
            Self::KickAfter(_) => Self::KickAfter(Seconds::new(number)?),
            Self::ShareWithin(_) => Self::ShareWithin(Fraction::new(number)?),
            _ => return Err("cannot set an answer that has no number in brackets".into()),
        })
    }

    /// A typed number or sum in this figure's own unit, which is the one assumed if it has none.
    pub fn read(self, typed: &str) -> Result<f64, String> {
        let own = self.unit().trim();
        let number = typed.trim_end().trim_end_matches(|c: char| c.is_alphabetic() || "°%×".contains(c));
        let unit = typed[number.len()..].trim();
        let in_own_unit = || sum::evaluate(typed, own).map_err(|error| error.to_string());
        let form = || format!("Answer in the form {}", self.written(4.5));
        let value = match (numeral::typed(number), Unit::named(unit)) {
            (Ok(value), _) if unit.is_empty() => return Ok(value),
            (Ok(value), Some(_)) => value,
            // `2 pi` is a sum, and `3 paces` is not.
            (Ok(_), None) => return in_own_unit().map_err(|_| form()),
            // `25 × 0.364 cm` ends in a unit, but the end of `25 tan 20°` or `5 × 60 %` belongs to its last number.
            (Err(_), Some(_)) if unit.starts_with(char::is_alphabetic) => {
                sum::evaluate(number, unit).map_err(|error| error.to_string())?
            }
            (Err(_), _) => return in_own_unit(),
        };
        let own = if own.is_empty() { "×" } else { own };
        let converted = Unit::named(unit).zip(Unit::named(own)).and_then(|(unit, own)| unit.convert(value, own));
        converted.filter(|value| value.is_finite()).ok_or_else(form)
    }

    fn decimals(self, value: f64) -> usize {
        match self {
            Self::InnerShare | Self::ShareWithin(_) => 0,
            _ if value.abs() < 10.0 => 3,
            _ => 2,
        }
    }

    /// To the digits with which it is written. A half goes up, as at school, even where binary falls just short of it.
    pub(super) fn rounded(self, value: f64) -> f64 {
        let places = 10_f64.powi(self.decimals(value) as i32);
        (value * places * (1.0 + 1e-12)).round() / places
    }

    pub fn written(self, value: f64) -> String {
        let decimals = self.decimals(value);
        if value.abs() >= HUGE {
            return format!("{value:.2e}{}", self.unit()).replace('-', "−");
        }
        let number = format!("{:.decimals$}", self.rounded(value));
        let number = if decimals > 0 { number.trim_end_matches('0').trim_end_matches('.') } else { &number };
        let number = if number == "-0" { "0" } else { number };
        format!("{}{}", number.replace('-', "−"), self.unit())
    }

    pub fn of(self, setup: &LessonSetup) -> f64 {
        let scenario = setup.scenario();
        let distance_m = setup.distance_m;
        let Angles { yaw_deg, pitch_deg } = setup.angle;
        let on_wall = |projection: Projection| projection.project(setup.angle, distance_m).unwrap_or_default();
        let spanned_deg = |height_m: f64| height_m.atan2(distance_m).to_degrees();
        match self {
            Self::Height => on_wall(Projection::Ray).y_m,
            Self::Sideways => on_wall(Projection::Ray).x_m,
            Self::Distance => distance_m,
            Self::PictureWidth => PHOTO_LENS_CM * 2.0 * PICTURED_WALL.half_width_m / distance_m,
            Self::Tangent => tan_deg(pitch_deg),
            Self::Pitch => pitch_deg,
            Self::Yaw => yaw_deg,
            Self::PerAxisHeight => on_wall(Projection::PerAxis).y_m,
            // Turning about the other axis first swaps the parts that the two angles play.
            Self::PitchFirstSideways => {
                Projection::Ray.project(Angles::new(pitch_deg, yaw_deg), distance_m).unwrap_or_default().y_m
            }
            Self::Shortcut => distance_m * pitch_deg.to_radians(),
            Self::Shortfall if pitch_deg == 0.0 => 0.0,
            Self::Shortfall => 100.0 * (1.0 - pitch_deg.to_radians() / tan_deg(pitch_deg)),
            Self::Moa => MOA_PER_DEG * pitch_deg,
            Self::Milliradians => 1e3 * pitch_deg.to_radians(),
            Self::FigureAngle => spanned_deg(FIGURE.top_m) - spanned_deg(FIGURE.bottom_m),
            Self::Climb => scenario.summary().climb_deg,
            Self::PitchOfShot(shot) => nth(&scenario, None, shot.0).carried.pitch_deg,
            Self::BandOfShot(shot) => scenario.nominal().band(shot.0).last().map_or(0.0, |edges| edges.1),
            Self::TypicalDriftOfShot(shot) => {
                let yaws =
                    (1..=SAMPLE_SHOTS / shot.0).map(|run| nth(&scenario, Some(run.into()), shot.0).carried.yaw_deg);
                numeral::significant(Moments::of(yaws).variance().unwrap_or(0.0).sqrt(), SAMPLE_DIGITS)
            }
            Self::KickLength => nth(&scenario, Some(1), 1).kick.length(),
            Self::KickAfter(time) => kick_after_one_shot(&scenario)(time.0),
            Self::VerticalFactor => scenario.loadout.factors.vertical.factor,
            Self::SpreadRadius => distance_m * tan_deg(nth(&scenario, None, 1).spread_deg.min(OFF_TARGET_DEG)),
            Self::InnerShare => Self::ShareWithin(Fraction(0.5)).of(setup),
            Self::ShareWithin(share) => {
                let shots: Vec<Discharge> = scenario.run(1).take(SAMPLE_SHOTS as usize).collect();
                100.0 * count_within(share.0, shots.iter()) as f64 / f64::from(SAMPLE_SHOTS)
            }
            Self::CloudRadius => scenario.target().cloud.map_or(0.0, |(_, radius_m)| CM_PER_M * radius_m),
        }
    }

    /// What the learner's own shots show of this figure, where they can.
    pub fn measured(self, shots: &[Shot]) -> Option<f64> {
        let last = shots.last()?;
        let hole = || last.impacts().into_iter().next().flatten();
        match self {
            Self::Height => Some(hole()?.y_m),
            Self::Sideways => Some(hole()?.x_m),
            Self::KickLength => Some(last.discharge.kick.length()),
            Self::Climb => {
                (last.discharge.number == last.context.loadout.magazine).then_some(last.discharge.carried.pitch_deg)
            }
            Self::PitchOfShot(number) => {
                Some(shots.iter().rfind(|shot| shot.discharge.number == number.0)?.discharge.carried.pitch_deg)
            }
            Self::InnerShare => Self::ShareWithin(Fraction(0.5)).measured(shots),
            Self::ShareWithin(share) => Some(
                100.0 * count_within(share.0, shots.iter().map(|shot| &shot.discharge)) as f64 / shots.len() as f64,
            ),
            _ => None,
        }
    }
}

/// The pitch of the kick against the time since a lone nominal shot.
pub(crate) fn kick_after_one_shot(scenario: &Scenario) -> impl Fn(f64) -> f64 + use<> {
    let mut gun = Gun::new(scenario.loadout.clone(), scenario.conditions, scenario.distance_m, 0).at_mean_draws();
    gun.apply(0.0, &Input::Trigger(true), &mut |_| {});
    gun.apply(0.0, &Input::Trigger(false), &mut |_| {});
    move |time_s| gun.pose(time_s).kick.pitch_deg
}
