//! Every random draw. Recordings replay through this file, so none of its sequences may ever change.

use std::{f64::consts::TAU, sync::LazyLock};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

const DIRECTION_COUNT: usize = 4096;
/// SplitMix64's increment. It is mixed into a seed because [`scramble`] leaves 0 as it is.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// Unit vectors at even angles: looking one up is several times faster than a sine and a cosine.
static DIRECTIONS: LazyLock<[(f64, f64); DIRECTION_COUNT]> =
    LazyLock::new(|| std::array::from_fn(|index| libm::sincos(TAU * (index as f64 + 0.5) / DIRECTION_COUNT as f64)));

/// What a draw is for. Each purpose has its own stream, so that more draws for one change none for another.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Kick = 1,
    Spread = 2,
    Pellets = 3,
    Looks = 4,
}

/// SplitMix64's finalizer: nearby inputs give unrelated outputs.
#[inline]
pub(super) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The top 52 bits as a number in `0..1`.
#[inline]
pub(super) fn unit(bits: u64) -> f64 {
    f64::from_bits(1_f64.to_bits() | bits >> 12) - 1.0
}

/// A hash of the seed and the spray's number, from which all of that spray's streams are seeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(u64);

impl Key {
    #[inline]
    fn stream(self, purpose: Purpose, shot: u32) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.0 ^ ((purpose as u64) << 32 | u64::from(shot)))
    }

    /// Uniform draws in `0..1` that belong to one shot.
    pub(super) fn draws(self, purpose: Purpose, shot: u32) -> impl FnMut() -> f64 {
        let mut stream = self.stream(purpose, shot);
        move || unit(stream.next_u64())
    }
}

/// The draws for one kick.
#[derive(Clone, Copy)]
pub(super) struct KickDraw {
    /// Picks the yaw within its range.
    pub size: f64,
    /// Picks the deviation, or a drift's pitch.
    pub turn: f64,
    /// A fair coin as ±1, or its mean of 0.
    pub side: f64,
    /// The number that the three above were cut from, or `None` at the mean.
    bits: Option<u64>,
}

impl KickDraw {
    pub const MEAN: Self = Self { size: 0.5, turn: 0.5, side: 0.0, bits: None };

    /// Picks the upward size within its range. It takes nothing more from the stream, so it changes no other draw.
    #[inline]
    pub fn climb(self) -> f64 {
        self.bits.map_or(0.5, |bits| unit(scramble(bits)))
    }
}

/// The random streams of one spray.
#[derive(Clone, Debug)]
pub(crate) struct SprayRng {
    pub(super) key: Key,
    kick: Xoshiro256PlusPlus,
    spread: Xoshiro256PlusPlus,
    at_mean: bool,
}

impl SprayRng {
    #[inline]
    pub fn seeded(seed: u64, spray: u64) -> Self {
        let key = Key(scramble(scramble(seed ^ GOLDEN_GAMMA).wrapping_add(spray)));
        Self { key, kick: key.stream(Purpose::Kick, 0), spread: key.stream(Purpose::Spread, 0), at_mean: false }
    }

    /// Every kick and spread draw at its mean, which gives the nominal path.
    pub fn mean() -> Self {
        Self { at_mean: true, ..Self::seeded(0, 0) }
    }

    #[inline]
    pub(super) fn kick(&mut self) -> KickDraw {
        if self.at_mean {
            return KickDraw::MEAN;
        }
        // One draw serves all three: the top 32 bits are the size, the next 31 the turn, and the last the sign.
        let bits = self.kick.next_u64();
        let side = f64::from_bits(1_f64.to_bits() | bits << 63);
        KickDraw { size: unit(bits & 0xffff_ffff_0000_0000), turn: unit(bits >> 1 << 33), side, bits: Some(bits) }
    }

    /// A uniform number in `0..1` and a uniform direction.
    #[inline]
    pub(super) fn spread(&mut self) -> (f64, (f64, f64)) {
        if self.at_mean {
            return (0.0, (0.0, 0.0));
        }
        let bits = self.spread.next_u64();
        (unit(bits), DIRECTIONS[bits as usize % DIRECTION_COUNT])
    }
}
