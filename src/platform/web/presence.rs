//! Which of the user's tabs are open.

use std::path::Path;

use bevy::prelude::Resource;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "platform/presence.js")]
extern "C" {
    #[wasm_bindgen(js_name = tabId)]
    fn tab_id() -> String;
    #[wasm_bindgen(js_name = wasOpen)]
    fn was_open(id: &str) -> bool;
}

/// This tab among the others that share the user's folder.
#[derive(Resource)]
pub(crate) struct ThisWindow {
    id: String,
}

impl ThisWindow {
    pub fn open(_user_folder: &Path) -> Self {
        Self { id: tab_id() }
    }

    /// ASCII letters and digits, which are safe in a file's name. A reload keeps it, and a duplicated tab gets another.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether the tab with this id was open when this one started. It may be this one. A page that is served over plain
    /// HTTP sees no other tab.
    pub fn is_open(&self, id: &str) -> bool {
        id == self.id || was_open(id)
    }
}
