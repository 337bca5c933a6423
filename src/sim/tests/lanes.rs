use std::f64::consts::FRAC_PI_4;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::sim::{
    lanes::{InstructionSet, LaneJob, Lanes},
    rng::Stream,
};

#[test]
fn a_stream_is_rands_xoshiro() {
    for seed in [0, 1, 0xdead_beef, u64::MAX] {
        let (mut own, mut reference) = (Stream::new(seed), Xoshiro256PlusPlus::seed_from_u64(seed));
        assert!((0..100).all(|_| own.bits() == reference.next_u64()));
    }
}

/// Compares with `libm` at random angles, within each `(middle, width)`.
struct Trigonometry<'a>(&'a [(f64, f64)]);

impl LaneJob for Trigonometry<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) {
        let mut stream = Stream::new(zero.count_from(1));
        for &(middle, width) in self.0 {
            let angles = (stream.uniform() - 0.5) * width + middle;
            let ((sin, cos), tan) = (angles.libm_sincos(), angles.libm_tan());
            for lane in 0..L::COUNT {
                let angle = angles.as_slice()[lane];
                assert_eq!((sin.as_slice()[lane], cos.as_slice()[lane]), libm::sincos(angle), "{angle}");
                assert_eq!(tan.as_slice()[lane], libm::tan(angle), "{angle}");
            }
        }
    }
}

#[test]
fn trigonometry_in_lanes_has_the_bits_of_libm() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut spans = [(0.0, 1.3), (0.0, 1.6), (0.0, 13.0), (0.0, 32.0), (0.0, 1e3)].repeat(1_000);
    // Where the formulas change: at each eighth of a turn, and at the tangent's limit.
    for edge in (-22..=22).map(|eighths| f64::from(eighths) * FRAC_PI_4).chain([-0.6744, 0.6744]) {
        for _ in 0..50 {
            let size = 10_f64.powf(rng.random_range(-9.0..-2.0));
            spans.extend([(edge + size, size), (edge - size, size)]);
        }
    }
    for set in InstructionSet::available() {
        set.run(Trigonometry(&spans));
    }
}
