//! The open step: its text or its question, and under that the buttons that lead on.

use bevy_egui::egui::{self, RichText, Ui};

use super::{Keys, Memory, course::score_colour, explore, follow_focus};
use crate::{
    app::{
        learn::{LessonRequest, Lessons},
        widgets::{
            self, note,
            theme::{self, GAP, LEAD, tone},
        },
    },
    lesson::{Drawn, LessonRun, MAX_SUM_CHARS, StepPhase},
    report::palette::{self, Colour},
};

const PROSE_SIZE: f32 = 14.5;
const PROSE_LINE_HEIGHT: f32 = 19.0;
const FIELD_WIDTH: f32 = 116.0;

pub(super) struct StepPanel<'a> {
    pub lessons: &'a Lessons,
    pub run: &'a LessonRun,
    /// By its place in the course.
    pub next_lesson: Option<usize>,
    pub fire_key: Option<String>,
    pub uses_touch: bool,
    /// A dialog or a menu is open, and the keyboard is left to it.
    pub is_covered: bool,
    pub keys: &'a Keys,
    /// What the learner asks for in this pass.
    pub requests: &'a mut Vec<LessonRequest>,
}

fn prose(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(PROSE_SIZE).line_height(Some(PROSE_LINE_HEIGHT)));
    ui.add_space(theme::TIGHT);
}

/// Lines that stand apart from the prose.
fn boxed(ui: &mut Ui, lines: &[String], colour: Colour) {
    let frame = egui::Frame::new().fill(tone(ui, palette::BACKGROUND)).corner_radius(theme::CORNER);
    frame.inner_margin(egui::vec2(GAP, theme::TIGHT)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        for line in lines {
            ui.colored_label(tone(ui, colour), line);
        }
    });
}

impl StepPanel<'_> {
    pub fn show(&mut self, ui: &mut Ui, memory: &mut Memory) {
        let room = (ui.available_height() - memory.footer_height).max(0.0);
        egui::ScrollArea::vertical().auto_shrink([false, true]).max_height(room).show(ui, |ui| {
            self.body(ui);
            follow_focus(ui);
        });
        let footer = ui.scope(|ui| self.footer(ui, &mut memory.typed));
        memory.footer_height = footer.response.rect.height() + GAP;
    }

    fn body(&mut self, ui: &mut Ui) {
        let (run, task, steps) = (self.run, self.run.task(), self.run.lesson.steps.len());
        let heading = |ui: &mut Ui, part: &str| {
            let text = format!("Step {} of {steps} · {part}", run.index + 1).to_uppercase();
            ui.label(theme::strong(text, theme::SMALL).weak());
        };
        match run.phase {
            StepPhase::Explore => {
                heading(ui, "explore");
                prose(ui, &run.step().text);
                self.explore(ui);
            }
            StepPhase::Predict | StepPhase::Check { .. } => {
                heading(ui, if run.attempt == 0 { "predict" } else { "second try" });
                prose(ui, &task.ask);
                boxed(ui, &task.facts, palette::TEXT);
                if let Some(hint) = &run.hint {
                    boxed(ui, &[format!("Last time: {hint}")], palette::ORANGE);
                }
            }
            StepPhase::Result { guess, answer, right } => {
                heading(ui, "see");
                self.result(ui, guess, answer, right);
            }
            StepPhase::Finished => {
                let right = run.right_answers();
                let text = format!("Finished: {right} of {steps} predictions were right.");
                ui.label(theme::strong(text, LEAD).color(tone(ui, score_colour(right, steps))));
                for step in &run.lesson.steps {
                    prose(ui, &step.question.explain);
                }
            }
        }
    }

    fn explore(&mut self, ui: &mut Ui) {
        let setup = explore::controls(ui, self.run, self.keys, !self.uses_touch);
        if setup != self.run.setup {
            self.requests.push(LessonRequest::Adjust(Box::new(setup)));
        }
        explore::readouts(ui, &self.lessons.readouts);
        if self.run.step().draws(Drawn::Ratio) {
            explore::ratios(ui, &self.run.shots);
        }
    }

    fn result(&self, ui: &mut Ui, guess: f64, answer: f64, is_right: bool) {
        let (run, task) = (self.run, self.run.task());
        let written = |value| task.quantity.written(value);
        let (word, colour) = if is_right { ("Right", palette::GOOD) } else { ("Not quite", palette::PROBLEM) };
        ui.label(theme::strong(format!("{word}: it is {}.", written(answer)), LEAD).color(tone(ui, colour)));
        let measured = task.quantity.measured(&run.shots).map(|value| format!(" Your shots show {}.", written(value)));
        note(ui, format!("You said {}.{}", written(guess), measured.unwrap_or_default()));
        if let Some(hint) = &run.hint {
            boxed(ui, std::slice::from_ref(hint), palette::ORANGE);
        }
        if !run.offers_another_try() {
            if let Some(sum) = task.worked_sum() {
                ui.label(theme::strong(sum, LEAD).color(tone(ui, palette::COMPUTED)));
            }
            prose(ui, &run.step().question.explain);
        }
        ui.weak(&task.ask);
        boxed(ui, &task.facts, palette::MUTED);
    }

    fn footer(&mut self, ui: &mut Ui, typed: &mut String) {
        let run = self.run;
        ui.add_space(theme::TIGHT);
        match run.phase {
            StepPhase::Predict => {
                if let Some(complaint) = &self.lessons.complaint {
                    ui.colored_label(tone(ui, palette::PROBLEM), complaint);
                }
                if self.uses_touch {
                    widgets::keypad(ui, typed);
                }
            }
            StepPhase::Check { guess } => {
                prose(ui, &format!("You say {}. Now fire, and see.", run.task().quantity.written(guess)));
            }
            _ => {}
        }
        ui.horizontal_wrapped(|ui| self.buttons(ui, typed));
        if !self.uses_touch {
            ui.add_space(theme::TIGHT);
            note(ui, self.key_help().join(" · "));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, typed: &mut String) {
        let run = self.run;
        let fire = if self.lessons.is_firing() { "Stop" } else { "Fire" };
        if run.can_go_back() && (plain_button(ui, "Back") || self.keys.goes_back) {
            self.requests.push(LessonRequest::Back);
        }
        if matches!(run.phase, StepPhase::Explore | StepPhase::Result { .. }) && plain_button(ui, fire) {
            self.requests.push(LessonRequest::ToggleFire);
        }
        let is_entered = run.phase == StepPhase::Predict && self.field(ui, typed);
        let (label, request) = match (run.phase, self.next_lesson) {
            (StepPhase::Explore, _) => ("Ask me", LessonRequest::Ask),
            (StepPhase::Predict, _) => ("Predict", LessonRequest::Predict(typed.clone())),
            (StepPhase::Check { .. }, _) => (fire, LessonRequest::ToggleFire),
            (StepPhase::Result { .. }, _) if run.offers_another_try() => ("Try again", LessonRequest::Next),
            (StepPhase::Result { .. }, _) => ("Next", LessonRequest::Next),
            (StepPhase::Finished, Some(next)) => ("Next lesson", LessonRequest::Open(next)),
            (StepPhase::Finished, None) => return,
        };
        if widgets::main_button(ui, label) || self.keys.goes_on || is_entered {
            self.requests.push(request);
        }
        if run.phase == StepPhase::Explore && run.is_answered() && plain_button(ui, "Next") {
            self.requests.push(LessonRequest::Next);
        }
    }

    /// Tells whether `Enter` was pressed in it.
    fn field(&self, ui: &mut Ui, typed: &mut String) -> bool {
        let field = egui::TextEdit::singleline(typed)
            .char_limit(MAX_SUM_CHARS)
            .hint_text(RichText::new("number or sum").size(theme::BODY));
        let field = ui.add(field.font(egui::FontId::proportional(LEAD)).desired_width(FIELD_WIDTH));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        // On a touch screen the focus would bring up a keyboard that covers the question.
        if !is_entered && !self.uses_touch && !self.is_covered && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        ui.label(self.run.task().quantity.unit().trim());
        is_entered
    }

    fn key_help(&self) -> Vec<String> {
        let phase = self.run.phase;
        let mut help = if phase == StepPhase::Explore { explore::key_help(self.run) } else { Vec::new() };
        let may_fire = !matches!(phase, StepPhase::Predict | StepPhase::Finished);
        help.extend(self.fire_key.as_ref().filter(|_| may_fire).map(|key| format!("{key} fires")));
        help.push("Enter goes on".into());
        help.extend(self.run.can_go_back().then(|| "Page Up goes back".into()));
        help.extend((phase != StepPhase::Predict).then(|| "M lists the lessons".into()));
        // A line breaks only between two keys.
        help.iter().map(|entry| entry.replace(' ', "\u{a0}")).collect()
    }
}

fn plain_button(ui: &mut Ui, label: &str) -> bool {
    ui.add(widgets::big_button(label).min_size([56.0, 28.0].into())).clicked()
}
