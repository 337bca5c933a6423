//! The numbers that a question leaves open, and one choice of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Quantity, Scene, scene::AimDeg, sum::Sum};
use crate::{
    store::{Bounded, Check, bounded, text::excerpt},
    weapon::units::{Distance, Positive, Zoom},
};

/// A number with no stated decimals is written with no more than these.
const USUAL_DECIMALS: usize = 4;

bounded! {
    Decimals(u32): 0.0, 6.0;
    End(f64): -1e9, 1e9;
}

/// It is drawn from a range, or worked out from the numbers before it. Texts and sums have it as `{name}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Number {
    name: String,
    from: Option<End>,
    to: Option<End>,
    step: Option<Positive>,
    sum: Option<Sum>,
    decimals: Option<Decimals>,
    sets: Option<Sets>,
}

/// What a number is, besides a part of the text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Sets {
    Pitch,
    Yaw,
    Distance,
    Zoom,
    /// The number in the answer's brackets, as in `PitchOfShot(10)`.
    Answer,
}

/// One of the things that a question may be about, such as a stance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Case {
    #[serde(default)]
    pub scene: Scene,
    #[serde(default)]
    words: BTreeMap<String, String>,
}

impl Check for Number {
    fn check(&self) -> Result<(), String> {
        let name = excerpt(&self.name);
        match (self.from, self.to, &self.sum) {
            (Some(from), Some(to), None) if from > to => Err(format!("the range of `{name}` is reversed")),
            (Some(_), Some(_), None) | (None, None, Some(_)) => Ok(()),
            _ => Err(format!("`{name}` needs either `from` and `to`, or a `sum`")),
        }
    }
}

impl Number {
    fn step(&self) -> f64 {
        self.step.map_or(1.0, |step| step.0)
    }

    /// How many values it can take.
    pub(super) fn count(&self) -> usize {
        // A tenth is not exact in binary, and the last step must not be lost to that.
        let steps = self.from.zip(self.to).map_or(0.0, |(from, to)| (to.0 - from.0) / self.step() + 1e-6);
        (steps as usize).saturating_add(1)
    }

    fn written(&self, value: f64) -> String {
        let text = match self.decimals {
            Some(decimals) => format!("{value:.*}", decimals.0 as usize),
            None => format!("{value:.USUAL_DECIMALS$}").trim_end_matches('0').trim_end_matches('.').into(),
        };
        text.replace('-', "−")
    }
}

/// A value for each of a question's numbers, and one of its cases.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    /// Each name with its text.
    words: Vec<(String, String)>,
    /// The changes that it makes to the question's scene and answer.
    pub scene: Scene,
    pub answer: Quantity,
}

impl Choice {
    /// `index` counts through every value of the first number, then of the second, and last through the cases.
    pub fn nth(numbers: &[Number], cases: &[Case], answer: Quantity, index: usize) -> Result<Self, String> {
        let of_numbers = numbers.iter().fold(1_usize, |count, number| count.saturating_mul(number.count()));
        let case = cases.get(index / of_numbers);
        let words = case.iter().flat_map(|case| case.words.clone()).collect();
        let mut choice = Self { words, scene: case.map(|case| case.scene.clone()).unwrap_or_default(), answer };
        let mut rest = index;
        for number in numbers {
            let drawn = number.from.map_or(0.0, |from| from.0) + (rest % number.count()) as f64 * number.step();
            rest /= number.count();
            let text = number.written(number.sum.as_ref().map_or(Ok(drawn), |sum| choice.work(sum).map(|it| it.1))?);
            // What is asked is the number as it is written, not as it was before rounding.
            let value = text.replace('−', "-").parse().unwrap_or(f64::NAN);
            choice.words.push((number.name.clone(), text));
            let refusal = |rule| format!("`{}` {rule}", excerpt(&number.name));
            number
                .sets
                .map_or(Ok(()), |sets| choice.set(sets, value))
                .map_err(refusal)
                .map_err(|why| choice.with(&why))?;
        }
        Ok(choice)
    }

    fn set(&mut self, sets: Sets, value: f64) -> Result<(), String> {
        match sets {
            Sets::Pitch => self.scene.pitch_deg = Some(AimDeg::new(value)?),
            Sets::Yaw => self.scene.yaw_deg = Some(AimDeg::new(value)?),
            Sets::Distance => self.scene.distance_m = Some(Distance::new(value)?),
            Sets::Zoom => self.scene.zoom = Some(Zoom::new(value)?),
            Sets::Answer => self.answer = self.answer.with_number(value)?,
        }
        Ok(())
    }

    /// A complaint, with the values that lead to it.
    fn with(&self, complaint: &str) -> String {
        let values: Vec<String> = self.words.iter().map(|(name, text)| format!("{name} = {text}")).collect();
        if values.is_empty() { complaint.into() } else { format!("with {}: {complaint}", excerpt(&values.join(", "))) }
    }

    /// Anything else in braces stays as it is, and a word that is put in is not searched for further names.
    pub fn fill(&self, text: &str) -> String {
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let word = |(name, rest)| Some((&self.words.iter().find(|word| word.0 == name)?.1, rest));
            match piece.split_once('}').and_then(word) {
                Some((word, rest)) => filled.extend([word, rest]),
                None => filled.extend(["{", piece]),
            }
        }
        filled
    }

    /// The sum with its numbers put in, and its value.
    pub fn work(&self, sum: &Sum) -> Result<(String, f64), String> {
        let text = self.fill(&sum.0);
        match super::sum::evaluate(&text, "") {
            Ok(value) => Ok((text, value)),
            Err(error) => Err(self.with(&format!("`{}` cannot be worked. {error}", excerpt(&text)))),
        }
    }
}
