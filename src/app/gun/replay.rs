//! A recording on a gun of its own: played, slowed, scrubbed and stepped.

use bevy::prelude::*;

use super::{FiringLine, wall::TargetWall};
use crate::{
    app::state::{Navigate, ReplayRequest},
    plugin::{GunInput, GunState, PredictedPattern},
    recording::{Frame, Header, Recording},
    sim::{Input, PatternMode},
};

/// A moment to settle before the first shot.
const LEAD_S: f64 = 0.4;
/// Going further than this in one frame is a jump, whose shots are not heard.
const JUMP_S: f64 = 0.5;

/// One thing that was done to the recorded gun.
#[derive(Clone)]
enum Change {
    Input(Input),
    Overlay(PatternMode),
}

#[derive(Component)]
pub(crate) struct Replay {
    pub title: String,
    pub recording: Recording,
    /// Where the viewer is, on the recording's clock.
    pub time_s: f64,
    pub playing: bool,
    pub speed: f64,
    /// This frame's shots were skipped over, not played.
    pub has_jumped: bool,
    /// The first and the last time.
    pub span_s: (f64, f64),
    changes: Vec<(f64, Change)>,
    shot_times_s: Vec<f64>,
    /// How far the gun has come: in time, and through the changes.
    reached_s: f64,
    given: usize,
}

impl Replay {
    fn new(title: String, recording: Recording) -> Self {
        let mut changes = Vec::new();
        for frame in &recording.frames {
            let first_s = frame.inputs.first().map_or(frame.time_s, |(time_s, _)| *time_s);
            changes.extend(frame.overlay.map(|mode| (first_s, Change::Overlay(mode))));
            changes.extend(frame.inputs.iter().map(|(time_s, input)| (*time_s, Change::Input(input.clone()))));
        }
        let start_s = recording.start_s() - LEAD_S;
        Self {
            title,
            time_s: start_s,
            playing: true,
            speed: 1.0,
            has_jumped: false,
            span_s: (start_s, recording.end_s()),
            changes,
            shot_times_s: recording.shots().iter().map(|shot| shot.context.time_s).collect(),
            reached_s: start_s,
            given: 0,
            recording,
        }
    }

    pub fn shots_so_far(&self) -> usize {
        self.shot_times_s.partition_point(|shot_s| *shot_s <= self.time_s)
    }

    fn take(&mut self, request: ReplayRequest) {
        let ((start_s, end_s), mut shot_times_s) = (self.span_s, self.shot_times_s.iter().copied());
        let stop_s = match request {
            ReplayRequest::Speed(speed) => {
                self.speed = speed;
                return;
            }
            ReplayRequest::PlayOrPause => {
                self.playing = !self.playing;
                if self.time_s >= end_s {
                    self.time_s = start_s;
                }
                return;
            }
            ReplayRequest::Seek(time_s) => time_s.clamp(start_s, end_s),
            ReplayRequest::NextShot => shot_times_s.find(|shot_s| *shot_s > self.time_s).unwrap_or(end_s),
            ReplayRequest::PreviousShot => shot_times_s.rfind(|shot_s| *shot_s < self.time_s).unwrap_or(start_s),
        };
        self.time_s = stop_s;
        self.playing = false;
    }

    /// The frames that take the gun from where it is to where the viewer is.
    fn catch_up(&mut self) -> Vec<Frame> {
        let (mut frames, mut frame) = (Vec::new(), Frame::default());
        for (time_s, change) in self.changes[self.given..].iter().take_while(|(time_s, _)| *time_s <= self.time_s) {
            match change {
                Change::Input(input) => frame.inputs.push((*time_s, input.clone())),
                // A frame changes the overlay before all else, so the change begins a new one.
                Change::Overlay(mode) => {
                    frames.push(Frame { time_s: *time_s, ..frame });
                    frame = Frame { overlay: Some(*mode), ..default() };
                }
            }
            self.given += 1;
        }
        frames.push(Frame { time_s: self.time_s, ..frame });
        self.reached_s = self.time_s;
        frames
    }
}

/// The recorded gun as it began, before a clean wall.
fn gun_at_start(header: &Header) -> (GunState, PredictedPattern, TargetWall, FiringLine) {
    let state = GunState::of(header.start.restore());
    (state, PredictedPattern::new(header.overlay), TargetWall::default(), FiringLine(header.start.distance_m.0))
}

pub(super) fn begin(mut commands: Commands, mut requests: MessageReader<Navigate>) {
    if let Some(Navigate::Replay(title, recording)) =
        requests.read().filter(|request| matches!(request, Navigate::Replay(..))).last()
    {
        commands.spawn((gun_at_start(&recording.header), Replay::new(title.clone(), (**recording).clone())));
    }
}

type Parts<'a> = (&'a mut GunState, &'a mut PredictedPattern, &'a mut TargetWall, &'a mut FiringLine);

pub(super) fn direct(
    gun: Single<(&mut Replay, &mut GunInput, Parts)>,
    mut requests: MessageReader<ReplayRequest>,
    time: Res<Time>,
) {
    let (mut replay, mut input, (mut state, mut pattern, mut wall, mut firing_line)) = gun.into_inner();
    for request in requests.read() {
        replay.take(*request);
    }
    if replay.playing {
        replay.time_s = (replay.time_s + time.delta_secs_f64() * replay.speed).min(replay.span_s.1);
        replay.playing = replay.time_s < replay.span_s.1;
    }
    replay.has_jumped = !(0.0..JUMP_S).contains(&(replay.time_s - replay.reached_s));
    // A gun cannot run backwards, so going back is starting again.
    if replay.time_s < replay.reached_s {
        (*state, *pattern, *wall, *firing_line) = gun_at_start(&replay.recording.header);
        replay.given = 0;
    }
    let frames = replay.catch_up();
    for (_, change) in frames.iter().flat_map(|frame| &frame.inputs) {
        if let Input::Distance(distance) = change {
            firing_line.0 = distance.0;
        }
    }
    input.play(frames);
}

pub(super) fn end(mut commands: Commands, gun: Single<Entity, With<Replay>>) {
    commands.entity(*gun).despawn();
}
