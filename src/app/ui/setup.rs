//! The Set-up panel.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Ui};

use super::{
    PanelContext, card,
    setup_controls::{SetupControls, source},
    theme,
    widgets::{self, section},
};
use crate::{
    analysis::Setup,
    app::{
        library::Library,
        range::guns::ShownGun,
        state::{
            AddToCompare, Compare, DirectedSetup, Director, EditedSetup, Form, GunRequest, Navigate, Settings,
            SetupChange,
        },
    },
    sim::PatternMode,
    weapon::Catalogue,
};

/// The row of buttons at the foot of the panel.
#[derive(SystemParam)]
pub(super) struct Buttons<'w> {
    director: Res<'w, State<Director>>,
    compare: Res<'w, Compare>,
    navigate: MessageWriter<'w, Navigate>,
    gun: MessageWriter<'w, GunRequest>,
    add_to_compare: MessageWriter<'w, AddToCompare>,
}

impl Buttons<'_> {
    fn show(&mut self, ui: &mut Ui) {
        let about = "Fires standing, crouched, prone and with attachments, with the same luck";
        if *self.director == Director::Demo {
            if ui.button("Stop the demo").clicked() {
                self.navigate.write(Navigate::TakeOver);
            }
        } else if ui.button("▶ Demo").on_hover_text(about).clicked() {
            self.navigate.write(Navigate::StartDemo);
        }
        let clear = ui.add_enabled(*self.director == Director::Player, egui::Button::new("Clear"));
        if clear.on_hover_text("Clears the wall, refills and aims at the bullseye").clicked() {
            self.gun.write(GunRequest::Clear);
        }
        if ui.add_enabled(!self.compare.is_full(), egui::Button::new("Add to Compare")).clicked() {
            self.add_to_compare.write(AddToCompare);
        }
    }
}

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    (own, directed): (Res<EditedSetup>, Res<DirectedSetup>),
    library: Res<Library>,
    shown: ShownGun,
    mut settings: Form<Settings>,
    mut changes: MessageWriter<SetupChange>,
    mut buttons: Buttons,
) {
    let (setup, is_users) = (directed.0.as_ref().unwrap_or(&own), *buttons.director == Director::Player);
    context.left("set-up", |ui| {
        // The buttons stay in sight however many slots there are.
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 6, bottom: 4, ..egui::Margin::ZERO });
        egui::Panel::bottom("actions")
            .frame(frame)
            .resizable(false)
            .show(ui, |ui| ui.horizontal(|ui| buttons.show(ui)));
        widgets::scrolled(ui, "set-up", |ui| {
            ui.add_enabled_ui(is_users, |ui| {
                changes.write_batch(settings.edit(|settings| choices(ui, setup, &library.catalogue, settings)));
            });
            section(ui, "Card");
            card::brief(ui, shown.gun().loadout(), shown.gun().conditions());
        });
    });
}

fn choices(ui: &mut Ui, setup: &Setup, catalogue: &Catalogue, settings: &mut Settings) -> Vec<SetupChange> {
    let mut controls = SetupControls::of(setup);
    controls.weapon(ui, catalogue, Some(&settings.bindings));
    let source = source(setup.build.weapon.file.source.as_deref());
    let font = egui::FontId::proportional(11.0);
    let mut two_lines = egui::text::LayoutJob::simple(source.into(), font, theme::MUTED, ui.available_width());
    two_lines.wrap.max_rows = 2;
    ui.label(two_lines).on_hover_text(source);
    controls.stance(ui);
    controls.distance(ui);
    controls.hold(ui);
    section(ui, "Attachments and modifiers");
    controls.attachments(ui, catalogue);
    controls.modifiers(ui);
    section(ui, "Overlay and layers");
    let mode = ui.horizontal(|ui| widgets::choice(ui, setup.overlay, &PatternMode::ALL, PatternMode::id)).inner;
    controls.changes.extend(mode.map(SetupChange::Overlay));
    ui.horizontal(|ui| {
        ui.checkbox(&mut settings.overlay_beside, "beside the spray");
        ui.checkbox(&mut settings.spread_circles, "spread circles");
    });
    controls.layers(ui);
    controls.changes
}
