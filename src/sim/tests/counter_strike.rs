//! Counter-Strike's rule: the seeded table, the punch and the count that falls in a pause.

use super::*;
use crate::weapon::Stance;

const RULE: &str = "recovery: Punch(), count_tenfold_s: 0.5, camera_follow: 0.45";

fn seeded_kicks(fields: &str, shots: usize) -> Vec<Angles> {
    nominal(weapon(&format!("kick: Seeded({fields})"), ""), shots).iter().map(|shot| shot.kick).collect()
}

#[track_caller]
fn assert_polar(kick: Angles, angle_deg: f64, size: f64) {
    assert_near!(kick.yaw_deg.atan2(kick.pitch_deg).to_degrees(), angle_deg, 1e-4);
    assert_near!(kick.length(), size, 1e-4);
}

#[test]
fn a_seed_fixes_a_table_of_64_kicks() {
    let kicks = seeded_kicks("seed: 223, angle_variance_deg: 70, size: 30", 128);
    assert_polar(kicks[0], 27.3303, 22.5);
    assert_polar(kicks[1], -17.8304, 21.6328);
    assert_polar(kicks[2], 5.8008, 22.9554);
    assert_eq!(kicks[..64], kicks[64..]);
    assert_eq!(kicks, seeded_kicks("seed: -223, angle_variance_deg: 70, size: 30", 128));
    let [zero, one] = [0, 1].map(|seed| seeded_kicks(&format!("seed: {seed}, angle_variance_deg: 70, size: 30"), 9));
    assert_eq!(zero, one);
}

#[test]
fn an_unsmoothed_table_holds_its_draws_as_they_come() {
    // The second draw is (−17.8304 − 0.45 · 27.3303) / 0.55 from the middle.
    let kicks = seeded_kicks("seed: 223, angle_deg: 10, angle_variance_deg: 70, size: 30, smooth: false", 2);
    assert_polar(kicks[0], 37.3303, 30.0);
    assert_polar(kicks[1], -44.7801, 30.0);
}

#[test]
fn a_punch_moves_the_aim_in_steps_and_the_view_follows_part_of_it() {
    let mut rig = Rig::new(weapon(&format!("kick: Ranged(up_deg: 30), {RULE}"), ""));
    assert_eq!(rig.click(0.0).pose(0.0).aim, Angles::ZERO);
    // One step: 2 · (30 + 30 · exp(−4.5 / 128)) / 2 / 128.
    assert_near!(rig.pose(1.0 / 128.0).aim.pitch_deg, 0.460653);
    assert_near!(rig.pose(0.1).aim.pitch_deg, 0.908990);
    assert_near!(rig.pose(0.1).view.pitch_deg, 0.45 * 0.908990);
    assert_near!(rig.pose(0.5).aim.pitch_deg, 0.050290);
    assert_near!(rig.pose(1e6).aim.pitch_deg, 0.0);
}

#[test]
fn a_punch_takes_no_account_of_the_hand() {
    let mut rig = Rig::new(weapon("kick: Ranged(up_deg: 30), recovery: Punch()", ""));
    rig.turn(0.0, 0.0, -6.0, 0.9).hold(0.0, 0.95);
    assert_near!(rig.pose(9.0).aim.pitch_deg, -6.0);
}

#[test]
fn a_pause_resumes_part_of_the_way_down_the_pattern() {
    let kick = "kick: Seeded(seed: 4711, angle_variance_deg: 50, size: 26, size_variance: 2)";
    let mut rig = Rig::new(weapon(&format!("{kick}, {RULE}"), ""));
    rig.hold(0.0, 0.55).hold(0.8, 1.35);
    let loadout = rig.gun.loadout();
    let computed: Vec<Discharge> = SteadyFire::new(Rules::new(loadout, Conditions::default()), SprayRng::mean())
        .at_cadence(Cadence::new(loadout, Some(Bursts { shots: 6, pause_s: 0.3 })))
        .take(12)
        .collect();
    for (shot, yaw_deg, pitch_deg) in [
        (2, -0.040, 0.159),
        (4, -0.427, 2.227),
        (6, -0.143, 4.949),
        (7, 0.248, 2.067),
        (8, -0.055, 2.137),
        (10, 0.109, 4.584),
        (12, 0.515, 7.072),
    ] {
        for carried in [rig.shots[shot - 1].discharge.carried, computed[shot - 1].carried] {
            assert_near!(carried.yaw_deg, yaw_deg, 0.001);
            assert_near!(carried.pitch_deg, pitch_deg, 0.001);
        }
    }
}

#[test]
fn the_count_falls_tenfold_and_ends_the_spray_at_a_tenth() {
    // Each entry's pitch is its number.
    let entries: Vec<String> = (1..=12).map(|entry| format!("(yaw: 0, pitch: {entry})")).collect();
    let build = weapon(&format!("kick: Keyframes(kicks_deg: [{}]), count_tenfold_s: 0.5", entries.join(",")), "");
    // Ten shots end at 0.9 s, and the count of 10 starts to fall 0.1 + 1/64 s later.
    let after = |falling_s: f64| {
        let mut rig = Rig::new(build.clone());
        let shot = rig.hold(0.0, 0.95).click(1.015625 + falling_s).shots[10].clone();
        (shot.discharge.kick.pitch_deg, shot.spray)
    };
    let expected = [(11.0, 1), (4.0, 1), (2.0, 1), (1.0, 1), (1.0, 1), (1.0, 2)];
    assert_eq!([-0.001, 0.25, 0.499, 0.501, 0.999, 1.001].map(after), expected);
}

/// The last shots are from a separate program that follows the rule step by step.
#[test]
fn the_eight_weapons_have_their_games_figures() {
    for (id, last_deg, interval_s, slopes, damage, range) in [
        ("cs-ak-47", (3.6189, 10.2863), 0.1, [0.6, 6.41, 4.81, 175.06, 7.8], 36.0, 0.98),
        ("cs-m4a4", (-1.0689, 9.3328), 0.09, [0.6, 4.9, 4.1, 137.88, 7.0], 33.0, 0.97),
        ("cs-m4a1-s", (2.9262, 6.0226), 0.1, [0.5, 4.9, 4.1, 122.0, 7.0], 38.0, 0.94),
        ("cs-galil", (3.7154, 6.4767), 0.09, [0.6, 8.77, 6.58, 123.56, 7.0], 30.0, 0.98),
        ("cs-famas", (-3.0694, 6.3674), 0.09, [0.6, 7.59, 5.5, 99.34, 6.05], 30.0, 0.96),
        ("cs-mp9", (2.5888, 10.8234), 0.07, [0.6, 9.0, 8.0, 29.04, 3.7], 26.0, 0.87),
        ("cs-mac-10", (0.3494, 7.5618), 0.075, [0.6, 13.3, 9.98, 13.99, 4.76], 29.0, 0.8),
        ("cs-p90", (-2.8493, 7.2147), 0.07, [1.0, 13.65, 10.24, 31.0, 2.85], 26.0, 0.86),
    ] {
        let loadout = loaded(built_in(id));
        assert_near!(loadout.interval_s, interval_s, 1e-9);
        let crouched = Conditions { stance: Stance::Crouch, ..Conditions::default() };
        let last =
            steady_fire(built_in(id), crouched, SprayRng::seeded(1, 1), loadout.magazine as usize).pop().unwrap();
        assert_near!((last.carried - Angles::new(last_deg.0, last_deg.1)).length(), 0.0, 1e-4);

        let [spread, stand, crouch, moving, fire] = slopes;
        let degrees = |slope: f64| (slope / 1000.0).atan().to_degrees();
        // The game's penalty for moving starts above the speed of a crouched walk.
        for (stance, own, moving) in [(Stance::Stand, stand, moving), (Stance::Crouch, crouch, 0.0)] {
            let cone = loadout.spread.cone(stance, true);
            assert_near!(cone.still_deg, degrees(spread + own), 1e-4);
            assert_near!(cone.moving_deg, degrees(spread + own + moving), 1e-4);
            assert_near!(cone.per_shot_deg, degrees(fire), 1e-4);
        }
        assert_near!(loadout.damage.as_ref().unwrap().at(38.1), damage * range * range * range, 1e-3);
        assert!(!loadout.has_sights && !loadout.allows(Stance::Prone) && loadout.recoil.camera_follow == 0.45);
    }
}

#[test]
fn a_weapon_without_prone_is_fired_crouched_and_keeps_its_aim_on_the_wall() {
    let mut rig = Rig::new(built_in("akm"));
    rig.at(0.0, Input::Stance(Stance::Prone)).at(0.0, Input::Loadout(loaded(built_in("cs-ak-47"))));
    assert_eq!((rig.gun.conditions().stance, rig.gun.conditions().aimed), (Stance::Crouch, false));
    let pose = rig.pose(1.0);
    assert_near!((pose.aim - pose.eye.bullseye()).length(), 0.0);
    let pose = rig.at(1.0, Input::Loadout(loaded(built_in("akm")))).pose(1.0);
    assert_eq!((rig.gun.conditions().stance, rig.gun.conditions().aimed), (Stance::Prone, true));
    assert_near!((pose.aim - pose.eye.bullseye()).length(), 0.0);
}

#[test]
fn with_recovery_off_a_punch_draws_its_pattern_and_stays_there() {
    let mut rig = Rig::new(built_in("cs-ak-47"));
    rig.at(0.0, Input::Layers(Layers::without(&[Layer::Recovery]))).hold(0.0, 3.0);
    assert_near!(rig.shots[29].discharge.carried.pitch_deg, 10.2863, 1e-4);
    assert_eq!(rig.pose(3.5).aim, rig.pose(60.0).aim);
    assert!(rig.pose(60.0).aim.pitch_deg > 9.0);
}
