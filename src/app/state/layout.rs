//! Which panels are open, and what they leave of the view.

use bevy::prelude::*;

use super::{Action, Dialog, InClass, Shortcut, dialogs::Dialogs};

/// The controls are on the left of the view, and the charts on its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

#[derive(Resource, Clone, Default, PartialEq)]
pub(crate) struct Panels {
    pub hidden: bool,
    pub dialogs: Dialogs,
    /// On the open range, the drawer of further controls. On a small screen, the one side panel that there is room for.
    pub drawer: Option<Side>,
    /// The Gunsmith has these, with its side panel, in place of the workbench.
    pub shows_all_builds: bool,
    /// Train has their cards in place of its other panels.
    pub shows_drills: bool,
}

impl Panels {
    pub fn toggle_drawer(&mut self, side: Side) {
        self.drawer = (self.drawer != Some(side)).then_some(side);
    }
}

/// A screenshot is taken of this frame, which therefore shows no hint, notice or path.
#[derive(Resource, Default)]
pub(crate) struct Posing(pub bool);

/// What the panels were doing with the keyboard and the pointer when they were last drawn.
#[derive(Resource, Default)]
pub(crate) struct Focus {
    /// A text field has the keyboard.
    pub typing: bool,
    pub dragging: bool,
}

impl Focus {
    /// A drag or a typed word is under way, all of which counts as one change.
    pub fn is_mid_gesture(&self) -> bool {
        self.typing || self.dragging
    }
}

/// Where the 3D view was when the panels were last drawn, in the window's logical pixels.
#[derive(Resource)]
pub(crate) struct ViewArea {
    pub rect: Rect,
    /// Physical pixels to a point of the panels, so that marks on the wall can grow with them.
    pub pixels_per_point: f32,
    /// Windows and bars that float over it. An open menu counts as covering all, since a click only closes it.
    pub covered: Vec<Rect>,
    /// The buttons for fingers.
    pub buttons: Vec<(Action, Rect)>,
}

impl Default for ViewArea {
    fn default() -> Self {
        Self {
            rect: Rect::new(0.0, 0.0, 1280.0, 720.0),
            pixels_per_point: 1.0,
            covered: Vec::new(),
            buttons: Vec::new(),
        }
    }
}

impl ViewArea {
    /// It is kept inside the window, however small that is.
    pub fn in_pixels(&self, window: &Window) -> URect {
        let pixels = |at: Vec2| (at * window.scale_factor()).round().as_uvec2();
        let size = window.physical_size().max(UVec2::ONE);
        let min = pixels(self.rect.min).min(size - 1);
        URect { min, max: pixels(self.rect.max).clamp(min + 1, size) }
    }

    /// Whether a click or a touch here is on the view, and not on anything open.
    pub fn is_clear_at(&self, position: Vec2) -> bool {
        self.rect.contains(position) && !self.covered.iter().any(|area| area.contains(position))
    }

    pub fn button_at(&self, position: Vec2) -> Option<Action> {
        self.buttons.iter().find(|(_, area)| area.contains(position)).map(|(action, _)| *action)
    }
}

/// Each screen and each tab opens on its main part.
pub(super) fn close_drawer(mut panels: ResMut<Panels>) {
    panels.drawer = None;
}

pub(super) fn take_shortcuts(
    mut shortcuts: MessageReader<Shortcut>,
    mut panels: ResMut<Panels>,
    mut posing: ResMut<Posing>,
    in_class: Res<InClass>,
) {
    posing.0 = false;
    for Shortcut(action) in shortcuts.read() {
        match action {
            Action::Help if in_class.0 => {}
            Action::Help if panels.dialogs.top() == Some(&Dialog::Controls) => panels.dialogs.close_top(),
            Action::Help => panels.dialogs.open(Dialog::Controls),
            Action::HidePanels => panels.hidden = !panels.hidden,
            Action::Screenshot => posing.0 = true,
            _ => {}
        }
    }
}
