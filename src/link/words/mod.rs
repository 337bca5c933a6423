//! A link in the command line's own words: `akm+vertical-grip&stance=crouch&distance=50`.

mod options;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// Stands in place of a lesson's number when the lesson is in the payload.
const CARRIED_LESSON: &str = "file";
const CLASS: &str = "class";
/// The value of `tab` that leads to the Gunsmith, and not to a tab of Compare.
const RANKING_TAB: &str = "ranking";

/// `number × 10^places`, done on the decimal digits, so that 0.07 is 7 % and not 7.000000000000001 %.
fn shift_decimal_point(number: f64, places: i32) -> f64 {
    format!("{number}e{places}").parse().unwrap_or(number)
}
