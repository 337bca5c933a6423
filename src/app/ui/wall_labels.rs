//! The writing on the wall: captions, shot numbers, the grid's scale and the distance boards.

use bevy_egui::egui::{Align2, Color32, vec2};

use super::{
    Desk,
    hud::Canvas,
    theme::{self, paint},
};
use crate::{
    analysis::pattern::Spot,
    app::camera::on_wall,
    report::words::trimmed,
    sim::{Point, STANDING_EYE_M, tan_deg, target::DUMMY},
};

pub(super) fn show(canvas: &mut Canvas, desk: &Desk) {
    let is_on_wall = |point: &Point| desk.site.wall.holds(*point);
    let marks = &desk.range.shown().prediction.pattern.marks;
    let computed: Vec<(Point, u32)> =
        marks.iter().filter_map(|mark| Some((mark.spot.wall? + desk.shift.0?, mark.shot))).collect();
    let holes = |spots: &[(Spot, u32)]| -> Vec<(Point, u32)> {
        spots.iter().filter_map(|(spot, shot)| Some((spot.wall?, *shot))).collect()
    };
    let last = desk.board.sprays.back();

    if desk.settings.overlay_beside
        && let Some((start, _)) = computed.first().filter(|start| is_on_wall(&start.0))
    {
        let live = (
            *start - desk.shift.0.unwrap_or_default(),
            "live",
            last.map_or(theme::TEXT, |spray| paint(spray.colour())),
        );
        for (point, text, colour) in [(*start, "computed", theme::COMPUTED), live] {
            if let Some(at) = canvas.place(on_wall(point)).filter(|at| canvas.view.shrink(40.0).contains(*at)) {
                canvas.plate(at + vec2(0.0, 33.0), Align2::CENTER_TOP, text, 13.0, colour);
            }
        }
    }
    for spray in desk.board.sprays.iter().rev().filter(|_| !desk.learn.is_open()) {
        let top = holes(&spray.spots)
            .into_iter()
            .map(|hole| hole.0)
            .filter(is_on_wall)
            .max_by(|a, b| a.y_m.total_cmp(&b.y_m));
        // A label would hide a group on the dummy, so it stays above the dummy's head.
        let top = top.map(|top| Point::new(top.x_m, top.y_m.max(DUMMY.top_m)));
        let Some(at) = top.and_then(|top| canvas.place(on_wall(top))).filter(|at| canvas.view.contains(*at)) else {
            continue;
        };
        // At another distance the demo's sprays no longer stand apart.
        match spray.caption.as_ref().filter(|_| spray.first.context.eye.distance_m == desk.range.pose().eye.distance_m)
        {
            Some(caption) => {
                canvas.plate(at - vec2(0.0, 10.0), Align2::CENTER_BOTTOM, caption, 14.0, paint(spray.colour()))
            }
            None if desk.range.shown().gun.is_firing() => {}
            None => {
                let mut rows = [10.0, 26.0, 42.0].into_iter();
                rows.any(|up| {
                    canvas.label(at - vec2(12.0, up), Align2::LEFT_BOTTOM, &spray.label, 11.5, paint(spray.colour()))
                });
            }
        }
    }
    number(canvas, computed.into_iter().filter(|mark| is_on_wall(&mark.0)).collect(), -1.0, theme::COMPUTED);
    if let Some(spray) = last.filter(|spray| spray.caption.is_none()) {
        number(
            canvas,
            holes(&spray.spots).into_iter().filter(|hole| is_on_wall(&hole.0)).collect(),
            1.0,
            paint(spray.colour()),
        );
    }
    boards(canvas, desk);
    scale(canvas, desk);
}

/// Numbers the first shot, the last, and every fifth or every one as there is room.
fn number(canvas: &mut Canvas, mut points: Vec<(Point, u32)>, side: f32, colour: Color32) {
    points.dedup_by_key(|point| point.1);
    let last = points.last().map_or(0, |point| point.1);
    let places: Vec<_> =
        points.iter().take(300).filter_map(|(point, shot)| Some((canvas.place(on_wall(*point))?, *shot))).collect();
    let length: f32 = places.windows(2).map(|pair| pair[0].0.distance(pair[1].0)).sum();
    let every = if length > 14.0 * places.len() as f32 { 1 } else { 5 };
    let ends = places.iter().filter(|place| place.1 == 1 || place.1 == last);
    for (at, shot) in ends.chain(places.iter().filter(|place| place.1 % every == 0)) {
        let anchor = if side < 0.0 { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
        canvas.label(*at + vec2(side * 12.0, 0.0), anchor, &shot.to_string(), 11.0, colour);
    }
}

/// Heights up the right of the wall, and widths along it.
pub(super) fn scale(canvas: &mut Canvas, desk: &Desk) {
    let (wall, grid_m) = (desk.site.wall, desk.site.grid_m);
    let Some((low, high)) = canvas.place(on_wall(Point::ZERO)).zip(canvas.place(on_wall(Point::new(0.0, grid_m))))
    else {
        return;
    };
    let lines_apart = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 500.0]
        .into_iter()
        .find(|lines| lines * f64::from(low.distance(high)) >= 35.0);
    let step_m = grid_m * lines_apart.unwrap_or(1_000.0);
    // Zoomed in, the labels move in from the wall's edge to stay in sight.
    let half_view =
        tan_deg(desk.settings.vertical_field_deg() / 2.0) * f64::from(canvas.view.aspect_ratio()) / desk.sight.zoom;
    let edge_m = (0.97 * wall.half_width_m).min(0.85 * half_view * desk.range.pose().eye.distance_m);
    let colour = theme::TEXT.gamma_multiply(0.8);
    for value_m in (0..200).map(|line| f64::from(line) * step_m).take_while(|value_m| *value_m < wall.top_m) {
        if let Some(at) = canvas.place(on_wall(Point::new(edge_m, value_m))) {
            canvas.label(at, Align2::RIGHT_BOTTOM, &format!("{} m", trimmed(value_m, 2)), 11.5, colour);
        }
    }
    let reach = (0.93 * edge_m / step_m) as i32;
    for x_m in (-reach..=reach).filter(|line| *line != 0).map(|line| f64::from(line) * step_m) {
        if let Some(at) = canvas.place(on_wall(Point::new(x_m, -STANDING_EYE_M))) {
            canvas.label(at - vec2(0.0, 1.0), Align2::CENTER_BOTTOM, &trimmed(x_m, 2), 11.0, theme::MUTED);
        }
    }
}

fn boards(canvas: &mut Canvas, desk: &Desk) {
    // Seen from lower down, the sandbags stand in front of the boards, and writing would show through them.
    for (mark_m, centre, height) in desk.site.boards().filter(|_| desk.sight.transform.translation.y > 0.7) {
        let Some((at, top)) = canvas.place(centre).zip(canvas.place(centre.with_y(centre.y + height))) else {
            continue;
        };
        let size = (0.62 * at.distance(top)).round();
        if (7.0..60.0).contains(&size) {
            canvas.label(at, Align2::CENTER_CENTER, &format!("{mark_m} m"), size, Color32::BLACK);
        }
    }
}
