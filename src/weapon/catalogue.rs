//! The weapons and attachments on offer, by id.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::{AttachmentFile, Build, Named, WeaponFile};
use crate::platform::files;
use crate::store::{
    FileError, ron,
    text::{self, RON_LIMIT, excerpt, has_extension, nearest},
};

pub(crate) static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/weapons");
pub(crate) const ATTACHMENTS_FOLDER: &str = "attachments";
const FIRST_WEAPON: &str = "heron-5";
/// How many pieces between `+` signs are tried together as one path or id.
const MAX_PIECES_IN_NAME: usize = 16;

/// The content of one file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Item {
    Weapon(Named<WeaponFile>),
    Attachment(Named<AttachmentFile>),
}

pub(crate) fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_in_attachments(path: &Path) -> bool {
    path.parent().and_then(Path::file_name).is_some_and(|name| name.eq_ignore_ascii_case(ATTACHMENTS_FOLDER))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ItemKind {
    Weapon,
    Attachment,
}

impl ItemKind {
    /// By the file's fields or, failing that, by its folder. The text need not be valid.
    pub fn of_file(text: &str, path: &Path) -> Self {
        let has = |fields: &[&str]| fields.iter().any(|field| ron::has_field(text, field));
        let is_attachment = !has(&["rpm", "recoil"]) && (has(&["slot", "vertical_pct"]) || is_in_attachments(path));
        if is_attachment { Self::Attachment } else { Self::Weapon }
    }

    pub fn of(item: &Item) -> Self {
        match item {
            Item::Weapon(_) => Self::Weapon,
            Item::Attachment(_) => Self::Attachment,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Weapon => "weapon",
            Self::Attachment => "attachment",
        }
    }
}

impl Item {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&text::read(path, RON_LIMIT)?, path)
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self, FileError> {
        Ok(match ItemKind::of_file(text, path) {
            ItemKind::Weapon => Self::Weapon(Named::new(&id_of(path), ron::parse(text, path)?)),
            ItemKind::Attachment => Self::Attachment(Named::new(&id_of(path), ron::parse(text, path)?)),
        })
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Weapon(weapon) => &weapon.id,
            Self::Attachment(attachment) => &attachment.id,
        }
    }

    pub fn with_id(mut self, new_id: &str) -> Self {
        let (Self::Weapon(Named { id, .. }) | Self::Attachment(Named { id, .. })) = &mut self;
        new_id.clone_into(id);
        self
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Weapon(weapon) => &weapon.file.name,
            Self::Attachment(attachment) => &attachment.file.name,
        }
    }

    pub fn kind(&self) -> &'static str {
        ItemKind::of(self).word()
    }

    pub fn to_text(&self) -> String {
        match self {
            Self::Weapon(weapon) => ron::to_text(&weapon.file),
            Self::Attachment(attachment) => ron::to_text(&attachment.file),
        }
    }

    /// Where it belongs in a weapons folder: the file that already has its id, in any letter case, or a new one.
    pub fn path_in(&self, folder: &Path) -> PathBuf {
        let folder = if matches!(self, Self::Weapon(_)) { folder.into() } else { folder.join(ATTACHMENTS_FOLDER) };
        let existing = text::ron_files(&folder).unwrap_or_default().into_iter().find(|path| id_of(path) == self.id());
        existing.unwrap_or_else(|| folder.join(format!("{}.ron", self.id())))
    }
}

impl Build {
    /// The weapon, and then each attachment.
    pub fn parts(&self) -> impl Iterator<Item = Item> + use<> {
        let fitted = self.attachments.clone().into_iter().map(Item::Attachment);
        [Item::Weapon(self.weapon.clone())].into_iter().chain(fitted)
    }

    /// Puts `new` in the place of `old`, if the build has that. An attachment can also give way to nothing.
    pub fn swap_part(&mut self, old: &Item, new: Option<&Item>) {
        match (old, new) {
            (Item::Weapon(old), Some(Item::Weapon(new))) if self.weapon == *old => self.weapon = new.clone(),
            (Item::Attachment(old), Some(Item::Attachment(new))) => {
                self.attachments.iter_mut().filter(|fitted| *fitted == old).for_each(|fitted| *fitted = new.clone());
            }
            (Item::Attachment(old), None) => self.attachments.retain(|fitted| fitted != old),
            _ => {}
        }
    }
}

/// Whether a file of the user's with this id would hide a built-in one.
pub(crate) fn is_built_in(id: &str, is_attachment: bool) -> bool {
    BUILT_IN.contains(Path::new(if is_attachment { ATTACHMENTS_FOLDER } else { "" }).join(format!("{id}.ron")))
}

/// The arsenal inside the program.
pub(crate) fn built_in() -> Vec<Item> {
    let attachments = BUILT_IN.get_dir(ATTACHMENTS_FOLDER).into_iter().flat_map(Dir::files);
    let files = BUILT_IN.files().chain(attachments).filter(|file| has_extension(file.path(), "ron"));
    // No error is lost here: a test checks that every built-in file is valid.
    files.filter_map(|file| Item::parse(&text::decode(file.contents()), file.path()).ok()).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    BuiltIn,
    File(PathBuf),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn => write!(f, "built-in"),
            Self::File(path) => write!(f, "{}", path.display()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry<T> {
    pub named: Named<T>,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Catalogue {
    pub weapons: BTreeMap<String, Entry<WeaponFile>>,
    pub attachments: BTreeMap<String, Entry<AttachmentFile>>,
    /// Every file or folder that could not be read.
    pub problems: Vec<FileError>,
    /// The ids whose overriding file is broken. Asking for one is an error: the file that it overrides is not used.
    pub(super) broken: BTreeMap<(ItemKind, String), FileError>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LookupError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}", text::printable(.0))]
    Other(String),
}

impl Catalogue {
    pub fn of(built_in: impl IntoIterator<Item = Item>) -> Self {
        let mut catalogue = Self::default();
        for item in built_in {
            catalogue.insert(item, Origin::BuiltIn);
        }
        catalogue
    }

    pub fn insert(&mut self, item: Item, origin: Origin) {
        self.broken.remove(&(ItemKind::of(&item), item.id().to_owned()));
        match item {
            Item::Weapon(named) => {
                self.weapons.insert(named.id.clone(), Entry { named, origin });
            }
            Item::Attachment(named) => {
                self.attachments.insert(named.id.clone(), Entry { named, origin });
            }
        }
    }

    /// The entry that has this item's kind and id.
    pub fn counterpart(&self, item: &Item) -> Option<(Item, &Origin)> {
        match item {
            Item::Weapon(_) => self.weapons.get(item.id()).map(|e| (Item::Weapon(e.named.clone()), &e.origin)),
            Item::Attachment(_) => {
                self.attachments.get(item.id()).map(|e| (Item::Attachment(e.named.clone()), &e.origin))
            }
        }
    }

    /// Whether the weapon and each attachment are just as their files say.
    pub fn holds(&self, build: &Build) -> bool {
        self.holds_weapon(&build.weapon) && build.attachments.iter().all(|fitted| self.holds_attachment(fitted))
    }

    pub fn holds_item(&self, item: &Item) -> bool {
        match item {
            Item::Weapon(weapon) => self.holds_weapon(weapon),
            Item::Attachment(attachment) => self.holds_attachment(attachment),
        }
    }

    pub fn holds_weapon(&self, weapon: &Named<WeaponFile>) -> bool {
        self.weapons.get(&weapon.id).is_some_and(|entry| entry.named.is_stored_as(weapon))
    }

    pub fn holds_attachment(&self, attachment: &Named<AttachmentFile>) -> bool {
        self.attachments.get(&attachment.id).is_some_and(|entry| entry.named.is_stored_as(attachment))
    }

    /// The weapon that the range opens on. It is built in, so it is always there.
    pub fn first_weapon(&self) -> Named<WeaponFile> {
        self.weapons[FIRST_WEAPON].named.clone()
    }

    pub fn fitting<'a>(&'a self, weapon: &'a Named<WeaponFile>) -> impl Iterator<Item = &'a Named<AttachmentFile>> {
        self.attachments.values().map(|entry| &entry.named).filter(|attachment| attachment.file.fits(weapon))
    }

    /// A weapon by its id or its file's path.
    pub fn weapon(&self, name: &str) -> Result<Named<WeaponFile>, LookupError> {
        self.find(name, ItemKind::Weapon, &self.weapons, |item| match item {
            Item::Weapon(weapon) => Some(weapon),
            Item::Attachment(_) => None,
        })
    }

    pub fn attachment(&self, name: &str) -> Result<Named<AttachmentFile>, LookupError> {
        self.find(name, ItemKind::Attachment, &self.attachments, |item| match item {
            Item::Attachment(attachment) => Some(attachment),
            Item::Weapon(_) => None,
        })
    }

    fn find<T: Clone>(
        &self,
        name: &str,
        wanted: ItemKind,
        entries: &BTreeMap<String, Entry<T>>,
        pick: impl Fn(Item) -> Option<Named<T>>,
    ) -> Result<Named<T>, LookupError> {
        let (path, kind) = (Path::new(name), wanted.word());
        let id = name.trim().to_lowercase();
        let looks_like_a_path = has_extension(path, "ron") || name.contains(['/', '\\']);
        if looks_like_a_path || (files::is_file(path) && !entries.contains_key(&id)) {
            let item = Item::read(path)?;
            let message = format!("this is a file of the kind `{}`, not `{kind}`", item.kind());
            return pick(item).ok_or_else(|| FileError::new(path, message).into());
        }
        // A broken file may not show its kind, so one of either kind explains an id that nothing else has.
        let explains = |(kind, broken_id): &(ItemKind, String)| {
            *broken_id == id && (*kind == wanted || !entries.contains_key(&id))
        };
        if let Some((_, error)) = self.broken.iter().find(|(key, _)| explains(key)) {
            return Err(error.clone().into());
        }
        entries.get(&id).map(|entry| entry.named.clone()).ok_or_else(|| {
            let hint = if self.attachments.contains_key(&id) {
                Some(format!("; it is an attachment, which follows a weapon as in `akm+{id}`"))
            } else if self.weapons.contains_key(&id) {
                Some("; it is a weapon, and a space separates one loadout from the next".into())
            } else {
                nearest(&id, entries.keys().map(String::as_str)).map(|id| format!("; did you mean `{id}`?"))
            };
            LookupError::Other(format!("no {kind} is called `{}`{}", excerpt(name), hint.unwrap_or_default()))
        })
    }

    /// Splits `akm+compensator` at each `+` that is not part of an existing path or id.
    pub fn split(&self, text: &str) -> Vec<String> {
        let exists = |name: &str| {
            let id = name.to_lowercase();
            files::is_file(Path::new(name)) || self.weapons.contains_key(&id) || self.attachments.contains_key(&id)
        };
        let mut pieces = &text.split('+').collect::<Vec<_>>()[..];
        let mut parts = Vec::new();
        while !pieces.is_empty() {
            let length =
                (2..=pieces.len().min(MAX_PIECES_IN_NAME)).rev().find(|&n| exists(&pieces[..n].join("+"))).unwrap_or(1);
            parts.push(pieces[..length].join("+"));
            pieces = &pieces[length..];
        }
        parts
    }

    /// Reads a `LOADOUT`: a weapon, then any attachments, joined by `+`.
    pub fn build(&self, text: &str) -> Result<Build, LookupError> {
        let parts = self.split(text);
        let mut build = Build::new(self.weapon(parts.first().map_or("", String::as_str))?);
        for part in parts.iter().skip(1) {
            build.attach(self.attachment(part)?).map_err(LookupError::Other)?;
        }
        Ok(build)
    }
}
