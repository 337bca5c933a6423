//! A player's words for each option that a file can choose.

use crate::weapon::file::*;

pub(super) trait PlainName {
    fn plain_name(&self) -> &'static str;
}

impl PlainName for Class {
    fn plain_name(&self) -> &'static str {
        self.label()
    }
}

impl PlainName for Stacking {
    fn plain_name(&self) -> &'static str {
        match self {
            Self::Additive => "Add up",
            Self::Multiplicative => "Multiply",
        }
    }
}

impl PlainName for FireMode {
    fn plain_name(&self) -> &'static str {
        match self {
            Self::Auto => "Automatic",
            Self::Burst(_) => "Burst",
            Self::Single => "Single shots",
        }
    }
}

impl PlainName for KickFile {
    fn plain_name(&self) -> &'static str {
        match self {
            Self::Ranged { .. } => "Random",
            Self::LeftRight { .. } => "Random, lopsided",
            Self::Keyframes { .. } => "Drawn",
            Self::Seeded { .. } => "From a seed",
        }
    }
}

impl PlainName for Pull {
    fn plain_name(&self) -> &'static str {
        match self {
            Self::Both => "Both ways",
            Self::Left => "Left",
            Self::Right => "Right",
        }
    }
}

impl PlainName for Then {
    fn plain_name(&self) -> &'static str {
        match self {
            Self::Drift { .. } => "Drift at random",
            Self::RepeatLast => "Repeat the last",
            Self::Loop => "Start again",
            Self::LoopFrom(_) => "Loop a part",
            Self::Stop => "Stop kicking",
        }
    }
}

impl PlainName for RecoveryFile {
    fn plain_name(&self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Linear { .. } => "Steady",
            Self::Exponential { .. } => "Fast, then slow",
            Self::Spring { .. } => "Spring",
            Self::Punch { .. } => "Counter-Strike's",
        }
    }
}

impl PlainName for Shape {
    fn plain_name(&self) -> &'static str {
        match self {
            Self::Disk => "Even",
            Self::Radial => "Dense middle",
        }
    }
}

impl PlainName for ConeSize {
    fn plain_name(&self) -> &'static str {
        match self {
            Self::Deg(_) => "radius",
            Self::Moa(_) => "MOA",
        }
    }
}
