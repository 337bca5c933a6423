//! The Learn screen's left side: the course, and the open lesson's text, controls and question.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui};

use super::{
    PanelContext,
    setup_controls::SetupControls,
    theme,
    widgets::{self, main_button, note, row, section},
};
use crate::{
    analysis::lesson::{Control, Lesson, LessonRun, LessonSetup, StepPhase},
    app::{
        library::Library,
        range::lessons::Lessons,
        state::{Action, Controls, Form, LessonRequest, Settings, SetupChange},
    },
    report::palette,
};

/// Room for the ten built-in lessons and what stands around them.
const LIST_HEIGHT: f32 = 305.0;

fn prose(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(15.0).line_height(Some(20.0)));
    ui.add_space(4.0);
}

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    lessons: Res<Lessons>,
    library: Res<Library>,
    controls: Res<Controls>,
    mut settings: Form<Settings>,
    mut requests: MessageWriter<LessonRequest>,
    mut typed: Local<String>,
) {
    let Some(run) = &lessons.run else { return };
    if run.phase != StepPhase::Predict {
        typed.clear();
    }
    let place = lessons.place_in(&library.lessons);
    let fire_key = settings.key_label(Action::Fire).filter(|_| !controls.uses_touch);
    let mut step =
        StepPanel { lessons: &lessons, run, fire_key, uses_touch: controls.uses_touch, requests: Vec::new() };
    context.left("lesson", |ui| {
        let height = ui.available_height();
        // Each part of a step starts at its top, however far the last one was scrolled.
        let part = (&run.lesson.id, run.index, std::mem::discriminant(&run.phase));
        widgets::scrolled(ui, part, |ui| {
            ui.scope(|ui| {
                // The list keeps its place, or it would slide under a pointer that is still clicking.
                ui.set_min_height((height - LIST_HEIGHT).max(0.0));
                step.show(ui, &mut typed, place.map(|place| place + 1).filter(|next| *next < library.lessons.len()));
            });
            ui.add_space(8.0);
            ui.separator();
            step.requests.extend(settings.edit(|settings| course(ui, &library.lessons, place, settings)));
        });
    });
    requests.write_batch(step.requests);
}

fn course(ui: &mut Ui, lessons: &[Lesson], open: Option<usize>, settings: &mut Settings) -> Option<LessonRequest> {
    let mut request = None;
    ui.checkbox(&mut settings.plain_pointer, "Plain pointer").on_hover_text("Shows no weapon, and makes no gunfire");
    egui::CollapsingHeader::new("All lessons").default_open(true).show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (place, lesson) in lessons.iter().enumerate() {
            let result = settings.lessons.get(&lesson.id).map(|right| format!("{right}/{} right", lesson.steps.len()));
            let line = egui::Button::selectable(open == Some(place), format!("{}. {}", place + 1, lesson.title))
                .right_text(RichText::new(result.unwrap_or_default()).color(theme::tone(ui, palette::GOOD)))
                .wrap()
                .min_size([ui.available_width(), 0.0].into());
            if ui.add(line).clicked() {
                request = Some(LessonRequest::Open(place));
            }
        }
        ui.add_space(6.0);
        ui.menu_button("Reset progress", |ui| {
            if ui.button("Yes, forget every result").clicked() {
                request = Some(LessonRequest::ForgetProgress);
            }
        });
    });
    request
}

/// The open step, and what the learner asks of it in this pass.
struct StepPanel<'a> {
    lessons: &'a Lessons,
    run: &'a LessonRun,
    fire_key: Option<String>,
    uses_touch: bool,
    requests: Vec<LessonRequest>,
}

impl StepPanel<'_> {
    fn show(&mut self, ui: &mut Ui, typed: &mut String, next_lesson: Option<usize>) {
        let (run, steps) = (self.run, self.run.lesson.steps.len());
        let question = &run.step().question;
        let heading = |ui: &mut Ui, part: &str, text: &str| {
            section(ui, &format!("Step {} of {steps} · {part}", run.index + 1));
            prose(ui, text);
        };
        ui.label(RichText::new(&run.lesson.title).size(20.0).color(theme::tone(ui, palette::COMPUTED)));
        match run.phase {
            StepPhase::Explore => {
                heading(ui, "explore", &run.step().text);
                self.explore(ui);
            }
            StepPhase::Predict => {
                heading(ui, "predict", &question.ask);
                self.predict(ui, typed);
            }
            StepPhase::Check { guess } => {
                heading(ui, "fire", &question.ask);
                let how = match &self.fire_key {
                    Some(key) => format!("click Fire or hold {key}"),
                    None => "press Fire".into(),
                };
                prose(ui, &format!("You say {}. Now {how}, and see.", question.answer.written(guess)));
                self.fire_button(ui);
            }
            StepPhase::Result { guess, answer, right } => {
                heading(ui, "see", &question.ask);
                self.result(ui, guess, answer, right);
            }
            StepPhase::Finished => {
                prose(ui, &format!("Finished: {} of {steps} predictions were right.", run.right_answers));
                if let Some(next) = next_lesson {
                    self.button(ui, "Next lesson", LessonRequest::Open(next));
                }
            }
        }
    }

    fn button(&mut self, ui: &mut Ui, label: &str, request: LessonRequest) {
        if main_button(ui, label) {
            self.requests.push(request);
        }
    }

    fn fire_button(&mut self, ui: &mut Ui) {
        let mut about = "Holds the trigger for you.".to_owned();
        if let Some(key) = &self.fire_key {
            about += &format!(" {key} fires too, for as long as you hold it.");
        }
        let button = widgets::big_button(if self.lessons.is_firing() { "Stop" } else { "Fire" });
        if ui.add(button).on_hover_text(about).clicked() {
            self.requests.push(LessonRequest::ToggleFire);
        }
    }

    fn explore(&mut self, ui: &mut Ui) {
        let mut setup = self.run.setup.clone();
        for control in &self.run.step().controls {
            show_control(ui, *control, &self.run.lesson, &mut setup);
        }
        if setup != self.run.setup {
            self.requests.push(LessonRequest::Adjust(Box::new(setup)));
        }
        for (quantity, value) in &self.lessons.readouts {
            let value = RichText::new(quantity.written(*value)).size(16.0).color(theme::tone(ui, palette::COMPUTED));
            egui::Sides::new().show(ui, |ui| ui.weak(quantity.label()), |ui| ui.label(value));
        }
        ui.horizontal(|ui| {
            self.fire_button(ui);
            self.button(ui, "Ask me", LessonRequest::Ask);
        });
    }

    fn predict(&mut self, ui: &mut Ui, typed: &mut String) {
        if self.uses_touch {
            widgets::keypad(ui, typed);
        }
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(typed).hint_text("your prediction").font(egui::TextStyle::Heading);
            let field = ui.add(field.desired_width(120.0));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // On a touch screen the focus would bring up a keyboard that covers the question.
            if !is_entered && !self.uses_touch && ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.label(self.run.step().question.answer.unit().trim());
            if main_button(ui, "Predict") || is_entered {
                self.requests.push(LessonRequest::Predict(typed.clone()));
            }
        });
        if let Some(complaint) = &self.lessons.complaint {
            ui.colored_label(theme::tone(ui, palette::PROBLEM), complaint);
        }
    }

    fn result(&mut self, ui: &mut Ui, guess: f64, answer: f64, is_right: bool) {
        let question = &self.run.step().question;
        let written = |value| question.answer.written(value);
        let (word, colour) = if is_right {
            ("Right", theme::tone(ui, palette::GOOD))
        } else {
            ("Not quite", theme::tone(ui, palette::PROBLEM))
        };
        ui.label(RichText::new(format!("{word}: it is {}.", written(answer))).size(18.0).color(colour));
        let measured =
            question.answer.measured(&self.run.shots).map(|value| format!(" Your shots show {}.", written(value)));
        note(ui, format!("You said {}.{}", written(guess), measured.unwrap_or_default()));
        prose(ui, &question.explain);
        ui.horizontal(|ui| {
            self.fire_button(ui);
            self.button(ui, "Next", LessonRequest::Next);
        });
    }
}

fn show_control(ui: &mut Ui, control: Control, lesson: &Lesson, setup: &mut LessonSetup) {
    let mut slider = |label, value: &mut f64, range, unit, decimals| {
        row(ui, label, |ui| {
            ui.spacing_mut().slider_width = 170.0;
            ui.add(widgets::slider(ui, value, range, unit).max_decimals(decimals));
        });
    };
    let mut fired = setup.to_fire();
    let mut controls = SetupControls::of(&fired);
    match control {
        Control::Pitch => slider("Angle up", &mut setup.angle.pitch_deg, 0.0..=40.0, "°", 1),
        Control::Yaw => slider("Angle right", &mut setup.angle.yaw_deg, -25.0..=25.0, "°", 1),
        Control::Distance => slider("Distance", &mut setup.distance_m, 5.0..=100.0, " m", 0),
        Control::Zoom => slider("Zoom", &mut setup.zoom, 1.0..=8.0, "×", 1),
        Control::Stance => controls.stance(ui),
        Control::Stacking => controls.stacking(ui),
        Control::Layers => controls.layers(ui),
        Control::Weapon => {
            ui.horizontal_wrapped(|ui| {
                for weapon in lesson.own_weapons() {
                    if ui.selectable_label(setup.build.weapon.id == weapon.id, &weapon.file.name).clicked() {
                        controls.changes.push(SetupChange::Weapon(weapon));
                    }
                }
            });
        }
        Control::Attachments => {
            for part in lesson.own_attachments() {
                let label = format!("{}: {}", part.file.name, part.file.effects());
                match widgets::tick(ui, setup.build.attachments.contains(&part), &label) {
                    Some(true) => controls.changes.push(SetupChange::Attach(part)),
                    Some(false) => controls.changes.push(SetupChange::ClearSlot(part.file.slot_key())),
                    None => {}
                }
            }
        }
    }
    for change in controls.changes {
        change.apply(&mut fired);
    }
    setup.build = fired.build;
    setup.conditions = fired.conditions;
}
