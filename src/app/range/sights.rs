//! What marks the line of aim: the crosshair, a red dot, a prism's chevron, or a scope's reticle and dark surround.

use std::f32::consts::TAU;

use bevy::prelude::Res;
use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use crate::{
    app::{
        gun::ShownGun,
        scene::{hold::Hold, view::OfMainView},
        state::{Presentation, Settings, settings::Crosshair},
        widgets::{canvas::Canvas, theme::paint},
    },
    sim::tan_deg,
    weapon::Sight,
};

/// A wider cone would put the crosshair's arms at infinity.
const WIDEST_CONE_DEG: f64 = 80.0;
const ARM_LENGTH: f32 = 7.0;
/// The crosshair leaves at least this much free, so that it hides neither the bullseye nor a hole on it.
const LEAST_GAP: f32 = 5.0;
const WAYS: [Vec2; 4] = [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)];
/// From this much of the way up, the weapon's own sights take over from the crosshair.
const SIGHTS_FROM: f64 = 0.8;
const LIT: Color32 = Color32::from_rgb(0xff, 0x30, 0x28);

/// The scope's picture, as a share of the view's smaller side.
const SCOPE_RADIUS: f32 = 0.46;
const SCOPE_SIDES: u32 = 72;
/// How dark the surround stays while the holes around it are being read.
const FADED_OPACITY: f32 = 0.35;
/// The picture slides this many points for each degree or centimetre that the kick moves the weapon.
const SCOPE_SLIDE: f32 = 7.0;

pub(super) fn show(
    mut canvas: Canvas,
    shown: ShownGun,
    hold: OfMainView<Hold>,
    settings: Res<Settings>,
    presentation: Res<Presentation>,
) {
    let (view, aim) = (canvas.view, canvas.line_of_aim());
    if !presentation.shows_weapon {
        return;
    }
    if hold.sighted < SIGHTS_FROM {
        let share = tan_deg(shown.pose.spread_deg.min(WIDEST_CONE_DEG)) as f32 / canvas.viewpoint.half_field_tan();
        crosshair(&canvas.painter, view.center(), share * view.height() / 2.0, &settings);
        canvas.reserve(Rect::from_center_size(view.center(), Vec2::splat(2.0 * (LEAST_GAP + ARM_LENGTH))));
    } else {
        match shown.gun().loadout().sight() {
            Sight::Irons | Sight::Scope => {}
            Sight::RedDot => red_dot(&canvas.painter, aim),
            Sight::Prism => chevron(&canvas.painter, aim),
        }
    }
    if hold.scoped() > 0.0 {
        let [pitch_deg, yaw_deg, _] = shown.model(&settings).rotation_deg;
        let slide =
            (vec2(-yaw_deg as f32, -pitch_deg as f32) * SCOPE_SLIDE).clamp(Vec2::splat(-40.0), Vec2::splat(40.0));
        let opacity = hold.scoped() * egui::lerp(1.0..=FADED_OPACITY, hold.faded as f32);
        scope(&canvas.painter, view, aim, slide, opacity);
        canvas.keep_within(Rect::from_center_size(aim, Vec2::splat(1.45 * SCOPE_RADIUS * view.size().min_elem())));
    } else {
        // Labels of the wall must not show through the weapon.
        let sight = Some(shown.gun().loadout().sight()).filter(|_| hold.sighted >= SIGHTS_FROM);
        for [left, top, right] in covered_by_weapon(sight) {
            let corner = view.center() + vec2(left, top) * view.height();
            canvas.reserve(Rect::from_min_max(
                corner,
                egui::pos2(view.center().x + right * view.height(), view.bottom()),
            ));
        }
    }
}

/// Roughly, as the left, top and right of two areas that reach down to the view's foot. They are from its middle, in
/// shares of its height.
fn covered_by_weapon(raised_sight: Option<Sight>) -> [[f32; 3]; 2] {
    const BODY_AND_ARM: [f32; 3] = [-0.2, 0.12, 0.16];
    match raised_sight {
        None => [[0.1, 0.07, 0.6], [0.04, 0.25, 0.8]],
        Some(Sight::Irons | Sight::Scope) => [[-0.08, -0.03, 0.08], BODY_AND_ARM],
        Some(Sight::RedDot) => [[-0.2, -0.2, 0.2], BODY_AND_ARM],
        Some(Sight::Prism) => [[-0.3, -0.3, 0.3], BODY_AND_ARM],
    }
}

/// It opens to the true cone of the next shot.
fn crosshair(painter: &Painter, centre: Pos2, cone: f32, settings: &Settings) {
    let (gap, size) = (cone.max(LEAST_GAP), settings.crosshair_size.0 as f32);
    let line = Stroke::new(1.5 * size.sqrt(), paint(settings.crosshair_colour.look().1));
    // A dark outline under a bright line shows on any background.
    for stroke in [Stroke::new(line.width + 1.7, Color32::from_black_alpha(150)), line] {
        match settings.crosshair {
            Crosshair::Cross => {
                painter.extend(WAYS.map(|way| {
                    egui::Shape::line_segment([centre + way * gap, centre + way * (gap + size * ARM_LENGTH)], stroke)
                }));
            }
            Crosshair::Circle => {
                painter.circle_stroke(centre, cone.max(1.0), stroke);
            }
            Crosshair::Dot => {
                painter.circle_filled(centre, 0.6 * stroke.width + size, stroke.color);
            }
            Crosshair::Hidden => {}
        }
    }
}

fn red_dot(painter: &Painter, aim: Pos2) {
    painter.circle_filled(aim, 5.5, LIT.gamma_multiply(0.3));
    painter.circle_filled(aim, 2.8, LIT);
    painter.circle_filled(aim, 1.2, Color32::from_rgb(0xff, 0xd8, 0xc8));
}

/// Its tip is the point of aim.
fn chevron(painter: &Painter, aim: Pos2) {
    painter.line(vec![aim + vec2(-8.0, 10.0), aim, aim + vec2(8.0, 10.0)], (2.2, LIT));
    for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0)] {
        painter.line_segment([aim + way * 26.0, aim + way * 62.0], (1.2, LIT.gamma_multiply(0.8)));
    }
}

/// The reticle stays on the aim, and only the tube around it slides with the kick.
fn scope(painter: &Painter, view: Rect, aim: Pos2, slide: Vec2, opacity: f32) {
    let radius = SCOPE_RADIUS * view.size().min_elem();
    let black = |share: f32| Color32::from_black_alpha((255.0 * share * opacity) as u8);
    for way in WAYS {
        // The pale edge keeps a black line in sight against the dark wall.
        for stroke in [Stroke::new(2.6, Color32::from_white_alpha(70)), Stroke::new(1.2, Color32::BLACK)] {
            painter.line_segment([aim + way * LEAST_GAP, aim + way * radius], stroke);
            for mark in (1..=4_u8).map(|mark| aim + way * radius * 0.11 * f32::from(mark)) {
                painter.line_segment([mark - way.rot90() * 4.0, mark + way.rot90() * 4.0], stroke);
            }
        }
        painter.line_segment([aim + way * radius * 0.58, aim + way * (radius + slide.length())], (5.0, black(1.0)));
    }
    painter.circle_filled(aim, 1.8, LIT);

    let rings = [(0.84 * radius, 0.0), (0.985 * radius, 0.5), (radius, 1.0), (view.size().length(), 1.0)];
    let mut surround = egui::Mesh::default();
    for side in 0..SCOPE_SIDES {
        let spoke = Vec2::angled(TAU * side as f32 / SCOPE_SIDES as f32);
        for (reach, darkness) in rings {
            surround.colored_vertex(aim + slide + spoke * reach, black(darkness));
        }
        let [here, next] = [side, (side + 1) % SCOPE_SIDES].map(|side| side * rings.len() as u32);
        for ring in 0..rings.len() as u32 - 1 {
            surround.add_triangle(here + ring, next + ring, next + ring + 1);
            surround.add_triangle(here + ring, next + ring + 1, here + ring + 1);
        }
    }
    painter.add(surround);
}
