//! Which screen, tab and director each request leads to.

use bevy::{
    prelude::*,
    state::state::{FreelyMutableState, StateTransition},
};

use super::{Action, Director, Navigate, Screen, Shortcut, Tab};

/// Where the user is.
#[derive(Clone, Copy)]
struct Place {
    screen: Screen,
    tab: Tab,
    director: Director,
}

impl Place {
    /// A lesson directs on the Learn screen and nowhere else. The demo and a replay run only on the Range screen.
    fn after(self, request: &Navigate) -> Self {
        let on_range = Self { screen: Screen::Range, ..self };
        match *request {
            Navigate::Screen(screen) if screen == self.screen => self,
            Navigate::Screen(Screen::Learn) => Self { screen: Screen::Learn, director: Director::Lesson, ..self },
            Navigate::Screen(screen) => Self { screen, director: Director::Player, ..self },
            Navigate::Tab(tab) if self.director == Director::Replay => Self { tab, ..on_range },
            Navigate::Tab(tab) => Self { tab, director: Director::Player, ..on_range },
            Navigate::StartDemo => Self { tab: Tab::Setup, director: Director::Demo, ..on_range },
            Navigate::Replay(..) => Self { director: Director::Replay, ..on_range },
            Navigate::TakeOver if self.director == Director::Lesson => self,
            Navigate::TakeOver => Self { director: Director::Player, ..self },
        }
    }
}

type Mode<'w, S> = (Res<'w, State<S>>, ResMut<'w, NextState<S>>);

/// Setting a state to what it is would leave it and enter it again.
fn go<S: FreelyMutableState + Copy>((current, next): &mut Mode<S>, wanted: S) {
    if **current != wanted {
        next.set(wanted);
    }
}

pub(super) fn choose_modes(
    mut requests: MessageReader<Navigate>,
    mut shortcuts: MessageReader<Shortcut>,
    mut screen: Mode<Screen>,
    mut tab: Mode<Tab>,
    mut director: Mode<Director>,
) {
    let mut place = Place { screen: **screen.0, tab: **tab.0, director: **director.0 };
    let mut starts_afresh = false;
    let by_key = if place.director == Director::Demo { Navigate::TakeOver } else { Navigate::StartDemo };
    let by_key = shortcuts.read().filter(|shortcut| shortcut.0 == Action::Demo).map(|_| &by_key);
    for request in requests.read().chain(by_key) {
        place = place.after(request);
        starts_afresh |= matches!(request, Navigate::StartDemo | Navigate::Replay(..));
    }
    go(&mut screen, place.screen);
    go(&mut tab, place.tab);
    if starts_afresh {
        director.1.set(place.director);
    } else {
        go(&mut director, place.director);
    }
}

/// Bevy would wait for the next frame, and the rest of this one would run under the old director.
pub(super) fn change_modes(world: &mut World) {
    fn is_pending<S: FreelyMutableState>(world: &World) -> bool {
        !matches!(world.resource::<NextState<S>>(), NextState::Unchanged)
    }
    if is_pending::<Screen>(world) || is_pending::<Tab>(world) || is_pending::<Director>(world) {
        world.run_schedule(StateTransition);
    }
}
