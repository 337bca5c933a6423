//! What the mouse and the keys do, and when.

use super::*;

#[test]
fn the_frame_rate_changes_no_shot() {
    for (build, rpm, magazine) in [(case("keyframes", &[]), 700.0, 30), (built_in("wren-9"), 1100.0, 36)] {
        let fire =
            |frames_s: &[f64]| Headless::aiming(build.clone()).frame(0.0, [mouse(true)]).run(2.6, frames_s).holes();
        let holes = fire(&[1.0 / 20.0]);
        assert_eq!(holes.len(), magazine);
        holes.iter().zip(0..).for_each(|(hole, index)| assert_near!(hole.0, f64::from(index) * 60.0 / rpm, 1e-12));
        for frames_s in [&[1.0 / 60.0][..], &[1.0 / 144.0], &[0.001], &[0.003, 0.21, 0.017, 0.09]] {
            assert_eq!(fire(frames_s), holes, "{frames_s:?}");
        }
    }
}

#[test]
fn a_click_inside_one_frame_fires_once_in_that_frame() {
    let mut range = Headless::aiming(built_in("akm"));
    assert_eq!(range.shots().len(), 0, "the click that takes the mouse does not fire");
    assert_eq!(range.frame(0.05, [mouse(true), mouse(false)]).shots().len(), 1);
    assert_eq!(range.run(1.0, &[0.05]).shots().len(), 1);
}

#[test]
fn a_click_on_a_panel_neither_fires_nor_takes_the_mouse() {
    let mut range = Headless::new(built_in("akm"));
    range.frame(0.05, [cursor(100.0), mouse(true), mouse(false), mouse(true)]).run(0.5, &[0.05]);
    assert_eq!((range.shots().len(), range.get::<Controls>().aiming), (0, false));
    assert_eq!(range.frame(0.05, tap(KeyCode::Space)).shots().len(), 1);
}

#[test]
fn typing_neither_fires_nor_moves() {
    let mut range = Headless::new(built_in("akm"));
    range.get::<Layout>().typing = true;
    range.frame(0.05, [KeyCode::Space, KeyCode::KeyW, KeyCode::KeyC].map(|code| key(code, true))).run(0.5, &[0.05]);
    let setup = range.get::<Setup>().clone();
    assert_eq!((range.shots().len(), setup.distance_m, setup.conditions.stance), (0, 25.0, Stance::Stand));
}

#[test]
fn losing_focus_stops_the_fire_and_frees_the_mouse() {
    let mut range = Headless::aiming(built_in("akm"));
    range
        .frame(0.0, [mouse(true)])
        .frame(0.25, [WindowFocused { window: WINDOW, focused: false }.into()])
        .run(1.0, &[0.05]);
    assert_eq!((range.shots().len(), range.get::<Controls>().aiming), (3, false));
}

#[test]
fn a_stall_counts_as_one_second() {
    assert_eq!(Headless::aiming(built_in("akm")).frame(0.0, [mouse(true)]).frame(30.0, []).shots().len(), 11);
}

#[test]
fn motion_turns_the_view_in_its_own_frame_and_counts_once() {
    for (doubled, build, pitch_deg) in [(false, "akm", -6.6), (true, "akm", -3.3), (true, "akm+scope-4x", -0.825)] {
        let mut range = Headless::aiming(built_in(build));
        range.get::<Controls>().motion_is_doubled = doubled;
        range.get::<Settings>().reduce_motion = true;
        assert_near!(range.frame(0.02, [50.0; 4].map(down_by)).get::<Sight>().sample.view.pitch_deg, pitch_deg);
    }
}

#[test]
fn walking_while_aimed_is_half_of_running_speed() {
    let mut range = Headless::aiming(built_in("akm"));
    assert_near!(range.frame(0.0, [key(KeyCode::KeyW, true)]).run(2.0, &[0.25]).get::<Setup>().distance_m, 21.0);
}

#[test]
fn a_click_cancels_a_rebinding() {
    let mut range = Headless::new(built_in("akm"));
    range.get::<Controls>().rebinding = Some((Action::Reload, 0));
    assert_eq!(range.frame(0.0, [mouse(true)]).get::<Settings>().bindings, Bindings::default());
    range.get::<Controls>().rebinding = Some((Action::Reload, 0));
    assert_eq!(range.frame(0.0, tap(KeyCode::KeyF)).get::<Settings>().bindings.written(Action::Reload), "F");
}
