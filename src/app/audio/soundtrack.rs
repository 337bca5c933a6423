//! Shots mixed into one sound, for a video.

use super::bank::Bank;
use crate::{
    app::gun::figure::Figure,
    platform::{SAMPLE_RATE, softly_limited},
    sim::Shot,
};

pub(crate) struct Soundtrack {
    bank: Bank,
    samples: Vec<[f32; 2]>,
}

fn samples_in(seconds: f64) -> usize {
    (seconds * f64::from(SAMPLE_RATE)).round() as usize
}

impl Soundtrack {
    pub fn silence(length_s: f64) -> Self {
        Self { bank: Bank::default(), samples: vec![[0.0; 2]; samples_in(length_s)] }
    }

    /// The soundtrack's clock is the gun's.
    pub fn add(&mut self, shot: &Shot, figure: &Figure) {
        for (after_s, cue) in self.bank.cues_of(shot, figure) {
            let rest = self.samples.iter_mut().skip(samples_in(shot.context.time_s + after_s));
            for (sum, [left, right]) in rest.zip((0..).map_while(|elapsed| cue.sample(elapsed))) {
                *sum = [sum[0] + left, sum[1] + right];
            }
        }
    }

    pub fn finish(self) -> Vec<[f32; 2]> {
        self.samples.into_iter().map(|sample| sample.map(softly_limited)).collect()
    }
}
