//! A recording on screen: played, slowed, scrubbed and stepped.

use super::Happened;
use crate::{
    analysis::session::Session,
    recording::{Frame, Recording},
    sim::Input,
};

/// A moment to settle before the first shot.
const LEAD_S: f64 = 0.4;

pub(in crate::app) struct Playback {
    pub title: String,
    pub session: Session,
    pub station_m: f64,
    /// Where the viewer wants to be. The session catches up in the next frame.
    pub time_s: f64,
    pub playing: bool,
    pub speed: f64,
    recording: Recording,
    inputs: Vec<(f64, Input)>,
    shot_times_s: Vec<f64>,
    /// The time reached and the number of inputs given, once it has begun.
    reached: Option<(f64, usize)>,
}

impl Playback {
    pub fn new(title: &str, recording: Recording) -> Self {
        Self {
            title: title.to_owned(),
            session: Session::restore(&recording.header),
            station_m: recording.header.start.distance_m.0,
            time_s: recording.start_s() - LEAD_S,
            playing: true,
            speed: 1.0,
            inputs: recording.frames.iter().flat_map(|frame| frame.inputs.clone()).collect(),
            shot_times_s: recording.shots().iter().map(|shot| shot.context.time_s).collect(),
            reached: None,
            recording,
        }
    }

    pub fn span_s(&self) -> (f64, f64) {
        (self.recording.start_s() - LEAD_S, self.recording.end_s())
    }

    pub fn shots_so_far(&self) -> usize {
        self.shot_times_s.partition_point(|shot_s| *shot_s <= self.time_s)
    }

    /// Stops at the next shot, or the one before.
    pub fn step(&mut self, forward: bool) {
        let mut times_s = self.shot_times_s.iter().copied();
        self.playing = false;
        self.time_s = match forward {
            true => times_s.find(|shot_s| *shot_s > self.time_s).unwrap_or(self.span_s().1),
            false => times_s.rfind(|shot_s| *shot_s < self.time_s).unwrap_or(self.span_s().0),
        };
    }

    pub fn advance(&mut self, real_s: f64) -> Vec<Happened> {
        let end_s = self.span_s().1;
        self.time_s = (self.time_s + f64::from(self.playing) * real_s * self.speed).min(end_s);
        let (time_s, mut happened) = (self.time_s, Vec::new());
        // A gun cannot run backwards, so going back is starting again.
        let (from_s, given) = self.reached.filter(|(reached_s, _)| *reached_s <= time_s).unwrap_or_else(|| {
            self.session = Session::restore(&self.recording.header);
            happened.push(Happened::Rewound);
            (self.span_s().0, 0)
        });
        let inputs: Vec<_> = self.inputs[given..].iter().take_while(|input| input.0 <= time_s).cloned().collect();
        self.reached = Some((time_s, given + inputs.len()));
        for (_, input) in &inputs {
            if let Input::Distance(distance) = input {
                self.station_m = distance.0;
            }
        }
        let audible = time_s - from_s < 0.5 && happened.is_empty();
        let entries = self.session.step(&Frame { time_s, inputs, ..Frame::default() });
        happened.extend(entries.into_iter().map(|entry| Happened::Replayed { event: entry.event, audible }));
        self.session.prediction.follow(&self.session.gun);
        self.playing &= time_s < end_s;
        happened
    }
}
