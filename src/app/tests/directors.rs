//! The demo and lessons borrow the gun. Nothing of theirs may leak into what is the user's, or the other way.

use super::driver::Driver;
use crate::app::{
    signals::Signals,
    state::{Navigate, Tab},
    train::Training,
};

const AKM_CAPTIONS: [&str; 4] = ["23.2°", "20.3°", "17.4°", "16.2°"];
const HERON: &str = r#"(name: "Heron", rpm: 900, magazine: 20, recoil: (kick: Ranged(up_deg: 0.1)))"#;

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
        assert!(!app.demo_walls()[0].sprays.is_empty());
        app.send(Navigate::Tab(Tab::Train)).run(3.0);
        app.click("Free practice");
        app.assert_shows("inside the violet ring");
        assert!(app.get::<Training>().kept.is_empty());
        assert!(app.get::<Signals>().by_shot.is_empty());
        assert_eq!(app.read("history.ron"), None);
    }
}

#[test]
fn a_lessons_shots_stay_out_of_signals_and_train() {
    let mut app = Driver::open("akm");
    app.click("Learn");
    app.click("Shine");
    app.run(0.2);
    app.click("Range");
    app.run(2.0);
    assert_eq!(app.shots().len(), 1);
    assert!(app.get::<Signals>().by_shot.is_empty() && app.get::<Signals>().shot_times_s.is_empty());
    assert!(app.get::<Training>().kept.is_empty());

    app.fire_for(0.25);
    assert_eq!((app.get::<Signals>().by_shot.len(), app.get::<Signals>().shot_times_s.len()), (3, 3));
}
