use super::*;

fn with_modes(modes: &str) -> Rig {
    Rig::new(weapon("kick: Ranged(up_deg: 1)", &format!("reload_s: 1, fire_modes: [{modes}]")))
}

#[test]
fn each_fire_mode_answers_a_held_trigger_in_its_way() {
    assert_eq!(with_modes("Auto").hold(1.0, 1.45).times_ms(), [1000, 1100, 1200, 1300, 1400]);
    assert_eq!(with_modes("Single").hold(1.0, 1.45).times_ms(), [1000]);
    assert_eq!(with_modes("Burst(3)").click(1.0).take(2.0, None).times_ms(), [1000, 1100, 1200]);
    assert_eq!(with_modes("Auto, Single").at(0.0, Input::NextFireMode).hold(1.0, 2.0).times_ms(), [1000]);
}

#[test]
fn an_early_click_is_kept_once() {
    assert_eq!(with_modes("Single").click(0.0).click(0.02).click(0.04).take(1.0, None).times_ms(), [0, 100]);
    assert_eq!(
        with_modes("Burst(2)").click(0.0).click(0.05).click(0.06).take(1.0, None).times_ms(),
        [0, 100, 200, 300]
    );
}

#[test]
fn a_spray_restarts_after_the_reset_time_a_reload_or_a_new_weapon() {
    let mut rig = with_modes("Single");
    rig.click(0.0).click(0.149).click(0.299).at(0.3, Input::Reload).click(1.3);
    rig.at(1.35, Input::Loadout(loaded(case("buildup", &[])))).click(1.41);
    assert_eq!(rig.numbers(), [1, 2, 1, 1, 1]);
    assert_eq!(rig.shots.iter().map(|shot| shot.spray).collect::<Vec<_>>(), [1, 1, 2, 3, 4]);
}

#[test]
fn an_empty_or_reloading_gun_refuses() {
    let mut rig = with_modes("Auto");
    rig.hold(0.0, 5.0).click(6.0).at(7.0, Input::Reload).click(7.5);
    assert_eq!((rig.shots.len(), rig.refused), (30, 2));
    assert_near!(rig.pose(7.5).kick.pitch_deg, 30.0);
    assert_eq!((rig.click(8.0).shots.len(), rig.gun.ammo()), (31, 29));
}

#[test]
fn mouse_motion_is_spread_evenly_over_its_frame() {
    let mut rig = with_modes("Auto");
    rig.at(0.0, Input::Trigger(true)).turn(0.0, 8.0, 0.0, 0.4).take(0.4, None);
    for (shot, yaw_deg) in rig.shots.iter().zip([0.0, 2.0, 4.0, 6.0, 8.0]) {
        assert_near!(shot.context.hand.yaw_deg, yaw_deg);
    }
}

#[test]
fn clearing_starts_afresh_and_keeps_the_numbering() {
    let mut rig = Rig::new(case("radial", &[]));
    let pose = rig.turn(0.0, 5.0, 5.0, 0.0).hold(0.0, 0.5).at(0.5, Input::Reload).at(0.51, Input::Clear).pose(0.51);
    assert_eq!((pose.aim, pose.spread_deg, pose.reload, rig.gun.ammo()), (Angles::ZERO, 0.3, None, 31));
    assert_eq!(rig.click(1.0).shots.last().unwrap().spray, 2);
}

#[test]
fn walking_changes_the_distance_and_the_spread() {
    let mut rig = Rig::new(case("radial", &[]));
    let pose = rig.at(0.0, Input::Walk(1.0, 2.0)).pose(3.0);
    assert_eq!((pose.eye.facing.x_m, pose.eye.distance_m), (3.0, 19.0));
    assert_near!(pose.spread_deg, 0.65);
    assert_eq!(rig.pose(60.0).eye.distance_m, 1.0);
}

#[test]
fn a_spray_of_the_range_is_that_run_of_a_command() {
    let mut rig = Rig::new(case("buildup", &[]));
    rig.hold(0.0, 0.25).hold(2.0, 2.95);
    let run = steady_fire(case("buildup", &[]), Conditions::default(), SprayRng::seeded(1, 2), 10);
    let parts = |shot: &Discharge| (shot.carried, shot.scatter);
    assert_eq!(
        rig.shots[3..].iter().map(|shot| parts(&shot.discharge)).collect::<Vec<_>>(),
        run.iter().map(parts).collect::<Vec<_>>()
    );
}
