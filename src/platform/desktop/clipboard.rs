//! The system's clipboard.

use std::{
    io,
    sync::{Mutex, PoisonError},
};

use bevy::{
    prelude::Resource,
    tasks::{IoTaskPool, TaskPool},
};

use crate::platform::{Arrival, Inbox};

/// Copies text, and tells how that went. egui's own copying fails in silence.
#[derive(Resource)]
pub(crate) struct Clipboard {
    inbox: Inbox,
    put: Box<dyn Fn(String) -> io::Result<()> + Send + Sync>,
}

impl Clipboard {
    pub fn new(inbox: Inbox) -> Self {
        Self::with(inbox, |text| fill(|clipboard| clipboard.set_text(text)))
    }

    /// One that hands the text to `put`.
    pub fn with(inbox: Inbox, put: impl Fn(String) -> io::Result<()> + Send + Sync + 'static) -> Self {
        Self { inbox, put: Box::new(put) }
    }

    /// It ends in an [`Arrival::Copied`] or a problem. `what` is the text's name for the user, such as "link".
    pub fn copy(&self, text: String, what: &'static str) {
        self.inbox.post(match (self.put)(text) {
            Ok(()) => Arrival::Copied(what),
            Err(error) => Arrival::Problem(format!("Cannot copy the {what}: {error}")),
        });
    }

    /// If the clipboard holds a picture, that comes as an [`Arrival::Picture`].
    pub fn paste_picture(&self) {
        let inbox = self.inbox.clone();
        let paste = async move {
            if let Ok(picture) = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_image()) {
                inbox.post(Arrival::Picture([picture.width, picture.height], picture.bytes.into()));
            }
        };
        IoTaskPool::get_or_init(TaskPool::new).spawn(paste).detach();
    }
}

pub(super) fn fill(put: impl FnOnce(&mut arboard::Clipboard) -> Result<(), arboard::Error>) -> io::Result<()> {
    /// Under X11, what is copied lasts only as long as the handle that copied it.
    static OWNER: Mutex<Option<arboard::Clipboard>> = Mutex::new(None);
    let mut clipboard = arboard::Clipboard::new().map_err(io::Error::other)?;
    put(&mut clipboard).map_err(io::Error::other)?;
    *OWNER.lock().unwrap_or_else(PoisonError::into_inner) = Some(clipboard);
    Ok(())
}
