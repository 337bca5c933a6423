//! Time to kill for several loadouts, at a few chosen distances and between them.

use super::{Duel, Expected, Ideal, Kills, Opponent};
use crate::{
    analysis::{Scenario, TELL_APART_ERRORS},
    store::{Check, bounded, checked},
    weapon::units::Distance,
};

pub(crate) const MAX_DISTANCES: usize = 6;
/// A curve against distance has this many pieces, besides those that the chosen distances cut.
const CURVE_STEPS: u32 = 20;
/// Each time gets this many pellets at first, so that an answer comes at once.
const FIRST_PELLETS: u64 = 2_000;
/// One loadout's times are then refined in each step, which is short enough to fit between a browser's frames.
const STEP_PELLETS: u64 = 8_000;
const ROUNDS: usize = 30;
/// Two times that are closer than this tie, however well they are known.
const LEAST_DIFFERENCE_S: f64 = 0.0005;

bounded! {
    Health(f64): 1.0, 100_000.0;
    /// The share of hits that are in the head, in percent.
    HeadshotPct(f64): 0.0, 100.0;
}

/// The question: where the opponent stands, and what it takes to kill them.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct KillTable {
    /// From 1 to [`MAX_DISTANCES`], in any order.
    #[serde(deserialize_with = "checked")]
    pub distances: Vec<Distance>,
    pub health: Health,
    pub headshots: HeadshotPct,
}

impl Check for Vec<Distance> {
    fn check(&self) -> Result<(), String> {
        if (1..=MAX_DISTANCES).contains(&self.len()) {
            Ok(())
        } else {
            Err(format!("must have from 1 to {MAX_DISTANCES} distances"))
        }
    }
}

impl Default for KillTable {
    fn default() -> Self {
        Self {
            distances: [10.0, 20.0, 30.0, 50.0].map(Distance).into(),
            health: Health(Opponent::USUAL.health),
            headshots: HeadshotPct(0.0),
        }
    }
}

impl KillTable {
    pub fn opponent(&self) -> Opponent {
        Opponent { health: self.health.0, head_share: self.headshots.0 / 100.0 }
    }

    /// Each distance once, nearest first.
    pub fn sorted_m(&self) -> Vec<f64> {
        sorted(self.distances.iter().map(|distance| distance.0))
    }

    /// The distances of a curve: from the nearest to the furthest, or half as much again around a lone one.
    fn curve_m(&self) -> Vec<f64> {
        let chosen_m = self.sorted_m();
        let (near_m, far_m) = match chosen_m[..] {
            [near_m, .., far_m] => (near_m, far_m),
            [lone_m] => (0.5 * lone_m, 1.5 * lone_m),
            [] => return chosen_m,
        };
        let between =
            (0..=CURVE_STEPS).map(|step| near_m + (far_m - near_m) * f64::from(step) / f64::from(CURVE_STEPS));
        sorted(between.chain(chosen_m))
    }
}

fn sorted(distances_m: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut distances_m: Vec<f64> = distances_m.collect();
    distances_m.sort_by(f64::total_cmp);
    distances_m.dedup();
    distances_m
}

/// One loadout's time to kill at one distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct KillTime {
    pub distance_m: f64,
    pub ideal: Option<Ideal>,
    pub expected: Option<Expected>,
}

/// The answer, as far as it has been simulated.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KillTimes {
    pub table: KillTable,
    pub compensation: f64,
    pub scenarios: Vec<Scenario>,
    /// For each scenario, nearest first.
    pub curves: Vec<Vec<KillTime>>,
    /// A better answer follows.
    pub is_rough: bool,
}

impl KillTimes {
    /// Ever better answers. The scenarios' own distances are not looked at.
    pub fn refining(scenarios: Vec<Scenario>, compensation: f64, table: KillTable) -> impl Iterator<Item = Self> {
        let mut kills = vec![vec![Kills::default(); table.curve_m().len()]; scenarios.len()];
        let (curves, last_step) = (vec![Vec::new(); scenarios.len()], ROUNDS * scenarios.len());
        let mut times = Self { table, compensation, scenarios, curves, is_rough: true };
        (0..=last_step).map(move |step| {
            let turn = step % kills.len().max(1);
            for (index, kills) in kills.iter_mut().enumerate().filter(|(index, _)| step == 0 || *index == turn) {
                times.refine(index, kills, if step == 0 { FIRST_PELLETS } else { STEP_PELLETS });
            }
            times.is_rough = step < last_step;
            times.clone()
        })
    }

    fn refine(&mut self, index: usize, kills: &mut [Kills], pellets: u64) {
        let (opponent, curve) = (self.table.opponent(), &mut self.curves[index]);
        for (place, (distance_m, kills)) in self.table.curve_m().into_iter().zip(kills).enumerate() {
            let scenario = Scenario { distance_m, ..self.scenarios[index].clone() };
            if curve.len() == place {
                curve.push(KillTime { distance_m, ideal: Ideal::of(&scenario, opponent), expected: None });
            }
            if let Some(duel) = Duel::new(&scenario, self.compensation, opponent) {
                duel.refine(kills, pellets);
                curve[place].expected = duel.expected(kills);
            }
        }
    }

    /// `None` for a loadout or a distance that was not asked for.
    pub fn at(&self, index: usize, distance_m: f64) -> Option<KillTime> {
        self.curves.get(index)?.iter().copied().find(|time| time.distance_m == distance_m)
    }

    /// The loadout that kills soonest here, and those that cannot be told apart from it. It is empty if none kills.
    pub fn fastest(&self, distance_m: f64) -> Vec<usize> {
        let times = || (0..self.curves.len()).filter_map(|index| Some((index, self.at(index, distance_m)?.expected?)));
        let Some((_, best)) = times().min_by(|a, b| a.1.time_s.total_cmp(&b.1.time_s)) else { return Vec::new() };
        let ties = |time: &Expected| {
            time.time_s - best.time_s < (TELL_APART_ERRORS * time.error_s.hypot(best.error_s)).max(LEAST_DIFFERENCE_S)
        };
        times().filter(|(_, time)| ties(time)).map(|(index, _)| index).collect()
    }
}
