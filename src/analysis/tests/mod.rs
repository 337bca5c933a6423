mod fit;
mod overlay;
mod score;
mod simulation;

use super::*;
use crate::weapon::testing::*;

fn scenario(kit: Kit, distance_m: f64) -> Scenario {
    Scenario::new(kit, Conditions::default(), distance_m)
}
