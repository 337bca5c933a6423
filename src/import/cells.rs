//! The cells of one row of a stats table, by field and in the fields' own units.

use std::cell::RefCell;

use super::{
    columns::{CellNumber, Columns},
    notes::Note,
    plausible::Context,
    quantity::Quantity,
    vocabulary,
};
use crate::{
    store::{Bounded, Check, FileError, numeral::typed, text::excerpt},
    table::{Row, heading::key},
    weapon::Class,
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
        let nearest_band = || columns.bands.iter().find_map(|band| Some(band.points(row).ok()?.first()?.1));
        let own_class = columns.column("class").and_then(|column| row.text(column));
        let supplied_class = columns.supplied.iter().find(|(id, _)| *id == "class").map(|(_, value)| value.as_str());
        let context = Context {
            class: own_class.or(supplied_class).and_then(vocabulary::class),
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
        self.own_text(field).or_else(|| self.supplied(field))
    }

    fn own_text(&self, field: &str) -> Option<&str> {
        self.row.text(self.columns.column(field)?)
    }

    /// What the user gives goes only to the rows that it can mean.
    fn supplied(&self, field: &str) -> Option<&str> {
        let is_meant = match field {
            "pellets" => matches!(self.context.class, Some(Class::Shotgun)) || !self.columns.has("class"),
            "far" | "far_share" => self.text("falloff_start_m").or(self.text("falloff_end_m")).is_some(),
            _ => true,
        };
        self.columns.supplied.iter().find(|(id, _)| *id == field && is_meant).map(|(_, value)| value.as_str())
    }

    /// The figures of a cell such as `26/19/15` or `26-15`, in the field's own unit. It is empty unless all can be read.
    pub fn several(&self, field: &str) -> Vec<f64> {
        let figure = |text: &str| match self.columns.get(field).filter(|_| self.own_text(field).is_some()) {
            Some(reading) => reading.convert(&reading.figure_in(self.row, text.trim()).ok()?, None),
            None => typed(text).ok(),
        };
        // No damage or distance is negative, so there a dash is no sign.
        let marks: &[char] =
            if ["near", "distances_m"].contains(&field) { &['/', '|', '-', '–', '>', '→'] } else { &['/'] };
        self.text(field).and_then(|text| text.split(marks).map(figure).collect()).unwrap_or_default()
    }

    pub fn error(&self, field: &str, message: impl Into<String>) -> FileError {
        match self.columns.column(field) {
            Some(column) => self.row.error_in(column, message),
            None => self.row.error(message).in_field(field),
        }
    }

    /// Not yet held to the limits of its type.
    pub fn raw(&self, field: &str) -> Cell<f64> {
        let Some((reading, text)) = self.columns.get(field).zip(self.own_text(field)) else {
            return Ok(self.several(field).first().copied());
        };
        let Some(mut figure) = reading.figure(self.row)? else { return Ok(None) };
        // A spreadsheet shows 1.5 as `150%`, and a game's own words for it are `+50%`.
        match reading.field.quantity {
            _ if !text.ends_with('%') => {}
            Quantity::Change if reading.unit == "×" && !text.starts_with(['+', '-', '−']) => {
                figure = CellNumber { value: figure.value / 100.0, unit: None, ..figure };
            }
            Quantity::Change => figure.unit = Some("%".into()),
            Quantity::Ratio | Quantity::Head => {
                let whole = if text.starts_with(['+', '-', '−']) { 100.0 } else { 0.0 };
                figure = CellNumber { value: whole + figure.value, unit: Some("%".into()), ..figure };
            }
            _ => return Err(self.error(field, "this is not a percentage; write it as a plain number")),
        }
        if figure.is_first_of_several && field != "near" {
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
