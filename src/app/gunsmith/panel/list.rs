//! The ranked builds, the best first.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui};
use egui_extras::{Column, TableBuilder};

use super::Clicks;
use crate::{
    analysis::builds::{Goal, Stat},
    app::{
        gunsmith::{Answer, GunsmithRequest},
        widgets::theme::{self, GAP, TIGHT, tone},
    },
    report::{
        advice::added_names,
        palette,
        words::{fixed, trimmed},
    },
};

const NUMBER_WIDTH: f32 = 40.0;
const FIGURE_WIDTH: f32 = 66.0;
/// Words of other lengths fill their lines less well than those that the rows are measured by.
const WRAP_SLACK: f32 = 0.9;
const NO_FIGURE: &str = "–";

/// A column of figures: its heading, and what that means.
type Heading = (&'static str, &'static str);

const TIME: Heading = ("time to kill", "The mean, with misses and reloads");
const HITS: Heading = ("hits", "The share of bullets or pellets in the body or the head");
const ERROR: Heading = ("error", "The standard error of the figure before it");
const TIED: Heading = ("tied", "The builds that cannot be told apart from this one");
const KILLS: Heading = ("kills", "How often the first magazine kills");
const COST: Heading = ("cost", "Of all its attachments");

fn headings(goal: Goal) -> [Heading; 5] {
    match goal {
        Goal::Ttk => [TIME, ERROR, TIED, KILLS, COST],
        Goal::Hits => [HITS, ERROR, TIED, TIME, COST],
    }
}

/// In the order of [`headings`].
fn figures(answer: &Answer, index: usize) -> [Option<String>; 5] {
    let (goal, cost) = (answer.contest().goal, Some(trimmed(answer.candidates.stats(index)[Stat::Cost], 2)));
    let (ranking, standing) = (&answer.ranking, answer.standing(index));
    let other = match goal {
        Goal::Ttk => standing.finished.map(|share| format!("{} %", fixed(100.0 * share, 1))),
        Goal::Hits => standing.expected_s.map(|time_s| Goal::Ttk.amount(time_s)),
    };
    let error = standing.error.map(|error| format!("±{}", goal.amount(error)));
    let tied = ranking.tied_with(standing).map(|rows| format!("{}–{}", rows.start(), rows.end()));
    [Some(goal.amount(standing.figure)), error, tied, other, cost]
}

pub(super) fn show(ui: &mut Ui, answer: &Answer, clicks: &mut Clicks) {
    let headings = headings(answer.contest().goal);
    // A narrow list keeps the figure, its error and its ties.
    let shown = if ui.available_width() < 10.0 * FIGURE_WIDTH { 3 } else { headings.len() };
    let spacing = ui.spacing().item_spacing.x;
    let names_width =
        ui.available_width() - NUMBER_WIDTH - shown as f32 * (FIGURE_WIDTH + spacing) - spacing - 2.0 * GAP;
    let font = egui::FontId::proportional(theme::SMALL);
    let longest = added_names(&answer.candidates, answer.wordiest);
    let longest = ui.painter().layout(longest, font, tone(ui, palette::TEXT), WRAP_SLACK * names_width);
    let (line_height, height) = (ui.spacing().interact_size.y, ui.available_height());
    let row_height = (longest.size().y + TIGHT).max(line_height);
    ui.spacing_mut().item_spacing.y = 0.0;

    let mut table = TableBuilder::new(ui)
        .id_salt(("builds", shown))
        .striped(true)
        .sense(egui::Sense::click())
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .max_scroll_height(height - line_height)
        .cell_layout(Layout::left_to_right(Align::Center))
        .column(Column::exact(NUMBER_WIDTH))
        .column(Column::exact(names_width))
        .columns(Column::exact(FIGURE_WIDTH), shown);
    if let Some(row) = clicks.row_to_show {
        table = table.scroll_to_row(row, Some(Align::Center));
    }
    let table = table.header(line_height, |mut row| {
        for heading in ["build", "attachments to add"] {
            row.col(|ui| {
                ui.label(RichText::new(heading).small().weak());
            });
        }
        for (heading, about) in &headings[..shown] {
            row.col(|ui| {
                to_the_right(ui, RichText::new(*heading).weak()).on_hover_text(*about);
            });
        }
    });
    table.body(|body| {
        body.rows(row_height, answer.ranking.standings.len(), |mut row| {
            let (number, index) = (row.index() + 1, answer.ranking.standings[row.index()].index);
            row.set_selected(index == answer.chosen());
            row.col(|ui| {
                ui.add_space(TIGHT);
                ui.label(theme::strong(number.to_string(), theme::SMALL));
            });
            row.col(|ui| {
                ui.add(egui::Label::new(RichText::new(added_names(&answer.candidates, index)).small()).wrap());
            });
            for figure in figures(answer, index).into_iter().take(shown) {
                row.col(|ui| {
                    to_the_right(ui, RichText::new(figure.unwrap_or(NO_FIGURE.into())));
                });
            }
            if row.response().clicked() {
                clicks.requests.push(GunsmithRequest::Choose(index));
            }
        });
    });
}

fn to_the_right(ui: &mut Ui, text: RichText) -> egui::Response {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(egui::Label::new(text.small()).extend())).inner
}
