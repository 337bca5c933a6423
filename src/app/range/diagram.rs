//! What an observer sees drawn in: the side view's backdrop, the see-through walls and the triangle.

use bevy::{
    math::vec3,
    prelude::{Res, Vec3},
};
use bevy_egui::egui::{self, Align2, Color32, Shape, vec2};

use super::triangle::{HEIGHT, Triangle};
use crate::{
    app::{
        gun::{
            ShownGun, on_wall,
            wall::{Spray, TargetWall},
        },
        learn::Lessons,
        scene::{site::Site, view::OfMainView},
        state::{Form, Observer, Presentation},
        widgets::{
            PanelContext,
            canvas::Canvas,
            picture,
            theme::{self, paint},
            wall_chart::wall_colour,
        },
    },
    lesson::Drawn,
    report::{
        chart::Marker,
        palette,
        words::{fixed, trimmed},
    },
    sim::{Eye, Point, Projection, target::FIGURE},
    view::CameraMode,
};

/// The wheel zooms by `e` to the power of this for each point of scroll.
const ZOOM_PER_POINT: f32 = 0.003;
/// The side view's grid has the finest spacing that needs no more lines than this.
const MOST_GRID_LINES: f32 = 220.0;
/// In a lesson the scenery is darkened by this much, so that the triangle stands out.
const LESSON_VEIL: f32 = 0.6;

pub(super) fn show(
    mut canvas: Canvas,
    shown: ShownGun,
    observer: Res<Observer>,
    site: OfMainView<Site>,
    presentation: Res<Presentation>,
    lessons: Res<Lessons>,
) {
    let (canvas, eye, spray) = (&mut canvas, shown.eye(), shown.wall.sprays.back());
    // Stopped at a shot, the ray is that shot's, and not the next one's.
    let stopped_at = spray.map(|spray| &spray.last).filter(|shot| shown.pose.time_s - shot.context.time_s < 1e-6);
    let aim = stopped_at.map_or(shown.pose.aim, |shot| shot.aim()).wrapped();
    let is_side = observer.camera == CameraMode::Side;
    if is_side {
        backdrop(canvas, &observer, &site, eye);
        holes(canvas, shown.wall, if presentation.shows_weapon { Marker::Cross } else { Marker::Dot });
        if presentation.shows_weapon {
            let figure = [FIGURE.bottom_m, FIGURE.top_m].map(|y_m| on_wall(Point::new(eye.facing.x_m, y_m)));
            canvas.line(figure, 7.0, Color32::from_rgb(0x9c, 0x8e, 0x78));
        }
    }
    let lesson = lessons.on_stage();
    if lesson.is_some() && !is_side {
        canvas.painter.rect_filled(canvas.view, 0.0, theme::BACKGROUND.gamma_multiply(LESSON_VEIL));
    }
    let hides_heights = lesson.is_some_and(|run| run.hides_answer() && !run.step().draws(Drawn::Heights));
    for (index, wall_m) in observer.walls_m.iter().copied().enumerate() {
        let height = Projection::Ray.project(aim, wall_m).filter(|_| !hides_heights);
        let label = height.map_or(format!("{wall_m} m"), |point| format!("{wall_m} m: {} m up", fixed(point.y_m, 2)));
        ExtraWall { wall_m, label, colour: paint(wall_colour(index)), is_edge_on: is_side }.show(canvas, eye, spray);
        if let Some(point) = height {
            let depth = Vec3::Z * (eye.distance_m - wall_m) as f32;
            canvas.line([Point::new(point.x_m, 0.0), point].map(|end| on_wall(eye.facing + end) + depth), 3.0, HEIGHT);
        }
    }
    Triangle::new(eye, aim, shown.pose.spread_deg, lesson).show(canvas);
}

/// Dragging, the wheel and a pinch move the observer's camera.
pub(super) fn steer(context: Res<PanelContext>, mut observer: Form<Observer>) {
    let ui = context.ui_in("view", context.free);
    let response = ui.interact(context.free, "observer".into(), egui::Sense::DRAG);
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

/// The side view's ground, wall and grid.
fn backdrop(canvas: &mut Canvas, observer: &Observer, site: &Site, eye: Eye) {
    let (centre, reach) = (observer.centre, observer.span_m * canvas.view.aspect_ratio().max(1.0));
    let level = on_wall(Point::ZERO).y;
    let lines = [1.0, 5.0, 25.0, 125.0].map(|every| every * site.grid_m as f32);
    for (spacing, alpha) in lines.into_iter().filter(|spacing| reach / spacing < MOST_GRID_LINES).zip([0.13, 0.22]) {
        let around =
            |middle: f32| (-120_i16..=120).map(move |line| ((middle / spacing).round() + f32::from(line)) * spacing);
        let colour = canvas.tone(theme::MUTED).gamma_multiply(alpha);
        for z in around(centre.z) {
            canvas.line([vec3(0.0, 0.0, z), vec3(0.0, centre.y + reach, z)], 1.0, colour);
        }
        for y in around(centre.y - level).map(|y| y + level).filter(|y| *y > 0.0) {
            canvas.line([vec3(0.0, y, centre.z - reach), vec3(0.0, y, centre.z + reach)], 1.0, colour);
        }
    }
    if let Some(ground) = canvas.place(Vec3::ZERO) {
        canvas.painter.rect_filled(canvas.view.with_min_y(ground.y), 0.0, canvas.tone(paint(palette::GROUND)));
    }
    let wall = |from_m: f64, to_m: f64| [from_m, to_m].map(|y_m| on_wall(Point::new(eye.facing.x_m, y_m)));
    canvas.line(wall(-f64::from(level), site.wall.top_m), 3.0, canvas.tone(theme::MUTED).gamma_multiply(0.7));
    let spacing = lines.into_iter().find(|spacing| reach / spacing < MOST_GRID_LINES).unwrap_or(lines[3]);
    let scale = format!("Side view · small squares are {} m", trimmed(spacing.into(), 2));
    canvas.label(canvas.view.left_top() + vec2(12.0, 54.0), Align2::LEFT_TOP, &scale, 12.0, theme::MUTED);
}

fn holes(canvas: &Canvas, wall: &TargetWall, marker: Marker) {
    for spray in &wall.sprays {
        for at in spray.holes().filter_map(|hole| canvas.place(on_wall(hole))) {
            picture::marker(&canvas.painter, marker, at + vec2(8.0, 0.0), canvas.tone(paint(spray.colour)));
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
                picture::marker(&canvas.painter, Marker::Dot, at, canvas.tone(paint(spray.colour)));
            }
        }
        if let Some(at) = canvas.place(corner(0.0, top)) {
            canvas.plate(at - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, &self.label, 13.0, self.colour);
        }
    }
}
