use super::*;
use crate::weapon::Stance;

fn band(build: Build, shots: u32) -> Vec<(f64, f64)> {
    SteadyFire::new(Rules::new(&loaded(build), Conditions::default()), SprayRng::mean()).band(shots)
}

fn on_wall(projection: Projection, yaw_deg: f64, pitch_deg: f64, distance_m: f64) -> Point {
    projection.project(Angles::new(yaw_deg, pitch_deg), distance_m).unwrap()
}

#[test]
fn the_buildup_example_holds() {
    let (shots, band) = (nominal(case("buildup", &[]), 30), band(case("buildup", &[]), 30));
    for (shot, pitch_deg, y_m, widest_deg, x_m) in [
        (1, 0.0, 0.0, 0.0, 0.0),
        (2, 1.0, 0.436377, 0.3, 0.130901),
        (7, 3.52, 1.537825, 1.8, 0.785657),
        (30, 21.0, 9.596601, 8.7, 3.825538),
    ] {
        let (pitch, (left, right)) = (shots[shot - 1].carried.pitch_deg, band[shot - 1]);
        assert_near!(pitch, pitch_deg);
        assert_near!(right, widest_deg);
        assert_near!(left, -widest_deg);
        assert_near!(on_wall(Projection::PerAxis, right, pitch, 25.0).x_m, x_m);
        assert_near!(on_wall(Projection::PerAxis, right, pitch, 25.0).y_m, y_m);
    }
}

#[test]
fn crouching_scales_both_axes() {
    let crouched = Conditions { stance: Stance::Crouch, ..Conditions::default() };
    let (low, high) = (
        steady_fire(case("buildup", &[]), crouched, SprayRng::seeded(1, 1), 30)[29],
        random(case("buildup", &[]), 30)[29],
    );
    assert_near!(low.carried.pitch_deg, 18.375);
    assert_near!(low.carried.yaw_deg / high.carried.yaw_deg, 0.875);
}

#[test]
fn each_kick_uses_the_stance_of_its_moment() {
    let mut rig = Rig::new(weapon("kick: Ranged(up_deg: 1)", "stances: (prone: (recoil: 0.5))"));
    rig.at(0.0, Input::Trigger(true)).at(0.15, Input::Stance(Stance::Prone));
    assert_near!(rig.pose(0.35).kick.pitch_deg, 3.0);
}

#[test]
fn a_change_of_stance_keeps_the_aim_on_its_point_of_the_wall() {
    let mut rig = Rig::new(case("buildup", &[]));
    let pose = rig.turn(0.0, 22.5, 15.0, 0.0).at(0.0, Input::Stance(Stance::Prone)).pose(0.0);
    assert_near!(pose.eye.facing.y_m, -1.3);
    assert_near!(pose.eye.project(Projection::Ray, pose.aim).unwrap().y_m, 14.501306 / 2.0);
}

#[test]
fn deviation_turns_a_kick_and_keeps_its_length() {
    let turned = Angles::new(0.0, 1.0).turned(35.0);
    assert_near!(turned.yaw_deg, 0.573576);
    assert_near!(turned.pitch_deg, 0.819152);
    let build = weapon("kick: Ranged(up_deg: 1), deviation_deg: 35", "");
    assert_near!(band(build.clone(), 2)[1].1, 0.573576);
    let shots = random(build, 50_000);
    assert!(shots.iter().all(|shot| (shot.kick.length() - 1.0).abs() < 1e-12));
    // A turn of more than 17.5° to the right is a quarter of ±35°, and sin 17.5° = 0.300706.
    assert_near!(share(&shots, |shot| shot.kick.yaw_deg > 0.300706), 0.25, 0.01);
}

#[test]
fn sideways_kicks_are_uniform_and_fair() {
    let shots = random(case("buildup", &[]), 50_000);
    assert!(shots.iter().all(|shot| (0.1..=0.3).contains(&shot.kick.yaw_deg.abs())));
    assert_near!(share(&shots, |shot| shot.kick.yaw_deg > 0.0), 0.5, 0.01);
    assert_near!(share(&shots, |shot| shot.kick.yaw_deg > 0.25), 0.125, 0.01);
    assert_near!(share(&random(case("radial", &[]), 50_000), |shot| shot.kick.yaw_deg < 0.0), 0.625, 0.01);
}

#[test]
fn a_right_pulling_band_has_no_left_half() {
    let build = weapon("kick: Ranged(up_deg: 1, side_min_deg: 0, side_max_deg: 0.5)", "");
    assert_eq!(band(build.clone(), 5)[4], (0.0, 2.0));
    assert_near!(nominal(build, 5)[4].carried.yaw_deg, 1.0);
}

#[test]
fn a_list_of_keyframes_does_what_then_says() {
    let pitches = |then: &str| -> Vec<f64> {
        let kick = format!("kick: Keyframes(kicks_deg: [(yaw: 0, pitch: 1), (yaw: 0, pitch: 2)], {then})");
        nominal(weapon(&kick, ""), 5).iter().map(|shot| shot.kick.pitch_deg).collect()
    };
    assert_eq!(pitches(""), [1.0, 2.0, 2.0, 2.0, 2.0]);
    assert_eq!(pitches("then: Loop"), [1.0, 2.0, 1.0, 2.0, 1.0]);
    assert_eq!(pitches("then: Stop"), [1.0, 2.0, 0.0, 0.0, 0.0]);
    assert_eq!(pitches("then: Drift(yaw_deg: (0, 0), pitch_deg: (3, 4))"), [1.0, 2.0, 3.5, 3.5, 3.5]);
}

#[test]
fn drift_is_not_turned_and_the_sum_is_limited() {
    let shots = random(case("keyframes", &[]), 2_000);
    assert!(
        shots[5..].iter().all(|shot| shot.kick.yaw_deg.abs() <= 0.25 && (0.5..=0.7).contains(&shot.kick.pitch_deg))
    );
    assert_eq!(shots[29].carried.pitch_deg, 15.0);
    assert_eq!(band(case("keyframes", &[]), 200)[199], (-22.5, 22.5));
}

#[test]
fn the_aim_stops_at_89_degrees_and_comes_back_at_once() {
    let mut rig = Rig::new(case("buildup", &[]));
    assert_near!(rig.turn(0.0, 0.0, 200.0, 0.0).pose(0.0).aim.pitch_deg, 89.0);
    assert_near!(rig.turn(0.0, 0.0, -1.0, 0.0).pose(0.0).aim.pitch_deg, 88.0);
}

#[test]
fn an_angle_becomes_a_distance() {
    for (pitch_deg, distance_m, y_m) in [
        (0.5, 20.0, 0.174537),
        (0.5, 100.0, 0.872687),
        (1.2, 25.0, 0.523675),
        (1.2, 50.0, 1.047351),
        (1.2, 100.0, 2.094701),
    ] {
        assert_near!(on_wall(Projection::Ray, 0.0, pitch_deg, distance_m).y_m, y_m);
    }
    assert!(
        (-900..900)
            .map(|step| f64::from(step) / 100.0)
            .all(|deg| (tan_deg(deg) - deg.to_radians().tan()).abs() < 1e-15)
    );
}

#[test]
fn the_projections_part_at_the_corners() {
    assert_near!(on_wall(Projection::Ray, 22.5, 15.0, 50.0).y_m, 14.501306);
    assert_near!(on_wall(Projection::PerAxis, 22.5, 15.0, 50.0).y_m, 13.397460);
    assert_near!(on_wall(Projection::Ray, 382.5, 15.0, 50.0).y_m, 14.501306);
    for (yaw_deg, pitch_deg) in [(85.0, 0.0), (0.0, -85.0), (180.0, 0.0)] {
        assert_eq!(Projection::Ray.project(Angles::new(yaw_deg, pitch_deg), 25.0), None);
    }
}
