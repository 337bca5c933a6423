//! Tells from a wrong answer how it came about.

use super::{Quantity, Task};
use crate::sim::tan_deg;

/// A guess is put down to a mistake if it is within this share of what the mistake gives.
const MATCH_SHARE: f64 = 0.02;
/// A guess within this share of the answer is taken for a right idea, roughly worked.
const NEAR_SHARE: f64 = 0.15;

/// What a mistake gives, and the hint for it.
type Slip<'a> = (f64, &'a str);

/// The lesson's own mistakes are tried first, then those of its triangle, then slips of unit, sign and decimal point.
pub(super) fn hint(task: &Task, guess: f64) -> String {
    let (answer, own) = (task.answer, task.mistakes().iter().map(|(value, hint)| (*value, hint.as_str())).collect());
    let kinds = [own, of_triangle(task), of_unit(task.quantity, answer), of_writing(answer)];
    let known = kinds.into_iter().find_map(|slips: Vec<Slip>| {
        let off = |slip: &Slip| if guess == slip.0 { 0.0 } else { (guess / slip.0 - 1.0).abs() };
        slips.into_iter().filter(|slip| off(slip) <= MATCH_SHARE).min_by(|a, b| off(a).total_cmp(&off(b)))
    });
    let hint = match known {
        Some((_, hint)) => hint,
        None if (guess / answer - 1.0).abs() <= NEAR_SHARE => "Close. Keep more digits until the end of the sum.",
        None if guess > answer => "That is too much. Go through the facts again, one at a time.",
        None => "That is too little. Go through the facts again, one at a time.",
    };
    hint.to_owned()
}

fn of_triangle(task: &Task) -> Vec<Slip<'static>> {
    let Some(angle_deg) = task.triangle_deg().filter(|_| task.quantity != Quantity::Distance) else {
        return Vec::new();
    };
    let (distance_m, tangent) = (task.setup.distance_m, tan_deg(angle_deg));
    let (sine, cosine) = angle_deg.to_radians().sin_cos();
    if task.quantity.is_angle_of_aim() {
        return vec![
            (tangent, "That is the tangent of the angle. One step is left: which angle has that tangent?"),
            (angle_deg.to_radians(), "That is the angle in radians. Set your calculator to degrees."),
            (90.0 - angle_deg, "That is the triangle's other angle. Divide by the distance, not into it."),
            (tangent.asin().to_degrees(), "That comes from the sine. The two short sides give the tangent."),
        ];
    }
    vec![
        (distance_m * angle_deg, "That is the distance times the degrees. Multiply by the angle's tangent instead."),
        (distance_m * angle_deg.tan(), "Your calculator took the degrees for radians. Set it to degrees."),
        (distance_m * sine, "That is the sine, which goes with the hypotenuse. The distance goes with the tangent."),
        (distance_m * cosine, "That is the cosine. The side on the wall, over the distance, is the tangent."),
        (distance_m / tangent, "You divided by the tangent. It is the gain for each metre, so multiply."),
        (tangent, "That is the gain for one metre. Multiply it by all the metres to the wall."),
        (distance_m * angle_deg.to_radians(), "That is the length of the arc. At this angle it needs the tangent."),
    ]
}

fn of_unit(quantity: Quantity, answer: f64) -> Vec<Slip<'static>> {
    match quantity.unit().trim() {
        "m" => vec![
            (answer * 100.0, "That is the answer in centimetres. Give it in metres, or write cm after it."),
            (answer * 1e3, "That is the answer in millimetres. Give it in metres, or write mm after it."),
        ],
        "cm" => vec![(answer / 100.0, "That is the answer in metres. Give it in centimetres, or write m after it.")],
        "%" => vec![(answer / 100.0, "That is the share as a fraction. Multiply by 100 for percent.")],
        "°" => vec![(answer.to_radians(), "That is the angle in radians. Give it in degrees.")],
        "mrad" => vec![
            (answer / 1e3, "That is the angle in radians. A radian is 1,000 milliradians."),
            ((answer / 1e3).to_degrees(), "That is the angle in degrees. Give it in milliradians."),
        ],
        _ => Vec::new(),
    }
}

fn of_writing(answer: f64) -> Vec<Slip<'static>> {
    let mut slips = vec![(-answer, "The size is right, but the sign is not. Which side of zero is it on?")];
    slips.extend([0.01, 0.1, 10.0, 100.0].map(|by| (answer * by, "The digits are right. Check the decimal point.")));
    slips
}
