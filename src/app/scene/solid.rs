//! A builder for solid things, which bakes the light into their colours.

use std::f32::consts::TAU;

use bevy::{math::vec3, prelude::*};

use super::{colour, thing::Geometry};
use crate::report::palette::Colour;

/// The direction toward the sun. It is behind the shooter's left shoulder.
pub(super) const SUN: Vec3 = vec3(-0.52, 0.6, 0.61);
const SUN_LIGHT: Vec3 = vec3(1.12, 1.0, 0.82);
const SKY_LIGHT: Vec3 = vec3(0.33, 0.39, 0.5);

/// The weapon has a light of its own, from above, and shines where its normal is halfway between that and the eye.
const KEY: Vec3 = vec3(-0.42, 0.88, 0.22);
const HALFWAY: Vec3 = vec3(-0.52, 0.76, 0.39);
const SHINE: f32 = 0.085;
const SHINE_SHARPNESS: i32 = 9;
/// The muzzle's flash is half as bright this far from it, and this share of it reaches a face that is turned away.
const FLASH_REACH_CM: f32 = 24.0;
const FLASH_BOUNCE: f32 = 0.45;

/// A slab's bevel, as a share of its smallest half extent.
const BEVEL_SHARE: f32 = 0.3;
const ROD_SIDES: u8 = 10;

#[derive(Clone, Copy, Default)]
enum Lighting {
    #[default]
    Outdoors,
    InHand {
        muzzle_cm: Vec3,
    },
}

#[derive(Default)]
pub(super) struct Solid {
    positions: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
    lighting: Lighting,
}

fn daylight(normal: Vec3, sun: Vec3) -> Vec3 {
    // A face that looks up sees more of the sky.
    SKY_LIGHT * (0.85 + 0.3 * normal.y) + SUN_LIGHT * normal.dot(sun).max(0.0)
}

/// The colour of level ground that the sun does not reach.
pub(super) fn in_shade(ground: Colour) -> LinearRgba {
    LinearRgba::from_vec3(colour(ground, 1.0).to_vec3() * daylight(Vec3::Y, Vec3::ZERO))
}

impl Solid {
    /// For a part of a weapon, in centimetres.
    pub fn in_hand(muzzle_cm: Vec3) -> Self {
        Self { lighting: Lighting::InHand { muzzle_cm }, ..default() }
    }

    fn lit(&self, at: Vec3, normal: Vec3, paint: Colour) -> LinearRgba {
        let paint = colour(paint, 1.0).to_vec3();
        match self.lighting {
            Lighting::Outdoors => LinearRgba::from_vec3(paint * daylight(normal, SUN)),
            Lighting::InHand { muzzle_cm } => {
                let shine = SHINE * normal.dot(HALFWAY).max(0.0).powi(SHINE_SHARPNESS);
                let (to_flash, distance_cm) = (muzzle_cm - at).normalize_and_length();
                let flash =
                    (FLASH_BOUNCE + normal.dot(to_flash).max(0.0)) / (1.0 + (distance_cm / FLASH_REACH_CM).powi(2));
                LinearRgba::from_vec3(paint * daylight(normal, KEY) * 1.1 + shine).with_alpha(flash)
            }
        }
    }

    fn vertex(&mut self, at: Vec3, colour: LinearRgba) {
        self.positions.push(at);
        self.colours.push(colour.to_f32_array());
    }

    /// A convex face, anticlockwise, in exactly these colours.
    pub fn glow(&mut self, corners: &[(Vec3, LinearRgba)]) {
        let first = self.positions.len() as u32;
        self.indices.extend((2..corners.len() as u32).flat_map(|last| [first, first + last - 1, first + last]));
        for &(at, colour) in corners {
            self.vertex(at, colour);
        }
    }

    /// A flat, convex face in the light, turned away from `inside`.
    pub fn face(&mut self, corners: &[Vec3], inside: Vec3, paint: Colour) {
        let edges = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
        let normal = edges.sum::<Vec3>().normalize_or_zero();
        let is_outward = normal.dot(corners[0] - inside) >= 0.0;
        let normal = if is_outward { normal } else { -normal };
        let mut corners: Vec<_> = corners.iter().map(|&corner| (corner, self.lit(corner, normal, paint))).collect();
        if !is_outward {
            corners.reverse();
        }
        self.glow(&corners);
    }

    /// Joins convex rings of equally many points into a closed body with flat faces.
    pub fn loft(&mut self, rings: &[Vec<Vec3>], paint: Colour) {
        let count = rings[0].len();
        let middle = rings.iter().flatten().sum::<Vec3>() / (rings.len() * count) as f32;
        for pair in rings.windows(2) {
            for index in 0..count {
                let next = (index + 1) % count;
                self.face(&[pair[0][index], pair[0][next], pair[1][next], pair[1][index]], middle, paint);
            }
        }
        self.face(&rings[0], middle, paint);
        self.face(&rings[rings.len() - 1], middle, paint);
    }

    /// A smooth, round surface through these stations: each a share of the way from `from` to `to`, and a radius.
    /// It faces outward where the shares rise, and inward where they fall.
    pub fn revolve(&mut self, [from, to]: [Vec3; 2], stations: &[(f32, f32)], sides: u8, paint: Colour) {
        let (axis, length) = (to - from).normalize_and_length();
        let (across, sides) = (axis.any_orthonormal_vector(), u32::from(sides));
        for pair in stations.windows(2) {
            let (along, outward) = ((pair[1].0 - pair[0].0) * length, pair[1].1 - pair[0].1);
            let first = self.positions.len() as u32;
            for side in 0..sides {
                let spoke = Quat::from_axis_angle(axis, TAU * side as f32 / sides as f32) * across;
                let normal = (spoke * along - axis * outward).normalize_or_zero();
                for &(share, radius) in pair {
                    let at = from.lerp(to, share) + spoke * radius;
                    self.vertex(at, self.lit(at, normal, paint));
                }
                let (here, next) = (first + 2 * side, first + 2 * ((side + 1) % sides));
                // A cone's tip has no width, and needs only one of the two triangles.
                if pair[0].1 > 0.0 {
                    self.indices.extend([here, next, next + 1]);
                }
                if pair[1].1 > 0.0 {
                    self.indices.extend([here, next + 1, here + 1]);
                }
            }
        }
    }

    /// The same, closed at both ends.
    pub fn turned(&mut self, ends: [Vec3; 2], stations: &[(f32, f32)], sides: u8, paint: Colour) {
        let (first, last) = (stations[0].0, stations[stations.len() - 1].0);
        self.revolve(ends, &[&[(first, 0.0)], stations, &[(last, 0.0)]].concat(), sides, paint);
    }

    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, paint: Colour) {
        self.turned([from, to], &[(0.0, radius), (1.0, radius)], ROD_SIDES, paint);
    }

    /// A rounded limb or bag.
    pub fn blob(&mut self, from: Vec3, to: Vec3, radius: f32, paint: Colour) {
        let stations = [(0.0, 0.55), (0.12, 0.95), (0.88, 0.95), (1.0, 0.55)].map(|(at, share)| (at, share * radius));
        self.turned([from, to], &stations, 8, paint);
    }

    /// A convex outline of `(z, y)` points, given a width along x, with bevelled edges.
    pub fn slab(&mut self, origin: Vec3, outline: &[(f32, f32)], width: f32, paint: Colour) {
        /// A smaller bevel than this could not be seen, and would only cost triangles.
        const LEAST_BEVEL: f32 = 0.14;
        let points: Vec<Vec2> = outline.iter().map(|&point| point.into()).collect();
        let middle = points.iter().sum::<Vec2>() / points.len() as f32;
        let half_size = points.iter().map(|point| (*point - middle).abs()).fold(Vec2::ZERO, Vec2::max);
        let (half, bevel) = (width / 2.0, half_size.min_element().min(width / 2.0) * BEVEL_SHARE);
        let ring = |(x, inset): (f32, f32)| {
            let inset = |point: &Vec2| *point - (*point - middle).clamp(Vec2::splat(-inset), Vec2::splat(inset));
            points.iter().map(inset).map(|point| origin + vec3(x, point.y, point.x)).collect()
        };
        if bevel < LEAST_BEVEL {
            self.loft(&[(-half, 0.0), (half, 0.0)].map(ring), paint);
        } else {
            self.loft(&[(-half, bevel), (bevel - half, 0.0), (half - bevel, 0.0), (half, bevel)].map(ring), paint);
        }
    }

    /// An upright body through these levels: each a height above `foot`, a width and a depth.
    pub fn stack(&mut self, foot: Vec3, levels: &[[f32; 3]], paint: Colour) {
        let ring = |&[y, width, depth]: &[f32; 3]| {
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
                .map(|(x, z)| foot + vec3(x * width, y, z * depth))
                .into()
        };
        self.loft(&levels.iter().map(ring).collect::<Vec<_>>(), paint);
    }

    pub fn block(&mut self, centre: Vec3, size: Vec3, paint: Colour) {
        self.stack(centre, &[[-0.5 * size.y, size.x, size.z], [0.5 * size.y, size.x, size.z]], paint);
    }

    /// Adds whatever `build` does, and its shadow on level ground of this colour and height.
    pub fn casting_shadow(&mut self, ground: Colour, ground_y: f32, build: impl FnOnce(&mut Self)) {
        let first = self.positions.len();
        build(self);
        let cast = self.positions[first..].iter().map(|at| (*at - SUN * (at.y - ground_y).max(0.0) / SUN.y).xz());
        let outline = convex_hull(cast.collect()).into_iter().rev();
        self.glow(&outline.map(|at| (vec3(at.x, ground_y, at.y), in_shade(ground))).collect::<Vec<_>>());
    }

    pub fn geometry(self) -> Geometry {
        let vertex = |(at, [red, green, blue, alpha]): (Vec3, [f32; 4])| [at.x, at.y, at.z, red, green, blue, alpha];
        let vertices = self.positions.into_iter().zip(self.colours).flat_map(vertex).collect();
        Geometry { vertices, indices: self.indices }
    }
}

/// Anticlockwise, by Andrew's monotone chain.
fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}
