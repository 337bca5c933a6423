//! The Compare screen: up to six loadouts, side by side.

mod background;
mod patterns;
mod ranking;
mod simulation;
#[cfg(test)]
mod tests;

use bevy::prelude::{App, OnEnter, Res, ResMut, Resource};
use bevy_egui::egui::{self, RichText, Ui};

use self::background::Background;
use super::{
    card, setup,
    theme::paint,
    widgets::{self, row, section},
};
use crate::{
    analysis::{Length, Scenario, label, ttk::Tactics},
    app::{Phase, exports::Exports, library::Library, range::Setup, settings::Settings},
    report::{palette, plots::PatternView},
    sim::{Conditions, Projection},
    weapon::{Build, Catalogue, Stance},
};

const MAX_LOADOUTS: usize = 6;
/// Longer patterns are for the command line.
const MAX_SHOTS: u32 = 2_000;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Pattern,
    Shots,
    Card,
    Ranking,
    Simulation,
}

#[derive(Resource)]
pub(in crate::app) struct Compare {
    loadouts: Vec<(Build, Stance)>,
    /// The one that is being edited, and that the card, the ranking and the heat map are for.
    chosen: usize,
    tab: Tab,
    distance_m: f64,
    length: Length,
    /// But for the stance, which each loadout has of its own.
    conditions: Conditions,
    projection: Projection,
    seed: u64,
    view: PatternView,
    tactics: Tactics,
    patterns: patterns::Cache,
    ranking: ranking::Ranking,
    studies: simulation::Studies,
}

impl Default for Compare {
    fn default() -> Self {
        Self {
            loadouts: Vec::new(),
            chosen: 0,
            tab: Tab::Pattern,
            distance_m: 25.0,
            length: Length::Magazine,
            conditions: Conditions::default(),
            projection: Projection::Ray,
            seed: 1,
            view: PatternView { dummy: true, ..PatternView::default() },
            tactics: Tactics { compensation: 1.0, burst: None, pause_s: 0.25, health: 100.0 },
            patterns: patterns::Cache::default(),
            ranking: ranking::Ranking::default(),
            studies: Background::default(),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let restore = |mut compare: ResMut<Compare>, settings: Res<Settings>, library: Res<Library>| {
        compare.restore(settings.compared.iter().map(|setup| setup.restore(&library.catalogue)));
    };
    app.init_resource::<Compare>().add_systems(OnEnter(Phase::Running), restore);
}

impl Compare {
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// For the next start. A lone loadout is left out, so that the screen then opens on the range's.
    pub fn worth_keeping(&self) -> Vec<Setup> {
        (0..self.loadouts.len()).filter(|_| self.loadouts.len() > 1).filter_map(|index| self.setup(index)).collect()
    }

    fn setup(&self, index: usize) -> Option<Setup> {
        let (build, stance) = self.loadouts.get(index)?.clone();
        let conditions = Conditions { stance, ..self.conditions };
        Some(Setup { build, conditions, distance_m: self.distance_m, overlay: self.view.mode })
    }

    fn restore(&mut self, kept: impl Iterator<Item = Setup>) {
        for Setup { build, conditions, distance_m, overlay } in kept {
            (self.conditions, self.distance_m, self.view.mode) = (conditions, distance_m, overlay);
            self.push((build, conditions.stance));
        }
    }

    pub fn is_full(&self) -> bool {
        self.loadouts.len() == MAX_LOADOUTS
    }

    pub fn add(&mut self, setup: &Setup) {
        if self.loadouts.is_empty() {
            self.distance_m = setup.distance_m.round();
        }
        self.push((setup.build.clone(), setup.conditions.stance));
    }

    fn push(&mut self, loadout: (Build, Stance)) {
        if !self.is_full() {
            self.chosen = self.loadouts.len();
            self.loadouts.push(loadout);
        }
    }

    pub fn builds_mut(&mut self) -> impl Iterator<Item = &mut Build> {
        self.loadouts.iter_mut().map(|loadout| &mut loadout.0)
    }

    /// Each loadout as a scenario, with its number of shots.
    fn jobs(&self) -> Vec<(Scenario, u32)> {
        let job = |(build, stance): &(Build, Stance)| {
            let scenario =
                Scenario::new(build.clone(), Conditions { stance: *stance, ..self.conditions }, self.distance_m);
            let shots = self.length.shots(&scenario.loadout).clamp(1, MAX_SHOTS);
            (Scenario { projection: self.projection, seed: self.seed, ..scenario }, shots)
        };
        self.loadouts.iter().map(job).collect()
    }

    /// Returns a set-up if the user wants to take it to the range.
    pub fn show(&mut self, ui: &mut Ui, catalogue: &Catalogue, range: &Setup, exports: &Exports) -> Option<Setup> {
        if self.loadouts.is_empty() {
            self.add(range);
        }
        let mut to_fire = None;
        widgets::side(egui::Panel::left("loadouts"), 296.0, ui, |ui| {
            widgets::scrolled(ui, "loadouts", |ui| {
                to_fire = self.list(ui, range);
                self.controls(ui, catalogue);
            });
        });
        let jobs = self.jobs();
        let frame = egui::Frame::central_panel(ui.style()).inner_margin(egui::Margin::symmetric(12, 7));
        egui::CentralPanel::default().frame(frame).show(ui, |ui| {
            let tabs = [Tab::Pattern, Tab::Shots, Tab::Card, Tab::Ranking, Tab::Simulation];
            ui.horizontal(|ui| {
                widgets::options(ui, &mut self.tab, &tabs, |tab| {
                    ["Pattern", "Shots", "Card", "Ranking", "Simulation"][tab as usize]
                })
            });
            ui.separator();
            let scenario = &jobs[self.chosen].0;
            match self.tab {
                Tab::Pattern => patterns::chart(ui, self, &jobs, exports),
                Tab::Shots => patterns::shots(ui, self, &jobs, exports),
                Tab::Ranking => ranking::show(ui, self, &jobs[self.chosen], catalogue),
                Tab::Simulation => simulation::show(ui, self, &jobs, exports),
                Tab::Card => widgets::scrolled(ui, "card", |ui| {
                    ui.heading(RichText::new(scenario.description()).color(paint(palette::series(self.chosen))));
                    widgets::note(ui, scenario.loadout.build.weapon.file.source.clone().unwrap_or_default());
                    card::full(ui, "card", &scenario.loadout, scenario.conditions);
                }),
            }
        });
        self.setup(to_fire?)
    }

    fn list(&mut self, ui: &mut Ui, range: &Setup) -> Option<usize> {
        section(ui, "Loadouts");
        let (mut to_fire, mut to_remove) = (None, None);
        for (index, (build, stance)) in self.loadouts.iter().enumerate() {
            let name = RichText::new(label(build, Conditions { stance: *stance, ..Conditions::default() }))
                .color(paint(palette::series(index)));
            let buttons = |ui: &mut Ui| {
                if ui.add_enabled(self.loadouts.len() > 1, egui::Button::new("×")).on_hover_text("Remove").clicked() {
                    to_remove = Some(index);
                }
                if ui.button("Fire").on_hover_text("Take it to the range").clicked() {
                    to_fire = Some(index);
                }
            };
            let title = egui::Button::new(name).frame_when_inactive(self.chosen == index).wrap();
            if egui::Sides::new().shrink_left().show(ui, |ui| ui.add(title), buttons).0.clicked() {
                self.chosen = index;
            }
        }
        if let Some(index) = to_remove {
            self.loadouts.remove(index);
            self.chosen = (self.chosen - usize::from(index < self.chosen)).min(self.loadouts.len() - 1);
        }
        ui.add_enabled_ui(!self.is_full(), |ui| {
            ui.horizontal(|ui| {
                if ui.button("Add a copy").clicked() {
                    self.push(self.loadouts[self.chosen].clone());
                }
                if ui.button("Add the range's set-up").clicked() {
                    self.add(range);
                }
            })
        });
        to_fire
    }

    fn controls(&mut self, ui: &mut Ui, catalogue: &Catalogue) {
        section(ui, "The chosen loadout");
        let (build, stance) = &mut self.loadouts[self.chosen];
        setup::weapon(ui, build, catalogue);
        row(ui, "Stance", |ui| widgets::options(ui, stance, &Stance::ALL, Stance::label));
        setup::attachments(ui, build, catalogue);
        setup::modifiers(ui, build);
        section(ui, "For all");
        widgets::distance(ui, &mut self.distance_m);
        row(ui, "Length", |ui| {
            for (name, length) in
                [("magazine", Length::Magazine), ("shots", Length::Shots(15)), ("time", Length::Seconds(1.5))]
            {
                if ui
                    .selectable_label(std::mem::discriminant(&length) == std::mem::discriminant(&self.length), name)
                    .clicked()
                {
                    self.length = length;
                }
            }
        });
        match &mut self.length {
            Length::Magazine => {}
            Length::Shots(shots) => {
                drop(row(ui, "", |ui| ui.add(egui::Slider::new(shots, 1..=MAX_SHOTS).logarithmic(true))))
            }
            Length::Seconds(seconds) => {
                drop(row(ui, "", |ui| ui.add(widgets::slider(seconds, 0.1..=10.0, " s").max_decimals(1))))
            }
        }
        setup::hold(ui, &mut self.conditions);
        row(ui, "Projection", |ui| widgets::options(ui, &mut self.projection, &Projection::ALL, Projection::id));
    }
}
