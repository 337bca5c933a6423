//! Starts each sound at an exact sample: a fixed delay after its due time.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, SyncSender},
    },
};

pub(super) const SAMPLE_RATE: u32 = 48_000;
pub(super) const BUFFER_FRAMES: u32 = 512;
const MAX_VOICES: usize = 48;
/// After this long without a sound, the delay is chosen afresh.
const SILENCE_S: f64 = 0.5;

pub(super) type Sound = Arc<[f32]>;

pub(super) struct Cue {
    pub sound: Sound,
    pub pitch: f64,
    pub gain: f32,
}

/// The range's end of the mixer.
pub(super) struct Desk {
    cues: SyncSender<(u64, Cue)>,
    playhead: Arc<AtomicU64>,
    /// A time on the gun's clock and the sample at which it is heard. It holds for a whole spray.
    anchor: Option<(f64, f64)>,
    last_sound_s: f64,
    now_s: f64,
    /// The longest recent frame: a shot is known up to this late.
    frame_s: f64,
    speed: f64,
}

pub(super) struct Mixer {
    cues: Receiver<(u64, Cue)>,
    playhead: Arc<AtomicU64>,
    voices: Vec<(u64, Cue)>,
}

pub(super) fn open() -> (Desk, Mixer) {
    let ((send, receive), playhead) = (mpsc::sync_channel(256), Arc::new(AtomicU64::new(0)));
    let mixer = Mixer { cues: receive, playhead: playhead.clone(), voices: Vec::with_capacity(MAX_VOICES) };
    (Desk { cues: send, playhead, anchor: None, last_sound_s: 0.0, now_s: 0.0, frame_s: 0.0, speed: 1.0 }, mixer)
}

impl Desk {
    pub fn begin_frame(&mut self, now_s: f64, real_s: f64, speed: f64) {
        if speed != self.speed || now_s <= self.now_s || now_s > self.last_sound_s + SILENCE_S * speed {
            self.anchor = None;
        }
        (self.now_s, self.speed) = (now_s, speed);
        self.frame_s = real_s.min(0.2).max(self.frame_s * (-real_s).exp());
    }

    pub fn play(&mut self, time_s: f64, cue: Cue) {
        let (playhead, rate) = (self.playhead.load(Relaxed) as f64, f64::from(SAMPLE_RATE));
        let sample = |(anchor_s, anchor): (f64, f64)| anchor + (time_s - anchor_s) / self.speed * rate;
        // Only a stall, or a device that has fallen behind, moves the anchor within a spray.
        let anchor = self.anchor.filter(|anchor| (playhead..playhead + rate).contains(&sample(*anchor)));
        let anchor = anchor.unwrap_or((self.now_s, playhead + 1.1 * self.frame_s * rate + f64::from(BUFFER_FRAMES)));
        // A full queue means that the device has stopped, and the sound is dropped.
        let _ = self.cues.try_send((sample(anchor).round() as u64, cue));
        (self.anchor, self.last_sound_s) = (Some(anchor), time_s);
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let now = self.playhead.fetch_add(1, Relaxed);
        for voice in self.cues.try_iter() {
            self.voices.drain(..(self.voices.len() + 1).saturating_sub(MAX_VOICES));
            self.voices.push(voice);
        }
        let mut sum = 0.0;
        self.voices.retain(|(start, cue)| {
            let Some(elapsed) = now.checked_sub(*start) else { return true };
            let place = elapsed as f64 * cue.pitch;
            let Some(&[a, b]) = cue.sound.get(place as usize..place as usize + 2) else { return false };
            sum += cue.gain * (a + (b - a) * place.fract() as f32);
            true
        });
        // A soft limit, so that many shots at once never clip.
        Some(sum / (1.0 + sum * sum).sqrt())
    }
}

impl rodio::Source for Mixer {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        NonZero::<u16>::MIN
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
    fn shots_are_spaced_true_to_a_millisecond_at_any_frame_rate() {
        let interval_s = 60.0 / 900.0;
        for frames_s in [&[1.0 / 20.0][..], &[1.0 / 60.0], &[1.0 / 144.0], &[0.031, 0.004, 0.017]] {
            let (mut desk, mut mixer) = open();
            let (mut now_s, mut first_s, mut fired, mut heard) = (0.0, None, 0_u32, Vec::new());
            for &frame_s in frames_s.iter().cycle() {
                now_s += frame_s;
                // The device asks for a whole buffer at a time.
                while (heard.len() as f64) < now_s * f64::from(SAMPLE_RATE) {
                    heard.extend(mixer.by_ref().take(BUFFER_FRAMES as usize));
                }
                desk.begin_frame(now_s, frame_s, 1.0);
                let first_s = if now_s > 0.2 { *first_s.get_or_insert(now_s) } else { f64::MAX };
                while fired < 30 && first_s + f64::from(fired) * interval_s <= now_s {
                    desk.play(
                        first_s + f64::from(fired) * interval_s,
                        Cue { sound: [1.0, 0.0].into(), pitch: 1.0, gain: 1.0 },
                    );
                    fired += 1;
                }
                if now_s > 3.0 {
                    break;
                }
            }
            let onsets: Vec<usize> = (0..heard.len()).filter(|&index| heard[index] > 0.5).collect();
            assert_eq!(onsets.len(), 30);
            // 900 rpm is 3,200 samples, and a millisecond 48.
            assert!(
                onsets.windows(2).all(|pair| (pair[1] - pair[0]).abs_diff(3_200) <= 48),
                "{frames_s:?}: {onsets:?}"
            );
            assert!(mixer.voices.is_empty());
        }
    }
}
