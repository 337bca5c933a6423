//! Small controls that several panels share.

use std::{fmt::Debug, hash::Hash};

use bevy_egui::egui::{self, Response, RichText, Ui};
use egui_extras::{Column, TableBuilder};

use super::theme;
use crate::store::{Bounded, numeral, text::printable};

const LABEL_WIDTH: f32 = 66.0;

pub(super) fn scrolled(ui: &mut Ui, id: impl Hash + Debug, body: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, body);
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(theme::MUTED).extra_letter_spacing(1.0));
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().color(theme::MUTED))
}

/// A label in a column of its own, then controls.
pub(super) fn row<R>(ui: &mut Ui, label: &str, body: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        ui.allocate_ui(egui::vec2(LABEL_WIDTH, 20.0), |ui| {
            ui.set_width(LABEL_WIDTH);
            ui.add(egui::Label::new(RichText::new(printable(label)).color(theme::MUTED)).truncate());
        });
        body(ui)
    });
    line.inner
}

/// One button for each option. Returns the one that was clicked, unless it is the current one.
pub(super) fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: T,
    all: &[T],
    name: impl Fn(T) -> &'static str,
) -> Option<T> {
    let mut value = current;
    options(ui, &mut value, all, name);
    (value != current).then_some(value)
}

/// One button for each option, which sets the value.
pub(super) fn options<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, all: &[T], name: impl Fn(T) -> &'static str) {
    for &option in all {
        ui.selectable_value(value, option, name(option));
    }
}

/// A checkbox. Returns its new state if it was clicked.
pub(super) fn tick(ui: &mut Ui, mut is_on: bool, label: &str) -> Option<bool> {
    ui.checkbox(&mut is_on, label).changed().then_some(is_on)
}

pub(super) fn big_button(text: &str) -> egui::Button<'_> {
    egui::Button::new(RichText::new(text).size(15.0)).min_size([90.0, 28.0].into())
}

/// The button that leads on. Tells whether it was clicked.
pub(super) fn main_button(ui: &mut Ui, text: &str) -> bool {
    ui.add(big_button(text).selected(true)).clicked()
}

/// Keys for typing a number with a finger.
pub(super) fn keypad(ui: &mut Ui, typed: &mut String) {
    const ROWS: [[&str; 7]; 2] = [["1", "2", "3", "4", "5", "−", "←"], ["6", "7", "8", "9", "0", ".", "C"]];
    let width = (ui.available_width() / 7.0 - ui.spacing().item_spacing.x).min(48.0);
    for row in ROWS {
        ui.horizontal(|ui| {
            for key in row {
                if !ui.add(egui::Button::new(RichText::new(key).size(17.0)).min_size([width, 36.0].into())).clicked() {
                    continue;
                }
                match key {
                    "←" => {
                        typed.pop();
                    }
                    "C" => typed.clear(),
                    "−" => typed.push('-'),
                    digit => typed.push_str(digit),
                }
            }
        });
    }
}

pub(super) fn slider<'a>(value: &'a mut f64, range: std::ops::RangeInclusive<f64>, unit: &str) -> egui::Slider<'a> {
    egui::Slider::new(value, range)
        .suffix(unit)
        .clamping(egui::SliderClamping::Edits)
        .custom_parser(|text| numeral::typed(text).ok())
}

/// A share shown in percent. Tells whether it changed.
pub(super) fn percent(ui: &mut Ui, share: &mut f64, range: std::ops::RangeInclusive<f64>) -> bool {
    let mut pct = *share * 100.0;
    let is_changed = ui.add(slider(&mut pct, range, " %").max_decimals(0)).changed();
    if is_changed {
        *share = pct / 100.0;
    }
    is_changed
}

/// A number to drag or type, held within its type's limits.
pub(super) fn number<T: Bounded>(ui: &mut Ui, value: &mut T, unit: &str) -> Response {
    let mut number = value.get();
    let unit = if T::WHOLE && number == 1.0 { unit.trim_end_matches('s') } else { unit };
    let speed = if T::WHOLE { 0.2 } else { 0.005_f64 }.max(0.005 * number.abs());
    let field = egui::DragValue::new(&mut number)
        .range(T::MIN..=T::MAX)
        .clamp_existing_to_range(false)
        .speed(speed)
        .suffix(unit);
    let field = field
        .custom_formatter(|number, _| crate::report::words::trimmed(number, 4))
        .custom_parser(|text| numeral::typed(text).ok());
    let response = ui.add(field).on_hover_text(T::limits());
    if response.changed() {
        *value = T::clamped(if T::WHOLE { number.round() } else { number });
    }
    response
}

/// One line of a [`picker`].
pub(super) struct Choice<T> {
    pub value: T,
    pub title: String,
    pub detail: String,
    /// Found by the search, and shown on hovering.
    pub about: String,
}

/// A button that opens a list to search. Only the rows in sight are laid out, so it stays smooth with thousands.
pub(super) fn picker<T>(ui: &mut Ui, current: &str, choices: impl FnOnce() -> Vec<Choice<T>>) -> Option<T> {
    let size = egui::vec2(ui.available_width().min(260.0) - 6.0, 20.0);
    let button = ui.add(egui::Button::new(printable(current).into_owned()).right_text("⏷").truncate().min_size(size));
    let mut picked = None;
    egui::Popup::from_toggle_button_response(&button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(400.0);
            let mut search: String =
                ui.data(|data| data.get_temp(button.id)).filter(|_| !button.clicked()).unwrap_or_default();
            let field =
                ui.add(egui::TextEdit::singleline(&mut search).hint_text("Search").desired_width(f32::INFINITY));
            let wants_first = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // On a touch screen the focus would bring up a keyboard that covers the list.
            if !field.has_focus() && !wants_first && !ui.input(|input| input.has_touch_screen()) {
                field.request_focus();
            }
            let words = search.to_lowercase();
            ui.data_mut(|data| data.insert_temp(button.id, search));
            let mut found = choices();
            found.retain(|choice| {
                let text = format!("{} {} {}", choice.title, choice.detail, choice.about).to_lowercase();
                words.split_whitespace().all(|word| text.contains(word))
            });
            found.sort_by_cached_key(|choice| !choice.title.to_lowercase().contains(&words));
            let mut index = (wants_first && !found.is_empty()).then_some(0);
            let row_height = ui.spacing().interact_size.y;
            let tallest = (0.6 * ui.ctx().viewport_rect().height()).min(400.0);
            let height = (found.len() as f32 * (row_height + ui.spacing().item_spacing.y)).min(tallest);
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show_rows(
                ui,
                row_height,
                found.len(),
                |ui, rows| {
                    for row in rows {
                        let Choice { title, detail, about, .. } = &found[row];
                        let line = egui::Button::selectable(title == current, printable(title).into_owned());
                        let line = line
                            .right_text(RichText::new(crate::store::text::excerpt(detail)).small().weak())
                            .truncate();
                        if ui
                            .add(line.min_size(egui::vec2(ui.available_width(), row_height)))
                            .on_hover_text(about)
                            .clicked()
                        {
                            index = Some(row);
                        }
                    }
                },
            );
            if found.is_empty() {
                ui.weak("Nothing matches.");
            }
            if let Some(index) = index {
                picked = Some(found.swap_remove(index).value);
                ui.close();
            }
        });
    picked
}

/// A striped table of text under these headings.
pub(super) fn table(
    ui: &mut Ui,
    id: impl Hash + Debug,
    headings: &[&str],
    rows: impl IntoIterator<Item = Vec<RichText>>,
) {
    egui::Grid::new(id).striped(true).spacing([14.0, 1.0]).min_col_width(20.0).show(ui, |ui| {
        let headings = headings.iter().map(|heading| RichText::new(*heading).color(theme::MUTED)).collect();
        for cells in [headings].into_iter().chain(rows) {
            for cell in cells {
                ui.label(cell);
            }
            ui.end_row();
        }
    });
}

/// A table of numbers that is too long to lay out whole, in columns of one width.
pub(super) fn long_table(ui: &mut Ui, headings: &[&str], count: usize, cells: impl Fn(usize) -> Vec<String>) {
    const ROW_HEIGHT: f32 = 15.0;
    let width = (ui.available_width() / headings.len() as f32 - ui.spacing().item_spacing.x - 2.0).min(104.0);
    let fill = |row: &mut egui_extras::TableRow, text: &str, colour| {
        row.col(|ui| {
            ui.label(RichText::new(text).size(12.5).color(colour));
        });
    };
    let table = TableBuilder::new(ui).id_salt(headings).auto_shrink(false).min_scrolled_height(0.0);
    let table = table
        .cell_layout(egui::Layout::right_to_left(egui::Align::Center))
        .columns(Column::exact(width), headings.len());
    let table = table.header(ROW_HEIGHT, |mut row| {
        for heading in headings {
            fill(&mut row, heading, theme::MUTED);
        }
    });
    table.body(|body| {
        body.rows(ROW_HEIGHT, count, |mut row| {
            for cell in cells(row.index()) {
                fill(&mut row, &cell, theme::TEXT);
            }
        });
    });
}
