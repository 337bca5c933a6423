//! A ranking of builds, with all that takes too long to work out in every frame.

use std::collections::HashMap;

use crate::{
    analysis::builds::{Candidates, Contest, Goal, Ranking, Standing},
    report::{
        builds::{Builds, Measure},
        chart::{Chart, Xy},
    },
};

/// The chart opens on times to kill of up to this many times the best, so that a hopeless build does not flatten it.
const SLOWEST_IN_SIGHT: f64 = 5.0;
/// The room around the points, as a share of their span.
const MARGIN_SHARE: f64 = 0.07;

#[derive(Default)]
pub(crate) struct BuildsChart {
    /// With its legend, to be exported.
    pub chart: Chart,
    /// Without names, since the screen has its own words for a point.
    pub unnamed: Chart,
    /// The corners of what is in sight at first.
    pub bounds: [Xy; 2],
    /// Each point, with its build's index among the candidates.
    pub points: Vec<(usize, Xy)>,
    /// How many builds have no point in sight.
    pub out_of_sight: usize,
}

pub(crate) struct Answer {
    pub candidates: Candidates,
    /// Never empty.
    pub ranking: Ranking,
    /// Until the race is over, the ranking has only its leaders so far.
    pub is_final: bool,
    /// The figure with nothing added. `None` if that does not kill.
    pub bare: Option<f64>,
    pub axes: [Measure; 2],
    pub plotted: BuildsChart,
    /// The listed build whose attachments have the longest names.
    pub wordiest: usize,
    /// The build that the user has clicked.
    pub(super) picked: Option<usize>,
    /// Each listed build's row.
    rows: HashMap<usize, usize>,
    /// The choice of axes that `plotted` is for.
    wanted_axes: Option<[Option<Measure>; 2]>,
}

impl Answer {
    pub(super) fn new(candidates: Candidates, ranking: Ranking, is_final: bool, bare: Option<f64>) -> Self {
        let listed = || ranking.standings.iter().map(|standing| standing.index);
        let letters =
            |index: &usize| candidates.added(*index).map(|added| added.file.name.len() + " + ".len()).sum::<usize>();
        let (wordiest, rows) = (listed().max_by_key(letters).unwrap_or(0), listed().zip(0..).collect());
        let (axes, plotted) = ([Measure::Figure; 2], BuildsChart::default());
        Self { candidates, ranking, is_final, bare, axes, plotted, wordiest, picked: None, rows, wanted_axes: None }
    }

    pub fn builds(&self) -> Builds<'_> {
        Builds { candidates: &self.candidates, ranking: Some(&self.ranking) }
    }

    pub fn contest(&self) -> &Contest {
        &self.ranking.contest
    }

    pub fn row_of(&self, index: usize) -> usize {
        self.rows.get(&index).copied().unwrap_or(0)
    }

    pub fn standing(&self, index: usize) -> &Standing {
        &self.ranking.standings[self.row_of(index)]
    }

    /// The first of the list, until the user chooses another.
    pub fn chosen(&self) -> usize {
        self.picked.unwrap_or(self.ranking.standings[0].index)
    }

    pub(super) fn choose(&mut self, index: usize) {
        self.picked = Some(index).filter(|index| self.rows.contains_key(index));
    }

    /// An axis keeps its default unless the user has chosen one.
    pub(super) fn plot_along(&mut self, wanted: [Option<Measure>; 2]) {
        if self.wanted_axes.replace(wanted) == Some(wanted) {
            return;
        }
        let builds = self.builds();
        let axes = [0, 1].map(|axis| wanted[axis].unwrap_or(builds.default_axes()[axis]));
        let (chart, points) = (builds.chart(axes), builds.points(axes));
        let mut unnamed = chart.clone();
        for series in &mut unnamed.series {
            series.name.clear();
        }
        let [mut low, mut high] = chart.bounds();
        let best_s = points.first().map(|(_, at)| at[1]).filter(|best_s| *best_s > 0.0);
        if let Some(best_s) = best_s.filter(|_| axes[1] == Measure::Figure && self.contest().goal == Goal::Ttk)
            && high[1] > SLOWEST_IN_SIGHT * best_s
        {
            high[1] = SLOWEST_IN_SIGHT * best_s;
            low[1] = best_s - MARGIN_SHARE * (high[1] - best_s);
        }
        let out_of_sight = self.ranking.standings.len() - points.iter().filter(|(_, at)| at[1] <= high[1]).count();
        self.plotted = BuildsChart { chart, unnamed, bounds: [low, high], points, out_of_sight };
        self.axes = axes;
    }
}
