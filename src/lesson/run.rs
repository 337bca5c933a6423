//! A learner's way through one lesson: explore, predict, fire, see, and after a miss try once more.

use super::{
    Drawn, Lesson, LessonSetup, Quantity, SideChart, Step, Task,
    hint::hint,
    marks::{Role, Shape, WallMark, pictured_wall},
    record::{Answered, tally},
    scene::AimDeg,
};
use crate::{
    sim::{Angles, Shot},
    store::Bounded,
    weapon::Catalogue,
};

/// With `SameWall`, an outline shows how the wall looks from this far.
const FIRST_LOOK_M: f64 = 20.0;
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
        right: bool,
    },
    Finished,
}

#[derive(Clone, Debug)]
pub(crate) struct LessonRun {
    pub lesson: Lesson,
    pub index: usize,
    pub phase: StepPhase,
    /// What the gun is given.
    pub setup: LessonSetup,
    /// Fired since the step or its question began.
    pub shots: Vec<Shot>,
    /// Which try at the step's question this is, from 0.
    pub attempt: usize,
    /// For the last wrong answer in this step.
    pub hint: Option<String>,
    /// Counts the times that the wall has been set up afresh.
    pub round: u64,
    /// One for each step, or in an endless lesson for each question so far.
    pub answers: Vec<Answered>,
    task: Task,
    /// For each step, its scene and the answers that have been shown in it.
    steps: Vec<(LessonSetup, Vec<f64>)>,
    seed: u64,
    catalogue: Catalogue,
}

impl LessonRun {
    /// `seed` decides the numbers of its questions.
    pub fn new(lesson: Lesson, catalogue: &Catalogue, seed: u64) -> Result<Self, String> {
        let prepare = |step: &Step| {
            LessonSetup::set(&lesson, catalogue, &step.scenes())?;
            LessonSetup::set(&lesson, catalogue, &[&step.scene]).map(|setup| (setup, Vec::new()))
        };
        let steps: Vec<_> = lesson.steps.iter().map(prepare).collect::<Result<_, _>>().map_err(|it| it.to_string())?;
        let mut run = Self {
            index: 0,
            phase: StepPhase::Explore,
            setup: steps[0].0.clone(),
            shots: Vec::new(),
            attempt: 0,
            hint: None,
            round: 0,
            answers: vec![Answered::default(); if lesson.endless { 0 } else { steps.len() }],
            task: Task::draw(&lesson, &lesson.steps[0], catalogue, seed, &[])?,
            catalogue: catalogue.clone(),
            lesson,
            steps,
            seed,
        };
        run.go_to(0);
        Ok(run)
    }

    /// Takes up a lesson that was left part of the way through, at its first open question.
    pub fn resume(&mut self, answers: &[Answered]) {
        if self.lesson.endless {
            self.answers = answers.into();
            return self.go_to(self.index);
        }
        self.answers.iter_mut().zip(answers).for_each(|(own, stored)| *own = *stored);
        self.go_to((0..self.steps.len()).find(|step| !self.is_settled(*step, self.answers[*step])).unwrap_or(0));
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    fn is_settled(&self, step: usize, answer: Answered) -> bool {
        answer.is_right || answer.tries > u32::from(self.lesson.steps[step].question.has_second_try())
    }

    /// Whether every step has been answered.
    pub fn is_complete(&self) -> bool {
        !self.lesson.endless && self.answers.iter().enumerate().all(|(step, answer)| self.is_settled(step, *answer))
    }

    /// To hand in. Its first line is the sum of the others.
    pub fn result(&self) -> Vec<String> {
        let (right, asked) = tally(&self.answers);
        let what = if self.lesson.endless { "Question" } else { "Step" };
        let numbered = self.answers.iter().zip(1..).filter(|(answer, _)| answer.tries > 0 || !self.lesson.endless);
        let lines = numbered.map(|(answer, number)| format!("{what} {number}: {}", answer.in_words()));
        [format!("{}: {right} of {asked} right", self.lesson.title)].into_iter().chain(lines).collect()
    }

    /// While a question is open, the labels that would answer it are hidden.
    pub fn hides_answer(&self) -> bool {
        matches!(self.phase, StepPhase::Predict | StepPhase::Check { .. })
    }

    /// A chart that could be read for the answer is put away with the exploring.
    pub fn figure(&self) -> SideChart {
        match self.step().figure {
            SideChart::SmallAngles | SideChart::Corners if self.phase != StepPhase::Explore => SideChart::Hidden,
            figure => figure,
        }
    }

    /// The inner circle's radius as a share of the spread's, and its name.
    pub fn inner_circle(&self) -> (f64, String) {
        match self.task().quantity {
            Quantity::ShareWithin(share) if self.phase != StepPhase::Explore => (share.0, format!("{} R", share.0)),
            _ => (0.5, "R/2".into()),
        }
    }

    pub fn offers_another_try(&self) -> bool {
        matches!(self.phase, StepPhase::Result { right: false, .. })
            && self.attempt == 0
            && self.step().question.has_second_try()
    }

    /// Whether the step has been answered, so that the learner may leave it without answering again.
    pub fn is_answered(&self) -> bool {
        !self.lesson.endless && self.is_settled(self.index, self.answers[self.index])
    }

    pub fn can_go_back(&self) -> bool {
        !self.lesson.endless && (self.index > 0 || self.phase != StepPhase::Explore)
    }

    /// Begins to explore the step with this index, or finishes if there is none. An endless lesson goes round, and asks
    /// at once.
    pub fn go_to(&mut self, index: usize) {
        if index >= self.steps.len() && !self.lesson.endless {
            return self.finish();
        }
        (self.index, self.attempt, self.hint) = (index % self.steps.len(), 0, None);
        self.draw_task();
        if self.lesson.endless {
            self.answers.pop_if(|last| last.tries == 0);
            self.answers.push(Answered::default());
            self.ask();
        } else {
            self.explore();
        }
    }

    pub fn finish(&mut self) {
        self.phase = StepPhase::Finished;
    }

    /// It is the same one until its answer has been shown. Every question was tried when its lesson was read.
    fn draw_task(&mut self) {
        let seed = self.seed.wrapping_add((self.index as u64) << 32);
        if let Ok(task) = Task::draw(&self.lesson, self.step(), &self.catalogue, seed, &self.steps[self.index].1) {
            self.task = task;
        }
    }

    fn explore(&mut self) {
        self.begin(StepPhase::Explore, self.steps[self.index].0.clone());
    }

    fn begin(&mut self, phase: StepPhase, setup: LessonSetup) {
        self.phase = phase;
        self.setup = setup;
        self.shots.clear();
        self.round += 1;
    }

    pub fn ask(&mut self) {
        self.begin(StepPhase::Predict, self.task().setup.clone());
        self.aim_by(0.0);
    }

    /// In a question with a mark, the learner's answer is the aim.
    fn aim_by(&mut self, answer: f64) {
        if let Some(aim) = self.task().aim_for(answer).filter(|_| self.task().has_mark) {
            self.setup.angle = Angles::new(AimDeg::clamped(aim.yaw_deg).0, AimDeg::clamped(aim.pitch_deg).0);
        }
    }

    /// Takes a prediction as it was typed: a number or a sum, with or without a unit.
    pub fn predict(&mut self, typed: &str) -> Result<(), String> {
        let guess = self.task().quantity.read(typed)?;
        self.phase = StepPhase::Check { guess };
        self.aim_by(guess);
        Ok(())
    }

    pub fn fired(&mut self, shot: &Shot) {
        if self.shots.len() < MAX_SHOTS {
            self.shots.push(shot.clone());
        }
        let StepPhase::Check { guess } = self.phase else { return };
        let right = self.task.accepts(guess);
        self.hint = (!right).then(|| hint(&self.task, guess));
        self.phase = StepPhase::Result { guess, right };
        self.steps[self.index].1.push(self.task.answer);
        let place = if self.lesson.endless { self.answers.len() - 1 } else { self.index };
        self.answers[place].add_try(right);
    }

    /// Goes on to the second try if one is due, and else to the next step.
    pub fn next(&mut self) {
        if self.offers_another_try() {
            self.attempt += 1;
            self.draw_task();
            self.ask();
        } else {
            self.go_to(self.index + 1);
        }
    }

    pub fn back(&mut self) {
        match self.phase {
            StepPhase::Explore => self.go_to(self.index.saturating_sub(1)),
            StepPhase::Predict => self.explore(),
            StepPhase::Check { .. } => self.ask(),
            StepPhase::Result { .. } if self.offers_another_try() => {
                self.attempt += 1;
                self.draw_task();
                self.explore();
            }
            StepPhase::Result { .. } | StepPhase::Finished => self.go_to(self.index),
        }
    }

    /// What the picture shows, for someone who cannot see it. It gives no answer away.
    pub fn picture_in_words(&self) -> String {
        let (setup, asked) = (&self.setup, Some(self.task.quantity).filter(|_| self.hides_answer()));
        let figure = |quantity: Quantity, is_unknown: bool| match is_unknown {
            true => "an unknown amount".into(),
            false => quantity.written(quantity.of(setup)),
        };
        let distance = figure(Quantity::Distance, asked == Some(Quantity::Distance));
        if !setup.has_pointer() {
            return format!("Picture: a wall {distance} away, with {} shots on it.", self.shots.len());
        }
        let angle = figure(Quantity::Pitch, asked.is_some_and(Quantity::is_angle_of_aim));
        let height = figure(Quantity::Height, asked.is_some());
        let turn = if setup.angle.yaw_deg == 0.0 {
            String::new()
        } else {
            format!(" turned by {} and", figure(Quantity::Yaw, asked == Some(Quantity::Yaw)))
        };
        format!(
            "Picture: a lamp's beam is{turn} tilted up by {angle}. It goes forward by {distance} to a wall, and rises by {height}."
        )
    }

    /// The step's readouts, while it is being explored.
    pub fn readouts(&self) -> Vec<(Quantity, f64)> {
        let shown = self.step().readouts.iter().filter(|_| self.phase == StepPhase::Explore);
        shown.map(|quantity| (*quantity, quantity.of(&self.setup))).collect()
    }

    /// What is drawn on the wall now, given the [`Self::readouts`].
    pub fn marks(&self, readouts: &[(Quantity, f64)]) -> Vec<WallMark> {
        let (task, mut marks) = (self.task(), Vec::new());
        let mut add = |role, shape: Option<Shape>, label: String| {
            marks.extend(shape.map(|shape| WallMark { shape, role, label }));
        };
        if let StepPhase::Check { guess } | StepPhase::Result { guess, .. } = self.phase {
            add(Role::Guess, task.shape(guess), format!("your guess: {}", task.quantity.written(guess)));
        }
        match self.phase {
            StepPhase::Explore | StepPhase::Finished => {}
            _ if task.has_mark => add(Role::Answer, Some(Shape::Spot(task.setup.aim_point())), "the mark".into()),
            StepPhase::Result { .. } => {
                add(Role::Answer, task.shape(task.answer), format!("answer: {}", task.quantity.written(task.answer)));
            }
            StepPhase::Predict | StepPhase::Check { .. } => {}
        }
        for (quantity, value) in readouts {
            let label = format!("{}: {}", quantity.label(), quantity.written(*value));
            add(Role::Named, quantity.shape(&self.setup, *value), label);
        }
        if self.step().draws(Drawn::SameWall) && self.setup.distance_m != FIRST_LOOK_M {
            let outline = pictured_wall(self.setup.distance_m / FIRST_LOOK_M);
            add(Role::Named, Some(outline), format!("as it looks from {FIRST_LOOK_M} m"));
        }
        if self.step().draws(Drawn::Band) {
            add(Role::Named, Some(self.setup.band()), "the band".into());
        }
        if self.step().draws(Drawn::Rings) {
            add(Role::Named, Some(self.setup.ring(1.0)), "R".into());
            let (share, name) = self.inner_circle();
            add(Role::Named, Some(self.setup.ring(share)), name);
        }
        marks
    }
}
