//! A recording's frames in few bytes, with every number exact.
//!
//! Nearly every frame lasts a whole number of nanoseconds, and holds one turn that spans it, by one of a few angles.
//! So a frame is six small whole numbers, and only its other inputs are written out.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{MAX_FRAMES, check, columns};
use crate::{
    link::{LinkError, error::at_most},
    recording::{Frame, Header, Recording},
    sim::{Angles, Input, PatternMode},
    store::Bounded,
    weapon::units::Seconds,
};

const NANOSECONDS_PER_S: f64 = 1e9;
/// Angles are numbered from 1, which leaves this for a frame without a turn.
const NO_TURN: i64 = 0;

/// All of a recording but the six numbers of each frame.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::link) struct PackedSpray {
    header: Header,
    frames: usize,
    /// The median length of a frame.
    usual_ns: i64,
    /// Each yaw or pitch by which a frame turns, once.
    angles_deg: Vec<f64>,
    extras: Vec<Extra>,
}

/// What a frame has besides its turn.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Extra {
    frame: usize,
    overlay: Option<PatternMode>,
    inputs: Vec<(f64, Input)>,
}

/// The turn with which a frame begins at `from_s`, and the time that it takes.
pub(super) fn turn_of(frame: &Frame, from_s: f64) -> Option<(Angles, f64)> {
    match frame.inputs.first() {
        Some((time_s, Input::Turn(by, over))) if *time_s == from_s => Some((*by, over.0)),
        _ => None,
    }
}

/// How many representable numbers `exact` lies from `estimate`. It is nearly always 0, which costs nothing to store.
fn correction(estimate: f64, exact: f64) -> i64 {
    exact.to_bits().wrapping_sub(estimate.to_bits()).cast_signed()
}

fn corrected(estimate: f64, correction: i64) -> f64 {
    f64::from_bits(estimate.to_bits().wrapping_add_signed(correction))
}

fn nanoseconds(time_s: f64) -> i64 {
    (time_s * NANOSECONDS_PER_S).round() as i64
}

fn seconds(time_ns: i64) -> f64 {
    time_ns as f64 / NANOSECONDS_PER_S
}

fn median_length_ns(frames: &[Frame]) -> i64 {
    let mut lengths_ns: Vec<i64> = frames.windows(2).map(|pair| nanoseconds(pair[1].time_s - pair[0].time_s)).collect();
    lengths_ns.sort_unstable();
    lengths_ns.get(lengths_ns.len() / 2).copied().unwrap_or(0)
}

impl PackedSpray {
    /// Also gives the frames' numbers, as bytes.
    pub fn pack(recording: &Recording) -> (Self, Vec<u8>) {
        let usual_ns = median_length_ns(&recording.frames);
        let mut angles_deg = Vec::new();
        let mut numbers = HashMap::new();
        let mut number_of = |angle_deg: f64| {
            *numbers.entry(angle_deg.to_bits()).or_insert_with(|| {
                angles_deg.push(angle_deg);
                angles_deg.len() as i64
            })
        };
        let (mut rows, mut extras) = (Vec::new(), Vec::new());
        let (mut last_tick, mut from_s) = (0, recording.start_s());
        for (index, frame) in recording.frames.iter().enumerate() {
            let (length_s, yaw, pitch, other_inputs) = match turn_of(frame, from_s) {
                Some((by, over_s)) => (over_s, number_of(by.yaw_deg), number_of(by.pitch_deg), &frame.inputs[1..]),
                None => (seconds(nanoseconds(frame.time_s - from_s)), NO_TURN, NO_TURN, &frame.inputs[..]),
            };
            let length_ns = nanoseconds(length_s);
            rows.push([
                frame.tick.wrapping_sub(last_tick).cast_signed(),
                correction(seconds(length_ns), length_s),
                correction(from_s + length_s, frame.time_s),
                yaw,
                pitch,
                length_ns.wrapping_sub(usual_ns),
            ]);
            if frame.overlay.is_some() || !other_inputs.is_empty() {
                extras.push(Extra { frame: index, overlay: frame.overlay, inputs: other_inputs.to_vec() });
            }
            (last_tick, from_s) = (frame.tick, frame.time_s);
        }
        let spray = Self { header: recording.header.clone(), frames: rows.len(), usual_ns, angles_deg, extras };
        (spray, columns::write(&rows))
    }

    pub fn unpack(self, bytes: &[u8]) -> Result<Recording, LinkError> {
        at_most(MAX_FRAMES, "frames", self.frames)?;
        let rows = columns::read(bytes, self.frames).ok_or(LinkError::Damaged)?;
        let mut frames = Vec::new();
        let (mut tick, mut from_s) = (0_u64, self.header.start.time_s);
        for [ticks, length_correction, time_correction, yaw, pitch, above_usual_ns] in rows {
            tick = tick.wrapping_add_signed(ticks);
            let length_s = corrected(seconds(self.usual_ns.wrapping_add(above_usual_ns)), length_correction);
            let time_s = corrected(from_s + length_s, time_correction);
            let mut inputs = Vec::new();
            if yaw != NO_TURN {
                let by = Angles::new(self.angle_deg(yaw)?, self.angle_deg(pitch)?);
                let over = Seconds::new(length_s).map_err(|why| LinkError::Invalid(format!("a turn's time {why}")))?;
                inputs.push((from_s, Input::Turn(by, over)));
            }
            frames.push(Frame { tick, time_s, overlay: None, inputs });
            from_s = time_s;
        }
        for extra in self.extras {
            let frame = frames.get_mut(extra.frame).ok_or(LinkError::Damaged)?;
            frame.overlay = extra.overlay;
            frame.inputs.extend(extra.inputs);
        }
        let recording = Recording { header: self.header, frames, cut_short: false };
        check(&recording)?;
        Ok(recording)
    }

    fn angle_deg(&self, number: i64) -> Result<f64, LinkError> {
        let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        index.and_then(|index| self.angles_deg.get(index)).copied().ok_or(LinkError::Damaged)
    }
}
