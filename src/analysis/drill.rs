//! A drill: five magazines, and a verdict on them.

use std::mem::discriminant;

use super::score::{Control, Verdict};
use crate::weapon::units::Amount;

pub(crate) const MAGAZINES: usize = 5;
/// A change of fewer points than this is no change.
const SAME_WITHIN: f64 = 2.0;

/// The sum of some sprays. A magazine may be fired in one, or in many bursts and taps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub shots: usize,
    pub pellets: usize,
    pub hits: usize,
    /// The shots of those sprays that have a control score, and the sum of that score over them.
    scored_shots: usize,
    points: f64,
}

impl Tally {
    fn add(&mut self, spray: &Verdict) {
        let shots = spray.shots.len();
        self.shots += shots;
        self.pellets += spray.pellets;
        self.hits += spray.hits;
        if let Some(control) = spray.control {
            self.scored_shots += shots;
            self.points += control.score * shots as f64;
        }
    }

    /// Each spray counts by its shots. Single shots leave nothing to control, and have no score.
    pub fn control(&self) -> Option<f64> {
        (self.scored_shots > 0).then(|| self.points / self.scored_shots as f64)
    }

    pub fn hit_pct(&self) -> f64 {
        100.0 * self.hits as f64 / self.pellets.max(1) as f64
    }
}

/// What a drill is remembered by: the control score, or for single shots the percentage of hits.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Outcome {
    Control(Amount),
    HitPct(Amount),
}

impl Outcome {
    /// Better or worse than last time, in a sentence.
    pub fn against(self, last: Option<Self>) -> String {
        let (now, before) = match (self, last) {
            (Self::Control(now), Some(Self::Control(before))) | (Self::HitPct(now), Some(Self::HitPct(before))) => {
                (now.0.round(), before.0.round())
            }
            _ => return "Your first drill with this set-up: now you have a mark to beat.".into(),
        };
        match now - before {
            change if change >= SAME_WITHIN => format!("Better than last time: up {change} from {before}."),
            change if change <= -SAME_WITHIN => format!("Worse than last time: down {} from {before}.", -change),
            _ => format!("The same as last time, which was {before}."),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drill {
    /// Those that have ended.
    pub magazines: Vec<Tally>,
    pub total: Tally,
    in_hand: Tally,
    /// Each scored spray, with its advice.
    judged: Vec<(Control, String)>,
}

impl Drill {
    /// A magazine ends when it is empty, or when a spray opens another because it was reloaded early.
    pub fn add(&mut self, spray: &Verdict, opens_magazine: bool) {
        if opens_magazine && self.in_hand.shots > 0 {
            self.magazines.push(std::mem::take(&mut self.in_hand));
        }
        let Some(first) = spray.shots.first().filter(|_| !self.is_over()) else { return };
        self.total.add(spray);
        self.in_hand.add(spray);
        self.judged.extend(spray.control.map(|control| (control, spray.advice())));
        if self.in_hand.shots >= first.context.loadout.magazine as usize {
            self.magazines.push(std::mem::take(&mut self.in_hand));
        }
    }

    pub fn is_over(&self) -> bool {
        self.magazines.len() >= MAGAZINES
    }

    pub fn outcome(&self) -> Outcome {
        match self.total.control() {
            Some(score) => Outcome::Control(Amount(score)),
            None => Outcome::HitPct(Amount(self.total.hit_pct())),
        }
    }

    /// The advice for the worst spray with the kind of fault that came most often.
    pub fn to_work_on(&self) -> &str {
        let times = |control: &Control| {
            self.judged.iter().filter(|(other, _)| discriminant(&other.fault) == discriminant(&control.fault)).count()
        };
        let usual =
            self.judged.iter().max_by(|(a, _), (b, _)| times(a).cmp(&times(b)).then(b.score.total_cmp(&a.score)));
        usual.map_or("Single shots leave no recoil to control: work on where each one starts.", |(_, advice)| advice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drill_is_better_worse_or_the_same_only_against_one_of_its_own_kind() {
        let against = |now, before| Outcome::Control(Amount(now)).against(Some(Outcome::Control(Amount(before))));
        assert_eq!(against(71.2, 63.8), "Better than last time: up 7 from 64.");
        assert_eq!(against(50.0, 64.0), "Worse than last time: down 14 from 64.");
        assert_eq!(against(65.0, 64.0), "The same as last time, which was 64.");
        assert!(
            Outcome::Control(Amount(80.0)).against(Some(Outcome::HitPct(Amount(20.0)))).starts_with("Your first drill")
        );
    }
}
