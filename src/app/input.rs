//! Keys, clicks and motion, read in the order in which they came.
//!
//! Only `WindowEvent` keeps that order, and a click that begins and ends within one frame.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::{
    ecs::system::SystemParam,
    input::mouse::MouseScrollUnit,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, WindowEvent},
};

use super::{
    RangeSystems,
    bindings::Action,
    camera::Observer,
    library::Library,
    range::{Range, Setup, demo::Demo},
    settings::Settings,
    ui::{Layout, Screen},
};
use crate::{
    analysis::lesson::CameraMode as Camera,
    sim::{Angles, Input, PatternMode},
    weapon::Stance,
};

const RUNNING_M_S: f64 = 4.0;
const DISTANCE_STOPS_M: [f64; 17] =
    [1.0, 2.0, 3.0, 5.0, 10.0, 15.0, 25.0, 35.0, 50.0, 75.0, 100.0, 150.0, 200.0, 300.0, 500.0, 1000.0, 2000.0];

/// An action that is not the gun's business.
#[derive(Message)]
pub(super) struct Pressed(pub Action);

#[derive(Message)]
pub(super) struct Dropped(pub PathBuf);

#[derive(Resource, Default)]
pub(super) struct Controls {
    /// The mouse is held and the panels are inert. Otherwise the user is editing.
    pub aiming: bool,
    /// The binding that the next button will take.
    pub rebinding: Option<(Action, usize)>,
    /// On X11, winit reports each motion of a grabbed mouse twice.
    pub motion_is_doubled: bool,
    /// Control or Command is down, so a key belongs to the panels: Ctrl+Z undoes, and does not lie down.
    shortcut: bool,
    awaited_twin: Option<Vec2>,
    held: BTreeMap<String, Action>,
    cursor: Option<Vec2>,
    wheel: f32,
    walk: (f64, f64),
}

impl Controls {
    fn holds(&self, action: Action) -> bool {
        self.held.values().any(|held| *held == action)
    }

    /// The walking keys as a direction: right and forward.
    pub fn heading(&self) -> (f64, f64) {
        let axis = |plus, minus| f64::from(self.holds(plus)) - f64::from(self.holds(minus));
        (axis(Action::Right, Action::Left), axis(Action::Forward, Action::Back))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Controls { motion_is_doubled: super::engine::is_x11(), ..default() })
        .add_message::<Pressed>()
        .add_message::<Dropped>()
        .add_systems(Update, (read_input, grab_cursor).chain().in_set(RangeSystems::Input));
}

#[derive(SystemParam)]
struct Hands<'w> {
    controls: ResMut<'w, Controls>,
    settings: ResMut<'w, Settings>,
    setup: ResMut<'w, Setup>,
    range: ResMut<'w, Range>,
    layout: Res<'w, Layout>,
    observer: Res<'w, Observer>,
    library: Res<'w, Library>,
    demo: Res<'w, Demo>,
    pressed: MessageWriter<'w, Pressed>,
}

fn read_input(mut events: MessageReader<WindowEvent>, mut hands: Hands, mut dropped: MessageWriter<Dropped>) {
    if hands.controls.aiming && !hands.may_aim() {
        hands.let_go();
    }
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => hands.controls.cursor = Some(moved.position),
            WindowEvent::MouseMotion(motion) if hands.controls.aiming => hands.turn(motion.delta),
            WindowEvent::MouseWheel(wheel) if hands.controls.aiming => {
                hands.scroll(if wheel.unit == MouseScrollUnit::Line { wheel.y } else { wheel.y / 60.0 });
            }
            WindowEvent::MouseButtonInput(click) => {
                hands.button(format!("Mouse{:?}", click.button), click.state.is_pressed())
            }
            WindowEvent::KeyboardInput(key) if !key.repeat => {
                hands.button(format!("{:?}", key.key_code), key.state.is_pressed())
            }
            WindowEvent::WindowFocused(focus) if !focus.focused => hands.let_go(),
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                hands.let_go();
                dropped.write(Dropped(path_buf.clone()));
            }
            _ => {}
        }
    }
    hands.walk();
}

impl Hands<'_> {
    fn may_aim(&self) -> bool {
        self.layout.screen == Screen::Range
            && self.observer.camera == Camera::FirstPerson
            && self.range.playback.is_none()
            && !self.demo.is_running()
    }

    fn let_go(&mut self) {
        (self.controls.aiming, self.controls.shortcut) = (false, false);
        for button in self.controls.held.clone().into_keys() {
            self.button(button, false);
        }
    }

    fn turn(&mut self, counts: Vec2) {
        if self.controls.motion_is_doubled && self.controls.awaited_twin.take() == Some(counts) {
            return;
        }
        self.controls.awaited_twin = Some(counts);
        let zoom = if self.setup.conditions.aimed { self.range.live.gun.loadout().zoom } else { 1.0 };
        let up = if self.settings.invert { counts.y } else { -counts.y };
        self.range.turn += Angles::new(counts.x.into(), up.into())
            * (self.settings.sensitivity.deg_per_count(self.settings.dpi) / zoom);
    }

    fn scroll(&mut self, lines: f32) {
        self.controls.wheel -= lines;
        let steps = self.controls.wheel.trunc();
        if steps != 0.0 {
            self.controls.wheel -= steps;
            let weapons = &self.library.catalogue.weapons;
            let current = weapons.keys().position(|id| *id == self.setup.build.weapon.id).unwrap_or(0);
            self.pick_weapon((current as i64 + steps as i64).rem_euclid(weapons.len() as i64) as usize);
        }
    }

    fn pick_weapon(&mut self, index: usize) {
        if let Some(entry) = self.library.catalogue.weapons.values().nth(index) {
            self.setup.build.set_weapon(entry.named.clone());
        }
    }

    fn button(&mut self, button: String, down: bool) {
        let is_modifier = ["Control", "Super"].iter().any(|key| button.starts_with(key));
        if !down {
            self.controls.shortcut &= !is_modifier;
            match self.controls.held.remove(&button).filter(|action| !self.controls.holds(*action)) {
                Some(Action::Fire) => self.range.send(Input::Trigger(false)),
                Some(Action::Aim) if self.settings.hold_to_aim => self.setup.conditions.aimed = false,
                _ => {}
            }
        } else if button == "Escape" {
            self.controls.rebinding = None;
            self.let_go();
        } else if let Some((action, place)) = self.controls.rebinding.take() {
            // For any other action a plain click is a change of mind, which must not cost the trigger its button.
            if button != "MouseLeft" || matches!(action, Action::Fire | Action::Aim) {
                self.settings.bindings.bind(action, place, &button);
            }
        } else if is_modifier && self.settings.bindings.action(&button).is_none() {
            self.controls.shortcut = true;
        } else if button.starts_with("Mouse") && !self.controls.aiming {
            // This click only takes the mouse.
            self.controls.aiming =
                button == "MouseLeft" && self.may_aim() && self.layout.is_on_view(self.controls.cursor);
            self.controls.awaited_twin = None;
        } else if let Some(action) = self.settings.bindings.action(&button) {
            if self.is_allowed(Some(action)) && self.controls.held.insert(button, action).is_none() {
                self.act(action);
            }
        } else if let Some(digit @ 1..) = button.strip_prefix("Digit").and_then(|digit| digit.parse::<usize>().ok())
            && self.is_allowed(None)
        {
            self.pick_weapon(digit - 1);
        }
    }

    /// `None` stands for a change of weapon.
    fn is_allowed(&self, action: Option<Action>) -> bool {
        use Action::*;
        let walks = matches!(action, Some(Forward | Back | Left | Right));
        match self.layout.screen {
            _ if matches!(action, Some(Help | FullScreen | Screenshot)) => true,
            _ if (self.layout.typing || self.controls.shortcut) && !self.controls.aiming => false,
            Screen::Compare => false,
            _ if action == Some(Camera) || (walks && self.observer.camera == self::Camera::Free) => true,
            _ if self.range.playback.is_some() || self.demo.is_running() => matches!(action, Some(Beside | HidePanels)),
            Screen::Learn => action == Some(Fire) && !self.layout.holds_fire,
            Screen::Range => true,
        }
    }

    fn act(&mut self, action: Action) {
        let setup = &mut *self.setup;
        let toggled = |stance| if setup.conditions.stance == stance { Stance::Stand } else { stance };
        match action {
            Action::Fire => self.range.send(Input::Trigger(true)),
            Action::Reload => self.range.send(Input::Reload),
            Action::FireMode => self.range.send(Input::NextFireMode),
            Action::Clear => self.range.send(Input::Clear),
            Action::Aim => setup.conditions.aimed = self.settings.hold_to_aim || !setup.conditions.aimed,
            Action::Crouch => setup.conditions.stance = toggled(Stance::Crouch),
            Action::Prone => setup.conditions.stance = toggled(Stance::Prone),
            Action::Nearer => {
                setup.distance_m = DISTANCE_STOPS_M.into_iter().rfind(|m| *m < setup.distance_m).unwrap_or(1.0)
            }
            Action::Further => {
                setup.distance_m = DISTANCE_STOPS_M.into_iter().find(|m| *m > setup.distance_m).unwrap_or(2000.0)
            }
            Action::Overlay => setup.overlay = PatternMode::ALL[(setup.overlay as usize + 1) % PatternMode::ALL.len()],
            Action::Beside => self.settings.overlay_beside = !self.settings.overlay_beside,
            _ => drop(self.pressed.write(Pressed(action))),
        }
    }

    fn walk(&mut self) {
        let (right, forward) = self.controls.heading();
        let mut walk = (0.0, 0.0);
        if (right, forward) != walk && self.observer.camera != Camera::Free && self.layout.screen == Screen::Range {
            let gun = &self.range.live.gun;
            let pace = if self.setup.conditions.aimed { gun.loadout().spread.aimed_speed } else { 1.0 };
            let (sin, cos) = gun.pose(gun.now_s()).hand.yaw_deg.to_radians().sin_cos();
            let speed = RUNNING_M_S * pace / right.hypot(forward);
            walk = ((right * cos + forward * sin) * speed, (forward * cos - right * sin) * speed);
        }
        if std::mem::replace(&mut self.controls.walk, walk) != walk {
            self.range.send(Input::Walk(walk.0, walk.1));
        }
    }
}

fn grab_cursor(controls: Res<Controls>, mut cursor: Single<&mut CursorOptions>) {
    if cursor.visible == controls.aiming {
        cursor.visible = !controls.aiming;
        cursor.grab_mode = if controls.aiming { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}
