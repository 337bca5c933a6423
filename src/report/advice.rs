//! A ranking of builds, as a player would be told it.

use std::ops::RangeInclusive;

use super::words::{change, count, fixed, trimmed};
use crate::{
    analysis::builds::{Candidates, Goal, Ranking, Scope, Standing, Stat, Stats},
    store::text::printable,
};

/// `Heavy Barrel + Red Dot`.
pub(crate) fn added_names(candidates: &Candidates, index: usize) -> String {
    let names: Vec<_> = candidates.added(index).map(|added| printable(&added.file.name)).collect();
    if names.is_empty() { "nothing added".into() } else { names.join(" + ") }
}

/// What a build's attachments change: `vertical −30 %, 45 rounds, costs 30`.
pub(crate) fn effects(candidates: &Candidates, index: usize) -> String {
    let (before, after) = (Stats::of(&candidates.base.clone().into()), candidates.stats(index));
    let words = |stat: Stat| match stat {
        Stat::Magazine => count(after[stat] as usize, "round"),
        Stat::Cost => format!("costs {}", trimmed(after[stat], 2)),
        _ => format!("{} {}", stat.label(), change(before[stat], after[stat])),
    };
    let is_changed = |stat: &Stat| fixed(before[*stat], 4) != fixed(after[*stat], 4);
    Stat::ALL.into_iter().filter(is_changed).map(words).collect::<Vec<_>>().join(", ")
}

impl Goal {
    pub fn label(self) -> &'static str {
        match self {
            Self::Hits => "hits",
            Self::Ttk => "time to kill",
        }
    }

    /// A figure or its error: `0.573 s` or `32.83 %`.
    pub fn amount(self, value: f64) -> String {
        match self {
            Self::Hits => format!("{} %", fixed(100.0 * value, 2)),
            Self::Ttk => format!("{} s", fixed(value, 3)),
        }
    }
}

impl Ranking {
    /// The rows, from 1, that cannot be told apart from this one, with itself. `None` if it stands alone.
    pub fn tied_with(&self, standing: &Standing) -> Option<RangeInclusive<usize>> {
        let last = self.standings.partition_point(|other| other.place <= standing.place);
        (last > standing.place).then_some(standing.place..=last)
    }

    /// The answer, and what it comes to against `bare`, the figure with nothing added, which is `None` if that does
    /// not kill. The ranking must not be empty.
    pub fn advice(&self, candidates: &Candidates, bare: Option<f64>) -> [String; 2] {
        let (best, goal) = (&self.standings[0], self.contest.goal);
        let distance = format!("{} m", trimmed(self.contest.scenario.distance_m, 1));
        if goal == Goal::Hits && best.figure == 0.0 {
            return [format!("No build hits at {distance}"), "Move closer, aim, or take a steadier stance.".into()];
        }
        let (aim, outcome) = match goal {
            Goal::Hits => ("Most hits", format!("{} of the shots hit", goal.amount(best.figure))),
            Goal::Ttk => ("Fastest kill", format!("A kill takes {} on average", goal.amount(best.figure))),
        };
        let found = if candidates.scope == Scope::Found { " found" } else { "" };
        let is_bare = candidates.added(best.index).next().is_none();
        let remedy =
            if is_bare { "add nothing".into() } else { format!("add {}", added_names(candidates, best.index)) };
        let bare = bare.map_or("no kill".into(), |figure| goal.amount(figure));
        let against = (!is_bare).then(|| format!(", against {bare} with nothing added"));
        let equals = self.tied_with(best).map(|rows| match rows.end() - 1 {
            1 => " The next build cannot be told apart from it.".into(),
            others => format!(" The next {others} builds cannot be told apart from it."),
        });
        [
            format!("{aim}{found} at {distance}: {remedy}"),
            format!("{outcome}{}.{}", against.unwrap_or_default(), equals.unwrap_or_default()),
        ]
    }
}
