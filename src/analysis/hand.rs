//! How far a human hand's pull is off, and that figure for the user's own hand.

use super::history::Attempt;

/// The share by which a pull may be off, where a hand is meant to be human and the user has given no figure.
pub(crate) const TYPICAL_HAND_ERROR: f64 = 0.2;
/// A fit takes at least and at most this many sprays, the latest.
pub(crate) const FEWEST_FITTED_SPRAYS: usize = 3;
const MOST_FITTED_SPRAYS: usize = 20;
/// A shorter spray is over before the hand has begun to pull.
const FEWEST_SHOTS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HandFit {
    /// For [`Scenario::hand_error`](super::Scenario), from 0 to 1.
    pub hand_error: f64,
    pub sprays: usize,
    pub mean_score: f64,
}

impl HandFit {
    /// The error with which the simulated hand would score what the user does, on average. `attempts` come oldest
    /// first. `None` if too few are at full speed and long enough.
    ///
    /// A pull that is off by a share `e` scores `100 (1 − |e|)`, and an `e` that is uniform within `±E` has a mean size
    /// of `E / 2`. Going by the score also counts a late or uneven pull, as the wrong strength that does as much harm.
    pub fn of<'a>(attempts: impl DoubleEndedIterator<Item = &'a Attempt>) -> Option<Self> {
        let counts = |attempt: &&Attempt| attempt.speed.0 >= 1.0 && attempt.shots >= FEWEST_SHOTS && !attempt.by_hits;
        let latest = attempts.rev().filter(counts).take(MOST_FITTED_SPRAYS);
        let scores: Vec<f64> = latest.map(|attempt| attempt.score.0).collect();
        if scores.len() < FEWEST_FITTED_SPRAYS {
            return None;
        }
        let mean_score = scores.iter().sum::<f64>() / scores.len() as f64;
        Some(Self { hand_error: (2.0 * (1.0 - mean_score / 100.0)).clamp(0.0, 1.0), sprays: scores.len(), mean_score })
    }
}
