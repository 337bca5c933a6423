//! The Signals panel: every layer against time, and the statistics of each shot number.

use bevy::prelude::{App, IntoScheduleConfigs, MessageWriter, Res, ResMut, Resource};
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use super::{AimMoments, KEPT_S, Signals, SignalsRequest};
use crate::{
    app::{
        frame::InTurn,
        state::{EditedSetup, Tab, shows},
        widgets::{self, PanelContext, PanelSystems, chart, layout, theme},
    },
    platform::Exports,
    report::{
        chart::{Axis, Chart, Drawing, Marker},
        log::{Sample, TRACE},
        palette,
        plots::TIME,
        rows::{Cell, Column, Rows, Style, cells},
        words::fixed,
    },
    sim::{Angles, motion::ModelPose},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Scope>();
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Sides, (show, plots).run_if(shows(Tab::Signals)));
}

/// Which part of the signals the plots show.
#[derive(Resource)]
struct Scope {
    shows_pitch: bool,
    span_s: f64,
    /// How far the right edge is behind the last sample, while paused.
    back_s: f64,
}

impl Default for Scope {
    fn default() -> Self {
        Self { shows_pitch: true, span_s: 6.0, back_s: 0.0 }
    }
}

fn axis_name(is_pitch: bool) -> &'static str {
    if is_pitch { "pitch" } else { "yaw" }
}

fn show(
    mut context: ResMut<PanelContext>,
    mut scope: ResMut<Scope>,
    signals: Res<Signals>,
    exports: Res<Exports>,
    mut requests: MessageWriter<SignalsRequest>,
) {
    if !signals.paused {
        scope.back_s = 0.0;
    }
    context.left("signals", |ui| {
        widgets::row(ui, "Axis", |ui| {
            widgets::options(ui, &mut scope.shows_pitch, &[true, false], axis_name);
            requests.write_batch(widgets::tick(ui, signals.paused, "Pause").map(SignalsRequest::Pause));
        });
        widgets::row(ui, "Window", |ui| {
            ui.add(widgets::slider(ui, &mut scope.span_s, 0.5..=KEPT_S, " s").max_decimals(1))
        });
        let scrubber = widgets::slider(ui, &mut scope.back_s, 0.0..=KEPT_S, " s").max_decimals(1);
        if widgets::row(ui, "Scrub back", |ui| ui.add(scrubber)).changed() {
            requests.write(SignalsRequest::Pause(true));
        }
        if ui.button("Export the trace").on_hover_text("The last 30 seconds, in the form that `fit` reads").clicked() {
            export(&exports, "trace", TRACE.into(), signals.samples.iter().map(|(sample, _)| sample.row()).collect());
        }
        widgets::section(ui, "Each shot's aim, over the sprays so far");
        ui.horizontal(|ui| {
            if ui.button("Export the table").clicked() {
                export_by_shot(&exports, &signals.by_shot);
            }
            if ui.button("Reset").clicked() {
                requests.write(SignalsRequest::Reset);
            }
        });
        widgets::note(ui, "Degrees from shot 1. A new set-up starts again.");
        table(ui, &signals.by_shot);
    });
}

fn export(exports: &Exports, name: &str, columns: Vec<Column>, rows: Vec<Vec<Cell>>) {
    exports.save(name.into(), "csv", move || {
        let mut bytes = Vec::new();
        let mut table = Rows::new(&mut bytes, Style::Csv, &columns)?;
        for row in &rows {
            table.row(row)?;
        }
        table.finish()?;
        Ok(bytes)
    });
}

fn export_by_shot(exports: &Exports, by_shot: &[AimMoments]) {
    let keys = ["shot", "sprays", "yaw_mean_deg", "yaw_var", "pitch_mean_deg", "pitch_var"];
    let row = |(AimMoments { yaw, pitch }, shot): (&AimMoments, u32)| {
        cells![shot, yaw.count, yaw.mean, yaw.variance(), pitch.mean, pitch.variance()].into()
    };
    export(exports, "shots", keys.map(|key| Column(key, key, 0)).into(), by_shot.iter().zip(1..).map(row).collect());
}

fn table(ui: &mut Ui, by_shot: &[AimMoments]) {
    widgets::long_table(ui, &["shot", "n", "yaw", "var", "pitch", "var"], by_shot.len(), |index| {
        let AimMoments { yaw, pitch } = by_shot[index];
        let figures = [Some(yaw.mean), yaw.variance(), Some(pitch.mean), pitch.variance()];
        let figures = figures.map(|figure| figure.map_or("–".into(), |value| fixed(value, 2)));
        [(index + 1).to_string(), yaw.count.to_string()].into_iter().chain(figures).collect()
    });
}

/// A line's name, and its value on either axis in one frame.
type Signal = (&'static str, fn(&Sample, &ModelPose) -> Angles);

const AIM: [Signal; 3] =
    [("view", |sample, _| sample.view), ("kick", |sample, _| sample.kick), ("hand", |sample, _| sample.hand)];
const VIEW_ONLY: [Signal; 2] = [("shake", |sample, _| sample.shake), ("sway", |sample, _| sample.sway)];
/// The push back is in centimetres, and is the same on either axis.
const MODEL: [Signal; 2] = [
    ("turn", |_, model| Angles::new(-model.rotation_deg[1], model.rotation_deg[0])),
    ("push back", |_, model| Angles::new(model.translation_cm[2], model.translation_cm[2])),
];
const PLOTS: [(&str, &str, &[Signal]); 3] =
    [("Aim", "degrees", &AIM), ("View only", "degrees", &VIEW_ONLY), ("Weapon model", "degrees, cm", &MODEL)];

fn plots(
    mut context: ResMut<PanelContext>,
    scope: Res<Scope>,
    signals: Res<Signals>,
    setup: Res<EditedSetup>,
    exports: Res<Exports>,
) {
    context.right("plots", |ui| {
        layout::tall_enough(ui, |ui| {
            let height = ui.available_height() / 3.0 - 26.0;
            for (title, unit, lines) in PLOTS {
                let mut chart =
                    Chart::new(&format!("{title}: {}", axis_name(scope.shows_pitch)), TIME, Axis("value", unit));
                chart.from_zero = true;
                chart.set_up = setup.build.label();
                add_lines(&mut chart, lines, &signals, &scope);
                chart::titled(ui, &chart, height, &exports);
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    for (name, colour, marker) in chart.legend() {
                        chart::legend_entry(ui, name, theme::tone(ui, colour), marker);
                    }
                });
            }
        });
    });
}

fn add_lines(chart: &mut Chart, lines: &[Signal], signals: &Signals, scope: &Scope) {
    let end_s = signals.samples.back().map_or(0.0, |(last, _)| last.time_s) - scope.back_s;
    let window = end_s - scope.span_s..=end_s;
    let on_axis = |angles: Angles| if scope.shows_pitch { angles.pitch_deg } else { angles.wrapped().yaw_deg };
    chart.add("", palette::GRID, Drawing::Hairline(vec![[*window.start(), 0.0], [end_s, 0.0]]));
    for (index, (name, read)) in lines.iter().enumerate() {
        let samples = signals.samples.iter().filter(|(sample, _)| window.contains(&sample.time_s));
        let points = samples.map(|(sample, model)| [sample.time_s, on_axis(read(sample, model))]);
        chart.add(name, palette::series(index), Drawing::Line(points.collect()));
    }
    for (name, times_s, colour, marker) in [
        ("shot", &signals.shot_times_s, palette::TEXT, Marker::Dot),
        ("refused", &signals.dry_fire_times_s, palette::RED, Marker::Cross),
    ] {
        let points = times_s.iter().filter(|time_s| window.contains(time_s)).map(|time_s| ([*time_s, 0.0], None));
        chart.add(name, colour, Drawing::Points(marker, points.collect()));
    }
}
