//! The tracing dialog: the picture, and beside it what is still to be said about it.

mod canvas;
mod form;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align, Layout, Ui, UiBuilder, vec2};

use super::{Search, TraceRequest, Tracing};
use crate::{
    app::{
        state::Form,
        widgets::{
            self, PanelContext,
            theme::{self, GAP, PADDING, tone},
        },
    },
    platform::{self, Inbox},
    report::palette,
    store::text::printable,
};

const FORM_WIDTH: f32 = 300.0;
/// On an upright screen the form is below the picture, which has this share of the height.
const UPRIGHT_SHARE: f32 = 0.5;
const HOW_TO: [&str; 3] = [
    "Stand before a plain wall, and aim level.",
    "Fire a magazine without touching the mouse.",
    "Take a screenshot from the same spot.",
];

pub(in crate::app::trace) fn show(
    mut context: ResMut<PanelContext>,
    mut tracing: Form<Tracing>,
    search: Res<Search>,
    inbox: Res<Inbox>,
    mut requests: MessageWriter<TraceRequest>,
    mut canvas: Local<canvas::Canvas>,
) {
    if tracing.pictures.is_empty() {
        *canvas = canvas::Canvas::default();
        return context.dialog("From a screenshot", 380.0, |ui| invitation(ui, &inbox));
    }
    let size = context.egui.viewport_rect().shrink(GAP + PADDING).size();
    context.modal(egui::Modal::new("tracing".into()), |ui| {
        let (area, _) = ui.allocate_exact_size(size, egui::Sense::hover());
        let (picture, side) = if size.x > size.y {
            let (picture, side) = area.split_left_right_at_x(area.right() - FORM_WIDTH);
            (picture.with_max_x(picture.right() - PADDING), side)
        } else {
            let (picture, side) = area.split_top_bottom_at_fraction(UPRIGHT_SHARE);
            (picture, side.with_min_y(side.top() + GAP))
        };
        let progress = search.running.as_ref().map(|_| search.progress);
        let mut is_closed = false;
        tracing.edit(|tracing| {
            requests.write_batch(canvas.show(ui, picture, tracing, progress));
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(side));
            is_closed =
                egui::Sides::new().show(ui, |ui| ui.heading("From a screenshot"), |ui| ui.button("×").clicked()).1;
            ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
                requests.write_batch(verdict(ui, tracing).then_some(TraceRequest::Fire));
                ui.separator();
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    widgets::scrolled(ui, "tracing", |ui| form::show(ui, tracing, &inbox))
                });
            });
        });
        if is_closed {
            ui.close();
        }
    });
}

fn invitation(ui: &mut Ui, inbox: &Inbox) {
    for (number, line) in (1..).zip(HOW_TO) {
        ui.label(format!("{number}.  {line}"));
    }
    ui.add_space(GAP);
    ui.horizontal(|ui| {
        if widgets::main_button(ui, "Choose a picture…") {
            platform::pick_files(inbox);
        }
        widgets::note(ui, "or drop it here, or paste it");
    });
    widgets::note(ui, "A PNG or a JPEG. It never leaves this machine, and is not stored.");
}

/// From the bottom up: the button, under what the weapon will do or what is still missing. Tells whether to fire.
fn verdict(ui: &mut Ui, tracing: &mut Tracing) -> bool {
    let result = tracing.result();
    let fire = |ui: &mut Ui| ui.add_sized(vec2(ui.available_width(), 32.0), widgets::big_button("Fire").selected(true));
    let fire = ui.add_enabled_ui(result.is_ok(), fire).inner;
    let is_fired = fire.on_hover_text("Saves it with your weapons, and takes it to the range").clicked();
    if let Some(least) = tracing.common_count()
        && ui.button(format!("Keep the first {least} holes of each")).clicked()
    {
        tracing.pictures.iter_mut().for_each(|traced| traced.holes.places.truncate(least));
    }
    let (lines, colour) =
        result.map_or_else(|todo| (vec![todo], palette::YELLOW), |outcome| (outcome.sentences, palette::COMPUTED));
    ui.label(
        theme::strong(lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"), theme::BODY)
            .color(tone(ui, colour)),
    );
    is_fired
}
