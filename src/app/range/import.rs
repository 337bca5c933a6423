//! Tables into the user's folder: a game's stats at once, and a pattern when the user has said what only they know.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    app::state::{ImportRequest, Launch, Notices, SetupChange},
    import::{pattern, table::StatsTable},
    report::words::count,
    store::{
        Cause, FileError,
        folders::UserFolder,
        text::slug,
        write::{self, Existing},
    },
    weapon::{Item, Named, catalogue::id_of},
};

/// More of a table's bad rows than this are counted, and not named.
const NAMED_PROBLEMS: usize = 2;

pub(crate) struct PatternImport {
    pub options: pattern::Options,
    pub preview: Result<pattern::Imported, FileError>,
    path: PathBuf,
}

impl PatternImport {
    fn new(path: PathBuf, options: pattern::Options) -> Self {
        Self { preview: pattern::read(&path, &options), options, path }
    }

    fn write(&self, folder: &UserFolder) -> Result<Item, FileError> {
        let weapon = &self.preview.as_ref().map_err(Clone::clone)?.weapon;
        let path = write::free_path(&folder.weapons(), &slug(&weapon.name), "ron");
        let item = Item::Weapon(Named::new(&id_of(&path), weapon.clone()));
        write::atomically(&path, item.to_text().as_bytes(), Existing::Keep)?;
        Ok(item)
    }
}

#[derive(Resource, Default)]
pub(crate) struct PendingImport(pub Option<PatternImport>);

/// Imports a table of stats. A table without names is a pattern, which is returned to wait for its options.
pub(super) fn open_table(
    path: &Path,
    folder: &UserFolder,
    notices: &mut Notices,
) -> Result<Option<PatternImport>, FileError> {
    match StatsTable::read(path, &[]) {
        Ok(table) => import_stats(&table, &folder.weapons(), notices).map(|()| None),
        Err(error) if error.cause == Cause::NoNameColumn => Ok(Some(PatternImport::new(path.into(), default()))),
        Err(error) => Err(error),
    }
}

fn import_stats(table: &StatsTable, folder: &Path, notices: &mut Notices) -> Result<(), FileError> {
    let mut problems = Vec::new();
    let written = table.write(folder, Existing::Keep, |problem| problems.push(problem))?;
    let (kept, bad_rows): (Vec<_>, Vec<_>) = problems.into_iter().partition(|error| error.cause == Cause::FileExists);
    for problem in bad_rows.iter().take(NAMED_PROBLEMS) {
        notices.warn(problem);
    }
    if let Some(first) = kept.first() {
        let files = count(kept.len(), "file");
        notices.warn(format!("Did not replace {files} that you already have, such as {}", first.file));
    }
    let mut news = format!("Imported {} to {}", count(written, table.kind()), table.destination(folder).display());
    if !bad_rows.is_empty() {
        news += &format!(", and left out {}", count(bad_rows.len(), "row"));
    }
    notices.tell(news);
    Ok(())
}

pub(super) fn handle(
    mut requests: MessageReader<ImportRequest>,
    mut pending: ResMut<PendingImport>,
    launch: Res<Launch>,
    mut changes: MessageWriter<SetupChange>,
    mut notices: ResMut<Notices>,
) {
    for request in requests.read() {
        let Some(import) = pending.0.take() else { continue };
        match request {
            ImportRequest::Options(options) => pending.0 = Some(PatternImport::new(import.path, options.clone())),
            ImportRequest::Finish => {
                if let Some(item) = notices.check(import.write(&launch.user_folder)) {
                    notices.tell(format!("Loaded the weapon `{}`", item.id()));
                    changes.write(SetupChange::take(item));
                }
            }
            ImportRequest::Cancel => {}
        }
    }
}
