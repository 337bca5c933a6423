//! How each of a lesson's questions went, and that as a result to hand in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Answered {
    /// Up to the right one. It is 0 for a question that has not been asked.
    pub tries: u32,
    pub is_right: bool,
}

impl Answered {
    pub(super) fn add_try(&mut self, is_right: bool) {
        if !self.is_right {
            *self = Self { tries: self.tries.saturating_add(1), is_right };
        }
    }

    pub fn in_words(self) -> String {
        match (self.is_right, self.tries) {
            (_, 0) => "not asked".into(),
            (true, 1) => "right at the first try".into(),
            (true, 2) => "right at the second try".into(),
            (true, tries) => format!("right at try {tries}"),
            (false, 1) => "not right after 1 try".into(),
            (false, tries) => format!("not right after {tries} tries"),
        }
    }
}

/// How many were right, and how many were asked.
pub(crate) fn tally(answers: &[Answered]) -> (usize, usize) {
    let count = |counts: fn(&&Answered) -> bool| answers.iter().filter(counts).count();
    (count(|answer| answer.is_right), count(|answer| answer.tries > 0))
}
