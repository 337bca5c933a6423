//! Times `hits`, `ttk` and `stats` as a user runs them, beside a plain loop: `cargo bench --no-default-features --bench hits`.

mod program;

use std::{f32::consts::TAU, hint::black_box};

use program::{Program, best_seconds};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// What the plain loop does.
const PLAIN_JOB: &str = "tests/cases/radial.ron --distance 30 --off drop --projection per-axis --shots 10";
const PLAIN_SHOTS: usize = 10;
const PLAIN_RUNS: u32 = 500_000;
/// About how long each timing takes, in the first table and in the second.
const LONG_S: f64 = 0.2;
const SHORT_S: f64 = 0.08;

/// Hits in the body and in the head for that one weapon, written the obvious way.
fn plain_loop(runs: u32) -> [[u32; 2]; PLAIN_SHOTS] {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut counts = [[0; 2]; PLAIN_SHOTS];
    for _ in 0..runs {
        let mut yaw_deg = 0.0_f32;
        for (shot, [body, head]) in counts.iter_mut().enumerate() {
            let off_centre_deg = (0.3 + 0.1 * shot as f32) * rng.random::<f32>();
            let (sin, cos) = rng.random_range(0.0..TAU).sin_cos();
            let x_m = 30.0 * (yaw_deg + off_centre_deg * cos).to_radians().tan();
            let y_m = 30.0 * (off_centre_deg * sin).to_radians().tan();
            if x_m.abs() < 0.27 && y_m.abs() < 0.46 {
                *body += 1;
            } else if x_m.abs() < 0.08 && (0.46..0.74).contains(&y_m) {
                *head += 1;
            }
            yaw_deg += rng.random_range(-0.4..0.4);
        }
    }
    counts
}

/// Millions of runs a second, the program's start included.
fn rate(program: &Program, call: &str, about_s: f64) -> f64 {
    const TRIAL_RUNS: f64 = 20_000.0;
    let seconds = |runs: f64| program.seconds(&format!("{call} --runs {runs:.0}"));
    let per_run_s = (seconds(TRIAL_RUNS) - seconds(1.0)) / TRIAL_RUNS;
    let runs = about_s / per_run_s.max(2e-8);
    runs / seconds(runs) / 1e6
}

fn main() {
    let program = Program::new();
    let millions = f64::from(PLAIN_RUNS) * PLAIN_SHOTS as f64 / 1e6;
    let plain = millions / best_seconds(|| _ = black_box(plain_loop(black_box(PLAIN_RUNS))));
    println!("the plain loop: {plain:.1} million shots a second");

    let has = |set: &&str| program.output(&format!("hits akm --runs 1 --simd {set}")).is_some();
    let sets: Vec<&str> = ["off", "sse2", "avx2", "avx512", "auto"].into_iter().filter(has).collect();
    // On x86-64, `auto` is one of the others.
    let sets = &sets[..if sets.len() > 2 { sets.len() - 1 } else { sets.len() }];
    println!("\n`hits` on one thread: million bullets or pellets a second, and times the plain loop");
    println!("{:<28}{}", "", sets.iter().map(|set| format!("{set:>15}")).collect::<String>());
    for (name, job, pellets) in [
        ("the plain loop's job", PLAIN_JOB, 10),
        ("akm", "akm", 30),
        ("akm, a human hand", "akm --hand-error 20", 30),
        ("ppsh: deviation", "ppsh", 35),
        ("kestrel-7: keyframes", "kestrel-7", 30),
        ("cs-ak-47: punch", "cs-ak-47", 30),
        ("desert-eagle: spring", "desert-eagle --shots 10", 10),
        ("bramble-12: spring, pellets", "bramble-12", 63),
    ] {
        let cell = |set: &&str| {
            let shots = f64::from(pellets) * rate(&program, &format!("hits {job} --threads 1 --simd {set}"), LONG_S);
            format!("{shots:>8.0} {:>5.1}×", shots / plain)
        };
        println!("{name:<28}{}", sets.iter().map(cell).collect::<String>());
    }
    let [one, two] =
        [1, 2].map(|threads| program.seconds(&format!("hits {PLAIN_JOB} --runs 20000000 --threads {threads}")));
    println!("two threads are {:.2} times as fast as one", one / two);

    println!("\nEvery weapon at 25 m on one thread: million magazines a second");
    println!("{:<16}{:>8}{:>8}{:>8}", "", "hits", "ttk", "stats");
    let list = program.output("list --format csv").expect("the list of weapons");
    let weapons = list.lines().filter_map(|line| line.split_once(",weapon,")).map(|(id, _)| id);
    for weapon in weapons {
        let cell = |command| format!("{:>8.2}", rate(&program, &format!("{command} {weapon} --threads 1"), SHORT_S));
        println!("{weapon:<16}{}", ["hits", "ttk", "stats"].map(cell).concat());
    }
}
