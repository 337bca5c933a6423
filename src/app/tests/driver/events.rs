//! Made-up events, as a window would send them.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseMotion},
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowEvent,
};

pub const WINDOW: Entity = Entity::PLACEHOLDER;

fn state(pressed: bool) -> ButtonState {
    if pressed { ButtonState::Pressed } else { ButtonState::Released }
}

pub fn mouse(pressed: bool) -> WindowEvent {
    MouseButtonInput { button: MouseButton::Left, state: state(pressed), window: WINDOW }.into()
}

pub fn cursor(x: f32) -> WindowEvent {
    CursorMoved { window: WINDOW, position: Vec2::new(x, 300.0), delta: None }.into()
}

pub fn down_by(counts: f32) -> WindowEvent {
    MouseMotion { delta: Vec2::new(0.0, counts) }.into()
}

pub fn key(key_code: KeyCode, pressed: bool) -> WindowEvent {
    let (logical_key, state) = (Key::Dead(None), state(pressed));
    KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window: WINDOW }.into()
}

/// A tap on the key in this place, which on the user's keyboard types this.
pub fn typing(key_code: KeyCode, text: &str) -> [WindowEvent; 2] {
    let logical_key = Key::Character(text.into());
    let press = KeyboardInput { key_code, logical_key, state: state(true), text: None, repeat: false, window: WINDOW };
    [press.into(), key(key_code, false)]
}

pub fn tap(key_code: KeyCode) -> [WindowEvent; 2] {
    [key(key_code, true), key(key_code, false)]
}

pub fn finger(id: u64, phase: TouchPhase, position: Vec2) -> WindowEvent {
    TouchInput { phase, position, window: WINDOW, force: None, id }.into()
}
