//! The clip's dialog, and the captions that are painted into the clip.

use bevy::prelude::{Local, MessageWriter, Res, ResMut, Single, Without};
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};

use super::sheet::{Sheet, paint_title, to_egui};
use crate::{
    app::{
        demo::{
            Demo,
            clip::{ClipRequest, Filming},
            tiles::clip_areas,
        },
        scene::render::Output,
        widgets::{
            self, PanelContext,
            theme::{self, paint},
        },
    },
    platform::Video,
    report::{palette, words::trimmed},
};

const WIDTH: f32 = 360.0;
const PREVIEW_SIZE: egui::Vec2 = egui::vec2(WIDTH, 200.0);

pub(super) fn dialog(
    mut context: ResMut<PanelContext>,
    demo: Res<Demo>,
    filming: Res<Filming>,
    mut requests: MessageWriter<ClipRequest>,
    mut is_upright: Local<bool>,
) {
    let Some(run) = &demo.run else { return };
    context.dialog("Save clip", WIDTH, |ui| {
        if let Some(film) = filming.film() {
            let (picture, size) = (Output::texture(film.output), film.size.as_vec2());
            ui.vertical_centered(|ui| {
                ui.add(egui::Image::new((picture, egui::vec2(size.x, size.y))).max_size(PREVIEW_SIZE))
            });
            ui.add(egui::ProgressBar::new(film.progress()).text(format!("Filming… {:.0} %", 100.0 * film.progress())));
            if ui.add(widgets::big_button("Cancel")).clicked() {
                ui.close();
            }
            return;
        }
        let whose = if run.is_users() { "Your pull" } else { "The run" };
        ui.label(format!("{whose} at full speed, with its captions: {} s.", trimmed(run.length_s(), 1)));
        let shape = |is_upright| if is_upright { "upright" } else { "wide" };
        widgets::row(ui, "Shape", |ui| {
            widgets::segments(ui, |ui| widgets::options(ui, &mut *is_upright, &[false, true], shape))
        });
        ui.add_space(theme::GAP);
        ui.horizontal(|ui| {
            for (is_video, text) in [(true, "Save video, with sound"), (false, "Save GIF")] {
                if (!is_video || Video::is_possible()) && widgets::main_button(ui, text) {
                    requests.write(ClipRequest { is_video, is_upright: *is_upright });
                }
            }
        });
    });
}

pub(super) fn captions(
    mut own: Single<&mut EguiContext, Without<PrimaryEguiContext>>,
    panels: Res<PanelContext>,
    filming: Res<Filming>,
    sheet: Sheet,
) {
    let Some((film, run)) = filming.film().zip(sheet.demo.run.as_ref()) else { return };
    let egui = own.get_mut();
    // It takes the panels' fonts, with any that they have borrowed for another script. Those arrive in the next pass.
    if egui.cumulative_pass_nr() == 0 {
        return egui.set_fonts(panels.egui.fonts(|fonts| fonts.definitions().clone()));
    }
    let painter = egui.layer_painter(egui::LayerId::background());
    let [title, views] = clip_areas(film.size.as_vec2()).map(to_egui);
    painter.rect_filled(title, 0, theme::BACKGROUND);
    let inside = title.shrink2(egui::vec2(0.2, 0.1) * title.height());
    paint_title(&painter, inside, run, [theme::TEXT, paint(palette::YELLOW)]);
    sheet.paint(&painter, views);
}
