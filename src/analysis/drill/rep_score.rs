//! The score of one rep, out of 100, and the one thing to do better.

use std::ops::Range;

use crate::{
    analysis::score::{GOOD_SCORE, Verdict},
    recording::Recording,
    sim::{
        Point, Shot, Zone,
        rep::{Rep, Task},
    },
    weapon::FireMode,
};

/// A hand may take this long from one figure to the next, at no cost.
const FREE_TRANSFER_S: f64 = 0.2;
/// A mean miss of less than this is not worth a word.
const SLIGHT_MISS_M: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RepScore {
    pub score: f64,
    /// Otherwise it is by control.
    pub is_by_hits: bool,
    pub advice: String,
}

impl RepScore {
    /// `None` if the recording is not of a rep. `verdict` is the recording's.
    pub fn of(recording: &Recording, verdict: &Verdict) -> Option<Self> {
        let (rep, first) = (&recording.header.start.rep.as_ref()?.rep, &verdict.shots.first()?.context);
        let due = rep.shots_of(&first.loadout) as usize;
        let (is_by_hits, (score, advice)) = match rep.task {
            Task::Hold if first.fire_mode != FireMode::Auto => (true, taps(verdict)),
            Task::Hold => (false, hold(verdict, due)),
            Task::Bursts(shots) => (false, bursts(verdict, shots.0.0 as usize..shots.1.0 as usize + 1, due)),
            Task::Drop(_) | Task::Track => (true, hits_in_time(verdict, rep, due)),
        };
        Some(Self { score: score.clamp(0.0, 100.0), is_by_hits, advice })
    }

    /// That of its rep, or else the control of its spray.
    pub fn or_control(recording: &Recording, verdict: &Verdict) -> Option<Self> {
        let by_control = || Some(Self { score: verdict.control?.score, is_by_hits: false, advice: verdict.advice() });
        Self::of(recording, verdict).or_else(by_control)
    }
}

fn taps(verdict: &Verdict) -> (f64, String) {
    let advice = "Single shots leave no recoil to control: work on where each one starts.";
    (100.0 * verdict.hits as f64 / verdict.pellets.max(1) as f64, advice.into())
}

/// A shot that was not fired scores nothing.
fn hold(verdict: &Verdict, due: usize) -> (f64, String) {
    let fired = verdict.shots.len();
    let score = verdict.control.map_or(0.0, |control| control.score) * fired as f64 / due as f64;
    let let_go = format!("You let go after {fired} of {due} shots: keep the trigger down.");
    (score, if fired < due { let_go } else { verdict.advice() })
}

/// Each burst scores its control, less the share of it that was too long, and the share of its pause that was left out.
fn bursts(verdict: &Verdict, lengths: Range<usize>, due: usize) -> (f64, String) {
    let (shots, longest) = (&verdict.shots, lengths.end - 1);
    let (mut points, mut counted, mut start) = (0.0, due, 0);
    let mut worst = (f64::MAX, String::new());
    for burst in shots.chunk_by(|_, next| !next.opens_run) {
        let (range, early_s) = (start..start + burst.len(), burst[0].in_rep.as_ref().map_or(0.0, |it| it.early_s));
        let paused_s = burst[0].context.time_s - shots[start.saturating_sub(1)].context.time_s;
        start = range.end;
        // The end of the rep has cut it short.
        if range.end == due && burst.len() < lengths.start && range.start > 0 {
            counted -= burst.len();
            break;
        }
        let control = verdict.control_over(range);
        let length_share =
            if burst.len() < lengths.start { 0.0 } else { (longest as f64 / burst.len() as f64).min(1.0) };
        let pause_share = if early_s > 0.0 { paused_s / (paused_s + early_s) } else { 1.0 };
        let control_share = control.map_or(0.0, |control| control.score / 100.0);
        let score = 100.0 * length_share * pause_share * control_share;
        points += score * burst.len() as f64;
        if score < worst.0 {
            let advice = if length_share <= pause_share.min(control_share) && length_share < 1.0 {
                format!("One burst was {} long: keep to {} to {longest} shots.", burst.len(), lengths.start)
            } else if pause_share < control_share {
                format!("You fired again after {paused_s:.2} s. This weapon settles in {:.2} s.", paused_s + early_s)
            } else {
                control.map_or(verdict.advice(), |control| control.advice())
            };
            worst = (score, advice);
        }
    }
    (points / counted as f64, worst.1)
}

fn struck(shot: &Shot) -> Option<usize> {
    shot.impacts().into_iter().find_map(|impact| Some(shot.lineup().strike(impact)?.figure))
}

/// The hits, against those that a perfect hand with the same luck would have had in the same time. A rep that ends with
/// a figure standing has taken the time of all its shots.
fn hits_in_time(verdict: &Verdict, rep: &Rep, due: usize) -> (f64, String) {
    let shots = &verdict.shots;
    let (first, last) = (&shots[0].context, &shots[shots.len() - 1].context);
    let hits: Vec<(f64, usize)> = shots.iter().filter_map(|shot| Some((shot.context.time_s, struck(shot)?))).collect();
    let would_hit = |(shot, hand): (&Shot, Point)| {
        let chest = Point::new(shot.lineup().mark.x_m, 0.0);
        shot.impacts().into_iter().flatten().any(|impact| Zone::of(Some(impact - hand - chest)) != Zone::Miss)
    };
    let hands = || shots.iter().zip(&verdict.misses).filter_map(|(shot, miss)| Some((shot, miss.as_ref()?.hand)));
    let perfect_share = hands().filter(|pair| would_hit(*pair)).count().max(1) as f64 / shots.len() as f64;

    let fallen = shots.iter().filter(|shot| shot.in_rep.as_ref().is_some_and(|it| it.drops_figure)).count();
    let (figures, interval_s) = (rep.figures_m.len(), first.loadout.interval_s);
    let took_shots = 1.0 + (last.time_s - first.time_s) / interval_s;
    let free_shots = fallen.min(figures - 1) as f64 * FREE_TRANSFER_S / interval_s;
    let shots_of_time = if fallen == figures { took_shots } else { took_shots.max(due as f64) };
    let score = 100.0 * hits.len() as f64 / (perfect_share * (shots_of_time - free_shots).max(1.0));

    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len().max(1) as f64;
    let high_m = mean(hands().map(|(_, hand)| hand.y_m).collect());
    let headings = shots.windows(2).map(|pair| (pair[1].lineup().mark.x_m - pair[0].lineup().mark.x_m).signum());
    let ahead_m = mean(hands().zip(headings).map(|((_, hand), heading)| hand.x_m * heading).collect());
    let transfer_s =
        mean(hits.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].0 - pair[0].0).collect());
    let advice = if score >= GOOD_SCORE {
        "Well held. What is left of the miss is luck.".into()
    } else if shots.len() < due && fallen < figures {
        "You let go too soon: it is all one spray.".into()
    } else if high_m.abs() > ahead_m.abs().max(2.0 * SLIGHT_MISS_M) {
        let (side, cure) = if high_m > 0.0 { ("high", "keep pulling down") } else { ("low", "pull down less") };
        format!("Your aim sat {:.1} m {side}: {cure} as you move.", high_m.abs())
    } else if transfer_s > FREE_TRANSFER_S + interval_s {
        format!("A transfer took {transfer_s:.2} s: move as soon as the figure falls.")
    } else if rep.strafe.is_some() && ahead_m.abs() > SLIGHT_MISS_M {
        format!(
            "You ran {:.1} m {} the figure: match its speed.",
            ahead_m.abs(),
            if ahead_m > 0.0 { "ahead of" } else { "behind" }
        )
    } else {
        "Right on average but uneven: make one smooth motion.".into()
    };
    (score, advice)
}
