//! The Set-up panel, and the loadout controls that Compare and Train share with it.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Ui};

use super::{
    Desk, card,
    widgets::{self, Choice, row, section},
};
use crate::{
    sim::{Conditions, Input, Layer, Layers, PatternMode},
    weapon::{Build, Catalogue, Stacking, Stance, catalogue::Origin},
};

pub(super) fn weapon(ui: &mut Ui, build: &mut Build, catalogue: &Catalogue) {
    let choices = || {
        let choices = catalogue.weapons.values().zip(1..).map(|(entry, place)| {
            let file = &entry.named.file;
            let key = if place <= 9 { format!(" · key {place}") } else { String::new() };
            let own =
                if entry.origin == Origin::BuiltIn { String::new() } else { format!("{}.ron · ", entry.named.id) };
            let about = format!(
                "{}\n{} ({})",
                file.source.as_deref().unwrap_or("No source is stated."),
                entry.named.id,
                entry.origin
            );
            let detail = format!("{own}{} · {} rpm{key}", file.class().id(), file.rpm.0);
            Choice { value: entry.named.clone(), title: file.name.clone(), detail, about }
        });
        choices.collect()
    };
    if let Some(weapon) = row(ui, "Weapon", |ui| widgets::picker(ui, &build.weapon.file.name, choices)) {
        build.set_weapon(weapon);
    }
}

pub(super) fn stance(ui: &mut Ui, conditions: &mut Conditions) {
    row(ui, "Stance", |ui| widgets::options(ui, &mut conditions.stance, &Stance::ALL, Stance::label));
}

pub(super) fn hold(ui: &mut Ui, conditions: &mut Conditions) {
    row(ui, "Hold", |ui| {
        widgets::options(ui, &mut conditions.aimed, &[true, false], |aimed| if aimed { "aimed" } else { "hip" });
        ui.checkbox(&mut conditions.moving, "moving");
    });
}

pub(super) fn attachments(ui: &mut Ui, build: &mut Build, catalogue: &Catalogue) {
    let weapon = build.weapon.clone();
    let slots: BTreeSet<String> =
        catalogue.fitting(&weapon).chain(&build.attachments).map(|part| part.file.slot_key()).collect();
    for slot in slots {
        let choices = || {
            let none = Choice {
                value: None,
                title: "none".into(),
                detail: String::new(),
                about: "Leave the slot empty".into(),
            };
            let parts = catalogue.fitting(&weapon).filter(|part| part.file.slot_key() == slot).map(|part| {
                let (title, detail) = (part.file.name.clone(), part.file.effects());
                Choice {
                    value: Some(part.clone()),
                    about: format!("{detail}\n{}", part.file.source.as_deref().unwrap_or_default()),
                    title,
                    detail,
                }
            });
            [none].into_iter().chain(parts).collect()
        };
        let label: String = slot.chars().take(1).flat_map(char::to_uppercase).chain(slot.chars().skip(1)).collect();
        let current = build.in_slot(&slot).map_or("none", |part| &part.file.name);
        match row(ui, &label.replace('_', " "), |ui| widgets::picker(ui, current, choices)) {
            Some(Some(part)) => build.swap_in(part),
            Some(None) => build.clear_slot(&slot),
            None => {}
        }
    }
}

pub(super) fn stacking(ui: &mut Ui, build: &mut Build) {
    let own = build.weapon.file.stacking.unwrap_or_default();
    let mut rule = build.stacking.unwrap_or(own);
    if row(ui, "Stacking", |ui| widgets::options(ui, &mut rule, &Stacking::ALL, Stacking::id)) {
        build.stacking = (rule != own).then_some(rule);
    }
}

pub(super) fn modifiers(ui: &mut Ui, build: &mut Build) {
    for (label, pct) in [("Vertical", &mut build.vertical_pct.0), ("Horizontal", &mut build.horizontal_pct.0)] {
        row(ui, label, |ui| ui.add(widgets::slider(pct, -100.0..=100.0, " %").max_decimals(0)));
    }
    stacking(ui, build);
}

pub(super) fn layers(ui: &mut Ui, layers: &mut Layers) {
    ui.horizontal_wrapped(|ui| {
        for layer in Layer::ALL {
            let mut on = layers.has(layer);
            ui.checkbox(&mut on, layer.id());
            layers.set(layer, on);
        }
    });
}

/// The buttons stay in sight however many slots there are.
pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let frame = egui::Frame::new().inner_margin(egui::Margin { top: 6, bottom: 4, ..egui::Margin::ZERO });
    egui::Panel::bottom("actions").frame(frame).resizable(false).show(ui, |ui| actions(ui, desk));
    widgets::scrolled(ui, "set-up", |ui| choices(ui, desk));
}

fn choices(ui: &mut Ui, desk: &mut Desk) {
    let (setup, catalogue) = (&mut *desk.setup, &desk.library.catalogue);
    ui.add_enabled_ui(!desk.demo.is_running() && desk.range.playback.is_none(), |ui| {
        weapon(ui, &mut setup.build, catalogue);
        let source = setup.build.weapon.file.source.as_deref().unwrap_or("No source is stated.");
        let mut job = egui::text::LayoutJob::simple(
            source.into(),
            egui::FontId::proportional(11.0),
            super::theme::MUTED,
            ui.available_width(),
        );
        job.wrap.max_rows = 2;
        ui.label(job).on_hover_text(source);
        stance(ui, &mut setup.conditions);
        widgets::distance(ui, &mut setup.distance_m);
        hold(ui, &mut setup.conditions);
        section(ui, "Attachments and modifiers");
        attachments(ui, &mut setup.build, catalogue);
        modifiers(ui, &mut setup.build);
        section(ui, "Overlay and layers");
        ui.horizontal(|ui| widgets::options(ui, &mut setup.overlay, &PatternMode::ALL, PatternMode::id));
        ui.horizontal(|ui| {
            ui.checkbox(&mut desk.settings.overlay_beside, "beside the spray");
            ui.checkbox(&mut desk.settings.spread_circles, "spread circles");
        });
        layers(ui, &mut setup.conditions.layers);
    });
    section(ui, "Card");
    card::brief(ui, desk.range.live.gun.loadout(), setup.conditions);
}

fn actions(ui: &mut Ui, desk: &mut Desk) {
    let (setup, catalogue) = (&mut *desk.setup, &desk.library.catalogue);
    ui.horizontal(|ui| {
        let about = "Fires standing, crouched, prone and with attachments, with the same luck";
        if desk.demo.is_running() {
            if ui.button("Stop the demo").clicked() {
                desk.demo.stop(setup, &mut desk.range);
            }
        } else if ui.button("▶ Demo").on_hover_text(about).clicked() {
            desk.range.playback = None;
            desk.demo.start(setup, &mut desk.range, catalogue);
        }
        if ui.button("Clear").on_hover_text("Clears the wall, refills and aims at the bullseye").clicked() {
            desk.range.send(Input::Clear);
        }
        if ui.add_enabled(!desk.compare.is_full(), egui::Button::new("Add to Compare")).clicked() {
            desk.compare.add(setup);
            desk.notices.tell(format!("{} is now in Compare", setup.build.label()));
        }
    });
}
