//! Learn: runs a lesson on the player's gun, and gives the range back as it was afterwards.

pub(super) mod panel;

use std::io;

use bevy::prelude::*;

use crate::{
    analysis::Setup,
    app::{
        frame::{InTurn, Opening, RangeSystems},
        gun::pace::Pace,
        library::Library,
        state::{
            AppState, DirectedSetup, Director, Launch, Navigate, Notices, Observer, OpenLink, Player, Presentation,
            Screen, Settings,
        },
    },
    lesson::{Control, Lesson, LessonRun, LessonSetup, Quantity, SideChart, StepPhase, WallMark},
    link::{Content, lesson_catalogue},
    platform::Exports,
    plugin::{GunInput, GunPose, GunState},
    report::worksheet::worksheet,
    sim::{Event, tan_deg},
    store::{OptionalNumber, text::slug},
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
    app.init_resource::<Lessons>().add_message::<LessonRequest>().add_plugins(panel::plugin);
    app.add_in_turn(OnEnter(AppState::Running), Opening, start);
    app.add_systems(OnEnter(Director::Lesson), resume)
        .add_systems(OnExit(Director::Lesson), give_back)
        .add_in_turn(Update, RangeSystems::Requests, (take_link, handle))
        .add_in_turn(Update, RangeSystems::Direct, direct.run_if(in_state(Director::Lesson)))
        .add_in_turn(Update, RangeSystems::React, hear_shots.run_if(in_state(Director::Lesson)));
}

#[derive(Message, Clone)]
pub(crate) enum LessonRequest {
    /// By its place in the course.
    Open(usize),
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

    /// The open lesson's place in the course, unless it is not one of them.
    pub fn place_in(&self, course: &[Lesson]) -> Option<usize> {
        let run = self.run.as_ref()?;
        course.iter().position(|lesson| *lesson == run.lesson)
    }

    fn open(&mut self, lesson: &Lesson, catalogue: &Catalogue, notices: &mut Notices) -> Option<&mut LessonRun> {
        let run = notices.check(LessonRun::new(lesson.clone(), catalogue))?;
        self.stop_firing();
        self.staged = None;
        self.complaint = None;
        self.visitor_catalogue = None;
        Some(self.run.insert(run))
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
            (LessonRequest::Back, _) => {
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

    fn save_worksheet(&self, whole_course: bool, library: &Library, exports: &Exports) {
        let (stem, lessons, catalogue) = match self.run.as_ref().filter(|_| !whole_course) {
            Some(run) => (
                slug(&format!("worksheet {}", run.lesson.title)),
                vec![run.lesson.clone()],
                self.visitor_catalogue.as_ref().unwrap_or(&library.catalogue).clone(),
            ),
            None => ("worksheet".into(), library.lessons.clone(), library.catalogue.clone()),
        };
        exports.save(stem, "html", move || {
            worksheet(&lessons, &catalogue).map(String::into_bytes).map_err(|error| io::Error::other(error.to_string()))
        });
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

fn start(launch: Res<Launch>, mut requests: MessageWriter<LessonRequest>, mut navigate: MessageWriter<Navigate>) {
    if let Some(place) = launch.lesson {
        requests.write(LessonRequest::Open(place));
        navigate.write(Navigate::Screen(Screen::Learn));
    }
}

fn take_link(mut links: MessageReader<OpenLink>, mut lessons: ResMut<Lessons>, mut notices: ResMut<Notices>) {
    for OpenLink(link) in links.read() {
        let Content::Lesson { lesson, step, files } = &link.content else { continue };
        let catalogue = lesson_catalogue(files);
        if let Some(run) = lessons.open(lesson, &catalogue, &mut notices) {
            run.go_to(*step);
            lessons.visitor_catalogue = Some(catalogue);
        }
    }
}

fn handle(
    mut requests: MessageReader<LessonRequest>,
    mut lessons: ResMut<Lessons>,
    library: Res<Library>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    exports: Res<Exports>,
) {
    let mut open = |lessons: &mut Lessons, lesson: Option<&Lesson>| {
        lesson.is_some_and(|lesson| lessons.open(lesson, &library.catalogue, &mut notices).is_some())
    };
    // A teacher who saves the open lesson sees the new version at once.
    if let Some(run) = lessons.run.as_ref().filter(|_| library.is_changed() && lessons.visitor_catalogue.is_none())
        && let Some(new) = library.lessons.iter().find(|new| new.id == run.lesson.id && **new != run.lesson)
    {
        open(&mut lessons, Some(new));
    }
    for request in requests.read() {
        match request {
            LessonRequest::Open(place) => {
                open(&mut lessons, library.lessons.get(*place));
            }
            LessonRequest::Try(lesson) => {
                if open(&mut lessons, Some(lesson)) {
                    lessons.visitor_catalogue = Some(library.catalogue.clone());
                }
            }
            LessonRequest::ForgetProgress => {
                settings.lessons.clear();
                open(&mut lessons, library.lessons.first());
            }
            LessonRequest::SaveWorksheet { whole_course } => lessons.save_worksheet(*whole_course, &library, &exports),
            _ => lessons.take(request),
        }
    }

    // Progress is kept by id, so a stranger's lesson of the same id must not count.
    if let Some(run) = lessons.run.as_ref().filter(|run| run.phase == StepPhase::Finished)
        && lessons.place_in(&library.lessons).is_some()
    {
        let best = settings.lessons.entry(run.lesson.id.clone()).or_default();
        *best = run.right_answers().max(*best);
    }
}

/// Opens the first lesson that has not been finished, if none is open.
fn resume(mut lessons: ResMut<Lessons>, library: Res<Library>, settings: Res<Settings>, mut notices: ResMut<Notices>) {
    let unfinished = library.lessons.iter().find(|lesson| !settings.lessons.contains_key(&lesson.id));
    if let Some(lesson) = unfinished.or(library.lessons.first()).filter(|_| lessons.run.is_none()) {
        lessons.open(lesson, &library.catalogue, &mut notices);
    }
}

fn presentation(run: &LessonRun, settings: &Settings) -> Presentation {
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
        shows_weapon: !settings.plain_pointer && !run.setup.has_pointer(),
        holds_fire: run.phase == StepPhase::Predict,
    }
}

fn direct(
    lessons: ResMut<Lessons>,
    player: Single<(&GunState, &GunPose, &mut GunInput), With<Player>>,
    settings: Res<Settings>,
    mut directed: ResMut<DirectedSetup>,
    mut shown_as: ResMut<Presentation>,
    mut observer: ResMut<Observer>,
    mut pace: ResMut<Pace>,
) {
    let (lessons, (state, pose, mut input)) = (lessons.into_inner(), player.into_inner());
    lessons.work_trigger(state, &mut input);
    let Some(run) = &mut lessons.run else { return };
    *shown_as = presentation(run, &settings);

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

fn hear_shots(mut lessons: ResMut<Lessons>, state: Single<&GunState, With<Player>>) {
    for entry in &state.log {
        if let (Event::Shot(shot), Some(run)) = (&entry.event, &mut lessons.run) {
            run.fired(shot);
        }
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
