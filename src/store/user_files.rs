//! A folder of the user's lessons or drills, which come after the built-in ones.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{FileError, text};
use crate::platform::files::{self, Info};

pub(crate) trait UserFile: Clone {
    fn id(&self) -> &str;

    /// With every check that needs no other file.
    fn read_alone(path: &Path) -> Result<Self, FileError>;
}

/// Each file is read again only when it has changed.
pub(crate) struct UserFiles<T>(HashMap<PathBuf, (Option<Info>, Result<T, FileError>)>);

impl<T> Default for UserFiles<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: UserFile> UserFiles<T> {
    /// Adds to `all` each file in `folder` that passes `check`. One that has a built-in file's name replaces it.
    pub fn scan(
        &mut self,
        mut all: Vec<T>,
        folder: &Path,
        check: impl Fn(T, &Path) -> Result<T, FileError>,
    ) -> (Vec<T>, Vec<FileError>) {
        let (mut problems, mut earlier) = (Vec::new(), std::mem::take(&mut self.0));
        for path in text::ron_files(folder).unwrap_or_default() {
            let stamp = files::info(&path).ok().filter(|info| info.modified.is_some());
            let unchanged = earlier.remove(&path).filter(|(old, _)| stamp.is_some() && *old == stamp);
            let reading = unchanged.map_or_else(|| T::read_alone(&path), |(_, reading)| reading);
            match reading.clone().and_then(|file| check(file, &path)) {
                Ok(file) => match all.iter_mut().find(|known| known.id() == file.id()) {
                    Some(known) => *known = file,
                    None => all.push(file),
                },
                Err(error) => problems.push(error),
            }
            self.0.insert(path, (stamp, reading));
        }
        (all, problems)
    }
}
