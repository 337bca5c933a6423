//! The Compare screen.

use super::driver::Driver;
use crate::{
    app::{compare::Compare, state::SetupChange},
    weapon::{Catalogue, catalogue, testing::parsed},
};

fn comparing(loadout: &str) -> Driver {
    let mut app = Driver::open(loadout);
    app.click("Compare");
    app
}

#[test]
fn it_opens_on_the_answer_in_words_and_keeps_the_rare_controls_folded() {
    let mut app = comparing("akm");
    app.wait_until(|app| app.shows("AKM kills in 300 ms at 10 m;"));
    app.assert_shows("It climbs 23.2° in 30 shots, which is 10.7 m at 25 m.");
    app.click("Add a copy");
    app.click("Prone");
    app.wait_until(|app| app.shows("AKM (prone) kills fastest at"));
    app.assert_shows("AKM (prone) climbs least: 17.4° in 30 shots, against 23.2° for AKM (standing) (−25 %).");
    for control in ["Projection", "Stacking", "Seed"] {
        app.assert_hides(control);
    }
}

#[test]
fn the_table_gives_time_to_kill_for_the_chosen_distances_health_and_headshots() {
    // A shot every 100 ms does 29.3 up to 18 m, and 22.9 from 72 m: 29.06 at 20 m, 27.88 at 30 m and 25.51 at 50 m.
    let mut app = comparing("akm");
    let assert_ideals = |app: &mut Driver, ideals: [&str; 4]| {
        let ideals = ideals.map(|ideal| format!("ideal {ideal}"));
        app.wait_until(|app| app.texts().filter(|word| word.starts_with("ideal ")).eq(&ideals));
    };
    app.wait_until(|app| app.shows("Target at"));
    app.click("Change");
    app.set_number("Target at", 80.0);
    // 100 / 22.9 = 4.4, and 100 / 25.51 = 3.9.
    assert_ideals(&mut app, ["400 ms, 5 shots", "300 ms, 4 shots", "300 ms, 4 shots", "300 ms, 4 shots"]);
    app.set_number("Health", 200.0);
    // 8.7, 6.9, 7.2 and 7.8.
    assert_ideals(&mut app, ["800 ms, 9 shots", "600 ms, 7 shots", "700 ms, 8 shots", "700 ms, 8 shots"]);
    app.set_number("Headshots", 100.0);
    // The head takes 1.5 times as much: 5.8, 4.6, 4.8 and 5.2.
    assert_ideals(&mut app, ["500 ms, 6 shots", "400 ms, 5 shots", "400 ms, 5 shots", "500 ms, 6 shots"]);
    app.click("Done");
    app.assert_shows("200 health, 100 % headshots");
}

#[test]
fn a_grip_shows_in_the_time_to_kill_and_armour_can_be_taken_off() {
    let mut app = Driver::open("m9");
    app.paste("#akm&vs=akm+vertical-grip&tab=summary&at=30");
    app.wait_until(|app| app.shows("AKM + Vertical Grip kills fastest at 30 m."));
    app.assert_hides("wears armour");
    app.paste("#desert-eagle&compare&tab=summary&at=20&headshots=20");
    app.wait_until(|app| app.shows("ideal 160 ms, 1.8 shots"));
    app.paste("#cs-ak-47&compare&tab=summary&at=10");
    app.wait_until(|app| app.shows("ideal 300 ms, 4 shots"));
    app.click("wears armour");
    app.wait_until(|app| app.shows("ideal 200 ms, 3 shots"));
}

#[test]
fn a_link_opens_on_the_tab_that_it_names_and_on_pattern_if_it_names_none() {
    for (link, shown) in [
        ("#akm&vs=m9", "widest possible"),
        ("#akm&vs=m9&tab=pattern", "widest possible"),
        ("#akm&vs=m9&tab=shots", "Kick multiplier for each shot"),
        ("#akm&vs=m9&tab=card", "Published for STALCRAFT"),
        ("#akm&vs=m9&tab=simulation", "Pause between bursts"),
        ("#akm&compare&tab=summary&at=80&health=200&headshots=100", "ideal 500 ms, 6 shots"),
    ] {
        let mut app = Driver::open("mp5");
        app.paste(link);
        app.wait_until(|app| app.shows(shown));
    }
}

#[test]
fn a_second_loadout_is_measured_against_the_first_and_can_be_fired() {
    let mut app = comparing("akm");
    app.click("Pattern");
    app.assert_shows("23.2°, 10.7 m");
    app.click("Add a copy");
    app.click("Prone");
    app.assert_shows("17.4°, 7.8 m");
    app.assert_shows("−25 %");
    app.click("Fire");
    assert_eq!(app.set_up(), "AKM, prone, 25 m");
}

#[test]
fn several_loadouts_come_back_at_the_next_start_and_a_lone_one_does_not() {
    let mut app = comparing("akm+compensator");
    app.restart();
    assert_eq!(app.get::<Compare>().comparison.loadouts, []);

    for label in ["Compare", "Add a copy", "Prone", "Advanced", "hip"] {
        app.click(label);
    }
    app.restart();
    let catalogue = Catalogue::of(catalogue::built_in());
    let labels: Vec<_> =
        app.get::<Compare>().scenarios(&catalogue).iter().map(|(scenario, _)| scenario.label()).collect();
    assert_eq!(labels, ["AKM + Compensator, standing, hip", "AKM + Compensator, prone, hip"]);
}

#[test]
fn there_is_room_for_six() {
    let mut app = comparing("akm");
    app.assert_hides("Add the range's set-up");
    app.click("Prone");
    app.click("Add the range's set-up");
    app.assert_shows("AKM, standing");
    for _ in 0..7 {
        app.click("Add a copy");
    }
    assert_eq!(app.get::<Compare>().comparison.loadouts.len(), 6);
    app.click("×");
    assert_eq!(app.get::<Compare>().comparison.loadouts.len(), 5);
}

#[test]
fn the_shots_the_card_and_the_simulation_give_their_figures() {
    let mut app = comparing("mp5+angled-grip");
    app.click("Shots");
    // Shot 2 at 800 rpm.
    app.assert_shows("0.075");
    app.click("Card");
    app.assert_shows("fallback");
    app.assert_shows("no effect on the pattern");
    app.click("Simulation");
    // 34.4 falls to 29.45 at 25 m, so it takes 4 shots at 800 rpm.
    app.wait_until(|app| app.shows("225 ms, 4 shots"));
}

#[test]
fn every_export_is_written_and_keeps_a_name_as_text() {
    let mut app = Driver::open("akm");
    let build = parsed("(name: \"<b>&=1+1\", rpm: 600, magazine: 3, recoil: (kick: Ranged(up_deg: 1)))");
    app.send(SetupChange::Weapon(build.weapon));
    app.click("Compare");
    for (item, extension, expected) in [
        ("Picture as SVG", "svg", "&lt;b&gt;&amp;=1+1 (unsaved), standing, aimed, 25 m"),
        ("Picture as PNG", "png", "PNG"),
        ("Figures as CSV", "csv", "test,stand,25.000000000,1,3,0.200000000,0.000000000,2.000000000"),
        ("Figures as JSON", "json", "\"pitch_deg\":2.0"),
    ] {
        app.wait_until(|app| app.shows("Export"));
        app.click("Export");
        app.click(item);
        let path = app.exported(&format!("recoil-pattern.{extension}"));
        app.wait_until(|_| path.exists());
        assert!(String::from_utf8_lossy(&std::fs::read(&path).unwrap()).contains(expected), "{item}");
    }
}
