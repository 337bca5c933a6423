//! The Share dialog.

mod open;

use bevy::prelude::{App, IntoScheduleConfigs, MessageWriter, Res, ResMut};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::SharedLink;
use crate::{
    app::{
        frame::InTurn,
        state::{Dialog, InClass, ShareAs, ShareKind},
        widgets::{self, PanelContext, PanelSystems, is_open, note, theme},
    },
    platform::Clipboard,
    report::palette,
};

/// Of a longer link only the start is shown, since laying it all out would slow every frame.
const MOST_SHOWN: usize = 8_000;
const SHOWN_ROWS: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    let dialogs = (
        open::show.run_if(is_open(Dialog::Open)),
        show.run_if(is_open(Dialog::Share)),
        open::take_paste.run_if(|in_class: Res<InClass>| !in_class.0),
    );
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Dialogs, dialogs);
}

fn name(kind: ShareKind) -> &'static str {
    match kind {
        ShareKind::Setup => "this set-up",
        ShareKind::Demo => "its demo",
        ShareKind::Spray => "the spray",
        ShareKind::Comparison => "this comparison",
        ShareKind::Build => "the chosen build",
        ShareKind::Ranking => "this ranking",
        ShareKind::Lesson => "this step of the lesson",
        ShareKind::Class => "a class link",
    }
}

/// It closes once the link has been copied.
fn show(
    mut context: ResMut<PanelContext>,
    shared: Res<SharedLink>,
    clipboard: Res<Clipboard>,
    mut requests: MessageWriter<ShareAs>,
) {
    let Some(offer) = &shared.0 else { return };
    context.dialog("Share a link", 440.0, |ui| {
        let kind = widgets::row(ui, "Link to", |ui| widgets::choice(ui, offer.kind, &offer.kinds, name));
        requests.write_batch(kind.map(ShareAs));
        if offer.kind == ShareKind::Class {
            note(ui, "Only the lessons on angles, with a lamp in a sports field. Each pupil gets other numbers.");
        }
        match &offer.link {
            Ok(link) => show_link(ui, link, &clipboard),
            Err(error) => {
                ui.colored_label(theme::tone(ui, palette::PROBLEM), error.sentence());
            }
        }
    });
}

fn show_link(ui: &mut Ui, link: &str, clipboard: &Clipboard) {
    let mut shown = &link[..link.floor_char_boundary(MOST_SHOWN)];
    let font = egui::TextStyle::Monospace.resolve(ui.style());
    let height = SHOWN_ROWS * ui.fonts_mut(|fonts| fonts.row_height(&font));
    // A link has no words, so its lines break wherever they are full.
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
        let mut job = egui::text::LayoutJob::simple(
            text.as_str().into(),
            font.clone(),
            theme::tone(ui, palette::COMPUTED),
            width,
        );
        job.wrap.break_anywhere = true;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    egui::Frame::new().fill(theme::tone(ui, palette::BACKGROUND)).inner_margin(6).corner_radius(3).show(ui, |ui| {
        egui::ScrollArea::vertical().id_salt("link").max_height(height).min_scrolled_height(height).show(ui, |ui| {
            let field = egui::TextEdit::multiline(&mut shown).layouter(&mut layouter).frame(egui::Frame::NONE);
            ui.add(field.desired_rows(1).desired_width(f32::INFINITY).interactive(link.len() <= MOST_SHOWN));
        });
    });
    note(ui, "It needs no server: your own weapons and lessons travel inside it.");
    if link.starts_with('#') {
        note(ui, "Paste it into another range, or add it to the address of a page that hosts one.");
    }
    ui.horizontal(|ui| {
        if widgets::main_button(ui, "Copy") {
            clipboard.copy(link.into(), "link");
        }
        note(ui, format!("{} characters", link.len()));
    });
}
