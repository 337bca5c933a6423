//! Borrows the system's fonts for signs that the range's own typeface lacks, such as those of a Japanese name.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::{
    EguiFullOutput, PrimaryEguiContext,
    egui::{
        self,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    },
};

use super::{PanelContext, theme};
use crate::platform;

/// Those of a shape's signs that are not ASCII.
fn gather_signs(shape: &egui::Shape, signs: &mut BTreeSet<char>) {
    match shape {
        egui::Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather_signs(shape, signs)),
        egui::Shape::Text(shape) => signs.extend(shape.galley.text().chars().filter(|sign| !sign.is_ascii())),
        _ => {}
    }
}

/// Asks for one font in a frame. `settled` has the signs that can be drawn, or that have been asked for.
pub(super) fn borrow_font(
    output: Single<&EguiFullOutput, With<PrimaryEguiContext>>,
    panels: Res<PanelContext>,
    mut settled: Local<BTreeSet<char>>,
) {
    let mut signs = BTreeSet::new();
    for clipped in output.0.iter().flat_map(|output| &output.shapes) {
        gather_signs(&clipped.shape, &mut signs);
    }
    let can_draw = |sign: &char| {
        panels.egui.fonts_mut(|fonts| fonts.fonts.font(&egui::FontFamily::Proportional).characters().contains_key(sign))
    };
    let is_new = |sign: &&char| !sign.is_whitespace() && !sign.is_control();
    let (known, missing): (Vec<char>, Vec<char>) =
        signs.difference(&settled).filter(is_new).copied().partition(can_draw);
    settled.extend(known.into_iter().chain(missing.first().copied()));
    if missing.is_empty() {
        return;
    }
    if let Some((name, bytes)) = platform::font_for(&missing) {
        let families = [egui::FontFamily::Proportional, egui::FontFamily::Monospace, theme::strong_font(1.0).family];
        let as_last_resort = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        panels.egui.add_font(FontInsert::new(&name, egui::FontData::from_owned(bytes), as_last_resort.into()));
    }
}
