//! A stats table, one row a weapon or attachment, into files.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{
    cells::Cells,
    choices::Choices,
    columns::{self, Columns, SAMPLE_ROWS, Understood},
    fields::{self, ATTACHMENT, WEAPON},
    ids::{self, Ids, Yield},
    kind::{Kind, kind_of},
    notes::{self, Note, listed},
    plausible,
    quantity::{Quantity, written},
    references::References,
    row_file::RowFile,
    totals::Totals,
    vocabulary,
};
use crate::{
    platform::files,
    store::{
        FileError,
        heading::Heading,
        json::RowKind,
        table::{Row, Table},
        text::{excerpt, slug},
        write::{self, Existing},
    },
    weapon::{AttachmentFile, Item, WeaponFile, catalogue::ATTACHMENTS_FOLDER, file::Shape},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub kind: Option<Kind>,
    pub choices: Choices,
    /// Blank for none. By default it is taken from a column, or else from the file's name.
    pub game: Option<String>,
}

/// What an import did, or would do.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    pub written: usize,
    /// How many of the good rows have a file of their id in the folder already.
    pub occupied: usize,
    pub notes: Vec<Note>,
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

    /// What goes before a row's id if another game has that.
    fn id_prefix(&self, file: &RowFile) -> Option<String> {
        let by_name = || ids::game_in_name(&self.table.path).filter(|_| self.given_game.is_none());
        file.game().map(str::to_owned).or_else(by_name)
    }

    /// Where the files go, below a weapons folder.
    pub fn destination(&self, folder: &Path) -> PathBuf {
        match self.kind {
            Kind::Weapons => folder.into(),
            Kind::Attachments => folder.join(ATTACHMENTS_FOLDER),
        }
    }

    /// Writes a file for each good row, and tells `on_problem` of each other one.
    pub fn write(
        &self,
        folder: &Path,
        existing: Existing,
        on_problem: impl FnMut(FileError),
    ) -> Result<Summary, FileError> {
        let destination = self.destination(folder);
        files::create_folder(&destination).map_err(|error| FileError::io(&destination, &error))?;
        let store = |item: Item, path: &Path| write::atomically(path, item.to_text().as_bytes(), existing);
        self.run(folder, existing, store, on_problem)
    }

    /// All that [`write`](Self::write) does, with `store` in place of the writing.
    pub fn run(
        &self,
        folder: &Path,
        existing: Existing,
        mut store: impl FnMut(Item, &Path) -> Result<(), FileError>,
        mut on_problem: impl FnMut(FileError),
    ) -> Result<Summary, FileError> {
        let yields = match (existing, self.is_game_stated()) {
            (Existing::Keep, true) => Yield::ToAllOthers,
            (Existing::Keep, false) | (Existing::Replace, true) => Yield::ToOtherGames,
            // A game that is only guessed from the file's name does not stand against the order to replace.
            (Existing::Replace, false) => Yield::ToNone,
        };
        let references = self.references(folder, yields)?;
        let mut ids = Ids::new(&self.destination(folder))?;
        let mut summary = Summary { notes: self.columns.notes.clone(), ..Summary::default() };
        let mut import = |(file, mut notes): (Option<RowFile>, Vec<Note>)| {
            if let Some(mut file) = file {
                let game = self.id_prefix(&file);
                let place = ids.place(file.name(), game.as_deref(), yields);
                summary.occupied += usize::from(place.is_occupied);
                if place.is_occupied && existing == Existing::Keep {
                    let message = "already exists; --force replaces it, and --game NAME keeps another game's apart";
                    return Err(FileError { message: message.into(), ..write::in_the_way(&place.path) });
                }
                notes.extend(place.yielded.map(|plain| {
                    let cause = format!("its id is `{}`, since `{plain}` is not this game's", place.id);
                    Note::remark(cause).about_row(excerpt(file.name()), "id".into())
                }));
                if let RowFile::Attachment(attachment) = &mut file {
                    references.resolve(attachment, game.as_deref());
                }
                store(file.into_item(&place.id), &place.path)?;
                summary.written += 1;
            }
            for note in notes {
                note.add_to(&mut summary.notes);
            }
            Ok(())
        };
        for read in self.files() {
            read.and_then(&mut import).unwrap_or_else(&mut on_problem);
        }
        Ok(summary)
    }

    /// Each row's file and notes. A row of totals has only a note.
    fn files(&self) -> impl Iterator<Item = Result<(Option<RowFile>, Vec<Note>), FileError>> {
        let mut totals = Totals::new(&self.columns);
        self.rows().map(move |row| {
            let (adds_up, read) = (totals.are_in(&row), self.read_row(&row));
            if !row.is_labelled_total() {
                return read.map(|(file, notes)| (Some(file), notes));
            }
            let (file, mut notes, cause) = match read {
                Ok((file, notes)) if !adds_up => (Some(file), notes, "it was imported, since it is no row of totals"),
                _ => (None, Vec::new(), "it was left out as a row of totals"),
            };
            let label = format!("`{}` at {}", excerpt(row.filled()[0]), row.place());
            notes.push(Note::remark(cause).about_row(label, cause.into()));
            Ok((file, notes))
        })
    }

    /// A row may conflict with a later one, so all their ids are worked out first.
    fn references(&self, folder: &Path, yields: Yield) -> Result<References, FileError> {
        let mut rows: HashMap<String, Vec<String>> = HashMap::new();
        if self.columns.get("conflicts").is_some() {
            let mut ids = Ids::new(&self.destination(folder))?;
            for file in self.files().flatten().filter_map(|(file, _)| file) {
                let place = ids.place(file.name(), self.id_prefix(&file).as_deref(), yields);
                rows.entry(slug(file.name())).or_default().push(place.id);
            }
        }
        Ok(References { weapons: Ids::new(folder)?, rows })
    }

    /// The note that lists the columns that nothing is read from.
    pub fn unused_columns(&self) -> Option<Note> {
        let is_headed = |column: usize| self.table.headings.get(column).is_some_and(|heading| !heading.text.is_empty());
        let unused = self.columns.unused().filter(|(column, _)| is_headed(*column));
        let labels: Vec<String> = unused.map(|(_, label)| label.clone()).collect();
        (!labels.is_empty()).then(|| Note::remark(format!("these columns were not used: {}", listed(&labels))))
    }

    fn read_row(&self, row: &Row) -> Result<(RowFile, Vec<Note>), FileError> {
        row.check_width()?;
        let cells = Cells::new(row, &self.columns);
        let game = cells.text("game").filter(|_| self.given_game.is_none()).map(str::to_owned).or_else(|| self.game());
        let origin = cells.text("source").map_or_else(|| notes::origin(&self.table.path), str::to_owned);
        // Battlefield 3 draws a shot's distance from the aim uniformly.
        let shape = self.table.headings.iter().any(|heading| heading.key == "adsstandbasemin").then_some(Shape::Radial);
        let mut file = match self.kind {
            Kind::Weapons => RowFile::Weapon(Box::new(WeaponFile { game, ..cells.weapon(shape)? })),
            Kind::Attachments => RowFile::Attachment(Box::new(AttachmentFile { game, ..cells.attachment()? })),
        };
        let notes = cells.into_notes();
        file.set_source(notes::source(&origin, self.columns.notes.iter().chain(&notes)));
        Ok((file, notes))
    }
}
