//! Sound. Bevy's own starts sounds on frame boundaries, which would turn an even rattle into a stutter.

mod mixer;
mod synth;

use bevy::prelude::*;

use self::{
    mixer::{BUFFER_FRAMES, Cue, Desk},
    synth::Bank,
};
use super::{
    RangeSystems,
    range::{Happened, Range},
    settings::Settings,
};
use crate::sim::{Event, Zone};

/// Exists only if the machine has a sound device.
struct Speaker {
    _device: rodio::MixerDeviceSink,
    desk: Desk,
    bank: Bank,
    was_reloading: bool,
}

pub(super) fn plugin(app: &mut App) {
    // With no device, ALSA would print a screenful of errors.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
    let builder = rodio::DeviceSinkBuilder::from_default_device();
    let small_buffer = rodio::cpal::BufferSize::Fixed(BUFFER_FRAMES);
    let Ok(mut device) = builder.and_then(|builder| builder.with_buffer_size(small_buffer).open_sink_or_fallback())
    else {
        return;
    };
    device.log_on_drop(false);
    let (desk, mixer) = mixer::open();
    device.mixer().add(mixer);
    app.insert_non_send(Speaker { _device: device, desk, bank: Bank::new(), was_reloading: false });
    app.add_systems(Update, play.in_set(RangeSystems::React));
}

fn play(
    mut speaker: NonSendMut<Speaker>,
    (range, settings, time, learn): (Res<Range>, Res<Settings>, Res<Time<Real>>, Res<super::ui::Learn>),
    mut happened: MessageReader<Happened>,
) {
    let Speaker { desk, bank, was_reloading, .. } = &mut *speaker;
    let now_s = range.now_s();
    desk.begin_frame(
        now_s,
        time.delta_secs_f64(),
        range.playback.as_ref().map_or(range.speed, |playback| playback.speed),
    );
    let mut sound = |time_s: f64, sound: &mixer::Sound, pitch: f64, gain: f64| {
        desk.play(time_s, Cue { sound: sound.clone(), pitch, gain: (gain * settings.volume.0.powi(2)) as f32 });
    };
    for happened in happened.read().filter(|happened| !matches!(happened, Happened::Replayed { audible: false, .. })) {
        match happened.event() {
            Some(Event::Shot(shot)) if learn.hides_weapon(&settings) => {
                sound(shot.context.time_s, &bank.dry_fire, 1.4, 1.0)
            }
            Some(Event::Shot(shot)) => {
                let (loadout, number) = (&shot.context.loadout, shot.discharge.number as usize + shot.spray as usize);
                let takes = &bank.shots[loadout.class as usize];
                let detune = 1.0 + 0.012 * ((number * 3 % 5) as f64 - 2.0);
                sound(
                    shot.context.time_s,
                    &takes[number % takes.len()],
                    loadout.looks.pitch * detune,
                    loadout.looks.volume,
                );
                match shot.impacts().into_iter().map(Zone::of).max_by_key(|zone| *zone as u8) {
                    Some(Zone::Body) => sound(shot.context.time_s + 0.06, &bank.hit, 1.0, 1.0),
                    Some(Zone::Head) => sound(shot.context.time_s + 0.06, &bank.hit, 1.5, 1.0),
                    _ => {}
                }
            }
            Some(Event::Refused(pull)) => sound(pull.time_s, &bank.dry_fire, 1.0, 1.0),
            Some(Event::ReloadBegan) => sound(now_s, &bank.magazine, 0.85, 1.0),
            _ => {}
        }
    }
    // The new magazine is heard as it is seen to go in.
    let is_reloading = range.pose().reload.is_some_and(|progress| progress < 0.72);
    if std::mem::replace(was_reloading, is_reloading) && !is_reloading {
        sound(now_s, &bank.magazine, 1.1, 1.2);
    }
}
