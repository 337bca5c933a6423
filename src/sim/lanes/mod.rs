//! One number for each of several runs, side by side, so that one instruction serves them all.
//!
//! The gun's rules are written once, for any [`Lanes`]. The live gun uses `f64`, which is one lane, and simulations use
//! the processor's vectors. Every operation here rounds as it does on an `f64`, so each lane has the same bits as the
//! live gun would. That rules out fused multiply-add.
//!
//! Whatever works on lanes must be `#[inline(always)]`, closures too: only then is it compiled for the instruction set
//! that [`InstructionSet::run`] has chosen. A real call still gives the right answer, many times slower.

mod instruction_set;
mod scalar;
mod trigonometry;
mod vector;

use std::{
    fmt::Debug,
    ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub},
};

pub(crate) use instruction_set::{InstructionSet, LaneJob};

/// How many runs a vector holds.
pub(crate) const VECTOR_LANES: usize = 8;

/// An `f64` for each run.
pub(crate) trait Lanes:
    Copy
    + Debug
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    const COUNT: usize;
    type Bits: Bits<Numbers = Self>;
    type Mask: Mask;

    /// This value in every lane. `self` only proves that the processor has such lanes.
    fn splat(self, value: f64) -> Self;
    /// `first` in the first lane, and one more in each of the others.
    fn count_from(self, first: u64) -> Self::Bits;
    /// 1 in each lane whose bit is set, and 0 in the others.
    fn ones_where(self, bitmask: u64) -> Self;
    fn as_slice(&self) -> &[f64];
    /// Calls a function for each lane in turn, which is slow.
    fn map(self, function: fn(f64) -> f64) -> Self;
    fn to_bits(self) -> Self::Bits;

    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn at_most(self, limit: f64) -> Self;
    fn at_least(self, limit: f64) -> Self;
    /// What `libm::sincos` gives.
    fn libm_sincos(self) -> (Self, Self);
    /// What `libm::tan` gives.
    fn libm_tan(self) -> Self;

    fn is_below(self, limit: f64) -> Self::Mask;
    fn is_above(self, limit: f64) -> Self::Mask;
    fn is_at_least(self, limit: f64) -> Self::Mask;
    /// An `if` for each lane.
    fn select(mask: Self::Mask, if_true: Self, if_false: Self) -> Self;
}

/// A `u64` for each run.
pub(crate) trait Bits:
    Copy
    + Debug
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<u64, Output = Self>
    + BitXor<u64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Numbers: Lanes<Bits = Self>;

    /// As [`Lanes::splat`].
    fn splat(self, value: u64) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_mul(self, factor: u64) -> Self;
    /// As `f64::from_bits`.
    fn to_numbers(self) -> Self::Numbers;
    /// The entry of the table at each lane's number, modulo the table's length.
    fn look_up<const LENGTH: usize>(self, table: &[(f64, f64); LENGTH]) -> (Self::Numbers, Self::Numbers);

    #[inline(always)]
    fn rotate_left(self, places: u32) -> Self {
        (self << places) | (self >> (u64::BITS - places))
    }
}

/// A `bool` for each run.
pub(crate) trait Mask: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    fn any(self) -> bool;
    fn all(self) -> bool;
    /// A bit for each lane, the first lane's lowest.
    fn to_bitmask(self) -> u64;
}
