//! Where the view is taken from: the eye as it eases between stances and sights, and an observer who follows the fire.

use bevy::prelude::*;

use super::view::MainView;
use crate::{
    app::{
        gun::ShownGun,
        state::{Action, Controls, Observer, Presentation, Settings, Shortcut, ViewArea, settings::narrowed_deg},
    },
    sim::tan_deg,
    view::CameraMode,
};

/// A change closes all but 1/e of its way in 1/rate seconds.
const SIGHTS_RATE_PER_S: f64 = 16.0;
const STANCE_RATE_PER_S: f64 = 10.0;
const SETTLED: f64 = 1e-4;
/// A line is cut off this far in front of the camera.
const CLIP_DEPTH_M: f32 = 0.05;

/// The free camera flies this share of its span in a second.
const FLYING_SPANS_PER_S: f32 = 0.6;
/// A following observer's frame reaches up to the pattern's top, between these shares of the distance.
const TOP_SHARES: (f32, f32) = (0.38, 1.2);
const HEADROOM_M: f32 = 2.0;
/// The frame is this much larger than the triangle: along the lane from the side, along it otherwise, and in height.
const SIDE_MARGIN: f32 = 1.3;
const ORBIT_MARGIN: f32 = 1.25;
const HEIGHT_MARGIN: f32 = 1.7;
/// The frame's centre, as shares of the triangle's height and length.
const CENTRE_SHARES: (f32, f32) = (0.45, 0.46);
/// From the side, the ground lies at least this share of the frame below its centre.
const GROUND_SHARE: f32 = 0.2;

/// This frame's picture, and how the world maps onto it.
#[derive(Component)]
pub(crate) struct Viewpoint {
    pub position: Vec3,
    /// The sight's, a lesson's and a pinch's magnification together.
    pub zoom: f64,
    /// The first person's vertical field of view at that zoom.
    pub field_deg: f64,
    /// Where a shot without spread would go, from the middle of the view and in halves of its height.
    pub aim: Vec2,
    pub(super) rotation: Quat,
    /// How far the middle of the view is from where the camera points, as a tangent.
    pub(super) lens_shift: Vec2,
    /// The eye's height against the bullseye, on its way to the stance's.
    pub(super) eye_y_m: f64,
    pub(super) clip_from_world: Mat4,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self {
            position: Vec3::ZERO,
            zoom: 1.0,
            field_deg: Settings::default().vertical_field_deg(),
            aim: Vec2::ZERO,
            rotation: Quat::IDENTITY,
            lens_shift: Vec2::ZERO,
            eye_y_m: 0.0,
            clip_from_world: Mat4::IDENTITY,
        }
    }
}

impl Viewpoint {
    pub fn half_field_tan(&self) -> f32 {
        tan_deg(self.field_deg / 2.0) as f32
    }

    /// A point's place in the view, from −1 to 1 rightward and upward, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_world * point.extend(1.0);
        (clip.w > 1e-3).then(|| clip.xy() / clip.w)
    }

    /// The way to a place in the view, which is given as [`Self::aim`] is.
    pub(super) fn toward(&self, place: Vec2) -> Vec3 {
        self.rotation * (self.lens_shift + place * self.half_field_tan()).extend(-1.0)
    }

    /// The part of a segment that is in front of the camera.
    pub fn clip(&self, [from, to]: [Vec3; 2]) -> Option<[Vec3; 2]> {
        let depth = |end: Vec3| (self.clip_from_world * end.extend(1.0)).w - CLIP_DEPTH_M;
        let cut = from.lerp(to, depth(from) / (depth(from) - depth(to)));
        match (depth(from) >= 0.0, depth(to) >= 0.0) {
            (true, true) => Some([from, to]),
            (true, false) => Some([from, cut]),
            (false, true) => Some([cut, to]),
            (false, false) => None,
        }
    }
}

/// One frame's step toward `target`. With reduced motion it is there at once.
pub(super) fn approach(value: f64, target: f64, rate_per_s: f64, frame_s: f64, settings: &Settings) -> f64 {
    let left = (value - target) * (-rate_per_s * frame_s).exp();
    if left.abs() < SETTLED || settings.reduce_motion { target } else { target + left }
}

pub(super) fn ease(
    mut viewpoint: Single<&mut Viewpoint, With<MainView>>,
    shown: ShownGun,
    settings: Res<Settings>,
    presentation: Res<Presentation>,
    controls: Res<Controls>,
    time: Res<Time>,
) {
    let approach = |value, target, rate_per_s| approach(value, target, rate_per_s, time.delta_secs_f64(), &settings);
    let zoom = shown.gun().sight_zoom() * presentation.zoom * controls.pinch_zoom;
    viewpoint.zoom = approach(viewpoint.zoom, zoom, SIGHTS_RATE_PER_S);
    viewpoint.eye_y_m = approach(viewpoint.eye_y_m, shown.eye().facing.y_m, STANCE_RATE_PER_S);
    viewpoint.field_deg = narrowed_deg(settings.vertical_field_deg(), viewpoint.zoom);
}

pub(super) fn steer_observer(
    mut observer: ResMut<Observer>,
    mut shortcuts: MessageReader<Shortcut>,
    controls: Res<Controls>,
    time: Res<Time>,
) {
    for _ in shortcuts.read().filter(|shortcut| shortcut.0 == Action::Camera) {
        observer.switch_to_next();
    }
    if observer.camera == CameraMode::Free && controls.heading != Vec2::ZERO {
        let direction = observer.rotation() * Vec3::new(controls.heading.x, 0.0, -controls.heading.y);
        let step = direction * observer.span_m * FLYING_SPANS_PER_S * time.delta_secs();
        observer.follow = false;
        observer.centre += step;
    }
}

/// The frame takes in the whole coming pattern, so that it holds still during a spray.
pub(super) fn frame_the_fire(
    mut observer: ResMut<Observer>,
    shown: ShownGun,
    presentation: Res<Presentation>,
    view: Res<ViewArea>,
) {
    if !observer.follow {
        return;
    }
    let (eye, is_side) = (shown.eye(), observer.camera == CameraMode::Side);
    let distance_m = eye.distance_m as f32;
    let heights_m = shown.prediction().pattern.marks.iter().filter_map(|mark| Some(mark.spot.wall?.y_m as f32));
    let pattern_m = heights_m.fold(TOP_SHARES.0 * distance_m, f32::max).min(TOP_SHARES.1 * distance_m);
    let length_m = distance_m.max(presentation.lane_m as f32);
    let top_m = if presentation.frames_pattern { pattern_m } else { TOP_SHARES.0 * length_m };
    let top_m = top_m.max(presentation.height_m as f32) + HEADROOM_M;
    let width_m =
        if is_side { SIDE_MARGIN } else { ORBIT_MARGIN } * (length_m + presentation.aside_m.abs() as f32 + 1.0);
    observer.span_m = (width_m * view.rect.height() / view.rect.width()).max(HEIGHT_MARGIN * top_m);
    let lowest_m = if is_side { GROUND_SHARE * observer.span_m } else { 0.0 };
    // The shooter keeps one place on screen, so that it is the wall that is seen to move.
    let centre_m = distance_m - (1.0 - CENTRE_SHARES.1) * length_m;
    let x_m = (eye.facing.x_m + presentation.aside_m / 2.0) as f32;
    observer.centre = Vec3::new(x_m, lowest_m.max(CENTRE_SHARES.0 * top_m), centre_m);
}
