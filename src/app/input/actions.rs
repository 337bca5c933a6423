//! What an action does, and when it is allowed, whichever device set it off.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::gamepad::Pads;
use crate::{
    app::state::{
        Action, Button, Controls, DemoHand, Director, Observer, Player, Presentation, Screen, Settings, SetupChange,
        Shortcut, ViewArea,
    },
    plugin::{GunInput, GunPose, GunState},
    sim::Angles,
    view::CameraMode,
    weapon::Stance,
};

const RUNNING_M_S: f64 = 4.0;

/// What holds an action down.
#[derive(Clone, PartialEq)]
pub(super) enum Holder {
    Button(Button),
    Finger(u64),
    Pad(GamepadButton),
    /// A pointer that cannot be held, on a button in the view.
    Pointer,
}

#[derive(Resource, Default)]
pub(super) struct Held(Vec<(Holder, Action)>);

impl Held {
    fn has(&self, action: Action) -> bool {
        self.0.iter().any(|held| held.1 == action)
    }

    fn axis(&self, plus: Action, minus: Action) -> f32 {
        match (self.has(plus), self.has(minus)) {
            (true, false) => 1.0,
            (false, true) => -1.0,
            _ => 0.0,
        }
    }
}

/// The modes that decide what the user may do.
#[derive(SystemParam)]
pub(super) struct Permissions<'w> {
    screen: Res<'w, State<Screen>>,
    director: Res<'w, State<Director>>,
    observer: Res<'w, Observer>,
    presentation: Res<'w, Presentation>,
}

impl Permissions<'_> {
    /// Whether the set-up and the gun are the user's to work.
    pub fn has_the_range(&self) -> bool {
        *self.screen == Screen::Range && *self.director == Director::Player
    }

    pub fn may_aim(&self) -> bool {
        self.is_in_demo() || (self.has_the_range() && self.observer.is_first_person())
    }

    fn is_in_demo(&self) -> bool {
        *self.director == Director::Demo
    }

    pub fn may_zoom(&self) -> bool {
        self.screen.has_view() && self.observer.is_first_person() && !self.is_in_demo()
    }

    fn allows(&self, action: Action) -> bool {
        if works_anywhere(action) {
            return true;
        }
        if !self.screen.has_view() {
            return false;
        }
        let moves_camera =
            action == Action::Camera || (action.is_walking() && self.observer.camera == CameraMode::Free);
        if moves_camera && !self.is_in_demo() {
            return true;
        }
        match **self.director {
            Director::Player => true,
            Director::Lesson => action == Action::Fire && !self.presentation.holds_fire,
            Director::Demo => matches!(action, Action::Fire | Action::Demo),
            Director::Replay => matches!(action, Action::Beside | Action::Demo | Action::HidePanels),
        }
    }
}

/// On every screen, and by a function key even while typing.
pub(super) fn works_anywhere(action: Action) -> bool {
    matches!(action, Action::Help | Action::FullScreen | Action::Screenshot)
}

/// Carries actions out.
#[derive(SystemParam)]
pub(super) struct Actions<'w, 's> {
    pub permissions: Permissions<'w>,
    pub settings: ResMut<'w, Settings>,
    pub changes: MessageWriter<'w, SetupChange>,
    held: ResMut<'w, Held>,
    gun: Single<'w, 's, (&'static mut GunInput, &'static GunState), With<Player>>,
    shortcuts: MessageWriter<'w, Shortcut>,
    demo_hand: MessageWriter<'w, DemoHand>,
}

impl Actions<'_, '_> {
    pub fn press(&mut self, holder: Holder, action: Action) {
        if !self.permissions.allows(action) || self.held.0.iter().any(|held| held.0 == holder) {
            return;
        }
        let holds_aim = match holder {
            Holder::Button(_) => self.settings.hold_to_aim,
            Holder::Pad(_) => true,
            // A finger cannot hold the sights up while it does other things.
            Holder::Finger(_) | Holder::Pointer => false,
        };
        if holds_aim || action != Action::Aim {
            self.held.0.push((holder, action));
        }
        match action {
            Action::Fire => self.set_trigger(true),
            Action::Reload => self.gun.0.reload(),
            Action::FireMode => self.gun.0.next_fire_mode(),
            Action::Clear => self.gun.0.restart(),
            Action::Aim if !self.gun.1.gun.loadout().has_sights => {}
            Action::Prone if !self.gun.1.gun.loadout().allows(Stance::Prone) => {}
            Action::Aim if holds_aim => self.change(SetupChange::Aimed(true)),
            Action::Aim => self.change(SetupChange::ToggleAimed),
            Action::Crouch => self.change(SetupChange::ToggleStance(Stance::Crouch)),
            Action::Prone => self.change(SetupChange::ToggleStance(Stance::Prone)),
            Action::Nearer => self.change(SetupChange::Nearer),
            Action::Further => self.change(SetupChange::Further),
            Action::Overlay => self.change(SetupChange::NextOverlay),
            Action::Beside => self.settings.overlay_beside = !self.settings.overlay_beside,
            Action::Forward | Action::Back | Action::Left | Action::Right => {}
            Action::Camera
            | Action::Demo
            | Action::HidePanels
            | Action::Help
            | Action::FullScreen
            | Action::Screenshot => {
                self.shortcuts.write(Shortcut(action));
            }
        }
    }

    pub fn release(&mut self, holder: &Holder) {
        let Some(place) = self.held.0.iter().position(|held| held.0 == *holder) else { return };
        let (_, action) = self.held.0.remove(place);
        match action {
            // Another button still holds it.
            _ if self.held.has(action) => {}
            Action::Fire => self.set_trigger(false),
            Action::Aim => self.change(SetupChange::Aimed(false)),
            _ => {}
        }
    }

    pub fn release_all(&mut self) {
        self.release_if(|_| true);
    }

    pub fn release_if(&mut self, lets_go: impl Fn(&Holder) -> bool) {
        for (holder, _) in self.held.0.clone().into_iter().filter(|(holder, _)| lets_go(holder)) {
            self.release(&holder);
        }
    }

    fn set_trigger(&mut self, is_held: bool) {
        if self.permissions.is_in_demo() {
            self.demo_hand.write(DemoHand::Trigger(is_held));
        } else {
            self.gun.0.set_trigger(is_held);
        }
    }

    /// A click or a touch on the view, which in the demo takes its guns over.
    pub fn take_hold(&mut self) {
        self.demo_hand.write_batch(self.permissions.is_in_demo().then_some(DemoHand::Take));
    }

    /// Turns the hand, by less through a magnifying sight, so that the same motion crosses the same share of the screen.
    pub fn turn(&mut self, by: Angles) {
        let (input, state) = &mut *self.gun;
        if self.permissions.is_in_demo() {
            self.demo_hand.write(DemoHand::Turn(by));
        } else {
            input.turn(by * (1.0 / state.gun.sight_zoom()));
        }
    }

    /// A drag over the view's whole height turns the aim by the whole field of view.
    pub fn drag(&mut self, pixels: Vec2, view: &ViewArea, zoom: f64) {
        let share = pixels / view.rect.height().max(1.0);
        self.turn(Angles::new(share.x.into(), (-share.y).into()) * (self.settings.vertical_field_deg() / zoom));
    }

    pub fn is_aimed(&self) -> bool {
        self.gun.1.gun.conditions().aimed
    }

    pub fn is_mid_spray(&self) -> bool {
        self.gun.1.is_trigger_held() || self.gun.1.is_mid_spray()
    }

    fn change(&mut self, change: SetupChange) {
        self.changes.write(change);
    }
}

pub(super) fn walk(
    held: Res<Held>,
    pads: Res<Pads>,
    settings: Res<Settings>,
    permissions: Permissions,
    mut controls: ResMut<Controls>,
    gun: Single<(&mut GunInput, &GunState, &GunPose), With<Player>>,
    mut last_velocity: Local<(f64, f64)>,
) {
    let (mut input, state, pose) = gun.into_inner();
    let keys = Vec2::new(held.axis(Action::Right, Action::Left), held.axis(Action::Forward, Action::Back));
    controls.heading = pads.left_stick().map_or(keys, |stick| settings.stick.beyond_dead_zone(stick).as_vec2());
    let mut velocity = (0.0, 0.0);
    // A drill sets the distance.
    let may_walk =
        permissions.has_the_range() && permissions.observer.camera != CameraMode::Free && state.gun.rep().is_none();
    if controls.heading != Vec2::ZERO && may_walk {
        let (right, forward) = (f64::from(controls.heading.x), f64::from(controls.heading.y));
        let pace = if pose.aimed { state.gun.loadout().spread.aimed_speed } else { 1.0 };
        let speed_m_s = RUNNING_M_S * pace / right.hypot(forward).max(1.0);
        let (sin, cos) = pose.hand.yaw_deg.to_radians().sin_cos();
        velocity = ((right * cos + forward * sin) * speed_m_s, (forward * cos - right * sin) * speed_m_s);
    }
    if *last_velocity != velocity {
        *last_velocity = velocity;
        input.walk(velocity.0, velocity.1);
    }
}
