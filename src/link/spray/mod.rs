//! A recorded spray in a link, and the limits that keep one from stalling the range.

mod columns;
mod frames;

pub(super) use frames::PackedSpray;

use super::{LinkError, error::at_most, payload::check_build};
use crate::{
    recording::{Frame, Recording},
    sim::{Event, Input},
};

const MAX_DURATION_S: f64 = 120.0;
const MAX_FRAMES: usize = 60_000;
const MAX_SHOTS: usize = 2_000;
const MAX_PELLETS: usize = 20_000;
/// Every input but turning and walking. Each may make the overlay be computed anew.
const MAX_ACTIONS: usize = 1_000;

/// The checks that come before a recording is played at all.
fn check_inputs(recording: &Recording) -> Result<(), LinkError> {
    if !recording.frames.iter().all(Frame::is_sane) {
        return Err(LinkError::Invalid("the recording has a time or an input that is out of range".into()));
    }
    if recording.end_s() - recording.start_s() > MAX_DURATION_S {
        return Err(LinkError::TooLarge(format!("{MAX_DURATION_S} seconds of a recording")));
    }
    check_build(&recording.header.start.loadout.build)?;
    let mut actions = recording.frames.iter().filter(|frame| frame.overlay.is_some()).count();
    for (_, input) in recording.frames.iter().flat_map(|frame| &frame.inputs) {
        if let Input::Loadout(loadout) = input {
            check_build(&loadout.build)?;
        }
        if !matches!(input, Input::Turn(..) | Input::Walk(..)) {
            actions += 1;
        }
    }
    at_most(MAX_ACTIONS, "clicks and changes in a recording", actions)
}

fn check(recording: &Recording) -> Result<(), LinkError> {
    check_inputs(recording)?;
    let mut gun = recording.header.start.restore();
    let (mut shots, mut pellets) = (0, 0);
    for frame in &recording.frames {
        frame.play(&mut gun, &mut |event| {
            if let Event::Shot(shot) = event {
                shots += 1;
                pellets += shot.context.loadout.pellet_count() as usize;
            }
        });
        at_most(MAX_SHOTS, "shots", shots)?;
        at_most(MAX_PELLETS, "pellets", pellets)?;
    }
    Ok(())
}

/// Leaves out the frames in which nothing happened. How time is cut into frames changes no shot.
pub(super) fn without_idle_frames(recording: &Recording) -> Result<Recording, LinkError> {
    check_inputs(recording)?;
    let mut gun = recording.header.start.restore();
    let mut frames = Vec::new();
    for (index, frame) in recording.frames.iter().enumerate() {
        let mut is_idle = frame.inputs.is_empty() && frame.overlay.is_none();
        frame.play(&mut gun, &mut |_| is_idle = false);
        // The last frame gives the recording its length.
        if !is_idle || index + 1 == recording.frames.len() {
            frames.push(frame.clone());
        }
    }
    Ok(Recording { header: recording.header.clone(), frames, cut_short: false })
}
