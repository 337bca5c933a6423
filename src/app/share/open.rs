//! Whatever is dropped, picked or pasted: weapons, attachments, lessons, drills, tables, screenshots, recordings, backups and links.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::backup;
use crate::{
    analysis::drill::Drill,
    app::{
        import::{Import, PendingImport},
        learn::LessonRequest,
        library::{Library, Watch},
        state::{
            BeginTracing, Challenge, Confirmed, Dialog, DrillRequest, InClass, Launch, Load, Navigate, Notices, Open,
            OpenLink, Panels, Question, Screen, Settings, Tab,
        },
    },
    import::picture::screenshot::Screenshot,
    lesson::Lesson,
    link::Link,
    platform::{ABILITIES, files},
    recording::{self, Recording},
    store::{
        FileError, UserFile, ron,
        text::{self, RON_LIMIT, has_extension},
        write::{self, Existing},
    },
    table::Source,
    weapon::Item,
};

enum FileKind {
    Folder,
    Table,
    Picture,
    Backup,
    Recording(Box<Recording>),
    Lesson,
    Drill,
    WeaponOrAttachment,
}

impl FileKind {
    fn of(path: &Path) -> Result<Self, FileError> {
        if files::is_folder(path) {
            return Ok(Self::Folder);
        }
        if ["png", "jpg", "jpeg"].iter().any(|extension| has_extension(path, extension)) {
            return Ok(Self::Picture);
        }
        if ["csv", "tsv", "txt", "xlsx", "xlsm", "ods"].iter().any(|extension| has_extension(path, extension)) {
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
            if Lesson::is_meant_by(&text) {
                return Ok(Self::Lesson);
            }
            if Drill::is_meant_by(&text) {
                return Ok(Self::Drill);
            }
            if text.trim().is_empty()
                || ["name", "rpm", "recoil", "slot"].iter().any(|field| ron::has_field(&text, field))
            {
                return Ok(Self::WeaponOrAttachment);
            }
        }
        Err(FileError::new(
            path,
            "this is not a weapon, an attachment, a lesson, a drill, a table (CSV, JSON, .xlsx or .ods), a PNG or JPEG picture, a recording or a backup",
        ))
    }
}

pub(super) fn open(
    mut commands: Commands,
    mut requests: MessageReader<Open>,
    launch: Res<Launch>,
    library: Res<Library>,
    settings: Res<Settings>,
    mut watch: ResMut<Watch>,
    mut import: ResMut<PendingImport>,
    mut panels: ResMut<Panels>,
    mut notices: ResMut<Notices>,
    in_class: Res<InClass>,
) {
    let folder = &launch.user_folder;
    let mut open_file =
        |path: &Path, source: Source, commands: &mut Commands, notices: &mut Notices| -> Result<(), FileError> {
            match if source == Source::File { FileKind::of(path)? } else { FileKind::Table } {
                FileKind::Folder => {
                    watch.add(path);
                    notices.tell(format!("Watching {}", path.display()));
                }
                FileKind::Table => {
                    import.0.push_back(Import::open(path, source, &folder.weapons())?);
                    panels.dialogs.open(Dialog::Import);
                }
                FileKind::Picture => {
                    commands.write_message(BeginTracing::With(Screenshot::read(path)?.into()));
                }
                FileKind::Backup => match backup::question(path, folder, &settings)? {
                    Some(question) => panels.dialogs.ask(question),
                    None => {
                        commands.write_message(Confirmed::RestoreBackup(path.into(), Existing::Keep));
                    }
                },
                FileKind::Recording(recording) => {
                    let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                    commands.write_message(Challenge(title.clone(), recording.clone()));
                    commands.write_message(Navigate::Tab(Tab::Train));
                    commands.write_message(Navigate::Replay(title, recording));
                }
                FileKind::Lesson => {
                    let lesson = Lesson::read(path, &library.catalogue)?;
                    if is_at_hand(path, folder.lessons().join(format!("{}.ron", lesson.id)), &mut watch, &mut panels)? {
                        commands.write_message(LessonRequest::Try(Box::new(lesson)));
                        commands.write_message(Navigate::Screen(Screen::Learn));
                    }
                }
                FileKind::Drill => {
                    let drill = Drill::read_alone(path)?;
                    if is_at_hand(path, folder.drills().join(format!("{}.ron", drill.id)), &mut watch, &mut panels)? {
                        commands.write_message(DrillRequest::Start(Box::new(drill)));
                    }
                }
                FileKind::WeaponOrAttachment => {
                    // Even a broken file is watched, so that mending it is enough.
                    if ABILITIES.has_folders {
                        watch.add(path);
                    }
                    let item = Item::read(path)?;
                    if is_at_hand(path, item.path_in(&folder.weapons()), &mut watch, &mut panels)? {
                        commands.write_message(Load(item));
                    }
                }
            }
            Ok(())
        };
    for request in requests.read() {
        let opened = match request {
            // Only the page's own address can lead out of a class link.
            Open::File(_) | Open::Cells(_) if in_class.0 => Ok(()),
            Open::File(path) => {
                open_file(path, Source::File, &mut commands, &mut notices).map_err(|error| error.to_string())
            }
            Open::Cells(text) => {
                let cells = Source::Pasted(text.clone());
                open_file(Path::new("pasted cells"), cells, &mut commands, &mut notices)
                    .map_err(|error| error.to_string())
            }
            Open::Text(text) if ABILITIES.has_folders && !Link::is_link(text) => {
                let path = Path::new(text.trim().trim_matches('"'));
                open_file(path, Source::File, &mut commands, &mut notices).map_err(|error| error.to_string())
            }
            Open::Text(text) => Link::read(text).map_err(|error| error.sentence()).map(|link| {
                commands.write_message(OpenLink(link));
            }),
        };
        notices.check(opened);
    }
}

/// A browser cannot come back to a picked file, so it keeps a copy at `to`. If that would replace another it asks first,
/// and the file is not at hand until the user has said yes.
fn is_at_hand(from: &Path, to: PathBuf, watch: &mut Watch, panels: &mut Panels) -> Result<bool, FileError> {
    if ABILITIES.has_folders {
        return Ok(true);
    }
    let text = text::read(from, RON_LIMIT)?;
    if !files::exists(&to) {
        write::atomically(&to, text.as_bytes(), Existing::Keep)?;
        watch.scan_at_once();
    } else if text::read(&to, RON_LIMIT).as_ref() != Ok(&text) {
        let name = to.file_name().unwrap_or_default().display();
        let question = format!("You already have a {name}. Replace it with the one that you have opened?");
        panels.dialogs.ask(Question::new(question, "Replace it", Confirmed::Store(to, text)));
        return Ok(false);
    }
    Ok(true)
}

pub(super) fn store_confirmed(
    mut confirmed: MessageReader<Confirmed>,
    mut open: MessageWriter<Open>,
    mut watch: ResMut<Watch>,
    mut notices: ResMut<Notices>,
) {
    for confirmed in confirmed.read() {
        if let Confirmed::Store(path, text) = confirmed
            && notices.check(write::atomically(path, text.as_bytes(), Existing::Replace)).is_some()
        {
            watch.scan_at_once();
            open.write(Open::File(path.clone()));
        }
    }
}
