//! What a link carries because it is not built in, and the names by which its words refer to that.

use super::{BUILT_IN, LinkError, error::at_most};
use crate::{
    lesson::Lesson,
    recording::Recording,
    store::{
        file_name::is_safe_stem,
        text::{excerpt, slug},
    },
    weapon::{AttachmentFile, Build, Item, Named, WeaponFile},
};

/// Carried files are called `file-1`, `file-2` and so on: their own ids may have any character, and need not differ.
const FILE_PREFIX: &str = "file-";
pub(super) const MAX_FILES: usize = 64;
const MAX_ATTACHMENTS: usize = 32;

#[derive(Default)]
pub(super) struct Payload {
    pub files: Vec<Item>,
    pub lesson: Option<Lesson>,
    pub recording: Option<Recording>,
}

impl Payload {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.lesson.is_none() && self.recording.is_none()
    }

    /// The build's name, as in `file-1+vertical-grip`. Whatever is not built in is added to the payload.
    pub fn name_build(&mut self, build: &Build) -> String {
        let mut names = vec![self.name(Item::Weapon(build.weapon.clone()))];
        for attachment in &build.attachments {
            names.push(self.name(Item::Attachment(attachment.clone())));
        }
        names.join("+")
    }

    pub fn name(&mut self, mut item: Item) -> String {
        if is_built_in(&item) {
            return item.id().to_owned();
        }
        // A file's name may be good on this system and not on the reader's.
        if !is_safe_stem(item.id()) {
            let id = slug(item.id());
            item = item.with_id(&id);
        }
        if !self.files.contains(&item) {
            self.files.push(item.clone());
        }
        let index = self.files.iter().take_while(|file| **file != item).count();
        format!("{FILE_PREFIX}{}", index + 1)
    }

    /// The build that has this name. Unlike a catalogue, it never takes a name for a path.
    pub fn build(&self, name: &str) -> Result<Build, LinkError> {
        let mut names = name.split('+');
        let weapon = self.weapon(names.next().unwrap_or_default())?;
        let attachments = names.map(|name| self.attachment(name)).collect::<Result<_, _>>()?;
        let build = Build { attachments, ..Build::new(weapon) };
        check_build(&build)?;
        Ok(build)
    }

    fn file(&self, name: &str) -> Option<&Item> {
        let number: usize = name.strip_prefix(FILE_PREFIX)?.parse().ok()?;
        self.files.get(number.checked_sub(1)?)
    }

    pub fn weapon(&self, name: &str) -> Result<Named<WeaponFile>, LinkError> {
        match (self.file(name), BUILT_IN.weapons.get(name)) {
            (Some(Item::Weapon(weapon)), _) => Ok(weapon.clone()),
            (_, Some(entry)) => Ok(entry.named.clone()),
            _ => Err(LinkError::unknown("weapon", name)),
        }
    }

    pub fn attachment(&self, name: &str) -> Result<Named<AttachmentFile>, LinkError> {
        match (self.file(name), BUILT_IN.attachments.get(name)) {
            (Some(Item::Attachment(attachment)), _) => Ok(attachment.clone()),
            (_, Some(entry)) => Ok(entry.named.clone()),
            _ => Err(LinkError::unknown("attachment", name)),
        }
    }
}

/// Equal in content to the built-in file of its id.
pub(super) fn is_built_in(item: &Item) -> bool {
    BUILT_IN.holds_item(item)
}

/// An id becomes a file's name when the user saves what a link has brought.
pub(super) fn check_id(id: &str) -> Result<(), LinkError> {
    if is_safe_stem(id) && id == id.to_lowercase() {
        return Ok(());
    }
    Err(LinkError::Invalid(format!("the id `{}` is not a lower-case name that is safe for a file", excerpt(id))))
}

/// Holds a build to the rules by which one is put together.
pub(super) fn check_build(build: &Build) -> Result<(), LinkError> {
    at_most(MAX_ATTACHMENTS, "attachments on a weapon", build.attachments.len())?;
    check_id(&build.weapon.id)?;
    let mut rebuilt = Build::new(build.weapon.clone());
    for attachment in &build.attachments {
        check_id(&attachment.id)?;
        // A link from when `mag` and `magazine` were two slots may have one attachment in each.
        let spelling = |fitted: &Named<AttachmentFile>| fitted.file.slot.trim().to_lowercase();
        let slot = attachment.file.slot_key();
        if rebuilt.in_slot(&slot).is_some_and(|other| spelling(other) != spelling(attachment)) {
            rebuilt.clear_slot(&slot);
        }
        rebuilt.attach(attachment.clone()).map_err(LinkError::Invalid)?;
    }
    Ok(())
}
