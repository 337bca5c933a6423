use proptest::prelude::*;

use super::{built_in as lessons, testing::worked_by_hand, *};
use crate::{
    sim::{Event, Gun, Input},
    weapon::{
        catalogue,
        testing::{assert_near, case_path, loaded, seeded},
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

fn run_of(lesson: Lesson, seed: u64) -> LessonRun {
    LessonRun::new(lesson, &Catalogue::default(), seed).unwrap()
}

/// At the question of a lesson of one step.
fn asked(scene: &str, question: &str) -> LessonRun {
    let question = format!(r#"(ask: "?", explain: "E", {question})"#);
    let file = format!(r#"(title: "T", steps: [(text: "tan 45° is 1.", scene: ({scene}), question: {question})])"#);
    let mut run = run_of(Lesson::parse(&file, "mine.ron".as_ref()).unwrap(), 1);
    run.ask();
    run
}

fn answer(run: &mut LessonRun, typed: &str) {
    run.predict(typed).unwrap();
    fire(run);
}

fn sample(name: &str) -> LessonRun {
    let lesson = Lesson::read(&case_path(&format!("format-1/lessons/{name}.ron")), &arsenal()).unwrap();
    LessonRun::new(lesson, &arsenal(), 1).unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]



    #[test]
    fn every_questions_key_is_an_independent_sum_and_each_mistake_is_wrong_with_its_own_hint(seed: u64) {
        for lesson in lessons().into_iter().chain([PRACTICE.clone()]) {
            let (steps, mut run) = (lesson.steps.len(), run_of(lesson, seed));
            for step in 0..steps {
                run.go_to(step);
                run.ask();
                let mut first_answer = None;
                for _ in 0..2 {
                    let (task, by_hand) = (run.task(), worked_by_hand(&run));
                    // A question may give a tangent to three places, and ask for whole degrees.
                    prop_assert!((task.answer / by_hand - 1.0).abs() < 0.005, "{}: {} for {by_hand}", task.ask, task.answer);
                    let key = format!("= {}", task.quantity.written(task.answer));
                    prop_assert!(task.accepts(by_hand) && task.worked_sum().unwrap().ends_with(&key), "{}", task.ask);
                    prop_assert!(first_answer.is_none_or(|first| !task.accepts(first)), "{} again", task.ask);
                    prop_assert_eq!(task.mistakes().len(), run.step().question.mistakes.len());
                    for (value, hint) in task.mistakes() {
                        prop_assert!(!task.accepts(*value), "{}: {value} is right", task.ask);
                        prop_assert_eq!(&hint::hint(task, *value), hint);
                    }
                    first_answer = Some(task.answer);
                    answer(&mut run, "-77");
                    run.next();
                }
            }
        }
    }
}

#[test]
fn every_built_in_lesson_has_a_question_for_each_choice_of_its_numbers() {
    assert_eq!(lessons().len(), 10);
    for lesson in lessons().iter().chain([&*PRACTICE]) {
        assert_eq!(lesson.check_numbers(), Ok(()), "{}", lesson.id);
    }
}

#[test]
fn pupils_get_other_numbers_and_one_seed_the_same() {
    let question = |seed| run_of(lessons().remove(0), seed).task().ask.clone();
    assert_eq!(question(1), question(1));
    assert!((0..30).map(question).collect::<std::collections::HashSet<_>>().len() > 24);
}

#[test]
fn each_usual_mistake_gets_its_own_hint() {
    // 25 m × tan 30° = 14.43 m, and tan⁻¹ 0.268 = 15°, which is 261.8 mrad.
    let (height, angle) = (("pitch_deg: 30", "Height"), ("pitch_deg: 15", "Pitch"));
    for ((scene, quantity), typed, hint) in [
        (height, "750", "distance times the degrees"),
        (height, "-160.1", "took the degrees for radians"),
        (height, "12.5", "That is the sine"),
        (height, "21.65", "That is the cosine"),
        (height, "43.3", "You divided by the tangent"),
        (height, "0.577", "for one metre"),
        (height, "13.09", "length of the arc"),
        (height, "1443", "in centimetres"),
        (height, "14430", "in millimetres"),
        (height, "144.3", "decimal point"),
        (height, "-14.43", "the sign is not"),
        (height, "15.5", "Close"),
        (height, "30", "too much"),
        (height, "3", "too little"),
        (angle, "0.268", "tangent of the angle. One step"),
        (angle, "0.2618", "in radians"),
        (angle, "75", "other angle"),
        ((angle.0, "Milliradians"), "0.2618", "1,000 milliradians"),
        ((angle.0, "Milliradians"), "15", "in degrees"),
        // At 30° the arc is 9.31 % short.
        ((height.0, "Shortfall"), "0.0931", "as a fraction"),
    ] {
        let mut run = asked(&format!("distance_m: 25, {scene}"), &format!("answer: {quantity}"));
        answer(&mut run, typed);
        assert!(run.hint.as_ref().is_some_and(|given| given.contains(hint)), "{typed}: {:?}", run.hint);
    }
}

#[test]
fn the_answer_is_the_worked_sums_value_and_the_exact_one_is_named_as_that() {
    let run = asked("pitch_deg: 40", r#"answer: Shortfall, sum: "1.02 × 16", tolerance_pct: 10"#);
    assert_eq!(run.task().worked_sum().unwrap(), "1.02 × 16 = 16.32 %");
    assert_eq!(run.task().leeway(), "Anything from 14.69 % to 17.95 % is right. The exact value is 16.8 %.");
}

#[test]
fn a_step_that_was_not_asked_is_not_scored_and_a_lesson_resumes_at_its_first_open_question() {
    let mut run = run_of(lessons().remove(0), 1);
    run.go_to(2);
    run.ask();
    let right = worked_by_hand(&run).to_string();
    answer(&mut run, &right);
    let lines = ["An angle becomes a distance: 1 of 1 right", "Step 1: not asked", "Step 2: not asked"];
    assert_eq!(run.result(), [&lines[..], &["Step 3: right at the first try"]].concat());

    run.resume(&[Answered { tries: 2, is_right: false }, Answered { tries: 1, is_right: false }]);
    assert_eq!(run.index, 1);
}

#[test]
fn the_guess_is_on_the_wall_before_the_shot_and_the_answer_only_after_it() {
    let level = |run: &LessonRun, role| {
        let mark = run.marks(&[]).into_iter().find(|mark| mark.role == role)?;
        let Shape::Level(point) = mark.shape else { panic!("{mark:?}") };
        Some((100.0 * point.y_m).round())
    };
    let mut run = asked("distance_m: 25, pitch_deg: 20", "answer: Height");
    run.predict("700 cm").unwrap();
    assert_eq!((level(&run, Role::Guess), level(&run, Role::Answer)), (Some(700.0), None));
    fire(&mut run);
    assert_eq!((level(&run, Role::Guess), level(&run, Role::Answer)), (Some(700.0), Some(910.0)));
}

#[test]
fn the_answer_to_a_question_with_a_mark_aims_the_shot() {
    let mut run = asked("distance_m: 10, pitch_deg: 15", "answer: Pitch, mark: true");
    answer(&mut run, "45");
    assert_near!(run.shots[0].impacts()[0].unwrap().y_m, 10.0, 1e-6);
}

#[test]
fn going_back_does_not_bring_back_the_numbers_whose_answer_was_shown() {
    let mut run = run_of(lessons().remove(0), 1);
    let mut shown = Vec::new();
    for is_right in [false, true, true, false] {
        run.ask();
        assert!(!shown.iter().any(|old| run.task().accepts(*old)), "{}", run.task().ask);
        shown.push(worked_by_hand(&run));
        answer(&mut run, &if is_right { shown[shown.len() - 1] } else { 500.0 }.to_string());
        run.back();
        assert_eq!((run.index, run.phase), (0, StepPhase::Explore));
    }
}

#[test]
fn a_lesson_with_no_second_try_of_its_own_moves_the_wall_and_keeps_its_text_as_a_fact() {
    let mut run = asked("distance_m: 10, pitch_deg: 45", "answer: Height");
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
        run.back();
    }
    assert_eq!(ron::parse::<Lesson>(&ron::to_text(&run.lesson), "".as_ref()).unwrap().steps, run.lesson.steps);
}

#[test]
fn a_stored_lesson_with_ranges_opens_whole() {
    let mut run = sample("ladder");
    assert!(run.lesson.is_for_class() && run.lesson.extension && run.step().draws(Drawn::Names));
    run.ask();
    let (metres, times) = (run.setup.distance_m, if run.task().ask.contains("steep") { 1.0 } else { 0.5774 });
    assert!([10.0, 15.0, 20.0].contains(&metres) && run.task().accepts(metres * times), "{}", run.task().ask);
    assert_eq!(ron::parse::<Lesson>(&ron::to_text(&run.lesson), "".as_ref()).unwrap().steps, run.lesson.steps);
}

#[test]
fn ranges_that_could_give_no_question_are_refused_with_their_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    for (number, rest, cause) in [
        ("from: -2, to: 2", r#"sum: "10 ÷ {a}","#, "with a = 0: `10 ÷ 0` cannot be worked"),
        ("from: 60, to: 100, sets: Pitch", "", "`a` must be"),
        ("from: 0, to: 9, sets: Distance", "", "with a = 0"),
        ("from: 9, to: 2", "", "the range of `a` is reversed"),
        ("from: 1, to: 5000", "", "more than 1000 questions"),
        ("from: 1", "", "needs either `from` and `to`"),
        ("from: 1, to: 2", r#"facts: ["{b}"],"#, "no number or word is called `b`"),
        ("from: 1, to: 2", r#"sum: "{a}", mistakes: [(sum: "{a} × 1", hint: "H")],"#, "a mistake gives the answer"),
    ] {
        let step =
            |question: &str| format!(r#"(text: "T", question: ({question} ask: "?", answer: Height, explain: "E"))"#);
        let (good, bad) = (step(""), step(&format!(r#"numbers: [(name: "a", {number})], {rest}"#)));
        std::fs::write(&path, format!("(title: \"T\", steps: [\n{good},\n{bad},\n])")).unwrap();
        let error = Lesson::read(&path, &arsenal()).unwrap_err();
        assert!(error.to_string().contains(cause) && error.line == Some(3), "{error}");
    }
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
    let mut setup = run_of(lessons().remove(0), 1).setup;
    for (pitch_deg, shortfall_pct, tolerance) in [(5.0, 0.25, 0.005), (30.0, 9.3, 0.05)] {
        setup.angle.pitch_deg = pitch_deg;
        assert_near!(Quantity::Shortfall.of(&setup), shortfall_pct, tolerance);
    }
}

#[test]
fn a_prediction_may_have_a_decimal_comma_and_a_unit() {
    let mut run = run_of(lessons().remove(0), 1);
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
    let (course, problems) = with_users(lessons(), &mut Default::default(), folder.path(), &arsenal());
    assert_eq!((course.len(), course[10].id.as_str()), (11, "mine"));
    assert!(problems[0].to_string().contains("steps[1]: no weapon is called `akn`"));
}
