//! The desktop has no video encoder, and saves a clip only as a GIF.

use super::transfer::Exports;
use crate::platform::Pixels;

/// There is never one.
pub(crate) enum Video {}

impl Video {
    pub fn is_possible() -> bool {
        false
    }

    pub fn begin(_size: [u32; 2], _frames_per_s: u32) -> Option<Self> {
        None
    }

    pub fn add(&mut self, _frame: &Pixels) {}

    pub fn is_busy(&self) -> bool {
        match *self {}
    }

    pub fn save(self, _exports: &Exports, _stem: String, _sound: &[[f32; 2]]) {}
}
