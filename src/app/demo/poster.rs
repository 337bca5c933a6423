//! Keeps the poster true to what is chosen while its dialog is open, and hands it on.

use bevy::prelude::*;

use super::DemoChoice;
use crate::{
    analysis::{Length, Setup, comparison::Comparison},
    app::{
        library::Library,
        state::{Dialog, EditedSetup, OpenLink, Panels, Player},
    },
    link::{Content, Link},
    platform::Exports,
    plugin::GunState,
    report::{picture::Picture, poster::Poster},
    weapon::Loadout,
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

pub(super) fn update(
    mut shown: ResMut<ShownPoster>,
    panels: Res<Panels>,
    own: Res<EditedSetup>,
    choice: Res<DemoChoice>,
    library: Res<Library>,
    player: Single<&GunState, With<Player>>,
) {
    if panels.dialog != Some(Dialog::Poster) {
        shown.0 = None;
    } else if shown.0.is_none() || own.is_changed() || choice.is_changed() {
        let lineup = choice.lineup(&own.build, &library.catalogue);
        shown.show(Poster::new(&own, &lineup, &library.catalogue, player.gun.seed()));
    }
}

pub(super) fn handle(
    mut requests: MessageReader<PosterRequest>,
    shown: Res<ShownPoster>,
    exports: Res<Exports>,
    mut panels: ResMut<Panels>,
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
            PosterRequest::SaveGif => exports.save_as_gif(poster.file_stem(), poster.frames().collect()),
            // Opened as a link is, so that the user's own comparison is kept.
            PosterRequest::Compare => {
                panels.dialog = None;
                links.write(OpenLink(Link {
                    seed: Some(poster.seed),
                    content: Content::Comparison(comparison(poster)),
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
