//! The form for an attachment.

use bevy_egui::egui::Ui;

use super::fields::*;
use crate::weapon::AttachmentFile;

pub(super) fn form(ui: &mut Ui, file: &mut AttachmentFile) {
    text(ui, "name", &mut file.name);
    text(ui, "slot", &mut file.slot);
    optional_text(ui, "source", &mut file.source);
    block(ui, "fits", &mut file.fits, vec!["rifle".into()], |ui, names| {
        list(ui, names, "smg".into(), |ui, name| {
            drop(ui.add_sized([150.0, 20.0], bevy_egui::egui::TextEdit::singleline(name)))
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
        optional(ui, name, " %", pct, -10.0);
    }
    optional(ui, "magazine", " rounds", &mut file.magazine, 40.0);
    optional(ui, "zoom", "×", &mut file.zoom, 2.0);
}
