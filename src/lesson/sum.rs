//! Sums as a pupil types them: `25*0.364`, `25 m × tan 20°`, `atan(2,68 / 10)`. Angles are in degrees.

use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use crate::store::{
    numeral::{self, NumberError},
    text::excerpt,
};

/// This also bounds how deep brackets can nest.
pub(crate) const MAX_SUM_CHARS: usize = 120;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum SumError {
    #[error("Type a number or a sum, such as 4.5 or 9*0.5")]
    Empty,
    #[error("A sum may have at most {MAX_SUM_CHARS} characters")]
    TooLong,
    #[error("The sum stops too soon: a number or a closing bracket is missing")]
    Unfinished,
    #[error("`{0}` does not fit here. A sum has numbers, + − × ÷ ^, brackets, √, sin, cos, tan and atan")]
    Unexpected(String),
    #[error("The sum has no value. Does it divide by zero?")]
    NoValue,
    #[error(transparent)]
    Number(#[from] NumberError),
}

/// A sum in a lesson's file. It is known to have a value, unless it has numbers still to be put in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Sum(pub String);

impl TryFrom<String> for Sum {
    type Error = SumError;

    fn try_from(text: String) -> Result<Self, SumError> {
        if !text.contains('{') {
            evaluate(&text, "")?;
        }
        Ok(Self(text))
    }
}

impl From<Sum> for String {
    fn from(sum: Sum) -> Self {
        sum.0
    }
}

/// `unit` is that of the result. Any number may be followed by it, or by `°`.
pub(super) fn evaluate(text: &str, unit: &str) -> Result<f64, SumError> {
    if text.chars().count() > MAX_SUM_CHARS {
        return Err(SumError::TooLong);
    }
    let text = text.trim().trim_matches('=').to_lowercase();
    if text.is_empty() {
        return Err(SumError::Empty);
    }
    let mut reader = Reader { rest: &text, unit: &unit.to_lowercase() };
    let value = reader.terms()?;
    if !reader.rest.trim().is_empty() {
        return Err(reader.unexpected());
    }
    if value.is_finite() { Ok(value) } else { Err(SumError::NoValue) }
}

/// Its spellings, and what it does.
type Function = (&'static [&'static str], fn(f64) -> f64);

/// `tan⁻¹` comes before `tan`, with which it begins.
const FUNCTIONS: [Function; 7] = [
    (&["atan", "arctan", "tan⁻¹", "tan^-1"], |ratio| ratio.atan().to_degrees()),
    (&["asin", "arcsin", "sin⁻¹", "sin^-1"], |ratio| ratio.asin().to_degrees()),
    (&["acos", "arccos", "cos⁻¹", "cos^-1"], |ratio| ratio.acos().to_degrees()),
    (&["tan"], |degrees| degrees.to_radians().tan()),
    (&["sin"], |degrees| degrees.to_radians().sin()),
    (&["cos"], |degrees| degrees.to_radians().cos()),
    (&["sqrt", "√"], f64::sqrt),
];
const MINUS: [&str; 3] = ["-", "−", "–"];

/// Each method reads what binds more tightly than the one before it.
struct Reader<'a> {
    rest: &'a str,
    unit: &'a str,
}

impl Reader<'_> {
    /// Passes over one of these, if it comes next.
    fn takes(&mut self, spellings: &[&str]) -> bool {
        let after = spellings.iter().find_map(|spelling| self.rest.trim_start().strip_prefix(spelling));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn unexpected(&self) -> SumError {
        self.rest.split_whitespace().next().map_or(SumError::Unfinished, |word| SumError::Unexpected(excerpt(word)))
    }

    fn terms(&mut self) -> Result<f64, SumError> {
        let mut value = self.factors()?;
        loop {
            if self.takes(&["+"]) {
                value += self.factors()?;
            } else if self.takes(&MINUS) {
                value -= self.factors()?;
            } else {
                return Ok(value);
            }
        }
    }

    fn factors(&mut self) -> Result<f64, SumError> {
        let mut value = self.signed()?;
        loop {
            if self.takes(&["/", "÷", ":"]) {
                value /= self.signed()?;
            } else if self.takes(&["*", "×", "x", "·"]) || self.begins_factor() {
                value *= self.signed()?;
            } else {
                return Ok(value);
            }
        }
    }

    /// `25 tan 20` and `2(3 + 4)` multiply without a sign.
    fn begins_factor(&self) -> bool {
        let functions = FUNCTIONS.iter().flat_map(|(names, _)| names.iter().copied());
        functions.chain(["(", "pi", "π"]).any(|start| self.rest.trim_start().starts_with(start))
    }

    fn signed(&mut self) -> Result<f64, SumError> {
        if self.takes(&MINUS) {
            return Ok(-self.signed()?);
        }
        self.takes(&["+"]);
        let base = self.operand()?;
        if self.takes(&["^"]) {
            Ok(base.powf(self.signed()?))
        } else if self.takes(&["²"]) {
            Ok(base * base)
        } else {
            Ok(base)
        }
    }

    fn operand(&mut self) -> Result<f64, SumError> {
        for (names, function) in FUNCTIONS {
            if self.takes(names) {
                let sign = if self.takes(&MINUS) { -1.0 } else { 1.0 };
                return Ok(function(sign * self.operand()?));
            }
        }
        if self.takes(&["pi", "π"]) {
            return Ok(PI);
        }
        if !self.takes(&["("]) {
            return self.number();
        }
        let value = self.terms()?;
        if self.takes(&[")"]) { Ok(value) } else { Err(self.unexpected()) }
    }

    fn number(&mut self) -> Result<f64, SumError> {
        let text = self.rest.trim_start();
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
        if rest.len() == text.len() {
            return Err(self.unexpected());
        }
        let value = numeral::typed(&text[..text.len() - rest.len()])?;
        self.rest = rest;
        let unit = self.unit;
        self.takes(&["°", "º", unit]);
        Ok(if self.takes(&["%"]) { value / 100.0 } else { value })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    #[test]
    fn sums_read_as_they_are_written_at_school() {
        for (text, value) in [
            ("25*0.364", 9.1),
            ("25 m x 0,364 =", 9.1),
            ("10 TAN 45°", 10.0),
            ("tan 45 × 3", 3.0),
            ("tan⁻¹(5 m ÷ 5 m)", 45.0),
            ("20 × (1 − 30 % − 0.4)", 6.0),
            ("1 + 2*3 - 8/2/2", 5.0),
            ("-2^2 + 3²", 5.0),
            ("0.3√25", 1.5),
            ("180 : pi × π", 180.0),
        ] {
            assert!((evaluate(text, "m").unwrap() - value).abs() < 1e-9, "{text}");
        }
    }

    #[test]
    fn a_sum_that_cannot_be_read_names_the_cause() {
        for (text, error) in [
            (" ", SumError::Empty),
            ("25 *", SumError::Unfinished),
            ("(1 + 2", SumError::Unfinished),
            ("2 3", SumError::Unexpected("3".into())),
            ("25 cm * 2", SumError::Unexpected("cm".into())),
            ("1/0", SumError::NoValue),
            ("asin 2", SumError::NoValue),
            (&"(".repeat(MAX_SUM_CHARS + 1), SumError::TooLong),
        ] {
            assert_eq!(evaluate(text, "m"), Err(error), "{text}");
        }
        assert!(evaluate("1,080*2", "m").unwrap_err().to_string().contains("could be 1080 or 1.080"));
    }

    /// A sum that is built from its parts, so that its value is known without reading it.
    #[derive(Clone, Debug)]
    struct Written {
        text: String,
        value: f64,
        /// How tightly its last operation binds: 0 for + and −, 1 for × and ÷, and 2 for none.
        binding: u8,
    }

    impl Written {
        fn bracketed_below(&self, binding: u8) -> String {
            if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
        }

        fn joined(&self, sign: &str, right: &Self) -> Self {
            let (value, binding) = match sign.trim() {
                "+" => (self.value + right.value, 0),
                "-" | "−" => (self.value - right.value, 0),
                "*" | "×" | "x" => (self.value * right.value, 1),
                _ => (self.value / right.value, 1),
            };
            let text = format!("{}{sign}{}", self.bracketed_below(binding), right.bracketed_below(binding + 1));
            Self { text, value, binding }
        }
    }

    fn written_sum() -> impl Strategy<Value = Written> {
        let number = (-400..400, select(vec![".", ","]), select(vec!["", " m"])).prop_map(|(quarters, mark, unit)| {
            let value = f64::from(quarters) / 4.0;
            Written { text: value.to_string().replace('.', mark) + unit, value, binding: 2 }
        });
        number.prop_recursive(3, 8, 2, |part| {
            let sign = select(vec!["+", " + ", "-", " − ", "*", " × ", " x ", "/", " ÷ "]);
            let joined = (part.clone(), sign, part).prop_map(|(left, sign, right)| left.joined(sign, &right));
            joined.prop_filter("no division by zero", |sum| sum.value.is_finite())
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn whatever_is_typed_gives_a_finite_number_or_a_message(text in "([0-9.,()+*/^²√%°İm −-]|tan|pi){0,40}") {
            prop_assert!(evaluate(&text, "m").ok().is_none_or(f64::is_finite));
        }

        #[test]
        fn a_sum_with_only_the_brackets_that_it_needs_has_the_value_of_its_parts(sum in written_sum()) {
            prop_assume!(sum.text.chars().count() <= MAX_SUM_CHARS);
            prop_assert_eq!(evaluate(&sum.text, "m"), Ok(sum.value), "{}", sum.text);
        }
    }
}
