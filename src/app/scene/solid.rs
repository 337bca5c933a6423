//! Solid things: their material, and a builder that bakes the light into their colours.

use std::f32::consts::TAU;

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
};

use super::{colour, plain_material, triangles};
use crate::{
    report::palette::Colour,
    sim::{
        STANDING_EYE_M,
        target::{BODY, DUMMY, HEAD, Patch},
    },
};

pub(super) const HAZE: Colour = Colour(0xc9, 0xd9, 0xe4);
const HAZE_PER_M: f32 = 0.0005;
/// The direction toward the sun.
const SUN: Vec3 = Vec3::new(-0.5, 0.74, 0.45);
const SUN_LIGHT: Vec3 = Vec3::new(1.0, 0.94, 0.82);
const SKY_LIGHT: Vec3 = Vec3::new(0.33, 0.37, 0.45);
/// The white glint on a face that looks straight at the sun, and how quickly it fades as the face turns away.
const GLINT: f32 = 0.05;
const GLINT_SHARPNESS: i32 = 14;
/// A slab's bevel, as a share of its smallest half extent.
const BEVEL_SHARE: f32 = 0.3;
const ROD_SIDES: u8 = 12;
const BLOB_SIDES: u8 = 9;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    Solid,
    Ground,
    Wall,
}

/// `surface.wgsl` says what each field holds.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Finish)]
pub(super) struct Surface {
    #[uniform(0)]
    haze: Vec4,
    #[uniform(0)]
    plan: Vec4,
    #[uniform(0)]
    dummy: Vec4,
    #[uniform(0)]
    body: Vec4,
    #[uniform(0)]
    head: Vec4,
    finish: Finish,
}

impl Surface {
    pub fn new(finish: Finish) -> Self {
        let area = |patch: Patch| Vec4::new(patch.half_width_m as f32, patch.bottom_m as f32, patch.top_m as f32, 0.0);
        let haze = colour(HAZE, HAZE_PER_M).to_vec4();
        Self { haze, plan: Vec4::ONE, dummy: area(DUMMY), body: area(BODY), head: area(HEAD), finish }
    }

    pub fn lay_out(&mut self, grid_m: f64, firing_line_m: f64, detailed: bool) {
        let detail = if detailed { 1.0 } else { 0.0 };
        self.plan = Vec4::new(grid_m as f32, STANDING_EYE_M as f32, firing_line_m as f32, detail);
    }
}

impl From<&Surface> for Finish {
    fn from(surface: &Surface) -> Self {
        surface.finish
    }
}

impl Material for Surface {
    plain_material!("embedded://shaders/surface.wgsl");

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes = [Mesh::ATTRIBUTE_POSITION.at_shader_location(0), Mesh::ATTRIBUTE_COLOR.at_shader_location(1)];
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        let finish = match key.bind_group_data {
            Finish::Solid => "SOLID",
            Finish::Ground => "GROUND",
            Finish::Wall => "WALL",
        };
        descriptor.vertex.shader_defs.push(finish.into());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.push(finish.into());
        }
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Surface>::default());
}

#[derive(Default)]
pub(super) struct Solid {
    positions: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
}

impl Solid {
    /// A convex face, anticlockwise, in exactly these colours. Their alpha is how much haze they take.
    pub fn glow(&mut self, corners: &[(Vec3, LinearRgba)]) {
        for index in (2..corners.len()).flat_map(|last| [0, last - 1, last]) {
            self.positions.push(corners[index].0);
            self.colours.push(corners[index].1.to_f32_array());
        }
    }

    /// A convex face in the light of the sun and the sky, turned away from `inside`.
    pub fn face(&mut self, corners: &[Vec3], inside: Vec3, paint: Colour) {
        let edges = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
        let normal = edges.sum::<Vec3>().normalize_or_zero();
        let outward = normal.dot(corners[0] - inside) >= 0.0;
        let normal = if outward { normal } else { -normal };
        let sunlit = normal.dot(SUN).max(0.0);
        // A face that looks up sees more of the sky.
        let light = SKY_LIGHT * (0.85 + 0.3 * normal.y) + SUN_LIGHT * sunlit;
        let lit = LinearRgba::from_vec3(colour(paint, 1.0).to_vec3() * light + GLINT * sunlit.powi(GLINT_SHARPNESS));
        let mut corners: Vec<_> = corners.iter().map(|corner| (*corner, lit)).collect();
        if !outward {
            corners.reverse();
        }
        self.glow(&corners);
    }

    /// Joins convex rings of equally many points into a closed body.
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

    /// A round body through these stations: each a share of the way from `from` to `to`, and a radius.
    pub fn turned(&mut self, [from, to]: [Vec3; 2], stations: &[(f32, f32)], sides: u8, paint: Colour) {
        let (across, up) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
        let ring = |&(share, radius): &(f32, f32)| {
            let spoke = |side: u8| Vec2::from_angle(TAU * f32::from(side) / f32::from(sides)) * radius;
            (0..sides).map(spoke).map(|spoke| from.lerp(to, share) + across * spoke.x + up * spoke.y).collect()
        };
        self.loft(&stations.iter().map(ring).collect::<Vec<_>>(), paint);
    }

    pub fn rod(&mut self, from: Vec3, to: Vec3, radius: f32, paint: Colour) {
        self.turned([from, to], &[(0.0, radius), (1.0, radius)], ROD_SIDES, paint);
    }

    /// A rounded limb or bag.
    pub fn blob(&mut self, from: Vec3, to: Vec3, radius: f32, paint: Colour) {
        self.turned(
            [from, to],
            &[(0.0, 0.5 * radius), (0.15, 0.92 * radius), (0.5, radius), (0.85, 0.92 * radius), (1.0, 0.5 * radius)],
            BLOB_SIDES,
            paint,
        );
    }

    /// A convex outline of `(z, y)` points, given a width along x, with bevelled edges.
    pub fn slab(&mut self, origin: Vec3, outline: &[(f32, f32)], width: f32, paint: Colour) {
        let points: Vec<Vec2> = outline.iter().map(|&point| point.into()).collect();
        let middle = points.iter().sum::<Vec2>() / points.len() as f32;
        let half_size = points.iter().map(|point| (*point - middle).abs()).fold(Vec2::ZERO, Vec2::max);
        let bevel = half_size.min_element().min(width / 2.0) * BEVEL_SHARE;
        let ring = |(x, inset): (f32, f32)| {
            let inset = |point: &Vec2| *point - (*point - middle).clamp(Vec2::splat(-inset), Vec2::splat(inset));
            points.iter().map(inset).map(|point| origin + Vec3::new(x, point.y, point.x)).collect()
        };
        let half = width / 2.0;
        self.loft(&[(-half, bevel), (bevel - half, 0.0), (half - bevel, 0.0), (half, bevel)].map(ring), paint);
    }

    pub fn block(&mut self, centre: Vec3, size: Vec3, paint: Colour) {
        let ring = |y: f32| {
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|(x, z)| centre + Vec3::new(x, y, z) * size).into()
        };
        self.loft(&[ring(-0.5), ring(0.5)], paint);
    }

    pub fn scaled(mut self, factor: f32) -> Self {
        for position in &mut self.positions {
            *position *= factor;
        }
        self
    }

    pub fn mesh(mut self) -> Mesh {
        // The renderer does not take an empty mesh. No other mesh may have this triangle: Mesa's software rasterizer
        // takes two triangles and a null one for a special case, and draws nothing.
        if self.positions.is_empty() {
            self.glow(&[(Vec3::ZERO, LinearRgba::BLACK); 3]);
        }
        triangles(self.positions, self.colours)
    }
}
