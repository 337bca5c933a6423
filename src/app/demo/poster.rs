//! What can be done with the demo's poster.

use bevy::prelude::*;

use super::{Demo, DemoChoice};
use crate::{
    analysis::{Length, Setup, comparison::Comparison},
    app::{
        library::Library,
        state::{EditedSetup, OpenLink},
    },
    link::{Content, Link},
    platform::Exports,
    report::poster::Poster,
    weapon::Loadout,
};

#[derive(Message, Clone, Copy, PartialEq, Eq)]
pub(super) enum PosterRequest {
    Copy,
    SavePng,
    SaveSvg,
    /// Opens its set-ups in Compare.
    Compare,
}

pub(super) fn handle(
    mut requests: MessageReader<PosterRequest>,
    demo: Res<Demo>,
    exports: Res<Exports>,
    own: Res<EditedSetup>,
    choice: Res<DemoChoice>,
    library: Res<Library>,
    mut links: MessageWriter<OpenLink>,
) {
    for request in requests.read() {
        let Some(run) = &demo.run else { continue };
        let (poster, svg) = (&run.poster, run.picture.to_svg());
        match request {
            PosterRequest::Copy => exports.copy_picture(svg),
            PosterRequest::SavePng => exports.save_as_png(poster.file_stem(), svg),
            PosterRequest::SaveSvg => exports.save(poster.file_stem(), "svg", move || Ok(svg.into())),
            // Opened as a link is, so that the user's own comparison is kept.
            PosterRequest::Compare => {
                let lineup = choice.lineup(&own.build, &library.catalogue);
                let unmarked = Poster::new(&own, &lineup, &library.catalogue, poster.seed, 0.0);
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
