//! The controls for a set-up, which the range, Compare, Train and lessons share.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Ui};

use super::{Choice, row, weapon_picker};
use crate::{
    analysis::Setup,
    app::{state::SetupChange, widgets},
    report::words::capitalised,
    sim::{Layer, PatternMode},
    store::Bounded,
    weapon::{AttachmentFile, Build, Catalogue, Named, Stacking, Stance, units::Distance},
};

/// A slot with more attachments than this has a list to search, and not a button for each.
const MOST_CHIPS: usize = 8;

/// Each method draws one control, and notes what the user does to it.
pub(crate) struct SetupControls<'a> {
    setup: &'a Setup,
    pub changes: Vec<SetupChange>,
}

impl<'a> SetupControls<'a> {
    pub fn of(setup: &'a Setup) -> Self {
        Self { setup, changes: Vec::new() }
    }

    pub fn weapon(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let picked = row(ui, "Weapon", |ui| weapon_picker::button(ui, &self.setup.build, catalogue, None));
        self.changes.extend(picked.map(SetupChange::Weapon));
    }

    pub fn stance(&mut self, ui: &mut Ui) {
        row(ui, "Stance", |ui| widgets::segments(ui, |ui| self.stances(ui)));
    }

    /// The buttons alone.
    pub fn stances(&mut self, ui: &mut Ui) {
        let (file, current) = (&self.setup.build.weapon.file, self.setup.conditions.stance);
        // A weapon that cannot be fired prone is fired crouched.
        let current = if file.allows(current) { current } else { Stance::Crouch };
        for stance in Stance::ALL {
            let button = egui::Button::selectable(stance == current, capitalised(stance.id()));
            let button = ui.add_enabled(file.allows(stance), button).on_disabled_hover_text("Not with this weapon");
            self.changes.extend(button.clicked().then_some(SetupChange::Stance(stance)));
        }
    }

    pub fn distance(&mut self, ui: &mut Ui) {
        row(ui, "Distance", |ui| self.distance_slider(ui, true));
    }

    pub fn distance_slider(&mut self, ui: &mut Ui, has_field: bool) {
        let mut distance_m = self.setup.distance_m;
        let slider = widgets::slider(ui, &mut distance_m, Distance::MIN..=Distance::MAX, " m").logarithmic(true);
        if ui
            .add(slider.max_decimals(1).min_decimals(0).show_value(has_field))
            .on_hover_text("Distance to the wall")
            .changed()
        {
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

    /// It is absent unless armour stops some of what one of these weapons does.
    pub fn armour<'b>(&mut self, ui: &mut Ui, builds: impl IntoIterator<Item = &'b Build>) {
        let minds_armour =
            |build: &Build| build.weapon.file.damage.as_ref().is_some_and(|it| it.through_armour.is_some());
        if builds.into_iter().any(minds_armour) {
            let is_worn = row(ui, "Target", |ui| widgets::tick(ui, !self.setup.conditions.no_armour, "wears armour"));
            self.changes.extend(is_worn.map(SetupChange::Armour));
        }
    }

    /// Each slot, with the attachments that fit it.
    fn slots<'c>(&self, catalogue: &'c Catalogue) -> BTreeMap<String, Vec<&'c Named<AttachmentFile>>>
    where
        'a: 'c,
    {
        let (build, mut slots) = (&self.setup.build, BTreeMap::<_, Vec<_>>::new());
        let is_from_elsewhere = |fitted: &&Named<AttachmentFile>| !catalogue.attachments.contains_key(&fitted.id);
        for part in catalogue.fitting(&build.weapon).chain(build.attachments.iter().filter(is_from_elsewhere)) {
            slots.entry(part.file.slot_key()).or_default().push(part);
        }
        slots
    }

    /// A list for each slot, which fits a side panel.
    pub fn attachments(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        for (slot, parts) in self.slots(catalogue) {
            row(ui, &slot_label(&slot), |ui| self.slot_list(ui, &slot, &parts));
        }
    }

    /// A button for each attachment, which fits it or takes it off.
    pub fn attachment_chips(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        let slots = self.slots(catalogue);
        if slots.is_empty() {
            ui.weak("No attachment fits this weapon.");
        }
        for (slot, parts) in slots {
            row(ui, &slot_label(&slot), |ui| {
                if parts.len() > MOST_CHIPS {
                    return self.slot_list(ui, &slot, &parts);
                }
                for part in parts {
                    let Choice { value, title, about, .. } = attachment_choice(part);
                    let is_fitted = self.setup.build.in_slot(&slot).is_some_and(|fitted| fitted.id == part.id);
                    if ui.add(egui::Button::new(title).selected(is_fitted)).on_hover_text(about).clicked() {
                        self.changes.push(if is_fitted { SetupChange::ClearSlot(slot.clone()) } else { value });
                    }
                }
            });
        }
    }

    fn slot_list(&mut self, ui: &mut Ui, slot: &str, parts: &[&Named<AttachmentFile>]) {
        let choices = || {
            let (title, about) = ("none".into(), "Leave the slot empty".into());
            let none = Choice { value: SetupChange::ClearSlot(slot.into()), title, detail: String::new(), about };
            [none].into_iter().chain(parts.iter().copied().map(attachment_choice)).collect()
        };
        let current = self.setup.build.in_slot(slot).map_or("none", |part| &part.file.name);
        self.changes.extend(widgets::picker(ui, current, choices));
    }

    pub fn stacking(&mut self, ui: &mut Ui) {
        let own = self.setup.build.weapon.file.stacking.unwrap_or_default();
        let rule = self.setup.build.stacking.unwrap_or(own);
        let picked = row(ui, "Stacking", |ui| widgets::choice(ui, rule, &Stacking::ALL, Stacking::id));
        self.changes.extend(picked.map(|rule| SetupChange::Stacking((rule != own).then_some(rule))));
    }

    pub fn modifiers(&mut self, ui: &mut Ui) {
        let mut slider = |label, mut pct: f64, change: fn(f64) -> SetupChange| {
            if row(ui, label, |ui| ui.add(widgets::slider(ui, &mut pct, -100.0..=100.0, " %").max_decimals(0)))
                .changed()
            {
                self.changes.push(change(pct));
            }
        };
        slider("Upward kick", self.setup.build.vertical_pct.0, SetupChange::VerticalPct);
        slider("Sideways kick", self.setup.build.horizontal_pct.0, SetupChange::HorizontalPct);
        self.stacking(ui);
    }

    pub fn overlay(&mut self, ui: &mut Ui) {
        let mode = ui.horizontal(|ui| widgets::choice(ui, self.setup.overlay, &PatternMode::ALL, PatternMode::id));
        self.changes.extend(mode.inner.map(SetupChange::Overlay));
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

fn attachment_choice(part: &Named<AttachmentFile>) -> Choice<SetupChange> {
    let detail = part.file.effects();
    let about = format!("{detail}\n{}", part.file.source.as_deref().unwrap_or_default());
    Choice { value: SetupChange::Attach(part.clone()), title: part.file.name.clone(), detail, about }
}

/// `rear_grip` as `Rear grip`.
pub(crate) fn slot_label(slot: &str) -> String {
    capitalised(slot).replace('_', " ")
}
