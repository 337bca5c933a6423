//! A gamepad. It is read raw, since Bevy's own dead zone is square and the range has a round one.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest, RawGamepadEvent},
    math::DVec2,
    platform::collections::HashMap,
    prelude::*,
    window::WindowEvent,
};

use super::actions::{Actions, Holder};
use crate::{
    app::state::{Action, Controls, DrillRequest, MenuKey, Panels, Player, Settings},
    plugin::GunState,
    sim::Event,
};

/// A trigger goes down at the first of these, and comes up only at the second, so that a trembling finger fires once.
const PRESSED_FROM: f32 = 0.3;
const RELEASED_BELOW: f32 = 0.2;
/// A gamepad is taken up by a button, or by a stick pushed this far. No worn stick drifts so far by itself.
const TAKEN_UP_FROM: f64 = 0.5;
/// A shot rumbles by the first of these, and by the second more for each degree of its kick.
const LEAST_RUMBLE: f64 = 0.2;
const RUMBLE_PER_DEG: f64 = 0.35;
const RUMBLE: Duration = Duration::from_millis(60);

#[derive(Default)]
struct Pad {
    left: DVec2,
    right: DVec2,
    down: Vec<GamepadButton>,
}

#[derive(Resource, Default)]
pub(super) struct Pads {
    all: HashMap<Entity, Pad>,
    /// The one that was last taken up, until the mouse or a key is used.
    in_use: Option<Entity>,
}

impl Pads {
    pub fn left_stick(&self) -> Option<DVec2> {
        Some(self.all.get(&self.in_use?)?.left)
    }

    /// Notes an event. Returns the button that it has pressed or released, and which of the two.
    fn take(&mut self, event: &RawGamepadEvent) -> Option<(GamepadButton, bool)> {
        match *event {
            RawGamepadEvent::Connection(ref change) => {
                self.all.remove(&change.gamepad);
                self.in_use.take_if(|in_use| *in_use == change.gamepad);
                None
            }
            RawGamepadEvent::Axis(moved) => {
                let pad = self.all.entry(moved.gamepad).or_default();
                *match moved.axis {
                    GamepadAxis::LeftStickX => &mut pad.left.x,
                    GamepadAxis::LeftStickY => &mut pad.left.y,
                    GamepadAxis::RightStickX => &mut pad.right.x,
                    GamepadAxis::RightStickY => &mut pad.right.y,
                    _ => return None,
                } = moved.value.into();
                if pad.left.length().max(pad.right.length()) >= TAKEN_UP_FROM {
                    self.in_use = Some(moved.gamepad);
                }
                None
            }
            RawGamepadEvent::Button(changed) => {
                let down = &mut self.all.entry(changed.gamepad).or_default().down;
                let was_down = down.contains(&changed.button);
                let is_down = changed.value >= if was_down { RELEASED_BELOW } else { PRESSED_FROM };
                down.retain(|button| *button != changed.button);
                down.extend(is_down.then_some(changed.button));
                if is_down && !was_down {
                    self.in_use = Some(changed.gamepad);
                }
                (is_down != was_down).then_some((changed.button, is_down))
            }
        }
    }
}

fn action_of(button: GamepadButton) -> Option<Action> {
    Some(match button {
        GamepadButton::RightTrigger2 => Action::Fire,
        GamepadButton::LeftTrigger2 => Action::Aim,
        GamepadButton::West => Action::Reload,
        GamepadButton::East => Action::Crouch,
        GamepadButton::RightThumb => Action::Prone,
        GamepadButton::North => Action::Clear,
        GamepadButton::DPadLeft => Action::FireMode,
        GamepadButton::DPadUp => Action::Further,
        GamepadButton::DPadDown => Action::Nearer,
        _ => return None,
    })
}

fn menu_key_of(button: GamepadButton) -> Option<MenuKey> {
    Some(match button {
        GamepadButton::DPadUp => MenuKey::Up,
        GamepadButton::DPadDown => MenuKey::Down,
        GamepadButton::DPadLeft => MenuKey::Left,
        GamepadButton::DPadRight => MenuKey::Right,
        GamepadButton::South => MenuKey::Confirm,
        GamepadButton::East => MenuKey::Back,
        _ => return None,
    })
}

pub(super) fn read(
    mut events: MessageReader<RawGamepadEvent>,
    mut window_events: MessageReader<WindowEvent>,
    mut pads: ResMut<Pads>,
    mut actions: Actions,
    mut controls: ResMut<Controls>,
    mut menu: MessageWriter<MenuKey>,
    mut drills: MessageWriter<DrillRequest>,
    panels: Res<Panels>,
    window: Single<&Window>,
    time: Res<Time>,
) {
    let is_other_device = |event: &WindowEvent| match event {
        WindowEvent::MouseMotion(_) => controls.aiming,
        _ => matches!(
            event,
            WindowEvent::KeyboardInput(_) | WindowEvent::MouseButtonInput(_) | WindowEvent::TouchInput(_)
        ),
    };
    if window_events.read().filter(|event| is_other_device(event)).count() > 0 {
        pads.in_use = None;
    }
    let is_in_menu = panels.dialogs.top().is_some() || panels.shows_drills;
    for event in events.read() {
        let Some((button, is_down)) = pads.take(event) else { continue };
        if !is_down {
            actions.release(&Holder::Pad(button));
        } else if !window.focused {
            // The system sends a gamepad to every program, and the user is in another.
        } else if button == GamepadButton::Start {
            drills.write(DrillRequest::ShowAll);
        } else if let Some(key) = menu_key_of(button).filter(|_| is_in_menu) {
            menu.write(key);
        } else if let Some(action) = action_of(button) {
            actions.press(Holder::Pad(button), action);
        }
    }
    pads.in_use.take_if(|_| !window.focused);
    let pad = pads.in_use.and_then(|in_use| pads.all.get(&in_use));
    actions.release_if(
        |holder| matches!(holder, Holder::Pad(button) if !pad.is_some_and(|pad| pad.down.contains(button))),
    );

    let flip = DVec2::new(1.0, if actions.settings.invert { -1.0 } else { 1.0 });
    controls.stick = pad.map(|pad| pad.right);
    if let Some(pad) = pad.filter(|_| actions.permissions.may_aim() && !is_in_menu) {
        let by = actions.settings.stick.turn_rate(pad.right * flip, actions.is_aimed()) * time.delta_secs_f64();
        if by.length() > 0.0 {
            actions.turn(by);
        }
    }
}

pub(super) fn rumble(
    pads: Res<Pads>,
    state: Single<&GunState, With<Player>>,
    settings: Res<Settings>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let Some(gamepad) = pads.in_use.filter(|_| settings.rumble) else { return };
    if state.log.iter().any(|entry| matches!(entry.event, Event::Shot(_))) {
        let rate = state.gun.perfect_turn_rate().length();
        let strength = (LEAST_RUMBLE + RUMBLE_PER_DEG * rate * state.gun.loadout().interval_s).min(1.0);
        let intensity = GamepadRumbleIntensity::strong_motor(strength as f32);
        requests.write(GamepadRumbleRequest::Add { gamepad, duration: RUMBLE, intensity });
    }
}
