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
