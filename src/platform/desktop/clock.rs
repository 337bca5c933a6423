//! The calendar's clock. Frames are timed by Bevy's `Time`.

use std::time::UNIX_EPOCH;

pub(crate) fn unix_time_s() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

/// How far the user's own clock is ahead of UTC.
pub(crate) fn utc_offset_s() -> i64 {
    chrono::Local::now().offset().local_minus_utc().into()
}
