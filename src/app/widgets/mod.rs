//! What every panel stands on: the window's layout, the row of screens, and the controls and charts that several share.
//!
//! A panel is a system that reads state and sends requests.

pub(super) mod backend;
mod basic;
pub(super) mod bench;
pub(super) mod canvas;
pub(super) mod card;
pub(super) mod chart;
mod dialog;
mod keys;
pub(super) mod layout;
mod messages;
mod other_scripts;
pub(super) mod own_game;
pub(super) mod page;
pub(super) mod picture;
pub(super) mod screen_reader;
pub(super) mod setup_controls;
pub(super) mod side_view;
pub(super) mod theme;
pub(super) mod top_bar;
pub(super) mod wall_chart;
pub(super) mod weapon_picker;

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass, egui};

use crate::app::{
    frame::InTurn,
    state::{AppState, Controls, Dialog, Director, Focus, InClass, MenuKey, Modes, Panels, Screen},
};

pub(super) use self::{
    basic::*,
    dialog::is_open,
    layout::PanelContext,
    screen_reader::{name_field, name_fields, named, read_aloud, say},
};

/// The steps of a pass of the panels, from the edges of the window inward and from back to front.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PanelSystems {
    /// Bars take their room at the top and the foot.
    Bars,
    /// The open screen fills the side panels, and the middle if it has no view. A side goes to the first system that asks for it.
    Sides,
    /// The first of three steps that paint over the 3D view, on the screens that have one.
    Backdrop,
    /// What a feature points out in the view.
    Marks,
    /// Sights, read-outs and labels.
    Hud,
    Dialogs,
}

pub(super) fn plugin(app: &mut App) {
    use PanelSystems::{Backdrop, Bars, Dialogs, Hud, Marks, Sides};
    app.init_resource::<PanelContext>().init_resource::<canvas::Sheet>();
    let before_pass = (theme::load_fonts, filter_input).chain().after(EguiPreUpdateSet::ProcessInput);
    app.add_systems(PreUpdate, before_pass.before(EguiPreUpdateSet::BeginPass));

    let over_the_view = (Backdrop, Marks, Hud).chain().run_if(|modes: Modes| modes.screen.has_view());
    let can_draw = || in_state(AppState::Running).and_then(layout::has_room);
    let steps = (Bars, Sides, over_the_view, Dialogs).chain().run_if(can_draw());
    let has_panels = || not(in_state(Director::Demo));
    let in_class = || |in_class: Res<InClass>| in_class.0;
    let bars = (top_bar::show.run_if(has_panels()).run_if(not(in_class())), top_bar::for_class.run_if(in_class()));
    let end = (dialog::question, dialog::close, messages::explain_refused_number, layout::end).chain();
    app.configure_sets(EguiPrimaryContextPass, steps)
        .add_systems(EguiPrimaryContextPass, layout::begin.before(Bars).run_if(in_state(AppState::Running)))
        .add_in_turn(EguiPrimaryContextPass, Bars, bars)
        .add_in_turn(EguiPrimaryContextPass, Sides, layout::sides.run_if(has_panels()))
        .add_in_turn(EguiPrimaryContextPass, Backdrop, canvas::begin)
        .add_in_turn(EguiPrimaryContextPass, Dialogs, messages::show)
        .add_systems(EguiPrimaryContextPass, end.after(Dialogs).run_if(can_draw()));
}

/// The panels are inert while the user aims, and `Space` belongs to the gun unless a text field has it.
fn filter_input(
    mut inputs: Query<&mut EguiInput>,
    controls: Res<Controls>,
    panels: Res<Panels>,
    focus: Res<Focus>,
    screen: Res<State<Screen>>,
    mut menu_keys: MessageReader<MenuKey>,
) {
    let awaits_key = matches!(panels.dialogs.top(), Some(Dialog::Rebind(..)));
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::PointerButton { pressed: false, .. } | egui::Event::Key { pressed: false, .. } => true,
            egui::Event::Key { key, .. } if awaits_key => *key == egui::Key::Escape,
            egui::Event::Key { key: egui::Key::Space, .. } => focus.typing || !screen.has_view(),
            _ => !controls.aiming,
        });
        if controls.aiming {
            input.events.push(egui::Event::PointerGone);
        }
        input.events.extend(menu_keys.read().flat_map(|key| key_strokes(*key)));
    }
}

/// A gamepad works the panels as a keyboard does.
fn key_strokes(key: MenuKey) -> [egui::Event; 2] {
    let key = match key {
        MenuKey::Up => egui::Key::ArrowUp,
        MenuKey::Down => egui::Key::ArrowDown,
        MenuKey::Left => egui::Key::ArrowLeft,
        MenuKey::Right => egui::Key::ArrowRight,
        MenuKey::Confirm => egui::Key::Enter,
        MenuKey::Back => egui::Key::Escape,
    };
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: default(),
    })
}
