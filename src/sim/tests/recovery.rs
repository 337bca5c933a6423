use super::*;

fn rig(up_deg: f64, rest: &str) -> Rig {
    Rig::new(weapon(&format!("kick: Ranged(up_deg: {up_deg}), {rest}"), ""))
}

#[test]
fn linear_and_exponential_recovery_start_one_interval_after_the_shot() {
    let mut linear = rig(2.0, "recovery: Linear(deg_per_s: 18)");
    assert_near!(linear.click(0.0).pose(0.1).kick.pitch_deg, 2.0);
    assert_near!(linear.pose(0.2).kick.pitch_deg, 0.2);
    assert_near!(linear.pose(5.0).kick.pitch_deg, 0.0);
    assert_near!(rig(2.0, "recovery: Exponential(rate_per_s: 8)").click(0.0).pose(0.2).kick.pitch_deg, 0.898658);
}

#[test]
fn a_held_trigger_recovers_nothing() {
    assert_near!(rig(1.0, "recovery: Linear(deg_per_s: 1000)").hold(0.0, 2.9).shots[29].aim().pitch_deg, 29.0);
}

#[test]
fn a_spring_peaks_at_the_kick_and_swings_back() {
    let mut rig = rig(1.0, "recovery: Spring(stiffness: 400, damping: 20)");
    rig.click(0.0);
    for (time_s, pitch_deg) in [(0.03, 0.77753), (0.06046, 1.0), (0.2, -0.09067)] {
        assert_near!(rig.pose(time_s).kick.pitch_deg, pitch_deg, 6e-6);
    }
}

#[test]
fn every_damping_obeys_the_equation_of_motion() {
    for damping in [0.0, 20.0, 40.0, 100.0] {
        let mut rig = rig(1.0, &format!("recovery: Spring(stiffness: 400, damping: {damping})"));
        rig.click(0.0);
        let peak = (0..1000).map(|step| rig.gun.pose(f64::from(step) * 1e-4).kick.pitch_deg).fold(0.0, f64::max);
        assert_near!(peak, 1.0, 1e-5);
        // A second shot lands on a moving spring, and the two responses add up.
        let [once, later] = [0.05, 0.15].map(|time_s| rig.gun.pose(time_s).kick.pitch_deg);
        rig.click(0.1);
        let [before, now, after] = [0.1499, 0.15, 0.1501].map(|time_s| rig.gun.pose(time_s).kick.pitch_deg);
        assert_near!(now, once + later);
        assert_near!((before - 2.0 * now + after) / 1e-8, -400.0 * now - damping * (after - before) / 2e-4, 0.01);
    }
}

#[test]
fn pulling_down_is_credited() {
    let end_deg = |rest: &str| {
        let mut rig = rig(1.0, rest);
        rig.at(0.0, Input::Trigger(true)).turn(0.0, 0.0, -6.0, 0.9).at(0.95, Input::Trigger(false));
        assert_near!(rig.pose(1.0 + 1e-8).aim.pitch_deg, 4.0);
        rig.pose(9.0).aim.pitch_deg
    };
    assert_near!(end_deg("recovery: Linear(deg_per_s: 18)"), 0.0);
    assert_near!(end_deg("recovery: Exponential(rate_per_s: 8)"), 0.0);
    assert_near!(end_deg("recovery: Linear(deg_per_s: 18, credit: false)"), -6.0);
    assert_near!(end_deg("recovery: Linear(deg_per_s: 18), camera_follow: 0.45"), -6.0);
}

#[test]
fn without_recovery_the_hand_takes_over_what_the_view_shows() {
    let mut rig = rig(2.0, "camera_follow: 0.45");
    let pose = rig.click(0.0).pose(1.0);
    assert_near!(pose.view.pitch_deg, 0.9);
    assert_near!(pose.aim.pitch_deg, 2.0);
    let second = rig.click(1.0).shots[1].clone();
    assert_near!(second.context.hand.pitch_deg, 0.9);
    assert_eq!(second.discharge.carried, Angles::ZERO);
}

#[test]
fn the_view_rises_smoothly_and_arrives_before_the_next_shot() {
    let mut rig = rig(2.0, "rise_s: 5");
    rig.click(0.0);
    for (time_s, pitch_deg) in [(0.0, 0.0), (0.05, 1.0), (0.1, 2.0)] {
        assert_near!(rig.pose(time_s).view.pitch_deg, pitch_deg);
    }
}

#[test]
fn the_glide_returns_to_the_first_shot_until_the_mouse_moves() {
    let glide = || {
        let mut rig = rig(1.0, "");
        rig.turn(0.0, 3.0, 0.0, 0.0).hold(0.0, 0.95).at(1.0, Input::GlideBack(Seconds(1.0)));
        rig
    };
    assert_near!((glide().pose(3.0).view - Angles::new(3.0, 0.0)).length(), 0.0);
    assert_near!(glide().turn(1.5, 0.1, 0.0, 0.0).pose(3.0).view.pitch_deg, 5.0);
}
