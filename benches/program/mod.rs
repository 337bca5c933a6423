//! Runs and times the release program.

use std::{
    process::{Command, Stdio},
    time::Instant,
};

use tempfile::TempDir;

const REPEATS: usize = 5;

/// The best time, since whatever else the machine does can only add to one.
pub fn best_seconds(mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..REPEATS).map(once).fold(f64::INFINITY, f64::min)
}

pub fn run_quietly(command: &mut Command, expected_status: i32) {
    let output = command.stdout(Stdio::null()).output().expect("the program starts");
    assert_eq!(output.status.code(), Some(expected_status), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

pub struct Program {
    /// In place of the user's folder, whose weapons would count toward the start-up time.
    pub home: TempDir,
}

impl Program {
    pub fn new() -> Self {
        Self { home: tempfile::tempdir().expect("a temporary folder") }
    }

    pub fn command(&self, call: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recoil-range"));
        command.current_dir(env!("CARGO_MANIFEST_DIR")).env("RECOIL_RANGE_HOME", self.home.path());
        command.args(call.split(' '));
        command
    }

    /// What it prints, if it succeeds.
    pub fn output(&self, call: &str) -> Option<String> {
        let output = self.command(call).output().ok().filter(|output| output.status.success())?;
        String::from_utf8(output.stdout).ok()
    }

    pub fn seconds(&self, call: &str) -> f64 {
        best_seconds(|| run_quietly(&mut self.command(call), 0))
    }
}
