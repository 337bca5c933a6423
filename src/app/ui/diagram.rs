//! What an observer sees drawn in: the aim ray, its angle, the spread cone, the triangle and the see-through walls.

use std::f64::consts::TAU;

use bevy::{math::vec3, prelude::Vec3};
use bevy_egui::egui::{Align2, Color32, Shape, vec2};

use super::{
    Desk, chart,
    hud::Canvas,
    theme::{self, paint},
};
use crate::{
    analysis::{lesson::CameraMode as Camera, pattern::Spot},
    app::{
        camera::{eye_position, on_wall, orientation},
        range::board::Spray,
    },
    report::{
        chart::Marker,
        palette::{self, Colour},
        words::{fixed, formula, trimmed},
    },
    sim::{Angles, Eye, Point, Projection, target::DUMMY},
};

const RAY: Color32 = theme::COMPUTED;
const HEIGHT: Color32 = paint(palette::RED);

pub(super) fn wall_colour(index: usize) -> Colour {
    [palette::BEFORE, palette::MUTED][index % 2]
}

/// Where the line to a hole cuts a wall this far from the shooter.
pub(super) fn cut(spray: &Spray, spot: &Spot, wall_m: f64) -> Option<Point> {
    let eye = spray.first.context.eye;
    Some(eye.facing + (spot.wall? - eye.facing) * (wall_m / eye.distance_m))
}

pub(super) fn show(canvas: &mut Canvas, desk: &Desk) {
    let (pose, gun) = (desk.range.pose(), &desk.range.shown().gun);
    // Stopped at a shot, the ray is that shot's, and not the next one's.
    let last =
        desk.board.sprays.back().map(|spray| &spray.last).filter(|shot| gun.now_s() - shot.context.time_s < 1e-6);
    let aim = last.map_or(pose.aim, |shot| shot.aim()).wrapped();
    if desk.observer.camera == Camera::Side {
        backdrop(canvas, desk, pose.eye);
    }
    for (index, wall_m) in desk.observer.walls_m.iter().enumerate() {
        extra_wall(canvas, desk, (pose.eye, aim), *wall_m, paint(wall_colour(index)));
    }
    triangle(canvas, desk, pose.eye, aim, pose.spread_deg);
}

/// The side view's ground, wall, dummy and grid.
fn backdrop(canvas: &mut Canvas, desk: &Desk, eye: Eye) {
    let (centre, reach) = (desk.observer.centre, desk.observer.span_m * canvas.view.aspect_ratio().max(1.0));
    let level = on_wall(Point::ZERO).y;
    let lines = [1.0, 5.0, 25.0, 125.0].map(|every| every * desk.site.grid_m as f32);
    for (spacing, alpha) in lines.into_iter().filter(|spacing| reach / spacing < 220.0).zip([0.13, 0.22]) {
        let around =
            |middle: f32| (-120_i16..=120).map(move |line| ((middle / spacing).round() + f32::from(line)) * spacing);
        let colour = theme::MUTED.gamma_multiply(alpha);
        around(centre.z).for_each(|z| canvas.line([vec3(0.0, 0.0, z), vec3(0.0, centre.y + reach, z)], 1.0, colour));
        let heights = around(centre.y - level).map(|y| y + level).filter(|y| *y > 0.0);
        heights
            .for_each(|y| canvas.line([vec3(0.0, y, centre.z - reach), vec3(0.0, y, centre.z + reach)], 1.0, colour));
    }
    if let Some(ground) = canvas.place(Vec3::ZERO) {
        canvas.painter.rect_filled(canvas.view.with_min_y(ground.y), 0.0, Color32::from_rgb(0x2b, 0x38, 0x28));
    }
    let wall = |from_m: f64, to_m: f64| [from_m, to_m].map(|y_m| on_wall(Point::new(eye.facing.x_m, y_m)));
    canvas.line(wall(-f64::from(level), desk.site.wall.top_m), 3.0, theme::MUTED.gamma_multiply(0.6));
    canvas.line(wall(DUMMY.bottom_m, DUMMY.top_m), 7.0, Color32::from_rgb(0x9c, 0x8e, 0x78));
    for spray in &desk.board.sprays {
        let holes = spray.spots.iter().filter_map(|spot| canvas.place(on_wall(spot.0.wall?)));
        holes.for_each(|at| chart::marker(&canvas.painter, Marker::Cross, at + vec2(8.0, 0.0), paint(spray.colour())));
    }
    let spacing = lines.into_iter().find(|spacing| reach / spacing < 220.0).unwrap_or(lines[3]);
    let scale = format!("Orthographic side view · small squares are {} m", trimmed(spacing.into(), 2));
    canvas.label(canvas.view.left_top() + vec2(12.0, 54.0), Align2::LEFT_TOP, &scale, 12.0, theme::MUTED);
}

fn triangle(canvas: &mut Canvas, desk: &Desk, eye: Eye, aim: Angles, spread_deg: f64) {
    let from = eye_position(eye);
    let along = |direction: Angles, length_m: f64| from + orientation(direction, 0.0) * Vec3::NEG_Z * length_m as f32;
    let Some(point) = eye.project(Projection::Ray, aim) else {
        return canvas.line([from, along(aim, eye.distance_m)], 2.0, RAY);
    };
    let (tip, foot, ahead) = (on_wall(point), on_wall(Point::new(point.x_m, eye.facing.y_m)), on_wall(eye.facing));
    if let Some(corners) = [from, foot, tip].into_iter().map(|corner| canvas.place(corner)).collect::<Option<Vec<_>>>()
    {
        let mut mesh = bevy_egui::egui::Mesh::default();
        corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, RAY.gamma_multiply(0.14)));
        mesh.add_triangle(0, 1, 2);
        canvas.painter.add(Shape::mesh(mesh));
    }
    let around = (0..=24).map(|step| (TAU * f64::from(step) / 24.0).sin_cos()).filter(|_| spread_deg > 0.0);
    let rim: Vec<Vec3> = around
        .filter_map(|(sin, cos)| eye.project(Projection::Ray, aim + Angles::new(cos, sin) * spread_deg))
        .map(on_wall)
        .collect();
    rim.windows(2).for_each(|pair| canvas.line([pair[0], pair[1]], 1.0, RAY));
    rim.iter().step_by(6).for_each(|edge| canvas.line([from, *edge], 1.0, RAY.gamma_multiply(0.45)));
    canvas.line([from, foot], 2.0, theme::TEXT);
    [[from, ahead], [ahead, foot]].into_iter().for_each(|ends| canvas.line(ends, 1.0, theme::TEXT));
    canvas.line([foot, tip], 3.0, HEIGHT);
    canvas.line([from, tip], 2.0, RAY);
    let corner = (0.025 * eye.distance_m as f32).min(0.5 * tip.distance(foot));
    let [back, up] = [from, tip].map(|end| (end - foot).normalize_or_zero() * corner);
    [back, up].into_iter().for_each(|side| canvas.line([foot + side, foot + back + up], 1.0, theme::TEXT));
    let arc: Vec<Vec3> = (0..=12)
        .map(|step| along(Angles::new(aim.yaw_deg, aim.pitch_deg * f64::from(step) / 12.0), 0.3 * eye.distance_m))
        .collect();
    arc.windows(2).for_each(|pair| canvas.line([pair[0], pair[1]], 2.0, paint(palette::YELLOW)));

    let mut sum = formula(eye.distance_m, aim.pitch_deg, aim.yaw_deg);
    let mut height = format!("{} m", fixed(point.y_m - eye.facing.y_m, 3));
    if desk.learn.hides_answer() {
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

fn extra_wall(canvas: &mut Canvas, desk: &Desk, (eye, aim): (Eye, Angles), wall_m: f64, colour: Color32) {
    let depth = Vec3::Z * (eye.distance_m - wall_m) as f32;
    let (side, top) = (0.16 * wall_m as f32, 0.48 * wall_m as f32 + 2.0);
    let corners = [(-side, 0.0), (side, 0.0), (side, top), (-side, top)]
        .map(|(x, y)| vec3(x + eye.facing.x_m as f32, y, 0.0) + depth);
    if let Some(places) = corners
        .into_iter()
        .map(|corner| canvas.place(corner))
        .collect::<Option<Vec<_>>>()
        .filter(|_| desk.observer.camera != Camera::Side)
    {
        canvas.painter.add(Shape::convex_polygon(places, theme::BACKGROUND.gamma_multiply(0.55), (0.0, colour)));
    }
    (0..4).for_each(|index| canvas.line([corners[index], corners[(index + 1) % 4]], 1.2, colour));
    if let Some(spray) = desk.board.sprays.back() {
        let holes =
            spray.spots.iter().take(300).filter_map(|spot| canvas.place(on_wall(cut(spray, &spot.0, wall_m)?) + depth));
        holes.for_each(|at| chart::marker(&canvas.painter, Marker::Cross, at, paint(spray.colour())));
    }
    let height = Projection::Ray.project(aim, wall_m).filter(|_| !desk.learn.hides_answer());
    let text =
        format!("{wall_m} m{}", height.map(|point| format!(": {} m up", fixed(point.y_m, 2))).unwrap_or_default());
    if let Some(at) = canvas.place(corners[2].lerp(corners[3], 0.5)) {
        canvas.plate(at - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, &text, 13.0, colour);
    }
}
