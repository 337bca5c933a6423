//! What an observer sees drawn in: the aim ray, its angle, the spread cone, the triangle and the see-through walls.

use std::f64::consts::TAU;

use bevy::{
    math::vec3,
    prelude::{Res, Vec3},
};
use bevy_egui::egui::{self, Align2, Color32, Shape, vec2};

use super::{
    PanelContext,
    canvas::Canvas,
    chart,
    target::wall_colour,
    theme::{self, paint},
};
use crate::{
    analysis::lesson::CameraMode,
    app::{
        range::{
            guns::{ShownGun, eye_position, on_wall},
            wall::{Spray, TargetWall},
        },
        scene::site::Site,
        state::{Form, Observer, Presentation},
    },
    plugin::orientation,
    report::{
        chart::Marker,
        palette,
        words::{fixed, formula, trimmed},
    },
    sim::{Angles, Eye, Point, Projection, target::DUMMY},
};

/// The wheel zooms by `e` to the power of this for each point of scroll.
const ZOOM_PER_POINT: f32 = 0.003;
/// The side view's grid has the finest spacing that needs no more lines than this.
const MOST_GRID_LINES: f32 = 220.0;
const RAY: Color32 = theme::COMPUTED;
const HEIGHT: Color32 = paint(palette::RED);

pub(super) fn show(
    mut canvas: Canvas,
    shown: ShownGun,
    observer: Res<Observer>,
    site: Res<Site>,
    presentation: Res<Presentation>,
) {
    let (canvas, eye, spray) = (&mut canvas, shown.eye(), shown.wall.sprays.back());
    // Stopped at a shot, the ray is that shot's, and not the next one's.
    let stopped_at = spray.map(|spray| &spray.last).filter(|shot| shown.pose.time_s - shot.context.time_s < 1e-6);
    let aim = stopped_at.map_or(shown.pose.aim, |shot| shot.aim()).wrapped();
    let is_side = observer.camera == CameraMode::Side;
    if is_side {
        backdrop(canvas, &observer, &site, shown.wall, eye);
    }
    for (index, wall_m) in observer.walls_m.iter().copied().enumerate() {
        let height = Projection::Ray.project(aim, wall_m).filter(|_| !presentation.hides_answer);
        let label = height.map_or(format!("{wall_m} m"), |point| format!("{wall_m} m: {} m up", fixed(point.y_m, 2)));
        ExtraWall { wall_m, label, colour: paint(wall_colour(index)), is_edge_on: is_side }.show(canvas, eye, spray);
    }
    triangle(canvas, eye, aim, shown.pose.spread_deg, presentation.hides_answer);
}

/// Dragging, the wheel and a pinch move the observer's camera.
pub(super) fn steer(context: Res<PanelContext>, mut observer: Form<Observer>) {
    let ui = context.ui_in("view", context.free);
    let response = ui.interact(context.free, "observer".into(), egui::Sense::drag());
    let (wheel, pinch, shift) =
        ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.modifiers.shift));
    // The frame of the press also holds the pointer's way there, which is no part of the drag.
    let drag =
        if response.drag_started() { response.total_drag_delta().unwrap_or_default() } else { response.drag_delta() };
    let drag = drag / context.free.height();
    observer.edit(|observer| {
        if drag != egui::Vec2::ZERO {
            observer.drag([drag.x, drag.y].into(), shift || !response.dragged_by(egui::PointerButton::Primary));
        }
        if response.hovered() && (wheel != 0.0 || pinch != 1.0) {
            observer.zoom(pinch * (wheel * ZOOM_PER_POINT).exp());
        }
    });
}

/// The side view's ground, wall, dummy and grid.
fn backdrop(canvas: &mut Canvas, observer: &Observer, site: &Site, target: &TargetWall, eye: Eye) {
    let (centre, reach) = (observer.centre, observer.span_m * canvas.view.aspect_ratio().max(1.0));
    let level = on_wall(Point::ZERO).y;
    let lines = [1.0, 5.0, 25.0, 125.0].map(|every| every * site.grid_m as f32);
    for (spacing, alpha) in lines.into_iter().filter(|spacing| reach / spacing < MOST_GRID_LINES).zip([0.13, 0.22]) {
        let around =
            |middle: f32| (-120_i16..=120).map(move |line| ((middle / spacing).round() + f32::from(line)) * spacing);
        let colour = theme::MUTED.gamma_multiply(alpha);
        for z in around(centre.z) {
            canvas.line([vec3(0.0, 0.0, z), vec3(0.0, centre.y + reach, z)], 1.0, colour);
        }
        for y in around(centre.y - level).map(|y| y + level).filter(|y| *y > 0.0) {
            canvas.line([vec3(0.0, y, centre.z - reach), vec3(0.0, y, centre.z + reach)], 1.0, colour);
        }
    }
    if let Some(ground) = canvas.place(Vec3::ZERO) {
        canvas.painter.rect_filled(canvas.view.with_min_y(ground.y), 0.0, Color32::from_rgb(0x2b, 0x38, 0x28));
    }
    let wall = |from_m: f64, to_m: f64| [from_m, to_m].map(|y_m| on_wall(Point::new(eye.facing.x_m, y_m)));
    canvas.line(wall(-f64::from(level), site.wall.top_m), 3.0, theme::MUTED.gamma_multiply(0.6));
    canvas.line(wall(DUMMY.bottom_m, DUMMY.top_m), 7.0, Color32::from_rgb(0x9c, 0x8e, 0x78));
    for spray in &target.sprays {
        for at in spray.holes().filter_map(|hole| canvas.place(on_wall(hole))) {
            chart::marker(&canvas.painter, Marker::Cross, at + vec2(8.0, 0.0), paint(spray.colour()));
        }
    }
    let spacing = lines.into_iter().find(|spacing| reach / spacing < MOST_GRID_LINES).unwrap_or(lines[3]);
    let scale = format!("Orthographic side view · small squares are {} m", trimmed(spacing.into(), 2));
    canvas.label(canvas.view.left_top() + vec2(12.0, 54.0), Align2::LEFT_TOP, &scale, 12.0, theme::MUTED);
}

fn triangle(canvas: &mut Canvas, eye: Eye, aim: Angles, spread_deg: f64, hides_answer: bool) {
    let from = eye_position(eye);
    let along = |direction: Angles, length_m: f64| from + orientation(direction, 0.0) * Vec3::NEG_Z * length_m as f32;
    let Some(point) = eye.project(Projection::Ray, aim) else {
        return canvas.line([from, along(aim, eye.distance_m)], 2.0, RAY);
    };
    let (tip, foot, ahead) = (on_wall(point), on_wall(Point::new(point.x_m, eye.facing.y_m)), on_wall(eye.facing));
    if let Some(corners) = [from, foot, tip].into_iter().map(|corner| canvas.place(corner)).collect::<Option<Vec<_>>>()
    {
        let mut mesh = egui::Mesh::default();
        for corner in corners {
            mesh.colored_vertex(corner, RAY.gamma_multiply(0.14));
        }
        mesh.add_triangle(0, 1, 2);
        canvas.painter.add(Shape::mesh(mesh));
    }
    let around = (0..=24).map(|step| (TAU * f64::from(step) / 24.0).sin_cos()).filter(|_| spread_deg > 0.0);
    let rim: Vec<Vec3> = around
        .filter_map(|(sin, cos)| eye.project(Projection::Ray, aim + Angles::new(cos, sin) * spread_deg))
        .map(on_wall)
        .collect();
    canvas.path(&rim, 1.0, RAY);
    for edge in rim.iter().step_by(6) {
        canvas.line([from, *edge], 1.0, RAY.gamma_multiply(0.45));
    }
    canvas.line([from, foot], 2.0, theme::TEXT);
    canvas.path(&[from, ahead, foot], 1.0, theme::TEXT);
    canvas.line([foot, tip], 3.0, HEIGHT);
    canvas.line([from, tip], 2.0, RAY);
    let corner = (0.025 * eye.distance_m as f32).min(0.5 * tip.distance(foot));
    let [back, up] = [from, tip].map(|end| (end - foot).normalize_or_zero() * corner);
    canvas.path(&[foot + back, foot + back + up, foot + up], 1.0, theme::TEXT);
    let arc: Vec<Vec3> = (0..=12)
        .map(|step| along(Angles::new(aim.yaw_deg, aim.pitch_deg * f64::from(step) / 12.0), 0.3 * eye.distance_m))
        .collect();
    canvas.path(&arc, 2.0, paint(palette::YELLOW));

    let mut sum = formula(eye.distance_m, aim.pitch_deg, aim.yaw_deg);
    let mut height = format!("{} m", fixed(point.y_m - eye.facing.y_m, 3));
    if hides_answer {
        sum.replace_range(sum.find('=').unwrap_or(0).., "= ?");
        height = "?".into();
    }
    canvas.plate(canvas.view.center_top() + vec2(0.0, 12.0), Align2::CENTER_TOP, &sum, 22.0, theme::TEXT);
    for (point, offset, anchor, text, colour) in [
        (
            arc[12],
            vec2(0.0, -6.0),
            Align2::RIGHT_BOTTOM,
            format!("θ = {}°", trimmed(aim.pitch_deg, 3)),
            paint(palette::YELLOW),
        ),
        (
            from.lerp(ahead, 0.6),
            vec2(0.0, 6.0),
            Align2::CENTER_TOP,
            format!("d = {} m", trimmed(eye.distance_m, 2)),
            theme::TEXT,
        ),
        (foot.lerp(tip, 0.5), vec2(14.0, 0.0), Align2::LEFT_CENTER, height, HEIGHT),
    ] {
        if let Some(at) = canvas.place(point) {
            canvas.plate(at + offset, anchor, &text, 15.0, colour);
        }
    }
}

/// A see-through wall between the shooter and the real one.
struct ExtraWall {
    wall_m: f64,
    label: String,
    colour: Color32,
    is_edge_on: bool,
}

impl ExtraWall {
    fn show(&self, canvas: &mut Canvas, eye: Eye, spray: Option<&Spray>) {
        let depth = Vec3::Z * (eye.distance_m - self.wall_m) as f32;
        let (side, top) = (0.16 * self.wall_m as f32, 0.48 * self.wall_m as f32 + 2.0);
        let corner = |x: f32, y: f32| vec3(x + eye.facing.x_m as f32, y, 0.0) + depth;
        let outline =
            [corner(-side, 0.0), corner(side, 0.0), corner(side, top), corner(-side, top), corner(-side, 0.0)];
        let places: Option<Vec<_>> = outline[..4].iter().map(|corner| canvas.place(*corner)).collect();
        if let Some(places) = places.filter(|_| !self.is_edge_on) {
            canvas.painter.add(Shape::convex_polygon(
                places,
                theme::BACKGROUND.gamma_multiply(0.55),
                (0.0, self.colour),
            ));
        }
        canvas.path(&outline, 1.2, self.colour);
        if let Some(spray) = spray {
            let cuts = spray.spots.iter().take(300).filter_map(|(spot, _)| spray.cut(spot, self.wall_m));
            for at in cuts.filter_map(|cut| canvas.place(on_wall(cut) + depth)) {
                chart::marker(&canvas.painter, Marker::Cross, at, paint(spray.colour()));
            }
        }
        if let Some(at) = canvas.place(corner(0.0, top)) {
            canvas.plate(at - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, &self.label, 13.0, self.colour);
        }
    }
}
