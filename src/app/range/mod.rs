//! The Range screen, and all that is painted over the view on any screen.
//!
//! Its bar and its drawer also hold the controls that Train gives them.

mod bottom_bar;
mod diagram;
mod drawer;
mod hit_marks;
mod hud;
mod sights;
mod target;
mod touch_buttons;
mod transport;
mod triangle;
mod wall_labels;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::{
    frame::InTurn,
    learn,
    state::{Director, Panels, Screen, is_first_person},
    widgets::{PanelContext, PanelSystems},
};

pub(super) fn plugin(app: &mut App) {
    let sides =
        (drawer::show.run_if(|context: Res<PanelContext>| context.is_open_range), target::show, target::card_button);
    let observer = (diagram::show, diagram::steer.run_if(not(learn::panel::drag::is_offered)));
    let first_person = (
        wall_labels::keep_clear_of_holes,
        hit_marks::show,
        sights::show,
        (hud::ammo, hud::hint).chain().run_if(in_state(Director::Player)),
        hud::score.run_if(in_state(Director::Player).or_else(in_state(Director::Replay))),
        wall_labels::show,
    );
    let has_one_view = || not(in_state(Director::Demo));
    let hud = (
        first_person.chain().run_if(is_first_person.and_then(|panels: Res<Panels>| !panels.shows_drills)),
        transport::for_replay,
        transport::for_observer,
    );
    let hud = (
        touch_buttons::show.run_if(is_first_person.or_else(in_state(Director::Demo))),
        hud.chain().run_if(has_one_view()),
    );
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Bars, bottom_bar::show.run_if(has_one_view()))
        .add_in_turn(EguiPrimaryContextPass, PanelSystems::Sides, sides.run_if(in_state(Screen::Range)))
        .add_in_turn(
            EguiPrimaryContextPass,
            PanelSystems::Backdrop,
            observer.run_if(not(is_first_person).and_then(has_one_view())),
        )
        .add_in_turn(EguiPrimaryContextPass, PanelSystems::Hud, hud);
}
