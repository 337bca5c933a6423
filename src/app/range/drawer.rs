//! The drawer of the open range: every control that is not in its bar, with the rarely used under Advanced.

use bevy::prelude::{Commands, *};
use bevy_egui::egui::{self, Ui};

use crate::{
    analysis::Setup,
    app::{
        gun::ShownGun,
        state::{
            AddToCompare, Controls, DirectedSetup, Director, EditedSetup, Form, GunRequest, Modes, Navigate, Observer,
            Panels, Settings, SetupChange, Tab,
        },
        train::panel::TrainSection,
        widgets::{
            self, PanelContext, card, row, section, setup_controls::SetupControls, theme, top_bar, weapon_picker,
        },
    },
};

pub(super) fn show(
    mut commands: Commands,
    mut context: ResMut<PanelContext>,
    own: Res<EditedSetup>,
    directed: Res<DirectedSetup>,
    modes: Modes,
    shown: ShownGun,
    mut changes: MessageWriter<SetupChange>,
    user: Res<Controls>,
    mut panels: Form<Panels>,
    mut settings: Form<Settings>,
    mut observer: Form<Observer>,
    mut train: TrainSection,
) {
    let (setup, is_users) = (directed.0.as_ref().unwrap_or(&own), *modes.director == Director::Player);
    let (mut controls, is_compact) = (SetupControls::of(setup), context.is_compact);
    context.left("drawer", |ui| {
        widgets::scrolled(ui, **modes.tab, |ui| {
            ui.spacing_mut().button_padding.x = theme::TIGHT + 1.0;
            ui.horizontal_wrapped(|ui| {
                buttons(ui, &own, is_users, &mut commands);
                for (dialog, name, about) in
                    [top_bar::OPEN].into_iter().chain((!user.uses_touch).then_some(top_bar::CONTROLS))
                {
                    if ui.button(name).on_hover_text(about).clicked() {
                        panels.edit(|panels| panels.dialogs.open(dialog));
                    }
                }
            });
            if modes.shows(Tab::Train) {
                train.show(ui, &settings);
            }
            section(ui, "Shooter");
            ui.add_enabled_ui(is_users, |ui| {
                if is_compact {
                    controls.stance(ui);
                }
                controls.distance(ui);
                controls.hold(ui);
                controls.armour(ui, [&own.build]);
            });
            row(ui, "Camera", |ui| observer.edit(|observer| top_bar::cameras(ui, observer)));
            section(ui, &setup.build.weapon.file.name);
            card::brief(ui, shown.gun());
            widgets::note(ui, weapon_picker::source(&setup.build.weapon.file));
            ui.add_space(theme::GAP);
            egui::CollapsingHeader::new(theme::strong("Advanced", theme::BODY)).show_unindented(ui, |ui| {
                ui.add_enabled_ui(is_users, |ui| {
                    advanced(ui, &mut controls, &mut settings, shown.gun().seed(), &mut commands)
                });
            });
        });
    });
    changes.write_batch(controls.changes);
}

fn buttons(ui: &mut Ui, own: &Setup, is_users: bool, commands: &mut Commands) {
    let clear = ui.add_enabled(is_users, egui::Button::new("Clear"));
    if clear.on_hover_text("Clears the wall, refills and aims at the bullseye").clicked() {
        commands.write_message(GunRequest::Clear);
    }
    if ui.button("Add to Compare").clicked() {
        commands.write_message(AddToCompare(own.clone()));
    }
}

fn advanced(
    ui: &mut Ui,
    controls: &mut SetupControls,
    settings: &mut Form<Settings>,
    seed: u64,
    commands: &mut Commands,
) {
    section(ui, "Free modifiers");
    controls.modifiers(ui);
    section(ui, "Overlay");
    controls.overlay(ui);
    settings.edit(|settings| {
        ui.horizontal(|ui| {
            ui.checkbox(&mut settings.overlay_beside, "beside the spray");
            ui.checkbox(&mut settings.spread_circles, "spread circles");
        });
    });
    section(ui, "Layers");
    controls.layers(ui);
    if ui.button("Signals").on_hover_text("Each layer's share of the view, plotted over time").clicked() {
        commands.write_message(Navigate::Tab(Tab::Signals));
    }
    section(ui, "Luck");
    if let Some(typed) = row(ui, "Seed", |ui| widgets::whole_number(ui, seed)) {
        commands.write_message(GunRequest::Reseed(typed));
    }
}
