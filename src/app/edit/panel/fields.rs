//! The kinds of field that the forms are made of. Each has a plain label, and its name in the file on hover.

use std::fmt::Debug;

use bevy_egui::egui::{self, Response, Ui};

use super::options::PlainName;
use crate::{
    app::widgets,
    store::{Bounded, Span},
};

/// The room kept free at the right end of a line, for the scroll bar.
const RIGHT_MARGIN: f32 = 8.0;
const TEXT_WIDTH: f32 = 200.0;
const PICKER_WIDTH: f32 = 60.0;

/// A field's label, and its name in the file.
pub(super) type Field = (&'static str, &'static str);

pub(super) fn explained(response: Response, name_in_file: &str) -> Response {
    response.on_hover_text(format!("In the file: {name_in_file}"))
}

pub(super) fn tick(ui: &mut Ui, is_on: &mut bool, (label, name): Field) -> Response {
    explained(ui.checkbox(is_on, label), name)
}

/// One line, with a field's label or tick at its left end, and its controls at its right.
fn line<L, R>(ui: &mut Ui, field: Field, left: impl FnOnce(&mut Ui) -> L, right: impl FnOnce(&mut Ui) -> R) {
    egui::Sides::new().shrink_left().wrap().show(ui, left, |ui| {
        widgets::name_fields(ui, field.0);
        ui.add_space(RIGHT_MARGIN);
        right(ui);
    });
}

pub(super) fn labelled<R>(ui: &mut Ui, field: Field, controls: impl FnOnce(&mut Ui) -> R) {
    line(ui, field, |ui| explained(ui.label(field.0), field.1), controls);
}

/// Makes the value present or absent, as its tick says.
fn set_stated<T>(value: &mut Option<T>, is_stated: bool, new: T) {
    if !is_stated {
        *value = None;
    } else if value.is_none() {
        *value = Some(new);
    }
}

pub(super) fn required<T: Bounded>(ui: &mut Ui, field: Field, unit: &str, value: &mut T) {
    labelled(ui, field, |ui| widgets::number(ui, value, unit));
}

/// An optional field: a tick that puts it in the file with the value `new`, and its editor while it is ticked.
pub(super) fn stated<T>(ui: &mut Ui, field: Field, value: &mut Option<T>, new: T, edit: impl FnOnce(&mut Ui, &mut T)) {
    let mut is_stated = value.is_some();
    line(
        ui,
        field,
        |ui| tick(ui, &mut is_stated, field),
        |ui| {
            if let Some(value) = value.as_mut() {
                edit(ui, value);
            }
        },
    );
    set_stated(value, is_stated, new);
}

pub(super) fn optional<T: Bounded>(ui: &mut Ui, field: Field, unit: &str, value: &mut Option<T>, new: f64) {
    stated(ui, field, value, T::clamped(new), |ui, value| {
        widgets::number(ui, value, unit);
    });
}

pub(super) fn flag(ui: &mut Ui, field: Field, value: &mut Option<bool>, default: bool) {
    let mut on = value.unwrap_or(default);
    if tick(ui, &mut on, field).changed() {
        *value = (on != default).then_some(on);
    }
}

/// Both ends of a range. The right side of a line is laid out from right to left, so the high end comes first.
pub(super) fn ends<T: Bounded>(ui: &mut Ui, span: &mut Span<T>, unit: &str) {
    widgets::number(ui, &mut span.1, unit);
    widgets::number(ui, &mut span.0, unit);
}

pub(super) fn range<T: Bounded>(ui: &mut Ui, field: Field, unit: &str, span: &mut Span<T>) {
    labelled(ui, field, |ui| ends(ui, span, unit));
}

/// The name of a variant in the file, without its fields.
fn variant(value: &impl Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}

/// Picks a variant. Choosing the present one again keeps its fields.
pub(super) fn pick<T: Clone + Debug + PlainName>(ui: &mut Ui, id: &str, value: &mut T, all: &[T]) {
    let kind = std::mem::discriminant(value);
    egui::ComboBox::from_id_salt(id).width(PICKER_WIDTH).selected_text(value.plain_name()).show_ui(ui, |ui| {
        for option in all {
            let is_current = std::mem::discriminant(option) == kind;
            let button = explained(ui.selectable_label(is_current, option.plain_name()), &variant(option));
            if button.clicked() && !is_current {
                *value = option.clone();
            }
        }
    });
}

pub(super) fn choice<T: Clone + Debug + PlainName>(ui: &mut Ui, field: Field, value: &mut T, all: &[T]) {
    labelled(ui, field, |ui| pick(ui, field.1, value, all));
}

/// A choice whose first option is the default, and is left out of the file unless it was there.
pub(super) fn defaulted<T: Clone + PartialEq + Debug + PlainName>(
    ui: &mut Ui,
    field: Field,
    value: &mut Option<T>,
    all: &[T],
) {
    let before = value.clone().unwrap_or_else(|| all[0].clone());
    let mut chosen = before.clone();
    choice(ui, field, &mut chosen, all);
    if chosen != before {
        *value = (chosen != all[0]).then_some(chosen);
    }
}

pub(super) fn text(ui: &mut Ui, field: Field, value: &mut String) {
    labelled(ui, field, |ui| ui.add(egui::TextEdit::singleline(value).desired_width(TEXT_WIDTH)));
}

pub(super) fn optional_text(ui: &mut Ui, field: Field, value: &mut Option<String>) {
    let mut typed = value.clone().unwrap_or_default();
    text(ui, field, &mut typed);
    if typed != value.as_deref().unwrap_or_default() {
        *value = Some(typed).filter(|typed| !typed.is_empty());
    }
}

/// A block that may be left out, under a heading that folds.
pub(super) fn block<T>(ui: &mut Ui, field: Field, value: &mut Option<T>, new: T, body: impl FnOnce(&mut Ui, &mut T)) {
    let id = ui.make_persistent_id(field.1);
    let mut is_stated = value.is_some();
    let state = egui::collapsing_header::CollapsingState::load_with_default_open(ui.ctx(), id, false);
    let mut ticked = false;
    let mut header = state.show_header(ui, |ui| ticked = tick(ui, &mut is_stated, field).changed());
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
