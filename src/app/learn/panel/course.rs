//! The list of lessons with their results, and the teacher's tools.

use bevy_egui::egui::{self, RichText, Ui};

use crate::{
    app::{
        learn::LessonRequest,
        state::Settings,
        widgets::{self, theme},
    },
    lesson::Lesson,
    report::palette::{self, Colour},
    store::text::printable,
};

pub(super) struct Course<'a> {
    pub lessons: &'a [Lesson],
    /// The open lesson's place among them.
    pub open: Option<usize>,
    /// The list has just been opened, and the arrow keys are to start from the open lesson.
    pub takes_focus: bool,
}

/// Green is kept for a lesson with every answer right.
pub(super) fn score_colour(right: usize, steps: usize) -> Colour {
    if right >= steps { palette::GOOD } else { palette::MUTED }
}

impl Course<'_> {
    pub fn show(&self, ui: &mut Ui, settings: &mut Settings) -> Option<LessonRequest> {
        let mut request = None;
        for (place, lesson) in self.lessons.iter().enumerate() {
            let (right, steps) = (settings.lessons.get(&lesson.id), lesson.steps.len());
            let result = RichText::new(right.map(|right| format!("{right}/{steps} right")).unwrap_or_default());
            let colour = theme::tone(ui, score_colour(right.copied().unwrap_or(0), steps));
            let title = format!("{}. {}", place + 1, printable(&lesson.title));
            let line = egui::Button::selectable(self.open == Some(place), title).right_text(result.color(colour));
            let line = ui.add(line.wrap().min_size([ui.available_width(), 0.0].into()));
            if self.takes_focus && place == self.open.unwrap_or(0) {
                line.request_focus();
            } else if line.clicked() {
                request = Some(LessonRequest::Open(place));
            }
        }
        widgets::section(ui, "For teachers");
        ui.checkbox(&mut settings.plain_pointer, "Plain pointer");
        widgets::note(ui, "No weapon, no figure and no gunfire.");
        widgets::row(ui, "Worksheet", |ui| {
            for (name, whole_course) in [("This lesson", false), ("Every lesson", true)] {
                if ui.button(name).clicked() {
                    request = Some(LessonRequest::SaveWorksheet { whole_course });
                }
            }
        });
        widgets::note(ui, "Saves a page to print, with its answer key on a sheet of its own.");
        ui.add_space(theme::GAP);
        ui.collapsing("Reset progress", |ui| {
            if ui.button("Yes, forget every result").clicked() {
                request = Some(LessonRequest::ForgetProgress);
            }
        });
        request
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_full_score_is_green() {
        assert_eq!([0, 2, 3].map(|right| score_colour(right, 3) == palette::GOOD), [false, false, true]);
    }
}
