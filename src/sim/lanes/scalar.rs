//! One lane: the live gun's arithmetic, which the vectors must match.

use super::{Bits, Lanes, Mask};

impl Lanes for f64 {
    const COUNT: usize = 1;
    type Bits = u64;
    type Mask = bool;

    #[inline(always)]
    fn splat(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn count_from(self, first: u64) -> u64 {
        first
    }

    #[inline(always)]
    fn ones_where(self, bitmask: u64) -> Self {
        (bitmask & 1) as f64
    }

    #[inline(always)]
    fn as_slice(&self) -> &[f64] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn map(self, function: fn(f64) -> f64) -> Self {
        function(self)
    }

    #[inline(always)]
    fn to_bits(self) -> u64 {
        f64::to_bits(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f64::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f64::sqrt(self)
    }

    /// Cheaper than `f64::min`, which also has to look for NaN.
    #[inline(always)]
    fn at_most(self, limit: f64) -> Self {
        if self > limit { limit } else { self }
    }

    #[inline(always)]
    fn at_least(self, limit: f64) -> Self {
        if self < limit { limit } else { self }
    }

    #[inline(always)]
    fn libm_sincos(self) -> (Self, Self) {
        libm::sincos(self)
    }

    #[inline(always)]
    fn libm_tan(self) -> Self {
        libm::tan(self)
    }

    #[inline(always)]
    fn is_below(self, limit: f64) -> bool {
        self < limit
    }

    #[inline(always)]
    fn is_above(self, limit: f64) -> bool {
        self > limit
    }

    #[inline(always)]
    fn is_at_least(self, limit: f64) -> bool {
        self >= limit
    }

    #[inline(always)]
    fn select(mask: bool, if_true: Self, if_false: Self) -> Self {
        if mask { if_true } else { if_false }
    }
}

impl Bits for u64 {
    type Numbers = f64;

    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        value
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        u64::wrapping_add(self, other)
    }

    #[inline(always)]
    fn wrapping_mul(self, factor: u64) -> Self {
        u64::wrapping_mul(self, factor)
    }

    #[inline(always)]
    fn to_numbers(self) -> f64 {
        f64::from_bits(self)
    }

    #[inline(always)]
    fn look_up<const LENGTH: usize>(self, table: &[(f64, f64); LENGTH]) -> (f64, f64) {
        table[(self % LENGTH as u64) as usize]
    }
}

impl Mask for bool {
    #[inline(always)]
    fn any(self) -> bool {
        self
    }

    #[inline(always)]
    fn all(self) -> bool {
        self
    }

    #[inline(always)]
    fn to_bitmask(self) -> u64 {
        self.into()
    }
}
