//! The Open dialog, and the links, cells and pictures that are pasted anywhere.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui;

use crate::{
    app::{
        state::{Focus, Open},
        widgets::{PanelContext, note, search_field},
    },
    link::Link,
    platform::{self, ABILITIES, Clipboard, Inbox},
};

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    inbox: Res<Inbox>,
    mut open: MessageWriter<Open>,
    mut typed: Local<String>,
) {
    context.dialog("Open a file or a link", 400.0, |ui| {
        ui.label(
            "A weapon, an attachment, a lesson, a sheet to import, a screenshot to trace, a recording or a backup.",
        );
        ui.horizontal(|ui| {
            if ui.button("Choose files…").clicked() {
                platform::pick_files(&inbox);
                ui.close();
            }
            note(ui, "or drop them on the window");
        });
        ui.separator();
        ui.horizontal(|ui| {
            let hint = if ABILITIES.has_folders { "Paste a link, or a path" } else { "Paste a link" };
            let room = egui::vec2(320.0, ui.spacing().interact_size.y);
            let is_entered = ui.allocate_ui(room, |ui| search_field(ui, &mut typed, hint)).inner.is_entered;
            if (ui.button("Open").clicked() || is_entered) && !typed.trim().is_empty() {
                open.write(Open::Text(std::mem::take(&mut typed)));
                ui.close();
            }
        });
    });
}

pub(super) fn take_paste(
    context: Res<PanelContext>,
    focus: Res<Focus>,
    clipboard: Res<Clipboard>,
    mut open: MessageWriter<Open>,
) {
    let pasted = context.egui.input(|input| {
        input.events.iter().find_map(|event| match event {
            egui::Event::Paste(text) => Some(text.clone()),
            // This is how `bevy_egui` pastes on the desktop. A key types one character at a time.
            egui::Event::Text(text) if text.chars().count() > 1 => Some(text.clone()),
            _ => None,
        })
    });
    let is_paste_key = |event: &egui::Event| matches!(event, egui::Event::Key { key: egui::Key::V, pressed: true, modifiers, .. } if modifiers.command);
    match pasted {
        _ if focus.typing => {}
        Some(text) if text.contains('\t') && text.trim().contains('\n') => _ = open.write(Open::Cells(text)),
        Some(text) if Link::is_link(&text) => _ = open.write(Open::Text(text)),
        _ if context.egui.input(|input| input.events.iter().any(is_paste_key)) => clipboard.paste_picture(),
        _ => {}
    }
}
