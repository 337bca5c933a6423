//! Which attachments the Gunsmith keeps, may choose from, and leaves out.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        gunsmith::{Gunsmith, SlotRule},
        widgets::{self, Choice, row, section, slot_label},
    },
    store::text::printable,
    weapon::{AttachmentFile, Catalogue, Named},
};

fn rule_name(rule: &SlotRule) -> &str {
    match rule {
        SlotRule::Open => "any",
        SlotRule::Empty => "leave empty",
        SlotRule::Keep(kept) => &kept.file.name,
    }
}

fn rule_choice(rule: SlotRule) -> Choice<SlotRule> {
    let (detail, about) = match &rule {
        SlotRule::Open => (String::new(), "The search fills this slot"),
        SlotRule::Empty => (String::new(), "No build has anything in this slot"),
        SlotRule::Keep(kept) => (kept.file.effects(), "Every build has this"),
    };
    Choice { title: rule_name(&rule).into(), detail, about: about.into(), value: rule }
}

pub(super) fn show(ui: &mut Ui, gunsmith: &mut Gunsmith, catalogue: &Catalogue) {
    let build = gunsmith.setup.build.clone();
    let fitting: Vec<&Named<AttachmentFile>> = catalogue.fitting(&build.weapon).collect();
    let slots: BTreeSet<String> = fitting.iter().map(|part| part.file.slot_key()).collect();
    section(ui, "Slots");
    if slots.is_empty() {
        ui.weak("No attachment fits this weapon.");
        return;
    }
    for slot in &slots {
        let choices = || {
            let parts = fitting.iter().filter(|part| part.file.slot_key() == *slot);
            let kept = parts.map(|part| SlotRule::Keep((*part).clone()));
            [SlotRule::Open, SlotRule::Empty].into_iter().chain(kept).map(rule_choice).collect()
        };
        let current = gunsmith.slot_rule(slot);
        if let Some(rule) = row(ui, &slot_label(slot), |ui| widgets::picker(ui, rule_name(&current), choices)) {
            gunsmith.set_slot_rule(slot, rule);
        }
    }
    without(ui, gunsmith, &fitting);
}

fn without(ui: &mut Ui, gunsmith: &mut Gunsmith, fitting: &[&Named<AttachmentFile>]) {
    let (left_out, in_use): (Vec<_>, Vec<_>) =
        fitting.iter().copied().partition(|part| gunsmith.without.contains(&part.id));
    let choice = |part: &&Named<AttachmentFile>| Choice {
        value: part.id.clone(),
        title: part.file.name.clone(),
        detail: part.file.effects(),
        about: slot_label(&part.file.slot_key()),
    };
    if let Some(id) = row(ui, "Without", |ui| widgets::picker(ui, "choose", || in_use.iter().map(choice).collect())) {
        gunsmith.leave_out(&id);
    }
    for part in left_out {
        let button = egui::Button::new(printable(&part.file.name).into_owned()).right_text("×").wrap();
        if row(ui, "", |ui| ui.add(button)).on_hover_text("Allow it again").clicked() {
            gunsmith.without.remove(&part.id);
        }
    }
}
