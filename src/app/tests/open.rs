//! Files that are dropped on the window, and the watch on them.

use super::driver::Driver;
use crate::weapon::testing::{assert_near, built_in, case_path};

fn heron(rpm: u32) -> String {
    format!(r#"(name: "Heron", class: Rifle, rpm: {rpm}, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))"#)
}

fn misspelt_heron() -> String {
    heron(600).replace("magazine", "magazin")
}

fn rpm(app: &Driver) -> f64 {
    app.in_hand().weapon.file.rpm.0
}

#[test]
fn a_dropped_weapon_is_taken_in_hand_and_follows_its_file() {
    let mut app = Driver::open("akm+vertical-grip");
    app.drop_file(&app.write_elsewhere("heron.ron", &heron(600)));
    app.assert_shows("Loaded the weapon `heron`");
    assert_eq!(app.in_hand().id(), "heron+vertical-grip");

    // Once the list has it, the watch has seen the first version.
    app.pick_weapon("AKM");
    app.pick_weapon("Heron");
    app.write_elsewhere("heron.ron", &heron(900));
    app.wait_until(|app| rpm(app) == 900.0);
    app.assert_shows("Reloaded Heron");
}

#[test]
fn a_dropped_attachment_takes_its_slot_only_if_it_fits() {
    let mut app = Driver::open("akm+vertical-grip");
    let grip =
        |name: &str, fits: &str| format!(r#"(name: "{name}", slot: "grip", fits: ["{fits}"], vertical_pct: -5)"#);
    app.drop_file(&app.write_elsewhere("pump.ron", &grip("Pump", "shotgun")));
    app.assert_shows("Pump does not fit the AKM");
    assert_eq!(app.in_hand().id(), "akm+vertical-grip");

    app.drop_file(&app.write_elsewhere("stub.ron", &grip("Stub", "rifle")));
    assert_eq!(app.in_hand().id(), "akm+stub");
}

#[test]
fn a_dropped_file_that_is_broken_is_explained_and_mending_it_is_enough() {
    let mut app = Driver::open("akm");
    app.drop_file(&app.write_elsewhere("heron.ron", &misspelt_heron()));
    app.assert_shows("heron.ron:1:");
    assert_eq!(app.in_hand(), built_in("akm"));

    app.write_elsewhere("heron.ron", &heron(900));
    app.pick_weapon("Heron");
    assert_eq!(rpm(&app), 900.0);
}

#[test]
fn a_file_that_breaks_shows_its_error_and_its_last_good_version_stays_in_hand() {
    let mut app = Driver::open("akm");
    app.write("weapons/heron.ron", &heron(700));
    app.pick_weapon("Heron");

    app.write("weapons/heron.ron", &misspelt_heron());
    app.wait_until(|app| app.shows("heron.ron:1:"));
    assert_eq!(rpm(&app), 700.0);

    app.write("weapons/heron.ron", &heron(900));
    app.wait_until(|app| rpm(app) == 900.0);
    app.assert_hides("heron.ron:1:");
}

#[test]
fn a_dropped_folder_adds_its_weapons_to_the_list() {
    let mut app = Driver::open("akm");
    let file = app.write_elsewhere("pack/heron.ron", &heron(700));
    app.drop_file(file.parent().unwrap());
    app.assert_shows("Watching");
    assert_eq!(app.in_hand(), built_in("akm"));

    app.pick_weapon("Heron");
    assert_eq!(rpm(&app), 700.0);
}

#[test]
fn a_table_of_stats_is_imported_but_for_bad_rows_and_files_that_exist() {
    let mut app = Driver::open("akm");
    app.write("weapons/heron.ron", &heron(700));
    let table = "name,rpm,magazine,up_deg\nHeron,650,30,0.4\nEgret,800,25,0.3\nStork,,30,0.5\n";
    app.drop_file(&app.write_elsewhere("stats.csv", table));
    app.assert_shows("Replace 1 file that you have");
    app.assert_shows("Stork has no rate of fire");
    assert_eq!(app.read("weapons/egret.ron"), None);

    app.click("Import 1 weapon");
    app.assert_shows("Imported 1 weapon");
    app.assert_shows("Left out 1 row");
    assert_eq!(app.read("weapons/heron.ron"), Some(heron(700)));
    assert_eq!(app.read("weapons/stork.ron"), None);

    app.pick_weapon("Egret");
    assert_eq!(rpm(&app), 800.0);
}

#[test]
fn a_columns_meaning_and_unit_are_corrected_before_anything_is_written() {
    let mut app = Driver::open("akm");
    app.drop_file(&app.write_elsewhere("stats.csv", "Gun,Cadence,Clip,Kick\nEgret,120,25,0.3\n"));
    app.assert_shows("no column holds the rate of fire");
    app.assert_hides("--map");

    app.pick("Cadence", "Rate of fire");
    assert_eq!(app.beside("Cadence").last(), Some(&"120"));
    app.click("rpm");
    app.click("ms/shot");
    app.assert_shows("120 → 500 rpm");
    assert_eq!(app.read("weapons/egret.ron"), None);

    app.click("Import 1 weapon");
    assert!(app.read("weapons/egret.ron").unwrap().contains("rpm: 500,"));
}

#[test]
fn tables_that_are_dropped_together_wait_in_turn_on_a_phone_too() {
    let mut app = Driver::on_a_phone("akm");
    app.drop_file(&app.write_elsewhere("guns.json", r#"[{"name": "Egret", "rpm": 800, "magazine": 25}]"#));
    app.drop_file(&app.write_elsewhere("parts.csv", "Name,Slot,Recoil\nStub,grip,-5\n"));
    app.click("Import 1 weapon");
    app.click("Import 1 attachment");
    app.assert_hides("Import a table");
    assert!(app.read("weapons/egret.ron").is_some() && app.read("weapons/attachments/stub.ron").is_some());
}

#[test]
fn holes_in_a_wall_wait_for_its_distance() {
    let mut app = Driver::open("akm");
    app.drop_file(&app.write_elsewhere("wall.csv", "x (cm),y (cm)\n0,0\n0,100\n"));
    app.assert_shows("needs the wall's distance");

    app.click("On a wall");
    app.set_number("Wall at", 20.0);
    app.click("Import 2 shots");
    // atan(1 / 20) is 2.8624°.
    assert!(app.read("weapons/wall.ron").unwrap().contains("pitch: 2.8624"));
}

#[test]
fn a_pattern_waits_for_its_figures_and_then_fires_as_measured() {
    let mut app = Driver::open("akm");
    app.drop_file(&app.write_elsewhere("spray.csv", "shot,yaw,pitch\n1,0,0\n2,0.1,0.8\n3,0.3,1.7\n4,0.2,2.5\n"));
    app.assert_shows("Import a table");
    assert_eq!(app.read("weapons/spray.ron"), None);

    app.set_number("Rate", 650.0);
    app.click("Scaled");
    app.set_number("Scale", 2.0);
    app.click("Import 4 shots");
    app.assert_hides("Import a table");
    assert!(app.read("weapons/spray.ron").is_some());
    assert_eq!((app.in_hand().id().as_str(), rpm(&app)), ("spray", 650.0));

    app.fire_for(0.5);
    assert_eq!(app.shots().len(), 4);
    for (shot, pitch_deg) in app.shots().iter().zip([0.0, 1.6, 3.4, 5.0]) {
        assert_near!(shot.discharge.carried.pitch_deg, pitch_deg);
    }
}

#[test]
fn a_dropped_recording_is_replayed_and_leaves_the_set_up_alone() {
    let mut app = Driver::open("akm");
    // It holds the trigger of a 600 rpm weapon for 0.25 s.
    app.drop_file(&case_path("format-1/burst.recording"));
    app.run(1.0);
    app.assert_shows("Replay · burst.recording · shot 3");
    app.open_drawer();
    app.assert_shows("WHAT IF");

    app.click("Close");
    assert_eq!(app.set_up(), "AKM, standing, 25 m");
    assert_eq!(app.shots().len(), 0);
}

#[test]
fn a_foreign_file_is_refused() {
    for (name, text) in [("notes.md", "# Notes"), ("level.ron", "(tiles: [1, 2, 3])")] {
        let mut app = Driver::open("akm");
        app.drop_file(&app.write_elsewhere(name, text));
        app.assert_shows(&format!("{name}: this is not a weapon, an attachment, a lesson, a drill, a table"));
        assert_eq!(app.in_hand(), built_in("akm"));
    }
}

#[test]
fn a_drop_during_a_lesson_goes_to_the_users_own_set_up() {
    let mut app = Driver::open("akm+vertical-grip");
    app.click("Learn");
    app.drop_file(&app.write_elsewhere("heron.ron", &heron(600)));
    assert_eq!(app.set_up(), "Heron + Vertical Grip, standing, 25 m");
}

#[test]
fn pasted_cells_are_imported_once_their_questions_are_answered() {
    let mut app = Driver::open("akm");
    app.paste("Name\tClass\tRPM\tDamage\tPellets\nCoot\tShotgun\t60\t90\t6\n");
    app.assert_shows("no column holds the magazine");
    app.set_text("Type the magazine", "5");
    app.assert_shows("could be a pellet's damage");
    app.click("The shell's");
    app.assert_shows("6 × 15");
    app.click("Import 1 weapon");
    assert!(app.read("weapons/coot.ron").unwrap().contains("magazine: 5,"));
}
