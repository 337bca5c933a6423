//! Loops, a ranged climb, burst gaps and the cone that falls tenfold.

use super::*;

const CONE: &str =
    "spread: (aimed: (still: Deg(0.3), moving: Deg(5.3)), per_shot_deg: 0.5, tenfold_s: 0.4, aimed_speed: 1)";
const LEVEL: &str = "kick: Ranged(up_deg: 0)";

#[test]
fn a_list_loops_from_the_entry_that_it_names() {
    let kicks = "[(yaw: 0, pitch: 2), (yaw: 0, pitch: 2), (yaw: 0.5, pitch: 0), (yaw: -0.5, pitch: 0)]";
    let shots = nominal(weapon(&format!("kick: Keyframes(kicks_deg: {kicks}, then: LoopFrom(3))"), ""), 9);
    let yaws: Vec<f64> = shots.iter().map(|shot| shot.carried.yaw_deg).collect();
    assert_eq!(yaws, [0.0, 0.0, 0.0, 0.5, 0.0, 0.5, 0.0, 0.5, 0.0]);
    assert_near!(shots[8].carried.pitch_deg, 4.0);
}

#[test]
fn a_ranged_climb_is_uniform_and_changes_no_other_draw() {
    let build = |up: &str| weapon(&format!("kick: Ranged({up}, side_max_deg: 0.2)"), "");
    let shots = random(build("up_deg: 0.4, up_max_deg: 0.8"), 20_000);
    let mean = |of: &dyn Fn(Angles) -> f64| shots.iter().map(|shot| of(shot.kick)).sum::<f64>() / 20_000.0;
    assert!(shots.iter().all(|shot| (0.4..=0.8).contains(&shot.kick.pitch_deg)));
    assert_near!(mean(&|kick| kick.pitch_deg), 0.6, 0.003);
    assert_near!(mean(&|kick| (kick.pitch_deg - 0.6).powi(2)), 0.013333, 0.0003);
    assert_near!(mean(&|kick| (kick.pitch_deg - 0.6) * (kick.yaw_deg.abs() - 0.1)), 0.0, 0.0002);
    for (ranged, fixed) in shots.iter().zip(random(build("up_deg: 0.4"), 30)) {
        assert_eq!(ranged.kick.yaw_deg, fixed.kick.yaw_deg);
    }
    assert_near!(nominal(build("up_deg: 0.4, up_max_deg: 0.8"), 11)[10].carried.pitch_deg, 6.0);
}

#[test]
fn no_click_beats_the_burst_gap() {
    let build = weapon(LEVEL, "fire_modes: [Burst(3), Single], burst_gap_s: 0.3");
    let expected_ms = [0, 100, 200, 500, 600, 700];
    for second_click_s in [0.05, 0.25, 0.45, 0.5] {
        let mut rig = Rig::new(build.clone());
        assert_eq!(rig.click(0.0).click(second_click_s).take(2.0, None).times_ms(), expected_ms);
        assert_eq!(rig.numbers(), [1, 2, 3, 4, 5, 6]);
    }
    let computed: Vec<i64> = nominal(build.clone(), 6).iter().map(|shot| (shot.time_s * 1e3).round() as i64).collect();
    assert_eq!(computed, expected_ms);
    let mut single = Rig::new(build);
    assert_eq!(single.at(0.0, Input::NextFireMode).click(0.0).click(0.05).take(1.0, None).times_ms(), [0, 100]);
}

#[test]
fn a_tenfold_cone_closes_during_fire_and_adds_to_any_base() {
    for (moving, more_deg) in [(false, 0.0), (true, 5.0)] {
        let shots =
            steady_fire(weapon(LEVEL, CONE), Conditions { moving, ..Conditions::default() }, SprayRng::mean(), 5);
        for (shot, spread_deg) in shots.iter().zip([0.300, 0.581, 0.739, 0.828, 0.878]) {
            assert_near!(shot.spread_deg, spread_deg + more_deg, 0.0005);
        }
    }
    let mut rig = Rig::new(weapon(LEVEL, CONE));
    assert_near!(rig.click(0.0).at(0.1, Input::Moving(true)).pose(0.4).spread_deg, 5.35);
    assert_near!(rig.at(0.8, Input::Moving(false)).pose(0.8).spread_deg, 0.305);
}

#[test]
fn the_band_of_a_spring_sums_every_earlier_kick_however_slowly_it_fades() {
    for damping in [0.0, 0.02, 6.0, 40.0, 55.0] {
        let kick = "kick: LeftRight(up_deg: 0, left_deg: 0.1, right_deg: 0.3), buildup_pct: 1";
        let recovery = format!("recovery: Spring(stiffness: 400, damping: {damping})");
        let loadout = loaded(weapon(&format!("{kick}, {recovery}"), ""));
        let band = SteadyFire::new(Rules::new(&loadout, Conditions::default()), SprayRng::mean()).band(500);
        // What a lone kick of 1° has come to after each interval.
        let lone = "kick: Keyframes(kicks_deg: [(yaw: 1, pitch: 0)], then: Stop)";
        let (mut left, mut right) = (0.0, 0.0);
        for (edges, shot) in band.into_iter().zip(nominal(weapon(&format!("{lone}, {recovery}"), ""), 500)) {
            let (a, b) = (-0.1 * shot.carried.yaw_deg, 0.3 * shot.carried.yaw_deg);
            (left, right) = (left + a.min(b), right + a.max(b));
            assert_near!(edges.0, left);
            assert_near!(edges.1, right);
        }
    }
}

#[test]
fn each_rule_gives_the_same_holes_at_30_and_240_frames_a_second() {
    let ranged = "kick: Ranged(up_deg: 0.4, up_max_deg: 0.8, side_max_deg: 0.2), recovery: Linear(deg_per_s: 3)";
    for build in [built_in("cs-ak-47"), case("games/seeded", &[]), case("games/bursts", &[]), weapon(ranged, CONE)] {
        let holes = |fps: u32| {
            // In thirtieths of a second: a hold, a short pause, taps, a long pause and another hold.
            let pulls = [(3, 17), (24, 33), (36, 37), (40, 41), (47, 48), (105, 120)];
            let mut rig = Rig::new(build.clone());
            for frame in 0..5 * fps {
                let (time_s, length_s) = (f64::from(frame) / f64::from(fps), 1.0 / f64::from(fps));
                let is_held = pulls.iter().any(|(from, to)| (from * fps..to * fps).contains(&(frame * 30)));
                rig.at(time_s, Input::Trigger(is_held)).turn(time_s, 0.2 * length_s, -length_s, length_s).pose(time_s);
            }
            rig.shots.iter().map(|shot| shot.impacts()[0].unwrap()).collect::<Vec<Point>>()
        };
        let (slow, fast) = (holes(30), holes(240));
        assert!(slow.len() >= 15 && slow.len() == fast.len(), "{} and {}", slow.len(), fast.len());
        for (slow, fast) in slow.into_iter().zip(fast) {
            assert_near!((slow - fast).length(), 0.0, 1e-9);
        }
    }
}

/// The fifth, the fifteenth and the last shot of each, as metaflow/apex-recoil measured them: its number, its time in
/// milliseconds, and its yaw and pitch.
#[test]
fn the_apex_patterns_are_within_a_twentieth_of_a_degree_of_the_measured_ones() {
    for (id, measured) in [
        ("r-99", [(5, 222.0, 0.011, 2.732), (15, 777.0, 0.515, 10.509), (30, 1611.0, 0.585, 12.709)]),
        ("r-301", [(5, 296.0, 0.532, 2.499), (15, 1037.0, 0.675, 4.941), (31, 2222.0, 1.663, 6.479)]),
        ("flatline", [(5, 400.0, -1.386, 2.695), (15, 1400.0, -1.498, 4.983), (29, 2800.0, -1.652, 7.83)]),
        ("volt", [(5, 333.0, 0.466, 2.834), (15, 1167.0, -0.383, 8.048), (26, 2083.0, -0.579, 9.394)]),
        ("havoc", [(5, 365.0, 0.763, 3.973), (15, 1276.0, 1.261, 7.273), (36, 3191.0, -1.294, 15.118)]),
        ("re-45", [(5, 307.0, 0.691, 2.508), (15, 1076.0, 3.403, 6.145), (25, 1846.0, 4.968, 8.58)]),
        ("spitfire", [(5, 444.0, -0.546, 1.857), (15, 1555.0, -0.739, 3.747), (55, 6000.0, -0.073, 9.572)]),
        ("car", [(5, 258.0, -0.693, 2.724), (15, 903.0, 0.271, 7.724), (27, 1677.0, -0.378, 9.856)]),
    ] {
        let loadout = loaded(built_in(&format!("apex-{id}")));
        let fire = SteadyFire::new(Rules::new(&loadout, Conditions::default()), SprayRng::seeded(1, 1));
        let shots: Vec<Discharge> = fire.take(loadout.magazine as usize).collect();
        assert_eq!(shots.len(), measured[2].0);
        for (number, time_ms, yaw_deg, pitch_deg) in measured {
            let shot = shots[number - 1];
            assert_near!(1e3 * shot.time_s, time_ms, 2.0);
            assert_near!((shot.bullet(Angles::ZERO) - Angles::new(yaw_deg, pitch_deg)).length(), 0.0, 0.05);
        }
    }
}
