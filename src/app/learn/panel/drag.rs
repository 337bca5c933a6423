//! In a lesson's side view, the ray and the wall are dragged with the mouse or a finger.

use bevy::prelude::{Local, MessageWriter, Res, Vec3};
use bevy_egui::egui::{self, Color32, CursorIcon, Pos2, Vec2, vec2};

use super::explore::{DISTANCE_M, PITCH_DEG};
use crate::{
    app::{
        gun::{ShownGun, eye_position},
        learn::{LANE_M, LessonRequest, Lessons},
        state::Observer,
        widgets::{PanelContext, canvas::Canvas, theme},
    },
    lesson::{Control, LessonRun, StepPhase},
    view::CameraMode,
};

const HANDLE_RADIUS: f32 = 13.0;
/// The ray's handle sits this far along it.
const RAY_HANDLE_SHARE: f32 = 0.68;
/// A press this near to the wall takes the wall, and any other takes the ray.
const WALL_REACH: f32 = 30.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Held {
    #[default]
    Ray,
    Wall,
}

/// Whether the ray or the wall can be dragged. A drag then does not move the camera.
pub(crate) fn is_offered(lessons: Res<Lessons>, observer: Res<Observer>) -> bool {
    let is_dragged = |control: &Control| matches!(control, Control::Pitch | Control::Distance);
    let has_handle = |run: &LessonRun| run.phase == StepPhase::Explore && run.step().controls.iter().any(is_dragged);
    observer.camera == CameraMode::Side && lessons.on_stage().is_some_and(has_handle)
}

pub(super) fn show(
    canvas: Canvas,
    context: Res<PanelContext>,
    lessons: Res<Lessons>,
    shown: ShownGun,
    mut requests: MessageWriter<LessonRequest>,
    mut held: Local<Held>,
) {
    let Some(run) = lessons.on_stage() else { return };
    let [has_ray, has_wall] = [Control::Pitch, Control::Distance].map(|control| run.step().controls.contains(&control));
    let from = eye_position(shown.eye());
    let Some((eye, metre_ahead)) = canvas.place(from).zip(canvas.place(from + Vec3::NEG_Z)) else { return };
    let points_per_m = metre_ahead.x - eye.x;
    let to_wall = points_per_m * shown.eye().distance_m as f32;
    let ray_handle =
        eye + RAY_HANDLE_SHARE * to_wall * vec2(1.0, -(run.setup.angle.pitch_deg as f32).to_radians().tan());
    if has_ray {
        handle(&canvas, ray_handle, Vec2::Y, theme::COMPUTED);
    }
    if has_wall {
        handle(&canvas, eye + vec2(to_wall, 2.0 * HANDLE_RADIUS), Vec2::X, theme::TEXT);
    }

    let under = |at: Pos2| {
        let is_by_wall = at.x > eye.x + to_wall - WALL_REACH && at.distance(ray_handle) > HANDLE_RADIUS;
        if has_wall && (is_by_wall || !has_ray) { Held::Wall } else { Held::Ray }
    };
    let ui = context.ui_in("lesson handles", context.free);
    let response = ui.interact(context.free, "lesson drag".into(), egui::Sense::DRAG);
    if let Some(pressed_at) = ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started()) {
        *held = under(pressed_at);
    }
    if let Some(at) = response.hover_pos() {
        let is_wall = if response.dragged() { *held } else { under(at) } == Held::Wall;
        context.egui.set_cursor_icon(if is_wall { CursorIcon::ResizeHorizontal } else { CursorIcon::ResizeVertical });
    }
    let Some(reach) = response.interact_pointer_pos().filter(|_| response.dragged()).map(|at| at - eye) else { return };
    // Whole degrees and metres keep the sums tidy.
    let mut setup = run.setup.clone();
    match *held {
        Held::Ray => {
            let pitch_deg = f64::from((-reach.y).atan2(reach.x.max(1.0)).to_degrees());
            setup.angle.pitch_deg = pitch_deg.round().clamp(*PITCH_DEG.start(), *PITCH_DEG.end());
        }
        // Any further, and the view would draw back under the pointer.
        Held::Wall => {
            let furthest_m = LANE_M.max(setup.distance_m);
            setup.distance_m = f64::from(reach.x / points_per_m).round().max(*DISTANCE_M.start()).min(furthest_m);
        }
    }
    if setup != run.setup {
        requests.write(LessonRequest::Adjust(Box::new(setup)));
    }
}

/// A knob with an arrowhead each way that it moves.
fn handle(canvas: &Canvas, at: Pos2, way: Vec2, colour: Color32) {
    let ground = canvas.tone(theme::BACKGROUND);
    canvas.painter.circle(at, HANDLE_RADIUS, canvas.tone(colour), (2.0, ground));
    for way in [way, -way] {
        let (base, side) = (at + 2.5 * way, 4.5 * way.rot90());
        let head = vec![at + 9.0 * way, base - side, base + side];
        canvas.painter.add(egui::Shape::convex_polygon(head, ground, egui::Stroke::NONE));
    }
}
