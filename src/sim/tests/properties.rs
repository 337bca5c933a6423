use proptest::prelude::*;

use super::*;
use crate::weapon::{FireMode, Stance, units::Distance};

fn any_input() -> impl Strategy<Value = Input> {
    prop_oneof![
        8 => any::<bool>().prop_map(Input::Trigger),
        3 => (-20.0..20.0, -60.0..60.0, 0.0..0.2).prop_map(|(yaw, pitch, s)| Input::Turn(Angles::new(yaw, pitch), Seconds(s))),
        1 => prop::sample::select(&Stance::ALL[..]).prop_map(Input::Stance),
        1 => any::<bool>().prop_map(Input::Aimed),
        1 => (-3.0..3.0, -3.0..3.0).prop_map(|(right, forward)| Input::Walk(right, forward)),
        1 => prop::sample::subsequence(&Layer::ALL[..], 0..3).prop_map(|off| Input::Layers(off.into())),
        2 => prop::sample::select(vec![
            Input::Reload,
            Input::NextFireMode,
            Input::Clear,
            Input::GlideBack(Seconds(0.3)),
            Input::Distance(Distance(300.0)),
            Input::Loadout(loaded(case("buckshot", &[]))),
        ]),
    ]
}

/// Inputs, each with the time since the one before.
fn any_script() -> impl Strategy<Value = Vec<(f64, Input)>> {
    prop::collection::vec((0.0..0.4, any_input()), 1..40)
}

fn any_bursts() -> impl Strategy<Value = Option<Bursts>> {
    prop::option::of((1..8_u32, 0.0..1.5).prop_map(|(shots, pause_s)| Bursts { shots, pause_s }))
}

/// Plays a script with extra ticks between its inputs, their lengths taken in turn from `ticks_s`.
fn play(build: &Build, script: &[(f64, Input)], ticks_s: &[f64]) -> Rig {
    let (mut rig, mut time_s, mut ticks) = (Rig::new(build.clone()), 0.0, ticks_s.iter().cycle());
    for (wait_s, input) in script {
        let mut tick_s = time_s;
        time_s += wait_s;
        while let Some(next_s) = ticks.next().map(|length_s| tick_s + length_s).filter(|next_s| *next_s < time_s) {
            tick_s = next_s;
            rig.take(tick_s, None);
        }
        rig.take(time_s, Some(input));
    }
    rig.take(time_s + 1.0, None);
    rig
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_way_of_cutting_time_gives_the_same_shots(
        build in any_build(), script in any_script(), ticks_s in prop::collection::vec(0.001..0.1, 1..5),
    ) {
        let (whole, cut) = (play(&build, &script, &[]), play(&build, &script, &ticks_s));
        prop_assert_eq!(whole.gun.pose(20.0), cut.gun.pose(20.0));
        prop_assert_eq!((whole.shots, whole.refused), (cut.shots, cut.refused));
    }

    #[test]
    fn any_weapon_saved_after_any_inputs_goes_on_as_it_would_have(
        build in any_build(), before in any_script(), after in any_script(),
    ) {
        let (mut original, mut time_s) = (Rig::new(build), 0.0);
        for (wait_s, input) in before {
            time_s += wait_s;
            original.at(time_s, input);
        }
        let mut copy = Rig::new(original.gun.loadout().build.clone());
        copy.gun.restore(&ron::from_str(&ron::to_string(&original.gun.save()).unwrap()).unwrap()).unwrap();
        original.shots.clear();
        for (wait_s, input) in after {
            time_s += wait_s;
            original.at(time_s, input.clone());
            copy.at(time_s, input);
        }
        prop_assert_eq!((copy.gun.save(), copy.shots), (original.gun.save(), original.shots));
    }

    #[test]
    fn nothing_is_ever_nan(build in any_build(), script in any_script()) {
        let rig = play(&build, &script, &[]);
        let pose = rig.gun.pose(rig.gun.now_s());
        prop_assert!((pose.view.length() + pose.aim.length() + pose.spread_deg).is_finite());
        for shot in &rig.shots {
            prop_assert!(shot.bullet().length().is_finite());
            prop_assert!(shot.impacts().into_iter().flatten().all(|point| point.length().is_finite()));
        }
    }

    #[test]
    fn tapping_never_beats_the_rate_of_fire(build in any_build(), script in any_script()) {
        for pair in play(&build, &script, &[]).shots.windows(2) {
            let interval_s = pair[0].context.loadout.interval_s.min(pair[1].context.loadout.interval_s);
            prop_assert!(pair[1].context.time_s - pair[0].context.time_s >= interval_s - 2.0 * INSTANT_S);
        }
    }

    #[test]
    fn no_random_path_leaves_its_band(build in any_build(), seed in any::<u64>(), bursts in any_bursts()) {
        let loadout = loaded(build);
        let steady_fire = SteadyFire::new(Rules::new(&loadout, Conditions::default()), SprayRng::seeded(seed, 1))
            .at_cadence(Cadence::new(&loadout, bursts));
        for ((left, right), shot) in steady_fire.band(60).into_iter().zip(steady_fire) {
            let slack = 1e-6 * (1.0 + left.abs() + right.abs());
            prop_assert!((left - slack..=right + slack).contains(&shot.carried.yaw_deg), "{left} {right} {shot:?}");
        }
    }

    #[test]
    fn computed_bursts_are_those_that_the_gun_fires(build in any_build(), bursts in any_bursts()) {
        let mut rig = Rig::new(build);
        let loadout = rig.gun.loadout().clone();
        let cadence = Cadence::new(&loadout, bursts);
        // Only a held trigger and the weapon's own bursts can be fired in just the way that a command assumes.
        let per_pull = match (loadout.fire_modes[0], bursts) {
            (FireMode::Auto, _) => bursts.map_or(u32::MAX, |bursts| bursts.shots),
            (FireMode::Burst(own), Some(bursts)) if own == bursts.shots => own,
            _ => return Ok(()),
        };
        rig.gun = rig.gun.at_mean_draws();
        let shots = loadout.magazine.min(20);
        for first in (0..shots).step_by(per_pull as usize) {
            let last = first.saturating_add(per_pull).min(shots) - 1;
            rig.hold(1.0 + cadence.time_s(first.into()), 1.0 + cadence.time_s(last.into()));
        }
        let rules = Rules::new(&loadout, Conditions::default());
        let computed = SteadyFire::new(rules, SprayRng::mean()).at_cadence(cadence);
        prop_assert!(rig.shots.len() >= shots as usize);
        for (live, computed) in rig.shots.iter().zip(computed) {
            // Near the vertical, the hand that takes over an old kick meets its stop.
            if computed.carried.pitch_deg.abs() > 80.0 {
                break;
            }
            let slack = 1e-5 * (1.0 + computed.carried.length());
            prop_assert!((live.aim() - computed.aim(Angles::ZERO)).wrapped().length() < slack, "{live:?} {computed:?}");
            prop_assert!((live.context.time_s - 1.0 - computed.time_s).abs() < 1e-6);
        }
    }

    #[test]
    fn switching_a_layer_off_changes_no_other_draw(build in any_build(), layer in prop::sample::select(&Layer::ALL[..])) {
        let without = Conditions { layers: Layers::without(&[layer]), ..Conditions::default() };
        for (on, off) in random(build.clone(), 30).into_iter().zip(steady_fire(build, without, SprayRng::seeded(1, 1), 30)) {
            prop_assert_eq!(off.kick, if layer == Layer::Kick { Angles::ZERO } else { on.kick });
            prop_assert_eq!(off.scatter, if layer == Layer::Spread { Angles::ZERO } else { on.scatter });
            prop_assert_eq!(off.key, on.key);
            prop_assert!(off.carried == on.carried || matches!(layer, Layer::Kick | Layer::Recovery));
        }
    }

    #[test]
    fn recovery_never_passes_its_start(build in any_build(), held_s in 0.0..2.0) {
        let mut rig = Rig::new(build);
        prop_assume!(!rig.gun.loadout().recoil.recovery.takes_velocity());
        let mut before = rig.hold(0.0, held_s).at(held_s, Input::Reload).pose(held_s).kick;
        for step in 1..50 {
            let kick = rig.pose(held_s + f64::from(step) * 0.05).kick;
            prop_assert!(kick.length() <= before.length() * (1.0 + 1e-12));
            prop_assert!(kick.yaw_deg * before.yaw_deg >= 0.0 && kick.pitch_deg * before.pitch_deg >= 0.0);
            before = kick;
        }
    }
}

/// This pins the random sequence, not the model: if it fails, every stored recording now replays differently.
#[test]
fn a_long_mixed_run_keeps_its_hash() {
    let mut rig = Rig::new(case("buildup", &[]));
    for round in 0..40_u32 {
        let (time_s, index) = (f64::from(round) * 4.0, round as usize);
        let weapon = ["radial", "keyframes", "buckshot", "buildup"][index % 4];
        rig.at(time_s, Input::Loadout(loaded(case(weapon, &["vertical-grip"]))));
        rig.at(time_s, Input::Ready(0.5, Angles::new(1.0, -2.0))).at(time_s, Input::Stance(Stance::ALL[index % 3]));
        rig.at(time_s, Input::Aimed(round % 5 > 0)).turn(time_s, 1.0, -4.0, 1.5);
        rig.hold(time_s, time_s + 1.3).hold(time_s + 1.6, time_s + 3.0);
    }
    let numbers = rig.shots.iter().flat_map(Shot::impacts).flatten().flat_map(|point| [point.x_m, point.y_m]);
    let bytes = numbers.flat_map(f64::to_le_bytes);
    let fnv =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    assert_eq!(fnv, 16_012_623_548_361_092_594);
}
