//! The row of screens and dialogs. It floats over the open range, and is a bar on every other screen.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};

use super::{
    PanelContext, layout,
    theme::{self, GAP, TIGHT},
};
use crate::{
    app::{
        state::{
            Action, Dialog, EndVisit, Form, Modes, Navigate, Observer, Panels, Screen, Settings, Shortcut, Side, Tab,
            UnsavedWork, Visiting,
        },
        widgets,
    },
    lesson::Group,
    view::CameraMode,
};

const ROW_HEIGHT: f32 = 28.0;

pub(crate) fn show(
    mut context: ResMut<PanelContext>,
    modes: Modes,
    unsaved: Res<UnsavedWork>,
    visiting: Res<Visiting>,
    mut visit: MessageWriter<EndVisit>,
    mut navigate: MessageWriter<Navigate>,
    mut panels: Form<Panels>,
    mut observer: Form<Observer>,
) {
    let (screen, is_compact) = (**modes.screen, context.is_compact);
    if panels.hidden && screen == Screen::Range {
        return;
    }
    let mut left = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = if is_compact { 6.0 } else { theme::PADDING };
        navigate.write_batch(screens(ui, &modes, unsaved.name.is_some()));
    };
    let mut visit_controls = |ui: &mut Ui| {
        if visiting.0 && is_compact {
            ui.menu_button("Link", |ui| visit.write_batch(visit_buttons(ui)));
        } else if visiting.0 {
            visit.write_batch(visit_buttons(ui));
        }
    };
    if context.is_open_range {
        let (view, frame) = (context.free.shrink(GAP), theme::card_frame(&context.egui, TIGHT));
        let row = context.float("screens", Align2::LEFT_TOP, view.left_top(), frame, |ui| ui.horizontal(left).inner).1;
        context.float("dialogs", Align2::RIGHT_TOP, view.right_top(), frame, |ui| {
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            ui.horizontal(|ui| {
                visit_controls(ui);
                panels.edit(|panels| {
                    if is_compact {
                        drawer_button(ui, panels, &modes, Side::Right, "Chart");
                    }
                    dialog_buttons(ui, panels, [SHARE, SETTINGS]);
                });
            });
        });
        context.clear.min.y = row.bottom();
        return;
    }
    // The screens' names stay where they are on the open range, unless the screen is too small for that.
    let margin = if is_compact { TIGHT } else { GAP + TIGHT };
    let frame = theme::card_frame(&context.egui, margin).corner_radius(0);
    context.dock("top", egui::Panel::top("bar").frame(frame), |ui| {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.horizontal(|ui| {
            ui.scope(&mut left);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if is_compact {
                    ui.menu_button("More", |ui| tools(ui, &mut panels, &mut observer, screen));
                    panels.edit(|panels| drawers(ui, panels, &modes));
                } else {
                    tools(ui, &mut panels, &mut observer, screen);
                }
                visit_controls(ui);
            });
        });
    });
}

/// In place of the row of screens. Nothing in it leads anywhere.
pub(crate) fn for_class(
    mut context: ResMut<PanelContext>,
    mut settings: Form<Settings>,
    mut shortcuts: MessageWriter<Shortcut>,
) {
    let frame = theme::card_frame(&context.egui, TIGHT).inner_margin(egui::vec2(GAP, TIGHT)).corner_radius(0);
    context.dock("top", egui::Panel::top("class bar").frame(frame), |ui| {
        let buttons = |ui: &mut Ui| {
            shortcuts.write_batch(ui.button("Full screen").clicked().then_some(Shortcut(Action::FullScreen)));
            if ui.button(if settings.light_theme { "Dark" } else { "Light" }).clicked() {
                settings.edit(|settings| settings.light_theme = !settings.light_theme);
            }
        };
        egui::Sides::new().show(ui, |ui| ui.label(theme::strong(Group::Angles.name(), theme::BODY)), buttons);
    });
}

fn screens(ui: &mut Ui, modes: &Modes, has_unsaved_work: bool) -> Option<Navigate> {
    let tab = |tab, name| (Navigate::Tab(tab), modes.shows(tab), name);
    let screen = |screen, name| (Navigate::Screen(screen), *modes.screen == screen, name);
    let always = [
        tab(Tab::Setup, "Range"),
        tab(Tab::Train, "Train"),
        screen(Screen::Gunsmith, "Gunsmith"),
        screen(Screen::Compare, "Compare"),
        screen(Screen::Learn, "Learn"),
        tab(Tab::Edit, if has_unsaved_work { "Edit •" } else { "Edit" }),
    ];
    let mut chosen = None;
    for (request, is_open, name) in
        always.into_iter().chain(Some(tab(Tab::Signals, "Signals")).filter(|signals| signals.1))
    {
        if ui.selectable_label(is_open, theme::strong(name, theme::BODY)).clicked() && !is_open {
            chosen = Some(request);
        }
    }
    chosen
}

/// In the same order on screen, whichever way the row is laid out.
fn visit_buttons(ui: &mut Ui) -> Option<EndVisit> {
    let mut buttons = [
        (EndVisit::Keep, "Keep", "This came by a link, and is not stored. Keep makes it yours"),
        (EndVisit::Leave, "Back to mine", "Leaves what the link brought"),
    ];
    if ui.layout().prefer_right_to_left() {
        buttons.reverse();
    }
    let mut chosen = None;
    for (request, name, about) in buttons {
        if ui.add(egui::Button::new(name).selected(request == EndVisit::Keep)).on_hover_text(about).clicked() {
            chosen = Some(request);
        }
    }
    chosen
}

fn tools(ui: &mut Ui, panels: &mut Form<Panels>, observer: &mut Form<Observer>, screen: Screen) {
    panels.edit(|panels| dialog_buttons(ui, panels, [SETTINGS, SHARE, OPEN]));
    if screen.has_view() {
        ui.menu_button("Camera", |ui| observer.edit(|observer| cameras(ui, observer)));
    }
}

/// On a small screen, a button for each side panel. From right to left.
fn drawers(ui: &mut Ui, panels: &mut Panels, modes: &Modes) {
    if modes.screen.has_view() {
        drawer_button(ui, panels, modes, Side::Right, "Chart");
    }
    let name = match **modes.screen {
        Screen::Range => "Panel",
        Screen::Gunsmith if !panels.shows_all_builds => return,
        Screen::Gunsmith => "Purpose",
        Screen::Compare => "Loadouts",
        Screen::Learn => "Lesson",
    };
    drawer_button(ui, panels, modes, Side::Left, name);
}

fn drawer_button(ui: &mut Ui, panels: &mut Panels, modes: &Modes, side: Side, name: &str) {
    if ui.add(egui::Button::new(name).selected(layout::drawer(panels, modes) == Some(side))).clicked() {
        panels.toggle_drawer(side);
    }
}

pub(crate) fn cameras(ui: &mut Ui, observer: &mut Observer) {
    if let Some(camera) = widgets::choice(ui, observer.camera, &CameraMode::ALL, CameraMode::label) {
        observer.switch(camera);
    }
}

/// A dialog, the name of its button, and what it is for.
pub(crate) type DialogButton = (Dialog, &'static str, &'static str);

const SETTINGS: DialogButton = (Dialog::Settings, "Settings", "Mouse, view, sound and your files");
const SHARE: DialogButton = (Dialog::Share, "Share", "A link to what is on screen");
pub(crate) const CONTROLS: DialogButton = (Dialog::Controls, "Controls", "Every key, and how to change it");
pub(crate) const OPEN: DialogButton =
    (Dialog::Open, "Open…", "A link, a weapon, an attachment, a lesson, a drill, a sheet to import or a recording");

fn dialog_buttons(ui: &mut Ui, panels: &mut Panels, buttons: impl IntoIterator<Item = DialogButton>) {
    for (dialog, name, about) in buttons {
        if ui.selectable_label(panels.dialogs.has(&dialog), name).on_hover_text(about).clicked() {
            panels.dialogs.open(dialog);
        }
    }
}
