//! A file being edited: its undo history, its checks, and when it may be saved unasked.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{
    store::{
        FileError, Format, text,
        write::{self, Existing},
    },
    weapon::Item,
};

const MAX_UNDO: usize = 200;
const EDITED: &str = "Edited. The original: ";

/// Work that was not saved, as it is kept between runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Unsaved {
    format: Format,
    pub id: String,
    original: Item,
    edited: Item,
}

pub(super) struct Draft {
    /// What the fields show.
    pub item: Item,
    /// The last state that passed every check.
    pub valid: Item,
    pub problem: Option<String>,
    /// The id to save under.
    pub id: String,
    original: Item,
    checked: Item,
    /// Every settled state, and the place of the present one among them.
    states: Vec<Item>,
    place: usize,
}

pub(super) fn name(item: &Item) -> &str {
    match item {
        Item::Weapon(weapon) => &weapon.file.name,
        Item::Attachment(attachment) => &attachment.file.name,
    }
}

fn source(item: &Item) -> Option<&str> {
    match item {
        Item::Weapon(weapon) => weapon.file.source.as_deref(),
        Item::Attachment(attachment) => attachment.file.source.as_deref(),
    }
}

fn renamed(mut item: Item, new_id: &str) -> Item {
    let (Item::Weapon(crate::weapon::Named { id, .. }) | Item::Attachment(crate::weapon::Named { id, .. })) = &mut item;
    new_id.clone_into(id);
    item
}

fn name_and_source(item: &mut Item) -> (&mut String, &mut Option<String>) {
    match item {
        Item::Weapon(weapon) => {
            let file = Arc::make_mut(&mut weapon.file);
            (&mut file.name, &mut file.source)
        }
        Item::Attachment(attachment) => {
            let file = Arc::make_mut(&mut attachment.file);
            (&mut file.name, &mut file.source)
        }
    }
}

impl Draft {
    pub fn new(item: Item, id: String) -> Self {
        Self {
            valid: item.clone(),
            problem: None,
            id,
            original: item.clone(),
            checked: item.clone(),
            states: vec![item.clone()],
            place: 0,
            item,
        }
    }

    pub fn restore(unsaved: Unsaved) -> Self {
        let mut draft = Self { item: unsaved.edited, ..Self::new(unsaved.original, unsaved.id) };
        draft.settle(false);
        draft
    }

    pub fn is_changed(&self) -> bool {
        self.item != self.original
    }

    /// Whether the file has changed since the draft began from it.
    pub fn is_behind(&self, file: &Item) -> bool {
        *file != self.original
    }

    /// The last valid state. Changed figures no longer pass for the ones that the source published.
    fn credited(&self) -> Item {
        let mut item = self.valid.clone();
        if let Some(old) = source(&self.original).filter(|old| !old.starts_with(EDITED))
            && source(&item) == Some(old)
            && item != self.original
        {
            *name_and_source(&mut item).1 = Some(format!("{EDITED}{old}"));
        }
        item
    }

    /// What the gun is given, under a name that says so if it is in no file.
    pub fn to_fire(&self) -> Item {
        let mut item = self.credited();
        if self.valid != self.original {
            name_and_source(&mut item).0.push_str(" (unsaved)");
        }
        item
    }

    pub fn unsaved(&self) -> Option<Unsaved> {
        let (id, original, edited) = (self.id.clone(), self.original.clone(), self.valid.clone());
        (edited != original).then_some(Unsaved { format: Format, id, original, edited })
    }

    /// Checks a change by the rules that a file must pass. A whole drag or a typed word is one step to undo.
    pub fn settle(&mut self, mid_gesture: bool) {
        if self.item != self.checked {
            self.checked = self.item.clone();
            let error = Item::parse(&self.item.to_text(), Path::new("")).err();
            self.problem = error.map(|error| format!("{}: {}", error.field.unwrap_or_default(), error.message));
            if self.problem.is_none() {
                self.valid = self.item.clone();
            }
        }
        if !mid_gesture && self.item != self.states[self.place] {
            self.states.truncate(self.place + 1);
            self.states.drain(..self.states.len().saturating_sub(MAX_UNDO));
            self.states.push(self.item.clone());
            self.place = self.states.len() - 1;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.place > 0
    }

    pub fn can_redo(&self) -> bool {
        self.place + 1 < self.states.len()
    }

    pub fn undo(&mut self) {
        self.settle(false);
        self.place -= usize::from(self.can_undo());
        self.item = self.states[self.place].clone();
    }

    pub fn redo(&mut self) {
        self.settle(false);
        self.place += usize::from(self.can_redo());
        self.item = self.states[self.place].clone();
    }

    /// Goes back to the file as it is now, if there still is one.
    pub fn discard(&mut self, file: Option<Item>) {
        self.original = file.unwrap_or_else(|| self.original.clone());
        self.item = self.original.clone();
    }

    pub fn path_in(&self, folder: &Path) -> PathBuf {
        renamed(self.item.clone(), &self.id).path_in(folder)
    }

    /// Only a new file, or the very text that this draft began from as the editor wrote it, is replaced unasked.
    pub fn may_write(&self, path: &Path) -> bool {
        !path.exists()
            || (self.id == self.original.id()
                && text::read(path, text::RON_LIMIT).is_ok_and(|text| text == self.original.to_text()))
    }

    pub fn save(&mut self, path: &Path) -> Result<(), FileError> {
        let saved = self.credited();
        write::atomically(path, saved.to_text().as_bytes(), Existing::Replace)?;
        self.states = std::mem::take(&mut self.states).into_iter().map(|state| renamed(state, &self.id)).collect();
        self.item = renamed(saved, &self.id);
        self.original = self.item.clone();
        self.settle(false);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        store::ron,
        weapon::{WeaponFile, file::KickFile, testing::*, units::*},
    };

    fn draft() -> Draft {
        Draft::new(Item::Weapon(case("buildup", &[]).weapon), "buildup".into())
    }

    fn file(item: &mut Item) -> &mut WeaponFile {
        let Item::Weapon(weapon) = item else { panic!("not a weapon") };
        Arc::make_mut(&mut weapon.file)
    }

    #[test]
    fn a_drag_is_one_step_to_undo_and_redo() {
        let mut draft = draft();
        for (rpm, dragging) in [(610.0, true), (650.0, true), (700.0, false)] {
            file(&mut draft.item).rpm = Rpm(rpm);
            draft.settle(dragging);
        }
        draft.undo();
        assert_eq!((file(&mut draft.item).rpm.0, draft.can_undo()), (600.0, false));
        draft.redo();
        assert_eq!(file(&mut draft.item).rpm.0, 700.0);
    }

    #[test]
    fn an_invalid_edit_is_explained_and_kept_from_the_gun() {
        let mut draft = draft();
        file(&mut draft.item).recoil.kick =
            KickFile::LeftRight { up_deg: KickDeg(1.0), left_deg: KickDeg(-2.0), right_deg: KickDeg(1.0) };
        draft.settle(false);
        assert!(draft.problem.as_ref().unwrap().contains("reversed"));
        assert_eq!(draft.valid, draft.original);
    }

    #[test]
    fn an_edit_never_passes_for_the_published_weapon() {
        let (folder, original) = (tempfile::tempdir().unwrap(), Item::Weapon(built_in("akm").weapon));
        let (path, mut draft) = (folder.path().join("my-akm.ron"), Draft::new(original.clone(), "my-akm".into()));
        assert_eq!(draft.to_fire(), original);
        for rpm in [700.0, 800.0] {
            file(&mut draft.item).rpm = Rpm(rpm);
            draft.settle(false);
            assert_eq!(name(&draft.to_fire()), "AKM (unsaved)");
            draft.save(&path).unwrap();
            let mut saved = Item::read(&path).unwrap();
            assert_eq!((name(&saved), &draft.to_fire()), ("AKM", &saved));
            assert!(file(&mut saved).source.as_ref().unwrap().starts_with("Edited. The original: Published"));
        }
    }

    #[test]
    fn discarding_takes_the_file_as_it_is_now() {
        let mut draft = draft();
        let mut newer = draft.item.clone();
        (file(&mut draft.item).rpm, file(&mut newer).rpm) = (Rpm(700.0), Rpm(800.0));
        assert!(draft.is_behind(&newer));
        draft.discard(Some(newer));
        assert_eq!((file(&mut draft.item).rpm.0, draft.is_changed()), (800.0, false));
    }

    #[test]
    fn a_hand_written_file_is_not_replaced_unasked() {
        let (folder, mut draft) = (tempfile::tempdir().unwrap(), draft());
        let path = draft.path_in(folder.path());
        std::fs::copy(case_path("buildup.ron"), &path).unwrap();
        assert!(!draft.may_write(&path));
        draft.save(&path).unwrap();
        assert!(draft.may_write(&path));
    }

    #[test]
    fn unsaved_work_comes_back_from_a_format_1_file() {
        let mut draft = Draft::restore(ron::read(&case_path("format-1/unsaved.ron")).unwrap());
        assert_eq!((file(&mut draft.valid).rpm.0, draft.is_changed()), (750.0, true));
        let unsaved = draft.unsaved().unwrap();
        assert_eq!(ron::parse(&ron::to_text(&unsaved), Path::new("")), Ok(unsaved));
    }
}
