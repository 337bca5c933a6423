//! `--log`, `--trace` and `--record`. They share the gun's clock and are flushed each frame, so a crash loses nothing.

use std::{
    fs::File,
    io::{self, Write},
    path::PathBuf,
};

use bevy::prelude::*;

use super::{Happened, Range};
use crate::{
    app::{RangeSystems, camera::Sight, notices::Notices},
    cli::play::Options,
    recording::Recording,
    report::{
        log::{LOG, TRACE, log_rows},
        rows::{Rows, Style},
    },
    store::{FileError, ron},
};

#[derive(Resource, Default)]
pub(in crate::app) struct Journal {
    /// Made before the window opens, so that a bad path is a plain error. They get their headers when the range is ready.
    opened: [Option<File>; 3],
    log: Option<Rows<File>>,
    trace: Option<Rows<File>>,
    record: Option<File>,
}

impl Journal {
    pub fn new(options: &Options) -> Result<Self, FileError> {
        let create = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| File::create(path).map_err(|error| FileError::io(path, &error))).transpose()
        };
        Ok(Self { opened: [create(&options.log)?, create(&options.trace)?, create(&options.record)?], ..default() })
    }

    /// After a failure, all writing stops.
    fn attempt(&mut self, notices: &mut Notices, write: impl FnOnce(&mut Self) -> io::Result<()>) {
        let result =
            write(self).and_then(|()| [&mut self.log, &mut self.trace].into_iter().flatten().try_for_each(Rows::flush));
        if let Err(error) = result {
            notices.warn(format!("The log, trace or recording cannot be written, and has stopped: {error}"));
            *self = Self::default();
        }
    }
}

pub(in crate::app) fn plugin(app: &mut App) {
    app.add_systems(Update, write_frame.in_set(RangeSystems::Show));
}

pub(in crate::app) fn begin(mut journal: ResMut<Journal>, range: Res<Range>, mut notices: ResMut<Notices>) {
    journal.attempt(&mut notices, |journal| {
        let [log, trace, record] = std::mem::take(&mut journal.opened);
        journal.log = log.map(|file| Rows::new(file, Style::Csv, &LOG)).transpose()?;
        journal.trace = trace.map(|file| Rows::new(file, Style::Csv, &TRACE)).transpose()?;
        journal.record = record;
        let header = Recording::starting_from(&range.live.gun, range.live.prediction.mode).to_text();
        journal.record.iter_mut().try_for_each(|file| file.write_all(header.as_bytes()))
    });
}

fn write_frame(
    (mut journal, mut notices): (ResMut<Journal>, ResMut<Notices>),
    (range, sight): (Res<Range>, Res<Sight>),
    mut happened: MessageReader<Happened>,
    mut recorded_s: Local<f64>,
) {
    let live: Vec<_> = happened
        .read()
        .filter_map(|happened| if let Happened::Live(live) = happened { Some(live) } else { None })
        .collect();
    journal.attempt(&mut notices, |journal| {
        if let Some(log) = &mut journal.log {
            live.iter().flat_map(|entry| log_rows(entry)).try_for_each(|row| log.row(&row))?;
        }
        if let Some(trace) = journal.trace.as_mut().filter(|_| range.playback.is_none()) {
            trace.row(&sight.sample.row())?;
        }
        // An idle frame now and then lets a replay run on to where the run ended.
        let frame = &range.frame;
        let is_idle =
            live.is_empty() && frame.inputs.is_empty() && frame.overlay.is_none() && frame.time_s < *recorded_s + 1.0;
        if let Some(file) = journal.record.as_mut().filter(|_| !is_idle) {
            *recorded_s = frame.time_s;
            file.write_all(ron::to_line(frame).as_bytes())?;
        }
        Ok(())
    });
}
