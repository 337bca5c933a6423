//! Draws the dialog at the top of the stack. `Esc`, its ×, a press outside it, or `Ui::close` within it closes it.

use bevy::prelude::{MessageReader, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Color32, Modal, Ui};

use super::{
    PanelContext,
    theme::{self, GAP, PADDING},
    up_to_height, weapon_picker,
};
use crate::{
    app::state::{BeginTracing, Confirmed, Dialog, Form, OpenLink, Panels},
    store::text::printable,
};

/// Light enough to watch a setting take effect behind it.
const BACKDROP: Color32 = Color32::from_black_alpha(70);
/// Of the screen's height, a dialog's title and margins take this much.
const FRAME_HEIGHT: f32 = 90.0;

/// A run condition.
pub(crate) fn is_open(dialog: Dialog) -> impl Fn(Res<Panels>) -> bool {
    move |panels| panels.dialogs.top() == Some(&dialog)
}

impl PanelContext {
    /// A dialog of any look.
    pub fn modal(&mut self, modal: Modal, body: impl FnOnce(&mut Ui)) {
        let frame = theme::card_frame(&self.egui, PADDING).stroke(self.egui.global_style().visuals.window_stroke);
        let shown = modal.frame(frame).show(&self.egui, body);
        self.keeps_dialog = !shown.should_close() && !shown.backdrop_response.drag_stopped();
    }

    /// The usual one: in the middle, under a title, and scrolling if it is too tall.
    pub fn dialog(&mut self, title: &str, width: f32, body: impl FnOnce(&mut Ui)) {
        let height = self.egui.viewport_rect().height() - FRAME_HEIGHT;
        self.modal(Modal::new(egui::Id::new(title)).backdrop_color(BACKDROP), |ui| {
            ui.set_width(width);
            if egui::Sides::new().show(ui, |ui| ui.heading(title), |ui| ui.button("×").clicked()).1 {
                ui.close();
            }
            ui.add_space(GAP / 2.0);
            up_to_height(ui, height, body);
        });
    }
}

pub(super) fn question(
    mut context: ResMut<PanelContext>,
    panels: Res<Panels>,
    mut confirmed: MessageWriter<Confirmed>,
) {
    let Some(Dialog::Question(question)) = panels.dialogs.top() else { return };
    context.modal(Modal::new("question".into()), |ui| {
        ui.set_width(360.0);
        ui.label(printable(&question.text));
        ui.add_space(GAP);
        ui.horizontal(|ui| {
            let choices = question.choices.iter().map(|(label, yes)| (*label, Some(yes)));
            for (label, yes) in choices.chain([(question.refusal, None)]) {
                if ui.button(label).clicked() {
                    confirmed.write_batch(yes.cloned());
                    ui.close();
                }
            }
        });
    });
}

/// The top dialog also goes if nothing has drawn it, so that none can hold the range unseen.
pub(super) fn close(
    context: Res<PanelContext>,
    mut panels: Form<Panels>,
    mut links: MessageReader<OpenLink>,
    mut trace: MessageWriter<BeginTracing>,
) {
    trace.write_batch(weapon_picker::take_sought(&context.egui).map(BeginTracing::Named));
    if !context.keeps_dialog && panels.dialogs.top().is_some() {
        panels.edit(|panels| panels.dialogs.close_top());
    }
    if links.read().count() > 0 {
        egui::Popup::close_all(&context.egui);
        weapon_picker::close(&context.egui);
    }
}
