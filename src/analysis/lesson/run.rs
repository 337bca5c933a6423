//! A learner's way through one lesson: explore, predict, fire, see.

use super::{Lesson, LessonSetup, Step};
use crate::{
    sim::Shot,
    store::OptionalNumber,
    weapon::{Catalogue, catalogue::LookupError},
};

/// Enough for any count that a lesson makes.
const MAX_SHOTS: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StepPhase {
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
pub(crate) struct LessonRun {
    pub lesson: Lesson,
    pub index: usize,
    pub phase: StepPhase,
    pub stage: LessonSetup,
    /// Fired since the stage was last set.
    pub shots: Vec<Shot>,
    pub right_answers: usize,
    /// Each step's stage for exploring and for its question.
    stages: Vec<[LessonSetup; 2]>,
}

impl LessonRun {
    pub fn new(lesson: Lesson, catalogue: &Catalogue) -> Result<Self, LookupError> {
        let set = |step: &Step| {
            let explore = LessonSetup::set(&lesson, catalogue, &[&step.scene])?;
            Ok([explore, LessonSetup::set(&lesson, catalogue, &[&step.scene, &step.question.scene])?])
        };
        let stages: Vec<[LessonSetup; 2]> = lesson.steps.iter().map(set).collect::<Result<_, LookupError>>()?;
        let stage = stages[0][0].clone();
        Ok(Self { lesson, index: 0, phase: StepPhase::Explore, stage, shots: Vec::new(), right_answers: 0, stages })
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    /// While a question is open, the labels that would answer it are hidden.
    pub fn hides_answer(&self) -> bool {
        matches!(self.phase, StepPhase::Predict | StepPhase::Check { .. })
    }

    fn enter(&mut self, phase: StepPhase) {
        self.phase = phase;
        self.stage = self.stages[self.index][usize::from(phase == StepPhase::Predict)].clone();
        self.shots.clear();
    }

    pub fn ask(&mut self) {
        self.enter(StepPhase::Predict);
    }

    /// Takes a prediction as it was typed, with or without a unit.
    pub fn predict(&mut self, typed: &str) -> Result<(), String> {
        self.phase = StepPhase::Check { guess: self.step().question.answer.read(typed)? };
        Ok(())
    }

    pub fn fired(&mut self, shot: &Shot) {
        if self.shots.len() < MAX_SHOTS {
            self.shots.push(shot.clone());
        }
        if let StepPhase::Check { guess } = self.phase {
            let question = &self.step().question;
            let answer = question.answer.of(&self.stage);
            let right =
                (guess - answer).abs() <= (answer.abs() * question.tolerance_pct.number_or(5.0) / 100.0).max(0.005);
            self.right_answers += usize::from(right);
            self.phase = StepPhase::Result { guess, answer, right };
        }
    }

    pub fn next(&mut self) {
        if self.index + 1 == self.lesson.steps.len() {
            self.phase = StepPhase::Finished;
        } else {
            self.index += 1;
            self.enter(StepPhase::Explore);
        }
    }
}
