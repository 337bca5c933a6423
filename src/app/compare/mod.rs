//! Compare: up to six loadouts side by side. It keeps them, and works out what its open tab shows.

mod choice;
mod panel;

pub(super) use choice::Compare;

use std::iter::once_with;

use bevy::prelude::*;

use crate::{
    analysis::{
        Scenario, Setup,
        comparison::CompareTab,
        kill::table::{KillTable, KillTimes},
        study::{Study, Tactics},
    },
    app::{
        frame::{InTurn, Opening, RangeSystems},
        library::{Library, LibraryChanged, follow_files},
        state::{
            AddToCompare, Answering, AppState, DraftChanged, EditedSetup, FilesRestored, Notices, OpenLink, Screen,
            Settings, StoredSetup, UnsavedWork, form,
        },
    },
    link::Content,
    platform::Job,
    sim::{
        PatternMode,
        pattern::{MANY_PATHS, Pattern},
    },
};

/// The simulation gives each figure this many pellets at first, so that an answer comes at once.
const FIRST_PELLETS: u64 = 1_000;
/// It then refines one loadout at a time, in steps short enough to fit between a browser's frames.
const STEP_PELLETS: u64 = 8_000;
const ROUNDS: usize = 115;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Compare>().init_resource::<Results>().add_plugins((form::plugin::<Compare>, panel::plugin));
    app.add_in_turn(OnEnter(AppState::Running), Opening, load);
    let react = (
        follow_draft.run_if(on_message::<DraftChanged>),
        compute.run_if(in_state(Screen::Compare)),
        remember.run_if(resource_changed::<Compare>),
    );
    let library = (follow_library.run_if(on_message::<LibraryChanged>), load.run_if(on_message::<FilesRestored>));
    app.add_in_turn(Update, RangeSystems::Library, library)
        .add_in_turn(Update, RangeSystems::Requests, (take_link, add))
        .add_in_turn(Update, RangeSystems::React, react);
}

type SimulationQuestion = (Vec<(Scenario, u32)>, Tactics);

#[derive(Resource, Default)]
pub(crate) struct Results {
    /// Each loadout with its number of shots.
    pub scenarios: Vec<(Scenario, u32)>,
    pub patterns: Vec<Pattern>,
    mode: PatternMode,
    simulation: Answering<SimulationQuestion, Vec<Study>>,
    kill_times: Answering<(Vec<Scenario>, f64, KillTable), KillTimes>,
}

impl Results {
    pub fn kill_times(&self) -> Option<&KillTimes> {
        self.kill_times.answer.as_ref()
    }

    pub fn studies(&self) -> Option<&[Study]> {
        self.simulation.answer.as_deref()
    }
}

fn start_simulation((scenarios, tactics): SimulationQuestion) -> Job<Vec<Study>> {
    let first_answer = once_with(move || {
        let begin = |(scenario, shots)| {
            let mut study = Study::new(scenario, shots, tactics);
            study.refine(FIRST_PELLETS);
            study
        };
        scenarios.into_iter().map(begin).collect::<Vec<_>>()
    });
    Job::start(first_answer.flat_map(|mut studies| {
        let (first, count) = (studies.clone(), studies.len());
        std::iter::once(first).chain((0..ROUNDS * count).map(move |step| {
            studies[step % count].refine(STEP_PELLETS);
            studies.clone()
        }))
    }))
}

fn compute(
    mut compare: ResMut<Compare>,
    mut results: ResMut<Results>,
    own: Res<EditedSetup>,
    library: Res<Library>,
    settings: Res<Settings>,
) {
    if compare.comparison.loadouts.is_empty() {
        compare.add(&own);
        compare.is_placeholder = true;
    }
    let (scenarios, comparison) = (compare.scenarios(&library.catalogue), &compare.comparison);
    if results.scenarios != scenarios || results.mode != comparison.overlay {
        let pattern =
            |(scenario, shots): &(Scenario, u32)| Pattern::of(scenario, *shots, comparison.overlay, MANY_PATHS);
        results.patterns = scenarios.iter().map(pattern).collect();
        results.scenarios.clone_from(&scenarios);
        results.mode = comparison.overlay;
    }
    let with_hand = |scenario| Scenario { hand_error: settings.hand_error.0, ..scenario };
    let (compensation, pause_s) = (comparison.compensation, comparison.pause_s);
    if matches!(comparison.tab, CompareTab::Summary | CompareTab::Simulation) {
        let fired = scenarios.iter().map(|(scenario, _)| with_hand(scenario.clone())).collect();
        let start = |(fired, compensation, table)| Job::start(KillTimes::refining(fired, compensation, table));
        results.kill_times.ask((fired, compensation, comparison.kills.clone()), start);
    }
    if comparison.tab == CompareTab::Simulation {
        let tactics = Tactics { compensation, pause_s, opponent: comparison.kills.opponent() };
        let fired = scenarios.into_iter().map(|(scenario, shots)| (with_hand(scenario), shots)).collect();
        results.simulation.ask((fired, tactics), start_simulation);
    }
}

fn load(mut compare: ResMut<Compare>, settings: Res<Settings>, library: Res<Library>, unsaved: Res<UnsavedWork>) {
    *compare = Compare::default();
    compare.comparison.kills = settings.kills.clone();
    for stored in &settings.compared {
        let restored = stored.restore(&library.catalogue, unsaved.item.as_ref());
        let whole = restored.and_then(|(setup, mut left_off)| left_off.pop().map_or(Ok(setup), Err));
        let is_first = compare.comparison.loadouts.is_empty();
        compare.add_stored(stored.clone(), whole.clone());
        if let (true, Ok(setup)) = (is_first, whole) {
            compare.set_chosen(setup);
        }
    }
}

fn follow_library(mut changes: MessageReader<LibraryChanged>, library: Res<Library>, mut compare: ResMut<Compare>) {
    for LibraryChanged { old } in changes.read() {
        for build in compare.builds_mut() {
            follow_files(build, old, &library.catalogue);
        }
    }
}

fn take_link(mut links: MessageReader<OpenLink>, mut compare: ResMut<Compare>) {
    for OpenLink(link) in links.read() {
        // A ranking is the Gunsmith's. All of its link's loadouts are in Compare even so.
        if let Content::Comparison(comparison) | Content::Ranking(comparison) = &link.content {
            compare.visit(comparison.clone());
            compare.seed = link.seed.unwrap_or(Compare::default().seed);
        }
    }
}

fn add(mut requests: MessageReader<AddToCompare>, mut compare: ResMut<Compare>, mut notices: ResMut<Notices>) {
    for AddToCompare(setup) in requests.read() {
        if compare.is_full() {
            notices.warn("Compare is full. Remove a loadout there.");
            continue;
        }
        compare.add(setup);
        // The first loadout also says how all of them are held.
        if compare.comparison.loadouts.len() == 1 {
            compare.set_chosen(Setup { distance_m: setup.distance_m.round(), ..setup.clone() });
        }
        notices.tell(format!("{} is now in Compare", setup.build.label()));
    }
}

/// Unsaved work is never copied: a loadout that has it follows each edit, and then the save or the discard.
fn follow_draft(mut changes: MessageReader<DraftChanged>, mut compare: ResMut<Compare>) {
    for DraftChanged { from, to } in changes.read() {
        for build in compare.builds_mut() {
            build.swap_part(from, to.as_ref());
        }
    }
}

/// A link's comparison never replaces the user's own.
fn remember(compare: Res<Compare>, library: Res<Library>, mut settings: ResMut<Settings>) {
    if compare.own.is_some() {
        return;
    }
    let setups = compare.comparison.setups().into_iter().filter(|_| !compare.is_placeholder);
    let shown = setups.map(|setup| StoredSetup::exactly(&setup, &library.catalogue));
    settings.compared = shown.chain(compare.left_out.iter().map(|(stored, _)| stored.clone())).collect();
    settings.kills = compare.comparison.kills.clone();
}
