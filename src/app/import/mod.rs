//! Tables into the user's folder, once the user has seen how they were understood.

mod panel;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::{
    app::{
        frame::{InTurn, RangeSystems},
        library::Watch,
        state::{Dialog, Launch, Load, Notices, Panels},
        widgets::{PanelSystems, is_open},
    },
    import::{
        ids::with_free_id,
        preview::{Options, Outcome, Preview},
        table::StatsTable,
    },
    report::words::count,
    store::{
        Cause, FileError,
        write::{self, Existing},
    },
    table::Source,
    weapon::{Item, Named, WeaponFile},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PendingImport>().add_message::<ImportRequest>();
    app.add_in_turn(Update, RangeSystems::Requests, handle);
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Dialogs, panel::show.run_if(is_open(Dialog::Import)));
}

/// For the table that waits to be imported.
#[derive(Message, Clone)]
pub(crate) enum ImportRequest {
    Options(Box<Options>),
    Finish,
}

pub(crate) struct Import {
    pub path: PathBuf,
    pub options: Options,
    pub preview: Preview,
}

impl Import {
    /// `folder` is the user's weapons folder.
    pub fn open(path: &Path, source: Source, folder: &Path) -> Result<Self, FileError> {
        Ok(Self::new(path.into(), Options::guess(path, source)?, folder))
    }

    fn new(path: PathBuf, options: Options, folder: &Path) -> Self {
        Self { preview: Preview::new(&path, &options, folder), path, options }
    }
}

/// The tables that wait for the user. The first is shown.
#[derive(Resource, Default)]
pub(crate) struct PendingImport(pub VecDeque<Import>);

fn write_weapon(weapon: &WeaponFile, folder: &Path) -> Result<Item, FileError> {
    let item = with_free_id(Item::Weapon(Named::new("", weapon.clone())), folder);
    write::atomically(&item.path_in(folder), item.to_text().as_bytes(), Existing::Keep)?;
    Ok(item)
}

fn write_stats(table: &StatsTable, folder: &Path, existing: Existing, notices: &mut Notices) -> Result<(), FileError> {
    let mut left_out = Vec::new();
    let summary = table.write(folder, existing, |problem| {
        if problem.cause.cause != Cause::FileExists {
            left_out.push(problem.cause);
        }
    })?;
    let written = count(summary.written.len(), table.kind.singular());
    let destination = table.destination(folder);
    notices.tell_stored(&destination, format!("Imported {written} to {}", destination.display()));
    if let Some(first) = left_out.first() {
        notices.warn(format!("Left out {}: {first}", count(left_out.len(), "row")));
    }
    Ok(())
}

fn handle(
    mut requests: MessageReader<ImportRequest>,
    mut pending: ResMut<PendingImport>,
    mut panels: ResMut<Panels>,
    launch: Res<Launch>,
    mut loads: MessageWriter<Load>,
    mut notices: ResMut<Notices>,
    mut watch: ResMut<Watch>,
) {
    let folder = launch.user_folder.weapons();
    for request in requests.read() {
        let Some(import) = pending.0.front_mut() else { continue };
        match (request, &import.preview.outcome) {
            (ImportRequest::Options(options), _) => {
                *import = Import::new(import.path.clone(), (**options).clone(), &folder);
                continue;
            }
            (ImportRequest::Finish, Outcome::Stats { table, .. }) => {
                let written = write_stats(table, &folder, Existing::replace_if(import.options.replace), &mut notices);
                notices.check(written);
            }
            (ImportRequest::Finish, Outcome::Weapon(weapon)) => {
                loads.write_batch(notices.check(write_weapon(weapon, &folder)).map(Load));
            }
            (ImportRequest::Finish, Outcome::Unsettled) => continue,
        }
        watch.scan_at_once();
        panels.dialogs.close(&Dialog::Import);
    }
    // A table goes with its dialog, whatever has closed that.
    while pending.0.len() > panels.dialogs.count(&Dialog::Import) {
        pending.0.pop_front();
        // What was just written may be in the next table's way.
        if let Some(next) = pending.0.front_mut() {
            next.preview = Preview::new(&next.path, &next.options, &folder);
        }
    }
}
