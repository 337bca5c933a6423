//! The demo's panels: its title and captions, its poster with the choice of what it compares, and its clip.

mod choice;
mod clip;
mod cones;
mod poster;
mod screen;
mod sheet;

use bevy::prelude::{App, IntoScheduleConfigs, in_state};
use bevy_egui::EguiPrimaryContextPass;

use super::clip::CaptionsPass;
use crate::app::{
    frame::InTurn,
    state::{Dialog, Director},
    widgets::{PanelSystems, is_open},
};

pub(super) fn plugin(app: &mut App) {
    let dialogs =
        (poster::show.run_if(is_open(Dialog::Poster)), cones::show, clip::dialog.run_if(is_open(Dialog::Clip)));
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Bars, screen::title.run_if(in_state(Director::Demo)))
        .add_in_turn(EguiPrimaryContextPass, PanelSystems::Marks, screen::views.run_if(in_state(Director::Demo)))
        .add_in_turn(EguiPrimaryContextPass, PanelSystems::Dialogs, dialogs)
        .add_systems(CaptionsPass, clip::captions);
}
