//! The kinds of field that the forms are made of. Each is labelled with its name in the file.

use bevy_egui::egui::{self, Ui};

use crate::{
    app::ui::widgets,
    store::{Bounded, Span},
};

/// The room kept free at the right end of a line, for the scroll bar.
const RIGHT_MARGIN: f32 = 8.0;
const TEXT_RIGHT_MARGIN: f32 = 14.0;
const PICKER_WIDTH: f32 = 60.0;

/// One line, with something at its left end and something at its right.
fn line<L, R>(ui: &mut Ui, left: impl FnOnce(&mut Ui) -> L, right: impl FnOnce(&mut Ui) -> R) {
    egui::Sides::new().show(ui, left, |ui| {
        ui.add_space(RIGHT_MARGIN);
        right(ui);
    });
}

/// Makes the value present or absent, as its tick says.
fn set_stated<T>(value: &mut Option<T>, is_stated: bool, new: T) {
    if !is_stated {
        *value = None;
    } else if value.is_none() {
        *value = Some(new);
    }
}

pub(super) fn required<T: Bounded>(ui: &mut Ui, name: &str, unit: &str, value: &mut T) {
    line(ui, |ui| ui.label(name), |ui| widgets::number(ui, value, unit));
}

/// An optional field: a tick that puts it in the file with the value `new`, and its editor while it is ticked.
pub(super) fn stated<T>(ui: &mut Ui, name: &str, value: &mut Option<T>, new: T, edit: impl FnOnce(&mut Ui, &mut T)) {
    let mut is_stated = value.is_some();
    line(
        ui,
        |ui| ui.checkbox(&mut is_stated, name),
        |ui| {
            if let Some(value) = value.as_mut() {
                edit(ui, value);
            }
        },
    );
    set_stated(value, is_stated, new);
}

pub(super) fn optional<T: Bounded>(ui: &mut Ui, name: &str, unit: &str, value: &mut Option<T>, new: f64) {
    stated(ui, name, value, T::clamped(new), |ui, value| {
        widgets::number(ui, value, unit);
    });
}

pub(super) fn flag(ui: &mut Ui, name: &str, value: &mut Option<bool>, default: bool) {
    let mut on = value.unwrap_or(default);
    if ui.checkbox(&mut on, name).changed() {
        *value = (on != default).then_some(on);
    }
}

/// Both ends of a range. The right side of a line is laid out from right to left, so the high end comes first.
pub(super) fn ends<T: Bounded>(ui: &mut Ui, span: &mut Span<T>, unit: &str) {
    widgets::number(ui, &mut span.1, unit);
    widgets::number(ui, &mut span.0, unit);
}

pub(super) fn range<T: Bounded>(ui: &mut Ui, name: &str, unit: &str, span: &mut Span<T>) {
    line(ui, |ui| ui.label(name), |ui| ends(ui, span, unit));
}

/// The name of a variant, without its fields.
fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

/// Picks a variant. Choosing the present one again keeps its fields.
pub(super) fn pick<T: Clone + std::fmt::Debug>(ui: &mut Ui, id: &str, value: &mut T, all: &[T]) {
    let kind = std::mem::discriminant(value);
    let current = all.iter().find(|option| std::mem::discriminant(*option) == kind).map(variant).unwrap_or_default();
    egui::ComboBox::from_id_salt(id).width(PICKER_WIDTH).selected_text(&current).show_ui(ui, |ui| {
        for option in all {
            let name = variant(option);
            let is_current = name == current;
            if ui.selectable_label(is_current, name).clicked() && !is_current {
                *value = option.clone();
            }
        }
    });
}

pub(super) fn choice<T: Clone + std::fmt::Debug>(ui: &mut Ui, name: &str, value: &mut T, all: &[T]) {
    line(ui, |ui| ui.label(name), |ui| pick(ui, name, value, all));
}

/// A choice whose first option is the default, and is left out of the file unless it was there.
pub(super) fn defaulted<T: Clone + PartialEq + std::fmt::Debug>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    all: &[T],
) {
    let before = value.clone().unwrap_or_else(|| all[0].clone());
    let mut chosen = before.clone();
    choice(ui, name, &mut chosen, all);
    if chosen != before {
        *value = (chosen != all[0]).then_some(chosen);
    }
}

pub(super) fn text(ui: &mut Ui, name: &str, value: &mut String) {
    widgets::row(ui, name, |ui| {
        ui.add(egui::TextEdit::singleline(value).desired_width(ui.available_width() - TEXT_RIGHT_MARGIN))
    });
}

pub(super) fn optional_text(ui: &mut Ui, name: &str, value: &mut Option<String>) {
    let mut typed = value.clone().unwrap_or_default();
    text(ui, name, &mut typed);
    if typed != value.as_deref().unwrap_or_default() {
        *value = Some(typed).filter(|typed| !typed.is_empty());
    }
}

/// A block that may be left out, under a heading that folds.
pub(super) fn block<T>(ui: &mut Ui, name: &str, value: &mut Option<T>, new: T, body: impl FnOnce(&mut Ui, &mut T)) {
    let id = ui.make_persistent_id(name);
    let mut is_stated = value.is_some();
    let state = egui::collapsing_header::CollapsingState::load_with_default_open(ui.ctx(), id, false);
    let mut ticked = false;
    let mut header = state.show_header(ui, |ui| ticked = ui.checkbox(&mut is_stated, name).changed());
    if ticked {
        header.set_open(is_stated);
    }
    set_stated(value, is_stated, new);
    header.body(|ui| match value {
        Some(value) => {
            ui.push_id(id, |ui| body(ui, value));
        }
        None => {
            widgets::note(ui, "Left out: the defaults hold.");
        }
    });
}

/// Rows that can be removed, and a button that adds one.
pub(super) fn list<T>(ui: &mut Ui, items: &mut Vec<T>, new: T, mut edit: impl FnMut(&mut Ui, &mut T)) {
    let removable = items.len() > 1;
    let mut removed = None;
    for (index, item) in items.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                edit(ui, item);
                if ui.add_enabled(removable, egui::Button::new("×")).on_hover_text("Remove").clicked() {
                    removed = Some(index);
                }
            });
        });
    }
    if let Some(index) = removed {
        items.remove(index);
    }
    if ui.button("Add").clicked() {
        items.push(new);
    }
}
