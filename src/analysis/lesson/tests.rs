use super::{built_in as lessons, *};
use crate::{
    sim::{Event, Gun, Input},
    weapon::{
        catalogue,
        testing::{assert_near, loaded},
    },
};

/// Each step's answer, worked by hand from its question.
const ANSWERS: [&[f64]; 10] = [
    &[9.099, 0.5237, 2.679],
    &[10.51, 2.291, 1.746],
    &[1.750, 9.31, 8.727],
    &[4.5, 2.5, 1.5],
    &[15.0, 6.0, 8.4],
    &[0.873, 12.0],
    &[50.0, 25.0],
    &[2.0, 21.6],
    &[2.0, 1.0, -2.44],
    &[14.501, 21.01],
];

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

#[test]
fn every_lesson_can_be_run_to_its_end_with_right_and_wrong_answers() {
    let (course, problems) = course(lessons(), "no such folder".as_ref(), &arsenal());
    assert_eq!((course.len(), problems), (ANSWERS.len(), Vec::new()));
    for (lesson, answers) in course.into_iter().zip(ANSWERS) {
        for be_right in [true, false] {
            let mut run = LessonRun::new(lesson.clone(), &arsenal()).unwrap();
            for &expected in answers {
                assert!(!run.step().controls.is_empty() && run.phase == StepPhase::Explore);
                run.ask();
                fire(&mut run);
                assert!(run.predict("no idea").is_err() && run.hides_answer());
                run.predict(&(expected * if be_right { 1.0 } else { 1.2 }).to_string()).unwrap();
                fire(&mut run);
                let StepPhase::Result { answer, right, .. } = run.phase else {
                    panic!("{}: {:?}", lesson.id, run.phase)
                };
                assert_near!(answer, expected, 0.02 * expected.abs());
                assert_eq!(right, be_right, "{}", lesson.id);
                run.next();
            }
            assert_eq!((run.phase, run.right_answers), (StepPhase::Finished, if be_right { answers.len() } else { 0 }));
        }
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
