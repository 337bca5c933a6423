//! An import may ask, but it never writes a wrong weapon in silence.

use super::*;
use crate::weapon::{FireMode, Loadout};

/// The results of a table under these options, each row on one line, or else every question.
fn outcome(text: &str, options: &str) -> Result<Vec<String>, String> {
    let mut choices = Choices::default();
    for pair in options.split_whitespace().collect::<Vec<_>>().chunks(2) {
        match pair[0] {
            "--map" => choices.columns.push(Nameable::IN_TABLE.mapping(pair[1]).unwrap()),
            "--unit" => choices.units.push(Nameable::IN_TABLE.unit(pair[1]).unwrap()),
            _ => choices.values.push(Nameable::IN_TABLE.value(pair[1]).unwrap()),
        }
    }
    let table =
        with_file(text, |path| StatsTable::open(path, &table::Options { choices, game: Some("".into()), kind: None }))
            .unwrap();
    let mut questions = table.questions().to_vec();
    let mut written = Vec::new();
    if questions.is_empty() {
        written = table
            .run(Path::new("nowhere"), Existing::Keep, |_, _| Ok(()), |question| questions.push(question))
            .unwrap()
            .written;
    }
    let errors: Vec<String> = questions.into_iter().map(|question| question.into_error().message).collect();
    if errors.is_empty() { Ok(written.iter().map(|row| row.join(" | ")).collect()) } else { Err(errors.join("\n")) }
}

/// It asks, names each of these options, and under them gives this first result.
#[track_caller]
fn assert_settles(text: &str, options: &str, result: &str) {
    let question = outcome(text, "").expect_err("it did not ask");
    for option in options.split("--").skip(1).map(str::trim) {
        let is_typed =
            option.starts_with("set ") && question.contains(&format!("--{}=VALUE", option.split('=').next().unwrap()));
        assert!(is_typed || question.contains(&format!("--{option}")), "{option} is not in: {question}");
    }
    assert_eq!(outcome(text, options).unwrap()[0], result);
}

#[test]
fn half_a_falloff_is_a_question() {
    let shares = "name,rpm,mag,damage,Falloff start,Falloff end,Minimum multiplier\nAvocet,600,30,50,20,80,0.6\n";
    assert_settles(shares, "--map far_share=7", "avocet | 600 | 30 | – | – | 50 | 30 | 0.1 s");
    assert_settles(shares, "--set far_share=1", "avocet | 600 | 30 | – | – | 50 | 50 | 0.1 s");
    let ends = "name,rpm,mag,Max damage,Min damage\nAvocet,600,30,50,20\n";
    assert_settles(ends, "--set falloff_end_m=60", "avocet | 600 | 30 | – | – | 50 | 20 | 0.1 s");
    let list = "name,rpm,mag,damage,steps_range\nAvocet,600,30,50/40/20,10/30/60\n";
    assert_settles(list, "--map distances_m=steps_range", "avocet | 600 | 30 | – | – | 50 | 20 | 0.1 s");
}

#[test]
fn a_rule_that_is_wholly_under_unknown_headings_is_asked_about() {
    for (headings, cells, option) in [
        ("Range,Damage at range", "50,20", "--map far=6"),
        ("rangeMin,rangeMax,damageMultiplierFar", "20,60,0.5", "--map far_share=damageMultiplierFar"),
        ("Shots per burst,Burst cooldown", "3,0.25", "--map burst_rounds=5"),
        ("Projectiles", "8", "--map pellets=Projectiles"),
        ("CritMultiplier", "1.5", "--map head=CritMultiplier"),
    ] {
        let question = outcome(&format!("name,rpm,mag,damage,{headings}\nAvocet,600,30,40,{cells}\n"), "").unwrap_err();
        assert!(question.contains(option), "{question}");
    }
    assert!(outcome("name,rpm,mag,damage,Leg damage,Weight\nAvocet,600,30,40,34,3\n", "").is_ok());
}

#[test]
fn a_burst_needs_its_length_and_its_gap() {
    // Three shots of 0.05 s apart, in a cycle of 0.4 s. The fourth hit kills.
    let text = "name,rpm,mag,damage,mode,shotsInBurst,burstsPerMinute\nBrant,1200,30,25,Burst,3,150\nAvocet,600,30,25,Auto,,\n";
    assert_settles(text, "--map burst_rounds=shotsInBurst", "brant | 1200 in 3s | 30 | – | – | 25 | 25 | 0.4 s");
    let no_gap = "name,rpm,mag,damage,mode\nBrant,1200,30,25,3-round burst\n";
    assert_settles(no_gap, "--set burst_gap_s=0.5", "brant | 1200 in 3s | 30 | – | – | 25 | 25 | 0.6 s");
    let no_modes = "name,rpm,mag,damage,Burst size\nBrant,1200,30,25,3\nAvocet,600,30,25,1\n";
    assert_settles(no_modes, "--set burst_gap_s=0.5", "brant | 1200 in 3s | 30 | – | – | 25 | 25 | 0.6 s");
    let selective = first_build("name,rpm,mag,mode\nBrant,1200,30,Auto/Burst(3)\n");
    assert_eq!(Loadout::from(selective).fire_modes, [FireMode::Auto, FireMode::Burst(3)]);
}

#[test]
fn a_shotgun_needs_its_pellets_and_whose_damage_is_meant() {
    let text = "name,class,rpm,mag,damage,projectiles\nCoot,shotgun,60,5,10,6\nAvocet,rifle,600,30,25,1\n";
    assert_settles(text, "--map pellets=projectiles", "coot | 60 | 5 | – | – | 6 × 10 | 6 × 10 | 1 s");
    assert_eq!(outcome(text, "--set pellets=5").unwrap()[1], "avocet | 600 | 30 | – | – | 25 | 25 | 0.3 s");
    let shell = "name,class,rpm,mag,damage,pellets\nCoot,shotgun,60,5,90,6\n";
    assert_settles(shell, "--set damage_per=shell", "coot | 60 | 5 | – | – | 6 × 15 | 6 × 15 | 1 s");
    assert_settles(shell, "--set damage_per=pellet", "coot | 60 | 5 | – | – | 6 × 90 | 6 × 90 | 0 s");
}

#[test]
fn two_columns_that_could_be_one_field_are_a_question_unless_they_agree() {
    let times = "name,mag,shotDelay,cycleTime\nAvocet,30,0.02,0.125\n";
    assert_settles(times, "--map rpm=cycleTime", "avocet | 480 | 30 | – | – | – | – | –");
    assert!(outcome(&times.replace("0.02", "0.125"), "").is_ok());
    let levels =
        r#"[{"name": "Avocet", "rpm": 600, "damage": {"text": "25", "value": 25}, "clip": {"white": 18, "gold": 27}}]"#;
    assert_settles(levels, "--map magazine=clip.white", "avocet | 600 | 18 | – | – | 25 | 25 | 0.3 s");
}

#[test]
fn a_column_that_only_hints_at_a_field_is_offered_and_never_taken() {
    let text = "name,rpm,mag,Reload speed,dryRld\nAvocet,600,30,1,3.5\n";
    assert_settles(text, "--map reload_s=dryRld", "avocet | 600 | 30 | 3.5 s | – | – | – | –");
    assert_settles(text, "--map reload_s=", "avocet | 600 | 30 | – | – | – | – | –");
}

#[test]
fn a_sheet_is_held_against_its_own_totals() {
    // Against 150 health, 25 a shot is six shots, and 40 is four.
    let sheet = |last: &str| {
        format!("name,rpm,mag,damage,DPS,STK,TTK (ms)\nAvocet,600,30,25,250,6,500\nBrant,300,20,40,200,4,600\n{last}\n")
    };
    assert_eq!(outcome(&sheet("Coot,120,8,75,150,2,500"), "").unwrap().len(), 3);
    for (row, disagreement) in [
        ("Coot,120,8,75,600,2,500", "Coot has 600 under `DPS`, but its other figures give 150"),
        ("Coot,120,8,75,150,3,500", "Coot has 3 under `STK`, but its other figures give 2 against 150 health"),
        ("Coot,120,8,75,150,2,200", "Coot has 0.2 s under `TTK (ms)`, but its other figures give 0.5 s"),
    ] {
        let question = outcome(&sheet(row), "").unwrap_err();
        assert!(question.starts_with(disagreement) && question.lines().count() == 1, "{question}");
    }
}

#[test]
fn damage_by_distance_is_read_from_columns_or_from_a_list() {
    let json = |damage: &str| format!(r#"[{{"name": "Avocet", "rpm": 600, "mag": 30, "damage": [{damage}]}}]"#);
    for text in [
        "name,rpm,mag,0m,25m,25+ m\nAvocet,600,30,30,30,21\n".to_owned(),
        ",,,Damage,,\nname,rpm,mag,0 m,25 m,25+ m\nAvocet,600,30,30,30,21\n".to_owned(),
        "name,rpm,mag,damage,0m,25m,25+ m\nAvocet,600,30,30,30,30,21\n".to_owned(),
        "name,rpm,mag,damage,distances\nAvocet,600,30,30/30/21,0/25/25\n".to_owned(),
        "name,rpm,mag,damage,distances\nAvocet,600,30,30 > 21,25/26\n".to_owned(),
        json("[0, 30], [25, 30], [25, 21]"),
        json(r#"{"d": 0, "v": 30}, {"d": 25, "v": 30}, {"d": 25, "v": 21}"#),
        json(r#"{"m": 0, "d": 30}, {"m": 25, "d": 30}, {"m": 25, "d": 21}"#),
    ] {
        let damage = Loadout::from(first_build(&text)).damage.unwrap_or_else(|| panic!("no damage in {text}"));
        assert_eq!([damage.at(25.0), damage.at(26.0)], [30.0, 21.0], "{text}");
    }
}

#[test]
fn headings_may_stand_in_two_or_three_rows() {
    let three = ",Magazine,,Firing,\n,Base,Drum,Hip,Aimed\nName,Rounds,Rounds,RPM,RPM\nAvocet,30,60,600,540\n";
    assert!(outcome(three, "").unwrap_err().contains("`Firing, Hip, RPM` or `Firing, Aimed, RPM`"));
    assert_settles(three, "--map rpm=5 --map magazine=2", "avocet | 540 | 30 | – | – | – | – | –");
    let two = "Name,RPM,Mag,Recoil,,Damage,\n,,,Vertical,Horizontal,Body,Head\nAvocet,600,30,0.5,0.1,25,50\n";
    assert_eq!(outcome(two, "").unwrap(), ["avocet | 600 | 30 | – | 0.5° | 25 | 25 | 0.3 s"]);
}

#[test]
fn a_supplied_value_fills_only_what_a_row_lacks() {
    let text = "name,rpm\nAvocet,600\nBrant,\n";
    assert_settles(&text.replace("Brant,", "Brant,1"), "--set magazine=12", "avocet | 600 | 12 | – | – | – | – | –");
    assert_eq!(
        outcome(text, "--set magazine=12 --set rpm=450").unwrap().iter().map(|row| &row[..13]).collect::<Vec<_>>(),
        ["avocet | 600 ", "brant | 450 |"]
    );
    assert!(Nameable::IN_TABLE.value("magazine=many").unwrap_err().contains("not a number"));
}

#[test]
fn attachments_are_read_under_a_games_own_headings_and_small_figures_are_asked_about() {
    let parts = r#"{"slots": [{"name": "Stocks", "order": 1}],
        "parts": [{"name": "Box", "type": "mag", "compatibleWith": ["m9"], "extraRounds": 5}, {"name": "Coil", "type": "stock", "rpmModifier": -10}]}"#;
    assert_eq!(
        outcome(parts, "").unwrap(),
        ["box | magazine | m9 | +5 rounds", "coil | stock | all | rate of fire −10 %"]
    );
    assert_eq!(outcome("name,slot,magazine\nBox,mag,+5\n", "").unwrap(), ["box | magazine | all | +5 rounds"]);
    let fractions = "name,slot,recoil\nStub,grip,-0.25\n";
    assert_settles(fractions, "--unit vertical_pct=100", "stub | grip | all | vertical −25 %");
    assert_settles(&fractions.replace("-0.25", "0.8"), "--unit vertical_pct=x", "stub | grip | all | vertical −20 %");
    assert_settles("name,slot,glint\nLens,sight,4\n", "--set no_effect=keep", "lens | sight | all | ");
}

#[test]
fn an_import_hides_no_built_in_file() {
    let ids =
        |text: &str| items(text, &[]).unwrap().iter().flatten().map(|item| item.id().to_owned()).collect::<Vec<_>>();
    assert_eq!(
        ids("name,rpm,mag,game\nAKM,450,20,Far East\nMP5,450,20,\nAvocet,450,20,Far East\n"),
        ["far-east-akm", "my-mp5", "avocet"]
    );
    assert_eq!(ids("name,slot,recoil\nVertical Grip,grip,-5\nAKM,grip,-5\n"), ["my-vertical-grip", "akm"]);
}
