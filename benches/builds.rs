//! Times the `builds` command as a user runs it: `cargo bench --no-default-features --bench builds`.

mod program;

use std::fs;

use program::{Program, best_seconds, run_quietly};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

type Rng = Xoshiro256PlusPlus;

/// A program whose user has these attachments, and the call for their front. `draw` gives one's three percentages.
fn with_attachments(slots: usize, each: usize, draw: impl Fn(&mut Rng) -> [f64; 3]) -> (Program, String) {
    let (program, mut rng) = (Program::new(), Rng::seed_from_u64(1));
    let folder = program.home.path().join("weapons/attachments");
    fs::create_dir_all(&folder).expect("a folder for attachments");
    for index in 0..slots * each {
        let (slot, [vertical, horizontal, spread]) = (index / each, draw(&mut rng));
        let effects = format!("vertical_pct: {vertical}, horizontal_pct: {horizontal}, spread_pct: {spread}");
        let text = format!("(name: \"Part {index}\", slot: \"s{slot}\", {effects})");
        fs::write(folder.join(format!("part-{index}.ron")), text).expect("an attachment's file");
    }
    let slots: Vec<String> = (0..slots).map(|slot| format!("s{slot}")).collect();
    (program, format!("builds akm --by vertical,horizontal,spread --slots {}", slots.join(",")))
}

/// Three gains or losses that have nothing to do with each other.
fn independent(rng: &mut Rng) -> [f64; 3] {
    std::array::from_fn(|_| rng.random_range(-12.0..8.0))
}

/// A gain on one stat, at a price on another, and a little of either on the third.
fn trade_off(rng: &mut Rng) -> [f64; 3] {
    let mut effects = [rng.random_range(-12.0..0.0), rng.random_range(0.0..8.0), rng.random_range(-3.0..3.0)];
    effects.rotate_left(rng.random_range(0..3));
    effects
}

/// What one stat gains the others lose, exactly, so that no build beats another.
fn zero_sum(rng: &mut Rng) -> [f64; 3] {
    let [a, b] = std::array::from_fn(|_| rng.random_range(-5.0..5.0));
    [a, b, -a - b]
}

fn report(name: &str, (program, call): &(Program, String), ranking: &str) {
    let call = format!("{call}{ranking} --format csv");
    let builds = program.output(&call).expect("a list").lines().count() - 1;
    println!("{name:<58} {builds:>7} listed {:>6.2} s", program.seconds(&call));
}

fn main() {
    let built_in = (Program::new(), "builds akm".to_owned());
    report("the built-in attachments", &built_in, "");
    report("the same, ranked by time to kill at 50 m", &built_in, " --distance 50 --rank ttk");
    report("the same at 100 m", &built_in, " --distance 100 --rank ttk");
    report("8 slots of 30 independent attachments", &with_attachments(8, 30, independent), "");
    report("8 slots of 30 trade-offs", &with_attachments(8, 30, trade_off), "");
    report(
        "the same, ranked by time to kill at 50 m",
        &with_attachments(8, 30, trade_off),
        " --distance 50 --rank ttk",
    );
    let thousand = with_attachments(3, 9, zero_sum);
    report("3 slots of 9 even trades, ranked by time to kill at 50 m", &thousand, " --distance 50 --rank ttk");
    report("the same at 100 m", &thousand, " --distance 100 --rank ttk");
    report("the same at 50 m, ranked by hits", &thousand, " --distance 50 --rank hits");

    let (program, call) = with_attachments(8, 30, zero_sum);
    let seconds = best_seconds(|| run_quietly(&mut program.command(&call), 2));
    println!("8 slots of 30 even trades are refused as too large in {seconds:.2} s");
}
