//! Weapons, attachments, lessons and drills: the built-in ones and the user's, all as assets.

mod built_in;
mod handles;
mod watch;

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    analysis::drill::Drill,
    app::frame::{InTurn, RangeSystems},
    lesson::Lesson,
    store::FileError,
    weapon::{Build, Catalogue, Named, WeaponFile},
};

pub(super) use {handles::Handles, watch::Watch};

#[derive(Resource, Clone, Default, PartialEq)]
pub(super) struct Library {
    pub catalogue: Catalogue,
    pub lessons: Vec<Lesson>,
    pub lesson_problems: Vec<FileError>,
    pub drills: Vec<Drill>,
    pub drill_problems: Vec<FileError>,
}

/// A file has been saved, added or removed. The [`Library`] is already the new one.
#[derive(Message)]
pub(super) struct LibraryChanged {
    pub old: Catalogue,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(built_in::plugin).add_message::<LibraryChanged>();
    let systems = (watch::poll, handles::update.run_if(resource_exists_and_changed::<Library>));
    app.add_in_turn(Update, RangeSystems::Library, systems);
}

/// Swaps in the new version of each file that a build holds unedited, following a weapon's rename too.
///
/// Returns the reason for each attachment that has had to come off: it no longer fits, or has moved to a taken slot.
pub(super) fn follow_files(build: &mut Build, old: &Catalogue, new: &Catalogue) -> Vec<String> {
    if old.holds_weapon(&build.weapon) {
        let renamed = || new.weapons.values().find(|entry| entry.named.file == build.weapon.file);
        if let Some(entry) = new.weapons.get(&build.weapon.id).or_else(renamed) {
            build.set_weapon(entry.named.clone());
        }
    }
    let order: Vec<String> = build.attachments.iter().map(|fitted| fitted.id.clone()).collect();
    let mut changed = Vec::new();
    build.attachments.retain(|fitted| match new.attachments.get(&fitted.id) {
        Some(entry) if old.holds_attachment(fitted) && entry.named != *fitted => {
            changed.push(entry.named.clone());
            false
        }
        _ => true,
    });
    // The changed ones go on last, so that it is never an untouched one that loses its slot.
    let taken_off = changed.into_iter().filter_map(|attachment| build.attach(attachment).err()).collect();
    build.attachments.sort_by_key(|fitted| order.iter().position(|id| *id == fitted.id));
    taken_off
}

/// A copy to show, in which the name of each part that is in no file says so. It is never stored or shared.
pub(super) fn marked(build: &Build, catalogue: &Catalogue) -> Build {
    const MARK: &str = " (unsaved)";
    let mut build = build.clone();
    if !catalogue.holds_weapon(&build.weapon) {
        Arc::make_mut(&mut build.weapon.file).name += MARK;
    }
    for fitted in build.attachments.iter_mut().filter(|fitted| !catalogue.holds_attachment(fitted)) {
        Arc::make_mut(&mut fitted.file).name += MARK;
    }
    build
}

/// In front of the `source` of a file whose figures the user has changed.
pub(super) const EDITED: &str = "Edited. The original: ";
/// In front of the id of a copy that has kept its name.
pub(super) const COPY: &str = "my-";

/// Whether Edit made the weapon from another, whose game it then still names.
pub(super) fn is_users_version(weapon: &Named<WeaponFile>) -> bool {
    weapon.id.starts_with(COPY) || weapon.file.source.as_ref().is_some_and(|source| source.starts_with(EDITED))
}
