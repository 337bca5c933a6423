//! Runs a drill: sets its distance, gives the gun each rep in turn, and keeps the result.

use bevy::prelude::*;

use super::{RepFired, Training};
use crate::{
    analysis::{
        Setup,
        drill::{
            Drill, REST_S, Tally, WHOLE_SPRAY,
            progress::{Calendar, Outcome, Progress},
            routine,
        },
        history::{self, Attempt},
    },
    app::{
        gun::pace::Pace,
        library::Library,
        state::{
            Controls, Dialog, DirectedSetup, Director, DrillRequest, EditedSetup, GunRequest, Modes, Navigate, Notices,
            Panels, Player, Settings, Tab,
        },
    },
    platform,
    plugin::{GunInput, GunState},
    report::words::trimmed,
    weapon::{Build, Loadout},
};

#[derive(Resource, Default)]
pub(crate) struct Drilling(pub Option<Run>);

pub(crate) struct Run {
    /// One drill, or all of a routine.
    pub drills: Vec<Drill>,
    pub index: usize,
    pub tally: Tally,
    pub phase: Phase,
    /// For a rep that someone has sent: their score, and the seed of its figures.
    pub to_beat: Option<(f64, u64)>,
    build: Build,
    was_slowed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    /// The next rep begins at this time on the gun's clock.
    Resting(f64),
    /// The rep was asked for at this time.
    Firing(f64),
    /// With the result before this one.
    Over(Option<f64>),
    /// The gun and the set-up are about to be given back.
    Left,
}

const AT_ONCE: Phase = Phase::Resting(f64::MIN);

impl Run {
    fn new(drills: Vec<Drill>, build: Build) -> Self {
        Self { drills, index: 0, tally: default(), phase: AT_ONCE, to_beat: None, build, was_slowed: false }
    }

    pub fn drill(&self) -> &Drill {
        &self.drills[self.index]
    }

    fn start_again(&mut self) {
        (self.tally, self.phase, self.was_slowed) = (default(), AT_ONCE, false);
    }
}

impl Training {
    pub fn progress(&self, drill: &Drill, build: &Build) -> Progress {
        let calendar = Calendar { unix_time_s: platform::unix_time_s(), utc_offset_s: platform::utc_offset_s() };
        Progress::of(&self.history, &drill.id, &history::key(build), calendar)
    }

    pub fn routine(&self, drills: &[Drill], loadout: &Loadout) -> Vec<Drill> {
        let progress: Vec<Progress> = drills.iter().map(|drill| self.progress(drill, &loadout.build)).collect();
        routine::today(drills.iter().zip(&progress), loadout)
    }

    /// `None` unless what was sent is a rep.
    fn run_to_beat(&self, build: &Build) -> Option<Run> {
        let (score, recording) = self.to_beat.as_ref()?;
        let to_beat = Some((*score, recording.header.start.rep.as_ref()?.seed));
        Some(Run { to_beat, ..Run::new(vec![Drill::of_recording(recording)?], build.clone()) })
    }
}

pub(super) fn handle(
    mut requests: MessageReader<DrillRequest>,
    mut drilling: ResMut<Drilling>,
    mut panels: ResMut<Panels>,
    mut controls: ResMut<Controls>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    mut navigate: MessageWriter<Navigate>,
    mut gun: MessageWriter<GunRequest>,
    setup: Res<EditedSetup>,
    training: Res<Training>,
    library: Res<Library>,
) {
    for request in requests.read() {
        navigate.write_batch([Navigate::TakeOver, Navigate::Tab(Tab::Train)]);
        let (build, loadout) = (setup.build.clone(), Loadout::from(setup.build.clone()));
        let mut run = match request {
            DrillRequest::Start(drill) => Some(Run::new(vec![(**drill).clone()], build)),
            DrillRequest::Routine => Some(Run::new(training.routine(&library.drills, &loadout), build)),
            DrillRequest::Beat => training.run_to_beat(&build),
            DrillRequest::Again => drilling.0.take(),
            DrillRequest::Next => drilling.0.take().map(|run| Run { index: (run.index + 1) % run.drills.len(), ..run }),
            DrillRequest::ShowAll => None,
        };
        run.take_if(|run| run.drills.is_empty());
        if let Some(reason) = run.as_ref().and_then(|run| run.drill().refusal(&loadout)) {
            notices.warn(reason);
            run = None;
        }
        *panels = Panels { shows_drills: run.is_none(), ..default() };
        // A drill takes the mouse as a click on the view does.
        controls.aiming = run.is_some() && controls.stick.is_none() && !controls.has_buttons_in_view();
        match (run, &mut drilling.0) {
            (Some(mut run), running) => {
                run.start_again();
                *running = Some(run);
                gun.write(GunRequest::Speed(1.0));
                settings.plays.get_or_insert_default();
            }
            (None, Some(running)) => running.phase = Phase::Left,
            (None, None) => {}
        }
    }
}

/// Train opens on the cards, and they go once the user aims or fires.
pub(super) fn offer_cards(
    mut panels: ResMut<Panels>,
    modes: Modes,
    controls: Res<Controls>,
    drilling: Res<Drilling>,
    state: Single<&GunState, With<Player>>,
) {
    let is_wanted =
        panels.shows_drills || ((modes.screen.is_changed() || modes.tab.is_changed()) && drilling.0.is_none());
    let is_busy = controls.aiming || state.is_trigger_held() || *modes.director != Director::Player;
    let shows_drills = is_wanted && modes.shows(Tab::Train) && !is_busy;
    if panels.shows_drills != shows_drills {
        panels.shows_drills = shows_drills;
    }
}

pub(super) fn direct(
    mut drilling: ResMut<Drilling>,
    mut directed: ResMut<DirectedSetup>,
    mut panels: ResMut<Panels>,
    mut notices: ResMut<Notices>,
    player: Single<(&GunState, &mut GunInput), With<Player>>,
    setup: Res<EditedSetup>,
    modes: Modes,
    pace: Res<Pace>,
) {
    let (Some(run), (state, mut input)) = (&mut drilling.0, player.into_inner()) else { return };
    let is_over = matches!(run.phase, Phase::Over(_));
    let is_dismissed = is_over && !panels.dialogs.has(&Dialog::DrillVerdict) && state.gun.rep().is_some();
    let is_elsewhere = !modes.shows(Tab::Train) || *modes.director != Director::Player;
    if setup.build != run.build && !is_over && !is_elsewhere {
        notices.tell("The drill is off, since the weapon has changed.");
    }
    if setup.build != run.build || is_elsewhere || is_dismissed || run.phase == Phase::Left {
        drilling.0 = None;
        panels.shows_drills |= is_dismissed;
        // A lesson has already put its own set-up on the gun.
        if *modes.director != Director::Lesson {
            directed.0 = None;
            input.restart();
        }
        return;
    }
    directed.0 = Some(Setup { distance_m: run.drill().distance_m.0, ..setup.0.clone() });
    run.was_slowed |= state.is_firing() && (pace.speed < 1.0 || pace.paused);
    let now_s = state.gun.now_s();
    if matches!(run.phase, Phase::Resting(until_s) if now_s >= until_s) {
        let own_seed = state.seed().rotate_left(32) ^ state.gun.sprays();
        input.begin_rep(run.drill().reps[run.tally.0.len()].clone(), run.to_beat.map_or(own_seed, |(_, seed)| seed));
        run.phase = Phase::Firing(now_s);
    }
}

/// The last result of this drill with this loadout. Whole spray may have one from before they were in the history.
fn last_result(result: &Attempt, build: &Build, training: &Training, settings: &Settings) -> Option<f64> {
    let key = history::key(build);
    let in_history = training.history.with(&key).rfind(|attempt| attempt.drill == result.drill);
    let distance = if result.by_hits { format!(", {} m", trimmed(result.distance_m.0, 0)) } else { String::new() };
    let older = settings.drills.get(&format!("{key}, {}{distance}", result.stance.id()));
    let older = older.filter(|_| result.drill.as_deref() == Some(WHOLE_SPRAY));
    in_history.map(|last| last.score.0).or(older.map(|(Outcome::Control(last) | Outcome::HitPct(last))| last.0))
}

pub(super) fn count(
    mut fired: MessageReader<RepFired>,
    mut drilling: ResMut<Drilling>,
    mut training: ResMut<Training>,
    mut panels: ResMut<Panels>,
    mut notices: ResMut<Notices>,
    mut requests: MessageWriter<DrillRequest>,
    state: Single<&GunState, With<Player>>,
    settings: Res<Settings>,
    library: Res<Library>,
) {
    let (fired, Some(run)) = (fired.read().last(), &mut drilling.0) else { return };
    // The key that clears the wall has taken the rep off the gun.
    if state.gun.rep().is_none() {
        requests.write(DrillRequest::Again);
        return;
    }
    let Some(fired) = fired.filter(|fired| matches!(run.phase, Phase::Firing(since_s) if fired.began_s >= since_s))
    else {
        return;
    };
    run.tally.0.push((fired.score.clone(), fired.verdict.clone()));
    if run.tally.0.len() < run.drill().reps.len() {
        run.phase = Phase::Resting(state.gun.now_s() + REST_S);
        return;
    }
    let result = Attempt::of_drill(&run.drill().id, &run.tally, platform::unix_time_s());
    run.phase = Phase::Over(result.as_ref().and_then(|result| last_result(result, &run.build, &training, &settings)));
    panels.dialogs.open(Dialog::DrillVerdict);
    if run.was_slowed {
        notices.tell("This result stays out of the history, since it was fired in slow motion.");
    } else if let Some(result) = result.filter(|_| run.to_beat.is_none()) {
        training.record(result, &run.build, &library, &mut notices);
    }
}
