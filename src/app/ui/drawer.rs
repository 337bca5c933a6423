//! The drawer of the open range: every control that is not in its bar, with the rarely used under Advanced.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Ui};

use super::{
    PanelContext, card, demo,
    setup_controls::SetupControls,
    theme, top_bar,
    train::TrainControls,
    weapon_picker,
    widgets::{self, row, section},
};
use crate::{
    analysis::Setup,
    app::{
        library::Library,
        range::guns::ShownGun,
        state::{
            AddToCompare, Compare, Controls, DemoChoice, Dialog, DirectedSetup, Director, EditedSetup, Form,
            GunRequest, Modes, Navigate, Observer, Panels, Settings, SetupChange, Tab,
        },
    },
    sim::PatternMode,
};

/// All that the drawer can ask for, other than a change of the set-up.
#[derive(SystemParam)]
pub(super) struct Requests<'w> {
    compare: Res<'w, Compare>,
    controls: Res<'w, Controls>,
    panels: Form<'w, Panels>,
    settings: Form<'w, Settings>,
    observer: Form<'w, Observer>,
    demo: Form<'w, DemoChoice>,
    add_to_compare: MessageWriter<'w, AddToCompare>,
    train: TrainControls<'w>,
}

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    (own, directed): (Res<EditedSetup>, Res<DirectedSetup>),
    modes: Modes,
    library: Res<Library>,
    shown: ShownGun,
    mut changes: MessageWriter<SetupChange>,
    mut requests: Requests,
) {
    let (setup, is_users) = (directed.0.as_ref().unwrap_or(&own), *modes.director == Director::Player);
    let (mut controls, is_compact) = (SetupControls::of(setup), context.is_compact);
    context.left("drawer", |ui| {
        widgets::scrolled(ui, **modes.tab, |ui| {
            ui.spacing_mut().button_padding.x = theme::TIGHT + 1.0;
            ui.horizontal_wrapped(|ui| requests.buttons(ui, is_users));
            if modes.shows(Tab::Train) {
                requests.train.show(ui, &requests.settings);
            }
            section(ui, "Shooter");
            ui.add_enabled_ui(is_users, |ui| {
                if is_compact {
                    controls.stance(ui);
                }
                controls.distance(ui);
                controls.hold(ui);
            });
            row(ui, "Camera", |ui| requests.observer.edit(|observer| top_bar::cameras(ui, observer)));
            if modes.shows(Tab::Setup) {
                section(ui, "Demo");
                demo::choice::show(ui, &mut requests.demo, &own.build, &library.catalogue);
                if ui.button("Show the poster").on_hover_text("What the demo ends on, without the wait").clicked() {
                    requests.panels.edit(|panels| panels.dialog = Some(Dialog::Poster));
                }
            }
            section(ui, &setup.build.weapon.file.name);
            card::brief(ui, shown.gun());
            widgets::note(ui, weapon_picker::source(&setup.build.weapon.file));
            ui.add_space(theme::GAP);
            egui::CollapsingHeader::new(theme::strong("Advanced", theme::BODY)).show_unindented(ui, |ui| {
                ui.add_enabled_ui(is_users, |ui| requests.advanced(ui, setup, &mut controls, shown.gun().seed()));
            });
        });
    });
    changes.write_batch(controls.changes);
}

impl Requests<'_> {
    fn buttons(&mut self, ui: &mut Ui, is_users: bool) {
        let clear = ui.add_enabled(is_users, egui::Button::new("Clear"));
        if clear.on_hover_text("Clears the wall, refills and aims at the bullseye").clicked() {
            self.train.gun.write(GunRequest::Clear);
        }
        if ui.add_enabled(!self.compare.is_full(), egui::Button::new("Add to Compare")).clicked() {
            self.add_to_compare.write(AddToCompare);
        }
        for (dialog, name, about) in
            [top_bar::OPEN].into_iter().chain((!self.controls.uses_touch).then_some(top_bar::CONTROLS))
        {
            if ui.button(name).on_hover_text(about).clicked() {
                self.panels.edit(|panels| panels.toggle(dialog));
            }
        }
    }

    fn advanced(&mut self, ui: &mut Ui, setup: &Setup, controls: &mut SetupControls, seed: u64) {
        section(ui, "Free modifiers");
        controls.modifiers(ui);
        section(ui, "Overlay");
        let mode = ui.horizontal(|ui| widgets::choice(ui, setup.overlay, &PatternMode::ALL, PatternMode::id)).inner;
        controls.changes.extend(mode.map(SetupChange::Overlay));
        self.settings.edit(|settings| {
            ui.horizontal(|ui| {
                ui.checkbox(&mut settings.overlay_beside, "beside the spray");
                ui.checkbox(&mut settings.spread_circles, "spread circles");
            });
        });
        section(ui, "Layers");
        controls.layers(ui);
        if ui.button("Signals").on_hover_text("Each layer's share of the view, plotted over time").clicked() {
            self.train.navigate.write(Navigate::Tab(Tab::Signals));
        }
        section(ui, "Luck");
        let typed = row(ui, "Seed", |ui| widgets::whole_number(ui, seed));
        self.train.gun.write_batch(typed.map(GunRequest::Reseed));
    }
}
