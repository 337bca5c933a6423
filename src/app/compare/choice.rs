//! What is chosen on the Compare screen.

use bevy::prelude::*;

use crate::{
    analysis::{
        Scenario, Setup,
        comparison::{CompareTab, Comparison, MAX_LOADOUTS, MOST_DRAWN_SHOTS},
    },
    app::{
        library::marked,
        state::{SetupChange, StoredSetup},
    },
    report::{plots::PatternView, wall::Unit},
    sim::Conditions,
    weapon::{Build, Catalogue},
};

#[derive(Resource, Clone, PartialEq)]
pub(crate) struct Compare {
    pub comparison: Comparison,
    /// The loadout that is being edited, and that the card and the heat map are for.
    pub chosen: usize,
    pub seed: u64,
    pub unit: Unit,
    pub shows_circles: bool,
    pub shows_figure: bool,
    /// All on one bullseye, not side by side.
    pub overlaid: bool,
    /// The user's own comparison, put away while a link's is shown.
    pub own: Option<Comparison>,
    /// Stored loadouts that cannot be shown, each with the reason. They stay stored until the user removes them.
    pub left_out: Vec<(StoredSetup, String)>,
    /// The one loadout is only the range's, which an empty screen opens on. It is not stored.
    pub is_placeholder: bool,
}

impl Default for Compare {
    fn default() -> Self {
        Self {
            comparison: Comparison { tab: CompareTab::Summary, ..default() },
            chosen: 0,
            seed: 1,
            unit: Unit::default(),
            shows_circles: false,
            shows_figure: true,
            overlaid: false,
            own: None,
            left_out: Vec::new(),
            is_placeholder: false,
        }
    }
}

impl Compare {
    pub fn is_full(&self) -> bool {
        self.comparison.loadouts.len() >= MAX_LOADOUTS
    }

    /// Those on screen, and the user's own while they are put away.
    pub fn builds_mut(&mut self) -> impl Iterator<Item = &mut Build> {
        let put_away = self.own.iter_mut().flat_map(|own| &mut own.loadouts);
        self.comparison.loadouts.iter_mut().chain(put_away).map(|(build, _)| build)
    }

    /// Adds a loadout if there is room, and chooses it. The first one sets the distance.
    pub fn add(&mut self, setup: &Setup) {
        if self.comparison.loadouts.is_empty() {
            self.comparison.distance_m = setup.distance_m.round();
        }
        if !self.is_full() {
            self.is_placeholder &= self.own.is_some();
            self.chosen = self.comparison.loadouts.len();
            self.comparison.loadouts.push((setup.build.clone(), setup.conditions.stance));
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.comparison.loadouts.remove(index);
        if index < self.chosen {
            self.chosen -= 1;
        }
        self.chosen = self.chosen.min(self.comparison.loadouts.len().saturating_sub(1));
    }

    /// Puts a set-up in place of the chosen loadout. Its distance, hold and overlay go for all.
    pub fn set_chosen(&mut self, setup: Setup) {
        self.comparison.loadouts[self.chosen] = (setup.build, setup.conditions.stance);
        self.comparison.conditions = Conditions { stance: default(), ..setup.conditions };
        self.comparison.distance_m = setup.distance_m;
        self.comparison.overlay = setup.overlay;
    }

    pub fn change_chosen(&mut self, change: SetupChange) {
        let Some(mut setup) = self.comparison.setups().into_iter().nth(self.chosen) else { return };
        change.apply(&mut setup);
        self.set_chosen(setup);
    }

    /// Shows a link's comparison. The user's own is put away until it is asked for.
    pub fn visit(&mut self, comparison: Comparison) {
        let shown = std::mem::replace(&mut self.comparison, comparison);
        self.own.get_or_insert(shown);
        self.chosen = 0;
    }

    pub fn return_to_own(&mut self) {
        if let Some(own) = self.own.take() {
            self.comparison = own;
            self.chosen = 0;
        }
        if self.is_placeholder {
            self.comparison.loadouts.clear();
        }
    }

    /// The link's comparison becomes the user's own, with their earlier loadouts after its own.
    pub fn keep_visit(&mut self) {
        let Some(own) = self.own.take() else { return };
        let is_placeholder = std::mem::take(&mut self.is_placeholder);
        for (setup, loadout) in own.setups().iter().zip(&own.loadouts).filter(|_| !is_placeholder) {
            if !self.comparison.loadouts.contains(loadout) {
                self.add_stored(StoredSetup::of(setup), Ok(setup.clone()));
            }
        }
        self.chosen = 0;
    }

    /// Adds a loadout that was stored, or else notes why it is left out.
    pub fn add_stored(&mut self, stored: StoredSetup, restored: Result<Setup, String>) {
        match restored {
            Ok(_) if self.is_full() => self.left_out.push((stored, "Compare is full".into())),
            Ok(setup) => self.add(&setup),
            Err(reason) => self.left_out.push((stored, reason)),
        }
    }

    /// Each loadout as a scenario to show, with its number of shots.
    pub fn scenarios(&self, catalogue: &Catalogue) -> Vec<(Scenario, u32)> {
        let resolve = |setup: Setup| {
            let scenario = Scenario::new(marked(&setup.build, catalogue), setup.conditions, setup.distance_m);
            let shots = self.comparison.length.shots(&scenario.loadout).clamp(1, MOST_DRAWN_SHOTS);
            (Scenario { projection: self.comparison.projection, seed: self.seed, ..scenario }, shots)
        };
        self.comparison.setups().into_iter().map(resolve).collect()
    }

    pub fn pattern_view(&self) -> PatternView {
        PatternView {
            mode: self.comparison.overlay,
            unit: self.unit,
            circles: self.shows_circles,
            figure: self.shows_figure,
            overlaid: self.overlaid,
        }
    }
}
