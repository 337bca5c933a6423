//! What a shot throws out of the weapon: its flash, its smoke and its case. All of it runs on the gun's clock.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::{camera::visibility::NoFrustumCulling, math::vec3, mesh::MeshTag, prelude::*};

use super::{
    hold::{Hold, cycle_s, is_animated},
    shown_if,
    solid::Solid,
    surface::{Surfaces, strength},
};
use crate::{
    app::{
        gun::{GunViewItem, ShownGun, view::ViewSample},
        state::Settings,
    },
    model::{BRASS, SHELL_RED},
    weapon::Class,
};

/// This many shots can have their smoke and their cases in the air at once.
const KEPT_SHOTS: usize = 4;
/// Each shot's look is turned on by the golden angle, so that no two in a row are alike.
const GOLDEN_ANGLE_RAD: f32 = 2.4;

const FLASH_S: f64 = 0.04;
/// Down the sights the flash and the smoke are weaker, or they would hide the target.
const SIGHTED_SHARE: f32 = 0.5;
const SMOKE_S: f32 = 0.45;
const SMOKE_RADIUS_CM: (f32, f32) = (3.0, 11.0);
const SMOKE_DRIFT_M_S: Vec3 = vec3(0.05, 0.2, -0.25);
const CASE_S: f32 = 0.45;
const PORT_CM: Vec3 = vec3(2.0, 1.0, -8.0);
const CASE_SPEED_M_S: Vec3 = vec3(1.0, 0.8, -0.75);
const CASE_SPIN_RAD_S: f32 = 24.0;
/// Less than the Earth's, so that a case is in sight for long enough to be seen.
const FALL_M_S2: f32 = 5.5;

#[derive(Component, Clone, Copy)]
pub(super) enum Effect {
    Flash,
    /// Each of these belongs to the shot that was fired this many shots ago.
    Smoke(usize),
    Case(usize),
    Shell(usize),
}

/// A shot, with where the weapon was when it was fired.
pub(super) struct Fired {
    time_s: f64,
    placement: Transform,
    turn_rad: f32,
}

pub(super) fn spawn(in_hand: &mut ChildSpawnerCommands, meshes: &mut Assets<Mesh>, surfaces: &Surfaces) {
    let [flash, smoke, case, shell] = [flash(), smoke(), case(), shell()].map(|solid| Mesh3d(meshes.add(solid.mesh())));
    let mut add = |effect, mesh: &Mesh3d, material: &MeshMaterial3d<_>| {
        in_hand.spawn((effect, mesh.clone(), material.clone(), strength(0.0), NoFrustumCulling, Visibility::Hidden));
    };
    add(Effect::Flash, &flash, &surfaces.held_see_through);
    for shot in 0..KEPT_SHOTS {
        add(Effect::Smoke(shot), &smoke, &surfaces.held_see_through);
        add(Effect::Case(shot), &case, &surfaces.held);
        add(Effect::Shell(shot), &shell, &surfaces.held);
    }
}

/// A fan that faces the shooter, with a point of its rim at each of these distances from its middle.
fn fan(solid: &mut Solid, z: f32, radii: &[f32], [middle, rim]: [LinearRgba; 2]) {
    let point = |index: usize| {
        let spoke = Vec2::from_angle(TAU * index as f32 / radii.len() as f32);
        ((spoke * radii[index % radii.len()]).extend(z), rim)
    };
    for index in 0..radii.len() {
        solid.glow(&[(Vec3::Z * z, middle), point(index), point(index + 1)]);
    }
}

/// A soft glow, a jet along the bore, and a star in front of them.
fn flash() -> Solid {
    let mut solid = Solid::default();
    let [white, yellow, orange] =
        [(1.0, 0.92), (0.72, 0.22), (0.32, 0.03)].map(|(green, blue)| LinearRgba::rgb(1.0, green, blue));
    fan(&mut solid, -9.0, &[17.0; 14], [orange.with_alpha(0.55), orange.with_alpha(0.0)]);
    for (z, radius) in [(-22.0, 3.5), (-15.0, 6.0), (-8.0, 6.0)] {
        fan(&mut solid, z, &[radius, 0.7 * radius].repeat(5), [yellow, orange.with_alpha(0.25)]);
    }
    fan(&mut solid, -3.0, &[13.0, 3.2, 8.5, 3.0, 11.5, 3.4, 7.5, 2.8, 12.5, 3.0], [yellow, orange.with_alpha(0.55)]);
    fan(&mut solid, -2.0, &[6.5, 2.4].repeat(5), [white, yellow.with_alpha(0.8)]);
    solid
}

fn smoke() -> Solid {
    let mut solid = Solid::default();
    let grey = LinearRgba::rgb(0.75, 0.74, 0.72);
    fan(
        &mut solid,
        0.0,
        &[1.0, 0.85, 1.1, 0.9, 0.75, 1.05, 0.95, 0.8, 1.0],
        [grey.with_alpha(0.2), grey.with_alpha(0.0)],
    );
    solid
}

fn case() -> Solid {
    let mut solid = Solid::in_hand(Vec3::NEG_Z * 40.0);
    solid.turned([Vec3::Z * 2.0, Vec3::NEG_Z * 2.0], &[(0.0, 0.52), (0.72, 0.48), (0.82, 0.33), (1.0, 0.33)], 7, BRASS);
    solid
}

fn shell() -> Solid {
    let mut solid = Solid::in_hand(Vec3::NEG_Z * 40.0);
    solid.rod(Vec3::Z * 3.0, Vec3::Z * 1.8, 1.0, BRASS);
    solid.rod(Vec3::Z * 1.8, Vec3::NEG_Z * 3.0, 0.95, SHELL_RED);
    solid
}

/// A slow frame still shows the flash of a shot that fell within it.
pub(super) fn is_flashing(shown: &GunViewItem, view: &ViewSample, settings: &Settings) -> bool {
    let is_firing = view.layers.shots > 0 || shown.pose.time_s - shown.gun().last_shot_s() < FLASH_S;
    is_firing && is_animated(shown.gun(), settings)
}

pub(super) fn animate(
    mut effects: Query<(&Effect, &mut Transform, &mut MeshTag, &mut Visibility)>,
    hold: Res<Hold>,
    shown: ShownGun,
    view: Res<ViewSample>,
    settings: Res<Settings>,
    mut recent: Local<VecDeque<Fired>>,
) {
    let Some(shape) = hold.shape() else { return };
    let (gun, now_s, muzzle_cm) = (shown.gun(), shown.pose.time_s, Vec3::Z * shape.muzzle_z);
    let turn_rad = GOLDEN_ANGLE_RAD * shown.pose.ammo as f32;
    if view.layers.shots > 0 && is_animated(gun, &settings) {
        recent.push_front(Fired { time_s: gun.last_shot_s(), placement: hold.placement, turn_rad });
        recent.truncate(KEPT_SHOTS);
    }
    let weight = 1.0_f32.lerp(SIGHTED_SHARE, hold.sighted as f32);
    let class = gun.loadout().class;

    let flash = || {
        let size = if matches!(class, Class::Pistol | Class::Smg) { 0.65 } else { 1.0 };
        let scale = Vec3::splat(size * weight * (1.0 + 0.15 * turn_rad.sin()));
        let at_muzzle = Transform { translation: muzzle_cm, rotation: Quat::from_rotation_z(turn_rad), scale };
        is_flashing(&shown, &view, &settings).then(|| (hold.placement * at_muzzle, 1.0))
    };
    let smoke = |fired: &Fired| {
        let age_s = Some((now_s - fired.time_s) as f32).filter(|age_s| (0.0..SMOKE_S).contains(age_s))?;
        let puff = Transform {
            translation: fired.placement * muzzle_cm + SMOKE_DRIFT_M_S * age_s,
            rotation: Quat::from_rotation_z(fired.turn_rad + age_s),
            scale: fired.placement.scale * SMOKE_RADIUS_CM.0.lerp(SMOKE_RADIUS_CM.1, (age_s / SMOKE_S).sqrt()),
        };
        Some((puff, weight * (1.0 - age_s / SMOKE_S)))
    };
    let case = |fired: &Fired| {
        let age_s = Some((now_s - fired.time_s - cycle_s(shape, gun).0) as f32)
            .filter(|age_s| (0.0..CASE_S).contains(age_s))?;
        let speed_m_s = CASE_SPEED_M_S + vec3(fired.turn_rad.sin(), fired.turn_rad.cos(), 0.0) * 0.14;
        let flying = Transform {
            translation: fired.placement * PORT_CM + speed_m_s * age_s - Vec3::Y * FALL_M_S2 / 2.0 * age_s * age_s,
            rotation: Quat::from_euler(EulerRot::YXZ, CASE_SPIN_RAD_S * age_s, 0.4 * CASE_SPIN_RAD_S * age_s, 0.0),
            scale: fired.placement.scale,
        };
        Some((flying, 0.0))
    };
    for (effect, mut transform, mut tag, mut visibility) in &mut effects {
        let seen = match *effect {
            Effect::Flash => flash(),
            Effect::Smoke(shot) => recent.get(shot).and_then(smoke),
            Effect::Case(shot) => recent.get(shot).filter(|_| class != Class::Shotgun).and_then(case),
            Effect::Shell(shot) => recent.get(shot).filter(|_| class == Class::Shotgun).and_then(case),
        };
        visibility.set_if_neq(shown_if(seen.is_some()));
        if let Some((placed, share)) = seen {
            *transform = placed;
            *tag = strength(share);
        }
    }
}
