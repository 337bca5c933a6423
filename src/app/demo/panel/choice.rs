//! The choice of what the demo compares, beside the poster.

use bevy_egui::egui::{self, Ui};

use crate::{
    analysis::{
        Setup,
        demo::{Lineup, MAX_RIVALS, MAX_ROUNDS, Subject},
    },
    app::{
        demo::DemoChoice,
        state::{Form, StoredSetup},
        widgets::{self, Choice},
    },
    report::words::trimmed,
    sim::Conditions,
    store::text::printable,
    weapon::{Catalogue, Named},
};

const OFFERED_DISTANCES_M: [f64; 6] = [5.0, 10.0, 25.0, 50.0, 100.0, 200.0];

fn name(subject: Subject) -> &'static str {
    match subject {
        Subject::Overview => "overview",
        Subject::Stances => "by stance",
        Subject::Attachments => "by attachment",
        Subject::Weapons => "by weapon",
        Subject::Distances => "by distance",
        Subject::Loadouts => "from Compare",
    }
}

/// Compare's loadouts, each in its own stance, and otherwise fired as the set-up in hand is.
fn from_compare(compared: &[StoredSetup], own: &Setup, catalogue: &Catalogue) -> Lineup {
    let beside_own = |(Setup { build, conditions, .. }, _): (Setup, Vec<String>)| Setup {
        build,
        conditions: Conditions { stance: conditions.stance, ..own.conditions },
        ..own.clone()
    };
    Lineup::Loadouts(
        compared.iter().filter_map(|stored| stored.restore(catalogue, None).ok()).map(beside_own).collect(),
    )
}

pub(super) fn show(
    ui: &mut Ui,
    choice: &mut Form<DemoChoice>,
    own: &Setup,
    compared: &[StoredSetup],
    catalogue: &Catalogue,
) {
    let build = &own.build;
    let before = choice.lineup(build, catalogue);
    let subject = ui.horizontal_wrapped(|ui| widgets::choice(ui, before.subject(), &Subject::ALL, name)).inner;
    let mut lineup = before.clone();
    match &mut lineup {
        Lineup::Overview => {
            widgets::note(ui, "The bare weapon in each stance, and then with attachments.");
        }
        Lineup::Stances => {
            widgets::note(ui, "The weapon as it is fitted, in each stance.");
        }
        Lineup::Attachments(chosen) if chosen.is_empty() => {
            widgets::note(ui, "No attachment fits this weapon.");
        }
        Lineup::Attachments(chosen) => {
            widgets::note(ui, "Each alone, against none.");
            let offered = catalogue.fitting(&build.weapon);
            rivals(ui, "Add an attachment", chosen, offered, |file| (file.name.clone(), file.effects()));
        }
        Lineup::Weapons(chosen) => {
            widgets::note(ui, "Against the weapon in hand.");
            let offered = catalogue.weapons.values().map(|entry| &entry.named).filter(|other| **other != build.weapon);
            rivals(ui, "Add a weapon", chosen, offered, |file| (file.name.clone(), file.class().id().into()));
        }
        Lineup::Distances(chosen_m) => distances(ui, chosen_m),
        Lineup::Loadouts(_) => {
            widgets::note(ui, format!("Any weapons, parts and stances: put up to {MAX_ROUNDS} in Compare."));
        }
    }
    let lineup_of = |subject: Subject| {
        if subject == Subject::Loadouts { from_compare(compared, own, catalogue) } else { subject.into() }
    };
    if let Some(changed) = subject.map(lineup_of).or((lineup != before).then_some(lineup)) {
        choice.edit(|choice| choice.0 = Some(changed));
    }
}

/// A button for each that is chosen, which takes it out, and a list to add from. `describe` gives a name and a detail.
fn rivals<'a, T: Clone + PartialEq + 'a>(
    ui: &mut Ui,
    prompt: &str,
    chosen: &mut Vec<Named<T>>,
    offered: impl Iterator<Item = &'a Named<T>>,
    describe: impl Fn(&T) -> (String, String),
) {
    let may_remove = chosen.len() > 1;
    ui.horizontal_wrapped(|ui| {
        chosen.retain(|item| {
            let (name, _) = describe(&item.file);
            let button = egui::Button::new(printable(&name).into_owned()).selected(true);
            let response = ui.add(if may_remove { button.right_text("×") } else { button });
            !(may_remove && response.on_hover_text("Take it out of the demo").clicked())
        });
    });
    let others = offered.filter(|item| !chosen.contains(item)).map(|item| {
        let (title, detail) = describe(&item.file);
        Choice { value: item.clone(), title, detail, about: item.id.clone() }
    });
    if let Some(added) = widgets::picker(ui, prompt, || others.collect()) {
        make_room(chosen, MAX_RIVALS);
        chosen.push(added);
    }
}

fn distances(ui: &mut Ui, chosen_m: &mut Vec<f64>) {
    widgets::note(ui, format!("From 2 to {MAX_ROUNDS} of these."));
    let mut offered_m = [&OFFERED_DISTANCES_M[..], &chosen_m[..]].concat();
    offered_m.sort_by(f64::total_cmp);
    offered_m.dedup();
    ui.horizontal_wrapped(|ui| {
        for distance_m in offered_m {
            let is_chosen = chosen_m.contains(&distance_m);
            if !ui.add(egui::Button::new(format!("{} m", trimmed(distance_m, 1))).selected(is_chosen)).clicked() {
                continue;
            }
            if !is_chosen {
                make_room(chosen_m, MAX_ROUNDS);
                chosen_m.push(distance_m);
            } else if chosen_m.len() > 2 {
                chosen_m.retain(|other_m| *other_m != distance_m);
            }
        }
    });
}

/// In a full list the first gives way to a new one.
fn make_room<T>(list: &mut Vec<T>, most: usize) {
    if list.len() >= most {
        list.remove(0);
    }
}
