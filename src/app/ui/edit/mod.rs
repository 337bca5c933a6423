//! The Edit panel: change a weapon or an attachment, fire it at once, and save it when it is right.

mod attachment;
mod fields;
mod keyframes;
mod looks;
mod weapon;

use std::sync::Arc;

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Key, KeyboardShortcut, Modifiers, Ui};

use super::{
    PanelContext, layout, theme,
    widgets::{self, Choice},
};
use crate::{
    app::{
        library::Library,
        range::editor::{Draft, Editor},
        state::{Action, EditRequest, Launch, Settings, UserSetup},
    },
    platform::Exports,
    report::palette,
    weapon::{Build, Catalogue, Item, file::KickFile},
};

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    editor: Res<Editor>,
    setup: Res<UserSetup>,
    (library, launch): (Res<Library>, Res<Launch>),
    settings: Res<Settings>,
    exports: Res<Exports>,
    mut requests: MessageWriter<EditRequest>,
) {
    let Some(draft) = &editor.draft else { return };
    context.left("edit", |ui| {
        requests.write_batch(subject(ui, draft, &setup.build));
        widgets::row(ui, "Save as", |ui| {
            let mut id = draft.id.clone();
            if ui.add(egui::TextEdit::singleline(&mut id).desired_width(160.0)).changed() {
                requests.write(EditRequest::Rename(id));
            }
            ui.weak(".ron");
        });
        ui.horizontal(|ui| {
            requests.write_batch(buttons(ui, draft));
            let has_own_file = draft.own_file(&library.catalogue, &launch.user_folder).is_some();
            requests.write_batch(file_menu(ui, draft, has_own_file, &exports));
        });
        if let Some(warning) = warning(draft, &setup.build, &library.catalogue) {
            ui.colored_label(theme::tone(ui, palette::PROBLEM), warning);
        } else {
            let key = settings.bindings.key(Action::Fire).map(|key| format!("{key} fires it as it is. "));
            widgets::note(ui, format!("{}Tick a field to state it.", key.unwrap_or_default()));
        }
        ui.separator();
        let mut item = draft.item.clone();
        widgets::scrolled(ui, "fields", |ui| match &mut item {
            Item::Weapon(named) => weapon::form(ui, Arc::make_mut(&mut named.file)),
            Item::Attachment(named) => attachment::form(ui, Arc::make_mut(&mut named.file)),
        });
        if item != draft.item {
            requests.write(EditRequest::Change(item));
        }
    });
}

/// The choice of what to edit.
fn subject(ui: &mut Ui, draft: &Draft, build: &Build) -> Option<EditRequest> {
    let choices = || {
        let choice = |item: Item| Choice {
            title: item.name().into(),
            detail: item.kind().into(),
            about: item.id().into(),
            value: EditRequest::Begin(item),
        };
        let new = Choice {
            title: "New attachment".into(),
            detail: "attachment".into(),
            about: "Starts from nothing, in a slot that is empty".into(),
            value: EditRequest::NewAttachment,
        };
        let fitted = build.attachments.iter().cloned().map(Item::Attachment);
        [Item::Weapon(build.weapon.clone())].into_iter().chain(fitted).map(choice).chain([new]).collect()
    };
    let picked = ui.add_enabled_ui(!draft.is_changed(), |ui| {
        widgets::row(ui, "Editing", |ui| widgets::picker(ui, draft.item.name(), choices))
    });
    picked.response.on_disabled_hover_text("Save or discard your changes first");
    picked.inner
}

fn buttons(ui: &mut Ui, draft: &Draft) -> Option<EditRequest> {
    // A text field has an undo of its own.
    let is_pressed = |modifiers, key| {
        !ui.ctx().text_edit_focused()
            && ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)))
    };
    let redo = is_pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || is_pressed(Modifiers::COMMAND, Key::Y);
    let undo = is_pressed(Modifiers::COMMAND, Key::Z);
    let mut request = None;
    for (button, is_enabled, has_shortcut, wanted) in [
        (egui::Button::new("Save").selected(draft.is_changed()), draft.problem.is_none(), false, EditRequest::Save),
        (egui::Button::new("Discard"), draft.is_changed(), false, EditRequest::Discard),
        (egui::Button::new("Undo"), draft.can_undo(), undo, EditRequest::Undo),
        (egui::Button::new("Redo"), draft.can_redo(), redo, EditRequest::Redo),
    ] {
        if ui.add_enabled(is_enabled, button).clicked() || has_shortcut {
            request = Some(wanted);
        }
    }
    request
}

/// In a browser, this is the only way to get at a file.
fn file_menu(ui: &mut Ui, draft: &Draft, has_own_file: bool, exports: &Exports) -> Option<EditRequest> {
    let mut request = None;
    ui.menu_button("File", |ui| {
        if ui.button("Export a copy").clicked() {
            let text = draft.credited().to_text();
            exports.save(draft.file_id(), "ron", move || Ok(text.into_bytes()));
        }
        if ui.add_enabled(has_own_file, egui::Button::new("Delete…")).clicked() {
            request = Some(EditRequest::Delete);
        }
    });
    request
}

fn warning(draft: &Draft, build: &Build, catalogue: &Catalogue) -> Option<String> {
    if let Some(problem) = &draft.problem {
        return Some(format!("{problem}. Until this is mended, only the last valid version is fired and kept."));
    }
    if draft.is_changed() && draft.is_behind(catalogue) {
        return Some("Its file has changed meanwhile. Discard takes the file's version.".into());
    }
    if matches!(&draft.valid, Item::Attachment(attachment) if !attachment.file.fits(&build.weapon)) {
        return Some(format!("It does not fit the {}, so it is not acting.", build.weapon.file.name));
    }
    let displaced = &draft.displaced(build)?.file.name;
    Some(format!("It takes the place of {displaced}, which comes back unless you save."))
}

/// Takes the right panel, if the weapon has keyframes.
pub(super) fn keyframe_chart(
    mut context: ResMut<PanelContext>,
    editor: Res<Editor>,
    mut requests: MessageWriter<EditRequest>,
) {
    let Some(Item::Weapon(shown)) = editor.draft.as_ref().map(|draft| &draft.item) else { return };
    let mut weapon = shown.clone();
    let KickFile::Keyframes { kicks_deg, .. } = &mut Arc::make_mut(&mut weapon.file).recoil.kick else { return };
    context.right("keyframes", |ui| layout::tall_enough(ui, |ui| keyframes::show(ui, kicks_deg)));
    if weapon != *shown {
        requests.write(EditRequest::Change(Item::Weapon(weapon)));
    }
}
