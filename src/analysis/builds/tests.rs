use proptest::{option::of as maybe, prelude::*, sample::subsequence};

use super::*;
use crate::{
    analysis::{
        Length, Scenario,
        hits::Trial,
        ttk::{Duel, Tactics},
    },
    sim::Conditions,
    store::ron,
    weapon::{AttachmentFile, Build, Loadout, Named, Stacking, testing::*},
};

const HELD: Tactics = Tactics { compensation: 1.0, burst: None, pause_s: 0.0, health: 100.0 };

fn part(id: &str, slot: &str, fields: &str) -> Named<AttachmentFile> {
    Named::new(id, ron::parse(&format!("(name: {id:?}, slot: {slot:?}, {fields})"), "part.ron".as_ref()).unwrap())
}

fn rifle() -> Build {
    let rest = "spread: (aimed: (still: Deg(0.5)), hip: (still: Deg(2))), damage: (near: 25), reload_s: 2";
    weapon("kick: Ranged(up_deg: 0.5, side_min_deg: 0.1, side_max_deg: 0.3)", rest)
}

fn query(parts: &[(&str, &str, &str)], by: &[Stat]) -> Query {
    let parts = parts.iter().map(|(id, slot, fields)| part(id, slot, fields));
    Query { by: by.into(), ..Query::new(rifle(), parts.collect()) }
}

fn search(query: &Query) -> Result<Front, BuildsError> {
    let mut search = FrontSearch::new(query)?;
    loop {
        let before = search.progress();
        if let Some(front) = search.step()? {
            return Ok(front);
        }
        assert!((before..=1.0).contains(&search.progress()));
    }
}

fn ids(query: &Query) -> Vec<String> {
    let front = search(query).unwrap();
    (0..front.len()).map(|index| front.build(index).id()).collect()
}

/// The chosen stats in billionths, turned so that less is better, and the number of attachments.
fn outcome(build: &Build, by: &[Stat]) -> (Vec<i64>, usize) {
    let stats = Stats::of(&build.clone().into());
    (by.iter().map(|&stat| (stat.badness(stats[stat]) * 1e9).round() as i64).collect(), build.attachments.len())
}

fn meets(build: &Build, limits: Limits) -> bool {
    let loadout = Loadout::from(build.clone());
    limits.most.is_none_or(|most| build.attachments.len() <= most as usize)
        && limits.budget.is_none_or(|budget| loadout.cost <= budget + 1e-9)
        && limits.min_magazine.is_none_or(|rounds| loadout.magazine >= rounds)
}

/// The outcomes on the front, by trying every build as a user would fit it.
fn brute_force(query: &Query) -> Vec<(Vec<i64>, usize)> {
    let mut parts = query.attachments.clone();
    parts.sort_by_key(|part| part.file.slot_key());
    let mut builds = vec![query.base.clone()];
    for part in parts {
        let with_it = |build: &Build| {
            let mut build = build.clone();
            build.attach(part.clone()).ok().map(|()| build)
        };
        builds.extend(builds.iter().filter_map(with_it).collect::<Vec<_>>());
    }
    let allowed = builds.iter().filter(|build| meets(build, query.limits));
    let mut outcomes: Vec<_> = allowed.map(|build| outcome(build, &query.by)).collect();
    // In this order, whatever beats an outcome, or equals it with fewer attachments, comes before it.
    outcomes.sort();
    let mut front: Vec<(Vec<i64>, usize)> = Vec::new();
    for outcome in outcomes {
        if !front.iter().any(|kept| kept.0.iter().zip(&outcome.0).all(|(kept, own)| kept <= own)) {
            front.push(outcome);
        }
    }
    front
}

fn assert_is_brute_force(query: &Query) {
    let mut found = Vec::new();
    match search(query) {
        Err(error) => assert!(matches!(error, BuildsError::NoBuild(_)), "{error}"),
        Ok(front) => {
            for index in 0..front.len() {
                let mut build = query.base.clone();
                for part in front.added(index) {
                    build.attach(part.clone()).unwrap();
                }
                assert!(meets(&build, query.limits), "{}", build.id());
                let resolved = Stats::of(&build.clone().into());
                for stat in Stat::ALL {
                    assert_near!(front.stats(index)[stat], resolved[stat], 1e-9);
                }
                found.push(outcome(&build, &query.by));
            }
        }
    }
    found.sort();
    assert_eq!(found, brute_force(query));
}

/// Few values, so that ties are common, and some that take a factor to 0.
fn any_part_fields() -> impl Strategy<Value = String> {
    let one_of = |name: &'static str, values: &'static [&'static str], chance: f64| {
        let value = prop::option::weighted(chance, prop::sample::select(values));
        value.prop_map(move |value| value.map(|value| format!("{name}: {value},")).unwrap_or_default())
    };
    let percentages = &["-100", "-60", "-20", "-10", "-10.1", "-20.2", "-30.3", "10", "25"];
    let conflicts = &[r#"["p0"]"#, r#"["p3", "p7"]"#, r#"["s1"]"#, r#"["S3", "p5"]"#, r#"["kept"]"#];
    vec![
        one_of("vertical_pct", percentages, 0.7),
        one_of("spread_pct", percentages, 0.5),
        one_of("damage_pct", percentages, 0.4),
        one_of("magazine", &["20", "30", "45", "60"], 0.2),
        one_of("cost", &["0.1", "0.2", "0.3", "1", "-0.5"], 0.7),
        one_of("conflicts", conflicts, 0.2),
    ]
    .prop_map(|fields| fields.concat())
}

fn any_query() -> impl Strategy<Value = Query> {
    let stats = vec![Stat::Vertical, Stat::Spread, Stat::Damage, Stat::Magazine, Stat::Cost];
    let budget = prop::sample::select(&[-0.5, 0.0, 0.3, 0.6, 1.2][..]);
    let limits = (maybe(0..5_u32), maybe(budget), prop::option::weighted(0.3, 25..62_u32));
    let parts = prop::collection::vec((0..5_u8, any_part_fields()), 0..14);
    let base =
        (maybe(any_part_fields()), prop::sample::select(&Stacking::ALL[..]), prop::sample::select(&[0.0, -15.0][..]));
    (parts, subsequence(stats, 0..=5).prop_shuffle(), limits, base).prop_map(
        |(parts, by, (most, budget, min_magazine), (kept, stacking, modifier))| {
            let mut base = Build { stacking: Some(stacking), ..rifle() };
            base.vertical_pct.0 = modifier;
            base.attachments.extend(kept.map(|fields| part("kept", "s2", &fields)));
            let numbered = |(index, (slot, fields)): (usize, &(u8, String))| {
                part(&format!("p{index}"), &format!("s{slot}"), fields)
            };
            let attachments = parts.iter().enumerate().map(numbered).collect();
            Query { by, limits: Limits { most, budget, min_magazine }, ..Query::new(base, attachments) }
        },
    )
}

/// Slots whose attachments each gain on some stats what they lose on the others, give or take `noise` percent.
fn trade_offs(slots: usize, each: usize, noise: f64, seed: u64) -> Query {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut random_part = |index: usize| {
        let [a, b, c]: [f64; 3] = std::array::from_fn(|_| rng.random_range(-1.0..1.0));
        let fields = format!(
            "vertical_pct: {}, horizontal_pct: {}, spread_pct: {}",
            5.0 * a,
            5.0 * b,
            noise * c - 5.0 * (a + b)
        );
        part(&format!("p{index}"), &format!("s{}", index / each), &fields)
    };
    let attachments = (0..slots * each).map(&mut random_part).collect();
    Query { by: vec![Stat::Vertical, Stat::Horizontal, Stat::Spread], ..Query::new(rifle(), attachments) }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_front_equals_brute_force(query in any_query()) {
        assert_is_brute_force(&query);
    }
}

#[test]
fn a_front_of_hundreds_equals_brute_force_too() {
    for (seed, stacking) in [(1, Stacking::Additive), (2, Stacking::Multiplicative)] {
        let mut query = trade_offs(4, 7, 1.0, seed);
        query.base.stacking = Some(stacking);
        assert!(search(&query).unwrap().len() > 200);
        assert_is_brute_force(&query);
        query.limits.most = Some(3);
        assert_is_brute_force(&query);
    }
}

#[test]
fn the_front_is_listed_from_the_best_on_the_first_stat() {
    let parts = [
        ("brake", "muzzle", "vertical_pct: -20, spread_pct: 10"),
        ("can", "muzzle", "spread_pct: -15"),
        ("worse", "muzzle", "vertical_pct: -10, spread_pct: 10"),
        ("grip", "grip", "vertical_pct: -30"),
        ("charm", "charm", "zoom: 2"),
    ];
    assert_eq!(ids(&query(&parts, &[Stat::Vertical, Stat::Spread])), ["test+grip+brake", "test+grip+can"]);
    assert_eq!(ids(&query(&parts, &[Stat::Spread])), ["test+can"]);
    let narrowed =
        Query { slots: vec![" Muzzle".into()], without: vec!["BRAKE".into()], ..query(&parts, &[Stat::Vertical]) };
    assert_eq!(ids(&narrowed), ["test+worse"]);
}

#[test]
fn a_lead_that_a_later_slot_wipes_out_does_not_win_the_tie() {
    let parts = [("a", "a", "vertical_pct: -10, magazine: 40"), ("b", "b", "vertical_pct: -100, magazine: 50")];
    assert_eq!(ids(&query(&parts, &[Stat::Vertical])), ["test+b"]);
    assert_eq!(ids(&query(&parts, &[Stat::Magazine])), ["test+b"]);
}

#[test]
fn each_refusal_names_its_cause() {
    let parts = [("drum", "magazine", "magazine: 60, cost: 5"), ("grip", "grip", "vertical_pct: -30")];
    let plain = query(&parts, &[Stat::Vertical]);
    let limited = |most, budget, min_magazine| Query { limits: Limits { most, budget, min_magazine }, ..plain.clone() };
    for (query, cause) in [
        (limited(None, None, Some(61)), "the largest magazine holds 60"),
        (limited(None, Some(-1.0), None), "none costs less than 0"),
        (limited(None, Some(4.0), Some(60)), "cannot all be met at once"),
        (Query { base: fitted(rifle(), ""), ..limited(Some(0), None, None) }, "already has 1 attached"),
        (Query { slots: vec!["stock".into()], ..plain.clone() }, "no slot `stock`; it has grip, magazine"),
        (Query { without: vec!["drun".into()], ..plain.clone() }, "did you mean `drum`?"),
        (
            Query { base: fitted(rifle(), ""), without: vec!["part".into()], ..plain.clone() },
            "`part` is in the loadout",
        ),
    ] {
        let message = search(&query).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_front_too_large_to_hold_is_refused() {
    // No build beats another, and there are 31⁸ of them.
    let error = search(&trade_offs(8, 30, 0.0, 1)).unwrap_err();
    assert!(matches!(error, BuildsError::TooLarge { slots: 8, .. }), "{error}");
}

#[test]
fn the_stats_that_matter_follow_the_set_up() {
    let fields = "vertical_pct: -5, buildup_pct: -5, spread_pct: -5, hip_spread_pct: -5, moving_spread_pct: -5, \
                  range_pct: 5, rpm_pct: 5, cost: 1";
    let query = query(&[("all", "a", fields)], &[]);
    let aimed = Scenario::new(rifle(), Conditions::default(), 25.0);
    assert_eq!(query.stats_that_matter(&aimed), [Stat::Vertical, Stat::Spread, Stat::Rpm]);
    let hip = Scenario { conditions: Conditions { aimed: false, ..aimed.conditions }, ..aimed };
    assert_eq!(query.stats_that_matter(&hip), [Stat::Vertical, Stat::HipSpread, Stat::Rpm]);
}

fn contest(query: &Query, goal: Goal, distance_m: f64) -> Contest {
    let scenario = Scenario::new(query.base.clone(), Conditions::default(), distance_m);
    Contest { scenario, goal, length: Length::Shots(8), tactics: HELD, top: None, runs: Some(2_500) }
}

fn race(front: &Front, contest: &Contest, step: u64) -> Ranking {
    let mut race = Race::new(front, contest);
    loop {
        let before = race.progress();
        if let Some(ranking) = race.step(step) {
            return ranking;
        }
        assert!((before..=1.0).contains(&race.progress()));
    }
}

#[test]
fn a_race_finds_the_builds_that_firing_every_one_in_full_does() {
    let query = trade_offs(2, 5, 0.0, 3);
    let front = search(&query).unwrap();
    let contest = Contest { top: Some(3), ..contest(&query, Goal::Hits, 50.0) };
    let in_full = |index| {
        let scenario = contest.scenario.with_build(front.build(index));
        (Trial::new(&scenario, 8, 1.0).count(1..2_501).rate(&scenario), index)
    };
    let mut rates: Vec<_> = (0..front.len()).map(in_full).collect();
    rates.sort_by(|a, b| b.0.total_cmp(&a.0));
    let ranking = race(&front, &contest, 100_000);
    assert_eq!(ranking.standings.len(), 3);
    for (standing, (rate, index)) in ranking.standings.iter().zip(rates) {
        assert_eq!((standing.index, standing.runs), (index, 2_500));
        assert_near!(standing.hit_rate, rate, 1e-12);
        let scenario = contest.scenario.with_build(front.build(index));
        let duel = Duel::new(&scenario, 8, HELD).unwrap();
        assert_near!(standing.t100_mean_s.unwrap(), duel.t100(&duel.count(1..2_501)).mean_s.unwrap(), 1e-12);
    }
    assert_eq!(ranking, race(&front, &contest, 1));

    let all = race(&front, &Contest { top: None, ..contest }, u64::MAX).standings;
    assert_eq!((all.len(), all[front.len() - 1].runs), (front.len(), 512));
    assert!(all.is_sorted_by(|a, b| a.hit_rate >= b.hit_rate - 1e-6));
}

#[test]
fn a_crowded_race_spends_its_runs_on_the_leaders() {
    // 64 builds with one shot each, whose cones differ by too little for any to drop out as clearly worse.
    let part = |slot: u32| {
        part(&format!("p{slot}"), &format!("s{slot}"), &format!("spread_pct: -{0}e-5, cost: {0}", 1 << slot))
    };
    let query = Query { by: vec![Stat::Spread, Stat::Cost], ..Query::new(rifle(), (0..6).map(part).collect()) };
    let contest = Contest { length: Length::Shots(1), runs: Some(4_096), ..contest(&query, Goal::Hits, 70.0) };
    let mut race = Race::new(&search(&query).unwrap(), &contest);
    race.crowded_runs = 1;
    let standings = std::iter::repeat_with(|| race.step(u64::MAX)).flatten().next().unwrap().standings;
    assert_eq!(standings.len(), 64);
    assert!(standings[..10].iter().all(|standing| standing.runs == 4_096 && standing.place == 1));
    // The rounds have 64, 32, 16 and 10 builds, and second chances may take as many runs again.
    let of_rounds: u64 = 64 * 512 + 32 * 512 + 16 * 1_024 + 10 * 2_048;
    assert!((of_rounds..=2 * of_rounds).contains(&standings.iter().map(|standing| standing.runs).sum()));
}

#[test]
fn the_error_is_that_of_a_coin() {
    // One shot in a cone that is wider than the figure: each run hits or misses, so the error is √(p (1 − p) / n).
    let query = query(&[], &[]);
    let contest = Contest { length: Length::Shots(1), runs: None, ..contest(&query, Goal::Hits, 70.0) };
    let best = race(&search(&query).unwrap(), &contest, u64::MAX).standings[0];
    let expected = (best.hit_rate * (1.0 - best.hit_rate) / best.runs as f64).sqrt();
    assert_near!(best.error.unwrap(), expected, 0.3 * expected);
    assert!(best.error.unwrap() <= 0.005 * best.hit_rate && best.runs > 8_192, "{best:?}");
}

#[test]
fn builds_that_fire_alike_share_a_place() {
    let parts =
        [("long", "a", "magazine: 40"), ("hot", "a", "damage_pct: 5"), ("wide", "a", "spread_pct: 90, rpm_pct: 5")];
    let query = query(&parts, &[Stat::Magazine, Stat::Damage, Stat::Rpm]);
    let front = search(&query).unwrap();
    let ranking = race(&front, &Contest { length: Length::Magazine, ..contest(&query, Goal::Hits, 40.0) }, u64::MAX);
    let places: Vec<_> = ranking.standings.iter().map(|each| (front.build(each.index).id(), each.place)).collect();
    assert_eq!(places, [("test+long".into(), 1), ("test+hot".into(), 1), ("test+wide".into(), 3)]);
}

#[test]
fn a_build_that_kills_fast_but_seldom_does_not_win() {
    // Four hits kill. The small magazine has just four, so its kills all take 0.27 s, against 0.3 s at best.
    let query = query(&[("small", "magazine", "magazine: 4, rpm_pct: 10")], &[Stat::Magazine, Stat::Rpm]);
    let front = search(&query).unwrap();
    let contest = Contest { length: Length::Magazine, ..contest(&query, Goal::Ttk, 40.0) };
    let [plain, small] = race(&front, &contest, u64::MAX).standings[..] else { panic!("two builds") };
    assert_eq!(front.build(small.index).id(), "test+small");
    assert!(small.t100_mean_s < plain.t100_mean_s);
    let (time_s, failures) = (3.0 * 60.0 / 660.0, 1.0 / small.finished.unwrap() - 1.0);
    assert_near!(small.figure.unwrap(), time_s + failures * (time_s + 2.0));
}

#[test]
fn work_shows_the_front_while_it_fires_and_ends_with_the_answer() {
    let query = trade_offs(2, 3, 0.0, 3);
    let (front, contest) = (search(&query).unwrap(), contest(&query, Goal::Ttk, 50.0));
    let steps: Vec<Status> = Work::new(query.clone(), Some(contest.clone())).collect();
    assert_eq!(steps[0], Status::Searching { progress: 0.0 });
    assert!(steps.contains(&Status::Firing { front: front.clone(), progress: 0.0 }));
    let ranking = Some(race(&front, &contest, u64::MAX));
    assert_eq!(steps.last(), Some(&Status::Done { front: front.clone(), ranking }));
    assert_eq!(Work::new(query.clone(), None).last(), Some(Status::Done { front, ranking: None }));

    let harmless = contest.scenario.with_build(weapon("kick: Ranged(up_deg: 1)", ""));
    let refused: Vec<Status> = Work::new(query, Some(Contest { scenario: harmless, ..contest })).collect();
    assert_eq!(refused, [Status::Failed(BuildsError::NoDamage("test".into()))]);
}
