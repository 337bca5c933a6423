//! The Edit panel: change a weapon or an attachment, fire it at once, and save it when it is right.

mod attachment;
mod fields;
mod looks;
mod options;
mod pattern;
mod weapon;

use std::sync::Arc;

use bevy::prelude::{App, IntoScheduleConfigs, MessageWriter, Res, ResMut};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, Modifiers, Ui},
};

use super::{Draft, EditRequest, Editor};
use crate::{
    app::{
        frame::InTurn,
        library::Library,
        state::{Action, BeginTracing, Launch, Settings, Tab, UserSetup, shows},
        widgets::{self, Choice, PanelContext, PanelSystems, layout, theme},
    },
    platform::Exports,
    report::palette,
    weapon::{Build, Catalogue, Class, Item},
};

/// The chart, with its heading and its controls, scrolls in less height than this.
const LEAST_CHART_HEIGHT: f32 = 280.0;

pub(super) fn plugin(app: &mut App) {
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Sides, (show, pattern_chart).run_if(shows(Tab::Edit)));
}

fn show(
    mut context: ResMut<PanelContext>,
    editor: Res<Editor>,
    setup: Res<UserSetup>,
    library: Res<Library>,
    launch: Res<Launch>,
    settings: Res<Settings>,
    exports: Res<Exports>,
    mut requests: MessageWriter<EditRequest>,
    mut trace: MessageWriter<BeginTracing>,
) {
    let Some(draft) = &editor.draft else { return };
    context.left("edit", |ui| {
        let other = ui
            .add_enabled_ui(!draft.is_changed(), |ui| new_buttons(ui, &mut trace).or(subject(ui, draft, &setup.build)));
        other.response.on_disabled_hover_text("Save or discard your changes first");
        requests.write_batch(other.inner);
        widgets::row(ui, "Save as", |ui| {
            let mut id = draft.id.clone();
            let field = ui.add(egui::TextEdit::singleline(&mut id).desired_width(150.0));
            widgets::name_field(&field, "The file's name");
            if field.changed() {
                requests.write(EditRequest::Rename(id));
            }
            ui.weak(".ron");
        });
        ui.horizontal(|ui| {
            let save = egui::Button::new("Save").selected(draft.is_changed() || draft.is_new());
            requests.write_batch(ui.add_enabled(draft.problem.is_none(), save).clicked().then_some(EditRequest::Save));
            let has_own_file = draft.own_file(&library.catalogue, &launch.user_folder).is_some();
            requests.write_batch(file_menu(ui, draft, has_own_file, &exports));
            if draft.is_changed() || draft.can_undo() || draft.can_redo() {
                requests.write_batch(ways_back(ui, draft));
            }
        });
        if let Some(warning) = warning(draft, &setup.build, &library.catalogue) {
            ui.colored_label(theme::tone(ui, palette::PROBLEM), warning);
        } else {
            let key = settings.key_label(Action::Fire).map(|key| format!("{key} fires it as it is. "));
            widgets::note(ui, format!("{}A field with no tick has its default.", key.unwrap_or_default()));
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

fn new_buttons(ui: &mut Ui, trace: &mut MessageWriter<BeginTracing>) -> Option<EditRequest> {
    let mut request = None;
    ui.horizontal(|ui| {
        let screenshot = ui.button("From a screenshot…");
        if screenshot.on_hover_text("Traces any game's gun from the holes that it leaves in a wall").clicked() {
            trace.write(BeginTracing::AsItWas);
        }
        ui.menu_button("New…", |ui| {
            for class in Class::ALL {
                if ui.button(class.label()).clicked() {
                    request = Some(EditRequest::NewWeapon(class));
                }
            }
            ui.separator();
            if ui.button("Attachment").on_hover_text("Starts from nothing, in a slot that is empty").clicked() {
                request = Some(EditRequest::NewAttachment);
            }
        });
    });
    request
}

/// The choice among what is in hand, if there is one.
fn subject(ui: &mut Ui, draft: &Draft, build: &Build) -> Option<EditRequest> {
    let choices = || {
        let choice = |item: Item| Choice {
            title: item.name().into(),
            detail: item.kind().into(),
            about: item.id().into(),
            value: EditRequest::Begin(item),
        };
        build.parts().map(choice).collect()
    };
    if build.attachments.is_empty() && matches!(draft.item, Item::Weapon(_)) {
        return None;
    }
    widgets::row(ui, "Editing", |ui| widgets::picker(ui, draft.item.name(), choices))
}

fn ways_back(ui: &mut Ui, draft: &Draft) -> Vec<EditRequest> {
    // A text field has an undo of its own. A slow frame may hold several presses.
    let presses = |modifiers, key| {
        if ui.ctx().text_edit_focused() { 0 } else { ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) }
    };
    let redos = presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) + presses(Modifiers::COMMAND, Key::Y);
    let undos = presses(Modifiers::COMMAND, Key::Z);
    let mut requests = Vec::new();
    for (label, is_enabled, by_key, wanted) in [
        ("Discard", draft.is_changed(), 0, EditRequest::Discard),
        ("Undo", draft.can_undo(), undos, EditRequest::Undo),
        ("Redo", draft.can_redo(), redos, EditRequest::Redo),
    ] {
        let times = if ui.add_enabled(is_enabled, egui::Button::new(label)).clicked() { 1 } else { by_key };
        requests.extend(std::iter::repeat_n(wanted, times));
    }
    requests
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

/// Takes the right panel while a weapon is being edited.
fn pattern_chart(mut context: ResMut<PanelContext>, editor: Res<Editor>, mut requests: MessageWriter<EditRequest>) {
    let Some(Item::Weapon(weapon)) = editor.draft.as_ref().map(|draft| &draft.item) else { return };
    context.right("pattern", |ui| {
        layout::at_least(ui, LEAST_CHART_HEIGHT, |ui| {
            requests.write_batch(pattern::show(ui, weapon));
        });
    });
}
