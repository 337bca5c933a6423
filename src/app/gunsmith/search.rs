//! The search for the best builds, in the background.

use bevy::prelude::*;

use super::Answer;
use crate::{
    analysis::{
        Setup,
        builds::{BuildsError, Candidates, Contest, Query, Ranking, Stat, Status, Work},
    },
    platform::Job,
};

/// How far the work has come, from 0 to 1 in each of its two parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    Searching(f64),
    Firing { builds: usize, share: f64 },
}

/// The work's latest status, and the figure with nothing added.
type Step = (Status, Option<f64>);

#[derive(Resource, Default)]
pub(crate) struct Search {
    /// During new work the last answer stays until the new one has leaders, so that nothing flickers.
    pub answer: Option<Answer>,
    /// `None` once the work is over.
    pub progress: Option<Progress>,
    pub failure: Option<BuildsError>,
    /// The stats that are being traded off.
    pub by: Vec<Stat>,
    question: Option<(Query, Contest)>,
    job: Option<Job<Step>>,
}

/// First fires the weapon as it is, which the best build is measured against.
fn steps(query: Query, contest: Contest) -> impl Iterator<Item = Step> {
    let mut bare = Work::new(Query::new(query.base.clone(), Vec::new()), Some(contest.clone()));
    let mut work = Work::new(query, Some(contest));
    let mut baseline = None;
    std::iter::from_fn(move || {
        let Some(status) = bare.next() else { return Some((work.next()?, baseline)) };
        if let Status::Done { ranking: Some(ranking), .. } = status {
            baseline = Some(ranking.standings[0].figure);
        }
        Some((Status::Searching { progress: 0.0 }, None))
    })
}

impl Search {
    /// Call it once a frame. A query without stats trades off those that matter.
    pub(super) fn ask(&mut self, query: Query, contest: Contest) {
        let question = (query, contest);
        if self.question.as_ref() != Some(&question) {
            self.start(question);
        }
        let Some((status, baseline)) = self.job.as_mut().and_then(Job::take_latest) else { return };
        match status {
            Status::Searching { progress } => self.progress = Some(Progress::Searching(progress)),
            Status::Firing { candidates, progress, leaders } => {
                self.progress = Some(Progress::Firing { builds: candidates.len(), share: progress });
                if self.answer.as_ref().is_none_or(|answer| answer.ranking != *leaders) {
                    self.show(candidates, Ranking::clone(&leaders), false, baseline);
                }
            }
            Status::Done { candidates, ranking } => {
                if let Some(ranking) = ranking {
                    self.show(candidates, ranking, true, baseline);
                }
                self.finish();
            }
            Status::Failed(error) => {
                self.answer = None;
                self.failure = Some(error);
                self.finish();
            }
        }
    }

    fn start(&mut self, question: (Query, Contest)) {
        let (mut query, contest) = question.clone();
        if query.by.is_empty() {
            query.by = query.stats_that_matter(&contest.scenario);
        }
        self.answer.take_if(|answer| answer.candidates.base.weapon.id != query.base.weapon.id);
        self.by.clone_from(&query.by);
        self.progress = Some(Progress::Searching(0.0));
        self.failure = None;
        self.question = Some(question);
        self.job = Some(Job::start(steps(query, contest)));
    }

    /// A build that the user has chosen stays chosen, as long as it is listed.
    fn show(&mut self, candidates: Candidates, ranking: Ranking, is_final: bool, bare: Option<f64>) {
        if ranking.standings.is_empty() {
            return;
        }
        let old = self.answer.take().filter(|old| old.picked.is_some() && old.candidates == candidates);
        let answer = self.answer.insert(Answer::new(candidates, ranking, is_final, bare));
        if let Some(old) = old {
            answer.choose(old.chosen());
        }
    }

    fn finish(&mut self) {
        self.job = None;
        self.progress = None;
    }

    /// Unfinished work begins again when it is next asked for.
    pub(super) fn break_off(&mut self) {
        if self.job.take().is_some() {
            self.question = None;
        }
    }

    /// The set-up with the chosen build, or as it is while there is none.
    pub fn chosen_setup(&self, setup: &Setup) -> Setup {
        let Some(answer) = &self.answer else { return setup.clone() };
        Setup { build: answer.candidates.build(answer.chosen()), ..setup.clone() }
    }
}
