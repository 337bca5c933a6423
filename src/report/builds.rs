//! A front of builds and its ranking, as rows, as a chart and in words.

use std::io::{self, Write};

use super::{
    chart::{Axis, Chart, Drawing, Marker, Xy},
    palette,
    plots::simulated,
    rows::{Cell, Column, Rows, cells},
    words::count,
};
use crate::{
    analysis::builds::{DEFAULT_TOP, Front, Goal, Ranking, Standing, Stat, Stats},
    store::text::printable,
    weapon::Loadout,
};

/// A chart names this many builds in its legend.
const NAMED_BUILDS: usize = 5;
const FACTOR_DECIMALS: usize = 3;

/// To be said with every ranking.
pub(crate) const FRONT_ONLY: &str = "Only the front was fired. A build off it can still win, since a faster rate or a tighter cloud is not always better.";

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

/// A front, and its ranking if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Builds<'a> {
    pub front: &'a Front,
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
    /// Each listed build's index in the front, in the order of the rows.
    fn listed(self) -> Vec<(usize, Option<&'a Standing>)> {
        match self.ranking {
            Some(ranking) => ranking.standings.iter().map(|standing| (standing.index, Some(standing))).collect(),
            None => (0..self.front.len()).map(|index| (index, None)).collect(),
        }
    }

    fn goal(self) -> Option<Goal> {
        self.ranking.map(|ranking| ranking.contest.goal)
    }

    fn has_costs(self) -> bool {
        (0..self.front.len()).any(|index| self.front.stats(index)[Stat::Cost] != 0.0)
    }

    /// `12 builds on the front of vertical, spread`.
    pub fn summary(self) -> String {
        let stats: Vec<&str> = self.front.by.iter().map(|stat| stat.label()).collect();
        if stats.is_empty() {
            return "no attachment on offer changes its shots".into();
        }
        format!("{} on the front of {}", count(self.front.len(), "build"), stats.join(", "))
    }

    /// How the ranking was simulated.
    pub fn method(self) -> Option<String> {
        let Ranking { contest, standings } = self.ranking?;
        let goal = match contest.goal {
            Goal::Hits => format!("hits in {}", count(contest.shots(Goal::Hits, &contest.scenario) as usize, "shot")),
            Goal::Ttk => format!("time to kill {} health", contest.tactics.health),
        };
        let runs = simulated(standings[0].runs, contest.tactics.compensation, &contest.scenario);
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
        Some(format!("Builds {first} cannot be told apart{others}, so they share a place."))
    }

    /// CSV and JSON have every stat. A table has those that were traded, the magazine and the cost.
    pub fn columns(self) -> Vec<Column> {
        let has_costs = self.has_costs();
        let column = |stat: Stat| {
            let [key, heading, _] = stat.names();
            let is_shown = self.front.by.contains(&stat) || stat == Stat::Magazine || (stat == Stat::Cost && has_costs);
            Column(key, if is_shown { heading } else { "" }, if stat == Stat::Cost { 2 } else { FACTOR_DECIMALS })
        };
        let mut columns = vec![Column("loadout", "loadout", 0)];
        columns.extend(Stat::ALL.map(column));
        if let Some(goal) = self.goal() {
            columns.extend([
                Column("hit_rate", "hit rate", 4),
                Column("t100_mean_s", "T100 mean s", 3),
                Column("finished", "finished", 4),
                Column("error", "error", 4),
                Column("expected_s", if goal == Goal::Ttk { "with reloads s" } else { "" }, 3),
                Column("runs", "runs", 0),
                Column("place", "place", 0),
            ]);
        }
        columns
    }

    /// Writes the rows of [`Self::columns`]. `loadout` names a build by its index in the front.
    pub fn write(self, rows: &mut Rows<impl Write>, loadout: impl Fn(usize) -> String) -> io::Result<()> {
        for (index, standing) in self.listed() {
            let stats = self.front.stats(index);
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
        let mut stats = self.front.by.iter().chain(&spare).copied();
        let x = stats.next().unwrap_or(Stat::Cost);
        let y = stats.find(|&stat| stat != x).unwrap_or(Stat::Cost);
        [Measure::Stat(x), if self.ranking.is_some() { Measure::Figure } else { Measure::Stat(y) }]
    }

    /// Where each listed build is on a chart, with its index in the front. One that never killed has no point.
    pub fn points(self, axes: [Measure; 2]) -> Vec<(usize, Xy)> {
        let scale = if self.goal() == Some(Goal::Hits) { 100.0 } else { 1.0 };
        let point = |(index, standing): (usize, Option<&Standing>)| {
            let along = |measure| match measure {
                Measure::Stat(stat) => Some(self.front.stats(index)[stat]),
                Measure::Figure => Some(scale * standing?.figure?),
            };
            Some((index, [along(axes[0])?, along(axes[1])?]))
        };
        self.listed().into_iter().filter_map(point).collect()
    }

    fn axis(self, measure: Measure) -> Axis {
        match measure {
            Measure::Stat(stat) => Axis(stat.names()[0], stat.names()[2]),
            Measure::Figure if self.goal() == Some(Goal::Hits) => Axis("hit_pct", "hits on body or head (%)"),
            Measure::Figure => Axis("expected_s", "time to kill, with reloads (s)"),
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
        let title = format!("Builds of {}", self.front.base.label());
        let mut chart = Chart::new(&title, self.axis(axes[0]), self.axis(axes[1]));
        chart.set_up = self.method().unwrap_or_else(|| self.summary());
        let points = self.points(axes);
        let edge = self.edge(points.clone(), axes);
        let line = Drawing::Hairline(edge.iter().map(|(_, at)| *at).collect());
        chart.add("best on these two axes", palette::MUTED, line);
        let dots = Drawing::Points(Marker::Dot, points.iter().map(|(_, at)| (*at, None)).collect());
        chart.add("a build on the front", palette::MUTED, dots);
        if let [Measure::Stat(x), Measure::Stat(y)] = axes {
            let base = Stats::of(&Loadout::from(self.front.base.clone()));
            let cross = Drawing::Points(Marker::Cross, vec![([base[x], base[y]], None)]);
            chart.add("with nothing added", palette::BEFORE, cross);
        }
        let named: Vec<(usize, Xy)> = if self.ranking.is_some() || edge.len() <= NAMED_BUILDS {
            if self.ranking.is_some() { points } else { edge }.into_iter().take(NAMED_BUILDS).collect()
        } else {
            (0..NAMED_BUILDS).map(|step| edge[step * (edge.len() - 1) / (NAMED_BUILDS - 1)]).collect()
        };
        // Whole names would run off the picture, and would hide the differences.
        let all_have = |id: &str| named.iter().all(|(index, _)| self.front.added(*index).any(|added| added.id == id));
        let names = |index: usize, are_common: bool| {
            let added = self.front.added(index).filter(|added| all_have(&added.id) == are_common);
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
