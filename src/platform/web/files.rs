//! A small file system in memory. The user's folder is also written to the browser's [`storage`].
//!
//! A file that the user picked or dropped has its bare name for a path, and lasts until the page is closed.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use js_sys::Uint8Array;

use super::{mailbox, storage};
use crate::platform::{
    Arrival,
    files::{Existing, Info, Kind},
};

/// It is absolute, so that nothing that is dropped on the page can take its place.
const USER_FOLDER: &str = "/browser";

enum Contents {
    Written(Vec<u8>),
    /// Written to the user's folder, but refused by the browser's storage.
    Unstored(Vec<u8>),
    /// Left with the browser until it has passed its reader's limit, since the program's memory never shrinks.
    Picked(Uint8Array),
    /// Too large for any reader, so only its length is known.
    Unread(u64),
}

impl Contents {
    fn length(&self) -> u64 {
        match self {
            Self::Written(bytes) | Self::Unstored(bytes) => bytes.len() as u64,
            Self::Picked(bytes) => bytes.length().into(),
            Self::Unread(length) => *length,
        }
    }
}

struct File {
    contents: Contents,
    /// The count of all writes when this one was made, in place of a time.
    version: u128,
}

#[derive(Default)]
struct FileSystem {
    files: BTreeMap<PathBuf, File>,
    /// A folder stays when its last file goes.
    folders: BTreeSet<PathBuf>,
    writes: u128,
}

thread_local! {
    static FILES: RefCell<FileSystem> = RefCell::new(FileSystem::load());
}

impl FileSystem {
    fn load() -> Self {
        let mut system = Self::default();
        system.add_folder(&user_folder());
        for (name, bytes) in storage::open(|name| catch_up(&user_folder().join(name))) {
            system.put(&user_folder().join(name), Contents::Written(bytes));
        }
        system
    }

    fn add_folder(&mut self, folder: &Path) {
        self.folders.extend(folder.ancestors().filter(|folder| folder.parent().is_some()).map(PathBuf::from));
    }

    fn put(&mut self, path: &Path, contents: Contents) {
        if let Some(folder) = path.parent() {
            self.add_folder(folder);
        }
        self.writes += 1;
        self.files.insert(path.into(), File { contents, version: self.writes });
    }

    fn file(&self, path: &Path) -> io::Result<&File> {
        match self.files.get(path) {
            Some(file) => Ok(file),
            None if self.folders.contains(path) => Err(ErrorKind::IsADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }
}

/// Takes in what another tab has done to a file since this one last looked.
fn catch_up(path: &Path) {
    // The first use loads the storage, and until then each of its files would count as changed.
    FILES.with(|_| {});
    let Some(name) = stored_name(path).filter(|name| storage::has_changed(name)) else { return };
    FILES.with_borrow_mut(|system| match storage::read(name) {
        Some(bytes) => system.put(path, Contents::Written(bytes)),
        None => {
            system.files.remove(path);
        }
    });
    mailbox::post(Arrival::ChangedElsewhere(path.into()));
}

/// The name under which a file is stored, if it is in the user's folder.
fn stored_name(path: &Path) -> Option<&str> {
    path.strip_prefix(USER_FOLDER).ok()?.to_str()
}

/// Takes in a file that the user picked or dropped. It has no bytes if it was too large to read.
pub(super) fn receive(path: &Path, length: u64, bytes: Option<Uint8Array>) {
    FILES.with_borrow_mut(|system| system.put(path, bytes.map_or(Contents::Unread(length), Contents::Picked)));
}

/// Holds the settings, the history, `weapons/` and `lessons/`.
pub(crate) fn user_folder() -> PathBuf {
    USER_FOLDER.into()
}

pub(crate) fn info(path: &Path) -> io::Result<Info> {
    catch_up(path);
    FILES.with_borrow(|system| match system.files.get(path) {
        Some(file) => Ok(Info { kind: Kind::File, bytes: file.contents.length(), modified: Some(file.version) }),
        None if system.folders.contains(path) => Ok(Info { kind: Kind::Folder, bytes: 0, modified: None }),
        None => Err(ErrorKind::NotFound.into()),
    })
}

/// The files and folders directly in a folder, in no order.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if info(folder)?.kind != Kind::Folder {
        return Err(ErrorKind::NotADirectory.into());
    }
    FILES.with_borrow(|system| {
        let paths = system.files.keys().chain(&system.folders);
        Ok(paths.filter(|path| path.parent() == Some(folder)).cloned().collect())
    })
}

/// A file above the limit fails with [`ErrorKind::FileTooLarge`] before it is copied.
pub(crate) fn read(path: &Path, limit_bytes: u64) -> io::Result<Vec<u8>> {
    catch_up(path);
    FILES.with_borrow(|system| match &system.file(path)?.contents {
        contents if contents.length() > limit_bytes => Err(ErrorKind::FileTooLarge.into()),
        Contents::Written(bytes) | Contents::Unstored(bytes) => Ok(bytes.clone()),
        Contents::Picked(bytes) => Ok(bytes.to_vec()),
        Contents::Unread(_) => Err(ErrorKind::FileTooLarge.into()),
    })
}

/// Writes the whole file, and makes the folders that lead to it. If the storage refuses it, it is still kept until the
/// page is closed, so that a backup can rescue it: see [`why_not_stored`].
pub(crate) fn write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    match info(path) {
        Ok(_) if existing == Existing::Keep => return Err(ErrorKind::AlreadyExists.into()),
        Ok(found) if found.kind == Kind::Folder => return Err(ErrorKind::IsADirectory.into()),
        _ => {}
    }
    let is_refused = stored_name(path).is_some_and(|name| !storage::save(name, bytes));
    let contents = if is_refused { Contents::Unstored(bytes.to_vec()) } else { Contents::Written(bytes.to_vec()) };
    FILES.with_borrow_mut(|system| system.put(path, contents));
    Ok(())
}

/// A sentence for the user, if this file or one in this folder will last only until the page is closed.
pub(crate) fn why_not_stored(path: &Path) -> Option<&'static str> {
    let has_unstored = FILES.with_borrow(|system| {
        system.files.iter().any(|(at, file)| at.starts_with(path) && matches!(file.contents, Contents::Unstored(_)))
    });
    storage::complaint().filter(|_| has_unstored)
}

/// Adds to the end of a file that exists.
pub(crate) fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut whole = read(path, u64::MAX)?;
    whole.extend_from_slice(bytes);
    write(path, &whole, Existing::Replace)
}

pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    FILES.with_borrow_mut(|system| system.add_folder(path));
    Ok(())
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let bytes = read(from, u64::MAX)?;
    // The old one goes first, so that a storage that is nearly full never has to hold both.
    remove(from)?;
    write(to, &bytes, Existing::Replace)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    FILES.with_borrow_mut(|system| system.files.remove(path)).ok_or(ErrorKind::NotFound)?;
    if let Some(name) = stored_name(path) {
        storage::forget(name);
    }
    Ok(())
}
