//! The order of systems. In every test of the app, an ambiguous order in `Update` is an error.

use bevy::prelude::*;

use super::driver::headless_app;
use crate::{
    app::{audio, benchmark, frame::RangeSystems, scene, state::Notices, window},
    launch::LaunchOptions,
    store::folders::UserFolder,
};

/// With the systems that need a window or a sound device too. They are put in order, and not run.
fn whole_app(folder: &tempfile::TempDir) -> App {
    let options = LaunchOptions { user_folder: UserFolder(folder.path().into()), benchmark: true, ..default() };
    let mut app = headless_app(options, folder.path(), Vec2::ONE);
    app.add_plugins((window::systems, scene::drawing, audio::systems, benchmark::plugin));
    app
}

fn put_in_order(app: &mut App) -> Result<(), String> {
    app.world_mut().schedule_scope(Update, |world, schedule| {
        schedule.initialize(world).map(|_| ()).map_err(|error| error.to_string(schedule.graph(), world))
    })
}

#[test]
fn no_two_systems_that_share_data_run_in_an_open_order() {
    let folder = tempfile::tempdir().unwrap();
    if let Err(report) = put_in_order(&mut whole_app(&folder)) {
        panic!("{report}");
    }
}

#[test]
fn a_system_that_is_left_unordered_is_caught() {
    fn stray(mut notices: ResMut<Notices>) {
        notices.tell("out of turn");
    }
    let folder = tempfile::tempdir().unwrap();
    let mut app = whole_app(&folder);
    app.add_systems(Update, stray.in_set(RangeSystems::React));
    assert!(put_in_order(&mut app).unwrap_err().contains("stray"));
}
