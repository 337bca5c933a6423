//! The calendar's clock. Frames are timed by Bevy's `Time`.

pub(crate) fn unix_time_s() -> u64 {
    (js_sys::Date::now() / 1000.0) as u64
}
