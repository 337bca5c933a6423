//! Walking, by the keys or the left stick.

use bevy::prelude::*;

use super::{
    actions::{Held, Permissions},
    gamepad::Pads,
};
use crate::{
    app::state::{Action, Controls, Player, Settings},
    plugin::{GunInput, GunPose, GunState},
    view::CameraMode,
};

const RUNNING_M_S: f64 = 4.0;

pub(super) fn walk(
    held: Res<Held>,
    pads: Res<Pads>,
    settings: Res<Settings>,
    permissions: Permissions,
    mut controls: ResMut<Controls>,
    gun: Single<(&mut GunInput, &GunState, &GunPose), With<Player>>,
    mut last_velocity: Local<(f64, f64)>,
) {
    let (mut input, state, pose) = gun.into_inner();
    let keys = Vec2::new(held.axis(Action::Right, Action::Left), held.axis(Action::Forward, Action::Back));
    controls.heading = pads.left_stick().map_or(keys, |stick| settings.stick.beyond_dead_zone(stick).as_vec2());
    let mut velocity = (0.0, 0.0);
    // A drill sets the distance.
    let may_walk =
        permissions.has_the_range() && permissions.observer.camera != CameraMode::Free && state.gun.rep().is_none();
    if controls.heading != Vec2::ZERO && may_walk {
        let (right, forward) = (f64::from(controls.heading.x), f64::from(controls.heading.y));
        let pace = if pose.aimed { state.gun.loadout().spread.aimed_speed } else { 1.0 };
        let speed_m_s = RUNNING_M_S * pace / right.hypot(forward).max(1.0);
        let (sin, cos) = pose.hand.yaw_deg.to_radians().sin_cos();
        velocity = ((right * cos + forward * sin) * speed_m_s, (forward * cos - right * sin) * speed_m_s);
    }
    if *last_velocity != velocity {
        *last_velocity = velocity;
        input.walk(velocity.0, velocity.1);
    }
}
