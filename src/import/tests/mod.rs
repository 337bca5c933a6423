mod patterns;
mod preview;
mod questions;
mod sheets;
mod workbooks;

use std::path::Path;

use proptest::prelude::*;

use super::{
    choices::{Choices, Nameable},
    pattern::{self, Measure, Options},
    table::{self, StatsTable},
};
use crate::{
    analysis::{Scenario, fit::Series},
    sim::{Angles, Conditions},
    store::{FileError, write::Existing},
    weapon::{Build, Class, Item, Named, Stance, file::Shape, testing::*, units::Rpm},
};

const STATS: &str = "name,category,rate_of_fire,clip_size,recoil,horizontal_recoil,spread,colour
Heron M1,assault_rifle,600,30,0.8,0.24,0.4,red
Heron M1,machine_gun,650,100,1,0.2,0.3,red
Musket,sniper_rifle,,1,20,10,0.1,red
";
const PATTERN: &str = "shot,yaw,pitch\n1,0,0\n2,0.1,0.9\n3,0.35,2.1\n";

fn with_file<T>(text: &str, read: impl FnOnce(&Path) -> T) -> T {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), text).unwrap();
    read(file.path())
}

fn positions(path: &Path, options: &Options) -> Result<Vec<(f64, f64)>, FileError> {
    let build = Build::new(Named::new("w", pattern::read(path, options)?.weapon));
    let scenario = Scenario::new(build, Conditions::default(), 25.0);
    let rounded = |aim: Angles| ((aim.yaw_deg * 1e6).round() / 1e6, (aim.pitch_deg * 1e6).round() / 1e6);
    Ok(scenario.nominal().take(scenario.loadout.magazine as usize).map(|shot| rounded(shot.carried)).collect())
}

/// From what would follow `--map` and `--unit`.
fn choices(nameable: Nameable, maps: &[&str], units: &[&str]) -> Choices {
    Choices {
        columns: maps.iter().map(|text| nameable.mapping(text).unwrap()).collect(),
        units: units.iter().map(|text| nameable.unit(text).unwrap()).collect(),
        ..Choices::default()
    }
}

fn lines(notes: &[impl ToString]) -> String {
    notes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

type Rows = Vec<Result<Item, FileError>>;

/// The good rows, then the bad ones, and the notes.
fn import(text: &str, maps: &[&str], units: &[&str]) -> Result<(Rows, String), FileError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stats");
    std::fs::write(&path, text).unwrap();
    let options = table::Options { choices: choices(Nameable::IN_TABLE, maps, units), ..table::Options::default() };
    let (mut good, mut bad) = (Vec::new(), Vec::new());
    let store = |item, _: &Path| {
        good.push(Ok(item));
        Ok(())
    };
    let table = StatsTable::open(&path, &options)?;
    if let Some(question) = table.questions().first() {
        return Err(question.clone().into_error());
    }
    let summary = table.run(folder.path(), Existing::Keep, store, |problem| bad.push(Err(problem.into_error())))?;
    Ok(([good, bad].concat(), lines(&summary.notes)))
}

fn items(text: &str, maps: &[&str]) -> Result<Rows, FileError> {
    import(text, maps, &[]).map(|(rows, _)| rows)
}

fn first_build(text: &str) -> Build {
    let Ok(Item::Weapon(weapon)) = items(text, &[]).unwrap().remove(0) else { panic!("no weapon in {text}") };
    Build::new(weapon)
}

#[test]
fn a_spreadsheet_pattern_loads() {
    let found = positions(&case_path("untidy/spreadsheet.csv"), &Options::default());
    assert_eq!(found, Ok(vec![(0.0, 0.0), (0.1, 0.9), (0.35, 2.1), (-0.15, 3.05)]));
}

#[test]
fn a_pattern_reads_alike_however_it_was_saved() {
    for text in [
        PATTERN,
        "sep=;\nPITCH [deg];Yaw_Deg\n0;0\n0,9;0,1\n2,1;0,35\nTotal;0,45\n",
        "```csv\nyaw,pitch\n0,0\n0.1,0.9\n0.35,2.1\n```\n",
        "shot,yaw,pitch\n-,[MOA],deg\n1,0,0\n2,6,0.9\n3,21,2.1\n",
        "yaw,pitch\n-,-\n0,0\n0.1,0.9\n0.35,2.1\n",
        "yaw;pitch\n0 deg;0\n6 MOA;0,9deg\n0,35°;2,1 deg\n",
        "x\ty\r\n5\t5\r\n\r\n5.1\t5.9\r\n5.35\t7.1",
        "Yaw (MOA), Pitch (MOA)\n0,0\n6,54\n21,126\nMeasured on a wall\n",
        "yaw,pitch\n0,0\n\"0,1\",\"0,9\"\n\"0,35\",\"2,1\"\n",
    ] {
        let found = with_file(text, |path| positions(path, &Options::default()));
        assert_eq!(found, Ok(vec![(0.0, 0.0), (0.1, 0.9), (0.35, 2.1)]), "{text}");
    }
}

#[test]
fn shots_are_put_in_the_order_of_their_numbers_and_a_missing_one_between_its_neighbours() {
    let read = |text| {
        with_file(text, |path| {
            (positions(path, &Options::default()).unwrap(), pattern::read(path, &Options::default()).unwrap())
        })
    };
    let (found, _) = read("shot,x,y\n10,0,1\n11,0,3\n9,0,0\n");
    assert_eq!(found, [(0.0, 0.0), (0.0, 1.0), (0.0, 3.0)]);
    let (found, imported) = read("shot,x,y,time\n1,0,0,0\n2,0,1,0.1\n4,1,4,0.3\n");
    assert_eq!((found, imported.weapon.rpm.0), (vec![(0.0, 0.0), (0.0, 1.0), (0.5, 2.5), (1.0, 4.0)], 600.0));
    assert!(lines(&imported.notes).contains("shot 3 is missing"));
}

#[test]
fn a_pattern_without_a_header_names_the_option_that_settles_it() {
    let path = case_path("bad/no-header.csv");
    assert!(positions(&path, &Options::default()).unwrap_err().message.contains("--columns"));
    let options = Options { columns: vec!["pitch".into(), "yaw".into()], ..Options::default() };
    assert_eq!(positions(&path, &options).unwrap()[2], (0.35, 2.1));
}

#[test]
fn counts_are_scaled_inverted_and_summed() {
    let options = Options {
        measure: Measure::Scaled(0.022),
        invert_pitch: true,
        per_shot: true,
        rpm: Some(Rpm(1080.0)),
        ..Options::default()
    };
    let found = with_file("x,y\n10,-100\n-5,-50\n", |path| positions(path, &options));
    assert_eq!(found, Ok(vec![(0.0, 0.0), (0.22, 2.2), (0.11, 3.3)]));
}

#[test]
fn a_doubtful_pattern_is_refused_by_line_and_cause() {
    for (text, cause) in [
        ("yaw,pitch\n0,0\n\n0,1,0,9\n", ":4: 4 cells under 2 headings"),
        ("yaw,pitch\n0,0\n1,high\n", ":3: pitch: `high` is not a number"),
        ("yaw,pitch\n0,0\n1,\n", ":3: pitch: the value is missing"),
        ("x,y\n0,0\n3,400\n", "--scale"),
        ("x (cm),y (cm)\n0,0\n3,4\n", "--scale"),
        ("x,y\ncm,cm\n0,0\n3,4\n", "--scale"),
        ("x (metres),y (metres)\n0,0\n3,4\n", "--scale"),
        ("x,y\n0,0\n3 cm,4 cm\n", ":3: x: `3 cm` is a length"),
        ("\n", "empty"),
    ] {
        let error = with_file(text, |path| positions(path, &Options::default())).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_row_is_reported_and_the_others_get_their_own_ids() {
    let rows = items(STATS, &[]).unwrap();
    assert_eq!(rows.iter().flatten().map(Item::id).collect::<Vec<_>>(), ["heron-m1", "heron-m1-2"]);
    assert!(rows[2].clone().unwrap_err().to_string().ends_with(":4: rate_of_fire: Musket has no rate of fire"));
    assert_near!(Scenario::new(first_build(STATS), Conditions::default(), 25.0).summary().climb_deg, 23.2);
    let gaps = lines(&with_file(STATS, |path| StatsTable::open(path, &table::Options::default()).unwrap().gaps()));
    assert!(
        gaps.starts_with("no column gives the damage; --map near=") && gaps.ends_with("not used: colour"),
        "{gaps}"
    );
}

#[test]
fn the_left_right_family_brings_radial_spread_and_pellets() {
    let loadout = loaded(first_build(
        "Class,WeapShowName,RoF,MagSize,InitialSpeed,ADSRecoilLeft,ADSRecoilRight,ADSRecoilUp,ADSStandBaseMin,ADSProneBaseMin,Pellets,HorDispersion,Gravity
7,Scatter,120,5,100,0.3,-0.1,1,0.2,0.1,12,45,-20",
    ));
    assert_eq!((loadout.class, loadout.spread.shape), (Class::Shotgun, Shape::Radial));
    assert_near!(loadout.spread.cone(Stance::Prone, true).still_deg, 0.1);
    assert_near!(loadout.pellets.unwrap().radius_m_at_15m, 15.0);
    assert_near!(loadout.drop_per_m2, 0.001);
}

#[test]
fn a_table_of_attachments_is_told_from_one_of_weapons() {
    let rows = items("name;category;recoil;recoil_gain;clip_size\nGrip;handgrips;−7,5 %;-16;\n", &[]).unwrap();
    let Ok(Item::Attachment(grip)) = &rows[0] else { panic!("{rows:?}") };
    assert_eq!((grip.file.slot.as_str(), grip.file.effects()), ("handgrips", "vertical −7.5 %, buildup −16 %".into()));
}

#[test]
fn a_column_with_another_name_can_be_mapped() {
    let text = "Name,Cadence,Magazine,Up (°)\nHeron,700,20,0.5\n";
    assert!(items(text, &[]).unwrap_err().message.contains("--map rpm=COLUMN"));
    assert_eq!(items(text, &["rpm=cadence"]).unwrap().iter().flatten().count(), 1);
    assert!(Nameable::IN_TABLE.mapping("rmp=Cadence").unwrap_err().contains("`rpm`"));
}

#[test]
fn cells_may_carry_their_units() {
    let build =
        first_build("name,rpm,magazine,reload_s,up_deg,speed_m_s\nHeron\u{a0}M1,600 RPM,30,2500 ms,0.5°,700 m/s\n");
    let file = &build.weapon.file;
    assert_eq!((file.name.as_str(), file.rpm.0, file.reload_s.unwrap().0), ("Heron M1", 600.0, 2.5));
    assert_eq!(file.bullet.unwrap().speed_m_s.0, 700.0);
}

#[test]
fn ms_after_a_speed_is_not_milliseconds() {
    let build = first_build("name,rpm,magazine,up_deg,speed_ms\nHeron,600,30,0.5,700\n");
    assert_eq!(build.weapon.file.bullet.unwrap().speed_m_s.0, 700.0);
}

#[test]
fn a_multiplier_shown_as_a_percentage_is_not_read_a_hundred_times_too_large() {
    let build = first_build("name,rpm,magazine,first_shot,damage,Headshot\nHeron,600,30,150%,25,+75 %\n");
    let file = &build.weapon.file;
    assert_eq!((file.recoil.first_shot.unwrap().0, file.damage.as_ref().unwrap().head.unwrap().0), (1.5, 1.75));
}

#[test]
fn milliseconds_count_once_wherever_they_are_named() {
    for text in [
        "time_ms,pitch\n0,2\n250,1\n",
        "time,pitch\nms,deg\n0,2\n250,1\n",
        "time_ms,pitch\nms,deg\n0,2\n250,1\n",
        "time_ms,pitch\n0 ms,2\n250 ms,1\n",
        "time_s,pitch\n0 s,2\n250 ms,1\n",
    ] {
        assert_eq!(with_file(text, Series::read).unwrap().samples, [(0.0, 2.0), (0.25, 1.0)], "{text}");
    }
}

#[test]
fn times_without_a_unit_are_milliseconds_if_no_recovery_is_that_slow() {
    let end_s =
        |heading: &str| with_file(&format!("{heading},pitch\n0,3\n20,2\n40,1\n"), Series::read).unwrap().samples[2].0;
    assert_eq!([end_s("t"), end_s("time_s")], [0.04, 40.0]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn whatever_a_mutated_table_yields_is_a_valid_file(text in mutated(Just(STATS.to_owned()))) {
        for item in items(&text, &[]).into_iter().flatten().flatten() {
            prop_assert!(Item::parse(&item.to_text(), "w.ron".as_ref()).is_ok());
        }
    }

    #[test]
    fn a_mutated_pattern_or_series_is_refused_or_finite(text in mutated(Just(PATTERN.replace("shot", "time")))) {
        let pattern = with_file(&text, |path| positions(path, &Options::default())).unwrap_or_default();
        let series = with_file(&text, Series::read).map(|series| series.samples).unwrap_or_default();
        prop_assert!(pattern.iter().chain(&series).all(|(a, b)| (a + b).is_finite()));
    }
}
