//! What the mouse and the keys do, and when.

use bevy::{prelude::*, window::WindowFocused};

use super::driver::{Driver, WINDOW, cursor, down_by, key, mouse, tap, typing};
use crate::{
    app::{
        gun::view::ViewSample,
        input::Devices,
        state::{Controls, Focus, Settings, UserSetup},
    },
    platform::{Arrival, Inbox},
    weapon::{Stance, testing::*},
};

#[test]
fn the_frame_rate_changes_no_shot() {
    for (build, rpm, magazine) in [(case("keyframes", &[]), 700.0, 30), (built_in("wren-9"), 1100.0, 36)] {
        let fire =
            |frames_s: &[f64]| Driver::aiming(build.clone()).frame(0.0, [mouse(true)]).frames(2.6, frames_s).holes();
        let holes = fire(&[1.0 / 20.0]);
        assert_eq!(holes.len(), magazine);
        for ((time_s, _), index) in holes.iter().zip(0..) {
            assert_near!(*time_s, f64::from(index) * 60.0 / rpm, 1e-12);
        }
        for frames_s in [&[1.0 / 60.0][..], &[1.0 / 144.0], &[0.001], &[0.003, 0.21, 0.017, 0.09]] {
            assert_eq!(fire(frames_s), holes, "{frames_s:?}");
        }
    }
}

#[test]
fn a_click_inside_one_frame_fires_once_in_that_frame() {
    let mut app = Driver::aiming(built_in("akm"));
    assert_eq!(app.shots().len(), 0, "the click that takes the mouse does not fire");
    assert_eq!(app.frame(0.05, [mouse(true), mouse(false)]).shots().len(), 1);
    assert_eq!(app.frames(1.0, &[0.05]).shots().len(), 1);
}

#[test]
fn a_click_on_a_panel_or_a_dialog_neither_fires_nor_takes_the_mouse() {
    let mut app = Driver::open("akm");
    app.open_drawer();
    app.frame(0.05, [cursor(100.0), mouse(true), mouse(false), mouse(true)]).frames(0.5, &[0.05]);
    app.click("Settings");
    app.click("MOTION");
    assert_eq!((app.shots().len(), app.get::<Controls>().aiming), (0, false));
    assert_eq!(app.frame(0.05, tap(KeyCode::Space)).shots().len(), 1);
}

#[test]
fn typing_neither_fires_nor_moves() {
    let mut app = Driver::without_panels(built_in("akm"));
    app.get::<Focus>().typing = true;
    app.frame(0.05, [KeyCode::Space, KeyCode::KeyW, KeyCode::KeyC].map(|code| key(code, true))).frames(0.5, &[0.05]);
    let setup = app.get::<UserSetup>().clone();
    assert_eq!((app.shots().len(), setup.distance_m, setup.conditions.stance), (0, 25.0, Stance::Stand));
}

#[test]
fn losing_focus_stops_the_fire_and_frees_the_mouse() {
    let mut app = Driver::aiming(built_in("akm"));
    app.frame(0.0, [mouse(true)]).frame(0.25, [WindowFocused { window: WINDOW, focused: false }.into()]);
    assert_eq!((app.frames(1.0, &[0.05]).shots().len(), app.get::<Controls>().aiming), (3, false));
}

#[test]
fn when_a_browser_frees_the_mouse_the_fire_stops_and_one_click_takes_it_back() {
    let mut app = Driver::aiming(built_in("akm"));
    app.frame(0.0, [mouse(true)]).get::<Inbox>().post(Arrival::MouseFreed);
    assert_eq!((app.frames(1.0, &[0.05]).shots().len(), app.get::<Controls>().aiming), (1, false));
    assert!(app.frame(0.05, [mouse(false), mouse(true), mouse(false)]).get::<Controls>().aiming);
    assert_eq!(app.shots().len(), 1);
}

#[test]
fn a_stall_counts_as_one_second() {
    assert_eq!(Driver::aiming(built_in("akm")).frame(0.0, [mouse(true)]).frame(30.0, []).shots().len(), 11);
}

#[test]
fn motion_turns_the_view_in_its_own_frame_and_counts_once() {
    for (doubled, loadout, pitch_deg) in [(false, "akm", -6.6), (true, "akm", -3.3), (true, "akm+scope-4x", -0.825)] {
        let mut app = Driver::aiming(built_in(loadout));
        app.get::<Devices>().pointer.may_have_twins = doubled;
        app.get::<Settings>().reduce_motion = true;
        assert_near!(app.frame(0.02, [50.0; 4].map(down_by)).get::<ViewSample>().view.pitch_deg, pitch_deg);
    }
}

#[test]
fn walking_while_aimed_is_half_of_running_speed() {
    let mut app = Driver::aiming(built_in("akm"));
    assert_near!(app.frame(0.0, [key(KeyCode::KeyW, true)]).frames(2.0, &[0.25]).get::<UserSetup>().distance_m, 21.0);
}

#[test]
fn a_typed_number_follows_the_rule_of_a_sheets_cell() {
    for (typed, distance_m, is_refused) in [("12,5", 12.5, false), ("2,000", 25.0, true), ("1 000", 1000.0, false)] {
        let mut app = Driver::open("akm");
        app.open_drawer();
        app.set_text("Distance", typed);
        assert_eq!(
            (app.get::<UserSetup>().distance_m, app.shows("could be 2000")),
            (distance_m, is_refused),
            "{typed}"
        );
    }
}

#[test]
fn keys_are_named_as_the_users_keyboard_prints_them() {
    let mut app = Driver::open("akm");
    app.hold(KeyCode::ShiftLeft);
    app.frame(0.0, typing(KeyCode::BracketLeft, "{"));
    app.release(KeyCode::ShiftLeft);
    app.click_in_drawer("Controls");
    assert_eq!((app.beside("walk forward")[0], app.beside("wall nearer")[0]), ("W", "["));

    app.frame(0.0, typing(KeyCode::KeyW, "z")).restart();
    app.click_in_drawer("Controls");
    let labels = ["walk forward", "walk left", "prone or stand", "wall further"].map(|action| app.beside(action)[0]);
    assert_eq!(labels, ["Z", "Q", "W", "$"]);
}

#[test]
fn hints_name_the_keys_as_they_are_bound() {
    let mut app = Driver::open("akm");
    app.click_in_drawer("Controls");
    for (old, new) in [("Space", KeyCode::KeyF), ("X", KeyCode::KeyQ), ("W", KeyCode::KeyI), ("R", KeyCode::Digit2)] {
        app.click(old);
        app.tap(new);
    }
    app.assert_shows("1 3 4 5 6 7");
    app.click("left button");
    app.tap(KeyCode::KeyG);
    app.tap(KeyCode::Escape);
    app.assert_shows("hold G to fire");

    app.click("Train");
    app.click("Free practice");
    app.open_drawer();
    app.assert_shows("New attempt (Q)");
    app.click("Edit");
    app.assert_shows("G fires it as it is");
    app.click("Camera");
    app.click("free");
    app.assert_shows("G fires · speed");
    app.assert_shows("I A S D fly");

    app.click("Learn");
    app.click("Ask me");
    app.type_text("9");
    app.click("Predict");
    app.assert_shows("G\u{a0}shines");
    app.assert_hides("Space");
}
