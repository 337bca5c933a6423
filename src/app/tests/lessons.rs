//! The Learn screen. Lesson 1 asks for 25 tan 20° = 9.099 m, 25 tan 1.2° = 0.524 m and 10 tan 15° = 2.679 m.

use bevy::prelude::KeyCode;

use super::driver::Driver;
use crate::weapon::testing::{assert_near, built_in};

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

fn finish(app: &mut Driver, guesses: [&str; 3]) {
    for guess in guesses {
        predict(app, guess);
        fire(app);
        app.click("Next");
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
fn exploring_moves_the_readout_and_the_shot_together() {
    let mut app = in_lesson_1();
    assert_eq!(app.beside("height on the wall"), ["4.408 m"], "25 tan 10°");

    app.set_number("Angle up", 30.0);
    app.tap(KeyCode::Space);
    assert_eq!(app.beside("height on the wall"), ["14.43 m"], "25 tan 30°");
    assert_eq!(app.shots().len(), 1);
    assert_near!(app.shots()[0].impacts()[0].unwrap().y_m, 14.434, 1e-3);
}

#[test]
fn a_question_holds_fire_and_hides_its_answer_until_a_number_is_given() {
    let mut app = in_lesson_1();
    app.click("Ask me");
    app.assert_shows("the aim is 20° up");
    app.fire_for(0.2);
    app.click("Step a shot");
    app.click("Predict");
    app.assert_shows("Type a number");
    app.fire_for(0.2);
    assert_eq!(app.shots().len(), 0);
    app.assert_hides("9.099");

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
    app.assert_shows("The tangent is the rise for each metre forward");

    app.click("Next");
    predict(&mut app, "0.49");
    fire(&mut app);
    app.assert_shows("Not quite: it is 0.524 m");
}

#[test]
fn a_finished_lesson_counts_its_right_answers_and_leads_to_the_next() {
    let mut app = in_lesson_1();
    finish(&mut app, ["9.1", "0.52", "1"]);
    app.assert_shows("Finished: 2 of 3 predictions were right");

    app.click("Next lesson");
    app.assert_shows("Ask me");
    app.assert_hides("Finished");
    assert_eq!(app.beside("1. An angle becomes a distance"), ["2/3 right"]);
}

#[test]
fn the_best_result_is_stored_and_the_course_resumes_after_it() {
    let mut app = in_lesson_1();
    finish(&mut app, ["9.1", "0.52", "1"]);
    app.click("1. An angle becomes a distance");
    finish(&mut app, ["1", "1", "1"]);
    app.assert_shows("Finished: 0 of 3");

    app.restart();
    app.click("Learn");
    assert_eq!(app.beside("1. An angle becomes a distance"), ["2/3 right"]);
    app.assert_hides("make a right triangle");

    app.click("Reset progress");
    app.click("Yes, forget every result");
    app.assert_hides("2/3 right");
    app.assert_shows("make a right triangle");
}

#[test]
fn a_lesson_gives_the_users_set_up_back_even_through_a_restart() {
    let mut app = Driver::open("akm+vertical-grip");
    app.click("Prone");
    app.set_number("Distance", 50.0);
    for leave in [|app: &mut Driver| app.click("Range"), Driver::restart] {
        app.click("Learn");
        assert_eq!(app.in_hand().id(), "pointer");
        leave(&mut app);
        assert_eq!(app.in_hand(), built_in("akm+vertical-grip"));
        app.assert_shows("AKM + Vertical Grip, prone · 50 m");
    }
}

#[test]
fn a_teachers_lesson_joins_the_list_and_follows_its_file() {
    let mut app = in_lesson_1();
    app.write("lessons/steep.ron", &teachers_lesson("The first draft.", 45.0));
    app.wait_until(|app| app.shows("11. A steep shot"));
    app.click("11. A steep shot");
    app.assert_shows("The first draft.");
    assert_eq!(app.beside("height on the wall"), ["10 m"], "10 tan 45°");

    app.write("lessons/steep.ron", &teachers_lesson("The second draft.", 30.0));
    app.wait_until(|app| app.shows("The second draft."));
    assert_eq!(app.beside("height on the wall"), ["5.774 m"], "10 tan 30°");
}
