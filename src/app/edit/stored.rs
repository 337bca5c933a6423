//! Unsaved work between runs. Each window has a file of its own, so that none can erase another's.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    Editor,
    draft::{Draft, Unsaved},
};
use crate::{
    app::state::{Focus, Launch, Notices, UnsavedWork, load_or_set_aside},
    platform::{ThisWindow, files},
    report::words::count,
    store::{
        FileError,
        folders::UserFolder,
        ron, text,
        write::{self, Existing},
    },
};

/// The drafts of windows that have been closed, the newest last. Those that were set aside as unreadable are none.
fn left_behind(folder: &UserFolder, window: &ThisWindow) -> Vec<PathBuf> {
    let is_left = |path: &PathBuf| {
        let id = path.file_stem().unwrap_or_default().to_string_lossy();
        files::exists(path) && !id.contains(write::UNREADABLE) && !window.is_open(&id)
    };
    let drafts = text::ron_files(&folder.drafts()).unwrap_or_default();
    let mut drafts: Vec<PathBuf> = drafts.into_iter().chain([folder.shared_draft()]).filter(is_left).collect();
    drafts.sort_by_key(|path| files::info(path).ok().and_then(|info| info.modified));
    drafts
}

/// A window with no draft of its own takes one over.
pub(super) fn load(
    mut editor: ResMut<Editor>,
    mut work: ResMut<UnsavedWork>,
    launch: Res<Launch>,
    window: Res<ThisWindow>,
    mut notices: ResMut<Notices>,
) {
    let own = launch.user_folder.draft(window.id());
    let mut others = left_behind(&launch.user_folder, &window);
    let mut stored: Option<Unsaved> = load_or_set_aside(&own, &mut notices);
    while stored.is_none()
        && let Some(path) = others.pop()
    {
        stored = load_or_set_aside(&path, &mut notices);
        if stored.is_some() {
            let moved = files::create_folder(&launch.user_folder.drafts()).and_then(|()| files::rename(&path, &own));
            notices.check(moved.map_err(|error| FileError::io(&path, &error)));
        }
    }
    let Some(unsaved) = stored.as_ref().filter(|_| stored != editor.stored) else { return };
    notices.tell(format!("Your unsaved changes to `{}` are in the Edit panel.", unsaved.id));
    if !others.is_empty() {
        let more = count(others.len(), "more draft");
        notices.tell(format!("Once those are saved or discarded, the next start offers the first of {more}."));
    }
    let draft = Draft::restore(unsaved.clone());
    work.item = draft.in_no_file();
    *editor = Editor { draft: Some(draft), stored, ..default() };
}

pub(super) fn save(
    mut editor: ResMut<Editor>,
    focus: Res<Focus>,
    launch: Res<Launch>,
    window: Res<ThisWindow>,
    mut notices: ResMut<Notices>,
) {
    let unsaved = editor.draft.as_ref().and_then(Draft::unsaved);
    if unsaved == editor.stored || focus.dragging {
        return;
    }
    let path = launch.user_folder.draft(window.id());
    notices.check(match &unsaved {
        Some(unsaved) => write::atomically(&path, ron::to_text(unsaved).as_bytes(), Existing::Replace),
        None if !files::exists(&path) => Ok(()),
        None => files::remove(&path).map_err(|error| FileError::io(&path, &error)),
    });
    editor.stored = unsaved;
}
