//! A capture's positions, in whatever they were measured, into kicks in degrees.

use super::{
    Measure, Options, PatternTable, Screen,
    captures::{self, Capture},
};
use crate::{
    import::{
        columns::{Authority, Reading},
        notes::Note,
        quantity::{Scale, written},
    },
    sim::{Angles, Point, Projection, tan_deg},
    store::{Bounded, FileError},
    table::{Row, unit::Dimension},
    weapon::units::{KickDeg, Rounds},
};

/// A pattern with a larger kick than this, or that strays further, is probably not in degrees.
const LARGEST_LIKELY_KICK_DEG: f64 = 10.0;
const FURTHEST_LIKELY_DEG: f64 = 60.0;

impl PatternTable {
    /// One axis of a row: in degrees, or in metres or pixels if it has yet to be projected.
    pub(super) fn coordinate(&self, row: &Row, axis: &Reading) -> Result<f64, FileError> {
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
    pub(super) fn kicks(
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
            self.fill_gap(&mut places, value, row, notes)?;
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

    /// Shots that the numbers skip are placed evenly between their neighbours.
    fn fill_gap<'a>(
        &self,
        places: &mut Vec<(Point, &'a Row<'a>)>,
        to: Point,
        row: &'a Row,
        notes: &mut Vec<Note>,
    ) -> Result<(), FileError> {
        let number = |row| captures::shot_number(&self.columns, row);
        let Some((from, before, now)) =
            places.last().and_then(|(from, last)| Some((*from, number(last)?, number(row)?)))
        else {
            return Ok(());
        };
        let steps = now.saturating_sub(before);
        if steps <= 1 {
            return Ok(());
        }
        let missing = if steps == 2 {
            format!("shot {} is", before + 1)
        } else {
            format!("shots {} to {} are", before + 1, now - 1)
        };
        if self.options.per_shot {
            return Err(row.error(format!(
                "{missing} missing, and a kick cannot be told from its neighbours; add it, or number the rows anew"
            )));
        } else if steps > Rounds::MAX as i64 {
            return Err(captures::too_long(row));
        }
        let share = |step: i64| step as f64 / steps as f64;
        let between = |step| {
            Point::new(from.x_m + share(step) * (to.x_m - from.x_m), from.y_m + share(step) * (to.y_m - from.y_m))
        };
        places.extend((1..steps).map(|step| (between(step), row)));
        let note = Note::guess(format!("{missing} missing, and was put evenly between the shots on either side"));
        note.about_row(row.place(), "missing shots".into()).add_to(notes);
        Ok(())
    }

    pub(super) fn note_doubts(&self, kicks: &[Angles], pitch: &Reading, notes: &mut Vec<Note>) {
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
}
