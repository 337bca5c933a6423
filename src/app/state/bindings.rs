//! What each key and mouse button does.

use std::collections::BTreeMap;

use bevy::{
    prelude::*,
    reflect::{
        Typed,
        enums::{DynamicEnum, Enum, VariantType},
    },
};
use serde::{Deserialize, Serialize};

use crate::weapon::Class;

/// What a key or a button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Action {
    Fire,
    Aim,
    Reload,
    FireMode,
    Crouch,
    Prone,
    Forward,
    Back,
    Left,
    Right,
    Nearer,
    Further,
    Clear,
    Overlay,
    Beside,
    Camera,
    Demo,
    HidePanels,
    Help,
    FullScreen,
    Screenshot,
}

/// Each action with its description and its default buttons.
const ACTIONS: [(Action, &str, &[Button]); 21] = [
    (Action::Fire, "fire", &[Button::Mouse(MouseButton::Left), Button::Key(KeyCode::Space)]),
    (Action::Aim, "aimed or hip", &[Button::Mouse(MouseButton::Right)]),
    (Action::Reload, "reload", &[Button::Key(KeyCode::KeyR)]),
    (Action::FireMode, "fire mode", &[Button::Key(KeyCode::KeyB)]),
    (Action::Crouch, "crouch or stand", &[Button::Key(KeyCode::KeyC)]),
    (Action::Prone, "prone or stand", &[Button::Key(KeyCode::KeyZ)]),
    (Action::Forward, "walk forward", &[Button::Key(KeyCode::KeyW)]),
    (Action::Back, "walk back", &[Button::Key(KeyCode::KeyS)]),
    (Action::Left, "walk left", &[Button::Key(KeyCode::KeyA)]),
    (Action::Right, "walk right", &[Button::Key(KeyCode::KeyD)]),
    (Action::Nearer, "wall nearer", &[Button::Key(KeyCode::BracketLeft)]),
    (Action::Further, "wall further", &[Button::Key(KeyCode::BracketRight)]),
    (Action::Clear, "clear, refill, aim at the bullseye", &[Button::Key(KeyCode::KeyX)]),
    (Action::Overlay, "overlay mode", &[Button::Key(KeyCode::KeyO)]),
    (Action::Beside, "overlay beside or over", &[Button::Key(KeyCode::KeyP)]),
    (Action::Camera, "camera", &[Button::Key(KeyCode::KeyV)]),
    (Action::Demo, "start or stop the demo", &[Button::Key(KeyCode::KeyG)]),
    (Action::HidePanels, "hide the panels", &[Button::Key(KeyCode::KeyH)]),
    // A Mac's keyboard has no plain function keys.
    (Action::Help, "controls", &[Button::Key(KeyCode::F1), Button::Key(KeyCode::Slash)]),
    (Action::FullScreen, "full screen", &[Button::Key(KeyCode::F11), Button::Key(KeyCode::KeyL)]),
    (Action::Screenshot, "screenshot", &[Button::Key(KeyCode::F12), Button::Key(KeyCode::KeyK)]),
];

/// The key that picks a weapon of each class, unless an action has taken it.
const CLASS_KEYS: [KeyCode; Class::ALL.len()] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7]
};

impl Action {
    /// Every action with its description.
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        ACTIONS.iter().map(|&(action, description, _)| (action, description))
    }

    pub fn is_walking(self) -> bool {
        matches!(self, Self::Forward | Self::Back | Self::Left | Self::Right)
    }

    fn default_buttons(self) -> &'static [Button] {
        ACTIONS.iter().find(|entry| entry.0 == self).map_or(&[], |entry| entry.2)
    }
}

/// It is stored by its name in Bevy: `KeyR`, `Space`, `MouseLeft`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) enum Button {
    /// By its place on a US keyboard.
    Key(KeyCode),
    Mouse(MouseButton),
    /// A key or a button that has only the system's number for it, such as `MouseOther(8)`.
    Numbered(String),
}

/// The variant of an enum that has this name and no fields.
fn variant_called<T: FromReflect + Typed>(name: &str) -> Option<T> {
    let variant = T::type_info().as_enum().ok()?.variant(name)?;
    (variant.variant_type() == VariantType::Unit).then(|| T::from_reflect(&DynamicEnum::new(name, ())))?
}

impl From<String> for Button {
    fn from(name: String) -> Self {
        let mouse = || name.strip_prefix("Mouse").and_then(variant_called).map(Self::Mouse);
        variant_called(&name).map(Self::Key).or_else(mouse).unwrap_or(Self::Numbered(name))
    }
}

impl From<Button> for String {
    fn from(button: Button) -> Self {
        match button {
            Button::Key(key) => key.variant_name().into(),
            Button::Mouse(button) => format!("Mouse{}", button.variant_name()),
            Button::Numbered(name) => name,
        }
    }
}

impl From<KeyCode> for Button {
    fn from(key: KeyCode) -> Self {
        match key {
            KeyCode::Unidentified(_) => Self::Numbered(format!("{key:?}")),
            _ => Self::Key(key),
        }
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        match button {
            MouseButton::Other(number) => Self::Numbered(format!("MouseOther({number})")),
            _ => Self::Mouse(button),
        }
    }
}

impl Button {
    pub fn is_function_key(&self) -> bool {
        matches!(self, Self::Key(key) if (KeyCode::F1..=KeyCode::F35).contains(key))
    }

    pub fn is_on_mouse(&self) -> bool {
        match self {
            Self::Key(_) => false,
            Self::Mouse(_) => true,
            Self::Numbered(name) => name.starts_with("Mouse"),
        }
    }
}

/// The actions whose buttons differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bindings(BTreeMap<Action, Vec<Button>>);

impl Bindings {
    pub fn buttons(&self, action: Action) -> &[Button] {
        self.0.get(&action).map_or(action.default_buttons(), Vec::as_slice)
    }

    pub fn action(&self, button: &Button) -> Option<Action> {
        // The user's own choice wins over the default of an action that is newer than their settings.
        let mut actions = self.0.keys().copied().chain(Action::all().map(|(action, _)| action));
        actions.find(|&action| self.buttons(action).contains(button))
    }

    /// Gives an action this button in its first or second place, and takes it from whichever action had it.
    pub fn bind(&mut self, action: Action, place: usize, button: Button) {
        let mut buttons = self.buttons(action).to_vec();
        if let Some(owner) = self.action(&button) {
            let rest = self.buttons(owner).iter().filter(|other| **other != button).cloned().collect();
            self.0.insert(owner, rest);
        }
        match buttons.get_mut(place) {
            Some(old) => *old = button,
            None => buttons.push(button),
        }
        buttons.dedup();
        self.0.insert(action, buttons);
    }

    /// An action's first key. Unlike a mouse button, it also works while the mouse is free.
    pub fn key(&self, action: Action) -> Option<&Button> {
        self.buttons(action).iter().find(|button| !button.is_on_mouse())
    }

    /// The class of weapon that this button picks.
    pub fn class_of(&self, button: &Button) -> Option<Class> {
        Class::ALL.into_iter().find(|&class| self.class_key(class).as_ref() == Some(button))
    }

    pub fn class_key(&self, class: Class) -> Option<Button> {
        let (_, key) = Class::ALL.into_iter().zip(CLASS_KEYS).find(|(other, _)| *other == class)?;
        Some(Button::Key(key)).filter(|key| self.action(key).is_none())
    }
}
