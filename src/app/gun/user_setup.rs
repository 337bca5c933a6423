//! The user's own set-up: where it starts, what changes it, and keeping it for the next run.

use bevy::prelude::*;

use crate::{
    analysis::Setup,
    app::{
        library::{Library, LibraryChanged, follow_files},
        state::{EditedSetup, Launch, Notices, Settings, SetupChange, StoredSetup, UnsavedWork, UserSetup},
    },
};

/// The set-up that a link has put in hand. It does not replace the stored one until the user changes something.
#[derive(Resource, Default)]
pub(crate) struct LinkedSetup(pub Option<Setup>);

fn warn_of_taken_off(reasons: Vec<String>, notices: &mut Notices) {
    for reason in reasons {
        notices.warn(format!("An attachment has come off: {reason}"));
    }
}

fn last_setup(settings: &Settings, library: &Library, notices: &mut Notices) -> Setup {
    let Some(stored) = &settings.last_setup else { return Setup::first(&library.catalogue) };
    let (setup, taken_off) = stored.restore(&library.catalogue);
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

pub(super) fn change(
    mut changes: MessageReader<SetupChange>,
    mut setup: ResMut<UserSetup>,
    edited: Res<EditedSetup>,
    unsaved: Res<UnsavedWork>,
    mut notices: ResMut<Notices>,
) {
    let mut in_hand = edited.build.weapon.clone();
    for change in changes.read() {
        match (change, &unsaved.name) {
            (SetupChange::Weapon(_), Some(name)) if unsaved.holds_weapon => {
                notices.tell(format!("Save or discard your changes to {name} first, or leave the Edit panel."));
            }
            (SetupChange::Attach(attachment), _) if !attachment.file.fits(&in_hand) => {
                notices.warn(format!("{} does not fit the {}", attachment.file.name, in_hand.file.name));
            }
            _ => {
                change.clone().apply(&mut setup);
                if matches!(change, SetupChange::Weapon(_) | SetupChange::Whole(_)) {
                    in_hand = setup.build.weapon.clone();
                }
            }
        }
    }
}

pub(super) fn remember(setup: Res<UserSetup>, mut linked: ResMut<LinkedSetup>, mut settings: ResMut<Settings>) {
    linked.0.take_if(|linked| *linked != setup.0);
    if linked.0.is_none() {
        settings.last_setup = Some(StoredSetup::of(&setup));
    }
}
