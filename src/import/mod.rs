//! Tables into weapons.

mod columns;
pub(crate) mod pattern;
mod rows;
pub(crate) mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

/// The `source` of an imported file. It names the table, but not the folders above it.
fn source(table: &Path) -> String {
    format!("Imported from {}", table.file_name().unwrap_or_default().to_string_lossy())
}
