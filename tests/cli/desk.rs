//! Runs the program in a folder of its own, and reads what it prints.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use assert_cmd::assert::OutputAssertExt;
use tempfile::TempDir;

pub type Row = BTreeMap<String, String>;

/// A working folder with a copy of `tests/cases`, and a user's folder of its own in `home`.
pub struct Desk(pub TempDir);

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"), desk.0.path());
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn command(&self, call: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recoil-range"));
        // As in a shell, quotes hold words together.
        let parts = call.split('"').enumerate();
        let words = parts.flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split(' ').collect() });
        command
            .args(words.filter(|word| !word.is_empty()))
            .current_dir(self.0.path())
            .env("RECOIL_RANGE_HOME", self.path("home"));
        command
    }

    /// Standard output and standard error of a call that must end with this status.
    #[track_caller]
    pub fn run(&self, call: &str, status: i32) -> (String, String) {
        let outcome = self.command(call).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
        (text(&outcome.get_output().stdout), text(&outcome.get_output().stderr))
    }

    #[track_caller]
    pub fn out(&self, call: &str) -> String {
        self.run(call, 0).0
    }

    #[track_caller]
    pub fn rows(&self, call: &str) -> Vec<Row> {
        let text = self.out(&format!("{call} --format csv"));
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    #[track_caller]
    pub fn refuses(&self, call: &str, status: i32, cause: &str) {
        let (out, error) = self.run(call, status);
        assert!(out.is_empty() && error.contains(cause) && error.lines().count() <= 2, "{call}: {out}{error}");
    }

    /// Pitch against time for 4° that decay at a rate of 8.
    pub fn write_series(&self) {
        let sample = |index: u8| f64::from(index) * 0.02;
        let rows: Vec<_> = (0..40).map(sample).map(|time| format!("{time},{}", 4.0 * (-8.0 * time).exp())).collect();
        self.write("series.csv", &format!("time_s,pitch_deg\n{}", rows.join("\n")));
    }
}

#[track_caller]
pub fn assert_near(row: &Row, key: &str, expected: f64, tolerance: f64) {
    assert!((row[key].parse::<f64>().unwrap() - expected).abs() <= tolerance, "{key} is not {expected} in {row:?}");
}

pub fn column<'a>(rows: &'a [Row], key: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[key].as_str()).collect()
}
