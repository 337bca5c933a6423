//! All that the user has stored, saved to one file and loaded again.

use std::path::Path;

use bevy::prelude::*;

use crate::{
    app::{
        library::Watch,
        state::{Confirmed, FilesRestored, Launch, Notices, Question, SaveBackup, Settings, with_changes},
    },
    platform::Exports,
    report::words::count,
    store::{
        FileError,
        backup::{Backup, EXTENSION},
        folders::UserFolder,
        write::Existing,
    },
};

/// The question names this many of the files that are in the way.
const NAMED_CONFLICTS: usize = 5;

/// The backup's other files, and its settings if it has any. Settings that cannot be read do not hold up the files.
fn read(path: &Path) -> Result<(Backup, Result<Option<Settings>, FileError>), FileError> {
    let mut backup = Backup::read(path)?;
    let settings = backup.take_settings();
    Ok((backup, settings))
}

/// `existing` decides a setting that both have changed.
fn merged(own: &Settings, stored: Option<&Settings>, existing: Existing) -> Settings {
    let merged = stored.and_then(|stored| match existing {
        Existing::Keep => with_changes(stored, &Settings::default(), own),
        Existing::Replace => with_changes(own, &Settings::default(), stored),
    });
    merged.unwrap_or_else(|| own.clone())
}

/// What to ask before restoring this backup, if it would replace anything.
pub(super) fn question(path: &Path, folder: &UserFolder, own: &Settings) -> Result<Option<Question>, FileError> {
    let (backup, stored) = read(path)?;
    let stored = stored.unwrap_or_default();
    let [kept, replaced] = [Existing::Keep, Existing::Replace].map(|existing| merged(own, stored.as_ref(), existing));
    let mut conflicts = backup.conflicts(folder);
    // Compare has the same loadouts either way, in another order.
    if kept != (Settings { compared: kept.compared.clone(), ..replaced }) {
        conflicts.insert(0, "settings.ron".into());
    }
    if conflicts.is_empty() {
        return Ok(None);
    }
    let mut names = conflicts[..conflicts.len().min(NAMED_CONFLICTS)].join(", ");
    if conflicts.len() > NAMED_CONFLICTS {
        names += &format!(" and {} more", conflicts.len() - NAMED_CONFLICTS);
    }
    Ok(Some(Question {
        text: format!("The backup has another version of {} of yours: {names}.", count(conflicts.len(), "file")),
        choices: vec![
            ("Replace mine", Confirmed::RestoreBackup(path.into(), Existing::Replace)),
            ("Keep mine, add the rest", Confirmed::RestoreBackup(path.into(), Existing::Keep)),
        ],
        refusal: "Cancel",
    }))
}

pub(super) fn handle(
    mut saves: MessageReader<SaveBackup>,
    mut confirmed: MessageReader<Confirmed>,
    launch: Res<Launch>,
    exports: Res<Exports>,
    mut watch: ResMut<Watch>,
    mut settings: ResMut<Settings>,
    mut restored: MessageWriter<FilesRestored>,
    mut notices: ResMut<Notices>,
) {
    let folder = &launch.user_folder;
    for _ in saves.read() {
        if let Some(backup) = notices.check(Backup::of(folder)) {
            exports.save("recoil-range".into(), EXTENSION, move || Ok(backup.to_text().into_bytes()));
        }
    }
    for confirmed in confirmed.read() {
        let Confirmed::RestoreBackup(path, existing) = confirmed else { continue };
        let Some((backup, stored)) = notices.check(read(path)) else { continue };
        if let Some(written) = notices.check(backup.restore(folder, *existing)) {
            let stored =
                notices.check(stored.map_err(|error| format!("The backup's settings are left out: {error}"))).flatten();
            let merged = merged(&settings, stored.as_ref(), *existing);
            let written = written + usize::from(settings.set_if_neq(merged));
            notices.tell_stored(&folder.0, format!("Restored {}", count(written, "file")));
        }
        // Both take effect in the next frame, the library first.
        watch.scan_at_once();
        restored.write(FilesRestored);
    }
}
