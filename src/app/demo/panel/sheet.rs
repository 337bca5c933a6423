//! What is painted around and over the views, on screen and in a clip. The captions are below them, off every hole.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Query, Res},
};
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, pos2, text::LayoutJob, vec2};

use crate::{
    analysis::demo::{Feature, metric::Metric},
    app::{
        demo::{Demo, OfColumn, Run, run::Pass, tiles::tiles},
        gun::{GunView, GunViewItem, on_wall},
        scene::viewpoint::Viewpoint,
        widgets::{
            side_view::{paint_outline, paint_part},
            theme::{self, paint},
        },
    },
    model,
    report::{
        palette,
        poster::{Column, Poster},
        words::{holds, metres},
    },
    sim::{Point, Projection},
};

/// A line of text is this much taller than its font's size.
const LINE_HEIGHT: f32 = 1.22;
/// Text that is too wide shrinks to no less than this share of its size, and then ends in "…".
const LEAST_TEXT_SHARE: f32 = 0.62;
/// Where a caption's name ends, and where its figure does, as shares of its height.
const CAPTION_CUTS: (f32, f32) = (0.3, 0.72);

/// All that the sheet shows.
#[derive(SystemParam)]
pub(super) struct Sheet<'w, 's> {
    pub demo: Res<'w, Demo>,
    guns: Query<'w, 's, GunView>,
    views: Query<'w, 's, (&'static OfColumn, &'static Viewpoint)>,
}

pub(super) fn to_egui(area: bevy::math::Rect) -> Rect {
    Rect::from_min_max(pos2(area.min.x, area.min.y), pos2(area.max.x, area.max.y))
}

impl Sheet<'_, '_> {
    /// Gives each caption's place.
    pub fn paint(&self, painter: &Painter, area: Rect) -> Vec<Rect> {
        let Some(run) = &self.demo.run else { return Vec::new() };
        let tiles = tiles(bevy::math::Rect::new(area.min.x, area.min.y, area.max.x, area.max.y), run.guns.len());
        let climbs: Vec<f64> = self.guns.iter_many(&run.guns).map(|gun| climb_m(&gun, &run.poster)).collect();
        for (&OfColumn(index), viewpoint) in &self.views {
            let (Some(tile), Some(Ok(gun))) = (tiles.get(index), run.guns.get(index).map(|gun| self.guns.get(*gun)))
            else {
                continue;
            };
            let (view, caption) = (to_egui(tile.view), to_egui(tile.caption));
            over_view(&painter.with_clip_rect(view), view, run, index, viewpoint, &climbs);
            paint_caption(&painter.with_clip_rect(caption), caption, run, index, &gun);
            painter.rect_stroke(view.union(caption), 0, (1.5, theme::BACKGROUND), egui::StrokeKind::Inside);
        }
        tiles.iter().map(|tile| to_egui(tile.caption)).collect()
    }
}

/// The set-up and the figure that is compared, over what is not a fact or has been left out.
pub(super) fn paint_title(painter: &Painter, area: Rect, run: &Run, [ink, warning]: [Color32; 2]) {
    let poster = &run.poster;
    let what = match run.pass {
        Pass::Users => "One pull of the hand, under every set-up".into(),
        Pass::Slow => "Again, at a quarter of the speed".into(),
        Pass::FullSpeed | Pass::Over => poster.figure_in_words(),
    };
    let caveats = format!("{} {}", poster.omissions(), poster.provenance());
    let (above, below) = area.split_top_bottom_at_fraction(0.6);
    if area.width() > 12.0 * area.height() {
        write(painter, &format!("{} · {what}", poster.set_up()), above, ink);
    } else {
        let (first, second) = above.with_max_y(above.max.y + 0.12 * area.height()).split_top_bottom_at_fraction(0.55);
        write(painter, &poster.set_up(), first, ink);
        write(painter, &what, second, ink);
        return write(painter, caveats.trim(), below.with_min_y(second.max.y), warning);
    }
    write(painter, caveats.trim(), below.shrink2(vec2(0.0, 0.03 * area.height())), warning);
}

/// How high on the wall the computed pattern goes in the poster's shots, or else its first kick.
fn climb_m(gun: &GunViewItem, poster: &Poster) -> f64 {
    let marks = &gun.prediction().pattern.marks;
    if poster.measure.metric == Metric::Kick {
        let peak = marks.first().and_then(|first| gun.eye().project(Projection::Ray, first.aim + first.kick));
        return peak.map_or(0.0, |peak| peak.y_m);
    }
    marks.iter().take(poster.shots as usize).filter_map(|mark| Some(mark.spot.wall?.y_m)).fold(0.0, f64::max)
}

/// The crosshair, and once the spray is over, how high it went beside the first view's.
fn over_view(painter: &Painter, view: Rect, run: &Run, index: usize, viewpoint: &Viewpoint, climbs_m: &[f64]) {
    let (column, unit) = (&run.poster.columns[index], view.height() / 480.0);
    let y_of = |y_m| Some(view.center().y - viewpoint.project(on_wall(Point::new(0.0, y_m)))?.y * view.height() / 2.0);
    if run.has_fired() && !run.is_users() && matches!(run.poster.measure.metric, Metric::Climb | Metric::Kick) {
        let (first, colour) = (&run.poster.columns[0], paint(column.colour));
        let ends = |y| [pos2(view.left(), y), pos2(view.right(), y)];
        if let Some(y) = y_of(climbs_m[0] * column.setup.distance_m / first.setup.distance_m).filter(|_| index > 0) {
            painter.extend(Shape::dashed_line(
                &ends(y),
                Stroke::new(1.2 * unit, paint(first.colour)),
                6.0 * unit,
                6.0 * unit,
            ));
        }
        if let Some(y) = y_of(climbs_m[index]) {
            painter.line_segment(ends(y), (1.8 * unit, colour));
            let font = theme::strong_font((17.0 * unit).round().max(theme::SMALL));
            painter.text(
                pos2(view.left() + 8.0 * unit, y + 4.0 * unit),
                Align2::LEFT_TOP,
                metres(climbs_m[index]),
                font,
                colour,
            );
        }
    }
    let aim = view.center() + vec2(viewpoint.aim.x, -viewpoint.aim.y) * view.height() / 2.0;
    for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
        painter.line_segment([aim + way * 8.0 * unit, aim + way * 16.0 * unit], (1.8 * unit, Color32::WHITE));
    }
}

fn paint_caption(painter: &Painter, area: Rect, run: &Run, index: usize, gun: &GunViewItem) {
    let (column, colour) = (&run.poster.columns[index], paint(run.poster.columns[index].colour));
    painter.rect_filled(area, 0, paint(palette::PANEL));
    painter.rect_filled(area.with_max_y(area.top() + 0.04 * area.height()), 0, colour);
    let inside = area.shrink(0.1 * area.height());
    let (picture, words) = inside.split_left_right_at_x(inside.left() + inside.height().min(0.27 * inside.width()));
    paint_picture(painter, picture.shrink(0.04 * area.height()), column);

    let words = words.with_min_x(words.left() + 0.1 * area.height());
    let cut = |share: f32| words.top() + share * words.height();
    let figure_area = words.with_min_y(cut(CAPTION_CUTS.0)).with_max_y(cut(CAPTION_CUTS.1));
    write(painter, &column.name, words.with_max_y(cut(CAPTION_CUTS.0)), colour);
    if run.is_users() && run.has_take() {
        write(painter, &format!("{} of {} hit", gun.wall.hits, gun.wall.pellets), figure_area, theme::TEXT);
    } else if run.has_fired() {
        let figure = if index == 0 { column.value.clone() } else { format!("{}  {}", column.value, column.change) };
        write(painter, &figure, figure_area, theme::TEXT);
    }
    if run.has_fired() {
        write(painter, &holds(column.holds_m()), words.with_min_y(cut(CAPTION_CUTS.1)), paint(palette::BEFORE));
    }
}

/// What sets the column apart: its pose, its last part, or else its weapon.
fn paint_picture(painter: &Painter, area: Rect, column: &Column) {
    let (setup, colour) = (&column.setup, paint(column.colour));
    match (column.feature, setup.build.attachments.last()) {
        (Feature::Stance | Feature::Distance, _) => {
            paint_outline(painter, area, setup.conditions.stance, colour, || {
                model::Shape::shooter(setup.conditions.stance)
            });
        }
        (Feature::Attachments | Feature::Several, Some(part)) => paint_part(painter, area, part.file.kind()),
        _ => {
            paint_outline(painter, area, setup.build.id(), colour, || model::Shape::of(&column.trial.scenario.loadout))
        }
    }
}

/// On one line from the left of an area, as large as fits.
fn write(painter: &Painter, text: &str, area: Rect, colour: Color32) {
    let font = |size: f32| -> FontId { theme::strong_font(size.floor().max(1.0)) };
    let tallest = area.height() / LINE_HEIGHT;
    let whole_width = painter.layout_no_wrap(text.into(), font(tallest), colour).size().x;
    let size = tallest.floor() * (area.width() / whole_width).clamp(LEAST_TEXT_SHARE, 1.0);
    let mut job = LayoutJob::simple_singleline(text.into(), font(size), colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(area.width() + 1.0);
    let galley = painter.layout_job(job);
    let corner: Pos2 = area.left_center() - vec2(0.0, galley.size().y / 2.0);
    painter.galley(corner, galley, colour);
}
