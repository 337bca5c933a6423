//! Runs a drill on the Train screen, and remembers each set-up's last result.

use bevy::prelude::*;

use super::SprayJudged;
use crate::{
    analysis::{
        Setup,
        drill::{Drill, Outcome},
        history,
    },
    app::state::{Dialog, EditedSetup, GunRequest, Modes, Navigate, Notices, Panels, Settings, Tab},
    report::words::trimmed,
};

#[derive(Message, Clone, Copy)]
pub(crate) enum DrillRequest {
    Start,
    /// Breaks a drill off.
    End,
}

#[derive(Resource, Default)]
pub(crate) enum Drilling {
    #[default]
    No,
    Running {
        drill: Drill,
        setup: Setup,
    },
    Over {
        drill: Drill,
        /// The result of the drill before it with the same set-up.
        last: Option<Outcome>,
    },
}

/// A control score is an angle's, and holds at every distance. Hits do not.
fn key(setup: &Setup, outcome: Outcome) -> String {
    let name = format!("{}, {}", history::key(&setup.build), setup.conditions.stance.id());
    match outcome {
        Outcome::Control(_) => name,
        Outcome::HitPct(_) => format!("{name}, {} m", trimmed(setup.distance_m, 0)),
    }
}

pub(super) fn handle(
    mut requests: MessageReader<DrillRequest>,
    mut drilling: ResMut<Drilling>,
    setup: Res<EditedSetup>,
    mut navigate: MessageWriter<Navigate>,
    mut gun: MessageWriter<GunRequest>,
) {
    for request in requests.read() {
        *drilling = match request {
            DrillRequest::Start => {
                navigate.write_batch([Navigate::TakeOver, Navigate::Tab(Tab::Train)]);
                gun.write_batch([GunRequest::Speed(1.0), GunRequest::Clear]);
                Drilling::Running { drill: Drill::default(), setup: setup.0.clone() }
            }
            DrillRequest::End => Drilling::No,
        };
    }
}

pub(super) fn count(
    mut sprays: MessageReader<SprayJudged>,
    mut drilling: ResMut<Drilling>,
    now: Res<EditedSetup>,
    modes: Modes,
    mut settings: ResMut<Settings>,
    mut panels: ResMut<Panels>,
    mut notices: ResMut<Notices>,
) {
    let Drilling::Running { drill, setup } = &mut *drilling else {
        sprays.clear();
        return;
    };
    let is_same = now.build == setup.build
        && now.conditions.stance == setup.conditions.stance
        && now.distance_m.round() == setup.distance_m.round();
    if !is_same || !modes.shows(Tab::Train) {
        notices.tell("The drill is off: it takes five magazines in Train, with one loadout, stance and distance.");
        *drilling = Drilling::No;
        return;
    }
    for spray in sprays.read() {
        if spray.is_full_speed {
            drill.add(&spray.verdict, spray.opens_magazine);
        } else {
            notices.tell("A spray in slow motion does not count toward the drill.");
        }
    }
    if drill.is_over() {
        let last = settings.drills.insert(key(setup, drill.outcome()), drill.outcome());
        *drilling = Drilling::Over { drill: drill.clone(), last };
        panels.dialogs.open(Dialog::DrillVerdict);
    }
}
