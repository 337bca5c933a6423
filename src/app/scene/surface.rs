//! The material of solid things.

use bevy::{
    mesh::{MeshTag, MeshVertexBufferLayoutRef},
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
};

use super::{colour, hold::HALF_LENS_TAN, plain_material};
use crate::{report::palette::Colour, sim::STANDING_EYE_M};

pub(super) const HAZE: Colour = Colour(0xd2, 0xdf, 0xe8);
const HAZE_PER_M: f32 = 0.0011;
/// See-through things are drawn from far to near. Those in hand go first, so that no flash or smoke covers a hole.
const HELD_NEARER_BY_M: f32 = -1e5;

/// Each finish has its own use for a vertex colour's alpha, and for the mesh's [`strength`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Finish {
    /// The alpha is how much haze it takes, and the strength is the glow of a hit.
    World,
    /// The same, with a grid on it.
    Wall,
    /// Its `Transform` is from the eye. The alpha is how much of the muzzle's flash reaches it, and the strength is
    /// the flash's.
    Held,
    /// Placed in the same way. The alpha times the strength is its opacity.
    HeldSeeThrough,
}

/// A number from 0 to 1 for one mesh, which can change in every frame at no cost.
pub(super) fn strength(share: f32) -> MeshTag {
    MeshTag((255.0 * share.clamp(0.0, 1.0)).round() as u32)
}

/// `surface.wgsl` says what each field holds.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Finish)]
pub(super) struct Surface {
    #[uniform(0)]
    haze: Vec4,
    #[uniform(0)]
    plan: Vec3,
    finish: Finish,
}

impl Surface {
    pub fn new(finish: Finish) -> Self {
        let plan = Vec3::new(1.0, STANDING_EYE_M as f32, 1.0 / HALF_LENS_TAN);
        Self { haze: colour(HAZE, HAZE_PER_M).to_vec4(), plan, finish }
    }

    pub fn set_grid(&mut self, spacing_m: f64) {
        self.plan.x = spacing_m as f32;
    }
}

impl From<&Surface> for Finish {
    fn from(surface: &Surface) -> Self {
        surface.finish
    }
}

impl Material for Surface {
    plain_material!("embedded://shaders/surface.wgsl");

    fn alpha_mode(&self) -> AlphaMode {
        if self.finish == Finish::HeldSeeThrough { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    fn depth_bias(&self) -> f32 {
        if self.finish == Finish::HeldSeeThrough { HELD_NEARER_BY_M } else { 0.0 }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let attributes = [Mesh::ATTRIBUTE_POSITION.at_shader_location(0), Mesh::ATTRIBUTE_COLOR.at_shader_location(1)];
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        let switches: &[&str] = match key.bind_group_data {
            Finish::World => &[],
            Finish::Wall => &["WALL"],
            Finish::Held => &["HELD"],
            Finish::HeldSeeThrough => &["HELD", "SEE_THROUGH"],
        };
        for &switch in switches {
            descriptor.vertex.shader_defs.push(switch.into());
            if let Some(fragment) = &mut descriptor.fragment {
                fragment.shader_defs.push(switch.into());
            }
        }
        Ok(())
    }
}

/// The materials that all views share.
#[derive(Resource)]
pub(super) struct Surfaces {
    pub world: MeshMaterial3d<Surface>,
    pub held: MeshMaterial3d<Surface>,
    pub held_see_through: MeshMaterial3d<Surface>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Surface>::default());
    let mut materials = app.world_mut().resource_mut::<Assets<Surface>>();
    let [world, held, held_see_through] = [Finish::World, Finish::Held, Finish::HeldSeeThrough]
        .map(|finish| MeshMaterial3d(materials.add(Surface::new(finish))));
    app.insert_resource(Surfaces { world, held, held_see_through });
}
