//! The Pattern and Shots tabs.

use bevy_egui::egui::{Button, RichText, Ui};

use crate::{
    analysis::Scenario,
    app::{
        compare::{Compare, Results},
        widgets::{self, chart, theme::tone},
    },
    platform::Exports,
    report::{
        answers,
        chart::Chart,
        palette, plots,
        rows::Rows,
        wall::Unit,
        words::{change, degrees, fixed, on_wall, trimmed},
    },
    sim::{
        PatternMode,
        pattern::{MANY_PATHS, Pattern},
    },
};

pub(super) fn chart_of(compare: &Compare, results: &Results) -> Chart {
    let scenarios = results.scenarios.iter().map(|(scenario, _)| scenario);
    let both: Vec<(&Scenario, Pattern)> = scenarios.zip(results.patterns.clone()).collect();
    plots::patterns(&both, compare.pattern_view())
}

pub(super) fn export(ui: &mut Ui, chart: &Chart, compare: &Compare, results: &Results, exports: &Exports) {
    chart::export_with(ui, chart, exports, |out, style| {
        let mut rows = Rows::about_scenarios(out, style, &answers::PATTERN)?;
        for (scenario, shots) in &results.scenarios {
            answers::write_pattern(&mut rows, scenario, *shots, compare.comparison.overlay, MANY_PATHS)?;
        }
        rows.finish()
    });
}

pub(super) fn chart(ui: &mut Ui, compare: &mut Compare, results: &Results, exports: &Exports) {
    let (scenarios, patterns, mode) = (&results.scenarios, &results.patterns, compare.comparison.overlay);
    let chart = chart_of(compare, results);
    ui.horizontal_wrapped(|ui| {
        widgets::options(ui, &mut compare.comparison.overlay, &PatternMode::ALL, PatternMode::id);
        if ui.add_enabled(matches!(mode, PatternMode::Random | PatternMode::Many), Button::new("New draw")).clicked() {
            compare.seed = compare.seed.wrapping_add(1);
        }
        ui.separator();
        widgets::options(ui, &mut compare.unit, &Unit::ALL, Unit::label);
        ui.separator();
        ui.checkbox(&mut compare.shows_circles, "spread circles");
        ui.checkbox(&mut compare.shows_figure, "figure");
        ui.checkbox(&mut compare.overlaid, "overlaid");
        ui.separator();
        export(ui, &chart, compare, results, exports);
        widgets::note(ui, "Drag to pan").on_hover_text("The wheel zooms, and a double click resets the view");
    });
    chart::show(
        ui,
        "patterns",
        &chart,
        ui.available_height() - (ui.spacing().interact_size.y + 1.0) * (scenarios.len() as f32 + 1.4),
    );
    let first = patterns.first().map(Pattern::summary).unwrap_or_default();
    let rows = scenarios.iter().zip(patterns).enumerate().map(|(index, ((scenario, _), pattern))| {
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
        let name =
            RichText::new(crate::store::text::printable(&scenario.label())).color(tone(ui, palette::series(index)));
        [name].into_iter().chain(figures.map(RichText::new)).collect()
    });
    let rows: Vec<_> = rows.collect();
    widgets::table(
        ui,
        "summary",
        &["loadout", "climb", "vs first", "side drift", "widest possible", "widest vs first", "duration"],
        rows,
    );
}

pub(super) fn shots(ui: &mut Ui, compare: &Compare, results: &Results, exports: &Exports) {
    let (scenarios, patterns) = (&results.scenarios, &results.patterns);
    chart::titled(
        ui,
        &plots::multipliers(scenarios.iter().map(|(scenario, _)| scenario.label()).zip(patterns)),
        0.45 * ui.available_height(),
        exports,
    );
    let (scenario, marks) = (&scenarios[compare.chosen].0, &patterns[compare.chosen].marks);
    let title = format!("{}; mode {}", scenario.description(), compare.comparison.overlay.id());
    ui.label(RichText::new(title).color(tone(ui, palette::series(compare.chosen))));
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
