//! Sounds, scheduled on the `AudioContext`'s clock, so that a slow frame cannot make them stutter.

use std::sync::Arc;

use wasm_bindgen::prelude::*;

use crate::platform::{Cue, SAMPLE_RATE, Sound};

#[wasm_bindgen(raw_module = "platform/speaker.js")]
extern "C" {
    #[wasm_bindgen(js_name = openSpeaker)]
    fn open_speaker() -> bool;
    #[wasm_bindgen(js_name = clockSeconds)]
    fn clock_s() -> f64;
    #[wasm_bindgen(js_name = stepSeconds)]
    fn step_s() -> f64;
    #[wasm_bindgen(js_name = keepSound)]
    fn keep_sound(number: usize, samples: &[f32], sample_rate: u32);
    #[wasm_bindgen(js_name = playSound)]
    fn play_sound(number: usize, at_s: f64, pitch: f64, gain: f32);
}

/// The browser's sound. It is silent, and its clock stands still, until the first click, tap or key.
pub(crate) struct Speaker {
    /// The sounds of which the browser has a copy, each under its place here.
    kept: Vec<Sound>,
}

impl Speaker {
    /// `None` in a browser without sound.
    pub fn open() -> Option<Self> {
        open_speaker().then(|| Self { kept: Vec::new() })
    }

    /// A browser follows a change of device by itself.
    pub fn is_lost(&mut self) -> bool {
        false
    }

    /// The time on the device's own clock.
    pub fn now_s(&self) -> f64 {
        clock_s()
    }

    /// That clock moves in steps of up to this length, so a sound must be asked for this far ahead.
    pub fn step_s(&self) -> f64 {
        step_s()
    }

    /// Starts a sound at this time on the device's clock.
    pub fn play(&mut self, at_s: f64, cue: Cue) {
        let known = self.kept.iter().position(|kept| Arc::ptr_eq(kept, &cue.sound));
        let number = known.unwrap_or_else(|| self.keep(&cue.sound));
        play_sound(number, at_s, cue.pitch, cue.gain);
    }

    /// Hands the browser a copy. It takes the place of a sound that nobody else holds any longer, if there is one.
    fn keep(&mut self, sound: &Sound) -> usize {
        let number = self.kept.iter().position(|kept| Arc::strong_count(kept) == 1).unwrap_or(self.kept.len());
        match self.kept.get_mut(number) {
            Some(unused) => *unused = sound.clone(),
            None => self.kept.push(sound.clone()),
        }
        keep_sound(number, sound.as_flattened(), SAMPLE_RATE);
        number
    }
}
