//! A learner's way through one lesson: explore, predict, fire, see.

use super::{Lesson, LessonSetup, Step};
use crate::{
    sim::Shot,
    store::OptionalNumber,
    weapon::{Catalogue, catalogue::LookupError},
};

/// Enough for any count that a lesson makes.
const MAX_SHOTS: usize = 20_000;
const DEFAULT_TOLERANCE_PCT: f64 = 5.0;
/// An answer of nearly zero may still be rounded to two decimals.
const LEAST_TOLERANCE: f64 = 0.005;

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
    pub setup: LessonSetup,
    /// Fired since the step or its question began.
    pub shots: Vec<Shot>,
    pub right_answers: usize,
    step_setups: Vec<StepSetups>,
}

#[derive(Clone, Debug)]
struct StepSetups {
    explore: LessonSetup,
    question: LessonSetup,
}

impl LessonRun {
    pub fn new(lesson: Lesson, catalogue: &Catalogue) -> Result<Self, LookupError> {
        let set = |step: &Step| {
            Ok(StepSetups {
                explore: LessonSetup::set(&lesson, catalogue, &[&step.scene])?,
                question: LessonSetup::set(&lesson, catalogue, &[&step.scene, &step.question.scene])?,
            })
        };
        let step_setups: Vec<StepSetups> = lesson.steps.iter().map(set).collect::<Result<_, LookupError>>()?;
        let setup = step_setups[0].explore.clone();
        Ok(Self {
            lesson,
            index: 0,
            phase: StepPhase::Explore,
            setup,
            shots: Vec::new(),
            right_answers: 0,
            step_setups,
        })
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    /// While a question is open, the labels that would answer it are hidden.
    pub fn hides_answer(&self) -> bool {
        matches!(self.phase, StepPhase::Predict | StepPhase::Check { .. })
    }

    /// Begins to explore the step with this index, or finishes if there is none.
    pub fn go_to(&mut self, index: usize) {
        let Some(setups) = self.step_setups.get(index) else {
            self.phase = StepPhase::Finished;
            return;
        };
        self.index = index;
        self.phase = StepPhase::Explore;
        self.setup = setups.explore.clone();
        self.shots.clear();
    }

    pub fn ask(&mut self) {
        self.phase = StepPhase::Predict;
        self.setup = self.step_setups[self.index].question.clone();
        self.shots.clear();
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
            let answer = question.answer.of(&self.setup);
            let tolerance = answer.abs() * question.tolerance_pct.number_or(DEFAULT_TOLERANCE_PCT) / 100.0;
            let right = (guess - answer).abs() <= tolerance.max(LEAST_TOLERANCE);
            if right {
                self.right_answers += 1;
            }
            self.phase = StepPhase::Result { guess, answer, right };
        }
    }

    pub fn next(&mut self) {
        self.go_to(self.index + 1);
    }
}
