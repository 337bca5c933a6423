//! The units that people write after a number, in a table or in the answer to a lesson.

pub(crate) const MOA_PER_DEG: f64 = 60.0;

/// What a unit measures, and so which units it converts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dimension {
    Angle,
    Time,
    Length,
    /// A distance on a screen or a mouse mat, which has no fixed size.
    DeviceLength,
    Ratio,
    /// Rounds, rounds a minute or hit points, which need no conversion.
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    pub dimension: Dimension,
    /// In degrees, seconds or metres, or as a plain factor.
    pub size: f64,
}

impl Unit {
    /// The unit with this spelling, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let (dimension, size) = match name.trim().to_lowercase().as_str() {
            "°" | "º" | "deg" | "degree" | "degrees" => (Dimension::Angle, 1.0),
            "rad" | "radians" => (Dimension::Angle, 1_f64.to_degrees()),
            "mrad" | "mil" | "mils" => (Dimension::Angle, 0.001_f64.to_degrees()),
            "moa" | "arcmin" => (Dimension::Angle, 1.0 / MOA_PER_DEG),
            "s" | "sec" | "seconds" => (Dimension::Time, 1.0),
            "ms" | "msec" | "milliseconds" => (Dimension::Time, 0.001),
            "m" | "metre" | "metres" | "meter" | "meters" => (Dimension::Length, 1.0),
            "cm" => (Dimension::Length, 0.01),
            "mm" => (Dimension::Length, 0.001),
            "in" => (Dimension::Length, 0.0254),
            "px" | "pixels" | "counts" | "units" => (Dimension::DeviceLength, 1.0),
            "x" | "×" => (Dimension::Ratio, 1.0),
            "%" | "percent" => (Dimension::Ratio, 0.01),
            "rpm" | "rounds" | "hp" => (Dimension::Count, 1.0),
            _ => return None,
        };
        Some(Self { dimension, size })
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
