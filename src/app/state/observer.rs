//! The choice of camera, and where an observer's camera is.

use bevy::prelude::*;

use crate::{plugin::orientation, sim::Angles, view::CameraMode};

pub(crate) const OBSERVER_FIELD_DEG: f32 = 40.0;
const SIDE_LOOK: Angles = Angles::new(-90.0, 0.0);
/// From behind the shooter's right shoulder.
const ORBIT_LOOK: Angles = Angles::new(-42.0, -12.0);
/// A drag over the view's whole height turns the camera this far.
const DRAG_DEG: f64 = 120.0;
const STEEPEST_DEG: f64 = 85.0;
const SPAN_LIMITS_M: (f32, f32) = (0.5, 8_000.0);

#[derive(Resource, Clone, PartialEq)]
pub(crate) struct Observer {
    pub camera: CameraMode,
    /// Keeps the whole triangle in view.
    pub follow: bool,
    /// The distances of further, see-through walls.
    pub walls_m: Vec<f64>,
    pub look: Angles,
    pub centre: Vec3,
    /// The height that the view spans at its centre.
    pub span_m: f32,
}

impl Default for Observer {
    fn default() -> Self {
        Self {
            camera: CameraMode::FirstPerson,
            follow: true,
            walls_m: Vec::new(),
            look: Angles::ZERO,
            centre: Vec3::ZERO,
            span_m: 30.0,
        }
    }
}

impl Observer {
    pub fn is_first_person(&self) -> bool {
        self.camera == CameraMode::FirstPerson
    }

    pub fn switch(&mut self, camera: CameraMode) {
        // The free camera sets off from wherever the last observer was.
        self.follow = camera != CameraMode::Free || self.is_first_person();
        if self.follow {
            self.look = if camera == CameraMode::Side { SIDE_LOOK } else { ORBIT_LOOK };
        }
        self.camera = camera;
    }

    pub fn switch_to_next(&mut self) {
        self.switch(match self.camera {
            CameraMode::FirstPerson => CameraMode::Side,
            CameraMode::Side => CameraMode::Orbit,
            CameraMode::Orbit => CameraMode::Free,
            CameraMode::Free => CameraMode::FirstPerson,
        });
    }

    pub fn rotation(&self) -> Quat {
        orientation(self.look, 0.0)
    }

    /// From the centre back to the camera, which stands where its field of view takes in the span.
    pub fn backing(&self) -> Vec3 {
        self.rotation() * Vec3::Z * self.span_m / (2.0 * (OBSERVER_FIELD_DEG / 2.0).to_radians().tan())
    }

    /// `by` is a drag as a share of the view's height.
    pub fn drag(&mut self, by: Vec2, pans: bool) {
        if pans || self.camera == CameraMode::Side {
            self.follow = false;
            self.centre += self.rotation() * Vec3::new(-by.x, by.y, 0.0) * self.span_m;
            return;
        }
        let position = self.centre + self.backing();
        self.look += Angles::new(by.x.into(), (-by.y).into()) * DRAG_DEG;
        self.look.pitch_deg = self.look.pitch_deg.clamp(-STEEPEST_DEG, STEEPEST_DEG);
        // The free camera turns where it stands, and the orbit goes round its centre.
        if self.camera == CameraMode::Free {
            self.follow = false;
            self.centre = position - self.backing();
        }
    }

    pub fn zoom(&mut self, factor: f32) {
        self.follow = false;
        self.span_m = (self.span_m / factor).clamp(SPAN_LIMITS_M.0, SPAN_LIMITS_M.1);
    }

    /// Puts see-through walls at a quarter and a half of this distance, to the centimetre.
    pub fn add_walls(&mut self, distance_m: f64) {
        self.walls_m = [0.25, 0.5].map(|share| (distance_m * share * 100.0).round() / 100.0).into();
    }
}

/// A run condition.
pub(crate) fn is_first_person(observer: Res<Observer>) -> bool {
    observer.is_first_person()
}
