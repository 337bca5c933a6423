//! The cells of one row of a stats table, by field and in the fields' own units.

use std::cell::RefCell;

use super::{columns::Columns, notes::Note, plausible::Context, quantity::Quantity, vocabulary};
use crate::{
    store::{Bounded, Check, FileError, text::excerpt},
    table::{Row, heading::key},
};

pub(super) type Cell<T> = Result<Option<T>, FileError>;

pub(super) struct Cells<'a> {
    pub row: &'a Row<'a>,
    pub columns: &'a Columns,
    pub context: Context,
    notes: RefCell<Vec<Note>>,
}

impl<'a> Cells<'a> {
    pub fn new(row: &'a Row<'a>, columns: &'a Columns) -> Self {
        let quietly = |field| {
            let reading = columns.get(field)?;
            reading.convert(&reading.figure(row).ok()??, None)
        };
        let nearest_band = || columns.bands.iter().find_map(|band| row.number(band.column).ok()?);
        let context = Context {
            class: columns.column("class").and_then(|column| vocabulary::class(row.text(column)?)),
            magazine: quietly("magazine"),
            body_damage: quietly("near").or_else(nearest_band),
        };
        Self { row, columns, context, notes: RefCell::default() }
    }

    pub fn into_notes(self) -> Vec<Note> {
        self.notes.into_inner()
    }

    /// Of all the rows with a note on one topic, only the first is named.
    pub fn note(&self, topic: &str, note: Note) {
        let name = self.text("name").map_or_else(|| self.row.place(), excerpt);
        self.notes.borrow_mut().push(note.about_row(name, topic.to_owned()));
    }

    pub fn text(&self, field: &str) -> Option<&str> {
        self.row.text(self.columns.column(field)?)
    }

    pub fn error(&self, field: &str, message: impl Into<String>) -> FileError {
        match self.columns.column(field) {
            Some(column) => self.row.error_in(column, message),
            None => self.row.error(message).in_field(field),
        }
    }

    /// Not yet held to the limits of its type.
    pub fn raw(&self, field: &str) -> Cell<f64> {
        let Some((reading, text)) = self.columns.get(field).zip(self.text(field)) else { return Ok(None) };
        // A spreadsheet shows 1.5 as `150%`, so the sign cannot just be dropped.
        if text.ends_with('%') && reading.unit != "%" {
            let plain = if reading.field.quantity == Quantity::Change { "0.8 for −20 %" } else { "1.5 for 150 %" };
            return Err(self.error(field, format!("this is not a percentage; write it as a plain number, {plain}")));
        }
        let Some(figure) = reading.figure(self.row)? else { return Ok(None) };
        if figure.is_first_of_several {
            let cause =
                format!("`{}` has several figures, `{}`, of which the first was taken", reading.label, excerpt(text));
            self.note(&format!("several {field}"), Note::guess(cause));
        }
        let value = reading.convert(&figure, self.context.body_damage);
        if let Some(value) = value.filter(|value| !self.context.allows(reading.field, *value)) {
            self.note(&format!("implausible {field}"), self.context.doubt(reading, value));
        }
        Ok(value)
    }

    pub fn bounded<T: Bounded>(&self, field: &str, value: Option<f64>) -> Cell<T> {
        let explain = |why| match self.columns.get(field).filter(|reading| !reading.unit.is_empty()) {
            Some(_) => {
                self.error(field, format!("{why}; if it is in another unit, give that with --unit {field}=UNIT"))
            }
            None => self.error(field, why),
        };
        value.map(|value| T::new(value).map_err(explain)).transpose()
    }

    pub fn number<T: Bounded>(&self, field: &str) -> Cell<T> {
        self.bounded(field, self.raw(field)?)
    }

    /// For columns in which 0 stands for "none".
    pub fn nonzero<T: Bounded>(&self, field: &str) -> Cell<T> {
        self.bounded(field, self.raw(field)?.filter(|value| *value != 0.0))
    }

    pub fn needed<T>(&self, field: &str, what: &str, value: Option<T>) -> Result<T, FileError> {
        let name = self.text("name").map_or("this row".to_owned(), excerpt);
        value.ok_or_else(|| self.error(field, format!("{name} has no {what}")))
    }

    pub fn choice<T: Copy>(&self, field: &str, choices: &[(&str, T)]) -> Cell<T> {
        let Some(text) = self.text(field) else { return Ok(None) };
        let found = choices.iter().find(|(name, _)| *name == key(text));
        found.map(|(_, choice)| Some(*choice)).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            self.error(field, format!("`{}` is not one of {}", excerpt(text), names.join(", ")))
        })
    }

    pub fn checked<T: Check>(&self, value: T) -> Result<T, FileError> {
        value.check().map_err(|why| self.row.error(why))?;
        Ok(value)
    }
}
