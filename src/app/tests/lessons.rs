//! The Learn screen.

use bevy::prelude::{KeyCode, Vec2};

use super::driver::Driver;
use crate::{
    app::{
        learn::Lessons,
        state::{Presentation, Settings, ViewArea},
    },
    lesson::{LessonRun, testing::worked_by_hand},
    weapon::{
        Stance,
        testing::{assert_near, built_in},
    },
};

fn in_lesson_1() -> Driver {
    let mut app = Driver::open("akm");
    app.click("Learn");
    app
}

pub(super) fn run(app: &mut Driver) -> &LessonRun {
    app.get::<Lessons>().run.as_ref().unwrap()
}

/// This many times the right answer.
fn predict(app: &mut Driver, times: f64) {
    let guess = times * worked_by_hand(run(app));
    app.type_text(&guess.to_string());
    app.click("Predict");
}

fn shine(app: &mut Driver) {
    app.click("Shine");
    app.run(0.2);
}

/// A wrong guess is made at both tries.
fn answer_steps(app: &mut Driver, are_right: &[bool]) {
    for &is_right in are_right {
        for button in &["Ask me", "Try again"][..if is_right { 1 } else { 2 }] {
            app.click(button);
            predict(app, if is_right { 1.0 } else { 1.3 });
            shine(app);
        }
        app.click("Next");
    }
}

fn open_lesson(app: &mut Driver, title: &str) {
    app.click("All lessons");
    app.click(title);
}

pub(super) fn answer_by_keyboard(app: &mut Driver, times: f64) {
    let guess = times * worked_by_hand(run(app));
    app.type_text(&guess.to_string());
    app.tap(KeyCode::Enter);
    // The slowest weapon of the course needs this long from shot to shot.
    app.run(1.0);
    app.fire_for(0.1);
}

/// Each step is missed this many times before it is answered rightly, if it has a try left.
fn take_the_course_by_keyboard(misses: usize) {
    let mut app = Driver::open("akm");
    for _ in 0..20 {
        app.tap(KeyCode::Tab);
        if app.has_focus("Learn") {
            break;
        }
    }
    app.tap(KeyCode::Enter);
    for _ in 0..10 {
        let steps = run(&mut app).lesson.steps.len();
        for _ in 0..steps {
            app.tap(KeyCode::Enter);
            for is_miss in (0..2).take(misses + 1).map(|attempt| attempt < misses) {
                answer_by_keyboard(&mut app, if is_miss { 1.3 } else { 1.0 });
                app.assert_shows(if is_miss { "Not quite: it is" } else { "Right: it is" });
                app.tap(KeyCode::Enter);
            }
        }
        app.assert_shows(&format!("Finished: {} of {steps} right", if misses < 2 { steps } else { 0 }));
        app.tap(KeyCode::Enter);
        if run(&mut app).lesson.endless {
            app.click("Finish");
            app.tap(KeyCode::Enter);
        }
    }
    assert_eq!(app.get::<Settings>().lessons.len(), 10);
}

fn teachers_lesson(text: &str, pitch_deg: f64) -> String {
    format!(
        r#"(title: "A steep shot", steps: [(
            text: "{text}",
            scene: (camera: Side, distance_m: 10, pitch_deg: {pitch_deg}),
            readouts: [Height],
            question: (ask: "How high?", answer: Height, explain: "It is d tan θ."),
        )])"#
    )
}

#[test]
fn every_lesson_is_finished_by_keyboard_alone_with_right_answers() {
    take_the_course_by_keyboard(0);
}

#[test]
fn every_lesson_is_finished_by_keyboard_alone_at_the_second_try() {
    take_the_course_by_keyboard(1);
}

#[test]
fn every_lesson_is_finished_by_keyboard_alone_with_wrong_answers() {
    take_the_course_by_keyboard(2);
}

#[test]
fn keys_list_the_lessons_work_the_controls_and_go_back() {
    let mut app = in_lesson_1();
    app.tap(KeyCode::ArrowUp);
    app.tap(KeyCode::ArrowLeft);
    app.assert_shows("height = 4.67 m"); // 24 tan 11°
    app.tap(KeyCode::KeyM);
    for _ in 0..6 {
        app.tap(KeyCode::ArrowDown);
    }
    app.tap(KeyCode::Enter);
    app.tap(KeyCode::Digit3);
    assert_eq!((app.stance(), app.beside("climb")), (Stance::Prone, vec!["15°"]));
    app.tap(KeyCode::Enter);
    app.assert_shows("PREDICT");
    app.tap(KeyCode::PageUp);
    app.assert_shows("STEP 1 OF 3 · EXPLORE");
}

#[test]
fn the_ratio_is_found_before_it_is_named() {
    let mut app = in_lesson_1();
    app.set_number("Angle up", 30.0);
    app.fire_for(0.2);
    assert_near!(app.shots()[0].impacts()[0].unwrap().y_m, 14.434, 1e-3);
    app.set_number("Distance", 10.0);
    app.fire_for(0.2);
    assert_eq!(app.beside("14.43 m"), ["25 m", "0.577"]);
    assert_eq!(app.beside("5.77 m"), ["10 m", "0.577"]);
    app.assert_hides("tangent");
    app.assert_hides("tan ");
}

#[test]
fn the_ray_and_the_wall_are_dragged() {
    let mut app = in_lesson_1();
    let setup = |app: &mut Driver| app.get::<Lessons>().run.as_ref().unwrap().setup.clone();
    let (view, middle_of_base) = (app.get::<ViewArea>().rect, app.place_of("distance = 25 m"));
    app.drag(&[middle_of_base, middle_of_base - Vec2::Y * 50.0, middle_of_base.with_y(view.min.y + 5.0)]);
    assert_eq!((setup(&mut app).angle.pitch_deg, setup(&mut app).distance_m), (40.0, 25.0));
    let behind_wall = Vec2::new(view.max.x - 20.0, middle_of_base.y);
    app.drag(&[behind_wall, behind_wall - Vec2::X * 50.0, middle_of_base]);
    assert_near!(setup(&mut app).distance_m, 12.5, 0.51);
}

#[test]
fn a_miss_gets_a_hint_then_fresh_numbers_with_hints_that_fit_and_then_the_worked_sum() {
    let mut app = in_lesson_1();
    app.click("Ask me");
    let first = run(&mut app).setup.clone();
    app.type_text(&format!("{} * {}", first.distance_m, first.angle.pitch_deg));
    app.click("Predict");
    app.assert_shows("your guess: ");
    shine(&mut app);
    app.assert_shows("That is the distance times the degrees");
    app.assert_hides(&format!("{} × 0.", first.distance_m));

    app.click("Try again");
    let second = run(&mut app).setup.clone();
    assert_ne!(second, first);
    app.type_text(&format!("{} / tan {}", second.distance_m, second.angle.pitch_deg));
    app.click("Predict");
    shine(&mut app);
    app.assert_shows(&format!("there are {} of them", second.distance_m));
    app.assert_shows(&format!("{} × {:.3} = ", second.distance_m, second.angle.pitch_deg.to_radians().tan()));
    app.assert_hides("Try again");
}

#[test]
fn a_fact_stays_on_screen_while_its_question_is_open_and_unused_controls_do_not() {
    let mut app = in_lesson_1();
    open_lesson(&mut app, "3. Small angles and radians");
    app.assert_hides("Distance");
    app.assert_hides("Step a shot");
    app.click("Ask me");
    app.assert_shows("1° = 0.01745 radians");
    app.assert_hides("Angle up");
}

#[test]
fn a_stored_plain_pointer_setting_is_the_sports_field_until_it_is_left() {
    let mut app = Driver::open("akm");
    app.write("settings.ron", "(format: 1, plain_pointer: true)");
    app.restart();
    app.click("Learn");
    open_lesson(&mut app, "4. Kicks add up");
    let scene = |app: &mut Driver| (app.get::<Presentation>().shows_weapon, app.get::<Presentation>().is_in_field);
    assert_eq!(scene(&mut app), (false, true));
    app.assert_shows("Shine");

    open_lesson(&mut app, "Leave the sports field");
    assert_eq!(scene(&mut app), (true, false));
}

#[test]
fn a_button_saves_the_worksheet() {
    let mut app = in_lesson_1();
    open_lesson(&mut app, "This lesson");
    app.wait_until(|app| app.shows("Saved "));
    let page = std::fs::read_to_string(app.exported("worksheet-an-angle-becomes-a-distance.html")).unwrap();
    assert!(page.contains("Answer key") && !page.contains("Small angles"));
}

#[test]
fn a_question_holds_fire_and_hides_its_answer_until_a_number_is_given() {
    let mut app = in_lesson_1();
    app.click("Ask me");
    let answer = format!("{:.1}", (10.0 * worked_by_hand(run(&mut app))).floor() / 10.0);
    app.fire_for(0.2);
    app.click("Predict");
    app.assert_shows("Type a number");
    app.fire_for(0.2);
    assert_eq!(app.shots().len(), 0);
    app.assert_shows("height = ?");

    app.type_text("900 cm");
    app.tap(KeyCode::Enter);
    app.assert_shows("You say 9 m");
    app.assert_hides(&answer);
    app.fire_for(0.2);
    assert_eq!(app.shots().len(), 1);
    app.assert_shows(&format!("it is {answer}"));
}

#[test]
fn a_guess_is_right_within_5_percent() {
    let mut app = in_lesson_1();
    for (times, verdict) in [(0.955, "Right: it is"), (0.945, "Not quite: it is")] {
        app.click("Ask me");
        predict(&mut app, times);
        shine(&mut app);
        app.assert_shows(verdict);
        app.tap(KeyCode::Enter);
    }
}

#[test]
fn a_finished_lesson_gives_a_result_to_hand_in_and_leads_to_the_next() {
    let mut app = in_lesson_1();
    answer_steps(&mut app, &[true, true, false]);
    app.assert_shows("Finished: 2 of 3 right");
    app.click("Copy the result");
    let steps = "Step 1: right at the first try\nStep 2: right at the first try\nStep 3: not right after 2 tries";
    assert_eq!(app.clipboard(), format!("An angle becomes a distance: 2 of 3 right\n{steps}"));

    app.click("Next lesson");
    app.assert_shows("Ask me");
    app.assert_hides("Finished");
    app.click("All lessons");
    assert_eq!(app.beside("1. An angle becomes a distance"), ["2/3 right"]);
}

#[test]
fn a_restart_in_the_middle_of_a_lesson_keeps_its_steps() {
    let mut app = in_lesson_1();
    answer_steps(&mut app, &[true, false]);
    app.restart();
    app.click("Learn");
    app.assert_shows("STEP 3 OF 3");
    answer_steps(&mut app, &[true]);
    app.assert_shows("Finished: 2 of 3 right");
}

#[test]
fn a_link_to_the_last_step_scores_only_that_step() {
    let mut app = Driver::open("akm");
    app.paste("#lesson=1&step=3");
    answer_steps(&mut app, &[true]);
    app.assert_shows("Finished: 1 of 1 right");
    app.click("All lessons");
    assert_eq!(app.beside("1. An angle becomes a distance"), ["1 of 3 done"]);
}

#[test]
fn practice_goes_on_with_new_questions_until_it_is_ended() {
    let mut app = in_lesson_1();
    open_lesson(&mut app, "Practice");
    let mut asked = std::collections::HashSet::new();
    for _ in 0..9 {
        asked.insert(run(&mut app).task().ask.clone());
        answer_by_keyboard(&mut app, 1.0);
        app.tap(KeyCode::Enter);
    }
    app.click("Finish");
    app.assert_shows("Finished: 9 of 9 right");
    assert_eq!(asked.len(), 9);
}

#[test]
fn the_best_result_is_stored_and_the_course_resumes_after_it() {
    let mut app = in_lesson_1();
    answer_steps(&mut app, &[true, true, false]);
    app.click("Start again");
    answer_steps(&mut app, &[false; 3]);
    app.assert_shows("Finished: 0 of 3");

    app.restart();
    app.click("Learn");
    app.assert_shows("One beam passes through three walls");
    app.click("All lessons");
    assert_eq!(app.beside("1. An angle becomes a distance"), ["2/3 right"]);

    app.click("Reset progress");
    app.click("Yes, forget every result");
    app.assert_shows("Drag the wall nearer and further");
    app.click("All lessons");
    app.assert_hides("2/3 right");
}

#[test]
fn a_lesson_gives_the_users_set_up_back_even_through_a_restart() {
    let mut app = Driver::open("akm+vertical-grip");
    app.click("Prone");
    app.open_drawer();
    app.set_number("Distance", 50.0);
    for leave in [|app: &mut Driver| app.click("Range"), Driver::restart] {
        app.click("Learn");
        assert_eq!(app.in_hand().id(), "pointer");
        leave(&mut app);
        assert_eq!(app.in_hand(), built_in("akm+vertical-grip"));
        assert_eq!(app.set_up(), "AKM + Vertical Grip, prone, 50 m");
    }
}

#[test]
fn a_teachers_lesson_joins_the_list_and_follows_its_file() {
    let mut app = in_lesson_1();
    app.write("lessons/steep.ron", &teachers_lesson("The first draft.", 45.0));
    app.click("All lessons");
    app.wait_until(|app| app.shows("11. A steep shot"));
    app.click("11. A steep shot");
    app.assert_shows("The first draft.");
    assert_eq!(app.beside("height on the wall"), ["10 m"], "10 tan 45°");

    app.write("lessons/steep.ron", &teachers_lesson("The second draft.", 30.0));
    app.wait_until(|app| app.shows("The second draft."));
    assert_eq!(app.beside("height on the wall"), ["5.774 m"], "10 tan 30°");
}
