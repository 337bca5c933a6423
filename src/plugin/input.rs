//! What a game asks of a gun.

use std::{mem, sync::Arc};

use bevy::prelude::*;

use super::GunPose;
use crate::{
    recording::Frame,
    sim::{Angles, Conditions, GameInput, Gun, Input, Layer, Layers, Scales, rep::Rep},
    store::Bounded,
    weapon::{
        Loadout, Stance,
        units::{Distance, Seconds},
    },
};

/// What the game asks of a gun. The next tick acts on it all, in the order in which it was asked.
///
/// So a press and a release within one frame still fire a shot. Setting what is already set changes nothing, and the
/// setters may be called in every frame.
///
/// ```
/// # use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
/// # use recoil_range::{Angles, GunInput};
/// const DEG_PER_COUNT: f64 = 0.033;
///
/// fn aim_and_shoot(
///     buttons: Res<ButtonInput<MouseButton>>,
///     motion: Res<AccumulatedMouseMotion>,
///     mut gun: Single<&mut GunInput>,
/// ) {
///     gun.turn(Angles::new(motion.delta.x.into(), (-motion.delta.y).into()) * DEG_PER_COUNT);
///     gun.set_trigger(buttons.pressed(MouseButton::Left));
///     gun.set_aimed(buttons.pressed(MouseButton::Right));
/// }
/// # bevy::ecs::system::assert_is_system(aim_and_shoot);
/// ```
#[derive(Component, Clone, Debug, Default)]
pub struct GunInput {
    /// What was last asked for.
    pub(super) held: Held,
    /// These act at the start of the tick, and over its length.
    pub(super) pointing: Option<Angles>,
    pub(super) turn: Angles,
    /// How far the game's own controller has been turned, and how much of the hand it has taken over.
    pub(super) controller: (Angles, Angles),
    /// How many shots the gun is to fire by itself, in place of any that it has planned.
    pub(super) shots_to_fire: Option<u32>,
    /// These act at the end of the tick, which is the present.
    pub(super) queued: Vec<Input>,
    clock: Clock,
}

/// What stays as it was set until it is set again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Held {
    pub trigger: bool,
    pub conditions: Conditions,
    scales: Scales,
}

impl Held {
    fn of(gun: &Gun) -> Self {
        Self { trigger: gun.is_trigger_held(), conditions: gun.chosen(), scales: gun.scales() }
    }

    /// Whether this input changes what is held, or `None` if it is of a kind that is not held.
    fn take(&mut self, input: &Input) -> Option<bool> {
        fn set<T: Copy + PartialEq>(held: &mut T, new: T) -> Option<bool> {
            Some(mem::replace(held, new) != new)
        }
        match *input {
            Input::Trigger(held) => set(&mut self.trigger, held),
            Input::Stance(stance) => set(&mut self.conditions.stance, stance),
            Input::Aimed(aimed) => set(&mut self.conditions.aimed, aimed),
            Input::Moving(moving) => set(&mut self.conditions.moving, moving),
            Input::NoArmour(no_armour) => set(&mut self.conditions.no_armour, no_armour),
            Input::Layers(layers) => set(&mut self.conditions.layers, layers),
            Input::Game(GameInput::RecoilScale(scale)) => set(&mut self.scales.recoil, scale),
            Input::Game(GameInput::SpreadScale(scale)) => set(&mut self.scales.spread, scale),
            _ => None,
        }
    }
}

/// What moves a gun on in the next tick.
#[derive(Clone, Debug, Default)]
enum Clock {
    /// The time of the plugin's schedule.
    #[default]
    Schedule,
    Seconds(f64),
    /// These frames, with their own times and inputs.
    Recorded(Vec<Frame>),
}

/// What a player does. [`player_input`](Self::player_input) gives all of this in a form that can be sent.
impl GunInput {
    /// Pulls or releases the trigger. Either ends a [`fire`](Self::fire).
    pub fn set_trigger(&mut self, held: bool) {
        self.shots_to_fire = Some(0);
        self.send(Input::Trigger(held));
    }

    /// Turns the hand by this much: to the right and up. The turn is spread evenly over the tick, so that shots within
    /// it follow the mouse.
    pub fn turn(&mut self, by: Angles) {
        self.turn += by;
    }

    /// Points the hand this way at once, as measured from the entity's forward. Any kick is still added on top.
    pub fn point(&mut self, direction: Angles) {
        self.pointing = Some(direction);
        self.turn = Angles::ZERO;
    }

    /// For a game whose own controller turns the gun's entity, in place of [`turn`](Self::turn). Tell it in every tick
    /// how far the player has turned, and add what it returns to the controller's angles.
    ///
    /// The gun then sees the player pull against the kick, and recovers only the rest. What it returns is the kick that
    /// it will never recover, which the controller takes over without the view moving.
    ///
    /// ```
    /// # use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
    /// # use recoil_range::{Angles, GunInput, GunPose};
    /// #[derive(Component)]
    /// struct Look(Angles);
    ///
    /// /// It runs in the plugin's schedule, before `RecoilSystems::Equip`.
    /// fn look(motion: Res<AccumulatedMouseMotion>, head: Single<(&mut Look, &mut Transform, &mut GunInput, &GunPose)>) {
    ///     let (mut look, mut transform, mut input, pose) = head.into_inner();
    ///     let turned = Angles::new(motion.delta.x.into(), (-motion.delta.y).into()) * 0.033;
    ///     look.0 += turned + input.follow_controller(turned, pose);
    ///     let [yaw, pitch] = [-look.0.yaw_deg, look.0.pitch_deg].map(|degrees| degrees.to_radians() as f32);
    ///     transform.rotation = Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0);
    /// }
    /// # bevy::ecs::system::assert_is_system(look);
    /// ```
    #[must_use = "add it to the controller's angles, or the view jumps"]
    pub fn follow_controller(&mut self, turned: Angles, pose: &GunPose) -> Angles {
        self.controller.0 += turned;
        pose.hand - mem::replace(&mut self.controller.1, pose.hand)
    }

    /// Changes the stance, which scales recoil and spread. Moving the eye is up to the game.
    pub fn set_stance(&mut self, stance: Stance) {
        self.send(Input::Stance(stance));
    }

    /// Raises the sights, or lowers them to the hip.
    pub fn set_aimed(&mut self, aimed: bool) {
        self.send(Input::Aimed(aimed));
    }

    /// Says whether the shooter is moving, which widens the spread.
    pub fn set_moving(&mut self, moving: bool) {
        self.send(Input::Moving(moving));
    }

    /// Begins a reload, unless the magazine is full, the reserve is empty or one is under way.
    pub fn reload(&mut self) {
        self.send(Input::Reload);
    }

    /// Breaks off a reload, if one is under way. The magazine and the reserve stay as they were.
    pub fn cancel_reload(&mut self) {
        self.send(Input::Game(GameInput::CancelReload));
    }

    /// Selects the weapon's next fire mode.
    pub fn next_fire_mode(&mut self) {
        self.send(Input::NextFireMode);
    }
}

/// What a game decides.
///
/// ```
/// # use bevy::prelude::*;
/// # use recoil_range::{GunInput, GunPose};
/// #[derive(Component)]
/// struct SteadyHands;
///
/// fn apply_buffs(mut guns: Query<(&mut GunInput, Has<SteadyHands>)>) {
///     for (mut input, is_steady) in &mut guns {
///         input.set_recoil_scale(if is_steady { 0.5 } else { 1.0 });
///     }
/// }
///
/// fn pick_up_rounds(gun: Single<(&GunPose, &mut GunInput)>) {
///     let (pose, mut input) = gun.into_inner();
///     input.set_reserve(pose.reserve.map(|rounds| rounds + 30));
/// }
/// # bevy::ecs::system::assert_is_system(apply_buffs);
/// # bevy::ecs::system::assert_is_system(pick_up_rounds);
/// ```
impl GunInput {
    /// Puts this many rounds in the magazine, or as many as it holds.
    pub fn set_ammo(&mut self, rounds: u32) {
        self.send(Input::Game(GameInput::Ammo(rounds)));
    }

    /// Sets the rounds that reloads take from. `None`, as at the start, never runs out.
    ///
    /// With a reserve, a change of weapon keeps the rounds in the magazine, and any that do not fit go to the reserve.
    /// Without one, it fills the magazine.
    pub fn set_reserve(&mut self, rounds: Option<u32>) {
        self.send(Input::Game(GameInput::Reserve(rounds)));
    }

    /// Multiplies the kick of every shot from now on, on both axes, by 0 to 1,000. It stays through a change of weapon.
    pub fn set_recoil_scale(&mut self, scale: f64) {
        self.send(Input::Game(GameInput::RecoilScale(scale)));
    }

    /// Multiplies the radius of the cone in the same way. A shotgun's cloud of pellets keeps its size.
    pub fn set_spread_scale(&mut self, scale: f64) {
        self.send(Input::Game(GameInput::SpreadScale(scale)));
    }

    /// Switches these layers off, and all others on.
    pub fn switch_off(&mut self, layers: impl IntoIterator<Item = Layer>) {
        self.send(Input::Layers(Layers::from(Vec::from_iter(layers))));
    }

    /// Works the trigger as a bot would: fires this many shots as fast as the selected fire mode allows, and lets go.
    /// A burst is always fired to its end.
    pub fn fire(&mut self, shots: u32) {
        self.set_trigger(false);
        self.shots_to_fire = Some(shots);
    }

    /// Starts afresh, as after a respawn: a full magazine, no kick, and pointing straight ahead or at the bullseye.
    pub fn restart(&mut self) {
        self.send(Input::Clear);
    }

    /// Gives the next spray the random draws of the spray with this number, counted from 1.
    pub fn use_draws_of(&mut self, spray: u64) {
        self.send(Input::DrawsOf(spray));
    }

    /// Makes the next tick last this long for this gun, up to an hour, whatever the schedule's `Time` says.
    pub fn set_tick_length(&mut self, seconds: f64) {
        self.clock = Clock::Seconds(Seconds::clamped(seconds).0);
    }

    /// Puts what `ask` asks ahead of all that has already been asked for the next tick.
    pub fn ahead(&mut self, ask: impl FnOnce(&mut Self)) {
        let later = mem::take(&mut self.queued);
        ask(self);
        later.into_iter().for_each(|input| self.send(input));
    }
}

/// For a gun that is [`facing_wall`](super::GunState::facing_wall).
impl GunInput {
    /// Steps to 1 to 2,000 m from the wall, in front of the bullseye. The aim keeps its angle from the bullseye.
    pub fn set_distance(&mut self, distance_m: f64) {
        self.send(Input::Distance(Distance::clamped(distance_m)));
    }

    /// Walks at this velocity from now on, which counts as moving.
    pub fn walk(&mut self, right_m_s: f64, toward_wall_m_s: f64) {
        self.send(Input::Walk(right_m_s, toward_wall_m_s));
    }

    /// A [`restart`](Self::restart) this far to the right of the bullseye, pointing this way.
    pub fn restart_at(&mut self, right_m: f64, direction: Angles) {
        self.send(Input::Ready(right_m, direction));
    }

    /// Eases the view back to where the last spray began, until the hand turns or a shot is fired.
    pub fn glide_back(&mut self, over_s: f64) {
        self.send(Input::GlideBack(Seconds::clamped(over_s)));
    }
}

impl GunInput {
    /// For the range's recordings: whether its figure wears armour, which changes no shot.
    pub(crate) fn note_armour(&mut self, is_worn: bool) {
        self.send(Input::NoArmour(!is_worn));
    }

    /// For the range's drills: a [`restart`](Self::restart) before this rep's figures.
    pub(crate) fn begin_rep(&mut self, rep: Rep, seed: u64) {
        self.send(Input::Rep(Box::new(rep), seed));
    }

    /// For the range's replays: the next tick plays these frames, and nothing else.
    pub(crate) fn play(&mut self, frames: Vec<Frame>) {
        self.clock = Clock::Recorded(frames);
    }

    /// What is set again is queued once, since the gun may have been put back to a time when it was set otherwise.
    pub(super) fn send(&mut self, input: Input) {
        let is_repeat = self.held.take(&input) == Some(false) && self.queued.contains(&input);
        if !is_repeat {
            self.queued.push(input);
        }
    }

    pub(super) fn change_loadout(&mut self, loadout: Arc<Loadout>) {
        self.queued.insert(0, Input::Loadout(loadout));
    }

    /// For a gun that has no weapon yet: clicks are dropped, and whatever is held or set is kept for when it has one.
    pub(super) fn keep_only_what_is_held(&mut self) {
        let Held { trigger, conditions, scales } = self.held;
        self.queued.retain(|input| matches!(input, Input::Game(GameInput::Ammo(_) | GameInput::Reserve(_))));
        self.queued.extend([
            Input::Stance(conditions.stance),
            Input::Aimed(conditions.aimed),
            Input::Moving(conditions.moving),
            Input::Layers(conditions.layers),
            Input::Game(GameInput::RecoilScale(scales.recoil)),
            Input::Game(GameInput::SpreadScale(scales.spread)),
            Input::Trigger(trigger),
        ]);
    }

    pub(super) fn take_recorded(&mut self) -> Option<Vec<Frame>> {
        let Clock::Recorded(frames) = &mut self.clock else { return None };
        Some(mem::take(frames))
    }

    /// Moves all that is due into the gun's next frame, each input with its exact time. `clicks` are the planned pulls
    /// and releases of the trigger.
    pub(super) fn fill(&mut self, frame: &mut Frame, gun: &Gun, clicks: &mut Vec<(f64, bool)>, schedule_s: f64) {
        let length_s = match mem::take(&mut self.clock) {
            Clock::Seconds(seconds) => seconds,
            Clock::Schedule | Clock::Recorded(_) => schedule_s,
        };
        let (start_s, end_s) = (gun.now_s(), gun.now_s() + length_s);
        frame.time_s = end_s;
        frame.inputs.clear();
        let (turned, taken) = mem::take(&mut self.controller);
        if turned != Angles::ZERO || taken != Angles::ZERO {
            frame.inputs.push((start_s, Input::Game(GameInput::Controller { turned, taken })));
        }
        if let Some(direction) = self.pointing.take() {
            let by = (direction - (gun.pose(start_s).hand - taken)).wrapped();
            frame.inputs.push((start_s, Input::Turn(by, Seconds(0.0))));
        }
        if self.turn != Angles::ZERO {
            frame.inputs.push((start_s, Input::Turn(mem::take(&mut self.turn), Seconds(length_s))));
        }
        if self.shots_to_fire.is_some() {
            clicks.clear();
        }
        if clicks.is_empty() && self.queued.is_empty() {
            return;
        }
        let due = clicks.extract_if(.., |(time_s, _)| *time_s <= end_s);
        let inputs = due.map(|(time_s, held)| (time_s, Input::Trigger(held)));
        let inputs = inputs.chain(self.queued.drain(..).map(|input| (end_s, input)));
        let mut held = Held::of(gun);
        frame.inputs.extend(inputs.filter(|(_, input)| held.take(input) != Some(false)));
    }
}
