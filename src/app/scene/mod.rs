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
mod seen;
mod shooter;
pub(super) mod side_by_side;
pub(super) mod site;
mod sky;
mod solid;
mod stage;
mod surface;
pub(super) mod view;
pub(super) mod viewpoint;
mod weapon;
mod world;

use bevy::{
    asset::RenderAssetUsages, camera::visibility::RenderLayers, light::cluster::GlobalClusterSettings,
    mesh::PrimitiveTopology, prelude::*,
};

use self::{
    ink::{InkMaterial, Inks},
    stage::Stage,
    surface::{Finish, Surface, Surfaces},
    view::{MainView, View},
};
use crate::{app::frame::RangeSystems, report::palette::Colour};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((surface::plugin, MaterialPlugin::<InkMaterial>::default(), drawing));
    app.add_systems(Startup, (without_lights, shooter::spawn));
}

/// The cameras, the weapon's hold and the measures of the scene, which the panels need too. They take no renderer.
pub(super) fn cameras(app: &mut App) {
    app.init_resource::<overlay::OverlayShift>();
    let framing = (
        camera::follow_shown_gun,
        (viewpoint::ease, viewpoint::steer_observer, viewpoint::frame_the_fire).chain(),
        overlay::shift,
    );
    let placing =
        (camera::place, camera::fit_to_view, camera::set_lens, side_by_side::frame, site::survey, hold::update);
    app.add_systems(Startup, camera::spawn);
    app.add_systems(Update, (framing.chain().in_set(RangeSystems::Frame), placing.chain().in_set(RangeSystems::Scene)));
}

pub(super) fn drawing(app: &mut App) {
    let systems = (
        (furnish, camera::apply_quality).chain(),
        (world::lay_out, figure::pose, shooter::pose).chain(),
        (ink::fit_to_wall, holes::draw, overlay::draw, effects::draw).chain(),
        (weapon::pose, muzzle::animate).chain(),
        screenshot::take,
    );
    app.add_systems(Update, systems.chain().in_set(RangeSystems::Scene).after(hold::update));
}

/// Gives each new view its things.
fn furnish(
    mut commands: Commands,
    views: Query<(Entity, &RenderLayers, Has<MainView>), Added<View>>,
    surfaces: Res<Surfaces>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut surface_materials: ResMut<Assets<Surface>>,
    mut ink_materials: ResMut<Assets<InkMaterial>>,
) {
    for (view, layers, is_main) in &views {
        let (inks, wall) = (Inks::new(&mut ink_materials), surface_materials.add(Surface::new(Finish::Wall)));
        commands.entity(view).insert(inks.clone());
        let (commands, meshes, layers) = (&mut commands, &mut *meshes, (!is_main).then(|| layers.clone()));
        let mut stage = Stage { commands, meshes, surfaces: &surfaces, wall: MeshMaterial3d(wall), inks, view, layers };
        for spawn in
            [world::spawn, figure::spawn, holes::spawn, overlay::spawn, effects::spawn, weapon::spawn, muzzle::spawn]
        {
            spawn(&mut stage);
        }
    }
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
