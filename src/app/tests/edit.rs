//! The Edit panel. The AKM's file says 600 rpm and 0.8° a shot.

use bevy::prelude::{KeyCode, Vec2};

use super::driver::Driver;
use crate::weapon::{
    Class, WeaponFile,
    file::KickFile,
    testing::{assert_near, built_in},
};

const COPY: &str = "weapons/my-akm.ron";

fn editing_the_rate(rpm: f64) -> Driver {
    let mut app = Driver::open("akm");
    app.click("Edit");
    app.set_number("Rate of fire", rpm);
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
    app.click("Recoil");
    app.set_number("Upward kick", 2.0);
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
    app.click("AKM");
    app.assert_shows("YOUR WEAPONS");
}

#[test]
fn a_counter_strike_weapon_is_edited_and_saved_with_nothing_lost() {
    let mut app = Driver::open("cs-ak-47");
    app.click("Edit");
    app.click("Recoil");
    app.set_number("Strength", 20.0);
    app.click("Save");
    app.restart();

    let (original, saved) = (built_in("cs-ak-47").weapon.file, app.in_hand().weapon.file);
    let mut expected = WeaponFile { name: saved.name.clone(), source: saved.source.clone(), ..(*original).clone() };
    let KickFile::Seeded { size, .. } = &mut expected.recoil.kick else { panic!("the AK-47 is seeded") };
    size.0 = 20.0;
    assert_eq!(*saved, expected);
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
    app.set_number("Rate of fire", 800.0);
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
    assert_eq!(std::fs::read_dir(app.folder().join("drafts")).unwrap().count(), 0);

    app.click("Undo");
    assert_eq!(rpm(&app), 750.0);
}

#[test]
fn undo_and_redo_go_one_change_at_a_time_by_button_or_key() {
    let mut app = editing_the_rate(750.0);
    app.set_number("Rate of fire", 800.0);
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
    app.set_number("Upward kick", -50.0);
    app.fire_for(0.15);
    assert_near!(app.shots()[1].discharge.carried.pitch_deg, 0.4);
    app.assert_shows("AKM + Vertical Grip (unsaved), standing");

    app.click("Save");
    assert_saved(&app, "weapons/attachments/my-vertical-grip.ron", "vertical_pct: -50");
    assert_eq!(app.in_hand().id(), "akm+my-vertical-grip");
}

#[test]
fn a_new_attachment_takes_nothing_off_and_leaves_nothing_behind() {
    let mut app = Driver::open("akm+vertical-grip");
    app.click("Edit");
    app.click("New…");
    app.click("Attachment");
    assert_eq!(app.in_hand().id(), "akm+vertical-grip+new-attachment");

    // The form has a field of that name too.
    app.click_in_panel("Range");
    assert_eq!(app.in_hand(), built_in("akm+vertical-grip"));
    assert!(!app.read("settings.ron").unwrap().contains("new-attachment"));
}

#[test]
fn an_attachment_that_is_edited_into_a_taken_slot_says_so_and_gives_it_back() {
    let mut app = Driver::open("akm+vertical-grip");
    app.click("Edit");
    app.click("New…");
    app.click("Attachment");
    app.set_text("Slot", "grip");
    app.assert_shows("It takes the place of Vertical Grip");
    assert_eq!(app.in_hand().id(), "akm+new-attachment");

    app.click("Discard");
    app.click("Discard");
    app.restart();
    assert_eq!(app.in_hand(), built_in("akm+vertical-grip"));
}

#[test]
fn each_new_attachment_is_saved_under_a_free_id_made_from_its_name() {
    let mut app = Driver::open("akm+vertical-grip");
    app.click("Edit");
    for (name, id) in [("Lead Weight", "lead-weight"), ("Lead Weight", "lead-weight-2"), ("Bipod", "bipod-2")] {
        app.click("New…");
        app.click("Attachment");
        app.set_text("Name", name);
        app.click("Save");
        app.assert_hides("Replace it");
        assert_saved(&app, &format!("weapons/attachments/{id}.ron"), name);
    }
    assert_eq!(app.in_hand().id(), "akm+vertical-grip+lead-weight+lead-weight-2+bipod-2");
}

#[test]
fn the_form_always_shows_the_weapon_in_hand() {
    let mut app = Driver::open("m4a1");
    app.click("Edit");
    app.set_number("Rate of fire", 900.0);
    app.tap(KeyCode::Digit2);
    app.assert_shows("Save or discard your changes to M4A1 first");
    app.assert_shows("M4A1 (unsaved)");

    app.click("Range");
    app.tap(KeyCode::Digit2);
    assert_eq!(app.in_hand().weapon.file.class(), Class::Smg);
    app.click("Edit •");
    app.assert_shows("M4A1 (unsaved)");

    app.click("Discard");
    app.click("Discard");
    app.tap(KeyCode::Digit2);
    assert_eq!(app.in_hand().weapon.file.class(), Class::Smg);
    assert_eq!(app.beside("Name")[0], app.in_hand().label());
}

#[test]
fn a_file_of_the_users_own_can_be_exported_and_after_a_yes_deleted() {
    let mut app = editing_the_rate(750.0);
    app.click("Save");
    app.click("File");
    app.click("Export a copy");
    app.wait_until(|app| app.exported("my-akm.ron").exists());
    assert_eq!(std::fs::read_to_string(app.exported("my-akm.ron")).ok(), app.read(COPY));

    app.click("File");
    app.click("Delete…");
    assert!(app.read(COPY).is_some());
    app.click("Delete it");
    assert_eq!(app.read(COPY), None);
}

#[test]
fn a_new_weapon_of_each_class_can_be_fired_and_is_saved_under_its_name() {
    let mut app = Driver::open("akm");
    app.click("Edit");
    for class in Class::ALL {
        app.click("New…");
        app.click(class.label());
        app.set_text("Name", &format!("Osprey {}", class.id()));
        let before = app.shots().len();
        app.run(3.0);
        app.fire_for(0.01);
        assert_eq!(app.shots().len(), before + 1, "{class:?}");
        app.click("Save");
        assert_saved(&app, &format!("weapons/osprey-{}.ron", class.id()), &format!("class: {class:?}"));
        assert_eq!(app.in_hand().id(), format!("osprey-{}", class.id()));
    }
}

#[test]
fn an_untouched_new_weapon_leaves_nothing_behind_and_a_changed_one_survives_a_restart() {
    let mut app = Driver::open("akm");
    for label in ["Edit", "New…", "Pistol"] {
        app.click(label);
    }
    assert_eq!(app.in_hand().id(), "new-pistol");
    app.click("Range");
    assert_eq!(app.in_hand(), built_in("akm"));

    for label in ["Edit", "New…", "Pistol"] {
        app.click(label);
    }
    app.set_number("Magazine", 9.0);
    app.restart();
    app.click("Edit •");
    app.set_text("Name", "Wasp");
    app.click("Save");
    assert_saved(&app, "weapons/wasp.ron", "magazine: 9");
}

#[test]
fn a_file_is_named_after_its_weapon_until_the_user_types_a_name_for_it() {
    let mut app = Driver::open("akm");
    app.click("Edit");
    app.set_text("Name", "M4A1");
    assert_eq!(app.beside("Save as")[0], "m4a1-2", "it must not hide the built-in one");
    app.click("Undo");
    assert_eq!(app.beside("Save as")[0], "my-akm");

    app.set_text("Name", "Storm Crow");
    app.click("Save");
    assert_saved(&app, "weapons/storm-crow.ron", "Storm Crow");
    assert_eq!(app.read(COPY), None);

    app.set_text("Save as", "crow");
    app.set_text("Name", "Rook");
    app.click("Save");
    assert_saved(&app, "weapons/crow.ron", "Rook");
    assert_saved(&app, "weapons/storm-crow.ron", "Storm Crow");
}

#[test]
fn a_drawn_stroke_is_fired_back_within_a_tenth_of_a_degree_and_is_one_step_to_undo() {
    for weapon in ["akm", "aug-a3", "cs-ak-47"] {
        let mut app = Driver::open(weapon);
        app.click("Edit");
        // The scale is read off the chart's own upright axis, whose numbers are the leftmost on the chart.
        let per_deg = (app.leftmost_place_of("0", 880.0).y - app.leftmost_place_of("10", 880.0).y) / 10.0;
        let start = Vec2::new(990.0, 560.0);
        let path = [[0.0, 0.0], [0.0, 3.0], [0.0, 6.0], [2.0, 6.0], [4.0, 6.0]];
        app.drag(&path.map(|[right, up]| start + per_deg * Vec2::new(right, -up)));
        app.fire_for(4.0);

        let shots = &app.shots()[..app.in_hand().weapon.file.magazine.0 as usize];
        for (index, shot) in shots.iter().enumerate() {
            let along = 10.0 * index as f64 / (shots.len() - 1) as f64;
            let aim = shot.discharge.carried;
            let miss_deg = (aim.yaw_deg - (along - 6.0).max(0.0)).hypot(aim.pitch_deg - along.min(6.0));
            assert!(miss_deg < 0.1, "{weapon}: shot {index} is {miss_deg}° off");
        }
        app.click("Undo");
        assert_eq!(app.in_hand(), built_in(weapon));
    }
}

#[test]
fn a_double_click_adds_a_last_shot_at_the_pointer_and_a_right_click_removes_it() {
    let kicks = |app: &Driver| match &app.in_hand().weapon.file.recoil.kick {
        KickFile::Keyframes { kicks_deg, .. } => kicks_deg.len(),
        _ => 0,
    };
    // Its file has 20.
    let mut app = Driver::open("kestrel-7");
    app.click("Edit");
    let at = Vec2::new(1200.0, app.leftmost_place_of("10", 880.0).y);
    for _ in 0..2 {
        app.double_click_at(at);
        app.assert_shows("Kick to shot 22");
        assert_eq!(kicks(&app), 21);
        app.right_click_at(at);
        assert_eq!(kicks(&app), 20);
    }
}

#[test]
fn saving_under_a_built_in_id_asks_first() {
    let mut app = Driver::open("akm");
    app.click("Edit");
    app.set_text("Save as", "mp5");
    app.click("Save");
    app.assert_shows("A built-in weapon is called `mp5`");
    assert_eq!(app.read("weapons/mp5.ron"), None);
    app.click("Hide the built-in one");
    assert!(app.read("weapons/mp5.ron").is_some());
}

#[test]
fn each_field_is_read_aloud_under_its_own_label() {
    let mut app = Driver::open("akm");
    app.click("Edit");
    let controls = app.for_screen_reader().into_iter().filter(|(is_control, _)| *is_control).map(|(_, name)| name);
    let form: Vec<_> = controls.skip_while(|name| name != "File").skip(1).take(4).collect();
    assert_eq!(form, ["Name", "Rate of fire", "Magazine", "Recoil"]);
}
