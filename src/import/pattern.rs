//! A measured pattern, one row a shot, into a keyframe weapon.

use std::path::Path;

use crate::{
    sim::Angles,
    store::{
        Bounded, FileError,
        table::{Heading, Row, Table},
        unit::Unit,
    },
    weapon::{
        WeaponFile,
        file::{Keyframe, KickFile, Then},
        units::{KickDeg, Rounds, Rpm, SECONDS_PER_MINUTE},
    },
};

const YAW: [&str; 4] = ["yaw_deg", "yaw", "x", "horizontal"];
const PITCH: [&str; 4] = ["pitch_deg", "pitch", "y", "vertical"];
pub(crate) const DEFAULT_RPM: Rpm = Rpm(600.0);
/// A kick is rounded to ten decimals.
const KICK_STEPS_PER_DEG: f64 = 1e10;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub rpm: Option<Rpm>,
    pub name: Option<String>,
    /// Rows are kicks, not positions.
    pub per_shot: bool,
    pub scale: Option<f64>,
    /// The order of the columns (`pitch,yaw`), or the headings or numbers of the yaw and the pitch column.
    pub columns: Vec<String>,
    pub invert_yaw: bool,
    pub invert_pitch: bool,
}

pub(crate) struct Imported {
    pub weapon: WeaponFile,
    /// What was assumed or left out.
    pub notes: Vec<String>,
}

/// The yaw column and the pitch column.
fn find_columns(table: &Table, named: &[String]) -> Result<(usize, usize), FileError> {
    let place = |names: [&str; 4]| named.iter().position(|name| names.contains(&name.trim().to_lowercase().as_str()));
    let by_name_or_number = |name: &String| match name.trim().parse::<usize>() {
        Ok(number) if number > 0 => Ok(number - 1),
        _ => table.column(&[name])?.ok_or_else(|| table.error(format!("--columns names `{name}`, which no column is"))),
    };
    let known = table.column(&YAW)?.zip(table.column(&PITCH)?);
    match (named, place(YAW).zip(place(PITCH))) {
        ([], _) => known.ok_or_else(|| {
            table.error("no header names the yaw and the pitch; give their order with --columns yaw,pitch or --columns pitch,yaw")
        }),
        (_, Some(order)) if known.is_none() => Ok(order),
        ([yaw, pitch], Some(order)) if by_name_or_number(yaw).and(by_name_or_number(pitch)).is_err() => Ok(order),
        (_, Some(_)) => known.ok_or_else(|| table.error("the header does not match --columns")),
        ([yaw, pitch], None) => Ok((by_name_or_number(yaw)?, by_name_or_number(pitch)?)),
        _ => Err(table.error("--columns takes the order of the columns, as in shot,yaw,pitch, or two headings")),
    }
}

pub(crate) fn read(path: &Path, options: &Options) -> Result<Imported, FileError> {
    let names = || YAW.into_iter().chain(PITCH).chain(options.columns.iter().map(String::as_str));
    let is_known = |heading: &Heading| heading.key.parse::<f64>().is_err() && names().any(|name| heading.is(name));
    convert(&Table::read(path, is_known)?, options)
}

fn convert(table: &Table, options: &Options) -> Result<Imported, FileError> {
    let (yaw, pitch) = find_columns(table, &options.columns)?;
    let mut headings = [yaw, pitch].into_iter().filter_map(|column| table.headings.get(column));
    let is_length = |heading: &&Heading| Unit::named(&heading.unit).is_some_and(Unit::is_length);
    if options.scale.is_none()
        && let Some(heading) = headings.find(is_length)
    {
        return Err(table.error(format!("`{}` is not an angle; give its degrees per unit with --scale", heading.text)));
    }
    let shot = table.column(&["shot"])?;
    let time = table.column(&["time_s", "time", "time_ms"])?;
    let scale = |inverted| options.scale.unwrap_or(1.0) * if inverted { -1.0 } else { 1.0 };
    let optional = |row: &Row, column: Option<usize>| row.number(column?).ok().flatten();

    let mut kicks = Vec::new();
    let mut notes = Vec::new();
    let mut times_s = Vec::new();
    let mut previous = None;
    let mut first_shot = None;
    // With no known header, a title or headings in another language stand above the numbers.
    let rows = table.rows().skip_while(|row| table.headings.is_empty() && !row.has_numbers());
    for row in rows.filter(|row| !row.is_footer()) {
        row.check_width()?;
        match (first_shot, optional(&row, shot)) {
            (Some(first), Some(number)) if number == first => {
                notes.push(format!("the shots count again from line {}; only the first path was read", row.line));
                break;
            }
            (Some(first), Some(number)) if number < first => {
                return Err(row.error("the shots are out of order; sort the rows by shot"));
            }
            (first, number) => first_shot = first.or(number),
        }
        times_s.extend(optional(&row, time));
        let value = Angles::new(
            row.required(yaw)? * scale(options.invert_yaw),
            row.required(pitch)? * scale(options.invert_pitch),
        );
        if options.per_shot {
            kicks.push(keyframe(&row, value)?);
        } else if let Some(before) = previous {
            kicks.push(keyframe(&row, value - before)?);
        }
        previous = Some(value);
        if kicks.len() >= Rounds::MAX as usize {
            return Err(row.error(format!("the pattern is longer than the limit of {} shots", Rounds::MAX)));
        }
    }
    if kicks.is_empty() {
        return Err(table.error("a pattern needs at least two positions, or one kick with --per-shot"));
    }

    let rpm = options.rpm.or(measured_rpm(&times_s)).unwrap_or_else(|| {
        notes.push(format!("no rate of fire was given, so it is {} rpm; --rpm sets it", DEFAULT_RPM.0));
        DEFAULT_RPM
    });
    let stem = table.path.file_stem().unwrap_or_default().to_string_lossy();
    let name = [options.name.as_deref().unwrap_or_default(), &stem].into_iter().find(|name| !name.trim().is_empty());
    let magazine = Rounds(kicks.len() as u32 + 1);
    let kick = KickFile::Keyframes { kicks_deg: kicks, then: Some(Then::RepeatLast) };
    let weapon = WeaponFile::new(name.unwrap_or("Imported pattern"), rpm, magazine, kick);
    Ok(Imported { weapon: WeaponFile { source: Some(super::source(&table.path)), ..weapon }, notes })
}

/// The mean rate of fire of shots at these times, to a tenth of a round a minute.
fn measured_rpm(times_s: &[f64]) -> Option<Rpm> {
    let [first_s, .., last_s] = times_s else { return None };
    let intervals = (times_s.len() - 1) as f64;
    let tenths = 10.0 * SECONDS_PER_MINUTE * intervals / (last_s - first_s);
    Rpm::new(tenths.round() / 10.0).ok()
}

fn keyframe(row: &Row, kick: Angles) -> Result<Keyframe, FileError> {
    // Rounding takes off the binary noise of the subtraction, which would only clutter the file.
    // Adding 0 turns −0 into 0.
    let axis = |degrees: f64| {
        KickDeg::new((degrees * KICK_STEPS_PER_DEG).round() / KICK_STEPS_PER_DEG + 0.0).map_err(|why| {
            row.error(format!("a kick {why}; if these are not degrees, give the degrees per unit with --scale"))
        })
    };
    Ok(Keyframe { yaw: axis(kick.yaw_deg)?, pitch: axis(kick.pitch_deg)? })
}
