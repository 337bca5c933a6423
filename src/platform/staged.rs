//! Writing a file on disk so that a crash, a power cut or a full disk never leaves half of one.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::files::Existing;

/// macOS's `ENOTSUP`, with which a network share answers the request for a full sync.
const MACOS_NOT_SUPPORTED: i32 = 45;

/// Output that takes long to make. Until it is whole it is in a file without a name, which the system removes however
/// the program ends.
pub(crate) struct Staged {
    file: File,
    path: PathBuf,
}

impl Staged {
    pub fn new(path: &Path) -> io::Result<Self> {
        let (folder, path) = prepare(path)?;
        Ok(Self { file: tempfile::tempfile_in(folder)?, path })
    }

    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.file
    }

    pub fn commit(mut self, existing: Existing) -> io::Result<()> {
        self.file.rewind()?;
        write_whole(&self.path, self.file, existing)
    }
}

/// Fills a temporary file beside the destination, which takes the destination's name once it is on the disk.
pub(super) fn write_whole(path: &Path, mut content: impl Read, existing: Existing) -> io::Result<()> {
    let (folder, path) = prepare(path)?;
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder)?;
    io::copy(&mut content, file.as_file_mut())?;
    file.as_file().sync_all().or_else(|error| if is_not_offered(&error) { Ok(()) } else { Err(error) })?;
    match existing {
        Existing::Replace => rename(file, &path),
        Existing::Keep => match file.persist_noclobber(&path) {
            Ok(_) => Ok(()),
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => Err(refusal.error),
            Err(refusal) => claim_and_rename(refusal.file, &path),
        },
    }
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

fn rename(file: NamedTempFile, path: &Path) -> io::Result<()> {
    file.persist(path)?;
    Ok(())
}

/// SMB and exFAT may have neither hard links nor a rename that refuses to replace. There an empty file claims the name.
fn claim_and_rename(file: NamedTempFile, path: &Path) -> io::Result<()> {
    File::create_new(path)?;
    rename(file, path).inspect_err(|_| {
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

    #[test]
    fn a_claimed_name_is_filled_once_and_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("heron.ron");
        let save = |text: &str| {
            let mut file = NamedTempFile::new_in(folder.path()).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            claim_and_rename(file, &path).map_err(|error| error.kind())
        };
        assert_eq!((save("first"), save("second")), (Ok(()), Err(ErrorKind::AlreadyExists)));
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
