//! The Learn screen: the open step or the list of lessons on the left, and what a step draws on the view.

mod course;
pub(crate) mod drag;
mod explore;
mod marks;
mod side_chart;
mod step;
mod switches;

use bevy::prelude::{
    App, DetectChanges, IntoScheduleConfigs, Local, MessageReader, MessageWriter, Res, ResMut, State, in_state,
};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, Ui},
};

use super::{LessonRequest, Lessons};
use crate::{
    app::{
        frame::InTurn,
        library::Library,
        state::{
            Action, Controls, Director, Form, InClass, OpenLink, Panels, Presentation, Screen, Settings, Shortcut,
        },
        widgets::{self, PanelContext, PanelSystems, theme},
    },
    lesson::{self, StepPhase},
    platform::Clipboard,
    report::{palette, worksheet::Versions},
    store::text::printable,
};

pub(super) fn plugin(app: &mut App) {
    let marks = (marks::show, drag::show.run_if(drag::is_offered));
    app.add_in_turn(
        EguiPrimaryContextPass,
        PanelSystems::Sides,
        (show, side_chart::show).run_if(in_state(Screen::Learn)),
    );
    app.add_in_turn(EguiPrimaryContextPass, PanelSystems::Marks, marks.run_if(in_state(Director::Lesson)));
}

/// What the panel remembers from frame to frame.
pub(super) struct Memory {
    typed: String,
    shows_course: bool,
    /// Of the buttons under the step's text, which never scroll away.
    footer_height: f32,
    versions: Versions,
}

impl Default for Memory {
    fn default() -> Self {
        Self { typed: String::new(), shows_course: false, footer_height: 0.0, versions: Versions(1) }
    }
}

/// The keys of this pass that no control has a use for.
#[derive(Default)]
struct Keys {
    goes_on: bool,
    goes_back: bool,
    lists_lessons: bool,
    /// How often an arrow was pressed, less its opposite.
    up: f64,
    right: f64,
    /// From 1 to 9.
    digit: Option<usize>,
}

const DIGIT_KEYS: [Key; switches::DIGITS] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

impl Keys {
    fn read(egui: &egui::Context) -> Self {
        let focused = egui.memory(|memory| memory.focused());
        let takes_enter = focused.and_then(|id| egui.read_response(id)).is_some_and(|it| it.sense.senses_click());
        let is_typing = egui.text_edit_focused();
        egui.input(|input| {
            // A key that is held down must not race through the lesson.
            let is_struck = |wanted: Key| {
                input.events.iter().any(|event| match event {
                    // On some layouts the top row needs Shift for its digits, so a key also counts by its place.
                    egui::Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
                        let is_in_place = DIGIT_KEYS.contains(&wanted) && *physical_key == Some(wanted);
                        (*key == wanted || is_in_place) && !modifiers.command
                    }
                    _ => false,
                })
            };
            let presses = |key| if focused.is_none() { input.num_presses(key) as f64 } else { 0.0 };
            Self {
                goes_on: is_struck(Key::Enter) && !takes_enter,
                goes_back: is_struck(Key::PageUp),
                lists_lessons: is_struck(Key::M) && !is_typing,
                up: presses(Key::ArrowUp) - presses(Key::ArrowDown),
                right: presses(Key::ArrowRight) - presses(Key::ArrowLeft),
                digit: DIGIT_KEYS.into_iter().position(is_struck).map(|place| place + 1).filter(|_| !is_typing),
            }
        })
    }
}

fn show(
    mut context: ResMut<PanelContext>,
    lessons: Res<Lessons>,
    library: Res<Library>,
    controls: Res<Controls>,
    panels: Res<Panels>,
    screen: Res<State<Screen>>,
    mut settings: Form<Settings>,
    mut requests: MessageWriter<LessonRequest>,
    mut links: MessageReader<OpenLink>,
    mut memory: Local<Memory>,
    mut shortcuts: MessageWriter<Shortcut>,
    in_class: Res<InClass>,
    presentation: Res<Presentation>,
    clipboard: Res<Clipboard>,
) {
    memory.shows_course &= links.read().count() == 0 && !screen.is_changed();
    let Some(run) = &lessons.run else { return };
    if run.phase != StepPhase::Predict {
        memory.typed.clear();
    }
    // The button that led here must not keep the keyboard, or `Enter` would press it again.
    if screen.is_changed() {
        context.egui.memory_mut(|memory| memory.stop_text_input());
    }
    let is_covered = panels.dialogs.top().is_some() || egui::Popup::is_any_open(&context.egui);
    let keys = if is_covered { Keys::default() } else { Keys::read(&context.egui) };
    let listed = lesson::in_order(&library.lessons, in_class.0);
    let mut asked = Vec::new();
    context.left("lesson", |ui| {
        let title = if memory.shows_course { "Lessons" } else { &run.lesson.title };
        let is_toggled = header(ui, title, memory.shows_course) || keys.lists_lessons;
        memory.shows_course ^= is_toggled;
        if memory.shows_course {
            let page = course::Course {
                lessons: &library.lessons,
                open: &run.lesson,
                is_class: in_class.0,
                takes_focus: is_toggled && !controls.uses_touch,
            };
            widgets::scrolled(ui, "course", |ui| {
                asked.extend(settings.edit(|settings| page.show(ui, settings, &mut memory.versions)));
                follow_focus(ui);
            });
            memory.shows_course = !matches!(asked[..], [LessonRequest::Open(_) | LessonRequest::ForgetProgress]);
            return;
        }
        let mut step = step::StepPanel {
            lessons: &lessons,
            run,
            next_lesson: listed.iter().skip_while(|lesson| ***lesson != run.lesson).nth(1).copied(),
            has_lamp: !presentation.shows_weapon,
            is_class: in_class.0,
            clipboard: &clipboard,
            wants_picture: false,
            fire_key: settings.key_label(Action::Fire),
            uses_touch: controls.uses_touch,
            is_covered,
            keys: &keys,
            requests: &mut asked,
        };
        // Each part of a step starts at its top, and with no button holding the keyboard.
        ui.push_id((&run.lesson.id, run.round, std::mem::discriminant(&run.phase)), |ui| step.show(ui, &mut memory));
        shortcuts.write_batch(step.wants_picture.then_some(Shortcut(Action::Screenshot)));
    });
    ring_focus(&context.egui);
    requests.write_batch(asked);
}

/// Tells whether the button that opens or closes the list was clicked.
fn header(ui: &mut Ui, title: &str, shows_course: bool) -> bool {
    let title = theme::strong(printable(title), theme::LEAD).color(theme::tone(ui, palette::COMPUTED));
    let button = |ui: &mut Ui| ui.button(if shows_course { "Close" } else { "All lessons" }).clicked();
    egui::Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(title), button).1
}

fn focused(egui: &egui::Context) -> Option<egui::Response> {
    egui.read_response(egui.memory(|memory| memory.focused())?)
}

/// Scrolls to a control of this area that the keyboard has just moved to.
fn follow_focus(ui: &Ui) {
    let is_moving = ui.input(|input| !input.keys_down.is_empty());
    if let Some(control) = focused(ui.ctx()).filter(|control| is_moving && ui.min_rect().contains_rect(control.rect)) {
        ui.scroll_to_rect(control.rect, None);
    }
}

/// Shows which control has the keyboard.
fn ring_focus(egui: &egui::Context) {
    if let Some(control) = focused(egui).filter(|control| control.interact_rect.is_positive()) {
        let stroke = (2.0, egui.global_style().visuals.text_color());
        let painter = egui.layer_painter(control.layer_id);
        painter.rect_stroke(control.interact_rect, theme::CORNER, stroke, egui::StrokeKind::Outside);
    }
}
