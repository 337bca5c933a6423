//! The ground, the berms and their pines, around a firing line at the origin. The wall is toward −z.

use bevy::{math::vec3, prelude::*};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    sky::{HORIZON_M, around},
    solid::Solid,
};
use crate::report::palette::Colour;

pub(super) const DIRT: Colour = Colour(0xb4, 0x9c, 0x76);
pub(super) const TIMBER: Colour = Colour(0x8a, 0x62, 0x3c);
/// Cooler than the dirt, so that a hand stands out against it.
const PLAIN: Colour = Colour(0x8e, 0x98, 0xa0);
const GRASS: Colour = Colour(0x6c, 0x8c, 0x44);
const ROCK: Colour = Colour(0x92, 0x8e, 0x88);
const PINE: Colour = Colour(0x30, 0x62, 0x42);
const SEED: u64 = 5;

/// The ground is cut across at these distances ahead of the firing line.
const ROWS_M: [f32; 24] = [
    -14.0, -6.0, 0.0, 4.0, 6.0, 8.0, 11.0, 14.0, 18.0, 23.0, 30.0, 40.0, 50.0, 65.0, 80.0, 100.0, 130.0, 170.0, 230.0,
    320.0, 450.0, 620.0, 850.0, 1200.0,
];
/// The yard of bare earth ends here, and the lane goes on as mown grass.
const YARD_M: f32 = 30.0;
const LANE_COLUMNS: u8 = 8;
/// From the foot of a berm to its back: how far out, and how high, as shares of its height.
const BERM_PROFILE: [(f32, f32); 5] = [(0.0, 0.0), (0.6, 0.5), (1.4, 1.0), (3.0, 1.0), (5.0, -0.05)];

/// The berms stand clear of the widest wall, whose half width is half its distance.
fn berm_foot_m(ahead_m: f32) -> f32 {
    (5.0 + 0.6 * ahead_m).max(12.0)
}

/// They rise with the distance, so that they frame a far wall as well as a near one.
fn berm_height_m(ahead_m: f32) -> f32 {
    2.4 + 0.075 * ahead_m.max(0.0)
}

/// A little lighter or darker, so that neighbouring facets can be told apart.
pub(super) fn varied(Colour(red, green, blue): Colour, by: i8, rng: &mut Xoshiro256PlusPlus) -> Colour {
    let shift = rng.random_range(-by..=by);
    Colour(red.saturating_add_signed(shift), green.saturating_add_signed(shift), blue.saturating_add_signed(shift))
}

/// Two triangles between each four neighbours in a grid of points.
fn facets(solid: &mut Solid, rows: &[Vec<Vec3>], mut paint: impl FnMut(Vec3) -> Colour) {
    for pair in rows.windows(2) {
        for (near, far) in pair[0].windows(2).zip(pair[1].windows(2)) {
            for corners in [[near[0], near[1], far[1]], [near[0], far[1], far[0]]] {
                let middle = corners.iter().sum::<Vec3>() / 3.0;
                solid.face(&corners, middle - Vec3::Y, paint(middle));
            }
        }
    }
}

pub(super) fn add(solid: &mut Solid, pines: usize) {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(SEED);
    for index in 0..pines {
        // Most stand near, where they are seen best.
        let ahead_m =
            if index % 8 < 2 { rng.random_range(-12.0..24.0) } else { 24.0 + 240.0 * rng.random::<f32>().powi(2) };
        let (side, height_m) = (if index % 2 == 0 { -1.0 } else { 1.0 }, berm_height_m(ahead_m));
        let out = rng.random_range(0.3..2.6_f32);
        let foot =
            vec3(side * (berm_foot_m(ahead_m) + out * height_m), (0.7 * out).min(0.9) * height_m - 0.4, -ahead_m);
        pine(solid, foot, rng.random_range(5.5..9.5) + 0.03 * ahead_m, varied(PINE, 12, rng));
    }
    lane(solid, rng);
    for side in [-1.0, 1.0] {
        berm(solid, side, rng);
    }
    open_country(solid, 10.0, GRASS);
}

/// Bare ground, with nothing on it.
pub(super) fn add_plain(solid: &mut Solid) {
    open_country(solid, 0.01, PLAIN);
}

/// It is in rings, so that its haze can thicken with the distance.
pub(super) fn open_country(solid: &mut Solid, from_m: f32, paint: Colour) {
    for radii_m in [from_m, 150.0, 1_500.0, HORIZON_M].windows(2) {
        for side in (0..8_u8).map(f32::from) {
            let corner = |side: f32, radius_m: f32| around(side / 8.0, radius_m, -0.1 - 0.001 * radius_m);
            let corners = [(side, radii_m[0]), (side + 1.0, radii_m[0]), (side + 1.0, radii_m[1]), (side, radii_m[1])];
            solid.face(&corners.map(|(side, radius_m)| corner(side, radius_m)), Vec3::NEG_Y * HORIZON_M, paint);
        }
    }
}

fn lane(solid: &mut Solid, rng: &mut Xoshiro256PlusPlus) {
    let mut row = |ahead_m: f32| {
        let point = |column: u8| {
            let is_inner = column > 0 && column < LANE_COLUMNS;
            let shift = if is_inner { rng.random_range(-0.35..0.35) } else { 0.0 };
            let across = 2.0 * (f32::from(column) + shift) / f32::from(LANE_COLUMNS) - 1.0;
            vec3(across * berm_foot_m(ahead_m), 0.0, -ahead_m)
        };
        (0..=LANE_COLUMNS).map(point).collect()
    };
    let rows: Vec<Vec<Vec3>> = ROWS_M.map(&mut row).into();
    facets(solid, &rows, |at| if -at.z < YARD_M { varied(DIRT, 3, rng) } else { varied(GRASS, 6, rng) });
}

fn berm(solid: &mut Solid, side: f32, rng: &mut Xoshiro256PlusPlus) {
    let mut row = |ahead_m: f32| {
        let (foot_m, height_m) = (berm_foot_m(ahead_m), berm_height_m(ahead_m));
        let point = |(out, up): (f32, f32)| {
            let (out, up) = (out * rng.random_range(0.8..1.2), up * rng.random_range(0.85..1.15));
            vec3(side * (foot_m + out * height_m), up * height_m, -ahead_m)
        };
        BERM_PROFILE.map(point).into()
    };
    let rows: Vec<Vec<Vec3>> = ROWS_M.map(&mut row).into();
    facets(solid, &rows, |_| if rng.random_ratio(1, 7) { varied(ROCK, 8, rng) } else { varied(GRASS, 9, rng) });
}

fn pine(solid: &mut Solid, foot: Vec3, height_m: f32, paint: Colour) {
    const SIDES: u8 = 6;
    solid.revolve([foot, foot + Vec3::Y * height_m], &[(0.0, 0.03 * height_m), (0.25, 0.02 * height_m)], 4, TIMBER);
    for (from, to, radius) in [(0.16, 0.62, 0.25), (0.4, 0.82, 0.19), (0.63, 1.0, 0.13)] {
        let rim = |side: u8| foot + around(f32::from(side) / f32::from(SIDES) + from, radius, from) * height_m;
        for side in 0..SIDES {
            solid.face(&[rim(side), rim(side + 1), foot + Vec3::Y * to * height_m], foot, paint);
        }
    }
}
