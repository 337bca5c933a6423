//! The calendar's clock. Frames are timed by Bevy's `Time`.

pub(crate) fn unix_time_s() -> u64 {
    (js_sys::Date::now() / 1000.0) as u64
}

/// How far the user's own clock is ahead of UTC.
pub(crate) fn utc_offset_s() -> i64 {
    -60 * js_sys::Date::new_0().get_timezone_offset() as i64
}
