//! All that the user has stored, as one file that can be loaded again in another browser or on the desktop.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{
    Check, FileError, Format, checked,
    file_name::is_safe_stem,
    folders::UserFolder,
    lines::Lines,
    ron,
    text::{self, Limit, RON_LIMIT, TABLE_LIMIT, excerpt, has_extension, slug},
    write::{self, Existing},
};
use crate::platform::files;

pub(crate) const EXTENSION: &str = "backup";
const LIMIT: Limit = Limit { bytes: 60_000_000, label: "60 MB" };
const MAX_FILES: usize = 5_000;

const HISTORY: &str = "history.ron";
/// A backup holds these files of the user's folder, and the `.ron` files in these folders of it.
const SINGLE_FILES: [&str; 3] = ["settings.ron", HISTORY, "unsaved.ron"];
const FOLDERS: [&str; 3] = ["weapons", "weapons/attachments", "lessons"];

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
fn portable_path(folder: &str, file: &Path) -> String {
    let own = format!("{folder}/{}", file.file_name().unwrap_or_default().to_string_lossy());
    if is_known_place(&own) {
        return own;
    }
    format!("{folder}/{}.ron", slug(&file.file_stem().unwrap_or_default().to_string_lossy()))
}

impl StoredFile {
    fn read(path: String, file: &Path) -> Result<Self, FileError> {
        Ok(Self { text: text::read(file, limit_of(&path))?, path })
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
                    stored.push(StoredFile::read(portable_path(folder, &file), &file)?);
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
            let is_something_else = ["files", "format"].iter().all(|field| !ron::has_field(&text, field));
            if is_something_else { FileError::new(path, "this is not a backup of recoil-range") } else { error }
        })
    }

    /// How many files it holds.
    pub fn len(&self) -> usize {
        self.files.len()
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
                merged_history(&text::read(&place, TABLE_LIMIT)?, &file.text, &place)?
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

/// The first line of a history.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HistoryHeader {
    #[serde(rename = "format")]
    _format: Format,
}

/// The one field of a history's line that decides its place.
#[derive(Deserialize)]
struct Dated {
    unix_time_s: u64,
}

/// Both histories as one, oldest first, since the trend is taken from the last lines. `None` if nothing is new.
fn merged_history(stored: &str, saved: &str, path: &Path) -> Result<Option<String>, FileError> {
    if stored.trim().is_empty() {
        return Ok((!saved.trim().is_empty()).then(|| saved.to_owned()));
    }
    let is_header = |line: &str| ron::has_field(line, "format");
    let mut seen: BTreeSet<&str> = stored.lines().map(str::trim).collect();
    let mut new_lines = Vec::new();
    for line in saved.lines().map(str::trim).filter(|line| !line.is_empty() && !is_header(line)) {
        if seen.insert(line) {
            new_lines.push(line);
        }
    }
    if new_lines.is_empty() {
        return Ok(None);
    }
    Lines::new(stored, path).header::<HistoryHeader>()?;

    // A line that has no date, such as the header, stays behind the line before it.
    let mut unix_time_s = 0;
    let mut dated = Vec::new();
    for line in stored.lines().chain(new_lines) {
        unix_time_s = ron::parse::<Dated>(line, path).map_or(unix_time_s, |line| line.unix_time_s);
        dated.push((unix_time_s, line));
    }
    dated.sort_by_key(|(unix_time_s, _)| *unix_time_s);
    Ok(Some(dated.into_iter().map(|(_, line)| format!("{line}\n")).collect()))
}
