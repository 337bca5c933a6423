//! The Summary tab: the answer in words, one large chart, and time to kill as a table.

use bevy_egui::egui::{self, RichText, Ui};

use super::patterns;
use crate::{
    analysis::{
        Scenario,
        kill::table::{KillTable, KillTime, KillTimes, MAX_DISTANCES},
    },
    app::{
        compare::{Compare, Results},
        widgets::{
            self, chart, layout,
            theme::{self, GAP, WIDE, tone},
        },
    },
    platform::Exports,
    report::{
        palette, plots, summary,
        words::{duration, trimmed},
    },
    store::Bounded,
    weapon::units::Distance,
};

/// The tab scrolls before its chart gets lower than this.
const LEAST_CHART_HEIGHT: f32 = 170.0;
/// A longer name wraps.
const NAME_SHARE_OF_WIDTH: f32 = 0.36;
/// An added column is this many times as far as the last.
const NEXT_DISTANCE_FACTOR: f64 = 1.5;

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    TimeToKill,
    Recoil,
}

impl Subject {
    fn label(self) -> &'static str {
        match self {
            Self::TimeToKill => "Time to kill",
            Self::Recoil => "Recoil",
        }
    }
}

/// What the tab remembers from one frame to the next.
#[derive(Clone, Copy, Default)]
struct Memory {
    /// Until the user picks a chart, it is the one in which the loadouts differ.
    picked: Option<Subject>,
    /// What all but the chart took when last drawn. The chart gets the rest.
    text_height: f32,
    /// The target's health, its headshots and its distances are fields.
    edits_target: bool,
}

pub(super) fn show(ui: &mut Ui, compare: &mut Compare, results: &Results, exports: &Exports) {
    let id = ui.id().with("summary");
    let mut memory: Memory = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let Some(times) = results.kill_times() else {
        ui.spinner();
        return;
    };
    let scenarios: Vec<Scenario> = results.scenarios.iter().map(|(scenario, _)| scenario.clone()).collect();
    let kills = summary::kills(times);
    let recoil = summary::recoil(&scenarios, &results.patterns);
    let telling = if kills.differs { Subject::TimeToKill } else { Subject::Recoil };
    let [headline, second] = if recoil.differs && !kills.differs { [recoil, kills] } else { [kills, recoil] };

    layout::at_least(ui, memory.text_height + LEAST_CHART_HEIGHT, |ui| {
        let (top, chart_height) =
            (ui.cursor().top(), (ui.available_height() - memory.text_height).max(LEAST_CHART_HEIGHT));
        let is_short = headline.text.len() < 100 && ui.ctx().viewport_rect().height() > 600.0;
        ui.label(theme::strong(headline.text, if is_short { theme::TITLE } else { theme::LEAD }));
        ui.label(second.text);
        ui.add_space(theme::TIGHT);

        let subject = memory.picked.unwrap_or(telling);
        let chart = match subject {
            Subject::TimeToKill => summary::kill_chart(times),
            Subject::Recoil => patterns::chart_of(compare, results),
        };
        ui.horizontal(|ui| {
            let all = [Subject::TimeToKill, Subject::Recoil];
            let picked = widgets::segments(ui, |ui| widgets::choice(ui, subject, &all, Subject::label));
            memory.picked = picked.or(memory.picked);
            match subject {
                Subject::TimeToKill => chart::export(ui, &chart, exports),
                Subject::Recoil => patterns::export(ui, &chart, compare, results, exports),
            }
            if scenarios.len() == 1 {
                widgets::note(ui, "Add a second loadout to compare it with.");
            }
        });
        chart::show(ui, "summary", &chart, chart_height);

        ui.add_space(theme::TIGHT);
        target_controls(ui, &mut compare.comparison.kills, times, &mut memory.edits_target);
        let name_width = NAME_SHARE_OF_WIDTH * ui.available_width();
        egui::ScrollArea::horizontal()
            .show(ui, |ui| table(ui, times, &mut compare.comparison.kills, name_width, memory.edits_target));
        memory.text_height = (ui.cursor().top() - top - chart_height).round();
    });
    ui.data_mut(|data| data.insert_temp(id, memory));
}

fn target_controls(ui: &mut Ui, kills: &mut KillTable, times: &KillTimes, is_edited: &mut bool) {
    let hand = times.scenarios.first().map(|first| plots::hand(times.compensation, first)).unwrap_or_default();
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::strong("Time to kill", theme::BODY)).on_hover_text(format!(
            "expected_s: the mean from the first shot to the last, with misses and reloads, under {hand}. \
                 The ideal beside it has no miss."
        ));
        ui.add_space(WIDE);
        if *is_edited {
            ui.weak("Health");
            widgets::number(ui, &mut kills.health, "");
            ui.add_space(GAP);
            ui.weak("Headshots").on_hover_text("This share of the hits in the body count as headshots.");
            widgets::number(ui, &mut kills.headshots, " %");
        } else {
            let [health, headshots] = [kills.health.get(), kills.headshots.get()].map(|figure| trimmed(figure, 2));
            ui.weak(format!("{health} health, {headshots} % headshots"));
        }
        let button = ui.button(if *is_edited { "Done" } else { "Change" });
        *is_edited ^= button.on_hover_text("The health, the headshots and the distances").clicked();
        if times.is_rough {
            widgets::note(ui, "Still firing: these times are rough");
        }
    });
}

/// The headings, which become the distances' own fields.
fn distance_controls(ui: &mut Ui, distances: &mut Vec<Distance>, is_edited: bool) {
    ui.weak("Target at");
    if !is_edited {
        return distances.iter().for_each(|distance| drop(ui.weak(format!("{} m", trimmed(distance.0, 2)))));
    }
    for distance in distances.iter_mut() {
        widgets::number(ui, distance, " m");
    }
    ui.horizontal(|ui| {
        let add = ui.add_enabled(distances.len() < MAX_DISTANCES, egui::Button::new("+"));
        if add.on_hover_text("Add a distance").clicked() {
            distances.extend(distances.last().map(|last| Distance::clamped((last.0 * NEXT_DISTANCE_FACTOR).round())));
        }
        if ui.add_enabled(distances.len() > 1, egui::Button::new("−")).on_hover_text("Remove the last").clicked() {
            distances.pop();
        }
    });
}

fn table(ui: &mut Ui, times: &KillTimes, kills: &mut KillTable, name_width: f32, is_edited: bool) {
    egui::Grid::new("kills").striped(true).spacing([WIDE, 2.0]).show(ui, |ui| {
        distance_controls(ui, &mut kills.distances, is_edited);
        ui.end_row();
        for (index, name) in summary::names(&times.scenarios).into_iter().enumerate() {
            let font = egui::FontId::proportional(theme::BODY);
            let name = ui.painter().layout(name, font, tone(ui, palette::series(index)), name_width);
            ui.label(name);
            for &Distance(distance_m) in &kills.distances {
                let fastest = times.fastest(distance_m);
                let wins = fastest.contains(&index) && fastest.len() < times.scenarios.len();
                ui.vertical(|ui| cell(ui, times.at(index, distance_m), wins));
            }
            ui.end_row();
        }
    });
}

/// A distance that has just been changed has no time yet.
fn cell(ui: &mut Ui, time: Option<KillTime>, wins: bool) {
    let Some(KillTime { ideal, expected, .. }) = time else { return };
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let text = expected.map_or("no kill".into(), |expected| duration(expected.time_s));
    ui.label(if wins { theme::strong(text, theme::BODY).underline() } else { RichText::new(text) });
    widgets::note(ui, ideal.map_or("no damage".into(), |ideal| format!("ideal {}", ideal.description())));
}
