//! A simulated mean with its standard error, and whether two such means differ.

use std::ops::Range;

use crate::sim::lanes::VECTOR_LANES;

/// The runs are shared out among this many groups, and the error comes from how the groups differ.
pub(super) const GROUPS: usize = 32;
/// A smaller difference is rounding.
const LEAST_DIFFERENCE: f64 = 1e-9;

/// Shares runs out among the groups, in whole vectors. With few runs, some groups get none.
pub(super) fn groups_of(runs: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    let vectors = (runs.end - runs.start).div_ceil(VECTOR_LANES as u64);
    let edge = move |group: u64| runs.end.min(runs.start + vectors * group / GROUPS as u64 * VECTOR_LANES as u64);
    (0..GROUPS as u64).map(move |group| edge(group)..edge(group + 1))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sample {
    pub runs: u64,
    pub mean: f64,
    /// The sum of the figure over each group's runs, and the number of those runs.
    groups: [(f64, u64); GROUPS],
}

impl Sample {
    /// Adds this many runs, shared out by [`groups_of`].
    pub fn add(&mut self, runs: u64, sums: &[f64; GROUPS]) {
        for (group, ((sum, count), added)) in groups_of(0..runs).zip(self.groups.iter_mut().zip(sums)) {
            *sum += added;
            *count += group.end - group.start;
        }
        self.runs += runs;
        self.mean = self.groups.iter().map(|(sum, _)| sum).sum::<f64>() / self.runs as f64;
    }

    /// How far each group pulls the mean from where the others would put it.
    fn pulls(&self) -> impl Iterator<Item = f64> {
        self.groups.iter().map(|&(sum, count)| (sum - self.mean * count as f64) / self.runs as f64)
    }

    fn error_of(&self, pulls: impl Iterator<Item = f64>) -> Option<f64> {
        let groups = self.groups.iter().filter(|(_, count)| *count > 0).count() as f64;
        (groups > 1.0).then(|| (pulls.map(|pull| pull * pull).sum::<f64>() * groups / (groups - 1.0)).sqrt())
    }

    /// The standard error of the mean.
    pub fn error(&self) -> Option<f64> {
        self.error_of(self.pulls())
    }

    /// The standard error of the difference. After the same runs, the luck that both had cancels.
    fn error_against(&self, other: &Self) -> Option<f64> {
        if self.runs != other.runs {
            return Some(self.error()?.hypot(other.error()?));
        }
        self.error_of(self.pulls().zip(other.pulls()).map(|(own, other)| own - other))
    }

    /// Whether the two means are more than this many standard errors apart.
    pub fn differs_from(&self, other: &Self, errors: f64) -> bool {
        (self.mean - other.mean).abs() > errors * self.error_against(other).unwrap_or(0.0) + LEAST_DIFFERENCE
    }
}
