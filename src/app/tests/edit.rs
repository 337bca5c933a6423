//! The Edit panel. The AKM's file says 600 rpm and 0.8° a shot.

use bevy::prelude::KeyCode;

use super::driver::Driver;
use crate::weapon::testing::{assert_near, built_in};

const COPY: &str = "weapons/my-akm.ron";

fn editing_the_rate(rpm: f64) -> Driver {
    let mut app = Driver::open("akm");
    app.click("Edit");
    app.set_number("rpm", rpm);
    app
}

fn rpm(app: &Driver) -> f64 {
    app.in_hand().weapon.file.rpm.0
}

#[track_caller]
fn assert_saved(app: &Driver, name: &str, text: &str) {
    let saved = app.read(name).unwrap_or_default();
    assert!(saved.contains(text), "{name} does not have {text:?}:\n{saved}");
}

#[test]
fn an_edit_is_fired_at_once_and_marked_unsaved() {
    let mut app = editing_the_rate(1200.0);
    app.set_number("up_deg", 2.0);
    app.fire_for(0.22);
    assert_eq!(app.shots().len(), 5, "one every 0.05 s");
    assert_near!(app.shots()[4].discharge.carried.pitch_deg, 8.0);
    app.assert_shows("AKM (unsaved), standing");
    assert_eq!(app.read(COPY), None);
}

#[test]
fn a_built_in_weapon_is_saved_as_a_copy_that_says_it_is_edited() {
    let mut app = editing_the_rate(750.0);
    app.click("Save");
    assert_saved(&app, COPY, "rpm: 750");
    assert_saved(&app, COPY, "source: \"Edited.");
    assert_eq!(app.read("weapons/akm.ron"), None);
    app.assert_hides("(unsaved)");

    app.restart();
    assert_eq!((app.in_hand().id().as_str(), rpm(&app)), ("my-akm", 750.0));
    app.assert_hides("Edit •");
}

#[test]
fn save_asks_before_replacing_a_file_that_it_did_not_write() {
    let mut app = editing_the_rate(750.0);
    let by_hand = "// Mine.\n(name: \"Mine\", rpm: 500, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))";
    app.write(COPY, by_hand);
    app.click("Save");
    app.assert_shows("my-akm.ron exists");
    app.click("Cancel");
    assert_eq!(app.read(COPY).as_deref(), Some(by_hand));
    app.assert_shows("AKM (unsaved)");

    app.click("Save");
    app.click("Replace it");
    assert_saved(&app, COPY, "rpm: 750");
}

#[test]
fn save_replaces_its_own_file_unasked() {
    let mut app = editing_the_rate(750.0);
    app.click("Save");
    app.set_number("rpm", 800.0);
    app.click("Save");
    assert_saved(&app, COPY, "rpm: 800");
}

#[test]
fn discard_asks_first_and_can_be_undone() {
    let mut app = editing_the_rate(750.0);
    app.click("Discard");
    app.assert_shows("Go back to what the file says?");
    assert_eq!(rpm(&app), 750.0);

    app.click("Discard");
    assert_eq!(app.in_hand(), built_in("akm"));
    assert_eq!(app.read("unsaved.ron"), None);

    app.click("Undo");
    assert_eq!(rpm(&app), 750.0);
}

#[test]
fn undo_and_redo_go_one_change_at_a_time_by_button_or_key() {
    let mut app = editing_the_rate(750.0);
    app.set_number("rpm", 800.0);
    app.click("Undo");
    assert_eq!(rpm(&app), 750.0);

    app.hold(KeyCode::ControlLeft);
    app.tap(KeyCode::KeyZ);
    assert_eq!(app.in_hand(), built_in("akm"));
    // Z alone would lie down.
    app.assert_shows("AKM, standing");
    app.tap(KeyCode::KeyY);
    app.release(KeyCode::ControlLeft);
    assert_eq!(rpm(&app), 750.0);

    app.click("Redo");
    assert_eq!(rpm(&app), 800.0);
}

#[test]
fn unsaved_work_survives_a_restart() {
    let mut app = editing_the_rate(750.0);
    app.restart();
    app.assert_shows("Your unsaved changes");

    app.click("Edit •");
    assert_eq!(rpm(&app), 750.0);
    app.assert_shows("AKM (unsaved)");
    assert_eq!(app.read(COPY), None);
}

#[test]
fn a_fitted_attachment_is_edited_in_its_slot_and_saved_among_the_attachments() {
    let mut app = Driver::open("akm+vertical-grip");
    app.click("Edit");
    app.pick("Editing", "Vertical Grip");
    app.set_number("vertical_pct", -50.0);
    app.fire_for(0.15);
    assert_near!(app.shots()[1].discharge.carried.pitch_deg, 0.4);
    app.assert_shows("AKM + Vertical Grip (unsaved), standing");

    app.click("Save");
    assert_saved(&app, "weapons/attachments/my-vertical-grip.ron", "vertical_pct: -50");
    assert_eq!(app.in_hand().id(), "akm+my-vertical-grip");
}
