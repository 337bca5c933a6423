//! A gun between two sprays, in the form that a recording begins with.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Angles, Conditions, Gun, Input,
    body::{Feet, Hand},
    cone::Bloom,
    input::is_sane,
    recovery::KickSum,
    rep::LiveRep,
};
use crate::{
    store::{Bounded, Check},
    weapon::{
        Loadout,
        units::{Amount, Distance, Seconds},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Snapshot {
    pub time_s: f64,
    pub seed: u64,
    /// How many sprays came before.
    sprays: u64,
    #[serde(rename = "luck_of")]
    draws_of: Option<u64>,
    pub conditions: Conditions,
    x_m: f64,
    pub distance_m: Distance,
    walk_m_s: (f64, f64),
    hand_deg: Angles,
    /// What is left of the last spray.
    kick_deg: Angles,
    kick_deg_per_s: Angles,
    spread_growth_deg: Amount,
    spread_slack_deg: Amount,
    ammo: u32,
    fire_mode: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rep: Option<Box<LiveRep>>,
    pub loadout: Arc<Loadout>,
}

impl Check for Snapshot {
    fn check(&self) -> Result<(), String> {
        let angles = [self.hand_deg, self.kick_deg, self.kick_deg_per_s].map(Angles::length);
        let sane =
            is_sane(&angles) && is_sane(&[self.time_s, self.x_m, self.walk_m_s.0, self.walk_m_s.1, self.sprays as f64]);
        let sane = sane && self.rep.as_ref().is_none_or(|live| is_sane(&[live.began_s]));
        if sane { Ok(()) } else { Err("a number here is not finite, or is above a billion".into()) }
    }
}

impl Gun {
    pub fn snapshot(&self) -> Snapshot {
        let rules = self.rules();
        let now_s = self.now_s;
        let feet = self.feet.carried_to(now_s);
        let kick = self.spray_state.run.kick.carried_to(rules.recovery, now_s);
        let bloom = self.spray_state.bloom.carried_to(&rules, now_s);
        Snapshot {
            time_s: now_s,
            seed: self.seed,
            sprays: self.sprays,
            draws_of: self.borrowed_draws,
            conditions: self.chosen,
            x_m: feet.x_m,
            distance_m: Distance(feet.distance_m),
            walk_m_s: feet.velocity_m_s,
            hand_deg: self.hand.at(now_s),
            kick_deg: kick.at,
            kick_deg_per_s: kick.velocity,
            spread_growth_deg: Amount::clamped(bloom.growth_deg),
            spread_slack_deg: Amount::clamped(bloom.slack_deg),
            ammo: self.ammo,
            fire_mode: self.fire_mode,
            rep: self.rep.clone(),
            loadout: self.loadout.clone(),
        }
    }

    /// For a gun about to fire shot 1: the inputs that set its restored snapshot going in the same way.
    pub fn inputs_in_progress(&self) -> Vec<Input> {
        let (by, over_s) = self.hand.remaining(self.now_s);
        let turn = (by != Angles::ZERO).then_some(Input::Turn(by, Seconds(over_s)));
        let release = (!self.trigger.held).then_some(Input::Trigger(false));
        turn.into_iter().chain([Input::Trigger(true)]).chain(release).collect()
    }
}

impl Snapshot {
    pub fn restore(&self) -> Gun {
        let now_s = self.time_s;
        let mut gun = Gun::new(self.loadout.clone(), self.conditions, self.distance_m.0, self.seed);
        gun.now_s = now_s;
        gun.sprays = self.sprays;
        gun.borrowed_draws = self.draws_of;
        gun.rep.clone_from(&self.rep);
        gun.feet = Feet { x_m: self.x_m, distance_m: self.distance_m.0, velocity_m_s: self.walk_m_s, since_s: now_s };
        gun.hand = Hand::pointing(self.hand_deg);
        gun.spray_state.run.kick = KickSum { at: self.kick_deg, velocity: self.kick_deg_per_s, from_s: now_s };
        let growth_deg = self.spread_growth_deg.0;
        let slack_deg = self.spread_slack_deg.0;
        gun.spray_state.bloom = Bloom { growth_deg, slack_deg, since_s: now_s, ..Bloom::NONE };
        gun.ammo = self.ammo.min(self.loadout.magazine);
        gun.fire_mode = self.fire_mode % self.loadout.fire_modes.len();
        gun
    }

    /// With the cone's slack as in `original`. Changing to a tighter set-up adds slack, which a gun that had always
    /// had that set-up would not have.
    pub fn with_slack_of(self, original: &Self) -> Self {
        Self { spread_slack_deg: original.spread_slack_deg, ..self }
    }
}
