//! What the range is, as plain data, and the requests that change it.

mod bindings;
mod compare;
mod controls;
mod demo;
mod form;
mod gunsmith;
mod keyboard;
mod layout;
mod modes;
mod notices;
mod observer;
mod questions;
mod requests;
pub(super) mod settings;
mod setup;
mod stored;

use std::time::Duration;

use bevy::prelude::*;
pub(super) use {
    bindings::{Action, Bindings, Button},
    compare::Compare,
    controls::{Controls, Player, Rebinding},
    demo::DemoChoice,
    form::Form,
    gunsmith::{AttachmentCount, Gunsmith, GunsmithTab, SlotRule, SprayShots},
    keyboard::Keyboard,
    layout::{Dialog, Focus, Panels, Posing, Side, ViewArea},
    modes::{AppState, Director, Modes, Presentation, Screen, Tab},
    notices::Notices,
    observer::{OBSERVER_FIELD_DEG, Observer},
    questions::{Answer, Confirmed, Question, Questions},
    requests::*,
    settings::{Graphics, Quality, Settings},
    setup::{DirectedSetup, EditedSetup, SetupChange, StoredSetup, UserSetup},
    stored::load_or_set_aside,
};

use super::RangeSystems;
use crate::launch::LaunchOptions;

/// A stall counts for no more than this. Bevy would drop all of a frame beyond a quarter of a second.
const LONGEST_FRAME: Duration = Duration::from_secs(1);

/// What the range was asked to open with.
#[derive(Resource, Deref)]
pub(super) struct Launch(pub LaunchOptions);

/// The systems of this folder. They come first among those that act on requests.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StateSystems;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME));
    app.init_state::<AppState>().init_state::<Screen>().init_state::<Tab>().init_state::<Director>();
    app.init_resource::<Compare>()
        .init_resource::<Controls>()
        .init_resource::<DemoChoice>()
        .init_resource::<DirectedSetup>()
        .init_resource::<Focus>()
        .init_resource::<Graphics>()
        .init_resource::<Notices>()
        .init_resource::<Observer>()
        .init_resource::<Panels>()
        .init_resource::<Posing>()
        .init_resource::<Presentation>()
        .init_resource::<Questions>()
        .init_resource::<ViewArea>();
    app.add_plugins((requests::plugin, stored::plugin));
    app.add_message::<SetupChange>().add_message::<Answer>().add_message::<Confirmed>();
    app.add_message::<form::Submit<Settings>>()
        .add_message::<form::Submit<Compare>>()
        .add_message::<form::Submit<Gunsmith>>()
        .add_message::<form::Submit<DemoChoice>>()
        .add_message::<form::Submit<Observer>>()
        .add_message::<form::Submit<Panels>>()
        .add_message::<form::Submit<Rebinding>>()
        .init_resource::<Rebinding>();

    let forms = (
        form::accept::<Settings>,
        form::accept::<Compare>,
        form::accept::<Gunsmith>,
        form::accept::<DemoChoice>,
        form::accept::<Observer>,
        form::accept::<Panels>,
        form::accept::<Rebinding>,
    );
    app.add_systems(Update, forms.chain().in_set(RangeSystems::Forms));
    let systems = (
        notices::expire,
        questions::take_answer,
        layout::close_drawer.run_if(state_changed::<Screen>.or_else(state_changed::<Tab>)),
        layout::take_shortcuts,
        stored::reload_settings,
    );
    app.configure_sets(Update, StateSystems.in_set(RangeSystems::Requests));
    app.add_systems(Update, systems.chain().in_set(StateSystems));
}
