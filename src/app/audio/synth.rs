//! What every sound is made with: noise, filters and struck metal, mixed into two channels.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::platform::{SAMPLE_RATE, Sound};

const RATE: f32 = SAMPLE_RATE as f32;
/// Every layer fades out over the last tenth of its length, so that it ends without a click.
const FADE_OUT_STEEPNESS: f32 = 10.0;
/// The decay time of the click of struck metal.
const CLICK_S: f32 = 0.004;
/// The overtones of struck metal: each a multiple of the pitch, and its gain.
const METAL_PARTIALS: [(f32, f32); 3] = [(1.0, 1.0), (1.73, 0.6), (2.87, 0.35)];
pub(super) const MIDDLE: f32 = 0.0;

/// A sound that is being built up from layers.
pub(super) struct Track {
    samples: Vec<[f32; 2]>,
    noise: Xoshiro256PlusPlus,
}

impl Track {
    pub fn new(seed: u64) -> Self {
        Self { samples: Vec::new(), noise: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// A factor within this share of 1, which makes one take differ from the next.
    pub fn vary(&mut self, share: f32) -> f32 {
        1.0 + share * self.noise.random_range(-1.0..1.0)
    }

    /// Adds `wave(seconds since its start, white noise)`. `pan` goes from −1 on the left to 1 on the right.
    pub fn add(&mut self, start_s: f32, length_s: f32, pan: f32, mut wave: impl FnMut(f32, f32) -> f32) {
        let (first, count) = ((start_s * RATE) as usize, (length_s * RATE) as usize);
        self.samples.resize(self.samples.len().max(first + count), [0.0; 2]);
        let (right, left) = (FRAC_PI_4 * (1.0 + pan)).sin_cos();
        for (index, sample) in self.samples[first..first + count].iter_mut().enumerate() {
            let time_s = index as f32 / RATE;
            let fade = (FADE_OUT_STEEPNESS * (1.0 - time_s / length_s)).min(1.0);
            let level = wave(time_s, self.noise.random_range(-1.0..1.0)) * fade;
            *sample = [sample[0] + left * level, sample[1] + right * level];
        }
    }

    pub fn strike(&mut self, start_s: f32, pan: f32, metal: Metal) {
        let Metal { pitch_hz, ring_s, click, gain } = metal;
        self.add(start_s, 5.0 * ring_s.max(CLICK_S), pan, |time_s, noise| {
            let partials = METAL_PARTIALS.iter().map(|(ratio, gain)| gain * (TAU * pitch_hz * ratio * time_s).sin());
            gain * (partials.sum::<f32>() * decay(time_s, ring_s) + click * noise * decay(time_s, CLICK_S))
        });
    }

    /// Passes every sample so far through `shape`.
    pub fn shape(&mut self, shape: impl Fn(f32) -> f32) {
        self.samples.as_flattened_mut().iter_mut().for_each(|level| *level = shape(*level));
    }

    pub fn finish(self) -> Sound {
        self.samples.into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Metal {
    pub pitch_hz: f32,
    pub ring_s: f32,
    /// How much noise the blow itself makes.
    pub click: f32,
    pub gain: f32,
}

/// From 1, falling to 1/e in `decay_s`.
pub(super) fn decay(time_s: f32, decay_s: f32) -> f32 {
    (-time_s / decay_s).exp()
}

/// A state-variable filter of two poles, in the form that is stable at any cutoff.
#[derive(Default)]
pub(super) struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    /// Gives the band around the cutoff, and what lies below it.
    fn step(&mut self, input: f32, cutoff_hz: f32) -> (f32, f32) {
        const DAMPING: f32 = 1.2;
        let gain = PI * cutoff_hz / RATE;
        let high = (input - (DAMPING + gain) * self.band - self.low) / (1.0 + gain * (DAMPING + gain));
        let band = gain * high + self.band;
        let low = gain * band + self.low;
        (self.band, self.low) = (band + gain * high, low + gain * band);
        (band, low)
    }

    pub fn band_pass(&mut self, input: f32, centre_hz: f32) -> f32 {
        self.step(input, centre_hz).0
    }

    pub fn low_pass(&mut self, input: f32, cutoff_hz: f32) -> f32 {
        self.step(input, cutoff_hz).1
    }
}
