//! All that the user has stored, saved to one file and loaded again.

use std::path::Path;

use bevy::prelude::*;

use crate::{
    app::{
        library::Watch,
        state::{Confirmed, FilesRestored, Launch, Notices, Question, SaveBackup},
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

/// What to ask before restoring this backup, if it would replace anything.
pub(super) fn question(path: &Path, folder: &UserFolder) -> Result<Option<Question>, FileError> {
    let conflicts = Backup::read(path)?.conflicts(folder);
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
    }))
}

pub(super) fn handle(
    mut saves: MessageReader<SaveBackup>,
    mut confirmed: MessageReader<Confirmed>,
    launch: Res<Launch>,
    exports: Res<Exports>,
    mut watch: ResMut<Watch>,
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
        if let Some(written) = notices.check(Backup::read(path).and_then(|backup| backup.restore(folder, *existing))) {
            notices.tell(format!("Restored {}", count(written, "file")));
        }
        // Both take effect in the next frame, the library first.
        watch.scan_at_once();
        restored.write(FilesRestored);
    }
}
