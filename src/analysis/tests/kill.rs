//! The rule for a kill.

use proptest::prelude::*;

use super::*;
use crate::analysis::{
    kill::{Duel, Ideal, Opponent, T100},
    study::{Study, Tactics},
};

fn t100(scenario: &Scenario, compensation: f64) -> T100 {
    let duel = Duel::new(scenario, compensation, Opponent::USUAL).unwrap();
    duel.t100(&duel.count(1..2_001), scenario.loadout.magazine)
}

fn expected_s(scenario: &Scenario, compensation: f64, opponent: Opponent) -> Option<f64> {
    let duel = Duel::new(scenario, compensation, opponent)?;
    duel.expected(&duel.count(1..20_001)).map(|expected| expected.time_s)
}

fn in_bursts(scenario: &Scenario, shots: u32, pause_s: f64) -> Scenario {
    Scenario { bursts: Some(Bursts { shots, pause_s }), ..scenario.clone() }
}

/// A 600 rpm weapon that never misses.
fn laser(fields: &str) -> Scenario {
    scenario(parsed(&format!("(name: \"Laser\", rpm: 600, recoil: (kick: Ranged(up_deg: 0)), {fields})")), 25.0)
}

#[test]
fn the_ideal_time_to_kill_counts_pellets() {
    let ideal = Ideal::of(&scenario(case("radial", &[]), 30.0), Opponent::USUAL).unwrap();
    assert_eq!(ideal.shots, 5.0);
    assert_near!(ideal.time_s, 0.266667);
    let shotgun = scenario(case("buckshot", &[]), 15.0);
    assert_eq!(Ideal::of(&shotgun, Opponent::USUAL), Some(Ideal { shots: 1.0, time_s: 0.0 }));
    assert_eq!(t100(&shotgun, 1.0), T100 { finished: 1.0, median_s: Some(0.0), mean_s: Some(0.0) });
    assert_eq!(Ideal::of(&scenario(case("buildup", &[]), 30.0), Opponent::USUAL), None);
}

#[test]
fn damage_stays_through_a_reload_which_is_never_quicker_than_a_shot() {
    // Five shots from magazines of two: three intervals of 0.1 s would be 0.4 s without the two reloads.
    for (reload_s, time_s) in [(2.0, 0.1 + 2.0 + 0.1 + 2.0), (0.01, 0.4)] {
        let laser = laser(&format!("magazine: 2, reload_s: {reload_s}, damage: (near: 20)"));
        assert_near!(Ideal::of(&laser, Opponent::USUAL).unwrap().time_s, time_s);
        assert_near!(expected_s(&laser, 1.0, Opponent::USUAL).unwrap(), time_s);
        assert_eq!(t100(&laser, 1.0), T100::default());
    }
}

#[test]
fn a_run_stops_after_fifty_magazines() {
    let single = |damage: f64| laser(&format!("magazine: 1, reload_s: 1, damage: (near: {damage})"));
    assert_near!(expected_s(&single(2.0), 1.0, Opponent::USUAL).unwrap(), 49.0);
    assert_eq!(expected_s(&single(1.99), 1.0, Opponent::USUAL), None);
    assert_near!(Ideal::of(&single(1.99), Opponent::USUAL).unwrap().time_s, 50.0);
}

#[test]
fn runs_that_stop_count_for_their_time_and_more_than_one_in_a_hundred_is_no_kill() {
    // Only a headshot does enough, so a run stops with the chance (1 − p)⁵⁰: 0.5 % at 0.1, and 1.5 % at 0.08.
    let single = laser("magazine: 1, reload_s: 1, damage: (near: 1, head: 100)");
    let at_share = |head_share| expected_s(&single, 1.0, Opponent { head_share, ..Opponent::USUAL });
    // The mean of the reloads, at most 49, is the sum of 0.9ᵏ for k from 1 to 49.
    assert_near!(at_share(0.1).unwrap(), 9.0 * (1.0 - 0.9_f64.powi(49)), 0.2);
    assert_eq!(at_share(0.08), None);
}

#[test]
fn headshots_give_the_mean_over_the_mixes_and_not_the_time_at_the_mean_damage() {
    let opponent = Opponent { head_share: 0.2, ..Opponent::USUAL };
    // A headshot kills, and otherwise the second shot does, 0.2 s later.
    let ideal = Ideal::of(&scenario(built_in("desert-eagle"), 20.0), opponent).unwrap();
    assert_near!(ideal.time_s, 0.16);
    assert_near!(ideal.shots, 1.8);
    // 30 in the body and 60 in the head. Two shots kill with 0.2², and four are needed with 0.8³.
    let rifle = laser("magazine: 30, damage: (near: 30, head: 2)");
    let time_s = 0.04 * 0.1 + (1.0 - 0.04 - 0.512) * 0.2 + 0.512 * 0.3;
    assert_near!(Ideal::of(&rifle, opponent).unwrap().time_s, time_s);
    assert_near!(expected_s(&rifle, 1.0, opponent).unwrap(), time_s, 0.002);
}

#[test]
fn armour_takes_its_share_in_head_and_body_unless_it_is_off() {
    let mut ak = scenario(built_in("cs-ak-47"), 1.0);
    assert_near!(ak.hit_damage().unwrap().head, 111.4, 0.1);
    assert_near!(scenario(built_in("cs-m4a4"), 1.0).hit_damage().unwrap().head, 92.2, 0.1);
    ak.conditions.no_armour = true;
    assert_near!(ak.hit_damage().unwrap().head, 143.8, 0.1);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn without_a_miss_the_simulated_kill_is_the_ideal(
        magazine in 1..12_u32,
        pellets in 1..4_u32,
        damage in 8.0..60.0_f64,
        head in 0.0..4.0_f64,
        head_share in prop::sample::select(&[0.0, 0.3][..]),
    ) {
        let cloud = format!("pellets: (count: {}, radius_cm_at_15m: 1)", pellets + 1);
        let laser = laser(&format!("magazine: {magazine}, reload_s: 1.5, {cloud}, damage: (near: {damage}, head: {head})"));
        let opponent = Opponent { health: 150.0, head_share };
        let duel = Duel::new(&laser, 1.0, opponent).unwrap();
        let expected = duel.expected(&duel.count(1..4_001)).unwrap();
        assert_near!(expected.time_s, Ideal::of(&laser, opponent).unwrap().time_s, 4.0 * expected.error_s + 0.002);
    }
}

#[test]
fn a_burst_starts_from_what_its_pause_has_recovered() {
    // At 25 m only shots 1 and 2 of a spray are on the body, so five hits need a third burst.
    let build = weapon("kick: Ranged(up_deg: 1), recovery: Linear(deg_per_s: 5)", "damage: (near: 20)");
    let scenario = scenario(build, 25.0);
    assert_eq!(t100(&scenario, 0.0), T100::default());
    assert_near!(t100(&in_bursts(&scenario, 2, 0.5), 0.0).mean_s.unwrap(), 1.2);
    assert_eq!(t100(&in_bursts(&scenario, 2, 0.0), 0.0), T100::default());
    let mut study = Study::new(scenario, 30, Tactics { compensation: 0.0, pause_s: 0.5, opponent: Opponent::USUAL });
    study.refine(300);
    assert_eq!(study.best_burst().unwrap().0, 2);
}

#[test]
fn taps_at_the_full_rate_climb_as_a_held_trigger_does() {
    let build = weapon("kick: Ranged(up_deg: 1.5), recovery: Linear(deg_per_s: 2)", "damage: (near: 25)");
    let taps = in_bursts(&scenario(build, 25.0), 1, 0.1);
    assert_eq!(t100(&taps, 0.0), T100::default());
    assert_near!(t100(&taps, 1.0).mean_s.unwrap(), 0.3);
}

#[test]
fn a_burst_gap_counts_toward_the_time_to_kill() {
    // Five shots kill: 0, 0.1 and 0.2 s, then 0.55 and 0.65 s.
    let build = weapon("kick: Ranged(up_deg: 0.1)", "fire_modes: [Burst(3)], burst_gap_s: 0.35, damage: (near: 20)");
    let scenario = scenario(build, 25.0);
    assert_near!(Ideal::of(&scenario, Opponent::USUAL).unwrap().time_s, 0.65);
    assert_near!(t100(&scenario, 1.0).mean_s.unwrap(), 0.65);
    assert_near!(t100(&in_bursts(&scenario, 3, 0.1), 1.0).mean_s.unwrap(), 0.65);
    assert_near!(t100(&in_bursts(&scenario, 3, 0.5), 1.0).mean_s.unwrap(), 0.8);
}
