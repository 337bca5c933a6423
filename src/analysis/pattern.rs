//! A scenario's computed pattern.

use super::Scenario;
use crate::sim::{
    Eye, PatternMode, SprayRng,
    pattern::{Pattern, Projector, Summary},
};

impl Pattern {
    /// The marks of one run of a scenario.
    pub fn of_run(scenario: &Scenario, run: u64, shots: u32, mode: PatternMode) -> Self {
        Self::trace(
            &scenario.run(run),
            Projector::new(Eye::level(scenario.distance_m), scenario.projection),
            shots,
            mode,
        )
    }

    /// A scenario's pattern, with `paths` thin lines if the mode is `many`.
    pub fn of(scenario: &Scenario, shots: u32, mode: PatternMode, paths: u32) -> Self {
        let mut pattern = Self::of_run(scenario, 1, shots, mode);
        if mode == PatternMode::Many {
            let projector = Projector::new(Eye::level(scenario.distance_m), scenario.projection);
            let rngs = (1..=paths).map(|run| SprayRng::seeded(scenario.seed, run.into()));
            pattern.add_paths(&scenario.nominal(), projector, shots, rngs);
        }
        pattern
    }
}

impl Scenario {
    /// The size of one magazine's nominal path.
    pub fn summary(&self) -> Summary {
        Pattern::of_run(self, 1, self.loadout.magazine, PatternMode::Bounds).summary()
    }
}
