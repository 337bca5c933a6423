//! How builds are to be ranked, and the ranking that comes of it.

use crate::analysis::{Length, MAX_SHOTS, Scenario, kill::Opponent};

/// How many places are raced for, unless the user says.
pub(crate) const DEFAULT_TOP: usize = 10;

/// What a ranking is by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The share of pellets that hit.
    Hits,
    /// The mean time to kill.
    Ttk,
}

impl Goal {
    pub const ALL: [Self; 2] = [Self::Hits, Self::Ttk];

    pub fn id(self) -> &'static str {
        match self {
            Self::Hits => "hits",
            Self::Ttk => "ttk",
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::Hits => Self::Ttk,
            Self::Ttk => Self::Hits,
        }
    }
}

/// How builds are to be fired.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contest {
    /// The base, and how and where every build is fired.
    pub scenario: Scenario,
    pub goal: Goal,
    /// The spray that hits are counted in. A kill takes as many shots as it needs.
    pub length: Length,
    /// The share of the nominal path that the hand cancels.
    pub compensation: f64,
    pub opponent: Opponent,
    /// How many builds to list, all with the full runs. `None` lists all, and the first [`DEFAULT_TOP`] have them.
    pub top: Option<usize>,
    /// The full runs. `None` takes enough to know the best figure to 1 %.
    pub runs: Option<u64>,
}

impl Contest {
    /// For hits, "a magazine" is the base's on every build, so that a larger one is not marked down for its length.
    pub fn shots(&self, goal: Goal, scenario: &Scenario) -> u32 {
        let measured = if (goal, self.length) == (Goal::Hits, Length::Magazine) { &self.scenario } else { scenario };
        self.length.shots_at(&measured.loadout, measured.cadence()).clamp(1, MAX_SHOTS)
    }
}

/// One build's result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing {
    /// The build's index among the candidates.
    pub index: usize,
    /// From 1. Builds that cannot be told apart share the place of the first of them.
    pub place: usize,
    /// What the [`Goal`] measures.
    pub figure: f64,
    /// The figure's standard error.
    pub error: Option<f64>,
    /// The runs behind the figure.
    pub runs: u64,
    pub hit_rate: Option<f64>,
    pub t100_mean_s: Option<f64>,
    /// `None` for a weapon without damage.
    pub finished: Option<f64>,
    /// The mean time to kill, if it kills.
    pub expected_s: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ranking {
    pub contest: Contest,
    /// The best first. A ranking by time to kill leaves out the builds that do not kill.
    pub standings: Vec<Standing>,
}
