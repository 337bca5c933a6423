//! The demo: up to four views side by side, under one trigger, one hand and the same luck.
//!
//! It fires them at full speed and then slowly, and ends on their poster. A click gives the user the hand.

mod choice;
mod clip;
mod panel;
mod poster;
mod run;
mod tiles;

pub(super) use {choice::DemoChoice, run::Run, tiles::CAPTION_SHARE};

use bevy::prelude::*;

use self::clip::Filming;
use crate::{
    analysis::{Setup, demo::Lineup},
    app::{
        frame::{InTurn, RangeSystems},
        gun::{FiringLine, Heard, InDemo, wall::TargetWall},
        library::{Library, marked},
        scene::{
            side_by_side,
            view::{Placement, View},
        },
        state::{
            Controls, DemoHand, Dialog, Director, EditedSetup, Navigate, OpenLink, Panels, Player, Settings,
            ShowSideBySide, ViewArea, form,
        },
    },
    link::Content,
    plugin::{GunInput, GunState, PredictedPattern},
    report::poster::Poster,
    weapon::Catalogue,
};

/// Marks on the wall have their usual size in a view of this many pixels' height, and grow with it.
const USUAL_VIEW_HEIGHT: f32 = 400.0;
const LEAST_INK_SHARE: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Demo>().init_resource::<DemoChoice>().init_resource::<Filming>();
    app.add_message::<DemoRequest>().add_message::<poster::PosterRequest>().add_message::<clip::ClipRequest>();
    app.add_plugins((form::plugin::<DemoChoice>, panel::plugin));
    app.add_systems(OnEnter(Director::Demo), clear_the_screen).add_systems(OnExit(Director::Demo), end);
    let direct = (end.run_if(resource_changed::<DemoChoice>), begin, direct, clip::direct, play, place_views);
    app.add_in_turn(Update, RangeSystems::Requests, (take_lineups, poster::handle))
        .add_in_turn(Update, RangeSystems::Direct, direct.chain().run_if(in_state(Director::Demo)))
        .add_in_turn(Update, RangeSystems::React, clip::listen);
}

#[derive(Message, Clone, Copy)]
enum DemoRequest {
    /// The view that is to be heard.
    Hear(usize),
    /// Leaves the whole take on the walls.
    SkipToEnd,
}

#[derive(Resource, Default)]
pub(crate) struct Demo {
    pub run: Option<Run>,
}

/// On a view's camera, its column of the poster.
#[derive(Component)]
struct OfColumn(usize);

fn take_lineups(
    mut links: MessageReader<OpenLink>,
    mut requests: MessageReader<ShowSideBySide>,
    mut choice: ResMut<DemoChoice>,
    mut navigate: MessageWriter<Navigate>,
) {
    for OpenLink(link) in links.read() {
        if let Content::Demo(_, lineup) = &link.content {
            choice.0 = Some(lineup.clone());
        }
    }
    for ShowSideBySide(setups) in requests.read() {
        choice.0 = Some(Lineup::Loadouts(setups.clone()));
        navigate.write(Navigate::StartDemo);
    }
}

/// An edited weapon must not pass for the published one.
fn poster_of(own: &Setup, choice: &DemoChoice, catalogue: &Catalogue, seed: u64, hand_error: f64) -> Poster {
    let mark = |setup: &Setup| Setup { build: marked(&setup.build, catalogue), ..setup.clone() };
    let lineup = match choice.0.clone().unwrap_or_else(|| Lineup::suited_to(&own.build)) {
        Lineup::Loadouts(setups) => Lineup::Loadouts(setups.iter().map(mark).collect()),
        Lineup::Weapons(_) => choice.lineup(&own.build, catalogue),
        other => other,
    };
    Poster::new(&mark(own), &lineup, catalogue, seed, hand_error)
}

fn clear_the_screen(mut panels: ResMut<Panels>, mut controls: ResMut<Controls>) {
    *panels = default();
    controls.aiming = false;
}

fn begin(
    mut commands: Commands,
    mut demo: ResMut<Demo>,
    player: Single<&GunState, With<Player>>,
    own: Res<EditedSetup>,
    choice: Res<DemoChoice>,
    library: Res<Library>,
    settings: Res<Settings>,
) {
    if demo.run.is_some() {
        return;
    }
    let poster = poster_of(&own, &choice, &library.catalogue, player.seed(), settings.hand_error.0);
    let (frame, mut guns) = (run::common_frame(&poster), Vec::new());
    for (index, column) in poster.columns.iter().enumerate() {
        let gun = commands.spawn((InDemo, run::fresh_gun(column, poster.seed))).id();
        commands.spawn((OfColumn(index), side_by_side::view(gun, frame)));
        guns.push(gun);
    }
    demo.run = Some(Run::new(poster, guns));
}

fn end(
    mut commands: Commands,
    mut demo: ResMut<Demo>,
    mut filming: ResMut<Filming>,
    parts: Query<Entity, Or<(With<InDemo>, With<OfColumn>)>>,
) {
    demo.run = None;
    filming.stop(&mut commands);
    parts.iter().for_each(|part| commands.entity(part).despawn());
}

fn direct(
    mut demo: ResMut<Demo>,
    mut hand: MessageReader<DemoHand>,
    mut requests: MessageReader<DemoRequest>,
    mut panels: ResMut<Panels>,
    time: Res<Time>,
) {
    let Some(run) = &mut demo.run else { return };
    // It waits behind a dialog.
    let frame_s = if panels.dialogs.top().is_some() { 0.0 } else { time.delta_secs_f64() };
    if run.advance(frame_s) {
        panels.dialogs.open(Dialog::Poster);
    }
    let is_free = |hand: &DemoHand| panels.dialogs.top().is_none() || matches!(hand, DemoHand::Trigger(false));
    run.follow_hand(&hand.read().copied().filter(is_free).collect::<Vec<_>>(), frame_s);
    for request in requests.read() {
        match *request {
            DemoRequest::Hear(view) => run.heard = Some(view),
            DemoRequest::SkipToEnd => run.skip_to_end(),
        }
    }
}

type Parts<'a> = (&'a mut GunState, &'a mut PredictedPattern, &'a mut TargetWall, &'a mut FiringLine);

/// Brings every gun up to the demo's clock.
fn play(mut commands: Commands, mut demo: ResMut<Demo>, mut guns: Query<(&mut GunInput, Parts)>, panels: Res<Panels>) {
    let Some(run) = &mut demo.run else { return };
    let (frames, starts_again) = run.catch_up();
    for (index, (&gun, frame)) in run.guns.iter().zip(frames).enumerate() {
        let Ok((mut input, (mut state, mut pattern, mut wall, mut firing_line))) = guns.get_mut(gun) else { continue };
        if starts_again {
            (*state, *pattern, *wall, *firing_line) = run::fresh_gun(&run.poster.columns[index], run.poster.seed);
        }
        input.play(vec![frame]);
        // Shots that are skipped over, or fired for a clip, are behind a dialog.
        if index == run.heard() && panels.dialogs.top().is_none() {
            commands.entity(gun).insert(Heard { speed: run.speed() });
        } else {
            commands.entity(gun).remove::<Heard>();
        }
    }
}

/// Gives each view its tile: of the window, or of the clip that is being made.
fn place_views(
    mut views: Query<(&OfColumn, &mut Placement, &mut View)>,
    filming: Res<Filming>,
    area: Res<ViewArea>,
    window: Single<&Window>,
) {
    let (off_screen, whole) = match filming.film() {
        Some(film) => (Some(film.output), tiles::clip_areas(film.size.as_vec2())[1]),
        None => (None, area.in_pixels(&window).as_rect()),
    };
    let tiles = tiles::tiles(whole, views.count());
    for (OfColumn(index), mut placement, mut view) in &mut views {
        let Rect { min, max } = tiles[*index].view;
        let pixels = URect { min: min.round().as_uvec2(), max: max.round().as_uvec2() };
        *placement = Placement { is_shown: true, pixels, off_screen };
        view.ink_scale = ((max - min).y / USUAL_VIEW_HEIGHT).max(LEAST_INK_SHARE);
    }
}
