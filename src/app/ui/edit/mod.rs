//! The Edit panel: change a weapon or an attachment, fire it at once, and save it when it is right.

mod attachment;
mod draft;
mod fields;
pub(super) mod keyframes;
mod looks;
mod weapon;

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, KeyboardShortcut, Modifiers, Ui};

use self::draft::{Draft, Unsaved};
use super::{Desk, Layout, theme, widgets};
use crate::{
    app::{Phase, RangeSystems, notices::Notices, range::Setup, settings::load_or_set_aside},
    store::{
        folders,
        text::slug,
        write::{self, Existing},
    },
    weapon::{AttachmentFile, Item, Named, catalogue::Origin, file::KickFile},
};

#[derive(Resource, Default)]
pub(super) struct Editor {
    draft: Option<Draft>,
    /// What is in the file of unsaved work.
    stored: Option<Unsaved>,
    /// What was last put in hand.
    applied: Option<Item>,
    question: Option<Question>,
}

/// Something that would lose work, and waits for a yes.
enum Question {
    Replace(PathBuf),
    Discard,
}

impl Editor {
    pub fn has_unsaved_work(&self) -> bool {
        self.draft.as_ref().is_some_and(Draft::is_changed)
    }

    pub fn has_keyframes(&self) -> bool {
        let weapon = self.draft.as_ref().map(|draft| &draft.item);
        matches!(weapon, Some(Item::Weapon(weapon)) if matches!(weapon.file.recoil.kick, KickFile::Keyframes { .. }))
    }
}

fn unsaved_path() -> PathBuf {
    folders::user().join("unsaved.ron")
}

pub(super) fn plugin(app: &mut App) {
    let mut notices = app.world_mut().resource_mut::<Notices>();
    let stored: Option<Unsaved> = load_or_set_aside(&unsaved_path(), &mut notices);
    stored
        .iter()
        .for_each(|unsaved| notices.tell(format!("Your unsaved changes to `{}` are in the Edit panel.", unsaved.id)));
    app.insert_resource(Editor { draft: stored.clone().map(Draft::restore), stored, ..default() });
    app.add_systems(Update, put_in_hand.in_set(RangeSystems::Direct));
    app.add_systems(Last, keep_unsaved_work.run_if(in_state(Phase::Running)));
}

/// Each valid state of the draft goes straight to the gun, so the overlay follows and it can be fired unsaved.
fn put_in_hand(
    mut editor: ResMut<Editor>,
    layout: Res<Layout>,
    mut setup: ResMut<Setup>,
    mut notices: ResMut<Notices>,
) {
    let editor = &mut *editor;
    let Some(draft) =
        editor.draft.as_mut().filter(|_| layout.screen == super::Screen::Range && layout.tab == super::Tab::Edit)
    else {
        // With nothing to keep, the panel starts from whatever is in hand when it next opens.
        editor.draft.take_if(|draft| !draft.is_changed());
        editor.applied = None;
        return;
    };
    draft.settle(layout.dragging || layout.typing);
    let item = draft.to_fire();
    if editor.applied.is_none() && matches!(&item, Item::Weapon(weapon) if weapon.id != setup.build.weapon.id) {
        notices.tell(format!("Back to {}. Save or discard it to edit another weapon.", draft::name(&item)));
    }
    if editor.applied.as_ref() != Some(&item) {
        if let Some(Item::Attachment(old)) = editor.applied.replace(item.clone()) {
            setup.build.attachments.retain(|fitted| *fitted != old);
        }
        match item {
            Item::Weapon(weapon) => setup.build.set_weapon(weapon),
            Item::Attachment(part) => setup.build.swap_in(part),
        }
    }
}

fn keep_unsaved_work(mut editor: ResMut<Editor>, layout: Res<Layout>, mut notices: ResMut<Notices>) {
    let unsaved = editor.draft.as_ref().and_then(Draft::unsaved);
    if unsaved != editor.stored && !layout.dragging {
        match &unsaved {
            Some(unsaved) => drop(notices.check(write::atomically(
                &unsaved_path(),
                crate::store::ron::to_text(unsaved).as_bytes(),
                Existing::Replace,
            ))),
            None => drop(notices.check(std::fs::remove_file(unsaved_path()))),
        }
        editor.stored = unsaved;
    }
}

/// Only a file from the user's folder is saved under its own id. Any other would hide its copy, or be hidden by it.
fn start(item: Item, desk: &Desk) -> Draft {
    let is_own = |origin: &Origin| matches!(origin, Origin::File(path) if path.starts_with(folders::user_weapons()));
    let is_foreign = desk.library.catalogue.counterpart(&item).is_some_and(|(_, origin)| !is_own(origin));
    let id = if is_foreign { format!("my-{}", item.id()) } else { item.id().to_owned() };
    Draft::new(item, id)
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let in_hand = Item::Weapon(desk.setup.build.weapon.clone());
    // Until something is changed, the panel follows the weapon in hand, and any change to its file.
    let is_stale = |draft: &Draft| {
        matches!(draft.item, Item::Weapon(_))
            && draft.item != in_hand
            && !draft.is_changed()
            && desk.editor.applied.as_ref() == Some(&draft.item)
    };
    if desk.editor.draft.as_ref().is_none_or(is_stale) {
        desk.editor.draft = Some(start(in_hand.clone(), desk));
    }
    let fitted = desk.setup.build.attachments.iter().cloned().map(Item::Attachment);
    let blank = AttachmentFile { name: "New attachment".into(), slot: "grip".into(), ..default() };
    let subjects: Vec<Item> =
        [in_hand].into_iter().chain(fitted).chain([Item::Attachment(Named::new("new-attachment", blank))]).collect();
    let Some(draft) = &mut desk.editor.draft else { return };
    let choice = |item: &Item| widgets::Choice {
        value: item.clone(),
        title: draft::name(item).into(),
        detail: item.kind().into(),
        about: item.id().into(),
    };
    let picked = ui.add_enabled_ui(!draft.is_changed(), |ui| {
        widgets::row(ui, "Editing", |ui| {
            widgets::picker(ui, draft::name(&draft.item), || subjects.iter().map(choice).collect())
        })
    });
    picked.response.on_disabled_hover_text("Save or discard your changes first");
    widgets::row(ui, "Save as", |ui| {
        ui.add(egui::TextEdit::singleline(&mut draft.id).desired_width(160.0));
        ui.weak(".ron");
    });
    let shortcut = |ui: &Ui, modifiers, key| {
        !desk.layout.typing && ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
    };
    let (mut save, mut discard) = (false, false);
    ui.horizontal(|ui| {
        save =
            ui.add_enabled(draft.problem.is_none(), egui::Button::new("Save").selected(draft.is_changed())).clicked();
        discard = ui.add_enabled(draft.is_changed(), egui::Button::new("Discard")).clicked();
        let redo =
            shortcut(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || shortcut(ui, Modifiers::COMMAND, Key::Y);
        if ui.add_enabled(draft.can_undo(), egui::Button::new("Undo")).clicked()
            || shortcut(ui, Modifiers::COMMAND, Key::Z)
        {
            draft.undo();
        }
        if ui.add_enabled(draft.can_redo(), egui::Button::new("Redo")).clicked() || redo {
            draft.redo();
        }
    });
    let is_behind = desk.library.catalogue.counterpart(&draft.item).is_some_and(|(file, _)| draft.is_behind(&file));
    match &draft.problem {
        Some(problem) => ui.colored_label(
            theme::PROBLEM,
            format!("{problem}. Until this is mended, only the last valid version is fired and kept."),
        ),
        None if is_behind && draft.is_changed() => {
            ui.colored_label(theme::PROBLEM, "Its file has changed meanwhile. Discard takes the file's version.")
        }
        None => widgets::note(ui, "Space fires it as it is. Tick a field to state it."),
    };
    ui.separator();
    widgets::scrolled(ui, "fields", |ui| match &mut draft.item {
        Item::Weapon(named) => weapon::form(ui, Arc::make_mut(&mut named.file)),
        Item::Attachment(named) => attachment::form(ui, Arc::make_mut(&mut named.file)),
    });

    if discard {
        desk.editor.question = Some(Question::Discard);
    } else if save {
        if draft.id != draft.item.id() {
            draft.id = slug(&draft.id);
        }
        let path = draft.path_in(&folders::user_weapons());
        if draft.may_write(&path) {
            write_draft(&path, desk)
        } else {
            desk.editor.question = Some(Question::Replace(path))
        }
    } else if let Some(item) = picked.inner {
        desk.editor.draft = Some(start(item, desk));
    }
}

fn write_draft(path: &std::path::Path, desk: &mut Desk) {
    if desk.editor.draft.as_mut().and_then(|draft| desk.notices.check(draft.save(path))).is_some() {
        desk.notices.tell(format!("Saved {}", path.display()));
    }
}

pub(super) fn ask_before_replacing(context: &egui::Context, desk: &mut Desk) {
    let Some(question) = desk.editor.question.take() else { return };
    let (text, yes) = match &question {
        Question::Replace(path) => {
            (format!("{} exists. Replacing it loses its comments and its values.", path.display()), "Replace it")
        }
        Question::Discard => ("Go back to what the file says? Undo brings your changes back.".to_owned(), "Discard"),
    };
    let modal = egui::Modal::new("question".into()).show(context, |ui| {
        ui.set_width(360.0);
        ui.label(text);
        ui.horizontal(|ui| (ui.button(yes).clicked(), ui.button("Cancel").clicked())).inner
    });
    match (modal.inner, question) {
        ((true, _), Question::Replace(path)) => write_draft(&path, desk),
        ((true, _), Question::Discard) => {
            if let Some(draft) = &mut desk.editor.draft {
                draft.discard(desk.library.catalogue.counterpart(&draft.item).map(|(file, _)| file));
            }
        }
        ((false, false), question) if !modal.should_close() => desk.editor.question = Some(question),
        _ => {}
    }
}
