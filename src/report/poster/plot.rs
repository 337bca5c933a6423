//! A column's piece of wall. All columns have one scale, and each has a bullseye of its own.

use super::{Column, Poster};
use crate::{
    analysis::demo::metric::{Metric, Unit},
    report::{
        chart::Xy,
        palette::{self, Colour},
        picture::{Mark, Marker, Picture},
    },
    sim::{
        Point,
        target::{BODY, HEAD},
    },
};

/// The target is left out where all that there is to see is smaller than this, since it would shrink that to a dot.
const LEAST_BESIDE_TARGET_M: f64 = 0.15;
/// A plot shows at least this much wall, even if every shot hits the bullseye.
const LEAST_REACH_M: f64 = 0.001;
pub(super) const HOLE_RADIUS: f64 = 3.6;
/// Keeps a hole at the edge of what is shown inside the plot.
const INSET: f64 = 6.0;
/// The length of a dash, and of the gap after it.
const DASH: f64 = 6.0;
const GAUGE_WIDTH: f64 = 2.5;

/// From metres on the wall to the poster's pixels.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pixels_per_m: f64,
    bullseye_y: f64,
    width: f64,
    shows_target: bool,
}

/// The column's metric as a length on the wall, from the bullseye.
fn reach_m(column: &Column, metric: Metric) -> Option<f64> {
    let size_m = column.trial.value(metric, Unit::Metres)?;
    Some(if metric == Metric::Cloud { size_m / 2.0 } else { size_m })
}

impl Scale {
    /// The largest at which every column's holes and gauge fit in a plot of this width, between these heights.
    pub fn of(poster: &Poster, width: f64, [top, bottom]: [f64; 2]) -> Self {
        let metric = poster.measure.metric;
        let mut points = vec![Point::new(LEAST_REACH_M, LEAST_REACH_M), Point::ZERO];
        for column in &poster.columns {
            points.extend(column.holes.iter().flatten());
            let reach_m = reach_m(column, metric).unwrap_or(0.0);
            match metric {
                Metric::Climb | Metric::Kick => points.push(Point::new(0.0, reach_m)),
                Metric::Reach => points.push(Point::new(reach_m, 0.0)),
                Metric::Cloud | Metric::Spread => points.extend([reach_m, -reach_m].map(|m| Point::new(m, m))),
            }
        }
        let shows_target = points.iter().any(|point| point.x_m.hypot(point.y_m) >= LEAST_BESIDE_TARGET_M);
        if shows_target {
            points.extend([Point::new(BODY.half_width_m, BODY.bottom_m), Point::new(0.0, HEAD.top_m)]);
        }
        let most = |measure: fn(&Point) -> f64| points.iter().map(measure).fold(0.0, f64::max);
        let (aside_m, above_m, below_m) = (most(|at| at.x_m.abs()), most(|at| at.y_m), most(|at| -at.y_m));
        let pixels_per_m = ((width / 2.0 - INSET) / aside_m).min((bottom - top - 2.0 * INSET) / (above_m + below_m));
        let bullseye_y = (top + bottom + (above_m - below_m) * pixels_per_m) / 2.0;
        Self { pixels_per_m, bullseye_y, width, shows_target }
    }

    /// The plot whose bullseye is at this x.
    pub fn plot(self, poster: &Poster, middle: f64) -> Plot {
        let metric = poster.measure.metric;
        Plot { scale: self, middle, metric, baseline_m: reach_m(poster.first(), metric) }
    }
}

pub(super) struct Plot {
    scale: Scale,
    middle: f64,
    metric: Metric,
    /// The first column's metric, which every plot shows faintly.
    baseline_m: Option<f64>,
}

impl Plot {
    fn place(&self, x_m: f64, y_m: f64) -> Xy {
        [self.middle + x_m * self.scale.pixels_per_m, self.scale.bullseye_y - y_m * self.scale.pixels_per_m]
    }

    fn edges(&self) -> [f64; 2] {
        [self.middle - self.scale.width / 2.0, self.middle + self.scale.width / 2.0]
    }

    /// What is there before a shot is fired: the target, and the first column's metric to measure against.
    pub fn draw_ground(&self, picture: &mut Picture) {
        let [left, right] = self.edges();
        picture.line([left, right].map(|x| [x, self.scale.bullseye_y]), 1.0, palette::GRID);
        for zone in [BODY, HEAD].into_iter().filter(|_| self.scale.shows_target) {
            let corners = [self.place(-zone.half_width_m, zone.top_m), self.place(zone.half_width_m, zone.bottom_m)];
            picture.add(Mark::Plate { corners, radius: 0.08 * self.scale.pixels_per_m }, palette::HOVERED);
        }
        let Some(baseline_m) = self.baseline_m else { return };
        let faint = mixed(palette::MUTED, 0.6);
        match self.metric {
            Metric::Climb | Metric::Kick => {
                let [_, y] = self.place(0.0, baseline_m);
                for x in (0..).map(|dash| left + 2.0 * DASH * f64::from(dash)).take_while(|x| *x < right) {
                    picture.line([[x, y], [(x + DASH).min(right), y]], 1.2, faint);
                }
            }
            Metric::Cloud | Metric::Spread => picture.add(self.ring(baseline_m, 1.2), faint),
            Metric::Reach => {}
        }
    }

    fn ring(&self, radius_m: f64, width: f64) -> Mark {
        Mark::Markers {
            marker: Marker::Ring,
            centres: vec![self.place(0.0, 0.0)],
            radius: radius_m * self.scale.pixels_per_m,
            width,
        }
    }

    /// The column's metric, drawn at its size on the wall.
    pub fn draw_gauge(&self, picture: &mut Picture, column: &Column) {
        const ARROW_HEAD: f64 = 14.0;
        let (Some(reach_m), colour) = (reach_m(column, self.metric), column.colour) else { return };
        let ([x, peak_y], foot_y) = (self.place(0.0, reach_m), self.scale.bullseye_y);
        if matches!(self.metric, Metric::Climb | Metric::Reach) {
            let path: Vec<Xy> = column.trial.path().iter().map(|at| self.place(at.x_m, at.y_m)).collect();
            picture.line(path, 1.5, mixed(colour, 0.45));
        }
        match self.metric {
            Metric::Climb => picture.line(self.edges().map(|x| [x, peak_y]), GAUGE_WIDTH, colour),
            Metric::Kick => {
                let neck_y = (peak_y + ARROW_HEAD).min(foot_y);
                picture.line(self.edges().map(|x| [x, peak_y]), GAUGE_WIDTH, colour);
                picture.line([[x, foot_y], [x, neck_y]], GAUGE_WIDTH, colour);
                let wing = ARROW_HEAD / 2.0;
                picture.add(Mark::Polygon(vec![[x, peak_y], [x + wing, neck_y], [x - wing, neck_y]]), colour);
            }
            Metric::Reach => {
                let ends = [-reach_m, reach_m].map(|x_m| self.place(x_m, 0.0));
                picture.line(ends, GAUGE_WIDTH, colour);
                for [x, y] in ends {
                    picture.line([[x, y - INSET], [x, y + INSET]], GAUGE_WIDTH, colour);
                }
            }
            Metric::Cloud | Metric::Spread => picture.add(self.ring(reach_m, GAUGE_WIDTH), colour),
        }
    }

    /// Those of the first so many shots.
    pub fn draw_holes(&self, picture: &mut Picture, column: &Column, shots: usize) {
        let centres = column.holes.iter().take(shots).flatten().map(|hole| self.place(hole.x_m, hole.y_m)).collect();
        picture.add(Mark::Markers { marker: Marker::Dot, centres, radius: HOLE_RADIUS, width: 0.0 }, column.colour);
    }
}

/// This share of a colour, on a card.
fn mixed(colour: Colour, share: f64) -> Colour {
    let mix = |ink: u8, ground: u8| (f64::from(ink) * share + f64::from(ground) * (1.0 - share)).round() as u8;
    let ground = palette::PANEL;
    Colour(mix(colour.0, ground.0), mix(colour.1, ground.1), mix(colour.2, ground.2))
}
