//! The demo's panels: what it compares, its captions while it runs, and its poster.

mod captions;
pub(crate) mod choice;
mod poster;

use bevy::prelude::{App, IntoScheduleConfigs, in_state};
use bevy_egui::EguiPrimaryContextPass;

use crate::app::{
    frame::InTurn,
    state::{Dialog, Director},
    widgets::{PanelSystems, is_open},
};

pub(super) fn plugin(app: &mut App) {
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Bars, captions::show.run_if(in_state(Director::Demo)));
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Dialogs, poster::show.run_if(is_open(Dialog::Poster)));
}
