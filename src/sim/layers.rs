//! The parts of the model that can be switched off one at a time.

use serde::{Deserialize, Serialize};

/// A part of a gun's behaviour that can be switched off. Doing so changes no other part's random draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Layer {
    /// Each shot's push on the aim.
    Kick,
    /// The aim's way back down.
    Recovery,
    /// The cone around the aim.
    Spread,
    /// The bullet's fall.
    Drop,
    /// The camera's shake, which moves no bullet.
    Shake,
    /// The camera's sway from breathing, which moves no bullet.
    Sway,
    /// The motion of the weapon's model.
    Animation,
}

impl Layer {
    pub(crate) const ALL: [Self; 7] =
        [Self::Kick, Self::Recovery, Self::Spread, Self::Drop, Self::Shake, Self::Sway, Self::Animation];

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Kick => "kick",
            Self::Recovery => "recovery",
            Self::Spread => "spread",
            Self::Drop => "drop",
            Self::Shake => "shake",
            Self::Sway => "sway",
            Self::Animation => "animation",
        }
    }

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Which layers act; by default, all. It is stored as the list of those that are off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Layer>", into = "Vec<Layer>")]
pub(crate) struct Layers {
    off: u8,
}

impl Layers {
    pub fn without(off: &[Layer]) -> Self {
        let mut layers = Self::default();
        for &layer in off {
            layers.set(layer, false);
        }
        layers
    }

    pub fn has(self, layer: Layer) -> bool {
        self.off & layer.bit() == 0
    }

    pub fn set(&mut self, layer: Layer, on: bool) {
        if on {
            self.off &= !layer.bit();
        } else {
            self.off |= layer.bit();
        }
    }

    pub fn off(self) -> impl Iterator<Item = Layer> {
        Layer::ALL.into_iter().filter(move |&layer| !self.has(layer))
    }
}

impl From<Vec<Layer>> for Layers {
    fn from(off: Vec<Layer>) -> Self {
        Self::without(&off)
    }
}

impl From<Layers> for Vec<Layer> {
    fn from(layers: Layers) -> Self {
        layers.off().collect()
    }
}
