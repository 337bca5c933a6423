//! The truth about a gun. All else on its entity is input to this, or is read from it.

use bevy::prelude::*;

use super::{GunInput, GunPose};
use crate::{
    recording::{Clips, Frame},
    session::LogEntry,
    sim::{Gun, motion::Motion},
};

/// A [`Firearm`](super::Firearm) gets this once its assets have loaded. A replay has it alone.
#[derive(Component)]
#[require(GunInput, GunPose, Transform)]
pub(crate) struct GunState {
    pub gun: Gun,
    /// What the gun was given in the last tick.
    pub frame: Frame,
    /// What it did in the last tick.
    pub log: Vec<LogEntry>,
    /// The weapon model's animation and the shake.
    pub(super) motion: Motion,
    /// While a spray has not been announced as ended: when it ends, unless another shot comes.
    pub(super) spray_ends_s: Option<f64>,
}

impl GunState {
    pub fn new(gun: Gun) -> Self {
        Self { gun, frame: Frame::default(), log: Vec::new(), motion: Motion::default(), spray_ends_s: None }
    }
}

/// On a gun, keeps a recording of each of its sprays until it is taken.
#[derive(Component, Default, Deref, DerefMut)]
pub(crate) struct SprayClips(Clips);
