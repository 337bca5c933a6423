//! Sine, cosine and tangent in vectors, with the same bits as `libm` gives.
//!
//! `libm` follows Sun's fdlibm, so the coefficients here are fdlibm's, and each sum is taken in its order. Any other
//! order would round differently. Where a lane holds an angle that fdlibm treats specially, `libm` itself is called.

use std::f64::consts::FRAC_2_PI;

use super::{Bits, Lanes, Mask};

/// The coefficients of x³, x⁵ and so on.
const SINE: [f64; 6] = [
    -0.166_666_666_666_666_32,
    0.008_333_333_333_322_49,
    -0.000_198_412_698_298_579_5,
    2.755_731_370_707_006_8e-6,
    -2.505_076_025_340_686_3e-8,
    1.589_690_995_211_55e-10,
];
const TANGENT: [f64; 13] = [
    0.333_333_333_333_334_1,
    0.133_333_333_333_201_24,
    0.053_968_253_976_226_05,
    0.021_869_488_294_859_542,
    0.008_863_239_823_599_3,
    0.003_592_079_107_591_312_4,
    0.001_456_209_454_325_290_3,
    0.000_588_041_240_820_264_1,
    0.000_246_463_134_818_469_9,
    7.817_944_429_395_571e-5,
    7.140_724_913_826_082e-5,
    -1.855_863_748_552_754_6e-5,
    2.590_730_518_636_337e-5,
];
/// The coefficients of x⁴, x⁶ and so on.
const COSINE: [f64; 6] = [
    0.041_666_666_666_666_6,
    -0.001_388_888_888_887_411,
    2.480_158_728_947_673e-5,
    -2.755_731_435_139_066_3e-7,
    2.087_572_321_298_175e-9,
    -1.135_964_755_778_819_5e-11,
];

/// A quarter turn in two parts. The first has only 33 bits, so that its small multiples are exact.
const QUARTER_TURN_RAD: (f64, f64) = (1.570_796_326_734_125_6, 6.077_100_506_506_192e-11);
/// Adding this rounds a number to a whole one, and leaves that in the sum's lowest bits.
const ROUNDER: f64 = 1.5 / f64::EPSILON;
const SIGN_BIT: u64 = 1 << 63;

/// Just short of an eighth of a turn, where fdlibm changes to the next quadrant.
const SINE_LIMIT_RAD: f64 = 0.785;
/// Just short of where fdlibm changes its formula.
const TANGENT_LIMIT_RAD: f64 = 0.674;
/// Up to the first angle, fdlibm takes off quarter turns as is done here, unless less than the second is left.
const LARGEST_ANGLE_RAD: f64 = 16.0;
const LEAST_REMAINDER_RAD: f64 = 0.000_25;

/// `c₀ + x (c₁ + x c₂)`.
#[inline(always)]
fn quadratic<L: Lanes>(x: L, c0: f64, c1: f64, c2: f64) -> L {
    x * (x * c2 + c1) + c0
}

/// The sine's terms from x⁵ on, divided by x⁵.
#[inline(always)]
fn sine_tail<L: Lanes>(square: L) -> L {
    quadratic(square, SINE[1], SINE[2], SINE[3]) + square * (square * square) * (square * SINE[5] + SINE[4])
}

#[inline(always)]
fn sine<L: Lanes>(x: L) -> L {
    let square = x * x;
    x + square * x * (square * sine_tail(square) + SINE[0])
}

/// The sine of `x + rest`, where `rest` is what rounding took from `x`.
#[inline(always)]
fn sine_of_sum<L: Lanes>(x: L, rest: L) -> L {
    let square = x * x;
    let cube = square * x;
    x - ((square * (rest * 0.5 - cube * sine_tail(square)) - rest) - cube * SINE[0])
}

#[inline(always)]
fn cosine_of_sum<L: Lanes>(x: L, rest: L) -> L {
    let (one, square) = (x.splat(1.0), x * x);
    let fourth = square * square;
    let low = square * quadratic(square, COSINE[0], COSINE[1], COSINE[2]);
    let tail = low + fourth * fourth * quadratic(square, COSINE[3], COSINE[4], COSINE[5]);
    let head = one - square * 0.5;
    let lost_by_rounding = (one - head) - square * 0.5;
    head + (lost_by_rounding + (square * tail - x * rest))
}

/// Negated in the lanes whose count of quarter turns is 2 or 3, modulo 4.
#[inline(always)]
fn negated_past_half_turn<L: Lanes>(value: L, quarter_turns: L) -> L {
    (value.to_bits() ^ (((quarter_turns + ROUNDER).to_bits() << 62) & SIGN_BIT)).to_numbers()
}

#[inline(always)]
pub(super) fn sincos<L: Lanes>(angle: L) -> (L, L) {
    let is_small = angle.abs().is_below(SINE_LIMIT_RAD);
    if is_small.all() {
        return (sine(angle), cosine_of_sum(angle, angle.splat(0.0)));
    }
    let rounded = angle * FRAC_2_PI + ROUNDER;
    let quarter_turns = rounded - ROUNDER;
    let (coarse, fine) = (angle - quarter_turns * QUARTER_TURN_RAD.0, quarter_turns * QUARTER_TURN_RAD.1);
    let x = coarse - fine;
    let rest = (coarse - x) - fine;
    let is_usual = x.abs().is_above(LEAST_REMAINDER_RAD) & x.abs().is_below(SINE_LIMIT_RAD);
    if !(is_usual & angle.abs().is_below(LARGEST_ANGLE_RAD)).all() {
        return (angle.map(|angle| libm::sincos(angle).0), angle.map(|angle| libm::sincos(angle).1));
    }
    let (sin, cos) = (L::select(is_small, sine(x), sine_of_sum(x, rest)), cosine_of_sum(x, rest));
    // Each quarter turn makes (sin, cos) into (cos, −sin).
    let is_odd = ((rounded.to_bits() << 63) | 1_f64.to_bits()).to_numbers().is_below(0.0);
    (
        negated_past_half_turn(L::select(is_odd, cos, sin), quarter_turns),
        negated_past_half_turn(L::select(is_odd, sin, cos), quarter_turns + 1.0),
    )
}

/// Every second coefficient of the tangent from this one on, as a polynomial in x⁴.
#[inline(always)]
fn tangent_half<L: Lanes>(fourth: L, first: usize) -> L {
    let terms = &TANGENT[first..];
    let high = quadratic(fourth, terms[6], terms[8], terms[10]);
    fourth * (fourth * (fourth * high + terms[4]) + terms[2]) + terms[0]
}

#[inline(always)]
pub(super) fn tan<L: Lanes>(x: L) -> L {
    if x.abs().is_at_least(TANGENT_LIMIT_RAD).any() {
        return x.map(libm::tan);
    }
    let square = x * x;
    let (cube, fourth) = (square * x, square * square);
    let tail = tangent_half(fourth, 1) + square * tangent_half(fourth, 2);
    x + (square * (cube * tail) + cube * TANGENT[0])
}
