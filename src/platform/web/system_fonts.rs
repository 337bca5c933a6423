//! The browser's own fonts, for the scripts that the range's typeface lacks.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "platform/system_fonts.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = traceFont)]
    fn trace_font(signs: &str) -> Result<Vec<u8>, JsValue>;
}

/// A font that has these signs, with a name that tells it from the others.
pub(crate) fn font_for(signs: &[char]) -> Option<(String, Vec<u8>)> {
    let signs = String::from_iter(signs);
    trace_font(&signs).ok().map(|bytes| (signs, bytes))
}
