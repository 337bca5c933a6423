//! A chart as plain data.

use std::io::{self, Write};

use super::{
    palette::Colour,
    panes::Panes,
    rows::{Cell, Column, Rows, Style, cells},
};

pub(crate) use super::picture::{Marker, Xy};

/// Even a small drawing needs room for its label, so a pane is at least this share of the largest drawing.
const MIN_PANE_SHARE: f64 = 0.25;
/// The margin around a drawing, as a share of its span.
const MARGIN_SHARE: f64 = 0.07;
/// A span below this share of its values is one point but for rounding.
const POINT_SPAN_SHARE: f64 = 1e-9;
/// The margin around a single point: a share of its value. At zero, and on a wall, it is at least the second.
const POINT_MARGIN_SHARE: f64 = 0.05;
const MIN_POINT_MARGIN: f64 = 0.5;
/// Lets a step of 2 serve for 2.0001.
const STEP_TOLERANCE: f64 = 0.999;
const FIGURE_DECIMALS: usize = 4;

/// An axis: its column in exported figures, and its label with the unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Axis(pub &'static str, pub &'static str);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Drawing {
    Line(Vec<Xy>),
    /// A faint line that is context, not data.
    Hairline(Vec<Xy>),
    /// Points, each with its shot number if it has one.
    Points(Marker, Vec<(Xy, Option<u32>)>),
    /// The area between two lines, as pairs of points that face each other.
    Band(Vec<[Xy; 2]>),
    /// Centres and radii.
    Circles(Vec<(Xy, f64)>),
    /// Squares of one size, each with its lower left corner and its share of the whole.
    Heat(f64, Vec<(Xy, f64)>),
    /// Text just above a point.
    Label(Xy, String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Series {
    /// Series of one name share an entry in the legend, and one without a name has none.
    pub name: String,
    pub colour: Colour,
    pub drawing: Drawing,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chart {
    pub title: String,
    /// What the figures are for, so that a picture can stand alone.
    pub set_up: String,
    pub x: Axis,
    pub y: Axis,
    pub equal_axes: bool,
    /// Keeps 0 on the vertical axis.
    pub from_zero: bool,
    pub panes: Panes,
    pub series: Vec<Series>,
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

    /// Points whose bounding box holds the whole drawing.
    pub fn outline(&self) -> Vec<Xy> {
        match self {
            Self::Line(points) | Self::Hairline(points) => points.clone(),
            Self::Points(_, points) => points.iter().map(|point| point.0).collect(),
            Self::Band(rungs) => rungs.as_flattened().to_vec(),
            Self::Circles(circles) => {
                circles.iter().flat_map(|&([x, y], r)| [[x - r, y - r], [x + r, y + r]]).collect()
            }
            Self::Heat(size, cells) => cells.iter().flat_map(|&([x, y], _)| [[x, y], [x + size, y + size]]).collect(),
            Self::Label(at, _) => vec![*at],
        }
    }
}

/// The step of 1, 2 or 5 times a power of ten that is next above `least`.
pub(crate) fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|step| *step >= least * STEP_TOLERANCE)
        .unwrap_or(10.0 * power)
}

impl Chart {
    /// Adds each part's series, in a pane to the right of the last part's.
    pub fn add_panes(&mut self, parts: Vec<Self>) {
        let bounds: Vec<_> = parts.iter().map(Self::bounds).collect();
        let largest = bounds.iter().flat_map(|[low, high]| [high[0] - low[0], high[1] - low[1]]).fold(0.0, f64::max);
        let mut left = 0.0;
        for (mut part, [low, high]) in parts.into_iter().zip(bounds) {
            let width = (high[0] - low[0]).max(MIN_PANE_SHARE * largest);
            let zero = left + (width - low[0] - high[0]) / 2.0;
            for series in &mut part.series {
                series.drawing.shift(zero);
            }
            self.series.append(&mut part.series);
            self.panes.push(left, zero);
            left += width;
        }
    }

    pub fn new(title: &str, x: Axis, y: Axis) -> Self {
        Self { title: title.to_owned(), x, y, ..Self::default() }
    }

    pub fn add(&mut self, name: &str, colour: Colour, drawing: Drawing) {
        self.series.push(Series { name: name.to_owned(), colour, drawing });
    }

    /// A line with a dot at each point.
    pub fn add_curve(&mut self, name: &str, colour: Colour, points: Vec<Xy>) {
        self.add(name, colour, Drawing::Line(points.clone()));
        self.add(name, colour, Drawing::Points(Marker::Dot, points.into_iter().map(|point| (point, None)).collect()));
    }

    /// Each name once, with the marker of its points if it has any.
    pub fn legend(&self) -> Vec<(&str, Colour, Option<Marker>)> {
        let mut legend: Vec<(&str, Colour, Option<Marker>)> = Vec::new();
        for series in self.series.iter().filter(|series| !series.name.is_empty()) {
            let marker = if let Drawing::Points(marker, _) = series.drawing { Some(marker) } else { None };
            match legend.iter_mut().find(|entry| entry.0 == series.name && entry.1 == series.colour) {
                Some(entry) => entry.2 = entry.2.or(marker),
                None => legend.push((&series.name, series.colour, marker)),
            }
        }
        legend
    }

    /// The lowest and the highest corner of all that is drawn, with a margin. Neither side is ever empty.
    pub fn bounds(&self) -> [Xy; 2] {
        let points = self.series.iter().flat_map(|series| series.drawing.outline());
        let grow =
            |[low, high]: [Xy; 2], [x, y]: Xy| [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]];
        let finite = points.filter(|point| point.iter().all(|value| value.is_finite()));
        let [mut low, mut high] = finite.map(|point| [point; 2]).reduce(|a, b| grow(a, b[0])).unwrap_or([[0.0; 2]; 2]);
        if self.from_zero {
            low[1] = low[1].min(0.0);
            high[1] = high[1].max(0.0);
        }
        let widest = (high[0] - low[0]).max(high[1] - low[1]);
        for axis in 0..2 {
            let span = if self.equal_axes { widest } else { high[axis] - low[axis] };
            let margin = if span > POINT_SPAN_SHARE * high[axis].abs().max(1.0) {
                MARGIN_SHARE * span
            } else if !self.equal_axes && high[axis].abs() > POINT_SPAN_SHARE {
                POINT_MARGIN_SHARE * high[axis].abs()
            } else {
                MIN_POINT_MARGIN.max(POINT_MARGIN_SHARE * high[axis].abs())
            };
            low[axis] -= margin;
            high[axis] += margin;
        }
        [low, high]
    }

    /// Writes the data: every named series' points, or its line if it has no points.
    pub fn write_figures(&self, out: impl Write, style: Style) -> io::Result<()> {
        let columns = ["series", "number", self.x.0, self.y.0, "share"].map(|key| Column(key, key, FIGURE_DECIMALS));
        let mut rows = Rows::new(out, style, &columns)?;
        let legend = self.legend();
        for Series { name, drawing, .. } in self.series.iter().filter(|series| !series.name.is_empty()) {
            let has_points = legend.iter().any(|entry| entry.0 == name && entry.2.is_some());
            let mut row = |[x, y]: Xy, number: Cell, share: Cell| {
                rows.row(&cells![name.as_str(), number, self.panes.reading(x), y, share])
            };
            match drawing {
                Drawing::Points(_, points) => {
                    for &(at, shot) in points {
                        row(at, shot.into(), Cell::Empty)?;
                    }
                }
                Drawing::Line(points) | Drawing::Hairline(points) if !has_points => {
                    for &at in points {
                        row(at, Cell::Empty, Cell::Empty)?;
                    }
                }
                Drawing::Heat(size, cells) => {
                    for &([x, y], share) in cells {
                        row([x + size / 2.0, y + size / 2.0], Cell::Empty, share.into())?;
                    }
                }
                _ => {}
            }
        }
        rows.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_that_all_tie_get_no_negative_axis() {
        let mut chart = Chart::default();
        chart.add_curve("ties", crate::report::palette::BLUE, vec![[1.0, 0.2], [2.0, 0.2]]);
        let [low, high] = chart.bounds();
        assert!((low[1] - 0.19).abs() < 1e-12 && (high[1] - 0.21).abs() < 1e-12, "{low:?} to {high:?}");
    }

    #[test]
    fn drawings_in_panes_do_not_overlap_and_read_as_they_did_alone() {
        let lines = [vec![[0.0, 0.0], [-3.0, 10.0]], vec![[0.0, 0.0], [0.0, 1.0]], vec![[-1.0, 0.0], [8.0, 4.0]]];
        let part = |line: &Vec<Xy>| {
            let mut part = Chart::default();
            part.add("line", crate::report::palette::BLUE, Drawing::Line(line.clone()));
            part
        };
        let mut chart = Chart::default();
        chart.add_panes(lines.iter().map(part).collect());
        let drawn: Vec<_> = chart.series.iter().map(|series| series.drawing.outline()).collect();
        assert!(drawn.windows(2).all(|pair| pair[0].iter().all(|a| pair[1].iter().all(|b| a[0] < b[0]))));
        for (drawn, own) in drawn.iter().flatten().zip(lines.iter().flatten()) {
            assert!((chart.panes.reading(drawn[0]) - own[0]).abs() < 1e-12 && drawn[1] == own[1]);
        }
    }
}
