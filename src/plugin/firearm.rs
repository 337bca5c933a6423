//! What a gun is made of, and how a change to that reaches it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{AttachmentAsset, GunInput, GunPose, GunState, WeaponAsset};
use crate::{
    sim::{Conditions, Gun},
    weapon::{AttachmentFile, Build, Loadout, Named, Stacking, WeaponFile, units::Percent},
};

/// A gun. Any number of entities may have one.
///
/// It starts loaded, standing, aimed and pointing along the entity's forward, as soon as its assets have loaded. Its
/// shots start at the entity's `Transform`, so put that where the shooter's eye is. Change the handles at any time to
/// change the weapon.
///
/// ```
/// # use bevy::prelude::*;
/// # use recoil_range::{AttachmentAsset, Firearm, RecoilPlugin, WeaponAsset};
/// fn spawn_gun(mut commands: Commands, assets: Res<AssetServer>) {
///     let rifle = Firearm::new(assets.load(WeaponAsset::built_in("m4a1")))
///         .with_attachment(assets.load(AttachmentAsset::built_in("vertical-grip")))
///         .with_seed(7);
///     commands.spawn((rifle, Transform::from_xyz(0.0, 1.65, 0.0)));
/// }
/// # App::new()
/// #     .add_plugins((MinimalPlugins, AssetPlugin::default(), RecoilPlugin::default()))
/// #     .add_systems(Startup, spawn_gun)
/// #     .update();
/// ```
#[derive(Component, Clone, Debug)]
#[require(GunInput, GunPose, Transform, Equipped)]
pub struct Firearm {
    /// The gun keeps its last weapon while this one is loading, or if it fails to load.
    pub weapon: Handle<WeaponAsset>,
    /// One that does not fit the weapon, or whose slot an earlier one has taken, is left off with a warning.
    pub attachments: Vec<Handle<AttachmentAsset>>,
    seed: Option<u64>,
    pub(crate) modifiers: Modifiers,
}

/// The range's free modifiers, which act as one more attachment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Modifiers {
    pub vertical_pct: f64,
    pub horizontal_pct: f64,
    pub stacking: Option<Stacking>,
}

impl Firearm {
    /// A gun with nothing fitted, and a seed of its own.
    pub fn new(weapon: Handle<WeaponAsset>) -> Self {
        Self { weapon, attachments: Vec::new(), seed: None, modifiers: Modifiers::default() }
    }

    /// Fits one more attachment.
    #[must_use]
    pub fn with_attachment(mut self, attachment: Handle<AttachmentAsset>) -> Self {
        self.attachments.push(attachment);
        self
    }

    /// Fixes every random draw: the same seed and inputs give the same shots, on every platform. It counts when the gun
    /// is first loaded.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Takes the free modifiers of a build.
    pub(crate) fn set_modifiers(&mut self, build: &Build) {
        let (vertical_pct, horizontal_pct) = (build.vertical_pct.0, build.horizontal_pct.0);
        self.modifiers = Modifiers { vertical_pct, horizontal_pct, stacking: build.stacking };
    }
}

/// The files from which a gun's loadout was last made.
#[derive(Component, Default)]
pub(super) struct Equipped(Option<Files>);

struct Files {
    weapon: Named<WeaponFile>,
    attachments: Vec<Named<AttachmentFile>>,
    modifiers: Modifiers,
}

impl Files {
    /// `None` while any is still loading.
    fn of(firearm: &Firearm, weapons: &Assets<WeaponAsset>, attachments: &Assets<AttachmentAsset>) -> Option<Self> {
        let attachment = |handle| Some(attachments.get(handle)?.0.clone());
        Some(Self {
            weapon: weapons.get(&firearm.weapon)?.0.clone(),
            attachments: firearm.attachments.iter().map(attachment).collect::<Option<_>>()?,
            modifiers: firearm.modifiers,
        })
    }

    /// Compares addresses only, so that asking it of every gun in every tick costs next to nothing.
    fn are_current(
        &self,
        firearm: &Firearm,
        weapons: &Assets<WeaponAsset>,
        attachments: &Assets<AttachmentAsset>,
    ) -> bool {
        fn is_same<T>(known: &Named<T>, now: Option<&Named<T>>) -> bool {
            now.is_some_and(|now| Arc::ptr_eq(&known.file, &now.file) && known.id == now.id)
        }
        let mut pairs = self.attachments.iter().zip(&firearm.attachments);
        is_same(&self.weapon, weapons.get(&firearm.weapon).map(|asset| &asset.0))
            && self.modifiers == firearm.modifiers
            && self.attachments.len() == firearm.attachments.len()
            && pairs.all(|(known, handle)| is_same(known, attachments.get(handle).map(|asset| &asset.0)))
    }

    fn build(&self) -> Build {
        let mut build = Build {
            vertical_pct: Percent(self.modifiers.vertical_pct),
            horizontal_pct: Percent(self.modifiers.horizontal_pct),
            stacking: self.modifiers.stacking,
            ..Build::new(self.weapon.clone())
        };
        for attachment in &self.attachments {
            if let Err(reason) = build.attach(attachment.clone()) {
                warn!("an attachment is left off: {reason}");
            }
        }
        build
    }
}

pub(super) fn equip(
    mut commands: Commands,
    mut guns: Query<(Entity, &Firearm, &mut Equipped, &mut GunInput, Option<&GunState>)>,
    weapons: Res<Assets<WeaponAsset>>,
    attachments: Res<Assets<AttachmentAsset>>,
) {
    for (entity, firearm, mut equipped, mut input, state) in &mut guns {
        if equipped.0.as_ref().is_some_and(|files| files.are_current(firearm, &weapons, &attachments)) {
            continue;
        }
        if state.is_none() {
            input.keep_only_what_is_held();
        }
        let Some(files) = Files::of(firearm, &weapons, &attachments) else { continue };
        let loadout = Arc::new(Loadout::from(files.build()));
        equipped.0 = Some(files);
        match state {
            Some(state) if state.gun.loadout().build == loadout.build => {}
            Some(_) => input.change_loadout(loadout),
            None => {
                // A game has no wall, so the distance to it changes nothing.
                let gun = Gun::new(loadout, Conditions::default(), 1.0, firearm.seed.unwrap_or(entity.to_bits()));
                commands.entity(entity).try_insert(GunState::new(gun));
            }
        }
    }
}

/// An entity that loses its [`Firearm`] stops firing, and starts afresh if it gets another.
pub(super) fn disarm(removed: On<Remove, Firearm>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<(GunState, Equipped, GunPose)>();
}
