//! Tables into weapons.
//!
//! [`columns`] finds which column holds which of the [`fields`], and in which unit. [`table`] then makes a weapon or
//! an attachment of each row, and [`pattern`] one weapon of all of them. Whatever is guessed becomes a [`notes::Note`].
//! [`preview`] shows all this before anything is written.

mod cells;
pub(crate) mod choices;
pub(crate) mod columns;
mod falloff;
pub(crate) mod fields;
pub(crate) mod kind;
pub(crate) mod notes;
pub(crate) mod pattern;
mod plausible;
pub(crate) mod preview;
pub(crate) mod quantity;
mod rows;
mod search;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod vocabulary;
