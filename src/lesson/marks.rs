//! Where a lesson's figures lie on the wall, so that a guess and whatever a text names can be drawn there.

use super::{
    LessonSetup, Quantity, Task,
    quantity::{PICTURED_WALL, nth},
};
use crate::{
    sim::{
        Angles, Point, Projection, tan_deg,
        target::{FIGURE, Patch},
    },
    weapon::units::CM_PER_M,
};

/// A steeper angle is drawn as this one, which still meets the wall.
const STEEPEST_DEG: f64 = 85.0;
/// The band is drawn up to this shot.
const MOST_BAND_SHOTS: u32 = 200;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// A height: a level line through this point.
    Level(Point),
    /// A distance to the side: an upright line through this point.
    Upright(Point),
    /// A centre, and a radius in metres.
    Circle(Point, f64),
    /// A closed outline, whose label goes at its first corner.
    Outline(Vec<Point>),
    /// The place to hit.
    Spot(Point),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Guess,
    Answer,
    /// Something that the text names.
    Named,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WallMark {
    pub shape: Shape,
    pub role: Role,
    pub label: String,
}

impl LessonSetup {
    /// Where a ray meets the wall, by its angles from the bullseye.
    fn meets_wall(&self, angles: Angles) -> Point {
        let eye = self.to_fire().gun(0).eye();
        let Angles { yaw_deg, pitch_deg } = eye.bullseye() + angles;
        let [yaw_deg, pitch_deg] = [yaw_deg, pitch_deg].map(|angle| angle.clamp(-STEEPEST_DEG, STEEPEST_DEG));
        eye.project(Projection::Ray, Angles::new(yaw_deg, pitch_deg)).unwrap_or_default()
    }

    pub(super) fn aim_point(&self) -> Point {
        self.meets_wall(self.angle)
    }

    /// This share of the spread's circle.
    pub(super) fn ring(&self, share: f64) -> Shape {
        let radius_deg = share * nth(&self.scenario(), None, 1).spread_deg;
        let around = (0..48).map(|step| (7.5 * f64::from(step) + 45.0).to_radians().sin_cos());
        Shape::Outline(
            around.map(|(sin, cos)| self.meets_wall(self.angle + Angles::new(cos, sin) * radius_deg)).collect(),
        )
    }

    /// All that the sideways kicks of a magazine can reach.
    pub(super) fn band(&self) -> Shape {
        let scenario = self.scenario();
        let edges = scenario.nominal().band(scenario.loadout.magazine.min(MOST_BAND_SHOTS));
        let rungs = edges.iter().zip(scenario.nominal()).map(|((left_deg, right_deg), shot)| {
            [left_deg, right_deg]
                .map(|yaw_deg| self.meets_wall(self.angle + Angles::new(*yaw_deg, shot.carried.pitch_deg)))
        });
        let rungs: Vec<[Point; 2]> = rungs.collect();
        Shape::Outline(rungs.iter().rev().map(|rung| rung[1]).chain(rungs.iter().map(|rung| rung[0])).collect())
    }
}

/// The outline of a wall that looks this many times as large.
pub(super) fn pictured_wall(times: f64) -> Shape {
    let Patch { half_width_m: side, bottom_m, top_m } = PICTURED_WALL;
    let corners = [(side, top_m), (-side, top_m), (-side, bottom_m), (side, bottom_m)];
    Shape::Outline(corners.map(|(x_m, y_m)| Point::new(x_m, y_m) * times).into())
}

impl Quantity {
    /// How this value of it looks on the wall, if it has a place there.
    pub(super) fn shape(self, setup: &LessonSetup, value: f64) -> Option<Shape> {
        let aim = setup.aim_point();
        let turned = |yaw_deg, pitch_deg| setup.meets_wall(setup.angle + Angles::new(yaw_deg, pitch_deg));
        let level = |y_m| Shape::Level(Point::new(aim.x_m, y_m));
        Some(match self {
            Self::Height | Self::Shortcut | Self::PerAxisHeight => level(value),
            Self::Tangent => level(value * setup.distance_m),
            Self::Shortfall => level(aim.y_m * (1.0 - value / 100.0)),
            Self::Sideways | Self::PitchFirstSideways => Shape::Upright(Point::new(value, aim.y_m)),
            Self::Climb | Self::PitchOfShot(_) | Self::KickAfter(_) => Shape::Level(turned(0.0, value)),
            Self::BandOfShot(shot) | Self::TypicalDriftOfShot(shot) => {
                Shape::Upright(turned(value, nth(&setup.scenario(), None, shot.0).carried.pitch_deg))
            }
            Self::KickLength => Shape::Circle(aim, setup.distance_m * tan_deg(value.abs().min(STEEPEST_DEG))),
            Self::SpreadRadius => Shape::Circle(aim, value.abs()),
            Self::CloudRadius => Shape::Circle(aim, value.abs() / CM_PER_M),
            Self::FigureAngle => {
                let foot_deg = FIGURE.bottom_m.atan2(setup.distance_m).to_degrees();
                let (top_m, side_m) = (setup.meets_wall(Angles::new(0.0, foot_deg + value)).y_m, FIGURE.half_width_m);
                let corners =
                    [(side_m, top_m), (-side_m, top_m), (-side_m, FIGURE.bottom_m), (side_m, FIGURE.bottom_m)];
                Shape::Outline(corners.map(|(x_m, y_m)| Point::new(x_m, y_m)).into())
            }
            Self::InnerShare => setup.ring(0.5),
            Self::ShareWithin(share) => setup.ring(share.0),
            Self::PictureWidth => pictured_wall(value / self.of(setup)),
            Self::Pitch | Self::Yaw | Self::Moa | Self::Milliradians | Self::VerticalFactor | Self::Distance => {
                return None;
            }
        })
    }
}

impl Task {
    /// Where this answer to it lies on the wall.
    pub(super) fn shape(&self, value: f64) -> Option<Shape> {
        match self.aim_for(value).map(|aim| self.setup.meets_wall(aim)) {
            Some(point) if self.quantity == Quantity::Yaw => Some(Shape::Upright(point)),
            Some(point) => Some(Shape::Level(point)),
            None => self.quantity.shape(&self.setup, value),
        }
    }
}
