//! What each module needs to put its things in a new view.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{
    ink::Inks,
    surface::{Surface, Surfaces},
    view::{InView, SCENERY},
};

pub(super) struct Stage<'a, 'w, 's> {
    pub commands: &'a mut Commands<'w, 's>,
    pub meshes: &'a mut Assets<Mesh>,
    pub surfaces: &'a Surfaces,
    /// The view's own, since they hold the measures of its wall.
    pub wall: MeshMaterial3d<Surface>,
    pub inks: Inks,
    pub view: Entity,
    /// `None` for the main view. Any other has a layer to itself.
    pub layers: Option<RenderLayers>,
}

impl Stage<'_, '_, '_> {
    pub fn mesh(&mut self, mesh: Mesh) -> Mesh3d {
        Mesh3d(self.meshes.add(mesh))
    }

    pub fn add(&mut self, thing: impl Bundle) {
        self.commands.spawn((thing, InView(self.view), self.layers.clone().unwrap_or_default()));
    }

    pub fn add_scenery(&mut self, thing: impl Bundle) {
        self.commands.spawn((thing, InView(self.view), self.layers.clone().unwrap_or(SCENERY)));
    }
}
