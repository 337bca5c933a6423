//! A phone held sideways.

use bevy::{input::touch::TouchPhase::*, prelude::*};

use super::driver::{Driver, finger};
use crate::{
    app::state::{Controls, ViewArea},
    plugin::GunPose,
    weapon::testing::assert_near,
};

#[test]
fn one_finger_aims_while_another_holds_the_trigger() {
    let mut app = Driver::on_a_phone("akm");
    let (fire, height) = (app.place_of("FIRE"), app.get::<ViewArea>().rect.height());
    let start = Vec2::new(200.0, 100.0);
    app.frame(0.0, [finger(1, Started, fire), finger(2, Started, start)]);
    app.frame(0.45, [finger(2, Moved, start + Vec2::Y * height / 10.0)]);
    app.frame(0.0, [finger(1, Ended, fire)]);
    // A tenth of the view's height is a tenth of its 60°.
    assert_near!(app.shown::<GunPose>().hand.pitch_deg, -6.0, 1e-4);
    assert_eq!(app.frames(1.0, &[0.1]).shots().len(), 5);
}

#[test]
fn a_pinch_zooms_and_does_not_turn() {
    let mut app = Driver::on_a_phone("akm");
    let at = |x| Vec2::new(x, 150.0);
    app.frame(0.0, [finger(1, Started, at(200.0)), finger(2, Started, at(300.0)), finger(2, Moved, at(500.0))]);
    assert_near!(app.get::<Controls>().pinch_zoom, 3.0);
    assert_near!(app.shown::<GunPose>().hand.length(), 0.0);
}

#[test]
fn the_view_fills_a_phone_until_a_panel_is_asked_for() {
    let mut app = Driver::on_a_phone("akm");
    assert_eq!(app.get::<ViewArea>().rect.width(), 844.0);
    app.click_in_drawer("Crouch");
    assert_eq!(app.set_up(), "AKM, crouched, 25 m");
    app.click("Chart");
    app.assert_shows("fit group");
    app.assert_hides("Add to Compare");
    app.click("Learn");
    app.assert_shows("STEP 1 OF 3");
}

#[test]
fn a_lesson_is_finished_without_a_keyboard() {
    let mut app = Driver::on_a_phone("akm");
    app.click("Learn");
    for _ in 0..3 {
        app.click("Ask me");
        let answer = format!("{:.2}×.5", 2.0 * crate::lesson::testing::worked_by_hand(super::lessons::run(&mut app)));
        // The second half of a double tap lands on the keypad, which takes taps only after half a second of frames.
        app.click_in_panel("7");
        app.frames(0.5, &[1.0 / 60.0]);
        for key in answer.chars() {
            app.click_in_panel(&key.to_string());
        }
        for label in ["Predict", "Shine", "Next"] {
            app.click(label);
            app.run(0.2);
        }
    }
    app.assert_shows("Finished: 3 of 3 right");
}
