//! The bar of screens, cameras and dialogs, and the Range screen's row of tabs.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::{
    layout::{self, PanelContext},
    theme, widgets,
};
use crate::{
    analysis::lesson::CameraMode,
    app::{
        range::{editor::Editor, guns::ShownGun},
        state::{Compare, Controls, Dialog, Form, Navigate, Observer, Panels, Screen, Side, Tab},
    },
};

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    screen: Res<State<Screen>>,
    mut navigate: MessageWriter<Navigate>,
    mut panels: Form<Panels>,
    mut observer: Form<Observer>,
    (shown, compare): (ShownGun, Res<Compare>),
    controls: Res<Controls>,
) {
    let (screen, is_compact) = (**screen, context.is_compact);
    if panels.hidden && screen == Screen::Range {
        return;
    }
    let seed = if screen == Screen::Compare { compare.seed } else { shown.gun().seed() };
    context.dock("top", egui::Panel::top("bar"), |ui| {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            if !is_compact {
                ui.label(RichText::new("recoil-range").size(17.0).color(theme::COMPUTED));
                ui.add_space(10.0);
            }
            for (other, name) in [(Screen::Range, "Range"), (Screen::Compare, "Compare"), (Screen::Learn, "Learn")] {
                if ui.selectable_label(other == screen, RichText::new(name).size(15.0)).clicked() {
                    navigate.write(Navigate::Screen(other));
                }
            }
            if is_compact {
                ui.separator();
                panels.edit(|panels| drawers(ui, panels, screen));
            }
            if screen != Screen::Compare {
                observer.edit(|observer| cameras(ui, observer, is_compact));
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                panels.edit(|panels| dialogs(ui, panels, !controls.uses_touch));
                if !is_compact {
                    ui.weak(format!("seed {seed}"));
                }
            });
        });
        ui.add_space(1.0);
    });
}

/// On a small screen, a button for each side panel.
fn drawers(ui: &mut Ui, panels: &mut Panels, screen: Screen) {
    let sides: &[(Side, &str)] = match screen {
        Screen::Range => &[(Side::Left, "Panel"), (Side::Right, "Chart")],
        Screen::Compare => &[(Side::Left, "Loadouts")],
        Screen::Learn => &[(Side::Left, "Lesson"), (Side::Right, "Chart")],
    };
    for &(side, name) in sides {
        let is_open = layout::drawer(panels, screen) == Some(side);
        if ui.add(egui::Button::new(name).selected(is_open)).clicked() {
            panels.drawer = (!is_open).then_some(side);
        }
    }
}

fn cameras(ui: &mut Ui, observer: &mut Observer, is_compact: bool) {
    let mut choices = |ui: &mut Ui| {
        if let Some(camera) = widgets::choice(ui, observer.camera, &CameraMode::ALL, CameraMode::label) {
            observer.switch(camera);
        }
    };
    if is_compact {
        ui.menu_button("Camera ⏷", choices);
    } else {
        ui.add_space(30.0);
        ui.weak("Camera");
        choices(ui);
    }
}

/// From right to left.
fn dialogs(ui: &mut Ui, panels: &mut Panels, has_keys: bool) {
    for (dialog, name, about) in [
        (Dialog::Settings, "Settings", "Mouse, view, sound and your files"),
        (Dialog::Controls, "Controls", "Every key, and how to change it"),
        (Dialog::Open, "Open…", "A link, a weapon, an attachment, a lesson, a CSV to import or a recording"),
        (Dialog::Share, "Share", "A link to what is on screen"),
    ] {
        if dialog == Dialog::Controls && !has_keys {
            continue;
        }
        if ui.selectable_label(panels.dialog == Some(dialog), name).on_hover_text(about).clicked() {
            panels.toggle(dialog);
        }
    }
}

pub(super) fn tabs(
    mut context: ResMut<PanelContext>,
    tab: Res<State<Tab>>,
    editor: Res<Editor>,
    mut navigate: MessageWriter<Navigate>,
) {
    let name = |tab| match tab {
        Tab::Setup => "Set-up",
        Tab::Edit if editor.has_unsaved_work() => "Edit •",
        Tab::Edit => "Edit",
        Tab::Train => "Train",
        Tab::Signals => "Signals",
    };
    context.left("tabs", |ui| {
        let tabs = [Tab::Setup, Tab::Edit, Tab::Train, Tab::Signals];
        navigate.write_batch(ui.horizontal(|ui| widgets::choice(ui, **tab, &tabs, name)).inner.map(Navigate::Tab));
        ui.separator();
    });
}
