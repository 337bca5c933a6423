//! The Compare screen.

use super::driver::Driver;
use crate::{
    app::state::{Compare, SetupChange},
    weapon::testing::parsed,
};

fn comparing(loadout: &str) -> Driver {
    let mut app = Driver::open(loadout);
    app.click("Compare");
    app
}

#[test]
fn a_second_loadout_is_measured_against_the_first_and_can_be_fired() {
    let mut app = comparing("akm");
    app.assert_shows("23.2°, 10.7 m");
    app.click("Add a copy");
    app.click("Prone");
    app.assert_shows("17.4°, 7.8 m");
    app.assert_shows("−25 %");
    app.click("Fire");
    app.assert_shows("AKM, prone · 25 m");
}

#[test]
fn several_loadouts_come_back_at_the_next_start_and_a_lone_one_does_not() {
    let mut app = comparing("akm+compensator");
    app.restart();
    assert_eq!(app.get::<Compare>().comparison.loadouts, []);

    for label in ["Compare", "Add a copy", "prone", "hip"] {
        app.click(label);
    }
    app.restart();
    let labels: Vec<_> = app.get::<Compare>().scenarios().iter().map(|(scenario, _)| scenario.label()).collect();
    assert_eq!(labels, ["AKM + Compensator, standing, hip", "AKM + Compensator, prone, hip"]);
}

#[test]
fn there_is_room_for_six() {
    let mut app = comparing("akm");
    for _ in 0..8 {
        app.click("Add the range's set-up");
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
    app.wait_until(|app| app.shows("0.225 s, 4 shots"));
}

#[test]
fn every_export_is_written_and_keeps_a_name_as_text() {
    let mut app = Driver::open("akm");
    let build = parsed("(name: \"<b>&=1+1\", rpm: 600, magazine: 3, recoil: (kick: Ranged(up_deg: 1)))");
    app.send(SetupChange::Weapon(build.weapon));
    app.click("Compare");
    for (item, extension, expected) in [
        ("Picture as SVG", "svg", "&lt;b&gt;&amp;=1+1, standing, aimed, 25 m"),
        ("Picture as PNG", "png", "PNG"),
        ("Figures as CSV", "csv", "test,stand,25.000000000,1,3,0.200000000,0.000000000,2.000000000"),
        ("Figures as JSON", "json", "\"pitch_deg\":2.0"),
    ] {
        app.click("Export");
        app.click(item);
        let path = app.exported(&format!("recoil-pattern.{extension}"));
        app.wait_until(|_| path.exists());
        assert!(String::from_utf8_lossy(&std::fs::read(&path).unwrap()).contains(expected), "{item}");
    }
}
