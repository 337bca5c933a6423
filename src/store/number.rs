//! Values that are checked while the file is parsed, so that an error can name its line and its field.

use serde::{Deserialize, Deserializer, Serialize, de::Error};

/// For an error. A very large or very small number has an exponent, in place of hundreds of zeros.
pub(crate) fn quoted(number: f64) -> String {
    if number == 0.0 || (1e-6..=1e15).contains(&number.abs()) { number.to_string() } else { format!("{number:e}") }
}

/// A finite number within limits. Files, options and the editor all take their limits from here.
pub(crate) trait Bounded: Copy + 'static {
    const MIN: f64;
    const MAX: f64;
    const WHOLE: bool;

    fn get(self) -> f64;

    /// The allowed value nearest to `value`.
    fn clamped(value: f64) -> Self;

    fn limits() -> String {
        let kind = if Self::WHOLE { "a whole number" } else { "a number" };
        format!("{kind} from {} to {}", Self::MIN, Self::MAX)
    }

    fn new(value: f64) -> Result<Self, String> {
        if (Self::MIN..=Self::MAX).contains(&value) && (!Self::WHOLE || value.fract() == 0.0) {
            Ok(Self::clamped(value))
        } else {
            Err(format!("must be {}, not {}", Self::limits(), quoted(value)))
        }
    }
}

/// Declares [`Bounded`] types: `Name(f64): min, max;`, or `Name(u32)` for whole numbers.
macro_rules! bounded {
    ($($(#[$doc:meta])* $name:ident($repr:ty): $min:expr, $max:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd, serde::Serialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub $repr);

        impl $crate::store::Bounded for $name {
            const MIN: f64 = $min;
            const MAX: f64 = $max;
            // Only an integer type drops the half.
            const WHOLE: bool = 0.5 as $repr as f64 == 0.0;

            fn get(self) -> f64 {
                self.0.into()
            }

            fn clamped(value: f64) -> Self {
                Self(if value.is_nan() { Self::MIN } else { value.clamp(Self::MIN, Self::MAX) } as $repr)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                <Self as $crate::store::Bounded>::new(f64::deserialize(reader)?).map_err(serde::de::Error::custom)
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                use $crate::store::Bounded;
                Self::new(text.trim().parse().map_err(|_| format!("must be {}", Self::limits()))?)
            }
        }
    )*};
}
pub(crate) use bounded;

pub(crate) trait OptionalNumber {
    fn number_or(self, default: f64) -> f64;
}

impl<T: Bounded> OptionalNumber for Option<T> {
    fn number_or(self, default: f64) -> f64 {
        self.map_or(default, T::get)
    }
}

/// A range written `(low, high)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Span<T>(pub T, pub T);

impl<T: Bounded> Span<T> {
    pub fn ends(self) -> (f64, f64) {
        (self.0.get(), self.1.get())
    }
}

impl<'de, T: Bounded + Deserialize<'de>> Deserialize<'de> for Span<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let (first, second) = <(T, T)>::deserialize(reader)?;
        let low = first.get();
        let high = second.get();
        if low > high {
            return Err(D::Error::custom(format!("the range is reversed; write ({high}, {low})")));
        }
        Ok(Self(first, second))
    }
}

/// The version of a stored file. Every kind of file is at version 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Option<f64>", into = "u32")]
pub(crate) struct Format;

impl Format {
    pub const NEWEST: u32 = 1;
}

impl From<Format> for u32 {
    fn from(_: Format) -> u32 {
        Format::NEWEST
    }
}

impl TryFrom<Option<f64>> for Format {
    type Error = String;

    fn try_from(stated: Option<f64>) -> Result<Self, String> {
        let newest = f64::from(Self::NEWEST);
        match stated {
            Some(number) if number > newest && number.fract() == 0.0 => Err(format!(
                "this file is in format {number}, and this program reads up to format {newest}; update recoil-range"
            )),
            Some(number) if number != newest => Err(format!("must be {newest}, not {}", quoted(number))),
            _ => Ok(Self),
        }
    }
}

/// A rule that spans several fields.
pub(crate) trait Check {
    fn check(&self) -> Result<(), String>;
}

impl<T: Check> Check for Option<T> {
    fn check(&self) -> Result<(), String> {
        self.as_ref().map_or(Ok(()), T::check)
    }
}

/// A required text may not be blank.
impl Check for String {
    fn check(&self) -> Result<(), String> {
        if self.trim().is_empty() { Err("must not be empty".into()) } else { Ok(()) }
    }
}

/// For `#[serde(deserialize_with = "checked")]`.
pub(crate) fn checked<'de, D: Deserializer<'de>, T: Deserialize<'de> + Check>(reader: D) -> Result<T, D::Error> {
    let value = T::deserialize(reader)?;
    value.check().map_err(D::Error::custom)?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_quotes_any_number_in_a_few_signs() {
        assert_eq!([0.0, -0.5, 100_000.0, 1e308, -1e-300].map(quoted), ["0", "-0.5", "100000", "1e308", "-1e-300"]);
    }
}
