//! Every sound, made from noise and sine waves.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    platform::{SAMPLE_RATE, Sound},
    weapon::Class,
};

/// Every sound fades out over the last tenth of its length.
const FADE_OUT_STEEPNESS: f32 = 10.0;
/// A shot lasts this many of its echo's decay times.
const ECHO_DECAYS: f32 = 4.0;
const ECHO_CUTOFF_HZ: f32 = 520.0;
/// The decay times of a shot's crack and of the click of struck metal.
const CRACK_S: f32 = 0.003;
const CLICK_S: f32 = 0.004;
/// The overtones of struck metal: each a multiple of the pitch, and its gain.
const METAL_PARTIALS: [(f32, f32); 3] = [(1.0, 1.0), (2.32, 0.5), (4.25, 0.25)];

pub(super) struct Bank {
    /// A few takes for each class that has been in hand. Making them all would hold up the start.
    shots: Vec<(Class, [Sound; 3])>,
    pub dry_fire: Sound,
    pub magazine: Sound,
    pub hit: Sound,
    pub head_hit: Sound,
    pub kill: Sound,
}

/// Samples `wave(seconds, white noise)`, scaled to this peak and faded out so that it ends without a click.
fn render(length_s: f32, peak: f32, seed: u64, mut wave: impl FnMut(f32, f32) -> f32) -> Sound {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let times_s = (0..(length_s * SAMPLE_RATE as f32) as u32).map(|index| index as f32 / SAMPLE_RATE as f32);
    let samples: Vec<f32> = times_s
        .map(|t| wave(t, rng.random_range(-1.0..1.0)) * (FADE_OUT_STEEPNESS * (1.0 - t / length_s)).min(1.0))
        .collect();
    let loudest = samples.iter().fold(f32::MIN_POSITIVE, |loudest, sample| sample.abs().max(loudest));
    samples.into_iter().map(|sample| sample * peak / loudest).collect()
}

fn low_pass(cutoff_hz: f32) -> impl FnMut(f32) -> f32 {
    let share = 1.0 - (-TAU * cutoff_hz / SAMPLE_RATE as f32).exp();
    let mut level = 0.0;
    move |input| {
        level += share * (input - level);
        level
    }
}

/// A crack, a blast of filtered noise, a falling thump, and the range's echo.
fn shot(class: Class, take: u64) -> Sound {
    let (thump_hz, blast_hz, blast_s, echo_s, peak) = match class {
        Class::Rifle => (105.0, 2_600.0, 0.034, 0.17, 0.8),
        Class::Smg => (160.0, 3_600.0, 0.02, 0.1, 0.6),
        Class::Lmg => (78.0, 1_900.0, 0.042, 0.2, 0.9),
        Class::Dmr => (90.0, 3_000.0, 0.05, 0.26, 0.9),
        Class::Sniper => (62.0, 2_300.0, 0.075, 0.4, 1.0),
        Class::Shotgun => (55.0, 1_200.0, 0.095, 0.28, 1.0),
        Class::Pistol => (190.0, 4_400.0, 0.024, 0.12, 0.7),
    };
    let mut blast = low_pass(blast_hz);
    let mut echo = low_pass(ECHO_CUTOFF_HZ);
    render(ECHO_DECAYS * echo_s, peak, take, |t, noise| {
        let fade = |time_s: f32| (-t / time_s).exp();
        // The added term raises the pitch at first, so that the thump falls to `thump_hz`.
        let thump = (TAU * thump_hz * (t + 0.02 * (1.0 - fade(0.012)))).sin() * fade(1.5 * blast_s);
        let crack = 1.2 * noise * fade(CRACK_S);
        let body = 2.6 * blast(noise) * fade(blast_s);
        let tail = 0.8 * echo(noise) * fade(echo_s);
        // `tanh` clips softly, as an overloaded microphone does.
        (crack + body + 0.9 * thump + tail).tanh()
    })
}

/// Metal that is struck at time 0.
fn clink(t: f32, noise: f32, pitch_hz: f32, ring_s: f32) -> f32 {
    let partials: f32 = METAL_PARTIALS.iter().map(|(ratio, gain)| gain * (TAU * pitch_hz * ratio * t).sin()).sum();
    if t < 0.0 { 0.0 } else { partials * (-t / ring_s).exp() + 1.5 * noise * (-t / CLICK_S).exp() }
}

impl Bank {
    pub fn new() -> Self {
        Self {
            shots: Vec::new(),
            dry_fire: render(0.06, 0.3, 1, |t, noise| clink(t, noise, 1_900.0, 0.006)),
            magazine: render(0.3, 0.35, 1, |t, noise| {
                0.6 * clink(t, noise, 820.0, 0.012) + clink(t - 0.13, noise, 540.0, 0.022)
            }),
            // A body is a dull knock, a head rings like a bell, and a kill is two rising notes.
            hit: render(0.12, 0.3, 1, |t, noise| clink(t, 0.6 * noise, 330.0, 0.018)),
            head_hit: render(0.5, 0.3, 1, |t, noise| clink(t, 0.2 * noise, 1_760.0, 0.11)),
            kill: render(0.6, 0.26, 1, |t, _| clink(t, 0.0, 660.0, 0.07) + clink(t - 0.09, 0.0, 990.0, 0.12)),
        }
    }

    /// Makes them if this class has none yet.
    pub fn takes(&mut self, class: Class) -> &[Sound; 3] {
        let place = self.shots.iter().position(|(known, _)| *known == class).unwrap_or_else(|| {
            self.shots.push((class, [1, 2, 3].map(|take| shot(class, take))));
            self.shots.len() - 1
        });
        &self.shots[place].1
    }
}
