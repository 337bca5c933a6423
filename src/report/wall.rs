//! Charts of the wall: patterns, holes and the figure, in metres or in degrees.

use super::{
    chart::{Axis, Chart, Drawing, Marker, Xy},
    palette::{self, Colour},
};
use crate::{
    analysis::study::Heat,
    sim::{
        Eye, PatternMode, Point, Projection, Shot,
        pattern::{Pattern, Projector, Spot},
        target::{BODY, FIGURE, HEAD},
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Unit {
    #[default]
    Metres,
    Degrees,
}

impl Unit {
    pub const ALL: [Self; 2] = [Self::Metres, Self::Degrees];

    pub fn label(self) -> &'static str {
        match self {
            Self::Metres => "metres",
            Self::Degrees => "degrees",
        }
    }

    pub fn place(self, spot: Spot) -> Option<Xy> {
        match self {
            Self::Metres => spot.wall.map(|point| [point.x_m, point.y_m]),
            Self::Degrees => Some([spot.angles.yaw_deg, spot.angles.pitch_deg]),
        }
    }
}

impl Spot {
    /// A point of the wall as this eye sees it.
    pub fn at(point: Point, eye: Eye) -> Self {
        Self { angles: eye.toward(point) - eye.bullseye(), wall: Some(point) }
    }
}

impl Shot {
    /// Where each pellet landed. One that is off target has only its direction.
    pub fn spots(&self) -> Vec<Spot> {
        let lost = || Projector::new(self.context.eye, Projection::Ray).spot(self.bullet().wrapped());
        self.impacts()
            .into_iter()
            .map(|impact| impact.map_or_else(lost, |point| Spot::at(point, self.context.eye)))
            .collect()
    }
}

pub(crate) struct WallChart {
    pub chart: Chart,
    pub unit: Unit,
}

impl WallChart {
    pub fn new(title: &str, unit: Unit) -> Self {
        let (x, y) = match unit {
            Unit::Metres => (Axis("x_m", "right of the bullseye (m)"), Axis("y_m", "above the bullseye (m)")),
            Unit::Degrees => (Axis("yaw_deg", "yaw (°)"), Axis("pitch_deg", "pitch (°)")),
        };
        Self { chart: Chart { equal_axes: true, ..Chart::new(title, x, y) }, unit }
    }

    pub fn add_figure(&mut self, distance_m: f64) {
        for patch in [FIGURE, BODY, HEAD] {
            let side = patch.half_width_m;
            let bottom = patch.bottom_m;
            let top = patch.top_m;
            let corners = [(-side, bottom), (side, bottom), (side, top), (-side, top), (-side, bottom)];
            let spots = corners.map(|(x_m, y_m)| Spot::at(Point::new(x_m, y_m), Eye::level(distance_m)));
            self.chart.add("", palette::MUTED, Drawing::Hairline(self.places(spots)));
        }
    }

    pub fn places(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<Xy> {
        spots.into_iter().filter_map(|spot| self.unit.place(spot)).collect()
    }

    pub fn add_pattern(&mut self, name: &str, colour: Colour, pattern: &Pattern, mode: PatternMode, circles: bool) {
        let unit = self.unit;
        let marks = &pattern.marks;
        if mode == PatternMode::Bounds {
            let rungs = marks.iter().filter_map(|mark| Some([unit.place(mark.left)?, unit.place(mark.right)?]));
            self.chart.add(name, colour, Drawing::Band(rungs.collect()));
        }
        for path in &pattern.paths {
            self.chart.add(name, colour, Drawing::Hairline(self.places(path.iter().copied())));
        }
        if circles {
            let circles = marks.iter().filter_map(|mark| {
                Some((unit.place(mark.spot)?, if unit == Unit::Metres { mark.spread_m? } else { mark.spread_deg }))
            });
            self.chart.add(name, colour, Drawing::Circles(circles.filter(|circle| circle.1 > 0.0).collect()));
        }
        self.chart.add(name, colour, Drawing::Line(self.places(marks.iter().map(|mark| mark.spot))));
        self.add_points(name, colour, Marker::Ring, marks.iter().map(|mark| (mark.spot, mark.shot)));
    }

    /// Spots with their shot numbers.
    pub fn add_points(&mut self, name: &str, colour: Colour, marker: Marker, spots: impl Iterator<Item = (Spot, u32)>) {
        let points = spots.filter_map(|(spot, shot)| Some((self.unit.place(spot)?, Some(shot))));
        self.chart.add(name, colour, Drawing::Points(marker, points.collect()));
    }

    pub fn add_shots<'a>(&mut self, name: &str, colour: Colour, shots: impl IntoIterator<Item = &'a Shot>) {
        let spots =
            shots.into_iter().flat_map(|shot| shot.spots().into_iter().map(|spot| (spot, shot.discharge.number)));
        self.add_points(name, colour, Marker::Cross, spots);
    }

    /// Heat is counted on the wall, so the chart must be in metres.
    pub fn add_heat(&mut self, name: &str, colour: Colour, heat: &Heat, pellets: f64) {
        let cells = heat.cells.iter().enumerate().filter(|(_, count)| **count > 0).map(|(index, &count)| {
            let corner =
                Heat::CORNER + Point::new((index % Heat::SIDE) as f64, (index / Heat::SIDE) as f64) * Heat::CELL_M;
            ([corner.x_m, corner.y_m], f64::from(count) / pellets)
        });
        self.chart.add(name, colour, Drawing::Heat(Heat::CELL_M, cells.collect()));
        let Point { x_m, y_m } = Heat::CORNER;
        let side = Heat::SIDE as f64 * Heat::CELL_M;
        let edge = vec![[x_m, y_m], [x_m + side, y_m], [x_m + side, y_m + side], [x_m, y_m + side], [x_m, y_m]];
        self.chart.add("", palette::MUTED, Drawing::Hairline(edge));
    }
}
