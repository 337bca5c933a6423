//! What reaches the range from outside, whenever it is ready.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::prelude::Resource;

#[derive(Clone, Debug, PartialEq)]
#[allow(dead_code, reason = "no one platform has every kind")]
pub(crate) enum Arrival {
    /// A file or a folder that the user picked or dropped. [`files`](super::files) can read it.
    File(PathBuf),
    /// A picture from the desktop's clipboard: its width and height, and its red, green, blue and opacity.
    Picture([usize; 2], Vec<u8>),
    /// The page was opened with this fragment, or has been sent to it.
    Link(String),
    /// Back or Forward has led to the page's address without a fragment.
    PlainAddress,
    /// Another tab has written or removed this file in the user's folder. Desktop windows are not told.
    ChangedElsewhere(PathBuf),
    /// An export has been saved, at this path or under this name.
    Exported(String),
    /// What is on the clipboard now, such as "link".
    Copied(&'static str),
    /// A sentence for the user about something that they should know.
    Advice(String),
    /// A sentence for the user about something that failed.
    Problem(String),
    /// The browser has let the range hold the mouse.
    MouseHeld,
    /// The browser has taken the mouse back.
    MouseFreed,
    /// The browser will not let the range hold this pointer.
    MouseRefused,
}

/// Clones share one queue, so any thread or callback can post to it.
#[derive(Resource, Clone, Default)]
pub(crate) struct Inbox(Arc<Mutex<Vec<Arrival>>>);

impl Inbox {
    pub fn post(&self, arrival: Arrival) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(arrival);
        super::stir();
    }

    pub fn take(&self) -> Vec<Arrival> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
