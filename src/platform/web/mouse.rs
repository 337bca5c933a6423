//! Holding the mouse, and what its motion is worth.

use bevy::{prelude::Mut, window::CursorOptions};
use wasm_bindgen::prelude::*;

use super::mailbox;
use crate::platform::Arrival;

#[wasm_bindgen(raw_module = "platform/mouse.js")]
extern "C" {
    #[wasm_bindgen(js_name = watchMouse)]
    fn watch_mouse(on_held: JsValue, on_freed: JsValue, on_refused: JsValue);
    #[wasm_bindgen(js_name = holdMouse)]
    fn lock_pointer(held: bool);
    /// Whether motion comes in the mouse's own counts, which is known once the mouse has been held.
    #[wasm_bindgen(js_name = motionIsRaw)]
    pub(crate) fn motion_is_raw() -> bool;
}

pub(super) fn watch() {
    let posting = |arrival: Arrival| Closure::<dyn Fn()>::new(move || mailbox::post(arrival.clone())).into_js_value();
    watch_mouse(posting(Arrival::MouseHeld), posting(Arrival::MouseFreed), posting(Arrival::MouseRefused));
}

/// Takes the mouse or frees it. It is called once for each change.
///
/// The window's own grab is left alone: winit would neither ask for raw motion nor tell of a refusal. It must
/// not even be marked as changed, or Bevy would apply it again and so end the lock.
pub(crate) fn hold_mouse(_cursor: Mut<CursorOptions>, held: bool) {
    lock_pointer(held);
}

pub(crate) fn motion_is_doubled() -> bool {
    false
}
