//! Inputs kept, and played again.
//!
//! A recording is a header line with the gun as it was, then one line for each frame in which anything happened.

mod clips;
#[cfg(test)]
mod tests;
mod what_if;

use std::path::Path;

pub(crate) use clips::Clips;
use serde::{Deserialize, Serialize};
pub(crate) use what_if::WhatIf;

use crate::{
    sim::{Event, Gun, Input, MAX_MAGNITUDE, PatternMode, Shot, Snapshot},
    store::{
        FileError, Format, checked,
        lines::Lines,
        ron,
        text::{self, Limit},
    },
};

pub(crate) const EXTENSION: &str = "recording";
/// Several hours of constant mouse motion.
const LIMIT: Limit = Limit { bytes: 250_000_000, label: "250 MB" };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    #[serde(default)]
    pub format: Format,
    pub overlay: PatternMode,
    #[serde(deserialize_with = "checked")]
    pub start: Snapshot,
}

/// One pass of the fire system: its inputs in order, each with its time, and the time at which it ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Frame {
    pub tick: u64,
    pub time_s: f64,
    /// A change of the overlay's mode, which decides the log's `computed_*` columns.
    pub overlay: Option<PatternMode>,
    pub inputs: Vec<(f64, Input)>,
}

impl Frame {
    pub fn is_sane(&self) -> bool {
        let in_frame = |(time_s, input): &(f64, Input)| (0.0..=self.time_s).contains(time_s) && input.is_sane();
        (0.0..=MAX_MAGNITUDE).contains(&self.time_s) && self.inputs.iter().all(in_frame)
    }

    pub fn play(&self, gun: &mut Gun, on_event: &mut impl FnMut(Event)) {
        for (time_s, input) in &self.inputs {
            gun.apply(*time_s, input, on_event);
        }
        gun.advance(self.time_s, on_event);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recording {
    pub header: Header,
    pub frames: Vec<Frame>,
    /// The file ended in the middle of a line.
    pub cut_short: bool,
}

impl Recording {
    pub fn starting_from(gun: &Gun, overlay: PatternMode) -> Self {
        Self { header: Header { format: Format, overlay, start: gun.snapshot() }, frames: Vec::new(), cut_short: false }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = text::read_with_gaps(path, LIMIT)?;
        // Each frame follows from those before it, so none counts after a gap.
        match text.split_once(text::GAP) {
            None => Self::parse(&text, path),
            Some(("", rest)) if rest.chars().all(|c| c == text::GAP) => Err(FileError::new(path, text::LOST_END)),
            Some((whole, _)) => Ok(Self { cut_short: true, ..Self::parse(whole, path)? }),
        }
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self, FileError> {
        let first_line = text.lines().next().unwrap_or_default();
        if !text.trim().is_empty() && !first_line.starts_with("(format") && !ron::has_field(first_line, "start") {
            return Err(FileError::new(path, "this is not a recording; `play --record FILE` makes one"));
        }
        let mut lines = Lines::new(text, path);
        let header = lines.header()?;
        let frames: Vec<Frame> = std::iter::from_fn(|| lines.read()).collect::<Result<_, _>>()?;
        if let Some(frame) = frames.iter().find(|frame| !frame.is_sane()) {
            return Err(FileError::new(
                path,
                format!("tick {} has a time or an input that is out of range", frame.tick),
            ));
        }
        Ok(Self { header, frames, cut_short: lines.cut_short })
    }

    pub fn to_text(&self) -> String {
        let mut text = ron::to_line(&self.header);
        for frame in &self.frames {
            text += &ron::to_line(frame);
        }
        text
    }

    pub fn start_s(&self) -> f64 {
        self.header.start.time_s
    }

    pub fn end_s(&self) -> f64 {
        self.frames.iter().map(|frame| frame.time_s).fold(self.start_s(), f64::max)
    }

    /// Every shot that these inputs get out of a gun.
    pub fn shots_of(&self, mut gun: Gun) -> Vec<Shot> {
        let mut shots = Vec::new();
        for frame in &self.frames {
            frame.play(&mut gun, &mut |event| {
                if let Event::Shot(shot) = event {
                    shots.push(shot);
                }
            });
        }
        shots
    }

    pub fn shots(&self) -> Vec<Shot> {
        self.shots_of(self.header.start.restore())
    }

    /// The same recording with each input replaced, or dropped where `edit` gives `None`.
    pub fn edited(&self, mut edit: impl FnMut(&Input) -> Option<Input>) -> Self {
        let frames = self.frames.iter().map(|frame| Frame {
            inputs: frame.inputs.iter().filter_map(|(time_s, input)| Some((*time_s, edit(input)?))).collect(),
            ..*frame
        });
        Self { header: self.header.clone(), frames: frames.collect(), cut_short: self.cut_short }
    }
}
