//! Films the take that is on screen. It is played again a frame at a time, however long each takes to draw.
//!
//! The views draw into a picture of the clip's size, and an egui context of its own adds the captions.

use std::{
    collections::BTreeMap,
    io,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_egui::EguiSchedule;

use super::{Demo, Run};
use crate::{
    app::{
        audio::Soundtrack,
        gun::GunView,
        scene::render::Output,
        state::{Dialog, Graphics, Notices, Panels, Quality},
    },
    platform::{Animation, Exports, Pixels, Video},
};

/// Each with its frames a second. A GIF's frame has to last a whole number of hundredths.
const GIF: (UVec2, u32) = (UVec2::new(800, 450), 20);
const VIDEO: (UVec2, u32) = (UVec2::new(1280, 720), 30);
/// A software renderer would take minutes over the larger one.
const SMALL_VIDEO: (UVec2, u32) = (UVec2::new(800, 450), 25);
/// Before the first frame, for the captions' context to get its fonts and its size.
const WARM_UP_FRAMES: u32 = 2;
/// So many frames may be on their way back from the graphics card.
const MOST_AWAITED: u32 = 3;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CaptionsPass;

#[derive(Message, Clone, Copy)]
pub(super) struct ClipRequest {
    pub is_video: bool,
    pub is_upright: bool,
}

enum Encoder {
    Gif(Box<Animation>),
    Video(Video, Box<Soundtrack>),
}

pub(super) struct Film {
    pub size: UVec2,
    pub output: Entity,
    encoder: Encoder,
    frames_per_s: u32,
    warming_up: u32,
    /// Counts of frames: all that it will have, those that have been drawn, and those that are encoded.
    frames: u32,
    drawn: u32,
    encoded: u32,
    /// Frames that have come back, by their number.
    arrived: Arc<Mutex<BTreeMap<u32, Pixels>>>,
}

#[derive(Resource, Default)]
pub(super) struct Filming(Option<Film>);

impl Filming {
    pub fn film(&self) -> Option<&Film> {
        self.0.as_ref()
    }

    pub fn stop(&mut self, commands: &mut Commands) -> Option<Film> {
        self.0.take().inspect(|film| commands.entity(film.output).despawn())
    }
}

impl Film {
    fn begin(request: ClipRequest, run: &Run, quality: Quality, commands: &mut Commands) -> io::Result<Self> {
        let (wide, frames_per_s) = match (request.is_video, quality) {
            (false, _) => GIF,
            (true, Quality::Low) => SMALL_VIDEO,
            (true, _) => VIDEO,
        };
        let size = if request.is_upright { wide.yx() } else { wide };
        let frames = (run.length_s() * f64::from(frames_per_s)).ceil() as u32;
        let encoder = if request.is_video {
            let video = Video::begin(size.into(), frames_per_s).ok_or(io::ErrorKind::Unsupported)?;
            Encoder::Video(video, Box::new(Soundtrack::silence(f64::from(frames) / f64::from(frames_per_s))))
        } else {
            Encoder::Gif(Box::new(Animation::new(size.into())?))
        };
        let output = commands.spawn((Output::off_screen(size), EguiSchedule::new(CaptionsPass))).id();
        let (warming_up, arrived) = (WARM_UP_FRAMES, default());
        Ok(Self { size, output, encoder, frames_per_s, warming_up, frames, drawn: 0, encoded: 0, arrived })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.encoded as f32 / self.frames as f32
    }

    fn encode_arrivals(&mut self) -> io::Result<()> {
        let next = |number| self.arrived.lock().unwrap_or_else(PoisonError::into_inner).remove(&number);
        while let Some(frame) = next(self.encoded) {
            match &mut self.encoder {
                Encoder::Gif(animation) => animation.add(frame, 1.0 / f64::from(self.frames_per_s))?,
                Encoder::Video(video, _) => video.add(&frame),
            }
            self.encoded += 1;
        }
        Ok(())
    }

    /// Sets the demo's clock to the next frame, and asks for its picture. It waits while earlier ones are behind.
    fn draw_next(&mut self, run: &mut Run, outputs: &mut Query<&mut Output>) {
        if self.warming_up > 0 {
            self.warming_up -= 1;
            return;
        }
        let is_busy = matches!(&self.encoder, Encoder::Video(video, _) if video.is_busy());
        if self.drawn == self.frames || self.drawn - self.encoded >= MOST_AWAITED || is_busy {
            return;
        }
        let Ok(mut output) = outputs.get_mut(self.output) else { return };
        let (number, arrived) = (self.drawn, self.arrived.clone());
        run.seek(f64::from(number) / f64::from(self.frames_per_s));
        output.capture(move |frame| drop(arrived.lock().unwrap_or_else(PoisonError::into_inner).insert(number, frame)));
        self.drawn += 1;
    }

    fn save(self, exports: &Exports, stem: String) {
        match self.encoder {
            Encoder::Gif(animation) => exports.save(stem, "gif", move || animation.finish()),
            Encoder::Video(video, soundtrack) => video.save(exports, stem, &soundtrack.finish()),
        }
    }
}

/// Closing the clip's dialog cancels it.
pub(super) fn direct(
    mut commands: Commands,
    mut requests: MessageReader<ClipRequest>,
    mut filming: ResMut<Filming>,
    mut demo: ResMut<Demo>,
    mut outputs: Query<&mut Output>,
    mut panels: ResMut<Panels>,
    mut notices: ResMut<Notices>,
    graphics: Res<Graphics>,
    exports: Res<Exports>,
) {
    let Some(run) = &mut demo.run else { return };
    if let (Some(&request), None) = (requests.read().last(), &filming.0) {
        run.skip_to_end();
        let film = Film::begin(request, run, graphics.0, &mut commands);
        filming.0 = notices.check(film.map_err(|error| format!("Cannot make the clip: {error}")));
    }
    let Some(film) = &mut filming.0 else { return };
    let has_failed =
        notices.check(film.encode_arrivals().map_err(|error| format!("Cannot make the clip: {error}"))).is_none();
    let is_whole = film.encoded == film.frames;
    if !has_failed && !is_whole && panels.dialogs.has(&Dialog::Clip) {
        return film.draw_next(run, &mut outputs);
    }
    if let Some(film) = filming.stop(&mut commands).filter(|_| is_whole) {
        notices.begin_work("Saving the clip…");
        film.save(&exports, run.poster.file_stem());
        panels.dialogs.close(&Dialog::Clip);
    }
    run.skip_to_end();
}

/// Puts the heard view's shots on a video's soundtrack.
pub(super) fn listen(mut filming: ResMut<Filming>, demo: Res<Demo>, guns: Query<GunView>) {
    let Some((film, run)) = filming.0.as_mut().filter(|film| film.drawn > 0).zip(demo.run.as_ref()) else { return };
    if let (Encoder::Video(_, soundtrack), Ok(gun)) = (&mut film.encoder, guns.get(run.guns[run.heard()])) {
        gun.shots().for_each(|shot| soundtrack.add(shot, &gun.wall.figure));
    }
}
