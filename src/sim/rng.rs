//! Every random draw. Recordings replay through this file, so none of its sequences may ever change.

use std::{f64::consts::TAU, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::lanes::{Bits, Lanes};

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
    Hand = 5,
    Headshots = 6,
}

/// SplitMix64's finalizer: nearby inputs give unrelated outputs.
#[inline(always)]
pub(super) fn scramble<B: Bits>(mut bits: B) -> B {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The top 52 bits as a number in `0..1`.
#[inline(always)]
pub(super) fn unit<B: Bits>(bits: B) -> B::Numbers {
    ((bits >> 12) | 1_f64.to_bits()).to_numbers() - 1.0
}

/// Blackman and Vigna's xoshiro256++, in lanes. Each lane gives what `rand`'s `Xoshiro256PlusPlus` does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stream<B>([B; 4]);

impl<B: Bits> Stream<B> {
    #[inline(always)]
    pub fn new(seed: B) -> Self {
        Self([Self::split_mix(seed, 1), Self::split_mix(seed, 2), Self::split_mix(seed, 3), Self::split_mix(seed, 4)])
    }

    /// The `nth` number that SplitMix64 gives from this seed.
    #[inline(always)]
    fn split_mix(seed: B, nth: u64) -> B {
        scramble(seed.wrapping_add(seed.splat(GOLDEN_GAMMA.wrapping_mul(nth))))
    }

    #[inline(always)]
    pub fn bits(&mut self) -> B {
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// Uniform in `0..1`.
    #[inline(always)]
    pub fn uniform(&mut self) -> B::Numbers {
        unit(self.bits())
    }
}

/// A hash of the seed and the spray's number, from which all of that spray's streams are seeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Key<B = u64>(B);

impl<B: Bits> Key<B> {
    /// The draws that belong to one shot, or with `shot` 0 to the whole spray.
    #[inline(always)]
    pub(super) fn stream(self, purpose: Purpose, shot: u32) -> Stream<B> {
        Stream::new(self.0 ^ ((purpose as u64) << 32 | u64::from(shot)))
    }
}

/// The draws for one kick.
#[derive(Clone, Copy)]
pub(super) struct KickDraw<L: Lanes> {
    /// Picks the yaw within its range.
    pub size: L,
    /// Picks the deviation, or a drift's pitch.
    pub turn: L,
    /// A fair coin as ±1, or its mean of 0.
    pub side: L,
    /// The number that the three above were cut from, or `None` at the mean.
    bits: Option<L::Bits>,
}

impl KickDraw<f64> {
    pub const MEAN: Self = Self { size: 0.5, turn: 0.5, side: 0.0, bits: None };
}

impl<L: Lanes> KickDraw<L> {
    /// Picks the upward size within its range. It takes nothing more from the stream, so it changes no other draw.
    #[inline(always)]
    pub fn climb(self) -> L {
        match self.bits {
            Some(bits) => unit(scramble(bits)),
            None => self.size.splat(0.5),
        }
    }
}

/// The random streams of one spray, or of one in each lane.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(serialize = "L::Bits: Serialize", deserialize = "L::Bits: Deserialize<'de>"))]
pub(crate) struct SprayRng<L: Lanes = f64> {
    pub(super) key: Key<L::Bits>,
    kick: Stream<L::Bits>,
    spread: Stream<L::Bits>,
    at_mean: bool,
}

impl SprayRng {
    pub fn seeded(seed: u64, spray: u64) -> Self {
        Self::of_sprays(seed, spray)
    }

    /// Every kick and spread draw at its mean, which gives the nominal path.
    pub fn mean() -> Self {
        Self { at_mean: true, ..Self::seeded(0, 0) }
    }
}

impl<L: Lanes> SprayRng<L> {
    #[inline(always)]
    pub fn of_sprays(seed: u64, sprays: L::Bits) -> Self {
        let key = Key(scramble(sprays.wrapping_add(sprays.splat(scramble(seed ^ GOLDEN_GAMMA)))));
        Self { key, kick: key.stream(Purpose::Kick, 0), spread: key.stream(Purpose::Spread, 0), at_mean: false }
    }

    /// This value in each of its lanes.
    #[inline(always)]
    pub fn splat(&self, value: f64) -> L {
        self.key.0.to_numbers().splat(value)
    }

    #[inline(always)]
    pub(super) fn kick(&mut self) -> KickDraw<L> {
        if self.at_mean {
            let KickDraw { size, turn, side, .. } = KickDraw::MEAN;
            return KickDraw { size: self.splat(size), turn: self.splat(turn), side: self.splat(side), bits: None };
        }
        // One draw serves all three: the top 32 bits are the size, the next 31 the turn, and the last the sign.
        let bits = self.kick.bits();
        let side = ((bits << 63) | 1_f64.to_bits()).to_numbers();
        KickDraw { size: unit(bits & 0xffff_ffff_0000_0000), turn: unit(bits >> 1 << 33), side, bits: Some(bits) }
    }

    /// A uniform number in `0..1` and a uniform direction.
    #[inline(always)]
    pub(super) fn spread(&mut self) -> (L, (L, L)) {
        if self.at_mean {
            let zero = self.splat(0.0);
            return (zero, (zero, zero));
        }
        let bits = self.spread.bits();
        (unit(bits), bits.look_up(&DIRECTIONS))
    }

    /// The draws that decide which of a simulated spray's hits count as headshots.
    #[inline(always)]
    pub fn headshots(&self) -> Stream<L::Bits> {
        self.key.stream(Purpose::Headshots, 0)
    }

    /// How a simulated hand errs in this spray, in yaw and in pitch. Each is uniform in `−1..1`.
    #[inline(always)]
    pub fn hand(&self) -> (L, L) {
        let mut stream = self.key.stream(Purpose::Hand, 0);
        (stream.uniform() * 2.0 - 1.0, stream.uniform() * 2.0 - 1.0)
    }
}
