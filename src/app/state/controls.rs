//! What the user's hands are doing.

use bevy::{math::DVec2, prelude::*};

use crate::platform;

/// What a click or a tap has brought up takes no other for this long: that would be the second half of a double one.
pub(crate) const DOUBLE_CLICK_S: f64 = 0.4;

/// The gun that the user and lessons fire.
#[derive(Component)]
pub(crate) struct Player;

#[derive(Resource)]
pub(crate) struct Controls {
    /// The mouse is held and the panels are inert. Otherwise the user is editing.
    pub aiming: bool,
    /// The walking keys or the left stick: x to the right and y forward.
    pub heading: Vec2,
    /// The last input came from a finger, so the view has buttons.
    pub uses_touch: bool,
    /// While a gamepad is in use: how far its right stick is pushed, to the right and up.
    pub stick: Option<DVec2>,
    /// The browser will not let the range hold this pointer, so it aims by dragging, as a finger does.
    pub drags_to_aim: bool,
    /// The magnification that a pinch has set.
    pub pinch_zoom: f64,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            aiming: false,
            heading: Vec2::ZERO,
            uses_touch: platform::has_touch_screen(),
            stick: None,
            drags_to_aim: false,
            pinch_zoom: 1.0,
        }
    }
}

impl Controls {
    pub fn has_buttons_in_view(&self) -> bool {
        self.uses_touch || self.drags_to_aim
    }
}
