//! The gun as a Bevy plugin. It needs Bevy's ECS, assets and transforms, and no renderer or window.

mod assets;
mod camera;
mod events;
mod firearm;
mod firing;
mod input;
mod pattern;
mod player_input;
mod pose;
mod reflect;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use assets::RonAsset;
pub use assets::{AttachmentAsset, WeaponAsset};
use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};
pub use camera::RecoilCamera;
pub(crate) use camera::orientation;
pub use events::{FiredShot, GunEvent, GunEventKind};
pub use firearm::Firearm;
pub use input::GunInput;
pub use pattern::PredictedPattern;
pub use player_input::PlayerInput;
pub use pose::GunPose;
pub use state::GunState;
pub(crate) use state::SprayClips;

/// Fires every [`Firearm`], and loads weapon and attachment files as assets.
///
/// Add it after Bevy's `AssetPlugin`, which `DefaultPlugins` has. It needs no renderer and no window.
///
/// ```
/// use bevy::prelude::*;
/// use recoil_range::{Firearm, GunEvent, GunEventKind, GunInput, RecoilPlugin, RecoilSystems, WeaponAsset};
///
/// fn spawn_gun(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(Firearm::new(assets.load(WeaponAsset::built_in("akm"))));
/// }
///
/// fn hold_trigger(mut gun: Single<&mut GunInput>) {
///     gun.set_trigger(true);
/// }
///
/// fn quit_at_the_first_shot(mut events: MessageReader<GunEvent>, mut exit: MessageWriter<AppExit>) {
///     for event in events.read() {
///         if let GunEventKind::Shot(shot) = &event.kind {
///             // Within 18 m, the AKM does 29.3 damage.
///             assert_eq!((shot.number(), shot.damage_at(10.0)), (1, 29.3));
///             exit.write(AppExit::Success);
///             return;
///         }
///     }
/// }
///
/// App::new()
///     .add_plugins((MinimalPlugins, AssetPlugin::default(), RecoilPlugin::default()))
///     .add_systems(Startup, spawn_gun)
///     .add_systems(Update, hold_trigger.before(RecoilSystems::Equip))
///     .add_systems(Update, quit_at_the_first_shot.after(RecoilSystems::Fire))
///     .run();
/// ```
#[derive(Debug)]
pub struct RecoilPlugin {
    schedule: InternedScheduleLabel,
}

impl RecoilPlugin {
    /// Runs [`RecoilSystems`] in this schedule, on that schedule's `Time`.
    ///
    /// Shots are exact in time in any schedule. `Update`, the default, answers a click soonest. `FixedUpdate` suits a
    /// game whose own rules run there, but moves the camera only once a step.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use recoil_range::RecoilPlugin;
    /// App::new().add_plugins((MinimalPlugins, AssetPlugin::default(), RecoilPlugin::new(FixedUpdate)));
    /// ```
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for RecoilPlugin {
    fn default() -> Self {
        Self::new(Update)
    }
}

/// The plugin's systems, in the order in which they run. One run of them is a *tick*.
///
/// Write to a gun before [`Equip`](Self::Equip) and read it after [`Fire`](Self::Fire), and a click fires in the frame
/// that reads it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RecoilSystems {
    /// Gives each gun the weapon and attachments of its [`Firearm`], once they have loaded and whenever they change.
    Equip,
    /// Gives each gun its [`GunInput`] and moves it on in time. Writes [`GunEvent`], [`GunPose`] and
    /// [`PredictedPattern`].
    Fire,
    /// Writes the `Transform` of each [`RecoilCamera`].
    Camera,
}

impl Plugin for RecoilPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((assets::plugin, firearm::plugin, reflect::plugin)).add_message::<GunEvent>();
        app.configure_sets(self.schedule, (RecoilSystems::Equip, RecoilSystems::Fire, RecoilSystems::Camera).chain());
        app.add_systems(
            self.schedule,
            (
                firearm::equip.in_set(RecoilSystems::Equip),
                (firing::fire, events::announce, pose::update).chain().in_set(RecoilSystems::Fire),
                camera::follow.in_set(RecoilSystems::Camera),
            ),
        );
    }
}
