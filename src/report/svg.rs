//! Draws a chart as a picture that carries its own title, set-up, units and legend.

use std::fmt::Write;

use svg::{
    Document, Node,
    node::element::{Path, Rectangle, Text},
};

use super::{
    chart::{Chart, Drawing, Marker, Xy, heat_opacity, round_step},
    palette::{self, Colour},
    panes::Panes,
    words,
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

const TITLE_FONT: f64 = 24.0;
const TEXT_FONT: f64 = 15.0;
const SMALL_FONT: f64 = 14.0;
const MAX_TEXT_WIDTH: f64 = WIDTH - 110.0;
/// The mean width of a character, as a share of the font's size.
const CHAR_WIDTH: f64 = 0.52;

/// The most ticks along x and along y.
const MAX_TICKS: [f64; 2] = [14.0, 9.0];
/// A pane is narrow, so a chart of panes needs more ticks for each to show more than its zero.
const MAX_TICKS_WITH_PANES: f64 = 30.0;
const TICK_DECIMALS: usize = 6;

/// A line's width and its opacity.
#[derive(Clone, Copy)]
struct Pen {
    width: f64,
    opacity: f64,
}

const LINE: Pen = Pen { width: 1.8, opacity: 1.0 };
const HAIRLINE: Pen = Pen { width: 1.0, opacity: 0.55 };
const CIRCLE: Pen = Pen { width: 1.0, opacity: 0.45 };
const RING: Pen = Pen { width: 1.5, opacity: 1.0 };
const CROSS: Pen = Pen { width: 1.6, opacity: 0.9 };
const GRID_LINE: Pen = Pen { width: 1.0, opacity: 1.0 };
const ZERO_LINE: Pen = Pen { width: 1.0, opacity: 0.6 };
const LEGEND_SAMPLE: Pen = Pen { width: 2.0, opacity: 1.0 };
const BAND_OPACITY: f64 = 0.14;
const RING_RADIUS: f64 = 3.5;
const DOT_RADIUS: f64 = 2.5;

/// From the chart's units to the picture's.
struct Scale {
    low: Xy,
    high: Xy,
}

impl Scale {
    fn of(chart: &Chart) -> Self {
        let [mut low, mut high] = chart.bounds();
        if chart.equal_axes {
            let size = [RIGHT - LEFT, BOTTOM - TOP];
            let per_pixel = ((high[0] - low[0]) / size[0]).max((high[1] - low[1]) / size[1]);
            for axis in 0..2 {
                let middle = (low[axis] + high[axis]) / 2.0;
                let half = per_pixel * size[axis] / 2.0;
                low[axis] = middle - half;
                high[axis] = middle + half;
            }
        }
        Self { low, high }
    }

    fn place(&self, point: Xy) -> Xy {
        let share = |axis: usize| (point[axis] - self.low[axis]) / (self.high[axis] - self.low[axis]);
        [LEFT + share(0) * (RIGHT - LEFT), BOTTOM - share(1) * (BOTTOM - TOP)]
    }

    fn length(&self, length: f64) -> f64 {
        length * (RIGHT - LEFT) / (self.high[0] - self.low[0])
    }

    fn ticks(&self, axis: usize, panes: &Panes) -> Vec<f64> {
        let most = if *panes == Panes::default() { MAX_TICKS[axis] } else { MAX_TICKS_WITH_PANES };
        let step = round_step((self.high[axis] - self.low[axis]) / most);
        panes.ticks(self.low[axis], self.high[axis], step)
    }
}

fn text(words: &str, [x, y]: Xy, size: f64, colour: Colour, anchor: &str) -> Text {
    // A long line is set smaller, not cut off.
    let size = size.min(MAX_TEXT_WIDTH / (CHAR_WIDTH * words.chars().count().max(1) as f64));
    let text = Text::new(printable(words)).set("x", format!("{x:.1}")).set("y", format!("{y:.1}"));
    text.set("font-size", format!("{size:.1}")).set("fill", colour.to_string()).set("text-anchor", anchor)
}

fn stroke(data: String, colour: Colour, pen: Pen) -> Path {
    let path = Path::new().set("d", data).set("fill", "none").set("stroke-linejoin", "round");
    path.set("stroke", colour.to_string()).set("stroke-width", pen.width).set("stroke-opacity", pen.opacity)
}

fn fill(data: String, colour: Colour, opacity: f64) -> Path {
    Path::new().set("d", data).set("fill", colour.to_string()).set("fill-opacity", format!("{opacity:.3}"))
}

fn polyline(points: impl Iterator<Item = Xy>) -> String {
    let mut data = String::new();
    for [x, y] in points {
        let command = if data.is_empty() { 'M' } else { 'L' };
        let _ = write!(data, "{command}{x:.2},{y:.2}");
    }
    data
}

fn circle([x, y]: Xy, r: f64) -> String {
    format!("M{:.2},{y:.2}a{r:.2},{r:.2} 0 1 0 {:.2},0a{r:.2},{r:.2} 0 1 0 {:.2},0", x - r, 2.0 * r, -2.0 * r)
}

fn markers(marker: Marker, places: impl Iterator<Item = Xy>, colour: Colour) -> Path {
    match marker {
        Marker::Ring => stroke(places.map(|at| circle(at, RING_RADIUS)).collect(), colour, RING),
        Marker::Dot => fill(places.map(|at| circle(at, DOT_RADIUS)).collect(), colour, 1.0),
        Marker::Cross => stroke(
            places.map(|[x, y]| format!("M{:.2},{:.2}l6,6m0,-6l-6,6", x - 3.0, y - 3.0)).collect(),
            colour,
            CROSS,
        ),
    }
}

fn draw(picture: &mut Document, scale: &Scale, drawing: &Drawing, colour: Colour) {
    let place = |point: &Xy| scale.place(*point);
    match drawing {
        Drawing::Line(points) => picture.append(stroke(polyline(points.iter().map(place)), colour, LINE)),
        Drawing::Hairline(points) => picture.append(stroke(polyline(points.iter().map(place)), colour, HAIRLINE)),
        Drawing::Points(marker, points) => {
            picture.append(markers(*marker, points.iter().map(|point| place(&point.0)), colour))
        }
        Drawing::Band(rungs) => {
            let around = rungs.iter().map(|rung| &rung[0]).chain(rungs.iter().rev().map(|rung| &rung[1]));
            picture.append(fill(polyline(around.map(place)), colour, BAND_OPACITY));
        }
        Drawing::Circles(circles) => {
            let data = circles.iter().map(|(centre, radius)| circle(place(centre), scale.length(*radius)));
            picture.append(stroke(data.collect(), colour, CIRCLE));
        }
        Drawing::Heat(size, cells) => {
            for ([x, y], opacity) in heat_opacity(cells) {
                let corners = [[x, y], [x + size, y], [x + size, y + size], [x, y + size]];
                picture.append(
                    fill(polyline(corners.iter().map(place)), colour, opacity).set("shape-rendering", "crispEdges"),
                );
            }
        }
        Drawing::Label(at, words) => {
            let [x, y] = place(at);
            picture.append(text(words, [x, y - 10.0], SMALL_FONT, colour, "middle"));
        }
    }
}

fn draw_axes(picture: &mut Document, scale: &Scale, chart: &Chart) {
    let grid_line = |tick: f64, ends: [Xy; 2]| {
        let data = polyline(ends.into_iter());
        if tick == 0.0 { stroke(data, palette::MUTED, ZERO_LINE) } else { stroke(data, palette::GRID, GRID_LINE) }
    };
    for tick in scale.ticks(0, &chart.panes) {
        let [x, _] = scale.place([tick, 0.0]);
        let tick = chart.panes.reading(tick);
        picture.append(grid_line(tick, [[x, TOP], [x, BOTTOM]]));
        picture.append(text(
            &words::trimmed(tick, TICK_DECIMALS),
            [x, BOTTOM + 20.0],
            SMALL_FONT,
            palette::MUTED,
            "middle",
        ));
    }
    for tick in scale.ticks(1, &Panes::default()) {
        let [_, y] = scale.place([0.0, tick]);
        picture.append(grid_line(tick, [[LEFT, y], [RIGHT, y]]));
        picture.append(text(
            &words::trimmed(tick, TICK_DECIMALS),
            [LEFT - 8.0, y + 5.0],
            SMALL_FONT,
            palette::MUTED,
            "end",
        ));
    }
    picture.append(text(chart.x.1, [(LEFT + RIGHT) / 2.0, BOTTOM + 44.0], TEXT_FONT, palette::TEXT, "middle"));
    let upright = text(chart.y.1, [-(TOP + BOTTOM) / 2.0, 26.0], TEXT_FONT, palette::TEXT, "middle");
    picture.append(upright.set("transform", "rotate(-90)"));
}

pub(crate) fn render(chart: &Chart) -> String {
    let scale = Scale::of(chart);
    let legend = chart.legend();
    let height = LEGEND_TOP + LEGEND_LINE * legend.len() as f64;
    let mut picture = Document::new()
        .set("viewBox", (0.0, 0.0, WIDTH, height))
        .set("width", WIDTH)
        .set("height", height)
        .set("font-family", "Inter, Helvetica, Arial, sans-serif")
        .add(Rectangle::new().set("width", WIDTH).set("height", height).set("fill", palette::BACKGROUND.to_string()))
        .add(text(&chart.title, [LEFT, 38.0], TITLE_FONT, palette::TEXT, "start"))
        .add(text(&chart.set_up, [LEFT, 64.0], TEXT_FONT, palette::MUTED, "start"));
    draw_axes(&mut picture, &scale, chart);
    for series in &chart.series {
        draw(&mut picture, &scale, &series.drawing, series.colour);
    }
    for (index, (name, colour, marker)) in legend.into_iter().enumerate() {
        let x = LEFT + 10.0;
        let y = LEGEND_TOP + LEGEND_LINE * index as f64 - 5.0;
        picture.append(match marker {
            Some(marker) => markers(marker, [[x, y]].into_iter(), colour),
            None => stroke(polyline([[x - 9.0, y], [x + 9.0, y]].into_iter()), colour, LEGEND_SAMPLE),
        });
        picture.append(text(name, [x + 18.0, y + 5.0], TEXT_FONT, colour, "start"));
    }
    format!("{picture}\n")
}
