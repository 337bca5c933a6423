//! The guide: a ring to keep on the crosshair, the pull that is still to come, and where a gamepad's stick should be.

use std::f32::consts::TAU;

use bevy::prelude::{Res, Resource, Vec3};
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Shape, Vec2, vec2};

use crate::{
    app::{
        gun::{ShownGun, view::ViewSample},
        state::{Controls, Panels, Settings},
        widgets::{
            canvas::Canvas,
            theme::{self, paint},
        },
    },
    plugin::orientation,
    report::palette,
    sim::Gun,
};

/// The trail shows this many shots, or twice as many while the gun waits.
const TRAIL_SHOTS: usize = 10;
/// Any distance would do, as long as it is well clear of the camera.
const AHEAD_M: f32 = 50.0;
const RING_RADIUS: f32 = 17.0;
const LINE_WIDTH: f32 = 4.5;
const OUTLINE_WIDTH: f32 = 3.0;
/// The picture of the stick, from the line of aim.
const STICK_PLACE: Vec2 = vec2(-190.0, 110.0);
const STICK_RADIUS: f32 = 52.0;

/// How plainly the guide is drawn, from 0 to 1.
#[derive(Resource)]
pub(crate) struct GuideStrength(pub f64);

impl Default for GuideStrength {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Between two bursts, the share of the pause that is over. Otherwise 1.
fn settled_share(gun: &Gun) -> f32 {
    let pause = gun.rep().filter(|live| !gun.is_firing() && gun.now_s() < live.settles_s);
    pause.map_or(1.0, |live| ((gun.now_s() - gun.last_shot_s()) / (live.settles_s - gun.last_shot_s())) as f32)
}

pub(super) fn show(
    mut canvas: Canvas,
    shown: ShownGun,
    sample: Res<ViewSample>,
    strength: Res<GuideStrength>,
    controls: Res<Controls>,
    settings: Res<Settings>,
    panels: Res<Panels>,
) {
    let gun = shown.gun();
    let strength = (strength.0 * gun.rep().map_or(1.0, |live| live.rep.guide.0)) as f32;
    if strength == 0.0 || gun.rep_is_over() || panels.shows_drills {
        return;
    }
    let place = |from_crosshair| {
        let direction = orientation(sample.view + from_crosshair, 0.0) * Vec3::NEG_Z;
        canvas.place(canvas.viewpoint.position + direction * AHEAD_M)
    };
    let shots = if gun.is_firing() { TRAIL_SHOTS } else { 2 * TRAIL_SHOTS };
    let path: Vec<Pos2> = gun.pull_to_come().take(shots + 1).filter_map(place).collect();
    let Some(&centre) = path.first() else { return };
    let (settled, aim) = (settled_share(gun), canvas.line_of_aim());
    let on_ring = |step: u8| centre + Vec2::angled(TAU * (settled * f32::from(step) / 40.0 - 0.25)) * RING_RADIUS;
    let (outline, violet) =
        (Color32::BLACK.gamma_multiply(0.8 * strength), paint(palette::GUIDE).gamma_multiply(strength));
    // The trail keeps out of the ring, where the target is.
    let trail: Vec<Pos2> = path.iter().copied().skip_while(|at| at.distance(centre) < RING_RADIUS).collect();
    let from_ring = trail.first().map(|first| centre + (*first - centre).normalized() * RING_RADIUS);
    let trail: Vec<Pos2> = from_ring.into_iter().chain(trail).collect();
    for (grow, colour) in [(OUTLINE_WIDTH, outline), (0.0, violet)] {
        canvas.painter.line((0..=40).map(on_ring).collect(), (LINE_WIDTH + grow, colour));
        for (pair, passed) in trail.windows(2).zip(0_u8..) {
            let width = LINE_WIDTH * (1.0 - 0.6 * f32::from(passed) / shots as f32) + grow;
            canvas.painter.line_segment([pair[0], pair[1]], (width, colour));
            canvas.painter.circle_filled(pair[1], width / 2.0 + 1.0, colour);
        }
    }
    // Iron sights have no point to hold the ring on.
    canvas.painter.circle(aim, 2.2, paint(settings.crosshair_colour.look().1).gamma_multiply(strength), (1.0, outline));
    canvas.reserve(Rect::from_points(&path).expand(RING_RADIUS + theme::GAP));

    if let Some(pushed) = controls.stick {
        let rate = gun.perfect_turn_rate() * gun.sight_zoom();
        let wanted = settings.stick.deflection_for(rate, gun.conditions().aimed);
        let (middle, up) = (aim + STICK_PLACE, if settings.invert { 1.0 } else { -1.0 });
        let [wanted, pushed] = [vec2(wanted.x as f32, up * wanted.y as f32), vec2(pushed.x as f32, -pushed.y as f32)];
        let dead_zone = settings.stick.dead_zone.0 as f32 * STICK_RADIUS;
        canvas.painter.extend([
            Shape::circle_filled(middle, STICK_RADIUS + theme::GAP, theme::BACKGROUND.gamma_multiply(0.95 * strength)),
            Shape::circle_stroke(middle, STICK_RADIUS, (1.0, theme::MUTED.gamma_multiply(strength))),
            Shape::circle_filled(middle, dead_zone, paint(palette::HOVERED).gamma_multiply(strength)),
            Shape::circle_stroke(middle + wanted * STICK_RADIUS, 8.0, (3.0, violet)),
            Shape::circle_filled(middle + pushed * STICK_RADIUS, 4.0, Color32::WHITE.gamma_multiply(strength)),
        ]);
        let top = middle - vec2(0.0, STICK_RADIUS - theme::WIDE);
        canvas.label(top, Align2::CENTER_CENTER, "stick", theme::SMALL, theme::MUTED.gamma_multiply(strength));
        canvas.reserve(Rect::from_center_size(middle, egui::Vec2::splat(2.0 * (STICK_RADIUS + theme::GAP))));
    }
}
