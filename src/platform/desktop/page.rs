//! What the range tells the web page around it, and asks of it. A desktop window has no such page.

/// The address to which a link's fragment is added.
pub(crate) fn link_base() -> Option<String> {
    None
}

/// Makes the page's address show this fragment, which begins with `#`, or none. Only the step from none to one adds to
/// the browser's history, so that Back undoes it. It is cheap to call with the fragment that is shown already.
pub(crate) fn show_address(_fragment: Option<&str>) {}

/// Whether fingers are the main way to point, as far as is known before the first touch.
pub(crate) fn has_touch_screen() -> bool {
    false
}

/// The range is drawn and takes input.
pub(crate) fn announce_ready() {}

/// Whether a script in the page has asked to be told what is on screen.
pub(crate) fn is_inspected() -> bool {
    false
}

/// Tells that script, in JSON.
pub(crate) fn publish(_screen: &str) {}
