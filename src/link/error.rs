//! Why a link cannot be read or written.

use crate::{report::words::capitalised, store::text::printable};

/// Each displays as one sentence, without the control characters that a stranger's link may hold.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("this link has nothing after a `#`; copy all of it")]
    Empty,
    #[error("this link is cut short or damaged; copy all of it, or ask for it again")]
    Damaged,
    /// Holds the limit, as in `2000 shots`.
    #[error("this is too much for a link, which holds at most {0}; share a file instead")]
    TooLarge(String),
    #[error("this link is in format {0}, which is newer than this program; update recoil-range")]
    Newer(u32),
    #[error(
        "this link names the {kind} `{}`, which is unknown here; it may be cut short, misspelt or from a newer version",
        printable(.name)
    )]
    Unknown { kind: &'static str, name: String },
    #[error("in this link, {}", printable(.0))]
    Invalid(String),
}

impl LinkError {
    /// For the window, where it stands alone and follows no `error:`.
    pub fn sentence(&self) -> String {
        let text = self.to_string();
        format!("{}{}", capitalised(&text), if text.ends_with('?') { "" } else { "." })
    }

    pub(super) fn unknown(kind: &'static str, name: &str) -> Self {
        Self::Unknown { kind, name: crate::store::text::excerpt(name) }
    }
}

/// Refuses a count above its limit. `things` is in the plural.
pub(super) fn at_most(limit: usize, things: &str, count: usize) -> Result<(), LinkError> {
    if count > limit { Err(LinkError::TooLarge(format!("{limit} {things}"))) } else { Ok(()) }
}
