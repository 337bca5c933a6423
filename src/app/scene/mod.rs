//! All that is drawn in three dimensions. Every mesh is made here, in code.

mod effects;
mod holes;
mod ink;
pub(super) mod overlay;
mod props;
mod shapes;
mod solid;
mod weapon;
pub(super) mod world;

use bevy::{asset::RenderAssetUsages, mesh::PrimitiveTopology, prelude::*};

use crate::report::palette::Colour;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        solid::plugin,
        ink::plugin,
        world::plugin,
        holes::plugin,
        overlay::plugin,
        effects::plugin,
        weapon::plugin,
    ));
}

pub(super) fn colour(Colour(red, green, blue): Colour, alpha: f32) -> LinearRgba {
    Color::srgb_u8(red, green, blue).with_alpha(alpha).into()
}

fn triangles(positions: Vec<Vec3>, colours: Vec<[f32; 4]>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}

fn redraw(meshes: &mut Assets<Mesh>, target: &Mesh3d, mesh: Mesh) {
    if let Some(mut stored) = meshes.get_mut(&target.0) {
        *stored = mesh;
    }
}

fn shown_if(shown: bool) -> Visibility {
    if shown { Visibility::Inherited } else { Visibility::Hidden }
}

/// The parts of [`Material`] that both of the range's materials share: one shader file, and no extra passes.
macro_rules! plain_material {
    ($shader:literal) => {
        fn vertex_shader() -> bevy::shader::ShaderRef {
            $shader.into()
        }

        fn fragment_shader() -> bevy::shader::ShaderRef {
            $shader.into()
        }

        fn enable_prepass() -> bool {
            false
        }

        fn enable_shadows() -> bool {
            false
        }
    };
}
use plain_material;
