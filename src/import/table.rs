//! A stats table, one row a weapon or attachment, into files.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

pub(crate) use super::columns::check_mapping;
use super::{
    columns::{ATTACHMENT, Columns, Mapping, WEAPON, is_known},
    rows::Cells,
};
use crate::{
    store::{
        Cause, FileError,
        table::Table,
        text::{self, slug},
        write::{self, Existing},
    },
    weapon::{
        Item, Named,
        catalogue::{ATTACHMENTS_FOLDER, id_of},
        file::Shape,
    },
};

/// A table without a rate of fire holds attachments if it has one of these, which no table of weapons has.
const ATTACHMENT_SIGNS: [&str; 7] =
    ["slot", "vertical_pct", "horizontal_pct", "spread_pct", "recoil_gain", "shoot_factor_decrement", "zoom"];

pub(crate) struct StatsTable {
    table: Table,
    columns: Columns,
    holds_attachments: bool,
}

impl StatsTable {
    pub fn read(path: &Path, mapping: &Mapping) -> Result<Self, FileError> {
        let table = Table::read(path, |heading| is_known(heading, mapping))?;
        let as_weapons = Columns::find(&table, WEAPON, mapping)?;
        let is_mapped = mapping.iter().any(|(field, _)| ATTACHMENT_SIGNS.contains(&field.as_str()));
        let holds_attachments =
            as_weapons.get("rpm").is_none() && (is_mapped || table.column(&ATTACHMENT_SIGNS)?.is_some());
        let columns = if holds_attachments { Columns::find(&table, ATTACHMENT, mapping)? } else { as_weapons };
        let required: &[&str] =
            if holds_attachments { &["name", "slot"] } else { &["name", "rpm", "magazine", "up_deg"] };
        if let Some(field) = required.iter().find(|field| columns.get(field).is_none()) {
            let error = table.error(format!("no column holds `{field}`; name one with --map {field}=COLUMN"));
            return Err(if *field == "name" { error.caused_by(Cause::NoNameColumn) } else { error });
        }
        if table.rows().next().is_none() {
            return Err(table.error("the table has a header but no rows"));
        }
        Ok(Self { table, columns, holds_attachments })
    }

    pub fn kind(&self) -> &'static str {
        if self.holds_attachments { "attachment" } else { "weapon" }
    }

    pub fn unused_columns(&self) -> Vec<&str> {
        self.columns.unused(&self.table)
    }

    /// Each row as an item with an id of its own, or the reason why the row makes no item.
    pub fn items(&self) -> impl Iterator<Item = Result<Item, FileError>> {
        let source = super::source(&self.table.path);
        // Battlefield 3 draws a shot's distance from the aim uniformly.
        let shape = self.table.headings.iter().any(|heading| heading.is("ADSStandBaseMin")).then_some(Shape::Radial);
        let mut taken = HashSet::new();
        let mut repeats = HashMap::new();
        let mut new_id = move |name: &str| {
            let mut id = slug(name);
            while !taken.insert(id.clone()) {
                let number = repeats.entry(slug(name)).and_modify(|number| *number += 1).or_insert(2);
                id = format!("{}-{number}", slug(name));
            }
            id
        };
        self.table.rows().filter(|row| !row.is_footer()).map(move |row| {
            row.check_width()?;
            let cells = Cells { row: &row, columns: &self.columns, source: &source, shape };
            if self.holds_attachments {
                cells.attachment().map(|file| Item::Attachment(Named::new(&new_id(&file.name), file)))
            } else {
                cells.weapon().map(|file| Item::Weapon(Named::new(&new_id(&file.name), file)))
            }
        })
    }

    /// Where the files go, below a weapons folder.
    pub fn destination(&self, folder: &Path) -> PathBuf {
        if self.holds_attachments { folder.join(ATTACHMENTS_FOLDER) } else { folder.into() }
    }

    /// Writes a file for each good row, tells `on_problem` of each other one, and returns how many were written.
    pub fn write(
        &self,
        folder: &Path,
        existing: Existing,
        mut on_problem: impl FnMut(FileError),
    ) -> Result<usize, FileError> {
        let folder = self.destination(folder);
        crate::platform::files::create_folder(&folder).map_err(|error| FileError::io(&folder, &error))?;
        // An id is the same in any letter case, so `AKM.RON` is in the way of `akm.ron`.
        let present: HashMap<String, PathBuf> =
            text::ron_files(&folder)?.into_iter().map(|path| (id_of(&path), path)).collect();
        let mut written = 0;
        for item in self.items() {
            let result = item.and_then(|item| {
                let path = present.get(item.id()).cloned().unwrap_or_else(|| folder.join(format!("{}.ron", item.id())));
                write::atomically(&path, item.to_text().as_bytes(), existing)
            });
            match result {
                Ok(()) => written += 1,
                Err(error) => on_problem(error),
            }
        }
        Ok(written)
    }
}
