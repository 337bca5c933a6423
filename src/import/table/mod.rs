//! A stats table, one row a weapon or attachment, into files.

mod ids;
mod references;
mod row_file;
mod totals;
mod write;

use std::path::Path;

use super::{
    cells::Cells,
    choices::Choices,
    columns::{self, Columns, SAMPLE_ROWS, Understood},
    fields::{self, ATTACHMENT, WEAPON},
    kind::{Kind, kind_of},
    notes::{Note, listed},
    plausible,
    quantity::{Quantity, written},
    vocabulary,
};
use crate::{
    store::{FileError, text::excerpt},
    table::{Row, Table, heading::Heading, json::RowKind},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub kind: Option<Kind>,
    pub choices: Choices,
    /// Blank for none. By default it is taken from a column, or else from the file's name.
    pub game: Option<String>,
}

pub(crate) struct StatsTable {
    pub kind: Kind,
    table: Table,
    columns: Columns,
    given_game: Option<String>,
}

impl StatsTable {
    /// Fails unless every column that is needed has been found, and its unit.
    pub fn read(path: &Path, options: &Options) -> Result<Self, FileError> {
        let table = Self::open(path, options)?;
        table.problem().cloned().map_or(Ok(table), Err)
    }

    /// Understands what it can. Whatever the user has to settle first is its [`problem`](Self::problem).
    pub fn open(path: &Path, options: &Options) -> Result<Self, FileError> {
        let choices = &options.choices;
        let known = columns::known(WEAPON.iter().chain(ATTACHMENT), choices.headings());
        let mut table = Table::read_as(RowKind::Record, path, known)?;
        if table.headings.is_empty() {
            let is_word = |heading: &Heading| heading.key.starts_with(char::is_alphabetic);
            table = Table::read_as(RowKind::Record, path, is_word)?;
        }
        let kind = match options.kind {
            Some(kind) => kind,
            None => kind_of(&table, choices)?,
        };
        let columns = Columns::find(&table, kind.fields(), choices)?;
        let mut stats = Self { kind, table, columns, given_game: options.game.clone() };
        stats.find_names(choices);
        stats.check_required();
        stats.settle_units();
        if let Some(game) = stats.game().filter(|_| !stats.is_game_stated()) {
            let note = Note::remark(format!("the game is `{}`, going by the file's name", excerpt(&game)));
            stats.columns.notes.push(note.with_remedy("--game names another"));
        }
        Ok(stats)
    }

    pub fn problem(&self) -> Option<&FileError> {
        self.columns.problem.as_ref()
    }

    pub fn has_names(&self) -> bool {
        self.columns.get("name").is_some()
    }

    /// Without the rows that only head a group, such as `Rifles`.
    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let heads_a_group = |row: &Row| matches!(row.filled()[..], [only] if vocabulary::class(only).is_some());
        self.table.data_and_totals().filter(move |row| !heads_a_group(row))
    }

    /// If no heading is known to hold the names, they are in the first column of words.
    fn find_names(&mut self, choices: &Choices) {
        let is_refused = choices.columns.iter().any(|(field, _)| field == "name");
        let Some(field) = fields::named(self.kind.fields(), "name").filter(|_| !self.has_names() && !is_refused) else {
            return;
        };
        let sample: Vec<Row> = self.rows().take(SAMPLE_ROWS).collect();
        let holds_words = |column: usize| {
            let has_word = |row: &Row| row.text(column).is_some() && row.number(column).is_err();
            2 * sample.iter().filter(|row| has_word(row)).count() > sample.len()
        };
        let is_it = |(column, _): &(usize, &String)| !choices.unused.contains(column) && holds_words(*column);
        let Some((column, label)) = self.columns.unused().find(is_it) else { return };
        let note =
            Note::remark(format!("the names were taken from `{label}`")).with_remedy("--map name=COLUMN names another");
        self.columns.notes.push(note);
        self.columns.add(&self.table, field, column);
    }

    fn check_required(&mut self) {
        if self.rows().next().is_none() {
            self.columns.object(self.table.error("the table has a header but no rows"));
        }
        let required = self.kind.required().iter().filter_map(|id| fields::named(self.kind.fields(), id));
        let missing: Vec<_> = required.filter(|field| self.columns.get(field.id).is_none()).collect();
        if !missing.is_empty() {
            let meanings: Vec<String> = missing.iter().map(|field| format!("the {}", field.meaning)).collect();
            let options: Vec<String> = missing.iter().map(|field| format!("--map {}=COLUMN", field.id)).collect();
            let message = format!("no column holds {}; say which with {}", meanings.join(" or "), options.join(" "));
            self.columns.object(self.table.error(message));
        }
        if self.kind == Kind::Weapons && self.columns.get("up_deg").is_none() {
            let note = Note::guess("the table gives no recoil, so there is no upward kick");
            self.columns.notes.push(note.with_remedy("--map up_deg=COLUMN reads one"));
        }
    }

    fn settle_units(&mut self) {
        self.columns.note_foreign_units(&self.table);
        let rows: Vec<Row> = self.table.data_rows().take(SAMPLE_ROWS).collect();
        let contexts: Vec<_> = rows.iter().map(|row| Cells::new(row, &self.columns).context).collect();
        let Columns { readings, notes, problem, .. } = &mut self.columns;
        for reading in readings.iter_mut().filter(|reading| !reading.field.quantity.units().is_empty()) {
            let without_unit = |(row, context): (&Row, &plausible::Context)| {
                let figure = reading.figure(row).ok()??;
                let is_percentage = row.text(reading.column)?.ends_with('%');
                (figure.unit.is_none() && !is_percentage && figure.value != 0.0).then_some((figure, *context))
            };
            let figures: Vec<_> = rows.iter().zip(&contexts).filter_map(without_unit).collect();
            notes.extend(plausible::doubt_percentages(reading, &figures));
            match plausible::settle_unit(reading, &figures) {
                Ok(note) => notes.extend(note),
                Err(question) => *problem = problem.take().or(Some(self.table.error(question))),
            }
        }
    }

    pub fn understood(&self) -> Vec<Understood> {
        self.columns.understood(&self.table, |row, reading| {
            let cells = Cells::new(row, &self.columns);
            let quantity = reading.field.quantity;
            if quantity == Quantity::Class {
                return cells.context.class.map(|class| class.id().to_owned());
            }
            let is_settled = quantity.is_numeric() && (quantity.units().is_empty() || !reading.unit.is_empty());
            let figure = reading.figure(row).ok()?.filter(|_| is_settled)?;
            let value = cells.raw(reading.field.id).ok()??;
            (value != figure.value || figure.is_first_of_several).then(|| written(value, quantity.own_unit()))
        })
    }

    /// The game of the rows that name none themselves.
    pub fn game(&self) -> Option<String> {
        let path = &self.table.path;
        let game = self.given_game.clone().or_else(|| ids::game_in_name(path).filter(|_| ids::names_its_game(path)))?;
        Some(game.trim().to_owned()).filter(|game| !game.is_empty())
    }

    fn is_game_stated(&self) -> bool {
        self.given_game.is_some() || self.columns.get("game").is_some()
    }

    /// The note that lists the columns that nothing is read from.
    pub fn unused_columns(&self) -> Option<Note> {
        let is_headed = |column: usize| self.table.headings.get(column).is_some_and(|heading| !heading.text.is_empty());
        let unused = self.columns.unused().filter(|(column, _)| is_headed(*column));
        let labels: Vec<String> = unused.map(|(_, label)| label.clone()).collect();
        (!labels.is_empty()).then(|| Note::remark(format!("these columns were not used: {}", listed(&labels))))
    }
}
