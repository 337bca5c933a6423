//! The units that people write after a number, in a table or in the answer to a lesson.

use crate::weapon::units::MOA_PER_DEG;
const MINUTE_S: f64 = 60.0;
const HOUR_S: f64 = 3_600.0;
/// What a rate of fire counts.
const SHOTS: [&str; 9] = ["round", "rounds", "rd", "rds", "r", "shot", "shots", "bullet", "bullets"];

/// What a unit measures, and so which units it converts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dimension {
    Angle,
    Time,
    Length,
    /// A distance on a screen or a mouse mat, which has no fixed size.
    DeviceLength,
    Ratio,
    /// Shots in a time.
    Rate,
    Speed,
    /// Rounds or hit points, which need no conversion.
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    pub dimension: Dimension,
    /// In degrees, seconds, metres, rounds a minute or metres a second, or as a plain factor.
    pub size: f64,
}

impl Unit {
    /// The unit with this spelling, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().trim_end_matches('.').to_lowercase();
        Self::one_word(&name).or_else(|| Self::quotient(&name))
    }

    fn one_word(name: &str) -> Option<Self> {
        let (dimension, size) = match name {
            "°" | "º" | "deg" | "degree" | "degrees" => (Dimension::Angle, 1.0),
            "rad" | "radians" => (Dimension::Angle, 1_f64.to_degrees()),
            "mrad" | "mil" | "mils" => (Dimension::Angle, 0.001_f64.to_degrees()),
            "moa" | "arcmin" => (Dimension::Angle, 1.0 / MOA_PER_DEG),
            "s" | "sec" | "secs" | "second" | "seconds" => (Dimension::Time, 1.0),
            "ms" | "msec" | "millis" | "millisecond" | "milliseconds" => (Dimension::Time, 0.001),
            "m" | "metre" | "metres" | "meter" | "meters" => (Dimension::Length, 1.0),
            "km" => (Dimension::Length, 1_000.0),
            "cm" => (Dimension::Length, 0.01),
            "mm" => (Dimension::Length, 0.001),
            "in" | "inch" | "inches" => (Dimension::Length, 0.0254),
            "ft" | "feet" => (Dimension::Length, 0.3048),
            "yd" | "yards" => (Dimension::Length, 0.9144),
            "px" | "pixel" | "pixels" | "counts" | "units" => (Dimension::DeviceLength, 1.0),
            "x" | "×" => (Dimension::Ratio, 1.0),
            "%" | "pct" | "percent" => (Dimension::Ratio, 0.01),
            "rpm" | "spm" => (Dimension::Rate, 1.0),
            "rps" | "sps" | "hz" => (Dimension::Rate, MINUTE_S),
            "fps" => (Dimension::Speed, 0.3048),
            "rounds" | "hp" => (Dimension::Count, 1.0),
            _ => return None,
        };
        Some(Self { dimension, size })
    }

    /// `rounds/sec`, `shots per minute`, `ms between shots`, `ft/s`.
    fn quotient(name: &str) -> Option<Self> {
        let is_divider = |word: &str| matches!(word, "per" | "a" | "between");
        let words = name.split([' ', '_', '-', '.']).map(|word| if is_divider(word) { "/" } else { word });
        let joined: String = words.collect();
        let (above, below) = joined.split_once('/')?;
        let measuring = |word, dimension| Self::one_word(word).filter(|unit| unit.dimension == dimension);
        let seconds = match below {
            _ if SHOTS.contains(&below) => return measuring(above, Dimension::Time),
            "m" | "min" | "minute" => MINUTE_S,
            "h" | "hour" => HOUR_S,
            _ => measuring(below, Dimension::Time)?.size,
        };
        if SHOTS.contains(&above) || matches!(above, "" | "1") {
            return Some(Self { dimension: Dimension::Rate, size: MINUTE_S / seconds });
        }
        Some(Self { dimension: Dimension::Speed, size: measuring(above, Dimension::Length)?.size / seconds })
    }

    /// Whether it measures a distance on a wall, a screen or a mouse mat.
    pub fn is_length(self) -> bool {
        matches!(self.dimension, Dimension::Length | Dimension::DeviceLength)
    }

    /// `value` of this unit in another, if both measure the same thing.
    pub fn convert(self, value: f64, to: Self) -> Option<f64> {
        (self.dimension == to.dimension).then(|| value * (self.size / to.size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(value: f64, from: &str, to: &str) -> Option<f64> {
        Unit::named(from)?.convert(value, Unit::named(to)?)
    }

    #[test]
    fn units_convert_within_their_dimension() {
        for (value, from, to, expected) in [
            (90.0, "MOA", "degree", 1.5),
            (30.0, "arcmin", "º", 0.5),
            (2_000.0, "mil", "radians", 2.0),
            (250.0, "ms", "s", 0.25),
            (10.0, "in", "cm", 25.4),
            (60.0, "%", "×", 0.6),
            (9.5, "Rounds per second", "rds/min", 570.0),
            (10.0, "1/s", "RPM", 600.0),
            (10.0, "Hz", "shots a minute", 600.0),
            (80.0, "ms between shots", "s/shot", 0.08),
            (36.0, "km/h", "m/s", 10.0),
        ] {
            assert!((convert(value, from, to).unwrap() - expected).abs() < 1e-12, "{from} to {to}");
        }
    }

    #[test]
    fn a_length_is_no_angle_and_a_pixel_has_no_size() {
        assert_eq!(convert(1.0, "cm", "deg"), None);
        assert_eq!(convert(1.0, "px", "m"), None);
    }
}
