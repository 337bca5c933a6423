//! Finds a link's fragment in text that has been through mail, a chat or a shell.

use percent_encoding::percent_decode_str;

use super::{LinkError, MAX_CHARACTERS, error::at_most};

const SCHEMES: [&str; 3] = ["http://", "https://", "file://"];
const ENCODED_HASH: &str = "%23";
/// Percent-encoding makes three characters of one, and line breaks add some more.
const MAX_PASTED_BYTES: usize = 4 * MAX_CHARACTERS;

/// What programs and people put around a link or break it up with. No link has any of these of its own.
fn is_wrapping(character: char) -> bool {
    let is_invisible = matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    character.is_whitespace() || is_invisible || "\"'`“”„‘’«»<>()[]{}*\\".contains(character)
}

/// Whether the text begins as the address of a page does.
pub(crate) fn is_address(text: &str) -> bool {
    SCHEMES.iter().any(|scheme| text.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)))
}

fn after_hash(text: &str) -> Option<&str> {
    let (_, fragment) = text.split_once('#').or_else(|| text.split_once(ENCODED_HASH))?;
    Some(fragment)
}

pub(super) fn looks_like_a_link(text: &str) -> bool {
    let text = text.trim_start_matches(is_wrapping);
    text.starts_with('#') || text.starts_with(ENCODED_HASH) || (is_address(text) && after_hash(text).is_some())
}

/// The fragment as it was written, without its `#`.
pub(super) fn fragment(text: &str) -> Result<String, LinkError> {
    if text.len() > MAX_PASTED_BYTES {
        at_most(MAX_CHARACTERS, "characters", text.len())?;
    }
    let text = text.replace(is_wrapping, "");
    let encoded = match after_hash(&text) {
        Some(fragment) => fragment,
        None if is_address(&text) => "",
        None => &text,
    };
    let decoded = percent_decode_str(encoded).decode_utf8_lossy().replace(is_wrapping, "").replace("&amp;", "&");
    let fragment = decoded.trim_start_matches('#').trim_end_matches(['.', ',', ';', ':', '!', '?', '…', '。']);
    at_most(MAX_CHARACTERS, "characters", fragment.len())?;
    if fragment.is_empty() { Err(LinkError::Empty) } else { Ok(fragment.to_owned()) }
}
