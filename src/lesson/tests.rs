use super::{built_in as lessons, testing::ANSWERS, *};
use crate::{
    sim::{Event, Gun, Input},
    weapon::{
        catalogue,
        testing::{assert_near, case_path, loaded},
    },
};

fn arsenal() -> Catalogue {
    Catalogue::of(catalogue::built_in())
}

fn fire(run: &mut LessonRun) {
    let mut gun = Gun::new(loaded(run.setup.build.clone()), run.setup.conditions, run.setup.distance_m, 1);
    for input in [Input::Ready(0.0, run.setup.angle), Input::Trigger(true)] {
        gun.apply(0.0, &input, &mut |event| {
            if let Event::Shot(shot) = event {
                run.fired(&shot);
            }
        });
    }
}

fn every_run() -> Vec<LessonRun> {
    let (course, problems) = course(lessons(), "no such folder".as_ref(), &arsenal());
    assert_eq!((course.len(), problems), (ANSWERS.len(), Vec::new()));
    course.into_iter().map(|lesson| LessonRun::new(lesson, &arsenal()).unwrap()).collect()
}

/// At the question of this step of this lesson, both counted from 1.
fn asked(lesson: usize, step: usize) -> LessonRun {
    let mut run = every_run().remove(lesson - 1);
    run.go_to(step - 1);
    run.ask();
    run
}

fn answer(run: &mut LessonRun, typed: &str) {
    run.predict(typed).unwrap();
    fire(run);
}

fn sample(name: &str) -> LessonRun {
    let lesson = Lesson::read(&case_path(&format!("format-1/lessons/{name}.ron")), &arsenal()).unwrap();
    LessonRun::new(lesson, &arsenal()).unwrap()
}

#[test]
fn both_tries_of_every_step_have_the_answer_worked_out_by_hand_and_a_sum_that_gives_it() {
    for (run, steps) in every_run().into_iter().zip(ANSWERS) {
        assert_eq!(run.lesson.steps.len(), steps.len());
        for (step, expected) in run.lesson.steps.iter().zip(steps) {
            let tries = Task::tries(&run.lesson, step, &arsenal()).unwrap();
            assert_eq!(tries.len(), 2);
            for (task, expected) in tries.iter().zip(expected) {
                assert_near!(task.answer(), *expected, 0.02 * expected.abs());
                let sum = task.worked_sum().unwrap_or_else(|| panic!("no sum for {}", task.ask));
                let worked = task.quantity.read(sum.split('=').next().unwrap()).unwrap();
                assert!(task.accepts(worked, *expected), "{sum}");
            }
            assert!(!tries[1].accepts(expected[0], expected[1]), "the first answer serves again: {}", tries[1].ask);
        }
    }
}

#[test]
fn every_mistake_that_a_lesson_lists_is_wrong_and_gets_its_own_hint() {
    for run in every_run() {
        for task in run.lesson.steps.iter().flat_map(|step| Task::tries(&run.lesson, step, &arsenal()).unwrap()) {
            let answer = task.answer();
            for mistake in &task.mistakes {
                assert!(!task.accepts(mistake.sum.value, answer), "{} is right", mistake.sum.text);
                assert_eq!(hint::hint(&task, mistake.sum.value, answer), mistake.hint);
            }
        }
    }
}

#[test]
fn each_usual_mistake_gets_its_own_hint() {
    for (lesson, step, typed, hint) in [
        // 25 m × tan 30° = 14.43 m.
        (1, 2, "750", "distance times the degrees"),
        (1, 2, "-160.1", "took the degrees for radians"),
        (1, 2, "12.5", "That is the sine"),
        (1, 2, "21.65", "That is the cosine"),
        (1, 2, "43.3", "You divided by the tangent"),
        (1, 2, "0.577", "for one metre"),
        (1, 2, "13.09", "length of the arc"),
        (1, 2, "1443", "in centimetres"),
        (1, 2, "14430", "in millimetres"),
        (1, 2, "144.3", "decimal point"),
        (1, 2, "-14.43", "the sign is not"),
        (1, 2, "15.5", "Close"),
        (1, 2, "30", "too much"),
        (1, 2, "3", "too little"),
        // tan⁻¹ 0.268 = 15°.
        (1, 3, "0.268", "tangent of the angle. One step"),
        (1, 3, "0.2618", "in radians"),
        (1, 3, "75", "other angle"),
        // 25 mrad, 21.6 cm and 50 %.
        (3, 3, "0.025", "1,000 milliradians"),
        (3, 3, "1.43", "in degrees"),
        (8, 2, "0.216", "in metres"),
        (7, 1, "0.5", "as a fraction"),
    ] {
        let mut run = asked(lesson, step);
        answer(&mut run, typed);
        assert!(run.hint.as_ref().is_some_and(|given| given.contains(hint)), "{typed}: {:?}", run.hint);
    }
}

#[test]
fn the_guess_is_on_the_wall_before_the_shot_and_the_answer_only_after_it() {
    let level = |run: &LessonRun, role| {
        let mark = run.marks(&[]).into_iter().find(|mark| mark.role == role)?;
        let Shape::Level(point) = mark.shape else { panic!("{mark:?}") };
        Some((100.0 * point.y_m).round())
    };
    let mut run = asked(1, 1);
    run.predict("700 cm").unwrap();
    assert_eq!((level(&run, Role::Guess), level(&run, Role::Answer)), (Some(700.0), None));
    fire(&mut run);
    assert_eq!((level(&run, Role::Guess), level(&run, Role::Answer)), (Some(700.0), Some(910.0)));
}

#[test]
fn the_answer_to_a_question_with_a_mark_aims_the_shot() {
    let mut run = asked(1, 3);
    answer(&mut run, "45");
    assert_near!(run.shots[0].impacts()[0].unwrap().y_m, 10.0, 1e-6);
}

#[test]
fn going_back_after_a_miss_does_not_bring_back_the_numbers_whose_answer_was_shown() {
    let mut run = asked(1, 1);
    answer(&mut run, "500");
    run.back();
    assert_eq!(run.phase, StepPhase::Explore);
    run.ask();
    assert!(run.task().ask.starts_with("At 25°"));
}

#[test]
fn a_lesson_with_no_second_try_of_its_own_moves_the_wall_and_keeps_its_text_as_a_fact() {
    let file = r#"(title: "T", steps: [(text: "tan 45° is 1.", scene: (distance_m: 10, pitch_deg: 45),
        question: (ask: "How high?", answer: Height, explain: "E"))])"#;
    let mut run = LessonRun::new(Lesson::parse(file, "mine.ron".as_ref()).unwrap(), &arsenal()).unwrap();
    run.ask();
    answer(&mut run, "450");
    run.next();
    assert!(run.task().ask.ends_with("the wall is 16 m away, not 10 m."));
    assert_eq!(run.task().facts, ["tan 45° is 1."]);
    assert_eq!(run.task().worked_sum().unwrap(), "16 × tan 45° = 16 × 1 = 16 m");
}

#[test]
fn a_stored_lesson_with_hints_and_a_second_try_opens_whole() {
    let mut run = sample("ramp");
    assert!(run.step().draws(Drawn::Tangent) && !run.step().draws(Drawn::Formula));
    run.ask();
    assert_eq!(run.task().facts, ["tan 45° = 1"]);
    for (typed, hint) in [("1", "That is the tangent."), ("2", "That is the other way up.")] {
        answer(&mut run, typed);
        assert_eq!(run.hint.as_deref(), Some(hint));
        run.next();
    }
    assert!(run.step().offers("steady") && !run.step().offers("wide"));
    for typed in ["25", "4"] {
        run.ask();
        answer(&mut run, typed);
        assert!(matches!(run.phase, StepPhase::Result { right: true, .. }), "{:?}", run.phase);
        run.attempt = 1;
    }
    assert_eq!(ron::parse::<Lesson>(&ron::to_text(&run.lesson), "".as_ref()).unwrap().steps, run.lesson.steps);
}

#[test]
fn a_bad_sum_mark_or_choice_is_refused_by_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    for (in_step, in_question, cause) in [
        ("", r#"sum: "25 ×","#, "stops too soon"),
        ("", r#"mistakes: [(sum: "1 ÷ 0", hint: "H")],"#, "divide by zero"),
        ("", "mark: true,", "the answer must be Pitch"),
        (r#"choices: ["Heron"],"#, "", "the choice `Heron`"),
        ("", r#"again: (ask: "?", scene: (weapon: "akn")),"#, "no weapon is called `akn`"),
    ] {
        let question = format!(r#"({in_question} ask: "?", answer: Height, explain: "E")"#);
        std::fs::write(&path, format!(r#"(title: "T", steps: [({in_step} text: "T", question: {question})])"#))
            .unwrap();
        let error = Lesson::read(&path, &arsenal()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_shortcut_falls_short_as_worked_out() {
    let mut setup = LessonRun::new(lessons().remove(0), &arsenal()).unwrap().setup;
    for (pitch_deg, shortfall_pct, tolerance) in [(5.0, 0.25, 0.005), (30.0, 9.3, 0.05)] {
        setup.angle.pitch_deg = pitch_deg;
        assert_near!(Quantity::Shortfall.of(&setup), shortfall_pct, tolerance);
    }
}

#[test]
fn a_prediction_may_have_a_decimal_comma_and_a_unit() {
    let mut run = LessonRun::new(lessons().remove(0), &arsenal()).unwrap();
    run.predict(" 9,1 m").unwrap();
    assert_eq!(run.phase, StepPhase::Check { guess: 9.1 });
}

#[test]
fn a_prediction_in_another_unit_is_converted_or_refused() {
    use Quantity::*;
    for (quantity, typed, value) in [
        (Height, "52 cm", 0.52),
        (Height, "10 feet", 3.048),
        (CloudRadius, "0.216m", 21.6),
        (Climb, "90 MOA", 1.5),
        (Moa, "0.5°", 30.0),
        (Climb, "90 arcmin", 1.5),
        (Milliradians, "3 mils", 3.0),
        (Shortfall, "9 %", 9.0),
        (Shortfall, "9", 9.0),
        (VerticalFactor, "60%", 0.6),
        (Height, "25*0.364", 9.1),
        (Height, "25 × 36.4 cm", 9.1),
        (Height, "10 tan 45°", 10.0),
        (Height, "2 pi", std::f64::consts::TAU),
    ] {
        assert_near!(quantity.read(typed).unwrap(), value);
    }
    for typed in ["10°", "3 paces"] {
        assert_eq!(Height.read(typed), Err("Answer in the form 4.5 m".into()));
    }
}

#[test]
fn a_teacher_adds_lessons_and_hears_of_broken_ones() {
    let folder = tempfile::tempdir().unwrap();
    for (name, weapon) in [("mine", "akm"), ("typo", "akn")] {
        let step = format!(
            "(text: \"T\", scene: (weapon: \"{weapon}\"), question: (ask: \"?\", answer: Climb, explain: \"E\"))"
        );
        std::fs::write(folder.path().join(format!("{name}.ron")), format!("(title: \"Mine\", steps: [{step}])"))
            .unwrap();
    }
    let (course, problems) = course(lessons(), folder.path(), &arsenal());
    assert_eq!((course.len(), course[10].id.as_str()), (11, "mine"));
    assert!(problems[0].to_string().contains("steps[1]: no weapon is called `akn`"));
}
