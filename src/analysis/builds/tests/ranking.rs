//! Ranking builds by firing them.

use super::*;
use crate::analysis::{
    Length,
    hits::Trial,
    kill::{Duel, Expected, Opponent},
};

fn contest(query: &Query, goal: Goal, distance_m: f64) -> Contest {
    let scenario = Scenario::new(query.base.clone(), Conditions::default(), distance_m);
    let (length, opponent) = (Length::Shots(8), Opponent::USUAL);
    Contest { scenario, goal, length, compensation: 1.0, opponent, top: None, runs: Some(2_500) }
}

fn outcome_of(work: Work) -> Result<(Candidates, Vec<Standing>), BuildsError> {
    match work.last().unwrap() {
        Status::Done { candidates, ranking } => Ok((candidates, ranking.unwrap().standings)),
        Status::Failed(error) => Err(error),
        unfinished => panic!("{unfinished:?}"),
    }
}

fn ranked(query: &Query, contest: &Contest) -> (Candidates, Vec<Standing>) {
    outcome_of(Work::new(query.clone(), Some(contest.clone()))).unwrap()
}

fn places(query: &Query, contest: &Contest) -> Vec<String> {
    let (candidates, standings) = ranked(query, contest);
    standings.iter().map(|each| format!("{} {}", each.place, candidates.build(each.index).id())).collect()
}

fn in_full(contest: &Contest, build: Build) -> Option<Expected> {
    let scenario = contest.scenario.with_build(build);
    let duel = Duel::new(&scenario, contest.compensation, contest.opponent)?;
    duel.expected(&duel.count(1..contest.runs.unwrap() + 1))
}

/// A weapon whose cone grows, with or without pellets, and a few attachments that include magazines.
fn any_small_query() -> impl Strategy<Value = Query> {
    let weapon = (3..20_u32, 0.0..0.4_f64, any::<bool>()).prop_map(|(magazine, growth, has_pellets)| {
        let damage = if has_pellets { "pellets: (count: 4, radius_cm_at_15m: 20), damage: (near: 11)" } else { "damage: (near: 28)" };
        parsed(&format!(
            "(name: \"Test\", rpm: 600, magazine: {magazine}, reload_s: 1, recoil: (kick: Ranged(up_deg: 0.6, side_max_deg: 0.3)), \
             spread: (aimed: (still: Deg(0.4)), per_shot_deg: {growth}), {damage})"
        ))
    });
    let parts = prop::collection::vec((0..3_u8, any_part_fields(), -20..20_i32), 0..7);
    (weapon, parts, maybe(1..3_u32), maybe(prop::sample::select(&[0.3, 1.2][..]))).prop_map(
        |(base, parts, most, budget)| {
            let numbered = |(index, (slot, fields, rpm_pct)): (usize, &(u8, String, i32))| {
                part(&format!("p{index}"), &format!("s{slot}"), &format!("{fields} rpm_pct: {rpm_pct}"))
            };
            let attachments = parts.iter().enumerate().map(numbered).collect();
            Query { limits: Limits { most, budget, min_magazine: None }, ..Query::new(base, attachments) }
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_winner_is_the_best_of_brute_force(query in any_small_query(), distance_m in 10.0..45.0_f64) {
        let mut contest = Contest { top: Some(1), runs: Some(1_024), ..contest(&query, Goal::Ttk, distance_m) };
        contest.scenario.hand_error = 0.2;
        let times = every_build(&query).into_iter().filter_map(|build| Some((build.attachments.len(), in_full(&contest, build)?)));
        let (best_count, best) = times.min_by(|a, b| a.1.time_s.total_cmp(&b.1.time_s).then(a.0.cmp(&b.0))).unwrap();

        let (candidates, standings) = ranked(&query, &contest);
        let winner = candidates.build(standings[0].index);
        prop_assert!(meets(&winner, query.limits) && winner.attachments.len() <= best_count);
        let time = in_full(&contest, winner).unwrap();
        assert_near!(standings[0].expected_s.unwrap(), time.time_s, 1e-9);
        // It may be a simpler build that cannot be told apart from the best.
        assert_near!(time.time_s, best.time_s, 3.0 * time.error_s.hypot(best.error_s) + 1e-9);
    }

    #[test]
    fn every_way_to_fire_is_listed_once_by_its_simplest_build(query in any_query()) {
        let contest = Contest { runs: Some(1), ..contest(&query, Goal::Hits, 25.0) };
        let fired = query.stats_that_are_fired(&contest.scenario);
        let mut expected: Vec<_> = every_build(&query).iter().map(|build| outcome(build, &fired)).collect();
        expected.sort();
        expected.dedup_by(|next, kept| next.0 == kept.0);
        let candidates = outcome_of(Work::new(query, Some(contest))).ok().map(|(candidates, _)| candidates);
        let builds = candidates.iter().flat_map(|all| (0..all.len()).map(|index| all.build(index)));
        let mut listed: Vec<_> = builds.map(|build| outcome(&build, &fired)).collect();
        listed.sort();
        prop_assert_eq!(listed, expected);
    }
}

#[test]
fn a_race_for_hits_finds_what_firing_every_build_in_full_does_in_steps_of_any_size() {
    let query = trade_offs(2, 5, 0.0, 3);
    let contest = Contest { top: Some(3), ..contest(&query, Goal::Hits, 50.0) };
    let rate = |build| {
        let scenario = contest.scenario.with_build(build);
        Trial::new(&scenario, 8, 1.0).count(1..2_501).rate(&scenario)
    };
    let best = every_build(&query).into_iter().map(rate).fold(0.0, f64::max);
    let (candidates, standings) = ranked(&query, &contest);
    assert_eq!((candidates.len(), standings.len()), (36, 3));
    assert_near!(standings[0].figure, best, 2.0 * standings[0].error.unwrap());
    for standing in &standings {
        assert_near!(standing.hit_rate.unwrap(), rate(candidates.build(standing.index)), 1e-12);
        assert_near!(standing.expected_s.unwrap(), in_full(&contest, candidates.build(standing.index)).unwrap().time_s);
    }
    assert_eq!(standings, outcome_of(Work::new(query.clone(), Some(contest.clone())).in_long_steps()).unwrap().1);

    let all = ranked(&query, &Contest { top: None, ..contest }).1;
    assert_eq!(all.len(), 36);
    assert!(all[35].runs < 2_500 && all.is_sorted_by_key(|standing| standing.place));
}

#[test]
fn a_crowded_race_spends_its_runs_on_the_leaders_and_keeps_the_simplest() {
    // 256 builds with one shot each, whose cones differ by too little for any to be clearly worse.
    let part = |slot: u32| part(&format!("p{slot}"), &format!("s{slot}"), &format!("spread_pct: -{}e-4", 1 << slot));
    let query = Query::new(rifle(), (0..8).map(part).collect());
    let contest = Contest { length: Length::Shots(1), runs: Some(4_096), ..contest(&query, Goal::Hits, 70.0) };
    let mut race = Race::new(ranked(&query, &Contest { runs: Some(1), ..contest.clone() }).0, &contest);
    race.crowded_runs = 1;
    let standings = std::iter::repeat_with(|| race.step(u64::MAX)).flatten().next().unwrap().standings;
    assert_eq!((standings.len(), race.candidates().build(standings[0].index).id()), (256, "test".into()));
    assert!(standings[..10].iter().all(|standing| standing.runs == 4_096 && standing.place == 1));
    assert!(standings.iter().map(|standing| standing.runs).sum::<u64>() < 256 * 4_096 / 2);
}

#[test]
fn the_error_is_that_of_a_coin() {
    // One shot in a cone that is wider than the figure: each run hits or misses, so the error is √(p (1 − p) / n).
    let query = query(&[], &[]);
    let contest = Contest { length: Length::Shots(1), runs: None, ..contest(&query, Goal::Hits, 70.0) };
    let best = ranked(&query, &contest).1[0];
    let expected = (best.figure * (1.0 - best.figure) / best.runs as f64).sqrt();
    assert_near!(best.error.unwrap(), expected, 0.4 * expected);
    assert!(best.error.unwrap() <= 0.005 * best.figure && best.runs > 8_192, "{best:?}");
}

#[test]
fn a_tie_goes_to_the_fewest_attachments_and_then_the_cheapest() {
    let parts = [
        ("dear", "a", "damage_pct: 5, cost: 9"),
        ("cheap", "a", "damage_pct: 6, cost: 1"),
        ("wide", "b", "spread_pct: 90"),
    ];
    let query = Query { limits: Limits { most: Some(1), ..Limits::default() }, ..query(&parts, &[]) };
    assert_eq!(
        places(&query, &contest(&query, Goal::Hits, 40.0)),
        ["1 test", "1 test+cheap", "1 test+dear", "4 test+wide"]
    );
}

#[test]
fn a_build_that_kills_fast_but_seldom_does_not_win_and_one_that_cannot_is_not_ranked() {
    // Four hits kill. The small magazine has just four, so its kills without a reload all take 0.27 s, against 0.3 s.
    let query = query(&[("small", "a", "magazine: 4, rpm_pct: 10"), ("blanks", "a", "damage_pct: -100")], &[]);
    let contest = Contest { length: Length::Magazine, ..contest(&query, Goal::Ttk, 40.0) };
    assert_eq!(places(&query, &contest), ["1 test", "2 test+small"]);
    let standings = ranked(&query, &contest).1;
    assert!(standings[1].t100_mean_s < standings[0].t100_mean_s);
}

#[test]
fn where_no_build_kills_none_is_ranked() {
    let query = trade_offs(2, 3, 0.0, 3);
    let refusal = |contest| outcome_of(Work::new(query.clone(), Some(contest))).unwrap_err();
    let far = contest(&query, Goal::Ttk, 2_000.0);
    assert_eq!(refusal(far.clone()).to_string(), "no build kills at 2000 m within 50 magazines");
    let harmless = far.scenario.with_build(weapon("kick: Ranged(up_deg: 1)", ""));
    assert_eq!(refusal(Contest { scenario: harmless, ..far }), BuildsError::NoDamage("test".into()));
}

#[test]
fn with_too_many_builds_the_leaders_are_improved_off_the_front() {
    // There are 10⁵ builds, and the front has one: the slowest bolt in every slot, since it kicks least.
    let bolt = |index: u32| {
        let (slot, step) = (index / 9, f64::from(index % 9 + 1));
        let fields = format!("vertical_pct: {}, rpm_pct: {}", -step * 0.1_f64.powi(slot as i32), 1.0 - step * 0.1);
        part(&format!("p{index}"), &format!("s{slot}"), &fields)
    };
    let base = weapon("kick: Ranged(up_deg: 1)", "damage: (near: 25)");
    let query = Query { by: vec![Stat::Vertical], ..Query::new(base, (0..45).map(bolt).collect()) };
    let (candidates, standings) = ranked(&query, &Contest { runs: Some(8), ..contest(&query, Goal::Ttk, 10.0) });
    assert_eq!(candidates.scope, Scope::Found);
    // A perfect hand never misses, so the quickest bolts win: 0.9 % each.
    assert_eq!(candidates.build(standings[0].index).id(), "test+p0+p9+p18+p27+p36");
    assert_near!(standings[0].figure, 0.3 / 1.045);
}

#[test]
fn work_names_leaders_while_it_fires_and_its_progress_never_falls() {
    let query = trade_offs(2, 5, 0.0, 3);
    let firing = |status| match status {
        Status::Firing { progress, leaders, .. } => Some((progress, leaders.standings.len())),
        _ => None,
    };
    let steps: Vec<_> = Work::new(query.clone(), Some(contest(&query, Goal::Ttk, 50.0))).filter_map(firing).collect();
    assert!(steps[1].1 > 0 && steps[1].0 < 0.1, "{steps:?}");
    assert!(steps.is_sorted_by(|a, b| a.0 <= b.0 && b.0 <= 1.0));
}
