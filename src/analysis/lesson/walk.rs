//! A learner's way through one lesson: explore, predict, fire, see.

use super::{Lesson, Stage, Step};
use crate::{
    sim::Shot,
    store::OptionalNumber,
    weapon::{Catalogue, catalogue::LookupError},
};

/// Enough for any count that a lesson makes.
const MAX_SHOTS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Explore,
    Predict,
    /// The prediction is made, and waits for a shot.
    Check {
        guess: f64,
    },
    Result {
        guess: f64,
        answer: f64,
        right: bool,
    },
    Finished,
}

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub lesson: Lesson,
    pub index: usize,
    pub phase: Phase,
    pub stage: Stage,
    /// Fired since the stage was last set.
    pub shots: Vec<Shot>,
    pub right_answers: usize,
    /// Each step's stage for exploring and for its question.
    stages: Vec<[Stage; 2]>,
}

impl Walk {
    pub fn new(lesson: Lesson, catalogue: &Catalogue) -> Result<Self, LookupError> {
        let set = |step: &Step| {
            let explore = Stage::set(&lesson, catalogue, &[&step.scene])?;
            Ok([explore, Stage::set(&lesson, catalogue, &[&step.scene, &step.question.scene])?])
        };
        let stages: Vec<[Stage; 2]> = lesson.steps.iter().map(set).collect::<Result<_, LookupError>>()?;
        let stage = stages[0][0].clone();
        Ok(Self { lesson, index: 0, phase: Phase::Explore, stage, shots: Vec::new(), right_answers: 0, stages })
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    /// While a question is open, the labels that would answer it are hidden.
    pub fn hides_answer(&self) -> bool {
        matches!(self.phase, Phase::Predict | Phase::Check { .. })
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.stage = self.stages[self.index][usize::from(phase == Phase::Predict)].clone();
        self.shots.clear();
    }

    pub fn ask(&mut self) {
        self.enter(Phase::Predict);
    }

    /// Takes a prediction as it was typed, with or without a unit.
    pub fn predict(&mut self, typed: &str) -> Result<(), String> {
        self.phase = Phase::Check { guess: self.step().question.answer.read(typed)? };
        Ok(())
    }

    pub fn fired(&mut self, shot: &Shot) {
        if self.shots.len() < MAX_SHOTS {
            self.shots.push(shot.clone());
        }
        if let Phase::Check { guess } = self.phase {
            let question = &self.step().question;
            let answer = question.answer.of(&self.stage);
            let right =
                (guess - answer).abs() <= (answer.abs() * question.tolerance_pct.number_or(5.0) / 100.0).max(0.005);
            self.right_answers += usize::from(right);
            self.phase = Phase::Result { guess, answer, right };
        }
    }

    pub fn next(&mut self) {
        if self.index + 1 == self.lesson.steps.len() {
            self.phase = Phase::Finished;
        } else {
            self.index += 1;
            self.enter(Phase::Explore);
        }
    }
}
