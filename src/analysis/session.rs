//! A gun with its overlay and its clips, stepped frame by frame. The live range and a replay both run this.

use super::prediction::Prediction;
use crate::{
    recording::{Clips, Frame, Header},
    sim::{Event, Gun, PatternMode, Point},
};

/// An event, with the overlay's marker if it is a shot.
#[derive(Clone, Debug)]
pub(crate) struct LogEntry {
    pub tick: u64,
    pub event: Event,
    pub marker: Option<Point>,
}

#[derive(Clone)]
pub(crate) struct Session {
    pub gun: Gun,
    pub prediction: Prediction,
    pub clips: Clips,
}

impl Session {
    pub fn new(gun: Gun, overlay: PatternMode) -> Self {
        Self { gun, prediction: Prediction::new(overlay), clips: Clips::default() }
    }

    pub fn restore(header: &Header) -> Self {
        Self::new(header.start.restore(), header.overlay)
    }

    pub fn step(&mut self, frame: &Frame) -> Vec<LogEntry> {
        let mut entries = Vec::new();
        if let Some(mode) = frame.overlay {
            self.prediction.mode = mode;
            self.prediction.redraw(&self.gun);
        }
        for (time_s, input) in &frame.inputs {
            self.drive(frame.tick, &mut entries, |gun, mut on_event| gun.advance(*time_s, &mut on_event));
            self.clips.note(self.gun.now_s(), input, frame.tick);
            self.drive(frame.tick, &mut entries, |gun, mut on_event| gun.apply(*time_s, input, &mut on_event));
            self.prediction.note(input, &self.gun);
        }
        self.drive(frame.tick, &mut entries, |gun, mut on_event| gun.advance(frame.time_s, &mut on_event));
        self.clips.end_of_frame(&self.gun, frame.tick);
        entries
    }

    fn drive(&mut self, tick: u64, entries: &mut Vec<LogEntry>, act: impl FnOnce(&mut Gun, &mut dyn FnMut(Event))) {
        act(&mut self.gun, &mut |event| {
            if let Event::SprayBegan(gun) = &event {
                self.prediction.anchor(gun);
                self.clips.begin(gun, self.prediction.mode, tick);
            }
            let marker = if let Event::Shot(shot) = &event { self.prediction.marker(shot) } else { None };
            entries.push(LogEntry { tick, event, marker });
        });
    }
}
