//! Settings and key bindings.

use super::*;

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
    bindings.bind(Action::Fire, 1, "KeyR");
    assert_eq!(
        (bindings.written(Action::Fire), bindings.written(Action::Reload)),
        ("left button, R".into(), String::new())
    );
    assert_eq!(bindings.action("Space"), None);
}

#[test]
fn damaged_settings_are_set_aside_and_not_lost() {
    let (folder, mut notices) = (tempfile::tempdir().unwrap(), Notices::default());
    let path = folder.path().join("settings.ron");
    std::fs::write(&path, "(dpi: -4)").unwrap();
    assert_eq!(load_or_set_aside::<Settings>(&path, &mut notices), None);
    assert_eq!(std::fs::read_to_string(folder.path().join("settings-unreadable.ron")).unwrap(), "(dpi: -4)");
    assert!(!path.exists() && notices.current().any(|notice| notice.text.contains("dpi: must be")));
}

#[test]
fn stored_format_1_settings_open_whole() {
    let settings: Settings = ron::read(&case_path("format-1/settings.ron")).unwrap();
    let setup = settings.last_setup.as_ref().unwrap().restore(&Catalogue::of(catalogue::built_in()));
    assert_eq!(
        (setup.build.id(), setup.conditions.stance, setup.distance_m),
        ("m4a1+compensator".into(), Stance::Crouch, 50.0)
    );
    assert_eq!(
        (settings.bindings.action("KeyF"), settings.dpi.0, settings.lessons.len()),
        (Some(Action::Reload), 1600, 1)
    );
    assert_eq!(settings.compared.len(), 2);
    assert_eq!(ron::parse(&ron::to_text(&settings), "".as_ref()), Ok(settings));
}
