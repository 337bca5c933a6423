//! Several drawings side by side on one chart, at one scale, each with its own zero on the horizontal axis.

const MAX_TICKS_PER_PANE: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pane {
    left: f64,
    zero: f64,
}

/// From left to right. With none, the axis is an ordinary one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Panes(Vec<Pane>);

impl Panes {
    /// Adds a pane that begins at `left`, and whose axis reads 0 at `zero`.
    pub fn push(&mut self, left: f64, zero: f64) {
        self.0.push(Pane { left, zero });
    }

    fn zero_at(&self, x: f64) -> f64 {
        self.0.iter().rfind(|pane| pane.left <= x).or(self.0.first()).map_or(0.0, |pane| pane.zero)
    }

    /// What the axis reads at this place on the chart.
    pub fn reading(&self, x: f64) -> f64 {
        x - self.zero_at(x)
    }

    /// The places from `low` to `high` that read a multiple of `step`, but for those that would crowd the next pane's.
    pub fn ticks(&self, low: f64, high: f64, step: f64) -> Vec<f64> {
        let has_room = |tick: f64, zero: f64| {
            tick == zero || [-0.5, 0.5].iter().all(|side| self.zero_at(tick + side * step) == zero)
        };
        let zeros = self.0.iter().map(|pane| pane.zero).chain(self.0.is_empty().then_some(0.0));
        let ticks = zeros.flat_map(|zero| {
            let first = ((low - zero) / step).ceil();
            let ticks = (0..MAX_TICKS_PER_PANE).map(move |index| zero + (first + f64::from(index)) * step);
            ticks.take_while(|tick| *tick <= high).filter(move |tick| has_room(*tick, zero))
        });
        ticks.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pane_has_its_own_ticks_and_none_at_a_border() {
        let panes = Panes(vec![Pane { left: 0.0, zero: 4.5 }, Pane { left: 9.0, zero: 12.0 }]);
        assert_eq!(panes.ticks(0.0, 15.0, 2.0), [0.5, 2.5, 4.5, 6.5, 10.0, 12.0, 14.0]);
        assert_eq!([0.5, 6.5, 10.0].map(|x| panes.reading(x)), [-4.0, 2.0, -2.0]);
        assert_eq!(Panes::default().ticks(-3.0, 3.0, 2.0), [-2.0, 0.0, 2.0]);
    }
}
