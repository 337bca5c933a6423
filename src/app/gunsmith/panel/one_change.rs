//! One change at a time: what each stance and attachment does to the loadout.

use std::cmp::Ordering;

use bevy_egui::egui::{self, RichText, Ui};

use crate::{
    analysis::ranking::Ranked,
    app::{gunsmith::Changes, widgets::theme::tone},
    report::{
        palette,
        words::{change, count, degrees, fixed},
    },
};

/// A figure that has changed by less than this is as it was.
const UNCHANGED: f64 = 1e-9;

#[derive(Clone, Copy, Default, PartialEq)]
enum Column {
    Name,
    Slot,
    #[default]
    Climb,
    Drift,
    HitRate,
}

const HEADINGS: [(Column, &str); 5] = [
    (Column::Name, "change"),
    (Column::Slot, "slot"),
    (Column::Climb, "climb"),
    (Column::Drift, "widest drift"),
    (Column::HitRate, "hit rate"),
];

/// How the table is sorted.
#[derive(Default)]
pub(super) struct Order {
    column: Column,
    reversed: bool,
}

impl Order {
    /// Each column first sorts with the best at the top.
    fn compare(&self, a: &Ranked, b: &Ranked) -> Ordering {
        let order = match self.column {
            Column::Name => a.name.to_lowercase().cmp(&b.name.to_lowercase()),
            Column::Slot => a.kind.cmp(&b.kind),
            Column::Climb => a.climb_deg.total_cmp(&b.climb_deg),
            Column::Drift => a.reach_deg.total_cmp(&b.reach_deg),
            Column::HitRate => b.hit_rate.total_cmp(&a.hit_rate),
        };
        if self.reversed { order.reverse() } else { order }
    }

    fn headings(&mut self, ui: &mut Ui) {
        for (column, heading) in HEADINGS {
            let is_sorted = column == self.column;
            let arrow = match (is_sorted, self.reversed) {
                (false, _) => "",
                (true, false) => " ↓",
                (true, true) => " ↑",
            };
            if ui.selectable_label(is_sorted, format!("{heading}{arrow}")).clicked() {
                *self = Self { column, reversed: is_sorted && !self.reversed };
            }
        }
    }
}

pub(super) fn show(ui: &mut Ui, changes: &Changes, order: &mut Order) {
    let (set_up, shots) = &changes.subject;
    ui.heading(format!("One change at a time to {set_up}"));
    ui.weak(format!("{} each, with the same luck.", count(*shots as usize, "shot")));
    let Some(rows @ [base, ..]) = changes.rows() else {
        ui.spinner();
        return;
    };
    let mut sorted: Vec<&Ranked> = rows.iter().collect();
    sorted.sort_by(|a, b| order.compare(a, b));
    egui::ScrollArea::both().id_salt("ranking").auto_shrink(false).show(ui, |ui| {
        egui::Grid::new("ranking").striped(true).spacing([36.0, 2.0]).show(ui, |ui| {
            order.headings(ui);
            ui.end_row();
            for row in sorted {
                ui.label(
                    RichText::new(&row.name)
                        .color(tone(ui, if row.kind.is_empty() { palette::COMPUTED } else { palette::TEXT })),
                );
                ui.weak(&row.kind);
                cell(ui, degrees(row.climb_deg), base.climb_deg, row.climb_deg, row.climb_deg < base.climb_deg);
                cell(ui, degrees(row.reach_deg), base.reach_deg, row.reach_deg, row.reach_deg < base.reach_deg);
                let hit_rate = format!("{} %", fixed(100.0 * row.hit_rate, 1));
                cell(ui, hit_rate, base.hit_rate, row.hit_rate, row.hit_rate > base.hit_rate);
                ui.end_row();
            }
        });
    });
}

fn cell(ui: &mut Ui, text: String, before: f64, after: f64, is_better: bool) {
    if (after - before).abs() < UNCHANGED {
        ui.weak(text);
    } else {
        let colour = tone(ui, if is_better { palette::GOOD } else { palette::PROBLEM });
        ui.colored_label(colour, format!("{text}  ({})", change(before, after)));
    }
}
