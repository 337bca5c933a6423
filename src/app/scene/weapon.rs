//! The weapon in hand. It stays low and to the right even when aimed, since the earlier holes lie below the crosshair.

use std::{f32::consts::PI, sync::Arc};

use bevy::{camera::visibility::NoFrustumCulling, math::vec3, prelude::*};

use super::{
    redraw, shapes, shown_if,
    solid::{Finish, Solid, Surface},
};
use crate::{
    app::{
        RangeSystems,
        camera::{Sight, WEAPON},
        range::Range,
        settings::Settings,
    },
    sim::{Angles, Layer},
    weapon::{Class, Loadout, looks::ease},
};

const CM: f32 = 0.01;
const FLASH_S: f64 = 0.04;
/// The weapon never trails the mouse by more than this.
const MAX_LAG_DEG: f64 = 4.0;

#[derive(Component, Default)]
struct Held {
    loadout: Option<Arc<Loadout>>,
    muzzle_z: f32,
    /// Where the weapon points, on its way to where the mouse has turned.
    trailing: Angles,
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Piece {
    Body,
    Magazine,
    Flash,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (rebuild, hold, move_pieces).chain().in_set(RangeSystems::Show));
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<Surface>>) {
    let material = materials.add(Surface::new(Finish::Solid));
    commands.spawn((Held::default(), Transform::default(), Visibility::default())).with_children(|held| {
        for (piece, solid) in
            [(Piece::Body, Solid::default()), (Piece::Magazine, Solid::default()), (Piece::Flash, shapes::flash())]
        {
            held.spawn((
                piece,
                Mesh3d(meshes.add(solid.scaled(CM).mesh())),
                MeshMaterial3d(material.clone()),
                NoFrustumCulling,
                WEAPON,
            ));
        }
    });
}

fn rebuild(
    range: Res<Range>,
    mut held: Single<&mut Held>,
    pieces: Query<(&Piece, &Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let loadout = range.shown().gun.loadout();
    if held.loadout.as_ref().is_some_and(|built| Arc::ptr_eq(built, loadout)) {
        return;
    }
    let model = shapes::model(loadout);
    (held.loadout, held.muzzle_z) = (Some(loadout.clone()), model.muzzle_z);
    for (wanted, solid) in [(Piece::Body, model.body), (Piece::Magazine, model.magazine)] {
        if let Some((_, mesh)) = pieces.iter().find(|(piece, _)| **piece == wanted) {
            redraw(&mut meshes, mesh, solid.scaled(CM).mesh());
        }
    }
}

/// Rises from 0 to 1 over `from..from + edge`, and falls again to end at `to`.
fn plateau(progress: Option<f64>, from: f64, to: f64, edge: f64) -> f32 {
    progress.map_or(0.0, |at| ease((at - from) / edge).min(ease((to - at) / edge)) as f32)
}

fn hold(
    (range, sight, settings, time): (Res<Range>, Res<Sight>, Res<Settings>, Res<Time<Real>>),
    held: Single<(&mut Held, &mut Transform)>,
) {
    let (mut held, mut transform) = held.into_inner();
    let (gun, pose) = (&range.shown().gun, range.pose());
    let (loadout, conditions) = (gun.loadout(), gun.conditions());
    let strength = |layer, chosen: f64| chosen * f64::from(settings.shows(layer, conditions));
    let (sway, animation) = (strength(Layer::Sway, settings.sway.0), strength(Layer::Animation, 1.0) as f32);

    let behind = (held.trailing - pose.hand).wrapped() * (-time.delta_secs_f64() / loadout.looks.lag_s.max(1e-6)).exp();
    let behind = behind * (MAX_LAG_DEG / behind.length().max(MAX_LAG_DEG));
    held.trailing = pose.hand + behind;
    let lag = behind * (0.5 * sway) + sight.sample.sway * 4.0;
    let stride = if conditions.moving { (9.0 * range.now_s()).sin() * sway } else { 0.0 } as f32;

    let (hip, aimed) = match loadout.class {
        Class::Pistol => (vec3(13.5, -12.0, -46.0), vec3(9.0, -8.0, -44.0)),
        _ => (vec3(24.0, -20.0, -62.0), vec3(20.0, -15.5, -60.0)),
    };
    let (raised, reloading) = (sight.raised as f32, plateau(pose.reload, 0.0, 1.0, 0.18) * animation);
    let [kick_cm, kick_deg] =
        [sight.model.translation_cm, sight.model.rotation_deg].map(|axes| Vec3::from(axes.map(|value| value as f32)));
    let place_cm = hip.lerp(aimed, raised)
        + kick_cm
        + vec3(0.5 * stride, -0.5 * stride.abs(), 0.0)
        + vec3(3.0, -2.0, 0.0) * reloading;
    let turn_deg = vec3(-2.0, 13.0, 5.0).lerp(vec3(0.0, 8.0, 0.0), raised)
        + kick_deg
        + vec3(lag.pitch_deg as f32, -lag.yaw_deg as f32, 0.0)
        + vec3(6.0, 4.0, -32.0) * reloading;
    let turn = turn_deg * PI / 180.0;
    *transform = Transform::from_translation(place_cm * CM).with_rotation(Quat::from_euler(
        EulerRot::YXZ,
        turn.y,
        turn.x,
        turn.z,
    ));
}

fn move_pieces(
    (range, sight, settings): (Res<Range>, Res<Sight>, Res<Settings>),
    held: Single<&Held>,
    mut pieces: Query<(&Piece, &mut Transform, &mut Visibility)>,
) {
    let gun = &range.shown().gun;
    let animated = settings.shows(Layer::Animation, gun.conditions());
    for (piece, mut transform, mut visibility) in &mut pieces {
        match piece {
            Piece::Body => {}
            Piece::Magazine => {
                transform.translation.y = -0.35 * plateau(range.pose().reload.filter(|_| animated), 0.15, 0.75, 0.2)
            }
            Piece::Flash => {
                // A slow frame still shows the flash of a shot that fell within it.
                let is_firing = sight.sample.shots > 0 || range.now_s() - gun.last_shot_s() < FLASH_S;
                visibility.set_if_neq(shown_if(is_firing && animated));
                let size = (held.muzzle_z / -55.0).clamp(0.5, 1.3) * (0.8 + 0.1 * (gun.ammo() % 4) as f32);
                let spin = Quat::from_rotation_z(2.4 * gun.ammo() as f32);
                *transform =
                    Transform::from_xyz(0.0, 0.0, held.muzzle_z * CM).with_rotation(spin).with_scale(Vec3::splat(size));
            }
        }
    }
}
