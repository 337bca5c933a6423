//! The meshes of the place: sky, land, the wall, the firing line and the shooter.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    colour,
    site::Site,
    solid::{HAZE, Solid},
};
use crate::{
    report::palette::Colour,
    sim::{STANDING_EYE_M, eye_height_m},
    weapon::Stance,
};

const HORIZON_M: f32 = 30_000.0;
const CONCRETE: Colour = Colour(0x9c, 0x9a, 0x94);
const TIMBER: Colour = Colour(0x8a, 0x66, 0x42);
const SHADOW: Colour = Colour(0x3c, 0x52, 0x30);
/// Fixed seeds, so that the place looks the same every time.
const SKY_SEED: u64 = 3;
const TREE_SEED: u64 = 5;
const SKY_SIDES: u8 = 24;
const GROUND_SIDES: u8 = 8;
const HILL_PEAKS: usize = 70;
const CLOUDS: u8 = 22;

/// A point on a circle around the origin, this many turns clockwise from the direction of the wall.
fn around(turns: f32, radius: f32, height: f32) -> Vec3 {
    vec3((TAU * turns).sin() * radius, height, -(TAU * turns).cos() * radius)
}

pub(super) fn sky() -> Solid {
    let mut solid = Solid::default();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(SKY_SEED);
    let bands = [
        (-3.0, HAZE),
        (1.0, HAZE),
        (9.0, Colour(0x9f, 0xc3, 0xe6)),
        (28.0, Colour(0x66, 0x9f, 0xdb)),
        (90.0, Colour(0x37, 0x6c, 0xb8)),
    ];
    for (pair, side) in bands.windows(2).flat_map(|pair| (0..SKY_SIDES).map(move |side| (pair, f32::from(side)))) {
        let corner = |side: f32, (elevation_deg, paint): (f32, Colour)| {
            let (sin, cos) = elevation_deg.to_radians().sin_cos();
            (around(side / f32::from(SKY_SIDES), HORIZON_M * cos, HORIZON_M * sin), colour(paint, 0.0))
        };
        solid.glow(&[
            corner(side, pair[0]),
            corner(side + 1.0, pair[0]),
            corner(side + 1.0, pair[1]),
            corner(side, pair[1]),
        ]);
    }
    // Two ranges of hills, beyond the longest lane.
    for (radius, tallest, paint) in
        [(11_000.0, 1_700.0, Colour(0x93, 0xab, 0xc2)), (6_000.0, 520.0, Colour(0x72, 0x93, 0x8f))]
    {
        let heights: Vec<f32> = (0..HILL_PEAKS).map(|_| tallest * rng.random_range(0.45..1.0)).collect();
        for index in 0..heights.len() {
            let corner = |index: usize, up: f32| {
                (
                    around(index as f32 / HILL_PEAKS as f32, radius, up * heights[index % HILL_PEAKS]),
                    colour(HAZE, 0.0).mix(&colour(paint, 0.0), 0.45 + 0.55 * up),
                )
            };
            solid.glow(&[corner(index, 0.0), corner(index + 1, 0.0), corner(index + 1, 1.0), corner(index, 1.0)]);
        }
    }
    for cloud in 0..CLOUDS {
        let turns = (f32::from(cloud) + rng.random::<f32>()) / f32::from(CLOUDS);
        let height = rng.random_range(4_000.0..13_000.0);
        for puff in [-1.0_f32, 0.0, 1.0] {
            let size = rng.random_range(0.7..1.1) * (1.0 - 0.35 * puff.abs());
            let corner = |step: u8| {
                let (sin, cos) = (TAU * f32::from(step) / 20.0).sin_cos();
                let at = around(
                    turns + 0.008 * puff + 0.009 * size * cos,
                    20_000.0 + 50.0 * puff,
                    height + 700.0 * size * sin,
                );
                (at, colour(Colour(0xd3, 0xe0, 0xef), 0.0).mix(&LinearRgba::WHITE.with_alpha(0.0), sin))
            };
            solid.glow(&(0..=10).map(corner).collect::<Vec<_>>());
        }
    }
    solid
}

/// Rings around the shooter, so that no triangle is too long for its depth to be exact.
pub(super) fn ground(site: &Site) -> Solid {
    let mut solid = Solid::default();
    let grass = colour(Colour(0x69, 0x84, 0x48), 1.0);
    for (radii, side) in [0.0, 40.0, 600.0, HORIZON_M]
        .windows(2)
        .flat_map(|radii| (0..GROUND_SIDES).map(move |side| (radii, f32::from(side))))
    {
        let corner = |side: f32, radius| {
            (around(side / f32::from(GROUND_SIDES), radius, 0.0) + Vec3::Z * site.firing_line_m as f32, grass)
        };
        solid.glow(&[
            corner(side, radii[0]),
            corner(side + 1.0, radii[0]),
            corner(side + 1.0, radii[1]),
            corner(side, radii[1]),
        ]);
    }
    solid
}

fn wall_extent(site: &Site) -> (f32, f32) {
    (site.wall.half_width_m as f32, (site.wall.top_m + STANDING_EYE_M) as f32)
}

/// It is dark, and takes almost no haze, so that every mark on it can be read at any distance.
pub(super) fn wall_face(site: &Site) -> Solid {
    let mut solid = Solid::default();
    let (side, top) = wall_extent(site);
    let [low, high] = [Colour(0x22, 0x29, 0x33), Colour(0x2c, 0x37, 0x47)].map(|paint| colour(paint, 0.03));
    solid.glow(&[
        (vec3(-side, 0.0, 0.0), low),
        (vec3(side, 0.0, 0.0), low),
        (vec3(side, top, 0.0), high),
        (vec3(-side, top, 0.0), high),
    ]);
    solid
}

fn shadow(solid: &mut Solid, at: Vec3, radius: f32, paint: Colour) {
    let corner = |step: u8| {
        (at + around(-f32::from(step) / 8.0, radius, 0.012) + vec3(0.5, 0.0, -0.45) * radius, colour(paint, 1.0))
    };
    solid.glow(&(0..8).map(corner).collect::<Vec<_>>());
}

/// The wall's frame, the distance boards and the trees.
pub(super) fn landscape(site: &Site, trees: usize) -> Solid {
    let mut solid = Solid::default();
    let (side, top) = wall_extent(site);
    let station = site.firing_line_m as f32;
    let beam = 0.035 * side;
    for x in [-side - beam / 2.0, side + beam / 2.0] {
        solid.block(vec3(x, top / 2.0, 0.0), vec3(beam, top, 2.0 * beam), CONCRETE);
    }
    solid.block(vec3(0.0, top + beam / 2.0, 0.0), vec3(2.0 * (side + beam), beam, 2.0 * beam), CONCRETE);
    solid.face(
        &[(-side, 0.0), (side, 0.0), (side, top), (-side, top)].map(|(x, y)| vec3(x, y, -beam)),
        Vec3::Z,
        CONCRETE,
    );
    for (_, centre, height) in site.boards() {
        solid.block(centre, vec3(2.5 * height, height, 0.04), Colour(0xff, 0xf6, 0xe0));
        for x in [-height, height] {
            solid.block(
                vec3(centre.x + x, centre.y / 2.0, centre.z - 0.1 * height),
                vec3(0.12 * height, centre.y, 0.12 * height),
                TIMBER,
            );
        }
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(TREE_SEED);
    for index in 0..trees {
        // Half of them stand just to either side of the wall as the shooter sees it, and none in front of it.
        let turns = if index % 2 == 0 { rng.random_range(0.088..0.14) } else { rng.random_range(0.14..0.42) };
        // The distance boards are on the left, and the trees there stay behind them.
        let nearest = if index % 4 == 2 && turns < 0.11 { 45.0 + station } else { 45.0 };
        let reach = nearest + rng.random::<f32>().powi(2) * (160.0 + station);
        let foot = around(if index % 4 < 2 { turns } else { -turns }, reach, 0.0) + Vec3::Z * station;
        let height = rng.random_range(6.0..12.0);
        let shade = rng.random_range(0..24);
        solid.turned([foot, foot + Vec3::Y * height], &[(0.0, 0.22), (0.3, 0.16)], 4, TIMBER);
        for (from, to, radius) in [(0.16, 0.7, 0.24), (0.46, 1.0, 0.17)] {
            solid.turned(
                [foot, foot + Vec3::Y * height],
                &[(from, radius * height), (to, 0.02)],
                7,
                Colour(0x30 + shade, 0x5a + shade, 0x3a),
            );
        }
        shadow(&mut solid, foot, 0.25 * height, SHADOW);
    }
    solid
}

/// Things within a few steps, which make a change of stance or a walk visible.
pub(super) fn firing_line(station: f32) -> Solid {
    let mut solid = Solid::default();
    let at = |x: f32, y: f32, ahead: f32| vec3(x, y, station - ahead);
    let has_room = |ahead: f32| ahead + 1.0 < station;
    let edge = 2.9_f32.min(station - 0.1);
    // The concrete pad, its yellow line and its joints.
    solid.block(at(0.0, 0.0, edge - 3.0), vec3(14.0, 0.04, 6.0), Colour(0x82, 0x81, 0x7d));
    solid.block(at(0.0, 0.0, edge - 0.2), vec3(14.0, 0.045, 0.09), Colour(0xd8, 0xb4, 0x3c));
    for joint in (-5_i8..5).map(|joint| 1.2 * f32::from(joint) + 0.6) {
        solid.block(at(joint, 0.0, edge - 3.0), vec3(0.014, 0.042, 6.0), Colour(0x5e, 0x5e, 0x5c));
    }
    // A mat to lie on, and spent cartridge cases.
    solid.block(at(0.0, 0.0, edge - 3.4), vec3(0.8, 0.06, 3.0), Colour(0x4c, 0x58, 0x48));
    for case in (0..14_u8).map(f32::from) {
        let sin = (2.4 * case).sin();
        let cos = (2.4 * case).cos();
        let from = at(0.75 * sin, 0.036, edge - 2.0 + 0.11 * case);
        solid.turned(
            [from, from + vec3(cos, 0.0, sin) * 0.04],
            &[(0.0, 0.006), (1.0, 0.005)],
            5,
            Colour(0xe0, 0xb0, 0x4c),
        );
    }
    // Three rows of four sandbags to either side.
    if has_room(3.3) {
        for side in [-1.0_f32, 1.0] {
            for row in 0..3_u8 {
                for bag in 0..4_u8 {
                    let x = side * (1.75 + 0.5 * f32::from(bag) + 0.22 * f32::from(row));
                    let y = 0.1 + 0.17 * f32::from(row);
                    let shade = 6 * ((bag + 2 * row) % 3);
                    let paint = Colour(0xa8 + shade, 0x96 + shade, 0x6e + shade);
                    solid.blob(at(x, y, 3.3), at(x + side * 0.53, y, 3.32), 0.125, paint);
                }
            }
        }
    }
    // Oil drums.
    for (x, ahead, paint) in [
        (4.4, 7.5, Colour(0xb0, 0x4a, 0x36)),
        (5.1, 8.1, Colour(0x3e, 0x68, 0x8c)),
        (-7.5, 6.0, Colour(0xb0, 0x4a, 0x36)),
    ] {
        if has_room(ahead) {
            let ends = [at(x, 0.0, ahead), at(x, 0.9, ahead)];
            solid.turned(ends, &[(0.0, 0.29), (1.0, 0.29)], 14, paint);
            for hoop in [0.3, 0.66, 0.97] {
                solid.turned(ends, &[(hoop, 0.305), (hoop + 0.04, 0.305)], 14, paint);
            }
            shadow(&mut solid, ends[0], 0.42, SHADOW);
        }
    }
    // Crates.
    for (x, y, ahead) in [(7.2, 0.4, 13.0), (8.1, 0.4, 12.8), (7.6, 1.2, 13.0), (-6.0, 0.4, 4.5)]
        .into_iter()
        .filter(|place| has_room(place.2))
    {
        solid.block(at(x, y, ahead), Vec3::splat(0.78), Colour(0xa8, 0x82, 0x52));
        for rim in [-0.34, 0.34] {
            solid.block(at(x, y + rim, ahead), vec3(0.83, 0.12, 0.83), TIMBER);
        }
        shadow(&mut solid, at(x, 0.0, ahead), 0.65, SHADOW);
    }
    // Marker posts down the lane, every 5 m.
    for ahead in (1..=20_u8).map(|post| 5.0 * f32::from(post)).filter(|ahead| has_room(*ahead)) {
        for x in [-2.3, 2.3] {
            solid.block(at(x, 0.13, ahead), vec3(0.07, 0.26, 0.07), Colour(0xf0, 0xea, 0xdc));
        }
    }
    solid
}

/// A plain figure with its eye above the origin, facing −z.
pub(super) fn shooter(stance: Stance) -> Solid {
    let mut solid = Solid::default();
    let eye = eye_height_m(stance) as f32;
    let cloth = Colour(0x9f, 0xb0, 0x8a);
    let skin = Colour(0xe0, 0xb8, 0x98);
    // The height and the distance behind the eye of the hip, then of each knee and foot.
    let (hip, legs) = match stance {
        Stance::Stand => ((0.92, 0.12), [[(0.5, -0.04), (0.0, -0.08)], [(0.5, 0.2), (0.0, 0.36)]]),
        Stance::Crouch => ((0.36, 0.26), [[(0.5, -0.16), (0.0, -0.16)], [(0.08, 0.0), (0.08, 0.48)]]),
        Stance::Prone => ((0.14, 0.8), [[(0.1, 1.2), (0.08, 1.65)]; 2]),
    };
    let neck = vec3(0.0, eye - 0.13, 0.12);
    let joint = |x: f32, (y, z): (f32, f32)| vec3(x, y, z);
    solid.blob(vec3(0.0, eye - 0.13, 0.09), vec3(0.0, eye + 0.12, 0.09), 0.11, skin);
    solid.blob(neck, joint(0.0, hip), 0.18, cloth);
    for (x, [knee, foot]) in [-0.11, 0.11].into_iter().zip(legs) {
        solid.blob(joint(x, hip), joint(x, knee), 0.1, cloth);
        solid.blob(joint(x, knee), joint(x, foot), 0.08, cloth);
        solid.blob(neck + vec3(1.7 * x, -0.08, 0.0), vec3(0.05, eye - 0.14, -0.25 + x), 0.06, cloth);
    }
    solid.block(vec3(0.05, eye - 0.07, -0.3), vec3(0.05, 0.08, 0.8), Colour(0x70, 0x76, 0x80));
    solid
}
