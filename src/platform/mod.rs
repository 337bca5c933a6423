//! All that differs between the desktop and a browser. No other module knows which of the two it is on.
//!
//! Each platform has a folder with the same items in it, and this file is the list of them.

#[cfg(feature = "sandbox")]
mod activity;
#[cfg(feature = "sandbox")]
mod animation;
#[cfg(not(all(target_family = "wasm", feature = "sandbox")))]
mod desktop;
pub(crate) mod files;
#[cfg(feature = "sandbox")]
pub(crate) mod fonts;
#[cfg(feature = "sandbox")]
mod inbox;
#[cfg(any(target_family = "wasm", not(feature = "sandbox")))]
mod no_pictures;
#[cfg(feature = "sandbox")]
mod sound;
mod staged;
pub(crate) mod vectors;
#[cfg(all(target_family = "wasm", feature = "sandbox"))]
mod web;

#[cfg(not(all(target_family = "wasm", feature = "sandbox")))]
use desktop as current;
#[cfg(all(not(target_family = "wasm"), feature = "sandbox"))]
pub(crate) use desktop::pictures::{gif_of, png_of};
#[cfg(any(target_family = "wasm", not(feature = "sandbox")))]
pub(crate) use no_pictures::{gif_of, png_of};
#[cfg(all(target_family = "wasm", feature = "sandbox"))]
use web as current;
#[cfg(feature = "sandbox")]
pub(crate) use {
    activity::{stir, was_stirred},
    animation::{Animation, Pixels},
    current::{
        background::Job,
        clipboard::Clipboard,
        clock::{unix_time_s, utc_offset_s},
        mouse::{hold_mouse, motion_is_doubled, motion_is_raw},
        page::{announce_ready, has_touch_screen, is_inspected, link_base, publish, show_address},
        presence::ThisWindow,
        screen_reader::{is_mirrored, tell_screen_reader},
        speaker::Speaker,
        system_fonts::font_for,
        transfer::{Exports, pick_files},
        video::Video,
        window::{FrameLimit, describe_window, plugin, run_guarded, toggle_full_screen},
    },
    inbox::{Arrival, Inbox},
    sound::{Cue, SAMPLE_RATE, Sound, softly_limited},
};
pub(crate) use {current::ABILITIES, staged::Staged};

/// How the app ends if no driver can draw in its window. Any other error is a driver's failure later on.
#[cfg(feature = "sandbox")]
pub(crate) const NO_GRAPHICS: bevy::app::AppExit = bevy::app::AppExit::from_code(2);

/// What a platform can do, so that the panels offer no more than that.
pub(crate) struct Abilities {
    pub has_command_line: bool,
    /// The user can reach the files with other programs, and type a path.
    pub has_folders: bool,
    /// The program sets the pace of its frames. A browser sets it for a page.
    pub paces_frames: bool,
    /// Long work runs beside the frames, and not between them.
    pub has_threads: bool,
}
