//! Draws a lesson's marks on the wall: the guess, the answer, and whatever the step's text names.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Vec2, vec2};

use crate::{
    app::{
        gun::on_wall,
        learn::Lessons,
        state::{Observer, Presentation},
        widgets::{
            canvas::Canvas,
            theme::{self, paint},
        },
    },
    lesson::{Role, Shape, WallMark},
    report::palette,
    sim::Point,
    view::CameraMode,
};

/// A mark's line reaches this many points to each side of its place.
const REACH: f32 = 44.0;
const SPOT_RADIUS: f32 = 9.0;
const DASH: f32 = 7.0;
/// A wild guess is drawn no further out than this, where the picture's arithmetic still holds.
const FURTHEST_M: f64 = 1e5;

pub(super) fn show(
    mut canvas: Canvas,
    lessons: Res<Lessons>,
    observer: Res<Observer>,
    presentation: Res<Presentation>,
) {
    // While a question is open the lamp is off.
    if observer.is_first_person()
        && !presentation.shows_weapon
        && lessons.on_stage().is_some_and(|run| !run.hides_answer())
    {
        beam(&canvas);
    }
    let is_side = observer.camera == CameraMode::Side;
    // From the side, the triangle has its own labels, and what is flat on the wall is seen edge on.
    let is_shown = |mark: &&WallMark| !is_side || mark.role == Role::Guess || matches!(mark.shape, Shape::Spot(_));
    let marks: Vec<&WallMark> = lessons.marks.iter().filter(is_shown).collect();
    // Two marks often lie together, so one is labelled on the left: the guess, or else the first that is named.
    let is_on_left = |index: usize| match marks[index].role {
        Role::Guess => !is_side,
        role => role == Role::Named && index == 0 && marks.len() > 1,
    };
    let side = |index| if is_on_left(index) { -1.0 } else { 1.0 };
    let ends: Vec<_> = marks.iter().enumerate().map(|(index, mark)| draw(&canvas, mark, side(index))).collect();
    // A label that is pushed in from the view's edge must not cover an upright line.
    for top in marks.iter().zip(&ends).filter(|(mark, _)| matches!(mark.shape, Shape::Upright(_))).flat_map(|it| it.1) {
        canvas.reserve(egui::Rect::from_min_size(*top, vec2(0.0, 2.0 * REACH)));
    }
    for (index, (mark, end)) in marks.iter().zip(ends).enumerate() {
        label(&mut canvas, mark, end, side(index));
    }
}

/// From just below the eye to its spot on the wall.
fn beam(canvas: &Canvas) {
    let (foot, spot, light) = (canvas.view.center_bottom(), canvas.line_of_aim(), paint(palette::YELLOW));
    let mut cone = egui::Mesh::default();
    for (corner, opacity) in [(foot - Vec2::X * REACH, 0.02), (foot + Vec2::X * REACH, 0.02), (spot, 0.3)] {
        cone.colored_vertex(corner, light.gamma_multiply(opacity));
    }
    cone.add_triangle(0, 1, 2);
    canvas.painter.add(cone);
    canvas.painter.circle_filled(spot, SPOT_RADIUS, light.gamma_multiply(0.25));
    canvas.painter.circle_filled(spot, 0.4 * SPOT_RADIUS, light);
}

fn place(canvas: &Canvas, point: Point) -> Option<Pos2> {
    let [x_m, y_m] = [point.x_m, point.y_m].map(|metres| metres.clamp(-FURTHEST_M, FURTHEST_M));
    canvas.place(on_wall(Point::new(x_m, y_m)))
}

fn colour_of(mark: &WallMark) -> Color32 {
    match mark.role {
        Role::Guess => paint(palette::PINK),
        Role::Answer => theme::GOOD,
        Role::Named => theme::TEXT,
    }
}

/// Gives the place for its label on this side, −1 or 1, unless it is behind the camera.
fn draw(canvas: &Canvas, mark: &WallMark, side: f32) -> Option<Pos2> {
    let across = |point: Point, way: Vec2| place(canvas, point).map(|at| vec![at + way * REACH, at - way * REACH]);
    let closed = |corners: &[Point]| -> Option<Vec<Pos2>> {
        corners.iter().chain(corners.first()).map(|corner| place(canvas, *corner)).collect()
    };
    let line = match &mark.shape {
        Shape::Level(point) => across(*point, side * Vec2::X),
        Shape::Upright(point) => across(*point, -Vec2::Y),
        Shape::Outline(corners) => closed(corners),
        Shape::Circle(centre, radius_m) => {
            let around = (0..48).map(|step| (7.5 * f64::from(step) + 30.0).to_radians().sin_cos());
            closed(
                &around
                    .map(|(sin, cos)| *centre + Point::new(f64::from(side) * cos, sin) * *radius_m)
                    .collect::<Vec<_>>(),
            )
        }
        Shape::Spot(point) => place(canvas, *point).map(|at| {
            (0..=24_u8).map(|step| at + SPOT_RADIUS * Vec2::angled((15.0 * f32::from(step)).to_radians())).collect()
        }),
    }?;
    stroke(canvas, &line, colour_of(mark), mark.role == Role::Guess);
    let start = *line.first()?;
    let is_outline = matches!(mark.shape, Shape::Outline(_));
    Some(if is_outline && side < 0.0 { Pos2::new(egui::Rect::from_points(&line).left(), start.y) } else { start })
}

fn label(canvas: &mut Canvas, mark: &WallMark, start: Option<Pos2>, side: f32) {
    let colour = colour_of(mark);
    let Some(start) = start else {
        return canvas.plate(canvas.view.center_top(), Align2::CENTER_TOP, &mark.label, theme::BODY, colour);
    };
    let anchor = if side < 0.0 { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
    let label = format!("{}{}", way_out(canvas, start), mark.label);
    let at = canvas.view.shrink(theme::WIDE).clamp(start + vec2(side * theme::TIGHT, 0.0));
    canvas.plate(at, anchor, &label, theme::BODY, colour);
}

/// An arrow toward a mark that is out of sight.
fn way_out(canvas: &Canvas, at: Pos2) -> &'static str {
    match at {
        Pos2 { y, .. } if y < canvas.view.top() => "↑ ",
        Pos2 { y, .. } if y > canvas.view.bottom() => "↓ ",
        Pos2 { x, .. } if x < canvas.view.left() - REACH => "← ",
        Pos2 { x, .. } if x > canvas.view.right() + REACH => "→ ",
        _ => "",
    }
}

/// With a dark edge, so that it shows on the wall and on the sky.
fn stroke(canvas: &Canvas, line: &[Pos2], colour: Color32, is_dashed: bool) {
    let colour = canvas.tone(colour);
    canvas.painter.line(line.to_vec(), (4.0, canvas.tone(theme::BACKGROUND).gamma_multiply(0.6)));
    // A line far larger than the view would be millions of dashes.
    let surroundings = canvas.view.expand(canvas.view.width());
    if is_dashed && line.iter().all(|at| surroundings.contains(*at)) {
        canvas.painter.extend(egui::Shape::dashed_line(line, (2.5, colour), DASH, 0.6 * DASH));
    } else {
        canvas.painter.line(line.to_vec(), (1.8, colour));
    }
}
