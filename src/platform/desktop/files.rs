//! The operating system's files.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use crate::platform::{
    Staged,
    files::{Existing, Info, Kind},
};

/// Replaces the platform's folders, for a portable installation or a test.
const HOME_VARIABLE: &str = "RECOIL_RANGE_HOME";

fn portable_home() -> Option<PathBuf> {
    std::env::var_os(HOME_VARIABLE).filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// Holds the settings, the history, `weapons/` and `lessons/`.
pub(crate) fn user_folder() -> PathBuf {
    portable_home()
        .or_else(|| Some(directories::BaseDirs::new()?.config_dir().join("recoil-range")))
        .unwrap_or_else(|| PathBuf::from(".recoil-range"))
}

/// Receives screenshots, exported charts and saved recordings.
pub(super) fn exports_folder() -> PathBuf {
    let documents = || Some(directories::UserDirs::new()?.document_dir()?.join("recoil-range"));
    portable_home().is_none().then(documents).flatten().unwrap_or_else(|| user_folder().join("exports"))
}

pub(crate) fn info(path: &Path) -> io::Result<Info> {
    let metadata = path.metadata()?;
    let kind = match metadata.file_type() {
        found if found.is_file() => Kind::File,
        found if found.is_dir() => Kind::Folder,
        _ => Kind::Other,
    };
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Ok(Info { kind, bytes: metadata.len(), modified: modified.map(|since| since.as_nanos()) })
}

/// The files and folders directly in a folder, in no order.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(folder.read_dir()?.flatten().map(|entry| entry.path()).collect())
}

/// A file above the limit fails with [`io::ErrorKind::FileTooLarge`] before it is read whole.
pub(crate) fn read(path: &Path, limit_bytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > limit_bytes {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    // A pipe or a device has no length to ask for.
    let mut bytes = Vec::new();
    file.take(limit_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit_bytes {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

/// Writes the whole file or nothing, and makes the folders that lead to it.
pub(crate) fn write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    let mut staged = Staged::new(path)?;
    staged.writer().write_all(bytes)?;
    staged.commit(existing)
}

/// A write to the disk either lasts or fails.
pub(crate) fn why_not_stored(_path: &Path) -> Option<&'static str> {
    None
}

/// Adds to the end of a file that exists.
pub(crate) fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    OpenOptions::new().append(true).open(path)?.write_all(bytes)
}

pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}
