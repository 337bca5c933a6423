//! One frame of a gun, with its predicted pattern and its clips kept in step. The plugin and `replay` both run this.

pub(crate) mod prediction;

use self::prediction::Prediction;
use crate::{
    recording::{Clips, Frame, Header},
    sim::{Event, Gun, Input, PatternMode, Point},
};

/// An event, with all that the log says of it.
#[derive(Clone, Debug)]
pub(crate) struct LogEntry {
    pub tick: u64,
    pub time_s: f64,
    pub event: Event,
    /// For a shot, where the predicted pattern had put it.
    pub marker: Option<Point>,
}

/// A gun and whatever follows it, borrowed for a frame.
pub(crate) struct Stepper<'a> {
    pub gun: &'a mut Gun,
    pub prediction: Option<&'a mut Prediction>,
    pub clips: Option<&'a mut Clips>,
    /// What happens is added to this.
    pub log: &'a mut Vec<LogEntry>,
}

impl Stepper<'_> {
    pub fn step(&mut self, frame: &Frame) {
        if let (Some(mode), Some(prediction)) = (frame.overlay, &mut self.prediction) {
            prediction.mode = mode;
            prediction.redraw(self.gun);
        }
        for (time_s, input) in &frame.inputs {
            // The shots before an input come first, since one of them may begin the clip that the input belongs to.
            self.run_to(frame.tick, *time_s, None);
            if let Some(clips) = &mut self.clips {
                clips.note(self.gun.now_s(), input, frame.tick);
            }
            self.run_to(frame.tick, *time_s, Some(input));
            if let Some(prediction) = &mut self.prediction {
                prediction.note(input, self.gun);
            }
        }
        self.run_to(frame.tick, frame.time_s, None);
        if let Some(clips) = &mut self.clips {
            clips.end_of_frame(self.gun, frame.tick);
        }
    }

    /// Advances the gun to this time, and gives it the input there.
    fn run_to(&mut self, tick: u64, time_s: f64, input: Option<&Input>) {
        let Self { gun, prediction, clips, log } = self;
        let end_s = time_s.max(gun.now_s());
        let mut on_event = |event: Event| {
            let mut entry = LogEntry { tick, time_s: end_s, event, marker: None };
            match &entry.event {
                Event::SprayBegan(gun) => {
                    entry.time_s = gun.now_s();
                    if let Some(prediction) = prediction {
                        prediction.anchor(gun);
                    }
                    if let Some(clips) = clips {
                        let overlay = prediction.as_ref().map(|prediction| prediction.mode).unwrap_or_default();
                        clips.begin(gun, overlay, tick);
                    }
                }
                Event::SprayResumed(gun) => {
                    entry.time_s = gun.now_s();
                    if let Some(prediction) = prediction {
                        prediction.redraw(gun);
                    }
                }
                Event::Shot(shot) => {
                    entry.time_s = shot.context.time_s;
                    entry.marker = prediction.as_ref().and_then(|prediction| prediction.marker(shot));
                }
                Event::Refused(context) => entry.time_s = context.time_s,
                Event::ReloadEnded(time_s) => entry.time_s = *time_s,
                Event::ReloadBegan | Event::ReloadCancelled | Event::Cleared => {}
            }
            log.push(entry);
        };
        match input {
            Some(input) => gun.apply(time_s, input, &mut on_event),
            None => gun.advance(time_s, &mut on_event),
        }
    }
}

/// A gun with its predicted pattern and its clips, outside the engine.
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
        let (Self { gun, prediction, clips }, mut log) = (self, Vec::new());
        Stepper { gun, prediction: Some(prediction), clips: Some(clips), log: &mut log }.step(frame);
        log
    }
}
