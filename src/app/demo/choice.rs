//! What the user has chosen for the demo to compare.

use bevy::prelude::*;

use crate::{
    analysis::demo::Lineup,
    weapon::{Build, Catalogue},
};

/// `None` until the user or a link has chosen.
#[derive(Resource, Clone, Default, PartialEq)]
pub(crate) struct DemoChoice(pub Option<Lineup>);

impl DemoChoice {
    /// What the demo of this build would compare, with every list filled in.
    pub fn lineup(&self, build: &Build, catalogue: &Catalogue) -> Lineup {
        self.0.clone().unwrap_or_else(|| Lineup::suited_to(build)).filled(build, catalogue)
    }
}
