//! The class link, and what a screen reader finds.

use bevy::prelude::KeyCode::*;

use super::{
    driver::Driver,
    lessons::{answer_by_keyboard, run},
};
use crate::app::state::Presentation;

const WORDS_OF_WEAPONS: [&str; 22] = [
    "weapon", "gun", "rifle", "pistol", "shot", "shoot", "fire", "firing", "bullet", "recoil", "kick", "spray",
    "trigger", "magazine", "ammo", "target", "hit", "kill", "head", "body", "aim", "muzzle",
];

#[track_caller]
fn assert_plain_words(text: &str) {
    let text = text.to_lowercase();
    for word in text.split(|sign: char| !sign.is_alphabetic()) {
        assert!(!WORDS_OF_WEAPONS.iter().any(|stem| word.starts_with(stem)), "{word:?} in {text:?}");
    }
}

#[track_caller]
fn assert_plain(app: &mut Driver) {
    let read_aloud = app.for_screen_reader().into_iter().map(|(_, name)| name);
    read_aloud.chain(app.texts().map(String::from)).for_each(|text| assert_plain_words(&text));
    let Presentation { shows_weapon, is_in_field, .. } = *app.get();
    assert_eq!((shows_weapon, is_in_field, app.draws_arms_or_people()), (false, true, false));
}

fn in_class() -> Driver {
    let mut app = Driver::open("akm");
    app.draw_the_scene();
    assert!(app.draws_arms_or_people());
    app.paste("#class");
    app
}

#[test]
fn no_step_of_the_class_link_has_a_word_a_sound_or_a_model_of_a_weapon() {
    let (mut app, mut titles) = (in_class(), Vec::new());
    loop {
        let lesson = run(&mut app).lesson.clone();
        for _ in &lesson.steps {
            if !lesson.endless {
                app.fire_for(0.2);
                assert_plain(&mut app);
                app.click("Ask me");
            }
            for _ in 0..2 {
                assert_plain(&mut app);
                answer_by_keyboard(&mut app, 1.3);
                app.assert_shows("Not quite");
                assert_plain(&mut app);
                app.tap(Enter);
            }
        }
        if lesson.endless {
            app.click("Finish");
        }
        assert_plain(&mut app);
        titles.push(lesson.title);
        if !app.shows("Next lesson") {
            break;
        }
        app.click("Next lesson");
    }
    let first = ["An angle becomes a distance", "Twice as far, twice as high"];
    assert_eq!(titles, [&first[..], &["Practice", "Small angles and radians", "Corners"]].concat());

    app.click("All lessons");
    assert_plain(&mut app);
    app.click("Every lesson");
    app.wait_until(|app| app.shows("Saved "));
    assert_plain_words(&std::fs::read_to_string(app.exported("worksheet.html")).unwrap().replace("body {", ""));
}

#[test]
fn no_key_link_or_file_leads_out_of_the_class() {
    let mut app = in_class();
    for key in [KeyG, KeyV, KeyV, KeyH, KeyH, KeyO, KeyR, KeyB, KeyC, KeyX, Digit1, F1, Slash, Escape, Tab] {
        app.tap(key);
        assert_plain(&mut app);
    }
    app.paste("#akm");
    let weapon = r#"(name: "Mine", rpm: 500, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))"#;
    app.drop_file(&app.write_elsewhere("mine.ron", weapon));
    assert_plain(&mut app);
    app.assert_shows("An angle becomes a distance");
    assert_eq!(app.in_hand().id(), "pointer");
}

#[test]
fn every_control_of_every_screen_has_a_name() {
    let mut app = Driver::open("akm");
    for place in ["Range", "More", "Train", "Gunsmith", "Compare", "Edit", "Learn", "Ask me", "Share", "Settings"] {
        app.click(place);
        let found = app.for_screen_reader();
        let controls: Vec<&String> = found.iter().filter(|(is_control, _)| *is_control).map(|(_, name)| name).collect();
        assert!(controls.len() > 2, "{place}: {controls:?}");
        assert!(controls.iter().all(|name| name.contains(char::is_alphanumeric)), "{place}: {controls:?}");
        if place == "Share" {
            app.tap(Escape);
        }
    }
}
