//! Damage by distance: the block in a weapon file, and the curve that it comes to.

use serde::{Deserialize, Serialize};

use super::{
    defaults,
    units::{Amount, Fraction, Multiplier},
};
use crate::store::{Check, OptionalNumber};

pub(crate) const MAX_DAMAGE_POINTS: usize = 256;
/// Keeps a step on its nearer side where scaling has made 29 m into 28.999….
const SAME_DISTANCE_M: f64 = 1e-9;

/// Either `points`, or `near` and what may follow it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Damage", deny_unknown_fields)]
pub(crate) struct DamageFile {
    pub near: Option<Amount>,
    pub far: Option<Amount>,
    pub falloff_start_m: Option<Amount>,
    pub falloff_end_m: Option<Amount>,
    /// `(metres, damage)`, nearest first.
    pub points: Option<Vec<(Amount, Amount)>>,
    pub head: Option<Multiplier>,
    /// The share of a hit that armour lets through.
    pub through_armour: Option<Fraction>,
}

impl Check for DamageFile {
    fn check(&self) -> Result<(), String> {
        let falloff = [self.near, self.far, self.falloff_start_m, self.falloff_end_m];
        match &self.points {
            Some(_) if falloff.iter().any(Option::is_some) => {
                Err("`points` takes the place of near, far, falloff_start_m and falloff_end_m; keep one or the other"
                    .into())
            }
            Some(points) => check_points(points),
            None => self.check_falloff(),
        }
    }
}

fn check_points(points: &[(Amount, Amount)]) -> Result<(), String> {
    if !(1..=MAX_DAMAGE_POINTS).contains(&points.len()) {
        return Err(format!("`points` must have 1 to {MAX_DAMAGE_POINTS} entries, not {}", points.len()));
    }
    let distances_m: Vec<f64> = points.iter().map(|(distance_m, _)| distance_m.0).collect();
    if let Some([before, after]) = distances_m.windows(2).find(|pair| pair[0] > pair[1]) {
        return Err(format!("`points` are (metres, damage), nearest first, but {after} m comes after {before} m"));
    }
    match distances_m.windows(3).find(|three| three[0] == three[2]) {
        Some(three) => Err(format!("`points` has {} m three times; two make a step", three[0])),
        None => Ok(()),
    }
}

impl DamageFile {
    fn check_falloff(&self) -> Result<(), String> {
        match (self.falloff_start_m, self.falloff_end_m) {
            _ if self.near.is_none() => Err("the field `near` is missing; give it, or `points`".into()),
            (None, None) if self.far.is_some() && self.far != self.near => {
                Err("`far` needs a distance to begin at; add falloff_start_m and falloff_end_m".into())
            }
            (Some(start), Some(end)) if start > end => {
                Err(format!("the range is reversed: falloff_start_m ({}) is above falloff_end_m ({})", start.0, end.0))
            }
            _ => Ok(()),
        }
    }

    /// Either form as `(metres, damage)`, nearest first. Never empty.
    pub fn as_points(&self) -> Vec<(f64, f64)> {
        if let Some(points) = self.points.as_ref().filter(|points| !points.is_empty()) {
            return points.iter().map(|(distance_m, damage)| (distance_m.0, damage.0)).collect();
        }
        let near = self.near.number_or(0.0);
        let start_m = self.falloff_start_m.number_or(0.0);
        vec![(start_m, near), (self.falloff_end_m.number_or(start_m), self.far.number_or(near))]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Damage {
    /// `(metres, damage)`, nearest first. Never empty.
    points: Vec<(f64, f64)>,
    pub head: f64,
    pub through_armour: f64,
}

/// What one bullet or pellet does to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HitDamage {
    pub body: f64,
    pub head: f64,
}

impl HitDamage {
    /// The damage of this many hits in the body and in the head. The counts may be means.
    pub fn of(self, body_hits: f64, head_hits: f64) -> f64 {
        body_hits * self.body + head_hits * self.head
    }
}

impl Damage {
    /// The factors are the attachments': one on the damage, one on the distances.
    pub fn new(file: &DamageFile, damage_factor: f64, range_factor: f64) -> Self {
        let scaled = |(distance_m, damage)| (distance_m * range_factor, damage * damage_factor);
        Self {
            points: file.as_points().into_iter().map(scaled).collect(),
            head: file.head.number_or(defaults::HEAD_MULTIPLIER),
            through_armour: file.through_armour.number_or(defaults::THROUGH_ARMOUR),
        }
    }

    pub fn points(&self) -> &[(f64, f64)] {
        &self.points
    }

    /// At the muzzle.
    pub fn near(&self) -> f64 {
        self.points[0].1
    }

    /// Beyond the last point.
    pub fn far(&self) -> f64 {
        self.points[self.points.len() - 1].1
    }

    /// For one pellet in the body, before armour. A step belongs to its nearer side.
    pub fn at(&self, distance_m: f64) -> f64 {
        let next = self.points.partition_point(|(point_m, _)| point_m + SAME_DISTANCE_M < distance_m);
        let Some(&(end_m, end)) = self.points.get(next) else { return self.far() };
        if next == 0 || distance_m >= end_m {
            return end;
        }
        let (start_m, start) = self.points[next - 1];
        start + (end - start) * ((distance_m - start_m) / (end_m - start_m))
    }

    pub fn of_hit(&self, distance_m: f64, wears_armour: bool) -> HitDamage {
        let body = self.at(distance_m) * if wears_armour { self.through_armour } else { 1.0 };
        HitDamage { body, head: body * self.head }
    }
}
