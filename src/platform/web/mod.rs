//! A web page.
//!
//! A file here that needs the browser has a JavaScript file of the same name beside it, which it imports as
//! `platform/NAME.js`. `web/build.js` bundles those into the page.

pub(super) mod background;
pub(super) mod clipboard;
pub(super) mod clock;
pub(super) mod files;
mod mailbox;
pub(super) mod mouse;
pub(super) mod page;
pub(super) mod presence;
mod rumble;
pub(super) mod screen_reader;
pub(super) mod speaker;
mod storage;
pub(super) mod system_fonts;
pub(super) mod transfer;
pub(super) mod video;
pub(super) mod window;

use super::Abilities;

pub(crate) const ABILITIES: Abilities =
    Abilities { has_command_line: false, has_folders: false, paces_frames: false, has_threads: false };
