//! The computed pattern: aim points without spread or drop, and the band around them.

use super::{Angles, Eye, OFF_TARGET_DEG, PatternMode, Point, Projection, SprayRng, SteadyFire, tan_deg};

/// How many paths the mode `many` draws unless told otherwise.
pub(crate) const MANY_PATHS: u32 = 30;

/// A direction from the bullseye, and where it meets the wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub angles: Angles,
    pub wall: Option<Point>,
}

/// Turns directions into spots.
#[derive(Clone, Copy)]
pub(crate) struct Projector {
    eye: Eye,
    projection: Projection,
    bullseye: Angles,
}

impl Projector {
    pub fn new(eye: Eye, projection: Projection) -> Self {
        Self { eye, projection, bullseye: eye.bullseye() }
    }

    pub fn spot(&self, direction: Angles) -> Spot {
        Spot { angles: direction - self.bullseye, wall: self.eye.project(self.projection, direction) }
    }
}

/// One shot of a pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub shot: u32,
    pub time_s: f64,
    /// The hand plus the kick.
    pub aim: Angles,
    pub spot: Spot,
    /// The band's edges at this shot's pitch.
    pub left: Spot,
    pub right: Spot,
    /// This shot's own kick.
    pub kick: Angles,
    pub multiplier: f64,
    pub spread_deg: f64,
    pub spread_m: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pattern {
    /// The path that the mode picks; for `many`, the nominal one.
    pub marks: Vec<Mark>,
    /// The thin lines of `many`.
    pub paths: Vec<Vec<Spot>>,
}

/// A pattern's size, from its first shot to its last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Summary {
    pub climb_deg: f64,
    pub climb_m: Option<f64>,
    pub drift_deg: f64,
    pub drift_m: Option<f64>,
    /// The furthest to one side that any shot could go.
    pub reach_deg: f64,
    pub duration_s: f64,
}

impl Pattern {
    /// Fires `shots` ahead. Only `random` uses the draws of `steady_fire`; the other modes take their means.
    pub fn trace(steady_fire: &SteadyFire, projector: Projector, shots: u32, mode: PatternMode) -> Self {
        let path =
            if mode == PatternMode::Random { steady_fire.clone() } else { steady_fire.with_rng(SprayRng::mean()) };
        let marks = path.zip(steady_fire.band(shots)).map(|(shot, (left_deg, right_deg))| {
            let aim = shot.aim(steady_fire.hand);
            let edge = |yaw_deg| projector.spot(Angles::new(steady_fire.hand.yaw_deg + yaw_deg, aim.pitch_deg));
            Mark {
                shot: shot.number,
                time_s: shot.time_s,
                aim,
                spot: if mode == PatternMode::Edge { edge(right_deg) } else { projector.spot(aim) },
                left: edge(left_deg),
                right: edge(right_deg),
                kick: shot.kick,
                multiplier: shot.multiplier,
                spread_deg: shot.spread_deg,
                spread_m: (shot.spread_deg < OFF_TARGET_DEG)
                    .then(|| projector.eye.distance_m * tan_deg(shot.spread_deg)),
            }
        });
        Self { marks: marks.collect(), paths: Vec::new() }
    }

    pub fn add_paths(
        &mut self,
        steady_fire: &SteadyFire,
        projector: Projector,
        shots: u32,
        rngs: impl Iterator<Item = SprayRng>,
    ) {
        let path = |rng| {
            steady_fire
                .with_rng(rng)
                .take(shots as usize)
                .map(|shot| projector.spot(shot.aim(steady_fire.hand)))
                .collect()
        };
        self.paths.extend(rngs.map(path));
    }

    /// The climb is to the highest shot, and the drift to the one furthest to a side.
    pub fn summary(&self) -> Summary {
        let (Some(first), Some(last)) = (self.marks.first(), self.marks.last()) else { return Summary::default() };
        let furthest = |size: fn(Angles) -> f64| {
            let size = |spot: &Spot| size(spot.angles - first.spot.angles);
            let spot = self.marks.iter().map(|mark| mark.spot).max_by(|a, b| size(a).total_cmp(&size(b)));
            let spot = spot.unwrap_or(first.spot);
            (spot.angles - first.spot.angles, spot.wall.zip(first.spot.wall).map(|(to, from)| to - from))
        };
        let highest = furthest(|angles| angles.pitch_deg);
        let widest = furthest(|angles| angles.yaw_deg.abs());
        let edges = self.marks.iter().flat_map(|mark| [mark.left, mark.right]);
        Summary {
            climb_deg: highest.0.pitch_deg,
            climb_m: highest.1.map(|point| point.y_m),
            drift_deg: widest.0.yaw_deg,
            drift_m: widest.1.map(|point| point.x_m),
            reach_deg: edges.map(|edge| (edge.angles - first.spot.angles).yaw_deg.abs()).fold(0.0, f64::max),
            duration_s: last.time_s - first.time_s,
        }
    }
}
