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
    /// Its own cell holds the distance and then the damage, as JSON's `[20, 19]` does.
    Paired,
}

/// A column of the damage from one distance to another, which may be the same.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub column: usize,
    reach: Reach,
}

impl Band {
    /// The table's bands for the damage to the body or to the head, nearest first.
    pub fn all(table: &Table, field: &Field, sample: &[Row]) -> Vec<Self> {
        let names: Vec<String> = field.all_names().map(key).collect();
        Self::found(table, |column, heading| {
            // `damage.1.m` is no damage at 1 m.
            let is_in_a_list =
                heading.parent_and_leaf().is_some_and(|(parent, _)| parent.ends_with(|c: char| c.is_ascii_digit()));
            stated(heading, &names)
                .filter(|_| !is_in_a_list)
                .or_else(|| beside(table, heading, &names))
                .or_else(|| listed(table, column, &names, sample))
        })
    }

    /// Those whose heading is a distance alone.
    pub fn bare(table: &Table) -> Vec<Self> {
        Self::found(table, |_, heading| stated(heading, &[String::new()]))
    }

    fn found(table: &Table, reach: impl Fn(usize, &Heading) -> Option<Reach>) -> Vec<Self> {
        let band = |(column, heading)| Some(Self { column, reach: reach(column, heading)? });
        let mut bands: Vec<Self> = table.headings.iter().enumerate().filter_map(band).collect();
        // The keys of a JSON object come in the order of the alphabet, and a list's entries in their own.
        let start_m = |band: &Self| if let Reach::Stated(from_m, _) = band.reach { from_m } else { 0.0 };
        bands.sort_by(|a, b| start_m(a).total_cmp(&start_m(b)));
        bands
    }

    /// Its own column, and any that hold its distances.
    pub fn columns(self) -> Vec<usize> {
        match self.reach {
            Reach::Stated(..) | Reach::Paired => vec![self.column],
            Reach::Beside(from, to) => vec![self.column, from, to],
            Reach::Spanned(span) => vec![self.column, span],
        }
    }

    /// Its ends as `(metres, damage)`. There are none if the row leaves it blank.
    pub fn points(self, row: &Row) -> Result<Vec<(f64, f64)>, FileError> {
        if let (Reach::Paired, Some((distance, damage))) =
            (self.reach, row.text(self.column).and_then(|cell| cell.split_once('/')))
        {
            let number = |text| row.figure(self.column, text, |_| false).map(|(value, _)| value);
            return Ok(vec![(number(distance)?, number(damage)?)]);
        }
        let Some(damage) = row.number(self.column)? else { return Ok(Vec::new()) };
        let (from_m, to_m) = match self.reach {
            Reach::Stated(from_m, to_m) => (from_m, to_m),
            Reach::Beside(from, to) => (row.required(from)?, row.number(to)?.unwrap_or(0.0)),
            Reach::Paired => return Err(row.error_in(self.column, "give a distance and a damage")),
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

/// An entry of a list such as `damage: [[0, 26], [20, 19]]`, or `damage: [{r: 0, d: 26}, {r: 20, d: 19}]` with any two
/// keys. Along the list the distance rises, and the damage does not.
fn listed(table: &Table, column: usize, names: &[String], sample: &[Row]) -> Option<Reach> {
    let is_entry = |path: &str| {
        let mut keys = path.rsplit('.');
        keys.next().is_some_and(|index| index.parse::<u32>().is_ok())
            && keys.next().is_some_and(|list| names.contains(&key(list)))
    };
    let heading = &table.headings[column];
    if is_entry(&heading.text) {
        let cell = sample.iter().find_map(|row| row.text(column))?;
        return (cell.matches('/').count() == 1).then_some(Reach::Paired);
    }
    let (entry, own) = heading.parent_and_leaf().filter(|(entry, _)| is_entry(entry))?;
    let paths =
        || table.headings.iter().enumerate().filter_map(|(column, heading)| Some((column, heading.parent_and_leaf()?)));
    let siblings: Vec<_> = paths().filter(|(_, (parent, leaf))| *parent == entry && *leaf != own).collect();
    let [(distance, (_, other))] = siblings[..] else { return None };
    let list = entry.trim_end_matches(|c: char| c.is_ascii_digit());
    let rises = |key: &str| {
        let columns: Vec<usize> =
            paths().filter(|(_, (parent, leaf))| parent.starts_with(list) && *leaf == key).map(|it| it.0).collect();
        let rises_in = |row: &&Row| {
            let values: Vec<f64> = columns.iter().filter_map(|column| row.number(*column).ok()?).collect();
            values.first() < values.last()
        };
        sample.iter().filter(rises_in).count()
    };
    (rises(other) > rises(own)).then_some(Reach::Beside(distance, distance))
}
