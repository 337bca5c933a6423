//! The demo's panels: what it compares, its captions while it runs, and its poster.

pub(super) mod captions;
pub(super) mod choice;
pub(super) mod poster;
