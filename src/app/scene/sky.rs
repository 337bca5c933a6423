//! What lies beyond the longest lane: mountains, clouds and the sky.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{colour, solid::Solid};
use crate::report::palette::Colour;

pub(super) const HAZE: Colour = Colour(0xd2, 0xdf, 0xe8);
pub(super) const HORIZON_M: f32 = 30_000.0;
/// A fixed seed, so that the place looks the same every time.
const SEED: u64 = 3;
const SKY_SIDES: u8 = 16;
const CLOUDS: u8 = 20;
/// Each band's elevation in degrees, and its colour there.
const BANDS: [(f32, Colour); 5] = [
    (-1.0, HAZE),
    (4.0, Colour(0xc6, 0xdb, 0xec)),
    (14.0, Colour(0x92, 0xbe, 0xe8)),
    (30.0, Colour(0x5a, 0x98, 0xdc)),
    (90.0, Colour(0x30, 0x64, 0xb8)),
];
const SNOW: [Colour; 2] = [Colour(0xf6, 0xf6, 0xf4), Colour(0xc4, 0xd4, 0xe8)];

/// A ring of peaks.
struct Range {
    radius_m: f32,
    tallest_m: f32,
    peaks: u8,
    /// The side in the sun, and the one in the shade.
    rock: [Colour; 2],
    snow_line_m: f32,
}

const RANGES: [Range; 2] = [
    Range {
        radius_m: 6_000.0,
        tallest_m: 900.0,
        peaks: 30,
        rock: [Colour(0x7e, 0xa0, 0x94), Colour(0x66, 0x8a, 0x8c)],
        snow_line_m: f32::MAX,
    },
    Range {
        radius_m: 12_000.0,
        tallest_m: 3_500.0,
        peaks: 22,
        rock: [Colour(0xa2, 0xb0, 0xc4), Colour(0x7e, 0x96, 0xb8)],
        snow_line_m: 2_100.0,
    },
];

/// A point on a circle around the origin, this many turns clockwise from the direction of the wall.
pub(super) fn around(turns: f32, radius: f32, height: f32) -> Vec3 {
    vec3((TAU * turns).sin() * radius, height, -(TAU * turns).cos() * radius)
}

pub(super) fn add_skyline(solid: &mut Solid) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(SEED);
    for range in &RANGES {
        mountains(solid, range, &mut rng);
    }
    clouds(solid, &mut rng);
}

pub(super) fn add_dome(solid: &mut Solid) {
    for pair in BANDS.windows(2) {
        for side in 0..SKY_SIDES {
            let corner = |side: u8, (elevation_deg, paint): (f32, Colour)| {
                let (sin, cos) = elevation_deg.to_radians().sin_cos();
                (around(f32::from(side) / f32::from(SKY_SIDES), HORIZON_M * cos, HORIZON_M * sin), colour(paint, 0.0))
            };
            let next = side + 1;
            solid.glow(&[corner(side, pair[0]), corner(next, pair[0]), corner(next, pair[1]), corner(side, pair[1])]);
        }
    }
}

/// Each peak is two faces that meet in a ridge, and fade into the haze at their feet.
fn mountains(solid: &mut Solid, range: &Range, rng: &mut Xoshiro256PlusPlus) {
    let width = 1.0 / f32::from(range.peaks);
    for peak in 0..range.peaks {
        let turns = (f32::from(peak) + rng.random_range(0.2..0.8)) * width;
        let radius_m = range.radius_m * rng.random_range(0.9..1.1);
        let top = around(turns, radius_m, range.tallest_m * rng.random_range(0.55..1.0));
        let ridge = around(turns + rng.random_range(-0.3..0.5) * width, 0.8 * radius_m, 0.0);
        let [left, right] = [-1.25, 1.25].map(|side| around(turns + side * width, radius_m, 0.0));
        let snow_share = (1.0 - range.snow_line_m / top.y).max(0.0);
        // The snow reaches further down the ridge than down the flanks.
        let snow_edge = |foot: Vec3| top.lerp(foot, snow_share * if foot == ridge { 1.3 } else { 0.8 });
        for (side, [from, to]) in [[left, ridge], [ridge, right]].into_iter().enumerate() {
            let (rock, snow) = (colour(range.rock[side], 0.0), colour(SNOW[side], 0.0));
            let misty = rock.mix(&colour(HAZE, 0.0), 0.6);
            solid.glow(&[(from, misty), (to, misty), (snow_edge(to), rock), (snow_edge(from), rock)]);
            if snow_share > 0.0 {
                solid.glow(&[(snow_edge(from), snow), (snow_edge(to), snow), (top, snow)]);
            }
        }
    }
}

fn clouds(solid: &mut Solid, rng: &mut Xoshiro256PlusPlus) {
    for cloud in 0..CLOUDS {
        let turns = (f32::from(cloud) + rng.random::<f32>()) / f32::from(CLOUDS);
        let height_m = rng.random_range(6_000.0..12_500.0);
        for puff in [-1.0_f32, 0.0, 1.0] {
            let size = rng.random_range(0.7..1.1) * (1.0 - 0.4 * puff.abs());
            let corner = |step: u8| {
                let (sin, cos) = (TAU * f32::from(step) / 14.0).sin_cos();
                let along = turns + 0.009 * puff + 0.011 * size * cos;
                let at = around(along, 20_000.0 + 200.0 * puff.abs(), height_m + 750.0 * size * sin);
                (at, colour(Colour(0xd6, 0xe2, 0xf0), 0.0).mix(&LinearRgba::WHITE.with_alpha(0.0), sin))
            };
            solid.glow(&(0..=7).map(corner).collect::<Vec<_>>());
        }
    }
}
