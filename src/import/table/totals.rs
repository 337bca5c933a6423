//! Telling a row of totals from a weapon that happens to be called `Total`.

use crate::{
    import::columns::{Columns, Reading},
    table::{Row, heading::key},
};

/// How far rounding may put a total or a mean from its exact value.
const ROUNDING_SHARE: f64 = 0.01;

#[derive(Clone, Copy, Default)]
struct Tally {
    sum: f64,
    rows: f64,
}

/// Adds up the rates of fire, as the sheet writes them, of the rows so far.
pub(super) struct Totals<'a> {
    rate: Option<&'a Reading>,
    all: Tally,
    /// Since the last row of totals.
    group: Tally,
}

impl<'a> Totals<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        Self { rate: columns.get("rpm"), all: Tally::default(), group: Tally::default() }
    }

    /// To be asked of each row in turn: whether it has the label of a total, and the figure to go with that.
    pub fn are_in(&mut self, row: &Row) -> bool {
        let Some(rate) = self.rate.and_then(|rate| rate.figure(row).ok()?) else { return false };
        if !row.is_labelled_total() {
            for tally in [&mut self.all, &mut self.group] {
                tally.sum += rate.value;
                tally.rows += 1.0;
            }
            return false;
        }
        let is_mean = row.filled().first().is_some_and(|label| ["average", "mean"].contains(&&*key(label)));
        [self.all, std::mem::take(&mut self.group)].iter().any(|tally| {
            let expected = if is_mean { tally.sum / tally.rows } else { tally.sum };
            (rate.value / expected - 1.0).abs() <= ROUNDING_SHARE
        })
    }
}
