//! The place: it is laid out again whenever the firing line moves.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

use super::{
    camera::SCENERY,
    props, redraw, shown_if,
    site::Site,
    solid::{Finish, Surface},
};
use crate::{
    app::{
        range::guns::{ShownGun, eye_position},
        state::{Director, Observer},
    },
    plugin::orientation,
    sim::Angles,
    weapon::Stance,
};

const TREES: usize = 90;
const DETAILED_TREES: usize = 260;

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Part {
    Sky,
    Ground,
    Wall,
    Landscape,
    FiringLine,
}

#[derive(Component)]
pub(super) struct Shooter(Stance);

pub(super) fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<Surface>>) {
    let [solid, ground, wall] =
        [Finish::Solid, Finish::Ground, Finish::Wall].map(|finish| materials.add(Surface::new(finish)));
    for (part, material) in [
        (Part::Wall, &wall),
        (Part::FiringLine, &solid),
        (Part::Landscape, &solid),
        (Part::Ground, &ground),
        (Part::Sky, &solid),
    ] {
        let mesh = if part == Part::Sky { props::sky() } else { default() }.mesh();
        commands.spawn((part, Mesh3d(meshes.add(mesh)), MeshMaterial3d(material.clone()), NoFrustumCulling, SCENERY));
    }
    for stance in Stance::ALL {
        commands.spawn((
            Shooter(stance),
            Mesh3d(meshes.add(props::shooter(stance).mesh())),
            MeshMaterial3d(solid.clone()),
            Visibility::Hidden,
        ));
    }
}

pub(super) fn lay_out(
    site: Res<Site>,
    parts: Query<(&Part, &Mesh3d, &MeshMaterial3d<Surface>)>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<Surface>>),
) {
    for (part, mesh, material) in &parts {
        let solid = match part {
            Part::Sky => continue,
            Part::Ground => props::ground(&site),
            Part::Wall => props::wall_face(&site),
            Part::Landscape => props::landscape(&site, if site.detailed { DETAILED_TREES } else { TREES }),
            Part::FiringLine => props::firing_line(site.firing_line_m as f32),
        };
        redraw(&mut meshes, mesh, solid.mesh());
        if let Some(mut surface) = materials.get_mut(&material.0) {
            surface.lay_out(site.grid_m, site.firing_line_m, site.detailed);
        }
    }
}

/// The demo steps sideways, where the sandbags would be in its way.
pub(super) fn clear_the_line(director: Res<State<Director>>, mut parts: Query<(&Part, &mut Visibility)>) {
    for (_, mut visibility) in parts.iter_mut().filter(|(part, _)| **part == Part::FiringLine) {
        visibility.set_if_neq(shown_if(*director != Director::Demo));
    }
}

pub(super) fn pose_shooter(
    shown: ShownGun,
    observer: Res<Observer>,
    mut figures: Query<(&Shooter, &mut Transform, &mut Visibility)>,
) {
    for (shooter, mut transform, mut visibility) in &mut figures {
        let is_seen = !observer.is_first_person() && shooter.0 == shown.gun().conditions().stance;
        visibility.set_if_neq(shown_if(is_seen));
        if is_seen {
            let facing = orientation(Angles::new(shown.pose.aim.yaw_deg, 0.0), 0.0);
            *transform = Transform::from_translation(eye_position(shown.eye()).with_y(0.0)).with_rotation(facing);
        }
    }
}
