//! The Learn screen. Lesson 1 asks for 25 tan 20° = 9.099 m, 25 tan 30° = 14.43 m and tan⁻¹ 0.268 = 15°.

use bevy::prelude::{KeyCode, Vec2};

use super::driver::Driver;
use crate::{
    app::{
        learn::Lessons,
        state::{Presentation, ViewArea},
    },
    lesson::testing::ANSWERS,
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

fn predict(app: &mut Driver, guess: &str) {
    app.click("Ask me");
    app.type_text(guess);
    app.click("Predict");
}

fn fire(app: &mut Driver) {
    app.click("Fire");
    app.run(0.2);
}

/// A wrong guess is made at both tries.
fn finish(app: &mut Driver, guesses: [&str; 3]) {
    for guess in guesses {
        predict(app, guess);
        fire(app);
        if app.shows("Try again") {
            app.click("Try again");
            app.type_text(guess);
            app.click("Predict");
            fire(app);
        }
        app.click("Next");
    }
}

fn open_lesson(app: &mut Driver, title: &str) {
    app.click("All lessons");
    app.click(title);
}

fn answer_by_keyboard(app: &mut Driver, guess: f64) {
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
    for steps in ANSWERS {
        for tries in steps {
            app.tap(KeyCode::Enter);
            for (attempt, answer) in tries.iter().enumerate().take(misses + 1) {
                let is_miss = attempt < misses;
                answer_by_keyboard(&mut app, if is_miss { 1.3 * answer } else { *answer });
                app.assert_shows(if is_miss { "Not quite: it is" } else { "Right: it is" });
                app.tap(KeyCode::Enter);
            }
        }
        app.assert_shows(&format!("Finished: {} of {}", if misses < 2 { steps.len() } else { 0 }, steps.len()));
        app.tap(KeyCode::Enter);
    }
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
    for _ in 0..4 {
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
fn a_miss_gets_a_hint_then_fresh_numbers_and_then_the_worked_sum() {
    let mut app = in_lesson_1();
    predict(&mut app, "500");
    app.assert_shows("your guess: 500 m");
    fire(&mut app);
    app.assert_shows("That is the distance times the degrees");
    app.assert_hides("25 × 0.364");

    app.click("Try again");
    app.assert_shows("How high is it on a wall 30 m away?");
    app.assert_shows("4.66 ÷ 10 = 0.466");
    app.type_text("30/0.466");
    app.click("Predict");
    fire(&mut app);
    app.assert_shows("You divided");
    app.assert_shows("30 × 0.466 = 13.98 m");
    app.assert_hides("Try again");
}

#[test]
fn a_fact_stays_on_screen_while_its_question_is_open_and_unused_controls_do_not() {
    let mut app = in_lesson_1();
    open_lesson(&mut app, "3. Small angles");
    app.assert_hides("Distance");
    app.assert_hides("Step a shot");
    app.click("Ask me");
    app.assert_shows("1° = 0.01745 radians");
    app.assert_hides("Angle up");
}

#[test]
fn the_plain_pointer_has_no_weapon_and_no_talk_of_heads() {
    let mut app = in_lesson_1();
    assert!(!app.get::<Presentation>().shows_weapon);
    app.write("lessons/mine.ron", &teachers_lesson("T", 0.0).replace("camera: Side", r#"weapon: "akm""#));
    app.click("All lessons");
    app.wait_until(|app| app.shows("11. A steep shot"));
    app.click("11. A steep shot");
    app.fire_for(0.3);
    assert!(app.get::<Presentation>().shows_weapon);

    open_lesson(&mut app, "Plain pointer");
    app.click("Close");
    app.fire_for(0.3);
    assert!(!app.get::<Presentation>().shows_weapon);
    for word in ["head", "Head", "body", "dummy"] {
        app.assert_hides(word);
    }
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
    app.assert_shows("At 20°, the ray is 3.64 m high");
    app.fire_for(0.2);
    app.click("Predict");
    app.assert_shows("Type a number");
    app.fire_for(0.2);
    assert_eq!(app.shots().len(), 0);
    app.assert_hides("9.099");
    app.assert_shows("height = ?");

    app.type_text("9");
    app.tap(KeyCode::Enter);
    app.assert_shows("You say 9 m");
    app.assert_hides("9.099");
    app.fire_for(0.2);
    assert_eq!(app.shots().len(), 1);
    app.assert_shows("it is 9.099 m");
}

#[test]
fn a_guess_is_right_within_5_percent_in_any_unit_of_length() {
    let mut app = in_lesson_1();
    predict(&mut app, "870 cm");
    fire(&mut app);
    app.assert_shows("Right: it is 9.099 m");
    app.assert_shows("Your shots show 9.099 m");
    app.assert_shows("height ÷ distance stays the same");

    app.click("Next");
    predict(&mut app, "13.6");
    fire(&mut app);
    app.assert_shows("Not quite: it is 14.43 m");
}

#[test]
fn a_finished_lesson_counts_its_right_answers_and_leads_to_the_next() {
    let mut app = in_lesson_1();
    finish(&mut app, ["9.1", "25*0.577", "1"]);
    app.assert_shows("Finished: 2 of 3 predictions were right");

    app.click("Next lesson");
    app.assert_shows("Ask me");
    app.assert_hides("Finished");
    app.click("All lessons");
    assert_eq!(app.beside("1. An angle becomes a distance"), ["2/3 right"]);
}

#[test]
fn the_best_result_is_stored_and_the_course_resumes_after_it() {
    let mut app = in_lesson_1();
    finish(&mut app, ["9.1", "25*0.577", "1"]);
    open_lesson(&mut app, "1. An angle becomes a distance");
    finish(&mut app, ["1", "1", "1"]);
    app.assert_shows("Finished: 0 of 3");

    app.restart();
    app.click("Learn");
    app.assert_shows("One ray passes through three walls");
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
