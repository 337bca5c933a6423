//! A learner's way through one lesson: explore, predict, fire, see, and after a miss try once more.

use super::{
    Drawn, Lesson, LessonSetup, Quantity, SideChart, Step, Task,
    hint::hint,
    marks::{Role, Shape, WallMark},
    scene::AimDeg,
};
use crate::{
    sim::{Angles, Shot},
    store::Bounded,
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
    steps: Vec<PreparedStep>,
}

#[derive(Clone, Debug)]
struct PreparedStep {
    explore: LessonSetup,
    tries: Vec<Task>,
    /// `None` until its question has been answered for good.
    was_right: Option<bool>,
}

impl LessonRun {
    pub fn new(lesson: Lesson, catalogue: &Catalogue) -> Result<Self, LookupError> {
        let prepare = |step: &Step| {
            Ok(PreparedStep {
                explore: LessonSetup::set(&lesson, catalogue, &[&step.scene])?,
                tries: Task::tries(&lesson, step, catalogue)?,
                was_right: None,
            })
        };
        let steps: Vec<PreparedStep> = lesson.steps.iter().map(prepare).collect::<Result<_, LookupError>>()?;
        let (setup, phase) = (steps[0].explore.clone(), StepPhase::Explore);
        Ok(Self { lesson, index: 0, phase, setup, shots: Vec::new(), attempt: 0, hint: None, round: 0, steps })
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn task(&self) -> &Task {
        &self.steps[self.index].tries[self.attempt]
    }

    /// A step counts once, however often it is answered, and at either try.
    pub fn right_answers(&self) -> usize {
        self.steps.iter().filter(|step| step.was_right == Some(true)).count()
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
            && self.attempt + 1 < self.steps[self.index].tries.len()
    }

    /// Whether the step has been answered, so that the learner may leave it without answering again.
    pub fn is_answered(&self) -> bool {
        self.steps[self.index].was_right.is_some()
    }

    pub fn can_go_back(&self) -> bool {
        self.index > 0 || self.phase != StepPhase::Explore
    }

    /// Begins to explore the step with this index, or finishes if there is none.
    pub fn go_to(&mut self, index: usize) {
        if index >= self.steps.len() {
            self.phase = StepPhase::Finished;
            return;
        }
        self.index = index;
        self.attempt = 0;
        self.hint = None;
        self.explore();
    }

    fn explore(&mut self) {
        self.begin(StepPhase::Explore, self.steps[self.index].explore.clone());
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
        let answer = self.task().answer();
        let right = self.task().accepts(guess, answer);
        self.hint = (!right).then(|| hint(self.task(), guess, answer));
        self.phase = StepPhase::Result { guess, answer, right };
        if !self.offers_another_try() {
            let was_right = &mut self.steps[self.index].was_right;
            *was_right = Some(right || *was_right == Some(true));
        }
    }

    /// Goes on to the second try if one is due, and else to the next step.
    pub fn next(&mut self) {
        if self.offers_another_try() {
            self.attempt += 1;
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
            // The first try's answer has been seen, so the question comes back with its fresh numbers.
            StepPhase::Result { .. } if self.offers_another_try() => {
                self.attempt += 1;
                self.explore();
            }
            StepPhase::Result { .. } | StepPhase::Finished => self.go_to(self.index),
        }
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
            StepPhase::Result { answer, .. } => {
                add(Role::Answer, task.shape(answer), format!("answer: {}", task.quantity.written(answer)));
            }
            StepPhase::Predict | StepPhase::Check { .. } => {}
        }
        for (quantity, value) in readouts {
            let label = format!("{}: {}", quantity.label(), quantity.written(*value));
            add(Role::Named, quantity.shape(&self.setup, *value), label);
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
