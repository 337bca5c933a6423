//! Charts of one figure against another, shared by the commands and the screens.

use super::{
    chart::{Axis, Chart, Drawing, Marker, Xy},
    palette,
    wall::{Unit, WallChart},
    words::{count, degrees, on_wall, trimmed},
};
use crate::{
    analysis::{
        Scenario,
        fit::{Fits, Series},
        hits::Chance,
        kill::table::KillTime,
    },
    sim::{PatternMode, pattern::Pattern},
};

pub(crate) const SHOT: Axis = Axis("shot", "shot");
pub(crate) const TIME: Axis = Axis("time_s", "time (s)");
/// More patterns than this would be too small side by side.
const MAX_PANES: usize = 12;
/// The chart of a fit thins the measured points to this many, and draws each curve in this many straight pieces.
const MAX_MEASURED_POINTS: usize = 2_000;
const CURVE_STEPS: u32 = 400;

/// Values against their shot numbers.
pub(crate) fn by_shot(values: impl IntoIterator<Item = f64>) -> Vec<Xy> {
    values.into_iter().zip(1_u32..).map(|(value, shot)| [shot.into(), value]).collect()
}

/// What a chart of patterns shows besides their paths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PatternView {
    pub mode: PatternMode,
    pub unit: Unit,
    pub circles: bool,
    pub figure: bool,
    /// All on one bullseye, not side by side.
    pub overlaid: bool,
}

pub(crate) fn patterns(patterns: &[(&Scenario, Pattern)], view: PatternView) -> Chart {
    let mut wall = WallChart::new("Recoil pattern", view.unit);
    let Some((first, _)) = patterns.first() else { return wall.chart };
    let seed = if matches!(view.mode, PatternMode::Random | PatternMode::Many) {
        format!(", seed {}", first.seed)
    } else {
        String::new()
    };
    let circles = if view.circles { "; circles show the spread" } else { "" };
    wall.chart.set_up = format!(
        "Aim points with a still hand; mode {}{seed}, {} projection{circles}",
        view.mode.id(),
        first.projection.id()
    );
    let has_panes = !view.overlaid && (2..=MAX_PANES).contains(&patterns.len());
    let parts = patterns.iter().enumerate().map(|(index, (scenario, pattern))| {
        let mut part = WallChart::new("", view.unit);
        let colour = palette::series(index);
        let summary = pattern.summary();
        if view.figure && (has_panes || index == 0) {
            part.add_figure(scenario.distance_m);
        }
        let climb = degrees(summary.climb_deg);
        let height = on_wall(summary.climb_m);
        let name =
            format!("{}: {} climb {climb}, {height}", scenario.description(), count(pattern.marks.len(), "shot"));
        part.add_pattern(&name, colour, pattern, view.mode, view.circles);
        let top = part.chart.series.iter().flat_map(|series| series.drawing.outline()).map(|[_, y]| y).reduce(f64::max);
        if let Some(top) = top.filter(|_| has_panes) {
            let label = if view.unit == Unit::Metres { height } else { climb };
            part.chart.add("", colour, Drawing::Label([0.0, top], label));
        }
        part.chart
    });
    if has_panes {
        wall.chart.add_panes(parts.collect());
    } else {
        wall.chart.series = parts.flat_map(|part| part.series).collect();
    }
    wall.chart
}

pub(crate) fn multipliers<'a>(patterns: impl Iterator<Item = (String, &'a Pattern)>) -> Chart {
    let mut chart =
        Chart::new("Kick multiplier for each shot", SHOT, Axis("kick_multiplier", "multiplier on the upward kick"));
    chart.from_zero = true;
    chart.set_up = "First shot and buildup, before stance and the vertical factor".into();
    for (index, (name, pattern)) in patterns.enumerate() {
        chart.add_curve(&name, palette::series(index), by_shot(pattern.marks.iter().map(|mark| mark.multiplier)));
    }
    chart
}

/// `10000 runs, 100 % compensation, ±20 % hand error, seed 1`.
pub(crate) fn simulated(runs: u64, compensation: f64, scenario: &Scenario) -> String {
    format!("{runs} runs, {}, seed {}", hand(compensation, scenario), scenario.seed)
}

/// `100 % compensation, ±20 % hand error`, or `a perfect hand`.
pub(crate) fn hand(compensation: f64, scenario: &Scenario) -> String {
    let [pulled, error] = [compensation, scenario.hand_error].map(|share| trimmed(100.0 * share, 2));
    match scenario.hand_error > 0.0 {
        true => format!("{pulled} % compensation, ±{error} % hand error"),
        false if compensation == 1.0 => "a perfect hand".into(),
        false => format!("{pulled} % compensation"),
    }
}

pub(crate) fn hit_chances<'a>(set_up: String, results: impl Iterator<Item = (&'a Scenario, Vec<Chance>)>) -> Chart {
    let mut chart = Chart::new("Chance that each shot hits", SHOT, Axis("hit_pct", "hits on body or head (%)"));
    chart.from_zero = true;
    chart.set_up = set_up;
    for (index, (scenario, chances)) in results.enumerate() {
        let percentages = chances.iter().map(|chance| 100.0 * (chance.body + chance.head));
        chart.add_curve(&scenario.description(), palette::series(index), by_shot(percentages));
    }
    chart
}

/// Each loadout's name and its times, nearest first. `has_dot` picks the distances that get a dot.
pub(crate) fn time_to_kill<'a>(
    set_up: &str,
    loadouts: impl Iterator<Item = (String, &'a [KillTime])>,
    has_dot: impl Fn(f64) -> bool,
) -> Chart {
    let mut chart = Chart::new("Time to kill", Axis("distance_m", "distance (m)"), Axis("time_s", "time to kill (s)"));
    chart.from_zero = true;
    chart.set_up = format!("Dots: the mean, with misses and reloads. {set_up}");
    for (index, (name, times)) in loadouts.enumerate() {
        let line = |time_s: fn(&KillTime) -> Option<f64>| -> Vec<Xy> {
            times.iter().filter_map(|time| Some([time.distance_m, time_s(time)?])).collect()
        };
        let (ideal, expected) = (line(|time| Some(time.ideal?.time_s)), line(|time| Some(time.expected?.time_s)));
        let ideal = match ideal[..] {
            [lone] => Drawing::Points(Marker::Ring, vec![(lone, None)]),
            _ => Drawing::Hairline(ideal),
        };
        let colour = palette::series(index);
        chart.add(&format!("{name}: ideal"), colour, ideal);
        let name = if expected.is_empty() { format!("{name}: does not kill") } else { name };
        let dots = expected.iter().filter(|at| has_dot(at[0])).map(|at| (*at, None)).collect();
        chart.add(&name, colour, Drawing::Line(expected));
        chart.add(&name, colour, Drawing::Points(Marker::Dot, dots));
    }
    chart
}

pub(crate) fn fits(series: &Series, fits: &Fits) -> Chart {
    let mut chart = Chart::new("Recovery after the last shot", TIME, Axis("pitch_deg", "pitch (°)"));
    chart.set_up = fits.recovery_line();
    let every = series.samples.len().div_ceil(MAX_MEASURED_POINTS);
    let measured = series.samples.iter().step_by(every).map(|&(time_s, pitch_deg)| ([time_s, pitch_deg], None));
    chart.add("measured", palette::MUTED, Drawing::Points(Marker::Dot, measured.collect()));
    let span_s = series.samples.last().map_or(0.0, |last| last.0);
    for (index, fit) in fits.all.iter().enumerate() {
        let curve = (0..=CURVE_STEPS)
            .map(|step| span_s * f64::from(step) / f64::from(CURVE_STEPS))
            .map(|time_s| [time_s, fit.at(time_s)]);
        let name =
            format!("{}: error {:.4}°{}", fit.id(), fit.rmse_deg, if index == fits.chosen { ", chosen" } else { "" });
        chart.add(&name, palette::series(index), Drawing::Line(curve.collect()));
    }
    chart
}
