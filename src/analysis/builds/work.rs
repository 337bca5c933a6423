//! The whole job, as steps that a command or a window takes at its own pace.

use std::{collections::HashSet, sync::Arc};

use super::{
    BuildsError, Candidates, Contest, FrontSearch, Goal, Query, Race, Ranking, Scope,
    all::{AllBuilds, Listing, neighbours},
    candidates::Candidate,
    slots::Slots,
};

/// Where there are too many builds to fire, the neighbours of this many leaders are tried.
const LEADERS: usize = 5;

/// How far the work has come. Each says all that is known, so a reader may skip any but the last.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Status {
    /// `progress` goes from 0 to 1 in the search, and again in each race.
    Searching {
        progress: f64,
    },
    Firing {
        candidates: Candidates,
        progress: f64,
        /// The top places so far, which may still be none.
        leaders: Arc<Ranking>,
    },
    Done {
        candidates: Candidates,
        ranking: Option<Ranking>,
    },
    Failed(BuildsError),
}

/// An iterator of steps, which ends after [`Status::Done`] or [`Status::Failed`]. To cancel, drop it.
pub(crate) struct Work {
    query: Query,
    contest: Option<Contest>,
    stage: Stage,
    pellets_per_step: u64,
    /// The builds that have been in a race, where not all can be.
    tried: HashSet<Vec<u32>>,
}

enum Stage {
    Asked,
    Listing(Box<(Slots, AllBuilds)>),
    Searching(Box<FrontSearch>),
    /// With the leaders that were last reported, and the runs that had been fired then.
    Firing(Box<Race>, Arc<Ranking>, u64),
    Over,
}

impl Work {
    /// A few milliseconds of one core's work, which fits between the frames of a web page.
    const SHORT_STEP_PELLETS: u64 = 100_000;
    /// Enough that no thread waits long for the others.
    const LONG_STEP_PELLETS: u64 = 1 << 24;

    /// Does nothing until the first step. Without a contest it ends with the front, and with one it ranks all builds.
    pub fn new(query: Query, contest: Option<Contest>) -> Self {
        let tried = HashSet::new();
        Self { query, contest, stage: Stage::Asked, pellets_per_step: Self::SHORT_STEP_PELLETS, tried }
    }

    /// For a caller with no frames to draw. The answer is the same.
    pub fn in_long_steps(self) -> Self {
        Self { pellets_per_step: Self::LONG_STEP_PELLETS, ..self }
    }

    fn searching(&mut self, stage: Stage, progress: f64) -> Status {
        self.stage = stage;
        Status::Searching { progress }
    }

    fn begin(&mut self) -> Result<Status, BuildsError> {
        let slots = Slots::new(&self.query)?;
        let stage = match &self.contest {
            None => Stage::Searching(Box::new(FrontSearch::new(slots))),
            Some(contest) if contest.goal == Goal::Ttk && contest.scenario.loadout.damage.is_none() => {
                return Err(BuildsError::NoDamage(self.query.base.weapon.id.clone()));
            }
            Some(contest) => {
                let all = AllBuilds::new(&slots, self.query.stats_that_are_fired(&contest.scenario));
                Stage::Listing(Box::new((slots, all)))
            }
        };
        Ok(self.searching(stage, 0.0))
    }

    fn list(&mut self, slots: Slots, mut all: AllBuilds) -> Result<Status, BuildsError> {
        Ok(match all.step(&slots) {
            Listing::Unfinished => self.searching(Stage::Listing(Box::new((slots, all))), 0.0),
            Listing::TooMany => self.searching(Stage::Searching(Box::new(FrontSearch::new(slots))), 0.0),
            Listing::Done(builds) if builds.is_empty() => return Err(slots.no_build()),
            Listing::Done(builds) => self.start_race(slots.candidates(Scope::All, builds)),
        })
    }

    fn search(&mut self, mut search: Box<FrontSearch>) -> Result<Status, BuildsError> {
        match search.step() {
            Ok(None) => {
                let progress = search.progress();
                Ok(self.searching(Stage::Searching(search), progress))
            }
            Ok(Some(front)) if self.contest.is_some() => {
                Ok(self.start_race(Candidates { scope: Scope::Found, ..front }))
            }
            Ok(Some(front)) => Ok(self.start_race(front)),
            // The leaders can be improved from any start, so a ranking does without a front that is too large.
            Err(error @ BuildsError::TooLarge { .. }) if self.contest.is_some() => {
                let slots = Slots::new(&self.query)?;
                let bare = slots.candidate(Vec::new()).ok_or(error)?;
                Ok(self.start_race(slots.candidates(Scope::Found, vec![bare])))
            }
            Err(error) => Err(error),
        }
    }

    /// Without a contest, the candidates are the answer.
    fn start_race(&mut self, candidates: Candidates) -> Status {
        let Some(contest) = &self.contest else { return Status::Done { candidates, ranking: None } };
        if candidates.scope == Scope::Found {
            self.tried.extend(candidates.builds.iter().map(|build| build.added.clone()));
        }
        let race = Box::new(Race::new(candidates.clone(), contest));
        let leaders = Arc::new(race.so_far());
        self.stage = Stage::Firing(race, leaders.clone(), 0);
        Status::Firing { candidates, progress: 0.0, leaders }
    }

    fn fire(&mut self, mut race: Box<Race>, mut leaders: Arc<Ranking>, mut runs: u64) -> Result<Status, BuildsError> {
        let candidates = race.candidates().clone();
        if let Some(ranking) = race.step(self.pellets_per_step) {
            return self.finish(candidates, ranking);
        }
        // Sorting all the builds takes as long as a step, so it waits until there is much more to go by.
        if race.fired_runs() > runs + runs / 2 {
            (leaders, runs) = (Arc::new(race.so_far()), race.fired_runs());
        }
        let progress = race.progress();
        self.stage = Stage::Firing(race, leaders.clone(), runs);
        Ok(Status::Firing { candidates, progress, leaders })
    }

    /// Where not all builds were fired, the leaders race their neighbours, until the best has met all of its own.
    fn finish(&mut self, candidates: Candidates, ranking: Ranking) -> Result<Status, BuildsError> {
        if ranking.standings.is_empty() {
            return Err(BuildsError::NoKill { distance_m: ranking.contest.scenario.distance_m });
        }
        if candidates.scope == Scope::Found {
            let top = ranking.standings.iter().take(ranking.contest.top.unwrap_or(0).max(super::DEFAULT_TOP));
            let mut builds: Vec<Candidate> = top.map(|standing| candidates.builds[standing.index].clone()).collect();
            let slots = Slots::new(&self.query)?;
            let best = neighbours(&slots, &builds[..1], &mut self.tried);
            if !best.is_empty() {
                let others = neighbours(&slots, &builds[..LEADERS.min(builds.len())], &mut self.tried);
                builds.extend(best.into_iter().chain(others));
                return Ok(self.start_race(slots.candidates(Scope::Found, builds)));
            }
        }
        Ok(Status::Done { candidates, ranking: Some(ranking) })
    }
}

impl Iterator for Work {
    type Item = Status;

    fn next(&mut self) -> Option<Status> {
        // A step that leaves more to do puts the next stage back.
        let status = match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::Asked => self.begin(),
            Stage::Listing(listing) => self.list(listing.0, listing.1),
            Stage::Searching(search) => self.search(search),
            Stage::Firing(race, leaders, runs) => self.fire(race, leaders, runs),
            Stage::Over => return None,
        };
        Some(status.unwrap_or_else(Status::Failed))
    }
}
