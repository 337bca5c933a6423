//! What a gun does in time: trigger, kick, recovery, spread and projection. No I/O and no clock.
//!
//! [`SprayState::fire`] is the one step that every shot takes. A [`Gun`] schedules it from inputs, and a [`SteadyFire`]
//! calls it once an interval for patterns and simulations.
//!
//! Recordings depend on these bits being the same everywhere, so transcendental functions come from `libm`.

mod angles;
mod body;
mod cone;
mod gun;
mod input;
mod kick;
mod layers;
pub(crate) mod motion;
mod recovery;
mod rng;
mod snapshot;
mod spray_state;
mod steady_fire;
pub(crate) mod target;
#[cfg(test)]
mod tests;
mod trigger;

pub use angles::{Angles, Point, Projection};
pub(crate) use angles::{OFF_TARGET_DEG, PITCH_STOP_DEG, tan_deg};
pub(crate) use body::{STANDING_EYE_M, eye_height_m};
pub(crate) use gun::Gun;
pub(crate) use input::{Event, Input, MAX_MAGNITUDE, Shot, ShotContext};
pub(crate) use layers::{Layer, Layers};
pub(crate) use recovery::{Spring, exponential, linear};
pub(crate) use rng::SprayRng;
pub(crate) use snapshot::Snapshot;
pub(crate) use spray_state::{Conditions, Discharge, Rules, SprayState};
pub(crate) use steady_fire::SteadyFire;
pub(crate) use target::{Eye, Target, Zone};

/// Instants closer than this count as equal.
pub(crate) const INSTANT_S: f64 = 1e-9;
/// A time before any shot.
const LONG_AGO_S: f64 = -1e9;

/// Which paths a computed pattern draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum PatternMode {
    /// The nominal path, inside the band.
    #[default]
    Bounds,
    /// The band's right edge.
    Edge,
    /// One seeded path.
    Random,
    /// Many seeded paths.
    Many,
}

impl PatternMode {
    pub const ALL: [Self; 4] = [Self::Bounds, Self::Edge, Self::Random, Self::Many];

    pub fn id(self) -> &'static str {
        match self {
            Self::Bounds => "bounds",
            Self::Edge => "edge",
            Self::Random => "random",
            Self::Many => "many",
        }
    }
}
