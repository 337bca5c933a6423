//! A gun that is saved, sent and put back, and a player's input that is sent.

use super::*;
use crate::sim::SavedGun;

const RECOVERY_RULES: [&str; 6] = [
    "None",
    "Linear(deg_per_s: 12)",
    "Linear(deg_per_s: 12, credit: false)",
    "Exponential(rate_per_s: 5, delay_s: 0.2)",
    "Spring(stiffness: 90, damping: 9)",
    "Punch()",
];

/// Leaves as much as it can to chance and to the past.
fn weapon_with(recovery: &str) -> String {
    format!(
        "(name: \"Test\", rpm: 700, magazine: 12, reload_s: 0.3, fire_modes: [Auto, Burst(3), Single], burst_gap_s: 0.2,
          recoil: (kick: Ranged(up_deg: 1, side_max_deg: 1), buildup_pct: 5, count_tenfold_s: 0.4, recovery: {recovery}),
          spread: (aimed: (still: Deg(0.2)), hip: (still: Deg(2), moving: Deg(3)), per_shot_deg: 0.1),
          stances: (crouch: (recoil: 0.8, spread: 0.7)))"
    )
}

/// One of the things that a game can ask, with a number from 0 to 1 for its argument.
fn ask(game: &mut Game, gun: Entity, (kind, share): (u8, f64)) {
    let (is_high, by) = (share > 0.4, Angles::new(share - 0.5, -3.0 * share));
    let input = game.input(gun);
    match kind {
        0 => input.turn(by),
        1 => input.point(by),
        // The pose is left out, since a gun that has just been put back has not written its own yet.
        2 => _ = input.follow_controller(by, &GunPose::default()),
        3 => input.set_stance(if is_high { Stance::Crouch } else { Stance::Stand }),
        4 => input.set_aimed(is_high),
        5 => input.set_moving(is_high),
        6 => input.reload(),
        7 => input.cancel_reload(),
        8 => input.next_fire_mode(),
        9 => input.set_ammo((share * 14.0) as u32),
        10 => input.set_reserve(is_high.then_some((share * 9.0) as u32)),
        11 => input.set_recoil_scale(2.0 * share),
        12 => input.set_spread_scale(2.0 * share),
        13 => input.fire((share * 8.0) as u32),
        _ => input.set_trigger(is_high),
    }
}

/// Plays ticks, each a length and what is asked in it, and gives all that the gun did.
fn play(game: &mut Game, gun: Entity, ticks: &[(f64, Vec<(u8, f64)>)]) -> Vec<String> {
    game.app.world_mut().resource_mut::<Heard>().0.clear();
    for (length_s, asks) in ticks {
        asks.iter().for_each(|asked| ask(game, gun, *asked));
        game.frame(*length_s);
    }
    let heard = game.app.world().resource::<Heard>().0.iter();
    let describe = |event: &GunEvent| match event.shot() {
        Some(shot) => format!("shot {:?} {:?}", shot.context.hand, shot.discharge),
        None => format!("{:?} {}", event.kind, event.time_s),
    };
    heard.map(describe).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_gun_saved_at_any_tick_and_put_back_on_another_machine_fires_the_same_shots_under_every_recovery_rule(
        mut ticks in prop::collection::vec((0.0..0.15, prop::collection::vec((0..20_u8, 0.0..1.0), 0..3)), 1..40),
        cut in any::<prop::sample::Index>(),
    ) {
        let cut = cut.index(ticks.len() + 1);
        // Whatever came before, these fire.
        ticks.extend([(0.01, vec![(7, 0.0), (9, 0.5), (19, 0.0), (19, 1.0)]), (0.24, Vec::new())]);
        for recovery in RECOVERY_RULES {
            let (mut here, gun) = Game::with_gun(&weapon_with(recovery));
            play(here.frame(0.0), gun, &ticks[..cut]);
            let packet = serde_json::to_string(&here.get::<GunState>(gun).save()).unwrap();
            let expected = play(&mut here, gun, &ticks[cut..]);
            prop_assert!(expected.iter().any(|event| event.starts_with("shot")));

            // The other machine's gun has had a life of its own.
            let (mut there, other) = Game::with_gun(&weapon_with(recovery));
            play(there.frame(0.0), other, &ticks);
            there.state(other).restore(&serde_json::from_str(&packet).unwrap()).unwrap();
            prop_assert_eq!(play(&mut there, other, &ticks[cut..]), expected, "{}", recovery);
            prop_assert_eq!(there.get::<GunState>(other).save(), here.get::<GunState>(gun).save());
        }
    }
}

impl Game {
    fn state(&mut self, gun: Entity) -> &mut GunState {
        self.app.world_mut().get_mut::<GunState>(gun).unwrap().into_inner()
    }
}

#[test]
fn a_gun_of_another_weapon_or_with_other_attachments_is_refused_and_nothing_changes() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    game.fire(gun, 0.1);
    let saved = game.state(gun).save();
    let weapon = game.get::<Firearm>(gun).weapon.clone();
    let grip =
        game.add(AttachmentAsset::from_ron("grip", r#"(name: "Grip", slot: "grip", vertical_pct: -25)"#).unwrap());
    let edited = game.add(WeaponAsset::from_ron("test", &PLAIN.replace("up_deg: 1", "up_deg: 1.01")).unwrap());
    for firearm in [
        Firearm::new(weapon.clone()).with_attachment(grip),
        Firearm::new(weapon.clone()).with_modifiers(-10.0, 0.0, None),
        Firearm::new(edited),
    ] {
        game.app.world_mut().entity_mut(gun).insert(firearm);
        let state = game.frame(0.0).state(gun);
        let before = state.save();
        assert!(state.restore(&saved).unwrap_err().to_string().contains("another weapon"));
        assert_eq!(state.save(), before);
    }

    // The same file under another id is the same weapon, and a gun can be put back as it is spawned.
    let firearm = Firearm::new(game.add(WeaponAsset::from_ron("copy", PLAIN).unwrap()));
    let mut state = GunState::new(&firearm, game.app.world().resource(), game.app.world().resource()).unwrap();
    state.restore(&saved).unwrap();
    let copy = game.spawn((firearm, state));
    assert_eq!(game.frame(0.0).get::<GunPose>(copy).ammo, 3);
}

#[test]
fn shots_that_a_rollback_fires_again_shake_the_view_once() {
    let (mut game, gun) = Game::with_gun(PLAIN);
    game.input(gun).set_trigger(true);
    let saved: SavedGun = game.frame(0.0).frame(0.05).state(gun).save();
    let first = *game.frame(0.07).get::<GunPose>(gun);
    assert_ne!(first.shake, Angles::ZERO);
    game.state(gun).restore(&saved).unwrap();
    assert_eq!(*game.frame(0.07).get::<GunPose>(gun), first);
}

#[test]
fn a_players_input_carries_none_of_the_games_decisions_and_makes_up_for_a_lost_release() {
    let (mut server, gun) = Game::with_gun(PLAIN);
    let send = |server: &mut Game, client: &GunInput| {
        let packet = serde_json::to_string(&client.player_input()).unwrap();
        server.input(gun).apply(&serde_json::from_str(&packet).unwrap());
    };
    let mut client = GunInput::default();
    client.set_recoil_scale(0.0);
    client.set_ammo(1);
    client.set_tick_length(9.0);
    client.set_trigger(true);
    send(server.frame(0.0), &client);
    let pose = server.frame(0.05).get::<GunPose>(gun);
    assert_eq!((pose.ammo, pose.aim.pitch_deg, pose.time_s), (4, 1.0, 0.05));

    // A later tick, in which the trigger is up and was not touched.
    send(&mut server, &GunInput::default());
    assert_eq!(server.frame(0.01).run(1.0).shots(gun).len(), 1);
}
