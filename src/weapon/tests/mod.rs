mod games;

use std::fs;

use proptest::prelude::*;

use super::{
    catalogue::{self, Origin},
    file::Pull,
    loadout::{Recovery, Source, Stack},
    search_path::{SearchPath, files_in},
    testing::*,
    units::Percent,
    *,
};
use crate::store::ron;

const KICK: &str = "kick: Ranged(up_deg: 1)";

fn refusal(text: &str) -> String {
    Item::parse(text, "w.ron".as_ref()).unwrap_err().to_string()
}

#[test]
fn percentages_add_or_multiply() {
    assert_near!(Stack::new(Stacking::Additive, [-10.0, -10.0]).factor, 0.8);
    assert_near!(Stack::new(Stacking::Additive, [-70.0, -70.0]).factor, 0.0);
    assert_near!(loaded(case("keyframes", &["flash-hider", "vertical-grip", "drum"])).factors.vertical.factor, 0.63504);
}

#[test]
fn a_modifier_counts_as_one_more_attachment() {
    let build = Build { vertical_pct: Percent(-10.0), ..case("buildup", &["vertical-grip", "drum"]) };
    let loadout = loaded(build);
    assert_near!(loadout.factors.vertical.factor, 0.68);
    assert_eq!(loadout.factors.vertical.written(), "1 − 0.3 + 0.08 − 0.1");
    assert_eq!(loadout.magazine, 60);
}

#[test]
fn the_multiplier_has_a_first_shot_and_a_buildup() {
    let recoil = &loaded(case("buildup", &[])).recoil;
    for (shot, multiplier) in [(1, 2.0), (5, 1.0), (6, 1.04), (7, 1.08), (30, 2.0)] {
        assert_near!(recoil.multiplier(shot), multiplier);
    }
    assert_near!(loaded(fitted(case("buildup", &[]), "buildup_pct: -50")).recoil.multiplier(7), 1.04);
    assert_near!(loaded(weapon(&format!("{KICK}, buildup_pct: -50"), "")).recoil.multiplier(9), 0.0);
}

#[test]
fn a_value_is_stated_then_fallback_then_default() {
    let build =
        weapon(&format!("{KICK}, first_shot: 3, buildup_start: 9, fallback: (first_shot: 2, buildup_pct: 2)"), "");
    let recoil = &loaded(build).recoil;
    assert_eq!(
        (recoil.first_shot, recoil.buildup, recoil.buildup_start),
        ((3.0, Source::Stated), (0.02, Source::Fallback), 1)
    );
    let recoil = &loaded(weapon(KICK, "")).recoil;
    assert_eq!((recoil.first_shot, recoil.buildup), ((1.0, Source::Default), (0.0, Source::Default)));
}

#[test]
fn the_pull_comes_from_the_first_place_that_has_one() {
    let pull =
        |kick: &str, rest: &str| loaded(weapon(&format!("kick: Ranged(up_deg: 1, {kick}), {rest}"), "")).recoil.pull;
    let fallback = "fallback: (pulls_right: true)";
    assert_eq!(pull("side_min_deg: 0, pull: Left", fallback), (Pull::Left, Source::Stated));
    assert_eq!(pull("side_min_deg: 0, side_max_deg: 1", ""), (Pull::Right, Source::Inferred));
    assert_eq!(pull("side_max_deg: 1", fallback), (Pull::Right, Source::Fallback));
    assert_eq!(pull("side_min_deg: 0.1, side_max_deg: 1", fallback), (Pull::Both, Source::Inferred));
    assert_eq!(pull("side_max_deg: 1", ""), (Pull::Both, Source::Default));
}

#[test]
fn a_length_in_seconds_survives_floating_point() {
    for (rpm, seconds, shots) in [(600, 2.5, 25), (700, 0.6, 7), (400, 5.1, 34)] {
        let build = parsed(&format!("(name: \"W\", rpm: {rpm}, magazine: 1, recoil: ({KICK}))"));
        assert_eq!(loaded(build).shots_in(seconds), shots);
    }
}

#[test]
fn a_cone_in_moa_has_a_floor() {
    let radius_cm = |build| 1e4 * loaded(build).spread.cone(Stance::Stand, true).still_deg.to_radians().tan();
    let one_moa = weapon(KICK, "spread: (aimed: (still: Moa(1)))");
    assert_near!(radius_cm(one_moa.clone()), 1.4544, 1e-4);
    assert_near!(radius_cm(fitted(one_moa, "spread_pct: -90")), 0.5818, 1e-4);
}

#[test]
fn moving_adds_a_share_of_the_difference() {
    let build = fitted(case("radial", &[]), "spread_pct: -50, moving_spread_pct: -50");
    assert_near!(loaded(build).spread.cone(Stance::Stand, true).moving_deg, 0.3625);
}

#[test]
fn a_stance_has_its_own_spread_or_a_multiple_of_standing() {
    assert_near!(loaded(case("radial", &[])).spread.cone(Stance::Crouch, false).still_deg, 2.0);
    assert_near!(loaded(case("radial", &[])).spread.cone(Stance::Prone, false).moving_deg, 3.0);
    assert_near!(loaded(case("buildup", &[])).spread.cone(Stance::Prone, false).still_deg, 2.25);
}

#[test]
fn a_build_with_any_edited_part_is_not_the_catalogues() {
    let (catalogue, build) = (Catalogue::of(catalogue::built_in()), testing::built_in("akm+compensator"));
    let (mut weapon, mut part) = (build.clone(), build.clone());
    std::sync::Arc::make_mut(&mut weapon.weapon.file).rpm.0 = 601.0;
    std::sync::Arc::make_mut(&mut part.attachments[0].file).vertical_pct = None;
    assert_eq!([build, weapon, part].map(|build| catalogue.holds(&build)), [true, false, false]);
}

#[test]
fn the_card_shows_the_arithmetic() {
    let card = Card::new(&loaded(built_in("akm+vertical-grip")), Stance::Prone, true, false);
    assert_eq!(card.arithmetic[0], "0.8° × 0.75 × 0.7 = 0.42°");
    assert!(card.has_stances && !Card::new(&loaded(case("radial", &[])), Stance::Prone, true, false).has_stances);
}

#[test]
fn the_arsenal_loads_and_covers_the_model() {
    let folder = case_path("../../weapons");
    let items: Vec<Item> = files_in(&folder).unwrap().iter().map(|path| Item::read(path).unwrap()).collect();
    assert_eq!(items.len(), catalogue::built_in().len());
    let catalogue = Catalogue::of(items);
    assert!(catalogue.weapons.len() >= 14 && catalogue.attachments.len() >= 14);
    let all: Vec<_> = catalogue.weapons.values().map(|entry| loaded(Build::new(entry.named.clone()))).collect();
    assert!(Class::ALL.iter().all(|class| all.iter().any(|loadout| loadout.class == *class)));
    let recoveries: std::collections::HashSet<_> =
        all.iter().map(|l| std::mem::discriminant(&l.recoil.recovery)).collect();
    assert_eq!(recoveries.len(), 5);
    assert!(all.iter().all(|loadout| loadout.build.weapon.file.source.is_some()));
    assert!(all.iter().all(|loadout| loadout.magazine < 60 || loadout.recoil.pitch_max_deg.is_finite()));
    let first = loaded(Build::new(catalogue.first_weapon()));
    assert!(
        first.recoil.recovery != Recovery::None
            && first.recoil.stance == PerStance { stand: 1.0, crouch: 0.8, prone: 0.6 }
    );
}

#[test]
fn untidy_files_load_like_the_clean_one() {
    let clean = case("buildup", &[]).weapon.file;
    for name in ["notepad-bom.ron", "utf16.ron", "windows-1252.RON"] {
        let Item::Weapon(weapon) = Item::read(&case_path("untidy").join(name)).unwrap() else { panic!("{name}") };
        assert_eq!(weapon.file, clean, "{name}");
    }
    let loose = "(name: \"W\",\u{a0}rpm: 600.0, magazine: 30.0, reload_s: Some(1), recoil: (kick: Ranged(up_deg: 1), recovery: None)) // end";
    assert_eq!(loaded(parsed(loose)).reload_s, 1.0);
}

#[test]
fn bad_files_are_refused_by_line_field_and_cause() {
    for (name, cause) in [
        ("zero-rpm", ":3:10: rpm: must be a number from 1 to 12000, not 0"),
        ("not-a-number", ":6:30: recoil.kick.up_deg: must be a number from -90 to 90, not NaN"),
        ("decimal-comma", ":6:30: recoil.kick.up_deg: `0,5` has a decimal comma; write 0.5"),
        ("curly-quotes", ":2:11: name: curly quotes"),
        (
            "misspelt-field",
            ":8:9: recoil.buildup_percent: unknown field `buildup_percent`; did you mean `buildup_pct`?",
        ),
        ("reversed-range", "recoil.kick: the range is reversed: side_min_deg (0.9) is above side_max_deg (0.3)"),
        ("newer-format", ":2:13: format: this file is in format 99, and this program reads up to format 1; update"),
    ] {
        let error = Item::read(&case_path(&format!("bad/{name}.ron"))).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn values_out_of_range_are_refused_by_field() {
    let with = |recoil: &str, rest: &str| {
        refusal(&format!("(name: \"W\", rpm: 600, magazine: 30, recoil: ({recoil}), {rest})"))
    };
    for (error, cause) in [
        (with("kick: Ranged(up_deg: 91)", ""), "up_deg: must be"),
        (with("kick: Keyframes(kicks_deg: [])", ""), "1 to 10000 keyframes"),
        (with("kick: LeftRight(up_deg: 1, left_deg: -2, right_deg: 1)", ""), "reversed"),
        (with(&format!("{KICK}, yaw_limits_deg: (5, -5)"), ""), "yaw_limits_deg: the range is reversed"),
        (with(&format!("{KICK}, recovery: Spring(stiffness: 0, damping: 1)"), ""), "stiffness: must be"),
        (with(&format!("{KICK}, first_shot: 1,5"), ""), "first_shot: `1,5` has a decimal comma"),
        (with(&format!("{KICK}, reset_s: inf"), ""), "reset_s: must be"),
        (with(KICK, "fire_modes: [Burst(0)]"), "fire_modes[1]: must be"),
        (with(KICK, "damage: (near: 30, far: 10)"), "add falloff_start_m"),
        (with(KICK, "rpm: 5"), "`rpm` is repeated"),
        (with(KICK, "class: Riffle"), "did you mean `Rifle`?"),
        (
            with(KICK, "pellets: (count: 257, radius_cm_at_15m: 1)"),
            "pellets.count: must be a whole number from 1 to 256",
        ),
        (with(KICK, "spread: (aimed: (still: Deg(-1)))"), "spread.aimed.still: must be"),
        (with(KICK, "animation: (single: (rotation: (x: [(0.1, 1)])))"), "last key's value must be 0"),
        (refusal("(name: \"G\", slot: \"grip\", vertical_pct: -101)"), "vertical_pct: must be"),
        (refusal(" // nothing\n"), "the file is empty"),
        (refusal("(name: \"W\", rpm: 600"), "ends too early"),
    ] {
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_above_the_limit_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.ron");
    fs::File::create(&path).unwrap().set_len((1 << 20) + 1).unwrap();
    assert!(Item::read(&path).unwrap_err().message.contains("1 MiB"));
}

#[test]
fn a_broken_file_hides_only_the_item_of_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("attachments")).unwrap();
    for (name, text) in [
        ("drum.ron", "(name: \"Drum gun\", rpm: fast)"),
        ("attachments/akm.ron", "(name:"),
        ("compensator.ron", "(name: \"Mine\", slot: \"muzzle\", vertical_pct: much)"),
        ("stub.ron", "(name:"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let catalogue = SearchPath::new(catalogue::built_in(), vec![folder.path().into()]).scan();
    assert_eq!(catalogue.build("akm+drum").unwrap(), built_in("akm+drum"));
    for (loadout, file) in [("drum", "drum.ron"), ("akm+compensator", "compensator.ron"), ("akm+stub", "stub.ron")] {
        assert!(catalogue.build(loadout).unwrap_err().to_string().contains(file), "{loadout}");
    }
}

#[test]
fn a_watched_folder_follows_saves_breaks_renames_and_deletions() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let save = |name: &str, rpm: &str| {
        fs::write(path(".tmp"), format!("(name: \"W\", rpm: {rpm}, magazine: 30, recoil: ({KICK}))")).unwrap();
        fs::rename(path(".tmp"), path(name)).unwrap();
    };
    let rpm = |catalogue: &Catalogue, id: &str| catalogue.weapons.get(id).map(|entry| entry.named.file.rpm.0);
    for name in ["README.md", "x.ron~", ".#x.ron"] {
        save(name, "?");
    }
    save("AKM.RON", "0");
    let mut search_path = SearchPath::new(catalogue::built_in(), vec![folder.path().into()]);
    let catalogue = search_path.scan();
    assert_eq!((rpm(&catalogue, "akm"), catalogue.problems.len()), (Some(600.0), 1));
    assert!(catalogue.build("akm").is_err() && catalogue.build("m4a1").is_ok());

    save("AKM.RON", "50");
    assert_eq!(search_path.scan().weapons["akm"].origin, Origin::File(path("AKM.RON")));
    save("AKM.RON", "fast");
    let catalogue = search_path.scan();
    assert_eq!((rpm(&catalogue, "akm"), catalogue.problems[0].line), (Some(50.0), Some(1)));

    save("AKM.RON", "700");
    fs::rename(path("AKM.RON"), path("mine.ron")).unwrap();
    let catalogue = search_path.scan();
    assert_eq!((rpm(&catalogue, "akm"), rpm(&catalogue, "mine")), (Some(600.0), Some(700.0)));
    fs::remove_file(path("mine.ron")).unwrap();
    assert_eq!(rpm(&search_path.scan(), "mine"), None);
}

#[test]
fn a_loadout_is_refused_with_its_reason() {
    let error = |text| Catalogue::of(catalogue::built_in()).build(text).unwrap_err().to_string();
    assert_eq!(error("akn"), "no weapon is called `akn`; did you mean `akm`?");
    assert!(error("akm+full-choke").contains("does not fit"));
    assert!(error("akm+compensator+suppressor").contains("both take the muzzle slot"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_weapon_survives_writing_and_reading(build in any_build()) {
        prop_assert_eq!(parsed(&ron::to_text(&build.weapon.file)), build);
    }

    #[test]
    fn a_mutated_file_loads_or_is_refused_by_name(text in mutated(any_weapon_text())) {
        match Item::parse(&text, "w.ron".as_ref()) {
            Ok(item) => prop_assert_eq!(Item::parse(&item.to_text(), "w.ron".as_ref()), Ok(item)),
            Err(error) => prop_assert!(error.line.is_some() || error.message.contains("empty"), "{error}"),
        }
    }
}

#[test]
fn a_built_in_attachment_stored_before_it_had_a_cost_is_still_built_in() {
    let catalogue = Catalogue::of(catalogue::built_in());
    let grip = catalogue.attachment("vertical-grip").unwrap();
    let at_cost = |cost| Named::new("vertical-grip", AttachmentFile { cost, ..(*grip.file).clone() });
    assert!(grip.file.cost.is_some() && catalogue.holds_attachment(&at_cost(None)));
    assert!(!catalogue.holds_attachment(&at_cost(Some(units::Cost(1.0)))));
}
