//! All that shows beside the view while the demo runs. The captions are docked, so they can never cover a hole.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align, Color32, Panel, Rect, Ui, text::LayoutJob, vec2};

use crate::{
    app::{
        demo::{Demo, Run},
        state::{Navigate, Panels, Posing},
        widgets::{
            PanelContext,
            theme::{self, GAP, PADDING, TIGHT, tone},
        },
    },
    report::palette,
};

/// Heights, as shares of the window's, so that the captions are as large on any projector.
const TITLE_SHARE: f32 = 0.075;
const COLUMNS_SHARE: f32 = 0.18;
/// The share of a column's height that its name has. Its figure has the rest.
const NAME_SHARE: f32 = 0.4;
/// A line of text is this much taller than its font's size.
const LINE_HEIGHT: f32 = 1.25;
const STOP_WIDTH: f32 = 130.0;
/// A column that has yet to be fired is this faint.
const WAITING_OPACITY: f32 = 0.45;

pub(super) fn show(
    mut context: ResMut<PanelContext>,
    demo: Res<Demo>,
    panels: Res<Panels>,
    posing: Res<Posing>,
    mut navigate: MessageWriter<Navigate>,
) {
    let Some(run) = &demo.run else { return };
    let (height, frame) = (context.free.height(), theme::card_frame(&context.egui, TIGHT).corner_radius(0));
    let docked = |panel: Panel, share: f32| panel.resizable(false).exact_size((share * height).round()).frame(frame);

    let is_stopped = context.dock("demo title", docked(Panel::top("demo title"), TITLE_SHARE), |ui| {
        let (area, poster) = (ui.max_rect(), &run.poster);
        let title = format!("{} · {}", poster.set_up(), poster.figure_in_words());
        let room = area.shrink2(vec2(STOP_WIDTH + GAP, TIGHT));
        write(ui, &title, room, tone(ui, palette::TEXT));
        let mut corner = ui.new_child(egui::UiBuilder::new().layout(egui::Layout::right_to_left(Align::Center)));
        let is_clicked = !posing.0 && corner.button("Stop the demo").clicked();
        ui.take_available_space();
        is_clicked
    });
    context.dock("demo columns", docked(Panel::bottom("demo columns"), COLUMNS_SHARE), |ui| {
        columns(ui, run);
        ui.take_available_space();
    });
    let is_escaped = panels.dialogs.top().is_none() && context.egui.input(|input| input.key_pressed(egui::Key::Escape));
    navigate.write_batch((is_stopped || is_escaped).then_some(Navigate::TakeOver));
}

fn columns(ui: &Ui, run: &Run) {
    let all = ui.max_rect();
    let width = all.width() / run.poster.columns.len() as f32;
    for (index, column) in run.poster.columns.iter().enumerate() {
        let corner = all.min + vec2(index as f32 * width, 0.0);
        let area = Rect::from_min_size(corner, vec2(width, all.height())).shrink(TIGHT);
        let colour = tone(ui, column.colour);
        if index == run.round {
            ui.painter().rect_stroke(area, theme::CORNER, (2.0, colour), egui::StrokeKind::Inside);
        }
        let (name, figures) = area.shrink2(vec2(PADDING, TIGHT)).split_top_bottom_at_fraction(NAME_SHARE);
        write(ui, &column.name, name, if index > run.round { colour.gamma_multiply(WAITING_OPACITY) } else { colour });
        if !run.has_fired(index) {
            continue;
        }
        if index == 0 {
            write(ui, &column.value, figures, tone(ui, palette::TEXT));
        } else {
            let (change, value) = figures.split_left_right_at_fraction(0.68);
            write(ui, &column.change, change, tone(ui, palette::TEXT));
            write(ui, &column.value, value.shrink2(vec2(TIGHT, value.height() / 4.0)), tone(ui, palette::MUTED));
        }
    }
}

/// In the middle of an area, as large as fits. It takes a second line only where that lets it be larger.
fn write(ui: &Ui, text: &str, area: Rect, colour: Color32) {
    let lay_out = |size: f32, widest: f32| {
        let job = LayoutJob::simple(text.into(), theme::strong_font(size.floor().max(1.0)), colour, widest);
        ui.painter().layout_job(LayoutJob { halign: Align::Center, ..job })
    };
    let tallest = area.height() / LINE_HEIGHT;
    let on_one_line = tallest * (area.width() / lay_out(tallest, f32::INFINITY).size().x).min(1.0);
    let on_two_lines = lay_out((tallest / 2.0).min(1.6 * on_one_line), area.width());
    let galley = if on_one_line >= tallest / 2.0 { lay_out(on_one_line, f32::INFINITY) } else { on_two_lines };
    ui.painter().galley(area.center() - vec2(0.0, galley.size().y / 2.0), galley, colour);
}
