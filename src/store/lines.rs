//! Files that grow: one RON value a line, so that a crash costs at most the last line.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::{
    FileError, ron,
    text::{self, GAP, Limit},
};

/// The text of a file whose lines stand each by itself, so that those after a power cut are as good as those before.
pub(crate) fn read_across_gaps(path: &Path, limit: Limit) -> Result<String, FileError> {
    Ok(text::read_with_gaps(path, limit)?.replace(GAP, ""))
}

/// Reads the values of such a file in order.
pub(crate) struct Lines<'a> {
    lines: std::iter::Enumerate<std::str::SplitInclusive<'a, char>>,
    file: &'a Path,
    /// The last line has no line end and is not a whole value.
    pub cut_short: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, file: &'a Path) -> Self {
        Self { lines: text.split_inclusive('\n').enumerate(), file, cut_short: false }
    }

    /// The first value, which carries the format number.
    pub fn header<T: DeserializeOwned>(&mut self) -> Result<T, FileError> {
        let header = self.read();
        let problem = if self.cut_short { "the first line is cut short" } else { "the file is empty" };
        header.unwrap_or_else(|| Err(FileError::new(self.file, problem)))
    }

    pub fn read<T: DeserializeOwned>(&mut self) -> Option<Result<T, FileError>> {
        let (index, line) = self.lines.find(|(_, line)| !line.trim().is_empty() && !line.starts_with("//"))?;
        let value = ron::parse(line, self.file).map_err(|error| error.on_line(index + 1));
        self.cut_short = value.is_err() && !line.ends_with('\n');
        if self.cut_short { None } else { Some(value) }
    }
}
