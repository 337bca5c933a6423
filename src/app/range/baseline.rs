//! Before and after: the pattern as it was until the last change of set-up.

use bevy::prelude::*;

use super::{Range, Setup, demo::Demo};
use crate::{
    analysis::pattern::{Pattern, Projector, Spot, Summary},
    app::{
        RangeSystems,
        input::Controls,
        ui::{Layout, Learn},
    },
    sim::{PatternMode, Projection},
};

#[derive(Clone)]
pub(in crate::app) struct State {
    pub setup: Setup,
    /// Of the nominal path, from the true eye.
    pub summary: Summary,
    path: Vec<Spot>,
}

#[derive(Resource, Default)]
pub(in crate::app) struct Baseline {
    pub now: Option<State>,
    pub before: Option<State>,
    /// Holds `before` through further changes.
    pub pinned: bool,
    /// A drag or a walk is under way, all of which is one change.
    in_gesture: bool,
}

pub(in crate::app) fn plugin(app: &mut App) {
    app.init_resource::<Baseline>().add_systems(Update, note_change.in_set(RangeSystems::React));
}

impl State {
    fn of(setup: &Setup) -> Self {
        let gun = setup.gun(0);
        let sight = Projector::new(gun.pose(0.0).eye, Projection::Ray);
        let pattern = Pattern::trace(&gun.run_ahead(), sight, gun.loadout().magazine, PatternMode::Bounds);
        Self { setup: setup.clone(), summary: pattern.summary(), path: Vec::new() }
    }
}

impl Baseline {
    /// The earlier path, moved to begin where the present pattern does.
    pub fn ghost(&self, pattern: &Pattern) -> Vec<Spot> {
        let path = self.before.as_ref().map_or(&[][..], |before| &before.path);
        let Some((from, to)) = path.first().zip(pattern.marks.first().map(|mark| mark.spot)) else { return Vec::new() };
        let shift = to.wall.zip(from.wall).map(|(to, from)| to - from);
        let moved = |spot: &Spot| Spot {
            angles: spot.angles - from.angles + to.angles,
            wall: spot.wall.zip(shift).map(|(a, b)| a + b),
        };
        path.iter().map(moved).collect()
    }

    /// Pinning with nothing to compare with makes the present set-up the baseline.
    pub fn set_pinned(&mut self, pinned: bool) {
        self.pinned = pinned;
        if pinned && self.before.is_none() {
            self.before.clone_from(&self.now);
        }
    }
}

fn note_change(
    mut baseline: ResMut<Baseline>,
    setup: Res<Setup>,
    range: Res<Range>,
    layout: Res<Layout>,
    controls: Res<Controls>,
    (demo, learn): (Res<Demo>, Res<Learn>),
    mut was_directed: Local<bool>,
) {
    let baseline = &mut *baseline;
    let gesturing = layout.dragging || layout.typing || controls.heading() != (0.0, 0.0);
    let is_same = |now: &State| {
        let (old, new) = (&now.setup, &*setup);
        (&old.build, old.conditions.stance, old.conditions.layers, old.distance_m)
            == (&new.build, new.conditions.stance, new.conditions.layers, new.distance_m)
    };
    if !baseline.now.as_ref().is_some_and(is_same) {
        let old = baseline.now.replace(State::of(&setup));
        if !std::mem::replace(&mut baseline.in_gesture, true) && !baseline.pinned {
            baseline.before = old;
        }
    }
    baseline.in_gesture &= gesturing;
    // The changes that the demo or a lesson makes are not the user's, and nor is the one that ends it.
    let is_directed = demo.is_running() || learn.is_open();
    if (std::mem::replace(&mut *was_directed, is_directed) || is_directed) && !baseline.pinned {
        baseline.before = None;
    }
    if let Some(now) = &mut baseline.now {
        now.path.clear();
        now.path.extend(range.live.prediction.pattern.marks.iter().map(|mark| mark.spot));
    }
}
