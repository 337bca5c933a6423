//! The Gunsmith's side panel: the purpose, the hand and the limits.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use super::parts;
use crate::{
    analysis::builds::{Goal, Stat},
    app::{
        gunsmith::{AttachmentCount, Gunsmith, GunsmithTab, Search, SprayShots},
        library::Library,
        state::{FitHand, Form, Settings},
        widgets::{self, PanelContext, row, section, setup_controls::SetupControls, theme},
    },
    report::words::capitalised,
    sim::Projection,
    store::Bounded,
    weapon::units::{Cost, Fraction, Rounds},
};

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    mut gunsmith: Form<Gunsmith>,
    mut settings: Form<Settings>,
    search: Res<Search>,
    library: Res<Library>,
    mut requests: MessageWriter<FitHand>,
) {
    let (setup, finds_builds) = (gunsmith.setup.clone(), gunsmith.tab == GunsmithTab::Builds);
    let mut panel = |ui: &mut Ui, gunsmith: &mut Gunsmith| {
        let mut controls = SetupControls::of(&setup);
        controls.weapon(ui, &library.catalogue);
        controls.distance(ui);
        controls.stance(ui);
        controls.hold(ui);
        controls.armour(ui, [&setup.build]);
        if finds_builds {
            goal(ui, gunsmith);
        }
        requests.write_batch(settings.edit(|settings| hand(ui, &mut settings.hand_error)));
        if finds_builds {
            limits(ui, gunsmith);
            trade_offs(ui, gunsmith, &search.by);
            parts::show(ui, gunsmith, &library.catalogue);
        }
        ui.add_space(theme::GAP);
        egui::CollapsingHeader::new(theme::strong("Advanced", theme::BODY)).show_unindented(ui, |ui| {
            advanced(ui, gunsmith);
            controls.modifiers(ui);
        });
        for change in controls.changes {
            change.apply(&mut gunsmith.setup);
        }
    };
    context.left("question", |ui| widgets::scrolled(ui, "question", |ui| gunsmith.edit(|edited| panel(ui, edited))));
}

fn goal(ui: &mut Ui, gunsmith: &mut Gunsmith) {
    let buttons = |ui: &mut Ui| {
        for goal in [Goal::Ttk, Goal::Hits] {
            let button = egui::Button::selectable(goal == gunsmith.goal(), capitalised(goal.label()));
            let button = ui.add_enabled(goal == Goal::Hits || gunsmith.can_kill(), button);
            if button.on_disabled_hover_text("This weapon's file gives no damage").clicked() {
                gunsmith.goal = goal;
            }
        }
    };
    row(ui, "Rank by", |ui| widgets::segments(ui, buttons));
}

fn hand(ui: &mut Ui, hand_error: &mut Fraction) -> Option<FitHand> {
    let slider = row(ui, "Hand error", |ui| ui.scope(|ui| widgets::percent(ui, &mut hand_error.0, 0.0..=100.0)));
    slider
        .response
        .on_hover_text("In each spray the pull is up to this much too strong or too weak. Compare obeys it too.");
    let fit = row(ui, "", |ui| ui.button("Fit to my sprays"));
    fit.on_hover_text("Takes the error from your scores in Train").clicked().then_some(FitHand)
}

/// A number that need not be given. A click on `unset` begins with `first`.
fn optional<T: Bounded>(ui: &mut Ui, label: &str, value: &mut Option<T>, [unset, unit]: [&str; 2], first: T) {
    row(ui, label, |ui| match value {
        None => *value = ui.button(unset).clicked().then_some(first),
        Some(number) => {
            widgets::number(ui, number, unit);
            if ui.button("×").on_hover_text(format!("Back to {unset}")).clicked() {
                *value = None;
            }
        }
    });
}

fn limits(ui: &mut Ui, gunsmith: &mut Gunsmith) {
    section(ui, "Limits");
    optional(ui, "At most", &mut gunsmith.most, ["any number", " attachments"], AttachmentCount(3));
    optional(ui, "Budget", &mut gunsmith.budget, ["any cost", ""], Cost(50.0));
    optional(ui, "At least", &mut gunsmith.min_magazine, ["any magazine", " rounds"], Rounds(45));
}

/// `traded` are the stats in use, which the user need not have chosen.
fn trade_offs(ui: &mut Ui, gunsmith: &mut Gunsmith, traded: &[Stat]) {
    section(ui, "Stats to trade off");
    ui.horizontal_wrapped(|ui| {
        for stat in Stat::ALL {
            let about = if stat.more_is_better() { "More is better" } else { "Less is better" };
            if ui.add(egui::Button::new(stat.label()).selected(traded.contains(&stat))).on_hover_text(about).clicked() {
                let stays = |other: &Stat| traded.contains(other) != (*other == stat);
                gunsmith.by = Stat::ALL.into_iter().filter(stays).collect();
            }
        }
        if !gunsmith.by.is_empty() && ui.link("those that matter").on_hover_text("All that change the shots").clicked()
        {
            gunsmith.by.clear();
        }
    });
}

fn advanced(ui: &mut Ui, gunsmith: &mut Gunsmith) {
    row(ui, "Compensation", |ui| widgets::percent(ui, &mut gunsmith.compensation, 0.0..=125.0));
    optional(ui, "Length", &mut gunsmith.shots, ["a magazine", " shots"], SprayShots(15));
    let precision = |is_precise| if is_precise { "to 1 %" } else { "quick" };
    row(ui, "Precision", |ui| widgets::options(ui, &mut gunsmith.is_precise, &[false, true], precision));
    row(ui, "Projection", |ui| widgets::options(ui, &mut gunsmith.projection, &Projection::ALL, Projection::id));
    let seed = row(ui, "Seed", |ui| widgets::whole_number(ui, gunsmith.seed));
    gunsmith.seed = seed.unwrap_or(gunsmith.seed);
}
