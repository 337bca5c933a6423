//! Time to kill and the best build, in cases that were worked out by hand.

use crate::desk::{Desk, Row, assert_near, column};

fn number(row: &Row, key: &str) -> f64 {
    row[key].parse().unwrap()
}

#[test]
fn a_kill_that_needs_a_reload_counts_it() {
    // Shots at 0 and 1 s, and the third after a reload of 3 s.
    let row = &Desk::new().rows("ttk kill/shrike.ron")[0];
    assert_near(row, "ttk_s", 4.0, 1e-9);
    assert_near(row, "expected_s", 4.0, 1e-9);
    assert_eq!((number(row, "finished"), row["t100_mean_s"].as_str()), (0.0, ""));
}

#[test]
fn the_target_does_not_heal_at_a_reload() {
    let desk = Desk::new();
    let best = &desk.rows("builds m9 --distance 50 --rank ttk --top 1")[0];
    assert_near(best, "expected_s", 4.7, 0.25);
}

#[test]
fn the_first_of_a_ranking_is_the_quickest_of_all_builds() {
    let desk = Desk::new();
    let firing = "--distance 100 --runs 4096 --hand-error 20";
    let mut loadouts = vec!["akm".to_owned()];
    for slot in ["heavy-bolt light-bolt", "drum extended-magazine", "heavy-barrel long-barrel short-barrel"] {
        let with_one = |loadout: &String| slot.split(' ').map(|id| format!("{loadout}+{id}")).collect::<Vec<_>>();
        loadouts.extend(loadouts.iter().flat_map(with_one).collect::<Vec<_>>());
    }
    let each = desk.rows(&format!("ttk {} {firing}", loadouts.join(" ")));
    let least_s = each.iter().map(|row| number(row, "expected_s")).fold(f64::INFINITY, f64::min);
    let best = &desk.rows(&format!("builds akm --slots bolt,magazine,barrel --rank ttk --top 1 {firing}"))[0];
    assert_near(best, "expected_s", least_s, 2.0 * number(best, "error"));
    assert!(!best["loadout"].contains("drum"), "{best:?}");
}

#[test]
fn a_build_off_the_front_can_win() {
    let rows = Desk::new().rows("builds avocet --weapons kill/best-build --slots box --distance 50 --rank ttk");
    assert_eq!(column(&rows, "loadout"), ["avocet", "avocet+big-box"]);
}

#[test]
fn of_builds_that_are_as_quick_the_simplest_wins() {
    // Three hits of 29.3 × 1.18, at 690 rounds a minute.
    let best = &Desk::new().rows("builds akm --distance 10 --rank ttk --top 1")[0];
    assert_near(best, "expected_s", 2.0 * 60.0 / 690.0, 0.0005);
    assert_eq!(best["loadout"], "akm+hollow-points+light-bolt");
}

#[test]
fn the_chart_draws_the_mean_of_every_run() {
    let desk = Desk::new();
    let call = "ttk akm aek-971 ppsh --distance 100 --runs 2000";
    let rows = desk.rows(call);
    assert!(number(&rows[2], "finished") < 0.01 && number(&rows[2], "t100_mean_s") < number(&rows[0], "expected_s"));
    assert!(rows[..2].iter().all(|row| number(row, "expected_s") < number(&rows[2], "expected_s")));
    // The axis of time reaches the PPSh's mean, which is many times that of its few quick kills.
    let picture = desk.out(&format!("{call} --format svg"));
    let ticks = picture.split(['<', '>']).filter_map(|text| text.trim().parse::<f64>().ok());
    let highest_s = ticks.filter(|tick| *tick < 90.0).fold(0.0, f64::max);
    assert!(highest_s > 0.7 * number(&rows[2], "expected_s") && !picture.contains("does not kill"), "{picture}");
}

#[test]
fn a_faster_rate_shortens_the_gap_between_bursts() {
    // Three intervals of 60 / 1125 s, and a gap of 0.3 / 1.25 s.
    assert_near(&Desk::new().rows("ttk dunlin+racer --weapons kill/burst-gap")[0], "ttk_s", 0.4, 1e-9);
}

#[test]
fn a_command_takes_the_health_headshots_and_distances_of_a_link() {
    let desk = Desk::new();
    let link = "#akm&vs=mp5&tab=summary&at=10+40&health=150";
    assert_eq!(desk.rows(&format!("ttk {link}")), desk.rows("ttk akm mp5 --distance 10,40 --health 150"));
    assert_eq!(
        desk.rows(&format!("ttk {link} --distance 5 --health 70")),
        desk.rows("ttk akm mp5 --distance 5 --health 70")
    );
    assert_near(&desk.rows("ttk #desert-eagle&compare&at=20&headshots=20")[0], "ttk_s", 0.16, 1e-9);
    assert_eq!(desk.rows("ttk #cs-ak-47&no-armour"), desk.rows("ttk cs-ak-47 --no-armour"));
    let ranking = "--slots grip --rank ttk --runs 200";
    assert_eq!(
        desk.rows(&format!("builds #akm&compare&health=150&headshots=10 {ranking}")),
        desk.rows(&format!("builds akm --health 150 --headshots 10 {ranking}"))
    );
    desk.refuses(&format!("ttk {link} #m9&compare"), 2, "differ in health");
}

#[test]
fn counter_strikes_targets_wear_armour() {
    let desk = Desk::new();
    let call = "ttk cs-ak-47 cs-m4a4 cs-mp9 cs-p90 --distance 10 --runs 8";
    let rows = desk.rows(call);
    assert_eq!(column(&rows, "shots_to_kill"), ["4", "5", "8", "7"]);
    assert_near(&rows[0], "damage", 27.46, 0.005);
    assert_eq!(column(&desk.rows(&format!("{call} --no-armour")), "shots_to_kill"), ["3", "4", "5", "5"]);
    // The AK-47 does 111 to a head, and the M4A4 92.
    let headshots = desk.rows("ttk cs-ak-47 cs-m4a4 --distance 1 --headshots 100 --runs 8");
    assert_eq!(column(&headshots, "shots_to_kill"), ["1", "2"]);
}

#[test]
fn a_moving_cone_is_the_published_one() {
    let desk = Desk::new();
    for (call, spread_deg) in [("cs-ak-47 --moving --stance crouch", 0.31), ("aek-971 --moving", 1.0)] {
        let card = desk.rows(&format!("card {call}"));
        assert_near(card.iter().find(|row| row["stat"] == "spread_deg").unwrap(), "value", spread_deg, 1e-6);
    }
}

#[test]
fn a_poster_compares_the_shots_below_the_ceiling() {
    let picture = Desk::new().out("poster pkp-pecheneg --format svg");
    assert!(picture.contains("−12.5 %") && picture.contains("−25 %"), "{picture}");
}

#[test]
fn a_weapon_that_cannot_kill_gets_one_line_however_many_runs_are_asked_for() {
    let desk = Desk::new();
    desk.write(
        "feather.ron",
        "(name: \"Feather\", rpm: 600, magazine: 5, recoil: (kick: Ranged(up_deg: 0)), damage: (near: 0.01))",
    );
    for (weapon, line) in
        [("feather", "`feather` does not kill at 25 m within 50 magazines"), ("buildup", "no `damage` block")]
    {
        assert!(desk.out(&format!("ttk {weapon}.ron --runs 1000000000000")).contains(line));
    }
    desk.refuses("builds feather.ron --rank ttk --runs 1000000000000", 1, "no build kills at 25 m");
    assert!(desk.out("ttk akm --runs 8").contains("a perfect hand"));
    assert!(!desk.out("ttk akm --runs 8 --hand-error 5").contains("perfect"));
}
