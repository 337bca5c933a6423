//! An asset for each id in the catalogue. A saved file changes that asset, and the plugin takes it to the guns.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Library;
use crate::{
    plugin::{AttachmentAsset, Firearm, RonAsset, WeaponAsset},
    weapon::{Build, Named, catalogue::Entry},
};

#[derive(Resource, Default)]
pub(crate) struct Handles {
    pub(super) weapons: BTreeMap<String, Handle<WeaponAsset>>,
    pub(super) attachments: BTreeMap<String, Handle<AttachmentAsset>>,
}

impl Handles {
    /// A gun of this build. A part that is in no file, such as an edit or a link's own, gets an asset of its own.
    pub fn firearm(
        &self,
        build: &Build,
        weapons: &mut Assets<WeaponAsset>,
        attachments: &mut Assets<AttachmentAsset>,
    ) -> Firearm {
        let mut firearm = Firearm::new(find_or_add(&self.weapons, weapons, &build.weapon));
        for attachment in &build.attachments {
            firearm.attachments.push(find_or_add(&self.attachments, attachments, attachment));
        }
        firearm.with_modifiers(build.vertical_pct.0, build.horizontal_pct.0, build.stacking)
    }
}

fn find_or_add<A: RonAsset>(
    handles: &BTreeMap<String, Handle<A>>,
    assets: &mut Assets<A>,
    named: &Named<A::File>,
) -> Handle<A> {
    let holds_it = |handle: &&Handle<A>| assets.get(*handle).is_some_and(|asset| asset.named() == named);
    handles.get(&named.id).filter(holds_it).cloned().unwrap_or_else(|| assets.add(A::new(named.clone())))
}

fn update_kind<A: RonAsset>(
    handles: &mut BTreeMap<String, Handle<A>>,
    assets: &mut Assets<A>,
    entries: &BTreeMap<String, Entry<A::File>>,
) {
    // A gun that still holds a removed file keeps its asset alive.
    handles.retain(|id, _| entries.contains_key(id));
    for (id, entry) in entries {
        let handle = handles.entry(id.clone()).or_insert_with(|| assets.add(A::new(entry.named.clone())));
        if let Some(mut asset) = assets.get_mut(&*handle).filter(|asset| *asset.named() != entry.named) {
            *asset = A::new(entry.named.clone());
        }
    }
}

pub(super) fn update(
    library: Res<Library>,
    mut handles: ResMut<Handles>,
    mut weapons: ResMut<Assets<WeaponAsset>>,
    mut attachments: ResMut<Assets<AttachmentAsset>>,
) {
    update_kind(&mut handles.weapons, &mut weapons, &library.catalogue.weapons);
    update_kind(&mut handles.attachments, &mut attachments, &library.catalogue.attachments);
}
