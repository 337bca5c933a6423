//! Fits a punch. It is not linear in its start, so all five of its numbers are searched for together.

use super::{Fit, Model, simplex::descend, thinned};
use crate::{
    sim::{Angles, PUNCH_STEP_S},
    store::Bounded,
    weapon::{
        defaults,
        loadout::Punch,
        units::{Amount, VelocityDecay},
    },
};

const SEARCH_SAMPLES: usize = 100;
/// The search starts from Counter-Strike's punch, run at each of these speeds.
const START_SPEEDS: [f64; 3] = [0.4, 1.0, 2.5];
const SIMPLEX_SIZE: [f64; 5] = [0.1, 1.0, 0.3, 0.5, 0.3];
const SIMPLEX_STEPS: usize = 250;
/// A simplex in five dimensions often flattens before it arrives, so the best one is set up anew this many times.
const RESTARTS: usize = 2;
/// A series longer than this many steps is not tried. A punch is over long before, and the search would take minutes.
const MAX_STEPS: f64 = 20_000.0;

/// The pitch at each of these times, which are in order.
pub(super) fn pitches(
    punch: Punch,
    (start_deg, start_deg_per_s): (f64, f64),
    times_s: impl Iterator<Item = f64>,
) -> impl Iterator<Item = f64> {
    let mut motion = (Angles::new(0.0, start_deg), Angles::new(0.0, start_deg_per_s));
    let mut reached_s = 0.0;
    times_s.map(move |time_s| {
        // Going on from the last whole step gives what starting over would.
        let step_s = (time_s / PUNCH_STEP_S).floor() * PUNCH_STEP_S;
        motion = punch.carry(motion, step_s - reached_s);
        reached_s = step_s;
        punch.carry(motion, time_s - step_s).0.pitch_deg
    })
}

/// A place in the search is the start and its velocity as shares of the peak, the logarithm of the velocity's decay,
/// the root of how far the rate is above that decay, and the root of the steady pull as a share of the peak.
///
/// One fall looks the same with the two rates swapped, and at any scale. So the slower rate is taken for the
/// velocity's, and the scale is the default, both as in Counter-Strike.
fn rated(samples: &[(f64, f64)], peak_deg: f64, [start, velocity, decay, excess, pull]: [f64; 5]) -> Fit {
    let velocity_decay_per_s = VelocityDecay::clamped(libm::exp(decay)).0;
    let punch = Punch {
        scale: defaults::PUNCH_SCALE,
        velocity_decay_per_s,
        rate_per_s: Amount::clamped(velocity_decay_per_s + excess * excess).0,
        deg_per_s: Amount::clamped(pull * pull * peak_deg.abs() / defaults::PUNCH_SCALE).0,
        lasts_s: f64::INFINITY,
    };
    let (start_deg, start_deg_per_s) = (start * peak_deg, velocity * peak_deg);
    let curve = pitches(punch, (start_deg, start_deg_per_s), samples.iter().map(|sample| sample.0));
    let squares: f64 = curve.zip(samples).map(|(pitch_deg, sample)| (pitch_deg - sample.1).powi(2)).sum();
    Fit {
        model: Model::Punch { punch, start_deg_per_s },
        rest_deg: 0.0,
        start_deg,
        rmse_deg: (squares / samples.len() as f64).sqrt(),
    }
}

/// The samples are not all zero.
pub(super) fn fit(samples: &[(f64, f64)], span_s: f64) -> Option<Fit> {
    if span_s / PUNCH_STEP_S > MAX_STEPS {
        return None;
    }
    let peak_deg = samples.iter().map(|sample| sample.1).max_by(|a, b| a.abs().total_cmp(&b.abs()))?;
    let sketch = thinned(samples, SEARCH_SAMPLES);
    let error = |place| rated(&sketch, peak_deg, place).rmse_deg;
    let search = |start| descend(&error, start, SIMPLEX_SIZE, SIMPLEX_STEPS);
    let start = |speed: f64| {
        let (decay, rate) = (speed * defaults::PUNCH_VELOCITY_DECAY_PER_S, speed * defaults::PUNCH_RATE_PER_S);
        // With a pull and a velocity that about balance at the peak.
        [samples[0].1 / peak_deg, rate + decay, libm::log(decay), (rate - decay).sqrt(), decay.sqrt()]
    };
    let best = START_SPEEDS.into_iter().map(start).map(search).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (_, place) = (0..RESTARTS).fold(best, |best, _| search(best.1));
    Some(rated(samples, peak_deg, place))
}
