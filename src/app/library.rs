//! Weapons, attachments and lessons: the built-in ones as assets, and the user's under a watch.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, mpsc},
    time::Duration,
};

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader, io::embedded::EmbeddedAssetRegistry},
    prelude::*,
};
use bevy_asset_loader::prelude::*;
use include_dir::Dir;

use super::{
    Call, Phase, RangeSystems,
    notices::Notices,
    range::{Setup, demo::Demo},
    ui::{Compare, Learn},
};
use crate::{
    analysis::lesson::{self, ASSETS, Lesson},
    store::{FileError, folders, text},
    weapon::{Build, Catalogue, Item, catalogue::BUILT_IN, search_path::SearchPath},
};

/// Polling sees renames and files that were broken at first, which Bevy's own watcher misses.
const POLL: Duration = Duration::from_millis(300);

/// Two loaders for one extension would make a folder collection panic, so there is one, for either kind of file.
#[derive(Asset, TypePath)]
enum RonAsset {
    Item(Item),
    Lesson(Lesson),
}

#[derive(Default, TypePath)]
struct RonLoader;

impl AssetLoader for RonLoader {
    type Asset = RonAsset;
    type Settings = ();
    type Error = FileError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<RonAsset, FileError> {
        let (path, mut bytes) = (context.path().path(), Vec::new());
        reader.read_to_end(&mut bytes).await.map_err(|error| FileError::io(path, &error))?;
        let text = text::decode(&bytes);
        if path.starts_with("lessons") {
            Lesson::parse(&text, path).map(RonAsset::Lesson)
        } else {
            Item::parse(&text, path).map(RonAsset::Item)
        }
    }

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }
}

#[derive(AssetCollection, Resource)]
struct BuiltIn {
    #[asset(path = "embedded://weapons", collection(typed))]
    weapons: Vec<Handle<RonAsset>>,
    #[asset(path = "embedded://lessons", collection(typed))]
    lessons: Vec<Handle<RonAsset>>,
}

#[derive(Resource, Clone, Default, PartialEq)]
pub(super) struct Library {
    pub catalogue: Catalogue,
    pub lessons: Vec<Lesson>,
    pub lesson_problems: Vec<FileError>,
}

#[derive(Resource)]
pub(super) struct Watch {
    changes: Mutex<mpsc::Receiver<Library>>,
    places: mpsc::Sender<PathBuf>,
}

impl Watch {
    /// Loads a file from anywhere, and reloads it whenever it is saved.
    pub fn add(&self, path: &Path) {
        // The watch ends only with the program.
        let _ = self.places.send(path.into());
    }
}

pub(super) fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    embed(registry, &BUILT_IN, "weapons");
    embed(registry, &ASSETS, "");
    app.init_asset::<RonAsset>()
        .init_asset_loader::<RonLoader>()
        .add_loading_state(
            LoadingState::new(Phase::Loading).continue_to_state(Phase::Running).load_collection::<BuiltIn>(),
        )
        .add_systems(OnExit(Phase::Loading), start_watching)
        .add_systems(Update, take_changes.in_set(RangeSystems::Input));
}

fn embed(registry: &EmbeddedAssetRegistry, folder: &Dir<'static>, prefix: &str) {
    for file in folder.files().filter(|file| ["ron", "wgsl"].iter().any(|kind| text::has_extension(file.path(), kind)))
    {
        registry.insert_asset(PathBuf::new(), &Path::new(prefix).join(file.path()), file.contents().to_vec());
    }
    folder.dirs().for_each(|child| embed(registry, child, prefix));
}

fn start_watching(mut commands: Commands, built_in: Res<BuiltIn>, assets: Res<Assets<RonAsset>>, call: Res<Call>) {
    let (mut items, mut lessons) = (Vec::new(), Vec::new());
    for asset in built_in.weapons.iter().chain(&built_in.lessons).filter_map(|handle| assets.get(handle)) {
        match asset {
            RonAsset::Item(item) => items.push(item.clone()),
            RonAsset::Lesson(lesson) => lessons.push(lesson.clone()),
        }
    }
    let own_lessons = folders::user_lessons();
    let scan = move |shelves: &mut SearchPath| {
        let catalogue = shelves.scan();
        let (lessons, lesson_problems) = lesson::course(lessons.clone(), &own_lessons, &catalogue);
        Library { catalogue, lessons, lesson_problems }
    };
    let mut shelves = SearchPath::standard(items, &default(), &call.places);
    let mut known = scan(&mut shelves);
    let ((report, changes), (places, added)) = (mpsc::channel(), mpsc::channel());
    commands.insert_resource(known.clone());
    commands.insert_resource(Watch { changes: Mutex::new(changes), places });
    std::thread::spawn(move || {
        loop {
            match added.recv_timeout(POLL) {
                Ok(place) => shelves.add(place),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
            let library = scan(&mut shelves);
            if library != known {
                known = library.clone();
                let _ = report.send(library);
            }
        }
    });
}

fn take_changes(
    (watch, mut library, mut notices): (Res<Watch>, ResMut<Library>, ResMut<Notices>),
    (mut setup, mut compare, mut learn, mut demo): (ResMut<Setup>, ResMut<Compare>, ResMut<Learn>, ResMut<Demo>),
) {
    let Some(new) = watch.changes.lock().ok().and_then(|changes| changes.try_iter().last()) else { return };
    let before = setup.build.clone();
    let setups = [Some(&mut *setup), learn.own_setup(), demo.own_setup()].into_iter().flatten();
    for build in compare.builds_mut().chain(setups.map(|setup| &mut setup.build)) {
        follow_files(build, &library.catalogue, &new.catalogue);
    }
    let id = &setup.build.weapon.id;
    if setup.build != before {
        notices.tell(format!("Reloaded {}", setup.build.label()));
    } else if library.catalogue.weapons.contains_key(id) && !new.catalogue.weapons.contains_key(id) {
        notices.warn(format!("The file of `{id}` is gone. The weapon stays in hand until you pick another."));
    }
    *library = new;
}

/// Swaps in the new version of each file that a kit holds unedited, following a rename too.
pub(super) fn follow_files(build: &mut Build, old: &Catalogue, new: &Catalogue) {
    for fitted in &mut build.attachments {
        if old.holds_attachment(fitted) {
            *fitted = new.attachments.get(&fitted.id).map_or(&*fitted, |entry| &entry.named).clone();
        }
    }
    if old.holds_weapon(&build.weapon) {
        let renamed = || new.weapons.values().find(|entry| entry.named.file == build.weapon.file);
        if let Some(entry) = new.weapons.get(&build.weapon.id).or_else(renamed) {
            build.set_weapon(entry.named.clone());
        }
    }
}
