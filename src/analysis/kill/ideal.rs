//! The kill in which every pellet hits.

use super::{Opponent, Timetable};
use crate::{analysis::Scenario, sim::Cadence, weapon::damage::HitDamage};

/// A weapon that would need this many shots counts as unable to kill.
const NEVER_KILLS_SHOTS: f64 = 1e15;
/// Mixes of head and body are counted up to this many hits. A longer kill is timed at the mean damage, from which so
/// many hits hardly stray.
const MOST_MIXED_HITS: u32 = 2_000;
/// A chance below this is none.
const NO_CHANCE: f64 = 1e-12;

/// With no pause but the weapon's own, and the reloads that it needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ideal {
    /// With a share of headshots, both figures are means.
    pub shots: f64,
    pub time_s: f64,
}

impl Ideal {
    /// `None` if the weapon does no damage at this distance.
    pub fn of(scenario: &Scenario, opponent: Opponent) -> Option<Self> {
        let (hit, pellets) = (scenario.hit_damage()?, scenario.loadout.pellet_count());
        let timetable = Timetable::new(&scenario.loadout, Cadence::new(&scenario.loadout, None));
        let is_mixed = opponent.head_share > 0.0 && opponent.head_share < 1.0;
        if is_mixed && let Some(chances) = chances_by_hit(hit, opponent) {
            let mean = |figure: &dyn Fn(u64) -> f64| {
                (0..).zip(&chances).map(|(hit, chance)| chance * figure(hit / u64::from(pellets))).sum()
            };
            return Some(Self {
                shots: mean(&|index| (index + 1) as f64),
                time_s: mean(&|index| timetable.time_s(index)),
            });
        }
        let shot_damage = f64::from(pellets) * hit.of(1.0 - opponent.head_share, opponent.head_share);
        let shots = (opponent.lethal_damage() / shot_damage).ceil().max(1.0);
        (shots < NEVER_KILLS_SHOTS).then(|| Self { shots, time_s: timetable.time_s(shots as u64 - 1) })
    }
}

/// The chance that each hit in turn is the one that kills. `None` if that can take more than [`MOST_MIXED_HITS`].
fn chances_by_hit(hit: HitDamage, opponent: Opponent) -> Option<Vec<f64>> {
    // The chance to be alive after the hits so far, for each number of headshots among them.
    let mut alive = vec![1.0];
    let mut kills = Vec::new();
    for hits in 1..=MOST_MIXED_HITS {
        alive.push(0.0);
        let (mut killed, mut with_one_fewer) = (0.0, 0.0);
        for (heads, chance) in (0..).zip(&mut alive) {
            let reached = *chance * (1.0 - opponent.head_share) + with_one_fewer * opponent.head_share;
            with_one_fewer = *chance;
            let dies = opponent.is_killed_by(hit.of((hits - heads).into(), heads.into()));
            killed += if dies { reached } else { 0.0 };
            *chance = if dies { 0.0 } else { reached };
        }
        kills.push(killed);
        if alive.iter().sum::<f64>() < NO_CHANCE {
            return Some(kills);
        }
    }
    None
}
