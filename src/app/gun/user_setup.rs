//! The user's own set-up: where it starts, what changes it, and keeping it for the next run.

use bevy::prelude::*;

use crate::{
    analysis::Setup,
    app::{
        library::{Library, LibraryChanged, follow_files},
        state::{
            EditedSetup, Launch, Load, Navigate, Notices, Screen, Settings, SetupChange, StoredSetup, UnsavedWork,
            UserSetup, Visiting,
        },
    },
    weapon::{Item, Named, WeaponFile},
};

fn warn_of_taken_off(reasons: Vec<String>, notices: &mut Notices) {
    for reason in reasons {
        notices.warn(format!("An attachment has come off: {reason}"));
    }
}

pub(crate) fn last_setup(settings: &Settings, library: &Library, notices: &mut Notices) -> Setup {
    let Some(stored) = &settings.last_setup else { return Setup::first(&library.catalogue) };
    let (setup, taken_off) = stored.restore(&library.catalogue, None).unwrap_or_else(|reason| {
        notices.warn(format!("Your last set-up is left out: {reason}."));
        (Setup::first(&library.catalogue), Vec::new())
    });
    warn_of_taken_off(taken_off, notices);
    setup
}

pub(super) fn start(
    mut commands: Commands,
    launch: Res<Launch>,
    settings: Res<Settings>,
    library: Res<Library>,
    mut notices: ResMut<Notices>,
) {
    let mut setup = launch.setup.clone().unwrap_or_else(|| last_setup(&settings, &library, &mut notices));
    setup.overlay = launch.overlay.unwrap_or(setup.overlay);
    commands.insert_resource(EditedSetup(setup.clone()));
    commands.insert_resource(UserSetup(setup));
}

pub(super) fn reload(
    mut setup: ResMut<UserSetup>,
    settings: Res<Settings>,
    library: Res<Library>,
    mut notices: ResMut<Notices>,
) {
    setup.0 = last_setup(&settings, &library, &mut notices);
}

pub(super) fn follow_library(
    mut changes: MessageReader<LibraryChanged>,
    library: Res<Library>,
    mut setup: ResMut<UserSetup>,
    mut notices: ResMut<Notices>,
) {
    for LibraryChanged { old } in changes.read() {
        let before = setup.build.clone();
        warn_of_taken_off(follow_files(&mut setup.build, old, &library.catalogue), &mut notices);
        let id = &setup.build.weapon.id;
        if setup.build != before {
            notices.tell(format!("Reloaded {}", setup.build.label()));
        } else if old.weapons.contains_key(id) && !library.catalogue.weapons.contains_key(id) {
            notices.warn(format!("The file of `{id}` is gone. The weapon stays in hand until you pick another."));
        }
    }
}

/// Why the weapon in hand will not take this change.
fn refusal(change: &SetupChange, in_hand: &Named<WeaponFile>, unsaved: &UnsavedWork) -> Option<String> {
    match (change, &unsaved.name) {
        (SetupChange::Weapon(_), Some(name)) if unsaved.holds_weapon => {
            Some(format!("Save or discard your changes to {name} first, or leave the Edit panel."))
        }
        (SetupChange::Attach(attachment), _) if !attachment.file.fits(in_hand) => {
            Some(format!("{} does not fit the {}.", attachment.file.name, in_hand.file.name))
        }
        _ => None,
    }
}

pub(super) fn load(
    mut requests: MessageReader<Load>,
    mut changes: MessageWriter<SetupChange>,
    mut navigate: MessageWriter<Navigate>,
    edited: Res<EditedSetup>,
    unsaved: Res<UnsavedWork>,
    mut notices: ResMut<Notices>,
) {
    let mut in_hand = &edited.build.weapon;
    for Load(item) in requests.read() {
        let (change, what) = (SetupChange::take(item.clone()), format!("{} `{}`", item.kind(), item.id()));
        if let Some(reason) = refusal(&change, in_hand, &unsaved) {
            notices.warn(format!("The {what} is in your list, but not in hand. {reason}"));
            continue;
        }
        if let Item::Weapon(weapon) = item {
            in_hand = weapon;
        }
        notices.tell(format!("Loaded the {what}"));
        changes.write(change);
        navigate.write(Navigate::Screen(Screen::Range));
    }
}

pub(super) fn change(
    mut changes: MessageReader<SetupChange>,
    mut setup: ResMut<UserSetup>,
    edited: Res<EditedSetup>,
    unsaved: Res<UnsavedWork>,
    mut notices: ResMut<Notices>,
) {
    let mut in_hand = edited.build.weapon.clone();
    for change in changes.read() {
        if let Some(reason) = refusal(change, &in_hand, &unsaved) {
            notices.warn(reason);
            continue;
        }
        change.clone().apply(&mut setup);
        if matches!(change, SetupChange::Weapon(_) | SetupChange::Whole(_)) {
            in_hand = setup.build.weapon.clone();
        }
    }
}

/// A first start stores nothing until the user has chosen something.
pub(super) fn remember(
    setup: Res<UserSetup>,
    visiting: Res<Visiting>,
    library: Res<Library>,
    mut settings: ResMut<Settings>,
) {
    if visiting.0 || !(setup.is_changed() || visiting.is_changed()) {
        return;
    }
    if settings.last_setup.is_some() || setup.0 != Setup::first(&library.catalogue) {
        settings.last_setup = Some(StoredSetup::of(&setup));
    }
}
