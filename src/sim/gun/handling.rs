//! What each input does to a gun.

use std::sync::{Arc, OnceLock};

use super::Gun;
use crate::{
    sim::{
        Angles, Event, Eye, GameInput, Input, PITCH_STOP_DEG, Projection, Rules,
        body::{Feet, Hand},
        cone::Bloom,
        recovery::KickSum,
    },
    store::Bounded,
    weapon::{Loadout, Stance, units::Multiplier},
};

impl Gun {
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
            Input::NoArmour(no_armour) => self.chosen.no_armour = no_armour,
            Input::Layers(layers) => self.change(|gun| gun.chosen.layers = layers),
            Input::Walk(right, forward) => {
                self.change(|gun| gun.feet = Feet { velocity_m_s: (right, forward), ..gun.feet.carried_to(now_s) });
            }
            Input::Distance(distance) => {
                let before = self.pose(now_s).eye.bullseye();
                self.feet = Feet { x_m: 0.0, distance_m: distance.0, since_s: now_s, ..self.feet };
                self.shift_hand(self.pose(now_s).eye.bullseye() - before);
            }
            Input::Reload | Input::NextFireMode if self.rep.is_some() => {}
            Input::Reload if self.ammo == self.loadout.magazine || self.reload_ends_s.is_some() => {}
            Input::Reload if self.reserve == Some(0) => {}
            Input::Reload => {
                self.end_spray();
                self.reload_ends_s = Some(now_s + self.loadout.reload_s);
                on_event(Event::ReloadBegan);
            }
            Input::NextFireMode => self.fire_mode = (self.fire_mode + 1) % self.loadout.fire_modes.len(),
            Input::Loadout(ref loadout) => {
                self.change_loadout(loadout, on_event);
                self.select_mode_for_rep();
            }
            Input::Rep(ref rep, seed) => self.begin_rep(rep, seed, on_event),
            Input::Ready(x_m, aim) => {
                self.feet = Feet { x_m, ..self.feet.carried_to(now_s) };
                self.start_afresh(aim.stopped(), on_event);
            }
            Input::Clear => {
                self.start_afresh(self.pose(now_s).eye.bullseye(), on_event);
                on_event(Event::Cleared);
            }
            Input::DrawsOf(spray) => self.borrowed_draws = Some(spray),
            Input::Game(input) => self.obey_game(input, on_event),
        }
        self.advance(now_s, on_event);
    }

    fn obey_game(&mut self, input: GameInput, on_event: &mut impl FnMut(Event)) {
        match input {
            GameInput::Ammo(rounds) => {
                self.ammo = rounds.min(self.loadout.magazine);
                if self.ammo == 0 {
                    self.trigger.cancel();
                }
            }
            GameInput::Reserve(rounds) => self.reserve = rounds,
            GameInput::CancelReload => self.cancel_reload(on_event),
            GameInput::RecoilScale(scale) => self.scales.recoil = Multiplier::clamped(scale).0,
            GameInput::SpreadScale(scale) => self.scales.spread = Multiplier::clamped(scale).0,
            GameInput::Controller { turned, taken } => {
                self.shift_hand(taken * -1.0);
                // The hand has not moved, so the pull is counted by moving the point that it is measured from.
                self.credit_from = self.credit_from - turned;
            }
        }
    }

    fn cancel_reload(&mut self, on_event: &mut impl FnMut(Event)) {
        if self.reload_ends_s.take().is_some() {
            on_event(Event::ReloadCancelled);
        }
    }

    fn press(&mut self, on_event: &mut impl FnMut(Event)) {
        if self.trigger.held {
            return;
        }
        self.trigger.held = true;
        if self.ammo == 0 || self.reload_ends_s.is_some() || self.rep_is_over() {
            on_event(Event::Refused(self.context_at(self.now_s)));
        } else {
            self.trigger.press(self.now_s, self.fire_mode());
        }
    }

    pub(super) fn start_afresh(&mut self, aim: Angles, on_event: &mut impl FnMut(Event)) {
        self.rep = None;
        self.end_spray();
        self.forget_kick();
        self.hand = Hand::pointing(aim);
        self.spray_state.bloom = Bloom::NONE;
        self.ammo = self.loadout.magazine;
        self.cancel_reload(on_event);
    }

    /// Motion beyond the limit of pitch is dropped, so that the view answers at once when the mouse comes back.
    fn turn(&mut self, by: Angles, over_s: f64) {
        let pose = self.pose(self.now_s);
        let from_deg = (pose.hand + self.hand.remaining(self.now_s).0 + pose.kick).pitch_deg;
        let stop = |pitch_deg: f64| pitch_deg.clamp(-PITCH_STOP_DEG, PITCH_STOP_DEG);
        let unhindered = by.pitch_deg == 0.0 || from_deg.abs().max((from_deg + by.pitch_deg).abs()) <= PITCH_STOP_DEG;
        let pitch_deg = if unhindered { by.pitch_deg } else { stop(stop(from_deg) + by.pitch_deg) - from_deg };
        self.hand.turn(self.now_s, Angles::new(by.yaw_deg, pitch_deg), over_s);
    }

    /// A turn that the shooter did not make, so it does not count as pulling against the kick.
    fn shift_hand(&mut self, by: Angles) {
        self.hand.base += by;
        self.credit_from += by;
    }

    /// The eye moves, and the aim stays on the same point of the wall.
    fn change_stance(&mut self, stance: Stance) {
        if stance == self.chosen.stance {
            return;
        }
        let before = self.pose(self.now_s);
        self.change(|gun| gun.chosen.stance = stance);
        self.keep_aim_on_wall(before.eye, before.aim);
    }

    /// Turns the hand so that the eye's new height leaves the aim on the point of the wall where it was.
    fn keep_aim_on_wall(&mut self, old_eye: Eye, aim: Angles) {
        if let Some(point) = old_eye.project(Projection::Ray, aim).filter(|_| old_eye != self.eye()) {
            self.shift_hand(Angles::new(0.0, self.eye().toward(point).pitch_deg - aim.pitch_deg));
        }
    }

    fn change_loadout(&mut self, loadout: &Arc<Loadout>, on_event: &mut impl FnMut(Event)) {
        self.loadout_hash = OnceLock::new();
        let new_weapon = !loadout.build.weapon.is_stored_as(&self.loadout.build.weapon);
        if new_weapon || loadout.magazine != self.loadout.magazine {
            // Where rounds are counted, a swap makes none and loses none.
            let ammo = if self.reserve.is_some() { self.ammo.min(loadout.magazine) } else { loadout.magazine };
            self.reserve = self.reserve.map(|reserve| reserve.saturating_add(self.ammo - ammo));
            self.ammo = ammo;
            self.cancel_reload(on_event);
            self.end_spray();
        }
        // A run's shots are timed from its first, so it cannot go on at another rate.
        if loadout.interval_s != self.loadout.interval_s {
            self.trigger.cancel();
        }
        if new_weapon {
            self.hand_takes_over(self.now_s);
            let edited = loadout.build.weapon.id == self.loadout.build.weapon.id;
            self.fire_mode =
                loadout.fire_modes.iter().position(|mode| edited && *mode == self.fire_mode()).unwrap_or(0);
            self.trigger.ready_s = self.last_shot_s + loadout.interval_s.min(self.loadout.interval_s);
            let old_eye = self.eye();
            self.loadout = loadout.clone();
            self.spray_state.bloom = Bloom::NONE;
            // The new weapon may allow a stance that the old one did not, or the other way round.
            self.keep_aim_on_wall(old_eye, self.pose(self.now_s).aim);
        } else {
            self.change(|gun| gun.loadout = loadout.clone());
        }
    }

    /// Changes the rules from now on. The cone and the kick are first brought up to now under the old ones.
    fn change(&mut self, edit: impl FnOnce(&mut Self)) {
        let old_loadout = self.loadout.clone();
        let old_conditions = self.conditions();
        edit(self);
        let old = Rules::new(&old_loadout, old_conditions);
        let new = Rules::new(&self.loadout, self.conditions());
        self.spray_state.bloom.rebase(&old, &new, self.now_s);
        if old.recovery != new.recovery {
            let at = self.spray_state.run.kick.read(&old, self.now_s);
            self.spray_state.run.kick = KickSum { at, velocity: Angles::ZERO, from_s: self.now_s };
            self.credit_due_s = None;
        }
    }
}
