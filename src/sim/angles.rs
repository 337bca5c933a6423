//! Directions, and where they meet the wall.

use std::{
    f64::consts::PI,
    fmt,
    ops::{Add, AddAssign, Mul, Sub},
};

use serde::{Deserialize, Serialize};

use super::lanes::{Lanes, Mask};

/// The aim cannot pitch further than this, up or down.
pub(crate) const PITCH_STOP_DEG: f64 = 89.0;
/// A direction this far from the wall's normal, on either axis, has no position on it.
pub(crate) const OFF_TARGET_DEG: f64 = 85.0;
/// [`tan_deg`] uses its series below this angle.
const TAN_SERIES_LIMIT_RAD: f64 = 0.1;
/// The factor of `f64::to_radians`.
const RAD_PER_DEG: f64 = PI / 180.0;

/// A direction, or a change of one: yaw about the up axis first, then pitch.
pub type Angles = LaneAngles<f64>;

/// [`Angles`] for each of several runs.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "(L, L)", into = "(L, L)", bound(serialize = "L: Clone + Serialize"))]
pub struct LaneAngles<L> {
    /// Degrees to the right.
    pub yaw_deg: L,
    /// Degrees up.
    pub pitch_deg: L,
}

/// A kick sum and its velocity.
pub(super) type Motion<L> = (LaneAngles<L>, LaneAngles<L>);

impl<L> LaneAngles<L> {
    /// From degrees to the right and degrees up.
    #[inline(always)]
    pub const fn new(yaw_deg: L, pitch_deg: L) -> Self {
        Self { yaw_deg, pitch_deg }
    }
}

impl Angles {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);

    /// In each of the lanes that `like` has.
    #[inline(always)]
    pub(crate) fn splat<L: Lanes>(self, like: L) -> LaneAngles<L> {
        LaneAngles::new(like.splat(self.yaw_deg), like.splat(self.pitch_deg))
    }
}

#[expect(private_bounds, reason = "none of these is public")]
impl<L: Lanes> LaneAngles<L> {
    #[inline(always)]
    pub(crate) fn length(self) -> L {
        (self.yaw_deg * self.yaw_deg + self.pitch_deg * self.pitch_deg).sqrt()
    }

    /// Each lane by a factor of its own.
    #[inline(always)]
    pub(crate) fn scaled(self, factor: L) -> Self {
        Self::new(self.yaw_deg * factor, self.pitch_deg * factor)
    }

    #[inline(always)]
    pub(crate) fn select(mask: L::Mask, if_true: Self, if_false: Self) -> Self {
        Self::new(
            L::select(mask, if_true.yaw_deg, if_false.yaw_deg),
            L::select(mask, if_true.pitch_deg, if_false.pitch_deg),
        )
    }

    /// With the yaw taken the short way round.
    #[inline(always)]
    pub(crate) fn wrapped(self) -> Self {
        Self { yaw_deg: self.yaw_deg.map(|yaw_deg| yaw_deg - 360.0 * (yaw_deg / 360.0).round()), ..self }
    }

    /// With the pitch held within [`PITCH_STOP_DEG`].
    #[inline(always)]
    pub(crate) fn stopped(self) -> Self {
        Self { pitch_deg: self.pitch_deg.at_most(PITCH_STOP_DEG).at_least(-PITCH_STOP_DEG), ..self }
    }

    /// Turned clockwise, at the same length.
    #[inline(always)]
    pub(crate) fn turned(self, by_deg: L) -> Self {
        let (sin, cos) = (by_deg * RAD_PER_DEG).libm_sincos();
        Self::new(self.yaw_deg * cos + self.pitch_deg * sin, self.pitch_deg * cos - self.yaw_deg * sin)
    }

    #[inline(always)]
    fn faces_wall(self) -> L::Mask {
        self.yaw_deg.abs().is_below(OFF_TARGET_DEG) & self.pitch_deg.abs().is_below(OFF_TARGET_DEG)
    }
}

impl<L> From<(L, L)> for LaneAngles<L> {
    fn from((yaw_deg, pitch_deg): (L, L)) -> Self {
        Self { yaw_deg, pitch_deg }
    }
}

impl<L> From<LaneAngles<L>> for (L, L) {
    fn from(angles: LaneAngles<L>) -> Self {
        (angles.yaw_deg, angles.pitch_deg)
    }
}

/// A position on the wall, measured from the bullseye.
pub type Point = LanePoint<f64>;

/// A [`Point`] for each of several runs. A lane whose shot is off target holds NaN, which lies in no zone.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LanePoint<L> {
    /// Metres to the right.
    pub x_m: L,
    /// Metres up.
    pub y_m: L,
}

impl<L> LanePoint<L> {
    #[inline(always)]
    pub(crate) const fn new(x_m: L, y_m: L) -> Self {
        Self { x_m, y_m }
    }
}

impl Point {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);

    /// `None` if it is off target.
    pub(crate) fn on_wall(self) -> Option<Self> {
        (!self.x_m.is_nan()).then_some(self)
    }

    #[cfg(test)]
    pub(crate) fn length(self) -> f64 {
        (self.x_m * self.x_m + self.y_m * self.y_m).sqrt()
    }
}

macro_rules! vector_arithmetic {
    ($type:ident as $name:ident, $x:ident, $y:ident) => {
        impl<L: Add<Output = L>> Add for $type<L> {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self::new(self.$x + other.$x, self.$y + other.$y)
            }
        }

        impl<L: Sub<Output = L>> Sub for $type<L> {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self::new(self.$x - other.$x, self.$y - other.$y)
            }
        }

        impl<L: Mul<f64, Output = L>> Mul<f64> for $type<L> {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: f64) -> Self {
                Self::new(self.$x * factor, self.$y * factor)
            }
        }

        impl<L: Copy + Add<Output = L>> AddAssign for $type<L> {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        /// Under the name that users of the crate know.
        impl<L: fmt::Debug> fmt::Debug for $type<L> {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                let mut fields = out.debug_struct(stringify!($name));
                fields.field(stringify!($x), &self.$x).field(stringify!($y), &self.$y).finish()
            }
        }
    };
}
vector_arithmetic!(LaneAngles as Angles, yaw_deg, pitch_deg);
vector_arithmetic!(LanePoint as Point, x_m, y_m);

/// How a direction becomes a position on a wall that faces the shooter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// Where the line of sight meets the wall: `x = d·tan(yaw)`, `y = d·tan(pitch) / cos(yaw)`.
    #[default]
    Ray,
    /// The formula of published recoil charts: `x = d·tan(yaw)`, `y = d·tan(pitch)`.
    PerAxis,
}

impl Projection {
    pub(crate) const ALL: [Self; 2] = [Self::Ray, Self::PerAxis];

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Ray => "ray",
            Self::PerAxis => "per-axis",
        }
    }

    /// The position on a wall `distance_m` away, or `None` for a direction 85° or more off its normal.
    #[inline]
    pub fn project(self, direction: Angles, distance_m: f64) -> Option<Point> {
        self.project_lanes(direction, distance_m).on_wall()
    }

    #[inline(always)]
    pub(crate) fn project_lanes<L: Lanes>(self, mut direction: LaneAngles<L>, distance_m: f64) -> LanePoint<L> {
        if !direction.faces_wall().all() {
            let (wrapped, nowhere) = (direction.wrapped(), Angles::new(f64::NAN, f64::NAN).splat(direction.yaw_deg));
            direction = LaneAngles::select(wrapped.faces_wall(), wrapped, nowhere);
        }
        let across = tan_deg(direction.yaw_deg);
        let up_m = tan_deg(direction.pitch_deg) * distance_m;
        let y_m = match self {
            Self::Ray => up_m * (across * across + 1.0).sqrt(),
            Self::PerAxis => up_m,
        };
        LanePoint::new(across * distance_m, y_m)
    }

    /// The direction that projects to this position.
    pub(crate) fn direction(self, point: Point, distance_m: f64) -> Angles {
        let reach_m = match self {
            Self::Ray => libm::hypot(point.x_m, distance_m),
            Self::PerAxis => distance_m,
        };
        Angles::new(libm::atan2(point.x_m, distance_m).to_degrees(), libm::atan2(point.y_m, reach_m).to_degrees())
    }
}

/// The tangent. Below 0.1 rad, where most shots are, its Taylor series is faster than `libm` and within 4e-16 of it.
#[inline(always)]
pub(crate) fn tan_deg<L: Lanes>(degrees: L) -> L {
    let x = degrees * RAD_PER_DEG;
    let square = x * x;
    let fourth = square * square;
    let low = square * (2.0 / 15.0) + 1.0 / 3.0;
    let high = square * (62.0 / 2835.0) + 17.0 / 315.0 + fourth * (1382.0 / 155_925.0);
    let series = x + x * square * (low + fourth * high);
    let is_wide = x.abs().is_at_least(TAN_SERIES_LIMIT_RAD);
    if is_wide.any() { L::select(is_wide, x.libm_tan(), series) } else { series }
}
