//! Train: keeps each of the player's own sprays for replay, runs drills, and adds what is fired in Train to the history.

pub(super) mod drill;
pub(super) mod panel;
pub(super) mod review;

use std::collections::{HashMap, VecDeque};

use bevy::prelude::*;

use crate::{
    analysis::{
        drill::RepScore,
        hand::{FEWEST_FITTED_SPRAYS, HandFit},
        history::{Attempt, History},
        label,
        score::Verdict,
    },
    app::{
        frame::{InTurn, Opening, RangeSystems},
        gun::pace::Pace,
        library::Library,
        state::{
            AppState, Challenge, ChangedElsewhere, Director, FilesRestored, FitHand, Launch, Modes, Notices, Player,
            Settings, SetupChange, Tab,
        },
    },
    platform,
    plugin::{GunEvent, SprayClips},
    recording::Recording,
    report::words::fixed,
    store::Bounded,
    weapon::{Build, units::Fraction},
};

/// Older sprays are forgotten, unless `--record` has them.
const KEPT_SPRAYS: usize = 50;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<drill::Drilling>().init_resource::<review::Reviewed>().add_plugins(panel::plugin);
    app.add_message::<TrainRequest>().add_message::<RepFired>();
    app.register_required_components::<Player, Attempts>();
    app.add_in_turn(OnEnter(AppState::Running), Opening, start);
    let react = (collect, drill::count, review::update.run_if(in_state(Tab::Train)));
    app.add_in_turn(Update, RangeSystems::Library, reload)
        .add_in_turn(Update, RangeSystems::Requests, (handle, fit_hand.run_if(on_message::<FitHand>), drill::handle))
        .add_in_turn(Update, RangeSystems::Direct, (drill::direct, drill::offer_cards))
        .add_in_turn(Update, RangeSystems::React, react);
}

#[derive(Message, Clone)]
pub(crate) enum TrainRequest {
    /// Reviews the kept spray with this id.
    Select(u64),
    WhatIf(SetupChange),
}

pub(crate) struct KeptSpray {
    /// Unique among all kept sprays.
    pub id: u64,
    pub title: String,
    pub recording: Recording,
}

/// A rep of a drill has ended.
#[derive(Message)]
pub(super) struct RepFired {
    pub began_s: f64,
    pub score: RepScore,
    pub verdict: Verdict,
}

/// What the view says of the player's last spray.
pub(crate) struct LastScore {
    pub spray: u64,
    pub control: Option<f64>,
    pub remark: &'static str,
}

#[derive(Resource)]
pub(crate) struct Training {
    pub last_score: Option<LastScore>,
    pub kept: VecDeque<KeptSpray>,
    pub history: History,
    /// A spray or a rep that someone has sent, with its score.
    pub to_beat: Option<(f64, Recording)>,
    selected: u64,
}

impl Training {
    fn keep(&mut self, title: String, recording: Recording) {
        self.selected = self.kept.back().map_or(1, |last| last.id + 1);
        if self.kept.len() == KEPT_SPRAYS {
            self.kept.pop_front();
        }
        self.kept.push_back(KeptSpray { id: self.selected, title, recording });
    }

    fn record(&mut self, attempt: Attempt, build: &Build, library: &Library, notices: &mut Notices) {
        if library.catalogue.holds(build) {
            notices.check(self.history.add(attempt));
        } else {
            notices.tell("This score stays out of the history, since the loadout is not as its files say.");
        }
    }

    pub fn selected(&self) -> Option<&KeptSpray> {
        self.kept.iter().find(|spray| spray.id == self.selected)
    }
}

/// The sprays that the player has fired and whose clips are still open, by their numbers. A director's are never in it.
///
/// Each has the lowest speed at which it ran, or `None` if any shot of it was fired outside the task.
#[derive(Component, Default)]
pub(super) struct Attempts(HashMap<u64, Option<f64>>);

fn load_history(launch: &Launch, notices: &mut Notices) -> History {
    let (history, problem) = History::load(&launch.user_folder.history());
    if let Some(problem) = problem {
        notices.warn(problem);
    }
    history
}

fn start(mut commands: Commands, launch: Res<Launch>, mut notices: ResMut<Notices>) {
    let history = load_history(&launch, &mut notices);
    commands.insert_resource(Training { last_score: None, kept: VecDeque::new(), history, to_beat: None, selected: 0 });
}

fn reload(
    mut restored: MessageReader<FilesRestored>,
    mut changes: MessageReader<ChangedElsewhere>,
    mut training: ResMut<Training>,
    launch: Res<Launch>,
    mut notices: ResMut<Notices>,
) {
    if restored.read().count() + changes.read().filter(|change| change.0 == launch.user_folder.history()).count() > 0 {
        training.history = load_history(&launch, &mut notices);
    }
}

fn handle(
    mut requests: MessageReader<TrainRequest>,
    mut challenges: MessageReader<Challenge>,
    mut training: ResMut<Training>,
) {
    for request in requests.read() {
        if let TrainRequest::Select(id) = request {
            training.selected = *id;
        }
    }
    for Challenge(title, recording) in challenges.read() {
        let score = Verdict::of(recording).and_then(|verdict| RepScore::or_control(recording, &verdict));
        training.to_beat = score.map(|score| (score.score, (**recording).clone()));
        training.keep(title.clone(), (**recording).clone());
    }
}

fn fit_hand(training: Res<Training>, mut settings: ResMut<Settings>, mut notices: ResMut<Notices>) {
    let Some(HandFit { hand_error, sprays, mean_score }) = HandFit::of(training.history.attempts.iter()) else {
        return notices.warn(format!("First fire {FEWEST_FITTED_SPRAYS} long sprays in Train, at full speed."));
    };
    let pct = (100.0 * hand_error).round();
    settings.hand_error = Fraction::clamped(pct / 100.0);
    let score = fixed(mean_score, 0);
    notices.tell(format!("Your last {sprays} sprays score {score} on average, as a hand that errs by {pct} % does."));
}

fn collect(
    mut events: MessageReader<GunEvent>,
    player: Single<(&mut SprayClips, &mut Attempts)>,
    modes: Modes,
    pace: Res<Pace>,
    library: Res<Library>,
    mut training: ResMut<Training>,
    mut judged: MessageWriter<RepFired>,
    mut notices: ResMut<Notices>,
) {
    let (mut clips, mut attempts) = player.into_inner();
    let is_task = modes.shows(Tab::Train) && !pace.paused;
    for shot in events.read().filter(|_| *modes.director == Director::Player).filter_map(GunEvent::shot) {
        let lowest = attempts.0.entry(shot.spray).or_insert(Some(1.0));
        *lowest = lowest.filter(|_| is_task).map(|speed| speed.min(pace.speed));
    }
    for clip in clips.take_finished() {
        let start = &clip.header.start;
        let number = start.restore().sprays() + 1;
        let Some(speed) = attempts.0.remove(&number) else { continue };
        let Some(verdict) = Verdict::of(&clip) else { continue };
        if let Some((live, score)) = start.rep.as_ref().zip(RepScore::of(&clip, &verdict)) {
            // The sprays of a rep are all in its one clip.
            attempts.0.retain(|spray, _| verdict.shots.iter().all(|shot| shot.spray != *spray));
            judged.write(RepFired { began_s: live.began_s, score, verdict });
        } else {
            let (control, remark) = (verdict.control.map(|control| control.score), verdict.hits_against_control());
            training.last_score = Some(LastScore { spray: number, control, remark });
            if let Some(attempt) = speed.and_then(|speed| Attempt::new(&verdict, speed, platform::unix_time_s())) {
                training.record(attempt, &start.loadout.build, &library, &mut notices);
            }
        }
        let title = format!("{number}: {}", label(&start.loadout.build, start.conditions));
        training.keep(title, clip);
    }
}
