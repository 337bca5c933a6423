//! The hands-free demo: standing, crouched, prone and with attachments, side by side and with the same luck.

use bevy::prelude::*;

use super::{Range, Setup, board::Board};
use crate::{
    app::RangeSystems,
    report::words::degrees,
    sim::{Eye, Gun, Input, Point, STANDING_EYE_M, eye_height_m},
    store::OptionalNumber,
    weapon::{AttachmentFile, Build, Catalogue, FireMode, Loadout, Stance},
};

/// From one spray to the next, as a share of the distance. The shooter steps aside rather than turning, since a turn
/// would stretch the outer patterns.
const SPACING: f64 = 0.19;
const PAUSE_S: f64 = 0.7;
/// A long magazine is cut short, to keep an audience's attention.
const MAX_SHOTS: u32 = 45;

#[derive(Clone, Copy)]
enum Stage {
    Begin,
    /// Waits until this time.
    Settle(f64),
    Fire,
    Rest(f64),
}

struct Run {
    own: Setup,
    rounds: [(Build, Stance, &'static str); 4],
    round: usize,
    stage: Stage,
    rng: u64,
    shots: u32,
}

#[derive(Resource, Default)]
pub(in crate::app) struct Demo {
    run: Option<Run>,
    /// The set-up that the last demo gave back.
    given_back: Option<Setup>,
}

pub(in crate::app) fn plugin(app: &mut App) {
    app.init_resource::<Demo>().add_systems(Update, direct.in_set(RangeSystems::Direct));
}

impl Demo {
    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Whether its sprays have the wall to themselves: while it runs, and after it until a shot or a change of set-up.
    pub fn fills_wall(&self, setup: &Setup, board: &Board) -> bool {
        let is_last = board.sprays.back().is_some_and(|spray| spray.caption.is_some());
        self.is_running() || (is_last && self.given_back.as_ref() == Some(setup))
    }

    /// The user's own set-up, while the demo has the range.
    pub fn own_setup(&mut self) -> Option<&mut Setup> {
        self.run.as_mut().map(|run| &mut run.own)
    }

    /// With nothing fitted, the last round takes the attachment that most lessens the climb.
    pub fn start(&mut self, setup: &Setup, range: &mut Range, catalogue: &Catalogue) {
        let bare = Build { stacking: setup.build.stacking, ..Build::new(setup.build.weapon.clone()) };
        let mut fitted = setup.build.clone();
        if fitted == bare {
            let effect = |attachment: &AttachmentFile| attachment.vertical_pct.number_or(0.0);
            let best = catalogue.fitting(&bare.weapon).min_by(|a, b| effect(&a.file).total_cmp(&effect(&b.file)));
            fitted.attachments.extend(best.cloned());
        }
        let shots = MAX_SHOTS.min(bare.weapon.file.magazine.0).min(Loadout::from(fitted.clone()).magazine);
        let [standing, crouched, prone] = Stance::ALL.map(|stance| (bare.clone(), stance, stance.label()));
        let rounds = [standing, crouched, prone, (fitted, Stance::Stand, "attachments")];
        range.resume();
        range.send(Input::Clear);
        self.run = Some(Run {
            own: setup.clone(),
            rounds,
            round: 0,
            stage: Stage::Begin,
            rng: range.live.gun.sprays() + 1,
            shots,
        });
    }

    pub fn stop(&mut self, setup: &mut Setup, range: &mut Range) {
        let Some(run) = self.run.take() else { return };
        *setup = self.given_back.insert(run.own).clone();
        range.planned.clear();
        range.send(Input::Trigger(false));
        range.send(Input::Ready(0.0, setup.gun(0).pose(0.0).aim));
    }
}

fn direct(mut demo: ResMut<Demo>, mut setup: ResMut<Setup>, mut range: ResMut<Range>, mut board: ResMut<Board>) {
    let Some(run) = &mut demo.run else { return };
    let Some((build, stance, name)) = run.rounds.get(run.round).cloned() else {
        return demo.stop(&mut setup, &mut range);
    };
    let now_s = range.live.gun.now_s();
    match run.stage {
        Stage::Begin => {
            (setup.build, setup.conditions.stance) = (build, stance);
            let x_m = (run.round as f64 - 1.5) * SPACING * setup.distance_m;
            let eye =
                Eye { facing: Point::new(x_m, eye_height_m(stance) - STANDING_EYE_M), distance_m: setup.distance_m };
            range.send(Input::Ready(x_m, eye.toward(Point::new(x_m, 0.0))));
            range.send(Input::DrawsOf(run.rng));
            run.stage = Stage::Settle(now_s + PAUSE_S);
        }
        Stage::Settle(until_s) if now_s >= until_s => {
            range.planned = trigger_work(&range.live.gun, run.shots);
            run.stage = Stage::Fire;
        }
        Stage::Fire if range.planned.is_empty() && !range.live.gun.is_firing() => {
            run.stage = Stage::Rest(now_s + PAUSE_S)
        }
        Stage::Rest(until_s) if now_s >= until_s => {
            if let Some(spray) = board.sprays.back_mut() {
                spray.caption = Some(format!("{name}\n{}", degrees(spray.climb_deg)));
            }
            (run.round, run.stage) = (run.round + 1, Stage::Begin);
        }
        Stage::Settle(_) | Stage::Fire | Stage::Rest(_) => {}
    }
}

/// The presses and releases that fire `shots` at the full rate. Each has its exact time, so slow frames change nothing.
fn trigger_work(gun: &Gun, shots: u32) -> Vec<(f64, Input)> {
    let interval_s = gun.loadout().interval_s;
    let first_s = gun.now_s().max(gun.last_shot_s() + interval_s);
    let just_after = |shot: u32| first_s + (f64::from(shot) - 0.999) * interval_s;
    let per_click = match gun.fire_mode() {
        FireMode::Auto => shots,
        FireMode::Burst(burst) => burst.0,
        FireMode::Single => 1,
    };
    let clicks = (per_click..shots).step_by(per_click as usize).map(just_after);
    let clicks = clicks.flat_map(|time_s| [false, true].map(|down| (time_s, Input::Trigger(down))));
    [(first_s, Input::Trigger(true))]
        .into_iter()
        .chain(clicks)
        .chain([(just_after(shots), Input::Trigger(false))])
        .collect()
}
