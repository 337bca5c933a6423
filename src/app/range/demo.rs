//! The hands-free demo: standing, crouched, prone and with attachments, side by side and with the same random draws.

use bevy::prelude::*;

use super::wall::TargetWall;
use crate::{
    analysis::Setup,
    app::{
        library::Library,
        state::{DirectedSetup, EditedSetup, Navigate, Player, UserSetup},
    },
    plugin::{GunInput, GunState},
    report::words::degrees,
    sim::{Conditions, Eye, Gun, Input, Point},
    store::OptionalNumber,
    weapon::{AttachmentFile, Build, Catalogue, FireMode, Loadout, Stance},
};

/// From one spray to the next, as a share of the distance. The shooter steps aside rather than turning, since a turn
/// would stretch the outer patterns.
const SPACING: f64 = 0.19;
const PAUSE_S: f64 = 0.7;
/// A long magazine is cut short, to keep an audience's attention.
const MAX_SHOTS: u32 = 45;
/// The trigger is worked this share of an interval after a shot.
const JUST_AFTER: f64 = 0.001;

#[derive(Clone, Copy)]
enum Progress {
    TakePlace,
    Settle { until_s: f64 },
    Fire,
    Rest { until_s: f64 },
}

/// One demo. It has its own copy of every set-up, so nothing that the user does meanwhile can change it.
struct Run {
    /// Each spray's set-up and name.
    rounds: Vec<(Setup, &'static str)>,
    round: usize,
    progress: Progress,
    /// Every round takes the random draws of the spray with this number.
    draws_of: u64,
    shots: u32,
}

impl Run {
    /// With nothing fitted, the last round takes the attachment that most lessens the climb.
    fn new(setup: &Setup, catalogue: &Catalogue, draws_of: u64) -> Self {
        let bare = Build { stacking: setup.build.stacking, ..Build::new(setup.build.weapon.clone()) };
        let mut fitted = setup.build.clone();
        if fitted == bare {
            let effect = |attachment: &AttachmentFile| attachment.vertical_pct.number_or(0.0);
            let best = catalogue.fitting(&bare.weapon).min_by(|a, b| effect(&a.file).total_cmp(&effect(&b.file)));
            fitted.attachments.extend(best.cloned());
        }
        let shots = MAX_SHOTS.min(bare.weapon.file.magazine.0).min(Loadout::from(fitted.clone()).magazine);
        let with = |build, stance| Setup { build, conditions: Conditions { stance, ..setup.conditions }, ..*setup };
        let stances = Stance::ALL.into_iter().filter(|&stance| bare.weapon.file.allows(stance));
        let mut rounds: Vec<_> = stances.map(|stance| (with(bare.clone(), stance), stance.label())).collect();
        if fitted != bare {
            rounds.push((with(fitted, Stance::Stand), "attachments"));
        }
        Self { rounds, round: 0, progress: Progress::TakePlace, draws_of, shots }
    }

    /// Steps to this round's place in the row, and aims straight at the wall there.
    fn take_place(&self, setup: &Setup) -> Input {
        let middle = (self.rounds.len() - 1) as f64 / 2.0;
        let x_m = (self.round as f64 - middle) * SPACING * setup.distance_m;
        let in_the_middle = setup.gun(0).eye();
        let eye = Eye { facing: Point::new(x_m, in_the_middle.facing.y_m), ..in_the_middle };
        Input::Ready(x_m, eye.toward(Point::new(x_m, 0.0)))
    }
}

#[derive(Resource, Default)]
pub(crate) struct Demo {
    run: Option<Run>,
    /// The user's set-up when the last demo ended.
    ended_with: Option<Setup>,
}

impl Demo {
    /// Whether its sprays have the wall to themselves: while it runs, and after it until a shot or a change of set-up.
    pub fn fills_wall(&self, setup: &UserSetup, wall: &TargetWall) -> bool {
        let has_last_spray = wall.sprays.back().is_some_and(|spray| spray.caption.is_some());
        self.run.is_some() || (has_last_spray && self.ended_with.as_ref() == Some(setup))
    }
}

pub(super) fn direct(
    mut demo: ResMut<Demo>,
    player: Single<(&GunState, &mut GunInput, &mut TargetWall), With<Player>>,
    mut directed: ResMut<DirectedSetup>,
    own: Res<EditedSetup>,
    library: Res<Library>,
    mut navigate: MessageWriter<Navigate>,
) {
    let (state, mut input, mut wall) = player.into_inner();
    let (gun, now_s) = (&state.gun, state.gun.now_s());
    let run = demo.run.get_or_insert_with(|| {
        input.send(Input::Clear);
        Run::new(&own, &library.catalogue, gun.sprays() + 1)
    });
    let Some((setup, name)) = run.rounds.get(run.round) else {
        navigate.write(Navigate::TakeOver);
        return;
    };
    match run.progress {
        Progress::TakePlace => {
            directed.0 = Some(setup.clone());
            input.send(run.take_place(setup));
            input.send(Input::DrawsOf(run.draws_of));
            run.progress = Progress::Settle { until_s: now_s + PAUSE_S };
        }
        Progress::Settle { until_s } if now_s >= until_s => {
            input.schedule(trigger_work(gun, run.shots));
            run.progress = Progress::Fire;
        }
        Progress::Fire if !input.has_scheduled() && !gun.is_firing() => {
            run.progress = Progress::Rest { until_s: now_s + PAUSE_S }
        }
        Progress::Rest { until_s } if now_s >= until_s => {
            if let Some(spray) = wall.sprays.back_mut() {
                spray.caption = Some(format!("{name}\n{}", degrees(spray.climb_deg)));
            }
            run.round += 1;
            run.progress = Progress::TakePlace;
        }
        Progress::Settle { .. } | Progress::Fire | Progress::Rest { .. } => {}
    }
}

pub(super) fn give_back(
    mut demo: ResMut<Demo>,
    mut input: Single<&mut GunInput, With<Player>>,
    mut directed: ResMut<DirectedSetup>,
    setup: Res<UserSetup>,
) {
    *demo = Demo { run: None, ended_with: Some(setup.clone()) };
    directed.0 = None;
    input.schedule(Vec::new());
    input.send(Input::Trigger(false));
    input.send(Input::Ready(0.0, setup.gun(0).eye().bullseye()));
}

/// The presses and releases that fire `shots` at the full rate. Each has its exact time, so slow frames change nothing.
fn trigger_work(gun: &Gun, shots: u32) -> Vec<(f64, Input)> {
    let interval_s = gun.loadout().interval_s;
    let first_s = gun.next_shot_s();
    let just_after = |shot: u32| first_s + gun.cadence().time_s(u64::from(shot - 1)) + JUST_AFTER * interval_s;
    let per_click = match gun.fire_mode() {
        FireMode::Auto => shots,
        FireMode::Burst(burst) => burst.0,
        FireMode::Single => 1,
    };
    let mut work = vec![(first_s, Input::Trigger(true))];
    for shot in (per_click..shots).step_by(per_click as usize) {
        work.push((just_after(shot), Input::Trigger(false)));
        work.push((just_after(shot), Input::Trigger(true)));
    }
    work.push((just_after(shots), Input::Trigger(false)));
    work
}
