//! A gun in someone's hands.
//!
//! Its state changes only at an input or at an event that falls due, each at its own exact time, and everything
//! between is worked out from the last of those. So how time is cut into ticks changes no result.

mod ahead;
mod handling;
mod in_rep;
mod saved;

use std::sync::{Arc, OnceLock};

pub use saved::SavedGun;
use serde::{Deserialize, Serialize};

use super::{
    Angles, Cadence, Conditions, Event, Eye, INSTANT_S, LONG_AGO_S, Rules, Scales, Shot, ShotContext, SprayRng,
    SprayState,
    body::{Feet, Hand},
    count::Count,
    recovery::KickSum,
    rep::LiveRep,
    trigger::Trigger,
};
use crate::weapon::{FireMode, Loadout, Stance, loadout::Recovery, looks::ease};

/// A [`SavedGun`] holds one of these with a hash in place of the loadout, so a change of fields changes its format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gun<L = Arc<Loadout>> {
    pub(super) loadout: L,
    /// Worked out when the gun is first saved with this loadout.
    #[serde(skip)]
    loadout_hash: OnceLock<u64>,
    /// As chosen. Walking counts as moving too, and the weapon may lack prone or sights: see [`Self::conditions`].
    #[serde(with = "saved::EveryCondition")]
    pub(super) chosen: Conditions,
    scales: Scales,
    pub(super) seed: u64,
    pub(super) now_s: f64,
    pub(super) hand: Hand,
    pub(super) feet: Feet,
    pub(super) trigger: Trigger,
    pub(super) spray_state: SprayState,
    pub(super) ammo: u32,
    /// The rounds from which reloads take, unless there is no end to them.
    reserve: Option<u32>,
    pub(super) fire_mode: usize,
    /// How many sprays have begun.
    pub(super) sprays: u64,
    /// The number of the spray whose draws the next spray takes in place of its own.
    pub(super) borrowed_draws: Option<u64>,
    /// Every draw is at its mean.
    pub(super) at_mean: bool,
    /// A game's gun has none: see [`Self::without_wall`].
    has_wall: bool,
    reload_ends_s: Option<f64>,
    last_shot_s: f64,
    /// The kick before the last shot, from which the view rises.
    rise_from: Angles,
    /// This spray's kick sum as it would be with every draw at its mean, and what the last shot would have carried.
    nominal: (KickSum, Angles),
    /// The view at shot 1 of the last spray, as an angle from the bullseye.
    spray_origin: Angles,
    /// The hand when the spray began, or at the last credit.
    credit_from: Angles,
    /// When recovery starts, at which moment [`Self::credit`] is due.
    credit_due_s: Option<f64>,
    /// Only the range has drills, and it never saves a gun.
    #[serde(skip)]
    pub(super) rep: Option<Box<LiveRep>>,
}

/// What a gun looks like at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub eye: Eye,
    pub hand: Angles,
    pub kick: Angles,
    /// Where a shot without spread would go.
    pub aim: Angles,
    /// Where the crosshair points, before shake and sway.
    pub view: Angles,
    /// The cone of the next shot.
    pub spread_deg: f64,
    /// How far a reload has come, from 0 to 1.
    pub reload: Option<f64>,
}

impl Gun {
    /// Loaded, at rest and aimed at the bullseye.
    pub fn new(loadout: Arc<Loadout>, conditions: Conditions, distance_m: f64, seed: u64) -> Self {
        let feet = Feet { x_m: 0.0, distance_m, velocity_m_s: (0.0, 0.0), since_s: 0.0 };
        let eye = feet.eye(loadout.nearest_stance(conditions.stance), 0.0);
        Self {
            ammo: loadout.magazine,
            reserve: None,
            loadout,
            loadout_hash: OnceLock::new(),
            chosen: conditions,
            scales: Scales::default(),
            seed,
            now_s: 0.0,
            hand: Hand::pointing(eye.bullseye()),
            feet,
            trigger: Trigger::IDLE,
            spray_state: SprayState::new(SprayRng::mean()),
            fire_mode: 0,
            sprays: 0,
            borrowed_draws: None,
            at_mean: false,
            has_wall: true,
            reload_ends_s: None,
            last_shot_s: LONG_AGO_S,
            rise_from: Angles::ZERO,
            nominal: (KickSum::ZERO, Angles::ZERO),
            spray_origin: Angles::ZERO,
            credit_from: Angles::ZERO,
            credit_due_s: None,
            rep: None,
        }
    }

    /// For a game: standing, aimed and pointing straight ahead. Its eye stays where it is in every stance.
    pub fn without_wall(loadout: Arc<Loadout>, seed: u64) -> Self {
        Self { has_wall: false, ..Self::new(loadout, Conditions::default(), 1.0, seed) }
    }

    /// The same gun with every draw at its mean.
    pub fn at_mean_draws(self) -> Self {
        Self { at_mean: true, ..self }
    }

    pub fn loadout(&self) -> &Arc<Loadout> {
        &self.loadout
    }

    pub fn conditions(&self) -> Conditions {
        let moving = self.chosen.moving || self.feet.is_walking();
        Conditions { moving, ..self.chosen }.allowed_by(&self.loadout.build.weapon.file)
    }

    /// The conditions that were asked for, whether or not the weapon allows them.
    pub fn chosen(&self) -> Conditions {
        self.chosen
    }

    pub fn scales(&self) -> Scales {
        self.scales
    }

    fn eye_at(&self, time_s: f64) -> Eye {
        let stance = if self.has_wall { self.loadout.nearest_stance(self.chosen.stance) } else { Stance::Stand };
        self.feet.eye(stance, time_s)
    }

    /// Where the shooter's eye is now.
    pub fn eye(&self) -> Eye {
        self.eye_at(self.now_s)
    }

    pub fn now_s(&self) -> f64 {
        self.now_s
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn ammo(&self) -> u32 {
        self.ammo
    }

    pub fn reserve(&self) -> Option<u32> {
        self.reserve
    }

    pub fn sprays(&self) -> u64 {
        self.sprays
    }

    pub fn last_shot_s(&self) -> f64 {
        self.last_shot_s
    }

    /// The earliest time of the next shot.
    pub fn next_shot_s(&self) -> f64 {
        self.trigger.due_s(self.loadout.interval_s).unwrap_or(self.now_s.max(self.trigger.ready_s))
    }

    /// The fastest fire that the selected mode allows.
    pub fn cadence(&self) -> Cadence {
        Cadence::in_mode(&self.loadout, self.fire_mode())
    }

    pub fn fire_mode(&self) -> FireMode {
        self.loadout.fire_modes[self.fire_mode]
    }

    pub fn is_trigger_held(&self) -> bool {
        self.trigger.held
    }

    pub fn is_firing(&self) -> bool {
        self.trigger.run.is_some()
    }

    /// Whether the view comes back down by itself.
    pub fn recovers(&self) -> bool {
        self.rules().recovery.returns()
    }

    pub(super) fn rules(&self) -> Rules<'_> {
        Rules::new(&self.loadout, self.conditions()).scaled_by(self.scales)
    }

    /// Whether a shot now would carry on the count of the last spray.
    pub fn is_mid_spray(&self, time_s: f64) -> bool {
        let pressed_s = match self.trigger.run {
            Some(run) if run.fired > 0 => return self.spray_state.count.shots > 0,
            Some(run) => run.pressed_s,
            None => self.trigger.counts_as_s(time_s),
        };
        self.spray_state.count.lasts_to(&self.loadout, pressed_s)
    }

    /// In the middle of a spray: when it ends, unless another shot comes.
    pub fn spray_ends_s(&self) -> Option<f64> {
        self.is_mid_spray(self.now_s).then(|| self.spray_state.count.ends_s(&self.loadout))
    }

    pub fn pose(&self, time_s: f64) -> Pose {
        let rules = self.rules();
        let recoil = &self.loadout.recoil;
        let hand = self.hand.at(time_s);
        let kick = self.spray_state.run.kick.read(&rules, time_s);
        let since_shot_s = time_s - self.last_shot_s;
        // The view eases up to a new kick over `rise_s`, unless a spring or a punch already makes it rise smoothly.
        let rising = since_shot_s < recoil.rise_s && !rules.recovery.takes_velocity();
        let shown =
            if rising { self.rise_from + (kick - self.rise_from) * ease(since_shot_s / recoil.rise_s) } else { kick };
        let radius_deg = rules.base_deg + self.spray_state.bloom.carried_to(&rules, time_s).excess_deg();
        let place = if self.is_mid_spray(time_s) { self.spray_state.count.place_at(&self.loadout, time_s) } else { 1 };
        Pose {
            eye: self.eye_at(time_s),
            hand,
            kick,
            aim: (hand + kick).stopped(),
            view: (hand + shown * recoil.camera_follow).stopped(),
            spread_deg: rules.spread_of_shot(place, radius_deg),
            reload: self.reload_ends_s.map(|end_s| 1.0 - (end_s - time_s) / self.loadout.reload_s.max(INSTANT_S)),
        }
    }

    /// Fires every shot that falls due up to `to_s`.
    pub fn advance(&mut self, to_s: f64, on_event: &mut impl FnMut(Event)) {
        loop {
            let shot_s = self.trigger.due_s(self.loadout.interval_s).filter(|due_s| *due_s <= to_s + INSTANT_S);
            // A shot due at the instant that recovery starts comes first.
            if let Some(credit_s) = self.credit_due_s
                && credit_s + INSTANT_S < shot_s.unwrap_or(to_s)
            {
                self.credit_due_s = None;
                self.credit(credit_s);
            }
            let Some(shot_s) = shot_s else { break };
            self.fire(shot_s, on_event);
        }
        if let Some(end_s) = self.reload_ends_s.take_if(|end_s| *end_s <= to_s + INSTANT_S) {
            let rounds = (self.loadout.magazine - self.ammo).min(self.reserve.unwrap_or(u32::MAX));
            self.ammo += rounds;
            self.reserve = self.reserve.map(|reserve| reserve - rounds);
            on_event(Event::ReloadEnded(end_s));
        }
        self.now_s = self.now_s.max(to_s);
    }

    fn context_at(&self, time_s: f64) -> ShotContext {
        ShotContext {
            time_s,
            loadout: self.loadout.clone(),
            fire_mode: self.fire_mode(),
            conditions: self.conditions(),
            eye: self.eye_at(time_s),
            hand: self.hand.at(time_s),
        }
    }

    fn fire(&mut self, time_s: f64, on_event: &mut impl FnMut(Event)) {
        self.now_s = self.now_s.max(time_s);
        self.hand.stop_gliding(time_s);
        if !self.is_mid_spray(time_s) {
            on_event(Event::SprayBegan(Box::new(self.clone())));
            self.begin_spray(time_s);
        } else if self.resumes_another_pattern(time_s) {
            on_event(Event::SprayResumed(Box::new(self.clone())));
        }
        let rules = Rules::new(&self.loadout, self.conditions()).scaled_by(self.scales);
        let beat = self.spray_state.beat(&rules, time_s);
        let discharge = self.spray_state.run.fire(&rules, &beat);
        self.nominal.1 = self.nominal.0.add(&rules, time_s, rules.nominal_kick(&beat));
        let credited = self.loadout.recoil.credit && rules.recovery.returns();
        self.credit_due_s = credited.then_some(self.spray_state.run.kick.from_s);
        self.last_shot_s = time_s;
        self.rise_from = discharge.carried;
        self.ammo -= 1;

        let opens_run = self.trigger.run.is_some_and(|run| run.fired == 0);
        let spray_ends_s = self.spray_state.count.ends_s(&self.loadout);
        let context = self.context_at(time_s);
        let mut shot = Shot { context, spray: self.sprays, opens_run, spray_ends_s, discharge, in_rep: None };
        shot.in_rep = self.count_in_rep(&shot);
        on_event(Event::Shot(shot));
        self.trigger.fired(time_s, &self.loadout, self.fire_mode());
        if self.shots_left() == 0 {
            if self.trigger.has_waiting_press() {
                on_event(Event::Refused(self.context_at(time_s)));
            }
            self.trigger.cancel();
        }
    }

    /// Whether a shot in the middle of a spray comes late, from a weapon whose pattern is made to depend on that.
    fn resumes_another_pattern(&self, time_s: f64) -> bool {
        let recoil = &self.loadout.recoil;
        let minds_pauses = recoil.count_tenfold_s.is_some()
            || matches!(recoil.recovery, Recovery::Punch(_))
            || !self.cadence().is_unbroken();
        minds_pauses && time_s > self.trigger.ready_s + INSTANT_S
    }

    fn begin_spray(&mut self, time_s: f64) {
        if !self.recovers() {
            self.hand_takes_over(time_s);
        }
        self.sprays += 1;
        let spray = self.borrowed_draws.take().unwrap_or(self.sprays);
        self.spray_state.run.rng = if self.at_mean { SprayRng::mean() } else { SprayRng::seeded(self.seed, spray) };
        self.spray_state.count = Count::ZERO;
        self.nominal = (KickSum::ZERO, Angles::ZERO);
        let pose = self.pose(time_s);
        self.spray_origin = pose.view - pose.eye.bullseye();
        self.credit_from = pose.hand;
    }

    fn end_spray(&mut self) {
        self.trigger.cancel();
        self.spray_state.count = Count::ZERO;
    }

    /// Moves the part of the kick that the view shows into the hand, so that the view does not jump.
    fn hand_takes_over(&mut self, time_s: f64) {
        let hand = self.hand.at(time_s);
        let kick = self.spray_state.run.kick.read(&self.rules(), time_s);
        if kick != Angles::ZERO {
            self.hand.base += (hand + kick * self.loadout.recoil.camera_follow).stopped() - hand;
        }
        self.forget_kick();
    }

    fn forget_kick(&mut self) {
        self.spray_state.run.kick = KickSum::ZERO;
        self.rise_from = Angles::ZERO;
        self.credit_due_s = None;
    }

    /// Takes what the hand has already pulled back off the kick, so that recovery does not carry the view below its
    /// start. The same angle goes into the hand, so the aim does not move.
    fn credit(&mut self, time_s: f64) {
        let motion = (self.hand.at(time_s) - self.credit_from).wrapped();
        let kick = self.spray_state.run.kick.at;
        let countered = |motion: f64, kick: f64| (-motion).clamp(kick.min(0.0), kick.max(0.0));
        let credit = Angles::new(countered(motion.yaw_deg, kick.yaw_deg), countered(motion.pitch_deg, kick.pitch_deg));
        self.spray_state.run.kick.at = kick - credit;
        self.rise_from = self.rise_from - credit;
        self.hand.base += credit;
        self.credit_from = self.hand.at(time_s);
    }
}
