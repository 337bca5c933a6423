//! A gun with its overlay and its clips, stepped frame by frame. The live range and a replay both run this.

use super::forecast::Forecast;
use crate::{
    recording::{Clips, Frame, Header},
    sim::{Event, Gun, PatternMode, Point},
};

/// An event, with the overlay's marker if it is a shot.
#[derive(Clone, Debug)]
pub(crate) struct Happening {
    pub tick: u64,
    pub event: Event,
    pub marker: Option<Point>,
}

#[derive(Clone)]
pub(crate) struct Session {
    pub gun: Gun,
    pub forecast: Forecast,
    pub clips: Clips,
}

impl Session {
    pub fn new(gun: Gun, overlay: PatternMode) -> Self {
        Self { gun, forecast: Forecast::new(overlay), clips: Clips::default() }
    }

    pub fn restore(header: &Header) -> Self {
        Self::new(header.start.restore(), header.overlay)
    }

    pub fn step(&mut self, frame: &Frame) -> Vec<Happening> {
        let mut happenings = Vec::new();
        if let Some(mode) = frame.overlay {
            self.forecast.mode = mode;
            self.forecast.redraw(&self.gun);
        }
        for (time_s, input) in &frame.inputs {
            self.drive(frame.tick, &mut happenings, |gun, mut on_event| gun.advance(*time_s, &mut on_event));
            self.clips.note(self.gun.now_s(), input, frame.tick);
            self.drive(frame.tick, &mut happenings, |gun, mut on_event| gun.apply(*time_s, input, &mut on_event));
            self.forecast.note(input, &self.gun);
        }
        self.drive(frame.tick, &mut happenings, |gun, mut on_event| gun.advance(frame.time_s, &mut on_event));
        self.clips.end_of_frame(&self.gun, frame.tick);
        happenings
    }

    fn drive(&mut self, tick: u64, happenings: &mut Vec<Happening>, act: impl FnOnce(&mut Gun, &mut dyn FnMut(Event))) {
        act(&mut self.gun, &mut |event| {
            if let Event::SprayBegan(gun) = &event {
                self.forecast.anchor(gun);
                self.clips.begin(gun, self.forecast.mode, tick);
            }
            let marker = if let Event::Shot(shot) = &event { self.forecast.marker(shot) } else { None };
            happenings.push(Happening { tick, event, marker });
        });
    }
}
