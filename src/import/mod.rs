//! Tables and screenshots into weapons.
//!
//! [`columns`] finds which column holds which of the [`fields`], and in which unit. [`table`] then makes a weapon or
//! an attachment of each row, and [`pattern`] one weapon of all of them. What cannot be known is a
//! [`question::Question`], and what is guessed a [`notes::Note`]. [`preview`] shows all this before anything is written.
//! [`picture`] traces a screenshot.

mod cells;
pub(crate) mod choices;
pub(crate) mod columns;
mod falloff;
pub(crate) mod fields;
mod half_rules;
pub(crate) mod ids;
pub(crate) mod kind;
pub(crate) mod notes;
pub(crate) mod pattern;
pub(crate) mod picture;
mod plausible;
pub(crate) mod preview;
pub(crate) mod quantity;
pub(crate) mod question;
pub(crate) mod results;
mod rows;
mod search;
mod self_check;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod vocabulary;
