//! A gun in someone's hands.
//!
//! Its state changes only at an input or at an event that falls due, each at its own exact time, and everything
//! between is read in closed form. So how time is cut into ticks changes no result.

use std::sync::Arc;

use super::{
    Action, Angles, Conditions, Event, Eye, INSTANT_S, Input, LONG_AGO_S, Luck, PITCH_STOP_DEG, Projection, Pull,
    Rules, Shot, Volley,
    body::{Feet, Hand},
    cone::Bloom,
    recovery::KickSum,
    trigger::Trigger,
};
use crate::weapon::{FireMode, Loadout, Stance, loadout::Recovery, looks::ease};

#[derive(Clone, Debug)]
pub(crate) struct Gun {
    pub(super) loadout: Arc<Loadout>,
    /// As chosen. Walking counts as moving too: see [`Self::conditions`].
    pub(super) chosen: Conditions,
    pub(super) seed: u64,
    pub(super) now_s: f64,
    pub(super) hand: Hand,
    pub(super) feet: Feet,
    pub(super) trigger: Trigger,
    pub(super) action: Action,
    pub(super) ammo: u32,
    pub(super) fire_mode: usize,
    /// How many sprays have begun.
    pub(super) sprays: u64,
    pub(super) borrowed_luck: Option<u64>,
    pub(super) at_mean: bool,
    reload_ends_s: Option<f64>,
    last_shot_s: f64,
    /// The kick before the last shot, from which the view rises.
    rise_from: Angles,
    /// The view at shot 1 of the last spray, as an angle from the bullseye.
    spray_origin: Angles,
    /// The hand when the spray began, or at the last credit.
    credit_from: Angles,
    credit_due_s: Option<f64>,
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
        Self {
            ammo: loadout.magazine,
            loadout,
            chosen: conditions,
            seed,
            now_s: 0.0,
            hand: Hand::pointing(feet.eye(conditions.stance, 0.0).bullseye()),
            feet,
            trigger: Trigger::IDLE,
            action: Action::new(Luck::mean()),
            fire_mode: 0,
            sprays: 0,
            borrowed_luck: None,
            at_mean: false,
            reload_ends_s: None,
            last_shot_s: LONG_AGO_S,
            rise_from: Angles::ZERO,
            spray_origin: Angles::ZERO,
            credit_from: Angles::ZERO,
            credit_due_s: None,
        }
    }

    /// The same gun with every draw at its mean.
    pub fn without_luck(self) -> Self {
        Self { at_mean: true, ..self }
    }

    pub fn loadout(&self) -> &Arc<Loadout> {
        &self.loadout
    }

    pub fn conditions(&self) -> Conditions {
        Conditions { moving: self.chosen.moving || self.feet.is_walking(), ..self.chosen }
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

    pub fn sprays(&self) -> u64 {
        self.sprays
    }

    pub fn last_shot_s(&self) -> f64 {
        self.last_shot_s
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
        self.rules().recovery != Recovery::None
    }

    pub(super) fn rules(&self) -> Rules<'_> {
        Rules::new(&self.loadout, self.conditions())
    }

    /// Whether a shot now would carry on the count of the last spray.
    pub fn is_mid_spray(&self, time_s: f64) -> bool {
        let pulled_s = match self.trigger.run {
            Some(run) if run.fired > 0 => return self.action.count > 0,
            Some(run) => run.pulled_s,
            None => time_s,
        };
        self.action.count > 0 && pulled_s + INSTANT_S < self.last_shot_s + self.loadout.recoil.reset_s
    }

    pub fn pose(&self, time_s: f64) -> Pose {
        let (rules, recoil) = (self.rules(), &self.loadout.recoil);
        let (hand, kick) = (self.hand.at(time_s), self.action.kick.read(&rules, time_s));
        let since_shot_s = time_s - self.last_shot_s;
        // A spring rises by itself.
        let rising = since_shot_s < recoil.rise_s && !matches!(rules.recovery, Recovery::Spring { .. });
        let shown =
            if rising { self.rise_from + (kick - self.rise_from) * ease(since_shot_s / recoil.rise_s) } else { kick };
        let radius_deg = rules.base_deg + self.action.bloom.carried_to(&rules, time_s).excess_deg();
        Pose {
            eye: self.feet.eye(self.chosen.stance, time_s),
            hand,
            kick,
            aim: (hand + kick).stopped(),
            view: (hand + shown * recoil.camera_follow).stopped(),
            spread_deg: rules.spread_of_shot(if self.is_mid_spray(time_s) { 2 } else { 1 }, radius_deg),
            reload: self.reload_ends_s.map(|end_s| 1.0 - (end_s - time_s) / self.loadout.reload_s.max(INSTANT_S)),
        }
    }

    /// The shots that holding the trigger from now would bring: the rest of this spray, or the next one.
    pub fn run_ahead(&self) -> Volley<'_> {
        let mut gun = self.clone();
        let start_s = self.trigger.due_s(self.loadout.interval_s).unwrap_or(self.now_s.max(self.trigger.ready_s));
        if !self.is_mid_spray(self.now_s) {
            gun.begin_spray(start_s);
        }
        Volley::resume(self.rules(), gun.action, gun.hand.at(self.now_s), start_s)
    }

    /// Fires every shot that falls due up to `to_s`.
    pub fn advance(&mut self, to_s: f64, on_event: &mut impl FnMut(Event)) {
        loop {
            let shot_s = self.trigger.due_s(self.loadout.interval_s).filter(|due_s| *due_s <= to_s + INSTANT_S);
            // A shot due at the instant that recovery starts comes first.
            if let Some(credit_s) = self.credit_due_s.take_if(|due_s| *due_s + INSTANT_S < shot_s.unwrap_or(to_s)) {
                self.credit(credit_s);
            }
            let Some(shot_s) = shot_s else { break };
            self.fire(shot_s, on_event);
        }
        if self.reload_ends_s.take_if(|end_s| *end_s <= to_s + INSTANT_S).is_some() {
            self.ammo = self.loadout.magazine;
        }
        self.now_s = self.now_s.max(to_s);
    }

    /// Advances to `time_s` and acts on the input there. Time never runs back: an earlier one counts as now.
    pub fn apply(&mut self, time_s: f64, input: &Input, on_event: &mut impl FnMut(Event)) {
        self.advance(time_s, on_event);
        let now_s = self.now_s;
        match *input {
            _ if !input.is_sane() => {}
            Input::Trigger(true) => self.press(on_event),
            Input::Trigger(false) => self.trigger.release(),
            Input::Turn(by, over) => self.turn(by, over.0),
            Input::GlideBack(over) => {
                let pose = self.pose(now_s);
                let resting = pose.hand + pose.kick * self.loadout.recoil.camera_follow;
                self.hand.glide(now_s, (pose.eye.bullseye() + self.spray_origin - resting).wrapped(), over.0);
            }
            Input::Stance(stance) => self.change_stance(stance),
            Input::Aimed(aimed) => self.change(|gun| gun.chosen.aimed = aimed),
            Input::Moving(moving) => self.change(|gun| gun.chosen.moving = moving),
            Input::Layers(layers) => self.change(|gun| gun.chosen.layers = layers),
            Input::Walk(right, forward) => {
                self.change(|gun| gun.feet = Feet { velocity_m_s: (right, forward), ..gun.feet.carried_to(now_s) });
            }
            Input::Distance(distance) => {
                let before = self.pose(now_s).eye.bullseye();
                self.feet = Feet { x_m: 0.0, distance_m: distance.0, since_s: now_s, ..self.feet };
                self.shift_hand(self.pose(now_s).eye.bullseye() - before);
            }
            Input::Reload if self.ammo == self.loadout.magazine || self.reload_ends_s.is_some() => {}
            Input::Reload => {
                self.end_spray();
                self.reload_ends_s = Some(now_s + self.loadout.reload_s);
                on_event(Event::ReloadBegan);
            }
            Input::NextFireMode => self.fire_mode = (self.fire_mode + 1) % self.loadout.fire_modes.len(),
            Input::Loadout(ref loadout) => self.change_loadout(loadout),
            Input::Ready(x_m, aim) => {
                self.feet = Feet { x_m, ..self.feet.carried_to(now_s) };
                self.start_afresh(aim.stopped());
            }
            Input::Clear => {
                self.start_afresh(self.pose(now_s).eye.bullseye());
                on_event(Event::Cleared);
            }
            Input::LuckOf(spray) => self.borrowed_luck = Some(spray),
        }
        self.advance(now_s, on_event);
    }

    fn press(&mut self, on_event: &mut impl FnMut(Event)) {
        if std::mem::replace(&mut self.trigger.held, true) {
            return;
        }
        if self.ammo == 0 || self.reload_ends_s.is_some() {
            on_event(Event::Refused(self.pull_at(self.now_s)));
        } else {
            self.trigger.pull(self.now_s, self.fire_mode());
        }
    }

    fn pull_at(&self, time_s: f64) -> Pull {
        Pull {
            time_s,
            loadout: self.loadout.clone(),
            fire_mode: self.fire_mode(),
            conditions: self.conditions(),
            eye: self.feet.eye(self.chosen.stance, time_s),
            hand: self.hand.at(time_s),
        }
    }

    fn fire(&mut self, time_s: f64, on_event: &mut impl FnMut(Event)) {
        self.now_s = self.now_s.max(time_s);
        self.hand.stop_gliding(time_s);
        if !self.is_mid_spray(time_s) {
            on_event(Event::SprayBegan(Box::new(self.clone())));
            self.begin_spray(time_s);
        }
        let rules = Rules::new(&self.loadout, self.conditions());
        let discharge = self.action.fire(&rules, time_s);
        let credited = self.loadout.recoil.credit && rules.recovery != Recovery::None;
        self.credit_due_s = credited.then_some(self.action.kick.from_s);
        (self.last_shot_s, self.rise_from) = (time_s, discharge.carried);
        self.ammo -= 1;

        let opens_run = self.trigger.run.is_some_and(|run| run.fired == 0);
        on_event(Event::Shot(Shot { pull: self.pull_at(time_s), spray: self.sprays, opens_run, discharge }));
        self.trigger.fired(time_s + self.loadout.interval_s, self.fire_mode());
        if self.ammo == 0 && self.trigger.cancel() {
            on_event(Event::Refused(self.pull_at(time_s)));
        }
    }

    fn begin_spray(&mut self, time_s: f64) {
        if !self.recovers() {
            self.hand_takes_over(time_s);
        }
        self.sprays += 1;
        let spray = self.borrowed_luck.take().unwrap_or(self.sprays);
        self.action.luck = if self.at_mean { Luck::mean() } else { Luck::seeded(self.seed, spray) };
        self.action.count = 0;
        let pose = self.pose(time_s);
        self.spray_origin = pose.view - pose.eye.bullseye();
        self.credit_from = pose.hand;
    }

    fn end_spray(&mut self) {
        self.trigger.cancel();
        self.action.count = 0;
    }

    /// Moves the part of the kick that the view shows into the hand, so that the view does not jump.
    fn hand_takes_over(&mut self, time_s: f64) {
        let (hand, kick) = (self.hand.at(time_s), self.action.kick.read(&self.rules(), time_s));
        if kick != Angles::ZERO {
            self.hand.base += (hand + kick * self.loadout.recoil.camera_follow).stopped() - hand;
        }
        self.forget_kick();
    }

    fn forget_kick(&mut self) {
        (self.action.kick, self.rise_from, self.credit_due_s) = (KickSum::ZERO, Angles::ZERO, None);
    }

    fn start_afresh(&mut self, aim: Angles) {
        self.end_spray();
        self.forget_kick();
        self.hand = Hand::pointing(aim);
        self.action.bloom = Bloom::NONE;
        (self.ammo, self.reload_ends_s) = (self.loadout.magazine, None);
    }

    /// What the hand has already pulled back, recovery need not.
    fn credit(&mut self, time_s: f64) {
        let (motion, kick) = ((self.hand.at(time_s) - self.credit_from).wrapped(), self.action.kick.at);
        let countered = |motion: f64, kick: f64| (-motion).clamp(kick.min(0.0), kick.max(0.0));
        let credit = Angles::new(countered(motion.yaw_deg, kick.yaw_deg), countered(motion.pitch_deg, kick.pitch_deg));
        self.action.kick.at = kick - credit;
        self.rise_from = self.rise_from - credit;
        self.hand.base += credit;
        self.credit_from = self.hand.at(time_s);
    }

    /// Motion against the stop is dropped, so that the view answers at once when the mouse comes back.
    fn turn(&mut self, by: Angles, over_s: f64) {
        let pose = self.pose(self.now_s);
        let from_deg = (pose.hand + self.hand.remaining(self.now_s).0 + pose.kick).pitch_deg;
        let stop = |pitch_deg: f64| pitch_deg.clamp(-PITCH_STOP_DEG, PITCH_STOP_DEG);
        let unhindered = by.pitch_deg == 0.0 || from_deg.abs().max((from_deg + by.pitch_deg).abs()) <= PITCH_STOP_DEG;
        let pitch_deg = if unhindered { by.pitch_deg } else { stop(stop(from_deg) + by.pitch_deg) - from_deg };
        self.hand.turn(self.now_s, Angles::new(by.yaw_deg, pitch_deg), over_s);
    }

    /// A turn that the shooter did not make, and that earns no credit.
    fn shift_hand(&mut self, by: Angles) {
        self.hand.base += by;
        self.credit_from += by;
    }

    /// A change of stance that leaves the aim's direction alone.
    pub fn take_stance(&mut self, stance: Stance) {
        self.change(|gun| gun.chosen.stance = stance);
    }

    /// The eye moves, and the aim stays on the same point of the wall.
    fn change_stance(&mut self, stance: Stance) {
        if stance == self.chosen.stance {
            return;
        }
        let before = self.pose(self.now_s);
        self.take_stance(stance);
        if let Some(point) = before.eye.project(Projection::Ray, before.aim) {
            let pitch_deg = self.feet.eye(stance, self.now_s).toward(point).pitch_deg;
            self.shift_hand(Angles::new(0.0, pitch_deg - before.aim.pitch_deg));
        }
    }

    fn change_loadout(&mut self, loadout: &Arc<Loadout>) {
        let new_weapon = loadout.kit.weapon != self.loadout.kit.weapon;
        if new_weapon || loadout.magazine != self.loadout.magazine {
            (self.ammo, self.reload_ends_s) = (loadout.magazine, None);
            self.end_spray();
        }
        if new_weapon {
            self.hand_takes_over(self.now_s);
            let edited = loadout.kit.weapon.id == self.loadout.kit.weapon.id;
            self.fire_mode =
                loadout.fire_modes.iter().position(|mode| edited && *mode == self.fire_mode()).unwrap_or(0);
            self.trigger.ready_s = self.last_shot_s + loadout.interval_s.min(self.loadout.interval_s);
            (self.loadout, self.action.bloom) = (loadout.clone(), Bloom::NONE);
        } else {
            self.change(|gun| gun.loadout = loadout.clone());
        }
    }

    /// Makes a change to the rules that holds from now on, and not for the time gone by.
    fn change(&mut self, edit: impl FnOnce(&mut Self)) {
        let (old_loadout, old_conditions) = (self.loadout.clone(), self.conditions());
        edit(self);
        let (old, new) = (Rules::new(&old_loadout, old_conditions), Rules::new(&self.loadout, self.conditions()));
        self.action.bloom.rebase(&old, &new, self.now_s);
        if old.recovery != new.recovery {
            let at = self.action.kick.read(&old, self.now_s);
            self.action.kick = KickSum { at, velocity: Angles::ZERO, from_s: self.now_s };
            self.credit_due_s = None;
        }
    }
}
