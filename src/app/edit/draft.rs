//! A file being edited: its undo history, its checks, and when it may be saved unasked.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::starter;
use crate::{
    app::library::{COPY, EDITED},
    platform::files,
    store::{
        FileError, Format,
        folders::UserFolder,
        text::{self, first_free, slug},
        write::{self, Existing},
    },
    weapon::{
        AttachmentFile, Build, Catalogue, Class, Item, Named, WeaponFile,
        catalogue::{self, Origin},
    },
};

const MAX_UNDO: usize = 200;

/// Work that was not saved, as it is kept between runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Unsaved {
    format: Format,
    pub id: String,
    original: Item,
    edited: Item,
}

pub(crate) struct Draft {
    /// What the fields show.
    pub item: Item,
    /// The last state that passed every check.
    pub valid: Item,
    pub problem: Option<String>,
    /// The id to save under.
    pub id: String,
    /// What it began from. A new weapon or attachment begins from one whose id is empty.
    pub original: Item,
    /// It began from a file, and not from a link or from nothing.
    has_file: bool,
    /// The last state that was checked, whatever came of it.
    checked: Item,
    /// Every settled state, and the place of the present one among them.
    states: Vec<Item>,
    place: usize,
}

fn source(item: &Item) -> Option<&str> {
    match item {
        Item::Weapon(weapon) => weapon.file.source.as_deref(),
        Item::Attachment(attachment) => attachment.file.source.as_deref(),
    }
}

fn source_mut(item: &mut Item) -> &mut Option<String> {
    match item {
        Item::Weapon(weapon) => &mut Arc::make_mut(&mut weapon.file).source,
        Item::Attachment(attachment) => &mut Arc::make_mut(&mut attachment.file).source,
    }
}

/// The path of this item's file, if that is in the user's own folder.
fn own_file(item: &Item, catalogue: &Catalogue, folder: &UserFolder) -> Option<PathBuf> {
    match catalogue.counterpart(item)? {
        (_, Origin::File(path)) if path.starts_with(folder.weapons()) => Some(path.clone()),
        _ => None,
    }
}

impl Draft {
    fn new(item: Item, id: String) -> Self {
        Self {
            valid: item.clone(),
            problem: None,
            id,
            original: item.clone(),
            has_file: true,
            checked: item.clone(),
            states: vec![item.clone()],
            place: 0,
            item,
        }
    }

    pub(super) fn of(item: Item, catalogue: &Catalogue, folder: &UserFolder) -> Self {
        let has_file = catalogue.counterpart(&item).is_none_or(|(file, _)| file == item);
        let draft = Self { has_file, ..Self::new(item, String::new()) };
        Self { id: draft.natural_id(catalogue, folder), ..draft }
    }

    pub(super) fn new_weapon(class: Class, catalogue: &Catalogue, folder: &UserFolder) -> Self {
        Self::of(Item::Weapon(Named::new("", starter::weapon(class))), catalogue, folder)
    }

    /// It starts in a slot that is empty, so that it takes the place of nothing.
    pub(super) fn new_attachment(build: &Build, catalogue: &Catalogue, folder: &UserFolder) -> Self {
        let is_taken = |slot: &str| build.in_slot(slot).is_some();
        let slot = if is_taken("grip") { first_free("accessory", is_taken) } else { "grip".into() };
        let blank = AttachmentFile { name: "New attachment".into(), slot, ..AttachmentFile::default() };
        Self::of(Item::Attachment(Named::new("", blank)), catalogue, folder)
    }

    pub(super) fn restore(unsaved: Unsaved) -> Self {
        let mut draft = Self { item: unsaved.edited, ..Self::new(unsaved.original, unsaved.id) };
        draft.settle(false);
        draft
    }

    pub fn is_changed(&self) -> bool {
        self.item != self.original
    }

    pub fn is_new(&self) -> bool {
        self.original.id().is_empty()
    }

    /// What it would be without the changes: its file as that is now, or else what it began from.
    pub(super) fn saved_version(&self, catalogue: &Catalogue) -> Item {
        let file = catalogue.counterpart(&self.original).filter(|_| self.has_file);
        file.map_or_else(|| self.original.clone(), |(file, _)| file)
    }

    /// Whether its file has changed since the draft began from it.
    pub fn is_behind(&self, catalogue: &Catalogue) -> bool {
        self.saved_version(catalogue) != self.original
    }

    pub fn own_file(&self, catalogue: &Catalogue, folder: &UserFolder) -> Option<PathBuf> {
        own_file(&self.original, catalogue, folder).filter(|_| self.has_file)
    }

    /// The id that it gets unless the user types one. A new name gives a new file, and never that of anything else.
    fn natural_id(&self, catalogue: &Catalogue, folder: &UserFolder) -> String {
        // Only a file from the user's folder keeps its id. Any other would hide its copy, or be hidden by it.
        let is_foreign =
            catalogue.counterpart(&self.original).is_some() && own_file(&self.original, catalogue, folder).is_none();
        let kept = if is_foreign { format!("{COPY}{}", self.original.id()) } else { self.original.id().to_owned() };
        if self.item.name() == self.original.name() && !self.is_new() {
            return kept;
        }
        let is_own = |id: &str| id == self.original.id() && !is_foreign;
        let is_taken = |id: &str| !is_own(id) && catalogue.counterpart(&self.item.clone().with_id(id)).is_some();
        first_free(&slug(self.item.name()), is_taken)
    }

    /// Makes a change, after which the id still follows the name, unless the user has typed another.
    pub(super) fn change(&mut self, catalogue: &Catalogue, folder: &UserFolder, change: impl FnOnce(&mut Self)) {
        let follows_name = self.id == self.natural_id(catalogue, folder);
        change(self);
        if follows_name {
            self.id = self.natural_id(catalogue, folder);
        }
    }

    pub(super) fn weapon_file(&mut self) -> Option<&mut WeaponFile> {
        match &mut self.item {
            Item::Weapon(weapon) => Some(Arc::make_mut(&mut weapon.file)),
            Item::Attachment(_) => None,
        }
    }

    /// The id under which it would be saved now. One that the user typed is made safe as a file's name.
    pub fn file_id(&self) -> String {
        if self.id == self.original.id() && !self.is_new() { self.id.clone() } else { slug(&self.id) }
    }

    /// A fitted attachment that it pushes off while it is being edited, by its slot or by a conflict. The one that it
    /// began from does not count.
    pub fn displaced<'a>(&self, build: &'a Build) -> Option<&'a Named<AttachmentFile>> {
        let Item::Attachment(own) = &self.valid else { return None };
        let mut others = build.attachments.iter().filter(|fitted| fitted.id != self.original.id());
        others.find(|fitted| fitted.file.slot_key() == own.file.slot_key() || fitted.conflicts_with(own))
    }

    pub(super) fn lay_over(&self, build: &mut Build) {
        match self.in_no_file() {
            None => {}
            Some(Item::Weapon(weapon)) => build.set_weapon(weapon),
            Some(Item::Attachment(attachment)) => {
                build.attachments.retain(|fitted| fitted.id != self.original.id());
                build.swap_in(attachment);
            }
        }
    }

    /// The last valid state. Changed figures no longer pass for the ones that the source published.
    pub fn credited(&self) -> Item {
        let mut item = self.valid.clone();
        if let Some(old) = source(&self.original).filter(|old| !old.starts_with(EDITED))
            && source(&item) == Some(old)
            && item != self.original
        {
            *source_mut(&mut item) = Some(format!("{EDITED}{old}"));
        }
        item
    }

    /// What the gun is given, if that is new or changed.
    pub(super) fn in_no_file(&self) -> Option<Item> {
        if self.is_new() {
            return Some(self.credited().with_id(&self.file_id()));
        }
        (self.valid != self.original).then(|| self.credited())
    }

    pub(super) fn unsaved(&self) -> Option<Unsaved> {
        let (id, original, edited) = (self.id.clone(), self.original.clone(), self.valid.clone());
        (edited != original).then_some(Unsaved { format: Format, id, original, edited })
    }

    /// Checks a change by the rules that a file must pass. A whole drag or a typed word is one step to undo.
    pub(super) fn settle(&mut self, mid_gesture: bool) {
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

    pub(super) fn undo(&mut self) {
        self.settle(false);
        self.place = self.place.saturating_sub(1);
        self.item = self.states[self.place].clone();
    }

    pub(super) fn redo(&mut self) {
        self.settle(false);
        if self.can_redo() {
            self.place += 1;
        }
        self.item = self.states[self.place].clone();
    }

    pub(super) fn discard(&mut self, catalogue: &Catalogue) {
        self.original = self.saved_version(catalogue);
        self.item = self.original.clone();
    }

    pub(super) fn destination(&self, folder: &UserFolder) -> PathBuf {
        self.item.clone().with_id(&self.file_id()).path_in(&folder.weapons())
    }

    pub(super) fn would_hide_built_in(&self, path: &Path) -> bool {
        !files::exists(path) && catalogue::is_built_in(&self.file_id(), matches!(self.item, Item::Attachment(_)))
    }

    /// Only a new file, or the very text that this draft began from as the editor wrote it, is replaced unasked.
    pub(super) fn may_write(&self, path: &Path) -> bool {
        let is_as_it_began = || text::read(path, text::RON_LIMIT).is_ok_and(|text| text == self.original.to_text());
        !files::exists(path) || (self.id == self.original.id() && is_as_it_began())
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<(), FileError> {
        self.settle(false);
        let saved = self.credited();
        write::atomically(path, saved.to_text().as_bytes(), Existing::Replace)?;
        self.id = self.file_id();
        self.has_file = true;
        self.states = std::mem::take(&mut self.states).into_iter().map(|state| state.with_id(&self.id)).collect();
        self.item = saved.with_id(&self.id);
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
        weapon::{file::KickFile, testing::*, units::*},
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
        let (path, mut draft) = (folder.path().join("my-akm.ron"), Draft::new(original, "my-akm".into()));
        assert_eq!(draft.in_no_file(), None);
        for rpm in [700.0, 800.0] {
            file(&mut draft.item).rpm = Rpm(rpm);
            draft.settle(false);
            assert!(source(&draft.in_no_file().unwrap()).unwrap().starts_with("Edited."));
            draft.save(&path).unwrap();
            let mut saved = Item::read(&path).unwrap();
            assert_eq!((saved.name(), &draft.item, draft.in_no_file()), ("AKM", &saved, None));
            assert!(file(&mut saved).source.as_ref().unwrap().starts_with("Edited. The original: Published"));
        }
    }

    #[test]
    fn discarding_takes_the_file_as_it_is_now() {
        let mut draft = draft();
        let mut newer = draft.item.clone();
        (file(&mut draft.item).rpm, file(&mut newer).rpm) = (Rpm(700.0), Rpm(800.0));
        let catalogue = Catalogue::of([newer]);
        assert!(draft.is_behind(&catalogue));
        draft.discard(&catalogue);
        assert_eq!((file(&mut draft.item).rpm.0, draft.is_changed()), (800.0, false));
    }

    #[test]
    fn a_hand_written_file_is_not_replaced_unasked() {
        let (folder, mut draft) = (tempfile::tempdir().unwrap(), draft());
        let path = folder.path().join("buildup.ron");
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
