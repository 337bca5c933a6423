//! One build: what is on it, how it did, and its pattern.

use bevy_egui::egui::{self, Ui};

use super::Clicks;
use crate::{
    analysis::{Scenario, builds::Goal, comparison::MOST_DRAWN_SHOTS},
    app::{
        gunsmith::{Answer, GunsmithRequest},
        widgets::{
            self, chart,
            theme::{self, tone},
        },
    },
    report::{
        advice::{added_names, effects},
        chart::Chart,
        palette,
        wall::{Unit, WallChart},
        words::degrees,
    },
    sim::{PatternMode, pattern::Pattern},
};

const NARROWEST: f32 = 236.0;
const WIDEST: f32 = 330.0;
const WIDTH_SHARE: f32 = 0.34;
/// A pattern is tall and narrow, so it stands beside the words.
const PATTERN_SHARE: f32 = 0.34;
const TOOLTIP_SIZE: egui::Vec2 = egui::vec2(WIDEST, 170.0);

/// The card's part of this much width.
pub(super) fn width(room: f32) -> f32 {
    (WIDTH_SHARE * room).clamp(NARROWEST, WIDEST)
}

pub(super) fn show(ui: &mut Ui, answer: &Answer, clicks: &mut Clicks) {
    ui.horizontal(|ui| {
        let fire = egui::Button::new(theme::strong("Fire", theme::BODY)).selected(true);
        if ui.add(fire).on_hover_text("Take this build to the range").clicked() {
            clicks.requests.push(GunsmithRequest::Fire);
        }
        if ui.button("Add to Compare").clicked() {
            clicks.requests.push(GunsmithRequest::AddToCompare);
        }
        clicks.wants_link = ui.button("Link").on_hover_text("Share this build").clicked();
    });
    let (index, height) = (answer.chosen(), ui.available_height());
    beside_pattern(ui, answer, index, height, |ui, climbs| {
        widgets::scrolled(ui, "chosen build", |ui| words(ui, answer, index, climbs));
    });
}

pub(super) fn tooltip(ui: &mut Ui, answer: &Answer, index: usize) {
    ui.set_width(TOOLTIP_SIZE.x);
    beside_pattern(ui, answer, index, TOOLTIP_SIZE.y, |ui, climbs| words(ui, answer, index, climbs));
}

fn beside_pattern(ui: &mut Ui, answer: &Answer, index: usize, height: f32, body: impl FnOnce(&mut Ui, [f64; 2])) {
    let (chart, climbs) = patterns(answer, index);
    let size = egui::vec2(PATTERN_SHARE * ui.available_width(), height);
    ui.horizontal_top(|ui| {
        ui.allocate_ui(size, |ui| chart::thumbnail(ui, &chart, height));
        ui.vertical(|ui| body(ui, climbs));
    });
}

/// The build's pattern over the one with nothing added, and the climb of each. Both have the same number of shots.
fn patterns(answer: &Answer, index: usize) -> (Chart, [f64; 2]) {
    let bare = &answer.contest().scenario;
    let shots = answer.contest().shots(Goal::Hits, bare).min(MOST_DRAWN_SHOTS);
    let mut wall = WallChart::new("", Unit::Degrees);
    let mut add = |scenario: &Scenario, colour| {
        let pattern = Pattern::of_run(scenario, 1, shots, PatternMode::Bounds);
        wall.add_pattern("", colour, &pattern, PatternMode::Bounds, false);
        pattern.summary().climb_deg
    };
    let climbs = [add(bare, palette::MUTED), add(&bare.with_build(answer.candidates.build(index)), palette::COMPUTED)];
    (wall.chart, climbs)
}

fn words(ui: &mut Ui, answer: &Answer, index: usize, [bare_deg, climb_deg]: [f64; 2]) {
    let figure = answer.contest().goal.amount(answer.standing(index).figure);
    ui.label(theme::strong(format!("Build {}: {figure}", answer.row_of(index) + 1), theme::LEAD));
    let climb = format!("climb {}, was {}", degrees(climb_deg), degrees(bare_deg));
    ui.colored_label(tone(ui, palette::COMPUTED), climb);
    ui.small(added_names(&answer.candidates, index));
    // No line may begin with a percent sign.
    widgets::note(ui, effects(&answer.candidates, index).replace(" %", "\u{a0}%"));
}
