//! The Gunsmith: which attachments are best for a purpose. It works out what its open tab shows, and acts on its buttons.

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

use crate::{
    analysis::{
        Scenario, Setup,
        comparison::MOST_DRAWN_SHOTS,
        ranking::{Ranked, rank},
    },
    app::{
        frame::{InTurn, Opening, RangeSystems},
        library::{Library, LibraryChanged, follow_files},
        state::{
            AddToCompare, Answering, AppState, EditedSetup, GunRequest, Navigate, OpenLink, Screen, Settings,
            SetupChange, Tab, form,
        },
    },
    link::Content,
    platform::Job,
    weapon::{AttachmentFile, Named},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Changes>().init_resource::<Search>().add_message::<GunsmithRequest>();
    app.add_plugins((form::plugin::<Gunsmith>, panel::plugin)).add_systems(OnExit(Screen::Gunsmith), stop);
    app.add_in_turn(OnEnter(AppState::Running), Opening, start);
    app.add_in_turn(Update, RangeSystems::Library, follow_library.run_if(on_message::<LibraryChanged>))
        .add_in_turn(Update, RangeSystems::Requests, (take_link, handle.run_if(on_message::<GunsmithRequest>)))
        .add_in_turn(Update, RangeSystems::React, compute.run_if(in_state(Screen::Gunsmith)));
}

#[derive(Message, Clone, Copy)]
pub(crate) enum GunsmithRequest {
    /// A build, by its index among the candidates.
    Choose(usize),
    /// Takes the chosen build to the range.
    Fire,
    AddToCompare,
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

/// The range's set-up less the attachments that were picked here, which would otherwise come back as ones to keep.
fn without_own_picks(range: &Setup, settings: &Settings) -> Setup {
    let mut setup = range.clone();
    setup.build.attachments.retain(|fitted| !settings.picked_by_gunsmith.contains(&fitted.id));
    setup
}

fn start(mut commands: Commands, own: Res<EditedSetup>, settings: Res<Settings>) {
    commands.insert_resource(Gunsmith::new(&without_own_picks(&own, &settings)));
}

fn compute(
    mut gunsmith: ResMut<Gunsmith>,
    mut search: ResMut<Search>,
    mut changes: ResMut<Changes>,
    own: Res<EditedSetup>,
    library: Res<Library>,
    settings: Res<Settings>,
) {
    gunsmith.follow(&without_own_picks(&own, &settings));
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
            let shots = gunsmith.length().shots(&scenario.loadout).clamp(1, MOST_DRAWN_SHOTS);
            changes.subject = (scenario.description(), shots);
            let question = ChangesQuestion { scenario, attachments: query.attachments, shots, compensation };
            changes.ranking.ask(question, start_ranking);
        }
    }
}

/// A large race can keep every core busy for minutes, which the range would feel.
fn stop(mut search: ResMut<Search>) {
    search.break_off();
}

fn follow_library(mut changes: MessageReader<LibraryChanged>, library: Res<Library>, gunsmith: ResMut<Gunsmith>) {
    let Gunsmith { setup, seen_on_range, .. } = gunsmith.into_inner();
    for LibraryChanged { old } in changes.read() {
        for setup in seen_on_range.iter_mut().chain([&mut *setup]) {
            follow_files(&mut setup.build, old, &library.catalogue);
        }
    }
}

fn take_link(mut links: MessageReader<OpenLink>, mut gunsmith: ResMut<Gunsmith>) {
    for OpenLink(link) in links.read() {
        if let Content::Ranking(comparison) = &link.content {
            gunsmith.visit(comparison, link.seed.unwrap_or(1));
        }
    }
}

fn handle(
    mut requests: MessageReader<GunsmithRequest>,
    mut gunsmith: ResMut<Gunsmith>,
    mut search: ResMut<Search>,
    mut settings: ResMut<Settings>,
    mut compare: MessageWriter<AddToCompare>,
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
                let picked =
                    setup.build.attachments.iter().filter(|fitted| !gunsmith.setup.build.attachments.contains(fitted));
                settings.picked_by_gunsmith = picked.map(|fitted| fitted.id.clone()).collect();
                gunsmith.seen_on_range = Some(without_own_picks(&setup, &settings));
                changes.write(SetupChange::Whole(setup));
                navigate.write(Navigate::Tab(Tab::Setup));
                gun.write(GunRequest::Clear);
            }
            GunsmithRequest::AddToCompare => {
                compare.write(AddToCompare(search.chosen_setup(&gunsmith.setup)));
            }
        }
    }
}
