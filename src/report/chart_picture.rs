//! A chart as the marks of a picture, which the screen and an SVG file each paint in their own way.

use super::{
    chart::{Chart, Drawing, round_step},
    palette,
    panes::Panes,
    picture::{Anchor, Faded, Font, Mark, Marker, Picture, Xy},
    words::trimmed,
};
use crate::store::text::printable;

const WIDTH: f64 = 960.0;
/// The plot's edges.
const LEFT: f64 = 80.0;
const TOP: f64 = 84.0;
const RIGHT: f64 = 930.0;
const BOTTOM: f64 = 620.0;
const LEGEND_TOP: f64 = 690.0;
const LEGEND_LINE: f64 = 22.0;
const TEXT_WIDTH: f64 = RIGHT - LEFT;

const TITLE: Font = Font::plain(24.0);
const TEXT: Font = Font::plain(15.0);
const SMALL: Font = Font::plain(14.0);
/// A picture's lines, markers and labels are this many times as large as the screen's.
const PICTURE_ZOOM: f64 = 1.25;

/// The most ticks along x and along y.
const MAX_TICKS: [f64; 2] = [14.0, 9.0];
/// A pane is narrow, so a chart of panes needs more ticks for each to show more than its zero.
const MAX_TICKS_WITH_PANES: f64 = 30.0;
const TICK_DECIMALS: usize = 6;

impl Marker {
    /// At the size that it has on the screen, times `zoom`.
    pub fn at(self, centres: Vec<Xy>, zoom: f64) -> Mark {
        let (radius, width) = match self {
            Self::Ring => (2.8, 1.2),
            Self::Cross => (2.6, 1.4),
            Self::Dot => (2.2, 0.0),
        };
        Mark::Markers { marker: self, centres, radius: zoom * radius, width: zoom * width }
    }
}

impl Drawing {
    /// `place` takes a point from the chart's units to pixels, and `zoom` scales lines, markers and labels.
    pub fn marks(&self, place: impl Fn(Xy) -> Xy, zoom: f64) -> Vec<Faded> {
        let line =
            |points: &[Xy], width: f64| Mark::Line { points: points.iter().copied().map(&place).collect(), width };
        match self {
            Self::Line(points) => vec![(line(points, 1.4 * zoom), 0.95)],
            Self::Hairline(points) => vec![(line(points, 1.0), 0.55)],
            Self::Points(marker, points) => {
                vec![(marker.at(points.iter().map(|(at, _)| place(*at)).collect(), zoom), 1.0)]
            }
            Self::Band(rungs) => vec![(Mark::Band(rungs.iter().map(|rung| rung.map(&place)).collect()), 0.13)],
            Self::Circles(circles) => {
                let ring = |&([x, y], radius): &(Xy, f64)| {
                    let (centre, [rim_x, _]) = (place([x, y]), place([x + radius, y]));
                    Mark::Markers { marker: Marker::Ring, centres: vec![centre], radius: rim_x - centre[0], width: 1.0 }
                };
                circles.iter().map(|circle| (ring(circle), 0.4)).collect()
            }
            Self::Heat(size, cells) => {
                let hottest = cells.iter().map(|cell| cell.1).fold(f64::MIN_POSITIVE, f64::max);
                let plate =
                    |[x, y]: Xy| Mark::Plate { corners: [[x, y + size], [x + size, y]].map(&place), radius: 0.0 };
                // The root keeps the thin edge of a group visible.
                cells.iter().map(|&(corner, share)| (plate(corner), (share / hottest).sqrt())).collect()
            }
            Self::Label(at, text) => {
                let ([x, y], text) = (place(*at), printable(text).into_owned());
                vec![(
                    Mark::Text { text, at: [x, y - 9.0], anchor: Anchor::Middle, font: Font::plain(12.0 * zoom) },
                    1.0,
                )]
            }
        }
    }
}

/// From the chart's units to the picture's.
struct Scale {
    low: Xy,
    high: Xy,
}

impl Scale {
    fn of(chart: &Chart) -> Self {
        let [low, high] =
            if chart.equal_axes { chart.bounds_filling([RIGHT - LEFT, BOTTOM - TOP]) } else { chart.bounds() };
        Self { low, high }
    }

    fn place(&self, point: Xy) -> Xy {
        let share = |axis: usize| (point[axis] - self.low[axis]) / (self.high[axis] - self.low[axis]);
        [LEFT + share(0) * (RIGHT - LEFT), BOTTOM - share(1) * (BOTTOM - TOP)]
    }

    fn ticks(&self, axis: usize, panes: &Panes) -> Vec<f64> {
        let most = if *panes == Panes::default() { MAX_TICKS[axis] } else { MAX_TICKS_WITH_PANES };
        let step = round_step((self.high[axis] - self.low[axis]) / most);
        panes.ticks(self.low[axis], self.high[axis], step)
    }
}

impl Chart {
    /// [`Self::bounds`], widened so that both axes have one scale in a plot of this size.
    pub fn bounds_filling(&self, size: Xy) -> [Xy; 2] {
        let [low, high] = self.bounds();
        let per_pixel = ((high[0] - low[0]) / size[0]).max((high[1] - low[1]) / size[1]);
        [-0.5, 0.5].map(|side| [0, 1].map(|axis| low[axis].midpoint(high[axis]) + side * per_pixel * size[axis]))
    }

    /// A picture that can stand alone, with the title, the set-up, the units and the legend.
    pub fn picture(&self) -> Picture {
        let (scale, legend) = (Scale::of(self), self.legend());
        let mut picture = Picture::new([WIDTH, LEGEND_TOP + LEGEND_LINE * legend.len() as f64], palette::BACKGROUND);
        picture.text_within(TEXT_WIDTH, &self.title, [LEFT, 38.0], Anchor::Start, TITLE, palette::TEXT);
        picture.text_within(TEXT_WIDTH, &self.set_up, [LEFT, 64.0], Anchor::Start, TEXT, palette::MUTED);
        self.draw_axes(&mut picture, &scale);
        for series in &self.series {
            let marks = series.drawing.marks(|point| scale.place(point), PICTURE_ZOOM);
            picture.marks.extend(marks.into_iter().map(|mark| (mark, series.colour)));
        }
        for (index, (name, colour, marker)) in legend.into_iter().enumerate() {
            let [x, y] = [LEFT + 10.0, LEGEND_TOP + LEGEND_LINE * index as f64 - 5.0];
            match marker {
                Some(marker) => picture.add(marker.at(vec![[x, y]], PICTURE_ZOOM), colour),
                None => picture.line([[x - 9.0, y], [x + 9.0, y]], 2.0, colour),
            }
            picture.text_within(TEXT_WIDTH, name, [x + 18.0, y + 5.0], Anchor::Start, TEXT, colour);
        }
        picture
    }

    fn draw_axes(&self, picture: &mut Picture, scale: &Scale) {
        let mut tick = |reading: f64, ends: [Xy; 2], label_at: Xy, anchor| {
            let (colour, opacity) = if reading == 0.0 { (palette::MUTED, 0.6) } else { (palette::GRID, 1.0) };
            picture.marks.push(((Mark::Line { points: ends.into(), width: 1.0 }, opacity), colour));
            picture.text(&trimmed(reading, TICK_DECIMALS), label_at, anchor, SMALL, palette::MUTED);
        };
        for along in scale.ticks(0, &self.panes) {
            let [x, _] = scale.place([along, 0.0]);
            tick(self.panes.reading(along), [[x, TOP], [x, BOTTOM]], [x, BOTTOM + 20.0], Anchor::Middle);
        }
        for up in scale.ticks(1, &Panes::default()) {
            let [_, y] = scale.place([0.0, up]);
            tick(up, [[LEFT, y], [RIGHT, y]], [LEFT - 8.0, y + 5.0], Anchor::End);
        }
        picture.text(self.x.1, [LEFT.midpoint(RIGHT), BOTTOM + 44.0], Anchor::Middle, TEXT, palette::TEXT);
        picture.text(self.y.1, [26.0, TOP.midpoint(BOTTOM)], Anchor::Upright, TEXT, palette::TEXT);
    }
}
