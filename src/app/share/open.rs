//! Whatever is dropped, picked or pasted: weapons, attachments, lessons, tables, recordings, backups and links.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::backup;
use crate::{
    app::{
        import::{Import, PendingImport},
        library::{Library, Watch},
        state::{
            Challenge, Confirmed, Launch, Navigate, Notices, Open, OpenLink, Question, Questions, Screen, SetupChange,
            Tab,
        },
    },
    lesson::Lesson,
    link::{Content, Link},
    platform::{ABILITIES, files},
    recording::{self, Recording},
    store::{
        FileError, ron,
        text::{self, RON_LIMIT, has_extension},
        write::{self, Existing},
    },
    weapon::Item,
};

enum FileKind {
    Folder,
    Table,
    Backup,
    Recording(Box<Recording>),
    Lesson,
    WeaponOrAttachment,
}

impl FileKind {
    fn of(path: &Path) -> Result<Self, FileError> {
        if files::is_folder(path) {
            return Ok(Self::Folder);
        }
        if ["csv", "tsv", "txt"].iter().any(|extension| has_extension(path, extension)) {
            return Ok(Self::Table);
        }
        if has_extension(path, crate::store::backup::EXTENSION) {
            return Ok(Self::Backup);
        }
        // `--record` takes any name, so any file may be a recording.
        match Recording::read(path) {
            Ok(recording) => return Ok(Self::Recording(Box::new(recording))),
            Err(error) if has_extension(path, recording::EXTENSION) || !files::exists(path) => return Err(error),
            Err(_) => {}
        }
        if ["json", "jsonl", "ndjson"].iter().any(|extension| has_extension(path, extension)) {
            return Ok(Self::Table);
        }
        if has_extension(path, "ron") {
            // By its fields, so that a broken file gets the error of its own kind.
            let text = text::read(path, RON_LIMIT)?;
            let has_any = |fields: &[&str]| fields.iter().any(|field| ron::has_field(&text, field));
            if has_any(&["steps"]) {
                return Ok(Self::Lesson);
            }
            if text.trim().is_empty() || has_any(&["name", "rpm", "recoil", "slot"]) {
                return Ok(Self::WeaponOrAttachment);
            }
        }
        Err(FileError::new(
            path,
            "this is not a weapon, an attachment, a lesson, a CSV or JSON table, a recording or a backup",
        ))
    }
}

/// Where an opened thing can go.
#[derive(SystemParam)]
pub(super) struct Destinations<'w> {
    watch: ResMut<'w, Watch>,
    import: ResMut<'w, PendingImport>,
    questions: ResMut<'w, Questions>,
    notices: ResMut<'w, Notices>,
    changes: MessageWriter<'w, SetupChange>,
    navigate: MessageWriter<'w, Navigate>,
    challenges: MessageWriter<'w, Challenge>,
    links: MessageWriter<'w, OpenLink>,
    confirmed: MessageWriter<'w, Confirmed>,
}

pub(super) fn open(
    mut requests: MessageReader<Open>,
    mut to: Destinations,
    launch: Res<Launch>,
    library: Res<Library>,
) {
    for request in requests.read() {
        let path = match request {
            Open::File(path) => path.clone(),
            Open::Text(text) if ABILITIES.has_folders && !Link::is_link(text) => {
                PathBuf::from(text.trim().trim_matches('"'))
            }
            Open::Text(text) => {
                if let Some(link) = to.notices.check(Link::read(text).map_err(|error| error.sentence())) {
                    to.links.write(OpenLink(link));
                }
                continue;
            }
        };
        let opened = to.open_file(&path, &launch, &library);
        to.notices.check(opened);
    }
}

impl Destinations<'_> {
    fn open_file(&mut self, path: &Path, launch: &Launch, library: &Library) -> Result<(), FileError> {
        let folder = &launch.user_folder;
        match FileKind::of(path)? {
            FileKind::Folder => {
                self.watch.add(path);
                self.notices.tell(format!("Watching {}", path.display()));
            }
            FileKind::Table => {
                self.import.0.push_back(Import::open(path, &folder.weapons())?);
                self.navigate.write(Navigate::Screen(Screen::Range));
            }
            FileKind::Backup => match backup::question(path, folder)? {
                Some(question) => self.questions.push_back(question),
                None => {
                    self.confirmed.write(Confirmed::RestoreBackup(path.into(), Existing::Keep));
                }
            },
            FileKind::Recording(recording) => {
                let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                self.challenges.write(Challenge(title.clone(), recording.clone()));
                self.navigate.write_batch([Navigate::Tab(Tab::Train), Navigate::Replay(title, recording)]);
            }
            FileKind::Lesson => {
                let lesson = Lesson::read(path, &library.catalogue)?;
                if !ABILITIES.has_folders {
                    self.store(path, folder.lessons().join(format!("{}.ron", lesson.id)))?;
                }
                self.links
                    .write(OpenLink(Link { seed: None, content: Content::lesson(&lesson, 0, &library.catalogue) }));
            }
            FileKind::WeaponOrAttachment => {
                // Even a broken file is watched, so that mending it is enough.
                if ABILITIES.has_folders {
                    self.watch.add(path);
                }
                let item = Item::read(path)?;
                if !ABILITIES.has_folders {
                    self.store(path, item.path_in(&folder.weapons()))?;
                }
                self.notices.tell(format!("Loaded the {} `{}`", item.kind(), item.id()));
                self.changes.write(SetupChange::take(item));
                self.navigate.write(Navigate::Screen(Screen::Range));
            }
        }
        Ok(())
    }

    /// A browser cannot come back to a picked file, so it keeps a copy, and asks before that replaces another.
    fn store(&mut self, from: &Path, to: PathBuf) -> Result<(), FileError> {
        let text = text::read(from, RON_LIMIT)?;
        if !files::exists(&to) {
            self.confirmed.write(Confirmed::Store(to, text));
        } else if text::read(&to, RON_LIMIT).as_ref() != Ok(&text) {
            let name = to.file_name().unwrap_or_default().display();
            self.questions.push_back(Question {
                text: format!("You already have a {name}. Replace it with the one that you have opened?"),
                choices: vec![("Replace it", Confirmed::Store(to, text))],
            });
        }
        Ok(())
    }
}

pub(super) fn store_confirmed(
    mut confirmed: MessageReader<Confirmed>,
    mut watch: ResMut<Watch>,
    mut notices: ResMut<Notices>,
) {
    for confirmed in confirmed.read() {
        if let Confirmed::Store(path, text) = confirmed {
            notices.check(write::atomically(path, text.as_bytes(), Existing::Replace));
            watch.scan_at_once();
        }
    }
}
