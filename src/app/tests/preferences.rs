//! Settings and key bindings.

use bevy::prelude::*;

use super::driver::Driver;
use crate::{
    analysis::drill::progress::Outcome,
    app::state::{Action, Bindings, Button, Notices, load_or_set_aside, settings::*},
    game::FieldAxis,
    store::ron,
    weapon::{Catalogue, Stance, catalogue, testing::*, units::Amount},
};

#[test]
fn sensitivity_and_field_of_view_match_the_games() {
    assert_near!(Sensitivity::CounterStrike(GameNumber(1.0)).cm_per_360(Dpi(800)), 51.95, 0.005);
    assert_near!(Sensitivity::Valorant(GameNumber(0.4)).cm_per_360(Dpi(800)), 40.82, 0.005);
    assert_near!(Sensitivity::Overwatch(GameNumber(5.0)).deg_per_count(Dpi(800)), 0.033);
    assert_near!(Sensitivity::CmPer360(CmPerTurn(51.95)).deg_per_count(Dpi(800)), 0.022, 1e-5);
    let vertical =
        |degrees, field_axis| Settings { field_deg: FieldDeg(degrees), field_axis, ..default() }.vertical_field_deg();
    assert_near!(vertical(90.0, FieldAxis::Horizontal4x3), 73.74, 0.005);
    assert_near!(vertical(103.0, FieldAxis::Horizontal16x9), 70.53, 0.005);
    assert_near!(narrowed_deg(90.0, 1.732), 60.0, 0.005);
}

#[test]
fn a_rebound_key_leaves_its_old_action() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Fire, 1, KeyCode::KeyR.into());
    assert_eq!(bindings.buttons(Action::Fire), [MouseButton::Left.into(), KeyCode::KeyR.into()]);
    assert_eq!(bindings.buttons(Action::Reload), []);
    assert_eq!(bindings.action(&KeyCode::Space.into()), None);
}

#[test]
fn every_kind_of_button_is_stored_under_the_name_that_format_1_gave_it() {
    let unnamed = KeyCode::Unidentified(bevy::input::keyboard::NativeKeyCode::Xkb(191));
    for (button, name) in [
        (Button::from(KeyCode::BracketLeft), "BracketLeft"),
        (KeyCode::Digit7.into(), "Digit7"),
        (unnamed.into(), "Unidentified(Xkb(191))"),
        (MouseButton::Back.into(), "MouseBack"),
        (MouseButton::Other(8).into(), "MouseOther(8)"),
    ] {
        assert_eq!(String::from(button.clone()), name);
        assert_eq!(Button::from(name.to_owned()), button);
    }
    // These are the names of variants that need a number, and must not be taken for keys.
    for name in ["Unidentified", "MouseOther", "", "Mouse"] {
        assert_eq!(Button::from(name.to_owned()), Button::Numbered(name.into()));
    }
}

#[test]
fn damaged_settings_are_set_aside_and_not_lost() {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Notices::default());
    let path = folder.path().join("settings.ron");
    std::fs::write(&path, "(dpi: -4)").unwrap();
    assert_eq!(load_or_set_aside::<Settings>(&path, &mut notices), None);
    assert_eq!(std::fs::read_to_string(folder.path().join("settings-unreadable.ron")).unwrap(), "(dpi: -4)");
    assert!(!path.exists() && notices.current().iter().any(|notice| notice.text.contains("dpi: must be")));
}

#[test]
fn a_window_saves_only_what_it_has_changed_and_so_undoes_nothing_of_another() {
    let mut app = Driver::open("akm");
    app.write("settings.ron", r#"(dpi: 1600, bindings: {Reload: ["KeyF"]}, lessons: {"theirs": 2})"#);
    app.get::<Settings>().invert = true;
    app.get::<Settings>().lessons.insert("ours".into(), 3);
    app.click("Crouch");
    app.restart();
    let settings = app.get::<Settings>().clone();
    assert_eq!(
        (settings.dpi.0, settings.invert, settings.lessons.len(), app.stance()),
        (1600, true, 2, Stance::Crouch)
    );
    assert_eq!(settings.bindings.action(&KeyCode::KeyF.into()), Some(Action::Reload));
}

#[test]
fn a_key_that_the_user_has_bound_wins_over_a_newer_default() {
    let settings: Settings = ron::parse(r#"(bindings: {Screenshot: ["KeyG"]})"#, "".as_ref()).unwrap();
    assert_eq!(settings.bindings.action(&KeyCode::KeyG.into()), Some(Action::Screenshot));
}

#[test]
fn stored_format_1_settings_open_whole() {
    let settings: Settings = ron::read(&case_path("format-1/settings.ron")).unwrap();
    let (setup, _) =
        settings.last_setup.as_ref().unwrap().restore(&Catalogue::of(catalogue::built_in()), None).unwrap();
    assert_eq!(
        (setup.build.id(), setup.conditions.stance, setup.distance_m),
        ("m4a1+compensator".into(), Stance::Crouch, 50.0)
    );
    assert_eq!(
        (settings.bindings.action(&KeyCode::KeyF.into()), settings.dpi.0, settings.lessons.len()),
        (Some(Action::Reload), 1600, 1)
    );
    assert_eq!(settings.compared.len(), 2);
    assert_eq!(ron::parse(&ron::to_text(&settings), "".as_ref()), Ok(settings));
}

#[test]
fn stored_themes_keyboards_and_drills_open_whole() {
    let settings: Settings = ron::read(&case_path("format-1/settings-with-drills.ron")).unwrap();
    assert!(settings.light_theme && settings.low_hold);
    assert_eq!((settings.chart_card, settings.hand_error.0), (CardSize::Large, 0.3));
    assert_eq!(settings.key_label(Action::Prone).unwrap(), "Y");
    let drills: Vec<_> = settings.drills.values().copied().collect();
    assert_eq!(drills, [Outcome::Control(Amount(71.5)), Outcome::HitPct(Amount(80.0))]);
    assert_eq!(ron::parse(&ron::to_text(&settings), "".as_ref()), Ok(settings));
}

#[test]
fn a_stored_gamepad_crosshair_and_half_done_lesson_open_whole() {
    let settings: Settings = ron::read(&case_path("format-1/settings-with-gamepad.ron")).unwrap();
    assert_eq!((settings.stick.aimed_deg_s[1].0, settings.stick.dead_zone.0, settings.rumble), (60.0, 0.2, false));
    assert_eq!((settings.plays.as_deref(), settings.crosshair_size.0), (Some("Apex Legends"), 1.5));
    assert_eq!(settings.steps["01-angle-to-distance"][0].in_words(), "right at the second try");
    assert_eq!(ron::parse(&ron::to_text(&settings), "".as_ref()), Ok(settings));
}

#[test]
fn a_stored_opponent_opens_whole_and_no_file_stands_in_for_an_unsaved_weapon() {
    let settings: Settings = ron::read(&case_path("format-1/settings-with-kills.ron")).unwrap();
    assert_eq!((settings.kills.sorted_m(), settings.kills.health.0), (vec![15.0, 40.0], 150.0));
    let restored = settings.compared[0].restore(&Catalogue::of(catalogue::built_in()), None);
    assert_eq!(restored, Err("the unsaved version of `akm` is gone".into()));
    assert!(ron::parse::<Settings>("(kills: (distances: []))", "".as_ref()).is_err());
}

#[test]
fn a_backup_brings_files_and_settings_to_another_machine_and_asks_before_replacing() {
    let mut first = Driver::open("akm");
    first.write("weapons/heron.ron", r#"(name: "Heron", rpm: 700, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))"#);
    first.pick_weapon("Heron");
    first.click("Settings");
    first.click("Invert");
    first.click("Save my files");
    first.wait_until(|app| app.shows("Saved "));
    let backup = first.exported("recoil-range.backup");

    let mut second = Driver::open("m9");
    second.drop_file(&backup);
    second.assert_shows("another version of 1 file of yours: settings.ron");
    second.click("Cancel");
    assert_eq!(second.read("weapons/heron.ron"), None);

    second.drop_file(&backup);
    second.click("Keep mine, add the rest");
    assert!(second.read("weapons/heron.ron").is_some());
    assert!(second.get::<Settings>().invert, "a setting that only the backup has changed is no conflict");
    assert_eq!(second.in_hand().id(), "m9");

    second.drop_file(&backup);
    second.click("Replace mine");
    assert_eq!(second.in_hand().id(), "heron");

    let mut clean = Driver::first_run();
    clean.drop_file(&backup);
    clean.assert_shows("Restored 2 files");
    assert_eq!((clean.in_hand().id().as_str(), clean.get::<Settings>().invert), ("heron", true));
}

#[test]
fn a_backup_whose_settings_cannot_be_read_still_brings_its_files() {
    let mut first = Driver::open("akm");
    first.write("weapons/heron.ron", r#"(name: "Heron", rpm: 700, magazine: 20, recoil: (kick: Ranged(up_deg: 0.5)))"#);
    first.click("Settings");
    first.click("Invert");
    first.click("Save my files");
    first.wait_until(|app| app.shows("Saved "));
    let text = std::fs::read_to_string(first.exported("recoil-range.backup")).unwrap();

    let mut second = Driver::open("m9");
    second.drop_file(&second.write_elsewhere("damaged.backup", &text.replace("invert: true", "invert: 7")));
    second.assert_shows("The backup's settings are left out");
    assert!(second.read("weapons/heron.ron").is_some() && !second.get::<Settings>().invert);
}
