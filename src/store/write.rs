//! Writing files so that a crash or a full disk never leaves half of one.

use std::path::{Path, PathBuf};

use super::{Cause, FileError};
use crate::platform::files;
pub(crate) use crate::platform::files::{Existing, free_path};

/// Ends the name of a file that has been set aside.
pub(crate) const UNREADABLE: &str = "-unreadable";

pub(crate) fn atomically(path: &Path, bytes: &[u8], existing: Existing) -> Result<(), FileError> {
    files::write(path, bytes, existing).map_err(|error| match error.kind() {
        std::io::ErrorKind::AlreadyExists => in_the_way(path),
        _ => FileError::io(path, &error),
    })
}

/// The error of a write that was given up in order to keep an existing file.
pub(crate) fn in_the_way(path: &Path) -> FileError {
    FileError::new(path, "already exists; --force replaces it").caused_by(Cause::FileExists)
}

/// Renames a file that cannot be read, so that the next save does not overwrite it.
pub(crate) fn set_aside(path: &Path) -> Result<PathBuf, FileError> {
    let stem = format!("{}{UNREADABLE}", path.file_stem().unwrap_or_default().to_string_lossy());
    let aside = free_path(path.parent().unwrap_or(Path::new(".")), &stem, "ron");
    files::rename(path, &aside).map_err(|error| FileError::io(path, &error))?;
    Ok(aside)
}
