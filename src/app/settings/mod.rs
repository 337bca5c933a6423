//! The dialogs for the settings and the keys. The settings themselves are in `state`, since all features read them.

mod controls;
mod panel;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::{
    frame::InTurn,
    state::Dialog,
    widgets::{PanelSystems, is_open},
};

pub(super) fn plugin(app: &mut App) {
    let dialogs = (
        panel::show.run_if(is_open(Dialog::Settings)),
        controls::show.run_if(is_open(Dialog::Controls)),
        controls::await_key,
    );
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Dialogs, dialogs);
}
