//! The Compare screen: up to six loadouts, side by side.

mod patterns;
mod simulation;
mod summary;

use bevy::prelude::{App, IntoScheduleConfigs, MessageWriter, Res, ResMut, in_state};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use super::{Compare, Results};
use crate::{
    analysis::{
        Length, Scenario, Setup,
        comparison::{CompareTab, MOST_DRAWN_SHOTS},
        label,
    },
    app::{
        frame::InTurn,
        library::{Library, marked},
        state::{EditedSetup, Form, GunRequest, Navigate, Screen, SetupChange, ShowSideBySide, Tab},
        widgets::{
            self, PanelContext, PanelSystems, card, layout, row, section,
            setup_controls::SetupControls,
            theme::{self, tone},
        },
    },
    platform::Exports,
    report::palette,
    sim::{Conditions, Projection},
    store::text::printable,
    weapon::Catalogue,
};

/// The Pattern tab needs this much, and a row of its table for each loadout.
const LEAST_CHART_HEIGHT: f32 = 230.0;
const ROW_HEIGHT: f32 = 21.0;

pub(super) fn plugin(app: &mut App) {
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Sides, (loadouts, show).run_if(in_state(Screen::Compare)));
}

fn loadouts(
    mut context: ResMut<PanelContext>,
    mut compare: Form<Compare>,
    own: Res<EditedSetup>,
    library: Res<Library>,
    mut changes: MessageWriter<SetupChange>,
    mut navigate: MessageWriter<Navigate>,
    mut gun: MessageWriter<GunRequest>,
    mut side_by_side: MessageWriter<ShowSideBySide>,
) {
    let mut to_fire = None;
    context.left("loadouts", |ui| {
        widgets::scrolled(ui, "loadouts", |ui| {
            compare.edit(|compare| {
                to_fire = list(ui, compare, &own, &library.catalogue);
                let about = "Fires the first four at once in the demo, under one hand";
                if compare.comparison.loadouts.len() > 1 && ui.button("▶ Side by side").on_hover_text(about).clicked()
                {
                    side_by_side.write(ShowSideBySide(compare.comparison.setups()));
                }
                controls(ui, compare, &library.catalogue);
            });
        });
    });
    if let Some(setup) = to_fire {
        changes.write(SetupChange::Whole(setup));
        navigate.write(Navigate::Tab(Tab::Setup));
        gun.write(GunRequest::Clear);
    }
}

/// Returns a set-up if the user wants to take it to the range.
fn list(ui: &mut Ui, compare: &mut Compare, own: &Setup, catalogue: &Catalogue) -> Option<Setup> {
    section(ui, if compare.own.is_some() { "Loadouts from a link" } else { "Loadouts" });
    let setups = compare.comparison.setups();
    let (mut to_fire, mut to_remove) = (None, None);
    for (index, setup) in setups.iter().enumerate() {
        let name = label(
            &marked(&setup.build, catalogue),
            Conditions { stance: setup.conditions.stance, ..Conditions::default() },
        );
        let name = RichText::new(name).color(tone(ui, palette::series(index)));
        let title = egui::Button::new(name).frame_when_inactive(compare.chosen == index).wrap();
        let title = if setups.len() > 1 { title } else { title.sense(egui::Sense::hover()) };
        let buttons = |ui: &mut Ui| {
            if setups.len() > 1 && ui.button("×").on_hover_text("Remove").clicked() {
                to_remove = Some(index);
            }
            if ui.button("Fire").on_hover_text("Take it to the range").clicked() {
                to_fire = Some(setup.clone());
            }
        };
        if egui::Sides::new().shrink_left().show(ui, |ui| ui.add(title), buttons).0.clicked() {
            compare.chosen = index;
        }
    }
    if compare.own.is_none() {
        compare.left_out.retain(|(stored, reason)| {
            let text = printable(&format!("{} is left out: {reason}.", stored.id())).into_owned();
            let remove = |ui: &mut Ui| ui.button("×").on_hover_text("Forget it").clicked();
            !egui::Sides::new().shrink_left().wrap().show(ui, |ui| widgets::note(ui, text), remove).1
        });
    }
    ui.add_enabled_ui(!compare.is_full(), |ui| {
        ui.horizontal(|ui| {
            if ui.button("Add a copy").clicked() {
                compare.add(&setups[compare.chosen]);
            }
            let is_listed =
                setups.iter().any(|it| it.build == own.build && it.conditions.stance == own.conditions.stance);
            if !is_listed && ui.button("Add the range's set-up").clicked() {
                compare.add(own);
            }
        })
    });
    if let Some(index) = to_remove {
        compare.remove(index);
    }
    to_fire
}

fn controls(ui: &mut Ui, compare: &mut Compare, catalogue: &Catalogue) {
    let Some(chosen) = compare.comparison.setups().into_iter().nth(compare.chosen) else { return };
    let mut controls = SetupControls::of(&chosen);
    section(ui, "The chosen loadout");
    controls.weapon(ui, catalogue);
    controls.stance(ui);
    egui::CollapsingHeader::new("Attachments").show_unindented(ui, |ui| controls.attachments(ui, catalogue));
    section(ui, "For all");
    controls.distance(ui);
    controls.armour(ui, compare.comparison.loadouts.iter().map(|(build, _)| build));
    ui.add_space(theme::GAP);
    egui::CollapsingHeader::new(theme::strong("Advanced", theme::BODY)).show_unindented(ui, |ui| {
        section(ui, "The chosen loadout");
        controls.modifiers(ui);
        section(ui, "For all");
        length(ui, &mut compare.comparison.length);
        controls.hold(ui);
        row(ui, "Projection", |ui| {
            widgets::options(ui, &mut compare.comparison.projection, &Projection::ALL, Projection::id)
        });
        let seed = row(ui, "Seed", |ui| widgets::whole_number(ui, compare.seed));
        compare.seed = seed.unwrap_or(compare.seed);
    });
    for change in controls.changes {
        compare.change_chosen(change);
    }
}

fn length(ui: &mut Ui, length: &mut Length) {
    row(ui, "Length", |ui| {
        for (name, kind) in
            [("magazine", Length::Magazine), ("shots", Length::Shots(15)), ("time", Length::Seconds(1.5))]
        {
            if ui.selectable_label(std::mem::discriminant(&kind) == std::mem::discriminant(length), name).clicked() {
                *length = kind;
            }
        }
    });
    let slider = match length {
        Length::Magazine => return,
        Length::Shots(shots) => widgets::slider(ui, shots, 1..=MOST_DRAWN_SHOTS, "").logarithmic(true),
        Length::Seconds(seconds) => widgets::slider(ui, seconds, 0.1..=10.0, " s").max_decimals(1),
    };
    row(ui, "", |ui| ui.add(slider));
}

fn tab_name(tab: CompareTab) -> &'static str {
    match tab {
        CompareTab::Summary => "Summary",
        CompareTab::Pattern => "Pattern",
        CompareTab::Shots => "Shots",
        CompareTab::Card => "Card",
        CompareTab::Simulation => "Simulation",
    }
}

fn show(context: Res<PanelContext>, mut compare: Form<Compare>, results: Res<Results>, exports: Res<Exports>) {
    let (tab, chosen) = (compare.comparison.tab, compare.chosen);
    let Some((scenario, _)) = results.scenarios.get(chosen) else { return };
    let ui = &mut context.ui_in("compare", context.free);
    let frame = egui::Frame::central_panel(ui.style()).inner_margin(egui::Margin::symmetric(12, 7));
    egui::CentralPanel::default().frame(frame).show(ui, |ui| {
        compare.edit(|compare| {
            ui.horizontal(|ui| widgets::options(ui, &mut compare.comparison.tab, &CompareTab::ALL, tab_name));
            ui.separator();
            match tab {
                CompareTab::Summary => summary::show(ui, compare, &results, &exports),
                CompareTab::Pattern => {
                    let height = LEAST_CHART_HEIGHT + ROW_HEIGHT * results.scenarios.len() as f32;
                    layout::at_least(ui, height, |ui| patterns::chart(ui, compare, &results, &exports));
                }
                CompareTab::Shots => layout::tall_enough(ui, |ui| patterns::shots(ui, compare, &results, &exports)),
                CompareTab::Card => widgets::scrolled(ui, "card", |ui| show_card(ui, scenario, chosen)),
                CompareTab::Simulation => {
                    layout::tall_enough(ui, |ui| simulation::show(ui, compare, &results, &exports));
                }
            }
        });
    });
}

fn show_card(ui: &mut Ui, scenario: &Scenario, index: usize) {
    ui.heading(RichText::new(scenario.description()).color(tone(ui, palette::series(index))));
    widgets::note(ui, scenario.loadout.build.weapon.file.source.clone().unwrap_or_default());
    card::full(ui, &scenario.loadout, scenario.conditions);
}
