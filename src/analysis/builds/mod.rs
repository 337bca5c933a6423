//! The best builds of a weapon: the exact Pareto front of its attachments, or all builds ranked by firing them.
//!
//! A [`Query`] gives [`Candidates`], and a [`Race`] among those gives a [`Ranking`]. [`Work`] does both in short steps,
//! so that a window can run them between its frames.

mod all;
mod archive;
mod candidates;
mod contest;
mod front;
mod query;
mod race;
mod sample;
mod scores;
mod slots;
mod stat;
pub(crate) mod suggestions;
mod task;
#[cfg(test)]
mod tests;
mod work;

pub(crate) use candidates::{Candidates, Scope};
pub(crate) use contest::{Contest, DEFAULT_TOP, Goal, Ranking, Standing};
use front::FrontSearch;
pub(crate) use query::{BuildsError, Limits, Query};
use race::Race;
pub(crate) use stat::{Stat, Stats};
pub(crate) use work::{Status, Work};
