//! Reading and writing `settings.ron`.

use std::path::Path;

use bevy::{prelude::*, window::ExitSystems};
use serde::de::DeserializeOwned;

use super::{AppState, Controls, FilesRestored, Focus, Launch, Notices, Settings};
use crate::{
    platform::files,
    store::{
        ron,
        write::{self, Existing},
    },
};

/// During a drag or a walk, the settings are saved this often. Any other change is saved at once.
const GESTURE_SAVE_S: f64 = 1.0;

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

/// The settings as they are on disk, and when they were put there.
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

pub(super) fn reload_settings(
    mut restored: MessageReader<FilesRestored>,
    launch: Res<Launch>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    if restored.read().count() > 0
        && let Some(stored) = load_or_set_aside(&launch.user_folder.settings(), &mut notices)
    {
        *settings = stored;
    }
}

fn save(
    settings: Res<Settings>,
    mut saved: ResMut<Saved>,
    launch: Res<Launch>,
    (focus, controls, time): (Res<Focus>, Res<Controls>, Res<Time>),
    exit: MessageReader<AppExit>,
    mut notices: ResMut<Notices>,
) {
    let now_s = time.elapsed_secs_f64();
    let is_mid_gesture = focus.is_mid_gesture() || controls.heading != Vec2::ZERO;
    let can_wait = is_mid_gesture && now_s < saved.at_s + GESTURE_SAVE_S && exit.is_empty();
    if saved.settings != *settings && !can_wait {
        *saved = Saved { settings: settings.clone(), at_s: now_s };
        let text = ron::to_text(&*settings);
        notices.check(write::atomically(&launch.user_folder.settings(), text.as_bytes(), Existing::Replace));
    }
}
