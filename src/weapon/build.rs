//! A weapon with what is fitted to it, still as files.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AttachmentFile, Stacking, WeaponFile, units::Percent};
use crate::store::text::printable;

/// A file's content under its id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Named<T> {
    pub id: String,
    pub file: Arc<T>,
}

impl<T> Named<T> {
    pub fn new(id: &str, file: T) -> Self {
        Self { id: id.to_lowercase(), file: Arc::new(file) }
    }
}

impl Named<WeaponFile> {
    /// Equal, or equal but for the credit: a `game` that `stored` lacks, and the wording of `source`. Recordings, links
    /// and folders hold copies of built-in weapons from before those named their game.
    pub fn is_stored_as(&self, stored: &Self) -> bool {
        let lacks_game = self.id == stored.id && self.file.game.is_some() && stored.file.game.is_none();
        let as_stored = || WeaponFile { game: None, source: stored.file.source.clone(), ..(*self.file).clone() };
        self == stored || (lacks_game && as_stored() == *stored.file)
    }
}

/// All that a [`Loadout`](super::Loadout) is resolved from. A recording stores it whole.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Build {
    pub weapon: Named<WeaponFile>,
    pub attachments: Vec<Named<AttachmentFile>>,
    pub vertical_pct: Percent,
    pub horizontal_pct: Percent,
    /// Overrides the weapon's own rule.
    pub stacking: Option<Stacking>,
}

impl Build {
    pub fn new(weapon: Named<WeaponFile>) -> Self {
        Self {
            weapon,
            attachments: Vec::new(),
            vertical_pct: Percent(0.0),
            horizontal_pct: Percent(0.0),
            stacking: None,
        }
    }

    /// Adds an attachment, or says why it cannot go on.
    pub fn attach(&mut self, attachment: Named<AttachmentFile>) -> Result<(), String> {
        if !self.weapon.file.takes_attachments() {
            return Err(format!("`{}` takes no attachments, so `{}` cannot go on it", self.weapon.id, attachment.id));
        }
        if !attachment.file.fits(&self.weapon) {
            let fits = attachment.file.fits.as_deref().unwrap_or_default().join(", ");
            return Err(format!("`{}` does not fit `{}`; it fits {fits}", attachment.id, self.weapon.id));
        }
        let slot = attachment.file.slot_key();
        if let Some(other) = self.in_slot(&slot) {
            return Err(format!("`{}` and `{}` both take the {slot} slot; choose one", other.id, attachment.id));
        }
        if let Some(other) = self.attachments.iter().find(|fitted| fitted.conflicts_with(&attachment)) {
            return Err(format!("`{}` and `{}` conflict; choose one", other.id, attachment.id));
        }
        self.attachments.push(attachment);
        Ok(())
    }

    /// Puts an attachment in its slot in place of whatever was there, and takes off any that it conflicts with.
    pub fn swap_in(&mut self, attachment: Named<AttachmentFile>) {
        self.clear_slot(&attachment.file.slot_key());
        self.attachments.retain(|fitted| !fitted.conflicts_with(&attachment));
        self.attachments.push(attachment);
    }

    pub fn clear_slot(&mut self, slot: &str) {
        self.attachments.retain(|fitted| fitted.file.slot_key() != slot);
    }

    pub fn in_slot(&self, slot: &str) -> Option<&Named<AttachmentFile>> {
        self.attachments.iter().find(|fitted| fitted.file.slot_key() == slot)
    }

    /// Changes the weapon and keeps the attachments that fit the new one.
    pub fn set_weapon(&mut self, weapon: Named<WeaponFile>) {
        self.attachments.retain(|fitted| fitted.file.fits(&weapon));
        self.weapon = weapon;
    }

    /// As typed on the command line: `akm+compensator`.
    pub fn id(&self) -> String {
        let mut id = self.weapon.id.clone();
        for fitted in &self.attachments {
            id += &format!("+{}", fitted.id);
        }
        id
    }

    /// For people: `AKM + Compensator, vertical −15 %`.
    pub fn label(&self) -> String {
        let mut label = self.weapon.file.name.clone();
        for fitted in &self.attachments {
            label += &format!(" + {}", fitted.file.name);
        }
        for (axis, pct) in [("vertical", self.vertical_pct.0), ("horizontal", self.horizontal_pct.0)] {
            if pct != 0.0 {
                label += &format!(", {axis} {pct:+} %").replace('-', "−");
            }
        }
        if let Some(stacking) = self.stacking {
            label += &format!(", {}", stacking.id());
        }
        printable(&label).into_owned()
    }
}
