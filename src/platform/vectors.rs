//! The vector instructions that the processor has.

use fearless_simd::Level;

/// Each set that a user can ask for by name, the oldest first.
#[cfg(target_arch = "x86_64")]
pub(crate) fn named_levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let levels = [
        ("sse2", best.as_sse2().map(Level::Sse2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("avx512", best.as_avx512().map(Level::Avx512)),
    ];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// Other processors have one set at most, so there is nothing to choose between.
#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn named_levels() -> Vec<(&'static str, Level)> {
    Vec::new()
}
