//! What a game asks of a gun.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    recording::Frame,
    sim::Angles,
    sim::{Conditions, Gun, Input},
    weapon::Stance,
    weapon::{Loadout, units::Seconds},
};

/// What the game asks of a gun. The next tick acts on it all, in the order in which it was asked.
///
/// So a press and a release within one frame still fire a shot. Setting what is already set costs nothing, and the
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
#[derive(Component, Debug, Default)]
pub struct GunInput {
    /// What was last asked for, so that only a change is passed on.
    trigger: bool,
    conditions: Conditions,
    /// These act at the start of the tick, and over its length.
    pointing: Option<Angles>,
    turn: Angles,
    /// These wait for their times on the gun's clock, the earliest first.
    scheduled: Vec<(f64, Input)>,
    /// These act at the end of the tick, which is the present.
    queued: Vec<Input>,
    clock: Clock,
}

/// What moves a gun on in the next tick.
#[derive(Debug, Default)]
enum Clock {
    /// The time of the plugin's schedule.
    #[default]
    Schedule,
    Seconds(f64),
    /// These frames, with their own times and inputs.
    Recorded(Vec<Frame>),
}

impl GunInput {
    /// Pulls or releases the trigger.
    pub fn set_trigger(&mut self, held: bool) {
        if held != self.trigger {
            self.send(Input::Trigger(held));
        }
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

    /// Changes the stance, which scales recoil and spread. Moving the eye is up to the game.
    pub fn set_stance(&mut self, stance: Stance) {
        if stance != self.conditions.stance {
            self.send(Input::StanceInPlace(stance));
        }
    }

    /// Raises the sights, or lowers them to the hip.
    pub fn set_aimed(&mut self, aimed: bool) {
        if aimed != self.conditions.aimed {
            self.send(Input::Aimed(aimed));
        }
    }

    /// Says whether the shooter is moving, which widens the spread.
    pub fn set_moving(&mut self, moving: bool) {
        if moving != self.conditions.moving {
            self.send(Input::Moving(moving));
        }
    }

    /// Begins a reload, unless the magazine is full or one is under way.
    pub fn reload(&mut self) {
        self.send(Input::Reload);
    }

    /// Selects the weapon's next fire mode.
    pub fn next_fire_mode(&mut self) {
        self.send(Input::NextFireMode);
    }
}

/// What the range needs beyond a game's controls.
impl GunInput {
    pub(crate) fn send(&mut self, input: Input) {
        match input {
            Input::Trigger(held) => self.trigger = held,
            Input::Stance(stance) | Input::StanceInPlace(stance) => self.conditions.stance = stance,
            Input::Aimed(aimed) => self.conditions.aimed = aimed,
            Input::Moving(moving) => self.conditions.moving = moving,
            _ => {}
        }
        self.queued.push(input);
    }

    /// Puts these ahead of whatever else has been sent for the next tick.
    pub(crate) fn send_first(&mut self, inputs: impl IntoIterator<Item = Input>) {
        self.queued.splice(..0, inputs);
    }

    /// Replaces the inputs that wait for their times on the gun's clock. They must be in order.
    pub(crate) fn schedule(&mut self, inputs: Vec<(f64, Input)>) {
        self.scheduled = inputs;
    }

    pub(crate) fn has_scheduled(&self) -> bool {
        !self.scheduled.is_empty()
    }

    /// Makes the next tick this long, whatever the schedule's time says.
    pub(crate) fn set_tick_length(&mut self, seconds: f64) {
        self.clock = Clock::Seconds(seconds);
    }

    /// Makes the next tick play these frames, and nothing else.
    pub(crate) fn play(&mut self, frames: Vec<Frame>) {
        self.clock = Clock::Recorded(frames);
    }
}

impl GunInput {
    pub(super) fn change_loadout(&mut self, loadout: Arc<Loadout>) {
        self.send_first([Input::Loadout(loadout)]);
    }

    /// For a gun that has no weapon yet: clicks are dropped, and whatever is held is kept for when it has one.
    pub(super) fn keep_only_what_is_held(&mut self) {
        let Conditions { stance, aimed, moving, .. } = self.conditions;
        self.queued = vec![
            Input::StanceInPlace(stance),
            Input::Aimed(aimed),
            Input::Moving(moving),
            Input::Trigger(self.trigger),
        ];
    }

    pub(super) fn take_recorded(&mut self) -> Option<Vec<Frame>> {
        let Clock::Recorded(frames) = &mut self.clock else { return None };
        Some(std::mem::take(frames))
    }

    /// Moves all that is due into the gun's next frame, each input with its exact time.
    pub(super) fn fill(&mut self, frame: &mut Frame, gun: &Gun, schedule_s: f64) {
        let length_s = match std::mem::take(&mut self.clock) {
            Clock::Seconds(seconds) => seconds,
            Clock::Schedule | Clock::Recorded(_) => schedule_s,
        };
        let (start_s, end_s) = (gun.now_s(), gun.now_s() + length_s);
        frame.time_s = end_s;
        frame.inputs.clear();
        if let Some(direction) = self.pointing.take() {
            let by = (direction - gun.pose(start_s).hand).wrapped();
            frame.inputs.push((start_s, Input::Turn(by, Seconds(0.0))));
        }
        if self.turn != Angles::ZERO {
            frame.inputs.push((start_s, Input::Turn(self.turn, Seconds(length_s))));
            self.turn = Angles::ZERO;
        }
        frame.inputs.extend(self.scheduled.extract_if(.., |(time_s, _)| *time_s <= end_s));
        frame.inputs.extend(self.queued.drain(..).map(|input| (end_s, input)));
    }
}
