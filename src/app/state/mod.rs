//! What several features share, as plain data, and the messages by which they speak to each other.

mod answering;
mod bindings;
mod controls;
mod dialogs;
pub(super) mod form;
mod keyboard;
mod layout;
mod modes;
mod navigate;
mod notices;
mod observer;
mod requests;
pub(super) mod settings;
mod setup;
pub(super) mod stick;
mod stored;

use std::time::Duration;

use bevy::{app::MainScheduleOrder, ecs::schedule::ScheduleLabel, prelude::*};

use crate::{
    app::frame::{InTurn, RangeSystems, WholeFrame},
    launch::LaunchOptions,
};

pub(super) use {
    answering::Answering,
    bindings::{Action, Bindings, Button},
    controls::{Controls, DOUBLE_CLICK_S, Player},
    dialogs::{Confirmed, Dialog, Question},
    form::Form,
    keyboard::Keyboard,
    layout::{Focus, Panels, Posing, Side, ViewArea},
    modes::{AppState, Director, Modes, Presentation, Screen, Tab, shows},
    notices::Notices,
    observer::{OBSERVER_FIELD_DEG, Observer, is_first_person},
    requests::*,
    settings::{Graphics, Quality, Settings},
    setup::{DirectedSetup, EditedSetup, InClass, SetupChange, StoredSetup, UnsavedWork, UserSetup, Visiting},
    stored::{load_or_set_aside, with_changes},
};

/// A stall counts for no more than this. Bevy would drop all of a frame beyond a quarter of a second.
const LONGEST_FRAME: Duration = Duration::from_secs(1);

/// What the range was asked to open with.
#[derive(Resource, Deref)]
pub(super) struct Launch(pub LaunchOptions);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME));
    app.init_state::<AppState>().init_state::<Screen>().init_state::<Tab>().init_state::<Director>();
    // Bevy would run some fifty systems in every frame to look for a change of state. `navigate` knows when there is one.
    app.world_mut().resource_mut::<MainScheduleOrder>().labels.retain(|label| *label != StateTransition.intern());
    let finish_loading = |world: &mut World| world.run_schedule(StateTransition);
    app.add_systems(First, finish_loading.run_if(in_state(AppState::Loading)));
    app.configure_sets(Update, WholeFrame.run_if(in_state(AppState::Running)));
    app.init_resource::<Controls>()
        .init_resource::<DirectedSetup>()
        .init_resource::<Focus>()
        .init_resource::<Graphics>()
        .init_resource::<InClass>()
        .init_resource::<Notices>()
        .init_resource::<Observer>()
        .init_resource::<Panels>()
        .init_resource::<Posing>()
        .init_resource::<Presentation>()
        .init_resource::<UnsavedWork>()
        .init_resource::<ViewArea>()
        .init_resource::<Visiting>();
    app.add_plugins((requests::plugin, stored::plugin));
    app.add_plugins((form::plugin::<Settings>, form::plugin::<Observer>, form::plugin::<Panels>));
    app.add_message::<SetupChange>().add_message::<Confirmed>();

    let requests = (
        notices::expire,
        layout::close_drawer.run_if(state_changed::<Screen>.or_else(state_changed::<Tab>)),
        layout::take_shortcuts,
    );
    app.add_in_turn(Update, RangeSystems::Requests, requests).add_in_turn(
        Update,
        RangeSystems::Transition,
        (navigate::choose_modes, navigate::change_modes),
    );
}
