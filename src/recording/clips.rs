//! Cuts the stream of inputs into one recording for each spray, or for each rep of a drill.

use super::{Frame, Recording};
use crate::sim::{Gun, Input, PatternMode};

/// A clip runs on this long after its last shot, to show the recovery.
const TAIL_S: f64 = 1.0;
/// A shooter waits for the score of a rep, so its clip ends sooner.
const REP_TAIL_S: f64 = 0.3;
/// Bounds the memory of a spray that never ends.
const MAX_FRAMES: usize = 200_000;

#[derive(Clone, Default)]
pub(crate) struct Clips {
    open: Option<Recording>,
    finished: Vec<Recording>,
}

impl Clips {
    /// `gun` is about to fire shot 1.
    pub fn begin(&mut self, gun: &Gun, overlay: PatternMode, tick: u64) {
        if gun.rep().is_some_and(|live| live.fired > 0) {
            return;
        }
        // The click that begins this spray has been noted in the last one's clip, where it would fire again.
        if let Some(clip) = &mut self.open {
            let is_press = |(_, input): &(f64, Input)| *input == Input::Trigger(true);
            for frame in clip.frames.iter_mut().rev() {
                if let Some(press) = frame.inputs.iter().rposition(is_press) {
                    frame.inputs.truncate(press);
                    break;
                }
            }
        }
        self.finish(gun.now_s(), tick);
        self.open = Some(Recording::starting_from(gun, overlay));
        for input in gun.inputs_in_progress() {
            self.note(gun.now_s(), &input, tick);
        }
    }

    pub fn note(&mut self, time_s: f64, input: &Input, tick: u64) {
        if matches!(input, Input::Clear | Input::Ready(..) | Input::Rep(..)) {
            self.finish(time_s, tick);
        }
        if let Some(frame) = self.frame(time_s, tick) {
            frame.inputs.push((time_s, input.clone()));
        }
    }

    /// Ends the open clip once its spray or its rep is over.
    pub fn end_of_frame(&mut self, gun: &Gun, tick: u64) {
        let now_s = gun.now_s();
        let is_over = match gun.rep() {
            Some(_) => gun.rep_is_over() && now_s >= gun.last_shot_s() + REP_TAIL_S,
            None => !gun.is_firing() && !gun.is_mid_spray(now_s) && now_s >= gun.last_shot_s() + TAIL_S,
        };
        if is_over || self.open.as_ref().is_some_and(|clip| clip.frames.len() >= MAX_FRAMES) {
            self.finish(now_s, tick);
        }
    }

    pub fn finish(&mut self, time_s: f64, tick: u64) {
        self.frame(time_s, tick);
        self.finished.extend(self.open.take());
    }

    pub fn take_finished(&mut self) -> Vec<Recording> {
        std::mem::take(&mut self.finished)
    }

    /// The open clip's frame for this tick, stretched to reach `time_s`.
    fn frame(&mut self, time_s: f64, tick: u64) -> Option<&mut Frame> {
        let frames = &mut self.open.as_mut()?.frames;
        if frames.last().is_none_or(|frame| frame.tick != tick) {
            frames.push(Frame { tick, ..Frame::default() });
        }
        let frame = frames.last_mut()?;
        frame.time_s = frame.time_s.max(time_s);
        Some(frame)
    }
}
