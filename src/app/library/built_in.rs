//! What is inside the program, loaded before the range opens.

use std::path::PathBuf;

use bevy::{
    asset::{
        AssetLoader, LoadContext,
        io::{Reader, embedded::EmbeddedAssetRegistry},
    },
    prelude::*,
};
use bevy_asset_loader::prelude::*;
use include_dir::Dir;

use super::{Handles, Watch};
use crate::{
    app::{
        frame::RangeSystems,
        state::{AppState, Launch},
    },
    assets::ASSETS,
    lesson::Lesson,
    plugin::{AttachmentAsset, WeaponAsset},
    store::{FileError, text},
    weapon::{Item, search_path::SearchPath},
};

#[derive(Asset, TypePath)]
struct LessonAsset(Lesson);

#[derive(Default, TypePath)]
struct LessonLoader;

impl AssetLoader for LessonLoader {
    type Asset = LessonAsset;
    type Settings = ();
    type Error = FileError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LessonAsset, FileError> {
        let (path, mut bytes) = (context.path().path(), Vec::new());
        reader.read_to_end(&mut bytes).await.map_err(|error| FileError::io(path, &error))?;
        Lesson::parse(&text::decode(&bytes), path).map(LessonAsset)
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

/// The plugin embeds the weapons and attachments, for any game.
#[derive(AssetCollection, Resource)]
struct BuiltIn {
    #[asset(path = "embedded://recoil_range/weapons", collection(typed))]
    weapons: Vec<Handle<WeaponAsset>>,
    #[asset(path = "embedded://recoil_range/attachments", collection(typed))]
    attachments: Vec<Handle<AttachmentAsset>>,
    #[asset(path = "embedded://lessons", collection(typed))]
    lessons: Vec<Handle<LessonAsset>>,
}

pub(super) fn plugin(app: &mut App) {
    for file in ASSETS.get_dir("lessons").into_iter().flat_map(Dir::files) {
        app.world().resource::<EmbeddedAssetRegistry>().insert_asset(PathBuf::new(), file.path(), file.contents());
    }
    let loading = LoadingState::new(AppState::Loading).continue_to_state(AppState::Running);
    app.init_asset::<LessonAsset>()
        .init_asset_loader::<LessonLoader>()
        .add_loading_state(loading.load_collection::<BuiltIn>())
        .configure_sets(Update, LoadingStateSet(AppState::Loading).before(RangeSystems::Forms))
        .add_systems(OnExit(AppState::Loading), open_library);
}

fn open_library(
    mut commands: Commands,
    built_in: Res<BuiltIn>,
    weapons: Res<Assets<WeaponAsset>>,
    attachments: Res<Assets<AttachmentAsset>>,
    lessons: Res<Assets<LessonAsset>>,
    launch: Res<Launch>,
) {
    let (mut items, mut handles) = (Vec::new(), Handles::default());
    for (handle, weapon) in built_in.weapons.iter().filter_map(|handle| Some((handle, weapons.get(handle)?))) {
        handles.weapons.insert(weapon.0.id.clone(), handle.clone());
        items.push(Item::Weapon(weapon.0.clone()));
    }
    for (handle, part) in built_in.attachments.iter().filter_map(|handle| Some((handle, attachments.get(handle)?))) {
        handles.attachments.insert(part.0.id.clone(), handle.clone());
        items.push(Item::Attachment(part.0.clone()));
    }
    let lessons = built_in.lessons.iter().filter_map(|handle| Some(lessons.get(handle)?.0.clone())).collect();
    let search_path = SearchPath::standard(items, &launch.user_folder, &launch.places);
    let (watch, library) = Watch::start(search_path, lessons, launch.user_folder.clone());
    commands.insert_resource(watch);
    commands.insert_resource(library);
    commands.insert_resource(handles);
}
