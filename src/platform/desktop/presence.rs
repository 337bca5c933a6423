//! Which of the user's windows are open. Each holds a lock on a file of its own, which ends with it, even in a crash.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

use bevy::prelude::Resource;
use tempfile::NamedTempFile;

const FOLDER: &str = ".open-windows";
const ID_LETTERS: usize = 12;

/// This window among the others that share the user's folder. It counts as open until this is dropped.
#[derive(Resource)]
pub(crate) struct ThisWindow {
    id: String,
    folder: PathBuf,
    /// There is none in a folder that cannot be written, where the window leaves nothing behind either.
    _lock: Option<NamedTempFile>,
}

impl ThisWindow {
    pub fn open(user_folder: &Path) -> Self {
        let folder = user_folder.join(FOLDER);
        let _ = fs::create_dir_all(&folder);
        for left in super::files::list(&folder).unwrap_or_default().iter().filter(|path| !is_locked(path)) {
            let _ = fs::remove_file(left);
        }
        let lock = tempfile::Builder::new().prefix("").rand_bytes(ID_LETTERS).tempfile_in(&folder).ok();
        let _ = lock.as_ref().map(|file| file.as_file().lock());
        let name = lock.as_ref().and_then(|file| file.path().file_name()?.to_str());
        Self { id: name.unwrap_or("unlocked").into(), folder, _lock: lock }
    }

    /// ASCII letters and digits, which are safe in a file's name.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether the window with this id is open. It may be this one.
    pub fn is_open(&self, id: &str) -> bool {
        id == self.id || is_locked(&self.folder.join(id))
    }
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_open_until_it_ends_however_that_happens() {
        let home = tempfile::tempdir().unwrap();
        let (first, second) = (ThisWindow::open(home.path()), ThisWindow::open(home.path()));
        let id = second.id().to_owned();
        assert!(id != first.id() && first.is_open(&id) && second.is_open(first.id()) && second.is_open(&id));
        drop(second);
        assert!(!first.is_open(&id));

        let crashed = home.path().join(FOLDER).join("crashed");
        fs::write(&crashed, "").unwrap();
        assert!(!first.is_open("crashed"));
        assert!(ThisWindow::open(home.path()).is_open(first.id()) && !crashed.exists());
    }
}
