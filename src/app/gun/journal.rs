//! `--log`, `--trace` and `--record`. They share the gun's clock and are flushed each frame, so a crash loses nothing.

use std::{
    fs::File,
    io::{self, Write},
    path::PathBuf,
};

use bevy::prelude::*;

use super::{Shown, view::ViewSample};
use crate::{
    app::state::{Notices, Player},
    launch::LaunchOptions,
    plugin::{GunState, PredictedPattern},
    recording::Recording,
    report::{
        log::{LOG, Sample, TRACE, log_rows},
        rows::{Rows, Style},
    },
    store::{FileError, ron},
};

/// A frame in which nothing happens is recorded this often, so that a replay runs on to where the run ended.
const IDLE_FRAME_S: f64 = 1.0;

#[derive(Resource, Default)]
pub(crate) struct Journal {
    log: Option<Rows<File>>,
    trace: Option<Rows<File>>,
    record: Option<File>,
    recorded_s: f64,
}

impl Journal {
    /// It is made before the window opens, so that a bad path is a plain error.
    pub fn create(options: &LaunchOptions) -> Result<Self, FileError> {
        fn open<T>(path: &Option<PathBuf>, begin: fn(File) -> io::Result<T>) -> Result<Option<T>, FileError> {
            let Some(path) = path else { return Ok(None) };
            File::create(path).and_then(begin).map(Some).map_err(|error| FileError::io(path, &error))
        }
        Ok(Self {
            log: open(&options.log, |file| Rows::new(file, Style::Csv, &LOG))?,
            trace: open(&options.trace, |file| Rows::new(file, Style::Csv, &TRACE))?,
            record: open(&options.record, Ok)?,
            recorded_s: 0.0,
        })
    }

    pub(super) fn is_writing(&self) -> bool {
        self.log.is_some() || self.trace.is_some() || self.record.is_some()
    }

    /// `sample` is `None` while a replay is on screen.
    fn write(&mut self, state: &GunState, sample: Option<&Sample>) -> io::Result<()> {
        if let Some(log) = &mut self.log {
            for row in state.log.iter().flat_map(log_rows) {
                log.row(&row)?;
            }
            log.flush()?;
        }
        if let (Some(trace), Some(sample)) = (&mut self.trace, sample) {
            trace.row(&sample.row())?;
            trace.flush()?;
        }
        let frame = &state.frame;
        let is_idle = state.log.is_empty() && frame.inputs.is_empty() && frame.overlay.is_none();
        if let Some(file) = &mut self.record
            && (!is_idle || frame.time_s >= self.recorded_s + IDLE_FRAME_S)
        {
            self.recorded_s = frame.time_s;
            file.write_all(ron::to_line(frame).as_bytes())?;
        }
        Ok(())
    }

    /// After a failure, all writing stops.
    fn stop(&mut self, error: &io::Error, notices: &mut Notices) {
        notices.warn(format!("The log, trace or recording cannot be written, and has stopped: {error}"));
        *self = Self::default();
    }
}

pub(super) fn start(
    mut journal: ResMut<Journal>,
    player: Single<(&GunState, &PredictedPattern), With<Player>>,
    mut notices: ResMut<Notices>,
) {
    let (state, pattern) = *player;
    let Some(file) = &mut journal.record else { return };
    let header = Recording::starting_from(&state.gun, pattern.prediction.mode).to_text();
    if let Err(error) = file.write_all(header.as_bytes()) {
        journal.stop(&error, &mut notices);
    }
}

pub(super) fn write_frame(
    mut journal: ResMut<Journal>,
    player: Single<(&GunState, Has<Shown>), With<Player>>,
    view: Res<ViewSample>,
    mut notices: ResMut<Notices>,
) {
    let (state, is_shown) = *player;
    if let Err(error) = journal.write(state, is_shown.then_some(&view.0)) {
        journal.stop(&error, &mut notices);
    }
}
