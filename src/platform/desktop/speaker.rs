//! A small mixer on `rodio` that starts each sound at an exact sample.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, SyncSender},
    },
};

use rodio::cpal::{
    self,
    traits::{DeviceTrait, HostTrait},
};

use crate::platform::{Cue, SAMPLE_RATE, softly_limited};

const BUFFER_SAMPLES: u32 = 512;
const MAX_VOICES: usize = 48;

/// The sound device.
pub(crate) struct Speaker {
    _device: rodio::MixerDeviceSink,
    id: Option<cpal::DeviceId>,
    /// Where the playhead was when it was last checked.
    checked: u64,
    cues: SyncSender<(u64, Cue)>,
    playhead: Arc<AtomicU64>,
}

impl Speaker {
    /// `None` on a machine without sound.
    pub fn open() -> Option<Self> {
        // With no device, ALSA would print a screenful of errors.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        let builder = rodio::DeviceSinkBuilder::from_default_device().ok()?;
        let small_buffer = cpal::BufferSize::Fixed(BUFFER_SAMPLES);
        let mut device = builder.with_buffer_size(small_buffer).open_sink_or_fallback().ok()?;
        device.log_on_drop(false);
        let (cues, mixer) = Mixer::open();
        let playhead = mixer.playhead.clone();
        device.mixer().add(mixer);
        Some(Self { _device: device, id: default_device(), checked: 0, cues, playhead })
    }

    /// Whether the device has played nothing since the last call, or the system has chosen another.
    pub fn is_lost(&mut self) -> bool {
        let before = std::mem::replace(&mut self.checked, self.playhead.load(Relaxed));
        before == self.checked || self.id != default_device()
    }

    /// The time on the device's own clock.
    pub fn now_s(&self) -> f64 {
        self.playhead.load(Relaxed) as f64 / f64::from(SAMPLE_RATE)
    }

    /// That clock moves in steps of up to this length, so a sound must be asked for this far ahead.
    pub fn step_s(&self) -> f64 {
        f64::from(BUFFER_SAMPLES) / f64::from(SAMPLE_RATE)
    }

    /// Starts a sound at this time on the device's clock.
    pub fn play(&mut self, at_s: f64, cue: Cue) {
        // A full queue means that the device has stopped, and the sound is dropped.
        let _ = self.cues.try_send(((at_s * f64::from(SAMPLE_RATE)).round() as u64, cue));
    }
}

fn default_device() -> Option<cpal::DeviceId> {
    cpal::default_host().default_output_device()?.id().ok()
}

/// The device's end. Each cue comes with the number of the sample at which it starts.
struct Mixer {
    cues: Receiver<(u64, Cue)>,
    playhead: Arc<AtomicU64>,
    voices: Vec<(u64, Cue)>,
    /// The device takes the two channels in turn.
    right: Option<f32>,
}

impl Mixer {
    fn open() -> (SyncSender<(u64, Cue)>, Self) {
        let (sender, cues) = mpsc::sync_channel(256);
        (sender, Self { cues, playhead: Arc::default(), voices: Vec::with_capacity(MAX_VOICES), right: None })
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if let Some(right) = self.right.take() {
            return Some(right);
        }
        let now = self.playhead.fetch_add(1, Relaxed);
        for voice in self.cues.try_iter() {
            if self.voices.len() == MAX_VOICES {
                self.voices.remove(0);
            }
            self.voices.push(voice);
        }
        let mut sum = [0.0; 2];
        self.voices.retain(|(start, cue)| {
            let Some(elapsed) = now.checked_sub(*start) else { return true };
            cue.sample(elapsed).inspect(|[left, right]| sum = [sum[0] + left, sum[1] + right]).is_some()
        });
        self.right = Some(softly_limited(sum[1]));
        Some(softly_limited(sum[0]))
    }
}

impl rodio::Source for Mixer {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<std::time::Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_starts_at_its_own_sample_and_is_then_forgotten() {
        let (cues, mut mixer) = Mixer::open();
        for start in [700, 3_900] {
            cues.send((start, Cue { sound: [[1.0, 0.0], [0.0, 0.0]].into(), pitch: 1.0, gain: 1.0 })).unwrap();
        }
        let heard = mixer.by_ref().take(10_000).enumerate().filter(|(_, level)| *level > 0.5);
        assert_eq!(heard.map(|(sample, _)| sample).collect::<Vec<_>>(), [2 * 700, 2 * 3_900], "only on the left");
        assert!(mixer.voices.is_empty());
    }
}
