//! All that the user has stored, as one file that can be loaded again in another browser or on the desktop.

mod history;
#[cfg(test)]
mod tests;

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Check, FileError, Format, checked,
    file_name::is_safe_stem,
    folders::UserFolder,
    lines, ron,
    text::{self, Limit, RON_LIMIT, TABLE_LIMIT, excerpt, has_extension, slug},
    write::{self, Existing},
};
use crate::platform::files;

pub(crate) const EXTENSION: &str = "backup";
const LIMIT: Limit = Limit { bytes: 60_000_000, label: "60 MB" };
const MAX_FILES: usize = 5_000;

const SETTINGS: &str = "settings.ron";
const HISTORY: &str = "history.ron";
/// A backup holds these files of the user's folder, and the `.ron` files in these folders of it.
const SINGLE_FILES: [&str; 3] = [SETTINGS, HISTORY, "unsaved.ron"];
const FOLDERS: [&str; 5] = ["weapons", "weapons/attachments", "lessons", "drills", "drafts"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Backup {
    format: Format,
    #[serde(deserialize_with = "checked")]
    files: Vec<StoredFile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFile {
    /// Within the user's folder, with `/` on every platform.
    path: String,
    text: String,
}

impl Check for Vec<StoredFile> {
    fn check(&self) -> Result<(), String> {
        if self.len() > MAX_FILES {
            return Err(format!("a backup holds at most {MAX_FILES} files, not {}", self.len()));
        }
        let mut seen = HashSet::new();
        for file in self {
            let (path, limit) = (excerpt(&file.path), limit_of(&file.path));
            if !is_known_place(&file.path) {
                return Err(format!("`{path}` is not a file that recoil-range stores"));
            } else if !seen.insert(&file.path) {
                return Err(format!("`{path}` is there twice; keep one"));
            } else if file.text.len() as u64 > limit.bytes {
                return Err(format!("`{path}` is too large: the limit is {}", limit.label));
            } else if file.text.contains('\0') {
                return Err(format!("`{path}` is not text"));
            }
        }
        Ok(())
    }
}

fn limit_of(path: &str) -> Limit {
    if path == HISTORY { TABLE_LIMIT } else { RON_LIMIT }
}

fn is_known_place(path: &str) -> bool {
    let Some((folder, name)) = path.rsplit_once('/') else { return SINGLE_FILES.contains(&path) };
    let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
    FOLDERS.contains(&folder) && has_extension(Path::new(name), "ron") && is_safe_stem(stem)
}

/// Where a backup's path is in the user's folder. Ids ignore letter case, so `Heron.ron` is found for `heron.ron`.
fn locate(user: &UserFolder, path: &str) -> PathBuf {
    let mut place = user.0.clone();
    for name in path.split('/') {
        let exact = place.join(name);
        let has_name = |other: &PathBuf| {
            other.file_name().is_some_and(|found| found.to_string_lossy().to_lowercase() == name.to_lowercase())
        };
        place = if files::exists(&exact) {
            exact
        } else {
            files::list(&place).unwrap_or_default().into_iter().find(has_name).unwrap_or(exact)
        };
    }
    place
}

/// The path under which a file of this folder is saved: its own, unless some platform would refuse its name.
fn portable_path(folder: &str, file: &Path, is_taken: impl Fn(&str) -> bool) -> String {
    let own = format!("{folder}/{}", file.file_name().unwrap_or_default().to_string_lossy());
    if is_known_place(&own) {
        return own;
    }
    let stem = slug(&file.file_stem().unwrap_or_default().to_string_lossy());
    let mut path = format!("{folder}/{stem}.ron");
    let mut number = 1;
    while is_taken(&path) {
        number += 1;
        path = format!("{folder}/{stem}-{number}.ron");
    }
    path
}

/// Whether the text states a format that this program does not know, and so may have any fields at all.
fn is_newer(text: &str, path: &Path) -> bool {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    ron::parse::<Versioned>(text, path).is_ok_and(|versioned| versioned.format > Format::NEWEST)
}

impl StoredFile {
    fn read(path: String, file: &Path) -> Result<Self, FileError> {
        let read = if path == HISTORY { lines::read_across_gaps } else { text::read };
        Ok(Self { text: read(file, limit_of(&path))?, path })
    }

    /// Whether the file at `place` has this text, whatever its encoding and line ends.
    fn is_at(&self, place: &Path) -> bool {
        text::read(place, limit_of(&self.path)).is_ok_and(|stored| stored == text::decode(self.text.as_bytes()))
    }
}

impl Backup {
    pub fn of(user: &UserFolder) -> Result<Self, FileError> {
        let mut stored = Vec::new();
        for path in SINGLE_FILES {
            let file = locate(user, path);
            if files::is_file(&file) {
                stored.push(StoredFile::read(path.to_owned(), &file)?);
            }
        }
        for folder in FOLDERS {
            let place = locate(user, folder);
            if files::is_folder(&place) {
                for file in text::ron_files(&place)? {
                    let is_taken = |path: &str| {
                        files::exists(&locate(user, path)) || stored.iter().any(|other| other.path == path)
                    };
                    stored.push(StoredFile::read(portable_path(folder, &file, is_taken), &file)?);
                }
            }
        }
        // A backup that could not be loaded again would be worse than none.
        stored.check().map_err(|why| FileError::new(&user.0, why))?;
        let backup = Self { format: Format, files: stored };
        if backup.to_text().len() as u64 > LIMIT.bytes {
            return Err(FileError::new(
                &user.0,
                format!("this is too much for a backup: the limit is {}", LIMIT.label),
            ));
        }
        Ok(backup)
    }

    pub fn to_text(&self) -> String {
        ron::to_text(self)
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = text::read(path, LIMIT)?;
        ron::parse(&text, path).map_err(|error| {
            if text.trim().is_empty() || ron::has_field(&text, "files") || is_newer(&text, path) {
                error
            } else {
                FileError::new(path, "this is not a backup of recoil-range")
            }
        })
    }

    /// How many files it holds.
    pub fn len(&self) -> usize {
        self.files.len()
    }

    /// Takes the settings out, for a caller that merges them field by field.
    pub fn take_settings<T: DeserializeOwned>(&mut self) -> Result<Option<T>, FileError> {
        let file = self.files.iter().position(|file| file.path == SETTINGS).map(|place| self.files.remove(place));
        file.map(|file| ron::parse(&file.text, Path::new(SETTINGS))).transpose()
    }

    /// The paths of the stored files that are there with other content. The history is never one: it is merged.
    pub fn conflicts(&self, user: &UserFolder) -> Vec<String> {
        let conflicts = |file: &&StoredFile| {
            let place = locate(user, &file.path);
            file.path != HISTORY && files::exists(&place) && !file.is_at(&place)
        };
        self.files.iter().filter(conflicts).map(|file| file.path.clone()).collect()
    }

    /// Gives the number of files written. `existing` decides each conflict, and nothing is ever removed.
    pub fn restore(&self, user: &UserFolder, existing: Existing) -> Result<usize, FileError> {
        // Everything is worked out first, so that a history that cannot be merged changes nothing.
        let mut writes = Vec::new();
        for file in &self.files {
            let place = locate(user, &file.path);
            let text = if !files::exists(&place) {
                Some(file.text.clone())
            } else if file.path == HISTORY {
                history::merged(&lines::read_across_gaps(&place, TABLE_LIMIT)?, &file.text, &place)?
            } else if existing == Existing::Replace && !file.is_at(&place) {
                Some(file.text.clone())
            } else {
                None
            };
            writes.extend(text.map(|text| (place, text)));
        }
        for (place, text) in &writes {
            write::atomically(place, text.as_bytes(), Existing::Replace)?;
        }
        Ok(writes.len())
    }
}
