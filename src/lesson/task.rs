//! One try at a step's question, with its numbers settled and its one right answer.

use super::{
    Lesson, LessonSetup, Quantity, Step,
    numbers::Choice,
    question::{Mistake, Question},
    sum::Sum,
};
use crate::{
    sim::{Angles, Stream, tan_deg},
    store::{Bounded, OptionalNumber, numeral::significant, text::excerpt},
    weapon::{
        Catalogue,
        units::{Distance, MOA_PER_DEG},
    },
};

const DEFAULT_TOLERANCE_PCT: f64 = 5.0;
/// An answer of nearly zero may still be rounded to two decimals.
const LEAST_TOLERANCE: f64 = 0.005;
/// A question with fixed numbers is asked again with the wall these many times as far away, in turn.
const FURTHER: [f64; 4] = [1.6, 1.3, 2.0, 2.4];
/// Two mistakes must differ by this share, or a learner could get the hint for the other.
const MISTAKES_APART: f64 = 0.02;

/// A question's sums, with their numbers put in.
#[derive(Clone, Debug, Default)]
struct Sums {
    worked: Option<(String, f64)>,
    mistakes: Vec<(f64, String)>,
}

impl Sums {
    fn of(sum: Option<&Sum>, mistakes: &[Mistake], choice: &Choice) -> Result<Self, String> {
        let mistake = |mistake: &Mistake| Ok((choice.work(&mistake.sum)?.1, choice.fill(&mistake.hint)));
        let mistakes = mistakes.iter().map(mistake).collect::<Result<_, String>>()?;
        Ok(Self { worked: sum.map(|sum| choice.work(sum)).transpose()?, mistakes })
    }

    /// Whether no mistake gives the answer, or what another mistake gives.
    fn are_told_apart(&self, answer: f64, tolerance_pct: f64) -> bool {
        self.mistakes.iter().enumerate().all(|(index, (value, _))| {
            let is_like = |(other, _): &(f64, String)| (value - other).abs() <= MISTAKES_APART * value.abs();
            // Twice, since the ends of the accepted range are rounded.
            (value - answer).abs() > 2.0 * tolerance(answer, tolerance_pct)
                && !self.mistakes[..index].iter().any(is_like)
        })
    }
}

fn tolerance(answer: f64, tolerance_pct: f64) -> f64 {
    (answer.abs() * tolerance_pct / 100.0).max(LEAST_TOLERANCE)
}

impl Question {
    fn tolerance_pct(&self) -> f64 {
        self.tolerance_pct.number_or(DEFAULT_TOLERANCE_PCT)
    }

    /// Tries every choice of its numbers, and says why one of them gives no question.
    pub(super) fn check_choices(&self) -> Result<(), String> {
        let mut has_fair_choice = !self.is_open();
        for index in 0..self.choices() {
            let choice = self.choice(index)?;
            let sums = Sums::of(self.sum.as_ref(), &self.mistakes, &choice)?;
            has_fair_choice |= sums.worked.as_ref().is_none_or(|sum| sums.are_told_apart(sum.1, self.tolerance_pct()));
            let hints = self.mistakes.iter().map(|mistake| &mistake.hint);
            let texts = [&self.ask, &self.explain].into_iter().chain(&self.facts).chain(hints);
            let unfilled =
                texts.filter(|_| self.is_open()).map(|text| choice.fill(text)).find(|text| text.contains('{'));
            if let Some(name) = unfilled.as_ref().and_then(|text| text.split(['{', '}']).nth(1)) {
                return Err(format!("no number or word is called `{}`", excerpt(name)));
            }
        }
        if let Some(again) = &self.again {
            Sums::of(again.sum.as_ref(), &again.mistakes, &self.choice(0)?)?;
        }
        has_fair_choice
            .then_some(())
            .ok_or("whatever the numbers, a mistake gives the answer or another mistake".into())
    }

    pub(crate) fn has_second_try(&self) -> bool {
        self.choices() > 1 || self.again.is_some() || self.answer.is_length_on_wall()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub ask: String,
    /// All that is needed to answer it.
    pub facts: Vec<String>,
    pub explain: String,
    pub quantity: Quantity,
    /// The set-up whose quantity is asked for.
    pub setup: LessonSetup,
    /// The set-up's aim is marked on the wall, and the learner's answer aims the shot.
    pub has_mark: bool,
    /// The worked sum's value as it is written, or the model's where there is no sum that comes near it.
    pub answer: f64,
    exact: f64,
    sums: Sums,
    tolerance_pct: f64,
}

impl Task {
    /// A try at a step's question, by this seed. `seen` are the answers of the tries before it, none of which serves
    /// again as long as the question has other numbers.
    pub fn draw(lesson: &Lesson, step: &Step, catalogue: &Catalogue, seed: u64, seen: &[f64]) -> Result<Self, String> {
        let question = &step.question;
        let choice = Self::choose(question, seed, seen)?;
        let again = question.again.as_ref().filter(|_| seen.len() % 2 == 1);
        let scenes = [&step.scene, &question.scene, again.map_or(&choice.scene, |again| &again.scene)];
        let facts = again.map(|again| &again.facts).filter(|facts| !facts.is_empty()).unwrap_or(&question.facts);
        // A question that lists no facts may lean on anything that its step has said.
        let facts = if facts.is_empty() { std::slice::from_ref(&step.text) } else { facts };
        let mut task = Self {
            ask: choice.fill(again.map_or(&question.ask, |again| &again.ask)),
            facts: facts.iter().map(|fact| choice.fill(fact)).collect(),
            explain: choice.fill(&question.explain),
            quantity: again.and_then(|again| again.answer).unwrap_or(choice.answer),
            setup: LessonSetup::set(lesson, catalogue, &scenes).map_err(|error| error.to_string())?,
            has_mark: question.mark,
            answer: 0.0,
            exact: 0.0,
            sums: match again {
                Some(again) => Sums::of(again.sum.as_ref(), &again.mistakes, &choice)?,
                None => Sums::of(question.sum.as_ref(), &question.mistakes, &choice)?,
            },
            tolerance_pct: question.tolerance_pct(),
        };
        let written_tries = 1 + usize::from(question.again.is_some());
        if question.choices() == 1 && seen.len() >= written_tries && task.quantity.is_length_on_wall() {
            task.move_wall(FURTHER[(seen.len() - written_tries) % FURTHER.len()]);
        }
        task.settle(question);
        Ok(task)
    }

    /// From a random place on, the first choice that is fair and new. Failing that, it is fair and not the last one.
    fn choose(question: &Question, seed: u64, seen: &[f64]) -> Result<Choice, String> {
        let (count, tolerance_pct) = (question.choices(), question.tolerance_pct());
        // Without a sum nothing tells whether an answer is new, so the tries take the choices in turn.
        let (seed, turn) = if question.sum.is_some() { (seed ^ seen.len() as u64, 0) } else { (seed, seen.len()) };
        let start = ((Stream::new(seed).bits() % count as u64) as usize + turn) % count;
        let first_unlike = |seen: &[f64]| {
            (0..count).map(|step| (start + step) % count).find_map(|index| {
                let choice = question.choice(index).ok()?;
                let sums = Sums::of(question.sum.as_ref(), &question.mistakes, &choice).ok()?;
                let Some((_, answer)) = sums.worked else { return Some(choice) };
                let is_new = seen.iter().all(|old| (old - answer).abs() > 2.0 * tolerance(answer, tolerance_pct));
                (is_new && sums.are_told_apart(answer, tolerance_pct)).then_some(choice)
            })
        };
        let last = &seen[seen.len().saturating_sub(1)..];
        [seen, last, &[]].into_iter().find_map(first_unlike).map_or_else(|| question.choice(start), Ok)
    }

    fn move_wall(&mut self, times: f64) {
        let was_m = self.setup.distance_m;
        let distance_m = significant(if was_m * times > Distance::MAX { was_m / times } else { was_m * times }, 2);
        self.ask += &format!("\n\nThis time the wall is {distance_m} m away, not {was_m} m.");
        self.setup.distance_m = distance_m;
        self.sums = Sums::default();
    }

    fn settle(&mut self, question: &Question) {
        self.exact = self.quantity.of(&self.setup);
        if self.sums.worked.is_none() {
            self.sums.worked = self.triangles_sum();
        }
        let tolerance = tolerance(self.exact, self.tolerance_pct);
        let near =
            self.sums.worked.as_mut().map(|sum| &mut sum.1).filter(|sum| (**sum - self.exact).abs() <= tolerance);
        let places = question.decimals.map(|decimals| 10_f64.powi(decimals.0 as i32));
        let value = near.as_deref().copied().unwrap_or(self.exact);
        self.answer = self.quantity.rounded(places.map_or(value, |places| (value * places).round() / places));
        if let Some(sum) = near {
            *sum = self.answer;
        }
    }

    /// The least and the most that is right.
    fn accepted(&self) -> [f64; 2] {
        [-1.0, 1.0].map(|side| self.quantity.rounded(self.answer + side * tolerance(self.answer, self.tolerance_pct)))
    }

    pub fn accepts(&self, guess: f64) -> bool {
        let [least, most] = self.accepted();
        (least..=most).contains(&self.quantity.rounded(guess))
    }

    /// The range that is accepted, and the exact value where that is another than the answer.
    pub fn leeway(&self) -> String {
        let written = |value| self.quantity.written(value);
        let [least, most] = self.accepted().map(written);
        let is_other = self.quantity.rounded(self.exact) != self.answer && !self.quantity.is_simulated();
        let exact = if is_other { format!(" The exact value is {}.", written(self.exact)) } else { String::new() };
        format!("Anything from {least} to {most} is right.{exact}")
    }

    /// What each of the question's own mistakes gives, and its hint.
    pub fn mistakes(&self) -> &[(f64, String)] {
        &self.sums.mistakes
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
            Quantity::Height | Quantity::Pitch | Quantity::Distance if yaw_deg == 0.0 => Some(pitch_deg),
            Quantity::Sideways | Quantity::Yaw => Some(yaw_deg),
            _ => None,
        }
    }

    fn triangles_sum(&self) -> Option<(String, f64)> {
        let (angle_deg, distance_m) = (self.triangle_deg()?, self.setup.distance_m);
        let (tangent, height_m) = (significant(tan_deg(angle_deg), 4), significant(distance_m * tan_deg(angle_deg), 4));
        Some(match self.quantity {
            Quantity::Pitch | Quantity::Yaw => (format!("tan⁻¹({height_m} ÷ {distance_m})"), angle_deg),
            Quantity::Distance => (format!("{height_m} ÷ tan {angle_deg}°"), distance_m),
            _ => (format!("{distance_m} × tan {angle_deg}° = {distance_m} × {tangent}"), distance_m * tangent),
        })
    }

    /// `25 × 0.364 = 9.1 m`: the lesson's own sum, or else that of the triangle.
    pub fn worked_sum(&self) -> Option<String> {
        self.sums.worked.as_ref().map(|(text, value)| format!("{text} = {}", self.quantity.written(*value)))
    }
}
