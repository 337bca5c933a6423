//! Works out what the Gunsmith's open tab shows, and acts on its buttons.

mod answer;
mod search;

use bevy::prelude::*;
pub(crate) use {
    answer::Answer,
    search::{Progress, Search},
};

use super::{answering::Answering, training::Training};
use crate::{
    analysis::{
        Scenario,
        hand::{FEWEST_FITTED_SPRAYS, HandFit},
        ranking::{Ranked, rank},
    },
    app::{
        library::{Library, LibraryChanged, follow_files},
        state::{
            Compare, EditedSetup, GunRequest, Gunsmith, GunsmithRequest, GunsmithTab, Navigate, Notices, Settings,
            SetupChange, Tab,
        },
    },
    platform::Job,
    report::words::fixed,
    store::Bounded,
    weapon::{AttachmentFile, Named, units::Fraction},
};

#[derive(Clone, PartialEq)]
struct ChangesQuestion {
    scenario: Scenario,
    attachments: Vec<Named<AttachmentFile>>,
    shots: u32,
    compensation: f64,
}

/// The ranking of one change at a time.
#[derive(Resource, Default)]
pub(crate) struct Changes {
    /// The set-up in words, and the shots that each change fires.
    pub subject: (String, u32),
    ranking: Answering<ChangesQuestion, Vec<Ranked>>,
}

impl Changes {
    /// The loadout as it is, and then each single change to it that has been worked out so far.
    pub fn rows(&self) -> Option<&[Ranked]> {
        self.ranking.answer.as_deref()
    }
}

fn start_ranking(question: ChangesQuestion) -> Job<Vec<Ranked>> {
    let ChangesQuestion { scenario, attachments, shots, compensation } = question;
    Job::start(rank(&scenario, &attachments, shots, compensation).scan(Vec::new(), |rows, row| {
        rows.push(row);
        Some(rows.clone())
    }))
}

pub(super) fn start(mut commands: Commands, own: Res<EditedSetup>) {
    commands.insert_resource(Gunsmith::new(&own));
}

pub(super) fn compute(
    mut gunsmith: ResMut<Gunsmith>,
    mut search: ResMut<Search>,
    mut changes: ResMut<Changes>,
    own: Res<EditedSetup>,
    library: Res<Library>,
    settings: Res<Settings>,
) {
    gunsmith.follow(&own);
    let (query, hand_error) = (gunsmith.query(&library.catalogue), settings.hand_error.0);
    match gunsmith.tab {
        GunsmithTab::Builds => {
            search.ask(query, gunsmith.contest(hand_error));
            if let Some(answer) = &mut search.answer {
                answer.plot_along(gunsmith.axes);
            }
        }
        GunsmithTab::OneChange => {
            let (scenario, compensation) = (gunsmith.scenario(hand_error), gunsmith.compensation);
            let shots = gunsmith.length().shots(&scenario.loadout).clamp(1, Compare::MAX_SHOTS);
            changes.subject = (scenario.description(), shots);
            let question = ChangesQuestion { scenario, attachments: query.attachments, shots, compensation };
            changes.ranking.ask(question, start_ranking);
        }
    }
}

/// A large front can keep every core busy for minutes, which the range would feel.
pub(super) fn stop(mut search: ResMut<Search>) {
    search.break_off();
}

pub(super) fn follow_library(
    mut changes: MessageReader<LibraryChanged>,
    library: Res<Library>,
    gunsmith: ResMut<Gunsmith>,
) {
    let Gunsmith { setup, seen_on_range, .. } = gunsmith.into_inner();
    for LibraryChanged { old } in changes.read() {
        for setup in seen_on_range.iter_mut().chain([&mut *setup]) {
            follow_files(&mut setup.build, old, &library.catalogue);
        }
    }
}

pub(super) fn handle(
    mut requests: MessageReader<GunsmithRequest>,
    (mut gunsmith, mut search, mut compare): (ResMut<Gunsmith>, ResMut<Search>, ResMut<Compare>),
    (training, mut settings, mut notices): (Res<Training>, ResMut<Settings>, ResMut<Notices>),
    mut changes: MessageWriter<SetupChange>,
    mut navigate: MessageWriter<Navigate>,
    mut gun: MessageWriter<GunRequest>,
) {
    for request in requests.read() {
        match *request {
            GunsmithRequest::Choose(index) => {
                if let Some(answer) = &mut search.answer {
                    answer.choose(index);
                }
            }
            GunsmithRequest::Fire => {
                let setup = search.chosen_setup(&gunsmith.setup);
                gunsmith.seen_on_range = Some(setup.clone());
                changes.write(SetupChange::Whole(setup));
                navigate.write(Navigate::Tab(Tab::Setup));
                gun.write(GunRequest::Clear);
            }
            GunsmithRequest::AddToCompare if compare.is_full() => {
                notices.warn("Compare is full. Remove a loadout there.")
            }
            GunsmithRequest::AddToCompare => {
                let setup = search.chosen_setup(&gunsmith.setup);
                notices.tell(format!("{} is now in Compare", setup.build.label()));
                compare.add(&setup);
                // The first loadout also says how all of them are held.
                if compare.comparison.loadouts.len() == 1 {
                    compare.set_chosen(setup);
                }
            }
            GunsmithRequest::FitHand => fit_hand(&training, &mut settings, &mut notices),
        }
    }
}

fn fit_hand(training: &Training, settings: &mut Settings, notices: &mut Notices) {
    let Some(HandFit { hand_error, sprays, mean_score }) = HandFit::of(training.history.attempts.iter()) else {
        return notices.warn(format!("First fire {FEWEST_FITTED_SPRAYS} long sprays in Train, at full speed."));
    };
    let pct = (100.0 * hand_error).round();
    settings.hand_error = Fraction::clamped(pct / 100.0);
    let score = fixed(mean_score, 0);
    notices.tell(format!("Your last {sprays} sprays score {score} on average, as a hand that errs by {pct} % does."));
}
