//! The sprays in a table of shots: whose they are, where one ends and the next begins, and their mean.

use std::collections::HashSet;

use crate::{
    import::{
        columns::Columns,
        notes::{Note, listed},
    },
    sim::Angles,
    store::{
        Bounded, FileError,
        text::{excerpt, slug},
    },
    table::{Row, Table},
    weapon::units::Rounds,
};

/// The rows of one recorded spray.
pub(super) type Capture<'a> = Vec<Row<'a>>;

/// An average takes in at most this many shots, which are all held in memory.
const MAX_AVERAGED_SHOTS: usize = 1_000_000;
/// No more weapons than this are offered to choose from.
const MAX_NAMES: usize = 1_000;

/// The weapons that the table has patterns for, in its order. A name for each single row is only a label.
pub(super) fn names(table: &Table, columns: &Columns) -> Vec<String> {
    let Some(column) = columns.column("name") else { return Vec::new() };
    let mut names: Vec<String> = Vec::new();
    let mut is_repeated = false;
    for row in table.data_rows() {
        match row.text(column) {
            Some(name) if names.iter().rev().any(|known| known == name) => is_repeated = true,
            Some(_) if names.len() == MAX_NAMES => break,
            Some(name) => names.push(name.to_owned()),
            None => is_repeated |= !names.is_empty(),
        }
    }
    if is_repeated { names } else { Vec::new() }
}

/// The one of `names` that is wanted, or `None` if all rows are to be read.
pub(super) fn choose<'a>(
    table: &Table,
    columns: &Columns,
    names: &'a [String],
    wanted: Option<&str>,
) -> Result<Option<&'a String>, FileError> {
    let exact = names.iter().find(|name| Some(name.as_str()) == wanted);
    let chosen = exact.or_else(|| names.iter().find(|name| wanted.is_some_and(|wanted| slug(wanted) == slug(name))));
    match names {
        _ if chosen.is_some() => Ok(chosen),
        [only] if table.is_json() => Ok(Some(only)),
        // Where the shots are numbered, the first spray stands by itself.
        [_, _, ..] if table.is_json() || columns.get("shot").is_none() => {
            let names = listed(&names.iter().map(|name| excerpt(name)).collect::<Vec<_>>());
            Err(table.error(format!("this holds the patterns of {names}; choose one with --name")))
        }
        _ => Ok(None),
    }
}

/// The captures of one weapon. Without `wants_all` there is only the first, and a note if more follow.
pub(super) fn split<'a>(
    table: &'a Table,
    columns: &Columns,
    name: Option<&String>,
    wants_all: bool,
    notes: &mut Vec<Note>,
) -> Result<Vec<Capture<'a>>, FileError> {
    let text = |row: &Row, field| columns.column(field).and_then(|column| row.text(column)).map(str::to_owned);
    let mut captures: Vec<Capture> = Vec::new();
    let mut capture = Capture::new();
    let (mut owner, mut label, mut numbers) = (None, None, HashSet::new());
    let mut shots = 0;
    for row in table.data_rows() {
        // A sheet may name the weapon or the capture in its first row only.
        owner = text(&row, "name").or(owner);
        if name.is_some() && owner.as_ref() != name {
            continue;
        }
        row.check_width()?;
        let (own_label, shot) = (text(&row, "capture"), shot_number(columns, &row));
        let has_new_label = own_label.is_some() && label.is_some() && own_label != label;
        if has_new_label || shot.is_some_and(|shot| numbers.contains(&shot)) {
            if !wants_all {
                let cause = format!("another capture begins at {}; only the first was read", row.place());
                notes.push(Note::remark(cause).with_remedy("--average takes the mean of all"));
                break;
            }
            captures.push(std::mem::take(&mut capture));
            numbers.clear();
        }
        shots += 1;
        if capture.len() >= Rounds::MAX as usize {
            return Err(too_long(&row));
        }
        if shots > MAX_AVERAGED_SHOTS {
            return Err(row.error(format!("the captures have more than the limit of {MAX_AVERAGED_SHOTS} shots")));
        }
        label = own_label.or(label);
        numbers.extend(shot);
        capture.push(row);
    }
    captures.push(capture);
    // A spreadsheet that sorts the numbers as words puts 10 before 2.
    for capture in captures.iter_mut().filter(|rows| rows.iter().all(|row| shot_number(columns, row).is_some())) {
        capture.sort_by_cached_key(|row| shot_number(columns, row));
    }
    Ok(captures)
}

pub(super) fn shot_number(columns: &Columns, row: &Row) -> Option<i64> {
    row.number(columns.column("shot")?).ok()?.filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

pub(super) fn too_long(row: &Row) -> FileError {
    row.error(format!("the pattern is longer than the limit of {} shots", Rounds::MAX))
}

/// Each shot's kick over the captures that reach it. A mean of positions would jump where a short capture ends.
pub(super) fn mean_kicks(captures: &[Vec<Angles>]) -> Vec<Angles> {
    let mut sums: Vec<(Angles, f64)> = Vec::new();
    for kicks in captures {
        sums.resize(sums.len().max(kicks.len()), (Angles::ZERO, 0.0));
        for ((sum, count), kick) in sums.iter_mut().zip(kicks) {
            *sum += *kick;
            *count += 1.0;
        }
    }
    sums.into_iter().map(|(sum, count)| sum * count.recip()).collect()
}
