//! Directions, and where they meet the wall.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

/// The aim cannot pitch further than this, up or down.
pub(crate) const PITCH_STOP_DEG: f64 = 89.0;
/// A direction this far from the wall's normal, on either axis, has no position on it.
pub(crate) const OFF_TARGET_DEG: f64 = 85.0;
/// [`tan_deg`] uses its series below this angle.
const TAN_SERIES_LIMIT_RAD: f64 = 0.1;

/// A direction, or a change of one: yaw about the up axis first, then pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "(f64, f64)", into = "(f64, f64)")]
pub struct Angles {
    /// Degrees to the right.
    pub yaw_deg: f64,
    /// Degrees up.
    pub pitch_deg: f64,
}

impl Angles {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);

    /// From degrees to the right and degrees up.
    pub const fn new(yaw_deg: f64, pitch_deg: f64) -> Self {
        Self { yaw_deg, pitch_deg }
    }

    pub(crate) fn length(self) -> f64 {
        (self.yaw_deg * self.yaw_deg + self.pitch_deg * self.pitch_deg).sqrt()
    }

    /// With the yaw taken the short way round.
    pub(crate) fn wrapped(self) -> Self {
        Self { yaw_deg: self.yaw_deg - 360.0 * (self.yaw_deg / 360.0).round(), ..self }
    }

    /// With the pitch held within [`PITCH_STOP_DEG`].
    #[inline]
    pub(crate) fn stopped(self) -> Self {
        Self { pitch_deg: self.pitch_deg.clamp(-PITCH_STOP_DEG, PITCH_STOP_DEG), ..self }
    }

    /// Turned clockwise, at the same length.
    pub(crate) fn turned(self, by_deg: f64) -> Self {
        let (sin, cos) = libm::sincos(by_deg.to_radians());
        Self::new(self.yaw_deg * cos + self.pitch_deg * sin, self.pitch_deg * cos - self.yaw_deg * sin)
    }
}

impl From<(f64, f64)> for Angles {
    fn from((yaw_deg, pitch_deg): (f64, f64)) -> Self {
        Self { yaw_deg, pitch_deg }
    }
}

impl From<Angles> for (f64, f64) {
    fn from(angles: Angles) -> Self {
        (angles.yaw_deg, angles.pitch_deg)
    }
}

/// A position on the wall, measured from the bullseye.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Metres to the right.
    pub x_m: f64,
    /// Metres up.
    pub y_m: f64,
}

impl Point {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);

    pub(crate) const fn new(x_m: f64, y_m: f64) -> Self {
        Self { x_m, y_m }
    }

    #[cfg(test)]
    pub(crate) fn length(self) -> f64 {
        (self.x_m * self.x_m + self.y_m * self.y_m).sqrt()
    }
}

macro_rules! vector_arithmetic {
    ($type:ty, $x:ident, $y:ident) => {
        impl Add for $type {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self::new(self.$x + other.$x, self.$y + other.$y)
            }
        }

        impl Sub for $type {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self::new(self.$x - other.$x, self.$y - other.$y)
            }
        }

        impl Mul<f64> for $type {
            type Output = Self;

            #[inline]
            fn mul(self, factor: f64) -> Self {
                Self::new(self.$x * factor, self.$y * factor)
            }
        }

        impl AddAssign for $type {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
    };
}
vector_arithmetic!(Angles, yaw_deg, pitch_deg);
vector_arithmetic!(Point, x_m, y_m);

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
        let facing = |angles: Angles| angles.yaw_deg.abs() < OFF_TARGET_DEG && angles.pitch_deg.abs() < OFF_TARGET_DEG;
        let direction = if facing(direction) { direction } else { Some(direction.wrapped()).filter(|d| facing(*d))? };
        let across = tan_deg(direction.yaw_deg);
        let up = tan_deg(direction.pitch_deg);
        let stretch = match self {
            Self::Ray => (1.0 + across * across).sqrt(),
            Self::PerAxis => 1.0,
        };
        Some(Point::new(distance_m * across, distance_m * up * stretch))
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
#[inline]
pub(crate) fn tan_deg(degrees: f64) -> f64 {
    let x = degrees.to_radians();
    if x.abs() >= TAN_SERIES_LIMIT_RAD {
        return libm::tan(x);
    }
    let square = x * x;
    let fourth = square * square;
    let low = 1.0 / 3.0 + square * (2.0 / 15.0);
    let high = 17.0 / 315.0 + square * (62.0 / 2835.0) + fourth * (1382.0 / 155_925.0);
    x + x * square * (low + fourth * high)
}
