//! A window overwrites only what it has read, and nothing stands in for what is missing.

use super::driver::Driver;
use crate::{
    app::compare::Compare,
    weapon::testing::{built_in, case_path},
};

const HERON: &str = r#"(name: "Heron", rpm: 700, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))"#;

fn edit_rate(app: &mut Driver, rpm: f64) {
    app.click(if app.shows("Edit •") { "Edit •" } else { "Edit" });
    app.set_number("Rate of fire", rpm);
}

/// The id and the rate of each weapon in Compare.
fn compared(app: &mut Driver) -> Vec<(String, f64)> {
    let loadouts = &app.get::<Compare>().comparison.loadouts;
    loadouts.iter().map(|(build, _)| (build.weapon.id.clone(), build.weapon.file.rpm.0)).collect()
}

fn add_to_compare(app: &mut Driver) {
    app.click("Range");
    app.click_in_drawer("Add to Compare");
}

fn discard(app: &mut Driver) {
    app.click("Discard");
    app.click("Discard");
}

#[test]
fn a_save_in_one_window_leaves_the_draft_of_another_which_is_offered_once_that_is_closed() {
    let mut first = Driver::open("akm");
    edit_rate(&mut first, 750.0);
    let mut second = first.another_window();
    second.assert_hides("Your unsaved changes");
    edit_rate(&mut second, 800.0);
    for label in ["Save", "Settings", "Save my files"] {
        second.click(label);
    }
    second.wait_until(|app| app.shows(".backup"));
    assert!(std::fs::read_to_string(second.exported("recoil-range.backup")).unwrap().contains("rpm: 750"));

    drop(first);
    second.restart();
    second.assert_shows("Your unsaved changes");
    second.click("Edit •");
    assert_eq!(second.in_hand().weapon.file.rpm.0, 750.0);
}

#[test]
fn the_one_draft_of_an_earlier_release_is_taken_over() {
    let mut app = Driver::open("akm");
    app.write("unsaved.ron", &std::fs::read_to_string(case_path("format-1/unsaved.ron")).unwrap());
    app.restart();
    app.restart();
    app.click("Edit •");
    assert_eq!((app.in_hand().weapon.file.rpm.0, app.read("unsaved.ron")), (750.0, None));
}

#[test]
fn what_two_windows_add_to_compare_adds_up() {
    let mut first = Driver::open("akm");
    let mut second = first.another_window();
    add_to_compare(&mut first);
    second.pick_weapon("M9");
    add_to_compare(&mut second);
    first.pick_weapon("HK MP5");
    add_to_compare(&mut first);
    second.restart();
    assert_eq!(compared(&mut second).into_iter().map(|(id, _)| id).collect::<Vec<_>>(), ["akm", "mp5", "m9"]);
}

#[test]
fn compare_follows_an_edit_through_a_restart_a_save_and_a_discard() {
    let mut app = Driver::open("akm");
    add_to_compare(&mut app);
    edit_rate(&mut app, 750.0);
    add_to_compare(&mut app);
    app.restart();
    app.click("Compare");
    app.assert_shows("AKM (unsaved), standing");
    edit_rate(&mut app, 800.0);
    app.click("Save");
    app.restart();
    assert_eq!(compared(&mut app), [("akm".into(), 600.0), ("my-akm".into(), 800.0)]);

    edit_rate(&mut app, 900.0);
    add_to_compare(&mut app);
    app.click("Edit •");
    discard(&mut app);
    assert_eq!(compared(&mut app)[2], ("my-akm".into(), 800.0));
}

#[test]
fn a_weapon_that_is_gone_is_left_out_by_name_and_comes_back_with_its_file() {
    let mut app = Driver::open("akm");
    let path = app.write("weapons/heron.ron", HERON);
    add_to_compare(&mut app);
    app.pick_weapon("Heron");
    add_to_compare(&mut app);
    std::fs::remove_file(path).unwrap();
    app.restart();
    app.assert_shows("Your last set-up is left out: the file of `heron` is gone");
    app.click("Compare");
    app.assert_shows("heron is left out");
    assert_eq!(compared(&mut app), [("akm".into(), 600.0)]);

    app.write("weapons/heron.ron", HERON);
    app.restart();
    assert_eq!(compared(&mut app).len(), 2);
}

#[test]
fn compare_remembers_its_opponent_and_its_distances() {
    let mut app = Driver::open("akm");
    app.click("Compare");
    app.wait_until(|app| app.shows("Change"));
    app.click("Change");
    app.set_number("Health", 150.0);
    app.set_number("Headshots", 20.0);
    app.set_number("Target at", 15.0);
    app.restart();
    let kills = &app.get::<Compare>().comparison.kills;
    assert_eq!((kills.health.0, kills.headshots.0, kills.distances[0].0), (150.0, 20.0, 15.0));
}

#[test]
fn discard_reaches_a_draft_that_has_been_fired_from_compare_and_undo_outlasts_the_panel() {
    let mut app = Driver::open("akm");
    edit_rate(&mut app, 750.0);
    for label in ["Compare", "Fire"] {
        app.click(label);
    }
    assert_eq!((app.in_hand().label().as_str(), app.in_hand().weapon.file.rpm.0), ("AKM", 750.0));
    app.click("Edit •");
    discard(&mut app);
    assert_eq!(app.in_hand(), built_in("akm"));
    for label in ["Range", "Edit", "Undo"] {
        app.click(label);
    }
    assert_eq!(app.in_hand().weapon.file.rpm.0, 750.0);
}

#[test]
fn saving_under_a_new_name_asks_about_the_old_file() {
    let mut app = Driver::open("akm");
    app.write("weapons/heron.ron", HERON);
    app.pick_weapon("Heron");
    app.click("Edit");
    app.set_text("Name", "Egret");
    app.click("Save");
    app.assert_shows("heron.ron, is still there");
    app.click("Delete the old one");
    assert!(app.read("weapons/heron.ron").is_none() && app.read("weapons/egret.ron").is_some());
}
