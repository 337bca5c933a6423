//! The gun behind the recoil-range sandbox: load a weapon, fire it, and project its shots onto a wall.
//!
//! | Features | Give |
//! |---|---|
//! | none | [`Gun`], for any engine or none, and the commands |
//! | `plugin` | also `RecoilPlugin`, the same gun as Bevy components and assets. It needs no renderer. |
//! | `sandbox`, the default | also the range itself |
//!
//! [`Gun`] has no clock of its own: give it your game's time, and it fires every shot at its exact due time, however
//! that time is cut into frames.
//!
//! ```
//! use recoil_range::{Gun, Projection, Weapon};
//!
//! let weapon = Weapon::load("akm+vertical-grip")?;
//! let mut gun = Gun::new(&weapon, 7);
//! gun.set_trigger(0.0, true);
//!
//! // At 600 rounds a minute, shots are due at 0, 0.1, … 1.0 s.
//! let shots = gun.advance(1.0);
//! assert_eq!(shots.len(), 11);
//!
//! // Ten kicks of 0.8° less 30 % make 5.6°, which is 2.45 m at 25 m.
//! let point = Projection::Ray.project(shots[10].aim(), 25.0).expect("the aim is on the wall");
//! assert!((point.y_m - 2.45).abs() < 0.01);
//! # Ok::<(), recoil_range::Error>(())
//! ```

// Imports point one way, in the order that `tests/layers.rs` lists.
//
// Lessons, scores and the weapon model have no engine in them, but only `app` calls them. The default build still
// finds all that is really unused.
#![cfg_attr(not(feature = "sandbox"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
#[cfg(feature = "sandbox")]
mod app;
mod assets;
mod cli;
mod colour;
mod game;
mod import;
mod launch;
mod lesson;
mod link;
mod model;
mod platform;
#[cfg(feature = "plugin")]
mod plugin;
mod recording;
mod report;
mod session;
mod sim;
mod store;
mod table;
mod view;
mod weapon;

use std::process::ExitCode;

pub use api::{Error, Gun, Shot, Weapon};
#[cfg(feature = "plugin")]
pub use plugin::{
    AttachmentAsset, Firearm, FiredShot, GunEvent, GunEventKind, GunInput, GunPose, GunState, PlayerInput,
    PredictedPattern, RecoilCamera, RecoilPlugin, RecoilSystems, WeaponAsset,
};
pub use sim::{Angles, Point, Projection, SavedGun};
pub use weapon::Stance;
#[cfg(feature = "plugin")]
pub use {
    sim::Layer,
    weapon::{FireMode, Stacking},
};

/// Compiles the code in the plugin's guide.
#[cfg(all(doctest, feature = "plugin"))]
#[doc = include_str!("../docs/plugin.md")]
struct PluginGuide;

/// The whole program, for `main` to call.
#[doc(hidden)]
pub fn run() -> ExitCode {
    #[cfg(feature = "sandbox")]
    if platform::ABILITIES.has_command_line {
        cli::run(Some(app::run))
    } else {
        app::run(launch::LaunchOptions::default()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }
    #[cfg(not(feature = "sandbox"))]
    cli::run(None)
}
