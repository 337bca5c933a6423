//! The workbench: a weapon from the side with a marker at each slot, one slot's parts, and the pattern.
//!
//! Pointing at a part shows it on the weapon and on the pattern, and a click fits it.

mod parts;
mod pattern;
mod weapon;

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Rect, Ui};

pub(crate) use self::weapon::picture;
use super::theme::GAP;
use crate::{
    analysis::Setup,
    weapon::{AttachmentFile, Build, Catalogue, Named, part::PartKind},
};

/// The row of parts takes this share of the height, within these limits.
const PARTS_SHARE: f32 = 0.26;
const PARTS_HEIGHT: (f32, f32) = (104.0, 150.0);
const PATTERN_SHARE: f32 = 0.25;

/// Each slot, with the attachments that fit it.
pub(crate) type Slots<'a> = BTreeMap<String, Vec<&'a Named<AttachmentFile>>>;

/// What is fitted counts even if it is in no file.
pub(crate) fn slots<'a>(build: &'a Build, catalogue: &'a Catalogue) -> Slots<'a> {
    let mut slots = Slots::new();
    let is_from_elsewhere = |fitted: &&Named<AttachmentFile>| !catalogue.attachments.contains_key(&fitted.id);
    for part in catalogue.fitting(&build.weapon).chain(build.attachments.iter().filter(is_from_elsewhere)) {
        slots.entry(part.file.slot_key()).or_default().push(part);
    }
    slots
}

/// It fills the area. `pointed_at` is a build to show in place of the set-up's. Returns the build after a click.
pub(crate) fn show(
    ui: &mut Ui,
    area: Rect,
    setup: &Setup,
    catalogue: &Catalogue,
    pointed_at: Option<Build>,
) -> Option<Build> {
    let (slots, id) = (slots(&setup.build, catalogue), egui::Id::new("bench slot"));
    // It opens on the grips, which show best what a part does.
    let has_grip =
        |parts: &Vec<&Named<AttachmentFile>>| parts.iter().any(|part| part.file.kind() == PartKind::VerticalGrip);
    let usual =
        || slots.iter().find(|(_, parts)| has_grip(parts)).or(slots.first_key_value()).map(|(slot, _)| slot.clone());
    let open = ui.data(|data| data.get_temp::<String>(id)).filter(|slot| slots.contains_key(slot)).or_else(usual);

    let parts_height =
        open.as_ref().map_or(0.0, |_| (PARTS_SHARE * area.height()).clamp(PARTS_HEIGHT.0, PARTS_HEIGHT.1));
    let (upper, lower) = area.split_top_bottom_at_y(area.bottom() - parts_height);
    let (stage, pattern) = upper.with_max_y(upper.bottom() - GAP).split_left_right_at_fraction(1.0 - PATTERN_SHARE);
    let picked = open.as_ref().map(|slot| parts::show(ui, lower, &setup.build, &slots[slot])).unwrap_or_default();
    let shown = picked.pointed_at.or(pointed_at).unwrap_or_else(|| setup.build.clone());
    if let Some(slot) = weapon::show(ui, stage.with_max_x(stage.right() - GAP), &shown, &slots, open.as_deref()) {
        ui.data_mut(|data| data.insert_temp(id, slot));
    }
    pattern::show(ui, pattern, setup, shown);
    picked.clicked
}
