//! Holding the mouse, and what its motion is worth.

use bevy::{
    prelude::Mut,
    window::{CursorGrabMode, CursorOptions},
};

use super::window::is_x11;

/// Takes the mouse or frees it. It is called once for each change.
pub(crate) fn hold_mouse(mut cursor: Mut<CursorOptions>, held: bool) {
    cursor.visible = !held;
    cursor.grab_mode = if held { CursorGrabMode::Locked } else { CursorGrabMode::None };
}

/// On X11, winit reports each motion of a grabbed mouse twice.
pub(crate) fn motion_is_doubled() -> bool {
    is_x11()
}

/// Whether motion comes in the mouse's own counts, without the system's acceleration. On macOS, winit has only
/// the accelerated motion.
pub(crate) fn motion_is_raw() -> bool {
    !cfg!(target_os = "macos")
}
