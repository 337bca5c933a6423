//! A step's question, as a lesson's file writes it.

use serde::{Deserialize, Serialize};

use super::{Quantity, Scene, sum::Sum};
use crate::{store::Check, weapon::units::Amount};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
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
        Ok(())
    }
}

/// A wrong sum that learners are known to make, and what to tell them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mistake {
    pub sum: Sum,
    pub hint: String,
}

/// The question with fresh numbers. Its facts, scene and answer are the question's, unless it states its own.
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
