//! What a shot throws out of the weapon: its flash, its smoke and its case. All of it runs on the gun's clock.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::{math::vec3, prelude::*};

use super::{
    hold::{cycle_s, is_animated},
    seen::{Seen, Views},
    solid::Solid,
    stage::Stage,
    thing::{Finish, Strength, Visible},
    view::InView,
};
use crate::{
    app::{gun::GunViewItem, state::Settings},
    model::{BRASS, SHELL_RED},
    weapon::{Class, part::Muzzle},
};

/// This many shots can have their smoke and their cases in the air at once.
const KEPT_SHOTS: usize = 4;
/// Each shot's look is turned on by the golden angle, so that no two in a row are alike.
const GOLDEN_ANGLE_RAD: f32 = 2.4;

const FLASH_S: f64 = 0.025;
const WHITE_HOT: LinearRgba = LinearRgba::rgb(1.0, 1.0, 0.92);
const YELLOW: LinearRgba = LinearRgba::rgb(1.0, 0.72, 0.22);
const ORANGE: LinearRgba = LinearRgba::rgb(1.0, 0.32, 0.03);
/// Down the sights the flash and the smoke are weaker, or they would hide the target.
const SIGHTED_SHARE: f32 = 0.4;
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
    Flash(Muzzle),
    /// Each of these belongs to the shot that was fired this many shots ago.
    Smoke(usize),
    Case(usize),
    Shell(usize),
}

/// A shot, with where the weapon was when it was fired.
struct Fired {
    time_s: f64,
    placement: Transform,
    turn_rad: f32,
}

/// The last shots, the newest first.
#[derive(Component, Default)]
pub(super) struct Recent(VecDeque<Fired>);

pub(super) fn spawn(stage: &mut Stage) {
    let [smoke, case, shell] = [smoke(), case(), shell()].map(Solid::geometry);
    let muzzles = [Muzzle::Plain, Muzzle::Brake, Muzzle::Compensator, Muzzle::Suppressor];
    let flashes = muzzles.map(|muzzle| (Effect::Flash(muzzle), flash(muzzle).geometry()));
    let thrown = (0..KEPT_SHOTS).flat_map(|shot| {
        [(Effect::Smoke(shot), smoke.clone()), (Effect::Case(shot), case.clone()), (Effect::Shell(shot), shell.clone())]
    });
    for (effect, geometry) in flashes.into_iter().chain(thrown) {
        let is_solid = matches!(effect, Effect::Case(_) | Effect::Shell(_));
        stage.add((effect, geometry, if is_solid { Finish::Held } else { Finish::HeldSeeThrough }, Visible(false)));
    }
    stage.add(Recent::default());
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

/// A tongue of flame from the muzzle to `tip`, widest near its root. It is two crossed blades, to be seen from any side.
fn tongue(solid: &mut Solid, tip: Vec3, width: f32) {
    let (across, up) = tip.normalize().any_orthonormal_pair();
    for side in [across, -across, up, -up] {
        let corners = [
            (Vec3::ZERO, WHITE_HOT),
            (0.35 * tip + side * width, ORANGE.with_alpha(0.55)),
            (tip, ORANGE.with_alpha(0.3)),
            (0.4 * tip, YELLOW),
        ];
        solid.glow(&corners);
        solid.glow(&[corners[3], corners[2], corners[1], corners[0]]);
    }
}

/// A soft glow, and tongues that go where the muzzle lets the gas out.
fn flash(muzzle: Muzzle) -> Solid {
    let tongues: &[(Vec3, f32)] = match muzzle {
        Muzzle::Plain => &[
            (vec3(0.5, 0.0, -20.0), 3.2),
            (vec3(8.5, 2.0, -6.0), 1.7),
            (vec3(-4.5, 4.0, -6.0), 1.4),
            (vec3(-2.0, -6.5, -5.0), 1.5),
        ],
        Muzzle::Brake => &[(vec3(19.0, 0.5, 2.5), 3.2), (vec3(-17.0, -0.5, 2.0), 3.0), (vec3(0.0, 0.0, -7.0), 1.5)],
        Muzzle::Compensator => &[(vec3(4.0, 11.0, 0.0), 1.9), (vec3(-4.5, 9.5, 1.0), 1.7), (vec3(0.0, 0.0, -9.0), 1.8)],
        Muzzle::Suppressor => &[(vec3(0.0, 0.0, -3.5), 0.7)],
    };
    let mut solid = Solid::default();
    let glow_cm = if muzzle == Muzzle::Suppressor { 2.0 } else { 9.0 };
    fan(&mut solid, -4.0, &[glow_cm; 10], [ORANGE.with_alpha(0.4), ORANGE.with_alpha(0.0)]);
    for &(tip, width) in tongues {
        tongue(&mut solid, tip, width);
    }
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

/// How brightly the flash lights the weapon, from 0 to 1. A slow frame still shows that of a shot which fell within it.
pub(super) fn flash_light(gun: &GunViewItem, settings: &Settings) -> f32 {
    let is_firing = gun.shots().next().is_some() || gun.pose.time_s - gun.gun().last_shot_s() < FLASH_S;
    match is_firing && is_animated(gun.gun(), settings) {
        true if gun.gun().loadout().muzzle() == Muzzle::Suppressor => 0.08,
        true => 0.7,
        false => 0.0,
    }
}

type Effects<'w, 's, 'a> =
    Query<'w, 's, (&'a InView, &'a Effect, &'a mut Transform, &'a mut Strength, &'a mut Visible)>;

pub(super) fn animate(
    views: Views,
    mut recents: Query<(&InView, &mut Recent)>,
    mut effects: Effects,
    settings: Res<Settings>,
) {
    for seen in views.iter() {
        for (_, mut recent) in recents.iter_mut().filter(|recent| seen.has(recent.0)) {
            animate_in(&seen, &mut recent.0, &mut effects, &settings);
        }
    }
}

fn animate_in(seen: &Seen, recent: &mut VecDeque<Fired>, effects: &mut Effects, settings: &Settings) {
    let Some(shape) = seen.hold.shape() else { return };
    let (hold, gun, now_s, muzzle_cm) = (seen.hold, seen.gun.gun(), seen.gun.pose.time_s, Vec3::Z * shape.muzzle_z);
    let turn_rad = GOLDEN_ANGLE_RAD * seen.gun.pose.ammo as f32;
    // A gun that has been wound back has not fired them yet.
    recent.retain(|fired| fired.time_s <= now_s);
    if seen.gun.shots().next().is_some() && is_animated(gun, settings) {
        recent.push_front(Fired { time_s: gun.last_shot_s(), placement: hold.placement, turn_rad });
        recent.truncate(KEPT_SHOTS);
    }
    let weight = 1.0_f32.lerp(SIGHTED_SHARE, hold.sighted as f32);
    let (class, is_flashing) = (gun.loadout().class, flash_light(&seen.gun, settings) > 0.0);

    let flash = |muzzle| {
        let size = if matches!(class, Class::Pistol | Class::Smg) { 0.7 } else { 1.0 };
        let lopsided = Vec3::ONE + 0.25 * vec3(turn_rad.sin(), turn_rad.cos(), (2.0 * turn_rad).sin());
        // Ports point the same way in every shot.
        let roll_rad = if muzzle == Muzzle::Plain { turn_rad } else { 0.15 * turn_rad.cos() };
        let at_muzzle = Transform {
            translation: muzzle_cm,
            rotation: Quat::from_rotation_z(roll_rad),
            scale: size * weight * lopsided,
        };
        (is_flashing && muzzle == gun.loadout().muzzle()).then(|| (hold.placement * at_muzzle, 1.0))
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
    for (_, effect, mut transform, mut strength, mut visible) in effects.iter_mut().filter(|effect| seen.has(effect.0))
    {
        let placed = match *effect {
            Effect::Flash(_) | Effect::Smoke(_) if !seen.shows_flash => None,
            Effect::Flash(muzzle) => flash(muzzle),
            Effect::Smoke(shot) => recent.get(shot).and_then(smoke),
            Effect::Case(shot) => recent.get(shot).filter(|_| class != Class::Shotgun).and_then(case),
            Effect::Shell(shot) => recent.get(shot).filter(|_| class == Class::Shotgun).and_then(case),
        };
        visible.0 = placed.is_some() && seen.has_weapon_in_hand();
        if let Some((placed, share)) = placed {
            *transform = placed;
            strength.0 = share;
        }
    }
}
