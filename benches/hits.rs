//! Times the `hits` command as a user runs it: `cargo bench --no-default-features --bench hits`.
//!
//! If `BASELINE` names a program that takes the number of runs as its one argument, that is timed too.

use std::{
    process::{Command, Stdio},
    time::Instant,
};

const RUNS: u32 = 5_000_000;
const SHOTS: u32 = 10;
const REPEATS: usize = 5;

/// The best time, since whatever else the machine does can only add to one.
fn best_seconds(command: &mut Command) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let status = command.stdout(Stdio::null()).status();
        assert!(status.as_ref().is_ok_and(|status| status.success()), "{command:?} failed: {status:?}");
        start.elapsed().as_secs_f64()
    };
    (0..REPEATS).map(once).fold(f64::INFINITY, f64::min)
}

fn timed(label: &str, runs: u32, command: &mut Command) -> f64 {
    let seconds = best_seconds(command);
    let millions = f64::from(runs * SHOTS) / seconds / 1e6;
    println!("{label:<10} {runs:>8} runs {seconds:>7.3} s {millions:>7.1} million shots a second");
    seconds
}

fn main() {
    // An empty home keeps the user's own weapons out of the start-up time.
    let home = tempfile::tempdir().expect("a temporary folder");
    let hits = |threads: u32, runs: u32| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recoil-range"));
        command.current_dir(env!("CARGO_MANIFEST_DIR")).env("RECOIL_RANGE_HOME", home.path());
        command.args("hits tests/cases/radial.ron --distance 30 --off drop --projection per-axis".split(' '));
        command.args(format!("--shots {SHOTS} --threads {threads} --runs {runs}").split(' '));
        timed(if threads == 1 { "1 thread" } else { "2 threads" }, runs, &mut command)
    };
    let (one, two, tenth) = (hits(1, RUNS), hits(2, RUNS), hits(1, RUNS / 10));
    println!("two threads are {:.2} times as fast as one", one / two);
    println!("ten times the runs take {:.2} times as long", one / tenth);

    if let Some(program) = std::env::var_os("BASELINE").filter(|program| !program.is_empty()) {
        let baseline = timed("baseline", RUNS, Command::new(program).arg(RUNS.to_string()));
        println!("one thread is {:.2} times as fast as the baseline", baseline / one);
    }
}
