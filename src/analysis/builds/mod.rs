//! The best builds of a weapon: the exact Pareto front of its attachments, and that front ranked by firing it.
//!
//! A [`Query`] starts a [`FrontSearch`], which gives a [`Front`]. That starts a [`Race`], which gives a [`Ranking`].
//! [`Work`] does both in short steps, so that a window can run them between its frames.

mod archive;
mod contest;
mod front;
mod query;
mod race;
mod sample;
mod search;
mod slots;
mod stat;
mod task;
#[cfg(test)]
mod tests;
mod work;

pub(crate) use contest::{Contest, DEFAULT_TOP, Goal, Ranking, Standing};
pub(crate) use front::Front;
pub(crate) use query::{BuildsError, Limits, Query};
use race::Race;
use search::FrontSearch;
pub(crate) use stat::{Stat, Stats};
pub(crate) use work::{Status, Work};
