//! Learn: runs a lesson on the player's gun, and gives the range back as it was afterwards.

mod classroom;
pub(super) mod panel;

use bevy::prelude::*;

use crate::{
    analysis::Setup,
    app::{
        frame::{InTurn, Opening, RangeSystems},
        gun::pace::Pace,
        library::Library,
        state::{AppState, DirectedSetup, Director, InClass, Observer, Player, Presentation, Settings},
    },
    lesson::{
        self, Control, Drawn, Lesson, LessonRun, LessonSetup, PICTURED_WALL, Quantity, SideChart, StepPhase, WallMark,
    },
    plugin::{GunInput, GunPose, GunState},
    report::worksheet::Versions,
    sim::{Event, tan_deg},
    store::OptionalNumber,
    view::CameraMode,
    weapon::Catalogue,
};

/// With no mouse to bring it back, an aim that the kick has left high returns by itself after this long.
const RETURN_S: f64 = 1.5;
/// While the learner can move the wall, an observer keeps this much of the lane in view.
pub(crate) const LANE_M: f64 = 40.0;
/// The side view shows this many times the lane, which leaves room for the labels behind the wall.
const LABEL_ROOM: f64 = 1.15;
/// While the learner can tilt the ray, an observer keeps the wall in view up to this share of the lane's length.
const TILT_ROOM: f64 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lessons>()
        .init_resource::<classroom::Seeds>()
        .add_message::<LessonRequest>()
        .add_plugins(panel::plugin);
    app.add_in_turn(OnEnter(AppState::Running), Opening, classroom::start);
    app.add_systems(OnEnter(Director::Lesson), classroom::resume)
        .add_systems(OnExit(Director::Lesson), give_back)
        .add_in_turn(Update, RangeSystems::Requests, (classroom::take_link, classroom::handle))
        .add_in_turn(Update, RangeSystems::Direct, direct.run_if(in_state(Director::Lesson)))
        .add_in_turn(Update, RangeSystems::React, hear_shots.run_if(in_state(Director::Lesson)));
}

#[derive(Message, Clone)]
pub(crate) enum LessonRequest {
    /// By its id.
    Open(String),
    /// The open one, from its start and with nothing answered.
    Restart,
    /// Ends an endless one.
    Finish,
    /// One that has been opened from a file.
    Try(Box<Lesson>),
    /// The learner has moved a control.
    Adjust(Box<LessonSetup>),
    /// Holds the trigger until the weapon stops, or lets go of it.
    ToggleFire,
    Ask,
    Predict(String),
    /// To the second try if one is due, and else to the next step.
    Next,
    Back,
    /// Of the open lesson, unless of them all.
    SaveWorksheet {
        whole_course: bool,
        versions: Versions,
    },
    ForgetProgress,
}

/// The Fire button, which holds the trigger until the weapon stops.
#[derive(Clone, Copy, Default, PartialEq)]
enum FireButton {
    #[default]
    Up,
    JustPressed,
    Holding,
    JustReleased,
}

/// What the range was last set up for.
struct Staged {
    setup: LessonSetup,
    round: u64,
    phase: StepPhase,
}

#[derive(Resource, Default)]
pub(crate) struct Lessons {
    /// It stays where it is while the user is on another screen.
    pub run: Option<LessonRun>,
    /// Why the last prediction could not be read.
    pub complaint: Option<String>,
    pub readouts: Vec<(Quantity, f64)>,
    pub marks: Vec<WallMark>,
    /// For a lesson from a link or an opened file, the weapons that it may name. It follows no file of the course.
    pub visitor_catalogue: Option<Catalogue>,
    fire_button: FireButton,
    staged: Option<Staged>,
}

impl Lessons {
    pub fn is_firing(&self) -> bool {
        matches!(self.fire_button, FireButton::JustPressed | FireButton::Holding)
    }

    /// The open lesson, while the range is set up for it.
    pub fn on_stage(&self) -> Option<&LessonRun> {
        self.run.as_ref().filter(|_| self.staged.is_some())
    }

    /// Goes back to what was open before a link's lesson.
    pub fn put_back(&mut self, own: Self) {
        self.stop_firing();
        *self = Self { staged: None, fire_button: self.fire_button, ..own };
    }

    fn stop_firing(&mut self) {
        if self.is_firing() {
            self.fire_button = FireButton::JustReleased;
        }
    }

    /// For the requests that go on within the open lesson.
    fn take(&mut self, request: &LessonRequest) {
        let Some(run) = &mut self.run else { return };
        match (request, run.phase) {
            (LessonRequest::Adjust(setup), StepPhase::Explore) => run.setup = (**setup).clone(),
            (LessonRequest::Predict(typed), StepPhase::Predict) => self.complaint = run.predict(typed).err(),
            (LessonRequest::Ask, StepPhase::Explore) => {
                run.ask();
                self.complaint = None;
                self.stop_firing();
            }
            (LessonRequest::Next, phase) if matches!(phase, StepPhase::Result { .. }) || run.is_answered() => {
                run.next();
                self.stop_firing();
            }
            (LessonRequest::Finish, _) => run.finish(),
            (LessonRequest::Back, _) if run.can_go_back() => {
                run.back();
                self.complaint = None;
                self.stop_firing();
            }
            (LessonRequest::ToggleFire, StepPhase::Predict) => {}
            (LessonRequest::ToggleFire, _) if self.is_firing() => self.stop_firing(),
            (LessonRequest::ToggleFire, _) => self.fire_button = FireButton::JustPressed,
            _ => {}
        }
    }

    fn work_trigger(&mut self, gun: &GunState, input: &mut GunInput) {
        self.fire_button = match self.fire_button {
            FireButton::Up => FireButton::Up,
            FireButton::JustPressed => {
                input.set_trigger(true);
                FireButton::Holding
            }
            FireButton::Holding if gun.is_firing() => FireButton::Holding,
            FireButton::Holding | FireButton::JustReleased => {
                input.set_trigger(false);
                FireButton::Up
            }
        };
    }
}

fn presentation(run: &LessonRun, is_in_field: bool) -> Presentation {
    let is_exploring = run.phase == StepPhase::Explore;
    let may_change = |control| is_exploring && run.step().controls.contains(&control);
    let length_m = run.setup.distance_m.max(if may_change(Control::Distance) { LANE_M } else { 0.0 });
    let aim = if is_exploring { run.setup.angle } else { run.task().setup.angle };
    Presentation {
        zoom: run.setup.zoom,
        grid_m: Some(run.lesson.grid_m.number_or(1.0)),
        lane_m: if run.setup.camera == CameraMode::Side { LABEL_ROOM * length_m } else { length_m },
        height_m: length_m * if may_change(Control::Pitch) { TILT_ROOM } else { tan_deg(aim.pitch_deg) },
        aside_m: length_m * tan_deg(aim.yaw_deg),
        frames_pattern: !(may_change(Control::Pitch) || may_change(Control::Distance)) || run.setup.overlay.is_some(),
        shows_chart: run.figure() != SideChart::Hidden,
        // The pointer fires no spray to slow down.
        shows_transport: !run.setup.has_pointer(),
        shows_pattern: run.setup.overlay.is_some() && !run.hides_answer(),
        shows_weapon: !is_in_field && !run.setup.has_pointer(),
        is_in_field,
        wall: run.step().draws(Drawn::SameWall).then_some(PICTURED_WALL),
        holds_fire: run.phase == StepPhase::Predict,
    }
}

fn direct(
    lessons: ResMut<Lessons>,
    player: Single<(&GunState, &GunPose, &mut GunInput), With<Player>>,
    settings: Res<Settings>,
    in_class: Res<InClass>,
    mut directed: ResMut<DirectedSetup>,
    mut shown_as: ResMut<Presentation>,
    mut observer: ResMut<Observer>,
    mut pace: ResMut<Pace>,
) {
    let (lessons, (state, pose, mut input)) = (lessons.into_inner(), player.into_inner());
    lessons.work_trigger(state, &mut input);
    let Some(run) = &mut lessons.run else { return };
    *shown_as = presentation(run, in_class.0 || settings.plain_pointer);

    let aim_with = |setup: &Setup| setup.gun(0).eye().bullseye() + run.setup.angle;
    let is_left_high = !state.recovers() && !state.is_firing() && pose.aim != pose.hand;
    if is_left_high && pose.time_s > state.last_shot_s() + RETURN_S && !pace.paused {
        input.restart_at(0.0, aim_with(&run.setup.to_fire()));
    }

    let staged = Staged { setup: run.setup.clone(), round: run.round, phase: run.phase };
    let old = lessons.staged.as_ref().filter(|old| old.round == staged.round);
    if old.is_some_and(|old| old.setup == staged.setup && old.phase == staged.phase) {
        return;
    }
    if old.is_none() {
        *observer = Observer { walls_m: staged.setup.walls_m.clone(), ..default() };
        observer.switch(staged.setup.camera);
        pace.resume(&mut input);
    }
    let starts_afresh = old.is_none_or(|old| old.setup.build.weapon != staged.setup.build.weapon);
    if starts_afresh {
        input.restart();
    }
    if old.is_none_or(|old| old.setup != staged.setup) {
        input.restart_at(0.0, aim_with(directed.0.insert(staged.setup.to_fire())));
    }
    if starts_afresh {
        run.shots.clear();
    }
    lessons.readouts = run.readouts();
    lessons.marks = run.marks(&lessons.readouts);
    lessons.staged = Some(staged);
}

/// Progress is kept as soon as a shot has settled a try.
fn hear_shots(
    mut lessons: ResMut<Lessons>,
    mut settings: ResMut<Settings>,
    state: Single<&GunState, With<Player>>,
    library: Res<Library>,
) {
    for entry in &state.log {
        let (Event::Shot(shot), Some(run)) = (&entry.event, &mut lessons.run) else { continue };
        let was_awaited = matches!(run.phase, StepPhase::Check { .. });
        run.fired(shot);
        if !was_awaited {
            continue;
        }
        let key = classroom::progress_key(&run.lesson, &library);
        if run.is_complete() && key == run.lesson.id {
            let best = settings.lessons.entry(key.clone()).or_default();
            *best = lesson::tally(&run.answers).0.max(*best);
        }
        settings.steps.insert(key, run.answers.clone());
    }
}

fn give_back(
    mut lessons: ResMut<Lessons>,
    mut input: Single<&mut GunInput, With<Player>>,
    mut directed: ResMut<DirectedSetup>,
    mut presentation: ResMut<Presentation>,
    mut observer: ResMut<Observer>,
) {
    lessons.staged = None;
    lessons.fire_button = FireButton::Up;
    directed.0 = None;
    *presentation = default();
    *observer = default();
    input.set_trigger(false);
    input.restart();
}
