//! The Pattern and Shots tabs.

use bevy_egui::egui::{RichText, Ui};

use super::Compare;
use crate::{
    analysis::{
        Scenario,
        pattern::{MANY_PATHS, Pattern},
    },
    app::{
        exports::Exports,
        ui::{chart, theme::paint, widgets},
    },
    report::{
        answers, palette, plots,
        rows::Rows,
        wall::Unit,
        words::{change, degrees, fixed, on_wall, trimmed},
    },
    sim::PatternMode,
};

#[derive(Default)]
pub(super) struct Cache {
    key: (Vec<(Scenario, u32)>, PatternMode),
    patterns: Vec<Pattern>,
}

impl Cache {
    fn get(&mut self, jobs: &[(Scenario, u32)], mode: PatternMode) -> &[Pattern] {
        if self.key.0 != jobs || self.key.1 != mode {
            self.key = (jobs.to_vec(), mode);
            self.patterns =
                jobs.iter().map(|(scenario, shots)| Pattern::of(scenario, *shots, mode, MANY_PATHS)).collect();
        }
        &self.patterns
    }
}

pub(super) fn chart(ui: &mut Ui, compare: &mut Compare, jobs: &[(Scenario, u32)], exports: &Exports) {
    let view = &mut compare.view;
    let patterns = compare.patterns.get(jobs, view.mode);
    let both: Vec<(&Scenario, Pattern)> = jobs.iter().map(|job| &job.0).zip(patterns.iter().cloned()).collect();
    let chart = plots::patterns(&both, *view);
    ui.horizontal_wrapped(|ui| {
        let mode = view.mode;
        widgets::options(ui, &mut view.mode, &PatternMode::ALL, PatternMode::id);
        let is_random = matches!(mode, PatternMode::Random | PatternMode::Many);
        compare.seed += u64::from(ui.add_enabled(is_random, bevy_egui::egui::Button::new("New draw")).clicked());
        ui.separator();
        widgets::options(ui, &mut view.unit, &Unit::ALL, Unit::label);
        ui.separator();
        ui.checkbox(&mut view.circles, "spread circles");
        ui.checkbox(&mut view.dummy, "dummy");
        ui.checkbox(&mut view.overlaid, "overlaid");
        ui.separator();
        // The same rows as the command `pattern` gives.
        chart::export_with(ui, &chart, exports, |out, style| {
            let mut rows = Rows::about_scenarios(out, style, &answers::PATTERN)?;
            let (paths, mode) = if mode == PatternMode::Many { (MANY_PATHS, PatternMode::Random) } else { (1, mode) };
            for ((scenario, shots), path) in jobs.iter().flat_map(|job| (1..=paths).map(move |path| (job, path))) {
                rows.lead_with(scenario);
                Pattern::of_run(scenario, path.into(), *shots, mode)
                    .marks
                    .iter()
                    .try_for_each(|mark| rows.row(&answers::pattern(path, mark)))?;
            }
            rows.finish()
        });
        widgets::note(ui, "Drag pans, the wheel zooms").on_hover_text("A double click resets the view");
    });
    chart::show(ui, "patterns", &chart, ui.available_height() - 21.0 * (jobs.len() as f32 + 1.4));
    let first = patterns.first().map(Pattern::summary).unwrap_or_default();
    let rows = both.iter().enumerate().map(|(index, (scenario, pattern))| {
        let summary = pattern.summary();
        let against = |before, after| if index == 0 { String::new() } else { change(before, after) };
        let figures = [
            format!("{}, {}", degrees(summary.climb_deg), on_wall(summary.climb_m)),
            against(first.climb_deg, summary.climb_deg),
            format!("{}, {}", degrees(summary.drift_deg), on_wall(summary.drift_m)),
            degrees(summary.reach_deg),
            against(first.reach_deg, summary.reach_deg),
            format!("{} s, {} shots", trimmed(summary.duration_s, 2), pattern.marks.len()),
        ];
        let name = RichText::new(crate::store::text::excerpt(&scenario.label())).color(paint(palette::series(index)));
        [name].into_iter().chain(figures.map(RichText::new)).collect()
    });
    widgets::table(
        ui,
        "summary",
        &["loadout", "climb", "vs first", "side drift", "widest possible", "widest vs first", "duration"],
        rows,
    );
}

pub(super) fn shots(ui: &mut Ui, compare: &mut Compare, jobs: &[(Scenario, u32)], exports: &Exports) {
    let patterns = compare.patterns.get(jobs, compare.view.mode);
    chart::titled(
        ui,
        &plots::multipliers(jobs.iter().map(|job| job.0.label()).zip(patterns)),
        0.45 * ui.available_height(),
        exports,
    );
    let (scenario, marks) = (&jobs[compare.chosen].0, &patterns[compare.chosen].marks);
    let title = format!("{}; mode {}", scenario.description(), compare.view.mode.id());
    ui.label(RichText::new(title).color(paint(palette::series(compare.chosen))));
    let headings = ["shot", "time s", "multiplier", "kick yaw °", "kick pitch °", "yaw °", "pitch °", "x m", "y m"];
    widgets::long_table(ui, &headings, marks.len(), |index| {
        let mark = &marks[index];
        let (kick, aim) = (mark.kick, mark.spot.angles);
        let figures =
            [mark.time_s, mark.multiplier, kick.yaw_deg, kick.pitch_deg, aim.yaw_deg, aim.pitch_deg].map(Some);
        let figures = figures.into_iter().chain([answers::x_m(mark.spot.wall), answers::y_m(mark.spot.wall)]);
        [mark.shot.to_string()]
            .into_iter()
            .chain(figures.map(|figure| figure.map_or("–".into(), |value| fixed(value, 3))))
            .collect()
    });
}
