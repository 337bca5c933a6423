//! The Summary tab: the answer in words, one large chart, and time to kill as a table.

use bevy_egui::egui::{self, RichText, Ui};

use super::patterns;
use crate::{
    analysis::{
        Scenario,
        kill_table::{Kill, KillTable, MAX_DISTANCES},
    },
    app::{
        compare::{Compare, Results},
        widgets::{
            self, chart, layout,
            theme::{self, GAP, WIDE, tone},
        },
    },
    platform::Exports,
    report::{palette, summary, words::count},
    store::Bounded,
    weapon::{Loadout, units::Distance},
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
}

pub(super) fn show(ui: &mut Ui, compare: &mut Compare, results: &Results, exports: &Exports) {
    let id = ui.id().with("summary");
    let mut memory: Memory = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let scenarios: Vec<&Scenario> = results.scenarios.iter().map(|(scenario, _)| scenario).collect();
    let kills = summary::kills(&scenarios, &compare.comparison.kills);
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
            Subject::TimeToKill => summary::kill_chart(&scenarios, &compare.comparison.kills),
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
        target_controls(ui, &mut compare.comparison.kills);
        let name_width = NAME_SHARE_OF_WIDTH * ui.available_width();
        egui::ScrollArea::horizontal().show(ui, |ui| table(ui, &scenarios, &mut compare.comparison.kills, name_width));
        memory.text_height = (ui.cursor().top() - top - chart_height).round();
    });
    ui.data_mut(|data| data.insert_temp(id, memory));
}

fn target_controls(ui: &mut Ui, kills: &mut KillTable) {
    ui.horizontal_wrapped(|ui| {
        ui.label(theme::strong("Time to kill, if every shot hits", theme::BODY))
            .on_hover_text("From the first shot to the last. The Simulation tab counts the misses.");
        ui.add_space(WIDE);
        ui.weak("Health");
        widgets::number(ui, &mut kills.health, "");
        ui.add_space(GAP);
        ui.weak("Headshots").on_hover_text("Each shot does the mean damage of this mix of head and body.");
        widgets::number(ui, &mut kills.headshots, " %");
    });
}

/// The headings are the distances' own fields.
fn distance_controls(ui: &mut Ui, distances: &mut Vec<Distance>) {
    ui.weak("Target at");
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

fn table(ui: &mut Ui, scenarios: &[&Scenario], kills: &mut KillTable, name_width: f32) {
    let loadouts: Vec<&Loadout> = scenarios.iter().map(|scenario| &*scenario.loadout).collect();
    egui::Grid::new("kills").striped(true).spacing([WIDE, 2.0]).show(ui, |ui| {
        distance_controls(ui, &mut kills.distances);
        ui.end_row();
        for (index, name) in summary::names(scenarios).into_iter().enumerate() {
            let font = egui::FontId::proportional(theme::BODY);
            let name = ui.painter().layout(name, font, tone(ui, palette::series(index)), name_width);
            ui.label(name);
            for &Distance(distance_m) in &kills.distances {
                let fastest = kills.fastest(&loadouts, distance_m);
                let wins = fastest.contains(&index) && fastest.len() < loadouts.len();
                ui.horizontal(|ui| cell(ui, kills.kill(loadouts[index], distance_m), wins));
            }
            ui.end_row();
        }
    });
}

fn cell(ui: &mut Ui, kill: Kill, wins: bool) {
    match kill {
        Kill::After { ms, shots } => {
            let time = format!("{ms} ms");
            ui.label(if wins { theme::strong(time, theme::BODY).underline() } else { RichText::new(time) });
            widgets::note(ui, count(shots as usize, "shot"))
        }
        Kill::NeedsReload => ui.weak("needs a reload"),
        Kill::NoDamage => ui.weak("no damage"),
    };
}
