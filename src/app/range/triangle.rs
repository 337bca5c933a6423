//! The triangle that an observer sees: the distance, the height on the wall and the ray, with its angle and its cone.

use std::f64::consts::TAU;

use bevy::prelude::Vec3;
use bevy_egui::egui::{self, Align2, Color32, Shape, Vec2, vec2};

use crate::{
    app::{
        gun::{eye_position, on_wall},
        widgets::{
            canvas::Canvas,
            theme::{self, paint},
        },
    },
    lesson::{Drawn, LessonRun, Quantity, StepPhase},
    plugin::orientation,
    report::{
        palette,
        words::{fixed, formula, trimmed},
    },
    sim::{Angles, Eye, Point, Projection, tan_deg},
};

const RAY: Color32 = theme::COMPUTED;
pub(super) const HEIGHT: Color32 = paint(palette::RED);
const ANGLE: Color32 = paint(palette::YELLOW);
const ARC: Color32 = paint(palette::GREEN);
/// While the height is asked for, the ray stops after this share of its way.
const STUB_SHARE: f32 = 0.55;
/// The angle's arc has this share of the distance for its radius.
const ANGLE_ARC_SHARE: f64 = 0.3;
const LABEL_SIZE: f32 = 15.0;

/// What an open question keeps out of the picture.
#[derive(Clone, Copy, PartialEq)]
enum Unknown {
    Nothing,
    Height,
    Angle,
    Distance,
}

pub(super) struct Triangle<'a> {
    eye: Eye,
    aim: Angles,
    spread_deg: f64,
    lesson: Option<&'a LessonRun>,
    unknown: Unknown,
}

impl<'a> Triangle<'a> {
    pub fn new(eye: Eye, aim: Angles, spread_deg: f64, lesson: Option<&'a LessonRun>) -> Self {
        let (aim, unknown) = match lesson.filter(|run| run.hides_answer()).map(|run| (run.task(), run.phase)) {
            // Until the learner's answer aims the ray, the triangle is the one to be solved.
            Some((task, StepPhase::Predict)) if task.has_mark => (eye.bullseye() + task.setup.angle, Unknown::Angle),
            Some((task, _)) if task.quantity.is_angle_of_aim() && !task.has_mark => (aim, Unknown::Angle),
            Some((task, _)) if task.quantity == Quantity::Distance => (aim, Unknown::Distance),
            Some(_) => (aim, Unknown::Height),
            None => (aim, Unknown::Nothing),
        };
        Self { eye, aim, spread_deg, lesson, unknown }
    }

    fn draws(&self, drawn: Drawn) -> bool {
        self.lesson.map_or(drawn == Drawn::Formula, |run| run.step().draws(drawn))
    }

    fn along(&self, direction: Angles, length_m: f64) -> Vec3 {
        eye_position(self.eye) + orientation(direction, 0.0) * Vec3::NEG_Z * length_m as f32
    }

    /// About the eye, from one direction to another.
    fn arc(&self, from: Angles, to: Angles, radius_m: f64) -> Vec<Vec3> {
        (0..=24).map(|step| self.along(from + (to - from) * (f64::from(step) / 24.0), radius_m)).collect()
    }

    pub fn show(&self, canvas: &mut Canvas) {
        let (eye, from) = (self.eye, eye_position(self.eye));
        let Some(point) = eye.project(Projection::Ray, self.aim) else {
            return canvas.line([from, self.along(self.aim, eye.distance_m)], 2.0, RAY);
        };
        let (tip, foot, ahead) = (on_wall(point), on_wall(Point::new(point.x_m, eye.facing.y_m)), on_wall(eye.facing));
        let height_m = point.y_m - eye.facing.y_m;
        canvas.line([from, foot], 2.0, theme::TEXT);
        canvas.path(&[from, ahead, foot], 1.0, theme::TEXT);
        if self.unknown == Unknown::Height {
            canvas.line([from, from.lerp(tip, STUB_SHARE)], 2.0, RAY);
        } else {
            fill(canvas, [from, foot, tip]);
            self.cone(canvas);
            canvas.line([foot, tip], 3.0, HEIGHT);
            canvas.line([from, tip], 2.0, RAY);
        }
        let corner = (0.025 * eye.distance_m as f32).min(0.5 * tip.distance(foot));
        let [back, up] = [from, tip].map(|end| (end - foot).normalize_or_zero() * corner);
        canvas.path(&[foot + back, foot + back + up, foot + up], 1.0, theme::TEXT);
        if let Some(caption) = self.caption(height_m) {
            let size = if canvas.view.width() < 600.0 { theme::LEAD } else { theme::TITLE };
            canvas.plate(canvas.view.center_top() + vec2(0.0, 12.0), Align2::CENTER_TOP, &caption, size, theme::TEXT);
        }

        // Letters come in with the formulas that use them.
        let has_letters = self.draws(Drawn::Formula) || self.draws(Drawn::Arc);
        let (angle, distance) = if has_letters { ("angle θ", "distance d") } else { ("angle", "distance") };
        let side = |name: &str| if self.draws(Drawn::Names) { format!("{name}\n") } else { String::new() };
        let metres = if self.unknown == Unknown::Distance { "?".into() } else { trimmed(eye.distance_m, 2) + " m" };
        let distance = format!("{}{distance} = {metres}", side("adjacent"));
        if self.lesson.is_some() && self.aim.yaw_deg != 0.0 {
            // The middle of its line lies among the arcs of the two angles.
            label(canvas, ahead, vec2(0.0, -10.0), Align2::CENTER_BOTTOM, &distance, theme::TEXT);
        } else {
            label(canvas, from.lerp(ahead, 0.5), vec2(0.0, 8.0), Align2::CENTER_TOP, &distance, theme::TEXT);
        }
        let (height, at) = match self.unknown {
            Unknown::Height => ("height = ?".into(), foot),
            _ => (format!("height = {} m", fixed(height_m, 2)), foot.lerp(tip, 0.5)),
        };
        label(canvas, at, vec2(20.0, 0.0), Align2::LEFT_CENTER, &(side("opposite") + &height), HEIGHT);
        self.angles(canvas, angle);
        if self.draws(Drawn::Names) && self.unknown != Unknown::Height {
            label(canvas, from.lerp(tip, 0.92), vec2(-6.0, -6.0), Align2::RIGHT_BOTTOM, "hypotenuse", RAY);
        }
    }

    fn angles(&self, canvas: &mut Canvas, name: &str) {
        let (aim, distance_m) = (self.aim, self.eye.distance_m);
        let degrees =
            |angle| if self.unknown == Unknown::Angle { "?".into() } else { format!("{}°", trimmed(angle, 2)) };
        let level = Angles::new(aim.yaw_deg, 0.0);
        let is_turned = self.lesson.is_some() && aim.yaw_deg != 0.0;
        let arc = self.arc(level, aim, ANGLE_ARC_SHARE * distance_m);
        canvas.path(&arc, 2.0, ANGLE);
        let text = format!("{} = {}", if is_turned { "tilt" } else { name }, degrees(aim.pitch_deg));
        label(canvas, arc[24], vec2(0.0, -6.0), Align2::RIGHT_BOTTOM, &text, ANGLE);
        if is_turned {
            let arc = self.arc(Angles::ZERO, level, ANGLE_ARC_SHARE * distance_m);
            canvas.path(&arc, 2.0, ARC);
            label(
                canvas,
                arc[24],
                vec2(0.0, 6.0),
                Align2::CENTER_TOP,
                &format!("turn = {}", degrees(aim.yaw_deg)),
                ARC,
            );
        }
        if self.draws(Drawn::Arc) {
            let arc = self.arc(level, aim, distance_m);
            canvas.path(&arc, 3.0, ARC);
            let length = format!("arc = {} m", fixed(distance_m * aim.pitch_deg.to_radians(), 2));
            let text = if self.unknown == Unknown::Nothing { &length } else { "arc" };
            label(canvas, arc[8], vec2(-10.0, 0.0), Align2::RIGHT_CENTER, text, ARC);
        }
    }

    fn cone(&self, canvas: &Canvas) {
        let around = (0..=24).map(|step| (TAU * f64::from(step) / 24.0).sin_cos()).filter(|_| self.spread_deg > 0.0);
        let rim: Vec<Vec3> = around
            .filter_map(|(sin, cos)| {
                self.eye.project(Projection::Ray, self.aim + Angles::new(cos, sin) * self.spread_deg)
            })
            .map(on_wall)
            .collect();
        canvas.path(&rim, 1.0, RAY);
        for edge in rim.iter().step_by(6) {
            canvas.line([eye_position(self.eye), *edge], 1.0, RAY.gamma_multiply(0.45));
        }
    }

    /// The line above the picture.
    fn caption(&self, height_m: f64) -> Option<String> {
        let (Angles { yaw_deg, pitch_deg }, distance_m) = (self.aim, self.eye.distance_m);
        if self.draws(Drawn::Formula) && matches!(self.unknown, Unknown::Nothing | Unknown::Height) {
            let mut sum = formula(distance_m, pitch_deg, yaw_deg);
            if self.unknown == Unknown::Height {
                sum.replace_range(sum.find('=').unwrap_or(0).., "= ?");
            }
            return Some(sum);
        }
        let ratio = format!("height ÷ distance = {} ÷ {}", fixed(height_m, 2), trimmed(distance_m, 2));
        match self.unknown {
            Unknown::Nothing if self.draws(Drawn::Tangent) => {
                Some(format!("tan {}° = {ratio} = {}", trimmed(pitch_deg, 2), fixed(tan_deg(pitch_deg), 3)))
            }
            Unknown::Nothing if self.draws(Drawn::Ratio) => {
                Some(format!("{ratio} = {}", fixed(height_m / distance_m, 3)))
            }
            _ => None,
        }
    }
}

fn fill(canvas: &Canvas, corners: [Vec3; 3]) {
    if let [Some(a), Some(b), Some(c)] = corners.map(|corner| canvas.place(corner)) {
        let mut mesh = egui::Mesh::default();
        for corner in [a, b, c] {
            mesh.colored_vertex(corner, canvas.tone(RAY).gamma_multiply(0.14));
        }
        mesh.add_triangle(0, 1, 2);
        canvas.painter.add(Shape::mesh(mesh));
    }
}

fn label(canvas: &mut Canvas, point: Vec3, offset: Vec2, anchor: Align2, text: &str, colour: Color32) {
    if let Some(at) = canvas.place(point) {
        canvas.plate(at + offset, anchor, text, LABEL_SIZE, colour);
    }
}
