//! What a gun looks like now.

use bevy::{math::DVec3, prelude::*};

use super::GunState;
use crate::{
    sim::{
        Angles, Layer,
        motion::{ModelPose, breath},
    },
    weapon::{FireMode, Stance},
};

/// A gun as the last tick left it. It is only for reading: each tick writes it again.
///
/// Angles are measured from the entity's forward. Until the weapon has loaded, it is at rest and has no rounds.
///
/// ```
/// # use bevy::prelude::*;
/// # use recoil_range::{GunInput, GunPose};
/// fn reload_when_empty(mut guns: Query<(&GunPose, &mut GunInput)>) {
///     for (pose, mut input) in &mut guns {
///         if pose.ammo == 0 {
///             input.reload();
///         }
///     }
/// }
/// # bevy::ecs::system::assert_is_system(reload_when_empty);
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct GunPose {
    /// The gun's clock, which starts at 0 when the weapon has loaded.
    pub time_s: f64,
    /// Where the hand alone points. It also keeps any kick that the weapon does not recover from.
    pub hand: Angles,
    /// Where a shot without spread would go: the hand plus the kick.
    pub aim: Angles,
    /// Where the crosshair points: the hand, plus as much of the kick as the weapon lets the view show.
    pub view: Angles,
    /// The radius of the next shot's cone.
    pub spread_deg: f64,
    /// The rounds left in the magazine.
    pub ammo: u32,
    /// The rounds in a full magazine.
    pub magazine: u32,
    /// The rounds that are left for reloads, if the game [counts them](super::GunInput::set_reserve).
    pub reserve: Option<u32>,
    /// How far a reload has come, from 0 to 1.
    pub reload: Option<f64>,
    /// The sight's magnification while aimed, and 1 at the hip.
    pub zoom: f64,
    /// The stance that counts. A shooter who asks for prone with a weapon that does not allow it is crouched.
    pub stance: Stance,
    /// Whether the sights are up. They never are on a weapon that has none.
    pub aimed: bool,
    /// The selected fire mode.
    pub fire_mode: FireMode,
    /// These are only seen, and move no bullet.
    pub(crate) shake: Angles,
    pub(crate) shake_roll_deg: f64,
    pub(crate) sway: Angles,
    #[reflect(ignore)]
    pub(crate) model: ModelPose,
}

impl Default for GunPose {
    fn default() -> Self {
        Self {
            time_s: 0.0,
            hand: Angles::ZERO,
            aim: Angles::ZERO,
            view: Angles::ZERO,
            spread_deg: 0.0,
            ammo: 0,
            magazine: 0,
            reserve: None,
            reload: None,
            zoom: 1.0,
            stance: Stance::Stand,
            aimed: false,
            fire_mode: FireMode::Auto,
            shake: Angles::ZERO,
            shake_roll_deg: 0.0,
            sway: Angles::ZERO,
            model: ModelPose::default(),
        }
    }
}

impl GunPose {
    /// How far the kick has thrown the weapon's model from its rest, in metres. Put it on a child of the model's mount.
    pub fn model_offset(&self) -> Transform {
        let [pitch, yaw, roll] = self.model.rotation_deg.map(|degrees| degrees.to_radians() as f32);
        let translation_m = DVec3::from(self.model.translation_cm).as_vec3() / 100.0;
        Transform::from_translation(translation_m).with_rotation(Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll))
    }

    pub(crate) fn of(state: &GunState) -> Self {
        let (gun, now_s) = (&state.gun, state.gun.now_s());
        let (pose, loadout, conditions) = (gun.pose(now_s), gun.loadout(), gun.conditions());
        let is_on = |layer| conditions.layers.has(layer);
        let (shake, shake_roll_deg) =
            if is_on(Layer::Shake) { state.motion.shake(&loadout.looks, now_s) } else { default() };
        Self {
            time_s: now_s,
            hand: pose.hand,
            aim: pose.aim,
            view: pose.view,
            spread_deg: pose.spread_deg,
            ammo: gun.ammo(),
            magazine: loadout.magazine,
            reserve: gun.reserve(),
            reload: pose.reload,
            zoom: if conditions.aimed { loadout.zoom } else { 1.0 },
            stance: conditions.stance,
            aimed: conditions.aimed,
            fire_mode: gun.fire_mode(),
            shake,
            shake_roll_deg,
            sway: if is_on(Layer::Sway) { breath(&loadout.looks, conditions.stance, now_s) } else { default() },
            model: if is_on(Layer::Animation) { state.motion.model(now_s) } else { default() },
        }
    }
}

pub(super) fn update(mut guns: Query<(&GunState, &mut GunPose)>) {
    for (state, mut pose) in &mut guns {
        *pose = GunPose::of(state);
    }
}
