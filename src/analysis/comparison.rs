//! What the Compare screen shows, as plain data.

use super::{DEFAULT_DISTANCE_M, Length, Setup, kill::table::KillTable};
use crate::{
    sim::{Conditions, PatternMode, Projection},
    weapon::{Build, Stance},
};

pub(crate) const MAX_LOADOUTS: usize = 6;
/// The window draws patterns of up to this many shots. Longer ones are for the command line.
pub(crate) const MOST_DRAWN_SHOTS: u32 = 2_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Comparison {
    /// From 1 to [`MAX_LOADOUTS`] in a link.
    pub loadouts: Vec<(Build, Stance)>,
    pub distance_m: f64,
    pub length: Length,
    /// Its stance is unused, and a link does not carry it: each loadout has its own.
    pub conditions: Conditions,
    pub projection: Projection,
    pub overlay: PatternMode,
    pub tab: CompareTab,
    pub kills: KillTable,
    /// The share of the recoil that the simulated hand cancels; 1 is all of it.
    pub compensation: f64,
    /// The gap between bursts.
    pub pause_s: f64,
}

impl Default for Comparison {
    fn default() -> Self {
        Self {
            loadouts: Vec::new(),
            distance_m: DEFAULT_DISTANCE_M,
            length: Length::Magazine,
            conditions: Conditions::default(),
            projection: Projection::Ray,
            overlay: PatternMode::Bounds,
            tab: CompareTab::Pattern,
            kills: KillTable::default(),
            compensation: 1.0,
            pause_s: 0.25,
        }
    }
}

impl Comparison {
    /// Each set-up's build and stance, under the distance, conditions and overlay of the first.
    pub fn of(setups: &[Setup]) -> Self {
        let Some(first) = setups.first() else { return Self::default() };
        Self {
            loadouts: setups.iter().map(|setup| (setup.build.clone(), setup.conditions.stance)).collect(),
            distance_m: first.distance_m,
            conditions: Conditions { stance: Stance::default(), ..first.conditions },
            overlay: first.overlay,
            ..Self::default()
        }
    }

    pub fn setups(&self) -> Vec<Setup> {
        let setup = |(build, stance): &(Build, Stance)| Setup {
            build: build.clone(),
            conditions: Conditions { stance: *stance, ..self.conditions },
            distance_m: self.distance_m,
            overlay: self.overlay,
        };
        self.loadouts.iter().map(setup).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CompareTab {
    Summary,
    /// What a link means that names no tab.
    #[default]
    Pattern,
    Shots,
    Card,
    Simulation,
}

impl CompareTab {
    pub const ALL: [Self; 5] = [Self::Summary, Self::Pattern, Self::Shots, Self::Card, Self::Simulation];

    /// The word that links use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Summary => "summary",
            Self::Pattern => "pattern",
            Self::Shots => "shots",
            Self::Card => "card",
            Self::Simulation => "simulation",
        }
    }
}
