//! The kinds of field that the forms are made of. Each is labelled with its name in the file.

use bevy_egui::egui::{self, Ui};

use crate::{
    app::ui::widgets,
    store::{Bounded, Span},
};

fn line(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    egui::Sides::new().show(ui, left, |ui| {
        ui.add_space(8.0);
        right(ui);
    });
}

pub(super) fn required<T: Bounded>(ui: &mut Ui, name: &str, unit: &str, value: &mut T) {
    line(ui, |ui| drop(ui.label(name)), |ui| drop(widgets::number(ui, value, unit)));
}

/// A tick that states a value, starting from `new`, and its editor.
pub(super) fn stated<T>(ui: &mut Ui, name: &str, value: &mut Option<T>, new: T, edit: impl FnOnce(&mut Ui, &mut T)) {
    let mut is_stated = value.is_some();
    line(ui, |ui| drop(ui.checkbox(&mut is_stated, name)), |ui| value.as_mut().map_or((), |value| edit(ui, value)));
    *value = is_stated.then(|| value.take().unwrap_or(new));
}

pub(super) fn optional<T: Bounded>(ui: &mut Ui, name: &str, unit: &str, value: &mut Option<T>, new: f64) {
    stated(ui, name, value, T::clamped(new), |ui, value| drop(widgets::number(ui, value, unit)));
}

pub(super) fn flag(ui: &mut Ui, name: &str, value: &mut Option<bool>, default: bool) {
    let mut on = value.unwrap_or(default);
    if ui.checkbox(&mut on, name).changed() {
        *value = (on != default).then_some(on);
    }
}

/// For a line that runs from right to left.
pub(super) fn ends<T: Bounded>(ui: &mut Ui, span: &mut Span<T>, unit: &str) {
    widgets::number(ui, &mut span.1, unit);
    widgets::number(ui, &mut span.0, unit);
}

pub(super) fn range<T: Bounded>(ui: &mut Ui, name: &str, unit: &str, span: &mut Span<T>) {
    line(ui, |ui| drop(ui.label(name)), |ui| ends(ui, span, unit));
}

/// The name of a variant, without its fields.
fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

/// Picks a variant. Choosing the present one again keeps its fields.
pub(super) fn pick<T: Clone + std::fmt::Debug>(ui: &mut Ui, id: &str, value: &mut T, all: &[T]) {
    let kind = std::mem::discriminant(value);
    let current = all.iter().find(|option| std::mem::discriminant(*option) == kind).map(variant).unwrap_or_default();
    egui::ComboBox::from_id_salt(id).width(60.0).selected_text(&current).show_ui(ui, |ui| {
        for option in all {
            if ui.selectable_label(variant(option) == current, variant(option)).clicked() && variant(option) != current
            {
                *value = option.clone();
            }
        }
    });
}

pub(super) fn choice<T: Clone + std::fmt::Debug>(ui: &mut Ui, name: &str, value: &mut T, all: &[T]) {
    line(ui, |ui| drop(ui.label(name)), |ui| pick(ui, name, value, all));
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
    widgets::row(ui, name, |ui| ui.add(egui::TextEdit::singleline(value).desired_width(ui.available_width() - 14.0)));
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
    *value = is_stated.then(|| value.take().unwrap_or(new));
    header.body(|ui| match value {
        Some(value) => drop(ui.push_id(id, |ui| body(ui, value))),
        None => drop(widgets::note(ui, "Left out: the defaults hold.")),
    });
}

/// Rows that can be removed, and a button that adds one.
pub(super) fn list<T>(ui: &mut Ui, items: &mut Vec<T>, new: T, mut edit: impl FnMut(&mut Ui, &mut T)) {
    let (mut index, removable) = (0, items.len() > 1);
    items.retain_mut(|item| {
        index += 1;
        let row = |ui: &mut Ui| {
            edit(ui, item);
            !ui.add_enabled(removable, egui::Button::new("×")).on_hover_text("Remove").clicked()
        };
        ui.push_id(index, |ui| ui.horizontal(row).inner).inner
    });
    if ui.button("Add").clicked() {
        items.push(new);
    }
}
