use super::*;

fn cone(spread: &str) -> Build {
    weapon("kick: Ranged(up_deg: 0)", &format!("spread: ({spread})"))
}

fn target(build: Build, distance_m: f64) -> Target {
    Target::new(&loaded(build), Layers::default(), Eye::level(distance_m), Projection::Ray)
}

#[test]
fn spread_grows_to_its_limit() {
    let shots = nominal(case("radial", &[]), 20);
    for (shot, radius_deg) in [(1, 0.3), (5, 0.7), (12, 1.4), (13, 1.5), (20, 1.5)] {
        assert_near!(shots[shot - 1].spread_deg, radius_deg);
    }
    assert_near!(nominal(cone("aimed: (still: Deg(2), max: Deg(1)), per_shot_deg: 1"), 3)[2].spread_deg, 2.0);
}

#[test]
fn growth_shrinks_from_one_interval_after_the_last_shot() {
    let mut rig = Rig::new(cone("aimed: (still: Deg(1)), per_shot_deg: 2, recovery_deg_per_s: 10"));
    rig.click(0.0);
    for (time_s, radius_deg) in [(0.1, 3.0), (0.2, 2.0), (1.0, 1.0)] {
        assert_near!(rig.pose(time_s).spread_deg, radius_deg);
    }
}

#[test]
fn a_rising_base_acts_at_once_and_a_falling_one_sinks() {
    let mut rig = Rig::new(cone("aimed: (still: Deg(1)), hip: (still: Deg(4)), recovery_deg_per_s: 10"));
    assert_near!(rig.at(0.0, Input::Aimed(false)).pose(0.0).spread_deg, 4.0);
    rig.at(1.0, Input::Aimed(true)).hold(1.0, 1.45);
    for (shot, radius_deg) in rig.shots.iter().zip([4.0, 3.0, 2.0, 1.0, 1.0]) {
        assert_near!(shot.discharge.spread_deg, radius_deg);
    }
}

#[test]
fn the_first_shot_has_its_own_multiplier() {
    let shots = nominal(cone("aimed: (still: Deg(1)), first_shot: 0.4"), 2);
    assert_eq!((shots[0].spread_deg, shots[1].spread_deg), (0.4, 1.0));
}

#[test]
fn a_disk_fills_evenly_and_radial_crowds_the_middle() {
    for (shape, within_half, within_quarter) in [("Disk", 0.25, 0.0625), ("Radial", 0.5, 0.25)] {
        let shots = random(cone(&format!("shape: {shape}, aimed: (still: Deg(2))")), 100_000);
        assert!(shots.iter().all(|shot| shot.scatter.length() <= 2.0));
        assert_near!(share(&shots, |shot| shot.scatter.length() < 1.0), within_half, 0.005);
        assert_near!(share(&shots, |shot| shot.scatter.length() < 0.5), within_quarter, 0.005);
        assert_near!(share(&shots, |shot| shot.scatter.yaw_deg > shot.scatter.pitch_deg.abs()), 0.25, 0.005);
    }
}

#[test]
fn the_pellet_cloud_grows_with_distance_and_narrows_with_a_choke() {
    let radius_m = |build, distance_m| target(build, distance_m).cloud.unwrap().1;
    assert_near!(radius_m(case("buckshot", &[]), 15.0), 0.18);
    assert_near!(radius_m(case("buckshot", &[]), 3.0), 0.06);
    assert_near!(radius_m(fitted(case("buckshot", &[]), "spread_pct: -20"), 15.0), 0.144);
    assert_near!(radius_m(case("buckshot", &["full-choke"]), 15.0), 0.108);
}

#[test]
fn pellets_form_a_centre_and_an_even_ring_turned_at_random() {
    let build = weapon("kick: Ranged(up_deg: 0)", "pellets: (count: 9, radius_cm_at_15m: 100)");
    let target = target(build.clone(), 15.0);
    let cloud = |shot: &Discharge| target.impacts(shot, Angles::ZERO).into_iter().flatten().collect();
    let clouds: Vec<Vec<Point>> = random(build, 20_000).iter().map(cloud).collect();
    for cloud in &clouds {
        assert!(cloud.len() == 9 && cloud[0].length() <= 0.25);
        assert!(cloud[1..].iter().all(|pellet| (0.55..=1.0).contains(&pellet.length())));
        let cosine = |a: Point, b: Point| (a.x_m * b.x_m + a.y_m * b.y_m) / (a.length() * b.length());
        for pair in cloud[1..].windows(2) {
            assert_near!(cosine(pair[0], pair[1]), 0.5_f64.sqrt());
        }
    }
    assert_near!(share(&clouds, |cloud| cloud[1].x_m > 0.0 && cloud[1].y_m > 0.0), 0.25, 0.01);
    assert_near!(share(&clouds, |cloud| cloud[3].length() < 0.775), 0.5, 0.01);
}

#[test]
fn drop_lowers_an_impact() {
    let shot = nominal(case("radial", &[]), 1)[0];
    assert_near!(target(case("radial", &[]), 100.0).impacts(&shot, Angles::ZERO)[0].unwrap().y_m, -0.222949);
}

#[test]
fn only_the_body_and_the_head_count() {
    for (x_m, y_m, zone) in [
        (0.26, -0.45, Zone::Body),
        (0.27, 0.0, Zone::Miss),
        (0.0, 0.46, Zone::Head),
        (-0.08, 0.5, Zone::Miss),
        (0.0, 0.74, Zone::Miss),
        (0.0, -0.46, Zone::Miss),
    ] {
        assert_eq!(Zone::of(Some(Point::new(x_m, y_m))), zone);
    }
}

#[test]
fn damage_falls_off_in_a_line_or_a_step() {
    let damage = loaded(case("radial", &[])).damage.clone().unwrap();
    for (distance_m, expected) in [(8.0, 25.0), (30.0, 21.542857), (90.0, 18.4)] {
        assert_near!(damage.at(distance_m), expected);
    }
    let step = "damage: (near: 25, far: 18.4, falloff_start_m: 20, falloff_end_m: 20)";
    let step = loaded(weapon("kick: Ranged(up_deg: 0)", step)).damage.clone().unwrap();
    assert_eq!((step.at(20.0), step.at(20.1)), (25.0, 18.4));
}

#[test]
fn a_hit_in_the_head_counts_by_its_multiplier() {
    let stated = "damage: (near: 30, far: 10, falloff_start_m: 10, falloff_end_m: 50, head: 2.5)";
    let damage = loaded(weapon("kick: Ranged(up_deg: 0)", stated)).damage.clone().unwrap();
    // Halfway through the falloff a hit does 20: 3 · 20 + 2 · 50.
    assert_near!(damage.of_hit(30.0, true).of(3.0, 2.0), 160.0);
}
