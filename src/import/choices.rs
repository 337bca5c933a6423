//! What the user says about a table's columns, with `--map`, `--unit` and `--set` or in the window.

use super::{
    fields::{self, ATTACHMENT, Field, Fields, PATTERN, WEAPON},
    quantity::Scale,
};
use crate::{
    store::{
        numeral::typed,
        text::{excerpt, nearest},
    },
    table::Source,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Column {
    /// A heading or, if no heading is that, a number counted from 1.
    Named(String),
    /// Counted from 0.
    At(usize),
    /// The field is not read.
    None,
}

/// Fields go by any of their exact names. Those that the table's kind lacks are passed over.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Choices {
    pub columns: Vec<(String, Column)>,
    pub units: Vec<(String, String)>,
    /// Columns that are not read, whatever their headings say.
    pub unused: Vec<usize>,
    /// For the rows that have none of their own, in each field's own unit.
    pub values: Vec<(String, String)>,
    pub source: Source,
}

impl Choices {
    /// Gives a column this meaning in place of the one it had, or none.
    pub fn assign(&mut self, column: usize, field: Option<&Field>) {
        let is_replaced = |id: &String| field.is_some_and(|field| field.id == id);
        let (dropped, kept): (Vec<_>, Vec<_>) =
            self.columns.drain(..).partition(|(id, held)| is_replaced(id) || *held == Column::At(column));
        self.columns = kept;
        self.units.retain(|(id, _)| !is_replaced(id) && dropped.iter().all(|(other, _)| other != id));
        self.unused.retain(|unused| *unused != column);
        match field {
            Some(field) => self.columns.push((field.id.to_owned(), Column::At(column))),
            None => self.unused.push(column),
        }
    }

    pub fn leave_out(&mut self, field: &Field) {
        self.columns.push((field.id.to_owned(), Column::None));
    }

    /// In place of any value that the field had.
    pub fn supply(&mut self, field: &Field, value: Option<String>) {
        self.values.retain(|(id, _)| id != field.id);
        self.values.extend(value.map(|value| (field.id.to_owned(), value)));
    }

    /// Also ties the field to its column, so that the unit cannot pass to another.
    pub fn set_unit(&mut self, column: usize, field: &Field, unit: &str) {
        self.assign(column, Some(field));
        self.units.push((field.id.to_owned(), unit.to_owned()));
    }

    pub(super) fn headings(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter_map(|(_, column)| match column {
            Column::Named(name) => Some(name.as_str()),
            Column::At(_) | Column::None => None,
        })
    }
}

impl Field {
    /// For a value that the user types. A list of numbers has slashes between them.
    pub fn check_value(&self, value: &str) -> Result<(), String> {
        match value.split('/').map(typed).find_map(Result::err).filter(|_| self.quantity.is_numeric()) {
            _ if value.trim().is_empty() => Err(format!("give a value for `{}`", self.id)),
            Some(why) => Err(why.to_string()),
            None if self.quantity.is_numeric() && self.id != "distances_m" && value.contains('/') => {
                Err(format!("`{}` takes one number", self.id))
            }
            None => Ok(()),
        }
    }
}

/// The fields that one command's options can name.
#[derive(Clone, Copy)]
pub(crate) struct Nameable(&'static [Fields]);

impl Nameable {
    pub const IN_TABLE: Self = Self(&[WEAPON, ATTACHMENT]);
    pub const IN_PATTERN: Self = Self(&[PATTERN]);

    /// Reads one `--map field=column`.
    pub fn mapping(self, text: &str) -> Result<(String, Column), String> {
        let (field, column) = self.split(text, "FIELD=COLUMN, for example rpm=Cadence")?;
        Ok((field, if column.is_empty() { Column::None } else { Column::Named(column) }))
    }

    /// Reads one `--unit field=unit`.
    pub fn unit(self, text: &str) -> Result<(String, String), String> {
        let (name, unit) = self.split(text, "FIELD=UNIT, for example rpm=rounds/s")?;
        let quantities = || self.0.iter().filter_map(|all| fields::named(all, &name)).map(|field| field.quantity);
        let fits = match Scale::named(&unit) {
            Some(Scale::Unit(unit)) => quantities().any(|quantity| quantity.could_be_in(unit)),
            Some(Scale::Factor(_)) => quantities().any(|quantity| quantity.is_numeric()),
            None => false,
        };
        match quantities().map(|quantity| quantity.units()).find(|units| !units.is_empty()) {
            _ if fits => Ok((name, unit)),
            Some(units) => Err(format!("`{name}` is in {}, or in a unit whose size is a number", units.join(", "))),
            None => Err(format!("`{name}` has no unit to choose")),
        }
    }

    /// Reads one `--set field=value`.
    pub fn value(self, text: &str) -> Result<(String, String), String> {
        let (name, value) = self.split(text, "FIELD=VALUE, for example magazine=30")?;
        self.0.iter().find_map(|all| fields::named(all, &name)).map_or(Ok(()), |field| field.check_value(&value))?;
        Ok((name, value))
    }

    fn split(self, text: &str, form: &str) -> Result<(String, String), String> {
        let (field, rest) = text.split_once('=').ok_or_else(|| format!("write it as {form}"))?;
        let field = field.trim();
        if self.0.iter().any(|all| fields::named(all, field).is_some()) {
            return Ok((field.to_owned(), rest.trim().to_owned()));
        }
        let names = self.0.iter().flat_map(|all| all.iter()).flat_map(Field::exact_names);
        Err(format!("no field is called `{}`; did you mean `{}`?", excerpt(field), nearest(field, names).unwrap_or("")))
    }
}
