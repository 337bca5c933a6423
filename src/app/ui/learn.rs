//! Runs a lesson on the range, and gives the range back as it was afterwards.

use bevy::prelude::*;

use super::{Layout, Screen};
use crate::{
    analysis::lesson::{CameraMode as Camera, Control, LessonRun, LessonSetup, Quantity, StepPhase},
    app::{
        Call, RangeSystems,
        camera::Observer,
        library::Library,
        notices::Notices,
        range::{Happened, Range, Setup},
        settings::Settings,
    },
    sim::Input,
    store::OptionalNumber,
};

const RETURN_S: f64 = 1.5;

#[derive(Resource, Default)]
pub(in crate::app) struct Learn {
    pub(super) walk: Option<LessonRun>,
    /// The lesson to open next, by its place in the course.
    pub(super) wanted: Option<usize>,
    pub(super) typed: String,
    pub(super) complaint: Option<String>,
    /// The Fire button holds the trigger until the weapon stops.
    pub(super) firing: bool,
    pub(super) readouts: Vec<(Quantity, f64)>,
    was_firing: bool,
    /// The stage as the range has it, with its step and whether it is the question's.
    applied: Option<(LessonSetup, (usize, bool))>,
    own: Option<Setup>,
}

impl Learn {
    fn open(&self) -> Option<&LessonRun> {
        self.walk.as_ref().filter(|_| self.own.is_some())
    }

    pub fn is_open(&self) -> bool {
        self.open().is_some()
    }

    /// The user's own set-up, while a lesson has the range.
    pub fn own_setup(&mut self) -> Option<&mut Setup> {
        self.own.as_mut()
    }

    pub fn hides_weapon(&self, settings: &Settings) -> bool {
        self.is_open() && settings.plain_pointer
    }

    pub fn zoom(&self) -> f64 {
        self.open().map_or(1.0, |walk| walk.stage.zoom)
    }

    pub fn grid_m(&self) -> Option<f64> {
        self.open().map(|walk| walk.lesson.grid_m.number_or(1.0))
    }

    pub fn hides_answer(&self) -> bool {
        self.open().is_some_and(LessonRun::hides_answer)
    }

    pub fn shows_overlay(&self) -> bool {
        self.open().is_none_or(|walk| walk.stage.overlay.is_some() && !walk.hides_answer())
    }

    /// The length of lane that an observer keeps in view, so that a change of distance is seen as one.
    pub fn longest_m(&self) -> f64 {
        self.open().filter(|walk| walk.step().controls.contains(&Control::Distance)).map_or(0.0, |_| 50.0)
    }
}

pub(super) fn plugin(app: &mut App) {
    let wanted = app.world().resource::<Call>().options.lesson.map(|number| number as usize - 1);
    if wanted.is_some() {
        app.world_mut().resource_mut::<Layout>().screen = Screen::Learn;
    }
    app.insert_resource(Learn { wanted, ..default() });
    app.add_systems(
        Update,
        ((choose_lesson, set_stage).chain().in_set(RangeSystems::Direct), hear_shots.in_set(RangeSystems::React)),
    );
}

fn choose_lesson(
    mut learn: ResMut<Learn>,
    layout: Res<Layout>,
    library: Res<Library>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    if layout.screen != Screen::Learn {
        return;
    }
    let lessons = &library.lessons;
    let first_unfinished = || lessons.iter().position(|lesson| !settings.lessons.contains_key(&lesson.id)).unwrap_or(0);
    // A teacher who saves the open lesson sees the new version at once.
    let edited = learn
        .walk
        .as_ref()
        .filter(|_| library.is_changed() || learn.own.is_none())
        .and_then(|walk| lessons.iter().position(|lesson| lesson.id == walk.lesson.id && *lesson != walk.lesson));
    let wanted = learn.wanted.take().or(edited).or_else(|| learn.walk.is_none().then(first_unfinished));
    if let Some(walk) =
        wanted.and_then(|index| notices.check(LessonRun::new(lessons.get(index)?.clone(), &library.catalogue)))
    {
        (learn.walk, learn.applied) = (Some(walk), None);
    }
    if let Some(walk) = learn.walk.as_ref().filter(|walk| walk.phase == StepPhase::Finished) {
        let best = settings.lessons.entry(walk.lesson.id.clone()).or_default();
        *best = walk.right_answers.max(*best);
    }
}

fn set_stage(
    mut learn: ResMut<Learn>,
    mut layout: ResMut<Layout>,
    mut setup: ResMut<Setup>,
    mut range: ResMut<Range>,
    mut observer: ResMut<Observer>,
) {
    let learn = &mut *learn;
    let walk = learn.walk.as_mut().filter(|_| layout.screen == Screen::Learn);
    layout.holds_fire = walk.as_ref().is_some_and(|walk| walk.phase == StepPhase::Predict);
    learn.firing &= walk.is_some() && (!learn.was_firing || range.live.gun.is_firing());
    if std::mem::replace(&mut learn.was_firing, learn.firing) != learn.firing {
        range.send(Input::Trigger(learn.firing));
    }
    let Some(walk) = walk else {
        if let Some(own) = learn.own.take() {
            (*setup, *observer, learn.applied) = (own, Observer::default(), None);
            range.send(Input::Clear);
        }
        return;
    };
    learn.own.get_or_insert_with(|| setup.clone());
    // With no mouse to bring it back, an aim that the kick has left high returns by itself.
    let gun = &range.live.gun;
    let is_left_high = !gun.recovers()
        && !gun.is_firing()
        && gun.pose(gun.now_s()).kick.length() > 0.0
        && gun.now_s() > gun.last_shot_s() + RETURN_S;
    if is_left_high && !range.paused {
        range.send(Input::Ready(0.0, setup.gun(0).pose(0.0).aim + walk.stage.angle));
    }
    let (stage, part) = (&walk.stage, (walk.index, walk.phase != StepPhase::Explore));
    if learn.applied.as_ref().is_some_and(|applied| applied.0 == *stage && applied.1 == part) {
        return;
    }
    let old = learn.applied.replace((stage.clone(), part));
    let is_new_part = old.as_ref().is_none_or(|old| old.1 != part);
    if is_new_part {
        observer.switch(Camera::FirstPerson);
        observer.switch(stage.camera);
        observer.walls_m.clone_from(&stage.walls_m);
        range.resume();
    }
    if is_new_part || old.is_some_and(|old| old.0.build.weapon != stage.build.weapon) {
        range.send(Input::Clear);
        walk.shots.clear();
    }
    *setup = Setup { overlay: stage.overlay.unwrap_or_default(), ..Setup::of(&stage.scenario()) };
    range.send(Input::Ready(0.0, setup.gun(0).pose(0.0).aim + stage.angle));
    learn.readouts =
        walk.lesson.steps[walk.index].readouts.iter().map(|quantity| (*quantity, quantity.of(stage))).collect();
}

fn hear_shots(mut learn: ResMut<Learn>, layout: Res<Layout>, mut happened: MessageReader<Happened>) {
    for shot in happened.read().filter_map(Happened::shot) {
        learn.walk.iter_mut().filter(|_| layout.screen == Screen::Learn).for_each(|walk| walk.fired(shot));
    }
}
