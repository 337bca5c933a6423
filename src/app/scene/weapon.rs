//! The weapon in hand: its meshes, and the pieces of it that move.

use std::sync::Arc;

use bevy::{math::vec3, prelude::*};

use super::{
    colour,
    hold::{ReloadPart, cycle_s, is_animated},
    muzzle,
    seen::Views,
    solid::Solid,
    stage::Stage,
    thing::{Finish, Geometry, Strength, Visible},
    view::InView,
};
use crate::{
    app::state::Settings,
    model::{Form, Part, Piece, Shape},
    weapon::{Sight, looks::ease},
};

const MAGAZINE_OUT: ReloadPart = ReloadPart { from: 0.15, to: 0.75, ramp: 0.2 };
const MAGAZINE_DROP_CM: f32 = 35.0;
const GLASS_OPACITY: (f32, f32) = (0.01, 0.16);
const LENS_SIDES: u8 = 28;

/// With the shape that its mesh was made from.
#[derive(Component)]
pub(super) struct WeaponPiece(Piece, Option<Arc<Shape>>);

pub(super) fn spawn(stage: &mut Stage) {
    for piece in [Piece::Body, Piece::Magazine, Piece::Bolt, Piece::Glass] {
        stage
            .add((WeaponPiece(piece, None), if piece == Piece::Glass { Finish::HeldSeeThrough } else { Finish::Held }));
    }
}

pub(super) fn add_part(solid: &mut Solid, part: &Part) {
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

fn geometry_of(shape: &Shape, piece: Piece) -> Geometry {
    let mut solid = Solid::in_hand(vec3(0.0, 4.0, shape.muzzle_z - 8.0));
    for part in shape.parts.iter().filter(|part| part.piece == piece) {
        add_part(&mut solid, part);
    }
    solid.geometry()
}

pub(super) fn pose(
    views: Views,
    mut pieces: Query<(&InView, &mut WeaponPiece, &mut Geometry, &mut Transform, &mut Strength, &mut Visible)>,
    settings: Res<Settings>,
) {
    for seen in views.iter() {
        let Some(shape) = seen.hold.shape() else { continue };
        let (gun, pose) = (seen.gun.gun(), seen.gun.pose);
        let (is_animated, (from_s, to_s)) = (is_animated(gun, &settings), cycle_s(shape, gun));
        let cycled = (pose.time_s - gun.last_shot_s() - from_s) / (to_s - from_s);
        let bolt_back = if is_animated { ease(cycled / 0.3).min(ease((1.0 - cycled) / 0.6)) as f32 } else { 0.0 };
        let magazine_out = MAGAZINE_OUT.strength(pose.reload.filter(|_| is_animated));
        let flash = muzzle::flash_light(&seen.gun, &settings);
        for (_, mut piece, mut geometry, mut transform, mut strength, mut visible) in
            pieces.iter_mut().filter(|it| seen.has(it.0))
        {
            if !piece.1.as_ref().is_some_and(|built| Arc::ptr_eq(built, shape)) {
                piece.1 = Some(shape.clone());
                *geometry = geometry_of(shape, piece.0);
            }
            let shift_cm = match piece.0 {
                Piece::Body | Piece::Glass => Vec3::ZERO,
                Piece::Magazine => Vec3::NEG_Y * MAGAZINE_DROP_CM * magazine_out,
                Piece::Bolt => Vec3::Z * shape.stroke * bolt_back,
            };
            transform.set_if_neq(seen.hold.placement * Transform::from_translation(shift_cm));
            strength.0 = if piece.0 == Piece::Glass { 1.0 } else { flash };
            let is_there = piece.0 != Piece::Glass || gun.loadout().sight() != Sight::Irons;
            visible.0 = seen.has_weapon_in_hand() && is_there;
        }
    }
}
