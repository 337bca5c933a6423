//! A measured pattern, one row a shot, into a keyframe weapon.

mod captures;
mod kicks;
mod rate;

use std::path::Path;

use super::{
    choices::{Choices, Column},
    columns::{self, Authority, Columns, Reading, Understood},
    fields::{Field, PATTERN, PITCH, YAW},
    notes::{self, Note},
    quantity::written,
};
use crate::{
    sim::{Angles, Projection},
    store::{Bounded, FileError, bounded},
    table::{Table, heading::Heading},
    weapon::{
        WeaponFile,
        file::{Keyframe, KickFile, Then},
        units::{Distance, KickDeg, Rounds, Rpm},
    },
};

pub(crate) const DEFAULT_RPM: Rpm = Rpm(600.0);
/// A kick is rounded to ten decimals.
const KICK_STEPS_PER_DEG: f64 = 1e10;

bounded! {
    /// From the left edge of a picture to its right.
    FieldOfView(f64): 1.0, 179.0;
    Pixels(u32): 1.0, 100_000.0;
}

/// The picture that a pattern's pixels were read from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Screen {
    pub fov_deg: FieldOfView,
    pub width: Pixels,
}

/// How the table's figures become angles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Measure {
    #[default]
    Angles,
    /// So many degrees for each unit.
    Scaled(f64),
    /// Holes in a wall, from the point straight ahead.
    Wall(Distance, Projection),
    /// Holes in a picture that has the first of them at its centre.
    Screen(Screen),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub rpm: Option<Rpm>,
    /// The weapon's name. In a table of several weapons, it also says whose pattern is read.
    pub name: Option<String>,
    pub game: Option<String>,
    /// Rows are kicks, not positions.
    pub per_shot: bool,
    pub measure: Measure,
    /// The mean of all captures, not the first.
    pub average: bool,
    /// The order of the columns (`pitch,yaw`), or the headings or numbers of the yaw and the pitch column.
    pub columns: Vec<String>,
    pub choices: Choices,
    pub invert_yaw: bool,
    pub invert_pitch: bool,
}

pub(crate) struct Imported {
    pub weapon: WeaponFile,
    pub notes: Vec<Note>,
}

pub(crate) fn read(path: &Path, options: &Options) -> Result<Imported, FileError> {
    PatternTable::open(path, options)?.convert()
}

/// The yaw column and the pitch column that `--columns` means.
fn named_columns(table: &Table, named: &[String]) -> Result<(usize, usize), FileError> {
    let place =
        |axis: &Field| named.iter().position(|name| axis.exact_names().any(|own| own == name.trim().to_lowercase()));
    let headed = |axis: &Field| table.column(&axis.exact_names().collect::<Vec<_>>());
    let by_name_or_number = |name: &String| match name.trim().parse::<usize>() {
        Ok(number) if number > 0 => Ok(number - 1),
        _ => table.column(&[name])?.ok_or_else(|| table.error(format!("--columns names `{name}`, which no column is"))),
    };
    match (named, place(&YAW).zip(place(&PITCH)), headed(&YAW)?.zip(headed(&PITCH)?)) {
        (_, Some(order), None) => Ok(order),
        ([yaw, pitch], Some(order), _) if by_name_or_number(yaw).and(by_name_or_number(pitch)).is_err() => Ok(order),
        (_, Some(_), Some(known)) => Ok(known),
        ([yaw, pitch], None, _) => Ok((by_name_or_number(yaw)?, by_name_or_number(pitch)?)),
        _ => Err(table.error("--columns takes the order of the columns, as in shot,yaw,pitch, or two headings")),
    }
}

pub(crate) struct PatternTable {
    /// The weapons that it has patterns for, if it names them.
    pub names: Vec<String>,
    table: Table,
    columns: Columns,
    options: Options,
}

impl PatternTable {
    /// Understands what it can. Whatever the user has to settle is the error of [`convert`](Self::convert).
    pub fn open(path: &Path, options: &Options) -> Result<Self, FileError> {
        let named = options.columns.iter().map(String::as_str).chain(options.choices.headings());
        let known = columns::known([&YAW, &PITCH], named);
        let table = Table::read(path, &options.choices.source, |heading: &Heading| {
            heading.key.parse::<f64>().is_err() && known(heading)
        })?;
        let mut choices = options.choices.clone();
        if !options.columns.is_empty() {
            let (yaw, pitch) = named_columns(&table, &options.columns)?;
            choices.columns.extend([(YAW.id.into(), Column::At(yaw)), (PITCH.id.into(), Column::At(pitch))]);
        }
        let mut columns = Columns::find(&table, PATTERN, &choices)?;
        // A unit that is named for one axis goes for the other too.
        for (one, other) in [(YAW.id, PITCH.id), (PITCH.id, YAW.id)] {
            let stated =
                columns.get(one).filter(|axis| axis.authority == Authority::User).map(|axis| axis.unit.clone());
            if let Some(unit) =
                stated.filter(|_| columns.get(other).is_some_and(|axis| axis.authority == Authority::Nobody))
            {
                columns.set_unit(other, &unit);
            }
        }
        let unstated_unit = match options.measure {
            Measure::Angles => None,
            Measure::Scaled(_) => Some("units"),
            Measure::Wall(..) => Some("m"),
            Measure::Screen(_) => Some("px"),
        };
        for axis in [YAW.id, PITCH.id] {
            if let Some((axis, unit)) =
                columns.get_mut(axis).filter(|axis| axis.authority == Authority::Nobody).zip(unstated_unit)
            {
                axis.unit = unit.to_owned();
            }
        }
        let mut pattern = Self { names: captures::names(&table, &columns), table, columns, options: options.clone() };
        pattern.settle_time_unit();
        pattern.settle_rate_unit();
        Ok(pattern)
    }

    pub fn sheets(&self) -> &[String] {
        &self.table.sheets
    }

    pub fn has_axes(&self) -> bool {
        self.axes().is_some()
    }

    fn axes(&self) -> Option<(&Reading, &Reading)> {
        self.columns.get(YAW.id).zip(self.columns.get(PITCH.id))
    }

    pub fn understood(&self) -> Vec<Understood> {
        self.columns.understood(&self.table, |row, reading| {
            let figure = reading.figure(row).ok()?.filter(|_| reading.field.quantity.is_numeric())?;
            let value = match self.options.measure {
                Measure::Scaled(_) if [YAW.id, PITCH.id].contains(&reading.field.id) => {
                    self.coordinate(row, reading).ok()?
                }
                _ => reading.convert(&figure, None)?,
            };
            (value != figure.value).then(|| written(value, reading.field.quantity.own_unit()))
        })
    }

    pub fn convert(&self) -> Result<Imported, FileError> {
        let Self { table, columns, options, .. } = self;
        if let Some(question) = columns.questions.first() {
            return Err(question.clone().into_error());
        }
        let axes = self.axes().ok_or_else(|| {
            table.error("no header names the yaw and the pitch; give their order with --columns yaw,pitch or --columns pitch,yaw")
        })?;
        let wanted = options.name.as_deref().filter(|name| !name.trim().is_empty());
        let owner = captures::choose(table, columns, &self.names, wanted)?;
        if options.average && owner.is_none() && self.names.len() > 1 {
            return Err(table.error("this holds the patterns of several weapons; choose one with --name"));
        }
        let mut notes: Vec<Note> = columns.notes.iter().cloned().chain(Note::about_sheets(&table.sheets)).collect();
        let captures = captures::split(table, columns, owner, options.average, &mut notes)?;
        let kicks: Result<Vec<_>, _> = captures.iter().map(|capture| self.kicks(capture, axes, &mut notes)).collect();
        let kicks = captures::mean_kicks(&kicks?);
        if kicks.is_empty() {
            return Err(table.error("a pattern needs at least two positions; with --per-shot, one kick will do"));
        }
        if captures.len() > 1 {
            notes.push(Note::guess(format!("the pattern is the mean of {} captures", captures.len())));
        }
        self.note_doubts(&kicks, axes.1, &mut notes);
        let rpm = self.rpm(&captures[0], &mut notes)?;

        let stem = table.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = wanted.or(owner.map(String::as_str)).or(Some(&*stem).filter(|stem| !stem.trim().is_empty()));
        let weapon = WeaponFile {
            game: options.game.as_deref().map(str::trim).filter(|game| !game.is_empty()).map(str::to_owned),
            source: Some(notes::source(&notes::origin(&table.path), &notes)),
            ..keyframe_weapon(name.unwrap_or("Imported pattern"), rpm, kicks.into_iter())
        };
        Ok(Imported { weapon, notes })
    }
}

/// Its magazine has one round more than it has kicks.
pub(super) fn keyframe_weapon(name: &str, rpm: Rpm, kicks: impl ExactSizeIterator<Item = Angles>) -> WeaponFile {
    let magazine = Rounds::clamped(kicks.len() as f64 + 1.0);
    WeaponFile::new(
        name,
        rpm,
        magazine,
        KickFile::Keyframes { kicks_deg: kicks.map(keyframe).collect(), then: Some(Then::RepeatLast) },
    )
}

fn keyframe(kick: Angles) -> Keyframe {
    // Rounding takes off the binary noise of the subtraction, which would only clutter the file.
    // Adding 0 turns −0 into 0.
    let axis = |degrees: f64| KickDeg::clamped((degrees * KICK_STEPS_PER_DEG).round() / KICK_STEPS_PER_DEG + 0.0);
    Keyframe { yaw: axis(kick.yaw_deg), pitch: axis(kick.pitch_deg) }
}
