//! The game that a table is from, and ids for its rows that leave another game's files alone.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use super::notes;
use crate::{
    platform::files,
    store::{
        FileError,
        text::{self, slug},
    },
    weapon::{Item, catalogue::id_of},
};

/// Words of a file's name that say what it holds, and not which game it is from.
#[rustfmt::skip]
const GENERAL_WORDS: [&str; 30] = [
    "weapon", "weapons", "gun", "guns", "firearms", "attachment", "attachments", "mods", "parts", "items", "stat",
    "stats", "data", "dataset", "table", "sheet", "sheet1", "spreadsheet", "list", "records", "export", "all", "my",
    "new", "old", "copy", "final", "of", "and", "untitled",
];

/// `stalcraft_weapons (2).csv` is from `stalcraft`, and `stats-v2.csv` does not say.
pub(super) fn game_in_name(table: &Path) -> Option<String> {
    let stem = table.file_stem()?.to_string_lossy();
    let stem = stem.split('(').next()?;
    let is_version = |word: &str| word.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let is_general = |word: &str| GENERAL_WORDS.contains(&word) || is_version(word);
    let words = stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let game = words.filter(|word| !is_general(&word.to_lowercase())).collect::<Vec<_>>().join(" ");
    game.contains(char::is_alphabetic).then_some(game)
}

/// A file without a `game` still tells it, if it was imported from a table with the game in its name.
fn game_of(path: &Path) -> Option<String> {
    let (game, source) = match Item::read(path).ok()? {
        Item::Weapon(weapon) => (weapon.file.game.clone(), weapon.file.source.clone()),
        Item::Attachment(attachment) => (attachment.file.game.clone(), attachment.file.source.clone()),
    };
    game.or_else(|| game_in_name(notes::table_in(&source?)?))
}

/// Gives out the ids for one import into one folder.
pub(super) struct Ids {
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
    /// The game whose file has the id that the name alone would give.
    pub yields_to: Option<String>,
}

impl Ids {
    pub fn new(folder: &Path) -> Result<Self, FileError> {
        let files = if files::is_folder(folder) { text::ron_files(folder)? } else { Vec::new() };
        let present = files.into_iter().map(|path| (id_of(&path), path)).collect();
        Ok(Self { folder: folder.into(), present, given: HashSet::new(), repeats: HashMap::new() })
    }

    fn unique(&mut self, wanted: &str) -> String {
        let mut id = wanted.to_owned();
        while !self.given.insert(id.clone()) {
            let number = self.repeats.entry(wanted.to_owned()).and_modify(|number| *number += 1).or_insert(2);
            id = format!("{wanted}-{number}");
        }
        id
    }

    /// The id is the name's, with the game before it if another game's file has that one. With `may_displace` it is so
    /// only where an earlier import has made it so.
    pub fn place(&mut self, name: &str, game: Option<&str>, may_displace: bool) -> Place {
        let mut id = self.unique(&slug(name));
        let mut yields_to = None;
        if let Some(game) = game.map(slug) {
            let with_game = format!("{game}-{id}");
            let holder = |id: &String| self.present.get(id).and_then(|path| game_of(path));
            let is_own = |id: &String| holder(id).is_some_and(|holder| slug(&holder) == game);
            let other_game = holder(&id).filter(|other| slug(other) != game && !may_displace);
            if other_game.is_some() || (is_own(&with_game) && !is_own(&id)) {
                yields_to = other_game;
                id = self.unique(&with_game);
            }
        }
        let present = self.present.get(&id).cloned();
        let is_occupied = present.is_some();
        Place { path: present.unwrap_or_else(|| self.folder.join(format!("{id}.ron"))), id, is_occupied, yields_to }
    }
}
