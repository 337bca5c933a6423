//! Tables of stats as people keep them.

use std::fs;

use super::*;
use crate::weapon::{AttachmentFile, FireMode, WeaponFile, units::Rounds};

/// The first weapon, and the notes.
#[track_caller]
fn weapon_with(text: &str, maps: &[&str], units: &[&str]) -> (WeaponFile, String) {
    let (rows, notes) = import(text, maps, units).unwrap_or_else(|error| panic!("{error} in {text}"));
    let Ok(Item::Weapon(weapon)) = &rows[0] else { panic!("{rows:?} from {text}") };
    ((*weapon.file).clone(), notes)
}

#[track_caller]
fn first_weapon(text: &str) -> (WeaponFile, String) {
    weapon_with(text, &[], &[])
}

fn attachments(text: &str, maps: &[&str]) -> Vec<AttachmentFile> {
    let file = |row| match row {
        Ok(Item::Attachment(attachment)) => (*attachment.file).clone(),
        other => panic!("{other:?} from {text}"),
    };
    items(text, maps).unwrap().into_iter().map(file).collect()
}

fn with_rate(heading: &str, cell: &str) -> String {
    format!("Name,Class,{heading},Mag Size,Recoil\nTern,Rifle,{cell},30,0.4\n")
}

#[test]
fn a_rate_in_a_stated_unit_needs_no_note() {
    for (heading, cell) in [
        ("Rate of fire (rounds/sec)", "12.5"),
        ("Fire Rate [rds/s]", "12.5"),
        ("Shots per second", "12.5"),
        ("RPS", "12.5"),
        ("RoF (Hz)", "12.5"),
        ("Fire rate", "12.5 rounds/sec"),
        ("Rounds per minute", "750"),
        ("Rate of Fire (s)", "0.08"),
        ("Cycle Time", "0.08"),
        ("Time between shots (ms)", "80"),
        ("fireIntervalMs", "80"),
        ("Fire rate", "80 ms"),
    ] {
        let (weapon, notes) = first_weapon(&with_rate(heading, cell));
        assert_eq!((weapon.rpm.0, notes.as_str()), (750.0, ""), "{heading}: {cell}");
    }
}

#[test]
fn a_rate_that_only_one_unit_makes_possible_is_read_so_with_a_note_and_in_the_source() {
    for (heading, cell, unit) in [
        ("Fire_Rate", "12.5", "rounds a second"),
        ("Fire_Rate", "0.08", "seconds a shot"),
        ("Cycle Time", "80", "milliseconds a shot"),
    ] {
        let (weapon, notes) = first_weapon(&with_rate(heading, cell));
        assert_eq!(weapon.rpm.0, 750.0);
        assert!(notes.contains(unit) && notes.contains("--unit rpm="), "{notes}");
        assert!(weapon.source.unwrap().contains(unit));
    }
}

#[test]
fn a_rate_that_two_units_make_possible_is_asked_about() {
    let text = "Name,Class,Fire rate,Magazine,Recoil\nCrane,Sniper,0.8,5,2\n";
    let question = import(text, &[], &[]).unwrap_err().message;
    for part in ["48 rpm", "75 rpm", "--unit rpm=rounds/s", "--unit rpm=s/shot"] {
        assert!(question.contains(part), "{question}");
    }
    assert_eq!(weapon_with(text, &[], &["rpm=s/shot"]).0.rpm.0, 75.0);
}

#[test]
fn an_odd_rate_that_a_designer_could_mean_is_kept_with_a_note() {
    for (heading, rpm) in [("rate_of_fire", 90.0), ("RPM", 100.0), ("RPM", 4_000.0)] {
        let (weapon, notes) = first_weapon(&with_rate(heading, &rpm.to_string()));
        assert!(weapon.rpm.0 == rpm && notes.contains("which no rifle has; --unit rpm="), "{rpm}: {notes}");
    }
    let question = import(&with_rate("RPM", "12.5"), &[], &[]).unwrap_err().message;
    assert!(question.contains("--unit rpm=rounds/s or --unit rpm=rpm"), "{question}");
}

#[test]
fn attachments_are_told_by_their_slot_or_their_percentages() {
    for text in ["Name,Type,Fire rate %,Recoil %\nBolt,stock,10,-5\n", "Name,Slot,Fire rate,Recoil\nBolt,stock,10,-5\n"]
    {
        assert_eq!(attachments(text, &[])[0].effects(), "vertical −5 %, rate of fire +10 %");
    }
}

#[test]
fn a_bad_cell_under_a_guessed_heading_costs_only_that_figure() {
    let text = "name,rpm,magazine,recoil,Mode,Body\nTern,600,30,0.5,Charge,30\nSkua,900,20,0.3,Auto,22\n";
    let (weapon, notes) = first_weapon(text);
    assert!(notes.contains("Tern: it was imported without `fire_modes` (line 2: Mode: `Charge`"), "{notes}");
    assert_eq!((weapon.fire_modes, weapon.damage.unwrap().near.unwrap().0), (None, 30.0));
    assert_eq!(attachments("name,slot,recoil,cost\nStub,grip,-5,free\n", &[])[0].effects(), "vertical −5 %");
}

#[test]
fn a_figure_that_no_weapon_of_its_class_has_is_never_silent() {
    let good = "Name,Class,RPM,Magazine,Recoil,Damage,Head,Reload\nA,SMG,900,30,0.3,20,2,2\nB,SMG,800,25,0.3,22,2,2\n";
    assert_eq!(first_weapon(good).1, "");
    for (row, figure) in [
        ("13,30,0.3,20,2,2", "13 rpm"),
        ("900,3000,0.3,20,2,2", "3000"),
        ("900,30,35,20,2,2", "35°"),
        ("900,30,0.3,20,60,2", "×60"),
        ("900,30,0.3,20,2,95", "95 s"),
    ] {
        let (rows, notes) = import(&format!("{good}C,SMG,{row}\n"), &[], &[]).unwrap();
        assert!(notes.starts_with("C: ") && notes.contains(figure), "{figure}: {notes} {:?}", rows.last());
    }
}

#[test]
fn a_headshot_may_be_a_multiplier_a_damage_or_a_percentage() {
    for (heading, cell) in [("Head", "2.5"), ("Head", "75"), ("Headshot Damage", "75"), ("Head (%)", "250")] {
        let (weapon, _) = first_weapon(&format!("Name,RPM,Mag,Body,{heading}\nTern,600,30,30,{cell}\n"));
        assert_eq!(weapon.damage.unwrap().head.unwrap().0, 2.5, "{heading}: {cell}");
    }
}

#[test]
fn a_sheet_without_recoil_imports_with_no_kick_and_says_so() {
    let text =
        "Weapon Name,Weapon Type,Magazine Capacity,RPM,Fire Mode\nTern,Sub-machine gun,32,850,\"Semi, Full-Auto\"\n";
    let (weapon, notes) = first_weapon(text);
    assert!(notes.contains("no recoil") && weapon.source.as_ref().unwrap().contains("no recoil"), "{notes}");
    assert_eq!((weapon.class, weapon.magazine), (Some(Class::Smg), Rounds(32)));
    assert_eq!(weapon.fire_modes, Some(vec![FireMode::Single, FireMode::Auto]));
    assert_eq!(Scenario::new(first_build(text), Conditions::default(), 25.0).summary().climb_deg, 0.0);
}

#[test]
fn names_under_a_blank_corner_are_found() {
    let (weapon, notes) =
        weapon_with(",pace,load,jump\ntern,640,21,0.7\n", &["rpm=pace", "magazine=3", "up=jump"], &[]);
    assert_eq!((weapon.name.as_str(), weapon.rpm.0, weapon.magazine.0), ("tern", 640.0, 21));
    assert!(notes.contains("names were taken from `column 1`"), "{notes}");
}

#[test]
fn json_in_any_usual_shape_reads_as_the_same_csv() {
    let record = |name: &str, rpm| format!(r#"{{"name": "{name}", "rpm": {rpm}, "magazine": 20, "recoil": 0.5}}"#);
    let (tern, skua) = (record("Tern", 640), record("Skua", 900));
    let lists = r#"{"name": ["Tern", "Skua"], "rpm": [640, 900], "magazine": [20, 20], "recoil": [0.5, 0.5]}"#;
    let stats = |rpm| format!(r#"{{"stats": {{"fireRate": {rpm}, "magazineSize": 20}}, "recoil": 0.5}}"#);
    let sorted = |text: &str| {
        let mut items: Vec<Item> = items(text, &[]).unwrap().into_iter().map(Result::unwrap).collect();
        items.sort_by_key(|item| item.id().to_owned());
        items
    };
    let expected = sorted("name,rpm,magazine,recoil\nTern,640,20,0.5\nSkua,900,20,0.5\n");
    for text in [
        format!("[{tern}, {skua}]"),
        format!("{tern}\n{skua}\n"),
        format!(r#"{{"version": 3, "weapons": [{tern}, {skua}]}}"#),
        lists.to_owned(),
        format!(r#"{{"data": {lists}}}"#),
        format!(r#"{{"Tern": {}, "Skua": {}}}"#, stats(640), stats(900)),
        r#"[["name", "rpm", "magazine", "recoil"], ["Tern", 640, 20, 0.5], ["Skua", 900, 20, 0.5]]"#.to_owned(),
    ] {
        assert_eq!(sorted(&text), expected, "{text}");
    }
}

#[test]
fn damage_by_distance_becomes_steps() {
    let json = |ranges: &str| format!(r#"[{{"name": "Tern", "rpm": 600, "magazine": 30, "ranges": [{ranges}]}}]"#);
    for text in [
        "Name,RPM,Mag,Body 0-20m,Head 0-20m,Body (20 to 50 m)\nTern,600,30,30,90,24\n".to_owned(),
        json(r#"{"start": 0, "end": 20, "body": 30, "head": 90}, {"start": 20, "end": 50, "body": 24, "head": 72}"#),
        json(r#"{"distance": "0-20M", "body": "30", "head": "90"}, {"distance": "20-50M", "body": "24"}"#),
    ] {
        let damage = first_weapon(&text).0.damage.unwrap();
        let points: Vec<(f64, f64)> = damage.points.unwrap().iter().map(|(at, damage)| (at.0, damage.0)).collect();
        assert_eq!(points, [(0.0, 30.0), (20.0, 30.0), (20.0, 24.0), (50.0, 24.0)], "{text}");
        assert_eq!(damage.head.unwrap().0, 3.0, "{text}");
    }
}

#[test]
fn a_row_called_total_is_a_weapon_unless_it_adds_up_and_gets_a_note_either_way() {
    let above = "name,rpm,magazine,recoil\nTern,600,30,0.5\nSkua,900,20,0.3\n";
    for (row, weapons, note) in [
        ("Total,720,25,0.4", 3, "`Total` at line 4: it was imported"),
        ("Total,1500,50,0.8", 2, "`Total` at line 4: it was left out"),
        ("Average,750,25,0.4", 2, "`Average` at line 4: it was left out"),
        ("Total,,50,", 2, "`Total` at line 4: it was left out"),
    ] {
        let (rows, notes) = import(&format!("{above}{row}\n"), &[], &[]).unwrap();
        assert!(rows.len() == weapons && rows.iter().all(Result::is_ok) && notes.contains(note), "{row}: {notes}");
    }
}

#[test]
fn attachments_carry_every_stat_and_one_recoil_may_serve_both_axes() {
    let text = "Name,Slot,Damage %,Fire rate %,Range %,First shot %,Recoil,Price\nBox,Mag,5,-8,20,-15,-12,350\n";
    let stats = "first shot −15 %, damage +5 %, range +20 %, rate of fire −8 %, costs 350";
    let upward = &attachments(text, &[])[0];
    assert_eq!((upward.slot.as_str(), upward.effects()), ("magazine", format!("vertical −12 %, {stats}")));
    let both = &attachments(text, &["horizontal_pct=Recoil"])[0];
    assert_eq!(both.effects(), format!("vertical −12 %, horizontal −12 %, {stats}"));
}

#[test]
fn fits_and_conflicts_may_use_the_sheets_own_names() {
    let text =
        "Name,Slot,Fits,Conflicts,Recoil\nBipod,under,Sniper Rifle/akm m9,Long Grip; mag,-9\nLong Grip,grip,All,,-5\n";
    let [bipod, grip] = &attachments(text, &[])[..] else { panic!("not two") };
    assert_eq!(bipod.fits.as_ref().unwrap(), &["sniper", "akm", "m9"]);
    assert_eq!(bipod.conflicts.as_ref().unwrap(), &["long-grip", "magazine"]);
    assert_eq!((&grip.fits, &grip.conflicts), (&None, &None));
}

#[test]
fn two_games_share_a_folder_and_each_can_be_imported_again() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str, game: Option<&str>, existing| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        let options = table::Options { game: game.map(str::to_owned), ..table::Options::default() };
        let table = StatsTable::open(&path, &options).unwrap();
        table.write(folder.path(), existing, |_| {}).unwrap().written.len()
    };
    let tern = |rpm: u32| format!("name,rpm,magazine,recoil\nTern,{rpm},30,0.5\n");
    let stored = |id: &str| match Item::read(&folder.path().join(format!("{id}.ron"))).unwrap() {
        Item::Weapon(weapon) => (weapon.file.rpm.0, weapon.file.game.clone()),
        Item::Attachment(_) => panic!("{id} is an attachment"),
    };
    write("north_weapons.csv", &tern(600), None, Existing::Keep);
    write("south.csv", &tern(700), None, Existing::Keep);
    write("stats.csv", &tern(800), Some("Far East"), Existing::Keep);
    assert_eq!(write("south.csv", &tern(710), None, Existing::Keep), 0);
    write("stats.csv", &tern(810), Some("Far East"), Existing::Replace);
    assert_eq!(stored("tern"), (600.0, Some("north".into())));
    assert_eq!(stored("south-tern"), (700.0, None));
    assert_eq!(stored("far-east-tern"), (810.0, Some("Far East".into())));

    write("south.csv", "name,slot,fits,recoil\nStub,grip,Tern,-5\n", None, Existing::Keep);
    assert!(fs::read_to_string(folder.path().join("attachments/stub.ron")).unwrap().contains(r#"["south-tern"]"#));
}

const RANGED_JSON: &str = r#"{"guns": [{"name": "A", "fireRate": 9, "mag": 25, "r": [{"range": "0-9m", "body": 3}, {"range": 9, "body": 2}]}]}"#;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_rate_is_the_same_in_every_unit(rpm in 200_u32..=1_500) {
        let rpm = f64::from(rpm);
        for cell in [rpm, rpm / 60.0, 60.0 / rpm] {
            assert_near!(first_weapon(&with_rate("Fire rate", &cell.to_string())).0.rpm.0, rpm, 1e-6);
        }
    }

    #[test]
    fn whatever_mutated_json_yields_is_a_valid_file(text in mutated(Just(RANGED_JSON.to_owned()))) {
        for item in items(&text, &[]).into_iter().flatten().flatten() {
            prop_assert!(Item::parse(&item.to_text(), "w.ron".as_ref()).is_ok());
        }
    }
}
