//! The Simulation tab: where the shots land, how often they hit, and how fast they kill.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    analysis::study::Study,
    app::{
        compare::Compare,
        widgets::{self, chart, theme::tone},
    },
    platform::Exports,
    report::{
        chart::{Axis, Chart},
        palette, plots,
        wall::{Unit, WallChart},
        words::{fixed, trimmed},
    },
};

/// A mean over the few runs that kill would say that a hopeless distance is a quick one.
const LEAST_FINISHED: f64 = 0.5;

pub(super) fn show(ui: &mut Ui, compare: &mut Compare, studies: Option<&[Study]>, exports: &Exports) {
    ui.horizontal_wrapped(|ui| {
        ui.weak("Compensation");
        widgets::percent(ui, &mut compare.comparison.compensation, 0.0..=125.0);
        ui.weak("Pause between bursts");
        ui.add(widgets::slider(ui, &mut compare.comparison.pause_s, 0.0..=1.0, " s").max_decimals(2));
        if let Some(studies) = studies {
            widgets::note(ui, format!("{} runs or more", fewest_runs(studies)));
        }
    });
    let Some(studies) = studies else {
        ui.spinner();
        return;
    };
    let height = (ui.available_height() - 21.0 * (studies.len() as f32 + 1.6)) / 2.0;
    for pair in charts(studies, compare.chosen.min(studies.len() - 1), compare.comparison.kills.span_m()).chunks(2) {
        ui.columns(2, |columns| {
            for (ui, chart) in columns.iter_mut().zip(pair) {
                chart::titled(ui, chart, height, exports);
            }
        });
    }
    let seconds = |time_s: Option<f64>| time_s.map_or("–".into(), |time_s| format!("{} s", fixed(time_s, 3)));
    let rows = studies.iter().enumerate().map(|(index, study)| {
        let held = study.by_burst.last().map(|(_, outcome)| outcome.t100).unwrap_or_default();
        let kill = study.ideal_at(study.scenario.distance_m).and_then(|ideal| ideal.kill);
        let best = match study.best_burst() {
            None => "–".into(),
            Some((burst, _)) if burst == study.scenario.loadout.magazine => "hold the trigger".into(),
            Some((burst, t100)) => format!("{burst}, in {}", seconds(t100.mean_s)),
        };
        let figures = [
            format!("{} %", fixed(100.0 * study.hits.rate(&study.scenario), 1)),
            kill.map_or("no damage".into(), |(shots, time_s)| format!("{}, {shots} shots", seconds(Some(time_s)))),
            seconds(held.median_s),
            seconds(held.mean_s),
            format!("{} %", fixed(100.0 * held.finished, 0)),
            best,
        ];
        let name = RichText::new(crate::store::text::printable(&study.scenario.label()))
            .color(tone(ui, palette::series(index)));
        [name].into_iter().chain(figures.map(RichText::new)).collect()
    });
    let rows: Vec<_> = rows.collect();
    widgets::table(
        ui,
        "simulated",
        &["loadout", "hit rate", "ideal kill", "T100 median", "mean", "kills", "best burst"],
        rows,
    );
}

/// A loadout with more shots or pellets gets fewer runs for the same work.
fn fewest_runs(studies: &[Study]) -> u64 {
    studies.iter().map(|study| study.runs).min().unwrap_or(0)
}

/// Time to kill is drawn over the span of the Summary's table, and as far beyond as the comparison's own distance.
fn charts(studies: &[Study], chosen: usize, (near_m, far_m): (f64, f64)) -> [Chart; 4] {
    let study = &studies[chosen];
    let set_up =
        format!("at least {}", plots::simulated(fewest_runs(studies), study.tactics.compensation, &study.scenario));
    let mut heat = WallChart::new("Impacts of the chosen loadout, within the square", Unit::Metres);
    let pellets = study.runs as f64 * f64::from(study.shots * study.scenario.loadout.pellet_count());
    heat.add_heat(&study.scenario.description(), palette::series(chosen), &study.heat, pellets);
    heat.add_figure(study.scenario.distance_m);
    heat.chart.set_up = format!("Brighter cells take more of the shots; {set_up}");

    let mut times = plots::time_to_kill(&set_up);
    times.title = "Time to kill: T100 (dots) and ideal".into();
    times.from_zero = false;
    let shown_m = near_m.min(study.scenario.distance_m)..=far_m.max(study.scenario.distance_m);
    let title = format!("Burst length at {} m", trimmed(study.scenario.distance_m, 1));
    let mut bursts = Chart::new(&title, Axis("burst", "shots in a burst"), Axis("t100_mean_s", "mean T100 (s)"));
    bursts.from_zero = true;
    bursts.set_up = format!("Pauses of {} s; {set_up}", study.tactics.pause_s);
    for (index, study) in studies.iter().enumerate() {
        let (name, colour) = (study.scenario.label(), palette::series(index));
        let mean_s = |outcome: &crate::analysis::study::Outcome| {
            outcome.t100.mean_s.filter(|_| outcome.t100.finished >= LEAST_FINISHED)
        };
        let ideal_s = |distance_m| Some(study.ideal_at(distance_m)?.kill?.1);
        let by_distance: Vec<_> = study
            .by_distance
            .iter()
            .filter(|(distance_m, _)| shown_m.contains(distance_m))
            .map(|(distance_m, outcome)| (*distance_m, [ideal_s(*distance_m), mean_s(outcome)]))
            .collect();
        plots::add_kill_times(&mut times, &name, colour, &by_distance);
        bursts.add_curve(
            &name,
            colour,
            study.by_burst.iter().filter_map(|(burst, outcome)| Some([f64::from(*burst), mean_s(outcome)?])).collect(),
        );
    }
    let chances =
        plots::hit_chances(set_up, studies.iter().map(|study| (&study.scenario, study.hits.chances(&study.scenario))));
    [heat.chart, chances, times, bursts]
}
