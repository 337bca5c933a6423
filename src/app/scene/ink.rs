//! Marks that keep their size on screen: their material, and a builder for meshes of them.

use bevy::{
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, MeshVertexBufferLayoutRef, VertexAttributeValues},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
};

use super::{plain_material, site::Site, triangles, view::View};
use crate::sim::STANDING_EYE_M;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct InkMaterial {
    #[uniform(0)]
    limits: Vec4,
}

impl Material for InkMaterial {
    plain_material!("embedded://shaders/ink.wgsl");

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes =
            [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_COLOR, Mesh::ATTRIBUTE_NORMAL, Mesh::ATTRIBUTE_TANGENT];
        let located: Vec<_> =
            attributes.iter().zip(0..).map(|(attribute, location)| attribute.at_shader_location(location)).collect();
        descriptor.vertex.buffers = vec![layout.0.get_layout(&located)?];
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

/// A view's own.
#[derive(Component, Clone)]
pub(super) struct Inks {
    /// Shows only where there is wall behind it.
    pub on_wall: Handle<InkMaterial>,
    pub in_air: Handle<InkMaterial>,
}

impl Inks {
    pub fn new(materials: &mut Assets<InkMaterial>) -> Self {
        let [on_wall, in_air] = [(); 2].map(|()| materials.add(InkMaterial { limits: Vec4::ZERO }));
        Self { on_wall, in_air }
    }
}

pub(super) fn fit_to_wall(views: Query<(&Inks, &Site, &View)>, mut materials: ResMut<Assets<InkMaterial>>) {
    for (inks, Site { wall, .. }, view) in &views {
        for (handle, clipped) in [(&inks.on_wall, 1.0), (&inks.in_air, 0.0)] {
            let limits =
                Vec4::new(wall.half_width_m as f32, (wall.top_m + STANDING_EYE_M) as f32, view.ink_scale, clipped);
            if materials.get(handle).is_some_and(|material| material.limits != limits)
                && let Some(mut material) = materials.get_mut(handle)
            {
                material.limits = limits;
            }
        }
    }
}

/// How far each layer of ink lies in front of the one below it.
const LAYER_STEP_M: f32 = 1e-4;

/// An entity that shows a mesh of ink. Transparent things are drawn from far to near, so a higher `layer` is on top.
pub(super) fn sheet(mesh: Mesh3d, material: &Handle<InkMaterial>, layer: f32) -> impl Bundle + use<> {
    (mesh, MeshMaterial3d(material.clone()), NoFrustumCulling, Transform::from_xyz(0.0, 0.0, layer * LAYER_STEP_M))
}

/// The numbers are those of `ink.wgsl`. A cross or a dot is a hole, and does not move with its sheet.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Fill = 0,
    Line = 1,
    Ring = 2,
    Cross = 3,
    Puff = 4,
    Dot = 5,
}

const CORNERS: [(f32, f32); 4] = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
/// The triangle around a circle of radius 1.
const AROUND_DOT: [(f32, f32); 3] = [(0.0, 2.0), (1.732, -1.0), (-1.732, -1.0)];

#[derive(Default)]
pub(super) struct Ink {
    positions: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    others: Vec<[f32; 3]>,
    styles: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Ink {
    fn quad(&mut self, positions: [Vec3; 4], radius: f32, shape: Shape, colour: LinearRgba) {
        let spread = if matches!(shape, Shape::Fill) { 0.0 } else { 1.0 };
        let positions = positions.map(|position| position.to_array());
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| self.positions.len() as u32 + corner));
        self.positions.extend(positions);
        self.others.extend([positions[2], positions[2], positions[0], positions[0]]);
        self.colours.extend([colour.to_f32_array(); 4]);
        self.styles.extend(CORNERS.map(|(x, y)| [x * spread, y * spread, radius, f32::from(shape as u8)]));
    }

    /// `radius` is in points on the screen.
    pub fn mark(&mut self, at: Vec3, radius: f32, shape: Shape, colour: LinearRgba) {
        self.quad([at; 4], radius, shape, colour);
    }

    /// A mark of one triangle. A software renderer pays by the triangle, so this is for marks that come in thousands.
    pub fn dot(&mut self, at: Vec3, radius: f32, colour: LinearRgba) {
        self.indices.extend([0, 1, 2].map(|corner| self.positions.len() as u32 + corner));
        self.positions.extend([at.to_array(); 3]);
        self.others.extend([at.to_array(); 3]);
        self.colours.extend([colour.to_f32_array(); 3]);
        self.styles.extend(AROUND_DOT.map(|(x, y)| [x, y, radius, f32::from(Shape::Dot as u8)]));
    }

    pub fn fill(&mut self, corners: [Vec3; 4], colour: LinearRgba) {
        self.quad(corners, 0.0, Shape::Fill, colour);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec3>, width: f32, colour: LinearRgba) {
        let mut last: Option<Vec3> = None;
        for to in points {
            if let Some(from) = last
                && from != to
            {
                self.quad([from, from, to, to], width / 2.0, Shape::Line, colour);
            }
            last = Some(to);
        }
    }

    pub fn mesh(self) -> Mesh {
        let mut mesh = triangles(Vec::new(), Vec::new());
        self.put_into(&mut mesh);
        mesh
    }

    /// Draws a sheet afresh in the memory that it has. In a spray, new memory would cost more than the drawing.
    pub fn redraw(meshes: &mut Assets<Mesh>, sheet: &Mesh3d, draw: impl FnOnce(&mut Ink)) {
        if let Some(mut mesh) = meshes.get_mut(&sheet.0) {
            let mut ink = Self::blank_from(&mut mesh).unwrap_or_default();
            draw(&mut ink);
            ink.put_into(&mut mesh);
        }
    }

    /// Takes a mesh's lists, and empties them. `None` if it is not a mesh of ink.
    fn blank_from(mesh: &mut Mesh) -> Option<Self> {
        use VertexAttributeValues::{Float32x3, Float32x4};
        fn emptied<T>(mut list: Vec<T>) -> Vec<T> {
            list.clear();
            list
        }
        let Float32x3(positions) = mesh.remove_attribute(Mesh::ATTRIBUTE_POSITION)? else { return None };
        let Float32x4(colours) = mesh.remove_attribute(Mesh::ATTRIBUTE_COLOR)? else { return None };
        let Float32x3(others) = mesh.remove_attribute(Mesh::ATTRIBUTE_NORMAL)? else { return None };
        let Float32x4(styles) = mesh.remove_attribute(Mesh::ATTRIBUTE_TANGENT)? else { return None };
        let Indices::U32(indices) = mesh.remove_indices()? else { return None };
        Some(Self {
            positions: emptied(positions),
            colours: emptied(colours),
            others: emptied(others),
            styles: emptied(styles),
            indices: emptied(indices),
        })
    }

    fn put_into(mut self, mesh: &mut Mesh) {
        // The renderer does not take an empty mesh.
        self.fill([Vec3::ZERO; 4], LinearRgba::NONE);
        mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, self.positions);
        mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, self.colours);
        mesh.insert_attribute(Mesh::ATTRIBUTE_NORMAL, self.others);
        mesh.insert_attribute(Mesh::ATTRIBUTE_TANGENT, self.styles);
        mesh.insert_indices(Indices::U32(self.indices));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_that_is_drawn_again_shows_only_the_new_ink_in_the_old_memory() {
        let mut old = Ink::default();
        old.line([Vec3::X, Vec3::Y, Vec3::Z], 1.0, LinearRgba::RED);
        let mut meshes = Assets::<Mesh>::default();
        let sheet = Mesh3d(meshes.add(old.mesh()));
        let positions = |meshes: &Assets<Mesh>| {
            let list = meshes.get(&sheet.0).unwrap().attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
            (list.as_ptr(), list.to_vec())
        };
        let (memory, _) = positions(&meshes);

        Ink::redraw(&mut meshes, &sheet, |ink| ink.dot(Vec3::ONE, 1.0, LinearRgba::BLUE));

        // The dot's triangle, and the unseen square that every sheet ends with.
        assert_eq!(positions(&meshes), (memory, [vec![[1.0; 3]; 3], vec![[0.0; 3]; 4]].concat()));
        let mesh = meshes.get(&sheet.0).unwrap();
        assert!(mesh.attributes().all(|(_, values)| values.len() == 7));
        assert_eq!(mesh.indices().unwrap().iter().collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5, 3, 5, 6]);
    }
}
