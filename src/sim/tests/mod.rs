mod counter_strike;
mod games;
mod kick;
mod lanes;
mod motion;
mod properties;
mod recovery;
mod saving;
mod spread;
mod timing;

use super::*;
use crate::weapon::{Build, testing::*, units::Seconds};

/// A gun at 25 m, and all that has come out of it.
struct Rig {
    gun: Gun,
    shots: Vec<Shot>,
    refused: usize,
}

impl Rig {
    fn new(build: Build) -> Self {
        Self { gun: Gun::new(loaded(build), Conditions::default(), 25.0, 1), shots: Vec::new(), refused: 0 }
    }

    fn take(&mut self, time_s: f64, input: Option<&Input>) -> &mut Self {
        let mut collect = |event| match event {
            Event::Shot(shot) => self.shots.push(shot),
            Event::Refused(_) => self.refused += 1,
            _ => {}
        };
        match input {
            Some(input) => self.gun.apply(time_s, input, &mut collect),
            None => self.gun.advance(time_s, &mut collect),
        }
        self
    }

    fn at(&mut self, time_s: f64, input: Input) -> &mut Self {
        self.take(time_s, Some(&input))
    }

    fn hold(&mut self, from_s: f64, to_s: f64) -> &mut Self {
        self.at(from_s, Input::Trigger(true)).at(to_s, Input::Trigger(false))
    }

    fn click(&mut self, time_s: f64) -> &mut Self {
        self.hold(time_s, time_s)
    }

    fn turn(&mut self, time_s: f64, yaw_deg: f64, pitch_deg: f64, over_s: f64) -> &mut Self {
        self.at(time_s, Input::Turn(Angles::new(yaw_deg, pitch_deg), Seconds(over_s)))
    }

    fn pose(&mut self, time_s: f64) -> super::gun::Pose {
        self.take(time_s, None).gun.pose(time_s)
    }

    fn times_ms(&self) -> Vec<i64> {
        self.shots.iter().map(|shot| (shot.context.time_s * 1e3).round() as i64).collect()
    }

    fn numbers(&self) -> Vec<u32> {
        self.shots.iter().map(|shot| shot.discharge.number).collect()
    }
}

fn steady_fire(build: Build, conditions: Conditions, rng: SprayRng, shots: usize) -> Vec<Discharge> {
    SteadyFire::new(Rules::new(&loaded(build), conditions), rng).take(shots).collect()
}

fn nominal(build: Build, shots: usize) -> Vec<Discharge> {
    steady_fire(build, Conditions::default(), SprayRng::mean(), shots)
}

fn random(build: Build, shots: usize) -> Vec<Discharge> {
    steady_fire(build, Conditions::default(), SprayRng::seeded(1, 1), shots)
}

fn share<T>(items: &[T], test: impl Fn(&T) -> bool) -> f64 {
    items.iter().filter(|item| test(item)).count() as f64 / items.len() as f64
}
