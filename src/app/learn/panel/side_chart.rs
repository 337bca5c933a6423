//! The chart beside a lesson.

use bevy::prelude::{Res, ResMut};

use crate::{
    analysis::Scenario,
    app::{
        learn::Lessons,
        widgets::{
            PanelContext, chart, layout, theme,
            wall_chart::{self, OnTheWall},
        },
    },
    lesson::{LessonRun, LessonSetup, Quantity, SideChart, StepPhase, count_within, kick_after_one_shot},
    platform::Exports,
    report::{
        chart::{Axis, Chart, Drawing, Marker},
        palette,
        plots::{self, TIME},
        wall::{Unit, WallChart},
    },
    sim::{Angles, PatternMode, Projection, pattern::Pattern},
    weapon::Build,
};

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    lessons: Res<Lessons>,
    on_the_wall: OnTheWall,
    exports: Res<Exports>,
) {
    let Some(run) = &lessons.run else { return };
    let figure = run.figure();
    context.right("figure", |ui| {
        let chart = match figure {
            SideChart::Wall | SideChart::Hidden => on_the_wall.chart(false),
            SideChart::SmallAngles => small_angles(&run.setup),
            SideChart::Corners => corners(&run.setup),
            SideChart::Circle => circle(run),
            SideChart::Multipliers => multipliers(run),
            SideChart::Recoveries => recoveries(run),
        };
        layout::tall_enough(ui, |ui| {
            chart::titled(ui, &chart, (ui.available_height() - 270.0).min(420.0), &exports);
            chart::legend(ui, &chart);
            ui.add_space(8.0);
            if figure == SideChart::Circle {
                ui.label(theme::strong(inner_count(run), theme::LEAD).color(theme::tone(ui, palette::COMPUTED)));
            } else if figure == SideChart::Wall && on_the_wall.presentation.shows_weapon {
                ui.vertical_centered(|ui| wall_chart::figure(ui, on_the_wall.shown.wall, 170.0));
            }
        });
    });
}

/// Each weapon that the step offers, fired as the step has it.
fn own_weapons(run: &LessonRun) -> impl Iterator<Item = Scenario> {
    let offered = run.lesson.own_weapons().filter(|weapon| run.step().offers(&weapon.id));
    offered.map(|weapon| Scenario::new(Build::new(weapon), run.setup.conditions, run.setup.distance_m))
}

fn multipliers(run: &LessonRun) -> Chart {
    let pattern = |scenario: &Scenario| Pattern::of(scenario, scenario.loadout.magazine, PatternMode::Bounds, 0);
    let patterns: Vec<_> =
        own_weapons(run).map(|scenario| (scenario.loadout.build.label(), pattern(&scenario))).collect();
    plots::multipliers(patterns.iter().map(|(name, pattern)| (name.clone(), pattern)))
}

/// While a question is open, the curves are left out, and only the guess is drawn.
fn recoveries(run: &LessonRun) -> Chart {
    let mut chart = Chart::new("The kick after one shot", TIME, Axis("pitch_deg", "kick left (°)"));
    let times_s = || (0..=120).map(|step| f64::from(step) / 80.0);
    let curve = |scenario: &Scenario| -> Vec<_> {
        let kick = kick_after_one_shot(scenario);
        times_s().map(|time_s| [time_s, kick(time_s)]).collect()
    };
    chart.add("", palette::MUTED, Drawing::Hairline(times_s().map(|time_s| [time_s, 0.0]).collect()));
    if run.hides_answer() {
        let peak = curve(&run.setup.scenario()).into_iter().max_by(|a, b| a[1].total_cmp(&b[1])).unwrap_or_default();
        chart.add("the whole kick", palette::TEXT, Drawing::Points(Marker::Dot, vec![(peak, None)]));
    } else {
        for (index, scenario) in own_weapons(run).enumerate() {
            chart.add(&scenario.loadout.build.label(), palette::series(index), Drawing::Line(curve(&scenario)));
        }
    }
    if let (StepPhase::Check { guess } | StepPhase::Result { guess, .. }, Quantity::KickAfter(time)) =
        (run.phase, run.task().quantity)
    {
        chart.add("", palette::PINK, Drawing::Points(Marker::Cross, vec![([time.0, guess], None)]));
        chart.add("", palette::PINK, Drawing::Label([time.0, guess], "your guess".into()));
    }
    chart
}

fn small_angles(setup: &LessonSetup) -> Chart {
    let mut chart =
        Chart::new("The shortcut against the truth", Axis("pitch_deg", "angle (°)"), Axis("y_m", "height (m)"));
    chart.set_up = format!("At {} m", setup.distance_m);
    // In the colours that the two have in the triangle.
    for (name, quantity, colour) in
        [("height, d · tan θ", Quantity::Height, palette::RED), ("arc, d · θ", Quantity::Shortcut, palette::GREEN)]
    {
        let point =
            |pitch_deg| [pitch_deg, quantity.of(&LessonSetup { angle: Angles::new(0.0, pitch_deg), ..setup.clone() })];
        chart.add(name, colour, Drawing::Line((0..=15).map(|step| point(3.0 * f64::from(step))).collect()));
        chart.add(name, colour, Drawing::Points(Marker::Ring, vec![(point(setup.angle.pitch_deg), None)]));
    }
    chart
}

/// Lines of equal pitch, as each projection draws them.
fn corners(setup: &LessonSetup) -> Chart {
    let axes = (Axis("x_m", "to the right (m)"), Axis("y_m", "height (m)"));
    let mut chart = Chart { equal_axes: true, ..Chart::new("Tilts of 10°, 20° and 30°", axes.0, axes.1) };
    chart.set_up = format!("At {} m, from 25° left to 25° right", setup.distance_m);
    for (index, projection) in Projection::ALL.into_iter().enumerate() {
        let place = |angles| projection.project(angles, setup.distance_m).map(|point| [point.x_m, point.y_m]);
        for pitch_deg in [0.0, 10.0, 20.0, 30.0] {
            let row = (-25..=25).filter_map(|yaw_deg| place(Angles::new(yaw_deg.into(), pitch_deg)));
            chart.add(projection.id(), palette::series(index), Drawing::Line(row.collect()));
        }
        chart.add(
            projection.id(),
            palette::series(index),
            Drawing::Points(Marker::Ring, place(setup.angle).map(|at| (at, None)).into_iter().collect()),
        );
    }
    chart
}

fn circle(run: &LessonRun) -> Chart {
    let mut chart = WallChart::new("Where in the cone", Unit::Degrees).chart;
    let scenario = run.setup.scenario();
    chart.set_up = scenario.description();
    let radius_deg = scenario.nominal().next().map_or(0.0, |shot| shot.spread_deg);
    let shots = run
        .shots
        .iter()
        .map(|shot| ([shot.discharge.scatter.yaw_deg, shot.discharge.scatter.pitch_deg], Some(shot.discharge.number)));
    chart.add("shots", palette::ORANGE, Drawing::Points(Marker::Dot, shots.collect()));
    let (share, name) = run.inner_circle();
    let circles = vec![([0.0; 2], radius_deg), ([0.0; 2], radius_deg * share)];
    chart.add(&format!("R and {name}"), palette::TEXT, Drawing::Circles(circles));
    chart
}

fn inner_count(run: &LessonRun) -> String {
    let (share, name) = run.inner_circle();
    match (count_within(share, run.shots.iter().map(|shot| &shot.discharge)), run.shots.len()) {
        (_, 0) => "No shots yet".into(),
        (inner, all) => format!("{inner} of {all} within {name}: {:.0} %", 100.0 * inner as f64 / all as f64),
    }
}
