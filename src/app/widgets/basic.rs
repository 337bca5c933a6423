//! Small controls that several panels share.

use std::{fmt::Debug, hash::Hash, ops::RangeInclusive};

use bevy_egui::egui::{
    self, Response, RichText, Ui,
    emath::Numeric,
    text::{LayoutJob, TextWrapping},
};
use egui_extras::{Column, TableBuilder};

use super::{
    screen_reader::{named, not_a_switch},
    theme::{self, tone},
};
use crate::{
    app::state::DOUBLE_CLICK_S,
    report::{palette, words::capitalised},
    store::{Bounded, numeral, quoted, text::printable},
};

const LABEL_WIDTH: f32 = 94.0;
/// A list shows no more choices than this at once.
const MOST_LISTED: usize = 60;
/// A table's first column takes no more than this share of the width. A longer name shows whole on hovering.
const WIDEST_NAME_SHARE: f32 = 0.3;
/// The name under which egui's memory holds the reason for [`take_refusal`].
const REFUSAL: &str = "refused number";

pub(crate) fn scrolled(ui: &mut Ui, id: impl Hash + Debug, body: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, body);
}

/// As tall as its content, and scrolls only beyond `height`.
pub(crate) fn up_to_height(ui: &mut Ui, height: f32, body: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, body);
}

pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(theme::GAP);
    ui.label(theme::strong(title.to_uppercase(), theme::SMALL).weak().extra_letter_spacing(0.8));
}

pub(crate) fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().weak())
}

/// A label in a column of its own, then controls, which go on below if they do not fit.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, body: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal_top(|ui| {
        let size = egui::vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_width(LABEL_WIDTH);
            ui.add(egui::Label::new(RichText::new(printable(label)).weak()).wrap());
        });
        ui.horizontal_wrapped(body).inner
    });
    line.inner
}

/// Joins the buttons of one choice into a single control.
pub(crate) fn segments<R>(ui: &mut Ui, body: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new().fill(tone(ui, palette::BACKGROUND)).corner_radius(theme::CORNER - 2);
    let joined = frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        body(ui)
    });
    joined.inner
}

/// One button for each option. Returns the one that was clicked, unless it is the current one.
pub(crate) fn choice<T: Copy + PartialEq>(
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
pub(crate) fn options<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, all: &[T], name: impl Fn(T) -> &'static str) {
    for &option in all {
        ui.selectable_value(value, option, name(option));
    }
}

/// A checkbox. Returns its new state if it was clicked.
pub(crate) fn tick(ui: &mut Ui, mut is_on: bool, label: &str) -> Option<bool> {
    ui.checkbox(&mut is_on, label).changed().then_some(is_on)
}

pub(crate) fn big_button(text: &str) -> egui::Button<'_> {
    egui::Button::new(theme::strong(text, theme::BODY)).min_size([90.0, 28.0].into())
}

/// The button that leads on. Tells whether it was clicked.
pub(crate) fn main_button(ui: &mut Ui, text: &str) -> bool {
    not_a_switch(ui.add(big_button(text).selected(true))).clicked()
}

/// The same, for `Enter` too: it takes the keyboard while nothing else has it.
pub(crate) fn default_button(ui: &mut Ui, text: &str) -> bool {
    let button = not_a_switch(ui.add(big_button(text).selected(true)));
    if !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx()) {
        button.request_focus();
    }
    button.clicked()
}

/// The same as [`main_button`], in the bar at the foot of the range.
pub(crate) fn bar_button(ui: &mut Ui, text: &str, about: &str) -> bool {
    not_a_switch(ui.add(egui::Button::new(theme::strong(text, theme::BODY)).selected(true)))
        .on_hover_text(about)
        .clicked()
}

/// The ground of a card that can be clicked. Coloured text needs the plainest ground, so only its rim changes.
pub(crate) fn card_ground(ui: &Ui, response: &Response, is_chosen: bool) {
    let rim = match (is_chosen, response.hovered() || response.has_focus()) {
        (true, _) => (2.5, tone(ui, palette::COMPUTED)),
        (false, true) => (1.5, tone(ui, palette::TEXT)),
        (false, false) => (1.0, tone(ui, palette::HOVERED)),
    };
    ui.painter().rect(response.rect, theme::CORNER, tone(ui, palette::BACKGROUND), rim, egui::StrokeKind::Inside);
}

/// A card's title on one line. Returns where what follows it begins.
pub(crate) fn card_heading(ui: &Ui, inside: egui::Rect, title: &str) -> egui::Pos2 {
    let mut job =
        LayoutJob::simple_singleline(printable(title).into(), theme::strong_font(theme::BODY), tone(ui, palette::TEXT));
    job.wrap = TextWrapping::truncate_at_width(inside.width());
    let galley = ui.painter().layout_job(job);
    let below = inside.min + egui::vec2(0.0, galley.size().y);
    ui.painter().galley(inside.min, galley, tone(ui, palette::TEXT));
    below
}

/// Keys for typing a number or a sum with a finger.
pub(crate) fn keypad(ui: &mut Ui, typed: &mut String) {
    const ROWS: [[&str; 9]; 2] =
        [["1", "2", "3", "4", "5", "+", "−", "(", "←"], ["6", "7", "8", "9", "0", ".", "×", "÷", ")"]];
    let (id, now_s, pass) = (ui.id().with("keypad"), ui.input(|input| input.time), ui.ctx().cumulative_pass_nr());
    let last_seen: Option<(u64, f64)> = ui.data(|data| data.get_temp(id));
    let since_s = last_seen.filter(|(last_pass, _)| last_pass + 1 >= pass).map_or(now_s, |(_, since_s)| since_s);
    ui.data_mut(|data| data.insert_temp(id, (pass, since_s)));
    let width = (ui.available_width() / 9.0 - theme::TIGHT).min(48.0);
    for row in ROWS {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = theme::TIGHT;
            for key in row {
                let button = egui::Button::new(RichText::new(key).size(17.0)).min_size([width, 36.0].into());
                let name = match key {
                    "←" => "Delete",
                    "×" => "times",
                    other => other,
                };
                if !named(ui.add(button), name).clicked() || now_s < since_s + DOUBLE_CLICK_S {
                    continue;
                }
                match key {
                    "←" => {
                        typed.pop();
                    }
                    sign => typed.push_str(sign),
                }
            }
        });
    }
}

/// Reads a typed number by the rule of a sheet's cell. If that or `check` fails, the field keeps its value.
fn number_parser<C: Fn(f64) -> Result<f64, String>>(ui: &Ui, check: C) -> impl Fn(&str) -> Option<f64> + use<C> {
    let egui = ui.ctx().clone();
    move |text| {
        let in_limits = |number| check(number).map_err(|rule| format!("This field {rule}."));
        let number = numeral::typed(text).map_err(|reason| reason.to_string()).and_then(in_limits);
        if let Err(reason) = &number
            && !text.trim().is_empty()
        {
            egui.data_mut(|data| data.insert_temp(REFUSAL.into(), reason.clone()));
        }
        number.ok()
    }
}

/// Why a number that was typed in this pass could not be read.
pub(crate) fn take_refusal(egui: &egui::Context) -> Option<String> {
    egui.data_mut(|data| data.remove_temp(REFUSAL.into()))
}

pub(crate) fn slider<'a, T: Numeric>(
    ui: &Ui,
    value: &'a mut T,
    range: RangeInclusive<T>,
    unit: &str,
) -> egui::Slider<'a> {
    let (least, most) = (range.start().to_f64(), range.end().to_f64());
    let check = move |number: f64| match (least..=most).contains(&number) {
        true => Ok(number),
        false => Err(format!("must be from {least} to {most}, not {}", quoted(number))),
    };
    egui::Slider::new(value, range)
        .suffix(unit)
        .clamping(egui::SliderClamping::Edits)
        // `2,000` must not be taken for 2 on its way.
        .update_while_editing(false)
        .custom_parser(number_parser(ui, check))
}

/// A share shown in percent. Tells whether it changed.
pub(crate) fn percent(ui: &mut Ui, share: &mut f64, range: RangeInclusive<f64>) -> bool {
    let mut pct = *share * 100.0;
    let is_changed = ui.add(slider(ui, &mut pct, range, " %").max_decimals(0)).changed();
    if is_changed {
        *share = pct / 100.0;
    }
    is_changed
}

/// A number to drag or type, held within its type's limits.
pub(crate) fn number<T: Bounded>(ui: &mut Ui, value: &mut T, unit: &str) -> Response {
    let mut number = value.get();
    let unit = if T::WHOLE && number == 1.0 { unit.trim_end_matches('s') } else { unit };
    let speed = if T::WHOLE { 0.2 } else { 0.005_f64 }.max(0.005 * number.abs());
    let field = egui::DragValue::new(&mut number)
        .range(T::MIN..=T::MAX)
        .clamp_existing_to_range(false)
        .speed(speed)
        .update_while_editing(false)
        .suffix(unit);
    let field = field
        .custom_formatter(|number, _| crate::report::words::trimmed(number, 4))
        .custom_parser(number_parser(ui, |number| T::new(number).map(T::get)));
    let response = ui.add(field).on_hover_text(T::limits());
    if response.changed() {
        *value = T::clamped(if T::WHOLE { number.round() } else { number });
    }
    response
}

/// A field for a number too large to drag. Returns it once another has been typed and the field is left.
pub(crate) fn whole_number(ui: &mut Ui, current: u64) -> Option<u64> {
    let id = ui.next_auto_id().with("typed");
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.to_string());
    let field = ui.add(egui::TextEdit::singleline(&mut text).desired_width(110.0));
    let number = text.trim().parse().ok();
    if number.is_none() {
        ui.colored_label(tone(ui, palette::PROBLEM), "digits only");
    }
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
    number.filter(|number| field.lost_focus() && *number != current)
}

pub(crate) struct SearchField {
    pub is_entered: bool,
}

/// It takes the keyboard while nothing else has it.
pub(crate) fn search_field(ui: &mut Ui, words: &mut String, hint: &str) -> SearchField {
    // An automatic id would be another one in the pass that only measures a new dialog, and the focus would go astray.
    let id = ui.layer_id().id.with("search");
    let field = ui.add(
        egui::TextEdit::singleline(words).id(id).hint_text(hint).margin(theme::TIGHT).desired_width(f32::INFINITY),
    );
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    // On a touch screen the focus would bring up a keyboard that covers the list.
    let is_free = ui.memory(|memory| memory.focused().is_none());
    if is_free && !is_entered && !ui.input(|input| input.has_touch_screen()) {
        field.request_focus();
    }
    SearchField { is_entered }
}

/// One line of a [`picker`].
pub(crate) struct Choice<T> {
    pub value: T,
    pub title: String,
    pub detail: String,
    /// Found by the search, and shown on hovering.
    pub about: String,
}

/// A button that opens a list to search.
pub(crate) fn picker<T>(ui: &mut Ui, current: &str, choices: impl FnOnce() -> Vec<Choice<T>>) -> Option<T> {
    let size = egui::vec2(ui.available_size_before_wrap().x.min(260.0) - theme::GAP, 0.0);
    let arrow = RichText::new("▼").size(8.0);
    let button = ui.add(egui::Button::new(printable(current).into_owned()).right_text(arrow).wrap().min_size(size));
    let search_id = button.id.with("search");
    let popup = egui::Popup::from_toggle_button_response(&button);
    let shown = popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(400.0);
        let mut search: String =
            ui.data(|data| data.get_temp(search_id)).filter(|_| !button.clicked()).unwrap_or_default();
        let field = search_field(ui, &mut search, "Search");
        let words = search.to_lowercase();
        ui.data_mut(|data| data.insert_temp(search_id, search));
        let mut found = choices();
        found.retain(|choice| {
            let text = format!("{} {} {}", choice.title, choice.detail, choice.about).to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        });
        found.sort_by_cached_key(|choice| !choice.title.to_lowercase().contains(&words));
        let mut index = (field.is_entered && !found.is_empty()).then_some(0);
        let height = (0.6 * ui.ctx().viewport_rect().height()).min(400.0);
        up_to_height(ui, height, |ui| index = index.or(list(ui, &found, current)));
        let picked = found.swap_remove(index?).value;
        ui.close();
        Some(picked)
    });
    shown?.inner
}

/// Returns the place of the choice that was clicked.
fn list<T>(ui: &mut Ui, choices: &[Choice<T>], current: &str) -> Option<usize> {
    let mut clicked = None;
    for (place, Choice { title, detail, about, .. }) in choices.iter().enumerate().take(MOST_LISTED) {
        let line = egui::Button::selectable(title == current, printable(title).into_owned()).right_text("").wrap();
        if ui.add(line.min_size(egui::vec2(ui.available_width(), 0.0))).on_hover_text(about).clicked() {
            clicked = Some(place);
        }
        if !detail.is_empty() {
            let indent = egui::Margin { left: theme::GAP as i8, top: -(theme::TIGHT as i8), ..egui::Margin::ZERO };
            egui::Frame::new().inner_margin(indent).show(ui, |ui| note(ui, printable(detail)));
        }
    }
    if choices.is_empty() {
        ui.weak("Nothing matches.");
    } else if choices.len() > MOST_LISTED {
        ui.weak(format!("{} more: type to narrow the list.", choices.len() - MOST_LISTED));
    }
    clicked
}

/// A striped table of text under these headings.
pub(crate) fn table(
    ui: &mut Ui,
    id: impl Hash + Debug,
    headings: &[&str],
    rows: impl IntoIterator<Item = Vec<RichText>>,
) {
    let widest_name = (WIDEST_NAME_SHARE * ui.available_width()).max(LABEL_WIDTH);
    egui::Grid::new(id).striped(true).spacing([14.0, 1.0]).min_col_width(20.0).show(ui, |ui| {
        let headings = headings.iter().map(|heading| RichText::new(*heading).weak()).collect();
        for cells in [headings].into_iter().chain(rows) {
            for (column, cell) in cells.into_iter().enumerate() {
                if column > 0 {
                    ui.label(cell);
                    continue;
                }
                ui.scope(|ui| {
                    ui.set_max_width(widest_name);
                    ui.add(egui::Label::new(cell).truncate());
                });
            }
            ui.end_row();
        }
    });
}

/// A table of numbers that is too long to lay out whole, in columns of one width.
pub(crate) fn long_table(ui: &mut Ui, headings: &[&str], count: usize, cells: impl Fn(usize) -> Vec<String>) {
    const ROW_HEIGHT: f32 = 15.0;
    let width = (ui.available_width() / headings.len() as f32 - ui.spacing().item_spacing.x - 2.0).min(104.0);
    let fill = |row: &mut egui_extras::TableRow, text: &str, colour| {
        row.col(|ui| {
            ui.label(RichText::new(text).size(theme::SMALL).color(tone(ui, colour)));
        });
    };
    let table = TableBuilder::new(ui).id_salt(headings).auto_shrink(false).min_scrolled_height(0.0);
    let table = table
        .cell_layout(egui::Layout::right_to_left(egui::Align::Center))
        .columns(Column::exact(width), headings.len());
    let table = table.header(ROW_HEIGHT, |mut row| {
        for heading in headings {
            fill(&mut row, heading, palette::MUTED);
        }
    });
    table.body(|body| {
        body.rows(ROW_HEIGHT, count, |mut row| {
            for cell in cells(row.index()) {
                fill(&mut row, &cell, palette::TEXT);
            }
        });
    });
}

/// `rear_grip` as `Rear grip`.
pub(crate) fn slot_label(slot: &str) -> String {
    capitalised(slot).replace('_', " ")
}
