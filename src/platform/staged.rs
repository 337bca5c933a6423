//! Writing a file on disk so that a crash or a full disk never leaves half of one.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::files::Existing;

/// A temporary file beside its destination, which takes the destination's name once it is whole.
pub(crate) struct Staged {
    file: NamedTempFile,
    path: PathBuf,
}

impl Staged {
    pub fn new(path: &Path) -> io::Result<Self> {
        // Writing through a link changes the file that it points to, not the link.
        let path = if path.is_symlink() { fs::canonicalize(path).unwrap_or(path.into()) } else { path.into() };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        #[cfg_attr(not(unix), allow(unused_mut))]
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        // `AlreadyExists` is kept to mean the destination. Here it would be a file where a folder should be.
        fs::create_dir_all(folder).map_err(io::Error::other)?;
        Ok(Self { file: builder.tempfile_in(folder)?, path })
    }

    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.file
    }

    pub fn commit(self, existing: Existing) -> io::Result<()> {
        match existing {
            Existing::Replace => self.file.persist(&self.path)?,
            Existing::Keep => self.file.persist_noclobber(&self.path)?,
        };
        Ok(())
    }
}
