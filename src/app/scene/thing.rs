//! What the scene is made of. A thing is an entity with triangles, a finish and a `Transform`, in one view.

use bevy::prelude::*;

/// Triangles, laid out as the graphics card takes them. [`Solid`](super::solid::Solid) and [`Ink`](super::ink::Ink)
/// make them, each with its own numbers to a vertex.
#[derive(Component, Clone, Default)]
pub(super) struct Geometry {
    pub vertices: Vec<f32>,
    pub indices: Vec<u32>,
}

/// How a thing is drawn. Each has its own use for a vertex colour's alpha, and for the thing's [`Strength`].
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Geometry, Transform, Visible(true), Strength)]
pub(super) enum Finish {
    /// The alpha is how much haze it takes, and the strength is the glow of a hit.
    World,
    /// The same, with a grid on it.
    Wall,
    /// Its `Transform` is from the eye. The alpha is how much of the muzzle's flash reaches it, and the strength is
    /// the flash's.
    Held,
    /// Placed in the same way. The alpha times the strength is its opacity.
    HeldSeeThrough,
    /// It shows only where there is wall behind it.
    InkOnWall,
    InkInAir,
}

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Visible(pub bool);

/// From 0 to 1. It can change in every frame at no cost.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(super) struct Strength(pub f32);

/// A part of the place itself, which the main view leaves out when it looks from the side.
#[derive(Component)]
pub(super) struct Scenery;
