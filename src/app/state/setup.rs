//! The set-up, in three layers: the user's own, Edit's unsaved work over that, and a director's over both.
//!
//! Each layer is a separate copy, so ending an edit or a lesson needs nothing to be undone.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    analysis::Setup,
    sim::{Conditions, Layers, PatternMode},
    store::Bounded,
    weapon::{
        AttachmentFile, Build, Catalogue, Item, Named, Stacking, Stance, WeaponFile,
        units::{Distance, Percent},
    },
};

/// Where the keys for a nearer and a further wall stop.
const DISTANCE_STOPS_M: [f64; 15] =
    [2.0, 3.0, 5.0, 10.0, 15.0, 25.0, 35.0, 50.0, 75.0, 100.0, 150.0, 200.0, 300.0, 500.0, 1000.0];

/// As the user has chosen it.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct UserSetup(pub Setup);

/// The user's set-up with Edit's unsaved work laid over it. This is what the user fires, compares and shares.
#[derive(Resource, Deref, PartialEq)]
pub(crate) struct EditedSetup(pub Setup);

/// What others need to know of Edit's draft.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct UnsavedWork {
    /// The name of the weapon or attachment that has unsaved changes.
    pub name: Option<String>,
    /// The draft as it is fired, if that is in no file.
    pub item: Option<Item>,
    /// Edit is open on a changed weapon. Its form always shows what is in hand, so that weapon cannot be put down.
    pub holds_weapon: bool,
}

/// What is on screen came by a link, and is not stored. See `share/visit.rs`.
#[derive(Resource, Default)]
pub(crate) struct Visiting(pub bool);

/// The visit is by a class link, and nothing leads out of its lessons.
#[derive(Resource, Default)]
pub(crate) struct InClass(pub bool);

/// What a lesson or a drill has put on the gun in place of the user's set-up.
#[derive(Resource, Default)]
pub(crate) struct DirectedSetup(pub Option<Setup>);

/// One change to a set-up. As a message, it is for the user's own.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) enum SetupChange {
    Whole(Setup),
    Weapon(Named<WeaponFile>),
    /// Takes the place of whatever is in its slot.
    Attach(Named<AttachmentFile>),
    ClearSlot(String),
    /// In place of all that are fitted.
    Attachments(Vec<Named<AttachmentFile>>),
    VerticalPct(f64),
    HorizontalPct(f64),
    Stacking(Option<Stacking>),
    Stance(Stance),
    /// To this stance, or from it back to standing.
    ToggleStance(Stance),
    Aimed(bool),
    ToggleAimed,
    Moving(bool),
    Armour(bool),
    Layers(Layers),
    Distance(f64),
    Nearer,
    Further,
    Overlay(PatternMode),
    NextOverlay,
}

impl SetupChange {
    /// Takes a weapon in hand, or fits an attachment.
    pub fn take(item: Item) -> Self {
        match item {
            Item::Weapon(weapon) => Self::Weapon(weapon),
            Item::Attachment(attachment) => Self::Attach(attachment),
        }
    }

    pub fn apply(self, setup: &mut Setup) {
        let Setup { build, conditions, distance_m, overlay } = setup;
        match self {
            Self::Whole(whole) => *setup = whole,
            Self::Weapon(weapon) => build.set_weapon(weapon),
            Self::Attach(attachment) => build.swap_in(attachment),
            Self::ClearSlot(slot) => build.clear_slot(&slot),
            Self::Attachments(all) => build.attachments = all,
            Self::VerticalPct(pct) => build.vertical_pct = Percent::clamped(pct),
            Self::HorizontalPct(pct) => build.horizontal_pct = Percent::clamped(pct),
            Self::Stacking(rule) => build.stacking = rule,
            Self::ToggleStance(stance) if conditions.stance == stance => conditions.stance = Stance::Stand,
            Self::Stance(stance) | Self::ToggleStance(stance) => conditions.stance = stance,
            Self::Aimed(aimed) => conditions.aimed = aimed,
            Self::ToggleAimed => conditions.aimed = !conditions.aimed,
            Self::Moving(moving) => conditions.moving = moving,
            Self::Armour(is_worn) => conditions.no_armour = !is_worn,
            Self::Layers(layers) => conditions.layers = layers,
            Self::Distance(metres) => *distance_m = Distance::clamped(metres).0,
            Self::Nearer => {
                *distance_m = DISTANCE_STOPS_M.into_iter().rfind(|stop_m| stop_m < distance_m).unwrap_or(Distance::MIN);
            }
            Self::Further => {
                *distance_m = DISTANCE_STOPS_M.into_iter().find(|stop_m| stop_m > distance_m).unwrap_or(Distance::MAX);
            }
            Self::Overlay(mode) => *overlay = mode,
            Self::NextOverlay => {
                let mut after = PatternMode::ALL.into_iter().skip_while(|mode| mode != overlay).skip(1);
                *overlay = after.next().unwrap_or(PatternMode::ALL[0]);
            }
        }
    }
}

/// A set-up by its ids, so that it comes back with its files as they are then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredSetup {
    weapon: String,
    attachments: Vec<String>,
    /// The ids of those that were not as their files say.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unsaved: Vec<String>,
    vertical_pct: Percent,
    horizontal_pct: Percent,
    stacking: Option<Stacking>,
    conditions: Conditions,
    distance_m: Distance,
    overlay: PatternMode,
}

impl StoredSetup {
    pub fn of(setup: &Setup) -> Self {
        let build = &setup.build;
        Self {
            weapon: build.weapon.id.clone(),
            attachments: build.attachments.iter().map(|attachment| attachment.id.clone()).collect(),
            unsaved: Vec::new(),
            vertical_pct: build.vertical_pct,
            horizontal_pct: build.horizontal_pct,
            stacking: build.stacking,
            conditions: setup.conditions,
            distance_m: Distance(setup.distance_m),
            overlay: setup.overlay,
        }
    }

    /// Also notes each part that differs from the file of its id, so that the file does not stand in for it later.
    pub fn exactly(setup: &Setup, catalogue: &Catalogue) -> Self {
        let differs = |part: &Item| catalogue.counterpart(part).is_some() && !catalogue.holds_item(part);
        Self { unsaved: setup.build.parts().filter(differs).map(|part| part.id().into()).collect(), ..Self::of(setup) }
    }

    /// As on the command line.
    pub fn id(&self) -> String {
        [std::slice::from_ref(&self.weapon), &self.attachments].concat().join("+")
    }

    /// Whether they differ only in what goes for all of Compare's loadouts.
    pub fn is_same_loadout(&self, other: &Self) -> bool {
        let own = |it: &Self| (it.id(), it.vertical_pct, it.horizontal_pct, it.stacking, it.conditions.stance);
        own(self) == own(other) && self.unsaved == other.unsaved
    }

    /// Takes each part from its file, or else from Edit's `draft`. It fails if the weapon is in neither, and else gives
    /// the reason for each attachment that is left off.
    pub fn restore(&self, catalogue: &Catalogue, draft: Option<&Item>) -> Result<(Setup, Vec<String>), String> {
        let find = |id: &String, in_file: Option<Item>| {
            let is_unsaved = self.unsaved.contains(id);
            let found = in_file.filter(|_| !is_unsaved).or_else(|| draft.filter(|draft| draft.id() == id).cloned());
            found.ok_or_else(|| {
                format!("{} of `{id}` is gone", if is_unsaved { "the unsaved version" } else { "the file" })
            })
        };
        let in_file = catalogue.weapons.get(&self.weapon).map(|entry| Item::Weapon(entry.named.clone()));
        let Item::Weapon(weapon) = find(&self.weapon, in_file)? else {
            return Err(format!("`{}` is no weapon", self.weapon));
        };
        let mut build = Build {
            vertical_pct: self.vertical_pct,
            horizontal_pct: self.horizontal_pct,
            stacking: self.stacking,
            ..Build::new(weapon)
        };
        let fit = |id: &String| match find(
            id,
            catalogue.attachments.get(id).map(|entry| Item::Attachment(entry.named.clone())),
        )? {
            Item::Attachment(attachment) => build.attach(attachment),
            Item::Weapon(_) => Err(format!("`{id}` is no attachment")),
        };
        let left_off = self.attachments.iter().map(fit).filter_map(Result::err).collect();
        Ok((
            Setup { build, conditions: self.conditions, distance_m: self.distance_m.0, overlay: self.overlay },
            left_off,
        ))
    }
}
