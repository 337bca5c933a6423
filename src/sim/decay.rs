//! How much of something is left after a time, under each way of dying away.

use super::lanes::Lanes;

/// The share of a kick of this size that linear recovery leaves.
#[inline(always)]
pub(crate) fn linear<L: Lanes>(size_deg: L, deg_per_s: f64, elapsed_s: f64) -> L {
    let recovered_deg = deg_per_s * elapsed_s;
    let left = size_deg.splat(1.0) - size_deg.splat(recovered_deg) / size_deg;
    L::select(size_deg.is_above(recovered_deg), left, size_deg.splat(0.0))
}

/// The share of a kick that exponential recovery leaves.
pub(crate) fn exponential(rate_per_s: f64, elapsed_s: f64) -> f64 {
    libm::exp(-rate_per_s * elapsed_s)
}

/// The share that is left of something that falls tenfold in `tenfold_s`.
pub(super) fn tenfold(tenfold_s: f64, elapsed_s: f64) -> f64 {
    exponential(std::f64::consts::LN_10 / tenfold_s, elapsed_s)
}
