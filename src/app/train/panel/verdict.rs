//! The end of a drill: one result, a medal, one piece of advice, and the way on.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Color32, Pos2, RichText, Sense, Shape, Ui, Vec2};

use crate::{
    analysis::drill::{
        Medal,
        progress::{Progress, against_last},
    },
    app::{
        state::{Action, Controls, DrillRequest, EditedSetup, Settings},
        train::{
            Training,
            drill::{Drilling, Phase, Run},
        },
        widgets::{
            self, PanelContext, section,
            theme::{self, paint, tone},
        },
    },
    report::{palette, words::fixed},
    store::text::printable,
};

const MEDAL_RADIUS: f32 = 26.0;
const LISTED_DAYS: usize = 4;

/// A medal has one to three pips, so that it does not go by its colour alone. No medal is an empty ring.
pub(super) fn paint_medal(ui: &Ui, centre: Pos2, radius: f32, medal: Option<Medal>) {
    let Some(medal) = medal else {
        ui.painter().circle_stroke(centre, radius - 1.0, (1.5, tone(ui, palette::HOVERED)));
        return;
    };
    let (pips, dark) = (medal as u8 + 1, Color32::from_black_alpha(170));
    ui.painter().circle_filled(centre, radius, paint(palette::MEDALS[medal as usize]));
    ui.painter().circle_stroke(centre, 0.78 * radius, (0.06 * radius, dark));
    let pip = |index: u8| centre + Vec2::X * 0.4 * radius * (f32::from(index) - f32::from(pips - 1) / 2.0);
    ui.painter().extend((0..pips).map(|index| Shape::circle_filled(pip(index), 0.15 * radius, dark)));
}

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    mut requests: MessageWriter<DrillRequest>,
    drilling: Res<Drilling>,
    training: Res<Training>,
    setup: Res<EditedSetup>,
    settings: Res<Settings>,
    controls: Res<Controls>,
) {
    let Some(run @ Run { phase: Phase::Over(last), .. }) = &drilling.0 else { return };
    let is_compact = context.is_compact;
    let key = if controls.stick.is_some() { Some("Y".into()) } else { settings.key_label(Action::Clear) };
    let again = key.filter(|_| !controls.uses_touch).map_or("Again".into(), |key| format!("Again ({key})"));
    context.dialog(&printable(&run.drill().title), 420.0, |ui| {
        result(ui, run, *last);
        if !is_compact {
            days(ui, &training.progress(run.drill(), &setup.build));
        }
        let (number, count) = (run.index + 1, run.drills.len());
        if count > 1 {
            section(ui, "Today's ten minutes");
            ui.add(egui::ProgressBar::new(number as f32 / count as f32).desired_height(theme::GAP));
            ui.label(if number == count {
                "Done for today.".into()
            } else {
                format!("{number} of {count} drills done.")
            });
        }
        ui.add_space(theme::PADDING);
        ui.horizontal(|ui| {
            let mut ask = |is_clicked: bool, request| requests.write_batch(is_clicked.then_some(request)).count();
            match run.drills.get(number) {
                Some(next) => {
                    ask(widgets::default_button(ui, &format!("Next: {}", printable(&next.title))), DrillRequest::Next);
                    ask(ui.add(widgets::big_button(&again)).clicked(), DrillRequest::Again)
                }
                None => ask(widgets::default_button(ui, &again), DrillRequest::Again),
            };
            ask(ui.add(widgets::big_button("All drills")).clicked(), DrillRequest::ShowAll);
        });
    });
}

fn result(ui: &mut Ui, run: &Run, last: Option<f64>) {
    let (score, medals) = (run.tally.score(), run.drill().medals);
    let medal = medals.won_by(score);
    ui.horizontal(|ui| {
        let (area, _) = ui.allocate_exact_size(Vec2::splat(2.0 * MEDAL_RADIUS), Sense::hover());
        paint_medal(ui, area.center(), MEDAL_RADIUS, medal);
        ui.add_space(theme::TIGHT);
        ui.label(theme::strong(fixed(score, 0), 1.4 * theme::FIGURE).color(tone(ui, palette::COMPUTED)));
        ui.add_space(theme::TIGHT);
        ui.vertical(|ui| {
            ui.add_space(theme::TIGHT);
            ui.label(theme::strong(medal.map_or("No medal yet", Medal::name), theme::LEAD));
            let next =
                medals.after(score).map(|(medal, least)| format!(" · {} at {least}", medal.name().to_lowercase()));
            let what = if run.tally.is_by_hits() { "for hits, of 100" } else { "for control, of 100" };
            ui.weak(format!("{what}{}", next.unwrap_or_default()));
        });
    });
    ui.add_space(theme::TIGHT);
    ui.label(match run.to_beat.map(|(theirs, _)| theirs.round()) {
        Some(theirs) if score.round() > theirs => format!("You have beaten their {theirs}."),
        Some(theirs) => format!("Their {theirs} still stands."),
        None => against_last(score, last),
    });
    section(ui, "To work on");
    ui.label(RichText::new(run.tally.advice()).size(theme::LEAD));
}

fn days(ui: &mut Ui, progress: &Progress) {
    let rows = progress.days.iter().rev().take(LISTED_DAYS).map(|day| {
        [day.name(), day.results.to_string(), fixed(day.best, 0), fixed(day.median, 0)].map(RichText::new).into()
    });
    if !progress.days.is_empty() {
        section(ui, "With this weapon");
        widgets::table(ui, "days", &["", "times", "best", "median"], rows);
    }
}
