//! Linux, macOS and Windows.

pub(super) mod files;
