//! Ranks a front by firing it.
//!
//! Every build fires the same runs, so all have the same luck. After each round, those that are clearly worse than the
//! last of the top places drop out, and the others' runs are doubled.

use std::{cmp::Ordering, ops::Range};

use rayon::prelude::*;

use super::{
    Contest, DEFAULT_TOP, Front, Goal, Ranking, Standing, Stat,
    sample::{GROUPS, Ratio, Sample},
};
use crate::analysis::{hits::Trial, ttk::Duel};

/// Every build fires this many runs.
const FIRST_RUNS: u64 = 512;
/// Unless the user says, the top places fire at least and at most this many runs.
const DEFAULT_RUNS: (u64, u64) = (8_192, 65_536);
/// Between those, the race ends once the best figure's standard error is this share of it. It is then within 1 % of
/// the truth 19 times in 20.
const WANTED_ERROR: f64 = 0.005;
/// A build drops out when it is this many standard errors behind.
const DROP_OUT_ERRORS: f64 = 4.0;
/// Two builds share a place unless they are this many standard errors apart.
const TELL_APART_ERRORS: f64 = 2.0;
/// One build fires about this many pellets at a time, or fewer.
const PELLETS_PER_BATCH: u64 = 1 << 17;

/// What one build has done so far.
#[derive(Clone, Default)]
struct Entry {
    sample: Sample,
    totals: Totals,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    /// Hits for each pellet.
    hit_rate: Ratio,
    /// Kills for each run.
    finished: Ratio,
    /// Seconds for each kill: of the runs that killed, and of all.
    t100_s: Ratio,
    expected_s: Ratio,
}

impl Totals {
    fn add(&mut self, other: &Self) {
        self.hit_rate.add(other.hit_rate);
        self.finished.add(other.finished);
        self.t100_s.add(other.t100_s);
        self.expected_s.add(other.expected_s);
    }
}

/// Runs that one build has yet to fire, counted from 0.
#[derive(Clone)]
struct Task {
    index: usize,
    goal: Goal,
    runs: Range<u64>,
}

/// The work toward a [`Ranking`], in steps.
pub(super) struct Race {
    pub front: Front,
    contest: Contest,
    entries: Vec<Entry>,
    contenders: Vec<usize>,
    /// What each contender will have fired when this round is over, and when the race is.
    round_runs: u64,
    full_runs: u64,
    /// The round's work, the next last.
    tasks: Vec<Task>,
    /// The builds to list, best first, once the race is decided.
    listed: Option<Vec<usize>>,
    pellets_per_run: u64,
    fired_runs: u64,
    progress: f64,
}

impl Race {
    pub fn new(front: &Front, contest: &Contest) -> Self {
        let base = &contest.scenario;
        let mut race = Self {
            front: front.clone(),
            contest: contest.clone(),
            entries: vec![Entry::default(); front.len()],
            contenders: (0..front.len()).collect(),
            round_runs: 0,
            full_runs: contest.runs.unwrap_or(DEFAULT_RUNS.0).max(1),
            tasks: Vec::new(),
            listed: None,
            pellets_per_run: u64::from(contest.shots(contest.goal, base)) * u64::from(base.loadout.pellet_count()),
            fired_runs: 0,
            progress: 0.0,
        };
        race.start_round();
        race
    }

    /// The share of the work that is done, by an estimate that never falls.
    pub fn progress(&self) -> f64 {
        self.progress
    }

    /// Fires about this many pellets, on all of rayon's threads, and gives the ranking if that was the last of the work.
    /// The ranking does not depend on the size of the steps, or on the threads.
    pub fn step(&mut self, pellets: u64) -> Option<Ranking> {
        if self.tasks.is_empty() {
            return self.plan();
        }
        let mut batches = Vec::new();
        let mut runs_left = (pellets / self.pellets_per_run).max(1);
        while let Some(batch) = (runs_left > 0).then(|| self.next_batch()).flatten() {
            runs_left = runs_left.saturating_sub(batch.runs.end - batch.runs.start);
            batches.push(batch);
        }
        let results: Vec<_> = batches.par_iter().map(|batch| self.fire(batch)).collect();
        for (batch, (totals, groups)) in batches.iter().zip(results) {
            let (entry, runs) = (&mut self.entries[batch.index], batch.runs.end - batch.runs.start);
            entry.totals.add(&totals);
            if batch.goal == self.contest.goal {
                entry.sample.add(runs, &groups);
            }
            self.fired_runs += runs;
        }
        let this_round: f64 = self.tasks.iter().map(|task| (task.runs.end - task.runs.start) as f64).sum();
        let later_rounds = self.contenders.len() as f64 * (self.full_runs - self.round_runs) as f64;
        self.progress =
            self.progress.max(self.fired_runs as f64 / (self.fired_runs as f64 + this_round + later_rounds));
        None
    }

    /// A batch ends at the same run for every build, so that each of their groups holds the same runs.
    fn next_batch(&mut self) -> Option<Task> {
        let largest = (PELLETS_PER_BATCH / self.pellets_per_run).next_power_of_two().max(FIRST_RUNS);
        let task = self.tasks.last_mut()?;
        let start = task.runs.start;
        let end = task.runs.end.min(start + start.clamp(FIRST_RUNS, largest));
        let batch = Task { runs: start..end, ..*task };
        task.runs.start = end;
        self.tasks.pop_if(|task| task.runs.is_empty());
        Some(batch)
    }

    /// The batch's totals, and its goal's figure for each group.
    fn fire(&self, batch: &Task) -> (Totals, [Ratio; GROUPS]) {
        let scenario = self.contest.scenario.with_build(self.front.build(batch.index));
        let (shots, tactics) = (self.contest.shots(batch.goal, &scenario), self.contest.tactics);
        // Runs are numbered from 1.
        let edge =
            |group: usize| 1 + batch.runs.start + (batch.runs.end - batch.runs.start) * group as u64 / GROUPS as u64;
        let mut totals = Totals::default();
        let mut groups = [Ratio::default(); GROUPS];
        let runs_of_groups = (0..GROUPS).map(|group| edge(group)..edge(group + 1));
        if batch.goal == Goal::Hits {
            let trial = Trial::new(&scenario, shots, tactics.compensation);
            for (group, runs) in groups.iter_mut().zip(runs_of_groups) {
                let count = (runs.end - runs.start) as f64;
                *group = Ratio { amount: trial.count(runs, |_| {}).rate(&scenario) * count, per: count };
                totals.hit_rate.add(*group);
            }
        } else if let Some(duel) = Duel::new(&scenario, shots, tactics) {
            let failure_s = f64::from(shots - 1) * scenario.loadout.interval_s + scenario.loadout.reload_s;
            for (group, runs) in groups.iter_mut().zip(runs_of_groups) {
                let count = (runs.end - runs.start) as f64;
                let t100 = duel.t100(&duel.count(runs));
                let kills = (t100.finished * count).round();
                let killing_s = t100.mean_s.unwrap_or(0.0) * kills;
                *group = Ratio { amount: killing_s + (count - kills) * failure_s, per: kills };
                totals.finished.add(Ratio { amount: kills, per: count });
                totals.t100_s.add(Ratio { amount: killing_s, per: kills });
                totals.expected_s.add(*group);
            }
        }
        (totals, groups)
    }

    /// The better figure first. Of equal ones, the build with fewer attachments, and then the cheaper.
    fn compare(&self, a: usize, b: usize) -> Ordering {
        let key = |index: usize| {
            let badness = match (self.entries[index].sample.value(), self.contest.goal) {
                (None, _) => f64::INFINITY,
                (Some(rate), Goal::Hits) => -rate,
                (Some(time_s), Goal::Ttk) => time_s,
            };
            // In single precision, so that rounding breaks no tie.
            (badness as f32, self.front.added(index).count(), self.front.stats(index)[Stat::Cost], index)
        };
        key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
    }

    fn best_first(&self, mut indices: Vec<usize>) -> Vec<usize> {
        indices.sort_unstable_by(|&a, &b| self.compare(a, b));
        indices
    }

    fn top(&self) -> usize {
        self.contest.top.unwrap_or(DEFAULT_TOP).clamp(1, self.front.len())
    }

    fn start_round(&mut self) {
        self.round_runs = (2 * self.round_runs).max(FIRST_RUNS).min(self.full_runs);
        self.tasks = self.catching_up(&self.contenders);
    }

    /// What these builds have to fire to be level with the contenders.
    fn catching_up(&self, indices: &[usize]) -> Vec<Task> {
        let task = |&index: &usize| Task {
            index,
            goal: self.contest.goal,
            runs: self.entries[index].sample.runs..self.round_runs,
        };
        indices.iter().map(task).filter(|task| !task.runs.is_empty()).collect()
    }

    /// Between rounds: sets the next work, or gives the ranking.
    fn plan(&mut self) -> Option<Ranking> {
        if let Some(listed) = &self.listed {
            return Some(self.ranking(listed));
        }
        let mut contenders = self.best_first(self.contenders.clone());
        let best = &self.entries[contenders[0]].sample;
        let is_rough = best.error().zip(best.value()).is_some_and(|(error, value)| error > WANTED_ERROR * value);
        if self.round_runs == self.full_runs && self.contest.runs.is_none() && is_rough {
            self.full_runs = (2 * self.full_runs).min(DEFAULT_RUNS.1);
        }
        if self.round_runs < self.full_runs {
            let chasers = contenders.split_off(self.top());
            let last_placed = &self.entries[contenders[self.top() - 1]].sample;
            let is_close = |index: &usize| !self.entries[*index].sample.differs_from(last_placed, DROP_OUT_ERRORS);
            contenders.extend(chasers.into_iter().filter(is_close));
            self.contenders = contenders;
            self.start_round();
            return None;
        }
        // The later runs may have been harder on all, which leaves a build that dropped out among the top places.
        let mut all = self.best_first((0..self.front.len()).collect());
        self.tasks = self.catching_up(&all[..self.top()]);
        if self.tasks.is_empty() {
            all.truncate(self.contest.top.map_or(all.len(), |_| self.top()));
            let other_figure = |(place, &index): (usize, &usize)| {
                let runs = if place < self.top() { self.full_runs } else { self.full_runs.min(FIRST_RUNS) };
                Task { index, goal: self.contest.goal.other(), runs: 0..runs }
            };
            self.tasks = all.iter().enumerate().map(other_figure).collect();
            self.listed = Some(all);
        }
        None
    }

    fn ranking(&self, listed: &[usize]) -> Ranking {
        let mut standings: Vec<Standing> = Vec::with_capacity(listed.len());
        let mut first_of_place = 0;
        for (position, &index) in listed.iter().enumerate() {
            let Entry { sample, totals } = &self.entries[index];
            if sample.differs_from(&self.entries[listed[first_of_place]].sample, TELL_APART_ERRORS) {
                first_of_place = position;
            }
            standings.push(Standing {
                index,
                place: first_of_place + 1,
                figure: sample.value(),
                error: sample.error(),
                runs: sample.runs,
                hit_rate: totals.hit_rate.value().unwrap_or(0.0),
                t100_mean_s: totals.t100_s.value(),
                finished: totals.finished.value(),
                expected_s: totals.expected_s.value(),
            });
        }
        Ranking { contest: self.contest.clone(), standings }
    }
}
