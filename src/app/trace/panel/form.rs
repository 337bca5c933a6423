//! The controls beside the picture.

use bevy_egui::egui::{self, Ui};

use crate::{
    app::{
        trace::tracing::{Measure, Role, SLOTS, Tool, Tracing},
        widgets::{self, Choice, row, section},
    },
    game::{FieldAxis, GAMES},
    import::pattern::FieldOfView,
    platform::{self, Inbox},
    report::words::count,
    weapon::Stance,
};

const OTHER_GAME: &str = "Another game";
const CROPPED: &str = "A cropped picture";

pub(super) fn show(ui: &mut Ui, tracing: &mut Tracing, inbox: &Inbox) {
    if tracing.pictures.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for place in 0..tracing.pictures.len() {
                ui.selectable_value(&mut tracing.shown, place, format!("Picture {}", place + 1));
            }
        });
    }
    if tracing.shown > 0 {
        section(ui, "It shows");
        role(ui, tracing);
    }
    holes(ui, tracing);
    section(ui, "The view");
    measure(ui, tracing);
    section(ui, "The weapon");
    row(ui, "Name", |ui| {
        ui.add(egui::TextEdit::singleline(&mut tracing.name).hint_text("Traced weapon").char_limit(60))
    });
    row(ui, "Rate of fire", |ui| widgets::number(ui, &mut tracing.rpm, " rpm"));

    section(ui, "More pictures");
    widgets::note(ui, "Another spray is averaged in. One with a part fitted, or crouched, measures what that does.");
    ui.horizontal(|ui| {
        if ui.button("Add a picture…").clicked() {
            platform::pick_files(inbox);
        }
        if ui.button("Remove this one").clicked() {
            tracing.remove_shown();
        }
    });
}

fn role(ui: &mut Ui, tracing: &mut Tracing) {
    let Some(role) = tracing.shown_mut().map(|shown| &mut shown.role) else { return };
    let part = role.clone().filter(|role| matches!(role, Role::Part { .. }));
    let part = part.unwrap_or(Role::Part { name: "Grip".into(), slot: SLOTS[0] });
    let is_other_weapon = ui.horizontal_wrapped(|ui| {
        ui.selectable_value(role, Some(Role::Bare), "the same again");
        ui.selectable_value(role, Some(part), "a part fitted");
        for stance in [Stance::Crouch, Stance::Prone] {
            ui.selectable_value(role, Some(Role::Stance(stance)), stance.label());
        }
        ui.selectable_label(false, "another weapon").on_hover_text("Drops the other pictures").clicked()
    });
    if let Some(Role::Part { name, slot }) = role {
        row(ui, "Part", |ui| ui.add(egui::TextEdit::singleline(name).char_limit(60)));
        ui.horizontal(|ui| widgets::segments(ui, |ui| widgets::options(ui, slot, &SLOTS, |slot| slot)));
    }
    if is_other_weapon.inner {
        tracing.keep_only_shown();
    }
}

fn holes(ui: &mut Ui, tracing: &mut Tracing) {
    let Some(shown) = tracing.pictures.get_mut(tracing.shown) else { return };
    let places = &mut shown.holes.places;
    section(ui, &if places.is_empty() { "The holes".into() } else { count(places.len(), "hole") });
    if let Some(click) = shown.missed.filter(|_| places.is_empty()) {
        if ui.button("Mark them by hand").on_hover_text("Beginning where you have clicked").clicked() {
            (*places, shown.missed) = (vec![click], None);
        }
    } else if places.is_empty() {
        widgets::note(ui, "Click the first, and the others are found.");
    } else {
        let name = |tool| match tool {
            Tool::Twice => "two shots",
            Tool::Order => "order",
            Tool::AddOrRemove | Tool::Ruler => "add or remove",
        };
        let tools = [Tool::AddOrRemove, Tool::Twice, Tool::Order];
        ui.horizontal(|ui| widgets::segments(ui, |ui| widgets::options(ui, &mut tracing.tool, &tools, name)));
        if ui.button("Start again").clicked() {
            places.clear();
            tracing.tool = Tool::AddOrRemove;
        }
    }
}

fn measure(ui: &mut Ui, tracing: &mut Tracing) {
    let title = |measure: Measure| match measure {
        Measure::Game(game) => game.name,
        Measure::Field(_) => OTHER_GAME,
        Measure::Angle | Measure::Length => CROPPED,
    };
    let choice = |value| Choice { value, title: title(value).into(), detail: String::new(), about: String::new() };
    let choices =
        || GAMES.iter().map(Measure::Game).chain([Measure::Field(None), Measure::Angle]).map(choice).collect();
    if let Some(picked) = row(ui, "Game", |ui| widgets::picker(ui, tracing.measure.map_or("Choose", title), choices)) {
        tracing.measure = Some(picked);
        tracing.tool = if picked == Measure::Angle { Tool::Ruler } else { Tool::AddOrRemove };
        if let Measure::Game(game) = picked {
            tracing.field = game.usual_field.map_or(tracing.field, FieldOfView);
        }
    }
    let Some(measure) = &mut tracing.measure else { return };
    if let Measure::Angle | Measure::Length = measure {
        let name = |measure| if measure == Measure::Angle { "an angle" } else { "a length" };
        ui.horizontal(|ui| {
            ui.selectable_value(&mut tracing.tool, Tool::Ruler, "Draw the ruler");
            widgets::segments(ui, |ui| widgets::options(ui, measure, &[Measure::Angle, Measure::Length], name));
        });
        row(ui, "It spans", |ui| {
            widgets::number(ui, &mut tracing.ruler_spans, if *measure == Measure::Angle { "°" } else { " m" });
            if *measure == Measure::Length {
                ui.weak("at");
                widgets::number(ui, &mut tracing.distance, " m");
            }
        });
        return;
    }
    row(ui, "Field of view", |ui| {
        widgets::number(ui, &mut tracing.field, "°");
        widgets::note(ui, "as in its settings");
    });
    if let Measure::Field(axis) = measure {
        let axes: Vec<_> = [None].into_iter().chain(FieldAxis::ALL.map(Some)).collect();
        ui.horizontal_wrapped(|ui| {
            widgets::options(ui, axis, &axes, |axis| axis.map_or("across the picture", FieldAxis::label))
        });
    }
    row(ui, "Zoom", |ui| widgets::number(ui, &mut tracing.zoom, "×"));
}
