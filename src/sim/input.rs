//! What goes into a gun and what comes out. Recordings store [`Input`]s by these names.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Angles, Conditions, Discharge, Eye, Gun, Layers, Point, Projection, Target,
    rep::{InRep, Lineup, Rep},
};
use crate::weapon::{
    FireMode, Loadout, Stance,
    damage::HitDamage,
    units::{Distance, Seconds},
};

/// No real time, turn, speed or position is larger than this. Refusing larger ones keeps every sum finite.
pub(crate) const MAX_MAGNITUDE: f64 = 1e9;

/// Whether each number is finite and within [`MAX_MAGNITUDE`].
pub(super) fn is_sane(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.abs() <= MAX_MAGNITUDE)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Input {
    Trigger(bool),
    /// Mouse motion, spread evenly over the time that follows.
    Turn(Angles, Seconds),
    /// Eases the view back to where the last spray began, until the mouse moves or a shot is fired.
    GlideBack(Seconds),
    /// The eye moves, and the aim stays on the same point of the wall. With no wall, it keeps its direction.
    Stance(Stance),
    Aimed(bool),
    /// Counts as moving, for spread, without going anywhere.
    Moving(bool),
    /// Takes the target's armour off, or with `false` puts it back on.
    NoArmour(bool),
    /// Metres a second to the right and toward the wall.
    Walk(f64, f64),
    /// Steps to the middle of the lane at this distance. The aim keeps its angle from the bullseye.
    Distance(Distance),
    Reload,
    NextFireMode,
    Loadout(Arc<Loadout>),
    Layers(Layers),
    /// Stands this many metres to the right, points this way, and starts afresh with a full magazine.
    Ready(f64, Angles),
    /// Starts afresh, aimed at the bullseye, with a clean wall.
    Clear,
    /// Starts afresh on a rep of a drill, whose figures move by this seed. Any other fresh start ends it.
    Rep(Box<Rep>, u64),
    /// The next spray takes the draws of the spray with this number.
    #[serde(rename = "LuckOf")]
    DrawsOf(u64),
    /// The range gives none of these, and a recording cannot hold them.
    #[serde(skip)]
    Game(GameInput),
}

/// What only a game does to a gun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameInput {
    Ammo(u32),
    /// `None` is a reserve that never runs out.
    Reserve(Option<u32>),
    CancelReload,
    RecoilScale(f64),
    SpreadScale(f64),
    /// The game's own controller has been turned by the player, and has taken over this much of the hand's angle.
    Controller {
        turned: Angles,
        taken: Angles,
    },
}

impl Input {
    pub fn is_sane(&self) -> bool {
        match *self {
            Self::Turn(by, _) => is_sane(&[by.yaw_deg, by.pitch_deg]),
            Self::Walk(right, forward) => is_sane(&[right, forward]),
            Self::Ready(x_m, aim) => is_sane(&[x_m, aim.yaw_deg, aim.pitch_deg]),
            Self::Game(GameInput::RecoilScale(scale) | GameInput::SpreadScale(scale)) => is_sane(&[scale]),
            Self::Game(GameInput::Controller { turned, taken }) => is_sane(&[turned.length(), taken.length()]),
            _ => true,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// The gun as it was at the instant before shot 1.
    SprayBegan(Box<Gun>),
    /// The gun as it was at the instant before a shot that takes up a spray again, after a pause that changed its pattern.
    SprayResumed(Box<Gun>),
    Shot(Shot),
    /// A press of the trigger on an empty or reloading gun.
    Refused(ShotContext),
    ReloadBegan,
    /// The magazine was filled, at this time.
    ReloadEnded(f64),
    ReloadCancelled,
    Cleared,
}

/// The moment of a shot or of a refused one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShotContext {
    pub time_s: f64,
    pub loadout: Arc<Loadout>,
    pub fire_mode: FireMode,
    pub conditions: Conditions,
    pub eye: Eye,
    pub hand: Angles,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shot {
    pub context: ShotContext,
    pub spray: u64,
    /// Whether it is the first shot since the trigger was pressed.
    pub opens_run: bool,
    /// When its spray is over, unless another shot follows.
    pub spray_ends_s: f64,
    pub discharge: Discharge,
    pub in_rep: Option<Box<InRep>>,
}

impl Shot {
    /// The figures as they stood when it was fired.
    pub fn lineup(&self) -> &Lineup {
        self.in_rep.as_ref().map_or(&Lineup::ONE_AT_THE_BULLSEYE, |in_rep| &in_rep.lineup)
    }

    pub fn aim(&self) -> Angles {
        self.discharge.aim(self.context.hand)
    }

    pub fn bullet(&self) -> Angles {
        self.discharge.bullet(self.context.hand)
    }

    pub fn target(&self) -> Target {
        Target::new(&self.context.loadout, self.context.conditions.layers, self.context.eye, Projection::Ray)
    }

    /// What one bullet or pellet does, before armour. A weapon that states none does 0.
    pub fn damage_at(&self, distance_m: f64) -> HitDamage {
        let damage = self.context.loadout.damage.as_ref();
        damage.map_or(HitDamage { body: 0.0, head: 0.0 }, |damage| damage.of_hit(distance_m, false))
    }

    /// One for each pellet.
    pub fn impacts(&self) -> Vec<Option<Point>> {
        self.target().impacts(&self.discharge, self.context.hand)
    }
}
