//! A picture as plain data, which both egui and SVG draw. Its unit is a pixel, and y points down.

use std::fmt::Write;

use svg::{
    Document, Node,
    node::element::{Path, Rectangle, Text},
};

use super::palette::Colour;
use crate::{model::Shape, store::text::printable};

/// The mean width of a character of Inter, as a share of the font's size. It errs on the wide side.
const CHAR_WIDTH: f64 = 0.57;
/// Text is never set smaller than this share of its size.
const LEAST_FONT_SHARE: f64 = 0.7;

pub(crate) type Xy = [f64; 2];

/// Which part of a line of text is at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
    /// Its middle, with the line running upward.
    Upright,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    /// A computed point.
    Ring,
    /// A bullet hole.
    Cross,
    Dot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Font {
    pub size: f64,
    pub is_strong: bool,
}

impl Font {
    pub const fn plain(size: f64) -> Self {
        Self { size, is_strong: false }
    }

    pub const fn strong(size: f64) -> Self {
        Self { size, is_strong: true }
    }

    /// An estimate, since a command has no font to measure with.
    pub fn width_of(self, text: &str) -> f64 {
        CHAR_WIDTH * self.size * text.chars().count() as f64
    }

    /// The font at which the text is no wider than this.
    pub fn fitting(self, text: &str, width: f64) -> Self {
        Self { size: self.size * (width / self.width_of(text)).min(1.0), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    /// From its upper left corner to its lower right one, with round corners.
    Plate {
        corners: [Xy; 2],
        radius: f64,
    },
    /// It is convex.
    Polygon(Vec<Xy>),
    Line {
        points: Vec<Xy>,
        width: f64,
    },
    /// The area between two lines, as pairs of points that face each other.
    Band(Vec<[Xy; 2]>),
    /// `width` is that of a ring's or a cross's lines.
    Markers {
        marker: Marker,
        centres: Vec<Xy>,
        radius: f64,
        width: f64,
    },
    /// `at` is on its baseline.
    Text {
        text: String,
        at: Xy,
        anchor: Anchor,
        font: Font,
    },
}

/// A mark with its opacity, from 0 to 1.
pub(crate) type Faded = (Mark, f64);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    pub size: Xy,
    /// From the back to the front.
    pub marks: Vec<(Faded, Colour)>,
}

impl Picture {
    pub fn new(size: Xy, background: Colour) -> Self {
        Self { size, marks: vec![((Mark::Plate { corners: [[0.0; 2], size], radius: 0.0 }, 1.0), background)] }
    }

    pub fn add(&mut self, mark: Mark, colour: Colour) {
        self.marks.push(((mark, 1.0), colour));
    }

    pub fn line(&mut self, points: impl Into<Vec<Xy>>, width: f64, colour: Colour) {
        self.add(Mark::Line { points: points.into(), width }, colour);
    }

    pub fn text(&mut self, text: &str, at: Xy, anchor: Anchor, font: Font, colour: Colour) {
        self.add(Mark::Text { text: printable(text).into_owned(), at, anchor, font }, colour);
    }

    /// Fits a shape's outline into the area of this size, from its upper left corner.
    pub fn outline(&mut self, shape: &Shape, [left, top]: Xy, size: Xy, colour: Colour) {
        for polygon in shape.outline().fitted(size.map(|side| side as f32)) {
            let points = polygon.into_iter().map(|[x, y]| [left + f64::from(x), top + f64::from(y)]);
            self.add(Mark::Polygon(points.collect()), colour);
        }
    }

    /// A line that is too wide is set a little smaller, and if that is not enough, ends in "…".
    pub fn text_within(&mut self, width: f64, text: &str, at: Xy, anchor: Anchor, font: Font, colour: Colour) {
        let fitted = font.fitting(text, width);
        if fitted.size >= LEAST_FONT_SHARE * font.size {
            return self.text(text, at, anchor, fitted, colour);
        }
        let font = Font { size: LEAST_FONT_SHARE * font.size, ..font };
        let start: String = text.chars().take(((width / font.width_of("…")) as usize).saturating_sub(1)).collect();
        self.text(&format!("{}…", start.trim_end()), at, anchor, font, colour);
    }

    pub fn to_svg(&self) -> String {
        let [width, height] = self.size;
        let mut document = Document::new()
            .set("viewBox", (0.0, 0.0, width, height))
            .set("width", width)
            .set("height", height)
            .set("stroke-linejoin", "round")
            .set("font-family", "Inter, Helvetica, Arial, sans-serif");
        for ((mark, opacity), colour) in &self.marks {
            let mut element = element(mark, colour.to_string());
            if *opacity < 1.0 {
                element.assign("opacity", format!("{opacity:.3}"));
            }
            document.append(element);
        }
        format!("{document}\n")
    }
}

fn short(number: f64) -> String {
    format!("{number:.1}")
}

/// The data of an SVG path through these points.
fn through<'a>(points: impl IntoIterator<Item = &'a Xy>) -> String {
    let mut data = String::new();
    for [x, y] in points {
        let command = if data.is_empty() { 'M' } else { 'L' };
        let _ = write!(data, "{command}{x:.1},{y:.1}");
    }
    data
}

fn outline_of(marker: Marker, [x, y]: Xy, radius: f64) -> String {
    let (left, size) = (x - radius, 2.0 * radius);
    match marker {
        Marker::Cross => format!("M{left:.1},{:.1}l{size:.1},{size:.1}m0,-{size:.1}l-{size:.1},{size:.1}", y - radius),
        Marker::Ring | Marker::Dot => {
            let half_turn = format!("a{radius:.2},{radius:.2} 0 1 0");
            format!("M{left:.1},{y:.1}{half_turn} {size:.2},0{half_turn} -{size:.2},0")
        }
    }
}

fn element(mark: &Mark, colour: String) -> svg::node::element::Element {
    let filled = |data: String| Path::new().set("d", data).set("fill", colour.as_str());
    let stroked = |data, width: f64| filled(data).set("stroke", colour.as_str()).set("stroke-width", width);
    match *mark {
        Mark::Plate { corners: [[left, top], [right, bottom]], radius } => {
            let plate = Rectangle::new().set("x", short(left)).set("y", short(top)).set("rx", short(radius));
            plate.set("width", short(right - left)).set("height", short(bottom - top)).set("fill", colour).into()
        }
        // The stroke closes the seams between polygons that touch.
        Mark::Polygon(ref points) => stroked(through(points) + "z", 0.6).into(),
        Mark::Line { ref points, width } => stroked(through(points), width).set("fill", "none").into(),
        Mark::Band(ref rungs) => {
            filled(through(rungs.iter().map(|rung| &rung[0]).chain(rungs.iter().rev().map(|rung| &rung[1])))).into()
        }
        Mark::Markers { marker, ref centres, radius, width } => {
            let data = centres.iter().map(|centre| outline_of(marker, *centre, radius)).collect();
            if marker == Marker::Dot { filled(data) } else { stroked(data, width).set("fill", "none") }.into()
        }
        Mark::Text { ref text, at: [x, y], anchor, font } => {
            let text = Text::new(text.as_str()).set("x", short(x)).set("y", short(y));
            let text = match anchor {
                Anchor::Start => text,
                Anchor::Middle => text.set("text-anchor", "middle"),
                Anchor::End => text.set("text-anchor", "end"),
                Anchor::Upright => {
                    text.set("text-anchor", "middle").set("transform", format!("rotate(-90 {x:.1} {y:.1})"))
                }
            };
            let weight = if font.is_strong { 600 } else { 400 };
            text.set("font-size", short(font.size)).set("font-weight", weight).set("fill", colour).into()
        }
    }
}
