//! The cameras of views that stand side by side.
//!
//! Each faces its wall squarely and shifts its lens, as an architect's camera does. So every view has the same scale from
//! any stance, and the frame holds still while the weapon and its aim climb within it.

use bevy::{
    camera::{SubCameraView, Viewport},
    prelude::*,
};

use super::{
    camera::{perspective, range_camera},
    view::View,
    viewpoint::Viewpoint,
};
use crate::{
    app::{
        gun::{GunView, eye_position},
        state::Settings,
    },
    sim::{self, tan_deg},
};

/// These draw before the main view and all panels.
const FIRST_ORDER: isize = -10;
/// What a view takes in lies between these shares of its height, from the foot. Below it is the weapon.
const FRAMED: (f32, f32) = (0.36, 0.95);
const FRAMED_WIDTH_SHARE: f32 = 0.9;
/// The frame follows an aim that goes further from its middle than this share of the way to an edge.
const FREE_AIM_SHARE: f32 = 0.94;
/// The shake moves the picture as much as it would at this half field of view, whatever the frame.
const SHAKEN_HALF_FIELD_TAN: f32 = 0.4;
const USUAL_HALF_FIELD_TAN: f32 = 0.577;

#[derive(Component)]
pub(crate) struct SideBySide {
    /// Its place in its target.
    pub pixels: URect,
    /// The part of the wall that it frames, from the bullseye and as shares of the distance.
    pub takes_in: Rect,
}

/// The view at this place in the row.
pub(crate) fn view(index: usize, gun: Entity, takes_in: Rect) -> impl Bundle {
    let frame = SideBySide { pixels: URect::new(0, 0, 1, 1), takes_in };
    let camera = range_camera(FIRST_ORDER + index as isize, index == 0);
    (View::of(gun), frame, camera)
}

pub(super) fn frame(
    mut views: Query<(&View, &SideBySide, &mut Camera, &mut Transform, &mut Projection, &mut Viewpoint)>,
    guns: Query<GunView>,
    settings: Res<Settings>,
) {
    for (view, SideBySide { pixels, takes_in }, mut camera, mut transform, mut projection, mut viewpoint) in &mut views
    {
        let Ok(gun) = guns.get(view.gun) else { continue };
        let (eye, size) = (gun.eye(), pixels.size().max(UVec2::ONE));
        let shares = |point: sim::Point| Vec2::new(point.x_m as f32, point.y_m as f32) / eye.distance_m as f32;
        let aspect = size.x as f32 / size.y as f32;
        let span = (takes_in.height() / (FRAMED.1 - FRAMED.0)).max(takes_in.width() / (FRAMED_WIDTH_SHARE * aspect));
        let at_rest = Vec2::new(takes_in.center().x, takes_in.min.y + (0.5 - FRAMED.0) * span);

        let aim = eye.project(sim::Projection::Ray, gun.pose.aim).map_or(at_rest, shares);
        let free = FREE_AIM_SHARE * Vec2::new(aspect, 1.0) * span / 2.0;
        let shake = gun.pose.shake * settings.share_of(settings.shake);
        let shake = Vec2::new(tan_deg(shake.yaw_deg) as f32, tan_deg(shake.pitch_deg) as f32) / SHAKEN_HALF_FIELD_TAN;
        let centre = at_rest.clamp(aim - free, aim + free) + shake * span / 2.0;

        let (shift, field_deg) = (centre - shares(eye.facing), 2.0 * (span / 2.0).atan().to_degrees());
        let lens = SubCameraView { full_size: size, size, offset: shift * Vec2::new(1.0, -1.0) * size.y as f32 / span };
        *transform = Transform::from_translation(eye_position(eye));
        *projection = perspective(field_deg);
        camera.is_active = true;
        camera.viewport = Some(Viewport { physical_position: pixels.min, physical_size: size, ..default() });

        *viewpoint = Viewpoint {
            position: transform.translation,
            zoom: (2.0 * USUAL_HALF_FIELD_TAN / span).into(),
            field_deg: field_deg.into(),
            aim: (aim - centre) / (span / 2.0),
            rotation: Quat::IDENTITY,
            lens_shift: shift,
            eye_y_m: eye.facing.y_m,
            clip_from_world: projection.get_clip_from_view_for_sub(&lens) * transform.to_matrix().inverse(),
        };
    }
}
