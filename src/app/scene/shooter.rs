//! The shooter, as an observer sees them.

use bevy::{math::vec3, prelude::*};

use super::{shown_if, solid::Solid, surface::Surfaces};
use crate::{
    app::{
        gun::{ShownGun, eye_position},
        state::{Observer, Presentation},
    },
    plugin::orientation,
    report::palette::Colour,
    sim::{Angles, eye_height_m},
    weapon::Stance,
};

#[derive(Component)]
pub(super) struct Shooter(Stance);

pub(super) fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, surfaces: Res<Surfaces>) {
    for stance in Stance::ALL {
        let mesh = Mesh3d(meshes.add(body(stance).mesh()));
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
            *transform = Transform::from_translation(eye_position(shown.eye()).with_y(0.0)).with_rotation(facing);
        }
    }
}

/// A plain figure with its eye above the origin, facing −z.
fn body(stance: Stance) -> Solid {
    let mut solid = Solid::default();
    let eye = eye_height_m(stance) as f32;
    let cloth = Colour(0x9f, 0xb0, 0x8a);
    let skin = Colour(0xe0, 0xb8, 0x98);
    // The height and the distance behind the eye of the hip, then of each knee and foot.
    let (hip, legs) = match stance {
        Stance::Stand => ((0.92, 0.12), [[(0.5, -0.04), (0.0, -0.08)], [(0.5, 0.2), (0.0, 0.36)]]),
        Stance::Crouch => ((0.36, 0.26), [[(0.5, -0.16), (0.0, -0.16)], [(0.08, 0.0), (0.08, 0.48)]]),
        Stance::Prone => ((0.14, 0.8), [[(0.1, 1.2), (0.08, 1.65)]; 2]),
    };
    let neck = vec3(0.0, eye - 0.13, 0.12);
    let joint = |x: f32, (y, z): (f32, f32)| vec3(x, y, z);
    solid.blob(vec3(0.0, eye - 0.13, 0.09), vec3(0.0, eye + 0.12, 0.09), 0.11, skin);
    solid.blob(neck, joint(0.0, hip), 0.18, cloth);
    for (x, [knee, foot]) in [-0.11, 0.11].into_iter().zip(legs) {
        solid.blob(joint(x, hip), joint(x, knee), 0.1, cloth);
        solid.blob(joint(x, knee), joint(x, foot), 0.08, cloth);
        solid.blob(neck + vec3(1.7 * x, -0.08, 0.0), vec3(0.05, eye - 0.14, -0.25 + x), 0.06, cloth);
    }
    solid.block(vec3(0.05, eye - 0.07, -0.3), vec3(0.05, 0.08, 0.8), Colour(0x70, 0x76, 0x80));
    solid
}
