//! What a game decides: ammunition, reloads, buffs, seeds and its own controller.

use bevy::reflect::GetPath;

use super::*;
use crate::weapon::FireMode;

impl Game {
    fn rounds(&self, gun: Entity) -> (u32, Option<u32>) {
        let pose = self.get::<GunPose>(gun);
        (pose.ammo, pose.reserve)
    }

    /// Each event of a reload, with its time in milliseconds.
    fn reloads(&self) -> Vec<String> {
        let events = self.app.world().resource::<Heard>().0.iter();
        let named = events.map(|event| format!("{:?} {:.0}", event.kind, event.time_s * 1e3));
        named.filter(|name| name.starts_with("Reload")).collect()
    }
}

#[test]
fn a_reload_takes_what_it_can_from_the_reserve_and_is_heard_to_end_at_its_exact_time() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    game.input(gun).set_ammo(1);
    game.input(gun).set_reserve(Some(6));
    game.input(gun).reload();
    assert_eq!(
        game.frame(0.0).rounds(gun),
        (1, Some(6)),
        "the rounds are kept while the weapon loads, the click is not"
    );

    game.input(gun).reload();
    assert_eq!(game.frame(0.03).run(0.95).rounds(gun), (1, Some(6)));
    assert_eq!(game.frame(0.2).rounds(gun), (5, Some(2)));
    assert_eq!(game.reloads(), ["Reload 30", "ReloadEnded 1030"]);

    game.fire(gun, 0.4);
    game.input(gun).reload();
    assert_eq!(game.run(1.1).rounds(gun), (2, Some(0)));
    game.input(gun).reload();
    assert_eq!(game.frame(0.05).get::<GunPose>(gun).reload, None);
}

#[test]
fn a_cancelled_reload_moves_no_rounds_and_frees_the_trigger() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    game.frame(0.0).input(gun).set_ammo(2);
    game.input(gun).set_reserve(Some(9));
    game.input(gun).cancel_reload();
    game.input(gun).reload();
    game.frame(0.0).run(0.5).input(gun).cancel_reload();
    assert_eq!(game.frame(0.0).reloads(), ["Reload 0", "ReloadCancelled 500"]);
    assert_eq!((game.fire(gun, 2.0).len(), game.rounds(gun)), (2, (0, Some(9))));
}

#[test]
fn ammunition_is_held_within_the_magazine_and_taking_it_all_stops_the_fire() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    game.input(gun).set_ammo(99);
    assert_eq!(game.frame(0.0).rounds(gun), (5, None));
    game.input(gun).set_trigger(true);
    game.frame(0.0).input(gun).set_ammo(0);
    assert_eq!((game.run(1.0).shots(gun).len(), game.rounds(gun)), (1, (0, None)));
}

#[test]
fn with_a_reserve_a_change_of_weapon_makes_no_rounds_and_loses_none() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    let swap = |game: &mut Game, magazine: &str| {
        let text = PLAIN.replace("magazine: 5", &format!("magazine: {magazine}"));
        let weapon = game.add(WeaponAsset::from_ron(magazine, &text).unwrap());
        game.app.world_mut().get_mut::<Firearm>(gun).unwrap().weapon = weapon;
        game.frame(0.0).rounds(gun)
    };
    assert_eq!(swap(game.frame(0.0), "8"), (8, None));
    game.input(gun).set_reserve(Some(1));
    assert_eq!(swap(game.frame(0.0), "3"), (3, Some(6)));
    assert_eq!(swap(&mut game, "30"), (3, Some(6)));
}

#[test]
fn a_buff_scales_the_kicks_and_the_cone_while_it_lasts_and_the_pattern_with_them() {
    let (mut game, gun) = Game::with_gun(&PLAIN.replace("recoil:", "spread: (aimed: (still: Deg(2))), recoil:"));
    game.app.world_mut().entity_mut(gun).insert(PredictedPattern::nominal());
    game.frame(0.0).input(gun).set_recoil_scale(0.25);
    game.input(gun).set_spread_scale(0.5);
    game.input(gun).set_spread_scale(f64::NAN);
    assert_near!(game.frame(0.0).get::<GunPose>(gun).spread_deg, 1.0);
    let last = game.get::<PredictedPattern>(gun).rays(&GlobalTransform::IDENTITY).last().unwrap();
    assert_near!(pitch_deg(last.direction), 1.0, 1e-4);

    game.input(gun).set_spread_scale(0.0);
    game.input(gun).set_trigger(true);
    game.frame(0.0).run(0.1).input(gun).set_recoil_scale(1.0);
    let shots = game.run(0.3).shots(gun);
    assert_eq!(shots.len(), 5);
    for (shot, expected_deg) in shots.iter().zip([0.0, 0.25, 0.5, 1.5, 2.5]) {
        assert_near!(pitch_deg(ray(shot).direction), expected_deg, 1e-4);
    }
}

#[test]
fn a_perfect_pull_under_the_games_own_controller_ends_on_the_target() {
    for recovery in ["Linear(deg_per_s: 20)", "Exponential(rate_per_s: 9)", "None"] {
        let kick = format!("kick: Keyframes(kicks_deg: [(yaw: 0.5, pitch: 1)]), recovery: {recovery}");
        let (mut game, gun) = Game::with_gun(&PLAIN.replace("kick: Ranged(up_deg: 1)", &kick));
        let (mut look, mut pulled_shots) = (Angles::ZERO, 0);
        for frame in 0..400 {
            // The second magazine shows that nothing is left over from the first.
            match frame % 200 {
                1 => game.input(gun).set_trigger(true),
                40 => game.input(gun).set_trigger(false),
                60 => game.input(gun).reload(),
                _ => {}
            }
            let shots = game.shots(gun).len();
            let turned = Angles::new(-0.5, -1.0) * (shots - std::mem::replace(&mut pulled_shots, shots)) as f64;
            let pose = *game.frame(0.0).get::<GunPose>(gun);
            look += turned + game.input(gun).follow_controller(turned, &pose);
            game.app.world_mut().get_mut::<Transform>(gun).unwrap().rotation = orientation(look, 0.0);
            let view = look + game.frame(0.02).get::<GunPose>(gun).aim;
            assert!(view.pitch_deg > -1e-9, "{recovery}: the view sinks to {view:?} in frame {frame}");
        }
        assert_eq!(pulled_shots, 10);
        // The controller's turn and the gun's are composed, not added, which leaves a twentieth of a degree.
        assert!(game.shots(gun).iter().all(|shot| ray(shot).direction.angle_between(Vec3::NEG_Z) < 0.005));
        assert_near!((look + game.get::<GunPose>(gun).view).length(), 0.0);
        assert_near!(game.get::<GunPose>(gun).hand.length(), 0.0);
    }
}

#[test]
fn half_a_pull_under_the_games_own_controller_leaves_half_to_recover() {
    let (mut game, gun) = Game::with_gun(&PLAIN.replace("up_deg: 1)", "up_deg: 1), recovery: Linear(deg_per_s: 1)"));
    game.fire(gun, 0.3);
    let pose = *game.get::<GunPose>(gun);
    assert_eq!(game.input(gun).follow_controller(Angles::new(0.0, -2.0), &pose), Angles::ZERO);
    let pose = *game.run(9.0).get::<GunPose>(gun);
    // The controller is 2° low, and takes back the 2° of the four kicks that are not recovered. It does so once.
    assert_near!(game.input(gun).follow_controller(Angles::ZERO, &pose).pitch_deg, 2.0);
    assert_eq!(game.input(gun).follow_controller(Angles::ZERO, &pose), Angles::ZERO);
    assert_near!(game.frame(0.0).get::<GunPose>(gun).view.length(), 0.0);
}

#[test]
fn guns_spawned_in_the_same_order_have_the_same_seeds_whatever_else_a_world_holds() {
    let seeds = |others: usize| {
        let mut game = Game::new(RecoilPlugin::default());
        let weapon = game.add(WeaponAsset::from_ron("test", PLAIN).unwrap());
        let guns = [(); 2].map(|()| {
            for _ in 0..others {
                game.spawn(Firearm::new(weapon.clone()).with_seed(1));
            }
            game.spawn(Firearm::new(weapon.clone()))
        });
        guns.map(|gun| game.frame(0.0).get::<GunState>(gun).seed())
    };
    assert_eq!(seeds(0), seeds(3));
    assert_ne!(seeds(0)[0], seeds(0)[1]);
}

#[test]
fn fire_works_the_trigger_at_the_full_rate_in_every_mode_until_the_trigger_is_set() {
    for (mode, times_ms) in
        [("Auto", [0, 100, 200, 300]), ("Single", [0, 100, 200, 300]), ("Burst(2)", [0, 100, 350, 450])]
    {
        let (mut game, gun) =
            Game::with_gun(&PLAIN.replace("rpm", &format!("fire_modes: [{mode}], burst_gap_s: 0.25, rpm")));
        game.input(gun).fire(4);
        assert!(game.frame(0.0).get::<GunState>(gun).is_firing());
        let shots = game.frame(0.24).frame(0.24).frame(0.24).shots(gun);
        assert_eq!(
            shots.iter().map(|shot| (shot.shot.context.time_s * 1e3).round() as u32).collect::<Vec<_>>(),
            times_ms
        );
        assert!(!game.get::<GunState>(gun).is_firing() && !game.get::<GunState>(gun).is_trigger_held());

        game.input(gun).restart();
        game.input(gun).fire(5);
        game.frame(0.24).frame(0.15).input(gun).set_trigger(false);
        assert_eq!(game.frame(0.0).run(1.0).shots(gun).len(), 6, "{mode}");
    }
}

#[test]
fn what_is_asked_ahead_counts_for_a_shot_that_was_asked_for_earlier() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    game.frame(0.0).input(gun).set_trigger(true);
    game.input(gun).ahead(|input| input.set_recoil_scale(3.0));
    assert_near!(game.frame(0.0).get::<GunPose>(gun).aim.pitch_deg, 3.0);
}

#[test]
fn a_gun_without_a_wall_restarts_straight_ahead_in_any_stance_and_one_with_a_wall_at_the_bullseye() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    game.input(gun).set_stance(Stance::Crouch);
    game.fire(gun, 0.2);
    game.input(gun).restart();
    assert_eq!((game.frame(0.0).get::<GunPose>(gun).aim, game.rounds(gun)), (Angles::ZERO, (5, None)));

    let at_wall = game.get::<GunState>(gun).clone().facing_wall(6.0, game.get(gun));
    game.app.world_mut().entity_mut(gun).insert(at_wall);
    // A crouched eye is 0.6 m below the bullseye, and atan(0.6 / 6) is 5.71°.
    assert_near!(game.frame(0.0).get::<GunPose>(gun).aim.pitch_deg, 5.710_593);
    assert_near!(game.get::<GunState>(gun).eye_m().y, -0.6);
}

#[test]
fn an_inspector_reads_the_stance_and_the_fire_mode_that_count() {
    let (mut game, gun) =
        Game::with_gun(&PLAIN.replace("rpm", "fire_modes: [Auto, Burst(3)], allows_prone: false, rpm"));
    game.frame(0.0).input(gun).set_stance(Stance::Prone);
    game.input(gun).next_fire_mode();
    game.input(gun).point(Angles::new(4.0, 0.0));
    let world = game.frame(0.0).app.world();
    let registry = world.resource::<AppTypeRegistry>().read();
    let component = registry.get_with_short_type_path("GunPose").unwrap().data::<ReflectComponent>().unwrap();
    let pose = component.reflect(world.entity(gun)).unwrap();
    assert_eq!(pose.path("stance"), Ok(&Stance::Crouch));
    assert_eq!(pose.path("fire_mode"), Ok(&FireMode::Burst(3)));
    assert_eq!(pose.path("aim.yaw_deg"), Ok(&4.0_f64));
}
