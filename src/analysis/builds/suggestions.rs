//! Three builds to offer for a purpose: the fastest kill, the steadiest, and the most for the least.

use std::collections::VecDeque;

use super::{Candidates, Contest, DEFAULT_TOP, Goal, Limits, Query, Ranking, Status, Work};
use crate::weapon::Build;

/// The frugal build has no more parts than this, and costs no more than the dearest single one.
const FRUGAL_PARTS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Merit {
    FastestKill,
    /// The most hits.
    Steadiest,
    MostForLeast,
}

impl Merit {
    pub const ALL: [Self; 3] = [Self::FastestKill, Self::Steadiest, Self::MostForLeast];
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suggestion {
    pub merit: Merit,
    pub build: Build,
    pub goal: Goal,
    pub figure: f64,
    /// The figure with nothing fitted. `None` if that does not kill.
    pub bare: Option<f64>,
    /// Until its race is over, it is only the leader.
    pub is_final: bool,
}

/// An iterator of short steps. Each gives all that has been found so far, and whether that is all there is to find.
pub(crate) struct Suggesting {
    /// They take turns, so that each soon has a leader.
    races: VecDeque<Race>,
    found: Vec<Suggestion>,
}

/// The work on one merit: first the bare weapon, and then all builds.
struct Race {
    merit: Merit,
    bare_work: Work,
    bare: Option<f64>,
    work: Work,
}

impl Suggesting {
    /// The contest's goal is not used.
    pub fn new(query: &Query, contest: &Contest) -> Self {
        Self { races: Merit::ALL.map(|merit| Race::new(merit, query, contest)).into(), found: Vec::new() }
    }
}

impl Race {
    fn new(merit: Merit, query: &Query, contest: &Contest) -> Self {
        let (goal, limits) = match merit {
            Merit::FastestKill => (Goal::Ttk, Limits::default()),
            Merit::Steadiest => (Goal::Hits, Limits::default()),
            Merit::MostForLeast => {
                let budget = query.attachments.iter().filter_map(|part| Some(part.file.cost?.0)).reduce(f64::max);
                let goal = if contest.scenario.loadout.damage.is_some() { Goal::Ttk } else { Goal::Hits };
                (goal, Limits { budget, most: Some(FRUGAL_PARTS), min_magazine: None })
            }
        };
        let contest = Contest { goal, top: Some(DEFAULT_TOP), ..contest.clone() };
        let by = query.stats_that_matter(&contest.scenario);
        Self {
            merit,
            bare_work: Work::new(Query::new(query.base.clone(), Vec::new()), Some(contest.clone())),
            bare: None,
            work: Work::new(Query { by, limits, ..query.clone() }, Some(contest)),
        }
    }

    fn leader(&self, candidates: &Candidates, ranking: &Ranking, is_final: bool) -> Option<Suggestion> {
        let (best, goal) = (ranking.standings.first()?, ranking.contest.goal);
        let build = candidates.build(best.index);
        Some(Suggestion { merit: self.merit, build, goal, figure: best.figure, bare: self.bare, is_final })
    }

    /// Tells whether the race goes on.
    fn step(&mut self, found: &mut Vec<Suggestion>) -> bool {
        if let Some(status) = self.bare_work.next() {
            if let Status::Done { ranking: Some(ranking), .. } = status {
                self.bare = Some(ranking.standings[0].figure);
            }
            return true;
        }
        let (leader, goes_on) = match self.work.next() {
            Some(Status::Searching { .. }) => return true,
            Some(Status::Firing { leaders, .. }) if leaders.standings.is_empty() => return true,
            Some(Status::Firing { candidates, leaders, .. }) => (self.leader(&candidates, &leaders, false), true),
            Some(Status::Done { candidates, ranking: Some(ranking) }) => {
                (self.leader(&candidates, &ranking, true), false)
            }
            _ => (None, false),
        };
        found.retain(|other| other.merit != self.merit);
        found.extend(leader);
        goes_on
    }
}

impl Iterator for Suggesting {
    type Item = (Vec<Suggestion>, bool);

    fn next(&mut self) -> Option<Self::Item> {
        let mut race = self.races.pop_front()?;
        if race.step(&mut self.found) {
            self.races.push_back(race);
        }
        Some((self.found.clone(), self.races.is_empty()))
    }
}
