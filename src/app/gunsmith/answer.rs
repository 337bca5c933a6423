//! A front and its ranking, with all that takes too long to work out in every frame.

use crate::{
    analysis::builds::{Contest, Front, Goal, Ranking, Standing},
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
pub(crate) struct FrontChart {
    /// With its legend, to be exported.
    pub chart: Chart,
    /// Without names, since the screen has its own words for a point.
    pub unnamed: Chart,
    /// The corners of what is in sight at first.
    pub bounds: [Xy; 2],
    /// Each point, with its build's index in the front.
    pub points: Vec<(usize, Xy)>,
    /// How many builds are above the bounds, or have no point because they never killed.
    pub out_of_sight: usize,
}

pub(crate) struct Answer {
    pub front: Front,
    /// `None` while the front is being fired.
    pub ranking: Option<Ranking>,
    /// What the weapon does with nothing added.
    pub baseline: Option<Standing>,
    pub contest: Contest,
    pub axes: [Measure; 2],
    pub plotted: FrontChart,
    /// The build whose attachments have the longest names.
    pub wordiest: usize,
    /// The build that the user has clicked.
    pub(super) picked: Option<usize>,
    /// Each build's row in the list.
    rows: Vec<usize>,
    /// The choice of axes that `plotted` is for.
    wanted_axes: Option<[Option<Measure>; 2]>,
}

impl Answer {
    pub(super) fn new(front: Front, ranking: Option<Ranking>, baseline: Option<Standing>, contest: Contest) -> Self {
        let mut rows: Vec<usize> = (0..front.len()).collect();
        for (row, standing) in ranking.iter().flat_map(|ranking| &ranking.standings).enumerate() {
            rows[standing.index] = row;
        }
        let letters =
            |index: &usize| front.added(*index).map(|added| added.file.name.len() + " + ".len()).sum::<usize>();
        let wordiest = (0..front.len()).max_by_key(letters).unwrap_or(0);
        let (axes, plotted) = ([Measure::Figure; 2], FrontChart::default());
        Self { front, ranking, baseline, contest, axes, plotted, wordiest, picked: None, rows, wanted_axes: None }
    }

    pub fn builds(&self) -> Builds<'_> {
        Builds { front: &self.front, ranking: self.ranking.as_ref() }
    }

    pub fn row_of(&self, index: usize) -> usize {
        self.rows[index]
    }

    pub fn index_in_row(&self, row: usize) -> usize {
        self.ranking.as_ref().map_or(row, |ranking| ranking.standings[row].index)
    }

    pub fn standing(&self, index: usize) -> Option<&Standing> {
        Some(&self.ranking.as_ref()?.standings[self.row_of(index)])
    }

    /// The first of the list, until the user chooses another.
    pub fn chosen(&self) -> usize {
        self.picked.unwrap_or_else(|| self.index_in_row(0))
    }

    pub(super) fn choose(&mut self, index: usize) {
        self.picked = Some(index).filter(|index| *index < self.front.len());
    }

    /// An axis keeps its default unless the user has chosen one that can be shown.
    pub(super) fn plot_along(&mut self, wanted: [Option<Measure>; 2]) {
        if self.wanted_axes.replace(wanted) == Some(wanted) {
            return;
        }
        let (builds, has_figures) = (self.builds(), self.ranking.is_some());
        let (defaults, can_show) =
            (builds.default_axes(), |measure: &Measure| has_figures || *measure != Measure::Figure);
        let axes = [0, 1].map(|axis| wanted[axis].filter(can_show).unwrap_or(defaults[axis]));
        let (chart, points) = (builds.chart(axes), builds.points(axes));
        let mut unnamed = chart.clone();
        for series in &mut unnamed.series {
            series.name.clear();
        }
        let [mut low, mut high] = chart.bounds();
        let best_s = points.first().map(|(_, at)| at[1]).filter(|best_s| *best_s > 0.0);
        if let Some(best_s) = best_s.filter(|_| axes[1] == Measure::Figure && self.contest.goal == Goal::Ttk)
            && high[1] > SLOWEST_IN_SIGHT * best_s
        {
            high[1] = SLOWEST_IN_SIGHT * best_s;
            low[1] = best_s - MARGIN_SHARE * (high[1] - best_s);
        }
        let out_of_sight = self.front.len() - points.iter().filter(|(_, at)| at[1] <= high[1]).count();
        self.plotted = FrontChart { chart, unnamed, bounds: [low, high], points, out_of_sight };
        self.axes = axes;
    }
}
