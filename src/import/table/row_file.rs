//! A row's file, before it has an id.

use crate::weapon::{AttachmentFile, Item, Named, WeaponFile};

pub(super) enum RowFile {
    Weapon(Box<WeaponFile>),
    Attachment(Box<AttachmentFile>),
}

impl RowFile {
    pub fn name(&self) -> &str {
        match self {
            Self::Weapon(file) => &file.name,
            Self::Attachment(file) => &file.name,
        }
    }

    pub fn game(&self) -> Option<&str> {
        match self {
            Self::Weapon(file) => file.game.as_deref(),
            Self::Attachment(file) => file.game.as_deref(),
        }
    }

    pub fn set_source(&mut self, source: String) {
        match self {
            Self::Weapon(file) => file.source = Some(source),
            Self::Attachment(file) => file.source = Some(source),
        }
    }

    pub fn into_item(self, id: &str) -> Item {
        match self {
            Self::Weapon(file) => Item::Weapon(Named::new(id, *file)),
            Self::Attachment(file) => Item::Attachment(Named::new(id, *file)),
        }
    }
}
