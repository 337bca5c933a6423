//! Opens a link. It puts things in hand and on screen, and stores none of them.

use bevy::prelude::*;

use crate::{
    analysis::Setup,
    app::state::{
        Challenge, GunRequest, Launch, Navigate, Notices, Observer, OpenLink, Panels, Screen, SetupChange, Tab,
    },
    link::Content,
};

pub(super) fn start(launch: Res<Launch>, mut links: MessageWriter<OpenLink>, mut notices: ResMut<Notices>) {
    if let Some(link) = launch.link.clone().and_then(|link| notices.check(link.map_err(|error| error.sentence()))) {
        links.write(OpenLink(link));
    }
}

/// Puts a link's set-up in hand, and goes to its screen, with nothing open on top.
pub(super) fn open(
    mut links: MessageReader<OpenLink>,
    mut panels: ResMut<Panels>,
    mut observer: ResMut<Observer>,
    mut changes: MessageWriter<SetupChange>,
    mut gun: MessageWriter<GunRequest>,
    mut navigate: MessageWriter<Navigate>,
    mut challenges: MessageWriter<Challenge>,
    mut notices: ResMut<Notices>,
) {
    for OpenLink(link) in links.read() {
        let (setup, way_there) = match &link.content {
            Content::Setup(setup) => (Some(setup.clone()), vec![Navigate::TakeOver, Navigate::Tab(Tab::Setup)]),
            Content::Demo(setup, _) => (Some(setup.clone()), vec![Navigate::StartDemo]),
            Content::Spray(recording) => {
                let (title, header) = ("the spray in the link".to_owned(), &recording.header);
                challenges.write(Challenge(title.clone(), Box::new(recording.clone())));
                let replay = Navigate::Replay(title, Box::new(recording.clone()));
                (Some(Setup::recorded(&header.start, header.overlay)), vec![Navigate::Tab(Tab::Train), replay])
            }
            Content::Comparison(_) => (None, vec![Navigate::Screen(Screen::Compare)]),
            Content::Ranking(_) => (None, vec![Navigate::Screen(Screen::Gunsmith)]),
            Content::Lesson { is_class, .. } => {
                // They may speak of the user's own weapons.
                if *is_class {
                    *notices = default();
                }
                gun.write_batch(link.seed.map(GunRequest::Reseed));
                (None, vec![Navigate::Screen(Screen::Learn)])
            }
        };
        navigate.write_batch(way_there);
        *panels = default();
        let Some(setup) = setup else { continue };
        *observer = default();
        changes.write(SetupChange::Whole(setup));
        gun.write_batch(link.seed.map(GunRequest::Reseed).into_iter().chain([GunRequest::Clear]));
    }
}
