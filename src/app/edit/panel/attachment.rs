//! The form for an attachment.

use bevy_egui::egui::{TextEdit, Ui};

use super::fields::*;
use crate::weapon::{AttachmentFile, part::ToneFile};

const NAME_FIELD_SIZE: [f32; 2] = [150.0, 20.0];

// What a newly ticked field starts from.
const NEW_PCT: f64 = -10.0;
const NEW_MAGAZINE: f64 = 40.0;
const NEW_ADDED_ROUNDS: f64 = 10.0;
const NEW_ZOOM: f64 = 2.0;
const NEW_COST: f64 = 1.0;

/// A list of names, with what its first row and each added one start from.
fn names(ui: &mut Ui, field: Field, names: &mut Option<Vec<String>>, [first, added]: [&str; 2]) {
    block(ui, field, names, vec![first.into()], |ui, names| {
        list(ui, names, added.into(), |ui, name| {
            ui.add_sized(NAME_FIELD_SIZE, TextEdit::singleline(name));
        });
    });
}

pub(super) fn form(ui: &mut Ui, file: &mut AttachmentFile) {
    text(ui, ("Name", "name"), &mut file.name);
    text(ui, ("Slot", "slot"), &mut file.slot);
    optional_text(ui, ("Game", "game"), &mut file.game);
    optional_text(ui, ("Source", "source"), &mut file.source);
    names(ui, ("Fits only", "fits"), &mut file.fits, ["rifle", "smg"]);
    names(ui, ("Cannot go with", "conflicts"), &mut file.conflicts, ["suppressor", "stock"]);
    for (field, pct) in [
        (("Upward kick", "vertical_pct"), &mut file.vertical_pct),
        (("Sideways kick", "horizontal_pct"), &mut file.horizontal_pct),
        (("Harder with each shot", "buildup_pct"), &mut file.buildup_pct),
        (("Aimed spread", "spread_pct"), &mut file.spread_pct),
        (("Hip spread", "hip_spread_pct"), &mut file.hip_spread_pct),
        (("Moving spread", "moving_spread_pct"), &mut file.moving_spread_pct),
        (("Stabilization", "stabilization_pct"), &mut file.stabilization_pct),
        (("First shot's kick", "first_shot_pct"), &mut file.first_shot_pct),
        (("Damage", "damage_pct"), &mut file.damage_pct),
        (("Range", "range_pct"), &mut file.range_pct),
        (("Rate of fire", "rpm_pct"), &mut file.rpm_pct),
    ] {
        optional(ui, field, " %", pct, NEW_PCT);
    }
    optional(ui, ("Magazine", "magazine"), " rounds", &mut file.magazine, NEW_MAGAZINE);
    optional(ui, ("Adds", "magazine_add"), " rounds", &mut file.magazine_add, NEW_ADDED_ROUNDS);
    optional(ui, ("Zoom", "zoom"), "×", &mut file.zoom, NEW_ZOOM);
    optional(ui, ("Cost", "cost"), "", &mut file.cost, NEW_COST);
    block(ui, ("Sound", "sound"), &mut file.sound, ToneFile::default(), |ui, sound| {
        optional(ui, ("Pitch", "pitch"), "×", &mut sound.pitch, 1.0);
        optional(ui, ("Volume", "volume"), "×", &mut sound.volume, 1.0);
        optional(ui, ("Height of the crack", "crack"), "×", &mut sound.crack, 1.0);
        optional(ui, ("Length of the echo", "tail"), "×", &mut sound.tail, 1.0);
    });
}
