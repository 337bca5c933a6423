//! The whole job, front and then ranking, as steps that a command or a window takes at its own pace.

use super::{BuildsError, Contest, Front, FrontSearch, Goal, Query, Race, Ranking};

/// How far the work has come. Each says all that is known, so a reader may skip any but the last.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Status {
    /// `progress` goes from 0 to 1 in the search, and again while firing.
    Searching {
        progress: f64,
    },
    Firing {
        front: Front,
        progress: f64,
    },
    Done {
        front: Front,
        ranking: Option<Ranking>,
    },
    Failed(BuildsError),
}

/// An iterator of steps, which ends after [`Status::Done`] or [`Status::Failed`]. To cancel, drop it.
pub(crate) struct Work {
    stage: Stage,
    contest: Option<Contest>,
    pellets_per_step: u64,
}

enum Stage {
    Asked(Query),
    Searching(Box<FrontSearch>),
    Firing(Box<Race>),
    Over,
}

impl Work {
    /// A few milliseconds of one core's work, which fits between the frames of a web page.
    const SHORT_STEP_PELLETS: u64 = 200_000;
    /// Enough that no thread waits long for the others.
    const LONG_STEP_PELLETS: u64 = 1 << 26;

    /// Does nothing until the first step. Without a contest it ends with the front.
    pub fn new(query: Query, contest: Option<Contest>) -> Self {
        Self { stage: Stage::Asked(query), contest, pellets_per_step: Self::SHORT_STEP_PELLETS }
    }

    /// For a caller with no frames to draw. The answer is the same.
    pub fn in_long_steps(self) -> Self {
        Self { pellets_per_step: Self::LONG_STEP_PELLETS, ..self }
    }

    fn begin(&mut self, query: &Query) -> Result<Status, BuildsError> {
        let needs_damage = |contest: &Contest| contest.goal == Goal::Ttk && contest.scenario.loadout.damage.is_none();
        if self.contest.as_ref().is_some_and(needs_damage) {
            return Err(BuildsError::NoDamage(query.base.weapon.id.clone()));
        }
        self.stage = Stage::Searching(Box::new(FrontSearch::new(query)?));
        Ok(Status::Searching { progress: 0.0 })
    }

    fn search(&mut self, mut search: Box<FrontSearch>) -> Result<Status, BuildsError> {
        let Some(front) = search.step()? else {
            let progress = search.progress();
            self.stage = Stage::Searching(search);
            return Ok(Status::Searching { progress });
        };
        let Some(contest) = &self.contest else { return Ok(Status::Done { front, ranking: None }) };
        self.stage = Stage::Firing(Box::new(Race::new(&front, contest)));
        Ok(Status::Firing { front, progress: 0.0 })
    }

    fn fire(&mut self, mut race: Box<Race>) -> Status {
        let (ranking, front) = (race.step(self.pellets_per_step), race.front.clone());
        if ranking.is_some() {
            return Status::Done { front, ranking };
        }
        let progress = race.progress();
        self.stage = Stage::Firing(race);
        Status::Firing { front, progress }
    }
}

impl Iterator for Work {
    type Item = Status;

    fn next(&mut self) -> Option<Status> {
        // A step that leaves more to do puts the next stage back.
        let stage = std::mem::replace(&mut self.stage, Stage::Over);
        let status = match stage {
            Stage::Asked(query) => self.begin(&query),
            Stage::Searching(search) => self.search(search),
            Stage::Firing(race) => Ok(self.fire(race)),
            Stage::Over => return None,
        };
        Some(status.unwrap_or_else(Status::Failed))
    }
}
