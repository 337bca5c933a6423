//! The best builds of a weapon: the exact Pareto front of its attachments, and that front ranked by firing it.
//!
//! A [`Query`] starts a [`FrontSearch`], which gives a [`Front`]. That starts a [`Race`], which gives a [`Ranking`].
//! Both work in short steps, so that a window can run them between its frames.

mod archive;
mod front;
mod query;
mod race;
mod sample;
mod search;
mod slots;
mod stat;
#[cfg(test)]
mod tests;

pub(crate) use front::Front;
pub(crate) use query::{FrontError, Limits, Query};
pub(crate) use race::{Contest, DEFAULT_TOP, Goal, Race, Ranking, Standing};
pub(crate) use search::FrontSearch;
pub(crate) use stat::{Stat, Stats};
