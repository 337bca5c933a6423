//! Keeps the poster true to what is chosen while its dialog is open, and hands it on.

use bevy::prelude::*;

use super::DemoChoice;
use crate::{
    analysis::{Length, Setup, comparison::Comparison},
    app::{
        library::{Library, marked},
        state::{Dialog, EditedSetup, Notices, OpenLink, Panels, Player},
    },
    link::{Content, Link},
    platform::Exports,
    plugin::GunState,
    report::{picture::Picture, poster::Poster},
    weapon::{Catalogue, Loadout},
};

/// For the poster that is open.
#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PosterRequest {
    Copy,
    SavePng,
    SaveSvg,
    /// Saves its run, hole by hole.
    SaveGif,
    /// Opens its set-ups in Compare.
    Compare,
}

/// `None` while the dialog is closed.
#[derive(Resource, Default)]
pub(crate) struct ShownPoster(Option<(Poster, Picture)>);

impl ShownPoster {
    pub fn show(&mut self, poster: Poster) {
        let picture = poster.picture();
        self.0 = Some((poster, picture));
    }

    pub fn picture(&self) -> Option<&Picture> {
        self.0.as_ref().map(|(_, picture)| picture)
    }
}

/// An edited weapon must not pass for the published one.
pub(super) fn to_show(own: &Setup, choice: &DemoChoice, catalogue: &Catalogue, seed: u64) -> Poster {
    let shown = Setup { build: marked(&own.build, catalogue), ..own.clone() };
    Poster::new(&shown, &choice.lineup(&own.build, catalogue), catalogue, seed)
}

pub(super) fn update(
    mut shown: ResMut<ShownPoster>,
    panels: Res<Panels>,
    own: Res<EditedSetup>,
    choice: Res<DemoChoice>,
    library: Res<Library>,
    player: Single<&GunState, With<Player>>,
) {
    if !panels.dialogs.has(&Dialog::Poster) {
        shown.0 = None;
    } else if shown.0.is_none() || own.is_changed() || choice.is_changed() {
        shown.show(to_show(&own, &choice, &library.catalogue, player.gun.seed()));
    }
}

pub(super) fn handle(
    mut requests: MessageReader<PosterRequest>,
    shown: Res<ShownPoster>,
    exports: Res<Exports>,
    own: Res<EditedSetup>,
    choice: Res<DemoChoice>,
    library: Res<Library>,
    mut notices: ResMut<Notices>,
    mut links: MessageWriter<OpenLink>,
) {
    for request in requests.read() {
        let Some((poster, picture)) = &shown.0 else { continue };
        match request {
            PosterRequest::Copy => exports.copy_picture(picture.to_svg()),
            PosterRequest::SavePng => exports.save_as_png(poster.file_stem(), picture.to_svg()),
            PosterRequest::SaveSvg => {
                let svg = picture.to_svg();
                exports.save(poster.file_stem(), "svg", move || Ok(svg.into()));
            }
            PosterRequest::SaveGif => {
                notices.begin_work("Making the GIF…");
                exports.save_as_gif(poster.file_stem(), poster.frames().collect());
            }
            // Opened as a link is, so that the user's own comparison is kept.
            PosterRequest::Compare => {
                let lineup = choice.lineup(&own.build, &library.catalogue);
                let unmarked = Poster::new(&own, &lineup, &library.catalogue, poster.seed);
                links.write(OpenLink(Link {
                    seed: Some(poster.seed),
                    content: Content::Comparison(comparison(&unmarked)),
                }));
            }
        }
    }
}

/// Compare has one distance for all, so the columns of a demo of distances become one loadout.
fn comparison(poster: &Poster) -> Comparison {
    let setups: Vec<Setup> = poster.columns.iter().map(|column| column.setup.clone()).collect();
    let mut comparison = Comparison::of(&setups);
    comparison.loadouts.dedup();
    if setups.iter().any(|setup| Loadout::from(setup.build.clone()).magazine != poster.shots) {
        comparison.length = Length::Shots(poster.shots);
    }
    comparison
}
