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
    /// The page was opened with this fragment, or has been sent to it.
    Link(String),
    /// An export has been saved, at this path or under this name.
    Exported(String),
    /// A picture is on the clipboard.
    Copied,
    /// A sentence for the user about something that failed.
    Problem(String),
    /// The system has taken the mouse back, or has refused to give it.
    MouseFreed,
}

/// Clones share one queue, so any thread or callback can post to it.
#[derive(Resource, Clone, Default)]
pub(crate) struct Inbox(Arc<Mutex<Vec<Arrival>>>);

impl Inbox {
    pub fn post(&self, arrival: Arrival) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(arrival);
    }

    pub fn take(&self) -> Vec<Arrival> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
