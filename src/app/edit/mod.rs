//! Editing a weapon or an attachment. The draft is laid over the user's set-up, so it can be fired at once and
//! discarded without a trace.

mod draft;
mod panel;
mod starter;
mod stored;
mod stroke;

use std::path::Path;

use bevy::prelude::*;
use draft::Unsaved;
use stroke::SideEffect;

use self::draft::Draft;
use crate::{
    analysis::Setup,
    app::{
        frame::{InTurn, Opening, RangeSystems},
        library::{Library, Watch},
        state::{
            AppState, Confirmed, DraftChanged, EditedSetup, EndVisit, FilesRestored, Focus, Launch, Modes, Notices,
            Panels, Question, SetupChange, Tab, UnsavedWork, UserSetup,
        },
    },
    platform::files,
    report::chart::Xy,
    store::{FileError, folders::UserFolder},
    weapon::{Build, Catalogue, Class, Item},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Editor>().add_message::<EditRequest>().add_plugins(panel::plugin);
    app.add_in_turn(OnEnter(AppState::Running), Opening, stored::load);
    let requests = (handle.run_if(on_message::<EditRequest>), carry_out.run_if(on_message::<Confirmed>));
    app.add_in_turn(Update, RangeSystems::Library, stored::load.run_if(on_message::<FilesRestored>))
        .add_in_turn(Update, RangeSystems::Requests, requests)
        .add_in_turn(Update, RangeSystems::Transition, (make_way, lay_over))
        .add_in_turn(Update, RangeSystems::React, stored::save);
}

#[derive(Message, Clone)]
pub(crate) enum EditRequest {
    /// Begins to edit this.
    Begin(Item),
    NewWeapon(Class),
    NewAttachment,
    /// The form now says this.
    Change(Item),
    /// A stroke, as yaw and pitch in degrees, becomes the weapon's pattern.
    Draw(Vec<Xy>),
    /// For a drawn pattern: a shot's index from 0, and its yaw and pitch.
    MoveShot(usize, Xy),
    AddShot(usize, Xy),
    RemoveShot(usize),
    /// The id to save under.
    Rename(String),
    Undo,
    Redo,
    Save,
    Discard,
    /// Deletes the user's own file of it.
    Delete,
}

#[derive(Resource, Default)]
pub(crate) struct Editor {
    pub draft: Option<Draft>,
    /// The draft is laid over the set-up: while the panel is open, and afterwards until the user picks something else.
    is_in_hand: bool,
    /// What is in the file of unsaved work.
    stored: Option<Unsaved>,
}

impl Editor {
    /// The build with the draft in it, if that is in hand.
    fn laid_over(&self, build: &Build) -> Build {
        let mut build = build.clone();
        if let Some(draft) = self.draft.as_ref().filter(|_| self.is_in_hand) {
            draft.lay_over(&mut build);
        }
        let weapon = build.weapon.clone();
        build.attachments.retain(|attachment| attachment.file.fits(&weapon));
        build
    }

    /// The user has picked something else for the draft's place. The work is kept for when the panel next opens.
    fn make_way_for(&mut self, change: &SetupChange) {
        let takes_its_place = match (change, self.draft.as_ref().map(|draft| &draft.valid)) {
            (SetupChange::Whole(_), _) | (SetupChange::Weapon(_), Some(Item::Weapon(_))) => true,
            (SetupChange::Attach(other), Some(Item::Attachment(own))) => other.file.slot_key() == own.file.slot_key(),
            (SetupChange::ClearSlot(slot), Some(Item::Attachment(own))) => *slot == own.file.slot_key(),
            _ => false,
        };
        if takes_its_place {
            self.is_in_hand = false;
            self.draft.take_if(|draft| draft.is_new() && !draft.is_changed());
        }
    }

    /// Until something is changed, the open panel follows what is in hand, and any change to its file.
    fn follow(&mut self, build: &Build, catalogue: &Catalogue, folder: &UserFolder) {
        if self.draft.as_ref().is_some_and(|draft| draft.is_changed() || draft.is_new()) {
            return;
        }
        let shown = self.draft.as_ref().map(|draft| &draft.item);
        let fitted =
            build.attachments.iter().find(|fitted| matches!(shown, Some(Item::Attachment(own)) if own.id == fitted.id));
        let in_hand = fitted.cloned().map_or_else(|| Item::Weapon(build.weapon.clone()), Item::Attachment);
        if shown != Some(&in_hand) {
            self.draft = Some(Draft::of(in_hand, catalogue, folder));
        }
    }
}

fn handle(
    mut requests: MessageReader<EditRequest>,
    mut editor: ResMut<Editor>,
    setup: Res<UserSetup>,
    library: Res<Library>,
    launch: Res<Launch>,
    mut panels: ResMut<Panels>,
    mut confirmed: MessageWriter<Confirmed>,
    mut notices: ResMut<Notices>,
) {
    let (catalogue, folder) = (&library.catalogue, &launch.user_folder);
    for request in requests.read() {
        let Some(draft) = &mut editor.draft else { continue };
        let mut ask = |text: String, label, yes| panels.dialogs.ask(Question::new(text, label, yes));
        match request {
            EditRequest::Begin(_) | EditRequest::NewWeapon(_) | EditRequest::NewAttachment if draft.is_changed() => {}
            EditRequest::Begin(item) => *draft = Draft::of(item.clone(), catalogue, folder),
            EditRequest::NewWeapon(class) => *draft = Draft::new_weapon(*class, catalogue, folder),
            EditRequest::NewAttachment => *draft = Draft::new_attachment(&setup.build, catalogue, folder),
            EditRequest::Change(item) => draft.change(catalogue, folder, |draft| draft.item = item.clone()),
            EditRequest::Draw(line) => match draft.weapon_file().and_then(|file| stroke::draw(file, line)) {
                Some(SideEffect::RecoveryReplaced) => {
                    notices.tell("Its recovery could not follow that line, and now waits until the fire stops.");
                }
                Some(SideEffect::BurstGapRemoved) => {
                    notices.tell("To follow that line, it has lost its gap between bursts, and its recovery waits.");
                }
                None => {}
            },
            EditRequest::MoveShot(index, to) => splice(draft, *index, 1, Some(*to)),
            EditRequest::AddShot(index, at) => splice(draft, *index, 0, Some(*at)),
            EditRequest::RemoveShot(index) => splice(draft, *index, 1, None),
            EditRequest::Rename(id) => draft.id.clone_from(id),
            EditRequest::Undo => draft.change(catalogue, folder, Draft::undo),
            EditRequest::Redo => draft.change(catalogue, folder, Draft::redo),
            EditRequest::Save => {
                let path = draft.destination(folder);
                if draft.would_hide_built_in(&path) {
                    let (kind, id) = (draft.item.kind(), draft.file_id());
                    let text = format!(
                        "A built-in {kind} is called `{id}`. Yours would take its place here and in every command."
                    );
                    ask(text, "Hide the built-in one", Confirmed::SaveDraft(path));
                } else if draft.may_write(&path) {
                    confirmed.write(Confirmed::SaveDraft(path));
                } else {
                    let text = format!("{} exists. Replacing it loses its comments and its values.", path.display());
                    ask(text, "Replace it", Confirmed::SaveDraft(path));
                }
            }
            EditRequest::Discard => {
                let origin = if draft.is_new() { "how it began" } else { "what the file says" };
                let text = format!("Go back to {origin}? Undo brings your changes back.");
                ask(text, "Discard", Confirmed::DiscardDraft);
            }
            EditRequest::Delete => {
                if let Some(path) = draft.own_file(catalogue, folder) {
                    ask(
                        format!("Delete {}? This cannot be undone.", path.display()),
                        "Delete it",
                        Confirmed::Delete(path),
                    );
                }
            }
        }
    }
}

fn splice(draft: &mut Draft, first: usize, removed: usize, added: Option<Xy>) {
    if let Some(file) = draft.weapon_file() {
        stroke::splice(file, first, removed, added);
    }
}

/// Writes the draft, and returns the changes that make it the user's own in place of what it began from.
fn save(draft: &mut Draft, path: &Path, build: &Build) -> Result<Vec<SetupChange>, FileError> {
    let mut changes = Vec::new();
    if let Item::Attachment(original) = &draft.original
        && let Some(fitted) = build.attachments.iter().find(|fitted| fitted.id == original.id)
    {
        changes.push(SetupChange::ClearSlot(fitted.file.slot_key()));
    }
    draft.save(path)?;
    changes.push(SetupChange::take(draft.item.clone()));
    Ok(changes)
}

fn carry_out(
    mut confirmed: MessageReader<Confirmed>,
    mut editor: ResMut<Editor>,
    setup: Res<UserSetup>,
    library: Res<Library>,
    launch: Res<Launch>,
    mut watch: ResMut<Watch>,
    mut changes: MessageWriter<SetupChange>,
    mut unsaved: ResMut<UnsavedWork>,
    mut visit: MessageWriter<EndVisit>,
    mut panels: ResMut<Panels>,
    mut notices: ResMut<Notices>,
) {
    for confirmed in confirmed.read() {
        match (confirmed, &mut editor.draft) {
            (Confirmed::SaveDraft(path), Some(draft)) => {
                let old_file = draft.own_file(&library.catalogue, &launch.user_folder).filter(|old| old != path);
                let Some(taken) = notices.check(save(draft, path, &setup.build)) else { continue };
                notices.tell_stored(path, format!("Saved {}", path.display()));
                unsaved.holds_weapon = false;
                changes.write_batch(taken);
                visit.write(EndVisit::PartSaved);
                watch.scan_at_once();
                if let Some(old) = old_file {
                    let text = format!("It has a new file now. The old one, {}, is still there.", old.display());
                    let question = Question::new(text, "Delete the old one", Confirmed::Delete(old));
                    panels.dialogs.ask(Question { refusal: "Keep both", ..question });
                }
            }
            (Confirmed::DiscardDraft, Some(draft)) => {
                draft.change(&library.catalogue, &launch.user_folder, |draft| draft.discard(&library.catalogue));
            }
            (Confirmed::Delete(path), _) => {
                notices.check(files::remove(path).map_err(|error| FileError::io(path, &error)));
                watch.scan_at_once();
            }
            _ => {}
        }
    }
}

/// A set-up that comes back from Compare or the Gunsmith with the draft in it takes the draft in hand again. The user's
/// own set-up never holds a copy, which Discard could not reach.
fn make_way(
    mut changes: MessageReader<SetupChange>,
    mut editor: ResMut<Editor>,
    mut setup: ResMut<UserSetup>,
    library: Res<Library>,
    mut last_weapon: Local<Option<Item>>,
) {
    for change in changes.read() {
        let copy = editor.draft.as_ref().and_then(|draft| Some((draft, draft.in_no_file()?)));
        match copy.filter(|(_, item)| {
            matches!(change, SetupChange::Whole(_)) && setup.build.parts().any(|part| part == *item)
        }) {
            Some((draft, item)) => {
                let beneath = match &item {
                    _ if !draft.is_new() => Some(draft.saved_version(&library.catalogue)),
                    Item::Weapon(_) => last_weapon.clone(),
                    Item::Attachment(_) => None,
                };
                setup.build.swap_part(&item, beneath.as_ref());
                editor.is_in_hand = true;
            }
            None => editor.make_way_for(change),
        }
    }
    *last_weapon = Some(Item::Weapon(setup.build.weapon.clone()));
}

/// Each valid state of the draft goes straight to the gun, so the overlay follows and it can be fired unsaved.
fn lay_over(
    mut editor: ResMut<Editor>,
    mut setup: ResMut<UserSetup>,
    mut edited: ResMut<EditedSetup>,
    mut unsaved: ResMut<UnsavedWork>,
    modes: Modes,
    focus: Res<Focus>,
    library: Res<Library>,
    launch: Res<Launch>,
    mut news: MessageWriter<DraftChanged>,
    mut notices: ResMut<Notices>,
) {
    let is_open = modes.shows(Tab::Edit);
    if is_open {
        editor.follow(&setup.build, &library.catalogue, &launch.user_folder);
        editor.is_in_hand = true;
    } else if editor.draft.as_ref().is_some_and(|draft| !draft.is_changed()) {
        // With nothing to keep or to undo, the panel starts from whatever is in hand when it next opens.
        editor.is_in_hand = false;
        editor.draft.take_if(|draft| !draft.can_undo());
    }
    if let Some(draft) = editor.draft.as_mut().filter(|_| is_open) {
        draft.settle(focus.is_mid_gesture());
        if let Item::Weapon(weapon) = draft.saved_version(&library.catalogue)
            && !draft.is_new()
            && weapon.id != setup.build.weapon.id
        {
            notices.tell(format!("Back to {}. Save or discard it to edit another weapon.", draft.item.name()));
            setup.build.set_weapon(weapon);
        }
    }
    let changed = editor.draft.as_ref().filter(|draft| draft.is_changed()).map(|draft| &draft.item);
    let holds_weapon = is_open && matches!(changed, Some(Item::Weapon(_)));
    let item = editor.draft.as_ref().filter(|_| editor.is_in_hand || changed.is_some()).and_then(Draft::in_no_file);
    if let Some(from) = unsaved.item.clone().filter(|_| unsaved.item != item) {
        // Only unchanged work can give way to another draft. Changed work is edited further, saved or discarded.
        let is_same_draft = unsaved.name.is_some() || changed.is_some() || item.is_none();
        let saved = editor.draft.as_ref().filter(|draft| !draft.is_new()).map(|draft| draft.valid.clone());
        news.write(DraftChanged { from, to: item.clone().or(saved).filter(|_| is_same_draft) });
    }
    unsaved.set_if_neq(UnsavedWork { name: changed.map(|item| item.name().into()), item, holds_weapon });
    edited.set_if_neq(EditedSetup(Setup { build: editor.laid_over(&setup.build), ..setup.0 }));
}
