//! Devices into requests, and into inputs for the player's gun.
//!
//! Everything is read from `WindowEvent`, which alone keeps keys, clicks and motion in their order, and keeps a click
//! that begins and ends within one frame.

mod actions;
mod arrivals;
mod mouse_and_keys;
mod pointer;
mod touch;

use bevy::{prelude::*, window::CursorOptions};

use crate::{
    app::{frame::RangeSystems, state::Controls},
    platform,
};
#[cfg(test)]
pub(super) use mouse_and_keys::Devices;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<mouse_and_keys::Devices>().init_resource::<actions::Held>();
    let systems = (arrivals::sort, mouse_and_keys::read, touch::read, actions::walk, hold_mouse);
    app.add_systems(Update, systems.chain().in_set(RangeSystems::Input));
}

/// After a refusal each drag asks again, since the next pointer may be a mouse.
fn hold_mouse(
    controls: Res<Controls>,
    devices: Res<mouse_and_keys::Devices>,
    cursor: Single<&mut CursorOptions>,
    mut is_held: Local<bool>,
) {
    let is_wanted = controls.aiming || (controls.drags_to_aim && devices.is_dragging);
    if *is_held != is_wanted {
        *is_held = is_wanted;
        platform::hold_mouse(cursor.into_inner(), is_wanted);
    }
}
