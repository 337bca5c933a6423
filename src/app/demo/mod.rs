//! The hands-free demo: it fires the columns of a poster side by side, with the same random draws, and ends on it.

mod choice;
pub(super) mod panel;
mod poster;

pub(super) use choice::DemoChoice;

use bevy::prelude::*;

use self::poster::ShownPoster;
use crate::{
    analysis::{
        Setup,
        demo::{LUCK_OF_SPRAY, Subject},
    },
    app::{
        frame::{InTurn, RangeSystems},
        gun::wall::{Caption, TargetWall},
        library::Library,
        state::{Dialog, DirectedSetup, Director, EditedSetup, Navigate, OpenLink, Panels, Player, UserSetup, form},
    },
    link::Content,
    plugin::{GunInput, GunPose, GunState},
    report::poster::Poster,
    sim::{Eye, Point},
};

/// From one spray to the next, as a share of the distance. The shooter steps aside rather than turning, since a turn
/// would stretch the outer patterns.
const SPACING: f64 = 0.19;
/// The same where the distance grows from spray to spray. These begin at the bullseye and go right.
const SPACING_OF_DISTANCES: f64 = 0.11;
const PAUSE_S: f64 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Demo>().init_resource::<DemoChoice>().init_resource::<ShownPoster>();
    app.add_message::<poster::PosterRequest>().add_plugins((form::plugin::<DemoChoice>, panel::plugin));
    app.add_systems(OnExit(Director::Demo), give_back)
        .add_in_turn(Update, RangeSystems::Requests, (take_link, poster::handle))
        .add_in_turn(Update, RangeSystems::Direct, direct.run_if(in_state(Director::Demo)))
        .add_in_turn(Update, RangeSystems::React, (claim_wall, poster::update));
}

#[derive(Clone, Copy)]
enum Progress {
    TakePlace,
    Settle { until_s: f64 },
    Fire,
    Rest { until_s: f64 },
}

/// One demo. It has its own copy of every set-up, so nothing that the user does meanwhile can change it.
pub(crate) struct Run {
    pub poster: Poster,
    /// The column that is being fired.
    pub round: usize,
    progress: Progress,
}

impl Run {
    /// Whether this column's spray is over, so that its figure can be told.
    pub fn has_fired(&self, round: usize) -> bool {
        round < self.round || (round == self.round && matches!(self.progress, Progress::Rest { .. }))
    }

    /// Steps to this round's place in the row, and aims straight at the wall there.
    fn take_place(&self, setup: &Setup, input: &mut GunInput) {
        let middle = (self.poster.columns.len() - 1) as f64 / 2.0;
        let share = match self.poster.subject {
            Subject::Distances => self.round as f64 * SPACING_OF_DISTANCES,
            _ => (self.round as f64 - middle) * SPACING,
        };
        let x_m = share * setup.distance_m;
        let in_the_middle = setup.gun(0).eye();
        let eye = Eye { facing: Point::new(x_m, in_the_middle.facing.y_m), ..in_the_middle };
        input.restart_at(x_m, eye.toward(Point::new(x_m, 0.0)));
    }
}

#[derive(Resource, Default)]
pub(crate) struct Demo {
    pub run: Option<Run>,
    /// The user's set-up when the last demo ended.
    ended_with: Option<Setup>,
}

fn take_link(mut links: MessageReader<OpenLink>, mut choice: ResMut<DemoChoice>) {
    for OpenLink(link) in links.read() {
        if let Content::Demo(_, lineup) = &link.content {
            choice.0 = Some(lineup.clone());
        }
    }
}

fn claim_wall(demo: Res<Demo>, setup: Res<UserSetup>, mut wall: Single<&mut TargetWall, With<Player>>) {
    let has_last_spray = wall.sprays.back().is_some_and(|spray| spray.caption.is_some());
    wall.shows_demo = demo.run.is_some() || (has_last_spray && demo.ended_with.as_ref() == Some(&setup));
}

fn direct(
    mut demo: ResMut<Demo>,
    player: Single<(&GunState, &GunPose, &mut GunInput, &mut TargetWall), With<Player>>,
    mut directed: ResMut<DirectedSetup>,
    own: Res<EditedSetup>,
    choice: Res<DemoChoice>,
    library: Res<Library>,
    mut panels: ResMut<Panels>,
    mut navigate: MessageWriter<Navigate>,
) {
    let (state, pose, mut input, mut wall) = player.into_inner();
    let now_s = pose.time_s;
    let run = demo.run.get_or_insert_with(|| {
        input.restart();
        panels.dialogs.close_all();
        panels.drawer = None;
        let poster = poster::to_show(&own, &choice, &library.catalogue, state.seed());
        Run { poster, round: 0, progress: Progress::TakePlace }
    });
    let Some(column) = run.poster.columns.get(run.round) else {
        navigate.write(Navigate::TakeOver);
        return;
    };
    match run.progress {
        Progress::TakePlace => {
            directed.0 = Some(column.setup.clone());
            run.take_place(&column.setup, &mut input);
            input.use_draws_of(LUCK_OF_SPRAY);
            run.progress = Progress::Settle { until_s: now_s + PAUSE_S };
        }
        Progress::Settle { until_s } if now_s >= until_s => {
            wall.caption =
                Some(Caption { name: column.name.clone(), figure: column.value.clone(), colour: column.colour });
            input.fire(run.poster.shots);
            run.progress = Progress::Fire;
        }
        Progress::Fire if !state.is_firing() => run.progress = Progress::Rest { until_s: now_s + PAUSE_S },
        Progress::Rest { until_s } if now_s >= until_s => {
            run.round += 1;
            run.progress = Progress::TakePlace;
        }
        Progress::Settle { .. } | Progress::Fire | Progress::Rest { .. } => {}
    }
}

/// A demo that has run to its end leaves its poster open.
fn give_back(
    mut demo: ResMut<Demo>,
    player: Single<(&mut GunInput, &mut TargetWall), With<Player>>,
    mut directed: ResMut<DirectedSetup>,
    setup: Res<UserSetup>,
    mut panels: ResMut<Panels>,
    mut shown: ResMut<ShownPoster>,
) {
    if let Some(run) = demo.run.take().filter(|run| run.round == run.poster.columns.len()) {
        shown.show(run.poster);
        panels.dialogs.open(Dialog::Poster);
    }
    demo.ended_with = Some(setup.clone());
    directed.0 = None;
    let (mut input, mut wall) = player.into_inner();
    wall.caption = None;
    input.set_trigger(false);
    input.restart_at(0.0, setup.gun(0).eye().bullseye());
}
