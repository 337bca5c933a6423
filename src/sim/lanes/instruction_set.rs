//! Which of the processor's vectors a simulation runs on. One program serves every machine, so it is chosen at run time.

use std::sync::{LazyLock, OnceLock};

use fearless_simd::{Level, SimdBase, dispatch, f64x8};

use super::Lanes;
use crate::platform::vectors::named_levels;

static AVAILABLE: LazyLock<Vec<InstructionSet>> = LazyLock::new(|| {
    let mut sets = vec![InstructionSet { id: "off", level: None }];
    sets.extend(named_levels().into_iter().map(|(id, level)| InstructionSet { id, level: Some(level) }));
    sets.push(InstructionSet::best());
    sets
});
static CHOSEN: OnceLock<InstructionSet> = OnceLock::new();

/// Work that can be done in any number of lanes.
pub(crate) trait LaneJob {
    type Output;

    /// `zero` is 0 in each lane. Mark this `#[inline(always)]`.
    fn run<L: Lanes>(self, zero: L) -> Self::Output;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct InstructionSet {
    id: &'static str,
    /// `None` is one lane, in an `f64`.
    level: Option<Level>,
}

impl InstructionSet {
    fn best() -> Self {
        Self { id: "auto", level: Some(Level::new()).filter(|level| !level.is_fallback()) }
    }

    /// All that this machine has: `off` first, and `auto`, the best, last.
    pub fn available() -> &'static [Self] {
        &AVAILABLE
    }

    pub fn id(self) -> &'static str {
        self.id
    }

    /// The one that simulations use.
    pub fn chosen() -> Self {
        *CHOSEN.get_or_init(Self::best)
    }

    /// Makes this the one that simulations use, unless one has run already. It changes their speed and nothing else.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }

    pub fn run<J: LaneJob>(self, job: J) -> J::Output {
        match self.level {
            None => job.run(0.0),
            Some(level) => dispatch!(level, simd => job.run(<f64x8<_> as SimdBase<_>>::splat(simd, 0.0))),
        }
    }
}
