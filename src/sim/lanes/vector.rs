//! Eight lanes, in the vectors of `fearless_simd`.
//!
//! Narrower instruction sets take two or four registers for them. That is no slower than their own width, since what is
//! the same for all runs is looked up less often.

use fearless_simd::{ExtractToken, Select, Simd, SimdBase, SimdFloat, SimdMask, f64x8, mask64x8, u64x8};

use super::{Bits, Lanes, Mask, VECTOR_LANES, trigonometry};

/// Out of line, so that a loop that seldom comes here keeps its registers.
#[cold]
#[inline(never)]
fn map_in_place(numbers: &mut [f64], function: fn(f64) -> f64) {
    for number in numbers {
        *number = function(*number);
    }
}

impl<S: Simd> Lanes for f64x8<S> {
    const COUNT: usize = VECTOR_LANES;
    type Bits = u64x8<S>;
    type Mask = mask64x8<S>;

    #[inline(always)]
    fn splat(self, value: f64) -> Self {
        SimdBase::splat(self.token(), value)
    }

    #[inline(always)]
    fn count_from(self, first: u64) -> Self::Bits {
        u64x8::from_fn(self.token(), |lane| lane as u64) + first
    }

    #[inline(always)]
    fn ones_where(self, bitmask: u64) -> Self {
        mask64x8::from_bitmask(self.token(), bitmask).select(Lanes::splat(self, 1.0), Lanes::splat(self, 0.0))
    }

    #[inline(always)]
    fn as_slice(&self) -> &[f64] {
        SimdBase::as_slice(self)
    }

    #[inline(always)]
    fn map(self, function: fn(f64) -> f64) -> Self {
        let mut numbers = self.to_array();
        map_in_place(&mut numbers, function);
        Self::load_array(self.token(), numbers)
    }

    #[inline(always)]
    fn to_bits(self) -> Self::Bits {
        SimdFloat::to_bits(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        SimdBase::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        SimdFloat::sqrt(self)
    }

    #[inline(always)]
    fn at_most(self, limit: f64) -> Self {
        Lanes::splat(self, limit).min(self)
    }

    #[inline(always)]
    fn at_least(self, limit: f64) -> Self {
        Lanes::splat(self, limit).max(self)
    }

    #[inline(always)]
    fn libm_sincos(self) -> (Self, Self) {
        trigonometry::sincos(self)
    }

    #[inline(always)]
    fn libm_tan(self) -> Self {
        trigonometry::tan(self)
    }

    #[inline(always)]
    fn is_below(self, limit: f64) -> Self::Mask {
        self.simd_lt(limit)
    }

    #[inline(always)]
    fn is_above(self, limit: f64) -> Self::Mask {
        self.simd_gt(limit)
    }

    #[inline(always)]
    fn is_at_least(self, limit: f64) -> Self::Mask {
        self.simd_ge(limit)
    }

    #[inline(always)]
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self {
        mask.select(if_true, if_false)
    }
}

impl<S: Simd> Bits for u64x8<S> {
    type Numbers = f64x8<S>;

    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        SimdBase::splat(self.token(), value)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn wrapping_mul(self, factor: u64) -> Self {
        self * factor
    }

    #[inline(always)]
    fn to_numbers(self) -> Self::Numbers {
        SimdFloat::from_bits(self)
    }

    #[inline(always)]
    fn look_up<const LENGTH: usize>(self, table: &[(f64, f64); LENGTH]) -> (Self::Numbers, Self::Numbers) {
        let entries = self.to_array().map(
            #[inline(always)]
            |index| index.look_up(table),
        );
        let simd = self.token();
        (f64x8::from_fn(simd, |lane| entries[lane].0), f64x8::from_fn(simd, |lane| entries[lane].1))
    }
}

impl<S: Simd> Mask for mask64x8<S> {
    #[inline(always)]
    fn any(self) -> bool {
        self.any_true()
    }

    #[inline(always)]
    fn all(self) -> bool {
        self.all_true()
    }

    #[inline(always)]
    fn to_bitmask(self) -> u64 {
        SimdMask::to_bitmask(self)
    }
}
