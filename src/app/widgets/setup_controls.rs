//! The controls for a set-up, which the range, Compare, Train and lessons share.

use bevy_egui::egui::{self, Ui};

use super::{Choice, bench, row, slot_label, weapon_picker};
use crate::{
    analysis::Setup,
    app::{state::SetupChange, widgets},
    report::words::capitalised,
    sim::{Layer, PatternMode},
    store::Bounded,
    weapon::{AttachmentFile, Build, Catalogue, Named, Stacking, Stance, units::Distance},
};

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

    /// A number to drag or to type.
    pub fn distance_field(&mut self, ui: &mut Ui) {
        let mut distance = Distance(self.setup.distance_m);
        let field = widgets::number(ui, &mut distance, " m");
        widgets::name_field(&field, "Distance");
        if field.changed() {
            self.changes.push(SetupChange::Distance((10.0 * distance.0).round() / 10.0));
        }
    }

    pub fn distance_slider(&mut self, ui: &mut Ui, has_field: bool) {
        let mut distance_m = self.setup.distance_m;
        let slider = widgets::slider(ui, &mut distance_m, Distance::MIN..=Distance::MAX, " m").logarithmic(true);
        let slider = ui.add(slider.max_decimals(1).min_decimals(0).show_value(has_field));
        widgets::name_field(&slider, "Distance");
        if slider.on_hover_text("Distance to the wall").changed() {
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

    /// A list for each slot, which fits a side panel.
    pub fn attachments(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        for (slot, parts) in bench::slots(&self.setup.build, catalogue) {
            row(ui, &slot_label(&slot), |ui| self.slot_list(ui, &slot, &parts));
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
