//! A gamepad's rumble, which Bevy passes on only on the desktop.

use bevy::{input::gamepad::GamepadRumbleRequest, prelude::*};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "platform/rumble.js")]
extern "C" {
    fn rumble(strength: f32, milliseconds: f64);
}

pub(super) fn play(mut requests: MessageReader<GamepadRumbleRequest>) {
    if let Some(GamepadRumbleRequest::Add { duration, intensity, .. }) = requests.read().last() {
        rumble(intensity.strong_motor, 1e3 * duration.as_secs_f64());
    }
}
