//! The game that a table is from, and ids for its rows that leave another game's files and the built-in ones alone.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use super::{kind::Kind, notes};
use crate::{
    platform::files,
    store::{
        FileError,
        text::{self, first_free, slug},
    },
    weapon::{
        Item,
        catalogue::{self, id_of},
    },
};

/// Words of a file's name that say what it holds, and not which game it is from.
#[rustfmt::skip]
const GENERAL_WORDS: [&str; 32] = [
    "weapon", "weapons", "gun", "guns", "firearms", "attachment", "attachments", "mods", "parts", "items", "stat",
    "stats", "data", "dataset", "table", "sheet", "sheet1", "spreadsheet", "list", "records", "export", "all", "my",
    "new", "old", "copy", "final", "of", "and", "untitled", "pasted", "cells",
];

/// Stands for the game where none is known.
const NO_GAME: &str = "my";

fn words_of(table: &Path) -> Vec<String> {
    let stem = table.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split('(').next().unwrap_or_default().split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn is_general(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_version = word.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    is_version || GENERAL_WORDS.contains(&word.as_str())
}

/// What may be the game in a table's name: enough to keep two tables' ids apart. `stats-v2.csv` has no such words.
pub(super) fn game_in_name(table: &Path) -> Option<String> {
    let mut words = words_of(table);
    words.retain(|word| !is_general(word));
    Some(words.join(" ")).filter(|game| game.contains(char::is_alphabetic))
}

/// Whether the name has the form that leaves little doubt of the game, as `stalcraft_weapons (2).csv` has.
pub(super) fn names_its_game(table: &Path) -> bool {
    matches!(&words_of(table)[..], [first, .., last] if !is_general(first) && is_general(last))
}

/// Whose files a row leaves alone, and takes an id with its game in it instead.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum YieldTo {
    Nobody,
    OtherGames,
    /// Also to files that name no game.
    AllOthers,
}

/// A file without a `game` still tells it, if it was imported from a table with the game in its name.
fn game_of(path: &Path) -> Option<String> {
    let (game, source) = match Item::read(path).ok()? {
        Item::Weapon(weapon) => (weapon.file.game.clone(), weapon.file.source.clone()),
        Item::Attachment(attachment) => (attachment.file.game.clone(), attachment.file.source.clone()),
    };
    game.or_else(|| game_in_name(notes::table_in(&source?)?))
}

/// The game goes before an id that a built-in file has, which would otherwise be hidden.
fn beside_built_in(kind: Kind, id: String, game: Option<&str>) -> String {
    let is_built_in = |id: &String| catalogue::is_built_in(id, kind == Kind::Attachments);
    let others = game.map(slug).into_iter().chain([NO_GAME.into()]).map(|prefix| format!("{prefix}-{id}"));
    [id.clone()].into_iter().chain(others).find(|id| !is_built_in(id)).unwrap_or(id)
}

/// Gives a new file an id that nothing else has, in this weapons folder or built in.
pub(crate) fn with_free_id(item: Item, folder: &Path) -> Item {
    let (kind, game) = match &item {
        Item::Weapon(weapon) => (Kind::Weapons, weapon.file.game.as_deref()),
        Item::Attachment(part) => (Kind::Attachments, part.file.game.as_deref()),
    };
    let wanted = beside_built_in(kind, slug(item.name()), game);
    let id = first_free(&wanted, |id| files::exists(&item.clone().with_id(id).path_in(folder)));
    item.with_id(&id)
}

/// Gives out the ids for one import into one folder.
pub(super) struct Ids {
    kind: Kind,
    folder: PathBuf,
    /// By id, which is the same in any letter case: `AKM.RON` is in the way of `akm.ron`.
    present: HashMap<String, PathBuf>,
    given: HashSet<String>,
    /// For each id that was asked for twice, the last number added to it.
    repeats: HashMap<String, usize>,
}

pub(super) struct Place {
    pub id: String,
    pub path: PathBuf,
    pub is_occupied: bool,
    /// The id that the name alone would give, if another game's file or a built-in one has that.
    pub yielded: Option<String>,
}

impl Ids {
    pub fn new(kind: Kind, folder: &Path) -> Result<Self, FileError> {
        let files = if files::is_folder(folder) { text::ron_files(folder)? } else { Vec::new() };
        let present = files.into_iter().map(|path| (id_of(&path), path)).collect();
        Ok(Self { kind, folder: folder.into(), present, given: HashSet::new(), repeats: HashMap::new() })
    }

    fn unique(&mut self, wanted: &str) -> String {
        let mut id = wanted.to_owned();
        while !self.given.insert(id.clone()) {
            let number = self.repeats.entry(wanted.to_owned()).and_modify(|number| *number += 1).or_insert(2);
            id = format!("{wanted}-{number}");
        }
        id
    }

    fn is_of(&self, id: &str, game: &str) -> bool {
        self.present.get(id).and_then(|path| game_of(path)).is_some_and(|holder| slug(&holder) == slug(game))
    }

    /// The id of the file that is in the folder for this name, of this game if there are several.
    pub fn present_id(&self, name: &str, game: Option<&str>) -> Option<String> {
        let with_game = game.map(|game| format!("{}-{}", slug(game), slug(name)));
        with_game.into_iter().chain([name.to_lowercase(), slug(name)]).find(|id| self.present.contains_key(id))
    }

    /// The id is the name's. The game goes before it if the row yields that id, or did so in an earlier import.
    pub fn place(&mut self, name: &str, game: Option<&str>, yields: YieldTo) -> Place {
        let mut id = self.unique(&slug(name));
        let mut yielded = None;
        if let Some(game) = game.filter(|game| !self.is_of(&id, game)) {
            let with_game = format!("{}-{id}", slug(game));
            let must_yield = self.present.get(&id).is_some_and(|holder| match yields {
                YieldTo::Nobody => false,
                YieldTo::OtherGames => game_of(holder).is_some(),
                YieldTo::AllOthers => true,
            });
            if must_yield || self.is_of(&with_game, game) {
                yielded = self.present.contains_key(&id).then_some(id);
                id = self.unique(&with_game);
            }
        }
        // A file of the user's that hides a built-in one already does so because they have asked.
        let apart = beside_built_in(self.kind, id.clone(), game);
        if apart != id && !self.present.contains_key(&id) {
            yielded = Some(std::mem::replace(&mut id, self.unique(&apart)));
        }
        let present = self.present.get(&id).cloned();
        let is_occupied = present.is_some();
        Place { path: present.unwrap_or_else(|| self.folder.join(format!("{id}.ron"))), id, is_occupied, yielded }
    }
}
