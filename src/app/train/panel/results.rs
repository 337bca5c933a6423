//! The right side of Train: the selected spray's score, why each shot missed, and the history.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use crate::{
    analysis::{
        history::{self, History},
        score::{Miss, Verdict},
    },
    app::{
        state::{DrillRequest, EditedSetup, Form, Settings, settings::CardSize},
        train::{
            Training,
            drill::Drilling,
            review::{Judged, Review, Reviewed},
        },
        widgets::{
            self, PanelContext, chart, note, section,
            theme::{self, tone},
            wall_chart,
        },
    },
    platform::Exports,
    report::{
        answers,
        chart::{Axis, Chart, Drawing, Marker},
        palette::{self, Colour},
        plots::{self, SHOT},
        rows::Rows,
        wall::{Unit, WallChart},
        words::{fixed, metres},
    },
    sim::{Point, pattern::Spot},
    weapon::Build,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum View {
    #[default]
    Holes,
    MissUpward,
    MissSideways,
}

impl View {
    fn label(self) -> &'static str {
        match self {
            Self::Holes => "holes",
            Self::MissUpward => "miss upward",
            Self::MissSideways => "sideways",
        }
    }
}

/// A verdict in words.
pub(super) struct Figures {
    pub hits: String,
    pub group: String,
    pub score: String,
}

impl Figures {
    pub fn of(judged: &Judged, verdict: &Verdict) -> Self {
        Self {
            hits: format!("{} of {}", verdict.hits, verdict.pellets),
            group: metres(verdict.group_m),
            score: judged.score.as_ref().map_or("–".into(), |score| fixed(score.score, 0)),
        }
    }
}

/// The spray as it was fired and then its what-if, each with its colour.
pub(super) fn verdicts(review: &Review) -> impl Iterator<Item = (&Judged, &Verdict, Colour)> {
    let number = review.as_fired.verdict.as_ref().map_or(0, |verdict| verdict.shots[0].spray);
    let what_if = review.what_if.iter().map(|judged| (judged, palette::COMPUTED));
    let both = [(&review.as_fired, palette::spray(number))].into_iter().chain(what_if);
    both.filter_map(|(judged, colour)| Some((judged, judged.verdict.as_ref()?, colour)))
}

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    reviewed: Res<Reviewed>,
    training: Res<Training>,
    drilling: Res<Drilling>,
    setup: Res<EditedSetup>,
    exports: Res<Exports>,
    mut settings: Form<Settings>,
    mut view: Local<View>,
    mut drills: MessageWriter<DrillRequest>,
) {
    let (size, has_title) = (context.card_size, !context.is_compact);
    context.right("results", |ui| {
        if has_title {
            settings.edit(|settings| wall_chart::card_title(ui, "Results", &mut settings.chart_card));
        }
        if let Some((score, recording)) = &training.to_beat {
            ui.label(
                theme::strong(format!("Score to beat: {}", fixed(*score, 0)), theme::LEAD)
                    .color(tone(ui, palette::COMPUTED)),
            );
            if recording.header.start.rep.is_some() && widgets::main_button(ui, "▶ Beat it") {
                drills.write(DrillRequest::Beat);
            }
        }
        if reviewed.0.is_none() {
            ui.label("As you fire, pull so that your aim stays inside the violet ring.");
        }
        if size == CardSize::Small {
            if let Some(review) = &reviewed.0 {
                chart::thumbnail(ui, &holes_chart(review), 170.0);
                ui.label(review.as_fired.advice());
            }
            if drilling.0.is_none() {
                ui.weak(record(&training.history, &setup.build));
            }
            return;
        }
        widgets::scrolled(ui, "results", |ui| {
            if let Some(review) = &reviewed.0 {
                score(ui, review, &mut view, &exports);
            }
            progress(ui, &training.history, &setup.build, &exports);
        });
    });
}

fn score(ui: &mut Ui, review: &Review, view: &mut View, exports: &Exports) {
    let Some(verdict) = &review.as_fired.verdict else { return };
    let Figures { hits, group, score } = Figures::of(&review.as_fired, verdict);
    let is_by_hits = review.as_fired.score.as_ref().is_some_and(|score| score.is_by_hits);
    ui.horizontal(|ui| {
        ui.label(theme::strong(score, theme::FIGURE).color(tone(ui, palette::COMPUTED)));
        ui.label(format!("{}, of 100\n{hits} hit · group {group}", if is_by_hits { "for hits" } else { "control" }));
    });
    ui.label(review.as_fired.advice());
    ui.horizontal(|ui| {
        ui.weak("Show");
        widgets::options(ui, view, &[View::Holes, View::MissUpward, View::MissSideways], View::label);
    });
    let mut chart = match view {
        View::Holes => holes_chart(review),
        View::MissUpward => miss_chart(verdict, "too high (m)", |point| point.y_m),
        View::MissSideways => miss_chart(verdict, "too far right (m)", |point| point.x_m),
    };
    chart.set_up = format!("{}: {}", review.as_fired.label, verdict.sentence(review.as_fired.score.as_ref()));
    chart::titled(ui, &chart, 270.0, exports);
    chart::legend(ui, &chart);
}

fn holes_chart(review: &Review) -> Chart {
    let mut wall = WallChart::new("Holes", Unit::Metres);
    wall.add_figure(1.0);
    for (judged, verdict, colour) in verdicts(review) {
        // Each hole is drawn from the figure that it was meant for, wherever that stood.
        let spots = verdict.shots.iter().flat_map(|shot| {
            let (chest, eye) = (Point::new(shot.lineup().mark.x_m, 0.0), shot.context.eye);
            shot.impacts().into_iter().flatten().map(move |at| (Spot::at(at - chest, eye), shot.discharge.number))
        });
        wall.add_points(&judged.label, colour, Marker::Cross, spots);
    }
    wall.chart
}

/// The parts of each shot's miss along one axis, and their sum.
fn miss_chart(verdict: &Verdict, axis_label: &'static str, along: fn(Point) -> f64) -> Chart {
    let mut chart = Chart::new("Why each shot missed", SHOT, Axis("miss_m", axis_label));
    let mut add = |name, colour, part: fn(&Miss) -> Point| {
        let by_shot = verdict.misses.iter().zip(1_u32..);
        let points = by_shot.filter_map(|(miss, shot)| Some([f64::from(shot), along(part(miss.as_ref()?))]));
        chart.add(name, colour, Drawing::Line(points.collect()));
    };
    add("hand", palette::series(0), |miss| miss.hand);
    add("random kick", palette::series(1), |miss| miss.kick);
    add("spread", palette::series(2), |miss| miss.spread);
    add("drop", palette::series(3), |miss| miss.drop);
    add("their sum, the miss", palette::TEXT, Miss::total);
    chart
}

/// The best score, and the recent ones against those before them.
fn record(history: &History, build: &Build) -> String {
    let key = history::key(build);
    let Some((recent, change)) = history.trend(&key) else { return format!("No scores yet with {}.", build.label()) };
    let best = history.best(&key).map_or("–".into(), |best| fixed(best, 0));
    let trend = match change {
        Some(change) if change >= 0.0 => format!(" (+{})", fixed(change, 0)),
        Some(change) => format!(" ({})", fixed(change, 0)),
        None => String::new(),
    };
    format!("best {best} · recent {recent:.0}{trend}")
}

fn progress(ui: &mut Ui, history: &History, build: &Build, exports: &Exports) {
    let key = history::key(build);
    section(ui, "History");
    if history.of(&key).next().is_none() {
        note(ui, record(history, build));
        return;
    }
    let mut chart = Chart::new("Training history", Axis("spray", "spray"), Axis("score", "score"));
    chart.from_zero = true;
    chart.set_up = build.label();
    chart.add_curve("score", palette::GREEN, plots::by_shot(history.of(&key).map(|attempt| attempt.score.0)));
    let about = "The best is of whole magazines at full speed. The trend is the last five against the five before.";
    egui::Sides::new().show(
        ui,
        |ui| ui.label(record(history, build)).on_hover_text(about),
        |ui| {
            chart::export_with(ui, &chart, exports, |out, style| {
                let mut rows = Rows::new(out, style, &answers::HISTORY)?;
                history.of(&key).try_for_each(|attempt| rows.row(&answers::history(attempt)))?;
                rows.finish()
            });
        },
    );
    let sprays = history.of(&key).count().max(10) as f64;
    chart::show_in(ui, chart::frame("history", &chart, [[0.0, -5.0], [sprays + 1.0, 105.0]], 150.0), &chart);
}
