mod bursts;
mod fit;
mod kill;
mod lanes;
mod overlay;
mod score;
mod simulation;

use super::*;
use crate::{sim::Angles, weapon::testing::*};

fn scenario(build: Build, distance_m: f64) -> Scenario {
    Scenario::new(build, Conditions::default(), distance_m)
}
