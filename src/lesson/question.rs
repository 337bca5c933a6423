//! A step's question, as a lesson's file writes it.

use serde::{Deserialize, Serialize};

use super::{
    Quantity, Scene,
    numbers::{Case, Choice, Decimals, Number},
    sum::Sum,
};
use crate::{store::Check, weapon::units::Amount};

/// Each is tried when a file is read.
const MAX_CHOICES: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<Number>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Case>,
    pub ask: String,
    /// They stay on screen while the question is open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<String>,
    /// Changes to the step's scene.
    #[serde(default)]
    pub scene: Scene,
    pub answer: Quantity,
    /// Marks where the scene's aim meets the wall, and lets the answer aim the shot.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mark: bool,
    pub tolerance_pct: Option<Amount>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sum: Option<Sum>,
    /// Of the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decimals: Option<Decimals>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mistakes: Vec<Mistake>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub again: Option<SecondTry>,
    pub explain: String,
}

impl Check for Question {
    fn check(&self) -> Result<(), String> {
        let mut answers = [self.answer].into_iter().chain(self.again.as_ref().and_then(|again| again.answer));
        if self.mark && !answers.all(Quantity::is_angle_of_aim) {
            return Err("with `mark`, the answer must be Pitch, Yaw, Moa or Milliradians".into());
        }
        if self.again.is_some() && self.is_open() {
            return Err("a question with `numbers` or `cases` makes its own second try, so leave `again` out".into());
        }
        self.numbers.iter().try_for_each(Check::check)?;
        if self.choices() > MAX_CHOICES {
            return Err(format!("its numbers and cases make more than {MAX_CHOICES} questions: take larger steps"));
        }
        Ok(())
    }
}

impl Question {
    /// Whether it leaves anything to be drawn.
    pub fn is_open(&self) -> bool {
        !self.numbers.is_empty() || !self.cases.is_empty()
    }

    /// In how many ways its numbers and cases can be chosen.
    pub fn choices(&self) -> usize {
        self.numbers.iter().fold(self.cases.len().max(1), |count, number| count.saturating_mul(number.count()))
    }

    pub(super) fn choice(&self, index: usize) -> Result<Choice, String> {
        Choice::nth(&self.numbers, &self.cases, self.answer, index)
    }
}

/// A wrong sum that learners are known to make, and what to tell them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mistake {
    pub sum: Sum,
    pub hint: String,
}

/// A second try that is written out. Its facts, scene and answer are the question's, unless it states its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SecondTry {
    pub ask: String,
    #[serde(default)]
    pub facts: Vec<String>,
    #[serde(default)]
    pub scene: Scene,
    pub answer: Option<Quantity>,
    pub sum: Option<Sum>,
    #[serde(default)]
    pub mistakes: Vec<Mistake>,
}
