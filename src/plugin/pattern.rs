//! The pattern to come.

use bevy::prelude::*;

use super::orientation;
use crate::{session::prediction::Prediction, sim::PatternMode};

/// On a gun, the aim of each shot of a magazine fired with a still hand. It leaves out spread and drop.
///
/// The pattern follows the aim until a first shot pins it, and it then stays, so that the holes can be read against it.
/// It costs a run through the magazine whenever the aim moves, so add it only to guns whose pattern is shown.
///
/// ```
/// # use bevy::prelude::*;
/// # use recoil_range::PredictedPattern;
/// /// Where the pattern meets a wall 25 m down the lane.
/// fn points_on_wall(gun: Single<(&PredictedPattern, &GlobalTransform)>) -> Vec<Vec3> {
///     let (pattern, eye) = *gun;
///     let wall = InfinitePlane3d::new(Vec3::Z);
///     pattern.rays(eye).filter_map(|ray| ray.plane_intersection_point(Vec3::new(0.0, 0.0, -25.0), wall)).collect()
/// }
/// # bevy::ecs::system::assert_is_system(points_on_wall);
/// ```
#[derive(Component, Clone, Debug)]
pub struct PredictedPattern {
    pub(crate) prediction: Prediction,
    /// The mode in which the next tick is to draw the pattern afresh.
    redraw: Option<PatternMode>,
}

impl PredictedPattern {
    /// The average pattern, with every random kick at its mean. It is the one that a player can learn.
    pub fn nominal() -> Self {
        Self::new(PatternMode::Bounds)
    }

    /// The path that the next spray will really take, random kicks and all.
    pub fn exact() -> Self {
        Self::new(PatternMode::Random)
    }

    /// A ray for each shot, in order, from the gun's own `GlobalTransform`.
    pub fn rays(&self, gun: &GlobalTransform) -> impl Iterator<Item = Ray3d> {
        let (origin, facing) = (gun.translation(), gun.rotation());
        let marks = self.prediction.pattern.marks.iter();
        marks.map(move |mark| Ray3d::new(origin, facing * orientation(mark.aim, 0.0) * Dir3::NEG_Z))
    }

    /// Lets the pattern follow the aim again. It does nothing in the middle of a spray.
    pub fn unpin(&mut self) {
        self.redraw.get_or_insert(self.prediction.mode);
    }

    pub(crate) fn new(mode: PatternMode) -> Self {
        Self { prediction: Prediction::new(mode), redraw: None }
    }

    pub(crate) fn set_mode(&mut self, mode: PatternMode) {
        self.redraw = Some(mode);
    }

    pub(super) fn take_redraw(&mut self) -> Option<PatternMode> {
        self.redraw.take()
    }
}

/// The [`nominal`](Self::nominal) pattern.
impl Default for PredictedPattern {
    fn default() -> Self {
        Self::nominal()
    }
}
