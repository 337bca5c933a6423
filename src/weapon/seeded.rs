//! Counter-Strike's table of kicks, which a seed fixes for every spray.
//!
//! The rule is as documented by HamzahAlrawi/cs2spraylab, sebastian-nawrot/csgo-recoil-dumper and
//! Milligan-Engineering/SirCat. Recordings depend on it, so it may never change.

use super::{file::Keyframe, units::KickDeg};

pub(crate) const TABLE_LENGTH: usize = 64;
/// How much of a smoothed entry is its own draw. The rest is the entry before it.
const OWN_SHARE: f64 = 0.55;
/// What multiplies the sizes of the first entries of a smoothed table.
const SOFT_START: [f64; 4] = [0.75, 0.8125, 0.875, 0.9375];

const MODULUS: u64 = (1 << 31) - 1;
const MULTIPLIER: u64 = 16_807;
const SLOTS: usize = 32;
const WARM_UP_STEPS: usize = 8;
/// Shifts a number below [`MODULUS`] down to a slot's index.
const SLOT_SHIFT: u32 = 26;
const LARGEST_DRAW: f64 = 1.0 - 1.2e-7;

/// Park and Miller's generator, with Bays and Durham's shuffle.
struct Stream {
    state: u64,
    slots: [u64; SLOTS],
    /// The last number drawn, which picks the slot of the next.
    last: u64,
}

fn step(state: &mut u64) -> u64 {
    *state = *state * MULTIPLIER % MODULUS;
    *state
}

impl Stream {
    fn new(seed: i32) -> Self {
        let mut state = u64::from(seed.unsigned_abs().max(1));
        for _ in 0..WARM_UP_STEPS {
            step(&mut state);
        }
        let mut slots = [0; SLOTS];
        for slot in slots.iter_mut().rev() {
            *slot = step(&mut state);
        }
        Self { state, slots, last: slots[0] }
    }

    /// Uniform within `variance` of `middle`.
    fn around(&mut self, middle: f64, variance: f64) -> f64 {
        let slot = &mut self.slots[(self.last >> SLOT_SHIFT) as usize];
        self.last = std::mem::replace(slot, step(&mut self.state));
        let share = (self.last as f64 / MODULUS as f64).min(LARGEST_DRAW);
        middle + variance * (2.0 * share - 1.0)
    }
}

/// A `Seeded` kick with its defaults filled in.
pub(super) struct Seeded {
    pub seed: i32,
    /// From straight up, positive to the right.
    pub angle_deg: f64,
    pub angle_variance_deg: f64,
    pub size: f64,
    pub size_variance: f64,
    pub smooth: bool,
}

impl Seeded {
    pub fn table(&self) -> Vec<Keyframe> {
        let mut stream = Stream::new(self.seed);
        let mut table = Vec::with_capacity(TABLE_LENGTH);
        let (mut angle_deg, mut size) = (0.0, 0.0);
        for index in 0..TABLE_LENGTH {
            let own_share = if self.smooth && index > 0 { OWN_SHARE } else { 1.0 };
            let blended = |before: f64, drawn: f64| (1.0 - own_share) * before + own_share * drawn;
            angle_deg = blended(angle_deg, stream.around(self.angle_deg, self.angle_variance_deg));
            size = blended(size, stream.around(self.size, self.size_variance));
            if self.smooth {
                size *= SOFT_START.get(index).unwrap_or(&1.0);
            }
            let (sin, cos) = libm::sincos(angle_deg.to_radians());
            table.push(Keyframe { yaw: KickDeg(size * sin), pitch: KickDeg(size * cos) });
        }
        table
    }
}
