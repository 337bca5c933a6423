//! Dialogs are one stack, and the range reports only what has happened.

use bevy::prelude::*;

use super::driver::{Driver, WINDOW, cursor, mouse};
use crate::{
    app::state::{Action, Bindings, Controls, Settings},
    platform::{Arrival, Inbox},
    plugin::GunPose,
    weapon::testing::*,
};

/// Clear of every dialog and bar.
const OUTSIDE: Vec2 = Vec2::new(60.0, 300.0);

#[test]
fn a_press_outside_closes_only_the_top_dialog_and_does_nothing_else() {
    for mut app in [Driver::open("akm"), Driver::on_a_phone("akm")] {
        app.tap(KeyCode::F1);
        app.click("right button");
        for (top, then) in [("Press a key", "Controls"), ("Controls", "Attachments")] {
            app.assert_shows(top);
            app.click_at(OUTSIDE);
            app.assert_hides(top);
            app.assert_shows(then);
        }
        assert_eq!(app.get::<Settings>().bindings, Bindings::default());
        assert!(!app.get::<Controls>().aiming && app.shots().is_empty());
    }
}

#[test]
fn a_key_or_the_left_button_can_be_bound_and_escape_binds_nothing() {
    let mut app = Driver::open("akm");
    app.tap(KeyCode::F1);
    for key in [KeyCode::Escape, KeyCode::KeyF] {
        app.click("R");
        app.tap(key);
    }
    app.click("right button");
    app.click("Use the left button");
    let bindings = &app.get::<Settings>().bindings;
    assert_eq!(bindings.buttons(Action::Reload), [KeyCode::KeyF.into()]);
    assert_eq!(bindings.action(&MouseButton::Left.into()), Some(Action::Aim));
}

#[test]
fn a_dialog_frees_the_mouse() {
    let mut app = Driver::open("akm");
    app.take_mouse();
    app.tap(KeyCode::F1);
    assert!(!app.get::<Controls>().aiming);
    app.click_at(OUTSIDE);
    assert!(app.shots().is_empty());
}

#[test]
fn escape_closes_one_waiting_table_and_a_link_closes_all() {
    let mut app = Driver::open("akm");
    for name in ["first.csv", "second.csv", "third.csv"] {
        app.drop_file(&app.write_elsewhere(name, "name,rpm,magazine,up_deg\nHeron,600,30,0.5\n"));
    }
    app.assert_shows("first.csv");
    app.tap(KeyCode::Escape);
    app.assert_shows("second.csv");
    app.paste("#mp5");
    app.assert_hides("Import a table");
    assert!(!app.folder().join("weapons").exists());
}

#[test]
fn a_link_closes_the_poster_and_the_list_of_lessons() {
    let mut app = Driver::open("akm");
    app.click("▶ Demo");
    app.click("Poster");
    app.assert_shows("Save PNG");
    app.paste("#lesson=1");
    app.assert_hides("Save PNG");
    app.click("All lessons");
    app.paste("#lesson=2");
    app.assert_shows("STEP 1 OF");
}

#[test]
fn a_link_is_not_called_copied_when_the_clipboard_refuses() {
    let mut app = Driver::open("akm");
    app.break_clipboard();
    app.click("Share");
    app.click("Copy");
    app.assert_shows("Cannot copy the link: it is busy");
    app.assert_hides("is copied");
    app.assert_shows("#akm");
}

#[test]
fn a_refused_file_is_not_called_loaded() {
    let mut app = Driver::open("akm");
    app.click("Edit");
    app.set_text("Name", "Mine");
    let heron = r#"(name: "Heron", rpm: 700, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))"#;
    app.drop_file(&app.write_elsewhere("heron.ron", heron));
    app.assert_shows("not in hand. Save or discard");
    app.assert_hides("Loaded");
}

#[test]
fn a_number_out_of_range_is_refused_and_not_changed_into_another() {
    let mut app = Driver::open("akm");
    app.open_drawer();
    app.set_number("Distance", 5000.0);
    app.assert_shows("must be from 1 to 2000, not 5000");
    app.click("Edit");
    app.set_number("Rate of fire", 0.0);
    app.assert_shows("must be a number from 1 to");
    assert_eq!((app.in_hand(), app.set_up().as_str()), (built_in("akm"), "AKM, standing, 25 m"));
}

#[test]
fn a_pointer_that_cannot_be_held_aims_by_dragging_and_fires_by_a_button() {
    let mut app = Driver::open("m9");
    app.frame(0.0, [cursor(600.0), mouse(true)]);
    app.get::<Inbox>().post(Arrival::MouseRefused);
    let at = |x| CursorMoved { window: WINDOW, position: Vec2::new(x, 300.0), delta: None }.into();
    app.frame(0.0, [at(600.0)]);
    let before = app.shown::<GunPose>().hand.yaw_deg;
    // A tenth of the view's height, and so a tenth of its 60°.
    app.frame(0.0, [at(672.0), mouse(false), at(700.0)]).run(0.1);
    assert_near!(app.shown::<GunPose>().hand.yaw_deg - before, 6.0, 1e-4);
    app.click("FIRE");
    assert_eq!(app.shots().len(), 1);
}
