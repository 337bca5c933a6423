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
    plugin::{AttachmentAsset, Firearm, GunInput, GunPose, GunState, PredictedPattern, SprayClips, WeaponAsset},
    sim::Conditions,
    weapon::Build,
};

/// The last kick is left on screen this long before the reload begins.
const RELOAD_DELAY_S: f64 = 0.25;
const GLIDE_S: f64 = 0.9;
/// A seed that the range picks is short enough to read off the screen and type again.
const SEED_LIMIT: u64 = 100_000;

/// The build that the player's [`Firearm`] was made from.
#[derive(Component)]
pub(super) struct GunBuild(Build);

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
        let (firearm, mut input) = (self.firearm(&setup.build).with_seed(seed), GunInput::default());
        hold_as(setup.conditions, &mut input);
        let state = GunState::new(&firearm, &self.weapons, &self.attachments).expect("its assets have just been added");
        let gun = (firearm, state.facing_wall(setup.distance_m, &input), input, PredictedPattern::new(setup.overlay));
        let records = (TargetWall::default(), SprayClips::default());
        (Player, GunBuild(setup.build.clone()), FiringLine(setup.distance_m), gun, records)
    }
}

fn hold_as(conditions: Conditions, input: &mut GunInput) {
    input.set_stance(conditions.stance);
    input.set_aimed(conditions.aimed);
    input.set_moving(conditions.moving);
    input.switch_off(conditions.layers.off());
    input.note_armour(!conditions.no_armour);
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
    let Some(seed) = seeds.last().filter(|seed| *seed != state.seed() || state.last_shot_s() >= 0.0) else { return };
    if journal.is_writing() {
        notices.tell("The range keeps its own seed while it writes a log, a trace or a recording.");
    } else {
        commands.entity(entity).despawn();
        commands.spawn(assets.player(&setup, seed));
    }
}

/// A director never finds the trigger held.
pub(super) fn let_go(mut input: Single<&mut GunInput, With<Player>>) {
    input.set_trigger(false);
}

pub(super) fn reload_when_empty(
    player: Single<(&GunState, &GunPose, &mut GunInput), With<Player>>,
    settings: Res<Settings>,
    director: Res<State<Director>>,
    // When the last round was fired, of the last empty magazine that this has reloaded.
    mut handled_s: Local<Option<f64>>,
) {
    let (state, pose, mut input) = player.into_inner();
    let is_spent = pose.ammo == 0 && pose.magazine > 0 && !state.is_trigger_held() && state.gun.rep().is_none();
    if !is_spent || pose.time_s < state.last_shot_s() + RELOAD_DELAY_S || *handled_s == Some(state.last_shot_s()) {
        return;
    }
    *handled_s = Some(state.last_shot_s());
    // Ahead of the user's own inputs, so that a clear in the same frame has the last word.
    input.ahead(|input| {
        if settings.auto_reload || *director == Director::Lesson {
            input.reload();
        }
        if settings.glide_back && !state.recovers() {
            input.glide_back(GLIDE_S);
        }
    });
}

/// Every difference reaches the gun as an input, which is why a replay equals its log.
pub(super) fn apply_setup(
    player: Single<
        (&GunState, &mut GunBuild, &mut Firearm, &mut GunInput, &mut PredictedPattern, &mut FiringLine),
        With<Player>,
    >,
    edited: Res<EditedSetup>,
    directed: Res<DirectedSetup>,
    library: Res<Library>,
    mut assets: GunAssets,
) {
    let (state, mut made_from, mut firearm, mut input, mut pattern, mut firing_line) = player.into_inner();
    let setup = directed.0.as_ref().unwrap_or(&edited);
    // A saved file changes its asset. A director's set-up does not follow files, and must then leave that asset.
    if made_from.0 != setup.build || library.is_changed() {
        *firearm = assets.firearm(&setup.build);
        made_from.0 = setup.build.clone();
    }
    if pattern.prediction.mode != setup.overlay {
        pattern.set_mode(setup.overlay);
    }
    input.ahead(|input| {
        if state.eye_m().z != setup.distance_m {
            firing_line.0 = setup.distance_m;
            input.set_distance(setup.distance_m);
        }
        hold_as(setup.conditions, input);
    });
}

/// The set-up owns the distance, and [`apply_setup`] keeps the gun there. So a walk has to change the set-up.
pub(super) fn follow_feet(
    state: Single<&GunState, With<Player>>,
    directed: Res<DirectedSetup>,
    mut setup: ResMut<UserSetup>,
) {
    if directed.0.is_none() && setup.distance_m != state.eye_m().z {
        setup.distance_m = state.eye_m().z;
    }
}
