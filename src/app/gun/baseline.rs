//! Before and after: the pattern of the last set-up that was fired.

use bevy::prelude::*;

use super::GunView;
use crate::{
    analysis::Setup,
    app::state::{DirectedSetup, EditedSetup, PinBaseline, Player},
    report::readout::Readout,
    sim::pattern::{Pattern, Spot},
};

/// A set-up with the size of its pattern.
#[derive(Clone, Deref)]
pub(crate) struct Measured {
    #[deref]
    readout: Readout,
    /// As the overlay last drew it.
    path: Vec<Spot>,
    was_fired: bool,
}

impl Measured {
    fn of(setup: &Setup) -> Self {
        Self { readout: Readout::of(setup), path: Vec::new(), was_fired: false }
    }

    /// Aiming, moving and the overlay's mode leave the nominal path as it is.
    fn has_same_path_as(&self, other: &Setup) -> bool {
        let own = &self.setup;
        own.build == other.build
            && own.conditions.stance == other.conditions.stance
            && own.conditions.layers == other.conditions.layers
            && own.distance_m == other.distance_m
    }
}

#[derive(Resource, Default)]
pub(crate) struct Baseline {
    pub now: Option<Measured>,
    /// The last other set-up that was fired.
    pub before: Option<Measured>,
    /// Holds `before` through further changes.
    pub pinned: bool,
    was_directed: bool,
    /// The revision of the overlay that `now` has the path of.
    copied: Option<u64>,
}

impl Baseline {
    /// The earlier path, moved to begin where the present pattern does.
    pub fn ghost(&self, pattern: &Pattern) -> Vec<Spot> {
        let path = self.before.as_ref().map_or(&[][..], |before| &before.path);
        let Some((from, to)) = path.first().zip(pattern.marks.first().map(|mark| mark.spot)) else { return Vec::new() };
        let shift = to.wall.zip(from.wall).map(|(to, from)| to - from);
        let moved = |spot: &Spot| Spot {
            angles: spot.angles - from.angles + to.angles,
            wall: spot.wall.zip(shift).map(|(point, shift)| point + shift),
        };
        path.iter().map(moved).collect()
    }
}

pub(super) fn handle(mut requests: MessageReader<PinBaseline>, mut baseline: ResMut<Baseline>) {
    for PinBaseline(pinned) in requests.read() {
        baseline.pinned = *pinned;
        // With nothing to compare with, pinning makes the present set-up the baseline.
        if *pinned && baseline.before.is_none() {
            baseline.before = baseline.now.clone();
        }
    }
}

pub(super) fn note_change(
    baseline: ResMut<Baseline>,
    player: Single<GunView, With<Player>>,
    edited: Res<EditedSetup>,
    directed: Res<DirectedSetup>,
) {
    let (baseline, setup) = (baseline.into_inner(), directed.0.as_ref().unwrap_or(&edited));
    if !baseline.now.as_ref().is_some_and(|now| now.has_same_path_as(setup)) {
        let old = baseline.now.replace(Measured::of(setup));
        if let Some(old) = old.filter(|old| old.was_fired && !baseline.pinned) {
            baseline.before = Some(old);
        }
        baseline.copied = None;
    }
    if let Some(now) = &mut baseline.now {
        now.was_fired |= player.shots().next().is_some();
    }

    // The changes that a director makes are not the user's, and nor is the one that ends it.
    let is_directed = directed.0.is_some();
    if (is_directed || baseline.was_directed) && !baseline.pinned {
        baseline.before = None;
    }
    baseline.was_directed = is_directed;

    let prediction = player.prediction();
    if let Some(now) = baseline.now.as_mut().filter(|_| baseline.copied != Some(prediction.revision)) {
        now.path = prediction.pattern.marks.iter().map(|mark| mark.spot).collect();
        baseline.copied = Some(prediction.revision);
    }
}
