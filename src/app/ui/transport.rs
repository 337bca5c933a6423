//! The bar at the foot of the view, for a replay or an observer: play, slow, scrub and step.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Ui};

use super::{PanelContext, theme, widgets};
use crate::{
    app::{
        range::{guns::ShownGun, pace::Pace, replay::Replay},
        state::{Action, Controls, Form, GunRequest, Navigate, Observer, Presentation, ReplayRequest, Settings},
    },
    store::text::printable,
    view::CameraMode,
};

const REPLAY_SPEEDS: [(f64, &str); 3] = [(0.1, "10 %"), (0.25, "25 %"), (1.0, "100 %")];

#[derive(SystemParam)]
pub(super) struct ReplayBar<'w, 's> {
    replay: Option<Single<'w, 's, &'static Replay>>,
    requests: MessageWriter<'w, ReplayRequest>,
    navigate: MessageWriter<'w, Navigate>,
}

#[derive(SystemParam)]
pub(super) struct LiveBar<'w> {
    pace: Res<'w, Pace>,
    presentation: Res<'w, Presentation>,
    controls: Res<'w, Controls>,
    requests: MessageWriter<'w, GunRequest>,
}

pub(super) fn show(
    context: Res<PanelContext>,
    mut replay_bar: ReplayBar,
    mut live_bar: LiveBar,
    mut observer: Form<Observer>,
    shown: ShownGun,
    settings: Res<Settings>,
) {
    if replay_bar.replay.is_none() && (observer.is_first_person() || !live_bar.presentation.shows_transport) {
        return;
    }
    let area = egui::Area::new("transport".into()).pivot(egui::Align2::CENTER_BOTTOM);
    area.fixed_pos(context.clear.center_bottom() - egui::vec2(0.0, theme::GAP)).show(&context.egui, |ui| {
        theme::card_frame(&context.egui, theme::GAP).show(ui, |ui| {
            ui.set_max_width((context.clear.width() - 30.0).max(200.0));
            if replay_bar.replay.is_some() {
                replay_bar.show(ui);
            } else {
                ui.horizontal_wrapped(|ui| live_bar.show(ui, &settings));
            }
            if !observer.is_first_person() {
                let distance_m = shown.eye().distance_m;
                ui.horizontal_wrapped(|ui| observer.edit(|observer| watch(ui, observer, distance_m, &settings)));
            }
        });
    });
}

impl ReplayBar<'_, '_> {
    fn show(&mut self, ui: &mut Ui) {
        let Some(replay) = &self.replay else { return };
        ui.label(format!("Replay · {} · shot {}", printable(&replay.title), replay.shots_so_far()));
        ui.horizontal_wrapped(|ui| {
            let play = egui::Button::new(if replay.playing { "Pause" } else { "Play" }).min_size([52.0, 0.0].into());
            if ui.add(play).clicked() {
                self.requests.write(ReplayRequest::PlayOrPause);
            }
            for (label, request) in [("◀ Shot", ReplayRequest::PreviousShot), ("Shot ▶", ReplayRequest::NextShot)] {
                if ui.button(label).clicked() {
                    self.requests.write(request);
                }
            }
            let (mut time_s, (start_s, end_s)) = (replay.time_s, replay.span_s);
            let scrubber = egui::Slider::new(&mut time_s, start_s..=end_s).show_value(false).smart_aim(false);
            if ui.add(scrubber.clamping(egui::SliderClamping::Edits)).changed() {
                self.requests.write(ReplayRequest::Seek(time_s));
            }
            for (speed, label) in REPLAY_SPEEDS {
                if ui.selectable_label(replay.speed == speed, label).clicked() {
                    self.requests.write(ReplayRequest::Speed(speed));
                }
            }
            if ui.button("Close").clicked() {
                self.navigate.write(Navigate::TakeOver);
            }
        });
    }
}

impl LiveBar<'_> {
    fn show(&mut self, ui: &mut Ui, settings: &Settings) {
        let key = settings.key_label(Action::Fire).filter(|_| !self.controls.uses_touch);
        ui.weak(key.map_or("speed".into(), |key| format!("{key} fires · speed")));
        let mut speed = self.pace.speed;
        if widgets::percent(ui, &mut speed, 5.0..=100.0) {
            self.requests.write(GunRequest::Speed(speed));
        }
        if ui.add_enabled(!self.presentation.holds_fire, egui::Button::new("Step a shot")).clicked() {
            self.requests.write(GunRequest::Step);
        }
        if ui.add_enabled(self.pace.paused, egui::Button::new("Resume")).clicked() {
            self.requests.write(GunRequest::Resume);
        }
    }
}

fn watch(ui: &mut Ui, observer: &mut Observer, distance_m: f64, settings: &Settings) {
    ui.checkbox(&mut observer.follow, "follow");
    let mut has_walls = !observer.walls_m.is_empty();
    let about = "See-through walls at a quarter and a half of the distance";
    if ui.checkbox(&mut has_walls, "three walls").on_hover_text(about).changed() {
        observer.walls_m.clear();
        if has_walls {
            observer.add_walls(distance_m);
        }
    }
    let gestures = match observer.camera {
        CameraMode::FirstPerson | CameraMode::Side => "Drag pans".into(),
        CameraMode::Orbit => "Drag orbits · Shift-drag pans".into(),
        CameraMode::Free => {
            let keys =
                [Action::Forward, Action::Left, Action::Back, Action::Right].map(|action| settings.key_label(action));
            let keys: Vec<String> = keys.into_iter().flatten().collect();
            format!("Drag looks · {} fly", keys.join(" "))
        }
    };
    widgets::note(ui, format!("{gestures} · the wheel or a pinch zooms"));
}
