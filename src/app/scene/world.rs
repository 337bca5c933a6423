//! The place: the surroundings, which move with the firing line, and the wall, which grows with its distance.

use bevy::{math::vec3, prelude::*};

use super::{
    booth::{self, CONCRETE, WARNING},
    colour, field,
    land::{self, TIMBER},
    seen::Views,
    site::Site,
    sky,
    solid::Solid,
    stage::Stage,
    thing::{Finish, Geometry, Scenery},
    view::InView,
};
use crate::report::palette::Colour;

const PINES: usize = 56;
const DETAILED_PINES: usize = 220;

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Part {
    Wall,
    /// The wall's frame and the distance boards.
    Fittings,
    /// With what it was built as: whether in detail, and whether a field.
    Surroundings(Option<(bool, bool)>),
}

pub(super) fn spawn(stage: &mut Stage) {
    for part in [Part::Wall, Part::Fittings, Part::Surroundings(None)] {
        stage.add((part, if part == Part::Wall { Finish::Wall } else { Finish::World }, Scenery));
    }
}

pub(super) fn lay_out(views: Views, mut parts: Query<(&InView, &mut Part, &mut Geometry, &mut Transform)>) {
    for seen in views.iter().filter(|seen| seen.site.is_changed()) {
        let site = &*seen.site;
        for (_, part, mut geometry, mut transform) in parts.iter_mut().filter(|part| seen.has(part.0)) {
            match part.into_inner() {
                Part::Wall => *geometry = wall_face(site).geometry(),
                Part::Fittings => *geometry = fittings(site, seen.is_main).geometry(),
                Part::Surroundings(built_as) => {
                    transform.translation.z = site.firing_line_m as f32;
                    let wanted = (site.detailed, site.is_field);
                    if built_as.replace(wanted) != Some(wanted) {
                        *geometry = surroundings(site, seen.is_main).geometry();
                    }
                }
            }
        }
    }
}

/// From near to far, so that a renderer need not colour what is hidden. A view that is framed on its wall would show
/// next to nothing but the ground, and has only that and the sky.
fn surroundings(site: &Site, is_whole: bool) -> Solid {
    let mut solid = Solid::default();
    if !is_whole {
        land::add_plain(&mut solid);
    } else if site.is_field {
        field::add(&mut solid);
        sky::add_skyline(&mut solid);
    } else {
        booth::add(&mut solid);
        land::add(&mut solid, if site.detailed { DETAILED_PINES } else { PINES });
        sky::add_skyline(&mut solid);
    }
    sky::add_dome(&mut solid);
    solid
}

/// It is dark, and takes almost no haze, so that every mark on it can be read at any distance.
fn wall_face(site: &Site) -> Solid {
    let mut solid = Solid::default();
    let (side, top) = site.wall_extent();
    let [low, high] = [Colour(0x30, 0x3a, 0x48), Colour(0x1c, 0x24, 0x32)].map(|paint| colour(paint, 0.03));
    let corners = [(-side, 0.0, low), (side, 0.0, low), (side, top, high), (-side, top, high)];
    solid.glow(&corners.map(|(x, y, paint)| (vec3(x, y, 0.0), paint)));
    solid
}

fn fittings(site: &Site, has_boards: bool) -> Solid {
    const STRIPES: u8 = 40;
    let mut solid = Solid::default();
    let (side, top) = site.wall_extent();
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
        let paint = match stripe % 2 {
            _ if site.is_field => CONCRETE,
            0 => WARNING,
            _ => Colour(0x24, 0x26, 0x2a),
        };
        let centre = vec3((f32::from(stripe) + 0.5) * stripe_m - side, 0.04, 0.06);
        solid.block(centre, vec3(stripe_m, 0.08, 0.12), paint);
    }
    for (_, centre, height) in site.boards().filter(|_| has_boards) {
        solid.block(centre, vec3(2.5 * height, height, 0.04), Colour(0xff, 0xf6, 0xe0));
        for x in [-height, height] {
            let post = vec3(centre.x + x, centre.y / 2.0, centre.z - 0.1 * height);
            solid.block(post, vec3(0.12 * height, centre.y, 0.12 * height), TIMBER);
        }
    }
    solid
}
