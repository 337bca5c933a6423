//! Opens lessons where they were left, and saves their worksheets.

use std::io;

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::TryRng;

use super::{LessonRequest, Lessons};
use crate::{
    app::{
        library::Library,
        state::{InClass, Launch, Navigate, Notices, OpenLink, Screen, Settings},
    },
    lesson::{self, Lesson, LessonRun, PRACTICE},
    link::{Content, lesson_catalogue},
    platform::Exports,
    report::worksheet::{Versions, worksheet},
    sim::Stream,
    store::text::slug,
    weapon::Catalogue,
};

/// Where the numbers of questions come from. Only `--seed` fixes them, so each pupil with one link gets others.
#[derive(Resource, Default)]
pub(super) struct Seeds(u64);

/// The name under which a lesson's steps are kept. A stranger's lesson of the same id must not count as the course's.
pub(super) fn progress_key(lesson: &Lesson, library: &Library) -> String {
    let is_listed = library.lessons.contains(lesson) || *lesson == *PRACTICE;
    if is_listed { lesson.id.clone() } else { format!("{}: {}", lesson.id, lesson.title) }
}

#[derive(SystemParam)]
pub(super) struct Classroom<'w> {
    lessons: ResMut<'w, Lessons>,
    seeds: ResMut<'w, Seeds>,
    settings: ResMut<'w, Settings>,
    notices: ResMut<'w, Notices>,
    library: Res<'w, Library>,
    in_class: Res<'w, InClass>,
}

/// Where a lesson opens.
#[derive(Clone, Copy)]
enum Opens {
    Start,
    /// Where it was left, unless all of it has been answered.
    WhereLeft,
    /// At this step, with the answers so far.
    Step(usize),
}

impl Classroom<'_> {
    fn next_seed(&mut self) -> u64 {
        self.seeds.0 = Stream::new(self.seeds.0).bits();
        self.seeds.0
    }

    /// `visitors` is the catalogue of a lesson that is none of the course's.
    fn open(&mut self, lesson: &Lesson, visitors: Option<Catalogue>, from: Opens) {
        let seed = self.next_seed();
        let run = LessonRun::new(lesson.clone(), visitors.as_ref().unwrap_or(&self.library.catalogue), seed);
        let Some(fresh) = self.notices.check(run) else { return };
        let mut run = fresh.clone();
        run.resume(self.settings.steps.get(&progress_key(lesson, &self.library)).map_or(&[], Vec::as_slice));
        match from {
            Opens::Step(step) => run.go_to(step),
            Opens::WhereLeft if !run.is_complete() && !lesson.endless => {}
            Opens::WhereLeft | Opens::Start => run = fresh,
        }
        self.lessons.put_back(Lessons { run: Some(run), visitor_catalogue: visitors, ..default() });
    }

    fn open_listed(&mut self, is_wanted: impl Fn(&Lesson, &Settings) -> bool, from: Opens) {
        let listed = lesson::in_order(&self.library.lessons, self.in_class.0);
        let found = listed.iter().find(|lesson| is_wanted(lesson, &self.settings)).or(listed.first());
        if let Some(lesson) = found.map(|lesson| (*lesson).clone()) {
            self.open(&lesson, None, from);
        }
    }

    fn save_worksheet(&mut self, whole_course: bool, versions: Versions, exports: &Exports) {
        let (seed, library) = (self.next_seed(), &self.library);
        let (stem, lessons, catalogue) = match self.lessons.run.as_ref().filter(|_| !whole_course) {
            Some(run) => {
                let catalogue = self.lessons.visitor_catalogue.as_ref().unwrap_or(&library.catalogue);
                (slug(&format!("worksheet {}", run.lesson.title)), vec![run.lesson.clone()], catalogue.clone())
            }
            None => {
                let listed = lesson::in_order(&library.lessons, self.in_class.0).into_iter();
                ("worksheet".into(), listed.filter(|it| !it.endless).cloned().collect(), library.catalogue.clone())
            }
        };
        let page =
            move || worksheet(&lessons, &catalogue, versions, seed).map(String::into_bytes).map_err(io::Error::other);
        exports.save(stem, "html", page);
    }
}

pub(super) fn start(
    launch: Res<Launch>,
    library: Res<Library>,
    mut seeds: ResMut<Seeds>,
    mut requests: MessageWriter<LessonRequest>,
    mut navigate: MessageWriter<Navigate>,
) {
    seeds.0 = launch.seed.unwrap_or_else(|| rand::rngs::SysRng.try_next_u64().unwrap_or(1));
    if let Some(lesson) = launch.lesson.and_then(|place| library.lessons.get(place)) {
        requests.write(LessonRequest::Open(lesson.id.clone()));
        navigate.write(Navigate::Screen(Screen::Learn));
    }
}

pub(super) fn take_link(mut links: MessageReader<OpenLink>, mut classroom: Classroom) {
    for OpenLink(link) in links.read() {
        let Content::Lesson { lesson, step, files, .. } = &link.content else { continue };
        let from = if *step == 0 && !lesson.endless { Opens::WhereLeft } else { Opens::Step(*step) };
        classroom.open(lesson, Some(lesson_catalogue(files)), from);
    }
}

pub(super) fn handle(mut requests: MessageReader<LessonRequest>, mut classroom: Classroom, exports: Res<Exports>) {
    // A teacher who saves the open lesson sees the new version at once.
    let Classroom { lessons, library, .. } = &classroom;
    if let Some(run) = lessons.run.as_ref().filter(|_| library.is_changed() && lessons.visitor_catalogue.is_none())
        && let Some(new) = library.lessons.iter().find(|new| new.id == run.lesson.id && **new != run.lesson).cloned()
    {
        classroom.open(&new, None, Opens::Start);
    }
    for request in requests.read() {
        match request {
            LessonRequest::Open(id) => classroom.open_listed(|lesson, _| lesson.id == *id, Opens::WhereLeft),
            LessonRequest::Try(lesson) => {
                classroom.open(lesson, Some(classroom.library.catalogue.clone()), Opens::Start)
            }
            LessonRequest::Restart => {
                let Some(lesson) = classroom.lessons.run.as_ref().map(|run| run.lesson.clone()) else { continue };
                let key = progress_key(&lesson, &classroom.library);
                classroom.settings.steps.insert(key, Vec::new());
                classroom.open(&lesson, classroom.lessons.visitor_catalogue.clone(), Opens::Start);
            }
            LessonRequest::ForgetProgress => {
                classroom.settings.lessons.clear();
                classroom.settings.steps.clear();
                classroom.open_listed(|_, _| true, Opens::Start);
            }
            &LessonRequest::SaveWorksheet { whole_course, versions } => {
                classroom.save_worksheet(whole_course, versions, &exports);
            }
            _ => classroom.lessons.take(request),
        }
    }
}

/// Opens the first lesson that has not been finished, if none is open.
pub(super) fn resume(mut classroom: Classroom) {
    if classroom.lessons.run.is_none() {
        let is_unfinished =
            |lesson: &Lesson, settings: &Settings| !lesson.endless && !settings.lessons.contains_key(&lesson.id);
        classroom.open_listed(is_unfinished, Opens::WhereLeft);
    }
}
