//! Sounds as samples, and how one is played.

/// Samples a second in every [`Sound`].
pub(crate) const SAMPLE_RATE: u32 = 48_000;

/// The left and the right channel, at levels of about −1 to 1.
pub(crate) type Sound = std::sync::Arc<[[f32; 2]]>;

/// A sound to play.
pub(crate) struct Cue {
    pub sound: Sound,
    /// 2 is an octave up, and half as long.
    pub pitch: f64,
    pub gain: f32,
}

impl Cue {
    /// What is heard this many samples after its start. `None` once it is over.
    pub fn sample(&self, elapsed: u64) -> Option<[f32; 2]> {
        let place = elapsed as f64 * self.pitch;
        let [from, to] = self.sound.get(place as usize..)?.first_chunk()?;
        Some([0, 1].map(|ear| self.gain * (from[ear] + (to[ear] - from[ear]) * place.fract() as f32)))
    }
}

/// It keeps a sum of many shots from clipping.
pub(crate) fn softly_limited(level: f32) -> f32 {
    level / (1.0 + level * level).sqrt()
}
