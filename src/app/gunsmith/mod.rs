//! The Gunsmith: which attachments are best for a purpose. It works out what its open page shows, and acts on its buttons.

mod answer;
mod choice;
mod panel;
mod search;

pub(super) use {
    answer::Answer,
    choice::{AttachmentCount, Gunsmith, GunsmithTab, SlotRule, SprayShots},
    search::{Progress, Search},
};

use bevy::prelude::*;

use self::choice::QUICK_RUNS;
use crate::{
    analysis::{
        Scenario, Setup,
        builds::{
            Contest, Query,
            suggestions::{Merit, Suggesting, Suggestion},
        },
        comparison::MOST_DRAWN_SHOTS,
        ranking::{Ranked, rank},
    },
    app::{
        frame::{InTurn, Opening, RangeSystems},
        library::{Library, LibraryChanged, follow_files},
        state::{
            AddToCompare, Answering, AppState, EditedSetup, GunRequest, Navigate, OpenLink, Panels, Screen, Settings,
            SetupChange, Tab, form,
        },
    },
    link::Content,
    platform::Job,
    weapon::{AttachmentFile, Build, Named},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Changes>()
        .init_resource::<Search>()
        .init_resource::<Suggestions>()
        .add_message::<GunsmithRequest>();
    app.add_plugins((form::plugin::<Gunsmith>, panel::plugin)).add_systems(OnExit(Screen::Gunsmith), stop);
    app.add_in_turn(OnEnter(AppState::Running), Opening, start);
    app.add_in_turn(Update, RangeSystems::Library, follow_library.run_if(on_message::<LibraryChanged>))
        .add_in_turn(Update, RangeSystems::Requests, (take_link, handle.run_if(on_message::<GunsmithRequest>)))
        .add_in_turn(Update, RangeSystems::React, compute.run_if(in_state(Screen::Gunsmith)));
}

#[derive(Message, Clone)]
pub(crate) enum GunsmithRequest {
    /// A build, by its index among the candidates.
    Choose(usize),
    /// Puts it on the bench, and in the user's hands.
    Fit(Build),
    /// Takes it to the range.
    Fire(Setup),
    AddToCompare(Setup),
}

/// The builds that the workbench offers, and whether all have been found.
#[derive(Resource, Default)]
pub(crate) struct Suggestions(Answering<(Query, Contest), (Vec<Suggestion>, bool)>);

impl Suggestions {
    /// None is given of another weapon than this build's.
    pub fn of(&self, merit: Merit, build: &Build) -> Option<&Suggestion> {
        self.0.answer.as_ref()?.0.iter().find(|found| found.merit == merit && found.build.weapon == build.weapon)
    }

    pub fn is_over(&self) -> bool {
        self.0.answer.as_ref().is_some_and(|(_, is_over)| *is_over)
    }
}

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

fn start(mut commands: Commands, own: Res<EditedSetup>) {
    commands.insert_resource(Gunsmith::new(&own));
}

fn compute(
    mut gunsmith: ResMut<Gunsmith>,
    mut search: ResMut<Search>,
    mut changes: ResMut<Changes>,
    mut suggestions: ResMut<Suggestions>,
    own: Res<EditedSetup>,
    library: Res<Library>,
    settings: Res<Settings>,
    panels: Res<Panels>,
) {
    gunsmith.follow(&own);
    let hand_error = settings.hand_error.0;
    let all_parts = || library.catalogue.fitting(&gunsmith.setup.build.weapon).cloned().collect();
    if !panels.shows_all_builds {
        let query = Query::new(gunsmith.bare(), all_parts());
        let contest = Contest { runs: Some(QUICK_RUNS), ..gunsmith.contest(&query, hand_error) };
        suggestions.0.ask((query, contest), |(query, contest)| Job::start(Suggesting::new(&query, &contest)));
        return search.break_off();
    }
    match gunsmith.tab {
        GunsmithTab::Builds => {
            let query = gunsmith.query(&library.catalogue);
            let contest = gunsmith.contest(&query, hand_error);
            search.ask(query, contest);
            if let Some(answer) = &mut search.answer {
                answer.plot_along(gunsmith.axes);
            }
        }
        GunsmithTab::OneChange => {
            let (scenario, compensation) =
                (gunsmith.scenario(gunsmith.setup.build.clone(), hand_error), gunsmith.compensation);
            let shots = gunsmith.length().shots(&scenario.loadout).clamp(1, MOST_DRAWN_SHOTS);
            changes.subject = (scenario.description(), shots);
            let question = ChangesQuestion { scenario, attachments: all_parts(), shots, compensation };
            changes.ranking.ask(question, start_ranking);
        }
    }
}

/// A large race can keep every core busy for minutes, which the range would feel.
fn stop(mut search: ResMut<Search>, mut suggestions: ResMut<Suggestions>) {
    search.break_off();
    if !suggestions.is_over() {
        *suggestions = default();
    }
}

fn follow_library(mut changes: MessageReader<LibraryChanged>, library: Res<Library>, gunsmith: ResMut<Gunsmith>) {
    let Gunsmith { setup, seen_on_range, kept, .. } = gunsmith.into_inner();
    for LibraryChanged { old } in changes.read() {
        *kept =
            kept.iter().filter_map(|kept| Some(library.catalogue.attachments.get(&kept.id)?.named.clone())).collect();
        for setup in seen_on_range.iter_mut().chain([&mut *setup]) {
            follow_files(&mut setup.build, old, &library.catalogue);
        }
    }
}

fn take_link(mut links: MessageReader<OpenLink>, mut gunsmith: ResMut<Gunsmith>, mut panels: ResMut<Panels>) {
    for OpenLink(link) in links.read() {
        if let Content::Ranking(comparison) = &link.content {
            gunsmith.visit(comparison, link.seed.unwrap_or(1));
            panels.shows_all_builds = true;
        }
    }
}

fn handle(
    mut requests: MessageReader<GunsmithRequest>,
    mut gunsmith: ResMut<Gunsmith>,
    mut search: ResMut<Search>,
    own: Res<EditedSetup>,
    mut compare: MessageWriter<AddToCompare>,
    mut changes: MessageWriter<SetupChange>,
    mut navigate: MessageWriter<Navigate>,
    mut gun: MessageWriter<GunRequest>,
) {
    for request in requests.read() {
        match request.clone() {
            GunsmithRequest::Choose(index) => {
                if let Some(answer) = &mut search.answer {
                    answer.choose(index);
                }
            }
            GunsmithRequest::Fit(build) => {
                gunsmith.setup.build = build.clone();
                changes.write(SetupChange::Whole(Setup { build, ..own.clone() }));
            }
            GunsmithRequest::Fire(setup) => {
                changes.write(SetupChange::Whole(setup));
                navigate.write(Navigate::Tab(Tab::Setup));
                gun.write(GunRequest::Clear);
            }
            GunsmithRequest::AddToCompare(setup) => {
                compare.write(AddToCompare(setup));
            }
        }
    }
}
