//! The open step: its text or its question, and under that the buttons that lead on.

use bevy_egui::egui::{self, RichText, Ui};

use super::{Keys, Memory, course::score_colour, explore, follow_focus};
use crate::{
    app::{
        learn::{LessonRequest, Lessons},
        widgets::{
            self, note, read_aloud,
            theme::{self, GAP, LEAD, tone},
        },
    },
    lesson::{Drawn, Lesson, LessonRun, MAX_SUM_CHARS, StepPhase, tally},
    platform::Clipboard,
    report::palette::{self, Colour},
};

const PROSE_SIZE: f32 = 14.5;
const PROSE_LINE_SHARE: f32 = 1.31;
/// A class's text takes the largest of these at which it fills no more than this share of the panel.
const CLASS_SIZES: [f32; 4] = [22.0, 20.0, 18.0, 16.0];
const CLASS_TEXT_SHARE: f32 = 0.62;
const FIELD_WIDTH: f32 = 116.0;

pub(super) struct StepPanel<'a> {
    pub lessons: &'a Lessons,
    pub run: &'a LessonRun,
    pub next_lesson: Option<&'a Lesson>,
    /// There is no weapon, and no word of one.
    pub has_lamp: bool,
    pub is_class: bool,
    pub clipboard: &'a Clipboard,
    /// The learner has asked for their result as a picture.
    pub wants_picture: bool,
    pub fire_key: Option<String>,
    pub uses_touch: bool,
    /// A dialog or a menu is open, and the keyboard is left to it.
    pub is_covered: bool,
    pub keys: &'a Keys,
    /// What the learner asks for in this pass.
    pub requests: &'a mut Vec<LessonRequest>,
}

fn prose(ui: &mut Ui, text: &str, size: f32) {
    read_aloud(ui.label(RichText::new(text).size(size).line_height(Some((PROSE_LINE_SHARE * size).round()))));
    ui.add_space(theme::TIGHT);
}

/// Lines that stand apart from the prose.
fn boxed(ui: &mut Ui, lines: &[String], colour: Colour) {
    let frame = egui::Frame::new().fill(tone(ui, palette::BACKGROUND)).corner_radius(theme::CORNER);
    frame.inner_margin(egui::vec2(GAP, theme::TIGHT)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        for line in lines {
            read_aloud(ui.colored_label(tone(ui, colour), line));
        }
    });
}

impl StepPanel<'_> {
    pub fn show(&mut self, ui: &mut Ui, memory: &mut Memory) {
        let room = (ui.available_height() - memory.footer_height).max(0.0);
        egui::ScrollArea::vertical().auto_shrink(false).max_height(room).show(ui, |ui| {
            self.body(ui, room);
            follow_focus(ui);
        });
        let footer = ui.scope(|ui| self.footer(ui, &mut memory.typed));
        memory.footer_height = footer.response.rect.height() + GAP;
    }

    /// For a text that has this much height to itself and what goes with it.
    fn size_for(&self, ui: &Ui, text: &str, room: f32) -> f32 {
        let fits = |size: &f32| {
            let (font, width) = (egui::FontId::proportional(*size), ui.available_width());
            let rows = ui.painter().layout(text.into(), font, egui::Color32::PLACEHOLDER, width).rows.len();
            rows as f32 * PROSE_LINE_SHARE * size <= CLASS_TEXT_SHARE * room
        };
        CLASS_SIZES.into_iter().filter(|_| self.is_class).find(fits).unwrap_or(PROSE_SIZE)
    }

    fn body(&mut self, ui: &mut Ui, room: f32) {
        let (run, task, steps) = (self.run, self.run.task(), self.run.lesson.steps.len());
        let heading = |ui: &mut Ui, part: &str| {
            let place = match (run.lesson.endless, tally(&run.answers).0) {
                (true, right) => format!("Question {} · {right} right", run.answers.len()),
                (false, _) => format!("Step {} of {steps}", run.index + 1),
            };
            read_aloud(ui.label(theme::strong(format!("{place} · {part}").to_uppercase(), theme::SMALL).weak()));
        };
        match run.phase {
            StepPhase::Explore => {
                heading(ui, "explore");
                // The controls, and the readouts or the list of ratios.
                let rows = run.step().controls.len()
                    + self.lessons.readouts.len()
                    + 3 * usize::from(run.step().draws(Drawn::Ratio));
                let text = &run.step().text;
                prose(ui, text, self.size_for(ui, text, room - rows as f32 * ui.spacing().interact_size.y));
                self.explore(ui);
            }
            StepPhase::Predict | StepPhase::Check { .. } => {
                heading(ui, if run.attempt == 0 { "predict" } else { "second try" });
                let with_facts =
                    [std::slice::from_ref(&task.ask), &task.facts[..], run.hint.as_slice()].concat().join("\n");
                prose(ui, &task.ask, self.size_for(ui, &with_facts, room));
                boxed(ui, &task.facts, palette::TEXT);
                if let Some(hint) = &run.hint {
                    boxed(ui, &[format!("Last time: {hint}")], palette::ORANGE);
                }
            }
            StepPhase::Result { guess, right } => {
                heading(ui, "see");
                self.result(ui, guess, right);
            }
            StepPhase::Finished => return self.hand_in(ui),
        }
        widgets::say(ui, &run.picture_in_words());
    }

    fn hand_in(&mut self, ui: &mut Ui) {
        let (lines, (right, asked)) = (self.run.result(), tally(&self.run.answers));
        let text = format!("Finished: {right} of {asked} right");
        read_aloud(ui.label(theme::strong(text, theme::TITLE).color(tone(ui, score_colour(right, asked.max(1))))));
        boxed(ui, &lines[1..], palette::TEXT);
        ui.horizontal_wrapped(|ui| {
            if ui.button("Copy the result").clicked() {
                self.clipboard.copy(lines.join("\n"), "result");
            }
            self.wants_picture = ui.button("Save it as a picture").clicked();
        });
        note(ui, "Hand it in as your teacher asks. Nothing is sent anywhere.");
        let explanations = self.run.lesson.steps.iter().map(|step| &step.question.explain);
        for explanation in explanations.filter(|text| !text.contains('{')) {
            ui.label(explanation);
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

    fn result(&self, ui: &mut Ui, guess: f64, is_right: bool) {
        let (run, task) = (self.run, self.run.task());
        let written = |value| task.quantity.written(value);
        let (word, colour) = if is_right { ("Right", palette::GOOD) } else { ("Not quite", palette::PROBLEM) };
        let verdict = theme::strong(format!("{word}: it is {}.", written(task.answer)), LEAD);
        read_aloud(ui.label(verdict.color(tone(ui, colour))));
        let measured = task.quantity.measured(&run.shots).filter(|_| !self.has_lamp);
        let measured = measured.map(|value| format!(" Your shots show {}.", written(value))).unwrap_or_default();
        read_aloud(note(ui, format!("You said {}. {}{measured}", written(guess), task.leeway())));
        if let Some(hint) = &run.hint {
            boxed(ui, std::slice::from_ref(hint), palette::ORANGE);
        }
        if !run.offers_another_try() {
            if let Some(sum) = task.worked_sum() {
                read_aloud(ui.label(theme::strong(sum, LEAD).color(tone(ui, palette::COMPUTED))));
            }
            prose(ui, &task.explain, PROSE_SIZE);
        }
        let size = self.size_for(ui, &task.ask, ui.clip_rect().bottom() - ui.cursor().top());
        ui.label(RichText::new(&task.ask).size(size).weak());
        for fact in &task.facts {
            note(ui, fact);
        }
    }

    fn footer(&mut self, ui: &mut Ui, typed: &mut String) {
        let run = self.run;
        ui.add_space(theme::TIGHT);
        match run.phase {
            StepPhase::Predict => {
                if let Some(complaint) = &self.lessons.complaint {
                    read_aloud(ui.colored_label(tone(ui, palette::PROBLEM), complaint));
                }
                if self.uses_touch || self.is_class {
                    widgets::keypad(ui, typed);
                }
            }
            StepPhase::Check { guess } => {
                let act = if self.has_lamp { "shine the lamp" } else { "fire" };
                prose(ui, &format!("You say {}. Now {act}, and see.", run.task().quantity.written(guess)), PROSE_SIZE);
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
        let fire = match (self.lessons.is_firing(), self.has_lamp) {
            (true, _) => "Stop",
            (false, true) => "Shine",
            (false, false) => "Fire",
        };
        if run.can_go_back() && (plain_button(ui, "Back") || self.keys.goes_back) {
            self.requests.push(LessonRequest::Back);
        }
        if run.phase == StepPhase::Finished && plain_button(ui, "Start again") {
            self.requests.push(LessonRequest::Restart);
        }
        if run.lesson.endless && run.phase != StepPhase::Finished && plain_button(ui, "Finish") {
            self.requests.push(LessonRequest::Finish);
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
            (StepPhase::Finished, Some(next)) => ("Next lesson", LessonRequest::Open(next.id.clone())),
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
        widgets::name_field(
            &field,
            format!("Your answer{}", self.run.task().quantity.unit().replace(' ', ", in ")).as_str(),
        );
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
        help.extend(
            self.fire_key
                .as_ref()
                .filter(|_| may_fire)
                .map(|key| format!("{key} {}", if self.has_lamp { "shines" } else { "fires" })),
        );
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
