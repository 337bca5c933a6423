//! The selected spray, judged as it was and as it might have been.

use bevy::prelude::*;

use super::{KeptSpray, TrainRequest, Training};
use crate::{
    analysis::{Setup, drill::RepScore, score::Verdict},
    recording::{Recording, WhatIf},
    report::words::{at_distance, count},
    weapon::{FireMode, units::Distance},
};

/// A recording with its verdict.
pub(crate) struct Judged {
    pub recording: Recording,
    pub verdict: Option<Verdict>,
    pub score: Option<RepScore>,
    pub label: String,
}

impl Judged {
    fn new(recording: Recording) -> Self {
        let start = &recording.header.start;
        let label = at_distance(&start.loadout.build, start.conditions, start.distance_m.0);
        let verdict = Verdict::of(&recording);
        let score = verdict.as_ref().and_then(|verdict| RepScore::or_control(&recording, verdict));
        Self { verdict, score, label, recording }
    }

    pub fn advice(&self) -> String {
        let of_spray = || self.verdict.as_ref().map(Verdict::advice);
        self.score.as_ref().map(|score| score.advice.clone()).or_else(of_spray).unwrap_or_default()
    }
}

pub(crate) struct Review {
    pub as_fired: Judged,
    /// The set-up to ask "what if" about. It starts as the recorded one.
    pub imagined: Setup,
    /// `None` while nothing is imagined to differ.
    pub what_if: Option<Judged>,
    id: u64,
    recorded: Setup,
}

impl Review {
    fn of(spray: &KeptSpray) -> Self {
        let header = &spray.recording.header;
        let recorded = Setup::recorded(&header.start, header.overlay);
        let as_fired = Judged::new(spray.recording.clone());
        Self { as_fired, imagined: recorded.clone(), what_if: None, id: spray.id, recorded }
    }

    /// A held trigger fires only one shot or one burst of a weapon that is not automatic.
    pub fn why_fewer_shots(&self) -> Option<String> {
        let (was, is) = (self.as_fired.verdict.as_ref()?, self.what_if.as_ref()?.verdict.as_ref()?);
        let is_automatic = is.shots.first()?.context.fire_mode == FireMode::Auto;
        (is.shots.len() < was.shots.len() && !is_automatic).then(|| {
            let (shots, yours) = (count(is.shots.len(), "shot"), was.shots.len());
            format!("It fires {shots} where you fired {yours}: this weapon is not automatic, and you held the trigger.")
        })
    }

    fn judge_what_if(&mut self) {
        let (was, is) = (&self.recorded, &self.imagined);
        let change = WhatIf {
            build: (is.build != was.build).then(|| is.build.clone()),
            stance: (is.conditions.stance != was.conditions.stance).then_some(is.conditions.stance),
            distance: (is.distance_m != was.distance_m).then_some(Distance(is.distance_m)),
            ..WhatIf::default()
        };
        self.what_if = (change != WhatIf::default()).then(|| Judged::new(change.apply(&self.as_fired.recording)));
    }
}

/// `None` until a spray has been kept.
#[derive(Resource, Default)]
pub(crate) struct Reviewed(pub Option<Review>);

pub(super) fn update(
    mut requests: MessageReader<TrainRequest>,
    training: Res<Training>,
    mut reviewed: ResMut<Reviewed>,
) {
    let Some(spray) = training.selected() else { return };
    reviewed.0.take_if(|review| review.id != spray.id);
    let review = reviewed.0.get_or_insert_with(|| Review::of(spray));
    for request in requests.read() {
        if let TrainRequest::WhatIf(change) = request {
            change.clone().apply(&mut review.imagined);
            review.judge_what_if();
        }
    }
}
