//! The demo on screen: its title with the buttons, and its sheet.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align, Align2, Color32, Painter, Panel, Rect, Sense, Shape, Stroke, vec2};

use super::sheet::{Sheet, paint_title};
use crate::{
    app::{
        demo::{Demo, DemoRequest, clip::Filming},
        state::{Controls, Dialog, Form, Navigate, Panels, Posing},
        widgets::{
            self, PanelContext,
            canvas::Canvas,
            theme::{self, GAP, PADDING, TIGHT, tone},
        },
    },
    report::palette,
};

/// The title's share of the window's height, so that it is as large on any projector.
const TITLE_SHARE: f32 = 0.08;
const LEAST_TITLE_HEIGHT: f32 = 42.0;
const BUTTON_HEIGHT: f32 = 30.0;

pub(super) fn title(
    mut context: ResMut<PanelContext>,
    demo: Res<Demo>,
    posing: Res<Posing>,
    mut panels: Form<Panels>,
    mut navigate: MessageWriter<Navigate>,
    mut requests: MessageWriter<DemoRequest>,
) {
    let Some(run) = &demo.run else { return };
    let height = (TITLE_SHARE * context.free.height()).max(LEAST_TITLE_HEIGHT).round();
    let frame = theme::card_frame(&context.egui, TIGHT).inner_margin(vec2(PADDING, TIGHT)).corner_radius(0);
    if panels.dialogs.top().is_none() && context.egui.input(|input| input.key_pressed(egui::Key::Escape)) {
        navigate.write(Navigate::TakeOver);
    }
    context.dock("demo title", Panel::top("demo title").resizable(false).exact_size(height).frame(frame), |ui| {
        let mut row = ui.new_child(egui::UiBuilder::new().layout(egui::Layout::right_to_left(Align::Center)));
        row.spacing_mut().interact_size.y = BUTTON_HEIGHT;
        let mut button = |text: &str, about: &str| !posing.0 && row.button(text).on_hover_text(about).clicked();
        navigate.write_batch(button("Close", "Back to the range").then_some(Navigate::TakeOver));
        for (dialog, text, about) in [
            (Dialog::Clip, "Save clip", "What you have just seen, to post"),
            (Dialog::Poster, "Poster", "The result as a picture, and the choice of what to compare"),
        ] {
            if button(text, about) {
                requests.write(DemoRequest::SkipToEnd);
                panels.edit(|panels| panels.dialogs.open(dialog));
            }
        }
        navigate.write_batch(button("▶ Again", "Fires them again, with a still hand").then_some(Navigate::StartDemo));
        let room = ui.max_rect().with_max_x(row.cursor().right() - GAP);
        paint_title(ui.painter(), room, run, [tone(ui, palette::TEXT), tone(ui, palette::YELLOW)]);
        ui.take_available_space();
    });
}

pub(super) fn views(
    mut context: ResMut<PanelContext>,
    mut canvas: Canvas,
    sheet: Sheet,
    filming: Res<Filming>,
    controls: Res<Controls>,
    panels: Res<Panels>,
    mut requests: MessageWriter<DemoRequest>,
) {
    let Some(run) = &sheet.demo.run else { return };
    // The views draw into the clip meanwhile, and nothing else clears the window.
    if filming.film().is_some() {
        canvas.painter.rect_filled(canvas.view, 0, theme::BACKGROUND);
        return;
    }
    let captions = sheet.paint(&canvas.painter, canvas.view);
    for (index, caption) in captions.iter().enumerate() {
        let click = |ui: &mut egui::Ui| {
            widgets::named(ui.allocate_response(caption.size(), Sense::CLICK), &format!("Hear view {}", index + 1))
                .on_hover_text("Hear this one")
        };
        if context
            .float(&format!("caption {index}"), Align2::LEFT_TOP, caption.min, egui::Frame::NONE, click)
            .0
            .clicked()
        {
            requests.write(DemoRequest::Hear(index));
        }
    }
    if !canvas.shows_hints || panels.dialogs.top().is_some() {
        return;
    }
    let heard = captions[run.heard()];
    loudspeaker(&canvas.painter, Rect::from_center_size(heard.left_top() + vec2(22.0, -56.0), vec2(16.0, 16.0)));
    let hint = match (run.is_users(), controls.has_buttons_in_view(), controls.aiming) {
        (true, ..) if run.has_take() && !run.has_fired() => return,
        (false, true, _) => "Tap, and the hand is yours",
        (false, false, _) => "Click, and the hand is yours",
        (true, true, _) => "Hold FIRE, and drag down",
        (true, false, true) => "Hold to fire, and pull down · Esc frees the mouse",
        (true, false, false) => "Click to pull again",
    };
    canvas.plate(
        egui::pos2(canvas.view.center().x, heard.top() - GAP),
        Align2::CENTER_BOTTOM,
        hint,
        theme::BODY,
        theme::TEXT,
    );
}

/// It marks the view that is heard.
fn loudspeaker(painter: &Painter, area: Rect) {
    let at = |x: f32, y: f32| area.lerp_inside(vec2(x, y));
    painter.circle_filled(area.center(), 0.85 * area.width(), theme::BACKGROUND);
    painter.rect_filled(Rect::from_min_max(at(0.0, 0.33), at(0.3, 0.67)), 0, Color32::WHITE);
    painter.add(Shape::convex_polygon(
        vec![at(0.2, 0.35), at(0.55, 0.05), at(0.55, 0.95), at(0.2, 0.65)],
        Color32::WHITE,
        Stroke::NONE,
    ));
    painter.line(vec![at(0.75, 0.2), at(0.92, 0.4), at(0.92, 0.6), at(0.75, 0.8)], (1.4, Color32::WHITE));
}
