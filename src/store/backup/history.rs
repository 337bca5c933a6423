//! Merges a backup's training history into the stored one.

use std::{collections::BTreeSet, path::Path};

use serde::Deserialize;

use crate::store::{FileError, Format, lines::Lines, ron};

/// The first line of a history.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    #[serde(rename = "format")]
    _format: Format,
}

/// The one field of a history's line that decides its place.
#[derive(Deserialize)]
struct Dated {
    unix_time_s: u64,
}

/// Both histories as one, oldest first, since the trend is taken from the last lines. `None` if nothing is new.
pub(super) fn merged(stored: &str, saved: &str, path: &Path) -> Result<Option<String>, FileError> {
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
    Lines::new(stored, path).header::<Header>()?;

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
