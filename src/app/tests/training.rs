//! Free practice in Train. The AKM fires every 0.1 s and kicks 0.8°, so the perfect pull is 8° a second.

use bevy::prelude::KeyCode;

use super::driver::Driver;
use crate::{
    analysis::history::{Attempt, History},
    app::{state::SetupChange, train::TrainRequest},
    weapon::{
        Stance,
        testing::{assert_near, built_in},
    },
};

/// The default sensitivity.
const DEG_PER_COUNT: f64 = 0.033;
/// Long enough for the aim to recover and the spray to be judged.
const REST_S: f64 = 2.0;

fn practise(app: &mut Driver) {
    app.click("Train");
    app.click("Free practice");
}

fn training() -> Driver {
    let mut app = Driver::open("akm");
    practise(&mut app);
    app.open_drawer();
    app
}

#[test]
fn a_weak_pull_is_not_praised() {
    let mut app = Driver::open("akm");
    app.paste("#akm&distance=100");
    practise(&mut app);
    fire_a_magazine_pulling(&mut app, 0.28 * 8.0);
    app.assert_shows("The pull was off");
}

#[test]
fn what_if_keeps_its_controls_in_place_and_explains_a_single_shot() {
    let mut app = training();
    fire_five_shots(&mut app);
    let before = app.place_of("The same hand and the same luck, with:");
    app.send(TrainRequest::WhatIf(SetupChange::Weapon(built_in("m9").weapon))).run(0.1);
    assert_eq!(app.place_of("The same hand and the same luck, with:"), before);
    app.assert_shows("It fires 1 shot where you fired 5");
}

fn fire_five_shots(app: &mut Driver) {
    app.fire_for(0.45);
    app.run(REST_S);
}

fn fire_a_magazine_pulling(app: &mut Driver, deg_per_s: f64) {
    app.take_mouse();
    app.hold(KeyCode::Space);
    app.pull_mouse(3.0 * deg_per_s / DEG_PER_COUNT, 3.0);
    app.release(KeyCode::Space);
    app.tap(KeyCode::Escape);
    app.run(REST_S);
}

fn stored(app: &Driver) -> Vec<Attempt> {
    let (history, problem) = History::load(&app.folder().join("history.ron"));
    assert_eq!(problem, None);
    history.attempts
}

#[test]
fn a_spray_in_train_is_scored_and_stored() {
    let mut app = training();
    fire_a_magazine_pulling(&mut app, 4.0);
    app.assert_shows("Too little: 50 % of the right pull");
    let [attempt] = &stored(&app)[..] else { panic!("not one attempt: {:?}", stored(&app)) };
    assert_eq!((attempt.loadout.as_str(), attempt.stance, attempt.distance_m.0), ("akm", Stance::Stand, 25.0));
    assert_eq!((attempt.shots, attempt.speed.0), (30, 1.0));
    assert_near!(attempt.score.0, 50.0, 0.01);

    app.restart();
    practise(&mut app);
    app.assert_shows("best 50 · recent 50");
}

#[test]
fn a_spray_of_under_three_shots_is_not_scored() {
    let mut app = training();
    app.fire_for(0.15);
    app.run(REST_S);
    assert_eq!(app.shots().len(), 2);
    app.assert_shows("Too few shots");
    assert_eq!(stored(&app), []);
}

#[test]
fn a_spray_outside_train_can_be_replayed_but_is_not_stored() {
    let mut app = Driver::open("akm");
    fire_five_shots(&mut app);
    practise(&mut app);
    app.open_drawer();
    app.assert_shows("1: AKM, standing");
    app.assert_shows("▶ Watch");
    app.assert_shows("No scores yet with AKM");
    assert_eq!(stored(&app), []);
}

#[test]
fn a_spray_with_unsaved_edits_stays_out_of_the_history() {
    let mut app = Driver::open("akm");
    app.click("Edit");
    app.click("Recoil");
    app.set_number("Upward kick", 0.1);
    practise(&mut app);
    fire_five_shots(&mut app);
    app.assert_shows("This score stays out of the history");
    assert_eq!(stored(&app), []);
}

#[test]
fn a_slow_spray_is_stored_with_its_speed_and_is_never_the_best() {
    let mut app = training();
    app.set_number("Speed", 50.0);
    app.hold(KeyCode::Space);
    app.run(0.9);
    assert_eq!(app.shots().len(), 5);
    app.run(5.1);
    app.release(KeyCode::Space);
    app.run(2.0 * REST_S);

    let attempts: Vec<_> = stored(&app).iter().map(|attempt| (attempt.shots, attempt.speed.0)).collect();
    assert_eq!(attempts, [(30, 0.5)]);
    app.assert_shows("best – · recent 0");
}

#[test]
fn watching_a_spray_fires_nothing_and_stores_nothing() {
    let mut app = training();
    fire_five_shots(&mut app);
    app.click("▶ Watch");
    app.assert_shows("Replay · AKM, standing, 25 m · shot 0");
    app.fire_for(REST_S);
    app.assert_shows("Replay · AKM, standing, 25 m · shot 5");

    app.click("Close");
    app.run(REST_S);
    app.assert_shows("25 / 30");
    assert_eq!((app.shots().len(), stored(&app).len()), (5, 1));
}

#[test]
fn what_if_scores_the_same_hand_with_another_loadout_and_changes_nothing() {
    let mut app = training();
    // The grip takes 30 % off the kick, so this pull is perfect with it.
    fire_a_magazine_pulling(&mut app, 0.7 * 8.0);
    app.pick("Grip", "Vertical Grip");
    assert_eq!(app.beside("score"), ["70", "100"]);

    app.click("▶ Watch the what-if");
    app.assert_shows("Replay · AKM + Vertical Grip, standing, 25 m");
    app.click("Close");
    assert_eq!(app.in_hand(), built_in("akm"));
    assert_eq!(stored(&app).len(), 1);
}

#[test]
fn the_order_of_attachments_does_not_split_the_history() {
    let mut app = Driver::open("akm+vertical-grip+compensator");
    practise(&mut app);
    app.fire_for(0.55);
    app.run(2.0);
    app.assert_shows("recent 0");

    app.click("Range");
    app.toggle_attachment("Vertical Grip");
    app.toggle_attachment("Vertical Grip");
    assert_eq!(app.in_hand().id(), "akm+compensator+vertical-grip");
    practise(&mut app);
    app.assert_shows("recent 0");
}
