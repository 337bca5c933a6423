//! Small controls that several panels share.

use bevy_egui::egui::{self, Response, RichText, Ui};

use super::theme;
use crate::store::{Bounded, numeral, text::printable};

const LABEL_WIDTH: f32 = 66.0;

/// A side panel that leaves room for the view even in a small window.
pub(super) fn side(panel: egui::Panel, width: f32, ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    let width = width.min(0.36 * ui.ctx().viewport_rect().width());
    panel.resizable(false).exact_size(width).show(ui, |ui| {
        ui.add_space(5.0);
        // Content that is too wide is cut off, and never pushes the view aside.
        body(&mut ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap())));
    });
}

pub(super) fn scrolled(ui: &mut Ui, id: &str, body: impl FnOnce(&mut Ui)) {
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

/// One button for each option. Tells whether the choice changed.
pub(super) fn options<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    all: &[T],
    name: impl Fn(T) -> &'static str,
) -> bool {
    all.iter().filter(|&&option| ui.selectable_value(value, option, name(option)).changed()).count() > 0
}

pub(super) fn slider<'a>(value: &'a mut f64, range: std::ops::RangeInclusive<f64>, unit: &str) -> egui::Slider<'a> {
    egui::Slider::new(value, range)
        .suffix(unit)
        .clamping(egui::SliderClamping::Edits)
        .custom_parser(|text| numeral::typed(text).ok())
}

pub(super) fn distance(ui: &mut Ui, distance_m: &mut f64) {
    row(ui, "Distance", |ui| {
        ui.add(slider(distance_m, 1.0..=2000.0, " m").logarithmic(true).max_decimals(1).min_decimals(0))
    });
}

/// A share shown in percent.
pub(super) fn percent(ui: &mut Ui, share: &mut f64, range: std::ops::RangeInclusive<f64>) {
    let mut pct = *share * 100.0;
    if ui.add(slider(&mut pct, range, " %").max_decimals(0)).changed() {
        *share = pct / 100.0;
    }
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
            if !field.has_focus() && !wants_first {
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
            let height = (found.len() as f32 * 24.0).min(400.0);
            egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show_rows(
                ui,
                20.0,
                found.len(),
                |ui, rows| {
                    for row in rows {
                        let Choice { title, detail, about, .. } = &found[row];
                        let line = egui::Button::selectable(title == current, printable(title).into_owned());
                        let line = line
                            .right_text(RichText::new(crate::store::text::excerpt(detail)).small().weak())
                            .truncate();
                        if ui.add(line.min_size(egui::vec2(ui.available_width(), 20.0))).on_hover_text(about).clicked()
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
    id: impl std::hash::Hash + std::fmt::Debug,
    headings: &[&str],
    rows: impl IntoIterator<Item = Vec<RichText>>,
) {
    egui::Grid::new(id).striped(true).spacing([14.0, 1.0]).min_col_width(20.0).show(ui, |ui| {
        let headings = headings.iter().map(|heading| RichText::new(*heading).color(theme::MUTED)).collect();
        for cells in [headings].into_iter().chain(rows) {
            cells.into_iter().for_each(|cell| drop(ui.label(cell)));
            ui.end_row();
        }
    });
}

/// A table too long to lay out whole, in columns of one width.
pub(super) fn long_table(ui: &mut Ui, headings: &[&str], count: usize, row: impl Fn(usize) -> Vec<String>) {
    let width = ((ui.available_width() - 10.0) / headings.len() as f32).min(110.0);
    let line = |ui: &mut Ui, cells: Vec<String>, colour| {
        let (area, _) = ui.allocate_exact_size(egui::vec2(width * cells.len() as f32, 15.0), egui::Sense::hover());
        for (cell, column) in cells.into_iter().zip(1_u8..) {
            let at = area.left_center() + egui::vec2(width * f32::from(column) - 6.0, 0.0);
            ui.painter().text(at, egui::Align2::RIGHT_CENTER, cell, egui::FontId::proportional(12.5), colour);
        }
    };
    line(ui, headings.iter().map(|heading| (*heading).to_owned()).collect(), theme::MUTED);
    let area = egui::ScrollArea::vertical().id_salt(headings).auto_shrink(false);
    area.show_rows(ui, 15.0, count, |ui, rows| rows.for_each(|index| line(ui, row(index), theme::TEXT)));
}
