//! One demo: its guns, what they are given to do, and their common clock.
//!
//! The guns only ever play a take, which is a list of timed inputs. So the slow pass and a clip are the same take again.

use bevy::prelude::*;

use crate::{
    analysis::demo::metric::{Metric, Unit},
    app::{
        gun::{FiringLine, wall::TargetWall},
        state::DemoHand,
    },
    plugin::{GunState, PredictedPattern},
    recording::Frame,
    report::{
        picture::Picture,
        poster::{Column, Poster},
    },
    sim::{
        Angles, Input, PatternMode, Point,
        target::{BODY, HEAD},
    },
    weapon::units::Seconds,
};

/// Before the first shot of a take, and after its last, on the guns' clock.
const LEAD_S: f64 = 0.5;
const REST_S: f64 = 1.3;
const SLOW_SPEED: f64 = 0.25;
/// In the slow pass these two pauses are on the viewer's clock.
const SLOW_PAUSE_S: f64 = 0.4;
/// The user's pull is over once the trigger has been free for this long, and the next begins on clean walls.
const PULL_ENDS_S: f64 = 1.0;
/// A view frames no more than this much wall, as a share of the distance.
const WIDEST_FRAME: Rect = Rect { min: Vec2::new(-0.5, -0.5), max: Vec2::new(0.5, 1.0) };

/// What each gun is given, in the order of time.
#[derive(Default)]
struct Take {
    inputs: Vec<Vec<(f64, Input)>>,
    /// How many of those each has had.
    given: Vec<usize>,
    /// When the last trigger is let go. Infinite while the user holds it.
    ends_s: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    FullSpeed,
    Slow,
    /// Both have played, and the walls are left to be read.
    Over,
    /// The user has the hand. Until they first pull the trigger, the take is empty.
    Users,
}

/// It has its own copy of every set-up, so nothing that the user does meanwhile can change it.
pub(crate) struct Run {
    pub poster: Poster,
    pub(super) picture: Picture,
    /// One for each column.
    pub guns: Vec<Entity>,
    pub(super) pass: Pass,
    /// The view that the user has chosen to hear.
    pub(super) heard: Option<usize>,
    pub(super) time_s: f64,
    take: Take,
    /// The time up to which the guns have had their inputs. `None` if they have to start again.
    played_s: Option<f64>,
}

/// A column's gun as every take finds it: loaded, and aimed at the bullseye of a clean wall.
pub(super) fn fresh_gun(column: &Column, seed: u64) -> (GunState, PredictedPattern, TargetWall, FiringLine) {
    let wall = TargetWall { colour: Some(column.colour), ..default() };
    let pattern = PredictedPattern::new(PatternMode::Bounds);
    (GunState::of(column.setup.gun(seed)), pattern, wall, FiringLine(column.setup.distance_m))
}

/// The part of the wall that holds every column's holes, its first kick and the figure's hit zones, as shares of the distance.
pub(super) fn common_frame(poster: &Poster) -> Rect {
    let mut frame = Rect::default();
    for column in &poster.columns {
        let zones = [Point::new(2.0 * BODY.half_width_m, BODY.bottom_m), Point::new(0.0, 2.0 * HEAD.top_m)];
        let kick = column.trial.value(Metric::Kick, Unit::Metres).map(|peak_m| Point::new(0.0, peak_m));
        let holes = column.trial.holes(Metric::Climb).into_iter().flatten();
        for point in holes.chain(column.trial.path()).chain(kick).chain(zones) {
            let share = Vec2::new(point.x_m as f32, point.y_m as f32) / column.setup.distance_m as f32;
            frame = frame.union_point(share).union_point(share.with_x(-share.x));
        }
    }
    frame.intersect(WIDEST_FRAME)
}

impl Take {
    /// Each gun fires the poster's shots at its own rate, with a still hand.
    fn still(poster: &Poster) -> Self {
        let clicks = |column: &Column| {
            let clicks = column.setup.gun(poster.seed).clicks_for(poster.shots).into_iter();
            clicks.map(|(time_s, is_held)| (LEAD_S + time_s, Input::Trigger(is_held))).collect()
        };
        let inputs: Vec<Vec<_>> = poster.columns.iter().map(clicks).collect();
        Self { ends_s: inputs.iter().flatten().map(|(time_s, _)| *time_s).fold(LEAD_S, f64::max), inputs, ..default() }
    }

    fn add_to_all(&mut self, time_s: f64, input: Input) {
        self.inputs.iter_mut().for_each(|inputs| inputs.push((time_s, input.clone())));
    }
}

impl Run {
    pub(super) fn new(poster: Poster, guns: Vec<Entity>) -> Self {
        Self {
            take: Take::still(&poster),
            picture: poster.picture(),
            poster,
            guns,
            pass: Pass::FullSpeed,
            heard: None,
            time_s: 0.0,
            played_s: None,
        }
    }

    pub fn is_users(&self) -> bool {
        self.pass == Pass::Users
    }

    pub(super) fn has_take(&self) -> bool {
        self.take.inputs.iter().any(|inputs| !inputs.is_empty())
    }

    /// Whether the figures can be told: the take has been fired once.
    pub(super) fn has_fired(&self) -> bool {
        self.has_take() && (self.pass == Pass::Slow || self.time_s >= self.take.ends_s)
    }

    /// With the rest after it.
    pub(super) fn length_s(&self) -> f64 {
        self.take.ends_s + REST_S
    }

    pub(super) fn speed(&self) -> f64 {
        if self.pass == Pass::Slow { SLOW_SPEED } else { 1.0 }
    }

    /// First the baseline, and then the view that differs most from it.
    pub(super) fn heard(&self) -> usize {
        let usual = if self.pass == Pass::FullSpeed { None } else { self.poster.measure.most_different() };
        self.heard.or(usual).unwrap_or(0)
    }

    /// Going back starts the guns again.
    pub(super) fn seek(&mut self, time_s: f64) {
        self.played_s.take_if(|played_s| time_s < *played_s);
        self.time_s = time_s;
    }

    /// Leaves the whole take on the walls. A trigger that the user still holds is let go, and if they have fired
    /// nothing, the still hand's take comes back.
    pub(super) fn skip_to_end(&mut self) {
        if !self.has_take() {
            (self.take, self.pass, self.played_s) = (Take::still(&self.poster), Pass::Over, None);
        } else if self.is_users() {
            self.set_trigger(false);
        } else {
            self.pass = Pass::Over;
        }
        self.seek(self.time_s.max(self.length_s()));
    }

    /// The slow pass is cut short where the whole would take longer than firing the views one after another.
    fn slow_ends_s(&self) -> f64 {
        let all_s: f64 = self.poster.columns.iter().map(|column| column.trial.duration_s()).sum();
        let left_s = (all_s - (self.take.ends_s - LEAD_S)).max(0.0);
        (LEAD_S + left_s * SLOW_SPEED).min(self.take.ends_s) + SLOW_PAUSE_S * SLOW_SPEED
    }

    /// Moves on by a frame. Tells whether the demo has just come to its end.
    pub(super) fn advance(&mut self, frame_s: f64) -> bool {
        // Setting the views up can take a long frame, which must not swallow the first shots.
        let is_setting_up = self.pass == Pass::FullSpeed && self.time_s < LEAD_S / 2.0;
        self.time_s += if is_setting_up { frame_s.min(LEAD_S / 4.0) } else { frame_s * self.speed() };
        match self.pass {
            Pass::FullSpeed if self.time_s >= self.length_s() => {
                self.pass = Pass::Slow;
                self.seek(LEAD_S - SLOW_PAUSE_S * SLOW_SPEED);
                false
            }
            Pass::Slow if self.time_s >= self.slow_ends_s() => {
                self.skip_to_end();
                true
            }
            _ => false,
        }
    }

    fn is_in_pull(&self) -> bool {
        self.is_users() && self.has_take() && self.time_s < self.take.ends_s + PULL_ENDS_S
    }

    fn begin_empty_take(&mut self) {
        self.take = Take { inputs: vec![Vec::new(); self.guns.len()], ..default() };
        (self.pass, self.time_s, self.played_s) = (Pass::Users, LEAD_S, None);
    }

    fn set_trigger(&mut self, is_held: bool) {
        if is_held && !self.is_in_pull() {
            self.begin_empty_take();
        }
        if self.is_users() && is_held == self.take.ends_s.is_finite() {
            self.take.ends_s = if is_held { f64::INFINITY } else { self.time_s };
            self.take.add_to_all(self.time_s, Input::Trigger(is_held));
        }
    }

    /// What the hand did in the frame that has just passed, in the order in which the range's own gun takes it.
    /// Outside a pull the aim stays on the bullseye, so that every pull starts alike.
    pub(super) fn follow_hand(&mut self, moves: &[DemoHand], frame_s: f64) {
        let turns = moves.iter().filter_map(|it| if let DemoHand::Turn(by) = it { Some(*by) } else { None });
        let turn = turns.fold(Angles::ZERO, |sum, by| sum + by);
        if self.is_in_pull() && turn != Angles::ZERO {
            self.take.add_to_all(self.time_s - frame_s, Input::Turn(turn, Seconds(frame_s)));
        }
        for hand in moves {
            match *hand {
                DemoHand::Take if !self.is_users() => self.begin_empty_take(),
                DemoHand::Trigger(is_held) => self.set_trigger(is_held),
                DemoHand::Take | DemoHand::Turn(_) => {}
            }
        }
    }

    /// For each gun, the frame that brings it up to the present. Also tells whether they must start again first.
    pub(super) fn catch_up(&mut self) -> (Vec<Frame>, bool) {
        let starts_again = self.played_s.replace(self.time_s).is_none();
        if starts_again {
            self.take.given.clear();
        }
        self.take.given.resize(self.guns.len(), 0);
        let frame = |(inputs, given): (&Vec<(f64, Input)>, &mut usize)| {
            let due: Vec<_> =
                inputs[*given..].iter().take_while(|(time_s, _)| *time_s <= self.time_s).cloned().collect();
            *given += due.len();
            Frame { time_s: self.time_s, inputs: due, ..default() }
        };
        (self.take.inputs.iter().zip(&mut self.take.given).map(frame).collect(), starts_again)
    }
}
