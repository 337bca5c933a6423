//! Reading and writing `settings.ron`.

use std::path::Path;

use bevy::{prelude::*, window::ExitSystems};
use serde::de::DeserializeOwned;

use super::{AppState, Controls, Focus, Launch, Notices, Settings, StoredSetup};
use crate::{
    platform::files,
    store::{
        ron,
        write::{self, Existing},
    },
};

/// During a drag or a walk, the settings are saved this often. Any other change is saved at once.
const GESTURE_SAVE_S: f64 = 1.0;
/// The fields of [`Settings`] that hold results by name.
const RESULTS: [&str; 3] = ["lessons", "steps", "drills"];

/// Reads a file that the program wrote. One that cannot be read is set aside, so that the next save does not lose it.
pub(crate) fn load_or_set_aside<T: DeserializeOwned>(path: &Path, notices: &mut Notices) -> Option<T> {
    if !files::exists(path) {
        return None;
    }
    match ron::read(path) {
        Ok(value) => Some(value),
        Err(error) => {
            let aside = notices.check(write::set_aside(path))?;
            notices.warn(format!("{error}. The file is kept as {}", aside.display()));
            None
        }
    }
}

/// This window's settings as they were when it last read or wrote the file, and when that was.
#[derive(Resource)]
struct Saved {
    settings: Settings,
    at_s: f64,
}

pub(super) fn plugin(app: &mut App) {
    let launch = app.world().resource::<Launch>();
    let (path, is_benchmark) = (launch.user_folder.settings(), launch.benchmark);
    let settings: Settings = load_or_set_aside(&path, &mut app.world_mut().resource_mut()).unwrap_or_default();
    if is_benchmark {
        app.insert_resource(Settings { quality: settings.quality, ..default() });
        return;
    }
    app.insert_resource(Saved { settings: settings.clone(), at_s: 0.0 }).insert_resource(settings);
    app.add_systems(Last, save.after(ExitSystems).run_if(in_state(AppState::Running)));
}

fn save(
    settings: Res<Settings>,
    mut saved: ResMut<Saved>,
    launch: Res<Launch>,
    focus: Res<Focus>,
    controls: Res<Controls>,
    time: Res<Time>,
    exit: MessageReader<AppExit>,
    mut notices: ResMut<Notices>,
) {
    let now_s = time.elapsed_secs_f64();
    let is_mid_gesture = focus.is_mid_gesture() || controls.heading != Vec2::ZERO;
    let can_wait = is_mid_gesture && now_s < saved.at_s + GESTURE_SAVE_S && exit.is_empty();
    if saved.settings != *settings && !can_wait {
        let path = launch.user_folder.settings();
        let on_disk = load_or_set_aside(&path, &mut notices);
        let merged = on_disk.and_then(|on_disk| with_changes(&on_disk, &saved.settings, &settings));
        let text = ron::to_text(merged.as_ref().unwrap_or(&settings));
        notices.check(write::atomically(&path, text.as_bytes(), Existing::Replace));
        *saved = Saved { settings: settings.clone(), at_s: now_s };
    }
}

/// Another window or tab may have written the file meanwhile, so only what this one has changed is laid over it.
pub(crate) fn with_changes(on_disk: &Settings, before: &Settings, after: &Settings) -> Option<Settings> {
    let compared = merged_loadouts(&on_disk.compared, &before.compared, &after.compared);
    let [mut merged, before, after] = [on_disk, before, after].map(|settings| serde_json::json!(settings));
    for (field, value) in after.as_object()?.iter().filter(|(field, value)| before[field] != **value) {
        // Results add up, entry by entry. Forgetting them all leaves no entry, and so replaces them.
        let results = value.as_object().filter(|results| RESULTS.contains(&field.as_str()) && !results.is_empty());
        match results {
            Some(results) => {
                for (key, result) in results.iter().filter(|(key, result)| before[field][key] != **result) {
                    merged[field][key] = result.clone();
                }
            }
            None => merged[field] = value.clone(),
        }
    }
    Some(Settings { compared, ..serde_json::from_value(merged).ok()? })
}

/// Those of `list` that are left once each of `others` has cancelled one of the same loadout.
fn without(list: &[StoredSetup], others: &[StoredSetup]) -> Vec<StoredSetup> {
    let mut rest = list.to_vec();
    for other in others {
        if let Some(place) = rest.iter().rposition(|setup| setup.is_same_loadout(other)) {
            rest.remove(place);
        }
    }
    rest
}

/// This window's list, less what another has removed, and with what another has added.
fn merged_loadouts(on_disk: &[StoredSetup], before: &[StoredSetup], after: &[StoredSetup]) -> Vec<StoredSetup> {
    let added_there = without(&without(on_disk, before), &without(after, before));
    let removed_there = without(&without(before, on_disk), &without(before, after));
    if before == after { on_disk.to_vec() } else { [without(after, &removed_there), added_there].concat() }
}
