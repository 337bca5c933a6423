//! Patterns as people measure them.

use super::*;
use crate::{
    import::pattern::{FieldOfView, Pixels, Screen},
    sim::Projection,
    weapon::units::Distance,
};

fn shots(text: &str, options: &Options) -> Vec<(f64, f64)> {
    with_file(text, |path| positions(path, options)).unwrap_or_else(|error| panic!("{error} in {text}"))
}

fn rpm_and_notes(text: &str, options: &Options) -> (f64, String) {
    let imported = with_file(text, |path| pattern::read(path, options)).unwrap();
    (imported.weapon.rpm.0, lines(&imported.notes))
}

#[test]
fn a_pattern_in_json_reads_as_the_same_csv() {
    for text in [
        r#"{"x": [0, 0.1, 0.35], "y": [0, 0.9, 2.1]}"#,
        r#"{"pattern": {"yaw": [0, 0.1, 0.35], "pitch": [0, 0.9, 2.1]}}"#,
        r#"[{"x": 0, "y": 0}, {"x": 0.1, "y": 0.9}, {"x": 0.35, "y": 2.1}]"#,
        r#"{"name": "Tern", "shots": [{"x": 0, "y": 0}, {"x": 0.1, "y": 0.9}, {"x": 0.35, "y": 2.1}]}"#,
    ] {
        assert_eq!(shots(text, &Options::default()), shots(PATTERN, &Options::default()), "{text}");
    }
}

#[test]
fn of_several_patterns_the_name_picks_one_and_the_error_lists_them() {
    for text in [
        r#"[{"name": "skua", "rpm": 500, "x": [0, 1], "y": [0, 1]}, {"name": "tern", "rpm": 840, "x": [0, -0.4], "y": [0, 2]}]"#,
        r#"{"skua": {"rpm": 500, "x": [0, 1], "y": [0, 1]}, "tern": {"rpm": 840, "x": [0, -0.4], "y": [0, 2]}}"#,
        "weapon,rpm,x,y\nskua,500,0,0\n,,1,1\ntern,840,0,0\n,,-0.4,2\n",
    ] {
        let error = with_file(text, |path| positions(path, &Options::default())).unwrap_err().message;
        assert!(error.contains("skua, tern") && error.contains("--name"), "{error}");
        let options = Options { name: Some("Tern".into()), ..Options::default() };
        assert_eq!((shots(text, &options), rpm_and_notes(text, &options).0), (vec![(0.0, 0.0), (-0.4, 2.0)], 840.0));
    }
}

#[test]
fn holes_in_a_wall_or_a_picture_become_the_angles_that_made_them() {
    // atan(1/4) is 14.036243°, and atan(1/2) is 26.565051°.
    let expected = [(0.0, 0.0), (0.0, 14.036243), (26.565051, 0.0)];
    let wall = Options { measure: Measure::Wall(Distance(8.0), Projection::Ray), ..Options::default() };
    assert_eq!(shots("x (m),y (m)\n0,0\n0,2\n4,0\n", &wall), expected);
    assert_eq!(shots("x_cm,y_cm\n0,0\n0,200\n400,0\n", &wall), expected);
    // A view of 90° puts a picture as far away as half its width.
    let measure = Measure::Screen(Screen { fov_deg: FieldOfView(90.0), width: Pixels(1600) });
    let picture = Options { measure, invert_pitch: true, ..Options::default() };
    assert_eq!(shots("x,y\n800,450\n800,250\n1200,450\n", &picture), expected);
}

#[test]
fn captures_are_averaged_on_request_however_they_are_marked() {
    for text in [
        "shot,x,y\n1,0,0\n2,0.2,1\n3,0,3\n1,5,5\n2,5.6,7\n3,6,9\n",
        "run,x,y\na,0,0\na,0.2,1\na,0,3\nb,0,0\nb,0.6,2\nb,1,4\n",
        r#"[{"x": [0, 0.2, 0], "y": [0, 1, 3]}, {"x": [0, 0.6, 1], "y": [0, 2, 4]}]"#,
    ] {
        assert_eq!(shots(text, &Options::default()), [(0.0, 0.0), (0.2, 1.0), (0.0, 3.0)], "{text}");
        assert!(rpm_and_notes(text, &Options::default()).1.contains("--average"), "{text}");
        assert_eq!(shots(text, &Options { average: true, ..Options::default() }), [(0.0, 0.0), (0.4, 1.5), (0.5, 3.5)]);
    }
}

#[test]
fn a_leading_zero_step_is_the_first_shots_position() {
    let (text, options) = ("x,y\n0,0\n0,1.5\n0.5,1\n", Options { per_shot: true, ..Options::default() });
    assert_eq!(shots(text, &options), [(0.0, 0.0), (0.0, 1.5), (0.5, 2.5)]);
    assert!(rpm_and_notes(text, &options).1.contains("shot 1's position"));
}

#[test]
fn only_uneven_times_get_a_note() {
    let timed = |times: [u32; 4]| {
        let rows = times.iter().zip(0..).map(|(time, pitch)| format!("{time},0,{pitch}\n"));
        rpm_and_notes(&format!("time_ms,x,y\n{}", rows.collect::<String>()), &Options::default())
    };
    assert_eq!(timed([0, 117, 233, 360]), (500.0, String::new()));
    let (rpm, notes) = timed([0, 200, 300, 360]);
    assert!(rpm == 500.0 && notes.contains("uneven, from 0.06 s to 0.2 s"), "{notes}");
}

#[test]
fn figures_too_large_for_degrees_point_to_the_scale() {
    let text = "x,y\n0,0\n4,22\n-6,58\n";
    assert!(rpm_and_notes(text, &Options::default()).1.contains("--scale"));
    assert!(
        !rpm_and_notes(text, &Options { measure: Measure::Scaled(0.05), ..Options::default() }).1.contains("--scale")
    );
}
