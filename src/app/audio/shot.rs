//! The sound of a shot: a crack, a body, a low thump, the bolt, and a tail from the berms.
//!
//! The rifle's frequencies and times start from those of mshumer/Claude-of-Duty.

use std::f32::consts::TAU;

use super::synth::{Filter, MIDDLE, Metal, Track, decay};
use crate::{
    platform::Sound,
    weapon::{Class, part::Voice},
};

/// The body's pitch falls to this share of its start, and the thump lies at the other.
const BODY_END_SHARE: f32 = 0.38;
const THUMP_SHARE: f32 = 0.42;
/// The tail's highest notes fall from the first of these to the second, in about this time.
const TAIL_CUTOFF_HZ: (f32, f32) = (5_200.0, 700.0);
const TAIL_DULLS_S: f32 = 0.1;
const LONGEST_TAIL_S: f32 = 2.5;
/// Each berm's echo: its side, and how late it comes.
const BERMS: [(f32, f32); 2] = [(-0.9, 0.062), (0.9, 0.094)];
/// It is as loud under any muzzle, so a suppressor brings it out.
const BOLT: Metal = Metal { pitch_hz: 1_880.0, ring_s: 0.007, click: 0.6, gain: 0.055 };
const BOLT_PAN: f32 = 0.35;

struct Recipe {
    body_hz: f32,
    /// Decay times.
    body_s: f32,
    crack_hz: f32,
    crack_s: f32,
    tail_s: f32,
    level: f32,
    /// When the bolt is back, and when it is home.
    bolt_s: [f32; 2],
}

fn recipe(class: Class) -> Recipe {
    const AUTOMATIC: [f32; 2] = [0.028, 0.059];
    let (body_hz, body_s, crack_hz, crack_s, tail_s, level, bolt_s) = match class {
        Class::Rifle => (148.0, 0.030, 2_450.0, 0.016, 0.17, 0.8, AUTOMATIC),
        Class::Smg => (205.0, 0.018, 3_100.0, 0.010, 0.10, 0.6, [0.019, 0.042]),
        Class::Lmg => (118.0, 0.040, 1_900.0, 0.020, 0.21, 0.9, [0.034, 0.066]),
        Class::Dmr => (132.0, 0.046, 2_700.0, 0.023, 0.27, 0.9, [0.032, 0.07]),
        Class::Sniper => (98.0, 0.070, 2_200.0, 0.031, 0.42, 1.0, [0.42, 0.7]),
        Class::Shotgun => (88.0, 0.085, 1_250.0, 0.038, 0.28, 1.0, [0.3, 0.48]),
        Class::Pistol => (235.0, 0.019, 3_500.0, 0.011, 0.12, 0.7, [0.016, 0.038]),
    };
    Recipe { body_hz, body_s, crack_hz, crack_s, tail_s, level, bolt_s }
}

/// Each take has other noise, and slightly other pitches and times. The voice's pitch is left to whoever plays it.
pub(super) fn shot(Voice { class, tone }: Voice, take: u64) -> Sound {
    let (usual, mut track) = (recipe(class), Track::new(take));
    let (brightness, level) = (tone.crack as f32, usual.level * tone.volume as f32);

    let (crack_hz, crack_s, mut band) =
        (usual.crack_hz * brightness * track.vary(0.08), usual.crack_s, Filter::default());
    track.add(0.0, 6.0 * crack_s, MIDDLE, |time_s, noise| {
        // `tanh` clips softly, as an overloaded microphone does. The first millisecond is the bare blast.
        let saturated = (5.0 * band.band_pass(noise, crack_hz)).tanh();
        saturated * decay(time_s, crack_s) + brightness.min(1.0).powi(2) * 1.5 * noise * decay(time_s, 0.0015)
    });
    let (body_hz, body_s, mut blast) = (usual.body_hz * track.vary(0.05), usual.body_s, Filter::default());
    track.add(0.0, 8.0 * body_s, MIDDLE, |time_s, noise| {
        let fallen_s = 0.6 * body_s * (1.0 - decay(time_s, 0.6 * body_s));
        let body = (TAU * body_hz * (BODY_END_SHARE * time_s + (1.0 - BODY_END_SHARE) * fallen_s)).sin();
        let thump = (TAU * body_hz * THUMP_SHARE * time_s).sin() * decay(time_s, 1.6 * body_s);
        // Small speakers play none of those two, and have this in their place.
        let roar = 4.0 * blast.low_pass(noise, 5.0 * body_hz);
        (0.8 * body + roar) * decay(time_s, body_s) + 0.35 * thump
    });
    track.shape(|dry| level * (1.3 * dry).tanh());

    let tail_s = usual.tail_s * tone.tail as f32;
    for (pan, late_s) in BERMS {
        let (late_s, mut air) = (late_s * track.vary(0.12), Filter::default());
        track.add(0.0, (late_s + 5.0 * tail_s).min(LONGEST_TAIL_S), pan, |time_s, noise| {
            let cutoff_hz = TAIL_CUTOFF_HZ.1 + (TAIL_CUTOFF_HZ.0 - TAIL_CUTOFF_HZ.1) * decay(time_s, TAIL_DULLS_S);
            let echo = if time_s < late_s { 0.0 } else { 0.9 * decay(time_s - late_s, 0.15 * tail_s) };
            let envelope = (time_s / 0.015).min(1.0) * decay(time_s, tail_s) + echo;
            0.36 * level * envelope * air.low_pass(noise, cutoff_hz * brightness.min(1.0))
        });
    }
    for (at_s, share) in usual.bolt_s.into_iter().zip([1.0, 0.6]) {
        let (at_s, pitch_hz) = (at_s * track.vary(0.06), BOLT.pitch_hz * track.vary(0.04));
        track.strike(at_s, BOLT_PAN, Metal { pitch_hz, gain: share * BOLT.gain, ..BOLT });
    }
    track.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        platform::SAMPLE_RATE,
        weapon::{Loadout, testing::built_in},
    };

    fn sound(loadout: &str, take: u64) -> Sound {
        shot(Loadout::from(built_in(loadout)).voice(), take)
    }

    fn energy(levels: impl Iterator<Item = f32>) -> f32 {
        levels.map(|level| level * level).sum()
    }

    fn loudness(sound: &[[f32; 2]]) -> f32 {
        energy(sound.as_flattened().iter().copied()).sqrt()
    }

    /// The root mean square of its frequencies: for a sine wave, the slope is 2π f times the level.
    fn brightness_hz(sound: &Sound) -> f32 {
        let slopes = energy(sound.windows(2).map(|pair| (pair[1][0] - pair[0][0]) * SAMPLE_RATE as f32));
        (slopes / energy(sound.iter().map(|sample| sample[0]))).sqrt() / TAU
    }

    #[test]
    fn a_suppressed_shot_is_quieter_duller_and_shorter_in_every_class() {
        for weapon in ["akm", "mp5", "m249", "svd", "l96a1", "bramble-12", "m9"] {
            let (bare, suppressed) = (sound(weapon, 1), sound(&format!("{weapon}+suppressor"), 1));
            assert!(loudness(&suppressed) < 0.55 * loudness(&bare), "{weapon}");
            assert!(brightness_hz(&suppressed) < 0.75 * brightness_hz(&bare), "{weapon}");
            assert!(suppressed.len() < bare.len(), "{weapon}");
        }
    }

    #[test]
    fn a_brake_and_a_short_barrel_are_louder_and_sharper_and_a_long_barrel_neither() {
        let bare = sound("akm", 1);
        for (part, is_more) in [("muzzle-brake", true), ("short-barrel", true), ("long-barrel", false)] {
            let fitted = sound(&format!("akm+{part}"), 1);
            assert_eq!(loudness(&fitted) > loudness(&bare), is_more, "{part}");
            assert_eq!(brightness_hz(&fitted) > brightness_hz(&bare), is_more, "{part}");
        }
        assert_eq!(sound("akm+vertical-grip", 1), bare);
    }

    #[test]
    fn the_tail_differs_from_ear_to_ear_and_from_take_to_take() {
        let [one, other] = [1, 2].map(|take| sound("akm", take));
        let tail = 12_000..24_000;
        let between_ears = energy(one[tail.clone()].iter().map(|[left, right]| left - right)).sqrt();
        let between_takes = energy(tail.clone().map(|index| one[index][0] - other[index][0])).sqrt();
        assert!(between_ears.min(between_takes) > 0.7 * loudness(&one[tail]));
    }
}
