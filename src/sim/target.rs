//! From the muzzle to the wall: projection from the eye, drop, pellets and the figure.

use std::f64::consts::TAU;

use super::{
    Angles, Discharge, LaneAngles, LanePoint, Layer, Layers, Point, Projection,
    kick::between,
    lanes::Lanes,
    rng::{Purpose, Stream},
};
use crate::weapon::{Loadout, loadout::Pellets};

/// Nearer than this, a cloud of pellets gets no smaller.
const MIN_CLOUD_DISTANCE_M: f64 = 5.0;
/// How far from the middle of its cloud the first pellet can land, and the others, as shares of the radius.
const CENTRE_PELLET_REACH: f64 = 0.25;
const RING_PELLET_REACH: (f64, f64) = (0.55, 1.0);

/// A rectangle on the wall that is centred sideways on the bullseye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    pub half_width_m: f64,
    pub bottom_m: f64,
    pub top_m: f64,
}

pub(crate) const FIGURE: Patch = Patch { half_width_m: 0.5, bottom_m: -1.26, top_m: 0.74 };
pub(crate) const BODY: Patch = Patch { half_width_m: 0.27, bottom_m: -0.46, top_m: 0.46 };
pub(crate) const HEAD: Patch = Patch { half_width_m: 0.08, bottom_m: 0.46, top_m: 0.74 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Zone {
    Miss,
    Body,
    Head,
}

impl Zone {
    /// Whether a point is in the body, and whether in the head.
    #[inline(always)]
    pub fn flags<L: Lanes>(point: LanePoint<L>) -> (L::Mask, L::Mask) {
        let (across, up) = (point.x_m.abs(), point.y_m);
        let body = across.is_below(BODY.half_width_m) & up.abs().is_below(BODY.top_m);
        (body, across.is_below(HEAD.half_width_m) & up.is_at_least(HEAD.bottom_m) & up.is_below(HEAD.top_m))
    }

    pub fn of(point: Option<Point>) -> Self {
        let Some(point) = point else { return Self::Miss };
        let (in_body, in_head) = Self::flags(point);
        if in_body {
            Self::Body
        } else if in_head {
            Self::Head
        } else {
            Self::Miss
        }
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Miss => "miss",
            Self::Body => "body",
            Self::Head => "head",
        }
    }
}

/// Where the shooter's eye is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Eye {
    /// The point of the wall straight ahead of it.
    pub facing: Point,
    pub distance_m: f64,
}

impl Eye {
    /// With a level line of sight to the bullseye.
    pub fn level(distance_m: f64) -> Self {
        Self { facing: Point::ZERO, distance_m }
    }

    pub fn project(self, projection: Projection, direction: Angles) -> Option<Point> {
        self.project_lanes(projection, direction).on_wall()
    }

    #[inline(always)]
    fn project_lanes<L: Lanes>(self, projection: Projection, direction: LaneAngles<L>) -> LanePoint<L> {
        let ahead = projection.project_lanes(direction, self.distance_m);
        LanePoint::new(ahead.x_m + self.facing.x_m, ahead.y_m + self.facing.y_m)
    }

    pub fn toward(self, point: Point) -> Angles {
        Projection::Ray.direction(point - self.facing, self.distance_m)
    }

    pub fn bullseye(self) -> Angles {
        self.toward(Point::ZERO)
    }
}

/// All that turns a shot's direction into impacts, for one loadout and one position of the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub eye: Eye,
    pub projection: Projection,
    pub drop_m: f64,
    /// The number of pellets and the radius of their cloud.
    pub cloud: Option<(u32, f64)>,
}

impl Target {
    pub fn new(loadout: &Loadout, layers: Layers, eye: Eye, projection: Projection) -> Self {
        let distance_m = eye.distance_m;
        Self {
            eye,
            projection,
            drop_m: if layers.has(Layer::Drop) { loadout.drop_per_m2 * distance_m * distance_m } else { 0.0 },
            cloud: loadout.pellets.map(|cloud| {
                (cloud.count, cloud.radius_m_at_15m * distance_m.max(MIN_CLOUD_DISTANCE_M) / Pellets::STATED_AT_M)
            }),
        }
    }

    /// Gives `land` the impact of the bullet, or of each pellet.
    #[inline(always)]
    pub fn strike<L: Lanes>(&self, shot: &Discharge<L>, hand: LaneAngles<L>, mut land: impl FnMut(LanePoint<L>)) {
        let mut centre = self.eye.project_lanes(self.projection, shot.bullet(hand));
        centre.y_m = centre.y_m - self.drop_m;
        let Some((count, radius_m)) = self.cloud else { return land(centre) };
        let mut draws = shot.key.stream(Purpose::Pellets, shot.number);
        let ring_turn = draws.uniform();
        for index in 0..count {
            land(centre + pellet(index, count, ring_turn, &mut draws) * radius_m);
        }
    }

    /// One for each pellet. All are `None` if the shot is off target.
    pub fn impacts(&self, shot: &Discharge, hand: Angles) -> Vec<Option<Point>> {
        let mut impacts = Vec::new();
        self.strike(shot, hand, |impact| impacts.push(impact.on_wall()));
        impacts
    }

    /// The direction in which the bullet or pellet that made this impact left.
    pub fn departure(&self, shot: &Discharge, hand: Angles, impact: Option<Point>) -> Angles {
        match impact.filter(|_| self.cloud.is_some()) {
            Some(point) => {
                self.projection.direction(point + Point::new(0.0, self.drop_m) - self.eye.facing, self.eye.distance_m)
            }
            None => shot.bullet(hand),
        }
    }
}

/// The next pellet in a cloud of radius 1. The first is near the middle, and the others are in a ring.
#[inline(always)]
fn pellet<L: Lanes>(index: u32, count: u32, ring_turn: L, draws: &mut Stream<L::Bits>) -> LanePoint<L> {
    let (turns, reach) = match index {
        0 => (draws.uniform(), draws.uniform().sqrt() * CENTRE_PELLET_REACH),
        _ => (ring_turn + f64::from(index) / f64::from(count - 1), between(RING_PELLET_REACH, draws.uniform())),
    };
    let (sin, cos) = (turns * TAU).libm_sincos();
    LanePoint::new(cos * reach, sin * reach)
}
