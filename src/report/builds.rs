//! Builds and their ranking, as rows, as a chart and in words.

use std::io::{self, Write};

use super::{
    chart::{Axis, Chart, Drawing, Marker, Xy},
    palette,
    plots::simulated,
    rows::{Cell, Column, Rows, cells},
    words::count,
};
use crate::{
    analysis::builds::{Candidates, DEFAULT_TOP, Goal, Ranking, Scope, Standing, Stat, Stats},
    store::text::printable,
    weapon::Loadout,
};

/// A chart names this many builds in its legend.
const NAMED_BUILDS: usize = 5;
/// A chart of a ranking has this many of the best. More would only darken it.
const MOST_DOTS: usize = 2_000;
const FACTOR_DECIMALS: usize = 3;

impl Stat {
    /// Its column's key, its heading in a table, and its label on a chart.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Vertical => ["vertical_factor", "vertical ×", "vertical kick (×, less is better)"],
            Self::Horizontal => ["horizontal_factor", "horizontal ×", "horizontal kick (×, less is better)"],
            Self::Buildup => ["buildup_factor", "buildup ×", "buildup (×, less is better)"],
            Self::Spread => ["spread_factor", "spread ×", "spread (×, less is better)"],
            Self::HipSpread => ["hip_spread_factor", "hip spread ×", "hip spread (×, less is better)"],
            Self::MovingSpread => ["moving_spread_factor", "moving spread ×", "moving spread (×, less is better)"],
            Self::Damage => ["damage_factor", "damage ×", "damage (×, more is better)"],
            Self::Rpm => ["rpm_factor", "rpm ×", "rate of fire (×, more is better)"],
            Self::Range => ["range_factor", "range ×", "range (×, more is better)"],
            Self::FirstShot => ["first_shot_factor", "first shot ×", "first shot's kick (×, less is better)"],
            Self::Magazine => ["magazine", "magazine", "magazine (rounds)"],
            Self::Cost => ["cost", "cost", "cost"],
        }
    }

    /// For people: `hip spread`.
    pub fn label(self) -> &'static str {
        self.names()[1].trim_end_matches(" ×")
    }
}

/// A list of builds, and its ranking if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Builds<'a> {
    pub candidates: &'a Candidates,
    pub ranking: Option<&'a Ranking>,
}

/// What an axis of a chart shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Stat(Stat),
    /// The figure that the ranking is by.
    Figure,
}

impl<'a> Builds<'a> {
    /// Each listed build's index among the candidates, in the order of the rows.
    fn listed(self) -> Vec<(usize, Option<&'a Standing>)> {
        match self.ranking {
            Some(ranking) => ranking.standings.iter().map(|standing| (standing.index, Some(standing))).collect(),
            None => (0..self.candidates.len()).map(|index| (index, None)).collect(),
        }
    }

    fn goal(self) -> Option<Goal> {
        self.ranking.map(|ranking| ranking.contest.goal)
    }

    fn has_costs(self) -> bool {
        (0..self.candidates.len()).any(|index| self.candidates.stats(index)[Stat::Cost] != 0.0)
    }

    /// `12 builds on the front of vertical, spread`, or which builds were ranked.
    pub fn summary(self) -> String {
        let stats: Vec<&str> = self.candidates.by.iter().map(|stat| stat.label()).collect();
        let builds = count(self.candidates.len(), "build");
        match self.candidates.scope {
            Scope::Front if stats.is_empty() => "no attachment on offer changes its shots".into(),
            Scope::All if self.candidates.len() == 1 => "no other build on offer fires differently".into(),
            Scope::Front => format!("{builds} on the front of {}", stats.join(", ")),
            Scope::All => format!("the best of all {builds} that differ in what they fire"),
            Scope::Found => "the best found: there are too many builds to fire them all".into(),
        }
    }

    /// How the ranking was simulated.
    pub fn method(self) -> Option<String> {
        let Ranking { contest, standings } = self.ranking?;
        let goal = match contest.goal {
            Goal::Hits => format!("hits in {}", count(contest.shots(Goal::Hits, &contest.scenario) as usize, "shot")),
            Goal::Ttk => format!("time to kill {}", contest.opponent.description()),
        };
        let runs = simulated(standings.first()?.runs, contest.compensation, &contest.scenario);
        Some(format!("{}; ranked by {goal}; {runs}", contest.scenario.description()))
    }

    /// Which of the top rows cannot be told apart, if any.
    pub fn ties(self) -> Option<String> {
        let Ranking { contest, standings } = self.ranking?;
        let places = standings.chunk_by(|a, b| a.place == b.place);
        let top = places.take_while(|tied| tied[0].place <= contest.top.unwrap_or(DEFAULT_TOP));
        let rows = |tied: &[Standing]| {
            format!(
                "{} {} {}",
                tied[0].place,
                if tied.len() == 2 { "and" } else { "to" },
                tied[0].place + tied.len() - 1
            )
        };
        let ties: Vec<String> = top.filter(|tied| tied.len() > 1).map(rows).collect();
        let (first, others) = ties.split_first()?;
        let others = if others.is_empty() { String::new() } else { format!(", nor can {}", others.join(", or ")) };
        Some(format!("Builds {first} cannot be told apart{others}, so they share a place, with the simplest first."))
    }

    /// CSV and JSON have every stat. A table has those that were traded, the magazine and the cost.
    pub fn columns(self) -> Vec<Column> {
        let has_costs = self.has_costs();
        let column = |stat: Stat| {
            let [key, heading, _] = stat.names();
            let is_shown =
                self.candidates.by.contains(&stat) || stat == Stat::Magazine || (stat == Stat::Cost && has_costs);
            Column(key, if is_shown { heading } else { "" }, if stat == Stat::Cost { 2 } else { FACTOR_DECIMALS })
        };
        let mut columns = vec![Column("loadout", "loadout", 0)];
        columns.extend(Stat::ALL.map(column));
        if let Some(goal) = self.goal() {
            columns.extend([
                Column("hit_rate", "hit rate", 4),
                Column("t100_mean_s", "", 3),
                Column("finished", "finished", 4),
                Column("error", "error", 4),
                Column("expected_s", if goal == Goal::Ttk { "time to kill s" } else { "" }, 3),
                Column("runs", "runs", 0),
                Column("place", "place", 0),
            ]);
        }
        columns
    }

    /// Writes the rows of [`Self::columns`]. `loadout` names a build by its index among the candidates.
    pub fn write(self, rows: &mut Rows<impl Write>, loadout: impl Fn(usize) -> String) -> io::Result<()> {
        for (index, standing) in self.listed() {
            let stats = self.candidates.stats(index);
            let cell = |stat| if stat == Stat::Magazine { Cell::Count(stats[stat] as u64) } else { stats[stat].into() };
            let mut row = vec![Cell::from(loadout(index))];
            row.extend(Stat::ALL.map(cell));
            if let Some(&Standing { hit_rate, t100_mean_s, finished, error, expected_s, runs, place, .. }) = standing {
                row.extend(cells![hit_rate, t100_mean_s, finished, error, expected_s, runs, place as u64]);
            }
            rows.row(&row)?;
        }
        Ok(())
    }

    /// The first two stats; or, for a ranking, its figure against the first.
    pub fn default_axes(self) -> [Measure; 2] {
        let spare = [if self.has_costs() { Stat::Cost } else { Stat::Magazine }, Stat::Vertical];
        let mut stats = self.candidates.by.iter().chain(&spare).copied();
        let x = stats.next().unwrap_or(Stat::Cost);
        let y = stats.find(|&stat| stat != x).unwrap_or(Stat::Cost);
        [Measure::Stat(x), if self.ranking.is_some() { Measure::Figure } else { Measure::Stat(y) }]
    }

    /// Where each listed build is on a chart, with its index among the candidates.
    pub fn points(self, axes: [Measure; 2]) -> Vec<(usize, Xy)> {
        let scale = if self.goal() == Some(Goal::Hits) { 100.0 } else { 1.0 };
        let point = |(index, standing): (usize, Option<&Standing>)| {
            let along = |measure| match measure {
                Measure::Stat(stat) => Some(self.candidates.stats(index)[stat]),
                Measure::Figure => Some(scale * standing?.figure),
            };
            Some((index, [along(axes[0])?, along(axes[1])?]))
        };
        let most = if self.ranking.is_some() { MOST_DOTS } else { usize::MAX };
        self.listed().into_iter().take(most).filter_map(point).collect()
    }

    fn axis(self, measure: Measure) -> Axis {
        match measure {
            Measure::Stat(stat) => Axis(stat.names()[0], stat.names()[2]),
            Measure::Figure if self.goal() == Some(Goal::Hits) => Axis("hit_pct", "hits on body or head (%)"),
            Measure::Figure => Axis("expected_s", "time to kill (s)"),
        }
    }

    /// The points that no other beats on these two axes alone, from the best on the first axis.
    fn edge(self, mut points: Vec<(usize, Xy)>, axes: [Measure; 2]) -> Vec<(usize, Xy)> {
        let badness = |point: &Xy, axis: usize| match axes[axis] {
            Measure::Stat(stat) => stat.badness(point[axis]),
            Measure::Figure if self.goal() == Some(Goal::Hits) => -point[axis],
            Measure::Figure => point[axis],
        };
        points.sort_by(|(_, a), (_, b)| {
            badness(a, 0).total_cmp(&badness(b, 0)).then(badness(a, 1).total_cmp(&badness(b, 1)))
        });
        points.dedup_by(|(_, next), (_, kept)| badness(next, 1) >= badness(kept, 1));
        points
    }

    /// A dot for each build. The legend names the best of a ranking, or else builds along the edge of the front.
    pub fn chart(self, axes: [Measure; 2]) -> Chart {
        let title = format!("Builds of {}", self.candidates.base.label());
        let mut chart = Chart::new(&title, self.axis(axes[0]), self.axis(axes[1]));
        chart.set_up = self.method().unwrap_or_else(|| self.summary());
        let points = self.points(axes);
        let edge = self.edge(points.clone(), axes);
        let line = Drawing::Hairline(edge.iter().map(|(_, at)| *at).collect());
        chart.add("best on these two axes", palette::MUTED, line);
        let dots = Drawing::Points(Marker::Dot, points.iter().map(|(_, at)| (*at, None)).collect());
        chart.add(if self.ranking.is_some() { "a build" } else { "a build on the front" }, palette::MUTED, dots);
        if let [Measure::Stat(x), Measure::Stat(y)] = axes {
            let base = Stats::of(&Loadout::from(self.candidates.base.clone()));
            let cross = Drawing::Points(Marker::Cross, vec![([base[x], base[y]], None)]);
            chart.add("with nothing added", palette::BEFORE, cross);
        }
        let named: Vec<(usize, Xy)> = if self.ranking.is_some() || edge.len() <= NAMED_BUILDS {
            if self.ranking.is_some() { points } else { edge }.into_iter().take(NAMED_BUILDS).collect()
        } else {
            (0..NAMED_BUILDS).map(|step| edge[step * (edge.len() - 1) / (NAMED_BUILDS - 1)]).collect()
        };
        // Whole names would run off the picture, and would hide the differences.
        let all_have =
            |id: &str| named.iter().all(|(index, _)| self.candidates.added(*index).any(|added| added.id == id));
        let names = |index: usize, are_common: bool| {
            let added = self.candidates.added(index).filter(|added| all_have(&added.id) == are_common);
            added.map(|added| printable(&added.file.name)).collect::<Vec<_>>().join(" + ")
        };
        let common = named.first().map(|(index, _)| names(*index, true)).unwrap_or_default();
        if !common.is_empty() {
            chart.add(
                &format!("each numbered build has {common}"),
                palette::MUTED,
                Drawing::Points(Marker::Ring, Vec::new()),
            );
        }
        for (position, &(index, at)) in named.iter().enumerate() {
            let (number, colour, own) = (position + 1, palette::series(position), names(index, false));
            let name = format!("{number}: {}", if own.is_empty() { "nothing more" } else { &own });
            chart.add(&name, colour, Drawing::Points(Marker::Ring, vec![(at, None)]));
            chart.add("", colour, Drawing::Label(at, number.to_string()));
        }
        chart
    }
}
