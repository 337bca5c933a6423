//! A made-up gamepad, with the default speeds, dead zone and response.

use bevy::{
    input::gamepad::{
        GamepadConnection, GamepadConnectionEvent, GamepadRumbleRequest, RawGamepadAxisChangedEvent,
        RawGamepadButtonChangedEvent, RawGamepadEvent,
    },
    prelude::*,
};

use super::driver::Driver;
use crate::{
    plugin::GunPose,
    weapon::{
        Stance,
        testing::{assert_near, built_in},
    },
};

const PAD: Entity = Entity::PLACEHOLDER;

fn push(app: &mut Driver, x: f32, y: f32) {
    for (axis, value) in [(GamepadAxis::RightStickX, x), (GamepadAxis::RightStickY, y)] {
        app.send(RawGamepadEvent::from(RawGamepadAxisChangedEvent::new(PAD, axis, value)));
    }
}

fn set(app: &mut Driver, button: GamepadButton, value: f32) {
    app.send(RawGamepadEvent::from(RawGamepadButtonChangedEvent::new(PAD, button, value)));
    for _ in 0..4 {
        app.frame(0.0, []);
    }
}

fn tap(app: &mut Driver, button: GamepadButton) {
    set(app, button, 1.0);
    set(app, button, 0.0);
}

#[test]
fn a_stick_held_still_turns_by_the_same_angle_at_any_frame_rate_from_its_first_frame() {
    for frame_s in [1.0 / 30.0, 1.0 / 240.0, 0.5] {
        let mut app = Driver::without_panels(built_in("akm"));
        // 0.575 is halfway from the dead zone to the rim, which squared is a quarter. It points 3 right and 4 up.
        push(&mut app, 0.345, 0.46);
        (0..(0.5_f64 / frame_s).round() as u32).for_each(|_| _ = app.frame(frame_s, []));
        let hand = app.shown::<GunPose>().hand;
        assert_near!(hand.yaw_deg, 0.5 * 0.25 * 0.6 * 110.0, 1e-4);
        assert_near!(hand.pitch_deg, 0.5 * 0.25 * 0.8 * 75.0, 1e-4);
    }
}

#[test]
fn the_left_trigger_holds_the_sights_up_and_the_hip_turns_faster() {
    let mut app = Driver::without_panels(built_in("akm"));
    tap(&mut app, GamepadButton::LeftTrigger2);
    push(&mut app, 1.0, 0.0);
    assert_near!(app.frame(0.1, []).shown::<GunPose>().hand.yaw_deg, 16.0);
    set(&mut app, GamepadButton::LeftTrigger2, 1.0);
    assert_near!(app.frame(0.1, []).shown::<GunPose>().hand.yaw_deg, 27.0);
}

#[test]
fn a_drifting_stick_does_not_turn_the_view() {
    let mut app = Driver::without_panels(built_in("akm"));
    // Past the dead zone, on a gamepad that lies on the desk.
    push(&mut app, 0.3, -0.2);
    assert_eq!(app.frames(2.0, &[0.1]).shown::<GunPose>().hand.length(), 0.0);
    // Within it, on one that is in use.
    push(&mut app, 0.1, -0.1);
    tap(&mut app, GamepadButton::East);
    let hand = app.shown::<GunPose>().hand;
    assert_eq!(app.frames(2.0, &[0.1]).shown::<GunPose>().hand, hand);
    assert_eq!(app.stance(), Stance::Crouch);
}

#[test]
fn the_trigger_fires_with_a_rumble_and_lets_go_when_the_gamepad_is_unplugged() {
    let mut app = Driver::without_panels(built_in("akm"));
    set(&mut app, GamepadButton::RightTrigger2, 0.8);
    push(&mut app, 1.0, 0.0);
    app.frame(0.45, []);
    assert!(!app.get::<Messages<GamepadRumbleRequest>>().is_empty());
    app.send(RawGamepadEvent::from(GamepadConnectionEvent::new(PAD, GamepadConnection::Disconnected))).frame(0.0, []);
    let yaw_deg = app.shown::<GunPose>().hand.yaw_deg;
    app.frames(1.0, &[0.1]);
    assert_eq!(app.shots().len(), 5);
    assert_near!(app.shown::<GunPose>().hand.yaw_deg, yaw_deg, 1.0);
}

#[test]
fn a_gamepad_alone_starts_a_drill_and_repeats_it() {
    let mut app = Driver::open("akm");
    for button in [GamepadButton::Start, GamepadButton::DPadDown, GamepadButton::South] {
        tap(&mut app, button);
    }
    app.assert_shows("1 of 10");
    app.assert_shows("stick");
    for _ in 0..10 {
        set(&mut app, GamepadButton::RightTrigger2, 1.0);
        app.run(1.0);
        set(&mut app, GamepadButton::RightTrigger2, 0.0);
        app.run(2.0);
    }
    app.assert_shows("Again (Y)");
    tap(&mut app, GamepadButton::North);
    app.assert_shows("1 of 10");
}
