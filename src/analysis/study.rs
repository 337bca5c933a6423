//! Everything that the Compare screen simulates for one loadout, refined a batch at a time.

use super::{
    Scenario,
    hits::{Hits, Trial},
    kill::{Duel, Expected, Ideal, Kills, Opponent, T100},
};
use crate::sim::{Bursts, Point};

const BURSTS: [u32; 11] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20];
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

/// The kill with bursts of one length.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BurstOutcome {
    pub shots: u32,
    kills: Kills,
    pub expected: Option<Expected>,
    pub t100: T100,
}

/// How the simulated shooter fires, and at whom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tactics {
    pub compensation: f64,
    /// From one burst's last shot to the next one's first.
    pub pause_s: f64,
    pub opponent: Opponent,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Study {
    pub scenario: Scenario,
    pub tactics: Tactics,
    pub shots: u32,
    pub runs: u64,
    pub hits: Hits,
    pub heat: Heat,
    pub ideal: Option<Ideal>,
    /// The last is the whole magazine, which is a held trigger.
    pub by_burst: Vec<BurstOutcome>,
}

impl Study {
    pub fn new(scenario: Scenario, shots: u32, tactics: Tactics) -> Self {
        let magazine = scenario.loadout.magazine;
        let bursts = BURSTS.into_iter().filter(|&burst| burst < magazine).chain([magazine]);
        Self {
            ideal: Ideal::of(&scenario, tactics.opponent),
            scenario,
            tactics,
            shots,
            runs: 0,
            hits: Hits::default(),
            heat: Heat { cells: vec![0; Heat::SIDE * Heat::SIDE] },
            by_burst: bursts.map(|shots| BurstOutcome { shots, ..BurstOutcome::default() }).collect(),
        }
    }

    /// Adds runs worth about this many pellets to each figure.
    pub fn refine(&mut self, pellets: u64) {
        let (loadout, Tactics { compensation, pause_s, opponent }) = (&self.scenario.loadout, self.tactics);
        let count = pellets.div_ceil(u64::from(self.shots * loadout.pellet_count()));
        let runs = self.runs + 1..self.runs + count + 1;
        self.runs += count;
        let trial = Trial::new(&self.scenario, self.shots, compensation);
        self.hits.merge(trial.count_watching(runs, |point| self.heat.add(point)));
        for outcome in &mut self.by_burst {
            let scenario = Scenario { bursts: Some(Bursts { shots: outcome.shots, pause_s }), ..self.scenario.clone() };
            if let Some(duel) = Duel::new(&scenario, compensation, opponent) {
                duel.refine(&mut outcome.kills, pellets);
                outcome.expected = duel.expected(&outcome.kills);
                outcome.t100 = duel.t100(&outcome.kills, loadout.magazine);
            }
        }
    }

    /// The burst length that kills soonest, and its time. The whole magazine wins unless a burst is clearly quicker.
    pub fn best_burst(&self) -> Option<(u32, f64)> {
        let timed = self.by_burst.iter().filter_map(|outcome| Some((outcome.shots, outcome.expected?.time_s)));
        let favoured_s = |&(shots, time_s): &(u32, f64)| {
            if shots == self.scenario.loadout.magazine { HOLDING_MARGIN * time_s } else { time_s }
        };
        timed.rev().min_by(|a, b| favoured_s(a).total_cmp(&favoured_s(b)))
    }
}
