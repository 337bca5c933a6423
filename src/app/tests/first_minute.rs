//! What a new user sees, and the few controls that they have.

use bevy::{
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
    window::WindowEvent,
};

use super::driver::{Driver, WINDOW, mouse, tap};
use crate::{
    app::{
        gun::on_wall,
        scene::viewpoint::Viewpoint,
        state::{Action, Settings, ViewArea},
    },
    plugin::PredictedPattern,
    weapon::{Class, Stance, testing::built_in},
};

#[test]
fn a_new_user_has_the_whole_window_twelve_controls_and_a_pattern_a_third_of_it_high() {
    let mut app = Driver::first_run();
    assert_eq!(app.get::<ViewArea>().rect, Rect::new(0.0, 0.0, 1280.0, 720.0));
    let controls = app.controls_beside_the_screens();
    assert!((10..=12).contains(&controls), "{controls} controls");

    let last = app.shown::<PredictedPattern>().prediction.pattern.marks.last().unwrap().spot.wall.unwrap();
    // The view runs from −1 to 1, and the pattern starts in its middle.
    let top = app.of_main_view::<Viewpoint>().project(on_wall(last)).unwrap().y;
    assert!((2.0 / 3.0..1.0).contains(&top), "{top}");
}

#[test]
fn the_score_shows_with_the_panels_hidden_and_escape_brings_them_back() {
    let mut app = Driver::first_run();
    app.tap(KeyCode::KeyH);
    app.assert_hides("Attachments");
    app.fire_for(0.05);
    app.tap(KeyCode::KeyC);
    app.tap(KeyCode::KeyX);
    app.fire_for(1.0);
    app.run(2.0);
    app.assert_hides("control");
    for text in [" of 11 hit", "Time to kill", "−20 % from"] {
        app.assert_shows(text);
    }
    app.tap(KeyCode::Escape);
    app.assert_shows("Attachments");
}

#[test]
fn the_chart_is_enlarged_put_away_and_remembered() {
    let mut app = Driver::first_run();
    app.click("↗");
    app.assert_shows("fit group");
    app.click("×");
    app.restart();
    app.assert_hides("climb");
    app.click("Chart");
    app.assert_shows("climb 21.5°");
}

#[test]
fn the_picker_finds_one_weapon_among_300() {
    let mut app = Driver::open("akm");
    for number in 0..300 {
        let weapon = format!(
            r#"(name: "Gun {number}", game: "Game {}", rpm: 600, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))"#,
            number % 3
        );
        app.write(&format!("weapons/gun-{number}.ron"), &weapon);
    }
    app.restart();
    app.pick_weapon("Gun 287");
    assert_eq!(app.in_hand().id(), "gun-287");
}

#[test]
fn keys_1_to_7_pick_the_classes_and_step_through_each() {
    let mut app = Driver::without_panels(built_in("m9"));
    let keys = {
        use KeyCode::*;
        [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7]
    };
    for (key, class) in keys.into_iter().zip(Class::ALL) {
        assert_eq!(app.frame(0.0, tap(key)).in_hand().weapon.file.class(), class);
    }
    assert_eq!(app.in_hand().id(), "apex-re-45");
    assert_eq!(app.frame(0.0, tap(KeyCode::Digit7)).in_hand().id(), "desert-eagle");
}

#[test]
fn a_wheel_changes_the_weapon_but_not_in_a_spray_and_a_trackpad_never_does() {
    let scroll = |unit, y| {
        WindowEvent::from(MouseWheel { unit, x: 0.0, y, window: WINDOW, phase: bevy::input::touch::TouchPhase::Moved })
    };
    let mut app = Driver::aiming(built_in("akm"));
    let glide = [-3.0, -40.0, -120.0, -200.0, -80.0].map(|pixels| scroll(MouseScrollUnit::Pixel, pixels));
    assert_eq!(app.frame(0.1, glide).in_hand().id(), "akm");
    assert_eq!(app.frame(0.1, [mouse(true)]).frame(0.1, [scroll(MouseScrollUnit::Line, -1.0)]).in_hand().id(), "akm");
    app.frame(0.1, [mouse(false)]).frames(2.0, &[0.5]);
    assert_eq!(app.frame(0.1, [scroll(MouseScrollUnit::Pixel, -120.0)]).in_hand().id(), "apex-car");
    assert_eq!(app.frame(0.1, [scroll(MouseScrollUnit::Line, 1.0)]).in_hand().id(), "akm");
}

#[test]
fn ctrl_crouches_while_the_mouse_is_held_and_begins_a_shortcut_while_it_is_free() {
    let mut app = Driver::open("akm");
    app.get::<Settings>().bindings.bind(Action::Crouch, 0, KeyCode::ControlLeft.into());
    app.tap_with_control(KeyCode::KeyZ);
    assert_eq!(app.stance(), Stance::Stand);
    app.take_mouse();
    app.tap(KeyCode::ControlLeft);
    assert_eq!(app.stance(), Stance::Crouch);
}

#[test]
fn the_typeface_has_every_sign_that_the_program_writes() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut paths = Vec::from(["src/app", "src/report", "assets/lessons", "weapons"].map(|folder| root.join(folder)));
    let mut signs = std::collections::BTreeSet::new();
    while let Some(path) = paths.pop() {
        match path.read_dir() {
            Ok(_) if path.ends_with("tests") => {}
            Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) if path.ends_with("keyboard.rs") => {}
            Err(_) => signs.extend(std::fs::read_to_string(path).unwrap().chars()),
        }
    }
    let app = Driver::open("akm");
    let missing: String = signs.into_iter().filter(|sign| !sign.is_ascii() && !app.can_draw(*sign)).collect();
    assert_eq!((missing.as_str(), app.can_draw('⏷')), ("", false));
}

/// A row of choices, such as the stances or a weapon's slots, is one control, and is counted by its first button.
#[test]
fn each_screen_opens_on_at_most_twelve_controls() {
    const BAR: &str = "Range|Train|Gunsmith|Compare|Learn|Edit|Camera|Open…|Share|Settings";
    const WORKBENCH: &str =
        "Crouch|Prone|Bolt|Barrel|Muzzle|Stock|Ammunition|Magazine|Grip|Vertical Grip|Steadiest|Most for the least";
    const COMPARE: &str = "Crouch|Prone|Pattern|Shots|Card|Simulation|Recoil";
    for (screen, when_ready, further_choices) in [
        ("Gunsmith", "Steadiest", WORKBENCH),
        ("Compare", "Target at", COMPARE),
        ("Learn", "Shine", ""),
        ("Edit", "Save", ""),
    ] {
        let mut app = Driver::first_run();
        app.click(screen);
        app.wait_until(|app| app.shows(when_ready));
        let is_counted = |name: &str| {
            name.is_empty() || !BAR.split('|').chain(further_choices.split('|')).any(|other| other == name)
        };
        let controls: Vec<_> =
            app.for_screen_reader().into_iter().filter(|(is_control, name)| *is_control && is_counted(name)).collect();
        assert!((4..=12).contains(&controls.len()), "{screen}: {controls:?}");
    }
}
