//! Drills, from their cards to their results. The AKM fires every 0.1 s and kicks 0.8°, so the perfect pull is 8° a second.

use bevy::prelude::KeyCode;

use super::driver::Driver;
use crate::{
    analysis::history::History,
    app::state::{Controls, Settings, settings::Sensitivity},
    plugin::GunState,
    weapon::testing::assert_near,
};

/// The default sensitivity.
const DEG_PER_COUNT: f64 = 0.033;
/// From a rep's last shot, long enough for the next rep to begin.
const REST_S: f64 = 2.0;

fn in_train(loadout: &str) -> Driver {
    let mut app = Driver::open(loadout);
    app.click("Train");
    app
}

fn fire_pulling(app: &mut Driver, seconds: f64, deg_per_s: f64) {
    app.hold(KeyCode::Space);
    app.pull_mouse(seconds * deg_per_s / DEG_PER_COUNT, seconds);
    app.release(KeyCode::Space);
    app.run(REST_S);
}

fn whole_spray(app: &mut Driver, deg_per_s: f64) {
    for rep in 1..=5 {
        app.assert_shows(&format!("{rep} of 5"));
        fire_pulling(app, 3.0, deg_per_s);
    }
}

fn figures_m(app: &Driver, times_s: [f64; 3]) -> [Option<f64>; 3] {
    let live = app.shown::<GunState>().gun.rep().unwrap();
    times_s.map(|time_s| live.place_m(0, live.began_s + time_s).map(|x_m| (1e6 * x_m).round()))
}

#[test]
fn train_opens_on_the_cards_with_at_most_twelve_controls_and_they_go_at_a_shot() {
    let mut app = in_train("akm");
    for title in ["First ten", "Whole spray", "Bursts", "Transfer", "Strafe", "From memory"] {
        app.assert_shows(title);
    }
    assert!(app.controls_beside_the_screens() <= 12, "{}", app.controls_beside_the_screens());
    app.fire_for(0.1);
    app.assert_hides("First ten");
    app.click("▶ Drills");
    app.assert_shows("First ten");
}

#[test]
fn a_drill_ends_on_a_medal_and_advice_is_held_against_the_last_and_begins_again_by_key() {
    let mut app = in_train("akm");
    app.click("Whole spray");
    assert!(app.get::<Controls>().aiming);
    whole_spray(&mut app, 4.0);
    for text in ["No medal yet", "bronze at 55", "Your first with this weapon", "Too little: 50 % of the right pull"] {
        app.assert_shows(text);
    }
    assert!(!app.get::<Controls>().aiming);
    app.tap(KeyCode::KeyX);
    whole_spray(&mut app, 6.0);
    app.assert_shows("Silver");
    app.assert_shows("Better than last time: up 25 from 50.");
    app.tap(KeyCode::Escape);
    app.assert_shows("best 75");

    app.restart();
    app.click("Train");
    app.assert_shows("best 75 · today 62");
}

#[test]
fn a_double_click_on_a_card_spends_no_rep() {
    let mut app = in_train("akm");
    app.double_click_at(app.place_of("First ten"));
    app.run(0.5);
    assert_eq!((app.get::<Controls>().aiming, app.shots().len()), (true, 0));
    app.take_mouse();
    assert_eq!(app.shots().len(), 1);
}

#[test]
fn a_result_of_an_earlier_release_is_the_last_one() {
    let mut app = Driver::open("akm");
    app.write("settings.ron", r#"(drills: {"heron-5, stand": Control(71.5)})"#);
    app.restart();
    app.click("Train");
    app.click("Whole spray");
    for _ in 0..5 {
        fire_pulling(&mut app, 4.0, 0.0);
    }
    app.assert_shows("Worse than last time: down 72 from 72.");
}

#[test]
fn a_drill_sets_its_own_distance_and_gives_the_users_back() {
    let mut app = in_train("akm");
    for leave in ["Stop the drill", "Range", "Gunsmith"] {
        app.click("First ten");
        app.hold(KeyCode::KeyW);
        fire_pulling(&mut app, 2.0, 8.0);
        app.release(KeyCode::KeyW);
        assert_eq!(app.set_up(), "AKM, standing, 15 m");
        app.tap(KeyCode::Escape);
        app.click(leave);
        assert_eq!(app.set_up(), "AKM, standing, 25 m");
        app.click("Train");
    }
    assert_eq!(app.shots().len(), 30);
    assert!(History::load(&app.folder().join("history.ron")).0.attempts.is_empty());
}

#[test]
fn a_drill_that_the_weapon_cannot_do_says_why_and_one_whose_weapon_changes_is_off() {
    let mut app = in_train("svd");
    app.assert_shows("The SVD is not automatic.");
    app.click("Transfer");
    app.assert_hides("1 of 8");
    app.click("Whole spray");
    app.tap(KeyCode::Digit1);
    app.assert_shows("The drill is off");
}

#[test]
fn todays_routine_leads_from_one_drill_to_the_next_by_enter() {
    let mut app = in_train("akm");
    app.tap(KeyCode::Enter);
    for _ in 0..10 {
        fire_pulling(&mut app, 1.0, 8.0);
    }
    app.assert_shows("Gold");
    app.assert_shows("Next: Whole spray");
    app.tap(KeyCode::Enter);
    app.assert_shows("Keep five whole magazines");
    assert!(app.get::<Controls>().aiming);
}

#[test]
fn a_users_drill_gets_a_card_and_a_broken_one_its_line() {
    let mut app = in_train("akm");
    app.write("drills/mine.ron", r#"(title: "Three shots", aim: "Just three.", reps: [(shots: 3)])"#);
    app.write("drills/bad.ron", "(title: \"Bad\", aim: \"Bad\",\n reps: [(shot: 3)])");
    app.wait_until(|app| app.shows("Three shots") && app.shows("bad.ron:2"));
    app.click("Three shots");
    fire_pulling(&mut app, 1.0, 8.0);
    app.assert_shows("Gold");
    assert_eq!(app.shots().len(), 3);
}

#[test]
fn a_link_carries_a_moving_figure_and_its_score_to_beat() {
    let mut sender = in_train("akm");
    sender.click("Strafe");
    let motion = figures_m(&sender, [0.7, 2.0, 9.0]);
    fire_pulling(&mut sender, 3.0, 8.0);
    assert_ne!(figures_m(&sender, [0.7, 2.0, 9.0]), motion, "each rep has its own");
    sender.tap(KeyCode::Escape);
    sender.click("Share");
    sender.click("Copy");

    let mut app = Driver::open("m9");
    app.paste(&sender.clipboard());
    app.assert_shows("Score to beat");
    assert_eq!(figures_m(&app, [0.7, 2.0, 9.0]), motion);
    app.click("▶ Beat it");
    assert_eq!((app.set_up(), figures_m(&app, [0.7, 2.0, 9.0])), ("AKM, standing, 12 m".into(), motion));
    fire_pulling(&mut app, 3.0, 0.0);
    app.assert_shows("still stands");
    assert_eq!(app.read("history.ron"), None);
}

#[test]
fn the_users_game_is_asked_for_once_and_sets_the_view_the_scale_and_the_weapon() {
    let mut app = in_train("akm");
    app.click("I play…");
    app.click("Apex Legends");
    assert_eq!(app.in_hand().id(), "apex-r-301");
    app.assert_hides("I play");
    // Its 90 is 70 × (1 + 0.01375 × 20) degrees.
    assert_near!(app.get::<Settings>().field_deg.0, 89.25);
    app.click("R-301");
    let groups: Vec<&str> = app.texts().filter(|text| ["APEX LEGENDS", "RECOIL-RANGE"].contains(text)).collect();
    assert_eq!(groups[0], "APEX LEGENDS");
    app.click("Close");

    app.click("Settings");
    app.click("I play Apex Legends");
    app.click("Valorant");
    // The same 0.033° a count, at 0.07° for each unit.
    let Sensitivity::Valorant(number) = app.get::<Settings>().sensitivity else { panic!("the scale has stayed") };
    assert_near!(number.0, 0.471_429);
}
