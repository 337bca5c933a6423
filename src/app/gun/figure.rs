//! The figure that stands before the wall: it takes damage in the model's hit zones, falls, and stands again.
//!
//! It runs on the gun's clock and knows nothing but the shots and reloads, so a replay shows it as it was. In a drill
//! the gun's model has the figures, and this only keeps their hits.

use std::collections::VecDeque;

use crate::{
    analysis::kill::Opponent,
    sim::{Shot, Zone, pattern::Spot, rep::Strike},
    weapon::looks::ease,
};

/// From the kill: it falls, lies and rises, and only then takes damage again.
pub(crate) const FALL_S: f64 = 0.45;
const RISE_S: f64 = 0.35;
const DOWN_S: f64 = 1.8;
/// It heals once the shooter could have fired again for this long, and has not.
const HEAL_AFTER_S: f64 = 3.0;
const KEPT_HITS: usize = 8;

/// One shot's bullet or pellets in the hit zones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub time_s: f64,
    /// In the head, if any pellet was.
    pub strike: Strike,
    pub was_standing: bool,
    /// `None` while the figure is down, and for a weapon that states no damage.
    pub damage: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kill {
    pub time_s: f64,
    /// From the first shot of the spray that first hurt it, or of the magazines fired without a break before that.
    pub took_s: f64,
    pub shots: u32,
}

/// The shots at one life of the figure.
#[derive(Clone, Copy)]
struct Fight {
    /// The spray that is being fired. `None` after a reload, when the next one carries the fight on.
    spray: Option<u64>,
    began_s: f64,
    heals_s: f64,
    shots: u32,
    damage: f64,
}

#[derive(Default)]
pub(crate) struct Figure {
    /// The latest ones, oldest first.
    pub hits: VecDeque<Hit>,
    pub last_kill: Option<Kill>,
    fight: Option<Fight>,
}

impl Figure {
    fn since_kill_s(&self, now_s: f64) -> Option<f64> {
        self.last_kill.map(|kill| now_s - kill.time_s).filter(|since_s| *since_s < DOWN_S)
    }

    pub fn is_down(&self, now_s: f64) -> bool {
        self.since_kill_s(now_s).is_some()
    }

    /// From 0 upright to 1 on the ground.
    pub fn fallen_share(&self, now_s: f64) -> f64 {
        let share = |since_s: f64| (since_s / FALL_S).powi(2).min(ease((DOWN_S - since_s) / RISE_S));
        self.since_kill_s(now_s).map_or(0.0, share)
    }

    /// From 1 when it is unhurt to 0 when it is down.
    pub fn health_share(&self, now_s: f64) -> f64 {
        match self.fight.filter(|fight| now_s < fight.heals_s) {
            _ if self.is_down(now_s) => 0.0,
            Some(fight) => 1.0 - fight.damage / Opponent::USUAL.health,
            None => 1.0,
        }
    }

    /// A shooter who reloads has not stopped, so the damage stays.
    pub(super) fn wait_for_reload(&mut self, began_s: f64, ends_s: f64) {
        if let Some(fight) = self.fight.as_mut().filter(|fight| began_s < fight.heals_s) {
            *fight = Fight { spray: None, heals_s: ends_s + HEAL_AFTER_S, ..*fight };
        }
    }

    pub(super) fn take(&mut self, shot: &Shot, spots: &[Spot]) {
        let (context, time_s) = (&shot.context, shot.context.time_s);
        let strikes = spots.iter().filter_map(|spot| shot.lineup().strike(spot.wall));
        let in_zone = |zone| strikes.clone().filter(move |strike| strike.zone == zone);
        let (body, head) = (in_zone(Zone::Body).count() as u32, in_zone(Zone::Head).count() as u32);
        let was_standing = !self.is_down(time_s);
        let hit = context.conditions.hit_damage(&context.loadout, context.eye.distance_m);
        let damage = hit.filter(|_| was_standing && shot.in_rep.is_none()).map(|hit| hit.of(body.into(), head.into()));

        if let Some(strike) = in_zone(Zone::Head).chain(in_zone(Zone::Body)).next() {
            if self.hits.len() == KEPT_HITS {
                self.hits.pop_front();
            }
            self.hits.push_back(Hit { time_s, strike, was_standing, damage });
        }
        let Some(damage) = damage else { return };
        let only_missed = |fight: &Fight| fight.damage == 0.0 && fight.spray.is_some_and(|spray| spray != shot.spray);
        self.fight.take_if(|fight| time_s >= fight.heals_s || only_missed(fight));
        let fight =
            self.fight.get_or_insert(Fight { spray: None, began_s: time_s, heals_s: 0.0, shots: 0, damage: 0.0 });
        fight.spray = Some(shot.spray);
        fight.heals_s = time_s + context.loadout.interval_s + HEAL_AFTER_S;
        fight.shots += 1;
        fight.damage += damage;
        if Opponent::USUAL.is_killed_by(fight.damage) {
            self.last_kill = Some(Kill { time_s, took_s: time_s - fight.began_s, shots: fight.shots });
            self.fight = None;
        }
    }
}
