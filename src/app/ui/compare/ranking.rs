//! The Ranking tab: what each stance and attachment does to the chosen loadout.

use bevy_egui::egui::{self, RichText, Ui};

use super::{Background, Compare};
use crate::{
    analysis::{
        Scenario,
        ranking::{Ranked, rank},
    },
    app::ui::{theme, widgets},
    report::words::{change, degrees, fixed},
    weapon::{AttachmentFile, Catalogue, Named},
};

type Question = ((Scenario, u32), Vec<Named<AttachmentFile>>, f64);

pub(super) struct Ranking {
    rows: Background<Question, Vec<Ranked>>,
    column: usize,
    reversed: bool,
}

impl Default for Ranking {
    fn default() -> Self {
        Self { rows: Background::default(), column: 2, reversed: false }
    }
}

fn work(((scenario, shots), attachments, compensation): Question, publish: &dyn Fn(Vec<Ranked>) -> bool) {
    let mut rows = Vec::new();
    rank(&scenario, &attachments, shots, compensation).all(|row| {
        rows.push(row);
        publish(rows.clone())
    });
}

pub(super) fn show(ui: &mut Ui, compare: &mut Compare, job: &(Scenario, u32), catalogue: &Catalogue) {
    ui.heading(format!("One change at a time to {}", job.0.description()));
    ui.horizontal(|ui| {
        ui.weak(format!("{} shots each, with the same luck. Compensation", job.1));
        widgets::percent(ui, &mut compare.tactics.compensation, 0.0..=125.0);
    });
    let ranking = &mut compare.ranking;
    let question =
        (job.clone(), catalogue.fitting(&job.0.loadout.build.weapon).cloned().collect(), compare.tactics.compensation);
    let Some(rows) = ranking.rows.answer(question, work) else { return drop(ui.spinner()) };
    let (base, mut sorted) = (&rows[0], rows.iter().collect::<Vec<_>>());
    // Each column first sorts with the best at the top.
    sorted.sort_by(|a, b| match ranking.column {
        0 => a.name.to_lowercase().cmp(&b.name.to_lowercase()),
        1 => a.kind.cmp(&b.kind),
        2 => a.climb_deg.total_cmp(&b.climb_deg),
        3 => a.reach_deg.total_cmp(&b.reach_deg),
        _ => b.hit_rate.total_cmp(&a.hit_rate),
    });
    if ranking.reversed {
        sorted.reverse();
    }
    widgets::scrolled(ui, "ranking", |ui| {
        egui::Grid::new("ranking").striped(true).spacing([36.0, 2.0]).show(ui, |ui| {
            for (column, heading) in ["change", "slot", "climb", "widest drift", "hit rate"].into_iter().enumerate() {
                let arrow = if column != ranking.column {
                    ""
                } else if ranking.reversed {
                    " ⏶"
                } else {
                    " ⏷"
                };
                if ui.selectable_label(column == ranking.column, format!("{heading}{arrow}")).clicked() {
                    (ranking.column, ranking.reversed) = (column, column == ranking.column && !ranking.reversed);
                }
            }
            ui.end_row();
            for row in sorted {
                ui.label(RichText::new(&row.name).color(if row.kind.is_empty() {
                    theme::COMPUTED
                } else {
                    theme::TEXT
                }));
                ui.weak(&row.kind);
                for (text, before, after, better) in [
                    (degrees(row.climb_deg), base.climb_deg, row.climb_deg, -1.0),
                    (degrees(row.reach_deg), base.reach_deg, row.reach_deg, -1.0),
                    (format!("{} %", fixed(100.0 * row.hit_rate, 1)), base.hit_rate, row.hit_rate, 1.0),
                ] {
                    match better * (after - before) {
                        gain if gain.abs() < 1e-9 => ui.weak(text),
                        gain => ui.colored_label(
                            if gain > 0.0 { theme::GOOD } else { theme::PROBLEM },
                            format!("{text}  ({})", change(before, after)),
                        ),
                    };
                }
                ui.end_row();
            }
        });
    });
}
