//! A video with sound, by the browser's own encoders.

use wasm_bindgen::prelude::*;

use super::transfer::Exports;
use crate::platform::{Arrival, Pixels, SAMPLE_RATE};

#[wasm_bindgen(raw_module = "platform/video.js")]
extern "C" {
    #[wasm_bindgen(js_name = canEncodeVideo)]
    fn can_encode_video() -> bool;
    #[wasm_bindgen(js_name = beginVideo)]
    fn begin_video(width: u32, height: u32, frames_per_s: u32, sample_rate: u32);
    #[wasm_bindgen(js_name = addFrame)]
    fn add_frame(rgba: &[u8]);
    #[wasm_bindgen(js_name = isEncoderBusy)]
    fn is_encoder_busy() -> bool;
    #[wasm_bindgen(js_name = saveVideo)]
    fn save_video(stem: &str, sound: &[f32]) -> js_sys::Promise;
    #[wasm_bindgen(js_name = cancelVideo)]
    fn cancel_video();
}

/// The one video that is being made. Dropping it gives that up, unless it has been saved.
pub(crate) struct Video(());

impl Video {
    pub fn is_possible() -> bool {
        can_encode_video()
    }

    pub fn begin([width, height]: [u32; 2], frames_per_s: u32) -> Option<Self> {
        can_encode_video().then(|| {
            begin_video(width, height, frames_per_s, SAMPLE_RATE);
            Self(())
        })
    }

    pub fn add(&mut self, frame: &Pixels) {
        add_frame(&frame.rgba);
    }

    /// Frames are waiting for the encoder, and more would only pile up.
    pub fn is_busy(&self) -> bool {
        is_encoder_busy()
    }

    /// It ends in an [`Arrival::Exported`] or a problem.
    pub fn save(self, exports: &Exports, stem: String, sound: &[[f32; 2]]) {
        let (saving, inbox) = (save_video(&stem, sound.as_flattened()), exports.inbox.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let name = wasm_bindgen_futures::JsFuture::from(saving).await.ok().and_then(|name| name.as_string());
            let refusal = || Arrival::Problem("This browser cannot encode the video. Save a GIF instead.".into());
            inbox.post(name.map_or_else(refusal, Arrival::Exported));
        });
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        cancel_video();
    }
}
