//! What the crate offers to other programs. It may never change, so it is a thin wrapper around `sim`.

use std::sync::Arc;

use crate::{
    sim::{self, Angles, Event, Eye, GameInput, Input, Point, Projection, SavedGun, Target},
    store::{Bounded, ron},
    weapon::{Build, Catalogue, Loadout, Named, Stance, catalogue, units::Seconds},
};

/// Why a weapon could not be loaded, or a saved gun put back. For a bad file it names the line, the field and what would
/// be right.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

/// A weapon with its attachments. Clones share one copy.
#[derive(Clone, Debug)]
pub struct Weapon(Arc<Loadout>);

impl Weapon {
    /// Loads a built-in weapon by its id or a weapon file by its path, then any attachments in the same way, joined
    /// by `+`: `"akm+compensator"`, `"weapons/mine.ron"`. The user's own folder is not searched.
    pub fn load(loadout: &str) -> Result<Self, Error> {
        let build = Catalogue::of(catalogue::built_in()).build(loadout).map_err(|error| Error(error.to_string()))?;
        Ok(Self(Arc::new(build.into())))
    }

    /// Reads the text of a weapon file.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        let file = ron::parse(text.trim_start_matches('\u{feff}'), "weapon".as_ref());
        Ok(Self(Arc::new(Build::new(Named::new("weapon", file.map_err(|error| Error(error.to_string()))?)).into())))
    }

    /// The `name` in its file.
    pub fn name(&self) -> &str {
        &self.0.build.weapon.file.name
    }
}

/// A weapon in someone's hands. It starts at time 0: loaded, standing, aimed and pointing straight ahead.
///
/// Times are seconds on any clock of yours. Time never runs back: an earlier one, or one that is not finite, counts
/// as the latest that the gun has seen.
#[derive(Clone, Debug)]
pub struct Gun {
    gun: sim::Gun,
    fired: Vec<Shot>,
}

impl Gun {
    /// The seed fixes every random draw, on every platform.
    pub fn new(weapon: &Weapon, seed: u64) -> Self {
        Self { gun: sim::Gun::without_wall(weapon.0.clone(), seed), fired: Vec::new() }
    }

    /// The gun as it is now, to keep or to send.
    pub fn save(&self) -> SavedGun {
        self.gun.save()
    }

    /// Puts the gun back as it was saved, with its clock and its seed. Shots that [`advance`](Self::advance) has not
    /// yet returned are dropped.
    ///
    /// # Errors
    ///
    /// If it was saved with another weapon or other attachments, or their files have changed. Nothing changes then.
    pub fn restore(&mut self, saved: &SavedGun) -> Result<(), Error> {
        self.gun.restore(saved).map_err(Error)?;
        self.fired.clear();
        Ok(())
    }

    fn apply(&mut self, time_s: f64, input: Option<Input>) {
        let time_s = if time_s.is_finite() { time_s } else { 0.0 };
        let mut collect = |event| {
            if let Event::Shot(shot) = event {
                self.fired.push(Shot(shot));
            }
        };
        match input {
            Some(input) => self.gun.apply(time_s, &input, &mut collect),
            None => self.gun.advance(time_s, &mut collect),
        }
    }

    /// Pulls or releases the trigger.
    pub fn set_trigger(&mut self, time_s: f64, held: bool) {
        self.apply(time_s, Some(Input::Trigger(held)));
    }

    /// Turns the hand by this much, evenly from `time_s` over the next `over_s` seconds.
    pub fn turn(&mut self, time_s: f64, by: Angles, over_s: f64) {
        self.apply(time_s, Some(Input::Turn(by, Seconds::clamped(over_s))));
    }

    /// Changes the stance, which scales recoil and spread. The aim stays as it is.
    pub fn set_stance(&mut self, time_s: f64, stance: Stance) {
        self.apply(time_s, Some(Input::Stance(stance)));
    }

    /// Raises the sights, or lowers them to the hip.
    pub fn set_aimed(&mut self, time_s: f64, aimed: bool) {
        self.apply(time_s, Some(Input::Aimed(aimed)));
    }

    /// Says whether the shooter is moving, which widens the spread.
    pub fn set_moving(&mut self, time_s: f64, moving: bool) {
        self.apply(time_s, Some(Input::Moving(moving)));
    }

    /// Begins a reload, unless the magazine is full or the reserve is empty.
    pub fn reload(&mut self, time_s: f64) {
        self.apply(time_s, Some(Input::Reload));
    }

    /// Breaks off a reload, if one is under way.
    pub fn cancel_reload(&mut self, time_s: f64) {
        self.apply(time_s, Some(Input::Game(GameInput::CancelReload)));
    }

    /// Puts this many rounds in the magazine, or as many as it holds.
    pub fn set_ammo(&mut self, time_s: f64, rounds: u32) {
        self.apply(time_s, Some(Input::Game(GameInput::Ammo(rounds))));
    }

    /// Sets the rounds that reloads take from. `None`, as at the start, never runs out.
    pub fn set_reserve(&mut self, time_s: f64, rounds: Option<u32>) {
        self.apply(time_s, Some(Input::Game(GameInput::Reserve(rounds))));
    }

    /// Multiplies the kick of every later shot by 0 to 1,000, as a buff does.
    pub fn set_recoil_scale(&mut self, time_s: f64, scale: f64) {
        self.apply(time_s, Some(Input::Game(GameInput::RecoilScale(scale))));
    }

    /// Multiplies the radius of the cone in the same way.
    pub fn set_spread_scale(&mut self, time_s: f64, scale: f64) {
        self.apply(time_s, Some(Input::Game(GameInput::SpreadScale(scale))));
    }

    /// Selects the weapon's next fire mode.
    pub fn next_fire_mode(&mut self, time_s: f64) {
        self.apply(time_s, Some(Input::NextFireMode));
    }

    /// Moves on to `time_s`, and returns every shot fired since the last call, in order.
    pub fn advance(&mut self, time_s: f64) -> Vec<Shot> {
        self.apply(time_s, None);
        std::mem::take(&mut self.fired)
    }

    /// Where the camera should point now: the hand, and the part of the kick that the view shows.
    pub fn view(&self) -> Angles {
        self.gun.pose(self.gun.now_s()).view
    }

    /// The rounds left in the magazine.
    pub fn ammo(&self) -> u32 {
        self.gun.ammo()
    }

    /// The rounds that are left for reloads, if they are counted.
    pub fn reserve(&self) -> Option<u32> {
        self.gun.reserve()
    }

    /// Whether a reload is under way.
    pub fn is_reloading(&self) -> bool {
        self.gun.pose(self.gun.now_s()).reload.is_some()
    }
}

/// One shot that has left a [`Gun`].
#[derive(Clone, Debug)]
pub struct Shot(sim::Shot);

impl Shot {
    /// When it was due, which may be earlier than the call that returned it.
    pub fn time_s(&self) -> f64 {
        self.0.context.time_s
    }

    /// Its number in the spray, from 1.
    pub fn number(&self) -> u32 {
        self.0.discharge.number
    }

    /// Where the sights pointed: the hand plus the kick.
    pub fn aim(&self) -> Angles {
        self.0.aim()
    }

    /// The direction in which it left: the aim plus the spread.
    pub fn direction(&self) -> Angles {
        self.0.bullet()
    }

    /// The damage of one bullet or pellet that hits a body this far away, before armour. It is 0 if the weapon's file states none.
    pub fn damage_at(&self, distance_m: f64) -> f64 {
        self.0.damage_at(distance_m).body
    }

    /// The damage of one that hits a head this far away.
    pub fn head_damage_at(&self, distance_m: f64) -> f64 {
        self.0.damage_at(distance_m).head
    }

    /// Where the bullet, or each pellet, meets a wall `distance_m` straight ahead, after drop. It is empty for a shot
    /// that points away from the wall.
    pub fn impacts(&self, distance_m: f64) -> Vec<Point> {
        let context = &self.0.context;
        let target = Target::new(&context.loadout, context.conditions.layers, Eye::level(distance_m), Projection::Ray);
        target.impacts(&self.0.discharge, context.hand).into_iter().flatten().collect()
    }
}
