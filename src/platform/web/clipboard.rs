//! The browser's clipboard.

use bevy::prelude::Resource;
use wasm_bindgen::prelude::*;

use crate::platform::{Arrival, Inbox};

#[wasm_bindgen(raw_module = "platform/clipboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = prepareClipboard)]
    fn prepare_clipboard();
    #[wasm_bindgen(catch, js_name = copyText)]
    async fn copy_text(text: &str) -> Result<(), JsValue>;
}

/// Copies text, and tells how that went. egui's own copying fails in silence.
#[derive(Resource)]
pub(crate) struct Clipboard {
    inbox: Inbox,
}

impl Clipboard {
    pub fn new(inbox: Inbox) -> Self {
        prepare_clipboard();
        Self { inbox }
    }

    /// It ends in an [`Arrival::Copied`] or a problem. `what` is the text's name for the user, such as "link".
    pub fn copy(&self, text: String, what: &'static str) {
        let inbox = self.inbox.clone();
        wasm_bindgen_futures::spawn_local(async move {
            inbox.post(match copy_text(&text).await {
                Ok(()) => Arrival::Copied(what),
                Err(_) => Arrival::Problem(format!("The browser will not let the page copy the {what}.")),
            });
        });
    }

    /// A browser hands a pasted picture over by itself, as a file.
    pub fn paste_picture(&self) {}
}
