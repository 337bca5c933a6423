//! The figures in front of the wall: one, or those of a drill. A body and a head fill the model's two hit zones.

use bevy::{math::vec3, prelude::*};

use super::{
    booth::{CONCRETE, WARNING},
    colour,
    ink::{Ink, Shape, sheet},
    seen::{Seen, Views},
    solid::Solid,
    stage::Stage,
    thing::{Finish, Geometry, Scenery, Strength, Visible},
    view::InView,
};
use crate::{
    app::{
        gun::{figure::FALL_S, on_wall},
        state::Settings,
    },
    report::palette::{self, Colour},
    sim::{
        Point, STANDING_EYE_M, Zone,
        rep::MAX_FIGURES,
        target::{BODY, FIGURE, HEAD, Patch},
    },
};

const SHELL: Colour = Colour(0xc4, 0xca, 0xd2);
const SUIT: Colour = Colour(0xa8, 0x9c, 0x84);
const VEST: Colour = Colour(0x2c, 0x4c, 0x56);
const BOOT: Colour = Colour(0x30, 0x34, 0x3c);

/// The heights of its joints above the ground, and how far its middle is from the wall.
const FEET_M: f32 = (STANDING_EYE_M + FIGURE.bottom_m) as f32;
const HIP_M: f32 = (STANDING_EYE_M + BODY.bottom_m) as f32;
const NECK_M: f32 = (STANDING_EYE_M + BODY.top_m) as f32;
const CROWN_M: f32 = (STANDING_EYE_M + HEAD.top_m) as f32;
const SHOULDER: Vec3 = vec3(BODY.half_width_m as f32 - ARM_RADIUS_M, NECK_M - 0.07, 0.0);
const ARM_RADIUS_M: f32 = 0.055;
const OUT_M: f32 = 0.16;

/// A flinch dies away in this time, and twists the body or throws the head back by this much.
const FLINCH_S: f32 = 0.09;
const TWIST_RAD: f32 = 0.3;
const NOD_RAD: f32 = 0.45;
const GLOW: f32 = 0.55;
/// How far it topples, which is a little past level because it stands on a plinth.
const TOPPLE_RAD: f32 = 1.66;

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Limb {
    Plinth,
    Legs,
    Trunk,
    Head,
    /// −1 for the one on the left, and 1 for the other.
    Arm(f32),
    /// The outlines of the hit zones, which stay on the wall while the figure is down.
    Zones,
}

/// On a limb, the number of its figure.
#[derive(Component)]
pub(super) struct Of(usize);

pub(super) fn spawn(stage: &mut Stage) {
    // Only the main view has drills.
    let figures = if stage.is_main { MAX_FIGURES } else { 1 };
    for (limb, solid) in [
        (Limb::Plinth, plinth()),
        (Limb::Legs, legs()),
        (Limb::Trunk, trunk()),
        (Limb::Head, head()),
        (Limb::Arm(-1.0), arm(-1.0)),
        (Limb::Arm(1.0), arm(1.0)),
    ] {
        let geometry = solid.geometry();
        for figure in (0..figures).map(Of) {
            stage.add((limb, figure, geometry.clone(), Finish::World, Scenery));
        }
    }
    let [mut zones, mut bullseye] = [(); 2].map(|()| Geometry::default());
    let mut ink = Ink::over(&mut zones);
    for Patch { half_width_m: side, bottom_m, top_m } in [BODY, HEAD] {
        let corners = [(-side, bottom_m), (side, bottom_m), (side, top_m), (-side, top_m), (-side, bottom_m)];
        ink.line(corners.map(|(x, y)| on_wall(Point::new(x, y))), 1.0, colour(palette::TEXT, 0.4));
    }
    Ink::over(&mut bullseye).mark(on_wall(Point::ZERO), 4.0, Shape::Ring, colour(palette::TEXT, 0.9));
    stage.add((Limb::Zones, Of(0), zones, sheet(Finish::InkOnWall, 0.0), Scenery));
    stage.add((bullseye, sheet(Finish::InkOnWall, 0.5), Scenery));
}

fn plinth() -> Solid {
    let mut solid = Solid::default();
    solid.stack(Vec3::ZERO, &[[0.0, 0.9, 0.62], [FEET_M - 0.06, 0.72, 0.44]], CONCRETE);
    solid.stack(Vec3::ZERO, &[[FEET_M - 0.06, 0.76, 0.48], [FEET_M, 0.76, 0.48]], WARNING);
    solid
}

fn legs() -> Solid {
    let mut solid = Solid::default();
    for side in [-1.0, 1.0] {
        let (hip, ankle) = (vec3(0.1 * side, HIP_M + 0.08, 0.0), vec3(0.15 * side, FEET_M + 0.08, 0.0));
        let stations = [(0.0, 0.1), (0.45, 0.072), (0.65, 0.075), (1.0, 0.05)];
        solid.turned([hip, ankle], &stations, 8, SUIT);
        solid.block(hip.lerp(ankle, 0.5) + Vec3::Z * 0.05, vec3(0.1, 0.12, 0.07), SHELL);
        solid.stack(ankle.with_y(FEET_M), &[[0.0, 0.12, 0.27], [0.06, 0.12, 0.25], [0.15, 0.11, 0.12]], BOOT);
    }
    solid
}

fn trunk() -> Solid {
    let mut solid = Solid::default();
    let hip = Vec3::Y * HIP_M;
    solid.stack(hip, &[[0.0, 0.38, 0.18], [0.22, 0.33, 0.17]], SUIT);
    solid.stack(hip, &[[0.15, 0.37, 0.2], [0.22, 0.36, 0.2]], BOOT);
    solid.stack(hip, &[[0.22, 0.33, 0.17], [0.74, 0.42, 0.2], [0.88, 0.4, 0.17], [0.92, 0.2, 0.12]], SUIT);
    solid.stack(hip + Vec3::Z * 0.02, &[[0.26, 0.33, 0.18], [0.66, 0.38, 0.21], [0.82, 0.27, 0.18]], VEST);
    solid
}

fn head() -> Solid {
    let mut solid = Solid::default();
    let radius_m = HEAD.half_width_m as f32;
    let stations = [(0.0, 0.6), (0.14, 0.6), (0.2, 0.8), (0.5, 1.0), (0.78, 1.0), (0.93, 0.75), (1.0, 0.35)];
    let ends = [Vec3::Y * NECK_M, Vec3::Y * CROWN_M];
    solid.turned(ends, &stations.map(|(at, share)| (at, share * radius_m)), 10, SHELL);
    solid.block(vec3(0.0, CROWN_M - 0.11, 0.055), vec3(0.125, 0.045, 0.06), BOOT);
    solid
}

fn arm(side: f32) -> Solid {
    let mut solid = Solid::default();
    let shoulder = SHOULDER.with_x(side * SHOULDER.x);
    let wrist = shoulder + vec3(0.01 * side, -0.7, 0.04);
    solid.blob(shoulder + Vec3::Y * 0.06, shoulder - Vec3::Y * 0.14, 1.2 * ARM_RADIUS_M, SHELL);
    solid.turned([shoulder, wrist], &[(0.0, ARM_RADIUS_M), (0.5, 0.048), (0.62, 0.05), (1.0, 0.036)], 8, SUIT);
    solid.blob(wrist, wrist - Vec3::Y * 0.14, 0.045, BOOT);
    solid
}

/// A turn about a joint.
fn about(joint: Vec3, rotation: Quat) -> Transform {
    Transform::from_translation(joint - rotation * joint).with_rotation(rotation)
}

type Limbs<'w, 's, 'a> =
    Query<'w, 's, (&'a InView, &'a Limb, &'a Of, &'a mut Transform, &'a mut Strength, &'a mut Visible)>;

pub(super) fn pose(views: Views, settings: Res<Settings>, mut limbs: Limbs) {
    for seen in views.iter() {
        let poses: [_; MAX_FIGURES] = std::array::from_fn(|figure| Pose::of(&seen, figure, &settings));
        for (_, limb, figure, mut transform, mut glow, mut visible) in limbs.iter_mut().filter(|it| seen.has(it.0)) {
            let pose = poses[figure.0].as_ref().filter(|_| seen.shows_weapon);
            let outlines = |pose: &Pose| pose.down > 0.0 && seen.gun.gun().rep().is_none();
            visible.0 = pose.is_some_and(|pose| *limb != Limb::Zones || outlines(pose));
            if let Some(pose) = pose {
                transform.set_if_neq(pose.place(*limb).unwrap_or(*transform));
                glow.0 = pose.glow(*limb);
            }
        }
    }
}

struct Pose {
    x_m: f32,
    /// Each from 0 to 1.
    flinch: f32,
    nod: f32,
    down: f32,
    /// It gives way toward the side on which it was hit.
    side: f32,
}

impl Pose {
    /// `None` if there is no such figure.
    fn of(seen: &Seen, number: usize, settings: &Settings) -> Option<Self> {
        let (figure, now_s) = (&seen.gun.wall.figure, seen.gun.pose.time_s);
        let (x_m, down) = match seen.gun.gun().rep() {
            Some(live) => {
                let fallen = |fell_s: f64| ((now_s - fell_s) / FALL_S).powi(2).min(1.0);
                (live.place_m(number, now_s)?, live.fell_s[number].map_or(0.0, fallen))
            }
            None if number > 0 => return None,
            // Side by side it stays up, as the measure of each spray.
            None => (0.0, if seen.is_main { figure.fallen_share(now_s) } else { 0.0 }),
        };
        let hit = figure.hits.iter().rfind(|hit| hit.strike.figure == number).filter(|hit| hit.was_standing);
        let flinch = hit.map_or(0.0, |hit| (-(now_s - hit.time_s) as f32 / FLINCH_S).exp());
        let flinch = if flinch < 0.01 || settings.reduce_motion { 0.0 } else { flinch };
        let nod = if hit.is_some_and(|hit| hit.strike.zone == Zone::Head) { flinch } else { 0.2 * flinch };
        let side = hit.map_or(1.0, |hit| hit.strike.point.x_m.signum() as f32);
        Some(Self { x_m: x_m as f32, flinch, nod, down: down as f32, side })
    }

    fn place(&self, limb: Limb) -> Option<Transform> {
        let Self { x_m, flinch, nod, down, side } = *self;
        let stand = Transform::from_xyz(x_m, 0.0, OUT_M);
        let legs = stand * about(vec3(0.25 * side, FEET_M, 0.0), Quat::from_rotation_z(-side * TOPPLE_RAD * down));
        let lean = side * (0.9 * down * (1.0 - down) - 0.08 * down - 0.05 * flinch);
        let trunk =
            legs * about(Vec3::Y * HIP_M, Quat::from_euler(EulerRot::YXZ, side * TWIST_RAD * flinch, 0.0, lean));
        Some(match limb {
            Limb::Zones => return None,
            Limb::Plinth => stand,
            Limb::Legs => legs,
            Limb::Trunk => trunk,
            Limb::Head => trunk * about(Vec3::Y * NECK_M, Quat::from_euler(EulerRot::YXZ, 0.0, -NOD_RAD * nod, lean)),
            Limb::Arm(arm) => {
                let fling = arm * (0.3 * flinch + 3.6 * down * (1.0 - down));
                trunk * about(SHOULDER.with_x(arm * SHOULDER.x), Quat::from_rotation_z(fling))
            }
        })
    }

    fn glow(&self, limb: Limb) -> f32 {
        match limb {
            Limb::Head => GLOW * self.nod,
            Limb::Trunk | Limb::Arm(_) if self.nod < self.flinch => GLOW * self.flinch,
            _ => 0.0,
        }
    }
}
