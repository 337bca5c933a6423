//! The range's rules. Nothing here draws, so all of it runs in a test without a window.

mod answering;
mod backup;
pub(super) mod baseline;
pub(super) mod compare;
pub(super) mod demo;
pub(super) mod drill;
pub(super) mod editor;
pub(super) mod figure;
pub(super) mod guns;
pub(super) mod gunsmith;
pub(super) mod import;
pub(super) mod journal;
pub(super) mod lessons;
mod links;
mod modes;
mod open;
pub(super) mod pace;
mod player;
pub(super) mod poster;
pub(super) mod replay;
pub(super) mod review;
pub(super) mod share;
pub(super) mod signals;
pub(super) mod training;
mod user_setup;
pub(super) mod view;
pub(super) mod wall;

use bevy::prelude::*;

use super::{
    RangeSystems,
    library::LibraryChanged,
    state::{
        AddToCompare, AppState, Compare, Confirmed, Director, DrillRequest, EditRequest, FilesRestored,
        GunsmithRequest, ImportRequest, Open, OpenLink, PosterRequest, Screen, SetupChange, StateSystems, Tab,
        UserSetup,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<baseline::Baseline>()
        .init_resource::<compare::Results>()
        .init_resource::<demo::Demo>()
        .init_resource::<drill::Drilling>()
        .init_resource::<editor::Editor>()
        .init_resource::<gunsmith::Changes>()
        .init_resource::<gunsmith::Search>()
        .init_resource::<import::PendingImport>()
        .init_resource::<lessons::Lessons>()
        .init_resource::<pace::Pace>()
        .init_resource::<poster::ShownPoster>()
        .init_resource::<review::Reviewed>()
        .init_resource::<share::SharedLink>()
        .init_resource::<signals::Signals>()
        .init_resource::<user_setup::LinkedSetup>()
        .init_resource::<view::ViewSample>();
    app.add_message::<training::SprayJudged>();

    let start = (
        user_setup::start,
        player::start,
        journal::start,
        training::start,
        editor::start,
        compare::start,
        gunsmith::start,
        lessons::start,
        links::start,
    );
    app.add_systems(OnEnter(AppState::Running), start.chain());
    app.add_systems(OnExit(Screen::Gunsmith), gunsmith::stop);
    app.add_systems(OnExit(Director::Player), player::let_go);
    app.add_systems(OnExit(Director::Demo), demo::give_back);
    app.add_systems(OnEnter(Director::Lesson), lessons::resume);
    app.add_systems(OnExit(Director::Lesson), lessons::give_back);
    app.add_systems(OnExit(Director::Replay), replay::end);

    // A system comes before those to which it passes requests on, so that one frame sees a request through.
    let requests = (
        (user_setup::follow_library, compare::follow_library, gunsmith::follow_library)
            .chain()
            .run_if(on_message::<LibraryChanged>),
        (user_setup::reload, compare::reload, training::reload, editor::reload)
            .chain()
            .run_if(on_message::<FilesRestored>),
        open::open.run_if(on_message::<Open>),
        open::store_confirmed.run_if(on_message::<Confirmed>),
        import::handle.run_if(on_message::<ImportRequest>),
        backup::handle,
        poster::handle.run_if(on_message::<PosterRequest>),
        links::open.run_if(on_message::<OpenLink>),
        editor::handle.run_if(on_message::<EditRequest>),
        editor::carry_out.run_if(on_message::<Confirmed>),
        compare::handle.run_if(on_message::<AddToCompare>),
        (lessons::handle, training::handle).chain(),
        drill::handle.run_if(on_message::<DrillRequest>),
        (baseline::handle, signals::handle).chain(),
        gunsmith::handle.run_if(on_message::<GunsmithRequest>),
        user_setup::change.run_if(on_message::<SetupChange>),
        modes::navigate,
    );
    let direct = (
        editor::lay_over,
        player::reseed,
        pace::handle,
        demo::direct.run_if(in_state(Director::Demo)),
        lessons::direct.run_if(in_state(Director::Lesson)),
        (replay::begin, replay::direct).chain().run_if(in_state(Director::Replay)),
        guns::choose_shown,
        pace::set_clock,
        player::reload_when_empty,
        player::apply_setup,
    );
    let react = (
        (player::follow_feet, guns::stand_at_eye, wall::mark_holes, view::sample, journal::write_frame).chain(),
        (training::collect, drill::count, review::update.run_if(in_state(Tab::Train)), baseline::note_change).chain(),
        signals::listen.run_if(in_state(Director::Player)),
        lessons::hear_shots.run_if(in_state(Director::Lesson)),
        gunsmith::compute.run_if(in_state(Screen::Gunsmith)),
        compare::compute.run_if(in_state(Screen::Compare)),
        (
            user_setup::remember.run_if(resource_exists_and_changed::<UserSetup>),
            compare::remember.run_if(resource_changed::<Compare>),
            editor::remember,
            share::update,
            poster::update,
        )
            .chain(),
    );
    app.add_systems(
        Update,
        (
            requests.chain().in_set(RangeSystems::Requests).after(StateSystems),
            direct.chain().in_set(RangeSystems::Direct),
            react.chain().in_set(RangeSystems::React),
        ),
    );
}
