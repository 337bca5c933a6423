//! A camera that looks along a gun.

use bevy::{prelude::*, transform::helper::TransformHelper};

use super::GunPose;
use crate::sim::Angles;

/// Writes its entity's `Transform` from a gun: `view = hand + kick + shake + sway`.
///
/// Put it on the camera, which must be another entity than the gun.
///
/// ```
/// # use bevy::prelude::*;
/// # use recoil_range::{Firearm, RecoilCamera, WeaponAsset};
/// /// The gun takes the mouse through `GunInput::turn`, and the camera shows where it points.
/// fn spawn_player(mut commands: Commands, assets: Res<AssetServer>) {
///     let gun = commands.spawn(Firearm::new(assets.load(WeaponAsset::built_in("akm")))).id();
///     commands.spawn((RecoilCamera::new(gun), /* Camera3d::default() */));
/// }
///
/// /// The game's own controller turns the head, and the camera adds only the recoil.
/// fn arm_head(head: In<Entity>, mut commands: Commands, assets: Res<AssetServer>) {
///     commands.entity(*head).insert(Firearm::new(assets.load(WeaponAsset::built_in("akm"))));
///     commands.spawn((RecoilCamera::offset(*head), ChildOf(*head), /* Camera3d::default() */));
/// }
/// # bevy::ecs::system::assert_is_system(spawn_player);
/// # bevy::ecs::system::assert_is_system(arm_head);
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
#[require(Transform)]
pub struct RecoilCamera {
    /// The entity with the [`Firearm`](super::Firearm).
    pub gun: Entity,
    /// Scales the shake of each shot: 1 is as the weapon's file says, and 0 is none. It moves no bullet.
    pub shake: f64,
    /// Scales the sway of breathing in the same way.
    pub sway: f64,
    is_offset: bool,
}

impl RecoilCamera {
    /// The whole view: the camera stands where the gun does, and points along it. It should have no parent.
    pub fn new(gun: Entity) -> Self {
        Self { gun, shake: 1.0, sway: 1.0, is_offset: false }
    }

    /// Only a rotation, on top of the parent's. Make the camera a child of the gun, and turn the gun's `Transform` with
    /// the game's own controller, which calls [`GunInput::follow_controller`](super::GunInput::follow_controller).
    pub fn offset(gun: Entity) -> Self {
        Self { is_offset: true, ..Self::new(gun) }
    }

    /// Where this camera points, from the gun entity's forward, and its roll in degrees.
    pub(crate) fn view(&self, pose: &GunPose) -> (Angles, f64) {
        (pose.view + pose.shake * self.shake + pose.sway * self.sway, pose.shake_roll_deg * self.shake)
    }
}

/// Yaw about the up axis, then pitch, then roll. Straight ahead is −z, as for any Bevy camera.
pub(crate) fn orientation(angles: Angles, roll_deg: f64) -> Quat {
    let [yaw, pitch, roll] =
        [-angles.wrapped().yaw_deg, angles.pitch_deg, roll_deg].map(|degrees| degrees.to_radians() as f32);
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

pub(super) fn follow(
    cameras: Query<(Entity, &RecoilCamera), Without<GunPose>>,
    guns: Query<&GunPose>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
) {
    for (entity, camera) in &cameras {
        let Ok(pose) = guns.get(camera.gun) else { continue };
        let (view, roll_deg) = camera.view(pose);
        let gun = transforms.p0().compute_global_transform(camera.gun).unwrap_or_default();
        let mut writable = transforms.p1();
        let Ok(mut transform) = writable.get_mut(entity) else { continue };
        if camera.is_offset {
            transform.rotation = orientation(view, roll_deg);
        } else {
            transform.translation = gun.translation();
            transform.rotation = gun.rotation() * orientation(view, roll_deg);
        }
    }
}
