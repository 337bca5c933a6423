//! The commands, run as a user runs them. None of them needs a display.

mod builds;
mod desk;
mod docs;
mod kill;
mod picture;

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::Stdio,
};

use assert_cmd::assert::OutputAssertExt;
use desk::{Desk, Row, assert_near, column};

const LEAD: &str = "loadout,stance,distance_m";
const STATS_TABLE: &str =
    "name,rpm,magazine,up_deg,colour\nHeron M1,600,30,0.8,red\nMusket,,1,20,red\n../Wren,450,12,1,red\n";

#[test]
fn every_command_has_its_columns_in_csv_and_in_json() {
    let desk = Desk::new();
    desk.write_series();
    let pattern = "path,shot,time_s,yaw_deg,pitch_deg,x_m,y_m,yaw_min_deg,yaw_max_deg,x_min_m,x_max_m,kick_multiplier,\
                   spread_deg,spread_m";
    let stats = "shot,yaw_mean_deg,yaw_var,yaw_p10_deg,yaw_p90_deg,pitch_mean_deg,pitch_var,pitch_p10_deg,\
                 pitch_p90_deg,kick_yaw_mean_deg,kick_yaw_var,kick_pitch_mean_deg,kick_pitch_var";
    let factors = "vertical_factor,horizontal_factor,buildup_factor,spread_factor,hip_spread_factor,\
                   moving_spread_factor,damage_factor,rpm_factor,range_factor,first_shot_factor";
    for (call, header) in [
        ("pattern akm", format!("{LEAD},{pattern}")),
        ("spray akm", format!("{LEAD},run,shot,pellet,time_s,yaw_deg,pitch_deg,x_m,y_m,zone")),
        ("stats akm --runs 50", format!("{LEAD},{stats}")),
        ("hits akm --runs 50", format!("{LEAD},shot,p_body,p_head,damage_mean")),
        (
            "ttk akm --runs 50",
            format!("{LEAD},damage,shots_to_kill,ttk_s,t100_median_s,t100_mean_s,finished,expected_s"),
        ),
        ("builds akm --slots grip", format!("loadout,{factors},magazine,cost")),
        (
            "builds akm --slots grip --rank hits --runs 50",
            format!("loadout,{factors},magazine,cost,hit_rate,t100_mean_s,finished,error,expected_s,runs,place"),
        ),
        ("list", "id,kind,name,class,origin,game".into()),
        ("card akm", "stat,base,value,source".into()),
        (
            "fit series.csv",
            "model,chosen,rmse_deg,start_deg,delay_s,deg_per_s,rate_per_s,stiffness,damping,velocity_decay_per_s,rest_deg"
                .into(),
        ),
    ] {
        let csv = desk.out(&format!("{call} --format csv"));
        assert_eq!(csv.lines().next().unwrap(), header);
        let json: Vec<BTreeMap<String, serde_json::Value>> =
            serde_json::from_str(&desk.out(&format!("{call} --format json"))).unwrap();
        assert_eq!(json.len(), csv.lines().count() - 1, "{call}");
        let keys: BTreeSet<&str> = header.split(',').collect();
        assert!(json.iter().all(|object| object.keys().eq(keys.iter().copied())), "{call}");
        assert!(desk.out(call).lines().count() > json.len(), "{call}");
    }
}

#[test]
fn a_stored_recording_replays_with_the_columns_of_the_log() {
    let desk = Desk::new();
    let header = "time_s,tick,loadout,fire_mode,stance,aimed,distance_m,accepted,spray,shot,pellet,hand_yaw_deg,\
                  hand_pitch_deg,kick_yaw_deg,kick_pitch_deg,spread_yaw_deg,spread_pitch_deg,x_m,y_m,computed_x_m,\
                  computed_y_m";
    let call = "replay format-1/burst.recording";
    assert_eq!(desk.out(&format!("{call} --format csv")).lines().next().unwrap(), header);
    let rows = desk.rows(call);
    assert_eq!(column(&rows, "shot"), ["1", "2", "3"]);
    assert_near(&rows[2], "kick_pitch_deg", 1.6, 1e-6);
    assert_near(&desk.rows(&format!("{call} --stance prone"))[2], "kick_pitch_deg", 1.2, 1e-6);
}

/// Both files are from one run of the real window, with walking, a refused pull and three weapons.
#[test]
fn a_stored_recording_replays_the_holes_that_its_window_logged() {
    let desk = Desk::new();
    let replayed = desk.rows("replay format-1/window.recording");
    let mut log = csv::Reader::from_path(desk.path("format-1/window-log.csv")).unwrap();
    let logged: Vec<Row> = log.deserialize().map(Result::unwrap).collect();
    assert_eq!((replayed.len(), logged.len()), (21, 21));
    for (replayed, logged) in replayed.iter().zip(&logged) {
        logged.iter().for_each(|(column, value)| assert_eq!(&replayed[column], value, "{column}"));
    }
}

#[test]
fn the_worked_pattern_reaches_the_terminal() {
    let desk = Desk::new();
    let rows = desk.rows("pattern buildup.ron --projection per-axis");
    for (key, value) in [("pitch_deg", 21.0), ("y_m", 9.596601), ("yaw_max_deg", 8.7), ("x_max_m", 3.825538)] {
        assert_near(&rows[29], key, value, 1e-6);
    }
    assert_near(&desk.rows("pattern buildup.ron --vertical-pct -15")[29], "pitch_deg", 17.85, 1e-6);
    assert_eq!(desk.rows("pattern buildup.ron --time 2.5").len(), 25);
    assert!(desk.out("pattern buildup.ron").contains("climb 21.0°"));
}

#[test]
fn a_value_that_does_not_exist_is_empty_or_null() {
    let desk = Desk::new();
    assert_eq!(desk.rows("ttk buildup.ron --runs 10")[0]["ttk_s"], "");
    assert!(desk.out("ttk buildup.ron --runs 10 --format json").contains("\"ttk_s\":null"));
    assert_near(&desk.rows("ttk radial.ron --runs 10 --distance 30")[0], "ttk_s", 0.266667, 1e-6);
}

#[test]
fn lists_give_every_combination() {
    let rows = Desk::new().rows("pattern akm akm+compensator --stance stand,prone --distance 10,50 --shots 1");
    let cases: BTreeSet<_> = rows.iter().map(|row| [&row["loadout"], &row["stance"], &row["distance_m"]]).collect();
    assert_eq!((rows.len(), cases.len()), (8, 8));
    assert_eq!((&*rows[7]["loadout"], &*rows[7]["stance"]), ("akm+compensator", "prone"));
    assert_near(&rows[7], "distance_m", 50.0, 0.0);
}

#[test]
fn a_bad_file_or_id_ends_with_1_and_a_bad_call_with_2() {
    let desk = Desk::new();
    for (call, status, cause) in [
        ("pattern akn", 1, "did you mean `akm`"),
        ("pattern AK47", 1, "did you mean `cs-ak-47`"),
        ("pattern r99", 1, "did you mean `apex-r-99`"),
        ("pattern akm vertical-grip", 1, "as in `akm+vertical-grip`"),
        ("pattern akm+m4a1", 1, "it is a weapon"),
        ("pattern akm+compensater", 1, "did you mean `compensator`"),
        ("pattern absent.ron", 1, "absent.ron: no such file"),
        ("list --weapons absent", 1, "absent: no such file"),
        ("check bad/newer-format.ron", 1, "update"),
        ("check bad/decimal-comma.ron", 1, "decimal comma"),
        ("import pattern bad/no-header.csv", 1, "--columns"),
        ("replay radial.ron", 1, "not a recording"),
        ("pattern", 2, "LOADOUT"),
        ("patern akm", 2, "pattern"),
        ("pattern akm --distance 0", 2, "1 to 2000"),
        ("pattern akm --distance NaN", 2, "1 to 2000"),
        ("pattern akm --vertical-pct -101", 2, "-100 to 10000"),
        ("pattern akm --shots 100001", 2, "100000"),
        ("pattern akm --shots 3 --time 1", 2, "--time"),
        ("pattern akm --stance sit", 2, "crouch"),
        ("hits akm --runs 0", 2, "--runs"),
        ("list --format svg", 2, "no picture"),
        ("new ../escape", 2, "letters, digits and hyphens"),
        ("play --stance stand,prone", 2, "one --stance"),
    ] {
        desk.refuses(call, status, cause);
    }
}

#[test]
fn a_broken_file_is_named_by_line_and_field_and_hides_no_other() {
    let desk = Desk::new();
    desk.write("weapons/broken.ron", &desk.read("bad/misspelt-field.ron"));
    desk.write("weapons/sound.ron", &desk.read("buildup.ron"));
    desk.write("weapons/README.md", "Not a weapon");
    let (list, warning) = desk.run("list --format csv", 0);
    assert!(list.contains("\nsound,weapon,") && list.contains("\nakm,weapon,") && !list.contains("broken"), "{list}");
    assert!(warning.contains("broken.ron:8:9: recoil") && warning.lines().count() == 1, "{warning}");
    desk.refuses("pattern broken", 1, "did you mean `buildup_pct`");
    assert!(desk.run("check weapons", 1).0.contains("sound.ron"));
}

#[test]
fn later_folders_override_earlier_ones() {
    let desk = Desk::new();
    let name = |call: &str| desk.rows(call).into_iter().find(|row| row["id"] == "akm").unwrap()["name"].clone();
    desk.write("home/weapons/AKM.RON", &desk.read("buildup.ron"));
    assert_eq!(name("list"), "Buildup");
    desk.write("weapons/akm.ron", &desk.read("radial.ron"));
    assert_eq!(name("list"), "Radial");
    desk.write("more/akm.ron", &desk.read("keyframes.ron"));
    assert_eq!(name("list --weapons more"), "Keyframes");
}

#[test]
fn the_seed_decides_a_result_and_the_number_of_threads_does_not() {
    let desk = Desk::new();
    for command in ["hits", "ttk", "stats"] {
        let with = |options| desk.out(&format!("{command} radial.ron --runs 20011 --shots 12 --format json {options}"));
        let alone = with("--threads 1");
        assert_eq!(alone, with("--threads 2"), "{command}");
        assert_eq!(alone, with("--threads 7"), "{command}");
        assert_ne!(alone, with("--seed 2"), "{command}");
    }
}

#[test]
fn a_name_stays_text() {
    let desk = Desk::new();
    desk.write("weapons/marked.ron", &desk.read("radial.ron").replace("\"Radial\"", "\"<b>&=1+1\""));
    desk.write("weapons/=sum.ron", &desk.read("radial.ron").replace("\"Radial\"", "\"=1+1\\u{1b}[2J\""));
    for command in ["pattern", "spray", "stats --runs 9", "hits --runs 9", "ttk --runs 9"] {
        let svg = desk.out(&format!("{command} marked =sum --format svg"));
        assert!(svg.contains("&lt;b&gt;&amp;=1+1") && !svg.contains("<b>") && !svg.contains('\x1b'), "{command}");
    }
    let list = desk.rows("list");
    assert!(column(&list, "name").contains(&"<b>&=1+1") && column(&list, "name").contains(&"'=1+1[2J"));
    assert_eq!(desk.rows("pattern =sum")[0]["loadout"], "'=sum");
    assert!(!(desk.out("list") + &desk.out("pattern =sum")).contains('\x1b'));
}

#[test]
fn patterns_in_a_picture_stand_side_by_side_under_their_climbs() {
    let desk = Desk::new();
    let has_labels = |options: &str| {
        let svg = desk.out(&format!("pattern akm --stance stand,prone --format svg{options}")).replace('\n', "");
        [">10.7 m<", ">7.8 m<"].map(|label| svg.contains(label))
    };
    assert_eq!((has_labels(""), has_labels(" --overlaid")), ([true; 2], [false; 2]));
}

#[test]
fn the_extension_of_the_output_picks_its_format() {
    let desk = Desk::new();
    for (file, mark) in [("a.svg", "<svg"), ("a.CSV", LEAD), ("deep/a.json", "\"shot\":30")] {
        assert_eq!(desk.out(&format!("pattern akm --output {file}")), "");
        assert!(desk.read(file).contains(mark), "{file}");
    }
    desk.refuses("pattern akm --output radial.ron", 2, "cannot write a .ron");
}

#[test]
fn only_the_kinds_of_file_that_the_commands_write_are_replaced() {
    let desk = Desk::new();
    for file in ["s.xls", "s.numbers", "essay.DOCX", "main.rs"] {
        desk.write(file, "mine");
        for call in ["pattern akm -o", "list --format csv -o", "play --log", "play --record"] {
            let kind = file.split('.').next_back().unwrap();
            desk.refuses(&format!("{call} {file}"), 2, &format!(".{kind} file"));
            assert_eq!(desk.read(file), "mine", "{call} {file}");
        }
    }
    for file in ["s.TXT", "s.csv", "s"] {
        desk.write(file, "mine");
        desk.out(&format!("pattern akm --format csv -o {file}"));
        assert!(desk.read(file).starts_with(LEAD), "{file}");
    }
    desk.out("pattern akm --format csv -o new.dat");
}

#[test]
fn a_link_carries_a_weapon_whatever_its_file_is_called() {
    let desk = Desk::new();
    let mut names = vec![("H&K.ron", "h&k"), ("m&p&amp;9.ron", "m&p&amp;9")];
    names.extend(cfg!(unix).then_some(("<M&P>:9.ron", "m-p-9")));
    for (file, id) in names {
        desk.write(file, &desk.read("keyframes.ron"));
        let link = desk.out(&format!("link {file}"));
        let table = desk.out(&format!("pattern {} --format csv", link.trim()));
        assert!(table.lines().nth(1).unwrap().starts_with(&format!("{id},")), "{table}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_import_that_is_stopped_leaves_only_whole_weapons() {
    let desk = Desk::new();
    let rows: String = (0..5_000).map(|number| format!("Gun {number},600,30,0.8\n")).collect();
    desk.write("guns.csv", &format!("name,rpm,magazine,up_deg\n{rows}"));
    for attempt in 0..5 {
        let folder = desk.path(&format!("made-{attempt}"));
        let mut child = desk.command(&format!("import table guns.csv -o made-{attempt}")).spawn().unwrap();
        while folder.read_dir().map_or(0, Iterator::count) < 3 {
            assert!(child.try_wait().unwrap().is_none(), "it ended before it wrote");
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        for file in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let is_whole = std::fs::read_to_string(&file).unwrap().trim_end().ends_with(')');
            assert!(is_whole && file.extension().is_some_and(|kind| kind == "ron"), "{}", file.display());
        }
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let desk = Desk::new();
    for format in ["table", "csv", "json"] {
        let mut command = desk.command(&format!("spray akm --runs 1000000 --format {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        child.wait_with_output().unwrap().assert().success().stderr("");
    }
}

#[test]
fn a_job_that_needs_more_than_a_gigabyte_is_refused() {
    let desk = Desk::new();
    desk.refuses("stats akm --runs 1000000000", 2, "1 GB");
    desk.refuses("spray akm --runs 1000000 --format svg", 2, "1 GB");
    desk.refuses("pattern akm --mode many --paths 100000 --shots 100000 --format svg", 2, "1 GB");
}

#[test]
fn a_path_may_have_a_plus_in_it() {
    let desk = Desk::new();
    desk.write("c++/mk1+.ron", &desk.read("buildup.ron"));
    assert_near(&desk.rows("pattern c++/mk1+.ron")[29], "pitch_deg", 21.0, 1e-6);
    assert_eq!(desk.rows("pattern c++/mk1+.ron+attachments/drum.ron").len(), 60);
}

#[test]
fn new_writes_a_weapon_that_loads_and_never_overwrites_unasked() {
    let desk = Desk::new();
    assert_eq!(Path::new(desk.out("new mine").trim_end()), desk.path("home/weapons/mine.ron"));
    assert!(desk.out("check home/weapons").starts_with("ok: "));
    let first = desk.read("home/weapons/mine.ron");
    desk.refuses("new mine --from radial.ron", 1, "--force");
    assert_eq!(desk.read("home/weapons/mine.ron"), first);
    desk.out("new mine --from radial.ron --force");
    // Radial states no stances, so the typical 0.75 applies to its first kick of 3 × 0.2°.
    assert_near(&desk.rows("pattern mine --stance prone")[1], "pitch_deg", 0.45, 1e-6);
}

#[test]
fn import_pattern_reads_what_pattern_writes() {
    let desk = Desk::new();
    desk.out("pattern keyframes.ron --mode random --output path.csv");
    desk.out("import pattern path.csv --output copy.ron");
    let (original, copy) = (desk.rows("pattern keyframes.ron --mode random"), desk.rows("pattern copy.ron"));
    assert_eq!(copy.len(), 30);
    for (original, copy) in original.iter().zip(&copy) {
        for key in ["time_s", "yaw_deg", "pitch_deg"] {
            assert_near(copy, key, original[key].parse().unwrap(), 1e-6);
        }
    }
    let call = "import pattern path.csv --rpm 100 --output copy.ron";
    desk.refuses(call, 1, "--force");
    assert!(desk.read("copy.ron").contains("rpm: 700"));
    desk.out(&format!("{call} --force"));
    assert_eq!(desk.read("copy.ron"), desk.out("import pattern path.csv --rpm 100"));
}

#[test]
fn import_table_writes_the_good_rows_and_names_the_bad() {
    let desk = Desk::new();
    desk.write("guns.csv", STATS_TABLE);
    let (out, errors) = desk.run("import table guns.csv --output made", 1);
    assert!(out.contains("2 weapons") && errors.matches("colour").count() == 1, "{out}{errors}");
    assert!(errors.contains("guns.csv:3: rpm: Musket has no rate of fire"), "{errors}");
    assert_near(&desk.rows("pattern heron-m1 --weapons made")[29], "pitch_deg", 23.2, 1e-6);

    desk.write("made/wren.ron", "edited by hand");
    assert!(desk.run("import table guns.csv --output made", 1).1.contains("--force"));
    assert_eq!(desk.read("made/wren.ron"), "edited by hand");
    desk.run("import table guns.csv --output made --force", 1);
    assert_eq!(desk.out("check made").lines().count(), 2);
}

#[test]
fn fit_finds_the_rule_behind_a_series() {
    let desk = Desk::new();
    desk.write_series();
    let rows = desk.rows("fit series.csv");
    assert_eq!(column(&rows, "model"), ["linear", "exponential", "spring"]);
    assert_eq!(column(&rows, "chosen"), ["false", "true", "false"]);
    assert_near(&rows[1], "rate_per_s", 8.0, 0.01);
    desk.write("short.csv", "time_s,pitch_deg\n0,1\n0.1,0\n");
    desk.refuses("fit short.csv", 1, "too short");
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let desk = Desk::new();
    desk.write_series();
    desk.write("spray.csv", "x,y\n0,0\n0,1\n");
    desk.write("gun.txt", &desk.read("keyframes.ron"));
    desk.write("run.txt", &desk.read("format-1/burst.recording"));
    desk.write("heron-m1.ron", STATS_TABLE.replace(",colour", ",source").as_str());
    desk.out("new mine");
    for (call, file) in [
        ("fit series.csv -o ./home/../series.csv", "series.csv"),
        ("import pattern spray.csv -o spray.csv --force", "spray.csv"),
        ("import table heron-m1.ron -o . --force", "heron-m1.ron"),
        ("replay run.txt -o run.txt", "run.txt"),
        ("pattern akm gun.txt+drum -o gun.txt", "gun.txt"),
        ("play gun.txt --log gun.txt", "gun.txt"),
        ("new mine --from mine --force", "home/weapons/mine.ron"),
    ] {
        let before = desk.read(file);
        desk.refuses(call, 2, "is read by this command");
        assert_eq!(desk.read(file), before, "{call}");
    }
    desk.out("pattern akm -o akm");
    desk.out("pattern akm -o akm");
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_that_is_stopped_while_it_writes_leaves_nothing_behind() {
    let desk = Desk::new();
    let mut child = desk.command("spray akm --runs 1000000000 -o out/big.csv").spawn().unwrap();
    let open_files = PathBuf::from(format!("/proc/{}/fd", child.id()));
    // The system names open files by their real paths.
    let folder = desk.0.path().canonicalize().unwrap().join("out");
    let is_output = |link: &Path| {
        link.read_link().is_ok_and(|file| file.starts_with(&folder))
            && link.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
    };
    while !open_files.read_dir().unwrap().flatten().any(|link| is_output(&link.path())) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it wrote");
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.read_dir().unwrap().count(), 0);
}

#[test]
fn files_in_format_1_still_load() {
    let desk = Desk::new();
    let (weapon, attachment) = ("format-1/every-field.ron", "format-1/attachments/every-effect.ron");
    let checked = desk.out(&format!("check {weapon} {attachment} format-1/left-right.ron format-1/keyframes.ron"));
    assert_eq!(checked.matches("ok: ").count(), 4);
    assert!(desk.out("check format-1/lessons/ladder.ron").ends_with("(lesson)\n"));
    desk.write("far.ron", &desk.read("format-1/lessons/ladder.ron").replace("from: 10, to: 20", "from: 0, to: 20"));
    desk.refuses("check far.ron", 1, "far.ron:12");
    let card = desk.rows(&format!("card {weapon}+{attachment}"));
    for (stat, value) in [
        ("first_shot", 2.0),
        ("buildup_pct", 2.0),
        ("vertical_factor", 0.9),
        ("horizontal_factor", 0.8),
        ("magazine", 45.0),
        ("stabilization_pct", 8.0),
    ] {
        assert_near(card.iter().find(|row| row["stat"] == stat).unwrap(), "value", value, 1e-9);
    }
    let pull = card.iter().find(|row| row["stat"] == "pull").unwrap();
    assert_eq!((&*pull["value"], &*pull["source"]), ("left", "stated"));
    assert!(column(&card, "stat").contains(&"spread_deg"));
}

#[test]
fn every_simulating_command_fires_bursts() {
    let desk = Desk::new();
    // The AKM's 1.6° is gone 0.1 + 1.6 / 24 s after a burst of two, and 0.12 s of pause leaves 1.12°.
    let bursts = "akm --shots 4 --burst 2 --off spread,drop --horizontal-pct -100 --pause";
    for (pause_s, third_deg) in [(0.5, 0.0), (0.12, 1.12)] {
        let pattern = desk.rows(&format!("pattern {bursts} {pause_s}"));
        assert_near(&pattern[2], "time_s", 0.1 + pause_s, 1e-9);
        assert_near(&pattern[2], "pitch_deg", third_deg, 1e-9);
        assert_near(&desk.rows(&format!("spray {bursts} {pause_s}"))[3], "pitch_deg", third_deg + 0.8, 1e-9);
        assert_near(&desk.rows(&format!("stats {bursts} {pause_s} --runs 9"))[2], "pitch_mean_deg", third_deg, 1e-9);
    }
    // At 25 m the body ends at 1.05°.
    let hits = |pause_s| desk.rows(&format!("hits {bursts} {pause_s} --runs 9 --compensate 0"));
    assert_near(&hits(0.5)[2], "p_body", 1.0, 0.0);
    assert_near(&hits(0.12)[2], "p_body", 0.0, 0.0);
    assert_eq!(desk.rows("pattern akm --time 1 --burst 2 --pause 0.3").len(), 6, "at 0, 0.1, 0.4, 0.5, 0.8 and 0.9 s");
    assert!(desk.run("pattern akm --pause 1", 0).1.contains("without --burst"));
}

#[test]
fn a_counter_strike_weapon_refuses_prone_and_attachments() {
    let desk = Desk::new();
    for call in ["pattern cs-ak-47", "card cs-ak-47", "link cs-ak-47", "replay games/taps.recording"] {
        desk.refuses(&format!("{call} --stance prone"), 1, "cannot be fired prone");
    }
    // A link holds the stance that was chosen, which may have been for another weapon.
    assert!(desk.out("pattern #cs-ak-47&stance=prone").starts_with("AK-47, crouched, 25 m"));
    desk.refuses("pattern cs-ak-47+red-dot", 1, "takes no attachments");
    let listed = desk.rows("list");
    assert_eq!(listed.iter().filter(|row| row["game"] == "Counter-Strike 2").count(), 8);
}

#[test]
fn stored_files_with_other_games_rules_load_and_replay() {
    let desk = Desk::new();
    assert_eq!(desk.out("check games").matches("ok: ").count(), 3);
    // The recording holds the weapon of `a_pause_resumes_part_of_the_way_down_the_pattern`, and fires it as that does.
    let shots = desk.rows("replay games/taps.recording");
    assert_eq!(shots.len(), 12);
    assert_near(&shots[11], "kick_yaw_deg", 0.515, 0.001);
    assert_near(&shots[11], "kick_pitch_deg", 7.072, 0.001);
    desk.out("new mine --from games/seeded.ron");
    assert_eq!(desk.rows("pattern mine")[9]["pitch_deg"], desk.rows("pattern games/seeded.ron")[9]["pitch_deg"]);
}

#[cfg(not(feature = "sandbox"))]
#[test]
fn without_the_window_play_points_to_pattern() {
    Desk::new().refuses("play", 1, "pattern");
}

#[test]
fn every_simulation_takes_a_hand_that_errs() {
    let desk = Desk::new();
    for command in ["spray akm", "stats akm", "hits akm", "ttk akm", "builds akm --slots grip --rank hits"] {
        let call = format!("{command} --distance 50 --compensate 100 --runs 20");
        let [perfect, erring] = [0, 20].map(|pct| desk.rows(&format!("{call} --hand-error {pct}")));
        assert_ne!(perfect, erring, "{command}");
        assert_eq!(desk.rows(&call), if command.starts_with("builds") { erring } else { perfect }, "{command}");
        assert!(desk.out(&format!("{call} --hand-error 12.5")).contains("±12.5 % hand error"), "{command}");
    }
    assert!(desk.run("spray akm --hand-error 20", 0).1.contains("add --compensate"));
    desk.refuses("hits akm --hand-error 101", 2, "100");
    desk.refuses("hits akm --hand-error -1", 2, "100");
}

#[test]
fn vectors_and_threads_change_no_answer() {
    let desk = Desk::new();
    for command in ["hits", "ttk", "stats"] {
        let call = format!("{command} ppsh bramble-12 cs-ak-47 --compensate 90 --hand-error 20 --runs 101");
        assert_eq!(desk.rows(&call), desk.rows(&format!("{call} --simd off --threads 1")));
    }
    desk.refuses("hits akm --simd mmx", 2, "auto");
}

#[test]
fn a_set_up_holds_a_body_as_far_as_hits_gives_four_fifths() {
    let home = Desk::new();
    for row in home.rows("poster akm+compensator --compare stances") {
        let holds_m: f64 = row["holds_m"].parse().unwrap();
        let share_at = |distance_m: f64| {
            let options = format!("--stance {} --distance {distance_m} --shots 10", row["stance"]);
            let rows =
                home.rows(&format!("hits akm+compensator {options} --compensate 100 --hand-error 20 --runs 20000"));
            let chance = |row: &Row, zone: &str| row[zone].parse::<f64>().unwrap();
            rows.iter().map(|row| chance(row, "p_body") + chance(row, "p_head")).sum::<f64>() / 10.0
        };
        assert!(share_at(0.97 * holds_m) > 0.8 && share_at(1.03 * holds_m + 1.0) < 0.8, "{row:?}");
    }
}

#[test]
fn a_poster_is_a_picture_or_its_figures() {
    let home = Desk::new();
    let svg = home.out("poster akm");
    assert!(svg.starts_with("<svg") && svg.contains("climb by 30 %") && svg.contains("Vertical Grip, standing"));
    assert_eq!(home.out("poster #akm&demo=stances"), home.out("poster akm --compare stances"));
    assert_eq!(home.out("link akm --compare distances --with 10,50"), "#akm&demo=distances&with=10+50\n");

    // 29 kicks of 0.8°, and 30 % less with the grip.
    let rows = home.rows("poster akm --compare attachments --with vertical-grip");
    assert_eq!(column(&rows, "loadout"), ["akm", "akm+vertical-grip"]);
    assert_eq!(column(&rows, "figure"), ["climb"; 2]);
    assert_near(&rows[0], "value", 23.2, 1e-6);
    assert_near(&rows[1], "change_pct", -30.0, 1e-6);

    let rows = home.rows("poster akm --compare loadouts --with akm+vertical-grip,mp5");
    assert_eq!(column(&rows, "loadout"), ["akm", "akm+vertical-grip", "mp5"]);

    home.refuses("poster akm --stance stand,prone", 2, "one stance and distance");
    home.refuses("poster akm --compare stances --with mp5", 2, "takes no --with");
    home.refuses("poster akm --compare distances --with 10,far", 2, "--with `far`: must be");
    home.refuses("poster akm --compare attachments --with full-choke", 2, "does not fit");
}

#[test]
fn a_worksheet_has_the_lessons_that_are_asked_for_and_a_teachers_own() {
    let desk = Desk::new();
    desk.write("home/lessons/ramp.ron", &desk.read("format-1/lessons/ramp.ron"));
    assert_eq!(desk.out("worksheet").matches("<h2>").count(), 2 * 11);
    desk.out("worksheet --lesson 3,11 -o sheet.html");
    let page = desk.read("sheet.html");
    let (questions, key) = page.split_once("Answer key").unwrap();
    assert!(questions.contains("1° = 0.01745 radians") && questions.contains("A ramp") && !page.contains("Recovery"));
    assert!(key.contains("is right.") && !questions.contains("is right."));
    let versions = |seed: u32| desk.out(&format!("worksheet --lesson 1 --versions 3 --seed {seed}"));
    assert_eq!(versions(1).matches("<h1>Answer key, version").count(), 3);
    assert!(versions(1) == versions(1) && versions(1) != versions(2));
    desk.refuses("worksheet --lesson 12", 2, "the lessons are 1 to 11");
    desk.refuses("worksheet -o sheet.pdf", 2, "a worksheet is a .html file");
}
