//! What a weapon is: the file format, its checks, the catalogue and a resolved loadout.

pub(crate) mod attachment;
mod build;
mod card;
pub(crate) mod catalogue;
pub(crate) mod damage;
pub(crate) mod defaults;
pub(crate) mod file;
pub(crate) mod loadout;
pub(crate) mod looks;
pub(crate) mod part;
mod recorded;
pub(crate) mod search_path;
mod seeded;
mod sight;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod units;

pub(crate) use attachment::{AttachmentFile, slot_key};
pub(crate) use build::{Build, Named};
pub(crate) use card::{Card, Stat, Value};
pub(crate) use catalogue::{Catalogue, Item};
pub(crate) use file::{Class, WeaponFile};
pub use file::{FireMode, Stacking};
pub(crate) use loadout::Loadout;
pub(crate) use sight::Sight;

/// How the shooter stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Stance {
    /// Upright.
    #[default]
    Stand,
    /// On one knee.
    Crouch,
    /// Lying down.
    Prone,
}

impl Stance {
    pub(crate) const ALL: [Self; 3] = [Self::Stand, Self::Crouch, Self::Prone];

    /// The word that options and output columns use.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Crouch => "crouch",
            Self::Prone => "prone",
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Stand => "standing",
            Self::Crouch => "crouched",
            Self::Prone => "prone",
        }
    }
}

/// One value for each [`Stance`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PerStance<T> {
    pub stand: T,
    pub crouch: T,
    pub prone: T,
}

impl<T: Copy> PerStance<T> {
    pub fn from_fn(value: impl Fn(Stance) -> T) -> Self {
        Self { stand: value(Stance::Stand), crouch: value(Stance::Crouch), prone: value(Stance::Prone) }
    }

    pub fn get(&self, stance: Stance) -> T {
        match stance {
            Stance::Stand => self.stand,
            Stance::Crouch => self.crouch,
            Stance::Prone => self.prone,
        }
    }
}
