//! What each build of a race has done so far, and the order that this puts them in.

use std::{cmp::Ordering, collections::VecDeque};

use super::{
    Candidates, Contest, DEFAULT_TOP, Goal, Ranking, Standing,
    sample::{GROUPS, Sample},
    task::{Task, Totals},
};
use crate::analysis::TELL_APART_ERRORS;

#[derive(Clone, Default)]
pub(super) struct Score {
    /// Of the figure that the race is by.
    pub sample: Sample,
    pub totals: Totals,
}

pub(super) struct Scores {
    pub candidates: Candidates,
    pub contest: Contest,
    /// By the build's index.
    pub of: Vec<Score>,
}

impl Scores {
    pub fn new(candidates: Candidates, contest: Contest) -> Self {
        Self { of: vec![Score::default(); candidates.len()], candidates, contest }
    }

    pub fn add(&mut self, task: &Task, totals: &Totals, sums: &[f64; GROUPS]) {
        let score = &mut self.of[task.index];
        score.totals.add(totals);
        if task.goal == self.contest.goal {
            score.sample.add(task.run_count(), sums);
        }
    }

    /// How many places are raced for.
    pub fn top(&self) -> usize {
        self.contest.top.unwrap_or(DEFAULT_TOP).max(1)
    }

    /// What the race is by. `None` for a build that has not been fired, or does not kill in a race for that.
    pub fn figure(&self, index: usize) -> Option<f64> {
        let totals = &self.of[index].totals;
        match self.contest.goal {
            Goal::Hits => totals.hit_rate.value(),
            Goal::Ttk => totals.expected_s(),
        }
    }

    /// The build's mean, turned so that less is better.
    pub fn badness(&self, index: usize) -> f64 {
        let mean = self.of[index].sample.mean;
        if self.contest.goal == Goal::Hits { -mean } else { mean }
    }

    pub fn simpler(&self, a: usize, b: usize) -> Ordering {
        self.candidates.builds[a].simpler(&self.candidates.builds[b])
    }

    /// Those with a figure first, the better one first, and of equal ones the simpler.
    pub fn best_first(&self, indices: impl IntoIterator<Item = usize>) -> Vec<usize> {
        // In single precision, so that rounding breaks no tie.
        let keyed = |index| (self.figure(index).is_none(), self.badness(index) as f32 + 0.0, index);
        let mut keys: Vec<_> = indices.into_iter().map(keyed).collect();
        keys.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then_with(|| self.simpler(a.2, b.2)).then(a.2.cmp(&b.2))
        });
        keys.into_iter().map(|(.., index)| index).collect()
    }

    /// Gathers builds into places, each of those that cannot be told apart from its best, with the simplest first.
    /// `finalists` have the same runs, and come before the `others`. Both are in the order of [`Self::best_first`].
    pub fn places(&self, finalists: Vec<usize>, others: Vec<usize>) -> Vec<Vec<usize>> {
        let is_tied = |a: usize, b: usize| !self.of[a].sample.differs_from(&self.of[b].sample, TELL_APART_ERRORS);
        let (mut places, mut waiting) = (Vec::<Vec<usize>>::new(), finalists);
        // A build that is much like the best may be told apart from it while a slower one is not, so for the top places
        // every finalist is looked at.
        let mut placed = 0;
        while let Some(&best) = waiting.first().filter(|_| placed < self.top()) {
            let tied: Vec<usize> = waiting.extract_if(.., |index| is_tied(*index, best)).collect();
            placed += tied.len();
            places.push(tied);
        }
        let mut waiting = VecDeque::from(self.best_first(waiting.into_iter().chain(others)));
        while let Some(&best) = waiting.front() {
            let count = waiting.iter().take_while(|index| is_tied(**index, best)).count();
            places.push(waiting.drain(..count).collect());
        }
        for tied in &mut places {
            tied.sort_by(|&a, &b| self.simpler(a, b));
        }
        places
    }

    /// The first `count` builds of these places.
    pub fn ranking(&self, places: &[Vec<usize>], count: usize) -> Ranking {
        let mut standings: Vec<Standing> = Vec::new();
        for tied in places {
            let place = standings.len() + 1;
            standings.extend(tied.iter().take(count - standings.len()).map(|&index| self.standing(index, place)));
        }
        Ranking { contest: self.contest.clone(), standings }
    }

    fn standing(&self, index: usize, place: usize) -> Standing {
        let Score { sample, totals } = &self.of[index];
        let has_damage = self.contest.scenario.loadout.damage.is_some();
        Standing {
            index,
            place,
            figure: sample.mean,
            error: sample.error(),
            runs: sample.runs,
            hit_rate: totals.hit_rate.value(),
            t100_mean_s: totals.t100_s.value(),
            finished: has_damage.then(|| totals.t100_s.runs as f64 / totals.time_s.runs.max(1) as f64),
            expected_s: totals.expected_s(),
        }
    }
}
