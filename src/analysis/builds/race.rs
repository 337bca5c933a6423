//! Ranks builds by firing them.
//!
//! Every build fires the same runs, so all have the same luck. After each round, those that are clearly worse than the
//! last of the top places drop out, and the others' runs are doubled. If too many are close for that, the worse half
//! drops out as well, but for the simplest of them, which would win a tie.

use rayon::prelude::*;

use super::{Candidates, Contest, Goal, Ranking, sample::Sample, scores::Scores, task::Task};
use crate::analysis::kill::MOST_MAGAZINES;

/// Every build fires this many runs.
const FIRST_RUNS: u64 = 128;
/// Unless the user says, the top places fire at least and at most this many runs.
const DEFAULT_RUNS: (u64, u64) = (8_192, 524_288);
/// Between those, the race ends once the best figure's standard error is this share of it. It is then within 1 % of
/// the truth 19 times in 20.
const WANTED_ERROR: f64 = 0.005;
/// A build drops out when it is this many standard errors behind.
const DROP_OUT_ERRORS: f64 = 4.0;
/// Until the end, more work may turn out to be needed.
const UNFINISHED_PROGRESS: f64 = 0.95;
/// One build fires about this many pellets at a time, or fewer.
const PELLETS_PER_BATCH: u64 = 1 << 16;
/// A round is crowded if its contenders have more runs between them than this,
const CROWDED_RUNS: u64 = 1 << 20;
/// or than this many builds would have with the full runs that the user has asked for.
const CROWDED_FINALISTS: u64 = 32;
/// This many of the simplest builds that are still close stay in, however crowded the round.
const SIMPLEST_KEPT: usize = 16;

/// The work toward a [`Ranking`], in steps.
pub(super) struct Race {
    scores: Scores,
    contenders: Vec<usize>,
    /// What each contender will have fired when this round is over, and when the race is.
    round_runs: u64,
    full_runs: u64,
    /// The runs that a round's contenders may have between them before it counts as crowded.
    pub crowded_runs: u64,
    /// The round's work, the next last.
    batches: Vec<Task>,
    /// The builds to list, by their places, once the race is decided.
    places: Option<Vec<Vec<usize>>>,
    /// What a run has cost lately.
    pellets_per_run: u64,
    fired_runs: u64,
    /// What `fired_runs` will be when the batches are done.
    planned_runs: u64,
    /// What `fired_runs` was when the last round ended.
    runs_of_rounds: Option<u64>,
    progress: f64,
}

/// The runs after which this figure will be known well enough, going by its error so far.
fn runs_needed(best: &Sample) -> u64 {
    let roughness = best.error().map_or(0.0, |error| error / (WANTED_ERROR * best.mean));
    let runs = (best.runs as f64 * roughness * roughness).ceil() as u64;
    runs.clamp(DEFAULT_RUNS.0, DEFAULT_RUNS.1).next_power_of_two()
}

impl Race {
    pub fn new(candidates: Candidates, contest: &Contest) -> Self {
        let base = &contest.scenario;
        let pellets = u64::from(contest.shots(contest.goal, base)) * u64::from(base.loadout.pellet_count());
        // In this order any first few are a fair sample of all, so an early leader is already a good build.
        let mut contenders: Vec<usize> = (0..candidates.len()).collect();
        contenders.sort_by_key(|index| index.reverse_bits());
        let mut race = Self {
            scores: Scores::new(candidates, contest.clone()),
            contenders,
            round_runs: 0,
            full_runs: contest.runs.unwrap_or(DEFAULT_RUNS.0).max(1),
            crowded_runs: CROWDED_RUNS.max(CROWDED_FINALISTS * contest.runs.unwrap_or(0)),
            batches: Vec::new(),
            places: None,
            pellets_per_run: if contest.goal == Goal::Ttk { MOST_MAGAZINES * pellets } else { pellets },
            fired_runs: 0,
            planned_runs: 0,
            runs_of_rounds: None,
            progress: 0.0,
        };
        race.start_round();
        race
    }

    pub fn candidates(&self) -> &Candidates {
        &self.scores.candidates
    }

    /// The share of the work that is done, by an estimate that never falls.
    pub fn progress(&self) -> f64 {
        self.progress
    }

    pub fn fired_runs(&self) -> u64 {
        self.fired_runs
    }

    /// The top places as they stand now. It lacks the figure that the race is not by.
    pub fn so_far(&self) -> Ranking {
        let has_figure = |index: &usize| self.scores.figure(*index).is_some();
        let leaders = self.scores.best_first(self.contenders.iter().copied().filter(has_figure));
        let runs = leaders.iter().map(|&index| self.scores.of[index].sample.runs).max();
        let furthest = leaders.into_iter().filter(|&index| Some(self.scores.of[index].sample.runs) == runs);
        let places: Vec<Vec<usize>> = furthest.take(self.scores.top()).map(|index| vec![index]).collect();
        self.scores.ranking(&places, places.len())
    }

    /// Fires about this many pellets, on all of rayon's threads, and gives the ranking if that was the last of the work.
    /// The ranking does not depend on the size of the steps, or on the threads. It is empty if no build kills.
    pub fn step(&mut self, pellets: u64) -> Option<Ranking> {
        if self.batches.is_empty() {
            return self.plan();
        }
        let (mut batches, mut runs) = (Vec::new(), 0);
        while let Some(batch) = self.batches.pop_if(|_| runs == 0 || runs < pellets / self.pellets_per_run) {
            runs += batch.run_count();
            batches.push(batch);
        }
        let Scores { candidates, contest, .. } = &self.scores;
        let results: Vec<_> = batches.par_iter().map(|batch| batch.fire(candidates, contest)).collect();
        for (batch, (totals, sums)) in batches.iter().zip(&results) {
            self.scores.add(batch, totals, sums);
        }
        self.pellets_per_run = results.iter().map(|(totals, _)| totals.pellets).sum::<u64>() / runs + 1;
        self.fired_runs += runs;
        // The later rounds are taken to add up to what the contenders have fired when this one ends.
        let later_runs =
            if self.round_runs < self.full_runs { self.contenders.len() as u64 * self.round_runs } else { 0 };
        let fired_share = self.fired_runs as f64 / (self.planned_runs + later_runs) as f64;
        self.progress = self.progress.max(fired_share.min(UNFINISHED_PROGRESS));
        None
    }

    /// Cuts the tasks into batches. A batch ends at the same run for every build, so that each of their groups holds
    /// the same runs.
    fn set_tasks(&mut self, tasks: Vec<Task>) {
        let leader = self.contenders.first().map(|&index| &self.scores.of[index]);
        let pellets_per_run = leader.map_or(1, |leader| leader.totals.pellets / leader.sample.runs.max(1) + 1);
        let largest = (PELLETS_PER_BATCH / pellets_per_run).next_power_of_two().max(FIRST_RUNS);
        let batches = |task: Task| {
            // Very many runs go in larger batches, so that the list of them stays short.
            let size = largest.max(task.runs.end.next_power_of_two() >> 12);
            let starts = task.runs.clone().step_by(size as usize);
            starts.map(move |start| Task { runs: start..task.runs.end.min(start + size), ..task })
        };
        self.batches = tasks.into_iter().flat_map(batches).collect();
        self.batches.reverse();
        self.planned_runs = self.batches.iter().map(Task::run_count).fold(self.fired_runs, u64::saturating_add);
    }

    /// The runs that double what a build has fired, up to the full number.
    fn doubling(&self, index: usize) -> Task {
        let fired = self.scores.of[index].sample.runs;
        Task { index, goal: self.scores.contest.goal, runs: fired..(2 * fired).max(FIRST_RUNS).min(self.full_runs) }
    }

    fn start_round(&mut self) {
        self.round_runs = self.doubling(self.contenders[0]).runs.end;
        self.set_tasks(self.contenders.iter().map(|&index| self.doubling(index)).collect());
    }

    /// Between rounds: sets the next work, or gives the ranking.
    fn plan(&mut self) -> Option<Ranking> {
        if let Some(places) = &self.places {
            return Some(self.scores.ranking(places, self.scores.contest.top.unwrap_or(usize::MAX)));
        }
        let may_kill = |index: &usize| !self.scores.of[*index].totals.is_hopeless;
        self.contenders = self.scores.best_first(self.contenders.iter().copied().filter(may_kill));
        let Some(&best) = self.contenders.first() else { return Some(self.scores.ranking(&[], 0)) };
        if self.scores.contest.runs.is_none() {
            self.full_runs = runs_needed(&self.scores.of[best].sample).max(self.round_runs);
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
        let (scores, count) = (&self.scores, self.contenders.len());
        let last_placed = self.contenders[scores.top().min(count) - 1];
        let is_close = |index: &usize| {
            scores.badness(*index) <= scores.badness(last_placed)
                || !scores.of[*index].sample.differs_from(&scores.of[last_placed].sample, DROP_OUT_ERRORS)
        };
        let mut chasers = self.contenders.split_off(scores.top().min(count));
        chasers.retain(is_close);
        let room = usize::try_from(self.crowded_runs / (2 * self.round_runs)).unwrap_or(count).max(count / 2);
        let mut crowded_out = chasers.split_off(room.saturating_sub(self.contenders.len()).min(chasers.len()));
        crowded_out.sort_by(|&a, &b| scores.simpler(a, b));
        self.contenders.extend(chasers.into_iter().chain(crowded_out.into_iter().take(SIMPLEST_KEPT)));
    }

    /// After the last round. Its runs may have been harder on all, which leaves builds that dropped out looking better
    /// than the top places. They fire on until they no longer do, or until that has cost as much as the rounds did.
    fn settle(&mut self) {
        let scores = &self.scores;
        let ranked = scores.best_first((0..scores.of.len()).filter(|&index| scores.figure(index).is_some()));
        let (finalists, others): (Vec<usize>, Vec<usize>) =
            ranked.into_iter().partition(|&index| scores.of[index].sample.runs == self.full_runs);
        let bar = finalists.get(scores.top() - 1).or(finalists.last()).map(|&last_placed| scores.badness(last_placed));
        let upstarts = others.iter().take_while(|&&index| bar.is_none_or(|bar| scores.badness(index) < bar));
        let tasks: Vec<Task> = upstarts.map(|&index| self.doubling(index)).collect();
        let allowed_runs = 2 * *self.runs_of_rounds.get_or_insert(self.fired_runs);
        self.set_tasks(tasks);
        if !self.batches.is_empty() && self.planned_runs <= allowed_runs {
            return;
        }
        let contest = &self.scores.contest;
        let lists_others = contest.top.is_none() && !finalists.is_empty();
        let places = self.scores.places(finalists, if lists_others { others } else { Vec::new() });
        // The figure that the ranking is not by is only for information, so it gets fewer runs.
        let other_figure = |(row, &index): (usize, &usize)| {
            let runs = if row < self.scores.top() { contest.runs.unwrap_or(DEFAULT_RUNS.0) } else { FIRST_RUNS };
            Task { index, goal: contest.goal.other(), runs: 0..runs.min(self.full_runs) }
        };
        let listed = places.iter().flatten().take(contest.top.unwrap_or(usize::MAX));
        self.set_tasks(listed.enumerate().map(other_figure).collect());
        self.places = Some(places);
    }
}
