//! Train's panels, and its part of the drawer: speed, replays and "what if".

mod cards;
mod guide;
mod results;
mod verdict;

use bevy::{
    ecs::system::SystemParam,
    prelude::{App, IntoScheduleConfigs, *},
};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{RichText, Ui},
};

use self::{guide::GuideStrength, results::Figures};
use super::{
    KeptSpray, TrainRequest, Training,
    review::{Judged, Review, Reviewed},
};
use crate::{
    app::{
        frame::InTurn,
        gun::pace::Pace,
        library::Library,
        state::{Action, Dialog, GunRequest, Navigate, Settings, Tab, is_first_person, shows},
        widgets::{self, Choice, PanelSystems, note, row, section, setup_controls::SetupControls, theme::tone},
    },
    platform::Exports,
    recording,
    store::text::slug,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GuideStrength>();
    app.add_in_turn(
        EguiPrimaryContextPass,
        PanelSystems::Sides,
        (cards::show, results::show).chain().run_if(shows(Tab::Train)),
    );
    app.add_in_turn(
        EguiPrimaryContextPass,
        PanelSystems::Dialogs,
        verdict::show.run_if(widgets::is_open(Dialog::DrillVerdict)),
    );
    app.add_in_turn(
        EguiPrimaryContextPass,
        PanelSystems::Marks,
        guide::show.run_if(shows(Tab::Train)).run_if(is_first_person),
    );
}

/// Train's part of the drawer.
#[derive(SystemParam)]
pub(crate) struct TrainSection<'w> {
    strength: ResMut<'w, GuideStrength>,
    training: Res<'w, Training>,
    reviewed: Res<'w, Reviewed>,
    pace: Res<'w, Pace>,
    library: Res<'w, Library>,
    exports: Res<'w, Exports>,
    requests: MessageWriter<'w, TrainRequest>,
    navigate: MessageWriter<'w, Navigate>,
    gun: MessageWriter<'w, GunRequest>,
}

impl TrainSection<'_> {
    pub fn show(&mut self, ui: &mut Ui, settings: &Settings) {
        section(ui, "Train");
        row(ui, "Guide", |ui| widgets::percent(ui, &mut self.strength.0, 0.0..=100.0));
        let mut speed = self.pace.speed;
        if row(ui, "Speed", |ui| widgets::percent(ui, &mut speed, 25.0..=100.0)) {
            self.gun.write(GunRequest::Speed(speed));
        }
        let key = settings.key_label(Action::Clear).map(|key| format!(" ({key})")).unwrap_or_default();
        if ui.button(format!("New attempt{key}")).clicked() {
            self.navigate.write(Navigate::TakeOver);
            self.gun.write(GunRequest::Clear);
        }
        let (training, reviewed) = (Res::clone(&self.training), Res::clone(&self.reviewed));
        let Some((spray, review)) = training.selected().zip(reviewed.0.as_ref()) else {
            note(ui, "Fire a spray to replay it, and to try it under another set-up.");
            return;
        };
        self.replay(ui, &training, spray, review);
        ui.push_id("what if", |ui| self.what_if(ui, review));
    }

    fn watch_button(&mut self, ui: &mut Ui, label: &str, judged: &Judged) {
        if ui.button(label).clicked() {
            self.navigate.write(Navigate::Replay(judged.label.clone(), Box::new(judged.recording.clone())));
        }
    }

    fn replay(&mut self, ui: &mut Ui, training: &Training, spray: &KeptSpray, review: &Review) {
        section(ui, "Replay");
        let choice = |spray: &KeptSpray| Choice {
            value: TrainRequest::Select(spray.id),
            title: spray.title.clone(),
            detail: String::new(),
            about: spray.title.clone(),
        };
        let choices = || training.kept.iter().rev().map(choice).collect();
        self.requests.write_batch(row(ui, "Spray", |ui| widgets::picker(ui, &spray.title, choices)));
        ui.horizontal(|ui| {
            self.watch_button(ui, "▶ Watch", &review.as_fired);
            if ui.button("Save recording").clicked() {
                let recording = spray.recording.clone();
                let name = slug(&recording.header.start.loadout.build.id());
                self.exports.save(name, recording::EXTENSION, move || Ok(recording.to_text().into()));
            }
        });
    }

    fn what_if(&mut self, ui: &mut Ui, review: &Review) {
        section(ui, "What if");
        ui.push_id("result", |ui| self.what_if_result(ui, review));
        note(ui, "The same hand and the same luck, with:");
        let mut controls = SetupControls::of(&review.imagined);
        controls.weapon(ui, &self.library.catalogue);
        controls.stance(ui);
        controls.distance(ui);
        ui.push_id("shots", |ui| review.why_fewer_shots().map(|reason| note(ui, reason)));
        controls.attachments(ui, &self.library.catalogue);
        self.requests.write_batch(controls.changes.into_iter().map(TrainRequest::WhatIf));
    }

    /// It takes the same room before the first change, so that no control moves from under a drag.
    fn what_if_result(&mut self, ui: &mut Ui, review: &Review) {
        let mut rows = ["hits", "group", "score"].map(|name| vec![RichText::new(name)]);
        for (judged, verdict, colour) in results::verdicts(review) {
            let Figures { hits, group, score } = Figures::of(judged, verdict);
            for (row, figure) in rows.iter_mut().zip([hits, group, score]) {
                row.push(RichText::new(figure).color(tone(ui, colour)));
            }
        }
        widgets::table(ui, "what if", &["", "as fired", "what if"], rows);
        ui.add_enabled_ui(review.what_if.is_some(), |ui| {
            self.watch_button(ui, "▶ Watch the what-if", review.what_if.as_ref().unwrap_or(&review.as_fired));
        });
    }
}
