//! Columns of damage at stated distances: `Body 0-30m`, `Damage @ 50 m`, or a list of ranges in JSON.

use super::fields::Field;
use crate::{
    store::FileError,
    table::{
        Row, Table,
        heading::{Heading, key},
    },
};

/// The keys beside a damage in JSON that give its distances, in metres.
const START_KEYS: [&str; 4] = ["rangestartmeters", "rangestart", "start", "from"];
const END_KEYS: [&str; 4] = ["rangeendmeters", "rangeend", "end", "to"];
const SPAN_KEYS: [&str; 4] = ["distance", "range", "meters", "metres"];

#[derive(Clone, Copy)]
enum Reach {
    /// From and to, in metres, as the heading says.
    Stated(f64, f64),
    /// The columns that hold the two.
    Beside(usize, usize),
    /// The column that holds both, as in `0-30m`.
    Spanned(usize),
}

/// A column of the damage from one distance to another, which may be the same.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub column: usize,
    reach: Reach,
}

impl Band {
    /// The table's bands for the damage to the body or to the head, nearest first.
    pub fn all(table: &Table, field: &Field) -> Vec<Self> {
        let names: Vec<String> = field.all_names().map(key).collect();
        let band = |(column, heading): (usize, &Heading)| {
            let reach = stated(heading, &names).or_else(|| beside(table, heading, &names))?;
            Some(Self { column, reach })
        };
        let mut bands: Vec<Self> = table.headings.iter().enumerate().filter_map(band).collect();
        let start_m = |band: &Self| if let Reach::Stated(from_m, _) = band.reach { from_m } else { 0.0 };
        bands.sort_by(|a, b| start_m(a).total_cmp(&start_m(b)));
        bands
    }

    /// Its own column, and any that hold its distances.
    pub fn columns(self) -> Vec<usize> {
        match self.reach {
            Reach::Stated(..) => vec![self.column],
            Reach::Beside(from, to) => vec![self.column, from, to],
            Reach::Spanned(span) => vec![self.column, span],
        }
    }

    /// Its ends as `(metres, damage)`. There are none if the row leaves it blank.
    pub fn points(self, row: &Row) -> Result<Vec<(f64, f64)>, FileError> {
        let Some(damage) = row.number(self.column)? else { return Ok(Vec::new()) };
        let (from_m, to_m) = match self.reach {
            Reach::Stated(from_m, to_m) => (from_m, to_m),
            Reach::Beside(from, to) => (row.required(from)?, row.number(to)?.unwrap_or(0.0)),
            Reach::Spanned(column) => {
                let span = row.text(column).and_then(span_m);
                span.ok_or_else(|| row.error_in(column, "write the distances in metres, as in 0-30m"))?
            }
        };
        Ok(if to_m > from_m { vec![(from_m, damage), (to_m, damage)] } else { vec![(from_m, damage)] })
    }
}

fn stated(heading: &Heading, names: &[String]) -> Option<Reach> {
    let (name, distances) = heading.text.split_at(heading.text.find(|c: char| c.is_ascii_digit())?);
    let name = key(name);
    let is_damage = names.iter().any(|own| name == *own || name.strip_suffix("at") == Some(own));
    let is_in_metres = distances.trim_end_matches([' ', ')', ']', '+']).ends_with(['m', 'M']);
    span_m(distances).filter(|_| is_damage && is_in_metres).map(|(from_m, to_m)| Reach::Stated(from_m, to_m))
}

/// The ends of `0-30m`, `15 to 30 m` or `50m+`.
fn span_m(text: &str) -> Option<(f64, f64)> {
    let numbers = text.to_lowercase().replace([' ', ')', ']', '+', 'm'], "").replace("to", "-");
    let numbers = numbers.trim_end_matches('_');
    let (from, to) = numbers.split_once(['-', '–', '_']).unwrap_or((numbers, numbers));
    Some((from.parse().ok()?, to.parse().ok()?))
}

fn beside(table: &Table, heading: &Heading, names: &[String]) -> Option<Reach> {
    let (parent, _) = heading.parent_and_leaf().filter(|(_, leaf)| names.contains(&key(leaf)))?;
    let sibling = |keys: [&str; 4]| {
        let is_it = |(other, leaf): (&str, &str)| other == parent && keys.contains(&key(leaf).as_str());
        table.headings.iter().position(|heading| heading.parent_and_leaf().is_some_and(is_it))
    };
    let ends = sibling(START_KEYS).zip(sibling(END_KEYS)).map(|(from, to)| Reach::Beside(from, to));
    ends.or_else(|| sibling(SPAN_KEYS).map(Reach::Spanned))
}
