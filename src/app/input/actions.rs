//! What an action does, and when it is allowed, whichever device set it off.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    app::state::{
        Action, Button, DemoHand, Director, Observer, Player, Presentation, Screen, Settings, SetupChange, Shortcut,
        ViewArea,
    },
    plugin::{GunInput, GunState},
    sim::Angles,
    view::CameraMode,
    weapon::Stance,
};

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

    pub fn axis(&self, plus: Action, minus: Action) -> f32 {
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
    pub observer: Res<'w, Observer>,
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
