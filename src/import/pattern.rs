//! A measured pattern, one row a shot, into a keyframe weapon.

use std::path::Path;

use super::{
    captures::{self, Capture},
    choices::{Choices, Column},
    columns::{self, Authority, Columns, Reading, Understood},
    fields::{Field, PATTERN, PITCH, YAW},
    notes::{self, Note},
    plausible::{self, Context},
    quantity::{Scale, written},
};
use crate::{
    sim::{Angles, Point, Projection, tan_deg},
    store::{
        Bounded, FileError, bounded,
        heading::Heading,
        table::{Row, Table},
        unit::Dimension,
    },
    weapon::{
        WeaponFile,
        file::{Keyframe, KickFile, Then},
        units::{Distance, KickDeg, Rounds, Rpm, SECONDS_PER_MINUTE},
    },
};

pub(crate) const DEFAULT_RPM: Rpm = Rpm(600.0);
/// A kick is rounded to ten decimals.
const KICK_STEPS_PER_DEG: f64 = 1e10;
/// A pattern with a larger kick than this, or that strays further, is probably not in degrees.
const LARGEST_LIKELY_KICK_DEG: f64 = 10.0;
const FURTHEST_LIKELY_DEG: f64 = 60.0;
/// Times are uneven if an interval is off their mean by this share. Less may come from the frames of a video.
const UNEVEN_SHARE: f64 = 0.25;
/// Times without a unit are milliseconds if, as seconds, they would be further apart than this.
const LONGEST_LIKELY_INTERVAL_S: f64 = 20.0;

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
        let table = Table::read(path, |heading: &Heading| heading.key.parse::<f64>().is_err() && known(heading))?;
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

    fn settle_time_unit(&mut self) {
        let Some(time) = self.columns.get_mut("time_s").filter(|time| time.authority == Authority::Nobody) else {
            return;
        };
        let unitless = |row: Row| time.figure(&row).ok()?.filter(|figure| figure.unit.is_none());
        let times: Vec<f64> = self.table.data_rows().take(2).filter_map(unitless).map(|time| time.value).collect();
        if matches!(times[..], [first, second] if second - first > LONGEST_LIKELY_INTERVAL_S) {
            time.unit = "ms".into();
            let note = Note::guess(format!("`{}` was read as milliseconds, since it cannot be seconds", time.label));
            self.columns
                .notes
                .extend(self.options.rpm.is_none().then(|| note.with_remedy("--unit time=s keeps it so")));
        }
    }

    fn settle_rate_unit(&mut self) {
        let Some(rate) = self.columns.get_mut("rpm").filter(|_| self.options.rpm.is_none()) else { return };
        let figures = self.table.data_rows().take(columns::SAMPLE_ROWS).filter_map(|row| rate.figure(&row).ok()?);
        let figures: Vec<_> = figures.filter(|figure| figure.unit.is_none()).map(|f| (f, Context::SPRAYING)).collect();
        match plausible::settle_unit(rate, &figures) {
            Ok(note) => self.columns.notes.extend(note),
            Err(question) => self.columns.object(self.table.error(question)),
        }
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
        if let Some(problem) = &columns.problem {
            return Err(problem.clone());
        }
        let axes = self.axes().ok_or_else(|| {
            table.error("no header names the yaw and the pitch; give their order with --columns yaw,pitch or --columns pitch,yaw")
        })?;
        let wanted = options.name.as_deref().filter(|name| !name.trim().is_empty());
        let owner = captures::choose(table, columns, &self.names, wanted)?;
        if options.average && owner.is_none() && self.names.len() > 1 {
            return Err(table.error("this holds the patterns of several weapons; choose one with --name"));
        }
        let mut notes = columns.notes.clone();
        let captures = captures::split(table, columns, owner, options.average, &mut notes)?;
        let kicks: Result<Vec<_>, _> = captures.iter().map(|capture| self.kicks(capture, axes, &mut notes)).collect();
        let kicks = captures::mean_kicks(&kicks?);
        if kicks.is_empty() {
            return Err(table.error("a pattern needs at least two positions, or one kick with --per-shot"));
        }
        if captures.len() > 1 {
            notes.push(Note::guess(format!("the pattern is the mean of {} captures", captures.len())));
        }
        self.note_doubts(&kicks, axes.1, &mut notes);
        let rpm = self.rpm(&captures[0], &mut notes)?;

        let stem = table.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = wanted.or(owner.map(String::as_str)).or(Some(&*stem).filter(|stem| !stem.trim().is_empty()));
        let magazine = Rounds(kicks.len() as u32 + 1);
        let kick =
            KickFile::Keyframes { kicks_deg: kicks.into_iter().map(keyframe).collect(), then: Some(Then::RepeatLast) };
        let weapon = WeaponFile {
            game: options.game.as_deref().map(str::trim).filter(|game| !game.is_empty()).map(str::to_owned),
            source: Some(notes::source(&notes::origin(&table.path), &notes)),
            ..WeaponFile::new(name.unwrap_or("Imported pattern"), rpm, magazine, kick)
        };
        Ok(Imported { weapon, notes })
    }

    /// One axis of a row: in degrees, or in metres or pixels if it has yet to be projected.
    fn coordinate(&self, row: &Row, axis: &Reading) -> Result<f64, FileError> {
        let figure = axis.figure(row)?.ok_or_else(|| row.error_in(axis.column, "the value is missing"))?;
        let (dimension, size) = match axis.scale(&figure) {
            Scale::Unit(unit) => (Some(unit.dimension), unit.size),
            Scale::Factor(factor) => (None, factor),
        };
        let value = figure.value;
        let mismatch = match (self.options.measure, dimension) {
            (Measure::Scaled(deg_per_unit), Some(Dimension::Length)) => return Ok(value * deg_per_unit),
            (Measure::Scaled(deg_per_unit), _) => return Ok(value * size * deg_per_unit),
            (_, None)
            | (Measure::Angles, Some(Dimension::Angle))
            | (Measure::Wall(..), Some(Dimension::Length))
            | (Measure::Screen(_), Some(Dimension::DeviceLength)) => return Ok(value * size),
            (_, Some(Dimension::Angle)) => "is an angle already; leave out --distance and --fov",
            (_, Some(Dimension::Length)) => {
                "is a length and needs the wall's distance; give it with --distance, or the degrees per unit with --scale"
            }
            _ => "is on a screen or a mouse mat; give its degrees per unit with --scale, or --fov and --screen-width",
        };
        Err(match figure.unit {
            Some(_) => row.error_in(axis.column, format!("`{}` {mismatch}", row.text(axis.column).unwrap_or_default())),
            None => self.table.error(format!("`{}` {mismatch}", axis.label)),
        })
    }

    /// The steps from each shot of a capture to the next, in degrees.
    fn kicks(
        &self,
        capture: &Capture,
        (yaw, pitch): (&Reading, &Reading),
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Angles>, FileError> {
        let Options { per_shot, invert_yaw, invert_pitch, measure, .. } = self.options;
        let sign = |is_inverted| if is_inverted { -1.0 } else { 1.0 };
        let mut places: Vec<(Point, &Row)> = Vec::new();
        for row in capture {
            let value = Point::new(
                self.coordinate(row, yaw)? * sign(invert_yaw),
                self.coordinate(row, pitch)? * sign(invert_pitch),
            );
            if per_shot && places.is_empty() {
                places.push((Point::ZERO, row));
                if value == Point::ZERO && capture.len() > 1 {
                    let note =
                        Note::guess("the first step is 0, so it was read as shot 1's position and not as a kick");
                    notes.extend(Some(note).filter(|note| !notes.contains(note)));
                    continue;
                }
            }
            let before = places.last().filter(|_| per_shot).map_or(Point::ZERO, |(before, _)| *before);
            places.push((before + value, row));
            if places.len() > Rounds::MAX as usize {
                return Err(captures::too_long(row));
            }
        }
        let direction = |place: Point| match measure {
            Measure::Angles | Measure::Scaled(_) => Angles::new(place.x_m, place.y_m),
            Measure::Wall(distance, projection) => projection.direction(place, distance.0),
            // A picture is a wall whose distance, in pixels, makes its width fill the field of view.
            Measure::Screen(Screen { fov_deg, width }) => {
                Projection::Ray.direction(place - places[0].0, 0.5 * width.get() / tan_deg(0.5 * fov_deg.0))
            }
        };
        let step = |pair: &[(Point, &Row)]| {
            let kick = direction(pair[1].0) - direction(pair[0].0);
            KickDeg::new(kick.yaw_deg).and(KickDeg::new(kick.pitch_deg)).map(|_| kick).map_err(|why| {
                pair[1]
                    .1
                    .error(format!("a kick {why}; if these are not degrees, give the degrees per unit with --scale"))
            })
        };
        places.windows(2).map(step).collect()
    }

    fn note_doubts(&self, kicks: &[Angles], pitch: &Reading, notes: &mut Vec<Note>) {
        let end = kicks.iter().fold(Angles::ZERO, |sum, kick| sum + *kick);
        let largest_deg = kicks.iter().map(|kick| kick.length()).fold(0.0, f64::max);
        let is_in_degrees = self.options.measure == Measure::Angles && pitch.authority != Authority::Nobody;
        if !is_in_degrees && (largest_deg > LARGEST_LIKELY_KICK_DEG || end.length() > FURTHEST_LIKELY_DEG) {
            let (largest, whole) = (written(largest_deg, "deg"), written(end.length(), "deg"));
            let cause = format!(
                "kicks of up to {largest}, and {whole} in all, are more than a weapon has, so the unit may be wrong"
            );
            notes.push(
                Note::remark(cause).with_remedy("for pixels or mouse counts, --scale gives the degrees per unit"),
            );
        }
        if end.pitch_deg < 0.0 {
            let note = Note::remark("the pattern runs downward, as it would if the table counts pitch from the top");
            notes.push(note.with_remedy("--invert pitch flips it"));
        }
        let is_unstated = |row: Row| {
            pitch.figure(&row).is_ok_and(|figure| figure.is_some_and(|f| f.unit.is_none() && f.value != 0.0))
        };
        if matches!(self.options.measure, Measure::Wall(..))
            && pitch.authority == Authority::Nobody
            && self.table.data_rows().any(is_unstated)
        {
            notes.push(
                Note::guess("the holes have no unit, and were read as metres")
                    .with_remedy("--unit y=cm says otherwise"),
            );
        }
        if !self.options.per_shot
            && self.table.headings.get(pitch.column).is_some_and(|h| h.is("dy") || h.is("delta y"))
        {
            let note = Note::remark(format!("`{}` was read as positions, though its name suggests steps", pitch.label));
            notes.push(note.with_remedy("--per-shot reads them as kicks"));
        }
    }

    /// From the option, a column of its own or the shots' times, in that order.
    fn rpm(&self, capture: &Capture, notes: &mut Vec<Note>) -> Result<Rpm, FileError> {
        let values = |field| {
            let reading = self.columns.get(field);
            capture.iter().filter_map(move |row| Some((row, reading?.convert(&reading?.figure(row).ok()??, None)?)))
        };
        if let Some(rpm) = self.options.rpm {
            return Ok(rpm);
        }
        if let Some((row, rpm)) = values("rpm").find(|(_, rpm)| *rpm != 0.0) {
            let rate = self.columns.get("rpm").filter(|rate| !Context::SPRAYING.allows(rate.field, rpm));
            notes.extend(rate.map(|rate| Context::SPRAYING.doubt(rate, rpm)));
            return Rpm::new(rpm).map_err(|why| row.error(format!("the rate of fire {why}; --rpm sets it")));
        }
        let times_s: Vec<f64> = values("time_s").map(|(_, time_s)| time_s).collect();
        let Some(rpm) = measured_rpm(&times_s) else {
            let note = Note::remark(format!("no rate of fire was given, so it is {} rpm", DEFAULT_RPM.0));
            notes.push(note.with_remedy("--rpm sets it"));
            return Ok(DEFAULT_RPM);
        };
        let intervals_s = || times_s.windows(2).map(|pair| pair[1] - pair[0]);
        if intervals_s().any(|interval_s| (interval_s / rpm.interval_s() - 1.0).abs() > UNEVEN_SHARE) {
            let shortest = written(intervals_s().fold(f64::INFINITY, f64::min), "s");
            let longest = written(intervals_s().fold(0.0, f64::max), "s");
            let cause = format!(
                "the times are uneven, from {shortest} to {longest} apart, and were evened out to {} rpm",
                rpm.0
            );
            notes.push(Note::guess(cause).with_remedy("--rpm sets another rate"));
        }
        Ok(rpm)
    }
}

/// The mean rate of fire of shots at these times, to a tenth of a round a minute.
fn measured_rpm(times_s: &[f64]) -> Option<Rpm> {
    let [first_s, .., last_s] = times_s else { return None };
    let intervals = (times_s.len() - 1) as f64;
    let tenths = 10.0 * SECONDS_PER_MINUTE * intervals / (last_s - first_s);
    Rpm::new(tenths.round() / 10.0).ok()
}

fn keyframe(kick: Angles) -> Keyframe {
    // Rounding takes off the binary noise of the subtraction, which would only clutter the file.
    // Adding 0 turns −0 into 0.
    let axis = |degrees: f64| KickDeg::clamped((degrees * KICK_STEPS_PER_DEG).round() / KICK_STEPS_PER_DEG + 0.0);
    Keyframe { yaw: axis(kick.yaw_deg), pitch: axis(kick.pitch_deg) }
}
