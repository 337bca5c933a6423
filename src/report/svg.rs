//! Draws a chart as a picture that carries its own title, set-up, units and legend.

use std::fmt::Write;

use svg::{
    Document, Node,
    node::element::{Path, Rectangle, Text},
};

use super::{
    chart::{Chart, Drawing, Marker, Xy, heat_opacity, round_step},
    lanes::Lanes,
    palette::{self, Colour},
    words,
};
use crate::store::text::printable;

const WIDTH: f64 = 960.0;
/// The plot's left, top, right and bottom edges.
const FRAME: [f64; 4] = [80.0, 84.0, 930.0, 620.0];
const LEGEND_TOP: f64 = 690.0;
const LEGEND_LINE: f64 = 22.0;

/// From the chart's units to the picture's.
struct Scale {
    low: Xy,
    high: Xy,
}

impl Scale {
    fn of(chart: &Chart) -> Self {
        let [mut low, mut high] = chart.bounds();
        if chart.equal_axes {
            let size = [FRAME[2] - FRAME[0], FRAME[3] - FRAME[1]];
            let per_pixel = ((high[0] - low[0]) / size[0]).max((high[1] - low[1]) / size[1]);
            for axis in 0..2 {
                let (middle, half) = ((low[axis] + high[axis]) / 2.0, per_pixel * size[axis] / 2.0);
                (low[axis], high[axis]) = (middle - half, middle + half);
            }
        }
        Self { low, high }
    }

    fn place(&self, point: Xy) -> Xy {
        let share = |axis: usize| (point[axis] - self.low[axis]) / (self.high[axis] - self.low[axis]);
        [FRAME[0] + share(0) * (FRAME[2] - FRAME[0]), FRAME[3] - share(1) * (FRAME[3] - FRAME[1])]
    }

    fn length(&self, length: f64) -> f64 {
        length * (FRAME[2] - FRAME[0]) / (self.high[0] - self.low[0])
    }

    fn ticks(&self, axis: usize, lanes: &Lanes) -> Vec<f64> {
        // A lane is narrow, and needs more than its zero to show the scale.
        let most = if *lanes == Lanes::default() { [14.0, 9.0][axis] } else { 30.0 };
        let step = round_step((self.high[axis] - self.low[axis]) / most);
        lanes.ticks(self.low[axis], self.high[axis], step)
    }
}

fn text(words: &str, [x, y]: Xy, size: f64, colour: Colour, anchor: &str) -> Text {
    // A long line is set smaller, not cut off.
    let size = size.min((WIDTH - 110.0) / (0.52 * words.chars().count().max(1) as f64));
    let text = Text::new(printable(words)).set("x", format!("{x:.1}")).set("y", format!("{y:.1}"));
    text.set("font-size", format!("{size:.1}")).set("fill", colour.to_string()).set("text-anchor", anchor)
}

fn stroke(data: String, colour: Colour, width: f64, opacity: f64) -> Path {
    let path = Path::new().set("d", data).set("fill", "none").set("stroke-linejoin", "round");
    path.set("stroke", colour.to_string()).set("stroke-width", width).set("stroke-opacity", opacity)
}

fn fill(data: String, colour: Colour, opacity: f64) -> Path {
    Path::new().set("d", data).set("fill", colour.to_string()).set("fill-opacity", format!("{opacity:.3}"))
}

fn polyline(points: impl Iterator<Item = Xy>) -> String {
    points.fold(String::new(), |mut data, [x, y]| {
        let _ = write!(data, "{}{x:.2},{y:.2}", if data.is_empty() { 'M' } else { 'L' });
        data
    })
}

fn circle([x, y]: Xy, r: f64) -> String {
    format!("M{:.2},{y:.2}a{r:.2},{r:.2} 0 1 0 {:.2},0a{r:.2},{r:.2} 0 1 0 {:.2},0", x - r, 2.0 * r, -2.0 * r)
}

fn markers(marker: Marker, places: impl Iterator<Item = Xy>, colour: Colour) -> Path {
    match marker {
        Marker::Ring => stroke(places.map(|at| circle(at, 3.5)).collect(), colour, 1.5, 1.0),
        Marker::Dot => fill(places.map(|at| circle(at, 2.5)).collect(), colour, 1.0),
        Marker::Cross => stroke(
            places.map(|[x, y]| format!("M{:.2},{:.2}l6,6m0,-6l-6,6", x - 3.0, y - 3.0)).collect(),
            colour,
            1.6,
            0.9,
        ),
    }
}

fn draw(picture: &mut Document, scale: &Scale, drawing: &Drawing, colour: Colour) {
    let place = |point: &Xy| scale.place(*point);
    match drawing {
        Drawing::Line(points) => picture.append(stroke(polyline(points.iter().map(place)), colour, 1.8, 1.0)),
        Drawing::Hairline(points) => picture.append(stroke(polyline(points.iter().map(place)), colour, 1.0, 0.55)),
        Drawing::Points(marker, points) => {
            picture.append(markers(*marker, points.iter().map(|point| place(&point.0)), colour))
        }
        Drawing::Band(rungs) => {
            let around = rungs.iter().map(|rung| &rung[0]).chain(rungs.iter().rev().map(|rung| &rung[1]));
            picture.append(fill(polyline(around.map(place)), colour, 0.14));
        }
        Drawing::Circles(circles) => {
            let data = circles.iter().map(|(centre, radius)| circle(place(centre), scale.length(*radius)));
            picture.append(stroke(data.collect(), colour, 1.0, 0.45));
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
            picture.append(text(words, [x, y - 10.0], 14.0, colour, "middle"));
        }
    }
}

fn draw_axes(picture: &mut Document, scale: &Scale, chart: &Chart) {
    let [left, top, right, bottom] = FRAME;
    let colour = |tick: f64| if tick == 0.0 { (palette::MUTED, 0.6) } else { (palette::GRID, 1.0) };
    for tick in scale.ticks(0, &chart.lanes) {
        let ([x, _], tick) = (scale.place([tick, 0.0]), chart.lanes.reading(tick));
        picture.append(stroke(polyline([[x, top], [x, bottom]].into_iter()), colour(tick).0, 1.0, colour(tick).1));
        picture.append(text(&words::trimmed(tick, 6), [x, bottom + 20.0], 14.0, palette::MUTED, "middle"));
    }
    for tick in scale.ticks(1, &Lanes::default()) {
        let [_, y] = scale.place([0.0, tick]);
        picture.append(stroke(polyline([[left, y], [right, y]].into_iter()), colour(tick).0, 1.0, colour(tick).1));
        picture.append(text(&words::trimmed(tick, 6), [left - 8.0, y + 5.0], 14.0, palette::MUTED, "end"));
    }
    picture.append(text(chart.x.1, [(left + right) / 2.0, bottom + 44.0], 15.0, palette::TEXT, "middle"));
    let upright = text(chart.y.1, [-(top + bottom) / 2.0, 26.0], 15.0, palette::TEXT, "middle");
    picture.append(upright.set("transform", "rotate(-90)"));
}

pub(crate) fn render(chart: &Chart) -> String {
    let (scale, legend) = (Scale::of(chart), chart.legend());
    let height = LEGEND_TOP + LEGEND_LINE * legend.len() as f64;
    let mut picture = Document::new()
        .set("viewBox", (0.0, 0.0, WIDTH, height))
        .set("width", WIDTH)
        .set("height", height)
        .set("font-family", "Ubuntu, Helvetica, Arial, sans-serif")
        .add(Rectangle::new().set("width", WIDTH).set("height", height).set("fill", palette::BACKGROUND.to_string()))
        .add(text(&chart.title, [FRAME[0], 38.0], 24.0, palette::TEXT, "start"))
        .add(text(&chart.set_up, [FRAME[0], 64.0], 15.0, palette::MUTED, "start"));
    draw_axes(&mut picture, &scale, chart);
    chart.series.iter().for_each(|series| draw(&mut picture, &scale, &series.drawing, series.colour));
    for (index, (name, colour, marker)) in legend.into_iter().enumerate() {
        let (x, y) = (FRAME[0] + 10.0, LEGEND_TOP + LEGEND_LINE * index as f64 - 5.0);
        picture.append(match marker {
            Some(marker) => markers(marker, [[x, y]].into_iter(), colour),
            None => stroke(polyline([[x - 9.0, y], [x + 9.0, y]].into_iter()), colour, 2.0, 1.0),
        });
        picture.append(text(name, [x + 18.0, y + 5.0], 15.0, colour, "start"));
    }
    format!("{picture}\n")
}
