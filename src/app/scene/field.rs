//! A school's sports field, around a lamp at the origin. The wall is toward −z, and nothing stands in front of it.

use bevy::{math::vec3, prelude::*};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    booth::{at, patch},
    land::{TIMBER, open_country, varied},
    solid::Solid,
};
use crate::report::palette::Colour;

const LAWN: [Colour; 2] = [Colour(0x62, 0x98, 0x4a), Colour(0x58, 0x8e, 0x44)];
const TRACK: Colour = Colour(0xc0, 0x62, 0x4c);
const CHALK: Colour = Colour(0xf4, 0xf4, 0xee);
const LEAVES: Colour = Colour(0x48, 0x84, 0x48);
const BRICK: Colour = Colour(0xc8, 0x84, 0x64);
const GLASS: Colour = Colour(0x78, 0xa4, 0xc4);
const SEED: u64 = 8;

/// The mown grass reaches this far to each side, and from behind the lamp to this far ahead.
const HALF_WIDTH_M: f32 = 70.0;
const LENGTH_M: (f32, f32) = (-20.0, 130.0);
/// Each stripe of the mower is this deep, so they count off the distance.
const STRIPE_M: f32 = 5.0;
const LANE_M: f32 = 1.22;
/// Chalk lies this far above the track, and the track above the grass.
const LIFT_M: f32 = 0.012;

pub(super) fn add(solid: &mut Solid) {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(SEED);
    let mut on_grass = |build: &mut dyn FnMut(&mut Solid)| solid.casting_shadow(LAWN[0], LIFT_M, build);
    on_grass(&mut |solid| bench(solid, at(6.4, 0.0, 8.5)));
    on_grass(&mut |solid| school(solid, at(-62.0, 0.0, 70.0)));
    for (side, nearest_m) in [(-1.0, 90.0), (1.0, 58.0)] {
        for ahead in (0..6_u8).map(|tree| nearest_m + 9.0 * f32::from(tree)) {
            let foot = at(side * (6.0 + 0.66 * ahead + rng.random_range(0.0..5.0)), 0.0, ahead);
            let (height_m, paint) = (rng.random_range(6.0..9.0) + 0.04 * ahead, varied(LEAVES, 12, rng));
            on_grass(&mut |solid| tree(solid, foot, height_m, paint));
        }
    }
    goal(solid, at(16.5, 0.0, 21.0));
    track(solid);
    for stripe in 0..((LENGTH_M.1 - LENGTH_M.0) / STRIPE_M) as usize {
        let near = LENGTH_M.0 + STRIPE_M * stripe as f32;
        patch(solid, (-HALF_WIDTH_M, HALF_WIDTH_M), (near, near + STRIPE_M), 0.0, LAWN[stripe % 2]);
    }
    open_country(solid, 10.0, LAWN[1]);
}

/// A sprinters' straight of three lanes, which leads to the wall.
fn track(solid: &mut Solid) {
    let along = (-3.0, LENGTH_M.1);
    for x in [-1.5, -0.5, 0.5, 1.5].map(|lanes| lanes * LANE_M) {
        patch(solid, (x - 0.025, x + 0.025), along, 2.0 * LIFT_M, CHALK);
    }
    patch(solid, (-1.5 * LANE_M, 1.5 * LANE_M), (-0.04, 0.04), 2.0 * LIFT_M, CHALK);
    patch(solid, (-1.7 * LANE_M, 1.7 * LANE_M), along, LIFT_M, TRACK);
}

fn goal(solid: &mut Solid, foot: Vec3) {
    for x in [-3.66, 3.66] {
        let top = foot + vec3(x, 2.44, 0.0);
        solid.rod(top.with_y(0.0), top, 0.07, CHALK);
        solid.rod(foot + vec3(x, 0.0, -1.8), top, 0.03, CHALK);
    }
    solid.rod(foot + vec3(-3.72, 2.44, 0.0), foot + vec3(3.72, 2.44, 0.0), 0.07, CHALK);
}

fn bench(solid: &mut Solid, foot: Vec3) {
    solid.block(foot + Vec3::Y * 0.45, vec3(0.45, 0.06, 2.2), TIMBER);
    solid.block(foot + vec3(0.24, 0.75, 0.0), vec3(0.05, 0.3, 2.2), TIMBER);
    for z in [-0.85, 0.85] {
        solid.block(foot + vec3(0.03, 0.22, z), vec3(0.45, 0.44, 0.08), CHALK);
    }
}

fn tree(solid: &mut Solid, foot: Vec3, height_m: f32, paint: Colour) {
    let ends = [foot, foot + Vec3::Y * height_m];
    let of_height = |(share, radius): (f32, f32)| (share, radius * height_m);
    solid.turned(ends, &[(0.28, 0.15), (0.45, 0.33), (0.7, 0.35), (0.9, 0.22), (1.0, 0.06)].map(of_height), 7, paint);
    solid.revolve(ends, &[(0.0, 0.04), (0.3, 0.03)].map(of_height), 5, TIMBER);
}

fn school(solid: &mut Solid, foot: Vec3) {
    for floor in [2.0, 5.4] {
        for x in (-3..=3_i8).map(|window| 3.6 * f32::from(window)) {
            solid.block(foot + vec3(x, floor, 6.0), vec3(2.4, 1.6, 0.2), GLASS);
        }
    }
    solid.stack(foot, &[[0.0, 28.0, 12.0], [7.4, 28.0, 12.0]], BRICK);
    solid.stack(foot, &[[7.4, 29.0, 13.0], [10.0, 24.0, 0.2]], Colour(0x6c, 0x70, 0x7c));
}
