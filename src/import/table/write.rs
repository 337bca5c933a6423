//! Each row of a table of stats into a file with an id of its own.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use super::{StatsTable, references::References, row_file::RowFile, totals::Totals};
use crate::{
    import::{
        cells::Cells,
        ids::{self, Ids, YieldTo},
        kind::Kind,
        notes::{self, Note},
        question::Question,
        results,
    },
    platform::files,
    store::{
        FileError,
        text::{excerpt, slug},
        write::{self, Existing},
    },
    table::Row,
    weapon::{AttachmentFile, Item, WeaponFile, catalogue::ATTACHMENTS_FOLDER, file::Shape},
};

/// What an import did, or would do.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    /// For each file that was written, a row under [`results::headings`].
    pub written: Vec<Vec<String>>,
    /// How many of the good rows have a file of their id in the folder already.
    pub occupied: usize,
    pub notes: Vec<Note>,
}

impl StatsTable {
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
        on_problem: impl FnMut(Question),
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
        mut on_problem: impl FnMut(Question),
    ) -> Result<Summary, FileError> {
        let yields = match (existing, self.is_game_stated()) {
            (Existing::Keep, true) => YieldTo::AllOthers,
            (Existing::Keep, false) | (Existing::Replace, true) => YieldTo::OtherGames,
            // A game that is only guessed from the file's name does not stand against the order to replace.
            (Existing::Replace, false) => YieldTo::Nobody,
        };
        let references = self.references(folder, yields)?;
        let mut ids = Ids::new(self.kind, &self.destination(folder))?;
        let mut summary = Summary { notes: self.columns.notes.clone(), ..Summary::default() };
        let mut import = |(file, mut notes): (Option<RowFile>, Vec<Note>)| {
            if let Some(mut file) = file {
                let game = self.id_prefix(&file);
                let place = ids.place(file.name(), game.as_deref(), yields);
                summary.occupied += usize::from(place.is_occupied);
                if place.is_occupied && existing == Existing::Keep {
                    let message = "already exists; --force replaces it, and --game NAME keeps another game's apart";
                    return Err(FileError { message: message.into(), ..write::in_the_way(&place.path) }.into());
                }
                notes.extend(place.yielded.map(|plain| {
                    let cause = format!("its id is `{}`, since `{plain}` is taken", place.id);
                    Note::remark(cause).about_row(excerpt(file.name()), "id".into())
                }));
                if let RowFile::Attachment(attachment) = &mut file {
                    references.resolve(attachment, game.as_deref());
                }
                let item = file.into_item(&place.id);
                let result = results::row(&item);
                store(item, &place.path)?;
                summary.written.push(result);
            }
            for note in notes {
                note.add_to(&mut summary.notes);
            }
            Ok::<_, Question>(())
        };
        for read in self.files() {
            read.and_then(&mut import).unwrap_or_else(&mut on_problem);
        }
        Ok(summary)
    }

    /// Each row's file and notes. A row of totals has only a note.
    fn files(&self) -> impl Iterator<Item = Result<(Option<RowFile>, Vec<Note>), Question>> {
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
    fn references(&self, folder: &Path, yields: YieldTo) -> Result<References, FileError> {
        let mut rows: HashMap<String, Vec<String>> = HashMap::new();
        if self.columns.get("conflicts").is_some() {
            let mut ids = Ids::new(self.kind, &self.destination(folder))?;
            for file in self.files().flatten().filter_map(|(file, _)| file) {
                let place = ids.place(file.name(), self.id_prefix(&file).as_deref(), yields);
                rows.entry(slug(file.name())).or_default().push(place.id);
            }
        }
        Ok(References { weapons: Ids::new(Kind::Weapons, folder)?, rows })
    }

    /// What goes before a row's id if another game has that.
    fn id_prefix(&self, file: &RowFile) -> Option<String> {
        let by_name = || ids::game_in_name(&self.table.path).filter(|_| self.given_game.is_none());
        file.game().map(str::to_owned).or_else(by_name)
    }

    fn read_row(&self, row: &Row) -> Result<(RowFile, Vec<Note>), Question> {
        row.check_width()?;
        let (mut file, notes) = self.read_cells(Cells::new(row, &self.columns)).or_else(|error| {
            if !error.answers.is_empty() {
                return Err(error);
            }
            let dispensable = &self.columns.dispensable;
            let spare = |fields: &[&str]| {
                let (columns, cause) = (self.columns.without(fields), error.in_words());
                let cells = Cells::new(row, &columns);
                let left_out = fields.join("`, `");
                cells.note(&left_out, Note::guess(format!("it was imported without `{left_out}` ({cause})")));
                self.read_cells(cells).ok()
            };
            let required = self.kind.required();
            let all: Vec<&str> = dispensable.iter().copied().filter(|field| !required.contains(field)).collect();
            all.chunks(1).find_map(spare).or_else(|| spare(&all)).ok_or(error)
        })?;
        let stated = self.columns.column("source").and_then(|column| row.text(column));
        let origin = stated.map_or_else(|| notes::origin(&self.table.path), str::to_owned);
        file.set_source(notes::source(&origin, self.columns.notes.iter().chain(&notes)));
        Ok((file, notes))
    }

    fn read_cells(&self, cells: Cells) -> Result<(RowFile, Vec<Note>), Question> {
        let game = cells.text("game").filter(|_| self.given_game.is_none()).map(str::to_owned).or_else(|| self.game());
        // Battlefield 3 draws a shot's distance from the aim uniformly.
        let shape = self.table.headings.iter().any(|heading| heading.key == "adsstandbasemin").then_some(Shape::Radial);
        let file = match self.kind {
            Kind::Weapons => {
                // A row that is no weapon anyway raises no question.
                if cells.has("rpm") && cells.has("magazine") {
                    cells.check_rules()?;
                }
                let weapon = WeaponFile { game, ..cells.weapon(shape)? };
                if !cells.check_totals(&weapon, self.health)? {
                    cells.check_pellets(&weapon)?;
                }
                RowFile::Weapon(Box::new(weapon))
            }
            Kind::Attachments => {
                let part = AttachmentFile { game, ..cells.attachment()? };
                cells.check_effects(&part)?;
                RowFile::Attachment(Box::new(part))
            }
        };
        Ok((file, cells.into_notes()))
    }
}
