//! Writing a file on disk so that a crash, a power cut or a full disk never leaves half of one.

use std::{
    fs::{self, File, Permissions},
    io::{self, ErrorKind, Seek, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::files::Existing;

/// macOS's `ENOTSUP`, with which a network share answers the request for a full sync.
const MACOS_NOT_SUPPORTED: i32 = 45;

/// A file that is being written. Until it is whole it has no name, so the system removes it however the program ends.
pub(crate) struct Staged {
    file: File,
    folder: PathBuf,
    path: PathBuf,
}

impl Staged {
    /// Makes the folders that lead to it.
    pub fn new(path: &Path) -> io::Result<Self> {
        let (folder, path) = prepare(path)?;
        Ok(Self { file: tempfile::tempfile_in(&folder)?, folder, path })
    }

    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.file
    }

    /// Gives the file its name. One that it replaces passes its permissions on, and one that is read-only stays.
    pub fn commit(mut self, existing: Existing) -> io::Result<()> {
        let permissions = self.path.metadata().ok().map(|old| old.permissions());
        match &permissions {
            Some(_) if existing == Existing::Keep => return Err(ErrorKind::AlreadyExists.into()),
            Some(old) if old.readonly() => return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only")),
            _ => {}
        }
        finish(&self.file, permissions.clone())?;
        if link(&self.file, &self.path).is_ok() {
            return Ok(());
        }
        // Only a rename replaces a file in one step, so for that moment the new one needs a name of its own.
        let temporary = match tempfile::Builder::new().make_in(&self.folder, |name| link(&self.file, name)) {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => self.named_copy(permissions)?,
        };
        match existing {
            Existing::Replace => Ok(temporary.persist(&self.path)?),
            Existing::Keep => match temporary.persist_noclobber(&self.path) {
                Ok(()) => Ok(()),
                Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => Err(refusal.error),
                Err(refusal) => claim_and_rename(refusal.path, &self.path),
            },
        }
    }

    fn named_copy(&mut self, permissions: Option<Permissions>) -> io::Result<TempPath> {
        let mut copy = tempfile::Builder::new().make_in(&self.folder, |name| File::create_new(name))?;
        self.file.rewind()?;
        io::copy(&mut self.file, copy.as_file_mut())?;
        finish(copy.as_file(), permissions)?;
        Ok(copy.into_temp_path())
    }
}

/// Sets a file's permissions and waits until it is on the disk, as far as the file system offers either.
fn finish(file: &File, permissions: Option<Permissions>) -> io::Result<()> {
    // FAT and some network shares have no permissions to keep, and refuse in more ways than one.
    let _ = permissions.map(|permissions| file.set_permissions(permissions));
    file.sync_all().or_else(|error| if is_not_offered(&error) { Ok(()) } else { Err(error) })
}

/// Names a file that has no name. It fails if the name is taken.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};
    Ok(linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_file: &File, _name: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// The folder, which is made if need be, and the file in it. Writing through a link changes its target, not the link.
fn prepare(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let path = if path.is_symlink() { fs::canonicalize(path).unwrap_or(path.into()) } else { path.into() };
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // `AlreadyExists` is kept to mean the destination. Here it would be a file where a folder should be.
    fs::create_dir_all(folder).map_err(io::Error::other)?;
    Ok((folder.into(), path))
}

/// Whether the file system has no such operation, as opposed to having failed at it.
fn is_not_offered(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || (cfg!(target_os = "macos") && error.raw_os_error() == Some(MACOS_NOT_SUPPORTED))
}

/// SMB and exFAT may have neither hard links nor a rename that refuses to replace. There an empty file claims the name.
fn claim_and_rename(temporary: TempPath, path: &Path) -> io::Result<()> {
    File::create_new(path)?;
    temporary.persist(path).map_err(io::Error::from).inspect_err(|_| {
        let _ = fs::remove_file(path);
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn staged_output_is_not_in_the_folder_until_it_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        let mut staged = Staged::new(&path).unwrap();
        staged.writer().write_all(b"1,2\n").unwrap();
        // Windows lists a file that is to be removed on closing.
        #[cfg(unix)]
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        staged.commit(Existing::Keep).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "1,2\n");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_permissions_and_a_read_only_one_stays() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.csv");
        let save_over = |mode: u32| {
            let _ = fs::remove_file(&path);
            fs::write(&path, "old").unwrap();
            fs::set_permissions(&path, Permissions::from_mode(mode)).unwrap();
            let mut staged = Staged::new(&path).unwrap();
            staged.writer().write_all(b"new").unwrap();
            let outcome = staged.commit(Existing::Replace).map_err(|error| error.kind());
            (outcome, fs::read_to_string(&path).unwrap(), path.metadata().unwrap().permissions().mode() & 0o777)
        };
        assert_eq!(save_over(0o600), (Ok(()), "new".into(), 0o600));
        assert_eq!(save_over(0o775), (Ok(()), "new".into(), 0o775));
        assert_eq!(save_over(0o444), (Err(ErrorKind::PermissionDenied), "old".into(), 0o444));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_copy_stands_in_where_a_file_cannot_be_linked() {
        let folder = tempfile::tempdir().unwrap();
        let mut staged = Staged::new(&folder.path().join("out.csv")).unwrap();
        staged.writer().write_all(b"whole").unwrap();
        assert_eq!(fs::read(staged.named_copy(None).unwrap()).unwrap(), b"whole");
    }

    #[test]
    fn a_claimed_name_is_filled_once_and_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("heron.ron");
        let save = |text: &str| {
            let mut file = tempfile::NamedTempFile::new_in(folder.path()).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            claim_and_rename(file.into_temp_path(), &path).map_err(|error| error.kind())
        };
        assert_eq!((save("first"), save("second")), (Ok(()), Err(ErrorKind::AlreadyExists)));
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
