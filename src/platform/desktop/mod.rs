//! Linux, macOS and Windows.

#[cfg(feature = "sandbox")]
pub(super) mod background;
#[cfg(feature = "sandbox")]
pub(super) mod clipboard;
#[cfg(feature = "sandbox")]
pub(super) mod clock;
pub(super) mod files;
#[cfg(feature = "sandbox")]
pub(super) mod mouse;
#[cfg(feature = "sandbox")]
pub(super) mod page;
#[cfg(feature = "sandbox")]
pub(super) mod pictures;
#[cfg(feature = "sandbox")]
pub(super) mod presence;
#[cfg(feature = "sandbox")]
pub(super) mod screen_reader;
#[cfg(feature = "sandbox")]
pub(super) mod speaker;
#[cfg(feature = "sandbox")]
pub(super) mod system_fonts;
#[cfg(feature = "sandbox")]
pub(super) mod transfer;
#[cfg(feature = "sandbox")]
pub(super) mod video;
#[cfg(feature = "sandbox")]
pub(super) mod window;

use super::Abilities;

pub(crate) const ABILITIES: Abilities =
    Abilities { has_command_line: true, has_folders: true, paces_frames: true, has_threads: true };
