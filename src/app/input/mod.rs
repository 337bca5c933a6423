//! Devices into requests, and into inputs for the player's gun.
//!
//! The mouse, the keys and touches are read from `WindowEvent`, which alone keeps keys, clicks and motion in their order, and keeps a click
//! that begins and ends within one frame.

mod actions;
mod arrivals;
mod gamepad;
mod mouse_and_keys;
mod pointer;
mod touch;
mod walk;

use bevy::{
    input::gamepad::{GamepadRumbleRequest, RawGamepadEvent},
    prelude::*,
    window::CursorOptions,
};

use crate::{
    app::{
        frame::{InTurn, RangeSystems},
        state::Controls,
    },
    platform,
};
#[cfg(test)]
pub(super) use mouse_and_keys::Devices;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<mouse_and_keys::Devices>().init_resource::<actions::Held>().init_resource::<gamepad::Pads>();
    app.add_message::<RawGamepadEvent>().add_message::<GamepadRumbleRequest>();
    app.add_in_turn(Update, RangeSystems::React, gamepad::rumble);
    let systems = (arrivals::sort, mouse_and_keys::read, touch::read, gamepad::read, walk::walk, hold_mouse);
    app.add_systems(Update, systems.chain().in_set(RangeSystems::Input));
}

/// After a refusal each drag asks again, since the next pointer may be a mouse.
fn hold_mouse(
    controls: Res<Controls>,
    mut devices: ResMut<mouse_and_keys::Devices>,
    cursor: Single<&mut CursorOptions>,
    mut is_held: Local<bool>,
) {
    let is_wanted = controls.aiming || (controls.drags_to_aim && devices.is_dragging);
    if *is_held != is_wanted {
        *is_held = is_wanted;
        devices.pointer.begin_hold();
        platform::hold_mouse(cursor.into_inner(), is_wanted);
    }
}
