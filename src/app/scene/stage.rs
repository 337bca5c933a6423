//! What each module needs to put its things in a new view.

use bevy::prelude::*;

use super::view::InView;

pub(super) struct Stage<'a, 'w, 's> {
    pub commands: &'a mut Commands<'w, 's>,
    pub view: Entity,
    pub is_main: bool,
}

impl Stage<'_, '_, '_> {
    pub fn add(&mut self, thing: impl Bundle) {
        self.commands.spawn((thing, InView(self.view)));
    }
}
