//! What a gun tells the game.

use bevy::{math::DVec3, prelude::*, transform::helper::TransformHelper};

use super::{GunState, orientation};
use crate::{
    sim::Angles,
    sim::{self, Event, Eye, Projection, Target},
};

/// A weapon file states the size of a pellet cloud at this distance.
const CLOUD_DISTANCE_M: f64 = 15.0;

/// Something that a gun did. Each gun's events come in the order in which they happened.
///
/// ```
/// # use bevy::{math::bounding::{BoundingSphere, RayCast3d}, prelude::*};
/// # use recoil_range::{GunEvent, GunEventKind};
/// #[derive(Component)]
/// struct Health(f32);
///
/// fn hit(mut events: MessageReader<GunEvent>, mut targets: Query<(&Transform, &mut Health)>) {
///     for event in events.read() {
///         let GunEventKind::Shot(shot) = &event.kind else { continue };
///         for ray in shot.rays() {
///             for (target, mut health) in &mut targets {
///                 let ball = BoundingSphere::new(target.translation, 0.5);
///                 if let Some(distance) = RayCast3d::from_ray(ray, 500.0).sphere_intersection_at(&ball) {
///                     health.0 -= shot.damage_at(distance);
///                 }
///             }
///         }
///     }
/// }
/// # bevy::ecs::system::assert_is_system(hit);
/// ```
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct GunEvent {
    /// The entity with the [`Firearm`](super::Firearm).
    pub gun: Entity,
    /// When it happened on that gun's clock, which may be earlier than [`GunPose::time_s`](super::GunPose::time_s).
    pub time_s: f64,
    /// What happened.
    pub kind: GunEventKind,
}

/// The kinds of [`GunEvent`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum GunEventKind {
    /// A bullet or a cloud of pellets has left.
    Shot(FiredShot),
    /// The trigger was pulled on an empty or reloading gun.
    DryFire,
    /// A reload has begun. [`GunPose::reload`](super::GunPose::reload) follows it to its end.
    Reload,
    /// A reload has filled the magazine, as far as the reserve allowed.
    ReloadEnded,
    /// A reload was broken off: by [`cancel_reload`](super::GunInput::cancel_reload), a restart or a change of weapon.
    ReloadCancelled,
    /// The fire has stopped for long enough that the next shot is a first shot again.
    SprayEnded,
}

/// One shot, in the game's world. Distances are in metres, so the world's unit is taken to be a metre.
#[derive(Clone, Debug)]
pub struct FiredShot {
    pub(crate) shot: Box<sim::Shot>,
    /// Where the gun's entity was, and how it was turned.
    pub(crate) place: Isometry3d,
}

impl FiredShot {
    /// Its number in the spray, from 1.
    pub fn number(&self) -> u32 {
        self.shot.discharge.number
    }

    /// The path of the bullet, or of each pellet, in world space: hand, kick and spread together. Cast each into your
    /// own world. They are straight; [`drop_at`](Self::drop_at) says how far a bullet falls below its ray.
    pub fn rays(&self) -> impl Iterator<Item = Ray3d> + use<> {
        let (shot, origin) = (&self.shot, Vec3::from(self.place.translation));
        let along_shot = self.place.rotation * orientation(shot.bullet(), 0.0);
        // With a hand that cancels kick and spread, the impacts are each pellet's offset from the shot's own line.
        let centring_hand = Angles::ZERO - shot.discharge.carried - shot.discharge.scatter;
        let offsets = Target { drop_m: 0.0, ..self.target(CLOUD_DISTANCE_M) }.impacts(&shot.discharge, centring_hand);
        offsets.into_iter().flatten().map(move |offset| {
            let direction = along_shot * DVec3::new(offset.x_m, offset.y_m, -CLOUD_DISTANCE_M).as_vec3();
            Ray3d::new(origin, Dir3::new(direction).unwrap_or(Dir3::NEG_Z))
        })
    }

    /// The damage of one ray that hits a body this far away, before armour. It is 0 if the weapon's file states none.
    pub fn damage_at(&self, distance_m: f32) -> f32 {
        self.shot.damage_at(distance_m.into()).body as f32
    }

    /// The damage of one ray that hits a head this far away.
    pub fn head_damage_at(&self, distance_m: f32) -> f32 {
        self.shot.damage_at(distance_m.into()).head as f32
    }

    /// How far the bullet has fallen below its ray at this distance. It is 0 if the weapon's file has no `bullet`.
    pub fn drop_at(&self, distance_m: f32) -> f32 {
        self.target(distance_m.into()).drop_m as f32
    }

    fn target(&self, distance_m: f64) -> Target {
        let context = &self.shot.context;
        Target::new(&context.loadout, context.conditions.layers, Eye::level(distance_m), Projection::Ray)
    }
}

pub(super) fn announce(
    mut guns: Query<(Entity, &mut GunState)>,
    transforms: TransformHelper,
    mut events: MessageWriter<GunEvent>,
) {
    for (entity, state) in &mut guns {
        let GunState { gun, log, spray_ends_s, .. } = state.into_inner();
        let mut tell = |time_s: f64, kind: GunEventKind| {
            events.write(GunEvent { gun: entity, time_s, kind });
        };
        for entry in log.iter() {
            let ends_spray = match entry.event {
                Event::Shot(_) | Event::SprayResumed(_) | Event::ReloadEnded(_) | Event::ReloadCancelled => false,
                Event::Refused(_) => spray_ends_s.is_some_and(|end_s| end_s < entry.time_s),
                Event::SprayBegan(_) | Event::ReloadBegan | Event::Cleared => true,
            };
            if ends_spray && let Some(end_s) = spray_ends_s.take() {
                tell(end_s.min(entry.time_s), GunEventKind::SprayEnded);
            }
            match &entry.event {
                Event::Shot(shot) => {
                    // `GlobalTransform` would be a frame old here.
                    let place = transforms.compute_global_transform(entity).unwrap_or_default().to_isometry();
                    tell(entry.time_s, GunEventKind::Shot(FiredShot { shot: Box::new(shot.clone()), place }));
                    *spray_ends_s = Some(shot.spray_ends_s);
                }
                Event::Refused(_) => tell(entry.time_s, GunEventKind::DryFire),
                Event::ReloadBegan => tell(entry.time_s, GunEventKind::Reload),
                Event::ReloadEnded(_) => tell(entry.time_s, GunEventKind::ReloadEnded),
                Event::ReloadCancelled => tell(entry.time_s, GunEventKind::ReloadCancelled),
                Event::SprayBegan(_) | Event::SprayResumed(_) | Event::Cleared => {}
            }
        }
        if let Some(end_s) = spray_ends_s.take_if(|_| !gun.is_mid_spray(gun.now_s())) {
            tell(end_s.min(gun.now_s()), GunEventKind::SprayEnded);
        }
    }
}

impl GunEvent {
    /// The shot as the range needs it: exact, and with its place on the wall.
    pub(crate) fn shot(&self) -> Option<&sim::Shot> {
        match &self.kind {
            GunEventKind::Shot(fired) => Some(&fired.shot),
            _ => None,
        }
    }
}
