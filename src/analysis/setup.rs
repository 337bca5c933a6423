//! What is fired, how, and from where.

use std::sync::Arc;

use crate::{
    sim::{Conditions, Gun, PatternMode, Snapshot},
    weapon::{Build, Catalogue},
};

/// The distance at which links open and the commands answer, unless told otherwise.
pub(crate) const DEFAULT_DISTANCE_M: f64 = 25.0;
/// From here the first weapon's pattern fills a third of the view, and the figure is seen to react.
const FIRST_DISTANCE_M: f64 = 10.0;

/// A set-up, as the user chooses it. A [`Scenario`](super::Scenario) is one that is resolved into numbers, ready to simulate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub build: Build,
    pub conditions: Conditions,
    pub distance_m: f64,
    pub overlay: PatternMode,
}

impl Setup {
    /// Standing and aimed, at the default distance.
    pub fn new(build: Build) -> Self {
        Self {
            build,
            conditions: Conditions::default(),
            distance_m: DEFAULT_DISTANCE_M,
            overlay: PatternMode::default(),
        }
    }

    /// What a new user holds. It is at the hip, where the whole weapon is seen.
    pub fn first(catalogue: &Catalogue) -> Self {
        let conditions = Conditions { aimed: false, ..Conditions::default() };
        Self { conditions, distance_m: FIRST_DISTANCE_M, ..Self::new(Build::new(catalogue.first_weapon())) }
    }

    /// The set-up with which a recording begins.
    pub fn recorded(start: &Snapshot, overlay: PatternMode) -> Self {
        Self {
            build: start.loadout.build.clone(),
            conditions: start.conditions,
            distance_m: start.distance_m.0,
            overlay,
        }
    }

    /// Loaded, at rest and aimed at the bullseye.
    pub fn gun(&self, seed: u64) -> Gun {
        Gun::new(Arc::new(self.build.clone().into()), self.conditions, self.distance_m, seed)
    }
}
