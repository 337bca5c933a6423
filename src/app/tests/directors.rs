//! The demo and lessons borrow the gun. Nothing of theirs may leak into what is the user's, or the other way.

use bevy::prelude::*;

use super::driver::{Driver, tap};
use crate::{
    app::{
        gun::wall::TargetWall,
        signals::Signals,
        state::{Director, Navigate, UserSetup},
        train::Training,
    },
    weapon::{Stance, testing::*},
};

const AKM_CAPTIONS: [&str; 4] = ["Standing 23.2°", "Crouched 20.3°", "Prone 17.4°", "Vertical Grip, standing 16.2°"];
const HERON: &str = r#"(name: "Heron", rpm: 900, magazine: 20, recoil: (kick: Ranged(up_deg: 0.1)))"#;

#[test]
fn the_demo_fires_every_fire_mode_at_its_true_rate_with_the_same_draws() {
    for loadout in ["akm", "m16a4", "m9", "bramble-12"] {
        let mut app = Driver::without_panels(built_in(loadout));
        let setup = app.get::<UserSetup>().clone();
        let sprays = app.send(Navigate::StartDemo).frames(35.0, &[0.03, 0.27]).shown::<TargetWall>().sprays.clone();
        let file = &setup.build.weapon.file;
        assert_eq!(sprays.iter().map(|spray| spray.last.discharge.number).collect::<Vec<_>>(), [file.magazine.0; 4]);
        for spray in &sprays {
            let duration_s = f64::from(file.magazine.0 - 1) * 60.0 / file.rpm.0;
            assert_near!(spray.last.context.time_s - spray.first.context.time_s, duration_s, 1e-9);
        }
        // A choke scales the scatter, and keeps its direction.
        let [first, last] = [0, 3].map(|round| sprays[round].first.discharge.scatter);
        assert_near!(first.yaw_deg.atan2(first.pitch_deg), last.yaw_deg.atan2(last.pitch_deg));
        assert_eq!(**app.get::<State<Director>>(), Director::Player);
        assert_eq!(app.in_hand(), setup.build);
    }
}

#[test]
fn keys_do_not_disturb_the_demo_and_it_gives_the_stance_back() {
    let mut app = Driver::aiming(built_in("akm"));
    app.frame(0.0, tap(KeyCode::KeyZ)).send(Navigate::StartDemo).frames(1.5, &[0.1]);
    app.frame(0.1, [KeyCode::KeyR, KeyCode::Digit1, KeyCode::Space].map(tap).concat());
    assert_eq!(app.frames(20.0, &[0.1]).shots().len(), 120);
    assert_eq!((app.get::<UserSetup>().conditions.stance, app.in_hand()), (Stance::Prone, built_in("akm")));
}

#[test]
fn a_weapon_opened_during_the_demo_spoils_no_caption_and_is_in_hand_afterwards() {
    let mut app = Driver::open("akm");
    app.click("▶ Demo");
    app.run(1.5);
    app.drop_file(&app.write_elsewhere("heron.ron", HERON));
    app.run(19.0);
    for caption in AKM_CAPTIONS {
        app.assert_shows(caption);
    }
    assert_eq!(app.in_hand().id(), "heron");
}

#[test]
fn a_file_saved_during_the_demo_reaches_the_gun_only_afterwards() {
    let mut app = Driver::open("akm");
    app.click("▶ Demo");
    app.run(1.5);
    app.write("weapons/akm.ron", HERON);
    app.wait_until(|app| app.shows("Reloaded Heron"));
    app.run(19.0);
    for caption in AKM_CAPTIONS {
        app.assert_shows(caption);
    }
    assert_eq!(app.in_hand().label(), "Heron");
}

#[test]
fn the_demos_sprays_are_neither_scored_nor_counted_even_when_it_is_cut_short() {
    for seconds in [2.0, 20.0] {
        let mut app = Driver::open("akm");
        app.click("▶ Demo");
        app.run(seconds);
        app.tap(KeyCode::Escape);
        app.click("Train");
        app.run(3.0);
        app.assert_shows("Keep a magazine on the bullseye");
        assert!(!app.shots().is_empty() && app.get::<Training>().kept.is_empty());
        assert!(app.get::<Signals>().by_shot.is_empty());
        assert_eq!(app.read("history.ron"), None);
    }
}

#[test]
fn a_lessons_shots_stay_out_of_signals_and_train() {
    let mut app = Driver::open("akm");
    app.click("Learn");
    app.click("Fire");
    app.run(0.2);
    app.click("Range");
    app.run(2.0);
    assert_eq!(app.shots().len(), 1);
    assert!(app.get::<Signals>().by_shot.is_empty() && app.get::<Signals>().shot_times_s.is_empty());
    assert!(app.get::<Training>().kept.is_empty());

    app.fire_for(0.25);
    assert_eq!((app.get::<Signals>().by_shot.len(), app.get::<Signals>().shot_times_s.len()), (3, 3));
}
