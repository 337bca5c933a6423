//! The bar at the foot of the view, for a replay or an observer: play, slow, scrub and step.

use bevy::prelude::{With, Without, *};
use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        gun::{GunView, Shown, ShownGun, pace::Pace, replay::Replay},
        state::{Action, Controls, Form, GunRequest, Navigate, Observer, Presentation, ReplayRequest, Settings},
        widgets::{self, PanelContext, theme},
    },
    store::text::printable,
    view::CameraMode,
};

const REPLAY_SPEEDS: [(f64, &str); 3] = [(0.1, "10 %"), (0.25, "25 %"), (1.0, "100 %")];

/// The bar, with these controls above the observer's own.
fn bar(
    context: &PanelContext,
    observer: &mut Form<Observer>,
    distance_m: f64,
    settings: &Settings,
    controls: impl FnOnce(&mut Ui),
) {
    let area = egui::Area::new("transport".into()).pivot(egui::Align2::CENTER_BOTTOM);
    area.fixed_pos(context.clear.center_bottom() - egui::vec2(0.0, theme::GAP)).show(&context.egui, |ui| {
        theme::card_frame(&context.egui, theme::GAP).show(ui, |ui| {
            ui.set_max_width((context.clear.width() - 30.0).max(200.0));
            controls(ui);
            if !observer.is_first_person() {
                ui.horizontal_wrapped(|ui| observer.edit(|observer| watch(ui, observer, distance_m, settings)));
            }
        });
    });
}

pub(super) fn for_replay(
    context: Res<PanelContext>,
    replay: Single<&Replay>,
    shown: ShownGun,
    settings: Res<Settings>,
    mut observer: Form<Observer>,
    mut requests: MessageWriter<ReplayRequest>,
    mut navigate: MessageWriter<Navigate>,
) {
    bar(&context, &mut observer, shown.eye().distance_m, &settings, |ui| {
        ui.label(format!("Replay · {} · shot {}", printable(&replay.title), replay.shots_so_far()));
        ui.horizontal_wrapped(|ui| {
            let play = egui::Button::new(if replay.playing { "Pause" } else { "Play" }).min_size([52.0, 0.0].into());
            if ui.add(play).clicked() {
                requests.write(ReplayRequest::PlayOrPause);
            }
            for (label, request) in [("◀ Shot", ReplayRequest::PreviousShot), ("Shot ▶", ReplayRequest::NextShot)] {
                if ui.button(label).clicked() {
                    requests.write(request);
                }
            }
            let (mut time_s, (start_s, end_s)) = (replay.time_s, replay.span_s);
            let scrubber = egui::Slider::new(&mut time_s, start_s..=end_s).show_value(false).smart_aim(false);
            if ui.add(scrubber.clamping(egui::SliderClamping::Edits)).changed() {
                requests.write(ReplayRequest::Seek(time_s));
            }
            for (speed, label) in REPLAY_SPEEDS {
                if ui.selectable_label(replay.speed == speed, label).clicked() {
                    requests.write(ReplayRequest::Speed(speed));
                }
            }
            if ui.button("Close").clicked() {
                navigate.write(Navigate::TakeOver);
            }
        });
    });
}

pub(super) fn for_observer(
    context: Res<PanelContext>,
    shown: Single<GunView, (With<Shown>, Without<Replay>)>,
    settings: Res<Settings>,
    pace: Res<Pace>,
    presentation: Res<Presentation>,
    controls: Res<Controls>,
    mut observer: Form<Observer>,
    mut requests: MessageWriter<GunRequest>,
) {
    if observer.is_first_person() || !presentation.shows_transport {
        return;
    }
    let clock = |ui: &mut Ui| {
        let key = settings.key_label(Action::Fire).filter(|_| !controls.uses_touch);
        ui.weak(key.map_or("speed".into(), |key| format!("{key} fires · speed")));
        let mut speed = pace.speed;
        if widgets::percent(ui, &mut speed, 5.0..=100.0) {
            requests.write(GunRequest::Speed(speed));
        }
        if ui.add_enabled(!presentation.holds_fire, egui::Button::new("Step a shot")).clicked() {
            requests.write(GunRequest::Step);
        }
        if ui.add_enabled(pace.paused, egui::Button::new("Resume")).clicked() {
            requests.write(GunRequest::Resume);
        }
    };
    bar(&context, &mut observer, shown.eye().distance_m, &settings, |ui| _ = ui.horizontal_wrapped(clock));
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
