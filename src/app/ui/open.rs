//! Files that are dropped on the window or opened with the button: weapons, attachments, tables and recordings.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui;
use egui_file_dialog::FileDialog;

use super::{Desk, Screen, Tab, theme, widgets};
use crate::{
    app::{RangeSystems, input::Dropped, range::playback::Playback},
    import::{pattern, table::StatsTable},
    recording::{self, Recording},
    report::words::count,
    store::{
        FileError, folders, ron,
        text::{self, RON_LIMIT, has_extension, slug},
        write::{self, Existing},
    },
    weapon::{
        Item, Named,
        units::{Positive, Rpm},
    },
};

/// A pattern table, waiting for the figures that only the user knows.
struct PatternImport {
    path: PathBuf,
    options: pattern::Options,
    preview: Result<pattern::Imported, FileError>,
}

pub(super) struct Opener {
    dialog: FileDialog,
    waiting: Vec<PathBuf>,
    import: Option<PatternImport>,
}

pub(super) fn plugin(app: &mut App) {
    let dialog = FileDialog::new()
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .title("Open a weapon, an attachment, a CSV or a recording");
    app.insert_non_send(Opener { dialog, waiting: Vec::new(), import: None });
    app.add_systems(Update, collect.in_set(RangeSystems::Direct));
}

fn collect(mut opener: NonSendMut<Opener>, mut dropped: MessageReader<Dropped>) {
    opener.waiting.extend(dropped.read().map(|dropped| dropped.0.clone()));
}

impl Opener {
    pub fn browse(&mut self) {
        self.dialog.pick_file();
    }

    pub fn show(&mut self, context: &egui::Context, desk: &mut Desk) {
        self.dialog.update(context);
        self.waiting.extend(self.dialog.take_picked());
        // A lesson gives the range back first.
        if !self.waiting.is_empty() && std::mem::replace(&mut desk.layout.screen, Screen::Range) == Screen::Range {
            for path in std::mem::take(&mut self.waiting) {
                let opened = self.open(&path, desk);
                desk.notices.check(opened);
            }
        }
        if self.import.as_mut().is_some_and(|import| !import.show(context, desk)) {
            self.import = None;
        }
    }

    fn open(&mut self, path: &Path, desk: &mut Desk) -> Result<(), FileError> {
        if path.is_dir() {
            desk.watch.add(path);
            desk.notices.tell(format!("Watching {}", path.display()));
        } else if ["csv", "tsv", "txt"].iter().any(|kind| has_extension(path, kind)) {
            match StatsTable::read(path, &[]) {
                Ok(table) => import_table(&table, desk)?,
                Err(error) if error.cause != crate::store::Cause::NoNameColumn => return Err(error),
                Err(_) => {
                    self.import = Some(PatternImport {
                        path: path.into(),
                        preview: pattern::read(path, &default()),
                        options: default(),
                    })
                }
            }
        } else if let recorded = Recording::read(path)
            && (recorded.is_ok() || has_extension(path, recording::EXTENSION))
        {
            let (recording, title) = (recorded?, path.file_name().unwrap_or_default().to_string_lossy());
            desk.stop_everything();
            desk.range.playback = Some(Playback::new(&title, recording.clone()));
            desk.training.keep(title.into(), recording);
            desk.layout.tab = Tab::Train;
        } else if has_extension(path, "ron") && is_weapon_or_attachment(path)? {
            // Even a broken file is watched, so that mending it is enough.
            desk.watch.add(path);
            take_in_hand(Item::read(path)?, desk);
        } else {
            return Err(FileError::new(path, "this is not a weapon, an attachment, a CSV or a recording"));
        }
        Ok(())
    }
}

/// By its fields, so that a broken one counts and a lesson or a recording does not.
fn is_weapon_or_attachment(path: &Path) -> Result<bool, FileError> {
    let text = text::read(path, RON_LIMIT)?;
    Ok(text.trim().is_empty() || ["name", "rpm", "recoil", "slot"].iter().any(|field| ron::has_field(&text, field)))
}

fn take_in_hand(item: Item, desk: &mut Desk) {
    desk.notices.tell(format!("Loaded the {} `{}`", item.kind(), item.id()));
    match item {
        Item::Weapon(weapon) => desk.setup.build.set_weapon(weapon),
        Item::Attachment(part) if part.file.fits(&desk.setup.build.weapon) => desk.setup.build.swap_in(part),
        Item::Attachment(part) => {
            desk.notices.warn(format!("{} does not fit the {}", part.file.name, desk.setup.build.weapon.file.name));
        }
    }
}

fn import_table(table: &StatsTable, desk: &mut Desk) -> Result<(), FileError> {
    let (folder, mut problems) = (folders::user_weapons(), Vec::new());
    let written = table.write(&folder, Existing::Keep, |problem| problems.push(problem))?;
    let (kept, problems): (Vec<_>, Vec<_>) =
        problems.into_iter().partition(|problem| problem.cause == crate::store::Cause::FileExists);
    problems.iter().take(2).for_each(|problem| desk.notices.warn(problem));
    if let Some(first) = kept.first() {
        desk.notices.warn(format!(
            "Did not replace {} that you already have, such as {}",
            count(kept.len(), "file"),
            first.file
        ));
    }
    let left_out =
        if problems.is_empty() { String::new() } else { format!(", and left out {}", count(problems.len(), "row")) };
    desk.notices.tell(format!(
        "Imported {} to {}{left_out}",
        count(written, table.kind()),
        table.destination(&folder).display()
    ));
    Ok(())
}

impl PatternImport {
    /// Tells whether the window stays open.
    fn show(&mut self, context: &egui::Context, desk: &mut Desk) -> bool {
        let (mut open, mut done, before) = (true, false, self.options.clone());
        egui::Window::new("Import a pattern")
            .open(&mut open)
            .collapsible(false)
            .default_pos(desk.layout.view.center_top() + egui::vec2(-170.0, 120.0))
            .show(context, |ui| {
                let options = &mut self.options;
                let mut rpm = options
                    .rpm
                    .or(self.preview.as_ref().ok().map(|imported| imported.weapon.rpm))
                    .unwrap_or(Rpm(600.0));
                if widgets::row(ui, "Rate", |ui| widgets::number(ui, &mut rpm, " rpm")).changed() {
                    options.rpm = Some(rpm);
                }
                let mut scale = Positive(options.scale.unwrap_or(1.0));
                if widgets::row(ui, "Scale", |ui| widgets::number(ui, &mut scale, "° a unit")).changed() {
                    options.scale = Some(scale.0);
                }
                widgets::row(ui, "Columns", |ui| {
                    for (name, columns) in
                        [("by header", &[][..]), ("yaw, pitch", &["yaw", "pitch"]), ("pitch, yaw", &["pitch", "yaw"])]
                    {
                        ui.selectable_value(
                            &mut options.columns,
                            columns.iter().map(|name| (*name).to_owned()).collect(),
                            name,
                        );
                    }
                });
                ui.checkbox(&mut options.per_shot, "Rows are kicks, not positions");
                ui.checkbox(&mut options.invert_yaw, "Invert yaw");
                ui.checkbox(&mut options.invert_pitch, "Invert pitch");
                match &self.preview {
                    Err(error) => drop(ui.colored_label(theme::PROBLEM, error.to_string())),
                    Ok(imported) => done = ui.button(format!("Import {} shots", imported.weapon.magazine.0)).clicked(),
                }
            });
        if self.options != before {
            self.preview = pattern::read(&self.path, &self.options);
        }
        if let Some(imported) = self.preview.as_ref().ok().filter(|_| done) {
            let path = write::free_path(&folders::user_weapons(), &slug(&imported.weapon.name), "ron");
            let item = Item::Weapon(Named::new(&crate::weapon::catalogue::id_of(&path), imported.weapon.clone()));
            if desk.notices.check(write::atomically(&path, item.to_text().as_bytes(), Existing::Keep)).is_some() {
                take_in_hand(item, desk);
            }
        }
        open && !done
    }
}
