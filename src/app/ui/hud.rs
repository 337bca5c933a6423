//! What lies over the 3D view: the crosshair, the ammunition, the hint and messages.

use bevy::prelude::Vec3;
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Ui, vec2};

use super::{Desk, Screen, diagram, theme, train, transport, wall_labels};
use crate::{
    analysis::lesson::CameraMode as Camera,
    app::{
        bindings::Action,
        camera::Sight,
        settings::{Crosshair, narrowed_deg},
    },
    report::words::trimmed,
    sim::{Zone, tan_deg},
    weapon::FireMode,
};

/// Paints over the view, and keeps labels off each other.
pub(super) struct Canvas<'a> {
    pub painter: Painter,
    pub view: Rect,
    sight: &'a Sight,
    taken: Vec<Rect>,
}

impl Canvas<'_> {
    pub fn place(&self, point: Vec3) -> Option<Pos2> {
        self.sight.project(self.view, point)
    }

    pub fn line(&self, ends: [Vec3; 2], width: f32, colour: Color32) {
        if let Some(ends) = self.sight.segment(self.view, ends) {
            self.painter.line_segment(ends, (width, colour));
        }
    }

    pub fn reserve(&mut self, area: Rect) {
        self.taken.push(area);
    }

    /// Writes a label if it fits inside the view and beside the earlier ones.
    pub fn label(&mut self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> bool {
        let galley = self.painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
        let area = anchor.anchor_size(at, galley.size());
        let fits = self.view.contains_rect(area) && !self.taken.iter().any(|taken| taken.intersects(area));
        if fits {
            self.painter.galley(area.min, galley, colour);
            self.reserve(area.expand(1.0));
        }
        fits
    }

    /// A label on a dark plate, which is moved to stay inside the view and off earlier ones.
    pub fn plate(&mut self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        let galley = self.painter.layout(text.to_owned(), FontId::proportional(size), colour, self.view.width() - 24.0);
        let mut area = anchor.anchor_size(at, galley.size() + vec2(12.0, 4.0));
        area = area.translate(
            (self.view.min - area.min).max(egui::Vec2::ZERO) + (self.view.max - area.max).min(egui::Vec2::ZERO),
        );
        let mut shifts =
            [0.0, 1.0, -1.0, 2.0, -2.0].into_iter().map(|rows| area.translate(vec2(0.0, rows * (area.height() + 2.0))));
        let area = shifts
            .find(|area| self.view.contains_rect(*area) && !self.taken.iter().any(|taken| taken.intersects(*area)))
            .unwrap_or(area);
        self.painter.rect_filled(area, 4.0, theme::BACKGROUND.gamma_multiply(0.8));
        self.painter.galley(area.min + vec2(6.0, 2.0), galley, colour);
        self.reserve(area);
    }
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let view = desk.layout.view;
    let mut canvas = Canvas { painter: ui.painter_at(view), view, sight: &desk.sight, taken: Vec::new() };
    if desk.observer.camera == Camera::FirstPerson {
        status(&mut canvas, desk);
        if !desk.learn.hides_weapon(&desk.settings) {
            // The weapon covers this corner, and labels of the wall must not show through it.
            canvas.reserve(Rect::from_min_max(view.center() + vec2(0.07, 0.05) * view.height(), view.max));
        }
        crosshair(&mut canvas, desk);
        train::guide(&canvas, desk);
        wall_labels::show(&mut canvas, desk);
    } else {
        diagram::show(&mut canvas, desk);
        let response = ui.interact(view, "observer".into(), egui::Sense::drag());
        let (wheel, pinch, shift) =
            ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.modifiers.shift));
        // The frame of the press also holds the pointer's way there, which is no part of the drag.
        let drag = if response.drag_started() {
            response.total_drag_delta().unwrap_or_default()
        } else {
            response.drag_delta()
        };
        let drag = drag / view.height();
        if drag != egui::Vec2::ZERO {
            desk.observer.drag([drag.x, drag.y].into(), shift || !response.dragged_by(egui::PointerButton::Primary));
        }
        if response.hovered() && (wheel != 0.0 || pinch != 1.0) {
            desk.observer.zoom(pinch * (wheel * 0.003).exp());
        }
    }
    transport::show(ui.ctx(), desk);
}

fn status(canvas: &mut Canvas, desk: &Desk) {
    let (gun, view) = (&desk.range.shown().gun, canvas.view);
    if desk.range.playback.is_some() || desk.layout.screen == Screen::Learn {
        return;
    }
    let mode = match gun.fire_mode() {
        FireMode::Burst(shots) => format!("BURST {}", shots.0),
        mode => mode.id().to_uppercase(),
    };
    let ammo = match desk.range.pose().reload {
        Some(progress) => format!("reloading {:.0} %", 100.0 * progress),
        None if gun.ammo() == 0 => format!("empty · {} reloads", desk.settings.bindings.written(Action::Reload)),
        None => format!("{} / {}   {mode}", gun.ammo(), gun.loadout().magazine),
    };
    canvas.plate(view.left_bottom() + vec2(12.0, -12.0), Align2::LEFT_BOTTOM, &ammo, 22.0, theme::TEXT);
    let hits =
        desk.board.sprays.back().map(|spray| format!(" · {} hit", spray.zones[1] + spray.zones[2])).unwrap_or_default();
    let set_up = format!(
        "{} · {} m{hits}",
        crate::analysis::label(&gun.loadout().build, gun.conditions()),
        trimmed(desk.setup.distance_m, 1)
    );
    canvas.plate(view.left_bottom() + vec2(12.0, -46.0), Align2::LEFT_BOTTOM, &set_up, 13.0, theme::TEXT);
    if !desk.controls.aiming && !desk.demo.is_running() {
        let hint = "Click to take the mouse · hold to fire · Esc for the panels";
        canvas.plate(view.center_top() + vec2(0.0, 12.0), Align2::CENTER_TOP, hint, 15.0, theme::TEXT);
    }
}

/// It opens to the true cone of the next shot.
fn crosshair(canvas: &mut Canvas, desk: &Desk) {
    let (painter, centre) = (&canvas.painter, canvas.view.center());
    let field_deg = narrowed_deg(desk.settings.vertical_field_deg(), desk.sight.zoom);
    let gap = (tan_deg(desk.range.pose().spread_deg.min(80.0)) / tan_deg(field_deg / 2.0)) as f32
        * canvas.view.height()
        / 2.0;
    let arms = Rect::from_center_size(centre, egui::Vec2::splat(2.0 * gap.min(12.0) + 16.0));
    for (width, colour) in [(3.0, Color32::from_black_alpha(130)), (1.4, Color32::WHITE)] {
        match desk.settings.crosshair {
            Crosshair::Cross => {
                for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
                    painter.line_segment([centre + way * gap, centre + way * (gap + 8.0)], (width, colour));
                }
            }
            Crosshair::Circle => drop(painter.circle_stroke(centre, gap.max(1.0), (width, colour))),
            Crosshair::Dot => drop(painter.circle_filled(centre, 0.6 * width + 1.0, colour)),
            Crosshair::Hidden => {}
        }
    }
    let last = desk
        .board
        .sprays
        .back()
        .map(|spray| &spray.last)
        .filter(|shot| desk.range.now_s() - shot.context.time_s < 0.12);
    if last.is_some_and(|shot| shot.impacts().into_iter().any(|impact| Zone::of(impact) != Zone::Miss)) {
        for way in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            painter.line_segment([centre + way * 9.0, centre + way * 14.0], (1.6, theme::TEXT));
        }
    }
    canvas.reserve(arms);
}

/// Broken files, for as long as they are broken, and passing notices.
pub(super) fn messages(context: &egui::Context, desk: &Desk) {
    let lessons = desk.library.lesson_problems.iter().filter(|_| desk.layout.screen == Screen::Learn);
    let problems: Vec<_> = desk.library.catalogue.problems.iter().chain(lessons).collect();
    let more = (problems.len() > 3)
        .then(|| (format!("and {} more; `recoil-range list` names them all", problems.len() - 3), true));
    let is_shown = |text: &String| problems.iter().take(3).any(|problem| problem.to_string() == *text);
    let notices = desk
        .notices
        .current()
        .filter(|notice| !is_shown(&notice.text))
        .map(|notice| (notice.text.clone(), notice.is_problem));
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "messages".into()));
    let view = desk.layout.view;
    let mut top = view.top() + if desk.layout.screen == Screen::Compare { 90.0 } else { 48.0 };
    for (text, is_problem) in
        problems.iter().take(3).map(|problem| (problem.to_string(), true)).chain(more).chain(notices)
    {
        let galley = painter.layout(text, FontId::proportional(13.5), theme::TEXT, (view.width() - 60.0).max(120.0));
        let area = Align2::CENTER_TOP.anchor_size(egui::pos2(view.center().x, top), galley.size() + vec2(20.0, 12.0));
        painter.rect(
            area,
            4.0,
            theme::BACKGROUND,
            (1.0, if is_problem { theme::PROBLEM } else { theme::GOOD }),
            egui::StrokeKind::Inside,
        );
        painter.galley(area.min + vec2(10.0, 6.0), galley, theme::TEXT);
        top = area.bottom() + 5.0;
    }
}
