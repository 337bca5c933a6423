//! A step's controls that are picked or ticked, each of which has a digit for its key.

use bevy_egui::egui::{self, RichText, Ui};

use crate::{
    app::{state::SetupChange, widgets::theme},
    lesson::{Control, LessonRun},
    report::words::capitalised,
    sim::Layer,
    store::text::printable,
    weapon::{Stacking, Stance},
};

/// The keys 1 to 9.
pub(super) const DIGITS: usize = 9;

struct Switch {
    label: String,
    is_on: bool,
    /// What a click on it does.
    change: SetupChange,
}

fn of_control(control: Control, run: &LessonRun) -> Vec<Switch> {
    let (step, build, conditions) = (run.step(), &run.setup.build, run.setup.conditions);
    let of_layer = |layer: Layer| {
        let (mut layers, is_on) = (conditions.layers, conditions.layers.has(layer));
        layers.set(layer, !is_on);
        Switch { label: capitalised(layer.id()), is_on, change: SetupChange::Layers(layers) }
    };
    match control {
        Control::Pitch | Control::Yaw | Control::Distance | Control::Zoom => Vec::new(),
        Control::Layer(layer) => vec![of_layer(layer)],
        Control::Layers => Layer::ALL.map(of_layer).into(),
        Control::Stance => {
            let stances = Stance::ALL.into_iter().filter(|stance| build.weapon.file.allows(*stance));
            let switch = |stance: Stance| Switch {
                label: capitalised(stance.id()),
                is_on: stance == conditions.stance,
                change: SetupChange::Stance(stance),
            };
            stances.map(switch).collect()
        }
        Control::Stacking => {
            let current = build.stacking.or(build.weapon.file.stacking).unwrap_or_default();
            let switch = |(rule, label): (Stacking, &str)| Switch {
                label: label.into(),
                is_on: rule == current,
                change: SetupChange::Stacking(Some(rule)),
            };
            [(Stacking::Additive, "Add"), (Stacking::Multiplicative, "Multiply")].map(switch).into()
        }
        Control::Weapon => (run.lesson.own_weapons().filter(|weapon| step.offers(&weapon.id)))
            .map(|weapon| Switch {
                label: weapon.file.name.clone(),
                is_on: weapon.id == build.weapon.id,
                change: SetupChange::Weapon(weapon),
            })
            .collect(),
        Control::Attachments => (run.lesson.own_attachments().filter(|part| step.offers(&part.id)))
            .map(|part| {
                let (label, is_on) =
                    (format!("{}: {}", part.file.name, part.file.effects()), build.attachments.contains(&part));
                let change =
                    if is_on { SetupChange::ClearSlot(part.file.slot_key()) } else { SetupChange::Attach(part) };
                Switch { label, is_on, change }
            })
            .collect(),
    }
}

pub(super) fn count(run: &LessonRun) -> usize {
    run.step().controls.iter().map(|control| of_control(*control, run).len()).sum()
}

/// Returns what was clicked, or else picked by the digit that was struck.
pub(super) fn show(ui: &mut Ui, run: &LessonRun, struck: Option<usize>, shows_digits: bool) -> Option<SetupChange> {
    let (mut digit, mut picked) = (0, None);
    for control in &run.step().controls {
        let switches = of_control(*control, run);
        if switches.is_empty() {
            continue;
        }
        let is_one_of_many = matches!(control, Control::Stance | Control::Stacking | Control::Weapon);
        let layout = match is_one_of_many {
            true => egui::Layout::left_to_right(egui::Align::Center).with_main_wrap(true),
            false => egui::Layout::top_down(egui::Align::Min),
        };
        ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), ui.spacing().interact_size.y), layout, |ui| {
            for Switch { label, mut is_on, change } in switches {
                digit += 1;
                let mut face = egui::Atoms::new(printable(&label).into_owned());
                if shows_digits && digit <= DIGITS {
                    face.push_right(RichText::new(format!("[{digit}]")).size(theme::SMALL).weak());
                }
                let response = match is_one_of_many {
                    true => ui.add(egui::Button::new(face).selected(is_on)),
                    false => ui.checkbox(&mut is_on, face),
                };
                if response.clicked() || struck == Some(digit) {
                    picked = Some(change);
                }
            }
        });
    }
    picked
}
