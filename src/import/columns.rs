//! Which column of a table holds which field, and in which unit.

use std::collections::HashSet;

use super::{
    falloff::Band,
    fields::{Field, POINTS},
    notes::Note,
    quantity::{Quantity, Scale, in_words},
    question::{Answer, Labelled, Question},
};
use crate::{
    store::{FileError, text::excerpt},
    table::{
        Row, Table,
        heading::{Heading, key},
        unit::{Dimension, Unit},
    },
};

/// What a column holds is judged by this many rows.
pub(super) const SAMPLE_ROWS: usize = 200;
/// A question offers no more columns than this for one field.
pub(super) const MOST_OFFERED: usize = 6;
/// A damage with one of these in its heading is not that of the same hit further away.
const OTHER_HITS: [&str; 9] = ["head", "crit", "leg", "arm", "limb", "chest", "stomach", "melee", "damageper"];

/// Who says what unit a column is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Authority {
    User,
    Heading,
    Nobody,
}

/// A field, and the column that it is read from.
#[derive(Clone)]
pub(super) struct Reading {
    pub field: &'static Field,
    pub column: usize,
    pub label: String,
    /// Empty for a field without units, and while two are equally likely.
    pub unit: String,
    pub authority: Authority,
}

/// One number of a cell.
pub(super) struct CellNumber {
    pub value: f64,
    /// The unit that the cell itself names.
    pub unit: Option<String>,
    /// The cell has more, as in `18/20/25` or `30+1`.
    pub is_first_of_several: bool,
}

impl Reading {
    pub fn figure(&self, row: &Row) -> Result<Option<CellNumber>, FileError> {
        row.text(self.column).map(|cell| self.figure_in(row, cell)).transpose()
    }

    /// `cell` may be a part of the row's.
    pub fn figure_in(&self, row: &Row, cell: &str) -> Result<CellNumber, FileError> {
        let quantity = self.field.quantity;
        let converts =
            |unit: Unit| quantity.could_be_in(unit) || quantity.convert(1.0, Scale::Unit(unit), None).is_some();
        let is_unit = |name: &str| Unit::named(name).is_some_and(|u| converts(u) || u.dimension == Dimension::Count);
        let read = |text, is_first_of_several| {
            let (value, unit) = row.figure(self.column, text, is_unit)?;
            let unit = unit.filter(|name| Unit::named(name).is_some_and(converts));
            Ok(CellNumber { value, unit, is_first_of_several })
        };
        read(cell, false).or_else(|error: FileError| match cell.split_once(['/', '+', '(', '|']) {
            Some((first, rest)) if rest.contains(|c: char| c.is_ascii_digit()) && quantity != Quantity::Position => {
                read(first, true).map_err(|_| error)
            }
            _ => Err(error),
        })
    }

    /// The figure's own unit, or else the column's.
    pub fn scale(&self, figure: &CellNumber) -> Scale {
        Scale::named(figure.unit.as_ref().unwrap_or(&self.unit)).unwrap_or(Scale::Factor(1.0))
    }

    /// In the field's own unit.
    pub fn convert(&self, figure: &CellNumber, body_damage: Option<f64>) -> Option<f64> {
        match self.scale(figure) {
            Scale::Factor(1.0) => Some(figure.value),
            scale => self.field.quantity.convert(figure.value, scale, body_damage),
        }
    }
}

/// A column as it was understood, for the user to check.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Understood {
    pub label: String,
    pub field: Option<&'static Field>,
    /// Empty for a field without units, and while two are equally likely.
    pub unit: String,
    /// One of its cells, and what that comes to if it is converted.
    pub sample: String,
}

/// Tells the headings that one of these fields could go by, or that the user has named.
pub(super) fn known<'a>(
    fields: impl IntoIterator<Item = &'a Field>,
    named: impl IntoIterator<Item = &'a str>,
) -> impl Fn(&Heading) -> bool {
    let names = fields.into_iter().flat_map(Field::all_names).map(key);
    let keys: HashSet<String> = names.chain(named.into_iter().map(key)).collect();
    move |heading| heading.loose_keys(&|_| true).iter().any(|(_, key)| keys.contains(key))
}

#[derive(Clone)]
pub(super) struct Spare {
    pub column: usize,
    pub key: String,
    pub has_numbers: bool,
}

#[derive(Clone, Default)]
pub(super) struct Columns {
    pub readings: Vec<Reading>,
    /// Two or more, or none.
    pub bands: Vec<Band>,
    /// The fields whose column is only a guess, or that change no shot. A bad cell in one costs a row only that figure.
    pub dispensable: Vec<&'static str>,
    pub notes: Vec<Note>,
    /// What the user has to settle before any row is read.
    pub questions: Vec<Question>,
    pub labels: Vec<String>,
    /// What the user gives for rows that lack a field.
    pub supplied: Vec<(&'static str, String)>,
    /// The fields that the user has said no column holds.
    pub refused: Vec<&'static str>,
    /// The columns that nothing is read from, though something could be.
    pub spare: Vec<Spare>,
}

impl Columns {
    pub fn get(&self, field: &str) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.field.id == field)
    }

    pub fn column(&self, field: &str) -> Option<usize> {
        self.get(field).map(|reading| reading.column)
    }

    pub fn get_mut(&mut self, field: &str) -> Option<&mut Reading> {
        self.readings.iter_mut().find(|reading| reading.field.id == field)
    }

    /// Whether a column or the user gives the field.
    pub fn has(&self, field: &str) -> bool {
        let is_banded = !self.bands.is_empty() && ["near", "far"].contains(&field);
        is_banded || self.get(field).is_some() || self.supplied.iter().any(|(id, _)| *id == field)
    }

    pub fn is_in_question(&self, field: &str) -> bool {
        let mut answers = self.questions.iter().flat_map(|question| &question.answers);
        answers.any(|answer| matches!(answer, Answer::Column(asked, _) if asked.id == field))
    }

    /// Whether there is nothing more to ask about where the field is.
    pub fn is_settled(&self, field: &str) -> bool {
        self.has(field) || self.refused.contains(&field) || self.is_in_question(field)
    }

    pub fn offer(&self, field: &'static Field, column: usize) -> Answer {
        let label = self.labels[column].clone();
        let is_unique = self.labels.iter().filter(|other| other.eq_ignore_ascii_case(&label)).count() == 1;
        Answer::Column(field, Labelled { column, label, is_unique })
    }

    /// The spare columns whose headings hint at the field.
    pub fn likely_offers(&self, field: &'static Field) -> Vec<Answer> {
        let is_likely = |spare: &&Spare| {
            // The `mag` in `damage` is none.
            let is_in_heading = |hint: &&str| {
                spare.key.matches(hint).count() > usize::from(*hint == "mag" && spare.key.contains("damage"))
            };
            let is_of_another_hit =
                field.id.starts_with("far") && OTHER_HITS.iter().any(|word| spare.key.contains(word));
            !is_of_another_hit
                && spare.has_numbers == field.quantity.is_numeric()
                && field.hints.iter().any(is_in_heading)
        };
        let spare = self.spare.iter().filter(is_likely).filter(|_| self.get(field.id).is_none());
        spare.take(MOST_OFFERED).map(|spare| self.offer(field, spare.column)).collect()
    }

    /// Those, or else any column.
    pub fn offers(&self, field: &'static Field) -> Vec<Answer> {
        let likely = self.likely_offers(field);
        let could_be_any =
            likely.is_empty() && self.get(field.id).is_none() && self.spare.iter().any(|spare| spare.has_numbers);
        if could_be_any { vec![Answer::AnyColumn(field)] } else { likely }
    }

    /// The readings without these fields.
    pub fn without(&self, fields: &[&str]) -> Self {
        let readings = self.readings.iter().filter(|reading| !fields.contains(&reading.field.id)).cloned().collect();
        Self { readings, ..self.clone() }
    }

    /// On the user's word. Tells whether any column holds the field.
    pub fn set_unit(&mut self, field: &str, unit: &str) -> bool {
        let Some(reading) = self.get_mut(field) else { return false };
        reading.unit = reading.field.quantity.spelling(unit);
        reading.authority = Authority::User;
        true
    }

    pub fn object(&mut self, problem: impl Into<Question>) {
        self.questions.push(problem.into());
    }

    pub fn add(&mut self, table: &Table, field: &'static Field, column: usize) {
        let quantity = field.quantity;
        let heading = table.headings.get(column);
        let label = self.labels.get(column).cloned().unwrap_or_else(|| format!("column {}", column + 1));
        let stated = heading.and_then(Heading::stated_unit);
        let is_in_brackets = heading.is_some_and(|heading| stated == Some(&heading.unit));
        let is_usable = |name: &&str| {
            let converts = |unit| is_in_brackets && quantity.convert(1.0, Scale::Unit(unit), None).is_some();
            Unit::named(name).is_some_and(|unit| quantity.could_be_in(unit) || converts(unit))
        };
        let (unit, authority) = match (stated.filter(is_usable), heading) {
            (Some(unit), _) => (quantity.spelling(unit), Authority::Heading),
            (None, Some(heading)) => (quantity.likely_unit(heading).to_owned(), Authority::Nobody),
            (None, None) => (quantity.own_unit().to_owned(), Authority::Nobody),
        };
        self.spare.retain(|spare| spare.column != column);
        self.readings.push(Reading { field, column, label, unit, authority });
    }

    /// For each column whose heading names a unit that its field cannot be in.
    pub fn note_foreign_units(&mut self, table: &Table) {
        for Reading { field, column, label, unit, authority } in &self.readings {
            let Some(heading) = table.headings.get(*column) else { continue };
            let names_a_unit = Unit::named(&heading.unit).is_some() || heading.text.ends_with('%');
            if *authority == Authority::Nobody && names_a_unit && !unit.is_empty() {
                let cause =
                    format!("`{label}` is not in a unit of {}, and was read as {}", field.meaning, in_words(unit));
                self.notes.push(Note::remark(cause).with_remedy(format!("--unit {}=SIZE converts it", field.id)));
            }
        }
    }

    fn field_in(&self, column: usize) -> Option<&'static Field> {
        let reading = self.readings.iter().find(|reading| reading.column == column);
        let is_in_band = self.bands.iter().any(|band| band.columns().contains(&column));
        reading.map(|reading| reading.field).or(is_in_band.then_some(&POINTS))
    }

    /// Each with its place.
    pub fn unused(&self) -> impl Iterator<Item = (usize, &String)> {
        self.labels.iter().enumerate().filter(|(column, _)| self.field_in(*column).is_none())
    }

    /// `converted` says what a row's cell comes to, if that is not plain to see.
    pub fn understood(&self, table: &Table, converted: impl Fn(&Row, &Reading) -> Option<String>) -> Vec<Understood> {
        let sample: Vec<Row> = table.data_rows().take(SAMPLE_ROWS).collect();
        let describe = |(column, label): (usize, &String)| {
            let reading = self.readings.iter().find(|reading| reading.column == column);
            // A 0 says little about a column, and every pattern starts with one.
            let filled = || sample.iter().filter_map(|row| Some((row, row.text(column)?)));
            let cell = filled().find(|(_, text)| !text.trim_matches(['0', '.', ',']).is_empty()).or(filled().next());
            let sample = cell.map(|(row, text)| match reading.and_then(|reading| converted(row, reading)) {
                Some(value) => format!("{} → {value}", excerpt(text)),
                None => excerpt(text),
            });
            Understood {
                label: label.clone(),
                field: self.field_in(column),
                unit: reading.map(|reading| reading.unit.clone()).unwrap_or_default(),
                sample: sample.unwrap_or_default(),
            }
        };
        self.labels.iter().enumerate().map(describe).collect()
    }
}
