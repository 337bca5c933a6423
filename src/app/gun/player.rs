//! The player's gun: a [`Firearm`] like any game's, kept in step with the set-up.

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::TryRng;

use super::{FiringLine, Shown, journal::Journal, wall::TargetWall};
use crate::{
    analysis::Setup,
    app::{
        library::{Handles, Library},
        state::{DirectedSetup, Director, EditedSetup, GunRequest, Launch, Notices, Player, Settings, UserSetup},
    },
    plugin::{AttachmentAsset, Firearm, GunInput, GunState, PredictedPattern, SprayClips, WeaponAsset},
    sim::Input,
    weapon::{
        Build,
        units::{Distance, Seconds},
    },
};

/// The last kick is left on screen this long before the reload begins.
const RELOAD_DELAY_S: f64 = 0.25;
const GLIDE: Seconds = Seconds(0.9);
/// A seed that the range picks is short enough to read off the screen and type again.
const SEED_LIMIT: u64 = 100_000;

/// The set-up that the player's gun has been given.
#[derive(Component, Deref)]
pub(super) struct GunSetup(Setup);

/// Makes guns from the library's assets.
#[derive(SystemParam)]
pub(super) struct GunAssets<'w> {
    handles: Res<'w, Handles>,
    weapons: ResMut<'w, Assets<WeaponAsset>>,
    attachments: ResMut<'w, Assets<AttachmentAsset>>,
}

impl GunAssets<'_> {
    fn firearm(&mut self, build: &Build) -> Firearm {
        self.handles.firearm(build, &mut self.weapons, &mut self.attachments)
    }

    fn player(&mut self, setup: &Setup, seed: u64) -> impl Bundle + use<> {
        // The plugin would start the gun without a wall, so it gets a state that stands in the lane.
        let gun = (self.firearm(&setup.build), GunState::new(setup.gun(seed)), PredictedPattern::new(setup.overlay));
        let records = (TargetWall::default(), SprayClips::default());
        (Player, GunSetup(setup.clone()), FiringLine(setup.distance_m), gun, records)
    }
}

pub(super) fn start(mut commands: Commands, mut assets: GunAssets, setup: Res<UserSetup>, launch: Res<Launch>) {
    let linked_seed = launch.link.as_ref().and_then(|link| link.as_ref().ok()?.seed);
    let random_seed = || rand::rngs::SysRng.try_next_u64().unwrap_or(1) % SEED_LIMIT;
    commands.spawn((assets.player(&setup, launch.seed.or(linked_seed).unwrap_or_else(random_seed)), Shown));
}

pub(super) fn reseed(
    mut commands: Commands,
    mut requests: MessageReader<GunRequest>,
    player: Single<(Entity, &GunState), With<Player>>,
    mut assets: GunAssets,
    setup: Res<EditedSetup>,
    journal: Res<Journal>,
    mut notices: ResMut<Notices>,
) {
    let (entity, state) = *player;
    let seeds = requests.read().filter_map(|request| match request {
        GunRequest::Reseed(seed) => Some(*seed),
        _ => None,
    });
    let Some(seed) = seeds.last().filter(|seed| *seed != state.gun.seed() || state.gun.sprays() > 0) else { return };
    if journal.is_writing() {
        notices.tell("The range keeps its own seed while it writes a log, a trace or a recording.");
    } else {
        commands.entity(entity).despawn();
        commands.spawn(assets.player(&setup, seed));
    }
}

/// A director never finds the trigger held.
pub(super) fn let_go(mut input: Single<&mut GunInput, With<Player>>) {
    input.send(Input::Trigger(false));
}

pub(super) fn reload_when_empty(
    player: Single<(&GunState, &mut GunInput), With<Player>>,
    settings: Res<Settings>,
    director: Res<State<Director>>,
    // The time of the shot that emptied the last magazine to be seen to.
    mut handled_s: Local<Option<f64>>,
) {
    let (state, mut input) = player.into_inner();
    let gun = &state.gun;
    let is_spent = gun.ammo() == 0 && !gun.is_trigger_held() && gun.now_s() >= gun.last_shot_s() + RELOAD_DELAY_S;
    if !is_spent || *handled_s == Some(gun.last_shot_s()) {
        return;
    }
    *handled_s = Some(gun.last_shot_s());
    let reload = (settings.auto_reload || *director == Director::Lesson).then_some(Input::Reload);
    let glide = (settings.glide_back && !gun.recovers()).then_some(Input::GlideBack(GLIDE));
    // Ahead of the user's own inputs, so that a clear in the same frame has the last word.
    input.send_first(reload.into_iter().chain(glide));
}

type Parts<'a> = (&'a mut GunSetup, &'a mut Firearm, &'a mut GunInput, &'a mut PredictedPattern, &'a mut FiringLine);

/// Every difference reaches the gun as an input, which is why a replay equals its log.
pub(super) fn apply_setup(
    player: Single<Parts, With<Player>>,
    edited: Res<EditedSetup>,
    directed: Res<DirectedSetup>,
    library: Res<Library>,
    mut assets: GunAssets,
) {
    let (mut applied, mut firearm, mut input, mut pattern, mut firing_line) = player.into_inner();
    let (old, new) = (&applied.0, directed.0.as_ref().unwrap_or(&edited));
    // A saved file changes its asset. A director's set-up does not follow files, and must then leave that asset.
    if old.build != new.build || library.is_changed() {
        *firearm = assets.firearm(&new.build);
    }
    if old == new {
        return;
    }
    if old.overlay != new.overlay {
        pattern.set_mode(new.overlay);
    }
    if old.distance_m != new.distance_m {
        firing_line.0 = new.distance_m;
    }
    let (was, is) = (old.conditions, new.conditions);
    let changes = [
        (old.distance_m != new.distance_m).then_some(Input::Distance(Distance(new.distance_m))),
        (was.stance != is.stance).then_some(Input::Stance(is.stance)),
        (was.aimed != is.aimed).then_some(Input::Aimed(is.aimed)),
        (was.moving != is.moving).then_some(Input::Moving(is.moving)),
        (was.no_armour != is.no_armour).then_some(Input::NoArmour(is.no_armour)),
        (was.layers != is.layers).then_some(Input::Layers(is.layers)),
    ];
    input.send_first(changes.into_iter().flatten());
    applied.0 = new.clone();
}

/// Walking changes the distance from the gun's side.
pub(super) fn follow_feet(
    player: Single<(&GunState, &mut GunSetup), With<Player>>,
    directed: Res<DirectedSetup>,
    mut setup: ResMut<UserSetup>,
) {
    let (state, mut applied) = player.into_inner();
    let distance_m = state.gun.eye().distance_m;
    if applied.distance_m != distance_m && directed.0.is_none() {
        applied.0.distance_m = distance_m;
        setup.distance_m = distance_m;
    }
}
