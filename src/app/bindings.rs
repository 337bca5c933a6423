//! What each key and mouse button does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Action {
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
    HidePanels,
    Help,
    FullScreen,
    Screenshot,
}

/// Each action's description and its default buttons: a key by its place on a US keyboard, or `Mouse` and a button.
pub(super) const ACTIONS: [(Action, &str, &[&str]); 20] = [
    (Action::Fire, "fire", &["MouseLeft", "Space"]),
    (Action::Aim, "aimed or hip", &["MouseRight"]),
    (Action::Reload, "reload", &["KeyR"]),
    (Action::FireMode, "fire mode", &["KeyB"]),
    (Action::Crouch, "crouch or stand", &["KeyC"]),
    (Action::Prone, "prone or stand", &["KeyZ"]),
    (Action::Forward, "walk forward", &["KeyW"]),
    (Action::Back, "walk back", &["KeyS"]),
    (Action::Left, "walk left", &["KeyA"]),
    (Action::Right, "walk right", &["KeyD"]),
    (Action::Nearer, "wall nearer", &["BracketLeft"]),
    (Action::Further, "wall further", &["BracketRight"]),
    (Action::Clear, "clear, refill, aim at the bullseye", &["KeyX"]),
    (Action::Overlay, "overlay mode", &["KeyO"]),
    (Action::Beside, "overlay beside or over", &["KeyP"]),
    (Action::Camera, "camera", &["KeyV"]),
    (Action::HidePanels, "hide the panels", &["KeyH"]),
    (Action::Help, "controls", &["F1"]),
    (Action::FullScreen, "full screen", &["F11"]),
    (Action::Screenshot, "screenshot", &["F12"]),
];

/// The actions whose buttons differ from the defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Bindings(BTreeMap<Action, Vec<String>>);

impl Bindings {
    pub fn buttons(&self, action: Action) -> Vec<&str> {
        let own = self.0.get(&action).map(|buttons| buttons.iter().map(String::as_str).collect());
        own.unwrap_or_else(|| ACTIONS[action as usize].2.to_vec())
    }

    pub fn action(&self, button: &str) -> Option<Action> {
        ACTIONS.iter().map(|entry| entry.0).find(|&action| self.buttons(action).contains(&button))
    }

    /// Gives an action this button in its first or second place, and takes it from whichever action had it.
    pub fn bind(&mut self, action: Action, place: usize, button: &str) {
        let others = |bindings: &Self, action| -> Vec<String> {
            bindings.buttons(action).into_iter().filter(|other| *other != button).map(str::to_owned).collect()
        };
        let mut buttons: Vec<String> = self.buttons(action).into_iter().map(str::to_owned).collect();
        if let Some(owner) = self.action(button) {
            self.0.insert(owner, others(self, owner));
        }
        buttons.splice(place.min(buttons.len())..(place + 1).min(buttons.len()), [button.to_owned()]);
        buttons.dedup();
        self.0.insert(action, buttons);
    }

    /// `left button, Space`.
    pub fn written(&self, action: Action) -> String {
        self.buttons(action).into_iter().map(button_label).collect::<Vec<_>>().join(", ")
    }
}

pub(super) fn button_label(button: &str) -> String {
    match button {
        "BracketLeft" => "[".into(),
        "BracketRight" => "]".into(),
        _ => match button.strip_prefix("Mouse") {
            Some(mouse) => format!("{} button", mouse.to_lowercase()),
            None => button.trim_start_matches("Key").trim_start_matches("Digit").to_owned(),
        },
    }
}
