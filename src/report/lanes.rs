//! Several drawings side by side on one chart, at one scale, each with its own zero on the horizontal axis.

use super::chart::{Chart, Drawing, Xy};

const MAX_TICKS_PER_LANE: u32 = 100;
/// Even a small drawing needs room for its label, so a lane is at least this share of the largest drawing.
const MIN_LANE_SHARE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Lane {
    left: f64,
    zero: f64,
}

/// From left to right. With none, the axis is an ordinary one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lanes(Vec<Lane>);

impl Lanes {
    fn zero_at(&self, x: f64) -> f64 {
        self.0.iter().rfind(|lane| lane.left <= x).or(self.0.first()).map_or(0.0, |lane| lane.zero)
    }

    /// What the axis reads at this place on the chart.
    pub fn reading(&self, x: f64) -> f64 {
        x - self.zero_at(x)
    }

    /// The places from `low` to `high` that read a multiple of `step`, but for those that would crowd the next lane's.
    pub fn ticks(&self, low: f64, high: f64, step: f64) -> Vec<f64> {
        let has_room = |tick: f64, zero: f64| {
            tick == zero || [-0.5, 0.5].iter().all(|side| self.zero_at(tick + side * step) == zero)
        };
        let zeros = self.0.iter().map(|lane| lane.zero).chain(self.0.is_empty().then_some(0.0));
        let ticks = zeros.flat_map(|zero| {
            let first = ((low - zero) / step).ceil();
            let ticks = (0..MAX_TICKS_PER_LANE).map(move |index| zero + (first + f64::from(index)) * step);
            ticks.take_while(|tick| *tick <= high).filter(move |tick| has_room(*tick, zero))
        });
        ticks.collect()
    }
}

impl Drawing {
    fn points_mut(&mut self) -> Vec<&mut Xy> {
        match self {
            Self::Line(points) | Self::Hairline(points) => points.iter_mut().collect(),
            Self::Points(_, points) => points.iter_mut().map(|(at, _)| at).collect(),
            Self::Band(rungs) => rungs.iter_mut().flatten().collect(),
            Self::Circles(spots) | Self::Heat(_, spots) => spots.iter_mut().map(|(at, _)| at).collect(),
            Self::Label(at, _) => vec![at],
        }
    }

    fn shift(&mut self, by: f64) {
        for [x, _] in self.points_mut() {
            *x += by;
        }
    }
}

impl Chart {
    /// Adds each part's series, in a lane to the right of the last part's.
    pub fn add_lanes(&mut self, parts: Vec<Self>) {
        let bounds: Vec<_> = parts.iter().map(Self::bounds).collect();
        let largest = bounds.iter().flat_map(|[low, high]| [high[0] - low[0], high[1] - low[1]]).fold(0.0, f64::max);
        let mut left = 0.0;
        for (mut part, [low, high]) in parts.into_iter().zip(bounds) {
            let width = (high[0] - low[0]).max(MIN_LANE_SHARE * largest);
            let zero = left + (width - low[0] - high[0]) / 2.0;
            for series in &mut part.series {
                series.drawing.shift(zero);
            }
            self.series.append(&mut part.series);
            self.lanes.0.push(Lane { left, zero });
            left += width;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::palette::BLUE, *};

    #[test]
    fn drawings_in_lanes_do_not_overlap_and_read_as_they_did_alone() {
        let lines = [vec![[0.0, 0.0], [-3.0, 10.0]], vec![[0.0, 0.0], [0.0, 1.0]], vec![[-1.0, 0.0], [8.0, 4.0]]];
        let part = |line: &Vec<Xy>| {
            let mut part = Chart::default();
            part.add("line", BLUE, Drawing::Line(line.clone()));
            part
        };
        let mut chart = Chart::default();
        chart.add_lanes(lines.iter().map(part).collect());
        let drawn: Vec<_> = chart.series.iter().map(|series| series.drawing.outline()).collect();
        assert!(drawn.windows(2).all(|pair| pair[0].iter().all(|a| pair[1].iter().all(|b| a[0] < b[0]))));
        for (drawn, own) in drawn.iter().flatten().zip(lines.iter().flatten()) {
            assert!((chart.lanes.reading(drawn[0]) - own[0]).abs() < 1e-12 && drawn[1] == own[1]);
        }
    }

    #[test]
    fn each_lane_has_its_own_ticks_and_none_at_a_border() {
        let lanes = Lanes(vec![Lane { left: 0.0, zero: 4.5 }, Lane { left: 9.0, zero: 12.0 }]);
        assert_eq!(lanes.ticks(0.0, 15.0, 2.0), [0.5, 2.5, 4.5, 6.5, 10.0, 12.0, 14.0]);
        assert_eq!([0.5, 6.5, 10.0].map(|x| lanes.reading(x)), [-4.0, 2.0, -2.0]);
        assert_eq!(Lanes::default().ticks(-3.0, 3.0, 2.0), [-2.0, 0.0, 2.0]);
    }
}
