//! What the tests of the rules and of the screen both know about the built-in lessons.

use super::LessonRun;

/// The answer to the open question, worked from its words alone, as a pupil would.
pub(crate) fn worked_by_hand(run: &LessonRun) -> f64 {
    let ask = &run.task().ask;
    let words = ask.split(|sign: char| !sign.is_ascii_digit() && sign != '.');
    let numbers: Vec<f64> = words.filter_map(|word| word.trim_end_matches('.').parse().ok()).collect();
    let (tan, cos) = (|degrees: f64| degrees.to_radians().tan(), |degrees: f64| degrees.to_radians().cos());
    let parts = [("grip", 0.3), ("brake", 0.4), ("stock", 0.2)].into_iter().filter(|(part, _)| ask.contains(part));
    match (&run.lesson.id[..2], run.index + 1, &numbers[..]) {
        ("01", 1, &[_, height, near, far]) | ("02", 1, &[height, near, far]) | ("pr", 4, &[height, near, far]) => {
            height * far / near
        }
        ("01", 2, &[distance, angle]) | ("pr", 1, &[distance, angle]) => distance * tan(angle),
        ("01", 3, &[height, distance]) | ("pr", 2, &[height, distance]) => height.atan2(distance).to_degrees(),
        ("pr", 3, &[angle, height]) => height / tan(angle),
        ("02", 2, &[near, width, far]) => width * near / far,
        ("02", 3, &[_, unchanged, _, _]) | ("06", 2, &[_, unchanged]) | ("08", 1, &[unchanged, _, _]) => unchanged,
        ("03", 1, &[angle, distance]) => distance * angle.to_radians(),
        ("03", 2, &[small, error, large]) => error * (large / small).powi(2),
        ("03", 3, &[height, distance]) => 1000.0 * height / distance,
        ("04", 1, &[shot]) => 0.5 * (shot - 1.0),
        ("04", 2, &[shot]) => 0.5 * shot,
        ("04", 3, &[_, kicks, edge]) => edge / kicks.sqrt(),
        ("05", 1, &[climb]) => climb * if ask.contains("prone") { 0.75 } else { 0.875 },
        ("05", 2, &[climb]) => parts.fold(climb, |left, (_, share)| left - climb * share),
        ("05", 3, &[climb]) => parts.fold(climb, |left, (_, share)| left - left * share),
        ("06", 1, &[distance]) => distance * tan(2.0),
        ("07", 1, &[share]) => 100.0 * share,
        ("07", 2, &[share]) => 100.0 * share * share,
        ("08", 2, &[radius, near, far]) => radius * far / near * if ask.contains("full") { 0.6 } else { 0.8 },
        ("09", 1, &[time]) => 8.0 * (1.0 - time),
        ("09", 2, &[time]) => 8.0 * 0.5_f64.powf(time / 0.25),
        ("09", 3, _) if ask.contains("second") => -2.4,
        ("09", 3, _) => 0.72,
        ("10", 1, &[_, length, angle]) | ("10", 2, &[_, angle, length]) => length / cos(angle),
        _ => panic!("no way is known to work {ask:?}"),
    }
}
