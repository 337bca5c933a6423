//! One slot's parts, each as a card with its picture, its gains and its losses.

use bevy_egui::egui::{self, Align, FontId, Rect, Response, Sense, TextFormat, Ui, text::LayoutJob, vec2};

use crate::{
    app::widgets::{
        self, card_ground, card_heading,
        side_view::paint_part,
        theme::{self, GAP, TIGHT, tone},
    },
    report::palette,
    store::text::printable,
    weapon::{AttachmentFile, Build, Named},
};

/// Any more than fit at the least width scroll sideways.
const CARD_WIDTH: (f32, f32) = (196.0, 290.0);
const PICTURE_SHARE: f32 = 0.34;

/// Each is the build as it would then be.
#[derive(Default)]
pub(super) struct Picked {
    pub pointed_at: Option<Build>,
    pub clicked: Option<Build>,
}

pub(super) fn show(ui: &mut Ui, area: Rect, build: &Build, parts: &[&Named<AttachmentFile>]) -> Picked {
    let width = ((area.width() + GAP) / parts.len() as f32 - GAP).clamp(CARD_WIDTH.0, CARD_WIDTH.1);
    let mut row = ui.new_child(egui::UiBuilder::new().max_rect(area).layout(egui::Layout::left_to_right(Align::Min)));
    row.spacing_mut().item_spacing.x = GAP;
    row.style_mut().always_scroll_the_only_direction = true;
    let mut picked = Picked::default();
    egui::ScrollArea::horizontal().id_salt(parts[0].file.slot_key()).show(&mut row, |ui| {
        for part in parts {
            let is_fitted = build.attachments.iter().any(|fitted| fitted.id == part.id);
            let response = card(ui, vec2(width, area.height()), &part.file, build, is_fitted);
            if !response.hovered() && !response.clicked() && !response.has_focus() {
                continue;
            }
            let mut changed = build.clone();
            if is_fitted {
                changed.clear_slot(&part.file.slot_key());
            } else {
                changed.swap_in((*part).clone());
                picked.pointed_at = Some(changed.clone());
            }
            picked.clicked = response.clicked().then_some(changed);
        }
    });
    picked
}

fn card(ui: &mut Ui, size: egui::Vec2, file: &AttachmentFile, build: &Build, is_fitted: bool) -> Response {
    let (area, response) = ui.allocate_exact_size(size, Sense::click());
    let response = widgets::named(response, &file.name);
    if !ui.is_rect_visible(area) {
        return response;
    }
    let (painter, inside) = (ui.painter_at(area), area.shrink(GAP));
    card_ground(ui, &response, is_fitted);
    let (picture, words) = inside.split_left_right_at_fraction(PICTURE_SHARE);
    let (picture, foot) = picture.split_top_bottom_at_y(picture.bottom() - theme::SMALL - 2.0 * TIGHT);
    paint_part(&painter, picture, file.kind());
    let (small, muted) = (FontId::proportional(theme::SMALL), tone(ui, palette::MUTED));
    let price = if is_fitted { Some("fitted".into()) } else { file.cost.map(|cost| format!("costs {}", cost.0)) };
    painter.text(foot.center_bottom(), egui::Align2::CENTER_BOTTOM, price.unwrap_or_default(), small.clone(), muted);

    let words = words.with_min_x(words.left() + GAP);
    let (below, mut job) = (card_heading(ui, words, &file.name), LayoutJob::default());
    let source = file.source.as_ref().and_then(|source| source.split([':', '.']).next());
    let lines =
        file.changes(build.weapon.file.magazine).into_iter().chain(source.map(|word| (printable(word).into(), None)));
    for (text, is_gain) in lines {
        let colour = is_gain.map_or(muted, |is_gain| tone(ui, if is_gain { palette::GOOD } else { palette::PROBLEM }));
        let line = format!("{}{}", if job.is_empty() { "" } else { "\n" }, text.replace(" %", "\u{a0}%"));
        job.append(&line, 0.0, TextFormat::simple(small.clone(), colour));
    }
    job.wrap.max_width = words.width();
    job.wrap.max_rows = ((words.bottom() - below.y) / (1.2 * theme::SMALL)) as usize;
    let galley = painter.layout_job(job);
    let is_cut_short = galley.elided;
    painter.galley(below, galley, muted);
    // A tooltip would cover the weapon, so there is one only where the card cannot say all.
    if is_cut_short {
        response.on_hover_text(printable(&format!("{}: {}", file.name, file.effects())))
    } else {
        response
    }
}
