//! The calendar's clock. Frames are timed by Bevy's `Time`.

use std::time::UNIX_EPOCH;

pub(crate) fn unix_time_s() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}
