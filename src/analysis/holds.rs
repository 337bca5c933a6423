//! How far a set-up holds a body: what its recoil and spread come to for a shooter who pulls against them.

use super::{Scenario, hits::Trial};
use crate::{store::Bounded, weapon::units::Distance};

/// It holds a body where this share of its first shots hit the body or the head.
pub(crate) const HELD_SHARE: f64 = 0.8;
const FIRST_SHOTS: u32 = 10;
/// The runs at each distance, shared out among a shot's pellets. They give the distance to about 2 %.
const RUNS: u64 = 2_048;
const LEAST_RUNS: u64 = 32;
/// The figure is a property of the set-up, so it does not follow the range's seed.
const SEED: u64 = 1;

/// The shots that count: ten, or a smaller magazine.
pub(crate) fn counted_shots(scenario: &Scenario) -> u32 {
    scenario.loadout.magazine.min(FIRST_SHOTS)
}

fn runs(scenario: &Scenario) -> std::ops::Range<u64> {
    1..1 + (RUNS / u64::from(scenario.loadout.pellet_count())).max(LEAST_RUNS)
}

fn at(scenario: &Scenario, distance_m: u32) -> Scenario {
    Scenario { distance_m: distance_m.into(), seed: SEED, ..scenario.clone() }
}

/// The greatest distance in whole metres, with the scenario's hand. `None` if even the nearest is too far.
pub(crate) fn holds_m(scenario: &Scenario) -> Option<u32> {
    let holds_at = |distance_m| {
        let there = at(scenario, distance_m);
        Trial::new(&there, counted_shots(&there), 1.0).count(runs(&there)).rate(&there) >= HELD_SHARE
    };
    // Every distance has the same luck, so the share only falls as the distance grows.
    let (mut held, mut too_far) = (0, Distance::MAX as u32 + 1);
    while too_far - held > 1 {
        let middle = (held + too_far) / 2;
        *(if holds_at(middle) { &mut held } else { &mut too_far }) = middle;
    }
    (held > 0).then_some(held)
}

/// The radius about the bullseye within which [`HELD_SHARE`] of those shots land at this distance.
pub(crate) fn cone_radius_m(scenario: &Scenario, distance_m: u32) -> f64 {
    let (there, mut misses_m) = (at(scenario, distance_m), Vec::new());
    Trial::new(&there, counted_shots(&there), 1.0)
        .count_watching(runs(&there), |at| misses_m.push(at.x_m.hypot(at.y_m)));
    misses_m.sort_by(f64::total_cmp);
    misses_m.get((HELD_SHARE * misses_m.len() as f64) as usize).copied().unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        analysis::hand::TYPICAL_HAND_ERROR,
        sim::Conditions,
        weapon::{
            Build, Stance,
            testing::{assert_near, built_in, weapon},
        },
    };

    fn scenario(build: Build, stance: Stance, hand_error: f64) -> Scenario {
        Scenario { hand_error, ..Scenario::new(build, Conditions { stance, ..Conditions::default() }, 25.0) }
    }

    #[test]
    fn the_heron_holds_a_body_to_30_m_standing_and_37_m_crouched() {
        for (stance, expected_m) in [(Stance::Stand, 30), (Stance::Crouch, 37)] {
            let held_m = holds_m(&scenario(built_in("heron-5"), stance, TYPICAL_HAND_ERROR)).unwrap();
            assert!(held_m.abs_diff(expected_m) <= 1, "{held_m}");
        }
    }

    #[test]
    fn a_weapon_that_never_misses_holds_to_the_last_metre_and_a_wild_one_nowhere() {
        assert_eq!(holds_m(&scenario(weapon("kick: Ranged(up_deg: 1)", ""), Stance::Stand, 0.0)), Some(2_000));
        let wild = weapon("kick: Ranged(up_deg: 0)", "pellets: (count: 8, radius_cm_at_15m: 2000)");
        assert_eq!(holds_m(&scenario(wild, Stance::Stand, 0.0)), None);
    }

    #[test]
    fn the_cone_takes_in_four_fifths_of_the_shots() {
        // Pellets that fill a disc evenly: four fifths of it lie within √0.8 of its radius, which is 1 m at 15 m.
        let even = weapon("kick: Ranged(up_deg: 0)", "pellets: (count: 8, radius_cm_at_15m: 100)");
        assert_near!(cone_radius_m(&scenario(even, Stance::Stand, 0.0), 15), 0.8_f64.sqrt(), 0.01);
    }
}
