//! Nothing that a user clicks, drags or types may panic. `RANDOM_USES=100` tries each beginning with that many seeds.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::prelude::Vec2;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{driver::Driver, tracing};
use crate::weapon::testing::case_path;

const ACTS: usize = 60;

/// Each use begins with a link, and then clicks on these labels or drops these files.
const BEGINNINGS: [(&str, &[&str]); 22] = [
    ("#akm", &["More"]),
    ("#cs-ak-47", &["Settings"]),
    ("#m4a1+compensator", &["Train"]),
    ("#akm", &["Train", "Transfer"]),
    ("#akm&vs=akm+vertical-grip&demo", &[]),
    ("#akm", &["Gunsmith"]),
    ("#m9&compare&tab=ranking", &[]),
    ("#akm&vs=bramble-12&tab=summary", &[]),
    ("#desert-eagle&vs=ppsh&tab=simulation", &[]),
    ("#kestrel-7", &["Edit"]),
    ("#cs-ak-47", &["Edit"]),
    ("#bramble-12", &["Edit", "Recoil"]),
    ("#akm+vertical-grip", &["Edit", "New…", "Attachment"]),
    ("#lesson=1", &[]),
    ("#lesson=6", &[]),
    ("#lesson=10", &[]),
    ("#class&lesson=3", &[]),
    ("#akm", &["pictures/wall.jpg", "the first hole"]),
    ("#akm", &["sheets/guns.xlsx"]),
    ("#akm", &["untidy/spreadsheet.csv"]),
    ("#akm", &["format-1/window.recording"]),
    ("#akm", &["format-1/everything.backup"]),
];

fn begin(link: &str, steps: &[&str], on_a_phone: bool) -> Driver {
    let mut app = if on_a_phone { Driver::on_a_phone("akm") } else { Driver::open("akm") };
    app.draw_the_scene();
    app.paste(link);
    for &step in steps {
        match step {
            "the first hole" => app.click_at(tracing::MIDDLE),
            file if file.contains('/') => app.drop_file(&case_path(file)),
            // A phone has no room for some.
            label if on_a_phone && !app.texts().any(|text| text == label) => {}
            label => app.click(label),
        }
    }
    app
}

#[test]
fn nothing_that_a_user_does_panics() {
    let uses = std::env::var("RANDOM_USES").map_or(1, |uses| uses.parse().unwrap());
    let mut failures = Vec::new();
    for (seed, (link, steps)) in (0..).zip(BEGINNINGS.iter().cycle().take(uses * BEGINNINGS.len())) {
        let (mut rng, mut acts) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::new());
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut app = begin(link, steps, seed % 5 == 4);
            (0..ACTS).for_each(|_| acts.push(app.act_at_random(&mut rng)));
            app.restart();
        }));
        if outcome.is_err() {
            failures.push(format!("seed {seed}, {link} {steps:?}, after {}", acts.join("\n  ")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn pass_through_small_sizes(app: &mut Driver) {
    for side in [1.0, 30.0, 60.0, 97.0, 241.0] {
        for size in [Vec2::splat(side), Vec2::new(side, 700.0), Vec2::new(1000.0, side)] {
            app.pass_through_size(size);
        }
    }
}

#[test]
fn a_guess_on_the_wall_outlasts_a_window_of_any_size() {
    let mut app = begin("#lesson=1", &["Ask me"], false);
    app.type_text("2");
    app.click("Predict");
    pass_through_small_sizes(&mut app);
    app.assert_shows("your guess");
}

#[test]
fn a_demo_outlasts_a_window_of_any_size() {
    let mut app = begin("#akm&demo", &[], false);
    app.run(4.0);
    pass_through_small_sizes(&mut app);
    app.assert_shows("Poster");
}
