//! The copy of the user's folder in `localStorage`: an entry for each file, which holds the file's own text.

use std::sync::Once;

use base64::{Engine, engine::general_purpose::STANDARD};
use wasm_bindgen::prelude::*;

use super::mailbox;
use crate::platform::Arrival;

/// Begins an entry that is in base64 because its file is not UTF-8. No text file has this character.
const BINARY_MARK: char = '\0';

const REFUSED: &str = "This browser lets the page store nothing, so your changes last only until you close it. \
    To keep them, use Save my files in Settings.";
const FULL: &str = "This browser's storage is full, so new changes last only until you close the page. \
    To keep them, use Save my files in Settings.";

#[wasm_bindgen(raw_module = "platform/storage.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = storedNames)]
    fn stored_names() -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_name = readEntry)]
    fn read_entry(name: &str) -> Option<String>;
    #[wasm_bindgen(catch, js_name = writeEntry)]
    fn write_entry(name: &str, entry: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = watchEntries)]
    fn watch_entries(on_change: JsValue);
}

fn encode(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) if !text.starts_with(BINARY_MARK) => text.to_owned(),
        _ => format!("{BINARY_MARK}{}", STANDARD.encode(bytes)),
    }
}

fn decode(entry: String) -> Vec<u8> {
    let binary = entry.strip_prefix(BINARY_MARK).and_then(|packed| STANDARD.decode(packed).ok());
    binary.unwrap_or_else(|| entry.into_bytes())
}

fn complain_once(sentence: &str) {
    static COMPLAINT: Once = Once::new();
    COMPLAINT.call_once(|| mailbox::post(Arrival::Problem(sentence.into())));
}

/// Every stored file, by its path within the user's folder.
pub(super) fn load() -> Vec<(String, Vec<u8>)> {
    let Ok(names) = stored_names() else {
        complain_once(REFUSED);
        return Vec::new();
    };
    names.into_iter().filter_map(|name| read_entry(&name).map(|entry| (name, decode(entry)))).collect()
}

/// Tells of each file that another tab writes, or removes.
pub(super) fn watch(on_change: fn(&str, Option<Vec<u8>>)) {
    let on_entry = move |name: String, entry: Option<String>| on_change(&name, entry.map(decode));
    watch_entries(Closure::<dyn Fn(String, Option<String>)>::new(on_entry).into_js_value());
}

/// If there is no room, the storage keeps the file's previous version.
pub(super) fn save(name: &str, bytes: &[u8]) {
    if write_entry(name, Some(&encode(bytes))).is_err() {
        complain_once(FULL);
    }
}

pub(super) fn forget(name: &str) {
    if write_entry(name, None).is_err() {
        complain_once(REFUSED);
    }
}
