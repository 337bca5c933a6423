//! The weapon in hand. It stays low and to the right even when aimed, since the earlier holes lie below the crosshair.

use std::sync::Arc;

use bevy::{
    camera::visibility::NoFrustumCulling,
    math::{DVec3, vec3},
    prelude::*,
};

use super::{
    camera::WEAPON,
    redraw, shapes, shown_if,
    solid::{Finish, Solid, Surface},
    viewpoint::Viewpoint,
};
use crate::{
    app::{
        range::{guns::ShownGun, view::ViewSample},
        state::Settings,
    },
    sim::{Angles, Gun, Layer},
    weapon::{Class, Loadout, looks::ease},
};

const CM: f32 = 0.01;

/// Where the weapon is held, from the eye, and how it is turned: pitch, yaw and roll.
struct Hold {
    place_cm: Vec3,
    turn_deg: Vec3,
}

const HIP: Hold = Hold { place_cm: vec3(24.0, -20.0, -62.0), turn_deg: vec3(-2.0, 13.0, 5.0) };
const AIMED: Hold = Hold { place_cm: vec3(20.0, -15.5, -60.0), turn_deg: vec3(0.0, 8.0, 0.0) };
const PISTOL_HIP: Hold = Hold { place_cm: vec3(13.5, -12.0, -46.0), ..HIP };
const PISTOL_AIMED: Hold = Hold { place_cm: vec3(9.0, -8.0, -44.0), ..AIMED };
/// What a reload adds to those, as it tips the weapon over.
const RELOADING: Hold = Hold { place_cm: vec3(3.0, -2.0, 0.0), turn_deg: vec3(6.0, 4.0, -32.0) };

/// A part of a reload, in shares of it: the motion rises over `ramp` from `from`, and falls again to end at `to`.
struct ReloadPart {
    from: f64,
    to: f64,
    ramp: f64,
}

const TIPPED_OVER: ReloadPart = ReloadPart { from: 0.0, to: 1.0, ramp: 0.18 };
const MAGAZINE_OUT: ReloadPart = ReloadPart { from: 0.15, to: 0.75, ramp: 0.2 };
const MAGAZINE_DROP_M: f32 = 0.35;

/// The weapon never trails the mouse by more than this, and shows a share of that.
const MAX_LAG_DEG: f64 = 4.0;
const LAG_SHARE: f64 = 0.5;
/// Breathing moves the weapon this many times as much as it moves the view.
const BREATH_GAIN: f64 = 4.0;
const STRIDE_RAD_PER_S: f64 = 9.0;
const STRIDE_CM: f32 = 0.5;

const FLASH_S: f64 = 0.04;
/// The flash has its modelled size on a weapon whose muzzle is this far ahead, and is scaled within limits for others.
const RIFLE_MUZZLE_CM: f32 = -55.0;
const FLASH_SCALES: (f32, f32) = (0.5, 1.3);
/// Each flash has the next of these sizes, and is turned on by the golden angle, so that no two in a row look alike.
const FLASH_FLICKER: [f32; 4] = [0.8, 0.9, 1.0, 1.1];
const GOLDEN_ANGLE_RAD: f32 = 2.4;

impl ReloadPart {
    /// From 0 outside it to 1 in the middle of it.
    fn strength(&self, reload: Option<f64>) -> f32 {
        reload.map_or(0.0, |at| ease((at - self.from) / self.ramp).min(ease((self.to - at) / self.ramp)) as f32)
    }
}

#[derive(Component, Default)]
pub(super) struct Held {
    loadout: Option<Arc<Loadout>>,
    muzzle_z: f32,
    /// Where the weapon points, on its way to where the mouse has turned.
    trailing: Angles,
}

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Piece {
    Body,
    Magazine,
    Flash,
}

pub(super) fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<Surface>>) {
    let material = materials.add(Surface::new(Finish::Solid));
    let pieces =
        [(Piece::Body, Solid::default()), (Piece::Magazine, Solid::default()), (Piece::Flash, shapes::flash())];
    commands.spawn((Held::default(), Transform::default(), Visibility::default())).with_children(|held| {
        for (piece, solid) in pieces {
            let mesh = Mesh3d(meshes.add(solid.scaled(CM).mesh()));
            held.spawn((piece, mesh, MeshMaterial3d(material.clone()), NoFrustumCulling, WEAPON));
        }
    });
}

pub(super) fn rebuild(
    shown: ShownGun,
    mut held: Single<&mut Held>,
    pieces: Query<(&Piece, &Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let loadout = shown.gun().loadout();
    if held.loadout.as_ref().is_some_and(|built| Arc::ptr_eq(built, loadout)) {
        return;
    }
    let model = shapes::model(loadout);
    held.loadout = Some(loadout.clone());
    held.muzzle_z = model.muzzle_z;
    for (wanted, solid) in [(Piece::Body, model.body), (Piece::Magazine, model.magazine)] {
        if let Some((_, mesh)) = pieces.iter().find(|(piece, _)| **piece == wanted) {
            redraw(&mut meshes, mesh, solid.scaled(CM).mesh());
        }
    }
}

fn is_animated(gun: &Gun, settings: &Settings) -> bool {
    gun.conditions().layers.has(Layer::Animation) && !settings.reduce_motion
}

pub(super) fn hold(
    held: Single<(&mut Held, &mut Transform)>,
    shown: ShownGun,
    view: Res<ViewSample>,
    viewpoint: Res<Viewpoint>,
    settings: Res<Settings>,
    time: Res<Time>,
) {
    let (mut held, mut transform) = held.into_inner();
    let (pose, loadout, conditions) = (shown.pose, shown.gun().loadout(), shown.gun().conditions());
    let sway = if conditions.layers.has(Layer::Sway) { settings.share_of(settings.sway) } else { 0.0 };

    let still_behind = (-time.delta_secs_f64() / loadout.looks.lag_s.max(f64::EPSILON)).exp();
    let behind = (held.trailing - pose.hand).wrapped() * still_behind;
    let behind = behind * (MAX_LAG_DEG / behind.length().max(MAX_LAG_DEG));
    held.trailing = pose.hand + behind;
    let lag = behind * (LAG_SHARE * sway) + view.layers.sway * BREATH_GAIN;
    let stride = if conditions.moving { ((STRIDE_RAD_PER_S * pose.time_s).sin() * sway) as f32 } else { 0.0 };

    let (hip, aimed) = if loadout.class == Class::Pistol { (PISTOL_HIP, PISTOL_AIMED) } else { (HIP, AIMED) };
    let raised = viewpoint.raised as f32;
    let reloading = TIPPED_OVER.strength(pose.reload.filter(|_| is_animated(shown.gun(), &settings)));
    let place_cm = hip.place_cm.lerp(aimed.place_cm, raised)
        + DVec3::from(view.model.translation_cm).as_vec3()
        + vec3(stride, -stride.abs(), 0.0) * STRIDE_CM
        + RELOADING.place_cm * reloading;
    let turn_deg = hip.turn_deg.lerp(aimed.turn_deg, raised)
        + DVec3::from(view.model.rotation_deg).as_vec3()
        + vec3(lag.pitch_deg as f32, -lag.yaw_deg as f32, 0.0)
        + RELOADING.turn_deg * reloading;
    let [pitch, yaw, roll] = turn_deg.to_array().map(f32::to_radians);
    *transform =
        Transform::from_translation(place_cm * CM).with_rotation(Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll));
}

pub(super) fn move_pieces(
    mut pieces: Query<(&Piece, &mut Transform, &mut Visibility)>,
    held: Single<&Held>,
    shown: ShownGun,
    view: Res<ViewSample>,
    settings: Res<Settings>,
) {
    let (pose, is_animated) = (shown.pose, is_animated(shown.gun(), &settings));
    for (piece, mut transform, mut visibility) in &mut pieces {
        match piece {
            Piece::Body => {}
            Piece::Magazine => {
                transform.translation.y = -MAGAZINE_DROP_M * MAGAZINE_OUT.strength(pose.reload.filter(|_| is_animated));
            }
            Piece::Flash => {
                // A slow frame still shows the flash of a shot that fell within it.
                let is_firing = view.layers.shots > 0 || pose.time_s - shown.gun().last_shot_s() < FLASH_S;
                visibility.set_if_neq(shown_if(is_firing && is_animated));
                let size = (held.muzzle_z / RIFLE_MUZZLE_CM).clamp(FLASH_SCALES.0, FLASH_SCALES.1);
                let flicker = FLASH_FLICKER[pose.ammo as usize % FLASH_FLICKER.len()];
                *transform = Transform::from_xyz(0.0, 0.0, held.muzzle_z * CM)
                    .with_rotation(Quat::from_rotation_z(GOLDEN_ANGLE_RAD * pose.ammo as f32))
                    .with_scale(Vec3::splat(size * flicker));
            }
        }
    }
}
