//! A drill's results with one loadout, day by day.

use super::WHOLE_SPRAY;
use crate::{
    analysis::history::{Attempt, History},
    weapon::units::Amount,
};

const SECONDS_PER_DAY: i64 = 86_400;

/// The present, and the clock by which the user's days begin.
#[derive(Clone, Copy)]
pub(crate) struct Calendar {
    pub unix_time_s: u64,
    pub utc_offset_s: i64,
}

impl Calendar {
    fn days_ago(self, unix_time_s: u64) -> i64 {
        let day = |time_s: u64| time_s.cast_signed().saturating_add(self.utc_offset_s).div_euclid(SECONDS_PER_DAY);
        (day(self.unix_time_s) - day(unix_time_s)).max(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Day {
    pub days_ago: i64,
    pub results: usize,
    pub best: f64,
    pub median: f64,
}

impl Day {
    pub fn name(&self) -> String {
        match self.days_ago {
            0 => "today".into(),
            1 => "yesterday".into(),
            days => format!("{days} days ago"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    /// Those with a result, the oldest first.
    pub days: Vec<Day>,
}

impl Progress {
    /// `loadout` is a [`key`](crate::analysis::history::key).
    pub fn of(history: &History, drill: &str, loadout: &str, calendar: Calendar) -> Self {
        let counts = |attempt: &&Attempt| match &attempt.drill {
            Some(id) => id == drill,
            None => drill == WHOLE_SPRAY && attempt.is_full(),
        };
        let dated = |attempt: &Attempt| (calendar.days_ago(attempt.unix_time_s), attempt.score.0);
        let mut results: Vec<(i64, f64)> = history.with(loadout).filter(counts).map(dated).collect();
        results.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)));
        let day = |day: &[(i64, f64)]| Day {
            days_ago: day[0].0,
            results: day.len(),
            best: day[day.len() - 1].1,
            median: day[(day.len() - 1) / 2].1.midpoint(day[day.len() / 2].1),
        };
        Self { days: results.chunk_by(|a, b| a.0 == b.0).map(day).collect() }
    }

    pub fn best(&self) -> Option<f64> {
        self.days.iter().map(|day| day.best).reduce(f64::max)
    }
}

/// The last result of five magazines, as `settings.ron` has it from before drills went into the history.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Outcome {
    Control(Amount),
    HitPct(Amount),
}

/// Better or worse than last time, in a sentence.
pub(crate) fn against_last(score: f64, last: Option<f64>) -> String {
    /// A change of fewer points than this is no change.
    const SAME_WITHIN: f64 = 2.0;
    let Some(before) = last.map(f64::round) else { return "Your first with this weapon: now you have a mark.".into() };
    match score.round() - before {
        change if change >= SAME_WITHIN => format!("Better than last time: up {change} from {before}."),
        change if change <= -SAME_WITHIN => format!("Worse than last time: down {} from {before}.", -change),
        _ => format!("The same as last time, which was {before}."),
    }
}
