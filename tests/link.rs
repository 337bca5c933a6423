//! Links on the command line, as a user makes and pastes them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use assert_cmd::assert::OutputAssertExt;
use tempfile::TempDir;

/// Someone with a folder of their own, which is also where they run commands.
struct User(TempDir);

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/format-1").join(name)
}

impl User {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, path: &str, sample_name: &str) -> Self {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::copy(sample(sample_name), path).unwrap();
        self
    }

    /// Standard output and standard error of a command that must end with this status.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recoil-range"));
        command.args(arguments.split(' ')).current_dir(&self.0).env("RECOIL_RANGE_HOME", self.0.path().join("home"));
        let outcome = command.assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap().trim_end().to_owned();
        (text(&outcome.get_output().stdout), text(&outcome.get_output().stderr))
    }

    #[track_caller]
    fn out(&self, arguments: &str) -> String {
        self.run(arguments, 0).0
    }
}

#[test]
fn link_prints_each_kind_in_the_command_lines_words() {
    for (arguments, link) in [
        ("akm+vertical-grip --stance crouch --distance 50", "#akm+vertical-grip&stance=crouch&distance=50"),
        ("akm --stance stand --distance 25 --aimed", "#akm"),
        ("mp5 --demo --mode many --hip --seed 7", "#mp5&hip&mode=many&demo&seed=7"),
        ("akm m4a1 --base https://example.org/range/", "https://example.org/range/#akm&vs=m4a1"),
        ("akm --stance stand,prone", "#akm&vs=akm&stance=prone"),
        ("--lesson 5 --step 2", "#lesson=5&step=2"),
        ("#lesson=5 --step 3", "#lesson=5&step=3"),
        ("#akm&hip&demo&seed=3 --aimed --seed 4", "#akm&demo&seed=4"),
        ("#akm&vs=m9&tab=card mp5", "#akm&vs=m9&vs=mp5&tab=card"),
    ] {
        assert_eq!(User::new().out(&format!("link {arguments}")), link);
    }
}

#[test]
fn wrong_arguments_and_bad_links_are_refused_with_their_cause() {
    for (arguments, status, cause) in [
        ("link", 2, "LOADOUT"),
        ("link akm --lesson 1", 2, "cannot be used with"),
        ("link akm --step 2", 2, "--step needs --lesson"),
        ("link --lesson 99", 2, "no lesson 99"),
        ("link --lesson 1 --step 4", 2, "steps are 1 to 3"),
        ("link akm m9 --compare stances", 2, "one loadout"),
        ("link akm --distance 10,20", 2, "one --distance"),
        ("link akm m9 mp5 --stance stand,crouch,prone", 2, "at most 6"),
        ("link akm --base example.org", 2, "https://"),
        ("pattern #v1=eNpt", 1, "cut short or damaged"),
        ("card #v9=eNptz", 1, "update recoil-range"),
        ("replay #akm", 1, "no recorded spray"),
    ] {
        let (out, error) = User::new().run(arguments, status);
        assert!(out.is_empty() && error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn every_command_takes_a_link_for_its_loadout_and_options() {
    let user = User::new();
    let link = "https://example.org/#akm+vertical-grip&stance=crouch&distance=50&hip&seed=7";
    for command in ["card", "pattern --mode random", "spray", "stats --runs 20", "hits --runs 20", "ttk --runs 20"] {
        let typed = |options: &str| user.out(&format!("{command} akm+vertical-grip {options}"));
        assert_eq!(user.out(&format!("{command} {link}")), typed("--stance crouch --distance 50 --hip --seed 7"));
        let options = "--stance stand,prone --distance 10 --aimed --seed 8";
        assert_eq!(user.out(&format!("{command} {link} {options}")), typed(options));
    }
}

#[test]
fn a_comparison_is_its_loadouts_with_its_length_and_its_hand() {
    let user = User::new();
    let link = "#akm&vs=m4a1&shots=6&projection=per-axis&mode=edge&compensate=80&pause=0.5";
    let typed = "akm m4a1 --shots 6 --projection per-axis";
    assert_eq!(user.out(&format!("pattern {link}")), user.out(&format!("pattern {typed} --mode edge")));
    assert_eq!(user.out(&format!("spray {link}")), user.out(&format!("spray {typed}")));
    assert_eq!(
        user.out(&format!("ttk {link} --runs 20 --burst 2")),
        user.out(&format!("ttk {typed} --runs 20 --burst 2 --compensate 80 --pause 0.5"))
    );
    assert_eq!(user.out(&format!("pattern {link} --mag --projection ray --mode bounds")), user.out("pattern akm m4a1"));
}

#[test]
fn a_link_means_the_same_whatever_files_its_reader_has() {
    let (author, reader) = (User::new().with("home/weapons/akm.ron", "keyframes.ron"), User::new());
    let link = author.out("link akm");
    assert_eq!(reader.out(&format!("pattern {link}")), author.out("pattern akm"));
    assert_eq!(author.out("pattern #akm"), reader.out("pattern akm"));
    assert!(!reader.0.path().join("home").exists(), "opening a link saves nothing");
}

#[test]
fn a_teachers_lesson_travels_with_the_weapon_that_it_names() {
    let teacher = User::new()
        .with("home/lessons/homework.ron", "lessons/homework.ron")
        .with("home/weapons/keyframes.ron", "keyframes.ron");
    let link = teacher.out("link --lesson 11 --step 2");
    assert_eq!(User::new().out(&format!("pattern {link}")), teacher.out("pattern keyframes --distance 40"));
}

#[test]
fn a_sprays_link_replays_as_its_recording_does() {
    let user = User::new().with("run.recording", "window.recording");
    let link = user.out("link run.recording");
    for options in ["--format csv", "--format table", "--stance prone --loadout m9 --format json"] {
        assert_eq!(user.out(&format!("replay {link} {options}")), user.out(&format!("replay run.recording {options}")));
    }
    assert_eq!(
        user.out("replay run.recording --loadout #m9&stance=prone"),
        user.out("replay run.recording --loadout m9 --stance prone")
    );
    assert!(user.out(&format!("spray {link}")).contains("seed 3"));
}

#[test]
fn a_file_whose_name_begins_like_a_link_is_a_file() {
    let user = User::new().with("#1.ron", "keyframes.ron");
    assert!(user.out("pattern #1.ron+red-dot --format csv").contains("#1+red-dot,stand"));
}

#[test]
fn check_reads_a_backup() {
    let user = User::new().with("my.backup", "everything.backup");
    assert_eq!(user.out("check my.backup"), "ok: my.backup (backup of 6 files)");
}
