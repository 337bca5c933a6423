//! The Learn screen's left side: the course, and the open lesson's text, controls and question.

use bevy_egui::egui::{self, RichText, Ui};

use super::{
    Desk, Learn, setup, theme,
    widgets::{self, note, row, section},
};
use crate::analysis::lesson::{Control, LessonRun, StepPhase};

/// Room for the ten built-in lessons and what stands around them.
const LIST_HEIGHT: f32 = 305.0;

fn prose(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(15.0).line_height(Some(20.0)));
    ui.add_space(4.0);
}

fn big_button(ui: &mut Ui, text: &str) -> bool {
    ui.add(egui::Button::new(RichText::new(text).size(15.0)).selected(true).min_size([90.0, 28.0].into())).clicked()
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let height = ui.available_height();
    widgets::scrolled(ui, "lesson", |ui| {
        let place = desk
            .learn
            .walk
            .as_ref()
            .and_then(|walk| desk.library.lessons.iter().position(|lesson| lesson.id == walk.lesson.id));
        let next = place.map(|place| place + 1).filter(|next| *next < desk.library.lessons.len());
        ui.scope(|ui| {
            // The list keeps its place, or it would slide under a pointer that is still clicking.
            ui.set_min_height(height - LIST_HEIGHT);
            lesson(ui, &mut desk.learn, next);
        });
        ui.add_space(8.0);
        ui.separator();
        ui.checkbox(&mut desk.settings.plain_pointer, "Plain pointer")
            .on_hover_text("Shows no weapon, and makes no gunfire");
        egui::CollapsingHeader::new("All lessons").default_open(true).show_unindented(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, lesson) in desk.library.lessons.iter().enumerate() {
                let done = desk
                    .settings
                    .lessons
                    .get(&lesson.id)
                    .map(|right| format!("{right}/{} right", lesson.steps.len()))
                    .unwrap_or_default();
                let line = egui::Button::selectable(place == Some(index), format!("{}. {}", index + 1, lesson.title));
                if ui
                    .add(
                        line.right_text(RichText::new(done).color(theme::GOOD))
                            .truncate()
                            .min_size([ui.available_width(), 20.0].into()),
                    )
                    .clicked()
                {
                    desk.learn.wanted = Some(index);
                }
            }
            ui.add_space(6.0);
            ui.menu_button("Reset progress", |ui| {
                if ui.button("Yes, forget every result").clicked() {
                    desk.settings.lessons.clear();
                    desk.learn.wanted = Some(0);
                }
            });
        });
    });
}

fn fire_button(ui: &mut Ui, firing: &mut bool) {
    *firing ^= ui
        .add(
            egui::Button::new(RichText::new(if *firing { "Stop" } else { "Fire" }).size(15.0))
                .min_size([90.0, 28.0].into()),
        )
        .on_hover_text("Holds the trigger for you. Space fires too, for as long as you hold it.")
        .clicked();
}

fn lesson(ui: &mut Ui, learn: &mut Learn, next_lesson: Option<usize>) {
    let Some(walk) = &mut learn.walk else { return };
    let (step, steps) = (walk.step().clone(), walk.lesson.steps.len());
    let quantity = step.question.answer;
    ui.label(RichText::new(&walk.lesson.title).size(20.0).color(theme::COMPUTED));
    if walk.phase != StepPhase::Finished {
        section(
            ui,
            &format!(
                "Step {} of {steps} · {}",
                walk.index + 1,
                match walk.phase {
                    StepPhase::Explore => "explore",
                    StepPhase::Predict => "predict",
                    StepPhase::Check { .. } => "fire",
                    _ => "see",
                }
            ),
        );
        prose(ui, if walk.phase == StepPhase::Explore { &step.text } else { &step.question.ask });
    }
    match walk.phase {
        StepPhase::Explore => {
            step.controls.iter().for_each(|control| self::control(ui, *control, walk));
            for (quantity, value) in &learn.readouts {
                egui::Sides::new().show(
                    ui,
                    |ui| ui.weak(quantity.label()),
                    |ui| ui.label(RichText::new(quantity.written(*value)).size(16.0).color(theme::COMPUTED)),
                );
            }
            ui.horizontal(|ui| {
                fire_button(ui, &mut learn.firing);
                if big_button(ui, "Ask me") {
                    (learn.typed, learn.complaint, learn.firing) = (String::new(), None, false);
                    walk.ask();
                }
            });
        }
        StepPhase::Predict => {
            ui.horizontal(|ui| {
                let field = ui.add(
                    egui::TextEdit::singleline(&mut learn.typed)
                        .hint_text("your prediction")
                        .desired_width(120.0)
                        .font(egui::TextStyle::Heading),
                );
                let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
                if !entered && ui.memory(|memory| memory.focused().is_none()) {
                    field.request_focus();
                }
                ui.label(quantity.unit().trim());
                if big_button(ui, "Predict") || entered {
                    learn.complaint = walk.predict(&learn.typed).err();
                }
            });
            learn.complaint.iter().for_each(|complaint| drop(ui.colored_label(theme::PROBLEM, complaint)));
        }
        StepPhase::Check { guess } => {
            prose(ui, &format!("You say {}. Now click Fire or hold Space, and see.", quantity.written(guess)));
            fire_button(ui, &mut learn.firing);
        }
        StepPhase::Result { guess, answer, right } => {
            let (word, colour) = if right { ("Right", theme::GOOD) } else { ("Not quite", theme::PROBLEM) };
            ui.label(RichText::new(format!("{word}: it is {}.", quantity.written(answer))).size(18.0).color(colour));
            let measured =
                quantity.measured(&walk.shots).map(|value| format!(" Your shots show {}.", quantity.written(value)));
            note(ui, format!("You said {}.{}", quantity.written(guess), measured.unwrap_or_default()));
            prose(ui, &step.question.explain);
            ui.horizontal(|ui| {
                fire_button(ui, &mut learn.firing);
                if big_button(ui, "Next") {
                    learn.firing = false;
                    walk.next();
                }
            });
        }
        StepPhase::Finished => {
            prose(ui, &format!("Finished: {} of {steps} predictions were right.", walk.right_answers));
            if next_lesson.is_some() && big_button(ui, "Next lesson") {
                learn.wanted = next_lesson;
            }
        }
    }
}

fn control(ui: &mut Ui, control: Control, walk: &mut LessonRun) {
    let (lesson, stage) = (&walk.lesson, &mut walk.stage);
    let mut slider = |label, value: &mut f64, range, unit, decimals| {
        row(ui, label, |ui| {
            ui.spacing_mut().slider_width = 170.0;
            ui.add(widgets::slider(value, range, unit).max_decimals(decimals));
        });
    };
    match control {
        Control::Pitch => slider("Angle up", &mut stage.angle.pitch_deg, 0.0..=40.0, "°", 1),
        Control::Yaw => slider("Angle right", &mut stage.angle.yaw_deg, -25.0..=25.0, "°", 1),
        Control::Distance => slider("Distance", &mut stage.distance_m, 5.0..=100.0, " m", 0),
        Control::Zoom => slider("Zoom", &mut stage.zoom, 1.0..=8.0, "×", 1),
        Control::Stance => setup::stance(ui, &mut stage.conditions),
        Control::Stacking => setup::stacking(ui, &mut stage.build),
        Control::Layers => setup::layers(ui, &mut stage.conditions.layers),
        Control::Weapon => {
            ui.horizontal_wrapped(|ui| {
                for weapon in lesson.own_weapons() {
                    if ui.selectable_label(stage.build.weapon.id == weapon.id, &weapon.file.name).clicked() {
                        stage.build.set_weapon(weapon);
                    }
                }
            });
        }
        Control::Attachments => {
            for part in lesson.own_attachments() {
                let mut fitted = stage.build.attachments.contains(&part);
                if ui.checkbox(&mut fitted, format!("{}: {}", part.file.name, part.file.effects())).changed() {
                    stage.build.clear_slot(&part.file.slot_key());
                    stage.build.attachments.extend(fitted.then_some(part));
                }
            }
        }
    }
}
