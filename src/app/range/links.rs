//! Opens a link. It puts things in hand and on screen, and stores none of them.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::user_setup::LinkedSetup;
use crate::{
    analysis::Setup,
    app::{
        library::Library,
        state::{
            Compare, DemoChoice, GunRequest, Gunsmith, Launch, LessonRequest, Navigate, Notices, Observer, OpenLink,
            Screen, SetupChange, Tab, TrainRequest,
        },
    },
    link::Content,
};

pub(super) fn start(launch: Res<Launch>, mut links: MessageWriter<OpenLink>, mut notices: ResMut<Notices>) {
    if let Some(link) = launch.link.clone().and_then(|link| notices.check(link.map_err(|error| error.sentence()))) {
        links.write(OpenLink(link));
    }
}

/// Puts a link's set-up in the user's hands.
#[derive(SystemParam)]
pub(super) struct Handover<'w> {
    library: Res<'w, Library>,
    linked: ResMut<'w, LinkedSetup>,
    observer: ResMut<'w, Observer>,
    notices: ResMut<'w, Notices>,
    changes: MessageWriter<'w, SetupChange>,
    gun: MessageWriter<'w, GunRequest>,
}

impl Handover<'_> {
    fn take(&mut self, setup: &Setup, seed: Option<u64>) {
        if !self.library.catalogue.holds(&setup.build) {
            self.notices.tell("This link has brought its own weapon or attachments. Save in the Edit panel keeps one.");
        }
        self.linked.0 = Some(setup.clone());
        *self.observer = default();
        self.changes.write(SetupChange::Whole(setup.clone()));
        self.gun.write_batch(seed.map(GunRequest::Reseed).into_iter().chain([GunRequest::Clear]));
    }
}

pub(super) fn open(
    mut links: MessageReader<OpenLink>,
    mut handover: Handover,
    (mut compare, mut gunsmith, mut demo): (ResMut<Compare>, ResMut<Gunsmith>, ResMut<DemoChoice>),
    mut navigate: MessageWriter<Navigate>,
    mut lessons: MessageWriter<LessonRequest>,
    mut training: MessageWriter<TrainRequest>,
) {
    for OpenLink(link) in links.read() {
        match &link.content {
            Content::Setup(setup) => {
                handover.take(setup, link.seed);
                navigate.write_batch([Navigate::TakeOver, Navigate::Tab(Tab::Setup)]);
            }
            Content::Demo(setup, lineup) => {
                demo.0 = Some(lineup.clone());
                handover.take(setup, link.seed);
                navigate.write(Navigate::StartDemo);
            }
            Content::Spray(recording) => {
                let (title, header) = ("the spray in the link".to_owned(), &recording.header);
                handover.take(&Setup::recorded(&header.start, header.overlay), link.seed);
                training.write(TrainRequest::Challenge(title.clone(), Box::new(recording.clone())));
                navigate.write_batch([Navigate::Tab(Tab::Train), Navigate::Replay(title, Box::new(recording.clone()))]);
            }
            Content::Comparison(comparison) | Content::Ranking(comparison) => {
                compare.visit(comparison.clone());
                compare.seed = link.seed.unwrap_or(Compare::default().seed);
                if matches!(link.content, Content::Ranking(_)) {
                    // The ranking is the Gunsmith's. All of the link's loadouts are in Compare even so.
                    gunsmith.visit(comparison, compare.seed);
                    navigate.write(Navigate::Screen(Screen::Gunsmith));
                } else {
                    navigate.write(Navigate::Screen(Screen::Compare));
                }
            }
            Content::Lesson { lesson, step, files } => {
                handover.gun.write_batch(link.seed.map(GunRequest::Reseed));
                lessons.write(LessonRequest::Visit(Box::new(lesson.clone()), *step, files.clone()));
                navigate.write(Navigate::Screen(Screen::Learn));
            }
        }
    }
}
