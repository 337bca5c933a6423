//! Where the weapon is held: at the hip, low, or with its sights on the line of aim. None of it moves a bullet.
//!
//! The weapon is seen through a lens of its own, so that it looks the same at every field of view and zoom.

use std::sync::Arc;

use bevy::{
    math::{DQuat, DVec3, vec3},
    prelude::*,
};

use super::{
    view::{MainView, View},
    viewpoint::{Viewpoint, approach},
};
use crate::{
    app::{
        gun::{GunView, GunViewItem},
        state::{Director, Settings},
    },
    model::{Cycling, Shape, SightLine},
    sim::{Angles, Gun, Input, Layer, motion::ModelPose},
    weapon::{Class, Loadout, Sight, Stance, looks::ease, part::PartKind},
};

/// The tangent of half the weapon's vertical field of view, which is 50°.
pub(crate) const HALF_LENS_TAN: f32 = 0.466_307_7;
pub(super) const CM: f32 = 0.01;

/// Where the weapon is held, from the eye, and how it is turned: pitch, yaw and roll.
#[derive(Clone, Copy)]
struct Carry {
    place_cm: Vec3,
    turn_deg: Vec3,
}

const HIP: Carry = Carry { place_cm: vec3(17.0, -13.5, -44.0), turn_deg: vec3(0.5, 7.0, 3.0) };
/// Aimed, but out of the way of the holes.
const LOW: Carry = Carry { place_cm: vec3(13.5, -13.0, -40.0), turn_deg: vec3(0.0, 4.0, 0.0) };
const PISTOL_HIP: Carry = Carry { place_cm: vec3(13.0, -8.5, -44.0), turn_deg: vec3(0.0, 10.0, 3.0) };
const PISTOL_LOW: Carry = Carry { place_cm: vec3(9.0, -7.5, -42.0), turn_deg: vec3(0.0, 6.0, 0.0) };
/// What lying down adds to a long gun's: it is further out and more side-on, which shows its bipod.
const PRONE: Carry = Carry { place_cm: vec3(2.0, 1.0, -9.0), turn_deg: vec3(0.0, 5.0, -3.0) };
/// In a narrow view beside others, the weapon is turned to show what is fitted. The place is that of its foregrip.
const DISPLAYED: Carry = Carry { place_cm: vec3(5.0, -23.0, -86.0), turn_deg: vec3(1.0, 30.0, 0.0) };
const PISTOL_DISPLAYED: Carry = Carry { place_cm: vec3(5.0, -14.0, -52.0), turn_deg: vec3(3.0, 30.0, 0.0) };
const RIFLE_GRIP_Z: f32 = -29.0;
const SHORT_REACH_SHARE: f32 = 0.4;
/// There it turns this far, in pitch and in yaw, as its aim crosses half of the view's height.
const DISPLAYED_TURN_DEG: f32 = 9.0;
/// What a reload adds to those, as it tips the weapon over.
const RELOADING: Carry = Carry { place_cm: vec3(3.0, -4.0, -2.0), turn_deg: vec3(9.0, 5.0, -16.0) };

/// An automatic bolt is back and home again in this time, or in one interval if that is shorter.
const AUTOMATIC_CYCLE_S: f64 = 0.08;
/// A bolt or a pump is worked between these shares of the interval.
const MANUAL_CYCLE: (f64, f64) = (0.3, 0.85);

/// A part of a reload, in shares of it: the motion rises over `ramp` from `from`, and falls again to end at `to`.
pub(super) struct ReloadPart {
    pub from: f64,
    pub to: f64,
    pub ramp: f64,
}

const TIPPED_OVER: ReloadPart = ReloadPart { from: 0.0, to: 1.0, ramp: 0.18 };

/// The weapon never trails the mouse by more than this, and shows a share of that.
const MAX_LAG_DEG: f64 = 4.0;
const LAG_SHARE: f64 = 0.5;
/// Breathing moves the weapon this many times as much as it moves the view.
const BREATH_GAIN: f64 = 4.0;
const STRIDE_RAD_PER_S: f64 = 9.0;
const STRIDE_CM: f32 = 0.5;

const RAISE_RATE_PER_S: f64 = 18.0;
const LOWER_RATE_PER_S: f64 = 9.0;
/// After a spray of this many shots, a shooter who keeps still for this long is reading the holes.
const SPRAY_SHOTS: u32 = 3;
const READING_AFTER_S: f64 = 1.0;
/// A shot pushes the rear sight toward the eye by no more than this share of the way.
const MOST_PUSH: f32 = 0.3;
/// An optic shows the line of aim wherever the eye is, so it may tip about its lens by this share of the kick.
const OPTIC_TIP_SHARE: f32 = 0.35;

impl ReloadPart {
    /// From 0 outside it to 1 in the middle of it.
    pub fn strength(&self, reload: Option<f64>) -> f32 {
        reload.map_or(0.0, |at| ease((at - self.from) / self.ramp).min(ease((self.to - at) / self.ramp)) as f32)
    }
}

#[derive(Component, Default)]
pub(crate) struct Hold {
    /// The weapon in hand, with the loadout and the stance that it was made for.
    made: Option<(Arc<Loadout>, Stance, Arc<Shape>)>,
    /// From the shape's centimetres to metres from the eye.
    pub placement: Transform,
    /// From 0 to 1, where the sights are on the line of aim.
    pub sighted: f64,
    /// From 0 to 1, where a scope's dark surround has faded so that the holes around it can be read.
    pub faded: f64,
    /// From 0 at the hip to 1 in the low hold.
    shouldered: f64,
    /// After a spray, the time of the last shot or input. A while later the weapon is lowered to show the holes.
    still_since_s: Option<f64>,
    /// Where the weapon points, on its way to where the mouse has turned.
    trailing: Angles,
}

impl Hold {
    pub fn shape(&self) -> Option<&Arc<Shape>> {
        self.made.as_ref().map(|(.., shape)| shape)
    }

    /// How far the view has become the picture in a scope, from 0 to 1.
    pub fn scoped(&self) -> f32 {
        let has_scope = self.made.as_ref().is_some_and(|(loadout, ..)| loadout.sight() == Sight::Scope);
        if has_scope { ease((self.sighted - 0.6) / 0.3) as f32 } else { 0.0 }
    }

    /// Where a point of the shape is seen, from the middle of the view and in halves of its height.
    pub fn seen_at(&self, point_cm: Vec3) -> Vec2 {
        let from_eye = self.placement * point_cm;
        from_eye.xy() / (-from_eye.z * HALF_LENS_TAN)
    }

    /// Tells whether the shooter is reading the holes of a spray.
    fn is_reading(&mut self, shown: &GunViewItem, has_fired: bool) -> bool {
        let now_s = shown.pose.time_s;
        let has_had =
            |is_wanted: fn(&Input) -> bool| shown.state.frame.inputs.iter().any(|(_, input)| is_wanted(input));
        let has_kept_still = |since_s: f64| now_s - since_s > READING_AFTER_S;
        if has_fired {
            let is_spray = shown.wall.sprays.back().is_some_and(|spray| spray.last.discharge.number >= SPRAY_SHOTS);
            self.still_since_s = is_spray.then_some(now_s);
        } else if has_had(|input| {
            matches!(input, Input::Aimed(_) | Input::Stance(_) | Input::Loadout(_) | Input::Clear)
        }) {
            self.still_since_s = None;
        } else if has_had(|input| matches!(input, Input::Turn(..))) {
            // A turn puts the reading off if it has not begun, and ends it if it has.
            self.still_since_s = self.still_since_s.filter(|since_s| !has_kept_still(*since_s)).map(|_| now_s);
        }
        self.still_since_s.is_some_and(has_kept_still)
    }

    /// How far the weapon trails the mouse and sways with the breath.
    fn lag(&mut self, shown: &GunViewItem, sway: f64, frame_s: f64) -> Angles {
        let still_behind = (-frame_s / shown.gun().loadout().looks.lag_s.max(f64::EPSILON)).exp();
        let behind = (self.trailing - shown.pose.hand).wrapped() * still_behind;
        let behind = behind * (MAX_LAG_DEG / behind.length().max(MAX_LAG_DEG));
        self.trailing = shown.pose.hand + behind;
        (behind * LAG_SHARE + shown.pose.sway * BREATH_GAIN) * sway
    }
}

pub(super) fn is_animated(gun: &Gun, settings: &Settings) -> bool {
    gun.conditions().layers.has(Layer::Animation) && !settings.reduce_motion
}

/// When a shot's case leaves, and when the bolt is home again, in seconds after the shot.
pub(super) fn cycle_s(shape: &Shape, gun: &Gun) -> (f64, f64) {
    let interval_s = gun.loadout().interval_s;
    match shape.cycling {
        Cycling::Automatic => (0.0, AUTOMATIC_CYCLE_S.min(interval_s)),
        Cycling::Manual => (MANUAL_CYCLE.0 * interval_s, MANUAL_CYCLE.1 * interval_s),
    }
}

fn turned(turn_deg: Vec3) -> Quat {
    let [pitch, yaw, roll] = turn_deg.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

/// Puts the sight line on the ray through `aim`, a place in the view as [`Hold::seen_at`] gives it.
///
/// A shot pushes the weapon back along that line and rolls it about it, so the sights never leave it.
fn sighted(line: SightLine, sight: Sight, aim: Vec2, kick: &ModelPose) -> Transform {
    let ray = (aim * HALF_LENS_TAN).extend(-1.0).normalize();
    let relief_cm = line.eye_z - line.rear_z;
    let push_cm = (kick.translation_cm[2] as f32).min(MOST_PUSH * relief_cm);
    let tip = if sight == Sight::Irons { 0.0 } else { OPTIC_TIP_SHARE };
    // In single precision, a turn of a few pixels would be taken for none.
    let rotation = DQuat::from_rotation_arc(DVec3::NEG_Z, ray.as_dvec3().normalize()).as_quat()
        * turned(DVec3::from(kick.rotation_deg).as_vec3() * vec3(tip, tip, 1.0));
    let front_sight_cm = ray * (line.eye_z - line.front_z - push_cm);
    let translation = (front_sight_cm - rotation * vec3(0.0, line.y, line.front_z)) * CM;
    Transform { translation, rotation, scale: Vec3::splat(CM) }
}

pub(super) fn update(
    mut views: Query<(&View, &mut Hold, &Viewpoint, Has<MainView>)>,
    guns: Query<GunView>,
    settings: Res<Settings>,
    director: Res<State<Director>>,
    time: Res<Time>,
) {
    for (view, mut hold, viewpoint, is_main) in &mut views {
        let Ok(gun) = guns.get(view.gun) else { continue };
        let (loadout, stance) = (gun.gun().loadout(), gun.pose.stance);
        hold.made.take_if(|(made_for, made_in, _)| !Arc::ptr_eq(made_for, loadout) || *made_in != stance);
        let made =
            hold.made.get_or_insert_with(|| (loadout.clone(), stance, Arc::new(Shape::in_hands(loadout, stance))));
        let shape = made.2.clone();
        if is_main {
            // Lessons are about the holes, which the sights would hide.
            let may_sight = !settings.low_hold && *director != Director::Lesson;
            carry(&mut hold, &gun, &shape, viewpoint, may_sight, &settings, time.delta_secs_f64());
        } else {
            hold.placement = displayed(&gun, &shape, viewpoint, &settings);
        }
    }
}

/// It depends on the gun's clock alone, so a clip shows it as the screen does.
fn displayed(gun: &GunViewItem, shape: &Shape, viewpoint: &Viewpoint, settings: &Settings) -> Transform {
    let carry = if gun.gun().loadout().class == Class::Pistol { PISTOL_DISPLAYED } else { DISPLAYED };
    let (kick, breath) = (gun.model(settings), gun.pose.sway * BREATH_GAIN * settings.share_of(settings.sway));
    let aim = viewpoint.aim.clamp(Vec2::NEG_ONE, Vec2::ONE) * DISPLAYED_TURN_DEG;
    let at_rest = turned(carry.turn_deg + vec3(aim.y + breath.pitch_deg as f32, -aim.x - breath.yaw_deg as f32, 0.0));
    let (grip_z, grip_y) = shape.place_of(PartKind::VerticalGrip);
    // A short weapon is held further out, or little of it would be in sight.
    let held_z = grip_z + SHORT_REACH_SHARE * (grip_z - RIFLE_GRIP_Z).max(0.0);
    let place_cm = carry.place_cm + at_rest * (DVec3::from(kick.translation_cm).as_vec3() - vec3(0.0, grip_y, held_z));
    let rotation = at_rest * turned(DVec3::from(kick.rotation_deg).as_vec3());
    Transform { translation: place_cm * CM, rotation, scale: Vec3::splat(CM) }
}

fn carry(
    hold: &mut Hold,
    shown: &GunViewItem,
    shape: &Shape,
    viewpoint: &Viewpoint,
    may_sight: bool,
    settings: &Settings,
    frame_s: f64,
) {
    let (pose, loadout, conditions) = (shown.pose, shown.gun().loadout(), shown.gun().conditions());
    let (sight, has_fired, kick) = (loadout.sight(), shown.shots().next().is_some(), shown.model(settings));
    let is_reading = hold.is_reading(shown, has_fired);
    let is_sighting =
        may_sight && shown.gun().is_aimed() && pose.reload.is_none() && (!is_reading || sight == Sight::Scope);
    let ease_to = |value, is_on: bool| match is_on {
        true => approach(value, 1.0, RAISE_RATE_PER_S, frame_s, settings),
        false => approach(value, 0.0, LOWER_RATE_PER_S, frame_s, settings),
    };
    hold.sighted = if is_sighting && has_fired { 1.0 } else { ease_to(hold.sighted, is_sighting) };
    hold.shouldered = ease_to(hold.shouldered, shown.gun().is_aimed());
    hold.faded = ease_to(hold.faded, is_reading);

    let sway = if conditions.layers.has(Layer::Sway) { settings.share_of(settings.sway) } else { 0.0 };
    let lag = hold.lag(shown, sway, frame_s);
    let stride = if conditions.moving { ((STRIDE_RAD_PER_S * pose.time_s).sin() * sway) as f32 } else { 0.0 };
    let (hip, low) = if loadout.class == Class::Pistol { (PISTOL_HIP, PISTOL_LOW) } else { (HIP, LOW) };
    let reloading = TIPPED_OVER.strength(pose.reload.filter(|_| is_animated(shown.gun(), settings)));
    let lying = if pose.stance == Stance::Prone && loadout.class != Class::Pistol { 1.0 } else { 0.0 };
    let place_cm = hip.place_cm.lerp(low.place_cm, hold.shouldered as f32)
        + DVec3::from(kick.translation_cm).as_vec3()
        + vec3(stride, -stride.abs(), 0.0) * STRIDE_CM
        + PRONE.place_cm * lying
        + RELOADING.place_cm * reloading;
    let turn_deg = hip.turn_deg.lerp(low.turn_deg, hold.shouldered as f32)
        + DVec3::from(kick.rotation_deg).as_vec3()
        + vec3(lag.pitch_deg as f32, -lag.yaw_deg as f32, 0.0)
        + PRONE.turn_deg * lying
        + RELOADING.turn_deg * reloading;

    let (up, share) = (sighted(shape.sight_line, sight, viewpoint.aim, &kick), hold.sighted as f32);
    hold.placement = Transform {
        translation: (place_cm * CM).lerp(up.translation, share),
        rotation: turned(turn_deg).slerp(up.rotation, share),
        scale: up.scale,
    };
}
