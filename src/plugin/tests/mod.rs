//! The plugin as a game uses it. The AKM kicks 0.8° a shot at 600 rpm, and recovers.

mod control;
mod saving;

use std::time::Duration;

use bevy::{
    asset::{
        LoadState,
        io::{
            AssetSourceBuilder,
            memory::{Dir, MemoryAssetReader},
        },
    },
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
    time::TimeUpdateStrategy,
};
use proptest::prelude::*;

use super::*;
use crate::{
    api,
    sim::Angles,
    weapon::{Stance, testing::*},
};

/// Kicks straight up by 1°, and has neither spread nor recovery.
const PLAIN: &str = r#"(name: "Plain", rpm: 600, magazine: 5, reload_s: 1, recoil: (kick: Ranged(up_deg: 1)))"#;

#[derive(Resource, Default)]
struct Heard(Vec<GunEvent>);

struct Game {
    app: App,
    files: Dir,
}

impl Game {
    fn new(plugin: RecoilPlugin) -> Self {
        let (mut app, files) = (App::new(), Dir::default());
        let root = files.clone();
        app.register_asset_source(
            "game",
            AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() })),
        );
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), plugin)).init_resource::<Heard>();
        app.add_systems(PostUpdate, |mut events: MessageReader<GunEvent>, mut heard: ResMut<Heard>| {
            heard.0.extend(events.read().cloned());
        });
        app.edit_schedule(Update, |schedule| {
            schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        });
        let mut game = Self { app, files };
        game.frame(0.0);
        game
    }

    fn with_gun(text: &str) -> (Self, Entity) {
        let mut game = Self::new(RecoilPlugin::default());
        let weapon = game.add(WeaponAsset::from_ron("test", text).unwrap());
        let gun = game.spawn(Firearm::new(weapon).with_seed(7));
        (game, gun)
    }

    fn add<A: Asset>(&mut self, asset: A) -> Handle<A> {
        self.app.world_mut().resource_mut::<Assets<A>>().add(asset)
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    fn assets(&self) -> AssetServer {
        self.app.world().resource::<AssetServer>().clone()
    }

    /// Runs frames that take no time, until the asset has loaded or failed.
    fn wait_for<A: Asset>(&mut self, handle: &Handle<A>) -> LoadState {
        for _ in 0..30_000 {
            self.frame(0.0);
            match self.assets().load_state(handle) {
                LoadState::NotLoaded | LoadState::Loading => std::thread::sleep(Duration::from_millis(1)),
                state => return state,
            }
        }
        panic!("{:?} never loads", handle.path());
    }

    fn input(&mut self, gun: Entity) -> &mut GunInput {
        self.app.world_mut().get_mut::<GunInput>(gun).unwrap().into_inner()
    }

    fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app.world().get::<T>(entity).unwrap()
    }

    fn frame(&mut self, seconds: f64) -> &mut Self {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds))).update();
        self
    }

    fn run(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / 0.05).round() as u32 {
            self.frame(0.05);
        }
        self
    }

    /// Holds the trigger from now on, for this long.
    fn fire(&mut self, gun: Entity, seconds: f64) -> Vec<FiredShot> {
        self.app.world_mut().resource_mut::<Heard>().0.clear();
        self.input(gun).set_trigger(true);
        self.frame(0.0).run(seconds).input(gun).set_trigger(false);
        self.frame(0.0).shots(gun)
    }

    fn shots(&self, gun: Entity) -> Vec<FiredShot> {
        let events = self.app.world().resource::<Heard>().0.iter().filter(|event| event.gun == gun);
        events
            .filter_map(|event| if let GunEventKind::Shot(shot) = &event.kind { Some(shot.clone()) } else { None })
            .collect()
    }
}

fn ray(shot: &FiredShot) -> Ray3d {
    shot.rays().next().unwrap()
}

fn pitch_deg(direction: Dir3) -> f64 {
    f64::from(direction.y).asin().to_degrees()
}

#[test]
fn a_spray_whose_count_falls_ends_when_the_count_is_spent() {
    let (mut game, gun) = Game::with_gun(&PLAIN.replace("kick:", "count_tenfold_s: 0.5, kick:"));
    let has_ended = |game: &Game| {
        game.app.world().resource::<Heard>().0.iter().any(|event| matches!(event.kind, GunEventKind::SprayEnded))
    };
    // A count of 1 starts to fall after 0.1 + 1/64 s, and is a tenth 0.5 s later.
    assert_eq!(game.fire(gun, 0.05).len(), 1);
    assert!(!has_ended(game.run(0.55)));
    assert!(has_ended(game.run(0.05)));
}

#[test]
fn a_click_within_one_frame_fires_in_that_frame() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    game.frame(0.02).input(gun).set_trigger(true);
    game.input(gun).set_trigger(false);
    assert_eq!(game.frame(0.02).shots(gun).len(), 1);
    assert_eq!((game.run(1.0).shots(gun).len(), game.get::<GunPose>(gun).ammo), (1, 4));
}

#[test]
fn events_come_in_order_even_within_one_long_frame() {
    let (mut game, gun) = Game::with_gun(&PLAIN.replace("600", "6000"));
    game.input(gun).set_trigger(true);
    game.frame(0.0).input(gun).reload();
    game.input(gun).set_trigger(false);
    game.input(gun).set_trigger(true);
    let name = |event: &GunEvent| match &event.kind {
        GunEventKind::Shot(shot) => shot.number().to_string(),
        kind => format!("{kind:?}"),
    };
    let heard = &game.frame(0.2).app.world().resource::<Heard>().0;
    assert_eq!(
        heard.iter().map(name).collect::<Vec<_>>(),
        ["1", "2", "3", "4", "5", "SprayEnded", "Reload", "DryFire"]
    );
    assert!(heard.is_sorted_by_key(|event| event.time_s));
    assert_near!(heard[4].time_s, 0.04);
}

#[test]
fn a_spray_ends_once_when_the_count_would_start_again() {
    let (mut game, gun) = Game::with_gun(&PLAIN.replace("up_deg: 1)", "up_deg: 1), reset_s: 0.5"));
    game.fire(gun, 0.1);
    let ends_s = |game: &Game| {
        let ends = game
            .app
            .world()
            .resource::<Heard>()
            .0
            .iter()
            .filter(|event| matches!(event.kind, GunEventKind::SprayEnded));
        ends.map(|event| event.time_s).collect::<Vec<_>>()
    };
    assert!(ends_s(game.run(0.45)).is_empty());
    let [end_s] = ends_s(game.run(2.0))[..] else { panic!("not one end") };
    assert_near!(end_s, 0.6);
}

#[test]
fn rays_start_at_the_gun_and_turn_with_it_and_its_parent() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    // Facing +x, with the eye 1.5 m above the feet.
    let body = game.spawn(Transform::from_xyz(10.0, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y));
    game.app.world_mut().entity_mut(gun).insert((ChildOf(body), Transform::from_xyz(0.0, 1.5, 0.0)));
    game.input(gun).turn(Angles::new(90.0, 0.0));
    let third = ray(&game.frame(0.02).fire(gun, 0.2)[2]);
    assert!(third.origin.abs_diff_eq(Vec3::new(10.0, 1.5, 0.0), 1e-5));
    // A right turn from +x faces +z, and two kicks lift it by 2°.
    assert!(third.direction.abs_diff_eq(Vec3::new(0.0, 0.034_899, 0.999_391), 1e-5), "{third:?}");
}

#[test]
fn a_shotgun_gives_a_ray_for_each_pellet_within_its_cloud() {
    let pellets = "pellets: (count: 8, radius_cm_at_15m: 60), recoil:";
    let (mut game, gun) = Game::with_gun(&PLAIN.replace("recoil:", pellets));
    game.input(gun).point(Angles::new(180.0, 0.0));
    let rays: Vec<Ray3d> = game.fire(gun, 0.0)[0].rays().collect();
    let radii_m: Vec<f32> = rays.iter().map(|ray| (ray.direction.xy() * 15.0 / ray.direction.z).length()).collect();
    assert!(rays.len() == 8 && rays.iter().all(|ray| ray.direction.z > 0.99));
    // One pellet is within a quarter of the radius, and the ring is from 0.55 of it outward.
    assert!(
        radii_m[0] <= 0.1501 && radii_m[1..].iter().all(|radius_m| (0.329..0.601).contains(radius_m)),
        "{radii_m:?}"
    );
}

#[test]
fn a_shot_gives_its_damage_and_its_drop_at_a_distance() {
    let more = "damage: (near: 30, far: 20, falloff_start_m: 10, falloff_end_m: 50, head: 2), bullet: (speed_m_s: 500), recoil:";
    let (mut game, gun) = Game::with_gun(&PLAIN.replace("recoil:", more));
    let shot = &game.fire(gun, 0.0)[0];
    assert_eq!([5.0, 30.0, 80.0].map(|distance_m| shot.damage_at(distance_m)), [30.0, 25.0, 20.0]);
    assert_eq!(shot.head_damage_at(30.0), 50.0);
    // ½ · 9.81 · (100 / 500)²
    assert_near!(f64::from(shot.drop_at(100.0)), 0.1962, 1e-4);
}

#[test]
fn guns_of_one_weapon_have_their_own_state_and_their_own_draws() {
    let mut game = Game::new(RecoilPlugin::default());
    let akm = game.assets().load(WeaponAsset::built_in("akm"));
    let grip = game.assets().load(AttachmentAsset::built_in("vertical-grip"));
    let guns =
        [Firearm::new(akm.clone()), Firearm::new(akm.clone()), Firearm::new(akm.clone()).with_attachment(grip.clone())];
    let [first, second, gripped] = guns.map(|gun| game.spawn((gun, PredictedPattern::exact())));
    assert!(game.wait_for(&akm).is_loaded() && game.wait_for(&grip).is_loaded());
    game.input(gripped).set_stance(Stance::Prone);
    game.input(gripped).set_trigger(true);
    game.frame(0.0).run(2.9);
    assert_eq!([first, second, gripped].map(|gun| game.get::<GunPose>(gun).ammo), [30, 30, 0]);

    let last = |gun| game.get::<PredictedPattern>(gun).rays(&GlobalTransform::IDENTITY).last().unwrap().direction;
    assert_near!(pitch_deg(last(first)), 23.2, 1e-4);
    assert_near!(pitch_deg(last(gripped)), 23.2 * 0.7 * 0.75, 1e-4);
    assert_ne!(last(first).x, last(second).x);
}

#[test]
fn the_pattern_follows_the_aim_until_a_shot_pins_it_and_the_shots_then_meet_it() {
    let (mut game, gun) = Game::with_gun(&PLAIN.replace("up_deg: 1", "up_deg: 1, side_max_deg: 2"));
    game.app.world_mut().entity_mut(gun).insert(PredictedPattern::exact());
    let predicted =
        |game: &Game| game.get::<PredictedPattern>(gun).rays(&GlobalTransform::IDENTITY).collect::<Vec<_>>();
    game.input(gun).turn(Angles::new(0.0, 10.0));
    let before = predicted(game.frame(0.02));
    assert_near!(pitch_deg(before[4].direction), 14.0, 1e-4);

    let shots = game.fire(gun, 0.4);
    assert!(
        shots.len() == 5
            && shots.iter().zip(&before).all(|(shot, mark)| ray(shot).direction.abs_diff_eq(*mark.direction, 1e-6))
    );
    game.input(gun).point(Angles::ZERO);
    assert_eq!(predicted(game.run(2.0)), before);
    game.app.world_mut().get_mut::<PredictedPattern>(gun).unwrap().unpin();
    // The hand is level again, and five kicks are still on it.
    assert_near!(pitch_deg(predicted(game.frame(0.0))[0].direction), 5.0, 1e-4);
}

#[test]
fn a_changed_asset_or_handle_reaches_the_gun_and_a_second_attachment_in_a_slot_is_left_off() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    let kick_deg = |game: &mut Game| {
        game.input(gun).reload();
        let shots = game.run(2.0).fire(gun, 0.1);
        pitch_deg(ray(&shots[1]).direction) - pitch_deg(ray(&shots[0]).direction)
    };
    assert_near!(kick_deg(&mut game), 1.0, 1e-4);

    let (weapon, stronger) = (game.get::<Firearm>(gun).weapon.clone(), PLAIN.replace("up_deg: 1", "up_deg: 2"));
    game.app
        .world_mut()
        .resource_mut::<Assets<WeaponAsset>>()
        .insert(&weapon, WeaponAsset::from_ron("test", &stronger).unwrap())
        .unwrap();
    assert_near!(kick_deg(&mut game), 2.0, 1e-4);

    let grip = |id| AttachmentAsset::from_ron(id, r#"(name: "Grip", slot: "grip", vertical_pct: -25)"#).unwrap();
    let grips = vec![game.add(grip("first")), game.add(grip("second"))];
    game.app.world_mut().get_mut::<Firearm>(gun).unwrap().attachments = grips;
    assert_near!(kick_deg(&mut game), 1.5, 1e-4);
}

#[test]
fn files_load_by_their_extension_and_reload_and_a_broken_one_leaves_the_last_good_in_hand() {
    let mut game = Game::new(RecoilPlugin::default());
    let fits = r#"(name: "Drum", slot: "magazine", fits: ["plain"], magazine: 50)"#;
    game.files.insert_asset_text("plain.weapon.ron".as_ref(), &format!("\u{feff}{PLAIN}"));
    game.files.insert_asset_text("drum.attachment.ron".as_ref(), fits);
    let (weapon, drum) =
        (game.assets().load("game://plain.weapon.ron"), game.assets().load("game://drum.attachment.ron"));
    let gun = game.spawn(Firearm::new(weapon.clone()).with_attachment(drum.clone()));
    assert!(game.wait_for(&weapon).is_loaded() && game.wait_for(&drum).is_loaded());
    assert_eq!(game.frame(0.0).get::<GunPose>(gun).magazine, 50);

    game.files.insert_asset_text("drum.attachment.ron".as_ref(), &fits.replace("50", "75"));
    game.assets().reload("game://drum.attachment.ron");
    assert!((0..30_000).any(|_| {
        std::thread::sleep(Duration::from_millis(1));
        game.frame(0.0).get::<GunPose>(gun).magazine == 75
    }));

    game.files.insert_asset_text("broken.weapon.ron".as_ref(), &PLAIN.replace("600", "0"));
    let broken = game.assets().load("game://broken.weapon.ron");
    game.app.world_mut().get_mut::<Firearm>(gun).unwrap().weapon = broken.clone();
    let LoadState::Failed(error) = game.wait_for(&broken) else { panic!("it loads") };
    assert!(error.to_string().contains("broken.weapon.ron:1:") && error.to_string().contains("rpm"), "{error}");
    assert_eq!(game.fire(gun, 0.1).len(), 2);
}

#[test]
fn a_games_other_ron_files_are_left_alone_unless_asked_for_as_a_weapon() {
    let mut game = Game::new(RecoilPlugin::default());
    let has_loader =
        |extension| bevy::tasks::block_on(game.assets().get_asset_loader_with_extension(extension)).is_ok();
    assert_eq!(["weapon.ron", "attachment.ron", "ron", "level.ron"].map(has_loader), [true, true, false, false]);
    game.files.insert_asset_text("plain.ron".as_ref(), PLAIN);
    assert!(game.wait_for(&game.assets().load::<WeaponAsset>("game://plain.ron")).is_loaded());
}

#[test]
fn clicks_before_the_weapon_has_loaded_are_dropped_and_a_gun_without_its_firearm_is_silent() {
    let mut game = Game::new(RecoilPlugin::default());
    let weapon = game.app.world().resource::<Assets<WeaponAsset>>().reserve_handle();
    let gun = game.spawn(Firearm::new(weapon.clone()));
    game.fire(gun, 0.1);
    game.app
        .world_mut()
        .resource_mut::<Assets<WeaponAsset>>()
        .insert(&weapon, WeaponAsset::from_ron("test", PLAIN).unwrap())
        .unwrap();
    assert_eq!((game.run(0.5).shots(gun).len(), game.get::<GunPose>(gun).ammo), (0, 5));

    game.app.world_mut().entity_mut(gun).remove::<Firearm>();
    assert_eq!(game.fire(gun, 0.2).len(), 0);
    game.app.world_mut().entity_mut(gun).insert(Firearm::new(weapon));
    assert_eq!(game.fire(gun, 0.2).len(), 3);
}

#[test]
fn a_camera_shows_the_whole_view_or_only_the_recoil_on_top_of_its_parent() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    game.app.world_mut().entity_mut(gun).insert(Transform::from_xyz(0.0, 1.5, 0.0).looking_to(Vec3::X, Vec3::Y));
    let steady = |mut camera: RecoilCamera| {
        camera.shake = 0.0;
        camera.sway = 0.0;
        camera
    };
    let whole = game.spawn(steady(RecoilCamera::new(gun)));
    let offset = game.spawn((steady(RecoilCamera::offset(gun)), ChildOf(gun), Transform::from_xyz(0.0, 0.0, 2.0)));
    game.fire(gun, 0.2);
    let (whole, offset) = (*game.run(0.5).get::<Transform>(whole), *game.get::<Transform>(offset));
    // Three kicks of 1°.
    assert!(whole.forward().abs_diff_eq(Vec3::new(0.998_630, 0.052_336, 0.0), 1e-5), "{whole:?}");
    assert!(offset.forward().abs_diff_eq(Vec3::new(0.0, 0.052_336, -0.998_630), 1e-5), "{offset:?}");
    assert_eq!((whole.translation, offset.translation), (Vec3::Y * 1.5, Vec3::Z * 2.0));
}

#[test]
fn in_fixed_update_a_gun_runs_on_the_fixed_clock_and_keeps_its_rate() {
    let mut game = Game::new(RecoilPlugin::new(FixedUpdate));
    game.app.insert_resource(Time::<Fixed>::from_hz(8.0));
    let weapon = game.add(WeaponAsset::from_ron("test", PLAIN).unwrap());
    let gun = game.spawn(Firearm::new(weapon));
    game.input(gun).set_trigger(true);
    assert_eq!(game.run(0.1).shots(gun).len(), 0, "no step has run yet");
    game.run(0.55);
    assert_near!(game.get::<GunPose>(gun).time_s, 0.625);
    let heard = &game.app.world().resource::<Heard>().0;
    for (event, time_s) in heard.iter().zip([0.125, 0.225, 0.325, 0.425, 0.525]) {
        assert_near!(event.time_s, time_s);
    }
    assert_eq!(game.shots(gun).len(), 5);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_plugin_fires_the_same_shots_as_the_plain_gun_however_time_is_cut(
        seed in any::<u64>(),
        frames_ms in prop::collection::vec(1..240_u32, 5..40),
    ) {
        let text = include_str!("../../../weapons/aek-971.ron");
        let mut game = Game::new(RecoilPlugin::default());
        let weapon = game.add(WeaponAsset::from_ron("aek-971", text).unwrap());
        let gun = game.spawn(Firearm::new(weapon).with_seed(seed));
        game.input(gun).set_trigger(true);
        game.frame(0.0);
        for frame_ms in &frames_ms {
            game.frame(f64::from(*frame_ms) / 1e3);
        }

        let mut plain = api::Gun::new(&api::Weapon::from_ron(text).unwrap(), seed);
        plain.set_trigger(0.0, true);
        let expected = plain.advance(f64::from(frames_ms.iter().sum::<u32>()) / 1e3);
        let fired: Vec<Angles> = game.shots(gun).iter().map(|shot| shot.shot.bullet()).collect();
        prop_assert_eq!(fired, expected.iter().map(api::Shot::direction).collect::<Vec<_>>());
    }
}
