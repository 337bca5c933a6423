//! The cameras of views that stand side by side.
//!
//! Each faces its wall squarely and shifts its lens, as an architect's camera does. So every view has the same scale from
//! any stance, and the frame holds still while the weapon and its aim climb within it.

use bevy::prelude::*;

use super::{
    camera::{camera, perspective},
    view::{Placement, View},
    viewpoint::Viewpoint,
};
use crate::{
    app::{
        gun::{GunView, eye_position},
        state::Settings,
    },
    sim::{self, tan_deg},
};

/// What a view takes in lies between these shares of its height, from the foot. Below it is the weapon.
const FRAMED: (f32, f32) = (0.36, 0.95);
const FRAMED_WIDTH_SHARE: f32 = 0.9;
/// The frame follows an aim that goes further from its middle than this share of the way to an edge.
const FREE_AIM_SHARE: f32 = 0.94;
/// The shake moves the picture as much as it would at this half field of view, whatever the frame.
const SHAKEN_HALF_FIELD_TAN: f32 = 0.4;
const USUAL_HALF_FIELD_TAN: f32 = 0.577;

/// The part of the wall that a view frames, from the bullseye and as shares of the distance.
#[derive(Component)]
pub(super) struct TakesIn(Rect);

pub(crate) fn view(gun: Entity, takes_in: Rect) -> impl Bundle {
    (View::of(gun), TakesIn(takes_in), camera())
}

pub(super) fn frame(
    mut views: Query<(&View, &TakesIn, &Placement, &mut Transform, &mut Viewpoint)>,
    guns: Query<GunView>,
    settings: Res<Settings>,
) {
    for (view, TakesIn(takes_in), placement, mut transform, mut viewpoint) in &mut views {
        let Ok(gun) = guns.get(view.gun) else { continue };
        let (eye, aspect) = (gun.eye(), placement.aspect());
        let shares = |point: sim::Point| Vec2::new(point.x_m as f32, point.y_m as f32) / eye.distance_m as f32;
        let span = (takes_in.height() / (FRAMED.1 - FRAMED.0)).max(takes_in.width() / (FRAMED_WIDTH_SHARE * aspect));
        let at_rest = Vec2::new(takes_in.center().x, takes_in.min.y + (0.5 - FRAMED.0) * span);

        let aim = eye.project(sim::Projection::Ray, gun.pose.aim).map_or(at_rest, shares);
        let free = FREE_AIM_SHARE * Vec2::new(aspect, 1.0) * span / 2.0;
        let shake = gun.pose.shake * settings.share_of(settings.shake);
        let shake = Vec2::new(tan_deg(shake.yaw_deg) as f32, tan_deg(shake.pitch_deg) as f32) / SHAKEN_HALF_FIELD_TAN;
        let centre = at_rest.clamp(aim - free, aim + free) + shake * span / 2.0;

        let (shift, field_deg) = (centre - shares(eye.facing), 2.0 * (span / 2.0).atan().to_degrees());
        let shift_in_clip = shift / (Vec2::new(aspect, 1.0) * span / 2.0);
        let lens = Mat4::from_translation(-shift_in_clip.extend(0.0)) * perspective(field_deg, aspect);
        *transform = Transform::from_translation(eye_position(eye));
        *viewpoint = Viewpoint {
            position: transform.translation,
            zoom: (2.0 * USUAL_HALF_FIELD_TAN / span).into(),
            field_deg: field_deg.into(),
            aim: (aim - centre) / (span / 2.0),
            rotation: Quat::IDENTITY,
            lens_shift: shift,
            eye_y_m: eye.facing.y_m,
            clip_from_world: lens * transform.to_matrix().inverse(),
        };
    }
}
