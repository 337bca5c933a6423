//! The Settings and Controls windows.

use bevy_egui::egui::{self, Ui};

use super::{
    Desk, Dialog, theme,
    widgets::{self, note, row, section},
};
use crate::{
    app::{
        bindings::{ACTIONS, button_label},
        settings::*,
    },
    store::{Bounded, folders},
};

pub(super) fn windows(context: &egui::Context, desk: &mut Desk) {
    if !desk.layout.typing && context.input(|input| input.key_pressed(egui::Key::Escape)) {
        desk.layout.dialog = None;
    }
    let Some(dialog) = desk.layout.dialog else { return };
    let window = |title| {
        egui::Window::new(title)
            .collapsible(false)
            .resizable(false)
            .pivot(egui::Align2::CENTER_CENTER)
            .default_pos(context.viewport_rect().center())
    };
    let height = context.viewport_rect().height() - 90.0;
    let scrolled = |ui: &mut Ui, body: &mut dyn FnMut(&mut Ui)| {
        egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, body);
    };
    let mut open = true;
    match dialog {
        Dialog::Settings => window("Settings")
            .open(&mut open)
            .default_width(400.0)
            .show(context, |ui| scrolled(ui, &mut |ui| settings(ui, &mut desk.settings))),
        Dialog::Controls => {
            window("Controls").open(&mut open).show(context, |ui| scrolled(ui, &mut |ui| controls(ui, desk)))
        }
    };
    desk.layout.dialog = open.then_some(dialog);
}

fn controls(ui: &mut Ui, desk: &mut Desk) {
    egui::Grid::new("bindings").striped(true).spacing([12.0, 2.0]).show(ui, |ui| {
        for (action, description, _) in ACTIONS {
            if desk.settings.bindings.buttons(action).is_empty() {
                ui.colored_label(theme::PROBLEM, format!("{description}: no key"));
            } else {
                ui.label(description);
            }
            for place in 0..2 {
                let is_waiting = desk.controls.rebinding == Some((action, place));
                let name = desk
                    .settings
                    .bindings
                    .buttons(action)
                    .get(place)
                    .map_or("–".into(), |button| button_label(button));
                let button =
                    egui::Button::new(if is_waiting { "press a key…".into() } else { name }).selected(is_waiting);
                if ui.add(button.min_size([96.0, 0.0].into())).clicked() {
                    desk.controls.rebinding = Some((action, place));
                }
            }
            ui.end_row();
        }
        for (description, keys) in [("weapon", "1 to 9, wheel"), ("free the mouse", "Esc")] {
            ui.label(description);
            ui.label(keys);
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        if ui.button("Default keys").clicked() {
            desk.settings.bindings = Default::default();
        }
        note(ui, "Click a key to change it.");
    });
}

fn mouse(ui: &mut Ui, settings: &mut Settings) {
    let (deg_per_count, cm) =
        (settings.sensitivity.deg_per_count(settings.dpi), settings.sensitivity.cm_per_360(settings.dpi));
    // Another scale states the same speed in its own numbers.
    let game = |scale: fn(GameNumber) -> Sensitivity| {
        scale(GameNumber::clamped(deg_per_count / scale(GameNumber(1.0)).deg_per_count(settings.dpi)))
    };
    let scales = [
        ("cm/360", Sensitivity::CmPer360(CmPerTurn::clamped(cm))),
        ("CS, Apex", game(Sensitivity::CounterStrike)),
        ("Valorant", game(Sensitivity::Valorant)),
        ("Overwatch, CoD", game(Sensitivity::Overwatch)),
    ];
    row(ui, "Scale", |ui| {
        for (name, scale) in scales {
            if ui
                .selectable_label(std::mem::discriminant(&scale) == std::mem::discriminant(&settings.sensitivity), name)
                .clicked()
            {
                settings.sensitivity = scale;
            }
        }
    });
    row(ui, "Sensitivity", |ui| {
        match &mut settings.sensitivity {
            Sensitivity::CmPer360(cm) => widgets::number(ui, cm, " cm"),
            Sensitivity::CounterStrike(number) | Sensitivity::Valorant(number) | Sensitivity::Overwatch(number) => {
                widgets::number(ui, number, "")
            }
        };
        widgets::number(ui, &mut settings.dpi, " DPI");
        note(ui, format!("{cm:.2} cm/360, {deg_per_count:.4}° a count"));
    });
    row(ui, "", |ui| {
        ui.checkbox(&mut settings.invert, "Invert");
        ui.checkbox(&mut settings.hold_to_aim, "Hold to aim");
    });
}

fn settings(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "Mouse");
    mouse(ui, settings);
    section(ui, "View");
    row(ui, "Field", |ui| {
        widgets::number(ui, &mut settings.field_deg, "°");
        let (vertical_deg, axes) =
            (settings.vertical_field_deg(), [FieldAxis::Vertical, FieldAxis::Horizontal4x3, FieldAxis::Horizontal16x9]);
        if widgets::options(ui, &mut settings.field_axis, &axes, |axis| {
            ["vertical", "across 4:3", "across 16:9"][axis as usize]
        }) {
            settings.field_deg = FieldDeg::clamped(narrowed_deg(vertical_deg, 1.0 / settings.field_axis.aspect()));
        }
    });
    let crosshairs = [Crosshair::Cross, Crosshair::Circle, Crosshair::Dot, Crosshair::Hidden];
    row(ui, "Crosshair", |ui| {
        widgets::options(ui, &mut settings.crosshair, &crosshairs, |kind| {
            ["cross", "circle", "dot", "none"][kind as usize]
        })
    });
    row(ui, "UI scale", |ui| {
        widgets::percent(ui, &mut settings.ui_scale.0, 75.0..=250.0);
        let in_use = ui.ctx().zoom_factor();
        if f64::from(in_use) < settings.ui_scale.0 - 0.01 && !ui.input(|input| input.pointer.primary_down()) {
            note(ui, format!("this window fits {:.0} %", 100.0 * in_use));
        }
    });
    section(ui, "Motion");
    ui.checkbox(&mut settings.reduce_motion, "Reduce motion: no shake, sway, weapon motion or flash");
    ui.add_enabled_ui(!settings.reduce_motion, |ui| {
        for (label, strength) in
            [("Shake", &mut settings.shake), ("Sway", &mut settings.sway), ("Weapon", &mut settings.weapon_motion)]
        {
            row(ui, label, |ui| widgets::percent(ui, &mut strength.0, 0.0..=200.0));
        }
    });
    section(ui, "After a magazine");
    ui.checkbox(&mut settings.auto_reload, "Reload by itself");
    ui.checkbox(&mut settings.glide_back, "Glide back, if the weapon has no recovery");
    section(ui, "Sound and graphics");
    row(ui, "Volume", |ui| widgets::percent(ui, &mut settings.volume.0, 0.0..=100.0));
    let qualities = [Quality::Auto, Quality::Low, Quality::Medium, Quality::High];
    row(ui, "Quality", |ui| {
        widgets::options(ui, &mut settings.quality, &qualities, |quality| {
            ["auto", "low", "medium", "high"][quality as usize]
        })
    });
    row(ui, "Frames", |ui| {
        ui.checkbox(&mut settings.vsync, "vsync");
        let mut limited = settings.max_fps.is_some();
        ui.checkbox(&mut limited, "limit");
        settings.max_fps = limited.then(|| settings.max_fps.unwrap_or(Fps(144)));
        settings.max_fps.iter_mut().for_each(|fps| drop(widgets::number(ui, fps, " a second")));
    });
    ui.separator();
    note(ui, format!("Your settings, weapons and lessons are in {}", folders::user().display()));
}
