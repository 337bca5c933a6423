//! Ranks a front by firing it.
//!
//! Every build fires the same runs, so all have the same luck. After each round, those that are clearly worse than the
//! last of the top places drop out, and the others' runs are doubled. If too many are close for that, the worse half
//! drops out as well.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::{
    Contest, DEFAULT_TOP, Front, Goal, Ranking, Standing, Stat,
    sample::Sample,
    task::{Task, Totals},
};

/// Every build fires this many runs.
const FIRST_RUNS: u64 = 512;
/// Unless the user says, the top places fire at least and at most this many runs.
const DEFAULT_RUNS: (u64, u64) = (8_192, 524_288);
/// Between those, the race ends once the best figure's standard error is this share of it. It is then within 1 % of
/// the truth 19 times in 20.
const WANTED_ERROR: f64 = 0.005;
/// A build drops out when it is this many standard errors behind.
const DROP_OUT_ERRORS: f64 = 4.0;
/// Two builds share a place unless they are this many standard errors apart.
const TELL_APART_ERRORS: f64 = 2.0;
/// Until the end, more work may turn out to be needed.
const UNFINISHED_PROGRESS: f64 = 0.95;
/// One build fires about this many pellets at a time, or fewer.
const PELLETS_PER_BATCH: u64 = 1 << 16;
/// A round is crowded if its contenders have more runs between them than this,
const CROWDED_RUNS: u64 = 1 << 21;
/// or than this many builds would have with the full runs that the user has asked for.
const CROWDED_FINALISTS: u64 = 32;

/// What one build has done so far.
#[derive(Clone, Default)]
struct Entry {
    sample: Sample,
    totals: Totals,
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
    /// The runs that a round's contenders may have between them before it counts as crowded.
    pub crowded_runs: u64,
    /// The round's work, the next last.
    tasks: Vec<Task>,
    /// The builds to list, best first, once the race is decided.
    listed: Option<Vec<usize>>,
    pellets_per_run: u64,
    fired_runs: u64,
    /// What `fired_runs` will be when the tasks are done.
    planned_runs: u64,
    /// What `fired_runs` was when the last round ended.
    runs_of_rounds: Option<u64>,
    progress: f64,
}

/// The runs after which this figure will be known well enough, going by its error so far.
fn runs_needed(best: &Sample) -> u64 {
    let roughness = best.error().zip(best.value()).map_or(0.0, |(error, value)| error / (WANTED_ERROR * value));
    let runs = (best.runs as f64 * roughness * roughness).ceil() as u64;
    runs.clamp(DEFAULT_RUNS.0, DEFAULT_RUNS.1).next_power_of_two()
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
            crowded_runs: CROWDED_RUNS.max(CROWDED_FINALISTS * contest.runs.unwrap_or(0)),
            tasks: Vec::new(),
            listed: None,
            pellets_per_run: u64::from(contest.shots(contest.goal, base)) * u64::from(base.loadout.pellet_count()),
            fired_runs: 0,
            planned_runs: 0,
            runs_of_rounds: None,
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
            runs_left = runs_left.saturating_sub(batch.run_count());
            batches.push(batch);
        }
        let results: Vec<_> = batches.par_iter().map(|batch| batch.fire(&self.front, &self.contest)).collect();
        for (batch, (totals, groups)) in batches.iter().zip(results) {
            let (entry, runs) = (&mut self.entries[batch.index], batch.run_count());
            entry.totals.add(&totals);
            if batch.goal == self.contest.goal {
                entry.sample.add(runs, &groups);
            }
            self.fired_runs += runs;
        }
        // The contenders are taken to halve with each round, which makes every round as long as the one before.
        let rounds_left = (self.full_runs as f64 / self.round_runs as f64).log2();
        let later_runs = rounds_left * self.contenders.len() as f64 * self.round_runs as f64 / 2.0;
        let fired_share = self.fired_runs as f64 / (self.planned_runs as f64 + later_runs);
        self.progress = self.progress.max(fired_share.min(UNFINISHED_PROGRESS));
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

    fn set_tasks(&mut self, tasks: Vec<Task>) {
        self.planned_runs = tasks.iter().map(Task::run_count).fold(self.fired_runs, u64::saturating_add);
        self.tasks = tasks;
    }

    /// The runs that double what a build has fired, up to the full number.
    fn doubling(&self, index: usize) -> Task {
        let fired = self.entries[index].sample.runs;
        Task { index, goal: self.contest.goal, runs: fired..(2 * fired).max(FIRST_RUNS).min(self.full_runs) }
    }

    fn start_round(&mut self) {
        self.set_tasks(self.contenders.iter().map(|&index| self.doubling(index)).collect());
        self.round_runs = self.tasks[0].runs.end;
    }

    /// Between rounds: sets the next work, or gives the ranking.
    fn plan(&mut self) -> Option<Ranking> {
        if let Some(listed) = &self.listed {
            return Some(self.ranking(listed));
        }
        self.contenders = self.best_first(self.contenders.clone());
        if self.contest.runs.is_none() {
            self.full_runs = runs_needed(&self.entries[self.contenders[0]].sample).max(self.round_runs);
        }
        if self.round_runs < self.full_runs {
            self.drop_stragglers();
            self.start_round();
        } else {
            self.settle();
        }
        None
    }

    /// The contenders are in order, best first.
    fn drop_stragglers(&mut self) {
        let room = (self.crowded_runs / (2 * self.round_runs)).max(self.contenders.len() as u64 / 2);
        let (placed, chasers) = self.contenders.split_at(self.top());
        let last_placed = &self.entries[placed[placed.len() - 1]].sample;
        let is_close = |index: &&usize| !self.entries[**index].sample.differs_from(last_placed, DROP_OUT_ERRORS);
        let room_for_chasers = room.min(self.contenders.len() as u64).saturating_sub(placed.len() as u64) as usize;
        self.contenders =
            placed.iter().chain(chasers.iter().filter(is_close).take(room_for_chasers)).copied().collect();
    }

    /// After the last round. Its runs may have been harder on all, which leaves builds that dropped out looking better
    /// than the top places. They fire on until they no longer do, or until that has cost as much as the rounds did.
    fn settle(&mut self) {
        let all = self.best_first((0..self.front.len()).collect());
        let has_full_runs = |index: &usize| self.entries[*index].sample.runs == self.full_runs;
        let mut listed: Vec<usize> = all.iter().copied().filter(has_full_runs).take(self.top()).collect();
        let last_placed = all.iter().position(|index| Some(index) == listed.last()).unwrap_or(0);
        let (ahead, behind) = all.split_at(last_placed + 1);
        let upstarts: Vec<usize> = ahead.iter().copied().filter(|index| !has_full_runs(index)).collect();
        let tasks: Vec<Task> = upstarts.iter().map(|&index| self.doubling(index)).collect();
        let allowed_runs = 2 * *self.runs_of_rounds.get_or_insert(self.fired_runs);
        self.set_tasks(tasks);
        if !upstarts.is_empty() && self.planned_runs <= allowed_runs {
            return;
        }
        if self.contest.top.is_none() {
            listed.extend(upstarts.iter().chain(behind));
        }
        // The figure that the ranking is not by is only for information, so it gets fewer runs.
        let other_figure = |(place, &index): (usize, &usize)| {
            let runs = if place < self.top() { self.contest.runs.unwrap_or(DEFAULT_RUNS.0) } else { FIRST_RUNS };
            Task { index, goal: self.contest.goal.other(), runs: 0..runs.min(self.full_runs) }
        };
        self.set_tasks(listed.iter().enumerate().map(other_figure).collect());
        self.listed = Some(listed);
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
