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

/// Where a view is drawn.
#[derive(Component, Default)]
pub(crate) struct Placement {
    pub is_shown: bool,
    pub pixels: URect,
    /// The [`Output`](super::render::Output) that it is in, if that is not the window.
    pub off_screen: Option<Entity>,
}

impl Placement {
    /// Its width over its height.
    pub(super) fn aspect(&self) -> f32 {
        let size = self.pixels.size().max(UVec2::ONE).as_vec2();
        size.x / size.y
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
