//! Wakes a range that has stopped drawing because nothing moves.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::{
    prelude::Res,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

static IS_STIRRED: AtomicBool = AtomicBool::new(false);
static EVENT_LOOP: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

/// Says that there is something new to draw. Any thread or callback can.
pub(crate) fn stir() {
    if !IS_STIRRED.swap(true, Relaxed)
        && let Some(event_loop) = EVENT_LOOP.get()
    {
        // It fails only once the window has closed.
        event_loop.send_event(WinitUserEvent::WakeUp).ok();
    }
}

/// Since the last call.
pub(crate) fn was_stirred(event_loop: &Res<EventLoopProxyWrapper>) -> bool {
    EVENT_LOOP.get_or_init(|| EventLoopProxy::clone(event_loop));
    IS_STIRRED.swap(false, Relaxed)
}
