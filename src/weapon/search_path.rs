//! The folders that weapons come from, read again as their files change.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{
    Catalogue, Item,
    catalogue::{ATTACHMENTS_FOLDER, ItemKind, Origin, id_of},
};
use crate::{
    platform::files::{self, Info, Kind},
    store::{FileError, folders::UserFolder, text},
};

/// What was last read from one file.
struct Reading {
    stamp: Option<Info>,
    last_good: Option<Item>,
    /// With the kind of item that the file was meant to hold.
    error: Option<(ItemKind, FileError)>,
}

/// Folders and single files on top of the built-in arsenal, each overriding those before it by id.
pub(crate) struct SearchPath {
    built_in: Catalogue,
    places: Vec<PathBuf>,
    /// The index of `./weapons` in `places`. It may be the repository's own folder, with the built-in files.
    working_folder: Option<usize>,
    readings: HashMap<PathBuf, Reading>,
}

/// The weapon files of a folder, then those of its `attachments/`.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = text::ron_files(folder)?;
    let children = files::list(folder).unwrap_or_default();
    for child in children
        .iter()
        .filter(|child| child.file_name().is_some_and(|name| name.eq_ignore_ascii_case(ATTACHMENTS_FOLDER)))
    {
        paths.extend(text::ron_files(child).unwrap_or_default());
    }
    Ok(paths)
}

impl SearchPath {
    pub fn new(built_in: Vec<Item>, places: Vec<PathBuf>) -> Self {
        Self { built_in: Catalogue::of(built_in), places, working_folder: None, readings: HashMap::new() }
    }

    /// The user's folder, `./weapons`, then `extra`.
    pub fn standard(built_in: Vec<Item>, user: &UserFolder, extra: &[PathBuf]) -> Self {
        let places = [&[user.weapons(), PathBuf::from("weapons")], extra].concat();
        Self { working_folder: Some(1), ..Self::new(built_in, places) }
    }

    /// Puts a folder or a single file on top.
    pub fn add(&mut self, place: PathBuf) {
        self.places.push(place);
    }

    /// Reads the files that changed since the last call. A file that has broken keeps its last good version.
    pub fn scan(&mut self) -> Catalogue {
        let mut catalogue = self.built_in.clone();
        let mut stale = std::mem::take(&mut self.readings);
        for (index, place) in self.places.iter().enumerate() {
            let paths = match files::info(place) {
                Err(_) => continue,
                Ok(info) if info.kind == Kind::File => vec![place.clone()],
                Ok(_) => match files_in(place) {
                    Ok(paths) => paths,
                    Err(error) => {
                        catalogue.problems.push(error);
                        continue;
                    }
                },
            };
            for path in paths {
                let reading = refresh(&path, stale.remove(&path).or_else(|| self.readings.remove(&path)));
                if let Some(item) = &reading.last_good {
                    // Run from the repository, `./weapons` is the built-in arsenal again and must not hide the user's.
                    let is_copy = self.working_folder == Some(index) && self.built_in.holds_item(item);
                    if !is_copy {
                        catalogue.insert(item.clone(), Origin::File(path.clone()));
                    }
                }
                if let Some((kind, error)) = &reading.error {
                    catalogue.broken.insert((*kind, id_of(&path)), error.clone());
                    if !catalogue.problems.contains(error) {
                        catalogue.problems.push(error.clone());
                    }
                }
                self.readings.insert(path, reading);
            }
        }
        catalogue
    }
}

fn refresh(path: &Path, previous: Option<Reading>) -> Reading {
    let stamp = files::info(path).ok().filter(|info| info.modified.is_some());
    match previous {
        Some(reading) if stamp.is_some() && reading.stamp == stamp => reading,
        previous => match Item::read(path) {
            Ok(item) => Reading { stamp, last_good: Some(item), error: None },
            Err(error) => {
                let last_good = previous.and_then(|old| old.last_good);
                let by_text = || ItemKind::of_file(&text::read(path, text::RON_LIMIT).unwrap_or_default(), path);
                let kind = last_good.as_ref().map_or_else(by_text, ItemKind::of);
                Reading { stamp, last_good, error: Some((kind, error)) }
            }
        },
    }
}
