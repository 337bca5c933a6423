//! The Simulation tab: where the shots land, how often they hit, and how fast they kill.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    analysis::{
        kill::{Ideal, table::KillTimes},
        study::Study,
    },
    app::{
        compare::{Compare, Results},
        widgets::{self, chart, theme::tone},
    },
    platform::Exports,
    report::{
        chart::{Axis, Chart},
        palette, plots, summary,
        wall::{Unit, WallChart},
        words::{duration, fixed, trimmed},
    },
};

pub(super) fn show(ui: &mut Ui, compare: &mut Compare, results: &Results, exports: &Exports) {
    let studies = results.studies();
    ui.horizontal_wrapped(|ui| {
        ui.weak("Compensation");
        widgets::percent(ui, &mut compare.comparison.compensation, 0.0..=125.0);
        ui.weak("Pause between bursts");
        ui.add(widgets::slider(ui, &mut compare.comparison.pause_s, 0.0..=1.0, " s").max_decimals(2));
        if let Some(studies) = studies {
            widgets::note(ui, format!("{} runs or more", fewest_runs(studies)));
        }
    });
    let Some((studies, times)) = studies.zip(results.kill_times()) else {
        ui.spinner();
        return;
    };
    let height = (ui.available_height() - 21.0 * (studies.len() as f32 + 1.6)) / 2.0;
    for pair in charts(studies, compare.chosen.min(studies.len() - 1), times).chunks(2) {
        ui.columns(2, |columns| {
            for (ui, chart) in columns.iter_mut().zip(pair) {
                chart::titled(ui, chart, height, exports);
            }
        });
    }
    let rows = studies.iter().enumerate().map(|(index, study)| {
        let held = study.by_burst.last().cloned().unwrap_or_default();
        let best = match study.best_burst() {
            None => "–".into(),
            Some((burst, _)) if burst == held.shots => "hold the trigger".into(),
            Some((burst, time_s)) => format!("{burst}, in {}", duration(time_s)),
        };
        let figures = [
            format!("{} %", fixed(100.0 * study.hits.rate(&study.scenario), 1)),
            held.expected.map_or("no kill".into(), |expected| duration(expected.time_s)),
            study.ideal.map_or("no damage".into(), Ideal::description),
            format!("{} %", fixed(100.0 * held.t100.finished, 0)),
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
        &["loadout", "hit rate", "time to kill", "ideal kill", "kills in a magazine", "best burst"],
        rows,
    );
}

/// A loadout with more shots or pellets gets fewer runs for the same work.
fn fewest_runs(studies: &[Study]) -> u64 {
    studies.iter().map(|study| study.runs).min().unwrap_or(0)
}

fn charts(studies: &[Study], chosen: usize, times: &KillTimes) -> [Chart; 4] {
    let study = &studies[chosen];
    let set_up =
        format!("at least {}", plots::simulated(fewest_runs(studies), study.tactics.compensation, &study.scenario));
    let mut heat = WallChart::new("Impacts of the chosen loadout, within the square", Unit::Metres);
    let pellets = study.runs as f64 * f64::from(study.shots * study.scenario.loadout.pellet_count());
    heat.add_heat(&study.scenario.description(), palette::series(chosen), &study.heat, pellets);
    heat.add_figure(study.scenario.distance_m);
    heat.chart.set_up = format!("Brighter cells take more of the shots; {set_up}");

    let title = format!("Burst length at {} m", trimmed(study.scenario.distance_m, 1));
    let mut bursts = Chart::new(&title, Axis("burst", "shots in a burst"), Axis("expected_s", "time to kill (s)"));
    bursts.from_zero = true;
    bursts.set_up = format!("Pauses of {} s; {set_up}", study.tactics.pause_s);
    for (index, study) in studies.iter().enumerate() {
        let times = study.by_burst.iter().filter_map(|burst| Some([f64::from(burst.shots), burst.expected?.time_s]));
        bursts.add_curve(&study.scenario.label(), palette::series(index), times.collect());
    }
    let chances =
        plots::hit_chances(set_up, studies.iter().map(|study| (&study.scenario, study.hits.chances(&study.scenario))));
    [heat.chart, chances, summary::kill_chart(times), bursts]
}
