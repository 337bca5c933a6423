//! The poster's dialog: the picture, what can be done with it, and what it compares.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Rect, Ui, vec2};

use super::choice;
use crate::app::{
    demo::{Demo, DemoChoice, DemoRequest, poster::PosterRequest},
    library::Library,
    state::{Dialog, EditedSetup, Form, Navigate, Panels, Posing, Settings, ShareAs, ShareKind},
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
    demo: Res<Demo>,
    settings: Res<Settings>,
    own: Res<EditedSetup>,
    library: Res<Library>,
    posing: Res<Posing>,
    mut choice: Form<DemoChoice>,
    mut panels: Form<Panels>,
    mut requests: MessageWriter<PosterRequest>,
    mut demo_requests: MessageWriter<DemoRequest>,
    mut navigate: MessageWriter<Navigate>,
    mut share_as: MessageWriter<ShareAs>,
) {
    let Some(picture) = demo.run.as_ref().map(|run| &run.picture) else { return };
    let room = context.egui.viewport_rect().shrink(GAP + PADDING).size() - vec2(CONTROLS_WIDTH + PADDING, 0.0);
    let full_size = vec2(picture.size[0] as f32, picture.size[1] as f32);
    let size = full_size * (room / full_size).min_elem().max(0.1);
    let mut buttons = |ui: &mut Ui| {
        if egui::Sides::new().show(ui, |ui| ui.heading("Poster"), |ui| ui.button("×").clicked()).1 {
            ui.close();
        }
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let button = |ui: &mut Ui, text: &str, about: &str, leads_on: bool| {
            let button = widgets::big_button(text).selected(leads_on);
            ui.add_sized([width, BUTTON_HEIGHT], button).on_hover_text(about).clicked()
        };
        let mut request = |ui: &mut Ui, request, text, about| {
            requests.write_batch(button(ui, text, about, request == PosterRequest::Copy).then_some(request));
        };
        let mut open = |ui: &mut Ui, dialog, text, about| {
            let is_clicked = button(ui, text, about, false);
            panels.edit(|panels| is_clicked.then(|| panels.dialogs.open(dialog)));
            is_clicked
        };
        ui.horizontal(|ui| {
            request(ui, PosterRequest::Copy, "Copy", "Puts the picture on the clipboard");
            request(ui, PosterRequest::SavePng, "Save PNG", "Saves the picture");
        });
        ui.horizontal(|ui| {
            request(ui, PosterRequest::SaveSvg, "Save SVG", "Saves the picture as a drawing that can be edited");
            if open(ui, Dialog::Share, "Share link", "A link that runs this demo") {
                share_as.write(ShareAs(ShareKind::Demo));
            }
        });
        ui.horizontal(|ui| {
            open(ui, Dialog::Cones, "From the side", "Shows each cone of fire meeting the figure");
            request(
                ui,
                PosterRequest::Compare,
                "To Compare",
                "Opens these set-ups in Compare, at the first one's distance",
            );
        });
        ui.horizontal(|ui| {
            if open(ui, Dialog::Clip, "Save clip", "The views as they fire, to post") {
                demo_requests.write(DemoRequest::SkipToEnd);
            }
            navigate.write_batch(
                button(ui, "▶ Run it", "Fires these set-ups side by side", false).then_some(Navigate::StartDemo),
            );
        });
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
            choice::show(ui, &mut choice, &own, &settings.compared, &library.catalogue);
        });
    });
}
