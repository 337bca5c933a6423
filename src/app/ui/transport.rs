//! The bar at the foot of the view, for a replay or an observer: play, slow, scrub and step.

use bevy_egui::egui::{self, Ui};

use super::{Desk, widgets};
use crate::{analysis::lesson::CameraMode as Camera, app::range::playback::Playback};

pub(super) fn show(context: &egui::Context, desk: &mut Desk) {
    let is_observing = desk.observer.camera != Camera::FirstPerson;
    if desk.range.playback.is_none() && !is_observing {
        desk.range.resume();
        if !desk.layout.is_training() {
            desk.range.speed = desk.range.speed.max(1.0);
        }
        return;
    }
    let area = egui::Area::new("transport".into()).pivot(egui::Align2::CENTER_BOTTOM);
    area.fixed_pos(desk.layout.view.center_bottom() - egui::vec2(0.0, 8.0)).show(context, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width((desk.layout.view.width() - 30.0).max(200.0));
            match &mut desk.range.playback {
                Some(playback) => {
                    if replay(ui, playback) {
                        desk.range.playback = None;
                    }
                }
                None => drop(ui.horizontal_wrapped(|ui| live(ui, desk))),
            }
            if is_observing {
                ui.horizontal_wrapped(|ui| observer(ui, desk));
            }
        });
    });
}

/// Tells whether it is to be closed.
fn replay(ui: &mut Ui, playback: &mut Playback) -> bool {
    let (start_s, end_s) = playback.span_s();
    ui.label(format!("Replay · {} · shot {}", crate::store::text::excerpt(&playback.title), playback.shots_so_far()));
    ui.horizontal_wrapped(|ui| {
        if ui
            .add(egui::Button::new(if playback.playing { "Pause" } else { "Play" }).min_size([52.0, 0.0].into()))
            .clicked()
        {
            playback.playing = !playback.playing;
            playback.time_s = if playback.time_s >= end_s { start_s } else { playback.time_s };
        }
        for (label, forward) in [("⏴ Shot", false), ("Shot ⏵", true)] {
            if ui.button(label).clicked() {
                playback.step(forward);
            }
        }
        let scrubber = egui::Slider::new(&mut playback.time_s, start_s..=end_s).show_value(false).smart_aim(false);
        playback.playing &= !ui.add(scrubber.clamping(egui::SliderClamping::Edits)).changed();
        widgets::options(ui, &mut playback.speed, &[0.1, 0.25, 1.0], |speed| {
            if speed < 0.2 {
                "10 %"
            } else if speed < 0.5 {
                "25 %"
            } else {
                "100 %"
            }
        });
        ui.button("Close").clicked()
    })
    .inner
}

fn live(ui: &mut Ui, desk: &mut Desk) {
    ui.weak("Space fires · speed");
    widgets::percent(ui, &mut desk.range.speed, 5.0..=100.0);
    if ui.add_enabled(!desk.layout.holds_fire, egui::Button::new("Step a shot")).clicked() {
        desk.range.step();
    }
    if ui.add_enabled(desk.range.paused, egui::Button::new("Resume")).clicked() {
        desk.range.resume();
    }
}

fn observer(ui: &mut Ui, desk: &mut Desk) {
    ui.checkbox(&mut desk.observer.follow, "follow");
    let mut has_walls = !desk.observer.walls_m.is_empty();
    if ui
        .checkbox(&mut has_walls, "three walls")
        .on_hover_text("See-through walls at a quarter and a half of the distance")
        .changed()
    {
        let share = |share: f64| (desk.setup.distance_m * share * 100.0).round() / 100.0;
        desk.observer.walls_m = if has_walls { vec![share(0.25), share(0.5)] } else { Vec::new() };
    }
    let gestures =
        ["", "Drag pans", "Drag orbits · Shift-drag pans", "Drag looks · W A S D fly"][desk.observer.camera as usize];
    widgets::note(ui, format!("{gestures} · the wheel zooms"));
}
