//! A picture as plain data, which both egui and SVG draw. Its unit is a pixel, and y points down.

use svg::{
    Document, Node,
    node::element::{Circle, Polygon, Polyline, Rectangle, Text},
};

use super::{chart::Xy, palette::Colour};
use crate::store::text::printable;

/// The mean width of a character of Inter, as a share of the font's size. It errs on the wide side.
const CHAR_WIDTH: f64 = 0.57;

/// Which part of a line of text is at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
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

    /// A long line is set smaller, not cut off.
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
    Disc {
        centre: Xy,
        radius: f64,
    },
    Ring {
        centre: Xy,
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    pub size: Xy,
    /// From the back to the front.
    pub marks: Vec<(Mark, Colour)>,
}

impl Picture {
    pub fn new(size: Xy, background: Colour) -> Self {
        Self { size, marks: vec![(Mark::Plate { corners: [[0.0; 2], size], radius: 0.0 }, background)] }
    }

    pub fn add(&mut self, mark: Mark, colour: Colour) {
        self.marks.push((mark, colour));
    }

    pub fn line(&mut self, points: impl Into<Vec<Xy>>, width: f64, colour: Colour) {
        self.add(Mark::Line { points: points.into(), width }, colour);
    }

    pub fn text(&mut self, text: &str, at: Xy, anchor: Anchor, font: Font, colour: Colour) {
        self.add(Mark::Text { text: printable(text).into_owned(), at, anchor, font }, colour);
    }

    pub fn to_svg(&self) -> String {
        let [width, height] = self.size;
        let mut document = Document::new()
            .set("viewBox", (0.0, 0.0, width, height))
            .set("width", width)
            .set("height", height)
            .set("stroke-linejoin", "round")
            .set("font-family", "Inter, Helvetica, Arial, sans-serif");
        for (mark, colour) in &self.marks {
            document.append(element(mark, colour.to_string()));
        }
        format!("{document}\n")
    }
}

fn short(number: f64) -> String {
    format!("{number:.1}")
}

fn element(mark: &Mark, colour: String) -> Box<dyn Node> {
    let list = |points: &[Xy]| points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
    let circle = |[x, y]: Xy, radius| Circle::new().set("cx", short(x)).set("cy", short(y)).set("r", short(radius));
    match *mark {
        Mark::Plate { corners: [[left, top], [right, bottom]], radius } => {
            let plate = Rectangle::new().set("x", short(left)).set("y", short(top)).set("rx", short(radius));
            plate.set("width", short(right - left)).set("height", short(bottom - top)).set("fill", colour).into()
        }
        // The stroke closes the seams between polygons that touch.
        Mark::Polygon(ref points) => {
            let polygon = Polygon::new().set("points", list(points)).set("fill", colour.as_str());
            polygon.set("stroke", colour).set("stroke-width", 0.6).into()
        }
        Mark::Line { ref points, width } => {
            let line = Polyline::new().set("points", list(points)).set("fill", "none");
            line.set("stroke", colour).set("stroke-width", width).into()
        }
        Mark::Disc { centre, radius } => circle(centre, radius).set("fill", colour).into(),
        Mark::Ring { centre, radius, width } => {
            circle(centre, radius).set("fill", "none").set("stroke", colour).set("stroke-width", width).into()
        }
        Mark::Text { ref text, at: [x, y], anchor, font } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let text = Text::new(text.as_str()).set("x", short(x)).set("y", short(y)).set("text-anchor", anchor);
            let weight = if font.is_strong { 600 } else { 400 };
            text.set("font-size", short(font.size)).set("font-weight", weight).set("fill", colour).into()
        }
    }
}
