//! Which figures a weapon could have, and so which unit a column without one must be in.
//!
//! The limits are well outside the weapons of the games that the headings come from. They catch a wrong unit, which
//! is off by a factor of 25 or more.

use std::ops::RangeInclusive;

use super::{
    columns::{Authority, CellNumber, Reading},
    fields::Field,
    notes::Note,
    quantity::{DAMAGE_DEALT, MILLISECONDS_A_SHOT, Quantity, SECONDS_A_SHOT, as_typed, in_words, written},
    question::{Answer, Question},
};
use crate::{table::Table, weapon::Class};

/// A magazine of this many rounds marks a weapon that fires quickly.
const LARGE_MAGAZINE: f64 = 15.0;
/// A designer could mean any of these rates, so a column of them keeps its unit, and odd ones only get a note.
const CONCEIVABLE_RPM: RangeInclusive<f64> = 30.0..=6_000.0;

/// What a row says about its weapon, as far as it can be read.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub class: Option<Class>,
    pub magazine: Option<f64>,
    pub body_damage: Option<f64>,
}

impl Context {
    /// For a measured pattern. Only a weapon that fires quickly has one worth measuring.
    pub const SPRAYING: Self = Self { class: None, magazine: Some(LARGE_MAGAZINE), body_damage: None };

    fn is_automatic(self) -> bool {
        let has_large_magazine = self.magazine.is_some_and(|rounds| rounds >= LARGE_MAGAZINE);
        matches!(self.class, Some(Class::Smg | Class::Lmg)) || (self.class == Some(Class::Rifle) && has_large_magazine)
    }

    /// Automatic, or likely to be.
    fn is_quick(self) -> bool {
        self.is_automatic() || (self.class.is_none() && self.magazine >= Some(LARGE_MAGAZINE))
    }

    fn rpm(self) -> RangeInclusive<f64> {
        // Even a slow weapon empties its magazine in half a minute.
        let by_magazine = (2.0 * self.magazine.unwrap_or(1.0)).min(100.0);
        let slowest = if self.is_quick() { 120.0 } else { by_magazine };
        slowest..=if matches!(self.class, Some(Class::Sniper | Class::Shotgun)) { 900.0 } else { 2_400.0 }
    }

    /// In the field's own unit.
    fn limits(self, field: &Field) -> Option<RangeInclusive<f64>> {
        Some(match (field.id, field.quantity) {
            ("rpm", _) => self.rpm(),
            ("head", _) => 1.0..=10.0,
            ("magazine", _) if matches!(self.class, None | Some(Class::Rifle | Class::Lmg)) => 1.0..=1_000.0,
            ("magazine", _) => 1.0..=150.0,
            ("near" | "far", _) => 0.1..=2_000.0,
            ("pellets", _) if self.is_automatic() => 1.0..=12.0,
            ("reload_s", _) => 0.1..=60.0,
            ("ttk_s", _) => 0.0..=15.0,
            ("zoom" | "deviation_deg" | "pitch_max_deg", _) => return None,
            ("up_deg" | "up_max_deg" | "side_min_deg" | "side_max_deg" | "left_deg" | "right_deg", _)
                if self.is_quick() =>
            {
                -8.0..=8.0
            }
            (_, Quantity::Angle) => -25.0..=25.0,
            (_, Quantity::Ratio) => 0.0..=10.0,
            (_, Quantity::Time) => 0.0..=10.0,
            (_, Quantity::Length) => 0.0..=2_000.0,
            (_, Quantity::Speed) => 10.0..=3_000.0,
            (_, Quantity::Change) => -100.0..=300.0,
            _ => return None,
        })
    }

    /// Sheets write 0 for "none".
    pub fn allows(self, field: &Field, value: f64) -> bool {
        value == 0.0 || self.limits(field).is_none_or(|limits| limits.contains(&value))
    }

    /// The note for a figure that it does not allow.
    pub fn doubt(self, reading: &Reading, value: f64) -> Note {
        let Field { id, meaning, quantity, .. } = reading.field;
        let subject = self.class.map_or("weapon like it", Class::id);
        let figure = written(value, quantity.own_unit());
        let cause = format!("`{}` gives {figure} as {meaning}, which no {subject} has", reading.label);
        Note::remark(cause).with_remedy(format!("--unit {id}=UNIT converts the column, and --map {id}= leaves it out"))
    }
}

/// The units that sheets use for a field without saying so.
fn unstated_units(reading: &Reading) -> &'static [&'static str] {
    match reading.field.quantity {
        Quantity::Rate if reading.unit.ends_with("/shot") => &[SECONDS_A_SHOT, MILLISECONDS_A_SHOT],
        Quantity::Head => &["×", DAMAGE_DEALT],
        Quantity::Rate | Quantity::Time => reading.field.quantity.units(),
        _ => &[],
    }
}

/// Keeps the column's unit if half its figures are then possible. Otherwise it takes the one unit in which most are,
/// with a note. If there are two such, or the heading says otherwise, the error asks which is meant.
pub(super) fn settle_unit(
    table: &Table,
    reading: &mut Reading,
    figures: &[(CellNumber, Context)],
) -> Result<Option<Note>, Question> {
    let in_unit = |unit: &str| Reading { unit: unit.to_owned(), ..reading.clone() };
    let possible = |unit: &str| {
        let reading = in_unit(unit);
        let is_possible = |(figure, context): &&(CellNumber, Context)| {
            reading.convert(figure, context.body_damage).is_some_and(|value| context.allows(reading.field, value))
        };
        figures.iter().filter(is_possible).count()
    };
    let units = unstated_units(reading);
    if reading.authority == Authority::User || units.is_empty() || 2 * possible(&reading.unit) >= figures.len() {
        return Ok(None);
    }
    let is_conceivable = |(figure, _): &&(CellNumber, Context)| {
        let rpm = reading.convert(figure, None).filter(|_| reading.field.quantity == Quantity::Rate);
        rpm.is_some_and(|rpm| CONCEIVABLE_RPM.contains(&rpm))
    };
    if 2 * figures.iter().filter(is_conceivable).count() > figures.len() {
        return Ok(None);
    }
    let most = units.iter().map(|unit| possible(unit)).max().unwrap_or(0);
    let mut likely: Vec<&str> = units.iter().copied().filter(|unit| possible(unit) == most).collect();
    if 2 * most <= figures.len() {
        // No unit helps. Each row gets a note of its own.
        return Ok(None);
    }
    let label = &reading.label;
    if let ([unit], Authority::Nobody) = (&likely[..], reading.authority) {
        let before = std::mem::replace(&mut reading.unit, (*unit).to_owned());
        let cause = format!("`{label}` was read as {}, since it cannot be {}", in_words(unit), in_words(&before));
        let remedy = format!("--unit {}={} keeps it so", reading.field.id, as_typed(&before));
        return Ok(Some(Note::guess(cause).with_remedy(remedy)));
    }

    let stated = reading.unit.clone();
    let mut cause = "has no unit".to_owned();
    if reading.authority == Authority::Heading {
        cause = format!("has figures that no such weapon has as {}", in_words(&stated));
        likely.push(&stated);
    }
    let (figure, context) = &figures[0];
    let outcome = |unit: &&str| {
        let value = in_unit(unit).convert(figure, context.body_damage).unwrap_or(figure.value);
        format!("{} as {}", written(value, reading.field.quantity.own_unit()), in_words(unit))
    };
    let answer = |unit: &&str| Answer::Unit(reading.field, reading.column, (*unit).into(), outcome(unit));
    let outcomes = likely.iter().map(outcome).collect::<Vec<_>>().join(", or ");
    let cause = table.error(format!("`{label}` {cause}: {} is {outcomes}", written(figure.value, "")));
    let question = Question::new(cause, likely.iter().map(answer).collect());
    reading.unit.clear();
    Err(question)
}

/// An attachment's column of small figures may hold fractions or multipliers: −0.3 or 0.7 for −30 %.
pub(super) fn doubt_percentages(
    table: &Table,
    reading: &Reading,
    figures: &[(CellNumber, Context)],
) -> Option<Question> {
    let all_within = |range: RangeInclusive<f64>| figures.iter().all(|(figure, _)| range.contains(&figure.value));
    let value = figures.first().filter(|_| reading.authority == Authority::Nobody && reading.unit == "%")?.0.value;
    let readings = [
        ("100", 100.0 * value, "a fraction", all_within(-0.99..=0.99)),
        ("×", 100.0 * (value - 1.0), "a multiplier", all_within(0.3..=1.99)),
        ("%", value, "a percentage", true),
    ];
    let likely = readings.into_iter().filter(|reading| reading.3);
    let (units, words): (Vec<_>, Vec<_>) =
        likely.map(|(unit, pct, what, _)| (unit, format!("{} as {what}", written(pct, "%")))).unzip();
    let cause =
        table.error(format!("`{}` has no unit: {} is {}", reading.label, written(value, ""), words.join(", or ")));
    let answer = |(unit, words): (&str, String)| Answer::Unit(reading.field, reading.column, unit.into(), words);
    (units.len() > 1).then(|| Question::new(cause, units.into_iter().zip(words).map(answer).collect()))
}
