//! Keeps Compare's loadouts, and works out what its open tab shows.

use std::iter::once_with;

use bevy::prelude::*;

use super::answering::Answering;
use crate::{
    analysis::{
        Scenario,
        comparison::{CompareTab, MAX_LOADOUTS},
        study::Study,
        ttk::Tactics,
    },
    app::{
        library::{Library, LibraryChanged, follow_files},
        state::{AddToCompare, Compare, EditedSetup, Notices, Settings, StoredSetup},
    },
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

type SimulationQuestion = (Vec<(Scenario, u32)>, Tactics);

#[derive(Resource, Default)]
pub(crate) struct Results {
    /// Each loadout with its number of shots.
    pub scenarios: Vec<(Scenario, u32)>,
    pub patterns: Vec<Pattern>,
    mode: PatternMode,
    simulation: Answering<SimulationQuestion, Vec<Study>>,
}

impl Results {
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

pub(super) fn compute(
    mut compare: ResMut<Compare>,
    mut results: ResMut<Results>,
    own: Res<EditedSetup>,
    settings: Res<Settings>,
) {
    if compare.comparison.loadouts.is_empty() {
        compare.add(&own);
    }
    let (scenarios, comparison) = (compare.scenarios(), &compare.comparison);
    if results.scenarios != scenarios || results.mode != comparison.overlay {
        let pattern =
            |(scenario, shots): &(Scenario, u32)| Pattern::of(scenario, *shots, comparison.overlay, MANY_PATHS);
        results.patterns = scenarios.iter().map(pattern).collect();
        results.scenarios.clone_from(&scenarios);
        results.mode = comparison.overlay;
    }
    if comparison.tab == CompareTab::Simulation {
        let (compensation, pause_s) = (comparison.compensation, comparison.pause_s);
        let tactics = Tactics { compensation, burst: None, pause_s, health: comparison.kills.health.0 };
        let with_hand = |(scenario, shots)| (Scenario { hand_error: settings.hand_error.0, ..scenario }, shots);
        results.simulation.ask((scenarios.into_iter().map(with_hand).collect(), tactics), start_simulation);
    }
}

fn stored(settings: &Settings, library: &Library) -> Compare {
    let mut compare = Compare::default();
    for stored in settings.compared.iter().take(MAX_LOADOUTS) {
        let (setup, _) = stored.restore(&library.catalogue);
        compare.add(&setup);
        compare.set_chosen(setup);
    }
    compare
}

pub(super) fn start(mut compare: ResMut<Compare>, settings: Res<Settings>, library: Res<Library>) {
    *compare = stored(&settings, &library);
}

pub(super) fn reload(mut compare: ResMut<Compare>, settings: Res<Settings>, library: Res<Library>) {
    *compare = stored(&settings, &library);
}

pub(super) fn follow_library(
    mut changes: MessageReader<LibraryChanged>,
    library: Res<Library>,
    compare: ResMut<Compare>,
) {
    let Compare { comparison, own, .. } = compare.into_inner();
    for LibraryChanged { old } in changes.read() {
        let put_away = own.iter_mut().flat_map(|own| &mut own.loadouts);
        for (build, _) in comparison.loadouts.iter_mut().chain(put_away) {
            follow_files(build, old, &library.catalogue);
        }
    }
}

pub(super) fn handle(
    mut requests: MessageReader<AddToCompare>,
    mut compare: ResMut<Compare>,
    own: Res<EditedSetup>,
    mut notices: ResMut<Notices>,
) {
    for _ in requests.read() {
        if !compare.is_full() {
            compare.add(&own);
            notices.tell(format!("{} is now in Compare", own.build.label()));
        }
    }
}

/// A lone loadout is left out, so that the screen then opens on the range's. A link's never replaces the user's own.
pub(super) fn remember(compare: Res<Compare>, mut settings: ResMut<Settings>) {
    if compare.own.is_none() {
        let is_worth_keeping = compare.comparison.loadouts.len() > 1;
        settings.compared = compare
            .comparison
            .setups()
            .into_iter()
            .filter(|_| is_worth_keeping)
            .map(|setup| StoredSetup::of(&setup))
            .collect();
    }
}
