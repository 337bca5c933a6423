//! The place: the surroundings, which move with the firing line, and the wall, which grows with its distance.

use bevy::{camera::visibility::NoFrustumCulling, math::vec3, prelude::*};

use super::{
    booth::{self, CONCRETE, WARNING},
    camera::SCENERY,
    colour,
    land::{self, TIMBER},
    redraw,
    site::Site,
    sky,
    solid::Solid,
    surface::{Surface, Surfaces},
};
use crate::{report::palette::Colour, sim::STANDING_EYE_M};

const PINES: usize = 56;
const DETAILED_PINES: usize = 220;

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Part {
    Wall,
    /// The wall's frame and the distance boards.
    Fittings,
    Surroundings,
}

pub(super) fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, surfaces: Res<Surfaces>) {
    for (part, material) in
        [(Part::Wall, &surfaces.wall), (Part::Fittings, &surfaces.world), (Part::Surroundings, &surfaces.world)]
    {
        commands.spawn((
            part,
            Mesh3d(meshes.add(Solid::default().mesh())),
            material.clone(),
            NoFrustumCulling,
            SCENERY,
        ));
    }
}

pub(super) fn lay_out(
    site: Res<Site>,
    mut parts: Query<(&Part, &Mesh3d, &mut Transform)>,
    surfaces: Res<Surfaces>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Surface>>,
    mut built_detailed: Local<Option<bool>>,
) {
    if let Some(mut wall) = materials.get_mut(&surfaces.wall.0) {
        wall.set_grid(site.grid_m);
    }
    for (part, mesh, mut transform) in &mut parts {
        match part {
            Part::Wall => redraw(&mut meshes, mesh, wall_face(&site).mesh()),
            Part::Fittings => redraw(&mut meshes, mesh, fittings(&site).mesh()),
            Part::Surroundings => {
                transform.translation = vec3(site.booth_x_m as f32, 0.0, site.firing_line_m as f32);
                if *built_detailed != Some(site.detailed) {
                    *built_detailed = Some(site.detailed);
                    redraw(&mut meshes, mesh, surroundings(site.detailed).mesh());
                }
            }
        }
    }
}

/// From near to far, so that a renderer need not colour what is hidden.
fn surroundings(is_detailed: bool) -> Solid {
    let mut solid = Solid::default();
    booth::add(&mut solid);
    land::add(&mut solid, if is_detailed { DETAILED_PINES } else { PINES });
    sky::add(&mut solid);
    solid
}

fn wall_extent(site: &Site) -> (f32, f32) {
    (site.wall.half_width_m as f32, (site.wall.top_m + STANDING_EYE_M) as f32)
}

/// It is dark, and takes almost no haze, so that every mark on it can be read at any distance.
fn wall_face(site: &Site) -> Solid {
    let mut solid = Solid::default();
    let (side, top) = wall_extent(site);
    let [low, high] = [Colour(0x30, 0x3a, 0x48), Colour(0x1c, 0x24, 0x32)].map(|paint| colour(paint, 0.03));
    let corners = [(-side, 0.0, low), (side, 0.0, low), (side, top, high), (-side, top, high)];
    solid.glow(&corners.map(|(x, y, paint)| (vec3(x, y, 0.0), paint)));
    solid
}

fn fittings(site: &Site) -> Solid {
    const STRIPES: u8 = 40;
    let mut solid = Solid::default();
    let (side, top) = wall_extent(site);
    let beam = 0.05 * side;
    for x in [-side - beam / 2.0, side + beam / 2.0] {
        solid.block(vec3(x, top / 2.0, 0.0), vec3(beam, top, 1.6 * beam), CONCRETE);
        solid.stack(Vec3::X * x, &[[0.0, 1.7 * beam, 3.0 * beam], [3.0 * beam, 1.2 * beam, 1.8 * beam]], CONCRETE);
    }
    solid.block(vec3(0.0, top + beam / 2.0, 0.0), vec3(2.0 * (side + beam), beam, 1.6 * beam), CONCRETE);
    let back = [(-side, 0.0), (side, 0.0), (side, top), (-side, top)].map(|(x, y)| vec3(x, y, -0.5 * beam));
    solid.face(&back, Vec3::Z, CONCRETE);
    // A striped kerb along the wall's foot.
    let stripe_m = 2.0 * side / f32::from(STRIPES);
    for stripe in 0..STRIPES {
        let paint = if stripe % 2 == 0 { WARNING } else { Colour(0x24, 0x26, 0x2a) };
        let centre = vec3((f32::from(stripe) + 0.5) * stripe_m - side, 0.04, 0.06);
        solid.block(centre, vec3(stripe_m, 0.08, 0.12), paint);
    }
    for (_, centre, height) in site.boards() {
        solid.block(centre, vec3(2.5 * height, height, 0.04), Colour(0xff, 0xf6, 0xe0));
        for x in [-height, height] {
            let post = vec3(centre.x + x, centre.y / 2.0, centre.z - 0.1 * height);
            solid.block(post, vec3(0.12 * height, centre.y, 0.12 * height), TIMBER);
        }
    }
    solid
}
