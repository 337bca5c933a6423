//! The system's screen reader, through AccessKit.

use bevy::{prelude::Entity, winit::accessibility::ACCESS_KIT_ADAPTERS};
use bevy_egui::egui::accesskit::TreeUpdate;

/// Whether the panels are wanted for a screen reader that has not said so itself. Here each one does.
pub(crate) fn is_mirrored(_is_lesson: bool) -> bool {
    false
}

/// Call it on the main thread, in each frame. `zoom` is the window's logical pixels in a point of the tree.
pub(crate) fn tell_screen_reader(window: Entity, tree: Option<TreeUpdate>, _zoom: f32) {
    ACCESS_KIT_ADAPTERS.with_borrow_mut(|adapters| {
        if let Some((adapter, tree)) = adapters.get_mut(&window).zip(tree) {
            adapter.update_if_active(|| tree);
        }
    });
}
