//! The mouse and the keyboard.

use bevy::{
    ecs::system::SystemParam,
    input::{
        keyboard::{Key, KeyboardInput},
        mouse::MouseScrollUnit,
    },
    prelude::*,
    window::WindowEvent,
};

use super::{
    actions::{Actions, Holder, works_anywhere},
    pointer::Pointer,
};
use crate::{
    app::{
        library::Library,
        state::{Button, Controls, DOUBLE_CLICK_S, Dialog, Focus, Open, Panels, SetupChange, UserSetup, ViewArea},
    },
    platform,
    sim::Angles,
    weapon::Class,
};

/// A browser gives a wheel's notch as at least this many pixels at once. A trackpad's glide begins with fewer.
const LEAST_NOTCH_PIXELS: f32 = 50.0;
/// A glide is over once it has sent nothing for this long.
const GLIDE_GAP_S: f64 = 0.5;
const LEFT_BUTTON: Button = Button::Mouse(MouseButton::Left);

/// What must be remembered from one event to the next.
#[derive(Resource)]
pub(crate) struct Devices {
    pub pointer: Pointer,
    /// The system has taken the mouse away since the last frame.
    pub(super) was_freed: bool,
    /// The left button went down on the view, and is still down.
    pub(super) is_dragging: bool,
    /// Control or Command is down, so a key belongs to the panels: Ctrl+Z undoes, and does not lie down.
    command_is_down: bool,
    /// The Shift and Alt keys that are down. With any of them, a key types a sign other than its main one.
    shifting_keys: Vec<KeyCode>,
    cursor: Option<Vec2>,
    /// The part of a notch that the wheel has turned.
    wheel: f32,
    /// Until then, scrolling is taken to be a trackpad's glide.
    glides_until_s: f64,
    /// Until then, the left button does not fire. A drill's card takes the mouse, and may be clicked twice.
    double_click_until_s: f64,
}

impl Default for Devices {
    fn default() -> Self {
        Self {
            pointer: Pointer::new(platform::motion_is_doubled()),
            was_freed: false,
            is_dragging: false,
            command_is_down: false,
            shifting_keys: Vec::new(),
            cursor: None,
            wheel: 0.0,
            glides_until_s: 0.0,
            double_click_until_s: 0.0,
        }
    }
}

#[derive(SystemParam)]
pub(super) struct MouseAndKeys<'w, 's> {
    devices: ResMut<'w, Devices>,
    controls: ResMut<'w, Controls>,
    actions: Actions<'w, 's>,
    panels: ResMut<'w, Panels>,
    time: Res<'w, Time<Real>>,
    focus: Res<'w, Focus>,
    view: Res<'w, ViewArea>,
    library: Res<'w, Library>,
    setup: Res<'w, UserSetup>,
}

pub(super) fn read(mut events: MessageReader<WindowEvent>, mut user: MouseAndKeys, mut open: MessageWriter<Open>) {
    if (user.controls.aiming || user.devices.is_dragging) && (user.devices.was_freed || !user.may_aim()) {
        user.let_go();
    }
    // A browser keeps Esc for itself, and only says that the mouse is free.
    if user.devices.was_freed {
        user.panels.hidden = false;
    }
    user.devices.was_freed = false;
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => user.point_at(moved.position),
            WindowEvent::MouseMotion(motion) => user.turn(motion.delta),
            WindowEvent::MouseWheel(wheel) if user.controls.aiming => user.scroll(wheel.y, wheel.unit),
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => user.press(click.button.into()),
            WindowEvent::MouseButtonInput(click) => user.release(click.button.into()),
            WindowEvent::KeyboardInput(key) if !key.repeat => user.key(key),
            WindowEvent::WindowFocused(focus) if !focus.focused => user.let_go(),
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                user.let_go();
                open.write(Open::File(path_buf.clone()));
            }
            _ => {}
        }
    }
}

fn is_command_key(button: &Button) -> bool {
    use KeyCode::*;
    matches!(button, Button::Key(ControlLeft | ControlRight | SuperLeft | SuperRight))
}

impl MouseAndKeys<'_, '_> {
    fn may_aim(&self) -> bool {
        self.actions.permissions.may_aim() && self.panels.dialogs.top().is_none()
    }

    fn point_at(&mut self, position: Vec2) {
        if let Some(from) = self.devices.cursor.replace(position)
            && self.controls.drags_to_aim
            && self.devices.is_dragging
        {
            self.actions.drag(position - from, &self.view, 1.0);
        }
    }

    /// A press of the left button while the mouse is free. Where the mouse can be held, it only takes it.
    fn press_on_view(&mut self) {
        let cursor = self.devices.cursor;
        if !self.may_aim() || cursor.is_some_and(|cursor| !self.view.is_clear_at(cursor)) {
            self.devices.double_click_until_s = self.time.elapsed_secs_f64() + DOUBLE_CLICK_S;
            return;
        }
        match cursor.and_then(|cursor| self.view.button_at(cursor)).filter(|_| self.controls.drags_to_aim) {
            Some(action) => self.actions.press(Holder::Pointer, action),
            None => {
                self.devices.is_dragging = true;
                self.devices.double_click_until_s = 0.0;
                self.controls.aiming = !self.controls.drags_to_aim;
                self.devices.pointer.begin_hold();
                self.actions.take_hold();
            }
        }
    }

    fn let_go(&mut self) {
        self.controls.aiming = false;
        self.devices.is_dragging = false;
        self.devices.command_is_down = false;
        self.devices.shifting_keys.clear();
        self.actions.release_all();
    }

    /// Counts turn straight into degrees: no smoothing, and never multiplied by the frame's time.
    fn turn(&mut self, motion: Vec2) {
        let counts = self.devices.pointer.counts(motion, self.controls.aiming);
        if !self.controls.aiming || counts == Vec2::ZERO {
            return;
        }
        let settings = &self.actions.settings;
        let up = if settings.invert { counts.y } else { -counts.y };
        let by = Angles::new(counts.x.into(), up.into()) * settings.sensitivity.deg_per_count(settings.dpi);
        self.actions.turn(by);
    }

    /// A wheel steps through the weapons. A trackpad does not, since a resting finger scrolls by accident.
    fn scroll(&mut self, amount: f32, unit: MouseScrollUnit) {
        let now_s = self.time.elapsed_secs_f64();
        let notches = match unit {
            MouseScrollUnit::Line => amount,
            MouseScrollUnit::Pixel if amount.abs() >= LEAST_NOTCH_PIXELS && now_s >= self.devices.glides_until_s => {
                amount.signum()
            }
            MouseScrollUnit::Pixel => {
                self.devices.glides_until_s = now_s + GLIDE_GAP_S;
                return;
            }
        };
        if self.actions.is_mid_spray() || !self.actions.permissions.has_the_range() {
            return;
        }
        self.devices.wheel -= notches;
        let steps = self.devices.wheel.trunc();
        if steps != 0.0 {
            self.devices.wheel -= steps;
            self.step_weapon(None, steps as i64);
        }
    }

    /// Steps through the weapons of one class, or through all. From another class, the first step is to its first.
    fn step_weapon(&mut self, class: Option<Class>, steps: i64) {
        let weapons = self.library.catalogue.weapons.values().map(|entry| &entry.named);
        let weapons: Vec<_> = weapons.filter(|weapon| class.is_none_or(|class| weapon.file.class() == class)).collect();
        let place = match weapons.iter().position(|weapon| weapon.id == self.setup.build.weapon.id) {
            Some(current) => (current as i64 + steps).rem_euclid(weapons.len() as i64) as usize,
            None => 0,
        };
        self.actions.changes.write_batch(weapons.get(place).map(|&weapon| SetupChange::Weapon(weapon.clone())));
    }

    fn key(&mut self, key: &KeyboardInput) {
        use KeyCode::*;
        let shifting_keys = &mut self.devices.shifting_keys;
        shifting_keys.retain(|other| *other != key.key_code);
        if !key.state.is_pressed() {
            return self.release(key.key_code.into());
        }
        if matches!(key.key_code, ShiftLeft | ShiftRight | AltLeft | AltRight) {
            shifting_keys.push(key.key_code);
        }
        let sign = match &key.logical_key {
            _ if !shifting_keys.is_empty() => None,
            Key::Character(text) => text.parse().ok(),
            Key::Dead(accent) => *accent,
            _ => None,
        };
        let settings = &mut self.actions.settings;
        if let Some(keyboard) = sign.and_then(|sign| settings.keyboard.having_typed(key.key_code, sign)) {
            settings.keyboard = keyboard;
        }
        self.press(key.key_code.into());
    }

    fn release(&mut self, button: Button) {
        if is_command_key(&button) {
            self.devices.command_is_down = false;
        }
        if button == LEFT_BUTTON {
            self.devices.is_dragging = false;
            self.actions.release(&Holder::Pointer);
        }
        self.actions.release(&Holder::Button(button));
    }

    fn press(&mut self, button: Button) {
        let is_second_half = button == LEFT_BUTTON && self.time.elapsed_secs_f64() < self.devices.double_click_until_s;
        if is_second_half && self.controls.aiming {
            return;
        }
        if button.is_on_mouse() {
            self.controls.uses_touch = false;
            self.controls.pinch_zoom = 1.0;
        }
        let bindings = &self.actions.settings.bindings;
        let (action, class) = (bindings.action(&button), bindings.class_of(&button));
        let panels_have_keys = (self.focus.typing || self.devices.command_is_down) && !self.controls.aiming;
        if button == Button::Key(KeyCode::Escape) {
            self.panels.hidden = false;
            self.let_go();
        } else if let Some(&Dialog::Rebind(action, place)) = self.panels.dialogs.top() {
            // The left button works the dialog, which has a button of its own to bind it.
            if button != LEFT_BUTTON {
                self.actions.settings.bindings.bind(action, place, button);
                self.panels.dialogs.close_top();
            }
        } else if is_command_key(&button) && (action.is_none() || !self.controls.aiming) {
            // With the mouse free it begins a shortcut, even if it also crouches.
            self.devices.command_is_down = true;
        } else if button.is_on_mouse() && !self.controls.aiming {
            if button == LEFT_BUTTON {
                self.press_on_view();
            }
        } else if let Some(action) =
            action.filter(|action| !panels_have_keys || (works_anywhere(*action) && button.is_function_key()))
        {
            self.actions.press(Holder::Button(button), action);
        } else if class.is_some() && !panels_have_keys && self.actions.permissions.has_the_range() {
            self.step_weapon(class, 1);
        }
    }
}
