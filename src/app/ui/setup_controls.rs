//! The controls for a set-up, which the Set-up panel, Compare, Train and lessons share.

use std::collections::BTreeSet;

use bevy_egui::egui::Ui;

use super::widgets::{self, Choice, row};
use crate::{
    analysis::Setup,
    app::state::{Bindings, SetupChange},
    sim::Layer,
    store::Bounded,
    weapon::{AttachmentFile, Catalogue, Named, Stacking, Stance, catalogue::Origin, units::Distance},
};

/// Each method draws one control, and notes what the user does to it.
pub(super) struct SetupControls<'a> {
    setup: &'a Setup,
    pub changes: Vec<SetupChange>,
}

impl<'a> SetupControls<'a> {
    pub fn of(setup: &'a Setup) -> Self {
        Self { setup, changes: Vec::new() }
    }

    /// With `bindings`, the list names the keys that pick its first weapons.
    pub fn weapon(&mut self, ui: &mut Ui, catalogue: &Catalogue, bindings: Option<&Bindings>) {
        let choices = || {
            let choices = catalogue.weapons.values().enumerate().map(|(place, entry)| {
                let (id, file) = (&entry.named.id, &entry.named.file);
                let mut detail = format!("{} · {} rpm", file.class().id(), file.rpm.0);
                if entry.origin != Origin::BuiltIn {
                    detail = format!("{id}.ron · {detail}");
                }
                if let Some(key) = bindings.and_then(|bindings| bindings.weapon_key(place)) {
                    detail += &format!(" · key {key}");
                }
                let about = format!("{}\n{id} ({})", source(file.source.as_deref()), entry.origin);
                Choice { value: entry.named.clone(), title: file.name.clone(), detail, about }
            });
            choices.collect()
        };
        let picked = row(ui, "Weapon", |ui| widgets::picker(ui, &self.setup.build.weapon.file.name, choices));
        self.changes.extend(picked.map(SetupChange::Weapon));
    }

    pub fn stance(&mut self, ui: &mut Ui) {
        let picked =
            row(ui, "Stance", |ui| widgets::choice(ui, self.setup.conditions.stance, &Stance::ALL, Stance::label));
        self.changes.extend(picked.map(SetupChange::Stance));
    }

    pub fn distance(&mut self, ui: &mut Ui) {
        let mut distance_m = self.setup.distance_m;
        let slider = widgets::slider(&mut distance_m, Distance::MIN..=Distance::MAX, " m").logarithmic(true);
        if row(ui, "Distance", |ui| ui.add(slider.max_decimals(1).min_decimals(0))).changed() {
            self.changes.push(SetupChange::Distance(distance_m));
        }
    }

    pub fn hold(&mut self, ui: &mut Ui) {
        let conditions = self.setup.conditions;
        row(ui, "Hold", |ui| {
            let aimed =
                widgets::choice(ui, conditions.aimed, &[true, false], |aimed| if aimed { "aimed" } else { "hip" });
            self.changes.extend(aimed.map(SetupChange::Aimed));
            self.changes.extend(widgets::tick(ui, conditions.moving, "moving").map(SetupChange::Moving));
        });
    }

    pub fn attachments(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let build = &self.setup.build;
        let offered = || catalogue.fitting(&build.weapon);
        let slots: BTreeSet<String> = offered().chain(&build.attachments).map(|part| part.file.slot_key()).collect();
        for slot in slots {
            let choices = || {
                let (title, about) = ("none".into(), "Leave the slot empty".into());
                let none = Choice { value: SetupChange::ClearSlot(slot.clone()), title, detail: String::new(), about };
                let parts = offered().filter(|part| part.file.slot_key() == slot).map(attachment_choice);
                [none].into_iter().chain(parts).collect()
            };
            let current = build.in_slot(&slot).map_or("none", |part| &part.file.name);
            self.changes.extend(row(ui, &slot_label(&slot), |ui| widgets::picker(ui, current, choices)));
        }
    }

    pub fn stacking(&mut self, ui: &mut Ui) {
        let own = self.setup.build.weapon.file.stacking.unwrap_or_default();
        let rule = self.setup.build.stacking.unwrap_or(own);
        let picked = row(ui, "Stacking", |ui| widgets::choice(ui, rule, &Stacking::ALL, Stacking::id));
        self.changes.extend(picked.map(|rule| SetupChange::Stacking((rule != own).then_some(rule))));
    }

    pub fn modifiers(&mut self, ui: &mut Ui) {
        let mut slider = |label, mut pct: f64, change: fn(f64) -> SetupChange| {
            if row(ui, label, |ui| ui.add(widgets::slider(&mut pct, -100.0..=100.0, " %").max_decimals(0))).changed() {
                self.changes.push(change(pct));
            }
        };
        slider("Vertical", self.setup.build.vertical_pct.0, SetupChange::VerticalPct);
        slider("Horizontal", self.setup.build.horizontal_pct.0, SetupChange::HorizontalPct);
        self.stacking(ui);
    }

    pub fn layers(&mut self, ui: &mut Ui) {
        let mut layers = self.setup.conditions.layers;
        ui.horizontal_wrapped(|ui| {
            for layer in Layer::ALL {
                if let Some(on) = widgets::tick(ui, layers.has(layer), layer.id()) {
                    layers.set(layer, on);
                    self.changes.push(SetupChange::Layers(layers));
                }
            }
        });
    }
}

pub(super) fn source(stated: Option<&str>) -> &str {
    stated.unwrap_or("No source is stated.")
}

fn attachment_choice(part: &Named<AttachmentFile>) -> Choice<SetupChange> {
    let detail = part.file.effects();
    let about = format!("{detail}\n{}", part.file.source.as_deref().unwrap_or_default());
    Choice { value: SetupChange::Attach(part.clone()), title: part.file.name.clone(), detail, about }
}

/// `rear_grip` as `Rear grip`.
fn slot_label(slot: &str) -> String {
    let mut letters = slot.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    (first + letters.as_str()).replace('_', " ")
}
