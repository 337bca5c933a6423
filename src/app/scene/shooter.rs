//! The shooter, as an observer sees them.

use bevy::prelude::*;

use super::{hold::CM, shown_if, solid::Solid, surface::Surfaces, weapon::add_part};
use crate::{
    app::{
        gun::{ShownGun, eye_position},
        state::{Observer, Presentation},
    },
    model::Shape,
    plugin::orientation,
    sim::Angles,
    weapon::Stance,
};

#[derive(Component)]
pub(super) struct Shooter(Stance);

pub(super) fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, surfaces: Res<Surfaces>) {
    for stance in Stance::ALL {
        let mut body = Solid::default();
        Shape::shooter(stance).parts.iter().for_each(|part| add_part(&mut body, part));
        let mesh = Mesh3d(meshes.add(body.mesh()));
        commands.spawn((Shooter(stance), mesh, surfaces.world.clone(), Visibility::Hidden));
    }
}

pub(super) fn pose(
    shown: ShownGun,
    observer: Res<Observer>,
    presentation: Res<Presentation>,
    mut figures: Query<(&Shooter, &mut Transform, &mut Visibility)>,
) {
    for (shooter, mut transform, mut visibility) in &mut figures {
        let is_seen =
            !observer.is_first_person() && presentation.shows_weapon && shooter.0 == shown.gun().conditions().stance;
        visibility.set_if_neq(shown_if(is_seen));
        if is_seen {
            let facing = orientation(Angles::new(shown.pose.aim.yaw_deg, 0.0), 0.0);
            let translation = eye_position(shown.eye()).with_y(0.0);
            *transform = Transform { translation, rotation: facing, scale: Vec3::splat(CM) };
        }
    }
}
