//! What the range tells the web page around it, and asks of it.

use wasm_bindgen::prelude::*;

use super::mailbox;
use crate::platform::Arrival;

#[wasm_bindgen(raw_module = "platform/page.js")]
extern "C" {
    /// The address to which a link's fragment is added. A page that was opened from a file has none to share.
    #[wasm_bindgen(js_name = linkBase)]
    pub(crate) fn link_base() -> Option<String>;
    /// Whether fingers are the main way to point, as far as is known before the first touch.
    #[wasm_bindgen(js_name = hasTouchScreen)]
    pub(crate) fn has_touch_screen() -> bool;
    /// The range is drawn and takes input.
    #[wasm_bindgen(js_name = announceReady)]
    pub(crate) fn announce_ready();
    /// The range has ended and will not draw again.
    #[wasm_bindgen(js_name = announceStop)]
    pub(super) fn announce_stop(reason: &str);
    /// Whether a script in the page has asked to be told what is on screen.
    #[wasm_bindgen(js_name = isInspected)]
    pub(crate) fn is_inspected() -> bool;
    /// Tells that script, in JSON.
    pub(crate) fn publish(screen: &str);
    /// Makes the page's address show this fragment, which begins with `#`, or none. Only the step from none to one adds to
    /// the browser's history, so that Back undoes it. It is cheap to call with the fragment that is shown already.
    #[wasm_bindgen(js_name = showAddress)]
    pub(crate) fn show_address(fragment: Option<&str>);
    #[wasm_bindgen(js_name = watchFragment)]
    fn watch_fragment(on_fragment: JsValue);
}

/// Posts the fragment that the page was opened with, and each address that it is sent to later.
pub(super) fn watch_links() {
    let on_fragment = |fragment: String| {
        mailbox::post(if fragment.is_empty() { Arrival::PlainAddress } else { Arrival::Link(fragment) });
    };
    watch_fragment(Closure::<dyn Fn(String)>::new(on_fragment).into_js_value());
}
