//! The form for an attachment.

use bevy_egui::egui::{TextEdit, Ui};

use super::fields::*;
use crate::weapon::AttachmentFile;

const NAME_FIELD_SIZE: [f32; 2] = [150.0, 20.0];

// What a newly ticked field starts from.
const NEW_PCT: f64 = -10.0;
const NEW_MAGAZINE: f64 = 40.0;
const NEW_ZOOM: f64 = 2.0;

pub(super) fn form(ui: &mut Ui, file: &mut AttachmentFile) {
    text(ui, "name", &mut file.name);
    text(ui, "slot", &mut file.slot);
    optional_text(ui, "source", &mut file.source);
    block(ui, "fits", &mut file.fits, vec!["rifle".into()], |ui, names| {
        list(ui, names, "smg".into(), |ui, name| {
            ui.add_sized(NAME_FIELD_SIZE, TextEdit::singleline(name));
        });
    });
    for (name, pct) in [
        ("vertical_pct", &mut file.vertical_pct),
        ("horizontal_pct", &mut file.horizontal_pct),
        ("buildup_pct", &mut file.buildup_pct),
        ("spread_pct", &mut file.spread_pct),
        ("hip_spread_pct", &mut file.hip_spread_pct),
        ("moving_spread_pct", &mut file.moving_spread_pct),
        ("stabilization_pct", &mut file.stabilization_pct),
    ] {
        optional(ui, name, " %", pct, NEW_PCT);
    }
    optional(ui, "magazine", " rounds", &mut file.magazine, NEW_MAGAZINE);
    optional(ui, "zoom", "×", &mut file.zoom, NEW_ZOOM);
}
