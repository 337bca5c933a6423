//! The Train panel: the guide, each spray's result, the history, replays and "what if".

use bevy::prelude::Resource;
use bevy_egui::egui::{self, RichText, Ui};

use super::{
    Desk, chart,
    hud::Canvas,
    setup,
    theme::{self, paint},
    widgets::{self, Choice, note, row, section},
};
use crate::{
    analysis::{
        history,
        score::{Miss, Verdict},
    },
    app::{
        camera::orientation,
        range::{Setup, playback::Playback, training::Take},
    },
    recording::{self, Recording, WhatIf},
    report::{
        answers,
        chart::{Axis, Chart},
        palette,
        plots::{self, SHOT},
        rows::Rows,
        wall::{Unit, WallChart},
        words::{at_distance, fixed, metres},
    },
    sim::{Angles, Input, Point, Rules, SprayRng, SteadyFire},
    weapon::units::Distance,
};

/// A recording with its verdict.
struct Judged {
    recording: Recording,
    verdict: Option<Verdict>,
    label: String,
}

impl Judged {
    fn new(recording: Recording) -> Self {
        let start = &recording.header.start;
        let label = at_distance(&start.loadout.build, start.conditions, start.distance_m.0);
        Self { verdict: Verdict::of(&recording), label, recording }
    }
}

/// The selected take, as it was and as it might have been.
struct Review {
    id: u64,
    real: Judged,
    recorded: Setup,
    imagined: Setup,
    other: Option<(WhatIf, Judged)>,
}

#[derive(Resource)]
pub(super) struct Coach {
    guide: f64,
    review: Option<Review>,
}

impl Default for Coach {
    fn default() -> Self {
        Self { guide: 1.0, review: None }
    }
}

impl Review {
    fn of(take: &Take) -> Self {
        let (start, overlay) = (&take.recording.header.start, take.recording.header.overlay);
        let recorded = Setup {
            build: start.loadout.build.clone(),
            conditions: start.conditions,
            distance_m: start.distance_m.0,
            overlay,
        };
        Self {
            id: take.id,
            real: Judged::new(take.recording.clone()),
            imagined: recorded.clone(),
            recorded,
            other: None,
        }
    }

    fn imagine(&mut self) {
        let (was, is) = (&self.recorded, &self.imagined);
        let change = WhatIf {
            build: (is.build != was.build).then(|| is.build.clone()),
            stance: (is.conditions.stance != was.conditions.stance).then_some(is.conditions.stance),
            distance: (is.distance_m != was.distance_m).then_some(Distance(is.distance_m)),
            ..WhatIf::default()
        };
        if self.other.as_ref().map(|other| &other.0) != Some(&change) {
            self.other = (change != WhatIf::default())
                .then(|| (change.clone(), Judged::new(change.apply(&self.real.recording))));
        }
    }

    fn both(&self) -> impl Iterator<Item = (&Judged, &Verdict, palette::Colour)> {
        let judged = [Some(&self.real), self.other.as_ref().map(|other| &other.1)].into_iter().flatten();
        let fired = palette::spray(self.real.verdict.as_ref().map_or(0, |verdict| verdict.shots[0].spray));
        judged
            .zip([fired, palette::COMPUTED])
            .filter_map(|(judged, colour)| Some((judged, judged.verdict.as_ref()?, colour)))
    }
}

/// The pull that is still to come, drawn from the crosshair. Keep the ring on the crosshair and the pull is perfect.
pub(super) fn guide(canvas: &Canvas, desk: &Desk) {
    if !desk.layout.is_training() || desk.coach.guide == 0.0 {
        return;
    }
    let (gun, pose) = (&desk.range.shown().gun, desk.range.pose());
    let loadout = gun.loadout();
    let spray = desk.board.sprays.back().filter(|_| gun.is_mid_spray(gun.now_s()));
    let along = spray.map_or(0.0, |spray| {
        f64::from(spray.last.discharge.number - 1)
            + ((gun.now_s() - spray.last.context.time_s) / loadout.interval_s).clamp(0.0, 1.0)
    });
    let nominal =
        SteadyFire::new(Rules::new(loadout, gun.conditions()), SprayRng::mean()).take(loadout.magazine as usize);
    let mut coming: Vec<Angles> = nominal.skip(along as usize).take(40).map(|shot| shot.carried).collect();
    if let [now, next, ..] = &mut coming[..] {
        *now += (*next - *now) * along.fract();
    }
    let hand = if spray.is_some() { pose.hand } else { pose.view };
    let place = |kick: &Angles| {
        let direction = desk.sight.sample.view + (pose.eye.bullseye() - *kick - hand).wrapped();
        canvas.place(desk.sight.transform.translation + orientation(direction, 0.0) * bevy::prelude::Vec3::NEG_Z * 50.0)
    };
    let path: Vec<egui::Pos2> = coming.iter().filter_map(place).collect();
    for (grow, colour) in [(1.5, egui::Color32::from_black_alpha(150)), (0.0, theme::GOOD)] {
        let colour = colour.gamma_multiply(desk.coach.guide as f32);
        canvas.painter.extend(path.iter().skip(1).map(|at| egui::Shape::circle_filled(*at, 1.8 + grow / 2.0, colour)));
        canvas
            .painter
            .extend(path.first().map(|at| egui::Shape::circle_stroke(*at, 11.0 - grow / 2.0, (2.2 + grow, colour))));
    }
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.label("Keep a magazine on the bullseye: pull so that the green ring stays on the crosshair.");
    row(ui, "Guide", |ui| widgets::percent(ui, &mut desk.coach.guide, 0.0..=100.0));
    row(ui, "Speed", |ui| widgets::percent(ui, &mut desk.range.speed, 25.0..=100.0));
    if ui.button("New attempt (X)").clicked() {
        desk.range.playback = None;
        desk.range.send(Input::Clear);
    }
    let Some(take) = desk.training.take() else {
        return drop(note(ui, "Fire a spray to see its score, replay it, and try it under another set-up."));
    };
    let review = desk.coach.review.take().filter(|review| review.id == take.id).unwrap_or_else(|| Review::of(take));
    let review = desk.coach.review.insert(review);
    section(ui, "Replay");
    let choice = |take: &Take| Choice {
        value: take.id,
        title: take.title.clone(),
        detail: String::new(),
        about: take.title.clone(),
    };
    let picked = row(ui, "Spray", |ui| {
        widgets::picker(ui, &take.title, || desk.training.takes.iter().rev().map(choice).collect())
    });
    ui.horizontal(|ui| {
        if ui.button("▶ Watch").clicked() {
            desk.range.playback = Some(Playback::new(&review.real.label, take.recording.clone()));
        }
        if ui.button("Save recording").clicked() {
            let recording = take.recording.clone();
            desk.exports
                .save(&review.recorded.build.id(), recording::EXTENSION, move || Ok(recording.to_text().into()));
        }
    });
    desk.training.selected = picked.unwrap_or(desk.training.selected);

    section(ui, "What if");
    note(ui, "The same hand and the same luck, with:");
    setup::weapon(ui, &mut review.imagined.build, &desk.library.catalogue);
    setup::stance(ui, &mut review.imagined.conditions);
    widgets::distance(ui, &mut review.imagined.distance_m);
    setup::attachments(ui, &mut review.imagined.build, &desk.library.catalogue);
    review.imagine();
    if let Some((_, other)) = &review.other {
        let columns: Vec<[String; 3]> = review.both().map(|(_, verdict, _)| figures(verdict)).collect();
        let line = |(index, name): (usize, &str)| {
            let cells = columns
                .iter()
                .zip(review.both())
                .map(|(column, both)| RichText::new(&column[index]).color(paint(both.2)));
            [RichText::new(name)].into_iter().chain(cells).collect()
        };
        widgets::table(
            ui,
            "what if",
            &["", "as fired", "what if"],
            ["hits", "group", "score"].into_iter().enumerate().map(line),
        );
        if ui.button("▶ Watch the what-if").clicked() {
            desk.range.playback = Some(Playback::new(&other.label, other.recording.clone()));
        }
    }
}

fn figures(verdict: &Verdict) -> [String; 3] {
    let score = verdict.control.map_or("–".into(), |control| fixed(control.score, 0));
    [format!("{} of {}", verdict.hits, verdict.pellets), metres(verdict.group_m), score]
}

type Part = (&'static str, fn(&Miss) -> Point);
const PARTS: [Part; 4] = [
    ("hand", |miss| miss.hand),
    ("random kick", |miss| miss.kick),
    ("spread", |miss| miss.spread),
    ("drop", |miss| miss.drop),
];

pub(super) fn results(ui: &mut Ui, desk: &mut Desk) {
    let mut view: u8 = ui.data(|data| data.get_temp(ui.id())).unwrap_or(0);
    if let Some((review, verdict)) =
        desk.coach.review.as_ref().and_then(|review| Some((review, review.real.verdict.as_ref()?)))
    {
        let [hits, group, score] = figures(verdict);
        ui.horizontal(|ui| {
            ui.label(RichText::new(score).size(34.0).color(theme::GOOD))
                .on_hover_text("Control alone: luck cannot change it");
            ui.label(format!("control, of 100\n{hits} hit · group {group}"));
        });
        ui.label(verdict.advice());
        ui.horizontal(|ui| {
            ui.weak("Show");
            widgets::options(ui, &mut view, &[0, 1, 2], |view| ["holes", "miss upward", "sideways"][usize::from(view)]);
        });
        let mut wall = WallChart::new("Holes", Unit::Metres);
        wall.add_dummy(1.0);
        review.both().for_each(|(judged, verdict, colour)| wall.add_shots(&judged.label, colour, &verdict.shots));
        let mut chart = if view == 0 { wall.chart } else { miss_chart(verdict, view == 1) };
        chart.set_up = format!("{}: {}", review.real.label, verdict.sentence());
        chart::titled(ui, &chart, 270.0, &desk.exports);
        chart::legend(ui, &chart);
    }
    let id = ui.id();
    ui.data_mut(|data| data.insert_temp(id, view));
    progress(ui, desk);
}

/// The parts of each shot's miss along one axis, and their sum.
fn miss_chart(verdict: &Verdict, upward: bool) -> Chart {
    let mut chart = Chart::new(
        "Why each shot missed",
        SHOT,
        Axis("miss_m", if upward { "too high (m)" } else { "too far right (m)" }),
    );
    for (index, (name, part)) in
        PARTS.into_iter().chain([("their sum, the miss", Miss::total as fn(&Miss) -> Point)]).enumerate()
    {
        let misses =
            verdict.misses.iter().zip(1_u32..).filter_map(|(miss, shot)| Some((f64::from(shot), part(miss.as_ref()?))));
        let points = misses.map(|(shot, point)| [shot, if upward { point.y_m } else { point.x_m }]).collect();
        chart.add(
            name,
            if index < PARTS.len() { palette::series(index) } else { palette::TEXT },
            crate::report::chart::Drawing::Line(points),
        );
    }
    chart
}

fn progress(ui: &mut Ui, desk: &Desk) {
    let (history, key) = (&desk.training.history, history::key(&desk.setup.build));
    section(ui, "History");
    let Some((recent, change)) = history.trend(&key) else {
        return drop(note(ui, format!("No scores yet with {}.", desk.setup.build.label())));
    };
    let best = history.best(&key).map_or("–".into(), |best| fixed(best, 0));
    let trend = change
        .map(|change| format!(" ({}{})", if change >= 0.0 { "+" } else { "" }, fixed(change, 0)))
        .unwrap_or_default();
    let mut chart = Chart {
        from_zero: true,
        set_up: desk.setup.build.label(),
        ..Chart::new("Training history", Axis("spray", "spray"), Axis("score", "score"))
    };
    chart.add_curve("score", palette::GREEN, plots::by_shot(history.of(&key).map(|attempt| attempt.score.0)));
    let about = "The best is of whole magazines at full speed. The trend is the last five against the five before.";
    egui::Sides::new().show(
        ui,
        |ui| ui.label(format!("best {best} · recent {recent:.0}{trend}")).on_hover_text(about),
        |ui| {
            chart::export_with(ui, &chart, &desk.exports, |out, style| {
                let mut rows = Rows::new(out, style, &answers::HISTORY)?;
                history.of(&key).try_for_each(|attempt| rows.row(&answers::history(attempt)))?;
                rows.finish()
            });
        },
    );
    let sprays = history.of(&key).count().max(10) as f64;
    chart::show_in(ui, chart::frame("history", &chart, [[0.0, -5.0], [sprays + 1.0, 105.0]], 150.0), &chart);
}
