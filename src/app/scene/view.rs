//! A view is a camera on one gun, with its own copy of all that it draws. The range has one, and the demo several.

use bevy::prelude::*;

#[derive(Component)]
pub(crate) struct View {
    pub gun: Entity,
    /// Pixels to a point of its marks.
    pub ink_scale: f32,
    pub(super) shows_scenery: bool,
}

impl View {
    pub(super) fn of(gun: Entity) -> Self {
        Self { gun, ink_scale: 1.0, shows_scenery: true }
    }
}

/// On the range's own view, which the panels paint over.
#[derive(Component)]
pub(crate) struct MainView;

/// A component of the main view.
pub(crate) type OfMainView<'w, 's, T> = Single<'w, 's, &'static T, With<MainView>>;

/// On a thing, the view that draws it. It ends with that view.
#[derive(Component)]
#[relationship(relationship_target = Things)]
pub(super) struct InView(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = InView, linked_spawn)]
pub(super) struct Things(Vec<Entity>);
