//! The bar at the foot of the open range: the few controls that are always in sight.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};

use crate::{
    app::{
        library::Library,
        state::{
            Action, Dialog, DirectedSetup, Director, DrillRequest, EditedSetup, Form, Modes, Navigate, Panels,
            Settings, SetupChange, Side, Tab,
        },
        train::drill::Drilling,
        widgets::{
            self, PanelContext, bench,
            setup_controls::SetupControls,
            theme::{self, GAP, PADDING, TIGHT},
            weapon_picker,
        },
    },
    report::words::trimmed,
};

const CONTROL_HEIGHT: f32 = 32.0;
const BENCH_SIZE: egui::Vec2 = egui::vec2(680.0, 340.0);

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    own: Res<EditedSetup>,
    directed: Res<DirectedSetup>,
    library: Res<Library>,
    settings: Res<Settings>,
    mut panels: Form<Panels>,
    mut changes: MessageWriter<SetupChange>,
    modes: Modes,
    drilling: Res<Drilling>,
    mut navigate: MessageWriter<Navigate>,
    mut drill: MessageWriter<DrillRequest>,
) {
    if !context.is_open_range || panels.hidden || panels.shows_drills {
        return;
    }
    let (setup, catalogue) = (directed.0.as_ref().unwrap_or(&own), &library.catalogue);
    let (is_users, is_compact) = (*modes.director == Director::Player, context.is_compact);
    let mut controls = SetupControls::of(setup);
    let (corner, frame) = (context.free.shrink(GAP).left_bottom(), theme::card_frame(&context.egui, GAP));
    let ((), bar) = context.float("bottom bar", Align2::LEFT_BOTTOM, corner, frame, |ui| {
        ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
        ui.spacing_mut().button_padding.x = 10.0;
        ui.horizontal(|ui| {
            ui.add_enabled_ui(is_users, |ui| {
                let picked = weapon_picker::button(ui, &setup.build, catalogue, Some(&settings));
                controls.changes.extend(picked.map(SetupChange::Weapon));
                if !is_compact {
                    widgets::segments(ui, |ui| controls.stances(ui));
                }
                if !setup.build.attachments.is_empty() || catalogue.fitting(&setup.build.weapon).next().is_some() {
                    panels.edit(|panels| attachments_button(ui, panels, setup.build.attachments.len()));
                }
                if !is_compact && drilling.0.is_none() {
                    let distance = egui::Label::new(format!("{} m", trimmed(setup.distance_m, 1)));
                    ui.add_sized([52.0, CONTROL_HEIGHT], distance);
                    ui.spacing_mut().interact_size.y = theme::WIDE;
                    controls.distance_slider(ui, false);
                    ui.add_space(TIGHT);
                }
            });
            if modes.shows(Tab::Train) {
                let name = if drilling.0.is_some() { "Stop the drill" } else { "▶ Drills" };
                drill.write_batch(widgets::bar_button(ui, name, "Shows all drills").then_some(DrillRequest::ShowAll));
            } else {
                let key = settings.key_label(Action::Demo).map(|key| format!(" ({key})")).unwrap_or_default();
                let about = format!("Fires set-ups side by side with the same luck, and makes a poster{key}");
                navigate.write_batch(widgets::bar_button(ui, "▶ Demo", &about).then_some(Navigate::StartDemo));
            }
            let more = ui.add(egui::Button::new("More").selected(panels.drawer == Some(Side::Left)));
            if more.on_hover_text("Every other control").clicked() {
                panels.edit(|panels| panels.toggle_drawer(Side::Left));
            }
        });
    });
    context.clear.max.y = bar.top();
    context.bar_right = bar.right();

    if panels.dialogs.top() == Some(&Dialog::Attachments) && is_users {
        // A small screen has no room above the bar, so there it covers that.
        let (id, window) = (egui::Id::new("attachments"), context.egui.content_rect());
        let corner = if is_compact { bar.left_bottom() } else { bar.left_top() - egui::vec2(0.0, GAP) };
        let size = BENCH_SIZE
            .min(egui::vec2(window.width() - GAP, corner.y - window.top()) - egui::Vec2::splat(GAP + 2.0 * PADDING));
        let area = egui::Modal::default_area(id).anchor(Align2::LEFT_BOTTOM, corner - window.left_bottom());
        context.modal(egui::Modal::new(id).area(area).backdrop_color(egui::Color32::TRANSPARENT), |ui| {
            let (area, _) = ui.allocate_exact_size(size, egui::Sense::hover());
            let fitted = bench::show(ui, area, setup, catalogue, None);
            controls.changes.extend(fitted.map(|build| SetupChange::Attachments(build.attachments)));
        });
    }
    changes.write_batch(controls.changes);
}

fn attachments_button(ui: &mut Ui, panels: &mut Panels, fitted: usize) {
    let count = theme::strong(if fitted == 0 { "+".into() } else { fitted.to_string() }, theme::BODY);
    let is_open = panels.dialogs.has(&Dialog::Attachments);
    if ui.add(egui::Button::new("Attachments").right_text(count).selected(is_open)).clicked() {
        panels.dialogs.open(Dialog::Attachments);
    }
}
