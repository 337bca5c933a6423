//! A pattern's rate of fire.

use super::{
    DEFAULT_RPM, PatternTable,
    captures::{Capture, shot_number},
};
use crate::{
    import::{
        columns::{self, Authority},
        notes::Note,
        plausible::{self, Context},
        quantity::written,
    },
    store::{Bounded, FileError},
    table::Row,
    weapon::units::{Rpm, SECONDS_PER_MINUTE},
};

/// Times are uneven if an interval is off their mean by this share. Less may come from the frames of a video.
const UNEVEN_SHARE: f64 = 0.25;
/// Times without a unit are milliseconds if, as seconds, they would be further apart than this.
const LONGEST_LIKELY_INTERVAL_S: f64 = 20.0;

impl PatternTable {
    pub(super) fn settle_time_unit(&mut self) {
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

    pub(super) fn settle_rate_unit(&mut self) {
        let Some(rate) = self.columns.get_mut("rpm").filter(|_| self.options.rpm.is_none()) else { return };
        let figures = self.table.data_rows().take(columns::SAMPLE_ROWS).filter_map(|row| rate.figure(&row).ok()?);
        let figures: Vec<_> = figures.filter(|figure| figure.unit.is_none()).map(|f| (f, Context::SPRAYING)).collect();
        match plausible::settle_unit(&self.table, rate, &figures) {
            Ok(note) => self.columns.notes.extend(note),
            Err(question) => self.columns.object(question),
        }
    }

    /// From the option, a column of its own or the shots' times, in that order.
    pub(super) fn rpm(&self, capture: &Capture, notes: &mut Vec<Note>) -> Result<Rpm, FileError> {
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
        let timed = |(index, (row, time_s))| (shot_number(&self.columns, row).unwrap_or(index) as f64, time_s);
        let shots: Vec<(f64, f64)> = (0..).zip(values("time_s")).map(timed).collect();
        let Some(rpm) = measured_rpm(&shots) else {
            let note = Note::remark(format!("no rate of fire was given, so it is {} rpm", DEFAULT_RPM.0));
            notes.push(note.with_remedy("--rpm sets it"));
            return Ok(DEFAULT_RPM);
        };
        let intervals_s = || shots.windows(2).map(|pair| (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0));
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

/// The mean rate of fire of shots with these numbers and times, to a tenth of a round a minute.
fn measured_rpm(shots: &[(f64, f64)]) -> Option<Rpm> {
    let [(first, first_s), .., (last, last_s)] = shots else { return None };
    let tenths = 10.0 * SECONDS_PER_MINUTE * (last - first) / (last_s - first_s);
    Rpm::new(tenths.round() / 10.0).ok()
}
