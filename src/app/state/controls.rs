//! What the user's hands are doing.

use bevy::prelude::*;

use super::Action;
use crate::platform;

/// The gun that the user, the demo and lessons fire.
#[derive(Component)]
pub(crate) struct Player;

#[derive(Resource)]
pub(crate) struct Controls {
    /// The mouse is held and the panels are inert. Otherwise the user is editing.
    pub aiming: bool,
    /// The walking keys as a direction: x to the right and y forward.
    pub heading: Vec2,
    /// The last input came from a finger, so the view has buttons.
    pub uses_touch: bool,
    /// The magnification that a pinch has set.
    pub pinch_zoom: f64,
}

impl Default for Controls {
    fn default() -> Self {
        Self { aiming: false, heading: Vec2::ZERO, uses_touch: platform::has_touch_screen(), pinch_zoom: 1.0 }
    }
}

/// The action that the next key or button will be bound to, and whether in its first or second place.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Rebinding(pub Option<(Action, usize)>);
