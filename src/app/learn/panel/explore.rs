//! What a learner changes and reads while exploring.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, RichText, Ui};

use super::{Keys, switches};
use crate::{
    app::widgets::{self, theme},
    lesson::{Control, LessonRun, LessonSetup, Quantity, Step},
    report::{
        palette,
        words::{fixed, trimmed},
    },
    sim::Shot,
};

pub(super) const PITCH_DEG: RangeInclusive<f64> = 0.0..=40.0;
pub(super) const DISTANCE_M: RangeInclusive<f64> = 5.0..=100.0;
const SLIDER_WIDTH: f32 = 150.0;
/// The table of ratios has a row for this many of the latest shots.
const TABLE_ROWS: usize = 5;

/// A control that is a number.
struct Dial<'a> {
    label: &'static str,
    value: &'a mut f64,
    range: RangeInclusive<f64>,
    unit: &'static str,
    decimals: usize,
}

fn dial(control: Control, setup: &mut LessonSetup) -> Option<Dial<'_>> {
    let (label, value, range, unit, decimals) = match control {
        Control::Pitch => ("Angle up", &mut setup.angle.pitch_deg, PITCH_DEG, "°", 1),
        Control::Yaw => ("Angle right", &mut setup.angle.yaw_deg, -25.0..=25.0, "°", 1),
        Control::Distance => ("Distance", &mut setup.distance_m, DISTANCE_M, " m", 0),
        Control::Zoom => ("Zoom", &mut setup.zoom, 1.0..=8.0, "×", 1),
        _ => return None,
    };
    Some(Dial { label, value, range, unit, decimals })
}

/// The control that the keys ↑ and ↓ work, and the one that ← and → work.
fn on_arrows(step: &Step) -> [Option<Control>; 2] {
    let first_of = |wanted: &[Control]| step.controls.iter().copied().find(|control| wanted.contains(control));
    [first_of(&[Control::Pitch]), first_of(&[Control::Distance, Control::Yaw, Control::Zoom])]
}

/// `↑ ↓ angle up`, for each set of keys that works a control in this step.
pub(super) fn key_help(run: &LessonRun) -> Vec<String> {
    let mut setup = run.setup.clone();
    let of_arrows = |(control, arrows): (Option<Control>, &str)| {
        Some(format!("{arrows} {}", dial(control?, &mut setup)?.label.to_lowercase()))
    };
    let mut help: Vec<String> = on_arrows(run.step()).into_iter().zip(["↑ ↓", "← →"]).filter_map(of_arrows).collect();
    match switches::count(run).min(switches::DIGITS) {
        0 => {}
        1 => help.push("1 switches".into()),
        count => help.push(format!("1 to {count} switch")),
    }
    help
}

/// Returns the set-up as the controls and their keys leave it.
pub(super) fn controls(ui: &mut Ui, run: &LessonRun, keys: &Keys, shows_keys: bool) -> LessonSetup {
    let mut setup = run.setup.clone();
    for (control, by) in on_arrows(run.step()).into_iter().zip([keys.up, keys.right]) {
        if let Some(dial) = control.filter(|_| by != 0.0).and_then(|control| dial(control, &mut setup)) {
            *dial.value = (*dial.value + by).round().clamp(*dial.range.start(), *dial.range.end());
        }
    }
    for control in &run.step().controls {
        let Some(Dial { label, value, range, unit, decimals }) = dial(*control, &mut setup) else { continue };
        widgets::row(ui, label, |ui| {
            ui.spacing_mut().slider_width = SLIDER_WIDTH;
            ui.add(widgets::slider(ui, value, range, unit).max_decimals(decimals));
        });
    }
    if let Some(change) = switches::show(ui, run, keys.digit, shows_keys) {
        let mut fired = setup.to_fire();
        change.apply(&mut fired);
        setup.build = fired.build;
        setup.conditions = fired.conditions;
    }
    setup
}

pub(super) fn readouts(ui: &mut Ui, readouts: &[(Quantity, f64)]) {
    for (quantity, value) in readouts {
        let value = theme::strong(quantity.written(*value), theme::LEAD).color(theme::tone(ui, palette::COMPUTED));
        egui::Sides::new().show(ui, |ui| ui.weak(quantity.label()), |ui| ui.label(value));
    }
}

/// What the latest shots measured, so that the learner sees which column stays the same.
pub(super) fn ratios(ui: &mut Ui, shots: &[Shot]) {
    let colour = theme::tone(ui, palette::COMPUTED);
    let row = |shot: &Shot| {
        let eye = shot.context.eye;
        let height_m = shot.impacts().into_iter().next()??.y_m - eye.facing.y_m;
        Some(vec![
            RichText::new(format!("{}°", trimmed(shot.aim().pitch_deg, 1))),
            RichText::new(format!("{} m", fixed(height_m, 2))),
            RichText::new(format!("{} m", trimmed(eye.distance_m, 1))),
            theme::strong(fixed(height_m / eye.distance_m, 3), theme::BODY).color(colour),
        ])
    };
    let latest = &shots[shots.len().saturating_sub(TABLE_ROWS)..];
    widgets::table(ui, "ratios", &["angle", "height", "distance", "height ÷ distance"], latest.iter().filter_map(row));
    if shots.is_empty() {
        widgets::note(ui, "Each time adds a row.");
    }
}
