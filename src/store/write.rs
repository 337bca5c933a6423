//! Writing files so that a crash or a full disk never leaves half of one.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::FileError;

const IN_THE_WAY: &str = "already exists; --force replaces it";

/// Whether a write was given up in order to keep an existing file.
pub(crate) fn was_kept(error: &FileError) -> bool {
    error.message == IN_THE_WAY
}

/// What to do when the file is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Keep,
    Replace,
}

impl Existing {
    pub fn replace_if(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

/// A temporary file beside its destination, which takes the destination's name once it is whole.
pub(crate) struct Staged {
    file: NamedTempFile,
    path: PathBuf,
}

impl Staged {
    pub fn new(path: &Path) -> Result<Self, FileError> {
        // Writing through a link changes the file that it points to, not the link.
        let path = if path.is_symlink() { fs::canonicalize(path).unwrap_or(path.into()) } else { path.into() };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        #[cfg_attr(not(unix), allow(unused_mut))]
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = fs::create_dir_all(folder).and_then(|()| builder.tempfile_in(folder));
        Ok(Self { file: file.map_err(|error| FileError::io(&path, &error))?, path })
    }

    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.file
    }

    pub fn commit(self, existing: Existing) -> Result<(), FileError> {
        let renamed = match existing {
            Existing::Replace => self.file.persist(&self.path),
            Existing::Keep => self.file.persist_noclobber(&self.path),
        };
        renamed.map(drop).map_err(|failure| match failure.error.kind() {
            io::ErrorKind::AlreadyExists => FileError::new(&self.path, IN_THE_WAY),
            _ => FileError::io(&self.path, &failure.error),
        })
    }
}

pub(crate) fn atomically(path: &Path, bytes: &[u8], existing: Existing) -> Result<(), FileError> {
    let mut staged = Staged::new(path)?;
    staged.writer().write_all(bytes).map_err(|error| FileError::io(path, &error))?;
    staged.commit(existing)
}

/// `folder/stem.extension`, numbered if that name is taken.
pub(crate) fn free_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

/// Renames a file that cannot be read, so that its successor does not overwrite it.
pub(crate) fn set_aside(path: &Path) -> Result<PathBuf, FileError> {
    let stem = format!("{}-unreadable", path.file_stem().unwrap_or_default().to_string_lossy());
    let aside = free_path(path.parent().unwrap_or(Path::new(".")), &stem, "ron");
    fs::rename(path, &aside).map_err(|error| FileError::io(path, &error))?;
    Ok(aside)
}
