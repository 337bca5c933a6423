//! A stats table, one row a weapon or attachment, into files.

mod gaps;
mod references;
mod row_file;
mod totals;
mod write;

use std::{collections::BTreeMap, path::Path};

use super::{
    cells::Cells,
    choices::Choices,
    columns::{self, Columns, SAMPLE_ROWS, Understood},
    fields::{self, ATTACHMENT, WEAPON},
    ids,
    kind::{Kind, kind_of},
    notes::{Note, listed},
    plausible,
    quantity::{Quantity, written},
    question::Question,
    self_check::{OWN_TOTALS, USUAL_HEALTHS},
    vocabulary,
};
use crate::{
    store::{FileError, text::excerpt},
    table::{
        Row, Table,
        heading::Heading,
        json::{GROUP_COLUMN, RowKind},
    },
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
    /// That its own shots and times to kill are for.
    health: f64,
    /// The lists of a JSON file that hold something else, such as its categories.
    other_lists: Vec<String>,
}

impl StatsTable {
    /// Understands what it can. Whatever the user has to settle first is among its [`questions`](Self::questions).
    pub fn open(path: &Path, options: &Options) -> Result<Self, FileError> {
        let choices = &options.choices;
        let known = columns::known(WEAPON.iter().chain(ATTACHMENT), choices.headings());
        let mut table = Table::read_as(RowKind::Record, path, &choices.source, known)?;
        if table.headings.is_empty() {
            let is_word = |heading: &Heading| heading.key.starts_with(char::is_alphabetic);
            table = Table::read_as(RowKind::Record, path, &choices.source, is_word)?;
        }
        let kind = match options.kind {
            Some(kind) => kind,
            None => kind_of(&table, choices)?,
        };
        let columns = Columns::find(&table, kind.fields(), choices)?;
        let mut stats = Self {
            kind,
            table,
            columns,
            given_game: options.game.clone(),
            health: USUAL_HEALTHS[0],
            other_lists: Vec::new(),
        };
        stats.find_other_lists();
        stats.find_names(choices);
        if stats.rows().next().is_none() {
            stats.columns.object(stats.table.error("the table has a header but no rows"));
        }
        stats.ask_about_gaps();
        stats.settle_units();
        stats.find_health();
        stats.columns.notes.extend(Note::about_sheets(&stats.table.sheets));
        if let Some(game) = stats.game().filter(|_| !stats.is_game_stated()) {
            let note = Note::remark(format!("the game is `{}`, going by the file's name", excerpt(&game)));
            stats.columns.notes.push(note.with_remedy("--game names another"));
        }
        Ok(stats)
    }

    /// While there is one, no row can be read.
    pub fn questions(&self) -> &[Question] {
        &self.columns.questions
    }

    pub fn sheets(&self) -> &[String] {
        &self.table.sheets
    }

    pub fn has_names(&self) -> bool {
        self.columns.get("name").is_some()
    }

    /// Without the rows that only head a group, such as `Rifles`.
    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let heads_a_group = |row: &Row| matches!(row.filled()[..], [only] if vocabulary::class(only).is_some());
        let is_other =
            |row: &Row| self.list_of(row).is_some_and(|list| self.other_lists.iter().any(|other| other == list));
        self.table.data_and_totals().filter(move |row| !heads_a_group(row) && !is_other(row))
    }

    /// In JSON with several lists, the key of the one that the row is in.
    fn list_of<'a>(&self, row: &'a Row) -> Option<&'a str> {
        row.text(self.table.headings.iter().position(|heading| self.table.is_json() && heading.text == GROUP_COLUMN)?)
    }

    /// A list is of something else if none of its records has any figure or slot that a file needs.
    fn find_other_lists(&mut self) {
        let needed: Vec<usize> =
            self.kind.required().iter().filter(|id| **id != "name").filter_map(|id| self.columns.column(id)).collect();
        let mut lists: BTreeMap<String, bool> = BTreeMap::new();
        for row in self.table.data_rows().filter(|_| self.table.is_json() && !needed.is_empty()) {
            if let Some(list) = self.list_of(&row) {
                *lists.entry(list.into()).or_default() |= needed.iter().any(|column| row.text(*column).is_some());
            }
        }
        self.other_lists = lists.into_iter().filter(|(_, has_needed)| !has_needed).map(|(list, _)| list).collect();
        if !self.other_lists.is_empty() {
            let names: Vec<String> = self.other_lists.iter().map(|list| format!("`{}`", excerpt(list))).collect();
            self.columns.notes.push(Note::remark(format!("no {} are in {}", self.kind.id(), listed(&names))));
        }
    }

    fn find_health(&mut self) {
        if self.kind == Kind::Attachments || !OWN_TOTALS.iter().any(|total| self.columns.has(total)) {
            return;
        }
        let rows: Vec<Row> = self.rows().take(SAMPLE_ROWS).collect();
        let cells = rows.iter().map(|row| Cells::new(row, &self.columns));
        let weapons: Vec<_> = cells.filter_map(|cells| Some((cells.weapon(None).ok()?, cells))).collect();
        let disagreeing = |health: &f64| {
            weapons.iter().filter(|(weapon, cells)| cells.check_totals(weapon, *health).is_err()).count()
        };
        self.health = USUAL_HEALTHS.into_iter().min_by_key(disagreeing).unwrap_or(self.health);
    }

    /// If no heading is known to hold the names, they are in the first column of words.
    fn find_names(&mut self, choices: &Choices) {
        let is_refused = self.columns.is_settled("name");
        let Some(field) = fields::named(self.kind.fields(), "name").filter(|_| !is_refused) else {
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

    fn settle_units(&mut self) {
        self.columns.note_foreign_units(&self.table);
        let rows: Vec<Row> = self.table.data_rows().take(SAMPLE_ROWS).collect();
        let contexts: Vec<_> = rows.iter().map(|row| Cells::new(row, &self.columns).context).collect();
        let Columns { readings, notes, questions, .. } = &mut self.columns;
        for reading in readings.iter_mut().filter(|reading| !reading.field.quantity.units().is_empty()) {
            let without_unit = |(row, context): (&Row, &plausible::Context)| {
                let figure = reading.figure(row).ok()??;
                let is_percentage = row.text(reading.column)?.ends_with('%');
                (figure.unit.is_none() && !is_percentage && figure.value != 0.0).then_some((figure, *context))
            };
            let figures: Vec<_> = rows.iter().zip(&contexts).filter_map(without_unit).collect();
            questions.extend(plausible::doubt_percentages(&self.table, reading, &figures));
            match plausible::settle_unit(&self.table, reading, &figures) {
                Ok(note) => notes.extend(note),
                Err(question) => questions.push(question),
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
}
