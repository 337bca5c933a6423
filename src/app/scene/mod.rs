//! All that is drawn in three dimensions. Every mesh is made here, in code.

mod booth;
pub(super) mod camera;
mod effects;
mod figure;
pub(super) mod hold;
mod holes;
mod ink;
mod land;
mod muzzle;
pub(super) mod overlay;
mod screenshot;
mod shooter;
pub(super) mod site;
mod sky;
mod solid;
mod surface;
pub(super) mod viewpoint;
mod weapon;
mod world;

use bevy::{asset::RenderAssetUsages, light::cluster::GlobalClusterSettings, mesh::PrimitiveTopology, prelude::*};

use crate::{
    app::{frame::RangeSystems, state::Graphics},
    report::palette::Colour,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((surface::plugin, ink::plugin, drawing));
    let things =
        (world::spawn, figure::spawn, shooter::spawn, holes::spawn, overlay::spawn, effects::spawn, weapon::spawn);
    app.add_systems(Startup, (without_lights, things));
}

/// The camera, the weapon's hold and the measures of the scene, which the panels need too. They take no renderer.
pub(super) fn cameras(app: &mut App) {
    app.init_resource::<viewpoint::Viewpoint>().init_resource::<site::Site>().init_resource::<overlay::OverlayShift>();
    app.init_resource::<hold::Hold>();
    let framing = (
        camera::follow_shown_gun,
        (viewpoint::ease, viewpoint::steer_observer, viewpoint::frame_the_fire).chain(),
        site::survey,
        overlay::shift,
    );
    let placing = (camera::place, camera::fit_to_view, camera::set_lens, hold::update);
    app.add_systems(Startup, camera::spawn);
    app.add_systems(Update, (framing.chain().in_set(RangeSystems::Frame), placing.chain().in_set(RangeSystems::Scene)));
}

pub(super) fn drawing(app: &mut App) {
    let systems = (
        camera::apply_quality.run_if(resource_changed::<Graphics>),
        (world::lay_out.run_if(resource_changed::<site::Site>), figure::pose, shooter::pose).chain(),
        (ink::fit_to_wall, holes::draw, overlay::place, overlay::draw, effects::draw).chain(),
        (weapon::show_in_first_person, weapon::pose, muzzle::animate).chain(),
        screenshot::take,
    );
    app.add_systems(Update, systems.chain().in_set(RangeSystems::Scene).after(hold::update));
}

/// The light is baked into the meshes, so the renderer need not sort lights into clusters.
fn without_lights(mut clusters: ResMut<GlobalClusterSettings>) {
    clusters.gpu_clustering = None;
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
