//! What an attachment's `fits` and `conflicts` name, as the ids, classes and slots that its file needs.

use std::collections::HashMap;

use crate::{
    import::{ids::Ids, vocabulary},
    store::text::slug,
    weapon::{AttachmentFile, slot_key},
};

const EVERY_WEAPON: [&str; 4] = ["all", "any", "all weapons", "universal"];

pub(super) struct References {
    /// The weapons folder that the attachments go into.
    pub weapons: Ids,
    /// The ids that the table's rows get, by the slug of their name.
    pub rows: HashMap<String, Vec<String>>,
}

impl References {
    pub fn resolve(&self, file: &mut AttachmentFile, game: Option<&str>) {
        let fits_all = file.fits.iter().flatten().any(|entry| EVERY_WEAPON.contains(&entry.as_str()));
        let fits = file.fits.take().filter(|_| !fits_all);
        file.fits = fits.map(|entries| entries.iter().flat_map(|entry| self.weapons_named(entry, game)).collect());
        let conflicts = file.conflicts.take();
        file.conflicts = conflicts.map(|entries| entries.iter().flat_map(|entry| self.rivals(entry)).collect());
    }

    /// A weapon in the folder, a class, or else ids and classes with spaces between them.
    fn weapons_named(&self, entry: &str, game: Option<&str>) -> Vec<String> {
        let one = |name: &str| {
            let class = vocabulary::class(name).filter(|_| name.contains(char::is_alphabetic));
            self.weapons.present_id(name, game).or(class.map(|class| class.id().to_owned()))
        };
        match one(entry) {
            Some(id) => vec![id],
            None => entry.split_whitespace().map(|word| one(word).unwrap_or(word.to_owned())).collect(),
        }
    }

    /// Rows of the table, or else a slot or an id from elsewhere.
    fn rivals(&self, entry: &str) -> Vec<String> {
        self.rows.get(&slug(entry)).cloned().unwrap_or_else(|| vec![slot_key(entry)])
    }
}
