//! The one metric by which a demo's rounds are compared.

use super::LUCK_OF_SPRAY;
use crate::{
    analysis::{Scenario, change_pct, volley::Volley},
    sim::{
        OFF_TARGET_DEG, PatternMode, Point, Target,
        pattern::{Pattern, Summary},
        tan_deg,
    },
    weapon::loadout::Recovery,
};

/// A smaller metric would be written as zero, in degrees and in metres.
const LEAST_DEG: f64 = 0.005;
const LEAST_M: f64 = 0.0005;
/// A smaller change would be written as 0 %.
const LEAST_CHANGE_PCT: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    /// The width of a shot's cloud of pellets.
    Cloud,
    /// From the first shot up to the highest, on the nominal path.
    Climb,
    /// The peak of the first shot's upward kick.
    Kick,
    /// The furthest to one side that any shot could go.
    Reach,
    /// The radius of the first shot's cone.
    Spread,
}

impl Metric {
    pub fn label(self) -> &'static str {
        match self {
            Self::Cloud => "pellet cloud",
            Self::Climb => "climb",
            Self::Kick => "kick",
            Self::Reach => "sideways drift",
            Self::Spread => "spread",
        }
    }

    /// The word in a command's output.
    pub fn id(self) -> &'static str {
        match self {
            Self::Cloud => "cloud",
            Self::Climb => "climb",
            Self::Kick => "kick",
            Self::Reach => "reach",
            Self::Spread => "spread",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Degrees,
    /// On the wall.
    Metres,
}

/// One round, fired with a still hand.
#[derive(Clone)]
pub(crate) struct Trial {
    pub scenario: Scenario,
    pub pattern: Pattern,
    summary: Summary,
}

impl Trial {
    pub fn new(scenario: Scenario, shots: u32) -> Self {
        let pattern = Pattern::of_run(&scenario, 1, shots, PatternMode::Bounds);
        Self { summary: pattern.summary(), pattern, scenario }
    }

    /// `None` where the weapon has no such metric, or it lies off the wall.
    pub fn value(&self, metric: Metric, unit: Unit) -> Option<f64> {
        let (first, distance_m) = (self.pattern.marks.first()?, self.scenario.distance_m);
        let angle_deg = match metric {
            Metric::Cloud => return self.scenario.target().cloud.map(|(_, radius_m)| 2.0 * radius_m),
            Metric::Climb if unit == Unit::Metres => return self.summary.climb_m,
            Metric::Climb => self.summary.climb_deg,
            // Such a kick is a speed, not an angle.
            Metric::Kick if matches!(self.scenario.loadout.recoil.recovery, Recovery::Punch(_)) => return None,
            Metric::Kick => first.kick.pitch_deg,
            Metric::Reach => self.summary.reach_deg,
            Metric::Spread => first.spread_deg,
        };
        match unit {
            Unit::Degrees => Some(angle_deg),
            Unit::Metres => (angle_deg.abs() < OFF_TARGET_DEG).then(|| distance_m * tan_deg(angle_deg)),
        }
    }

    /// Whether a whole spray climbs less than one of its kicks.
    fn recovers(&self) -> bool {
        self.value(Metric::Kick, Unit::Degrees).is_some_and(|kick_deg| self.summary.climb_deg < kick_deg)
    }

    /// The nominal path on the wall.
    pub fn path(&self) -> Vec<Point> {
        self.pattern.marks.iter().filter_map(|mark| mark.spot.wall).collect()
    }

    pub fn duration_s(&self) -> f64 {
        self.summary.duration_s
    }

    /// For each shot, the holes that show this metric.
    pub fn holes(&self, metric: Metric) -> Vec<Vec<Point>> {
        let (shots, target) = (self.pattern.marks.len(), self.scenario.target());
        // A hand that does not pull has no error either.
        let volley = Volley::new(&self.scenario, shots as u32, 0.0);
        let holes_in = |target: Target, (shot, hand)| target.impacts(&shot, hand).into_iter().flatten();
        match metric {
            Metric::Climb | Metric::Kick | Metric::Reach => {
                volley.run(LUCK_OF_SPRAY).map(|shot| holes_in(target, shot).collect()).collect()
            }
            // Each cloud is moved onto the bullseye, so that nothing but its size shows.
            Metric::Cloud => {
                let centred = |shot| {
                    let middle = holes_in(Target { cloud: None, ..target }, shot).next().unwrap_or_default();
                    holes_in(target, shot).map(|hole| hole - middle).collect()
                };
                volley.run(LUCK_OF_SPRAY).map(centred).collect()
            }
            // Later shots have kick in them too, so these are the first shots of as many sprays.
            Metric::Spread => {
                let first_shots = (LUCK_OF_SPRAY..).take(shots).filter_map(|run| volley.run(run).next());
                first_shots.map(|shot| holes_in(Target { drop_m: 0.0, ..target }, shot).collect()).collect()
            }
        }
    }
}

/// A metric, with its value in each round.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Measure {
    pub metric: Metric,
    pub unit: Unit,
    pub values: Vec<f64>,
}

impl Measure {
    /// The most telling metric that differs between the rounds. If none does, the most telling one that they all have.
    pub fn pick(trials: &[Trial]) -> Self {
        use Metric::*;
        let order = if trials.first().is_some_and(Trial::recovers) {
            [Cloud, Kick, Spread, Climb, Reach]
        } else {
            [Cloud, Climb, Reach, Spread, Kick]
        };
        // An angle is the same at every distance.
        let is_one_distance = trials.windows(2).all(|pair| pair[0].scenario.distance_m == pair[1].scenario.distance_m);
        let measure = |metric| {
            let unit = if is_one_distance && metric != Cloud { Unit::Degrees } else { Unit::Metres };
            let values = trials.iter().map(|trial| trial.value(metric, unit)).collect::<Option<_>>()?;
            Some(Self { metric, unit, values })
        };
        let measures: Vec<Self> = order.into_iter().filter_map(measure).collect();
        let in_degrees = || {
            let values = trials.iter().map(|trial| trial.summary.climb_deg).collect();
            Self { metric: Climb, unit: Unit::Degrees, values }
        };
        let differing = || measures.iter().filter(|measure| measure.differs());
        // A change from zero has no percentage.
        let with_percentages = differing().find(|measure| !measure.is_zero(measure.values[0]));
        with_percentages.or(differing().next()).or(measures.first()).cloned().unwrap_or_else(in_degrees)
    }

    fn is_zero(&self, value: f64) -> bool {
        value.abs() < if self.unit == Unit::Degrees { LEAST_DEG } else { LEAST_M }
    }

    /// From the first round to this one, unless the first has nothing to change from.
    pub fn change_pct(&self, round: usize) -> Option<f64> {
        change_pct(self.values[0], self.values[round]).filter(|_| !self.is_zero(self.values[0]))
    }

    /// Whether a reader would see this round's metric differ from the first's.
    pub fn differs_in(&self, round: usize) -> bool {
        match self.change_pct(round) {
            Some(pct) => pct.abs() >= LEAST_CHANGE_PCT,
            None => !self.is_zero(self.values[round]),
        }
    }

    pub fn differs(&self) -> bool {
        self.most_different().is_some()
    }

    /// The round that is furthest from the first, if any differs from it.
    pub fn most_different(&self) -> Option<usize> {
        let gap = |round: &usize| (self.values[*round] - self.values[0]).abs();
        (1..self.values.len()).filter(|round| self.differs_in(*round)).max_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}
