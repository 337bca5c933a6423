//! The truth about a gun. All else on its entity is input to this, or is read from it.

use bevy::{math::DVec3, prelude::*};

use super::{GunInput, GunPose};
use crate::{
    api::Error,
    recording::{Clips, Frame},
    session::LogEntry,
    sim::{Gun, SavedGun, motion::Motion},
    store::Bounded,
    weapon::units::Distance,
};

/// The gun itself, to save, to put back and to ask. A [`Firearm`](super::Firearm) gets it once its assets have loaded.
///
/// ```
/// # use bevy::prelude::*;
/// # use recoil_range::{GunState, SavedGun};
/// #[derive(Resource)]
/// struct Checkpoint(SavedGun);
///
/// fn save(mut commands: Commands, gun: Single<&GunState>) {
///     commands.insert_resource(Checkpoint(gun.save()));
/// }
///
/// fn load(checkpoint: Res<Checkpoint>, mut gun: Single<&mut GunState>) {
///     if let Err(error) = gun.restore(&checkpoint.0) {
///         warn!("{error}");
///     }
/// }
/// # bevy::ecs::system::assert_is_system(save);
/// # bevy::ecs::system::assert_is_system(load);
/// ```
#[derive(Component, Clone)]
#[require(GunInput, GunPose, Transform)]
pub struct GunState {
    pub(crate) gun: Gun,
    /// What the gun was given in the last tick.
    pub(crate) frame: Frame,
    /// What it did in the last tick.
    pub(crate) log: Vec<LogEntry>,
    /// The pulls and releases of the trigger that a [`GunInput::fire`] has left to do, the earliest first.
    pub(super) clicks: Vec<(f64, bool)>,
    /// The weapon model's animation and the shake.
    pub(super) motion: Motion,
    /// While a spray has not been announced as ended: when it ends, unless another shot comes.
    pub(super) spray_ends_s: Option<f64>,
}

impl GunState {
    /// The gun as the last tick left it.
    pub fn save(&self) -> SavedGun {
        let mut saved = self.gun.save();
        saved.clicks.clone_from(&self.clicks);
        saved
    }

    /// Puts the gun back as it was saved, with its clock and its seed. [`GunPose`] shows that after the next tick, and
    /// shots that are fired again are announced again.
    ///
    /// # Errors
    ///
    /// If it was saved with another weapon or other attachments, or their files have changed. Nothing changes then.
    pub fn restore(&mut self, saved: &SavedGun) -> Result<(), Error> {
        self.gun.restore(saved).map_err(Error)?;
        self.clicks.clone_from(&saved.clicks);
        self.motion.rewind(self.gun.last_shot_s());
        self.spray_ends_s = self.gun.spray_ends_s();
        Ok(())
    }

    /// A new gun of the same weapon and seed, for a shooting range. It stands 1 to 2,000 m from a wall, in the stance
    /// and with the sights that `input` holds, and is aimed at a bullseye at the height of a standing eye.
    ///
    /// Such a gun knows [where its eye is](Self::eye_m), and a change of stance keeps its aim on the same point of the wall.
    #[must_use]
    pub fn facing_wall(self, distance_m: f64, input: &GunInput) -> Self {
        let (loadout, distance_m) = (self.gun.loadout().clone(), Distance::clamped(distance_m).0);
        Self::of(Gun::new(loadout, input.held.conditions, distance_m, self.seed()))
    }

    /// For a gun that faces a wall, its eye as seen from the bullseye: to the right, up, and out from the wall.
    pub fn eye_m(&self) -> DVec3 {
        let eye = self.gun.eye();
        DVec3::new(eye.facing.x_m, eye.facing.y_m, eye.distance_m)
    }

    /// The seed of its random draws, which another machine can give to [`Firearm::with_seed`](super::Firearm::with_seed).
    pub fn seed(&self) -> u64 {
        self.gun.seed()
    }

    /// Whether the trigger is down, even on an empty gun.
    pub fn is_trigger_held(&self) -> bool {
        self.gun.is_trigger_held()
    }

    /// Whether another shot will come without any more input.
    pub fn is_firing(&self) -> bool {
        self.gun.is_firing() || !self.clicks.is_empty()
    }

    /// Whether a shot now would carry on the last spray, and not be a first shot.
    pub fn is_mid_spray(&self) -> bool {
        self.gun.is_mid_spray(self.gun.now_s())
    }

    /// Whether the aim comes back down by itself.
    pub fn recovers(&self) -> bool {
        self.gun.recovers()
    }

    /// When the last shot was fired, on the gun's clock. It is far below 0 before the first.
    pub fn last_shot_s(&self) -> f64 {
        self.gun.last_shot_s()
    }

    /// The earliest time of the next shot, on the gun's clock.
    pub fn next_shot_s(&self) -> f64 {
        self.gun.next_shot_s()
    }

    /// The range's replays have this with no `Firearm`.
    pub(crate) fn of(gun: Gun) -> Self {
        Self { gun, frame: default(), log: Vec::new(), clicks: Vec::new(), motion: default(), spray_ends_s: None }
    }
}

/// On a gun, keeps a recording of each of its sprays until it is taken.
#[derive(Component, Default, Deref, DerefMut)]
pub(crate) struct SprayClips(Clips);
