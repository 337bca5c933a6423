//! Weapons for tests: the sample files, one-line weapons, and any valid weapon for property tests.

use std::{path::PathBuf, sync::Arc};

use proptest::{option::of as maybe, prelude::*, test_runner::RngSeed};

use super::{Build, Catalogue, Loadout, Named, catalogue};
use crate::store::ron;

pub(crate) fn case_path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

/// A sample weapon with sample attachments.
pub(crate) fn case(weapon: &str, attachments: &[&str]) -> Build {
    let path = |name: String| case_path(&name).display().to_string();
    let mut build = Build::new(Catalogue::default().weapon(&path(format!("{weapon}.ron"))).unwrap());
    for name in attachments {
        build.attach(Catalogue::default().attachment(&path(format!("attachments/{name}.ron"))).unwrap()).unwrap();
    }
    build
}

pub(crate) fn built_in(loadout: &str) -> Build {
    Catalogue::of(catalogue::built_in()).build(loadout).unwrap()
}

pub(crate) fn parsed(text: &str) -> Build {
    Build::new(Named::new("test", ron::parse(text, "test.ron".as_ref()).unwrap()))
}

/// A 600 rpm weapon with 30 rounds, these fields in its `recoil` block and those beside it.
pub(crate) fn weapon(recoil: &str, rest: &str) -> Build {
    parsed(&format!("(name: \"Test\", rpm: 600, magazine: 30, recoil: ({recoil}), {rest})"))
}

pub(crate) fn fitted(mut build: Build, fields: &str) -> Build {
    let slot = build.attachments.len();
    let file = ron::parse(&format!("(name: \"Part\", slot: \"{slot}\", {fields})"), "part.ron".as_ref()).unwrap();
    build.attach(Named::new("part", file)).unwrap();
    build
}

pub(crate) fn loaded(build: Build) -> Arc<Loadout> {
    Arc::new(build.into())
}

/// Asserts that a value matches a worked number: to six decimals, or within a given tolerance.
macro_rules! assert_near {
    ($actual:expr, $expected:expr) => {
        assert_near!($actual, $expected, 6e-7)
    };
    ($actual:expr, $expected:expr, $tolerance:expr) => {{
        let (actual, expected): (f64, f64) = ($actual, $expected);
        assert!((actual - expected).abs() <= $tolerance, "{} is {actual}, not {expected}", stringify!($actual));
    }};
}
pub(crate) use assert_near;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Mostly everyday values, and now and then one of the limits.
fn number(usual: std::ops::Range<f64>, limits: [f64; 2]) -> impl Strategy<Value = f64> {
    prop_oneof![8 => usual, 1 => Just(limits[0]), 1 => Just(limits[1])]
}

fn field(
    name: &'static str,
    value: impl Strategy<Value = impl std::fmt::Display + std::fmt::Debug> + 'static,
) -> impl Strategy<Value = String> {
    // Boxed, because the state of a whole weapon's fields would otherwise overflow a test's stack.
    maybe(value).prop_map(move |value| value.map(|value| format!("{name}: {value},")).unwrap_or_default()).boxed()
}

fn any_kick() -> impl Strategy<Value = String> {
    let kick = || number(-1.0..2.0, [-90.0, 90.0]);
    let pull = field("pull", prop_oneof!["Both", "Left", "Right"]);
    let then = ["RepeatLast", "Loop", "LoopFrom(1)", "Stop", "Drift(yaw_deg: (-0.1, 0.4), pitch_deg: (0, 1))"];
    let then = prop::sample::select(then.to_vec());
    prop_oneof![
        (kick(), field("side_min_deg", number(0.0..0.2, [0.0, 0.2])), 0.2..1.0, pull)
            .prop_map(|(up, min, max, pull)| format!("Ranged(up_deg: {up}, {min} side_max_deg: {max}, {pull})")),
        (-1.0..1.0, number(1.0..30.0, [1.0, 90.0]), 0.0..20.0).prop_map(|(low, high, side)| {
            format!("Ranged(up_deg: {low}, up_max_deg: {high}, side_max_deg: {side})")
        }),
        (
            -99_999..99_999,
            number(0.0..90.0, [0.0, 180.0]),
            number(1.0..30.0, [1.0, 1000.0]),
            field("smooth", any::<bool>())
        )
            .prop_map(|(seed, angle, size, smooth)| {
                format!("Seeded(seed: {seed}, angle_variance_deg: {angle}, size: {size}, size_variance: 1, {smooth})")
            }),
        (kick(), -0.3..1.0, 0.3..1.0)
            .prop_map(|(up, left, right)| format!("LeftRight(up_deg: {up}, left_deg: {left}, right_deg: {right})")),
        (prop::collection::vec((kick(), kick()), 1..6), then).prop_map(|(kicks, then)| {
            let kicks: Vec<String> = kicks.iter().map(|(yaw, pitch)| format!("(yaw: {yaw}, pitch: {pitch})")).collect();
            format!("Keyframes(kicks_deg: [{}], then: {then})", kicks.join(","))
        }),
    ]
}

fn any_recovery() -> impl Strategy<Value = String> {
    let rate = || number(1.0..40.0, [0.0, 1e9]);
    let delay = || field("delay_s", number(0.0..0.3, [0.0, 3600.0]));
    prop_oneof![
        (rate(), delay(), field("credit", any::<bool>()))
            .prop_map(|(a, b, c)| format!("Linear(deg_per_s: {a}, {b} {c})")),
        (rate(), delay()).prop_map(|(rate, delay)| format!("Exponential(rate_per_s: {rate}, {delay})")),
        (number(20.0..900.0, [1e-6, 1e9]), rate()).prop_map(|(k, c)| format!("Spring(stiffness: {k}, damping: {c})")),
        (
            field("scale", number(0.5..3.0, [0.0, 1000.0])),
            field("velocity_decay_per_s", number(2.0..9.0, [0.1, 1000.0])),
            field("rate_per_s", rate()),
            field("deg_per_s", rate()),
        )
            .prop_map(|(a, b, c, d)| format!("Punch({a} {b} {c} {d})")),
    ]
}

/// The text of any valid weapon file.
pub(crate) fn any_weapon_text() -> impl Strategy<Value = String> {
    let tenfold = || number(0.1..1.0, [0.001, 3600.0]);
    let recoil = (
        any_kick().boxed(),
        field("first_shot", number(0.0..3.0, [0.0, 1000.0])),
        field("buildup_pct", number(-10.0..10.0, [-100.0, 10_000.0])),
        field("deviation_deg", number(0.0..35.0, [0.0, 180.0])),
        field("pitch_max_deg", 0.0..40.0),
        field("yaw_limits_deg", (-5.0..0.0, 0.0..5.0).prop_map(|(left, right)| format!("({left}, {right})"))),
        field("camera_follow", number(0.0..1.0, [0.0, 1.0])),
        field("reset_s", number(0.0..1.0, [0.0, 3600.0])),
        field("recovery", any_recovery()),
        field("count_tenfold_s", tenfold()),
    )
        .prop_map(|(kick, a, b, c, d, e, f, g, h, i)| format!("kick: {kick}, {a} {b} {c} {d} {e} {f} {g} {h} {i}"));
    let cone = (prop_oneof!["Disk", "Radial"], number(0.0..3.0, [0.0, 90.0]), 0.0..0.5, field("tenfold_s", tenfold()));
    let spread = cone.prop_map(|(shape, still, growth, tenfold)| {
        format!("(shape: {shape}, aimed: (still: Deg({still}), max: Deg(2)), hip: (still: Moa(90), moving: Deg(4)), per_shot_deg: {growth}, {tenfold})")
    });
    let modes = prop_oneof![Just("[Auto, Single]"), Just("[Burst(3), Auto]"), Just("[Single]")];
    let pellets = (1..12_u32).prop_map(|count| format!("(count: {count}, radius_cm_at_15m: 20)"));
    let handling = (
        field("fire_modes", modes),
        field("burst_gap_s", number(0.0..0.5, [0.0, 3600.0])),
        field("has_sights", any::<bool>()),
        field("allows_prone", any::<bool>()),
    )
        .prop_map(|(modes, gap, sights, prone)| format!("{modes} {gap} {sights} {prone}"));
    let rest = (handling, field("spread", spread), field("pellets", pellets));
    ("[a-zé°\"\\\\:,()/ ]{0,12}", number(200.0..1200.0, [1.0, 12_000.0]), 1..40_u32, recoil, rest).prop_map(
        |(name, rpm, magazine, recoil, (handling, spread, pellets))| {
            let name = format!("W{name}");
            format!(
                "(name: {name:?}, rpm: {rpm}, magazine: {magazine}, reload_s: 0.4, recoil: ({recoil}), {handling} {spread} {pellets}
                 stances: (crouch: (recoil: 0.8, spread: 0.7)), damage: (near: 20), bullet: (speed_m_s: 500))"
            )
        },
    )
}

pub(crate) fn any_build() -> impl Strategy<Value = Build> {
    any_weapon_text().prop_map(|text| parsed(&text))
}

/// A valid file with a few pieces cut out, doubled or replaced by troublesome ones.
pub(crate) fn mutated(valid: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    const PIECES: [&str; 20] = [
        "", "(", ")", "[", ",", ";", ":", "\"", "“", "\n", "-", "−", "NaN", "1e999", "/*", "//", "é", "0,5", "\u{a0}",
        "r#\"",
    ];
    let edit = (any::<prop::sample::Index>(), 0..8_usize, 0..=PIECES.len());
    (valid, prop::collection::vec(edit, 1..4)).prop_map(|(text, edits)| {
        let mut chars: Vec<char> = text.chars().collect();
        for (place, length, piece) in edits {
            let start = place.index(chars.len() + 1);
            let span = start..(start + length).min(chars.len());
            let new = PIECES.get(piece).map_or_else(|| chars[span.clone()].repeat(2), |piece| piece.chars().collect());
            chars.splice(span, new);
        }
        chars.into_iter().collect()
    })
}
