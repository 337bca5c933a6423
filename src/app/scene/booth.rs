//! The booth and the things in the yard, around a firing line at the origin. They make a change of stance or a walk
//! visible. None stands between the shooter and the wall, however far away that is.

use bevy::{math::vec3, prelude::*};

use super::{
    land::{DIRT, TIMBER},
    solid::Solid,
};
use crate::report::palette::Colour;

pub(super) const CONCRETE: Colour = Colour(0xaa, 0xa8, 0xa2);
pub(super) const WARNING: Colour = Colour(0xf0, 0xbc, 0x34);
const PAD: Colour = Colour(0x94, 0x94, 0x92);
const RUST: Colour = Colour(0xc0, 0x54, 0x38);
const TEAL: Colour = Colour(0x34, 0x7c, 0x98);
const IRON: Colour = Colour(0x40, 0x46, 0x4e);
const WHITEWASH: Colour = Colour(0xf0, 0xea, 0xdc);

/// The concrete pad reaches this far ahead, and stands this high.
const PAD_M: f32 = 4.9;
const PAD_Y: f32 = 0.03;
/// Paint and shadows lie this far above what they are on.
const LIFT_M: f32 = 0.006;

pub(super) fn at(x: f32, y: f32, ahead: f32) -> Vec3 {
    vec3(x, y, -ahead)
}

/// A level rectangle.
pub(super) fn patch(solid: &mut Solid, (left, right): (f32, f32), (near, far): (f32, f32), y: f32, paint: Colour) {
    let corners = [(left, near), (right, near), (right, far), (left, far)].map(|(x, ahead)| at(x, y, ahead));
    solid.face(&corners, corners[0] - Vec3::Y, paint);
}

pub(super) fn add(solid: &mut Solid) {
    roof(solid);
    for side in [-1.0, 1.0] {
        solid.casting_shadow(PAD, PAD_Y + LIFT_M, |solid| sandbags(solid, side));
    }
    let mut in_yard = |build: &dyn Fn(&mut Solid)| solid.casting_shadow(DIRT, 2.0 * LIFT_M, build);
    in_yard(&|solid| container(solid, at(10.4, 0.0, 11.6), TEAL));
    in_yard(&|solid| container(solid, at(15.0, 0.0, 19.0), RUST));
    in_yard(&|solid| tower(solid, at(-13.6, 0.0, 17.0)));
    for (x, ahead, paint) in [(4.9, 6.6, RUST), (5.6, 6.9, WARNING), (5.4, 6.1, TEAL), (-9.6, 11.5, TEAL)] {
        in_yard(&|solid| drum(solid, at(x, 0.0, ahead), paint));
    }
    for (x, y, ahead) in [(-6.2, 0.0, 7.4), (-7.15, 0.0, 7.6), (-6.6, 0.85, 7.5), (7.6, 0.0, 8.2)] {
        in_yard(&|solid| wooden_crate(solid, at(x, y, ahead)));
    }
    for (x, ahead) in [(-8.4, 10.4), (-10.6, 13.6)] {
        in_yard(&|solid| barrier(solid, at(x, 0.0, ahead)));
    }
    // Marker posts down the lane, every 5 m.
    for ahead in (2..=20_u8).map(|post| 5.0 * f32::from(post) + 0.1) {
        for x in [-2.3, 2.3] {
            solid.stack(at(x, 0.0, ahead), &[[0.0, 0.07, 0.07], [0.22, 0.05, 0.05]], WHITEWASH);
        }
    }
    floor(solid);
}

fn floor(solid: &mut Solid) {
    patch(solid, (-8.0, 8.0), (PAD_M - 0.26, PAD_M - 0.12), PAD_Y + 2.0 * LIFT_M, WARNING);
    for x in [-4.5, -1.5, 1.5, 4.5] {
        patch(solid, (x - 0.008, x + 0.008), (-4.0, PAD_M), PAD_Y + 1.5 * LIFT_M, IRON);
    }
    patch(solid, (-0.42, 0.42), (-1.9, 0.9), PAD_Y + 3.0 * LIFT_M, Colour(0x44, 0x50, 0x3e));
    solid.block(at(0.0, 0.0, PAD_M / 2.0 - 2.0), vec3(16.0, 2.0 * PAD_Y, PAD_M + 4.0), PAD);
    // Wheel ruts lead the eye down the yard.
    for x in [-0.85, 0.85] {
        patch(solid, (x - 0.16, x + 0.16), (PAD_M, 30.0), LIFT_M, Colour(0xa8, 0x90, 0x6c));
    }
}

/// Open slats, whose shadows stripe the pad. It ends short, so that the top of the wall stays in sight.
fn roof(solid: &mut Solid) {
    const HEIGHT_M: f32 = 3.1;
    let mut timber =
        |centre, size| solid.casting_shadow(PAD, PAD_Y + LIFT_M, |solid| solid.block(centre, size, TIMBER));
    for x in [-5.2, -2.0, 2.0, 5.2] {
        for ahead in [-2.6, 0.7] {
            timber(at(x, HEIGHT_M / 2.0, ahead), vec3(0.16, HEIGHT_M, 0.16));
        }
        timber(at(x, HEIGHT_M - 0.1, -0.9), vec3(0.14, 0.2, 3.9));
    }
    for slat in (0..8_u8).map(f32::from) {
        timber(at(-0.6, HEIGHT_M + 0.02, 0.9 - 0.5 * slat), vec3(11.8, 0.04, 0.24));
    }
}

fn sandbags(solid: &mut Solid, side: f32) {
    for row in 0..3_u8 {
        for bag in 0..4 - row / 2 {
            let (x, y) = (side * (2.4 + 0.5 * f32::from(bag) + 0.22 * f32::from(row)), 0.12 + 0.17 * f32::from(row));
            let shade = 7 * ((bag + 2 * row) % 3);
            let paint = Colour(0x8c + shade, 0x86 + shade, 0x5c + shade);
            solid.blob(at(x, y, 3.8), at(x + side * 0.53, y, 3.82), 0.13, paint);
        }
    }
}

fn container(solid: &mut Solid, foot: Vec3, paint: Colour) {
    let size = vec3(2.4, 2.6, 6.0);
    let centre = foot + Vec3::Y * size.y / 2.0;
    solid.block(centre, size - 0.1, paint);
    for rib in (0..=10_u8).map(|rib| f32::from(rib) / 10.0 - 0.5) {
        solid.block(centre + Vec3::Z * rib * (size.z - 0.2), size.with_z(0.2), paint);
    }
    for y in [0.08, size.y - 0.06] {
        solid.block(foot + Vec3::Y * y, (size + 0.04).with_y(0.16), paint);
    }
    for x in [-0.7, -0.15, 0.15, 0.7] {
        solid.block(centre + vec3(x, 0.0, size.z / 2.0), vec3(0.04, size.y - 0.2, 0.1), CONCRETE);
    }
}

fn tower(solid: &mut Solid, foot: Vec3) {
    const FLOOR_M: f32 = 4.2;
    let leg = |x: f32, z: f32, y: f32| foot + vec3(x, 0.0, z) * (1.25 - 0.09 * y) + Vec3::Y * y;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
    for pair in corners.windows(2) {
        let ((x, z), (next_x, next_z)) = (pair[0], pair[1]);
        let mut pole = |ends, radius| solid.revolve(ends, &[(0.0, radius), (1.0, radius)], 5, TIMBER);
        pole([leg(x, z, 0.0), leg(x, z, FLOOR_M + 2.0)], 0.09);
        pole([leg(x, z, 0.3), leg(next_x, next_z, FLOOR_M)], 0.05);
        pole([leg(x, z, FLOOR_M), leg(next_x, next_z, 0.3)], 0.05);
    }
    solid.stack(foot, &[[FLOOR_M, 2.2, 2.2], [FLOOR_M + 0.95, 2.3, 2.3]], WHITEWASH);
    solid.stack(foot, &[[FLOOR_M + 1.9, 3.0, 3.0], [FLOOR_M + 2.8, 0.1, 0.1]], RUST);
}

fn drum(solid: &mut Solid, foot: Vec3, paint: Colour) {
    let ends = [foot, foot + Vec3::Y * 0.9];
    solid.turned(ends, &[(0.0, 0.29), (1.0, 0.29)], 12, paint);
    for hoop in [0.3, 0.64, 0.96] {
        solid.revolve(ends, &[(hoop, 0.29), (hoop + 0.025, 0.31), (hoop + 0.05, 0.29)], 12, paint);
    }
}

fn wooden_crate(solid: &mut Solid, foot: Vec3) {
    solid.block(foot + Vec3::Y * 0.42, Vec3::splat(0.8), Colour(0xc0, 0x96, 0x5c));
    for y in [0.05, 0.8] {
        solid.block(foot + Vec3::Y * y, vec3(0.87, 0.1, 0.87), TIMBER);
    }
    for (x, z) in [(-0.38, 0.38), (0.38, 0.38), (-0.38, -0.38), (0.38, -0.38)] {
        solid.block(foot + vec3(x, 0.42, z), vec3(0.1, 0.8, 0.1), TIMBER);
    }
}

fn barrier(solid: &mut Solid, foot: Vec3) {
    solid.stack(foot, &[[0.0, 2.2, 0.6], [0.15, 2.2, 0.6], [0.4, 2.2, 0.26]], CONCRETE);
    solid.stack(foot, &[[0.4, 2.2, 0.26], [0.95, 2.2, 0.18]], CONCRETE);
    solid.block(foot + Vec3::Y * 0.75, vec3(2.21, 0.14, 0.23), WARNING);
}
