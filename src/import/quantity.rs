//! What a field measures, the units that a sheet may give it in, and how they become the field's own.

use crate::{
    store::{
        Bounded,
        numeral::{significant, typed},
    },
    table::{
        heading::Heading,
        unit::{Dimension, Unit},
    },
    weapon::units::{Positive, SECONDS_PER_MINUTE},
};

/// Enough for any sheet, and few enough to take the binary noise off `60 / 0.08`.
const CONVERTED_DIGITS: usize = 12;
pub(super) const SECONDS_A_SHOT: &str = "s/shot";
pub(super) const MILLISECONDS_A_SHOT: &str = "ms/shot";
pub(super) const DAMAGE_DEALT: &str = "hp";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Text,
    Class,
    FireModes,
    /// A number with no unit to choose.
    Number,
    Ratio,
    /// A rate of fire, or the time from one shot to the next.
    Rate,
    Time,
    Angle,
    Length,
    Speed,
    /// A headshot's multiplier, or its damage.
    Head,
    /// What an attachment does to a stat: a percentage, or a multiplier.
    Change,
    /// Where a shot went: an angle, or a place on a wall or a screen.
    Position,
}

/// What the numbers of a column are in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    Unit(Unit),
    /// A game's own unit, which is this many of the field's.
    Factor(f64),
}

impl Scale {
    pub fn named(name: &str) -> Option<Self> {
        let factor = || Positive::new(typed(name).ok()?).ok().map(|factor| Self::Factor(factor.0));
        Unit::named(name).map(Self::Unit).or_else(factor)
    }
}

impl Quantity {
    /// The usual units, the field's own first.
    pub fn units(self) -> &'static [&'static str] {
        match self {
            Self::Text | Self::Class | Self::FireModes | Self::Number => &[],
            Self::Ratio => &["×", "%"],
            Self::Rate => &["rpm", "rounds/s", SECONDS_A_SHOT, MILLISECONDS_A_SHOT],
            Self::Time => &["s", "ms"],
            Self::Angle => &["deg", "mrad", "moa", "rad"],
            Self::Length => &["m", "ft", "yd", "in", "cm"],
            Self::Speed => &["m/s", "ft/s", "in/s", "cm/s"],
            Self::Head => &["×", DAMAGE_DEALT, "%"],
            Self::Change => &["%", "×"],
            Self::Position => &["deg", "mrad", "moa", "rad", "m", "cm", "mm", "in", "px"],
        }
    }

    pub(super) fn own_unit(self) -> &'static str {
        self.units().first().copied().unwrap_or_default()
    }

    pub(super) fn is_numeric(self) -> bool {
        !matches!(self, Self::Text | Self::Class | Self::FireModes)
    }

    /// The usual spelling of a unit.
    pub(super) fn spelling(self, name: &str) -> String {
        let usual = self.units().iter().find(|usual| Unit::named(usual) == Unit::named(name));
        usual.map_or(name, |usual| usual).to_owned()
    }

    pub(super) fn could_be_in(self, unit: Unit) -> bool {
        let converts = self.convert(1.0, Scale::Unit(unit), Some(1.0)).is_some();
        (converts && self != Self::Number) || (self == Self::Position && unit.is_length())
    }

    /// The unit that a heading points to without naming one.
    pub(super) fn likely_unit(self, heading: &Heading) -> &'static str {
        let says = |words: &[&str]| words.iter().any(|word| heading.key.contains(word));
        match self {
            Self::Rate if says(&["time", "interval", "delay", "cooldown", "period"]) && !says(&["rate"]) => {
                SECONDS_A_SHOT
            }
            Self::Head if says(&["damage", "dmg"]) && !says(&["mult", "factor", "scale"]) => DAMAGE_DEALT,
            Self::Change if says(&["mult", "factor", "scale"]) && !says(&["decrement"]) => "×",
            _ => self.own_unit(),
        }
    }

    /// In the field's own unit, if that can be reached. A headshot's damage needs the damage to the body.
    pub(super) fn convert(self, value: f64, scale: Scale, body_damage: Option<f64>) -> Option<f64> {
        let tidy = |value: f64| significant(value, CONVERTED_DIGITS);
        let Unit { dimension, size } = match scale {
            Scale::Factor(factor) => return self.is_numeric().then(|| tidy(value * factor)),
            Scale::Unit(unit) => unit,
        };
        match (self, dimension) {
            (Self::Number, Dimension::Angle | Dimension::Time | Dimension::Count)
            | (Self::Time, Dimension::Time)
            | (Self::Angle | Self::Position, Dimension::Angle) => Some(value * size),
            (Self::Rate, Dimension::Rate)
            | (Self::Length, Dimension::Length)
            | (Self::Speed, Dimension::Speed)
            | (Self::Ratio | Self::Head, Dimension::Ratio) => {
                Some(if size == 1.0 { value } else { tidy(value * size) })
            }
            // Sheets write 0 for "none", as a time and as a rate.
            (Self::Rate, Dimension::Time) if value == 0.0 => Some(0.0),
            (Self::Rate, Dimension::Time) => Some(tidy(SECONDS_PER_MINUTE / (value * size))),
            // Not rounded: 100 over 30, times 30, must still come to 100.
            (Self::Head, Dimension::Count) => body_damage.filter(|body| *body > 0.0).map(|body| value / body),
            (Self::Change, Dimension::Ratio) if size == 1.0 => Some(tidy(100.0 * (value - 1.0))),
            (Self::Change, Dimension::Ratio) => Some(value),
            _ => None,
        }
    }
}

/// A unit as a sentence names it.
pub(super) fn in_words(unit: &str) -> &str {
    match unit {
        "rpm" => "rounds a minute",
        "rounds/s" => "rounds a second",
        SECONDS_A_SHOT => "seconds a shot",
        MILLISECONDS_A_SHOT => "milliseconds a shot",
        "s" => "seconds",
        "ms" => "milliseconds",
        "deg" => "degrees",
        "×" => "a multiplier",
        DAMAGE_DEALT => "the damage of a headshot",
        other => other,
    }
}

/// A unit as it is easiest to type after `--unit`.
pub(super) fn as_typed(unit: &str) -> &str {
    if unit == "×" { "x" } else { unit }
}

/// A figure for a message, such as `9.75 rpm`.
pub(super) fn written(value: f64, unit: &str) -> String {
    const DIGITS: usize = 5;
    let rounded = significant(value, DIGITS);
    let number = if rounded == 0.0 || (1e-6..1e12).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    };
    match unit {
        "" => number,
        "×" => format!("×{number}"),
        "deg" => format!("{number}°"),
        _ => format!("{number} {unit}"),
    }
}
