//! The copy of the user's folder in `localStorage`: an entry for each file, which holds the file's own text.

use std::sync::{Once, OnceLock};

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
const MAY_BE_CLEARED: &str = "This browser may clear your files, as Safari does after a week without a visit. \
    Save my files in Settings makes a copy.";

/// The folders of what the user has made. These are worth the question that some browsers ask about persistence.
const OWN_WORK: [&str; 2] = ["weapons/", "lessons/"];

/// What the user was told when the storage first failed.
static COMPLAINT: OnceLock<&str> = OnceLock::new();

#[wasm_bindgen(raw_module = "platform/storage.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = storedNames)]
    fn stored_names() -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_name = readEntry)]
    fn read_entry(name: &str) -> Option<String>;
    #[wasm_bindgen(catch, js_name = entryHasChanged)]
    fn entry_has_changed(name: &str) -> Result<bool, JsValue>;
    #[wasm_bindgen(catch, js_name = writeEntry)]
    fn write_entry(name: &str, entry: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = watchEntries)]
    fn watch_entries(on_name: JsValue);
    #[wasm_bindgen(catch, js_name = askForPersistence)]
    async fn ask_for_persistence() -> Result<(), JsValue>;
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

fn complain_once(sentence: &'static str) {
    if COMPLAINT.set(sentence).is_ok() {
        mailbox::post(Arrival::Problem(sentence.into()));
    }
}

/// Why the storage has failed, if it has.
pub(super) fn complaint() -> Option<&'static str> {
    COMPLAINT.get().copied()
}

/// Every stored file, by its path within the user's folder. From then on, `on_name` hears of each that another tab may
/// have changed.
pub(super) fn open(on_name: fn(&str)) -> Vec<(String, Vec<u8>)> {
    let Ok(names) = stored_names() else {
        complain_once(REFUSED);
        return Vec::new();
    };
    watch_entries(Closure::<dyn Fn(String)>::new(move |name: String| on_name(&name)).into_js_value());
    names.into_iter().filter_map(|name| read(&name).map(|bytes| (name, bytes))).collect()
}

/// Whether another tab has written or removed the file since this one last read or wrote it.
pub(super) fn has_changed(name: &str) -> bool {
    complaint() != Some(REFUSED) && entry_has_changed(name).unwrap_or(false)
}

pub(super) fn read(name: &str) -> Option<Vec<u8>> {
    read_entry(name).map(decode)
}

/// Tells whether the file is stored. If there is no room, the storage keeps its previous version.
pub(super) fn save(name: &str, bytes: &[u8]) -> bool {
    let is_stored = write_entry(name, Some(&encode(bytes))).is_ok();
    if !is_stored {
        complain_once(FULL);
    } else if OWN_WORK.iter().any(|folder| name.starts_with(folder)) {
        protect_once();
    }
    is_stored
}

fn protect_once() {
    static ASKED: Once = Once::new();
    ASKED.call_once(|| {
        wasm_bindgen_futures::spawn_local(async {
            if ask_for_persistence().await.is_err() {
                mailbox::post(Arrival::Advice(MAY_BE_CLEARED.into()));
            }
        });
    });
}

pub(super) fn forget(name: &str) {
    if write_entry(name, None).is_err() {
        complain_once(REFUSED);
    }
}
