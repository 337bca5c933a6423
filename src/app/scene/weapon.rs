//! The weapon in hand: its meshes, and the pieces of it that move.

use std::sync::Arc;

use bevy::{camera::visibility::NoFrustumCulling, math::vec3, mesh::MeshTag, prelude::*};

use super::{
    colour,
    hold::{Hold, ReloadPart, cycle_s, is_animated},
    muzzle, redraw, shown_if,
    solid::Solid,
    surface::{Surfaces, strength},
};
use crate::{
    app::{
        gun::{ShownGun, view::ViewSample},
        state::{Observer, Presentation, Settings},
    },
    model::{Form, Part, Piece, Shape},
    weapon::looks::ease,
};

const MAGAZINE_OUT: ReloadPart = ReloadPart { from: 0.15, to: 0.75, ramp: 0.2 };
const MAGAZINE_DROP_CM: f32 = 35.0;
const GLASS_OPACITY: (f32, f32) = (0.01, 0.16);
const LENS_SIDES: u8 = 28;

/// The parent of all that is in hand. It is hidden whenever the shooter's own eye is not the camera.
#[derive(Component)]
pub(super) struct InHand;

#[derive(Component)]
pub(super) struct WeaponPiece(Piece);

pub(super) fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, surfaces: Res<Surfaces>) {
    commands.spawn((InHand, Transform::default(), Visibility::default())).with_children(|in_hand| {
        for piece in [Piece::Body, Piece::Magazine, Piece::Bolt, Piece::Glass] {
            let material = if piece == Piece::Glass { &surfaces.held_see_through } else { &surfaces.held };
            let mesh = Mesh3d(meshes.add(Solid::default().mesh()));
            in_hand.spawn((WeaponPiece(piece), mesh, material.clone(), strength(0.0), NoFrustumCulling));
        }
        muzzle::spawn(in_hand, &mut meshes, &surfaces);
    });
}

fn add_part(solid: &mut Solid, part: &Part) {
    match &part.form {
        // A lens is clear in its middle, and shows its coating toward the rim.
        Form::Turned { ends: [centre, _], stations } if part.piece == Piece::Glass => {
            let (centre, [clear, coated]) = (Vec3::from(*centre), [GLASS_OPACITY.0, GLASS_OPACITY.1]);
            let rim = |side: u8| {
                let spoke = Vec2::from_angle(std::f32::consts::TAU * f32::from(side) / f32::from(LENS_SIDES));
                (centre + (spoke * stations[0].1).extend(0.0), colour(part.paint, coated * (0.6 + 0.4 * spoke.y)))
            };
            for side in 0..LENS_SIDES {
                solid.glow(&[(centre, colour(part.paint, clear)), rim(side), rim(side + 1)]);
            }
        }
        Form::Turned { ends, stations } => {
            let sides = if stations.iter().any(|(_, radius)| *radius > 1.4) { 12 } else { 7 };
            solid.turned(ends.map(Vec3::from), stations, sides, part.paint);
        }
        Form::Slab { outline, x, width } => solid.slab(Vec3::X * *x, outline, *width, part.paint),
        &Form::Ring { along: (front, back), y, inner, outer } => {
            let walls = [(0.0, inner), (0.0, outer), (1.0, outer), (1.0, inner), (0.0, inner)];
            solid.revolve([vec3(0.0, y, front), vec3(0.0, y, back)], &walls, LENS_SIDES, part.paint);
        }
    }
}

fn mesh_of(shape: &Shape, piece: Piece) -> Mesh {
    let mut solid = Solid::in_hand(vec3(0.0, 4.0, shape.muzzle_z - 8.0));
    for part in shape.parts.iter().filter(|part| part.piece == piece) {
        add_part(&mut solid, part);
    }
    solid.mesh()
}

pub(super) fn show_in_first_person(
    mut in_hand: Single<&mut Visibility, With<InHand>>,
    observer: Res<Observer>,
    presentation: Res<Presentation>,
    hold: Res<Hold>,
) {
    in_hand.set_if_neq(shown_if(observer.is_first_person() && presentation.shows_weapon && hold.scoped() < 0.5));
}

pub(super) fn pose(
    mut pieces: Query<(&WeaponPiece, &Mesh3d, &mut Transform, &mut MeshTag)>,
    hold: Res<Hold>,
    shown: ShownGun,
    view: Res<ViewSample>,
    settings: Res<Settings>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Local<Option<Arc<Shape>>>,
) {
    let Some(shape) = hold.shape() else { return };
    let is_new = !built.as_ref().is_some_and(|built| Arc::ptr_eq(built, shape));
    *built = Some(shape.clone());

    let (gun, is_animated) = (shown.gun(), is_animated(shown.gun(), &settings));
    let (from_s, to_s) = cycle_s(shape, gun);
    let cycled = (shown.pose.time_s - gun.last_shot_s() - from_s) / (to_s - from_s);
    let bolt_back = if is_animated { ease(cycled / 0.3).min(ease((1.0 - cycled) / 0.6)) as f32 } else { 0.0 };
    let magazine_out = MAGAZINE_OUT.strength(shown.pose.reload.filter(|_| is_animated));
    let flash = if muzzle::is_flashing(&shown, &view, &settings) { 1.0 } else { 0.0 };
    for (WeaponPiece(piece), mesh, mut transform, mut tag) in &mut pieces {
        if is_new {
            redraw(&mut meshes, mesh, mesh_of(shape, *piece));
        }
        let shift_cm = match piece {
            Piece::Body | Piece::Glass => Vec3::ZERO,
            Piece::Magazine => Vec3::NEG_Y * MAGAZINE_DROP_CM * magazine_out,
            Piece::Bolt => Vec3::Z * shape.stroke * bolt_back,
        };
        transform.set_if_neq(hold.placement * Transform::from_translation(shift_cm));
        tag.set_if_neq(strength(if *piece == Piece::Glass { 1.0 } else { flash }));
    }
}
