//! One try at a step's question, with its numbers settled.

use super::{Lesson, LessonSetup, Quantity, Step, question::Mistake, sum::Sum};
use crate::{
    sim::{Angles, tan_deg},
    store::{Bounded, OptionalNumber, numeral::significant},
    weapon::{
        Catalogue,
        catalogue::LookupError,
        units::{Distance, MOA_PER_DEG},
    },
};

const DEFAULT_TOLERANCE_PCT: f64 = 5.0;
/// An answer of nearly zero may still be rounded to two decimals.
const LEAST_TOLERANCE: f64 = 0.005;
/// A second try that the lesson does not write itself has the wall this many times as far away.
const FURTHER: f64 = 1.6;

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub ask: String,
    /// All that is needed to answer it.
    pub facts: Vec<String>,
    pub quantity: Quantity,
    /// The set-up whose quantity is asked for.
    pub setup: LessonSetup,
    /// The set-up's aim is marked on the wall, and the learner's answer aims the shot.
    pub has_mark: bool,
    pub mistakes: Vec<Mistake>,
    sum: Option<Sum>,
    tolerance_pct: f64,
}

impl Task {
    /// The step's question, and then the same with fresh numbers where there are any.
    pub fn tries(lesson: &Lesson, step: &Step, catalogue: &Catalogue) -> Result<Vec<Self>, LookupError> {
        let question = &step.question;
        let first = Self {
            ask: question.ask.clone(),
            // A question that lists no facts may lean on anything that its step has said.
            facts: if question.facts.is_empty() { vec![step.text.clone()] } else { question.facts.clone() },
            quantity: question.answer,
            setup: LessonSetup::set(lesson, catalogue, &[&step.scene, &question.scene])?,
            has_mark: question.mark,
            mistakes: question.mistakes.clone(),
            sum: question.sum.clone(),
            tolerance_pct: question.tolerance_pct.number_or(DEFAULT_TOLERANCE_PCT),
        };
        let second = match &question.again {
            Some(again) => Some(Self {
                ask: again.ask.clone(),
                facts: if again.facts.is_empty() { first.facts.clone() } else { again.facts.clone() },
                quantity: again.answer.unwrap_or(first.quantity),
                setup: LessonSetup::set(lesson, catalogue, &step.scenes())?,
                mistakes: again.mistakes.clone(),
                sum: again.sum.clone(),
                ..first.clone()
            }),
            None => first.at_another_distance(),
        };
        Ok([first].into_iter().chain(second).collect())
    }

    /// Only a length on the wall is sure to change with the distance.
    fn at_another_distance(&self) -> Option<Self> {
        if self.quantity.unit() != " m" {
            return None;
        }
        let was_m = self.setup.distance_m;
        let distance_m =
            significant(if was_m * FURTHER > Distance::MAX { was_m / FURTHER } else { was_m * FURTHER }, 2);
        Some(Self {
            ask: format!("{}\n\nThis time the wall is {distance_m} m away, not {was_m} m.", self.ask),
            setup: LessonSetup { distance_m, ..self.setup.clone() },
            mistakes: Vec::new(),
            sum: None,
            ..self.clone()
        })
    }

    pub fn answer(&self) -> f64 {
        self.quantity.of(&self.setup)
    }

    pub fn accepts(&self, guess: f64, answer: f64) -> bool {
        (guess - answer).abs() <= (answer.abs() * self.tolerance_pct / 100.0).max(LEAST_TOLERANCE)
    }

    /// The aim that an answer stands for, if the answer is an angle of the aim.
    pub fn aim_for(&self, value: f64) -> Option<Angles> {
        let Angles { yaw_deg, pitch_deg } = self.setup.angle;
        match self.quantity {
            Quantity::Pitch => Some(Angles::new(yaw_deg, value)),
            Quantity::Moa => Some(Angles::new(yaw_deg, value / MOA_PER_DEG)),
            Quantity::Milliradians => Some(Angles::new(yaw_deg, (value / 1e3).to_degrees())),
            Quantity::Yaw => Some(Angles::new(value, pitch_deg)),
            _ => None,
        }
    }

    /// The angle in degrees, if the question is about one right triangle and nothing else.
    pub fn triangle_deg(&self) -> Option<f64> {
        let Angles { yaw_deg, pitch_deg } = self.setup.angle;
        match self.quantity {
            Quantity::Height | Quantity::Pitch if yaw_deg == 0.0 => Some(pitch_deg),
            Quantity::Sideways | Quantity::Yaw => Some(yaw_deg),
            _ => None,
        }
    }

    /// `25 × 0.364 = 9.1 m`: the lesson's own sum, or else that of the triangle.
    pub fn worked_sum(&self) -> Option<String> {
        if let Some(sum) = &self.sum {
            return Some(format!("{} = {}", sum.text, self.quantity.written(sum.value)));
        }
        let (angle_deg, distance_m) = (self.triangle_deg()?, self.setup.distance_m);
        let (tangent, answer) = (significant(tan_deg(angle_deg), 4), self.quantity.written(self.answer()));
        Some(match self.quantity {
            Quantity::Pitch | Quantity::Yaw => {
                format!("tan⁻¹({} ÷ {distance_m}) = {answer}", significant(distance_m * tan_deg(angle_deg), 4))
            }
            _ => format!("{distance_m} × tan {angle_deg}° = {distance_m} × {tangent} = {answer}"),
        })
    }
}
