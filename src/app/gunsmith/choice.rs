//! What is chosen on the Gunsmith screen.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    analysis::{
        DEFAULT_DISTANCE_M, Length, Scenario, Setup,
        builds::{Contest, Goal, Limits, Query, Stat},
        comparison::{Comparison, MOST_DRAWN_SHOTS},
        kill::Opponent,
    },
    platform::ABILITIES,
    report::builds::Measure,
    sim::Projection,
    store::{Bounded, bounded},
    weapon::{
        AttachmentFile, Build, Catalogue, Named,
        units::{Cost, Rounds},
    },
};

/// The runs behind a quick ranking's top places.
pub(super) const QUICK_RUNS: u64 = 8_192;

bounded! {
    AttachmentCount(u32): 0.0, 100.0;
    SprayShots(u32): 1.0, MOST_DRAWN_SHOTS as f64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GunsmithTab {
    Builds,
    OneChange,
}

/// What every build has in one slot.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SlotRule {
    /// Whatever the search finds.
    Open,
    Empty,
    Keep(Named<AttachmentFile>),
}

#[derive(Resource, Clone, PartialEq)]
pub(crate) struct Gunsmith {
    pub tab: GunsmithTab,
    /// The build on the bench, and the purpose.
    pub setup: Setup,
    /// These stay on every build of the search, as far as they fit.
    pub kept: Vec<Named<AttachmentFile>>,
    pub goal: Goal,
    /// The stats to trade off. If there are none, it is those that change the shots.
    pub by: Vec<Stat>,
    pub most: Option<AttachmentCount>,
    pub budget: Option<Cost>,
    pub min_magazine: Option<Rounds>,
    pub empty_slots: BTreeSet<String>,
    /// The ids of attachments never to use.
    pub without: BTreeSet<String>,
    /// The share of the recoil that the simulated hand means to cancel; 1 is all of it.
    pub compensation: f64,
    /// `None` fires a magazine.
    pub shots: Option<SprayShots>,
    pub projection: Projection,
    pub seed: u64,
    /// Fires until the best figure is known to 1 %, and not just [`QUICK_RUNS`] times.
    pub is_precise: bool,
    /// What the user has put along the chart's foot, and up its side.
    pub axes: [Option<Measure>; 2],
    /// The range's set-up when this screen last looked. `None` after a link, whose set-up then stands.
    pub seen_on_range: Option<Setup>,
}

impl Gunsmith {
    pub fn new(range: &Setup) -> Self {
        Self {
            tab: GunsmithTab::Builds,
            // From closer than this, most builds tie.
            setup: Setup { distance_m: range.distance_m.round().max(DEFAULT_DISTANCE_M), ..range.clone() },
            kept: Vec::new(),
            goal: Goal::Ttk,
            by: Vec::new(),
            most: None,
            budget: None,
            min_magazine: None,
            empty_slots: BTreeSet::new(),
            without: BTreeSet::new(),
            compensation: 1.0,
            shots: None,
            projection: Projection::Ray,
            seed: 1,
            is_precise: ABILITIES.has_threads,
            axes: [None; 2],
            seen_on_range: Some(range.clone()),
        }
    }

    /// Takes over each part of the range's set-up that has changed there.
    pub fn follow(&mut self, range: &Setup) {
        let Some(seen) = self.seen_on_range.replace(range.clone()) else { return };
        if range.build != seen.build {
            self.setup.build = range.build.clone();
        }
        if range.conditions != seen.conditions {
            self.setup.conditions = range.conditions;
        }
        if range.distance_m != seen.distance_m {
            self.setup.distance_m = range.distance_m.round();
        }
        self.setup.overlay = range.overlay;
    }

    /// Opens a link's ranking, which is of its first loadout.
    pub fn visit(&mut self, comparison: &Comparison, seed: u64) {
        let Some(setup) = comparison.setups().into_iter().next() else { return };
        let shots = comparison.length.shots(&setup.build.clone().into());
        self.shots = (comparison.length != Length::Magazine).then(|| SprayShots::clamped(shots.into()));
        self.tab = GunsmithTab::OneChange;
        self.setup = setup;
        self.compensation = comparison.compensation;
        self.projection = comparison.projection;
        self.seed = seed;
        self.seen_on_range = None;
    }

    /// What [`Self::visit`] takes to show this ranking of one change at a time.
    pub fn as_comparison(&self) -> Comparison {
        Comparison {
            length: self.length(),
            projection: self.projection,
            compensation: self.compensation,
            ..Comparison::of(std::slice::from_ref(&self.setup))
        }
    }

    /// The weapon with nothing on it.
    pub fn bare(&self) -> Build {
        Build { attachments: Vec::new(), ..self.setup.build.clone() }
    }

    /// What every build of the search has.
    fn base(&self) -> Build {
        let mut base = self.bare();
        for kept in self.kept.iter().filter(|kept| kept.file.fits(&self.setup.build.weapon)) {
            base.swap_in(kept.clone());
        }
        base
    }

    pub fn slot_rule(&self, slot: &str) -> SlotRule {
        match self.base().in_slot(slot) {
            Some(kept) => SlotRule::Keep(kept.clone()),
            None if self.empty_slots.contains(slot) => SlotRule::Empty,
            None => SlotRule::Open,
        }
    }

    pub fn set_slot_rule(&mut self, slot: &str, rule: SlotRule) {
        self.kept.retain(|kept| kept.file.slot_key() != slot);
        self.empty_slots.remove(slot);
        match rule {
            SlotRule::Open => {}
            SlotRule::Empty => {
                self.empty_slots.insert(slot.into());
            }
            SlotRule::Keep(attachment) => {
                self.without.remove(&attachment.id);
                self.kept.push(attachment);
            }
        }
    }

    pub fn leave_out(&mut self, id: &str) {
        self.kept.retain(|kept| kept.id != id);
        self.without.insert(id.into());
    }

    pub fn limits(&self) -> Limits {
        Limits {
            most: self.most.map(|most| most.0),
            budget: self.budget.map(|budget| budget.0),
            min_magazine: self.min_magazine.map(|rounds| rounds.0),
        }
    }

    pub fn lift_limits(&mut self) {
        self.most = None;
        self.budget = None;
        self.min_magazine = None;
    }

    pub fn can_kill(&self) -> bool {
        self.setup.build.weapon.file.damage.is_some()
    }

    /// A weapon without damage can only be ranked by its hits.
    pub fn goal(&self) -> Goal {
        if self.can_kill() { self.goal } else { Goal::Hits }
    }

    pub fn length(&self) -> Length {
        self.shots.map_or(Length::Magazine, |shots| Length::Shots(shots.0))
    }

    pub fn scenario(&self, build: Build, hand_error: f64) -> Scenario {
        let Setup { conditions, distance_m, .. } = self.setup;
        Scenario {
            projection: self.projection,
            seed: self.seed,
            hand_error,
            ..Scenario::new(build, conditions, distance_m)
        }
    }

    /// Its `by` is empty unless the user has chosen the stats.
    pub fn query(&self, catalogue: &Catalogue) -> Query {
        let is_on_offer = |attachment: &&Named<AttachmentFile>| {
            !self.without.contains(&attachment.id) && !self.empty_slots.contains(&attachment.file.slot_key())
        };
        let on_offer = catalogue.fitting(&self.setup.build.weapon).filter(is_on_offer).cloned().collect();
        Query { by: self.by.clone(), limits: self.limits(), ..Query::new(self.base(), on_offer) }
    }

    pub fn contest(&self, query: &Query, hand_error: f64) -> Contest {
        Contest {
            scenario: self.scenario(query.base.clone(), hand_error),
            goal: self.goal(),
            length: self.length(),
            compensation: self.compensation,
            opponent: Opponent::USUAL,
            top: None,
            runs: (!self.is_precise).then_some(QUICK_RUNS),
        }
    }
}
