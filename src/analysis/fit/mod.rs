//! Finds the simplest recovery rule that explains a measured time series.

mod punch;
mod simplex;

use std::path::Path;

use simplex::descend;

use crate::{
    sim::{Spring, exponential, linear},
    store::{
        FileError,
        numeral::{significant, split_unit},
    },
    table::{Row, Source, Table},
    weapon::loadout::Punch,
};

const MIN_SAMPLES: usize = 8;
/// Longer series are thinned to this; more samples would not change a printed digit.
const MAX_SAMPLES: usize = 4_000;
/// The spring has one more parameter and can imitate an exponential, so its error must be this much smaller.
const SPRING_MARGIN: f64 = 0.9;
/// It must also be smaller by this share of the series' range, so that rounding cannot decide between exact fits.
const SPRING_MIN_GAIN: f64 = 1e-5;
/// Times closer together than this count as the same.
const MIN_STEP_S: f64 = 1e-4;
/// No measured time or pitch is larger than this.
const MAX_MEASUREMENT: f64 = 1e12;
/// A trace's `last_shot_s` is believed only if it lies at most this long before its row.
const MAX_FRAME_S: f64 = 2.0;
/// A kick with more yaw than this for each degree of pitch has too little pitch to scale a rate by.
const MAX_YAW_PER_PITCH: f64 = 1e3;
/// A series is flat if its range is below this angle, or below this many standard deviations of its noise.
const FLAT_DEG: f64 = 1e-6;
const FLAT_SIGMAS: f64 = 9.0;
/// The median of `|x|` for a standard normal `x`.
const NORMAL_MEDIAN_ABS: f64 = 0.6745;
const PRINTED_DIGITS: usize = 4;

/// The grid search uses this many samples, and takes the sampling step from the first few of them.
const GRID_SAMPLES: usize = 300;
const STEP_SAMPLES: usize = 30;
/// How many of the grid's best places the simplex search starts from, and how many steps it takes from each.
const SIMPLEX_STARTS: usize = 4;
const SIMPLEX_STEPS: usize = 150;
/// The size of the first simplex along each coordinate.
const SIMPLEX_SIZE: [f64; 2] = [0.1, 0.03];
/// The search's coordinates count up to these limits, which keep the spring's constants finite.
const MAX_LOG_SCALE: f64 = 8.0;
const MAX_SHAPE: f64 = 100.0;
/// A spring's `damping / √stiffness` for each unit of the second parameter.
const DAMPING_PER_SHAPE: f64 = 8.0;

/// Times without a unit are milliseconds if, as seconds, their usual step would be at least this. No recovery is that slow.
const LEAST_STEP_IN_MS: f64 = 1.0;
/// A series rests away from 0 only if that leaves less than this share of the error, and is this share of its range away.
const REST_MARGIN: f64 = 0.5;
const LEAST_REST_SHARE: f64 = 0.02;
/// A fit is poor if its error is above this share of the range, and this many times the noise.
const POOR_SHARE: f64 = 0.03;
const POOR_SIGMAS: f64 = 2.0;

const TIME_COLUMNS: [&str; 5] = ["time_s", "time", "t", "seconds", "time_ms"];
const PITCH_COLUMNS: [&str; 4] = ["kick_pitch_deg", "pitch_deg", "pitch", "y"];

/// Pitch against time, from the last shot on.
pub(crate) struct Series {
    /// `(seconds since the last shot, degrees)`, in order of time.
    pub samples: Vec<(f64, f64)>,
    /// The whole kick's length over its pitch. A rate in degrees a second is along the kick, of which pitch is a part.
    slant: f64,
    /// The times had no unit, and could only be milliseconds.
    pub was_in_ms: bool,
}

impl Series {
    /// Times count from the first sample.
    #[cfg(test)]
    pub fn new(samples: Vec<(f64, f64)>) -> Self {
        Self { samples, slant: 1.0, was_in_ms: false }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let table = Table::read(path, &Source::File, |heading| {
            TIME_COLUMNS.iter().chain(&PITCH_COLUMNS).any(|name| heading.is(name))
        })?;
        let (Some(time), Some(pitch)) = (table.column(&TIME_COLUMNS)?, table.column(&PITCH_COLUMNS)?) else {
            return Err(
                table.error("needs a header with the columns `time_s` and `pitch_deg`, or those of `play --trace`")
            );
        };
        let shots = table.column(&["shots"])?;
        let last_shot = table.column(&["last_shot_s"])?;
        let yaw = table.column(&["kick_yaw_deg"])?;
        let mut samples = Vec::new();
        let mut origin_s = None;
        let mut slant = 1.0;
        for row in table.rows().filter(|row| !row.is_footer()) {
            row.check_width()?;
            let optional = |column: Option<usize>| column.map_or(Ok(None), |column| row.number(column));
            let sample = (row.required(time)?, row.required(pitch)?);
            if sample.0.abs().max(sample.1.abs()) > MAX_MEASUREMENT {
                return Err(row.error("this time or pitch is too large to be a measurement"));
            }
            if optional(shots)?.is_some_and(|count| count > 0.0) {
                samples.clear();
                origin_s = optional(last_shot)?.filter(|shot_s| (sample.0 - MAX_FRAME_S..=sample.0).contains(shot_s));
                let ratio = optional(yaw)?.unwrap_or(0.0) / sample.1;
                slant = if ratio.abs() < MAX_YAW_PER_PITCH { libm::hypot(1.0, ratio) } else { 1.0 };
            }
            samples.push(sample);
        }
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        let origin_s = origin_s.or(samples.first().map(|first| first.0)).unwrap_or(0.0);
        let long_steps = samples.windows(2).filter(|pair| pair[1].0 - pair[0].0 >= LEAST_STEP_IN_MS).count();
        let heading = &table.headings[time];
        let is_bare = |row: Row| row.text(time).is_some_and(|cell| split_unit(cell).1.is_empty());
        let has_no_unit = heading.stated_unit().is_none() && table.data_rows().take(MIN_SAMPLES).all(is_bare);
        let was_in_ms = has_no_unit && 2 * long_steps > samples.len();
        for (time_s, _) in &mut samples {
            *time_s = (*time_s - origin_s).max(0.0) / if was_in_ms { 1e3 } else { 1.0 };
        }
        Ok(Self { samples, slant, was_in_ms })
    }

    fn range_deg(&self) -> f64 {
        let pitches = || self.samples.iter().map(|sample| sample.1);
        pitches().fold(f64::MIN, f64::max) - pitches().fold(f64::MAX, f64::min)
    }

    /// The standard deviation of the noise, from the median second difference.
    ///
    /// A second difference of independent noise has 1 + 4 + 1 = 6 times its variance.
    fn noise_deg(&self) -> f64 {
        let mut bends: Vec<f64> = self.samples.windows(3).map(|w| (w[0].1 - 2.0 * w[1].1 + w[2].1).abs()).collect();
        let middle = bends.len() / 2;
        *bends.select_nth_unstable_by(middle, f64::total_cmp).1 / (NORMAL_MEDIAN_ABS * 6_f64.sqrt())
    }
}

/// Keeps the start of a long series whole and ever fewer of the later samples, where a recovery is over.
fn thinned(samples: &[(f64, f64)], most: usize) -> Vec<(f64, f64)> {
    let spare = samples.len().saturating_sub(most) as f64;
    let index = |kept: usize| kept + (spare * (kept as f64 / most as f64).powi(3)) as usize;
    (0..most.min(samples.len())).map(|kept| samples[index(kept)]).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Model {
    Linear { deg_per_s: f64, delay_s: f64 },
    Exponential { rate_per_s: f64, delay_s: f64 },
    Spring { stiffness: f64, damping: f64, start_deg_per_s: f64 },
    Punch { punch: Punch, start_deg_per_s: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fit {
    pub model: Model,
    /// The pitch that it returns to, and from which its start is measured.
    pub rest_deg: f64,
    pub start_deg: f64,
    pub rmse_deg: f64,
}

impl Fit {
    pub fn id(&self) -> &'static str {
        match self.model {
            Model::Linear { .. } => "linear",
            Model::Exponential { .. } => "exponential",
            Model::Spring { .. } => "spring",
            Model::Punch { .. } => "punch",
        }
    }

    pub fn at(&self, time_s: f64) -> f64 {
        let start_deg = self.start_deg;
        self.rest_deg
            + match self.model {
                Model::Linear { deg_per_s, delay_s } => {
                    start_deg * linear(start_deg.abs(), deg_per_s, (time_s - delay_s).max(0.0))
                }
                Model::Exponential { rate_per_s, delay_s } => {
                    start_deg * exponential(rate_per_s, (time_s - delay_s).max(0.0))
                }
                Model::Spring { stiffness, damping, start_deg_per_s } => {
                    let (from_position, from_velocity) = Spring { stiffness, damping }.response(time_s);
                    start_deg * from_position + start_deg_per_s * from_velocity
                }
                Model::Punch { punch, start_deg_per_s } => {
                    punch::pitches(punch, (start_deg, start_deg_per_s), [time_s].into_iter()).sum()
                }
            }
    }
}

pub(crate) struct Fits {
    /// Linear, exponential and spring, as they describe the pitch; then the punch, only if it is the one chosen.
    pub all: Vec<Fit>,
    pub chosen: usize,
    /// Even the chosen one is far from the series.
    pub is_poor: bool,
    slant: f64,
}

impl Fits {
    /// Indices into [`Self::all`].
    const LINEAR: usize = 0;
    const EXPONENTIAL: usize = 1;
    const SPRING: usize = 2;

    /// A measured pitch may rest at any angle, but a rule that returns to 0 is the simpler one.
    pub fn of(series: &Series) -> Result<Self, String> {
        let (plain, shifted) = (Self::resting(series, Rest::AtZero)?, Self::resting(series, Rest::Anywhere)?);
        let (own, rival) = (shifted.all[shifted.chosen], plain.all[plain.chosen]);
        let is_away = own.rest_deg.abs() > LEAST_REST_SHARE * series.range_deg();
        let is_better = own.rmse_deg + SPRING_MIN_GAIN * series.range_deg() < REST_MARGIN * rival.rmse_deg;
        // A rule that has not come near its rest by the end of the series only guesses where that is.
        let has_arrived =
            series.samples.last().is_some_and(|last| (last.1 - own.rest_deg).abs() < 0.25 * series.range_deg());
        Ok(if is_away && is_better && has_arrived { shifted } else { plain })
    }

    fn resting(series: &Series, rest: Rest) -> Result<Self, String> {
        let count = series.samples.len();
        let span_s = series.samples.last().map_or(0.0, |last| last.0);
        if count < MIN_SAMPLES || span_s < MIN_STEP_S {
            return Err(format!(
                "the series is too short: it has {count} samples over {span_s:.3} s after the last shot, and a fit needs {MIN_SAMPLES} at different times"
            ));
        }
        let range_deg = series.range_deg();
        let samples = thinned(&series.samples, MAX_SAMPLES);
        let all =
            [Family::Linear, Family::Exponential, Family::Spring].map(|family| family.fit(&samples, span_s, rest));
        // Second differences take a coarsely sampled swing for noise, so the estimate is capped at twice any fit's error.
        let noise_deg = all.iter().map(|fit| fit.rmse_deg * 2.0).fold(series.noise_deg(), f64::min);
        if range_deg < FLAT_DEG || range_deg < FLAT_SIGMAS * noise_deg {
            return Err(
                "the series is flat: the pitch moves no more than its noise, so there is no recovery to fit".into()
            );
        }
        let simple =
            if all[Self::EXPONENTIAL].rmse_deg < all[Self::LINEAR].rmse_deg { Self::EXPONENTIAL } else { Self::LINEAR };
        // Few samples are easily overfitted, so with n of them the margin is at most n^(−1/n).
        let margin = SPRING_MARGIN.min((count as f64).powf(-1.0 / count as f64));
        let beats =
            |rmse_deg: f64, rival: &Fit, margin: f64| rmse_deg + SPRING_MIN_GAIN * range_deg < margin * rival.rmse_deg;
        let mut chosen = if beats(all[Self::SPRING].rmse_deg, &all[simple], margin) { Self::SPRING } else { simple };
        let mut all = Vec::from(all);
        // A punch has two parameters more than the simple rules, so it must clear the margin twice.
        let punch_wins = |rmse_deg| all.iter().all(|rival| beats(rmse_deg, rival, margin * margin));
        if punch_wins(0.0)
            && rest == Rest::AtZero
            && let Some(punch) = punch::fit(&samples, span_s).filter(|punch| punch_wins(punch.rmse_deg))
        {
            chosen = all.len();
            all.push(punch);
        }
        let is_poor = all[chosen].rmse_deg > (POOR_SHARE * range_deg).max(POOR_SIGMAS * series.noise_deg());
        Ok(Self { all, chosen, is_poor, slant: series.slant })
    }

    /// A fit's parameters as a weapon file would state them.
    pub fn for_weapon(&self, index: usize) -> Model {
        match self.all[index].model {
            Model::Linear { deg_per_s, delay_s } => Model::Linear { deg_per_s: deg_per_s * self.slant, delay_s },
            Model::Punch { punch, start_deg_per_s } => {
                Model::Punch { punch: Punch { deg_per_s: punch.deg_per_s * self.slant, ..punch }, start_deg_per_s }
            }
            other => other,
        }
    }

    /// The line to paste into a weapon's `recoil` block.
    pub fn recovery_line(&self) -> String {
        let short = |value: f64| significant(value, PRINTED_DIGITS);
        let rule = match self.for_weapon(self.chosen) {
            Model::Linear { deg_per_s, delay_s } => {
                format!("Linear(deg_per_s: {}, delay_s: {delay_s:.3})", short(deg_per_s))
            }
            Model::Exponential { rate_per_s, delay_s } => {
                format!("Exponential(rate_per_s: {}, delay_s: {delay_s:.3})", short(rate_per_s))
            }
            Model::Spring { stiffness, damping, .. } => {
                format!("Spring(stiffness: {}, damping: {})", short(stiffness), short(damping))
            }
            Model::Punch { punch, .. } => {
                let [decay, rate, pull] = [punch.velocity_decay_per_s, punch.rate_per_s, punch.deg_per_s].map(short);
                format!("Punch(velocity_decay_per_s: {decay}, rate_per_s: {rate}, deg_per_s: {pull})")
            }
        };
        format!("recovery: {rule},")
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Rest {
    AtZero,
    Anywhere,
}

/// Each rule has two parameters to search for, and the start then follows by least squares.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Linear,
    Exponential,
    Spring,
}

impl Family {
    /// `place[0]` is the logarithm of a time scale, and `place[1]` the root of a delay or of a damping ratio.
    ///
    /// A swing faster than one in two samples would fit them as well as the true one does, so none is tried.
    fn solve(self, samples: &[(f64, f64)], (step_s, span_s): (f64, f64), place: [f64; 2], rest: Rest) -> Fit {
        let scale_s = (span_s * libm::exp(place[0].min(MAX_LOG_SCALE))).max(step_s / std::f64::consts::PI);
        let shape = (place[1] * place[1]).min(MAX_SHAPE);
        let delay_s = span_s * shape.min(1.0);
        let spring = Spring { stiffness: 1.0 / (scale_s * scale_s), damping: DAMPING_PER_SHAPE * shape / scale_s };
        let basis = |time_s: f64| match self {
            Self::Linear => (linear(scale_s, 1.0, (time_s - delay_s).max(0.0)), 0.0),
            Self::Exponential => (exponential(1.0 / scale_s, (time_s - delay_s).max(0.0)), 0.0),
            Self::Spring => spring.response(time_s),
        };
        let curves: Vec<(f64, f64)> = samples.iter().map(|sample| basis(sample.0)).collect();
        let pairs = || curves.iter().zip(samples).map(|(&(a, b), sample)| (a, b, sample.1));
        // Taking the means off is the same as fitting a constant too.
        let share = if rest == Rest::Anywhere { (samples.len() as f64).recip() } else { 0.0 };
        let means =
            pairs().fold([0.0; 3], |sum, (a, b, y)| [sum[0] + share * a, sum[1] + share * b, sum[2] + share * y]);
        let pairs = || pairs().map(|(a, b, y)| (a - means[0], b - means[1], y - means[2]));
        // The normal equations for `y = start_deg · a + start_deg_per_s · b`. Where they are singular, as they are for
        // the rules that have no `b`, only `start_deg` is fitted.
        let [aa, ab, bb, ay, by] = pairs().fold([0.0; 5], |sum, (a, b, y)| {
            [sum[0] + a * a, sum[1] + a * b, sum[2] + b * b, sum[3] + a * y, sum[4] + b * y]
        });
        let determinant = aa * bb - ab * ab;
        let (start_deg, start_deg_per_s) = if determinant > 1e-12 * aa * bb && determinant > 1e-200 {
            ((ay * bb - by * ab) / determinant, (by * aa - ay * ab) / determinant)
        } else {
            (ay / aa.max(1e-100), 0.0)
        };
        let squares: f64 = pairs().map(|(a, b, y)| (start_deg * a + start_deg_per_s * b - y).powi(2)).sum();
        let model = match self {
            Self::Linear => Model::Linear { deg_per_s: start_deg.abs() / scale_s, delay_s },
            Self::Exponential => Model::Exponential { rate_per_s: 1.0 / scale_s, delay_s },
            Self::Spring => Model::Spring { stiffness: spring.stiffness, damping: spring.damping, start_deg_per_s },
        };
        let rest_deg = means[2] - start_deg * means[0] - start_deg_per_s * means[1];
        Fit { model, rest_deg, start_deg, rmse_deg: (squares / samples.len() as f64).sqrt() }
    }

    /// A coarse grid finds the valleys, and a simplex search follows the best few down.
    fn fit(self, samples: &[(f64, f64)], span_s: f64, rest: Rest) -> Fit {
        let sketch = thinned(samples, GRID_SAMPLES);
        let mut steps_s: Vec<f64> = sketch.windows(2).take(STEP_SAMPLES).map(|pair| pair[1].0 - pair[0].0).collect();
        steps_s.sort_by(f64::total_cmp);
        let times = (steps_s[steps_s.len() / 2].max(MIN_STEP_S), span_s);
        // Time scales from e^−11 to e^1.5 of the span, and twelve values of the second coordinate, densest near 0.
        let grid = (-110..=15).flat_map(|a| (0..12).map(move |b| [f64::from(a) * 0.1, (f64::from(b) / 11.5).powi(2)]));
        let mut starts: Vec<_> = grid.map(|place| (self.solve(&sketch, times, place, rest).rmse_deg, place)).collect();
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let error = |place| self.solve(samples, times, place, rest).rmse_deg;
        let ends =
            starts.iter().take(SIMPLEX_STARTS).map(|start| descend(&error, start.1, SIMPLEX_SIZE, SIMPLEX_STEPS));
        self.solve(samples, times, ends.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([0.0; 2], |best| best.1), rest)
    }
}
