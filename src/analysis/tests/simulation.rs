use super::*;
use crate::{
    analysis::{hits::Trial, volley::Volley},
    sim::{Layers, PatternMode, pattern::Pattern},
};

#[test]
fn the_modes_pick_their_paths() {
    let scenario = scenario(case("buildup", &[]), 25.0);
    let last = |mode| Pattern::of(&scenario, 30, mode, 30).marks[29].spot.angles;
    assert_near!((last(PatternMode::Bounds) - Angles::new(0.0, 21.0)).length(), 0.0);
    assert_near!((last(PatternMode::Edge) - Angles::new(8.7, 21.0)).length(), 0.0);
    let many = Pattern::of(&scenario, 30, PatternMode::Many, 30);
    assert_eq!((many.paths.len(), many.paths[0][29].angles), (30, last(PatternMode::Random)));
    assert_ne!(many.paths[0], many.paths[1]);
}

#[test]
fn the_akm_climbs_23_degrees_and_30_percent_less_with_a_grip() {
    assert_near!(scenario(built_in("akm"), 25.0).summary().climb_deg, 23.2);
    assert_near!(scenario(built_in("akm+vertical-grip"), 25.0).summary().climb_m.unwrap(), 7.28, 0.005);
}

/// The expected rates are from Hitrater (DennisWandschura/hitrater), and good to 0.001.
#[test]
fn hit_rates_agree_with_an_independent_simulator() {
    for (distance_m, rows) in [
        (15.0, [(3, 0.9966, 0.0), (6, 0.9078, 0.0), (10, 0.7724, 0.0)]),
        (30.0, [(2, 0.9399, 0.0), (5, 0.6493, 0.0), (10, 0.4085, 0.0069)]),
        (60.0, [(1, 0.9671, 0.0), (4, 0.3682, 0.0060), (9, 0.1671, 0.0071)]),
    ] {
        let mut scenario = Scenario { projection: Projection::PerAxis, ..scenario(case("radial", &[]), distance_m) };
        scenario.conditions.layers = Layers::without(&[Layer::Drop]);
        let chances = Trial::new(&scenario, 10, 1.0).count_in_parallel(1_000_000, &|_| {}).chances(&scenario);
        for (shot, body, head) in rows {
            assert_near!(chances[shot - 1].body, body, 0.003);
            assert_near!(chances[shot - 1].head, head, 0.001);
        }
    }
}

#[test]
fn compensation_cancels_the_climb_and_holds_over_for_drop() {
    let build = weapon("kick: Ranged(up_deg: 5)", "bullet: (speed_m_s: 100), damage: (near: 10)");
    let scenario = scenario(build, 100.0);
    let rate = |share| Trial::new(&scenario, 30, share).count(1..3).rate(&scenario);
    assert_eq!((rate(1.0), rate(0.0)), (1.0, 0.0));
}

#[test]
fn statistics_match_the_uniform_distribution() {
    let shots = stats::by_shot(&scenario(case("radial", &[]), 25.0), 11, 40_000, 0.0, &|| {});
    // Yaw is uniform from −0.5 to 0.3: its mean is −0.1 and its variance 0.8² / 12.
    let ([second, _], [eleventh, pitch]) = (shots[1], shots[10]);
    assert_near!(second.kick.variance().unwrap(), 0.053333, 0.001);
    assert_near!(second.p10_deg, -0.42, 0.005);
    assert_near!(second.p90_deg, 0.22, 0.005);
    assert_near!(eleventh.aim.mean, -1.0, 0.01);
    assert_near!(eleventh.aim.variance().unwrap(), 0.533333, 0.01);
    assert_near!(pitch.aim.mean, 2.4);
    assert_eq!(stats::Moments::of([1.0, 3.0].into_iter()).variance(), Some(2.0));
}

#[test]
fn the_ranking_changes_one_thing_at_a_time() {
    let base = scenario(built_in("akm"), 25.0);
    let ranked: Vec<_> = ranking::rank(&base, &built_in("akm+vertical-grip+drum").attachments, 30, 1.0).collect();
    let climbs =
        [("as it is", 23.2), ("crouched", 20.3), ("prone", 17.4), ("Vertical Grip", 16.24), ("Drum Magazine", 22.04)];
    for (row, (name, climb_deg)) in ranked.iter().zip(climbs) {
        assert_eq!(row.name, name);
        assert_near!(row.climb_deg, climb_deg);
    }
    assert!(ranked[2].hit_rate > ranked[0].hit_rate);
}

#[test]
fn a_hands_error_is_uniform_on_each_axis_and_lasts_a_run() {
    let build = weapon("kick: Keyframes(kicks_deg: [(yaw: 0.5, pitch: 1)])", "");
    let erring = Scenario { hand_error: 0.2, ..scenario(build, 25.0) };
    // Shot 11 carries 10° of climb, so it is left uniform within ±2°: a variance of 4² / 12, and a tenth beyond 1.6°.
    let [yaw, pitch] = stats::by_shot(&erring, 11, 20_000, 1.0, &|| {})[10];
    assert_near!(pitch.aim.mean, 0.0, 0.03);
    assert_near!(pitch.aim.variance().unwrap(), 1.333333, 0.03);
    assert_near!(pitch.p90_deg, 1.6, 0.03);
    assert_near!(yaw.aim.variance().unwrap(), 0.333333, 0.01);

    let volley = Volley::new(&erring, 11, 1.0);
    let aims = |run| volley.run(run).map(|(shot, hand)| shot.aim(hand)).collect::<Vec<_>>();
    assert_near!((aims(1)[10] - aims(1)[1] * 10.0).length(), 0.0);
    let same_way = (1..=2_000).map(|run| aims(run)[1]).filter(|aim| aim.yaw_deg * aim.pitch_deg > 0.0).count();
    assert!((900..1_100).contains(&same_way), "{same_way}");
}

#[test]
fn a_hands_error_changes_no_other_draw_and_starts_again_with_each_burst() {
    let build = weapon("kick: Ranged(up_deg: 1, side_max_deg: 0.3)", "spread: (aimed: (still: Deg(1)))");
    let steady = Scenario { bursts: Some(Bursts { shots: 3, pause_s: 0.2 }), ..scenario(build, 25.0) };
    let erring = Scenario { hand_error: 0.5, ..steady.clone() };
    let fired = |scenario: &Scenario| Volley::new(scenario, 9, 1.0).run(7).collect::<Vec<_>>();
    for ((shot, hand), (same_shot, steady_hand)) in fired(&erring).into_iter().zip(fired(&steady)) {
        assert_eq!(shot, same_shot);
        assert_eq!(hand == steady_hand, shot.number % 3 == 1);
    }
}
