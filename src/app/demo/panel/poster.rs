//! The poster's dialog: the picture, what can be done with it, and what it compares.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Rect, Ui, vec2};

use super::choice;
use crate::app::{
    demo::{
        DemoChoice,
        poster::{PosterRequest, ShownPoster},
    },
    library::Library,
    state::{Dialog, EditedSetup, Form, Navigate, Panels, Posing, ShareAs, ShareKind},
    widgets::{
        self, PanelContext,
        picture::paint,
        theme::{GAP, PADDING},
    },
};

const CONTROLS_WIDTH: f32 = 224.0;
const BUTTON_HEIGHT: f32 = 28.0;

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    shown: Res<ShownPoster>,
    own: Res<EditedSetup>,
    library: Res<Library>,
    posing: Res<Posing>,
    mut choice: Form<DemoChoice>,
    mut panels: Form<Panels>,
    mut requests: MessageWriter<PosterRequest>,
    mut navigate: MessageWriter<Navigate>,
    mut share_as: MessageWriter<ShareAs>,
) {
    let Some(picture) = shown.picture() else { return };
    let room = context.egui.viewport_rect().shrink(GAP + PADDING).size() - vec2(CONTROLS_WIDTH + PADDING, 0.0);
    let full_size = vec2(picture.size[0] as f32, picture.size[1] as f32);
    let size = full_size * (room / full_size).min_elem().max(0.1);
    let mut buttons = |ui: &mut Ui| {
        if egui::Sides::new().show(ui, |ui| ui.heading("Poster"), |ui| ui.button("Close").clicked()).1 {
            ui.close();
        }
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let button = |ui: &mut Ui, text: &str, about: &str, leads_on: bool| {
            let button = widgets::big_button(text).selected(leads_on);
            ui.add_sized([width, BUTTON_HEIGHT], button).on_hover_text(about).clicked()
        };
        let exports = [
            (PosterRequest::Copy, "Copy", "Puts the picture on the clipboard"),
            (PosterRequest::SavePng, "Save PNG", "Saves the picture"),
            (PosterRequest::SaveGif, "Save GIF", "Saves the run as an animation, hole by hole"),
            (PosterRequest::SaveSvg, "Save SVG", "Saves the picture as a drawing that can be edited"),
        ];
        for pair in exports.chunks(2) {
            ui.horizontal(|ui| {
                for &(request, text, about) in pair {
                    requests.write_batch(button(ui, text, about, request == PosterRequest::Copy).then_some(request));
                }
            });
        }
        ui.horizontal(|ui| {
            let about = "Opens these set-ups in Compare, at the first one's distance";
            requests.write_batch(button(ui, "To Compare", about, false).then_some(PosterRequest::Compare));
            if button(ui, "Share link", "A link that runs this demo", false) {
                share_as.write(ShareAs(ShareKind::Demo));
                panels.edit(|panels| panels.dialogs.open(Dialog::Share));
            }
        });
        let run = ui.add_sized([ui.available_width(), BUTTON_HEIGHT], widgets::big_button("▶ Run this demo"));
        navigate.write_batch(run.clicked().then_some(Navigate::StartDemo));
    };
    context.modal(egui::Modal::new("poster".into()).backdrop_color(egui::Color32::from_black_alpha(200)), |ui| {
        let (area, _) = ui.allocate_exact_size(size + vec2(CONTROLS_WIDTH + PADDING, 0.0), egui::Sense::hover());
        let sheet = Rect::from_min_size(area.min, size);
        paint(&ui.painter_at(sheet), sheet, picture);
        if posing.0 {
            return;
        }
        let mut side = ui.new_child(egui::UiBuilder::new().max_rect(area.with_min_x(area.right() - CONTROLS_WIDTH)));
        widgets::scrolled(&mut side, "poster", |ui| {
            buttons(ui);
            widgets::section(ui, "What to compare");
            choice::show(ui, &mut choice, &own.build, &library.catalogue);
        });
    });
}
