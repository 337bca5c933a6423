//! The range's guns, each with its wall: the player's, which follows the set-up, and a replay's.

pub(super) mod baseline;
pub(super) mod figure;
pub(super) mod journal;
pub(super) mod pace;
mod player;
pub(super) mod replay;
mod shown;
pub(super) mod user_setup;
pub(super) mod view;
pub(super) mod wall;

use bevy::prelude::*;

use crate::app::{
    frame::{InTurn, Opening, RangeSystems},
    library::LibraryChanged,
    state::{AppState, Director, FilesRestored, SetupChange},
};

pub(super) use self::shown::{FiringLine, GunView, GunViewItem, Heard, InDemo, Shown, ShownGun, eye_position, on_wall};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<baseline::Baseline>().init_resource::<pace::Pace>().init_resource::<view::ViewSample>();
    app.add_in_turn(OnEnter(AppState::Running), Opening, (user_setup::start, player::start, journal::start));
    app.add_systems(OnExit(Director::Player), player::let_go).add_systems(OnExit(Director::Replay), replay::end);

    let library = (
        user_setup::follow_library.run_if(on_message::<LibraryChanged>),
        user_setup::reload.run_if(on_message::<FilesRestored>),
    );
    let direct =
        (player::reseed, pace::handle, (replay::begin, replay::direct).chain().run_if(in_state(Director::Replay)));
    let drive = (shown::choose, pace::set_clock, player::reload_when_empty, player::apply_setup);
    let react = (
        player::follow_feet,
        shown::stand_at_eye,
        wall::mark_holes,
        view::sample,
        journal::write_frame,
        baseline::note_change,
        user_setup::remember,
    );
    app.add_in_turn(Update, RangeSystems::Library, library)
        .add_in_turn(Update, RangeSystems::Requests, baseline::handle)
        .add_in_turn(
            Update,
            RangeSystems::Transition,
            (user_setup::load, user_setup::change.run_if(on_message::<SetupChange>)),
        )
        .add_in_turn(Update, RangeSystems::Direct, direct)
        .add_in_turn(Update, RangeSystems::Drive, drive)
        .add_in_turn(Update, RangeSystems::React, react);
}
