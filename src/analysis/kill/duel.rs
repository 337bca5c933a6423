//! The kill as a simulated hand makes it, with its misses and reloads.

use std::ops::Range;

use super::{Opponent, Timetable};
use crate::{
    analysis::{
        Scenario,
        hits::{Trial, tally},
        volley::batches,
    },
    sim::{
        Zone,
        lanes::{InstructionSet, LaneJob, Lanes, Mask, VECTOR_LANES},
    },
    weapon::damage::HitDamage,
};

/// A run stops after this many magazines, and counts for the time that they took.
pub(crate) const MOST_MAGAZINES: u64 = 50;
/// A weapon does not kill where more than this share of the runs stop so.
const MOST_STOPPED_SHARE: f64 = 0.01;
/// Magazine `m` of run `r` has the draws of spray `r + m × this`. No simulation has so many runs.
const SPRAYS_BETWEEN_MAGAZINES: u64 = 1 << 40;

pub(crate) struct Duel<'a> {
    /// One magazine.
    trial: Trial<'a>,
    timetable: Timetable,
    hit: HitDamage,
    opponent: Opponent,
}

/// How many runs killed with each shot, counted on through the reloads.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Kills {
    pub runs: u64,
    /// It ends at the last shot that killed.
    pub at_shot: Vec<u64>,
}

/// The mean time of a kill, over every run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Expected {
    pub time_s: f64,
    /// Its standard error.
    pub error_s: f64,
}

/// The kills within the first magazine, or within so many shots.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct T100 {
    /// The share of runs that killed so soon. The times are over those alone, so they rank nothing.
    pub finished: f64,
    pub median_s: Option<f64>,
    pub mean_s: Option<f64>,
}

impl<'a> Duel<'a> {
    /// `compensation` is the share of the nominal path that the hand cancels. `None` if the weapon states no damage, or
    /// too little to kill before a run stops.
    pub fn new(scenario: &'a Scenario, compensation: f64, opponent: Opponent) -> Option<Self> {
        let (loadout, hit) = (&scenario.loadout, scenario.hit_damage()?);
        let pellets = MOST_MAGAZINES as f64 * f64::from(loadout.magazine) * f64::from(loadout.pellet_count());
        opponent.is_killed_by(pellets * hit.body.max(hit.head)).then(|| Self {
            trial: Trial::new(scenario, loadout.magazine, compensation),
            timetable: Timetable::new(loadout, scenario.cadence()),
            hit,
            opponent,
        })
    }

    pub fn count(&self, runs: Range<u64>) -> Kills {
        self.count_on(InstructionSet::chosen(), runs)
    }

    pub fn count_on(&self, instructions: InstructionSet, runs: Range<u64>) -> Kills {
        instructions.run(Fights { duel: self, runs })
    }

    pub fn count_in_parallel(&self, runs: u64, on_progress: &(impl Fn(u64) + Sync)) -> Kills {
        tally(runs, self.timetable.magazine, on_progress, |runs| self.count(runs), Kills::merge)
    }

    /// Adds the runs that come next, until they have fired about this many pellets.
    pub fn refine(&self, kills: &mut Kills, pellets: u64) {
        let until = self.pellets_fired(kills) + pellets;
        while let Some(left) = until.checked_sub(self.pellets_fired(kills)).filter(|left| *left > 0) {
            // Until some runs are fired, nobody knows what one costs.
            let runs = (left * kills.runs / self.pellets_fired(kills).max(1)).min(kills.runs);
            let runs = runs.max(1).next_multiple_of(VECTOR_LANES as u64);
            kills.merge(self.count(kills.runs + 1..kills.runs + runs + 1));
        }
    }

    /// How many runs ended at each shot, by its index: those that killed, and then those that stopped.
    fn endings(&self, kills: &Kills) -> impl Iterator<Item = (u64, u64)> + Clone {
        let last_shot = MOST_MAGAZINES * self.timetable.magazine - 1;
        let killed = (0..).zip(kills.at_shot.iter().copied());
        killed.chain([(last_shot, kills.stopped())]).filter(|(_, runs)| *runs > 0)
    }

    pub fn pellets_fired(&self, kills: &Kills) -> u64 {
        let pellets = self.trial.target.cloud.map_or(1, |(count, _)| count);
        u64::from(pellets) * self.endings(kills).map(|(index, runs)| (index + 1) * runs).sum::<u64>()
    }

    /// The time that all the runs took, together.
    pub fn total_s(&self, kills: &Kills) -> f64 {
        self.endings(kills).map(|(index, runs)| runs as f64 * self.timetable.time_s(index)).sum()
    }

    /// `None` if the weapon does not kill here.
    pub fn expected(&self, kills: &Kills) -> Option<Expected> {
        let time_s = self.total_s(kills) / kills.runs as f64;
        let square = |(index, runs): (u64, u64)| runs as f64 * (self.timetable.time_s(index) - time_s).powi(2);
        let error_s = self.endings(kills).map(square).sum::<f64>().sqrt() / kills.runs as f64;
        Kills::are_enough(kills.runs, kills.stopped()).then_some(Expected { time_s, error_s })
    }

    pub fn t100(&self, kills: &Kills, shots: u32) -> T100 {
        let by_time = || (0..shots.into()).map(|index| self.timetable.time_s(index)).zip(&kills.at_shot);
        let total: u64 = by_time().map(|(_, count)| count).sum();
        let ranked = |rank: u64| {
            let mut seen = 0;
            by_time().find_map(|(time_s, count)| {
                seen += count;
                (seen > rank).then_some(time_s)
            })
        };
        let total_s: f64 = by_time().map(|(time_s, &count)| count as f64 * time_s).sum();
        T100 {
            finished: total as f64 / kills.runs.max(1) as f64,
            median_s: ranked(total.saturating_sub(1) / 2).zip(ranked(total / 2)).map(|(low, high)| (low + high) / 2.0),
            mean_s: (total > 0).then(|| total_s / total as f64),
        }
    }
}

struct Fights<'a> {
    duel: &'a Duel<'a>,
    runs: Range<u64>,
}

impl LaneJob for Fights<'_> {
    type Output = Kills;

    #[inline(always)]
    fn run<L: Lanes>(self, zero: L) -> Kills {
        let Duel { trial: Trial { volley, target }, hit, opponent, .. } = self.duel;
        let (in_body, in_head) = (zero.splat(hit.body), zero.splat(hit.head));
        let mut kills = Kills { runs: self.runs.end - self.runs.start, at_shot: Vec::new() };
        'batches: for (first, mut fighting) in batches::<L>(self.runs) {
            let mut damage = zero;
            for magazine in 0..MOST_MAGAZINES {
                let mut shooter = volley.shooter::<L>(zero.count_from(first + magazine * SPRAYS_BETWEEN_MAGAZINES));
                let mut headshots = if opponent.head_share > 0.0 { Some(shooter.headshot_draws()) } else { None };
                for (index, cue) in (magazine as usize * volley.cues.len()..).zip(&volley.cues) {
                    let (shot, hand) = volley.fire(&mut shooter, cue);
                    target.strike(
                        &shot,
                        hand,
                        #[inline(always)]
                        |impact| {
                            let (body, mut head) = Zone::flags(impact);
                            if let Some(draws) = &mut headshots {
                                head = head | (body & draws.uniform().is_below(opponent.head_share));
                            }
                            damage = damage + L::select(head, in_head, L::select(body, in_body, zero));
                        },
                    );
                    let killed = damage.is_at_least(opponent.lethal_damage()).to_bitmask() & fighting;
                    if killed != 0 {
                        kills.add(index, killed.count_ones().into());
                        fighting &= !killed;
                        if fighting == 0 {
                            continue 'batches;
                        }
                    }
                }
            }
        }
        kills
    }
}

impl Kills {
    /// Whether a weapon counts as killing, when this many of its runs stopped without a kill.
    pub fn are_enough(runs: u64, stopped: u64) -> bool {
        runs > 0 && stopped as f64 <= MOST_STOPPED_SHARE * runs as f64
    }

    /// The runs that had not killed after [`MOST_MAGAZINES`].
    pub fn stopped(&self) -> u64 {
        self.runs - self.at_shot.iter().sum::<u64>()
    }

    #[inline]
    fn add(&mut self, index: usize, count: u64) {
        if self.at_shot.len() <= index {
            self.at_shot.resize(index + 1, 0);
        }
        self.at_shot[index] += count;
    }

    pub fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        for (index, count) in other.at_shot.into_iter().enumerate().rev() {
            self.add(index, count);
        }
    }
}
