//! The Controls dialog.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        state::{Action, Bindings, Form, Panels, Rebinding, Settings},
        widgets::{PanelContext, note, theme::tone},
    },
    report::palette,
    weapon::Class,
};

pub(super) fn show(
    context: Res<PanelContext>,
    mut panels: Form<Panels>,
    mut settings: Form<Settings>,
    mut rebinding: Form<Rebinding>,
) {
    let stays_open = context.dialog("Controls", 400.0, |ui| {
        egui::Grid::new("bindings").striped(true).spacing([12.0, 2.0]).show(ui, |ui| {
            rebinding.edit(|rebinding| rows(ui, &settings, rebinding));
        });
        ui.horizontal(|ui| {
            if ui.button("Default keys").clicked() {
                settings.edit(|settings| settings.bindings = Bindings::default());
            }
            note(ui, "Click a key to change it.");
        });
    });
    if !stays_open {
        panels.edit(|panels| panels.dialog = None);
    }
}

fn rows(ui: &mut Ui, settings: &Settings, rebinding: &mut Rebinding) {
    for (action, description) in Action::all() {
        let buttons = settings.bindings.buttons(action);
        if buttons.is_empty() {
            ui.colored_label(tone(ui, palette::PROBLEM), format!("{description}: no key"));
        } else {
            ui.label(description);
        }
        for place in 0..2 {
            let is_waiting = rebinding.0 == Some((action, place));
            let name = match buttons.get(place) {
                _ if is_waiting => "press a key…".into(),
                Some(button) => settings.keyboard.label(button),
                None => "–".into(),
            };
            if ui.add(egui::Button::new(name).selected(is_waiting).min_size([96.0, 0.0].into())).clicked() {
                rebinding.0 = Some((action, place));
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
