//! Everything that the Compare screen simulates for one loadout, refined a batch at a time.

use std::ops::Range;

use super::{
    Scenario,
    hits::{Hits, Trial},
    ttk::{Duel, Ideal, Kills, T100, Tactics},
};
use crate::sim::Point;

const DISTANCES_M: [f64; 12] = [5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 40.0, 50.0, 60.0, 75.0, 100.0, 150.0];
const BURSTS: [u32; 11] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20];
/// A burst length is only best among those that kill nearly as often as the most reliable one.
const RELIABILITY_MARGIN: f64 = 0.02;
/// A burst must be 1 % quicker than a held trigger, or sampling noise would pick one.
const HOLDING_MARGIN: f64 = 0.99;

/// Counts of impacts in square cells around the figure.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Heat {
    /// By rows from the bottom.
    pub cells: Vec<u32>,
}

impl Heat {
    pub const SIDE: usize = 60;
    pub const CELL_M: f64 = 0.04;
    pub const CORNER: Point = Point::new(-1.2, -1.36);

    fn add(&mut self, point: Point) {
        let place = (point - Self::CORNER) * (1.0 / Self::CELL_M);
        let inside = 0.0..Self::SIDE as f64;
        if inside.contains(&place.x_m) && inside.contains(&place.y_m) {
            self.cells[place.y_m as usize * Self::SIDE + place.x_m as usize] += 1;
        }
    }
}

/// T100 under one variation of the scenario.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    kills: Kills,
    pub t100: T100,
}

impl Outcome {
    fn refine(&mut self, scenario: &Scenario, tactics: Tactics, runs: Range<u64>) {
        if let Some(duel) = Duel::new(scenario, scenario.loadout.magazine, tactics) {
            self.kills.merge(duel.count(runs));
            self.t100 = duel.t100(&self.kills);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Study {
    pub scenario: Scenario,
    pub tactics: Tactics,
    pub shots: u32,
    pub runs: u64,
    pub hits: Hits,
    pub heat: Heat,
    /// With the trigger held.
    pub by_distance: Vec<(f64, Outcome)>,
    /// At the scenario's distance. The last is the whole magazine.
    pub by_burst: Vec<(u32, Outcome)>,
}

impl Study {
    pub fn new(scenario: Scenario, shots: u32, tactics: Tactics) -> Self {
        let magazine = scenario.loadout.magazine;
        let mut distances_m = [&DISTANCES_M[..], &[scenario.distance_m]].concat();
        distances_m.sort_by(f64::total_cmp);
        distances_m.dedup();
        let bursts = BURSTS.into_iter().filter(|&burst| burst < magazine).chain([magazine]);
        Self {
            scenario,
            tactics,
            shots,
            runs: 0,
            hits: Hits::default(),
            heat: Heat { cells: vec![0; Heat::SIDE * Heat::SIDE] },
            by_distance: distances_m.into_iter().map(|distance_m| (distance_m, Outcome::default())).collect(),
            by_burst: bursts.map(|burst| (burst, Outcome::default())).collect(),
        }
    }

    /// Adds runs worth about this many pellets to each figure.
    pub fn refine(&mut self, pellets: u64) {
        let loadout = &self.scenario.loadout;
        let count = pellets.div_ceil(u64::from(self.shots.max(loadout.magazine) * loadout.pellet_count()));
        let runs = self.runs + 1..self.runs + count + 1;
        self.runs += count;
        let trial = Trial::new(&self.scenario, self.shots, self.tactics.compensation);
        self.hits.merge(trial.count_watching(runs.clone(), |point| self.heat.add(point)));
        for (distance_m, outcome) in &mut self.by_distance {
            let scenario = Scenario { distance_m: *distance_m, ..self.scenario.clone() };
            outcome.refine(&scenario, Tactics { burst: None, ..self.tactics }, runs.clone());
        }
        for (burst, outcome) in &mut self.by_burst {
            outcome.refine(&self.scenario, Tactics { burst: Some(*burst), ..self.tactics }, runs.clone());
        }
    }

    pub fn ideal_at(&self, distance_m: f64) -> Option<Ideal> {
        Ideal::of(&Scenario { distance_m, ..self.scenario.clone() }, self.tactics.health)
    }

    /// The reliable burst length with the lowest mean T100. The whole magazine wins unless a burst is clearly quicker.
    pub fn best_burst(&self) -> Option<(u32, T100)> {
        let outcomes = || self.by_burst.iter().map(|(burst, outcome)| (*burst, outcome.t100));
        let most_reliable = outcomes().map(|(_, t100)| t100.finished).fold(0.0, f64::max);
        let reliable = outcomes().filter(|(_, t100)| t100.finished >= most_reliable - RELIABILITY_MARGIN);
        let timed = reliable.filter_map(|(burst, t100)| {
            let margin = if burst == self.scenario.loadout.magazine { HOLDING_MARGIN } else { 1.0 };
            Some((t100.mean_s? * margin, (burst, t100)))
        });
        timed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, best)| best)
    }
}
