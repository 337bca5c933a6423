//! What a gun is made of, and how a change to that reaches it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{AttachmentAsset, GunInput, GunPose, GunState, WeaponAsset};
use crate::{
    sim::Gun,
    store::Bounded,
    weapon::{AttachmentFile, Build, Loadout, Named, Stacking, WeaponFile, units::Percent},
};

/// Guns without a seed of their own are numbered from here, far from the seeds that people type.
const FIRST_DEFAULT_SEED: u64 = 1 << 32;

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
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(GunInput, GunPose, Transform, Equipped)]
pub struct Firearm {
    /// The gun keeps its last weapon while this one is loading, or if it fails to load.
    pub weapon: Handle<WeaponAsset>,
    /// One that does not fit the weapon, or whose slot an earlier one has taken, is left off with a warning.
    pub attachments: Vec<Handle<AttachmentAsset>>,
    seed: Option<u64>,
    #[reflect(ignore)]
    modifiers: Modifiers,
}

/// Percentages that act as one more attachment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Modifiers {
    vertical_pct: Percent,
    horizontal_pct: Percent,
    stacking: Option<Stacking>,
}

impl Firearm {
    /// A gun with nothing fitted, and a seed of its own: its number among the guns that were spawned without one. So
    /// two machines that spawn their guns in the same order agree, whatever other entities each has.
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

    /// Changes the upward and the sideways kick by −100 to 10,000 %, as one more attachment would. `stacking` says how
    /// all the percentages combine, in place of the weapon's own rule.
    #[must_use]
    pub fn with_modifiers(mut self, vertical_pct: f64, horizontal_pct: f64, stacking: Option<Stacking>) -> Self {
        let [vertical_pct, horizontal_pct] = [vertical_pct, horizontal_pct].map(Percent::clamped);
        self.modifiers = Modifiers { vertical_pct, horizontal_pct, stacking };
        self
    }
}

impl GunState {
    /// The gun at once, to spawn beside its `firearm`, where the next tick is too late: to restore it, for example.
    /// Its seed is the firearm's, or else 0. It is `None` while an asset is still loading.
    pub fn new(
        firearm: &Firearm,
        weapons: &Assets<WeaponAsset>,
        attachments: &Assets<AttachmentAsset>,
    ) -> Option<Self> {
        let loadout = Files::of(firearm, weapons, attachments)?.loadout();
        Some(Self::of(Gun::without_wall(loadout, firearm.seed.unwrap_or(0))))
    }
}

#[derive(Component, Default)]
pub(super) struct Equipped {
    /// The files from which the gun's loadout was last made.
    files: Option<Files>,
    default_seed: u64,
}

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

    fn loadout(&self) -> Arc<Loadout> {
        let mut build = Build {
            vertical_pct: self.modifiers.vertical_pct,
            horizontal_pct: self.modifiers.horizontal_pct,
            stacking: self.modifiers.stacking,
            ..Build::new(self.weapon.clone())
        };
        for attachment in &self.attachments {
            if let Err(reason) = build.attach(attachment.clone()) {
                warn!("an attachment is left off: {reason}");
            }
        }
        Arc::new(build.into())
    }
}

pub(super) fn equip(
    mut commands: Commands,
    mut guns: Query<(Entity, &Firearm, &mut Equipped, &mut GunInput, Option<&GunState>)>,
    weapons: Res<Assets<WeaponAsset>>,
    attachments: Res<Assets<AttachmentAsset>>,
) {
    for (entity, firearm, mut equipped, mut input, state) in &mut guns {
        if equipped.files.as_ref().is_some_and(|files| files.are_current(firearm, &weapons, &attachments)) {
            continue;
        }
        if state.is_none() {
            input.keep_only_what_is_held();
        }
        let Some(files) = Files::of(firearm, &weapons, &attachments) else { continue };
        let loadout = files.loadout();
        equipped.files = Some(files);
        match state {
            Some(state) if state.gun.loadout().build == loadout.build => {}
            Some(_) => input.change_loadout(loadout),
            None => {
                let gun = Gun::without_wall(loadout, firearm.seed.unwrap_or(equipped.default_seed));
                commands.entity(entity).try_insert(GunState::of(gun));
            }
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(give_default_seed).add_observer(disarm);
}

fn give_default_seed(added: On<Add, Firearm>, mut guns: Query<(&Firearm, &mut Equipped)>, mut count: Local<u64>) {
    if let Ok((Firearm { seed: None, .. }, mut equipped)) = guns.get_mut(added.entity) {
        equipped.default_seed = FIRST_DEFAULT_SEED + *count;
        *count += 1;
    }
}

/// An entity that loses its [`Firearm`] stops firing, and starts afresh if it gets another.
fn disarm(removed: On<Remove, Firearm>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<(GunState, Equipped, GunPose)>();
}
