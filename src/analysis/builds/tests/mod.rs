mod ranking;

use proptest::{option::of as maybe, prelude::*, sample::subsequence};

use super::*;
use crate::{
    analysis::Scenario,
    sim::Conditions,
    store::ron,
    weapon::{AttachmentFile, Build, Loadout, Named, Stacking, testing::*},
};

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

fn search(query: &Query) -> Result<Candidates, BuildsError> {
    let mut search = FrontSearch::new(slots::Slots::new(query)?);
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

/// Every build within the limits, fitted as a user would.
fn every_build(query: &Query) -> Vec<Build> {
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
    builds.retain(|build| meets(build, query.limits));
    builds
}

/// The outcomes on the front.
fn brute_force(query: &Query) -> Vec<(Vec<i64>, usize)> {
    let mut outcomes: Vec<_> = every_build(query).iter().map(|build| outcome(build, &query.by)).collect();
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
        one_of("magazine_add", &["5", "10", "15"], 0.15),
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
