//! One build: what is on it, how it did, and its pattern.

use bevy_egui::egui::{self, Ui};

use super::Clicks;
use crate::{
    analysis::{Setup, builds::Goal, comparison::MOST_DRAWN_SHOTS},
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
        readout::before_and_after,
    },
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

pub(super) fn show(ui: &mut Ui, answer: &Answer, chosen: Setup, clicks: &mut Clicks) {
    ui.horizontal(|ui| {
        let fire = egui::Button::new(theme::strong("Fire", theme::BODY)).selected(true);
        if ui.add(fire).on_hover_text("Take this build to the range").clicked() {
            clicks.requests.push(GunsmithRequest::Fire(chosen.clone()));
        }
        if ui.button("Add to Compare").clicked() {
            clicks.requests.push(GunsmithRequest::AddToCompare(chosen));
        }
        clicks.wants_link = ui.button("Link").on_hover_text("Share this build").clicked();
    });
    let (index, height) = (answer.chosen(), ui.available_height());
    beside_pattern(ui, answer, index, height, |ui, recoil| {
        widgets::scrolled(ui, "chosen build", |ui| words(ui, answer, index, recoil));
    });
}

pub(super) fn tooltip(ui: &mut Ui, answer: &Answer, index: usize) {
    ui.set_width(TOOLTIP_SIZE.x);
    beside_pattern(ui, answer, index, TOOLTIP_SIZE.y, |ui, recoil| words(ui, answer, index, recoil));
}

fn beside_pattern(ui: &mut Ui, answer: &Answer, index: usize, height: f32, body: impl FnOnce(&mut Ui, String)) {
    let (chart, recoil) = patterns(answer, index);
    let size = egui::vec2(PATTERN_SHARE * ui.available_width(), height);
    ui.horizontal_top(|ui| {
        ui.allocate_ui(size, |ui| chart::thumbnail(ui, &chart, height));
        ui.vertical(|ui| body(ui, recoil));
    });
}

/// The build's pattern over the one with nothing added, and its recoil in words. Both have the same number of shots.
fn patterns(answer: &Answer, index: usize) -> (Chart, String) {
    let bare = &answer.contest().scenario;
    let shots = answer.contest().shots(Goal::Hits, bare).min(MOST_DRAWN_SHOTS);
    let setup = Setup {
        conditions: bare.conditions,
        distance_m: bare.distance_m,
        ..Setup::new(answer.candidates.base.clone())
    };
    let (chart, after, change) = before_and_after(&setup, answer.candidates.build(index), shots);
    (chart, after.figure() + &change.map(|change| format!(" ({change})")).unwrap_or_default())
}

fn words(ui: &mut Ui, answer: &Answer, index: usize, recoil: String) {
    let figure = answer.contest().goal.amount(answer.standing(index).figure);
    ui.label(theme::strong(format!("Build {}: {figure}", answer.row_of(index) + 1), theme::LEAD));
    ui.colored_label(tone(ui, palette::COMPUTED), recoil);
    ui.small(added_names(&answer.candidates, index));
    // No line may begin with a percent sign.
    widgets::note(ui, effects(&answer.candidates, index).replace(" %", "\u{a0}%"));
}
