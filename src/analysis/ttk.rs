//! Time to kill: the ideal, and T100 over simulated magazines.

use std::ops::Range;

use super::{
    Scenario,
    hits::{Trial, tally},
    volley::batches,
};
use crate::{
    sim::{
        Bursts, Cadence, Zone,
        lanes::{InstructionSet, LaneJob, Lanes, Mask},
    },
    weapon::{Loadout, damage::Damage},
};

/// Lets four shots of 25 kill 100, whatever rounding has done to the 25.
const TOLERANCE: f64 = 1e-9;
/// A weapon that would need this many shots counts as unable to kill.
const NEVER_KILLS_SHOTS: f64 = 1e15;

/// With every pellet in the body, and no pause but the weapon's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ideal {
    /// Of one whole shot.
    pub damage: f64,
    /// The shots and the seconds to kill, if the damage is above 0.
    pub kill: Option<(f64, f64)>,
}

impl Ideal {
    pub fn of(scenario: &Scenario, health: f64) -> Option<Self> {
        Self::with_headshots(&scenario.loadout, scenario.distance_m, health, 0.0)
    }

    /// The same, but each shot does the mean damage of hits of which this share are in the head.
    pub fn with_headshots(loadout: &Loadout, distance_m: f64, health: f64, head_share: f64) -> Option<Self> {
        let (curve, pellets) = (loadout.damage.as_ref()?, f64::from(loadout.pellet_count()));
        let damage = curve.at(distance_m) * curve.as_body_hits(pellets * (1.0 - head_share), pellets * head_share);
        let shots = Some((health / damage - TOLERANCE).ceil().max(1.0)).filter(|shots| *shots < NEVER_KILLS_SHOTS);
        let cadence = Cadence::new(loadout, None);
        Some(Self { damage, kill: shots.map(|shots| (shots, cadence.time_s(shots as u64 - 1))) })
    }
}

/// How the simulated shooter fires.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tactics {
    pub compensation: f64,
    /// Shots in a burst; `None` fires as the scenario says.
    pub burst: Option<u32>,
    /// From one burst's last shot to the next one's first.
    pub pause_s: f64,
    pub health: f64,
}

pub(crate) struct Duel<'a> {
    trial: Trial<'a>,
    damage: &'a Damage,
    /// How many hits in the body kill.
    needed: f64,
}

/// How many runs ended at each shot.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Kills {
    runs: u64,
    pub(super) at_shot: Vec<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct T100 {
    /// The share of runs that killed. The times are over those.
    pub finished: f64,
    pub median_s: Option<f64>,
    pub mean_s: Option<f64>,
}

impl<'a> Duel<'a> {
    /// `None` for a weapon without damage.
    pub fn new(scenario: &'a Scenario, shots: u32, tactics: Tactics) -> Option<Self> {
        let damage = scenario.loadout.damage.as_ref()?;
        let bursts = tactics.burst.map(|shots| Bursts { shots, pause_s: tactics.pause_s }).or(scenario.bursts);
        Some(Self {
            trial: Trial::at_cadence(scenario, Cadence::new(&scenario.loadout, bursts), shots, tactics.compensation),
            needed: (tactics.health / damage.at(scenario.distance_m) - TOLERANCE).max(f64::MIN_POSITIVE),
            damage,
        })
    }

    pub fn count(&self, runs: Range<u64>) -> Kills {
        self.count_on(InstructionSet::chosen(), runs)
    }

    pub(super) fn count_on(&self, instructions: InstructionSet, runs: Range<u64>) -> Kills {
        instructions.run(Fights { duel: self, runs })
    }

    pub fn count_in_parallel(&self, runs: u64, on_progress: &(impl Fn(u64) + Sync)) -> Kills {
        tally(runs, self.trial.volley.cues.len() as u64, on_progress, |runs| self.count(runs), Kills::merge)
    }

    /// The time of the last shot.
    pub fn duration_s(&self) -> f64 {
        self.trial.volley.cues.last().map_or(0.0, |cue| cue.shot.beat.time_s)
    }

    pub fn t100(&self, kills: &Kills) -> T100 {
        let total: u64 = kills.at_shot.iter().sum();
        let by_time = || kills.at_shot.iter().zip(self.trial.volley.cues.iter().map(|cue| cue.shot.beat.time_s));
        let ranked = |rank: u64| {
            let mut seen = 0;
            for (count, time_s) in by_time() {
                seen += count;
                if seen > rank {
                    return Some(time_s);
                }
            }
            None
        };
        T100 {
            finished: total as f64 / kills.runs.max(1) as f64,
            median_s: ranked(total.saturating_sub(1) / 2).zip(ranked(total / 2)).map(|(low, high)| (low + high) / 2.0),
            mean_s: (total > 0)
                .then(|| by_time().map(|(&count, time_s)| count as f64 * time_s).sum::<f64>() / total as f64),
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
        let Duel { trial: Trial { volley, target }, damage, needed } = self.duel;
        let (body_worth, head_worth) =
            (zero.splat(damage.as_body_hits(1.0, 0.0)), zero.splat(damage.as_body_hits(0.0, 1.0)));
        let mut kills = Kills { runs: self.runs.end - self.runs.start, at_shot: vec![0; volley.cues.len()] };
        for (first, mut fighting) in batches::<L>(self.runs) {
            let mut shooter = volley.shooter::<L>(zero.count_from(first));
            let mut hits = zero;
            for (cue, at_shot) in volley.cues.iter().zip(&mut kills.at_shot) {
                let (shot, hand) = volley.fire(&mut shooter, cue);
                target.strike(
                    &shot,
                    hand,
                    #[inline(always)]
                    |impact| {
                        let (body, head) = Zone::flags(impact);
                        hits = hits + L::select(body, body_worth, L::select(head, head_worth, zero));
                    },
                );
                let killed = hits.is_at_least(*needed).to_bitmask() & fighting;
                *at_shot += u64::from(killed.count_ones());
                fighting &= !killed;
                if fighting == 0 {
                    break;
                }
            }
        }
        kills
    }
}

impl Kills {
    pub fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        self.at_shot.resize(other.at_shot.len(), 0);
        for (sum, count) in self.at_shot.iter_mut().zip(other.at_shot) {
            *sum += count;
        }
    }
}
