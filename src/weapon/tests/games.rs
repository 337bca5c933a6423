//! Damage points, the attachment stats that other games have, and what the card says of those games' rules.

use super::*;

fn stepped() -> Build {
    weapon(&format!("{KICK}, first_shot: 3"), "damage: (points: [(10, 38), (10, 34), (35, 34), (35, 26)])")
}

fn part(id: &str, fields: &str) -> Named<AttachmentFile> {
    Named::new(id, ron::parse(&format!("(name: \"Part\", {fields})"), "part.ron".as_ref()).unwrap())
}

#[test]
fn damage_follows_its_points_and_a_step_belongs_to_the_nearer_side() {
    let damage = loaded(stepped()).damage.clone().unwrap();
    assert_eq!(
        [1.0, 10.0, 10.01, 35.0, 35.01, 900.0].map(|at_m| damage.at(at_m)),
        [38.0, 38.0, 34.0, 34.0, 26.0, 26.0]
    );
    let sloped = loaded(case("games/bursts", &[])).damage.clone().unwrap();
    assert_eq!([5.0, 30.0, 50.0].map(|at_m| sloped.at(at_m)), [28.0, 23.5, 19.0]);
}

#[test]
fn attachments_change_damage_rate_range_and_the_first_shot_and_their_costs_add_up() {
    let barrel = "damage_pct: 10, rpm_pct: -10, range_pct: 20, first_shot_pct: -50, cost: 3";
    let loadout = loaded(fitted(fitted(stepped(), barrel), "cost: -0.5"));
    let damage = loadout.damage.as_ref().unwrap();
    assert_near!(damage.at(12.0), 41.8);
    assert_near!(damage.at(12.01), 37.4);
    assert_near!(loadout.rpm, 540.0);
    assert_near!(loadout.interval_s, 0.111111);
    assert_near!(loadout.recoil.multiplier(1), 1.5);
    assert_near!(loadout.cost, 2.5);
    assert_near!(loaded(fitted(stepped(), "rpm_pct: -100")).rpm, 1.0);
}

#[test]
fn a_conflict_by_id_or_by_slot_holds_in_either_order() {
    let barrel = part("barrel", r#"slot: "barrel", conflicts: ["Suppressor", "mag"]"#);
    for other in [part("suppressor", r#"slot: "muzzle""#), part("drum", r#"slot: "magazine""#)] {
        for (first, second) in [(&barrel, &other), (&other, &barrel)] {
            let mut build = stepped();
            build.attach(first.clone()).unwrap();
            assert!(build.attach(second.clone()).unwrap_err().contains("conflict"));
            build.swap_in(second.clone());
            assert_eq!(build.attachments, std::slice::from_ref(second));
        }
    }
}

#[test]
fn without_sights_aimed_fire_is_hip_fire_and_nothing_zooms() {
    let spread = "spread: (aimed: (still: Deg(0.1)), hip: (still: Deg(2), moving: Deg(3)))";
    let loadout = loaded(fitted(weapon(KICK, &format!("has_sights: false, {spread}")), "zoom: 4"));
    let cone = loadout.spread.cone(Stance::Stand, true);
    assert_eq!((cone.still_deg, cone.moving_deg, loadout.zoom), (2.0, 3.0, 1.0));
}

#[test]
fn the_card_says_each_rule_in_words() {
    let rows = |build| {
        let card = Card::new(&loaded(build), Stance::Stand, true, false);
        card.stats.iter().map(|stat| format!("{} {}: {}\n", stat.id, stat.value, stat.note)).collect::<String>()
    };
    let card = rows(case("games/seeded", &[]))
        + &rows(case("games/bursts", &["../games/attachments/match-barrel"]))
        + &rows(weapon("kick: Ranged(up_deg: 0.4, up_max_deg: 0.8)", ""));
    for words in [
        "seed -77: 64 fixed kicks of size 24 ± 3, at 5° ± 40°",
        "recovery punch: a kick is a speed that fades at 5/s",
        "count_tenfold_s 0.4: in a pause",
        "spread_tenfold_s 0.35: the cone's growth",
        "damage_points 4: 30 at 0 m, 30 at 20 m, 24 at 20 m, 16 at 60 m",
        "has_sights no",
        "allows_prone no",
        "takes_attachments no",
        "game Marsh",
        "loop_from 2: after keyframe 3",
        "burst_gap_s 0.3125: the least time",
        "rpm 600: 1 − 0.2",
        "first_shot 0.6",
        "damage_points 2: 35 at 30 m, 23.75 at 90 m",
        "cost 2.5",
        "up_max_deg 0.8",
    ] {
        assert!(card.contains(words), "{words} is not in\n{card}");
    }
}

#[test]
fn impossible_rules_are_refused_with_their_cause() {
    let one_keyframe = "kicks_deg: [(yaw: 0, pitch: 1)]";
    let seeded = "angle_variance_deg: 70, size: 30";
    for (recoil, rest, cause) in [
        ("kick: Ranged(up_deg: 1, up_max_deg: 0.5)", "", "up_deg (1) is above up_max_deg (0.5)"),
        (&format!("kick: Keyframes({one_keyframe}, then: LoopFrom(2))"), "", "past the end"),
        (&format!("kick: Keyframes({one_keyframe}, then: LoopFrom(0))"), "", "from 1 to"),
        (&format!("kick: Seeded(seed: 2147483647, {seeded})"), "", "seed: must be"),
        (&format!("kick: Seeded(seed: 1, {seeded}, size_variance: 31)"), "", "could go backward"),
        (&format!("{KICK}, recovery: Punch(velocity_decay_per_s: 0)"), "", "velocity_decay_per_s: must be"),
        (&format!("{KICK}, count_tenfold_s: 0"), "", "count_tenfold_s: must be"),
        (KICK, "spread: (tenfold_s: 0)", "tenfold_s: must be"),
        (KICK, "damage: (points: [])", "1 to 256 entries"),
        (KICK, "damage: (points: [(38, 10), (34, 35)])", "34 m comes after 38 m"),
        (KICK, "damage: (points: [(5, 3), (5, 2), (5, 1)])", "three times"),
        (KICK, "damage: (near: 9, points: [(5, 3)])", "keep one or the other"),
        (KICK, "damage: (head: 2)", "`near` is missing"),
    ] {
        let error = refusal(&format!("(name: \"W\", rpm: 600, magazine: 30, recoil: ({recoil}), {rest})"));
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_copy_of_a_built_in_weapon_from_before_it_named_its_game_is_still_that_weapon() {
    let catalogue = Catalogue::of(catalogue::built_in());
    let holds = |edit: fn(&mut WeaponFile)| {
        let mut build = built_in("svd");
        let file = std::sync::Arc::make_mut(&mut build.weapon.file);
        file.source = Some("Worded otherwise.".into());
        edit(file);
        catalogue.holds(&build)
    };
    assert!(holds(|file| file.game = None));
    assert!(!holds(|file| (file.game, file.reload_s) = (None, None)));
    assert!(!holds(|_| {}));
}
