//! The Controls dialog.

use bevy::prelude::{MouseButton, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        state::{Action, Bindings, Dialog, Form, Panels, Settings},
        widgets::{PanelContext, note, theme::tone},
    },
    report::palette,
    weapon::Class,
};

const GAMEPAD: &str = "On a gamepad the triggers fire and aim, X reloads, B crouches and Y clears. Start shows the drills, \
    where the D-pad and A choose.";

pub(super) fn show(mut context: ResMut<PanelContext>, mut panels: Form<Panels>, mut settings: Form<Settings>) {
    context.dialog("Controls", 430.0, |ui| {
        egui::Grid::new("bindings").striped(true).spacing([12.0, 2.0]).show(ui, |ui| {
            panels.edit(|panels| rows(ui, &settings, panels));
        });
        note(ui, GAMEPAD);
        ui.horizontal(|ui| {
            if ui.button("Default keys").clicked() {
                settings.edit(|settings| settings.bindings = Bindings::default());
            }
            note(ui, "Click a key to change it.");
        });
    });
}

/// The key itself is heard by `input`.
pub(super) fn await_key(mut context: ResMut<PanelContext>, panels: Res<Panels>, mut settings: Form<Settings>) {
    let Some(&Dialog::Rebind(action, place)) = panels.dialogs.top() else { return };
    let description = Action::all().into_iter().find(|(other, _)| *other == action).map_or("", |(_, text)| text);
    context.dialog("Press a key", 300.0, |ui| {
        ui.label(format!("or a button of the mouse, for: {description}"));
        if matches!(action, Action::Fire | Action::Aim) && ui.button("Use the left button").clicked() {
            settings.edit(|settings| settings.bindings.bind(action, place, MouseButton::Left.into()));
            ui.close();
        }
    });
}

fn rows(ui: &mut Ui, settings: &Settings, panels: &mut Panels) {
    for (action, description) in Action::all() {
        let buttons = settings.bindings.buttons(action);
        if buttons.is_empty() {
            ui.colored_label(tone(ui, palette::PROBLEM), format!("{description}: no key"));
        } else {
            ui.label(description);
        }
        for place in 0..2 {
            let name = buttons.get(place).map_or("–".into(), |button| settings.keyboard.label(button));
            if ui.add(egui::Button::new(name).min_size([96.0, 0.0].into())).clicked() {
                panels.dialogs.open(Dialog::Rebind(action, place));
            }
        }
        ui.end_row();
    }
    let digits: Vec<String> = Class::ALL.into_iter().filter_map(|class| settings.class_key_label(class)).collect();
    let digits = if digits.len() == Class::ALL.len() { "1 to 7".into() } else { digits.join(" ") };
    for (description, keys) in [
        ("a weapon of each class", digits),
        ("next weapon", "wheel".into()),
        ("free the mouse, show the panels", "Esc".into()),
    ] {
        ui.label(description);
        ui.label(keys);
        ui.end_row();
    }
}
