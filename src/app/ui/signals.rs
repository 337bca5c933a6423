//! The Signals panel: every layer against time, and the statistics of each shot number.

use bevy_egui::egui::{self, Ui};

use super::{Desk, chart, theme, widgets};
use crate::{
    app::range::signals::KEPT_S,
    report::{
        chart::{Axis, Chart, Drawing, Marker},
        log::{Sample, TRACE},
        palette,
        plots::TIME,
        rows::{Column, Rows, Style, cells},
        words::fixed,
    },
    sim::motion::ModelPose,
};

#[derive(Clone, Copy)]
struct Scope {
    shows_pitch: bool,
    span_s: f64,
    /// How far the right edge is behind the present.
    back_s: f64,
}

fn scope(ui: &Ui) -> Scope {
    ui.data(|data| data.get_temp(egui::Id::new("scope"))).unwrap_or(Scope {
        shows_pitch: true,
        span_s: 6.0,
        back_s: 0.0,
    })
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (mut scope, signals) = (scope(ui), &mut *desk.signals);
    widgets::row(ui, "Axis", |ui| {
        widgets::options(ui, &mut scope.shows_pitch, &[true, false], |pitch| if pitch { "pitch" } else { "yaw" });
        ui.checkbox(&mut signals.paused, "Pause");
    });
    widgets::row(ui, "Window", |ui| ui.add(widgets::slider(&mut scope.span_s, 0.5..=KEPT_S, " s").max_decimals(1)));
    signals.paused |= widgets::row(ui, "Scrub back", |ui| {
        ui.add(widgets::slider(&mut scope.back_s, 0.0..=KEPT_S, " s").max_decimals(1))
    })
    .changed();
    scope.back_s *= f64::from(signals.paused);
    ui.data_mut(|data| data.insert_temp(egui::Id::new("scope"), scope));
    let save = |name: &str, columns: &[Column], rows: Vec<Vec<_>>| {
        let columns = columns.to_vec();
        desk.exports.save(name, "csv", move || {
            let mut bytes = Vec::new();
            let mut table = Rows::new(&mut bytes, Style::Csv, &columns)?;
            rows.iter().try_for_each(|row| table.row(row))?;
            table.finish().map(|()| bytes)
        });
    };
    if ui.button("Export the trace").on_hover_text("The last 30 seconds, in the form that `fit` reads").clicked() {
        save("trace", &TRACE, signals.samples.iter().map(|sample| sample.0.row()).collect());
    }
    widgets::section(ui, "Each shot's aim, over the sprays so far");
    ui.horizontal(|ui| {
        if ui.button("Export the table").clicked() {
            let columns = ["shot", "sprays", "yaw_mean_deg", "yaw_var", "pitch_mean_deg", "pitch_var"]
                .map(|key| Column(key, key, 0));
            let rows = signals.by_shot.iter().zip(1_u32..);
            save(
                "shots",
                &columns,
                rows.map(|([yaw, pitch], shot)| {
                    cells![shot, yaw.count, yaw.mean, yaw.variance(), pitch.mean, pitch.variance()].into()
                })
                .collect(),
            );
        }
        if ui.button("Reset").clicked() {
            signals.by_shot.clear();
        }
    });
    widgets::note(ui, "Degrees from shot 1. A new set-up starts again.");
    widgets::long_table(ui, &["shot", "n", "yaw", "var", "pitch", "var"], signals.by_shot.len(), |index| {
        let [yaw, pitch] = signals.by_shot[index];
        let figures = [Some(yaw.mean), yaw.variance(), Some(pitch.mean), pitch.variance()];
        [(index + 1).to_string(), yaw.count.to_string()]
            .into_iter()
            .chain(figures.map(|figure| figure.map_or("–".into(), |value| fixed(value, 2))))
            .collect()
    });
}

type Signal = (&'static str, fn(&Sample, &ModelPose) -> [f64; 2]);

fn both(angles: crate::sim::Angles) -> [f64; 2] {
    [angles.wrapped().yaw_deg, angles.pitch_deg]
}

const GROUPS: [(&str, &str, &[Signal]); 3] = [
    ("Aim", "degrees", &[("view", |s, _| both(s.view)), ("kick", |s, _| both(s.kick)), ("hand", |s, _| both(s.hand))]),
    ("View only", "degrees", &[("shake", |s, _| both(s.shake)), ("sway", |s, _| both(s.sway))]),
    (
        "Weapon model",
        "degrees, cm",
        &[("turn", |_, m| [-m.rotation_deg[1], m.rotation_deg[0]]), ("push back", |_, m| [m.translation_cm[2]; 2])],
    ),
];

pub(super) fn plots(ui: &mut Ui, desk: &mut Desk) {
    let (scope, signals) = (scope(ui), &*desk.signals);
    let end_s = signals.samples.back().map_or(0.0, |last| last.0.time_s) - scope.back_s;
    let window = end_s - scope.span_s..=end_s;
    let height = ui.available_height() / 3.0 - 26.0;
    for (title, unit, group) in GROUPS {
        let title = format!("{title}: {}", if scope.shows_pitch { "pitch" } else { "yaw" });
        let mut chart = Chart {
            from_zero: true,
            set_up: desk.setup.build.label(),
            ..Chart::new(&title, TIME, Axis("value", unit))
        };
        chart.add("", palette::GRID, Drawing::Hairline(vec![[*window.start(), 0.0], [end_s, 0.0]]));
        for (index, (name, read)) in group.iter().enumerate() {
            let samples = signals.samples.iter().filter(|sample| window.contains(&sample.0.time_s));
            let points =
                samples.map(|(sample, model)| [sample.time_s, read(sample, model)[usize::from(scope.shows_pitch)]]);
            chart.add(name, palette::series(index), Drawing::Line(points.collect()));
        }
        for (name, fired, colour, marker) in
            [("shot", true, palette::TEXT, Marker::Dot), ("refused", false, palette::RED, Marker::Cross)]
        {
            let pulls = signals.pulls.iter().filter(|pull| pull.1 == fired && window.contains(&pull.0));
            chart.add(name, colour, Drawing::Points(marker, pulls.map(|pull| ([pull.0, 0.0], None)).collect()));
        }
        chart::titled(ui, &chart, height, &desk.exports);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            chart
                .legend()
                .into_iter()
                .for_each(|(name, colour, marker)| chart::legend_entry(ui, name, theme::paint(colour), marker));
        });
    }
}
