//! The parts of the model that can be switched off one at a time.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Layer {
    Kick,
    Recovery,
    Spread,
    Drop,
    Shake,
    Sway,
    Animation,
}

impl Layer {
    pub const ALL: [Self; 7] =
        [Self::Kick, Self::Recovery, Self::Spread, Self::Drop, Self::Shake, Self::Sway, Self::Animation];

    pub fn id(self) -> &'static str {
        ["kick", "recovery", "spread", "drop", "shake", "sway", "animation"][self as usize]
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
        Self { off: off.iter().fold(0, |bits, &layer| bits | 1 << layer as u8) }
    }

    pub fn has(self, layer: Layer) -> bool {
        self.off & 1 << layer as u8 == 0
    }

    pub fn set(&mut self, layer: Layer, on: bool) {
        self.off = self.off & !(1 << layer as u8) | u8::from(!on) << layer as u8;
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
