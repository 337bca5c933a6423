//! The list of lessons with their results, and the teacher's tools.

use bevy_egui::egui::{self, RichText, Ui};

use crate::{
    app::{
        learn::LessonRequest,
        state::Settings,
        widgets::{self, theme},
    },
    lesson::{self, Group, Lesson},
    report::{
        palette::{self, Colour},
        worksheet::Versions,
    },
    store::text::printable,
};

pub(super) struct Course<'a> {
    pub lessons: &'a [Lesson],
    pub open: &'a Lesson,
    pub is_class: bool,
    /// The list has just been opened, and the arrow keys are to start from the open lesson.
    pub takes_focus: bool,
}

/// Green is kept for a lesson with every answer right.
pub(super) fn score_colour(right: usize, steps: usize) -> Colour {
    if right >= steps { palette::GOOD } else { palette::MUTED }
}

/// The best result of a lesson that has been finished, or else how far it has come.
fn standing(lesson: &Lesson, settings: &Settings) -> (String, Colour) {
    let (steps, (_, asked)) =
        (lesson.steps.len(), settings.steps.get(&lesson.id).map_or((0, 0), |it| lesson::tally(it)));
    match settings.lessons.get(&lesson.id) {
        Some(&right) => (format!("{right}/{steps} right"), score_colour(right, steps)),
        None if asked > 0 && !lesson.endless => (format!("{asked} of {steps} done"), palette::MUTED),
        None => (if lesson.extension { "extension" } else { "" }.into(), palette::MUTED),
    }
}

impl Course<'_> {
    pub fn show(&self, ui: &mut Ui, settings: &mut Settings, versions: &mut Versions) -> Option<LessonRequest> {
        let (mut request, listed) = (None, lesson::in_order(self.lessons, self.is_class));
        let first_focused = if listed.contains(&self.open) { Some(self.open) } else { listed.first().copied() };
        for group in listed.chunk_by(|a, b| a.group == b.group) {
            widgets::section(ui, group[0].group.map_or("Your own", Group::name));
            for &lesson in group {
                // The numbers are those of links and commands, of which a class sees only some.
                let place = self.lessons.iter().position(|other| other.id == lesson.id).filter(|_| !self.is_class);
                let title = place.map_or(String::new(), |place| format!("{}. ", place + 1)) + &printable(&lesson.title);
                let (standing, colour) = standing(lesson, settings);
                let standing = RichText::new(standing).color(theme::tone(ui, colour));
                let line = egui::Button::selectable(lesson == self.open, title).right_text(standing);
                let line = ui.add(line.wrap().min_size([ui.available_width(), 0.0].into()));
                if self.takes_focus && first_focused == Some(lesson) {
                    line.request_focus();
                } else if line.clicked() {
                    request = Some(LessonRequest::Open(lesson.id.clone()));
                }
            }
        }
        widgets::section(ui, "For teachers");
        widgets::row(ui, "Worksheet", |ui| {
            widgets::number(ui, versions, " versions");
            for (name, whole_course) in [("This lesson", false), ("Every lesson", true)] {
                if ui.button(name).clicked() {
                    request = Some(LessonRequest::SaveWorksheet { whole_course, versions: *versions });
                }
            }
        });
        widgets::note(ui, "Saves a page to print. Each version has other numbers, and a key on a sheet of its own.");
        if !self.is_class {
            widgets::note(
                ui,
                "Share makes a class link, which has only the lessons on angles, and a lamp in a sports field.",
            );
            if settings.plain_pointer && ui.button("Leave the sports field").clicked() {
                settings.plain_pointer = false;
            }
        }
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
