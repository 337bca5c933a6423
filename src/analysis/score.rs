//! How well a spray was controlled, and why each shot missed.
//!
//! The recording is fired again with every draw at its mean. What is left of the miss is the hand's alone, so the
//! random draws affect neither the score nor the advice.

use std::ops::Range;

use crate::{
    recording::Recording,
    sim::{Angles, Input, Point, Projection, Shot},
};

/// Fewer shots than this say nothing about control.
const MIN_SHOTS: usize = 3;
/// From this score on there is nothing to mend.
pub(super) const GOOD_SCORE: f64 = 97.0;
/// A percentage of hits that is this far from the control score has a cause worth naming.
const SCORES_DIFFER: f64 = 15.0;
/// A pull that scores less has left too much of the climb to be praised.
const GOOD_PULL: f64 = 60.0;
/// A spray whose kicks sum to less than this has no recoil to control.
const MIN_RECOIL_DEG: f64 = 1e-6;

/// The lags that a diagnosis tries: up to this many steps early or late.
const LAG_STEPS: i32 = 50;
const LAG_STEP_S: f64 = 0.01;
/// The hand did not pull if its motion, squared, is below this share of the climb's, or its gain is below this.
const STILL_HAND_SHARE: f64 = 0.01;
const MIN_GAIN: f64 = 0.1;
/// A constant offset is the fault if it leaves less than this share of the squared error.
const OFFSET_LEAVES_SHARE: f64 = 0.5;
/// Neither lag nor gain is the fault if together they leave more than this share of the squared error.
const UNEXPLAINED_SHARE: f64 = 0.6;
/// Two explanations tie if they differ by less than this share of the squared error.
const TIE_SHARE: f64 = 1e-6;

/// The causes of one shot's distance from its mark. They add up to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Miss {
    pub hand: Point,
    /// The random part of the kick.
    pub kick: Point,
    /// For pellets, to the middle of where they landed.
    pub spread: Point,
    pub drop: Point,
}

impl Miss {
    pub fn total(&self) -> Point {
        self.hand + self.kick + self.spread + self.drop
    }

    fn of(shot: &Shot, at_mean: &Shot) -> Option<Self> {
        let on_wall = |direction| shot.context.eye.project(Projection::Ray, direction);
        let intended = on_wall(at_mean.aim())?;
        let aimed = on_wall(shot.aim())?;
        let impacts: Vec<Point> = shot.impacts().into_iter().collect::<Option<_>>()?;
        let landed = impacts.iter().fold(Point::ZERO, |sum, point| sum + *point) * (1.0 / impacts.len() as f64);
        let drop = Point::new(0.0, -shot.target().drop_m);
        Some(Self { hand: intended - shot.lineup().mark, kick: aimed - intended, spread: landed - drop - aimed, drop })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    None,
    NoPull,
    /// Seconds; below 0 is early.
    Late(f64),
    /// The hand's pull as a multiple of the one that would cancel the climb.
    Strength(f64),
    /// The mean error, where it is not one of timing or strength.
    Offset(Angles),
    Unsteady,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Control {
    /// A still hand scores 0 and the perfect pull 100.
    pub score: f64,
    pub fault: Fault,
    /// The first and the last of the shots that were worst off.
    pub worst_shots: (u32, u32),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verdict {
    pub shots: Vec<Shot>,
    pub pellets: usize,
    pub hits: usize,
    /// The distance between the two holes that are furthest apart.
    pub group_m: f64,
    /// `None` for a shot that left the wall's plane.
    pub misses: Vec<Option<Miss>>,
    /// `None` for a very short spray, or one with no recoil to control.
    pub control: Option<Control>,
    /// Each shot's aim without luck, with the hand as it moved and with a still one.
    luckless: Vec<[Angles; 2]>,
}

impl Verdict {
    /// Judges a recording's rep, or else its first spray.
    pub fn of(recording: &Recording) -> Option<Self> {
        let mut shots = recording.shots();
        let spray = shots.first()?.spray;
        shots.retain(|shot| shot.spray == spray || recording.header.start.rep.is_some());
        let fire_at_mean = |recording: &Recording| recording.shots_of(recording.header.start.restore().at_mean_draws());
        let moved = fire_at_mean(recording);
        let still = fire_at_mean(&recording.edited(|input| (!matches!(input, Input::Turn(..))).then(|| input.clone())));
        let impacts = || shots.iter().flat_map(|shot| shot.impacts().into_iter().map(move |impact| (shot, impact)));
        let from_marks: Vec<Point> = impacts().filter_map(|(shot, at)| Some(at? - shot.lineup().mark)).collect();
        let mut verdict = Self {
            pellets: impacts().count(),
            hits: impacts().filter_map(|(shot, impact)| shot.lineup().strike(impact)).count(),
            group_m: group_size_m(from_marks.iter().copied()),
            misses: shots.iter().zip(&moved).map(|(shot, at_mean)| Miss::of(shot, at_mean)).collect(),
            control: None,
            luckless: moved.iter().zip(&still).map(|(moved, still)| [moved.aim(), still.aim()]).collect(),
            shots,
        };
        verdict.control = verdict.control_over(0..verdict.shots.len());
        Some(verdict)
    }

    /// The control over these of its shots alone.
    pub fn control_over(&self, shots: Range<usize>) -> Option<Control> {
        Control::of(self.shots.get(shots.clone())?, self.luckless.get(shots)?)
    }

    /// Why the share of hits and the control score are not the same number.
    pub fn hits_against_control(&self) -> &'static str {
        let hit_pct = 100.0 * self.hits as f64 / self.pellets.max(1) as f64;
        let Some(control) = self.control else { return "Control is scored from three shots of a spray." };
        if hit_pct > control.score + SCORES_DIFFER {
            return match 2 * self.hits > self.pellets {
                true => "The figure is large from here, so shots hit though the pull was off.",
                false => "Some shots hit, though the pull was off.",
            };
        }
        if hit_pct >= control.score - SCORES_DIFFER {
            return "Hits count luck too; control is your pull alone.";
        }
        if control.score < GOOD_PULL {
            return "The pull was off, and the figure is small from here.";
        }
        let size = |part: fn(&Miss) -> Point| {
            self.misses.iter().flatten().map(part).map(|by| by.x_m.hypot(by.y_m)).sum::<f64>()
        };
        let causes = [
            (size(|miss| miss.hand), "You took out most of the climb, but the figure is smaller than what was left."),
            (size(|miss| miss.kick), "The pull was good: the kick's random part threw shots wide."),
            (size(|miss| miss.spread), "The pull was good: spread threw shots wide."),
            (size(|miss| miss.drop), "The pull was good: the bullets dropped below it."),
        ];
        causes.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or("", |(_, cause)| cause)
    }

    pub fn advice(&self) -> String {
        self.control.map_or("Too few shots, or too little recoil, to judge control.".into(), Control::advice)
    }
}

impl Control {
    pub fn advice(self) -> String {
        let shots = match self.worst_shots {
            (first, last) if first == last => format!("shot {first}"),
            (first, last) => format!("shots {first} to {last}"),
        };
        match self.fault {
            Fault::None => "Well held. What is left of the miss is luck.".into(),
            Fault::NoPull => format!("Too little: pull against the kick as you fire, most of all on {shots}."),
            Fault::Late(lag_s) if lag_s > 0.0 => {
                format!("Late by about {:.0} ms on {shots}: start sooner.", lag_s * 1e3)
            }
            Fault::Late(lag_s) => format!("Early by about {:.0} ms on {shots}: wait for the kick.", lag_s * -1e3),
            Fault::Strength(gain) if gain > 1.0 => {
                format!("Too much: {:.0} % of the right pull, worst on {shots}.", gain * 100.0)
            }
            Fault::Strength(gain) => format!("Too little: {:.0} % of the right pull, worst on {shots}.", gain * 100.0),
            Fault::Offset(error) => {
                let (size_deg, side) = if error.yaw_deg.abs() > error.pitch_deg.abs() {
                    (error.yaw_deg.abs(), if error.yaw_deg > 0.0 { "right" } else { "left" })
                } else {
                    (error.pitch_deg.abs(), if error.pitch_deg > 0.0 { "high" } else { "low" })
                };
                format!("Your aim sat {size_deg:.1}° {side} on {shots}.")
            }
            Fault::Unsteady => format!("Right on average but uneven on {shots}: make one smooth pull."),
        }
    }
}

/// The widest of the group's extents in 180 directions: within 0.004 % of its diameter, in linear time.
pub(crate) fn group_size_m(points: impl Iterator<Item = Point> + Clone) -> f64 {
    let extent = |degrees: u8| {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let along = points.clone().map(|point| point.x_m * cos + point.y_m * sin);
        let (low, high) = along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)));
        high - low
    };
    (0..180).map(extent).fold(0.0, f64::max)
}

fn dot(a: Angles, b: Angles) -> f64 {
    a.yaw_deg * b.yaw_deg + a.pitch_deg * b.pitch_deg
}

impl Control {
    fn of(shots: &[Shot], luckless: &[[Angles; 2]]) -> Option<Self> {
        let off_mark = |shot: &Shot, aim: Angles| (aim - shot.context.eye.toward(shot.lineup().mark)).wrapped();
        let both =
            shots.iter().zip(luckless).map(|(shot, [moved, still])| (off_mark(shot, *moved), off_mark(shot, *still)));
        let (errors, uncorrected): (Vec<Angles>, Vec<Angles>) = both.unzip();
        let climb: Vec<Angles> = uncorrected.iter().map(|aim| *aim - uncorrected[0]).collect();
        let sum = |path: &[Angles]| path.iter().map(|angles| angles.length()).sum::<f64>();
        // Measured from the mark or from shot 1, whichever is less. Otherwise a start far from the mark would
        // inflate the baseline, and with it the score.
        let baseline = sum(&uncorrected).min(sum(&climb));
        if errors.len() < MIN_SHOTS || baseline < MIN_RECOIL_DEG {
            return None;
        }
        let score = (100.0 * (1.0 - sum(&errors) / baseline)).clamp(0.0, 100.0);
        let worst = errors.iter().map(|error| error.length()).fold(0.0, f64::max);
        let is_bad = |error: &Angles| error.length() >= worst / 2.0;
        let worst_shots = (errors.iter().position(is_bad)? as u32 + 1, errors.iter().rposition(is_bad)? as u32 + 1);
        let times_s: Vec<f64> = shots.iter().map(|shot| shot.context.time_s).collect();
        let fault = if score >= GOOD_SCORE { Fault::None } else { diagnose(&times_s, &climb, &errors) };
        Some(Self { score, fault, worst_shots })
    }
}

/// Fits the hand's pull as `gain · climb(t − lag)`, and names the gain or the lag, whichever caused more of the error.
fn diagnose(times_s: &[f64], climb: &[Angles], errors: &[Angles]) -> Fault {
    let pulls: Vec<Angles> = climb.iter().zip(errors).map(|(climb, error)| *climb - *error).collect();
    let squared = |path: &[Angles]| path.iter().map(|angles| dot(*angles, *angles)).sum::<f64>();
    let squared_gap = |a: &[Angles], b: &[Angles], gain: f64| {
        a.iter().zip(b).map(|(a, b)| (*a - *b * gain).length().powi(2)).sum::<f64>()
    };
    let climb_at = |time_s: f64| {
        let next = times_s.partition_point(|&shot_s| shot_s <= time_s).clamp(1, times_s.len() - 1);
        let share = ((time_s - times_s[next - 1]) / (times_s[next] - times_s[next - 1])).max(0.0);
        climb[next - 1] + (climb[next] - climb[next - 1]) * share
    };
    let candidates = (-LAG_STEPS..=LAG_STEPS).map(|step| {
        let lag_s = f64::from(step) * LAG_STEP_S;
        let delayed: Vec<Angles> = times_s.iter().map(|time_s| climb_at(time_s - lag_s)).collect();
        let gain = delayed.iter().zip(&pulls).map(|(a, b)| dot(*a, *b)).sum::<f64>() / squared(&delayed).max(1e-12);
        (squared_gap(&pulls, &delayed, gain), lag_s, gain, squared_gap(&delayed, climb, 1.0))
    });
    let Some((unexplained, lag_s, gain, lag_harm)) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return Fault::None;
    };
    let mean = errors.iter().fold(Angles::ZERO, |sum, error| sum + *error) * (1.0 / errors.len() as f64);
    let around_mean = squared_gap(errors, &vec![mean; errors.len()], 1.0);
    if squared_gap(&pulls, &vec![pulls[0]; pulls.len()], 1.0) < STILL_HAND_SHARE * squared(climb) || gain < MIN_GAIN {
        Fault::NoPull
    } else if around_mean < (unexplained + TIE_SHARE * squared(errors)).min(OFFSET_LEAVES_SHARE * squared(errors)) {
        // Against a steady climb an early pull and a low aim leave the same holes. "Low" is true in both cases, so
        // a tie is reported as an offset.
        Fault::Offset(mean)
    } else if unexplained > UNEXPLAINED_SHARE * squared(errors) {
        if dot(mean, mean) * errors.len() as f64 > around_mean { Fault::Offset(mean) } else { Fault::Unsteady }
    } else if lag_harm > (gain - 1.0).powi(2) * squared(climb) {
        Fault::Late(lag_s)
    } else {
        Fault::Strength(gain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_early_pull_shows_against_a_climb_that_speeds_up() {
        let climb_at = |shot: u32| Angles::new(0.0, 0.05 * f64::from(shot * shot));
        let times_s: Vec<f64> = (0..20).map(|shot| 0.1 * f64::from(shot)).collect();
        let climb: Vec<Angles> = (0..20).map(climb_at).collect();
        let errors: Vec<Angles> = (0..20).map(|shot| climb_at(shot) - climb_at(shot + 1)).collect();
        assert_eq!(diagnose(&times_s, &climb, &errors), Fault::Late(-0.1));
    }
}
