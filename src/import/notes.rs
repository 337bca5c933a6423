//! What an import guessed, doubted or left out.

use std::{fmt, path::Path};

use crate::store::{FileError, text::excerpt};

/// The start of an imported file's `source`. The table's file name follows, and then each guess after a semicolon.
const SOURCE_START: &str = "Imported from ";
/// A list in a message names this many things, and counts the rest.
const MOST_LISTED: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    cause: String,
    /// The option that says otherwise.
    remedy: Option<String>,
    /// A guess changes a number, so the file's `source` tells of it too.
    is_guess: bool,
    row: Option<RowSubject>,
}

#[derive(Clone, Debug, PartialEq)]
struct RowSubject {
    name: String,
    /// Notes on one topic are told once, for their first row.
    topic: String,
    others: usize,
}

impl Note {
    pub(super) fn remark(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: None, is_guess: false, row: None }
    }

    pub(super) fn guess(cause: impl Into<String>) -> Self {
        Self { is_guess: true, ..Self::remark(cause) }
    }

    /// For a workbook with more than one. The one that was read is the first.
    pub(super) fn about_sheets(names: &[String]) -> Option<Self> {
        let names: Vec<String> = names.iter().map(|name| format!("`{}`", excerpt(name))).collect();
        let (read, others) = names.split_first().filter(|(_, others)| !others.is_empty())?;
        Some(
            Self::remark(format!("the sheet {read} was read, and not {}", listed(others)))
                .with_remedy("--sheet names another"),
        )
    }

    pub(super) fn with_remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub(super) fn about_row(self, name: String, topic: String) -> Self {
        Self { row: Some(RowSubject { name, topic, others: 0 }), ..self }
    }

    /// Adds itself to the notes, or counts itself in with the one on its topic.
    pub(super) fn add_to(self, notes: &mut Vec<Self>) {
        let topic = self.row.as_ref().map(|row| &row.topic);
        match notes.iter_mut().filter_map(|note| note.row.as_mut()).find(|row| Some(&row.topic) == topic) {
            Some(first) => first.others += 1,
            None => notes.push(self),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.row {
            Some(RowSubject { name, others: 0, .. }) => write!(f, "{name}: ")?,
            Some(RowSubject { name, others, .. }) => write!(f, "{name} (and {others} more): ")?,
            None => {}
        }
        write!(f, "{}", self.cause)?;
        self.remedy.iter().try_for_each(|remedy| write!(f, "; {remedy}"))
    }
}

/// Names the table, but not the folders above it.
pub(super) fn origin(table: &Path) -> String {
    format!("{SOURCE_START}{}", table.file_name().unwrap_or_default().to_string_lossy())
}

/// The `source` of an imported file.
pub(super) fn source<'a>(origin: &'a str, notes: impl IntoIterator<Item = &'a Note>) -> String {
    let guesses = notes.into_iter().filter(|note| note.is_guess).map(|note| note.cause.as_str());
    [origin].into_iter().chain(guesses).collect::<Vec<_>>().join("; ")
}

/// The table that a file with this `source` was imported from.
pub(super) fn table_in(source: &str) -> Option<&Path> {
    source.strip_prefix(SOURCE_START)?.split("; ").next().map(Path::new)
}

pub(super) fn listed(names: &[String]) -> String {
    match names.split_at_checked(MOST_LISTED) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// Without the file's name, which the user knows.
pub(super) fn in_words(error: &FileError) -> String {
    let line = error.line.map(|line| format!("line {line}"));
    let parts = line.into_iter().chain(error.field.clone()).chain([without_options(&error.message)]);
    parts.collect::<Vec<_>>().join(": ")
}

/// A message gives its cause, and after a semicolon the command's option that settles it. A window has controls instead.
pub(super) fn without_options(message: &str) -> String {
    let names_an_option = |clause: &&str| clause.split(' ').any(|word| word.starts_with("--"));
    let mut clauses = message.split("; ");
    let cause = clauses.next();
    cause.into_iter().chain(clauses.filter(|clause| !names_an_option(clause))).collect::<Vec<_>>().join("; ")
}
