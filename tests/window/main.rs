//! The real window under Xvfb. `./dev test` runs these, and each fails if the program logs an error.

#![cfg(all(feature = "sandbox", target_os = "linux"))]

mod pictures;
mod range;

use std::fs;

use range::Range;

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn holes_meet_their_markers_and_the_climb_follows_the_set_up() {
    let mut range = Range::open("akm --off spread");
    assert!(range.read("log.csv").is_empty(), "the click that takes the mouse does not fire");
    range.send("key o o");
    for (keys, climb_deg) in [("key x", 23.2), ("key c x", 20.3)] {
        range.send(keys);
        let holes = range.spray(&[]);
        for hole in &holes {
            assert_near(
                (hole.get("x_m") - hole.get("computed_x_m")).hypot(hole.get("y_m") - hole.get("computed_y_m")),
                0.0,
                0.001,
            );
        }
        assert!(holes[29].get("x_m") != 0.0);
        assert_near(holes[29].get("kick_pitch_deg"), climb_deg, 1e-6);
    }
    range.send("key c x click 3");
    range.send("mousemove_relative 0 100");
    assert_near(range.now("hand_pitch_deg"), -3.3, 1e-6);
}

#[test]
#[ignore = "needs Xvfb, xdotool and an OpenGL driver"]
fn without_vulkan_the_range_opens_and_fires() {
    let mut range = Range::open_in(&[("VK_ICD_FILENAMES", "none"), ("VK_DRIVER_FILES", "none")], "akm");
    assert_near(range.spray(&[])[29].get("kick_pitch_deg"), 23.2, 1e-6);
}

#[test]
#[ignore = "needs Xvfb"]
fn without_any_graphics_driver_one_sentence_says_so() {
    // Linux has no DirectX.
    let ended = range::refusal_in(&[("WGPU_BACKEND", "dx12")]);
    let said = String::from_utf8_lossy(&ended.stderr);
    assert_eq!(ended.status.code(), Some(1), "{said}");
    assert!(said.contains("no graphics driver was found") && !said.contains("panic"), "{said}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_countered_spray_recovers_to_its_start_and_replays_exactly() {
    let mut range = Range::open("akm+vertical-grip");
    let holes = range.spray(&["sleep 0.4", "mousemove_relative 7 60", "mousemove_relative -- -7 90"]);
    assert_near(holes[29].get("kick_pitch_deg"), 16.24, 1e-6);
    assert_near(holes[29].get("hand_pitch_deg"), -4.95, 1e-6);
    range.wait("the recovery", |range| range.now("kick_pitch_deg") == 0.0);
    assert_near(range.now("hand_pitch_deg"), 0.0, 1e-6);

    assert!(
        range.command("replay run.recording --format csv").iter().map(|row| &row.0).eq(holes.iter().map(|row| &row.0))
    );
    let prone = range.command("replay run.recording --stance prone --format csv");
    assert_near(prone[29].get("kick_pitch_deg"), 12.18, 1e-6);
    assert_near(prone[29].get("hand_pitch_deg") - prone[0].get("hand_pitch_deg"), -4.95, 1e-6);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_saved_file_is_reloaded_and_fit_reads_its_recovery_from_the_trace() {
    let mut range = Range::open("akm");
    let folder = range.home.path().join("weapons");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("broken.ron"), "(name: \"Broken\", rpm: 0)").unwrap();
    let recoil = "kick: Ranged(up_deg: 0.5), recovery: Exponential(rate_per_s: 2, delay_s: 0.5)";
    fs::write(folder.join("akm.ron"), format!("(name: \"Mine\", rpm: 1200, magazine: 30, recoil: ({recoil}))"))
        .unwrap();
    range.wait("the reload", |range| {
        fs::read_to_string(range.home.path().join("run.recording")).unwrap().contains("Mine")
    });
    assert_near(range.spray(&[])[29].get("kick_pitch_deg"), 14.5, 1e-6);
    range.wait("the recovery", |range| range.now("kick_pitch_deg") < 0.05);

    fs::write(
        range.home.path().join("copy.csv"),
        fs::read_to_string(range.home.path().join("trace.csv")).unwrap().rsplit_once('\n').unwrap().0,
    )
    .unwrap();
    let exponential = &range.command("fit copy.csv --format csv")[1];
    assert_eq!(exponential.0["chosen"], "true");
    assert_near(exponential.get("rate_per_s"), 2.0, 0.1);
    assert_near(exponential.get("delay_s"), 0.5, 0.025);
}
