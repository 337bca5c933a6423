//! The writing on the wall: the sprays' names, shot numbers, the grid's scale and the distance boards.

use bevy::prelude::{Res, State};
use bevy_egui::egui::{Align2, Color32, FontId, Rect, pos2, vec2};

use crate::{
    app::{
        gun::{
            ShownGun, on_wall,
            wall::{Spray, WallSize},
        },
        scene::{overlay::OverlayShift, site::Site, view::OfMainView},
        state::{Director, Settings},
        widgets::{
            canvas::Canvas,
            theme::{self, paint},
        },
    },
    report::words::trimmed,
    sim::{Gun, Point, STANDING_EYE_M, tan_deg, target::FIGURE},
};

/// From lower down than this, the sandbags stand in front of the boards, and writing would show through them.
const ABOVE_SANDBAGS_M: f32 = 0.7;
/// No label comes nearer than this to the middle of a hole, in points. Holes grow with the panels, so it always clears one.
const HOLE_CLEARANCE: f32 = 5.0;
/// Labels avoid this many holes of a spray. Any more lie among them.
const MOST_AVOIDED: usize = 400;
/// A label that has no room just above its spray is tried this much higher.
const LABEL_RISES: [f32; 4] = [10.0, 26.0, 46.0, 62.0];

pub(super) fn show(
    mut canvas: Canvas,
    shown: ShownGun,
    site: OfMainView<Site>,
    shift: Res<OverlayShift>,
    settings: Res<Settings>,
    director: Res<State<Director>>,
) {
    let (canvas, last) = (&mut canvas, shown.wall.sprays.back());
    let marks = shown.prediction().pattern.marks.iter();
    let computed: Vec<(Point, u32)> = marks.filter_map(|mark| Some((mark.spot.wall? + shift.0?, mark.shot))).collect();
    if let Some((&(start, _), shift)) = computed.first().zip(shift.0)
        && settings.overlay_beside
        && site.wall.holds(start)
    {
        name_column(canvas, start, "computed", theme::COMPUTED);
        name_column(canvas, start - shift, "live", last.map_or(theme::TEXT, |spray| paint(spray.colour)));
    }
    let is_drill = shown.gun().rep().is_some();
    if *director != Director::Lesson && !is_drill {
        let mut named = Vec::new();
        for spray in shown.wall.sprays.iter().rev() {
            // Of several sprays with one set-up, the last is named.
            if !named.contains(&&spray.label) {
                name_spray(canvas, spray, shown.gun(), site.wall);
                named.push(&spray.label);
            }
        }
    }
    number(canvas, computed.into_iter().filter(|mark| site.wall.holds(mark.0)).collect(), -1.0, theme::COMPUTED);
    if let Some(spray) = last.filter(|spray| !is_drill && (spray.spots.len() > 1 || *director != Director::Lesson)) {
        let holes = spray.spots.iter().filter_map(|(spot, shot)| Some((spot.wall?, *shot)));
        number(canvas, holes.filter(|hole| site.wall.holds(hole.0)).collect(), 1.0, paint(spray.colour));
    }
    if canvas.viewpoint.position.y > ABOVE_SANDBAGS_M {
        boards(canvas, &site);
    }
    scale(canvas, &site, shown.eye().distance_m);
}

/// It comes before all that is written over the view.
pub(super) fn keep_clear_of_holes(mut canvas: Canvas, shown: ShownGun) {
    for hole in shown.wall.sprays.iter().flat_map(|spray| spray.holes().take(MOST_AVOIDED)) {
        if let Some(at) = canvas.place(on_wall(hole)) {
            canvas.reserve(Rect::from_pos(at).expand(HOLE_CLEARANCE));
        }
    }
}

fn name_column(canvas: &mut Canvas, foot: Point, text: &str, colour: Color32) {
    // Below the figure's feet, and never on the first shot.
    let below = foot - Point::new(0.0, STANDING_EYE_M);
    if let Some((at, below)) = canvas.place(on_wall(foot)).zip(canvas.place(on_wall(below))) {
        canvas.plate_if_room(pos2(at.x, below.y.max(at.y + 24.0) + 9.0), Align2::CENTER_TOP, text, theme::BODY, colour);
    }
}

fn name_spray(canvas: &mut Canvas, spray: &Spray, gun: &Gun, wall: WallSize) {
    let top = spray.holes().filter(|hole| wall.holds(*hole)).max_by(|a, b| a.y_m.total_cmp(&b.y_m));
    // A label would hide a group on the figure, so it stays above the figure's head.
    let top = top.map(|top| Point::new(top.x_m, top.y_m.max(FIGURE.top_m)));
    let Some(at) = top.and_then(|top| canvas.place(on_wall(top))).filter(|at| canvas.view.contains(*at)) else {
        return;
    };
    if gun.is_firing() {
        return;
    }
    let colour = paint(spray.colour);
    let (text, size) = (&spray.label, 11.5);
    // It could not be read against the sky, so it keeps inside the wall's right edge.
    let width = canvas.painter.layout_no_wrap(text.clone(), FontId::proportional(size), colour).size().x;
    let edge = canvas.place(on_wall(Point::new(wall.half_width_m, 0.0))).map_or(f32::MAX, |edge| edge.x);
    let left = (at.x - 12.0).min(edge - width);
    for rise in LABEL_RISES {
        if canvas.label(pos2(left, at.y - rise), Align2::LEFT_BOTTOM, text, size, colour) {
            break;
        }
    }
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
fn scale(canvas: &mut Canvas, site: &Site, distance_m: f64) {
    let (wall, grid_m) = (site.wall, site.grid_m);
    let Some((low, high)) = canvas.place(on_wall(Point::ZERO)).zip(canvas.place(on_wall(Point::new(0.0, grid_m))))
    else {
        return;
    };
    let lines_apart = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 500.0]
        .into_iter()
        .find(|lines| lines * f64::from(low.distance(high)) >= 35.0);
    let step_m = grid_m * lines_apart.unwrap_or(1_000.0);
    // Zoomed in, the labels move in from the wall's edge to stay in sight.
    let half_view = tan_deg(canvas.viewpoint.field_deg / 2.0) * f64::from(canvas.view.aspect_ratio());
    let edge_m = (0.97 * wall.half_width_m).min(0.85 * half_view * distance_m);
    let colour = theme::TEXT.gamma_multiply(0.8);
    for value_m in (0..200).map(|line| f64::from(line) * step_m).take_while(|value_m| *value_m < wall.top_m) {
        if let Some(at) = canvas.place(on_wall(Point::new(edge_m, value_m))) {
            canvas.label(at, Align2::RIGHT_BOTTOM, &format!("{} m", trimmed(value_m, 2)), 11.5, colour);
        }
    }
    let reach = (0.93 * edge_m / step_m) as i32;
    for x_m in (-reach..=reach).filter(|line| *line != 0).map(|line| f64::from(line) * step_m) {
        if let Some(at) = canvas.place(on_wall(Point::new(x_m, 0.1 - STANDING_EYE_M))) {
            canvas.label(at - vec2(0.0, 1.0), Align2::CENTER_BOTTOM, &trimmed(x_m, 2), 11.0, theme::MUTED);
        }
    }
}

fn boards(canvas: &mut Canvas, site: &Site) {
    for (mark_m, centre, height) in site.boards() {
        let Some((at, top)) = canvas.place(centre).zip(canvas.place(centre.with_y(centre.y + height))) else {
            continue;
        };
        let size = (0.62 * at.distance(top)).round();
        if (7.0..60.0).contains(&size) {
            canvas.label(at, Align2::CENTER_CENTER, &format!("{mark_m} m"), size, Color32::BLACK);
        }
    }
}
