//! A recording's frames in few bytes, with every number exact.
//!
//! Nearly every frame holds one turn, which begins where the last one ended, takes a whole number of nanoseconds, and
//! is by one of a few angles. So a frame is a [`Row`] of small whole numbers, and only other inputs are written out.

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

/// All of a recording but the [`Row`] of each frame.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::link) struct PackedSpray {
    header: Header,
    frames: usize,
    /// The median length of a turn.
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

/// One frame as whole numbers, nearly all of them at or near 0.
#[derive(Default)]
struct Row {
    /// Since the frame before.
    ticks: i64,
    /// From the end of the last turn, beyond the usual length of the ticks between them. A frame without a turn begins
    /// and ends at its own time.
    wait_ns: i64,
    start_correction: i64,
    length_correction: i64,
    /// A frame of `play --record` ends with its turn. One of a clip ends at its last input, often the turn's start.
    spans_turn: bool,
    end_correction: i64,
    /// Numbers of angles.
    yaw: i64,
    pitch: i64,
    /// Of the turn, beyond the usual.
    length_ns: i64,
}

const COLUMNS: usize = 9;

impl Row {
    fn to_numbers(&self) -> [i64; COLUMNS] {
        [
            self.ticks,
            self.wait_ns,
            self.start_correction,
            self.length_correction,
            self.spans_turn.into(),
            self.end_correction,
            self.yaw,
            self.pitch,
            self.length_ns,
        ]
    }

    fn from_numbers(numbers: [i64; COLUMNS]) -> Self {
        let [ticks, wait_ns, start_correction, length_correction, spans_turn, end_correction, yaw, pitch, length_ns] =
            numbers;
        let spans_turn = spans_turn != 0;
        Self { ticks, wait_ns, start_correction, length_correction, spans_turn, end_correction, yaw, pitch, length_ns }
    }

    /// How long the ticks before this frame's own would usually take.
    fn usual_wait_ns(&self, usual_ns: i64) -> i64 {
        self.ticks.wrapping_sub(1).wrapping_mul(usual_ns)
    }

    fn estimated_end_s(&self, start_s: f64, length_s: f64) -> f64 {
        if self.spans_turn { start_s + length_s } else { start_s }
    }
}

struct Turn {
    start_s: f64,
    by: Angles,
    length_s: f64,
}

/// The turn with which a frame begins.
fn turn_of(frame: &Frame) -> Option<Turn> {
    match *frame.inputs.first()? {
        (start_s, Input::Turn(by, Seconds(length_s))) => Some(Turn { start_s, by, length_s }),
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
    let mut lengths_ns: Vec<i64> = frames.iter().filter_map(turn_of).map(|turn| nanoseconds(turn.length_s)).collect();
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
        let (mut last_tick, mut last_end_s) = (0, recording.start_s());
        for (index, frame) in recording.frames.iter().enumerate() {
            let mut row = Row { ticks: frame.tick.wrapping_sub(last_tick).cast_signed(), ..Row::default() };
            let (mut start_s, mut length_s) = (frame.time_s, 0.0);
            let mut other_inputs = &frame.inputs[..];
            if let Some(turn) = turn_of(frame) {
                (start_s, length_s) = (turn.start_s, turn.length_s);
                other_inputs = &frame.inputs[1..];
                row.yaw = number_of(turn.by.yaw_deg);
                row.pitch = number_of(turn.by.pitch_deg);
                row.length_ns = nanoseconds(length_s).wrapping_sub(usual_ns);
                row.length_correction = correction(seconds(nanoseconds(length_s)), length_s);
                row.spans_turn = frame.time_s != start_s;
            }
            let wait_ns = nanoseconds(start_s - last_end_s);
            row.wait_ns = wait_ns.wrapping_sub(row.usual_wait_ns(usual_ns));
            row.start_correction = correction(last_end_s + seconds(wait_ns), start_s);
            row.end_correction = correction(row.estimated_end_s(start_s, length_s), frame.time_s);
            rows.push(row.to_numbers());
            if frame.overlay.is_some() || !other_inputs.is_empty() {
                extras.push(Extra { frame: index, overlay: frame.overlay, inputs: other_inputs.to_vec() });
            }
            (last_tick, last_end_s) = (frame.tick, start_s + length_s);
        }
        let spray = Self { header: recording.header.clone(), frames: rows.len(), usual_ns, angles_deg, extras };
        (spray, columns::write(&rows))
    }

    pub fn unpack(self, bytes: &[u8]) -> Result<Recording, LinkError> {
        at_most(MAX_FRAMES, "frames", self.frames)?;
        let rows = columns::read(bytes, self.frames).ok_or(LinkError::Damaged)?;
        let mut frames = Vec::new();
        let (mut tick, mut last_end_s) = (0_u64, self.header.start.time_s);
        for row in rows.into_iter().map(Row::from_numbers) {
            tick = tick.wrapping_add_signed(row.ticks);
            let wait_ns = row.wait_ns.wrapping_add(row.usual_wait_ns(self.usual_ns));
            let start_s = corrected(last_end_s + seconds(wait_ns), row.start_correction);
            let mut length_s = 0.0;
            let mut inputs = Vec::new();
            if row.yaw != NO_TURN {
                length_s = corrected(seconds(row.length_ns.wrapping_add(self.usual_ns)), row.length_correction);
                let by = Angles::new(self.angle_deg(row.yaw)?, self.angle_deg(row.pitch)?);
                let over = Seconds::new(length_s).map_err(|why| LinkError::Invalid(format!("a turn's time {why}")))?;
                inputs.push((start_s, Input::Turn(by, over)));
            }
            let time_s = corrected(row.estimated_end_s(start_s, length_s), row.end_correction);
            frames.push(Frame { tick, time_s, overlay: None, inputs });
            last_end_s = start_s + length_s;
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
