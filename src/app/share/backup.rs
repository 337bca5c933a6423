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

/// The backup's files, and its settings merged with the user's. `existing` decides a setting that both have changed.
fn read(path: &Path, own: &Settings, existing: Existing) -> Result<(Backup, Settings), FileError> {
    let mut backup = Backup::read(path)?;
    let merged = backup.take_settings()?.and_then(|stored| match existing {
        Existing::Keep => with_changes(&stored, &Settings::default(), own),
        Existing::Replace => with_changes(own, &Settings::default(), &stored),
    });
    Ok((backup, merged.unwrap_or_else(|| own.clone())))
}

/// What to ask before restoring this backup, if it would replace anything.
pub(super) fn question(path: &Path, folder: &UserFolder, own: &Settings) -> Result<Option<Question>, FileError> {
    let ((backup, kept), (_, replaced)) = (read(path, own, Existing::Keep)?, read(path, own, Existing::Replace)?);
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
        let Some((backup, merged)) = notices.check(read(path, &settings, *existing)) else { continue };
        if let Some(written) = notices.check(backup.restore(folder, *existing)) {
            let written = written + usize::from(settings.set_if_neq(merged));
            notices.tell_stored(&folder.0, format!("Restored {}", count(written, "file")));
        }
        // Both take effect in the next frame, the library first.
        watch.scan_at_once();
        restored.write(FilesRestored);
    }
}
