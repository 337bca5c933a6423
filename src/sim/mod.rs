//! What a gun does in time: trigger, kick, recovery, spread and projection. No I/O and no clock.
//!
//! Every shot takes the same two steps. [`SprayState::beat`] works out what is the same in every run, and
//! [`RunState::fire`] adds what is left to chance. A [`Gun`] schedules them from inputs, and a [`SteadyFire`] by a
//! [`Cadence`], for patterns and simulations. What is left to chance is written for any [`lanes::Lanes`], so that a
//! simulation can fire several runs at once.
//!
//! Recordings depend on these bits being the same everywhere, so transcendental functions come from `libm`.

mod angles;
mod band;
mod body;
mod cadence;
mod cone;
mod count;
mod decay;
mod gun;
mod input;
mod kick;
pub(crate) mod lanes;
mod layers;
pub(crate) mod motion;
pub(crate) mod pattern;
mod punch;
mod recovery;
pub(crate) mod rep;
mod rng;
mod snapshot;
mod spray_state;
mod steady_fire;
pub(crate) mod target;
#[cfg(test)]
mod tests;
mod trigger;

pub use angles::{Angles, Point, Projection};
pub(crate) use angles::{LaneAngles, LanePoint, OFF_TARGET_DEG, PITCH_STOP_DEG, tan_deg};
pub(crate) use body::{STANDING_EYE_M, eye_height_m};
pub(crate) use cadence::{Bursts, Cadence};
pub(crate) use decay::{exponential, linear};
pub(crate) use gun::Gun;
pub use gun::SavedGun;
pub(crate) use input::{Event, GameInput, Input, MAX_MAGNITUDE, Shot, ShotContext};
pub use layers::Layer;
pub(crate) use layers::Layers;
pub(crate) use punch::PUNCH_STEP_S;
pub(crate) use recovery::Spring;
pub(crate) use rng::{SprayRng, Stream};
pub(crate) use snapshot::Snapshot;
pub(crate) use spray_state::{Beat, Conditions, Discharge, PreparedShot, Rules, RunState, Scales, SprayState};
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
