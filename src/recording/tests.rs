use proptest::prelude::*;

use super::*;
use crate::{
    session::Session,
    sim::{Angles, Conditions},
    weapon::{
        Stance,
        testing::*,
        units::{Distance, Seconds},
    },
};

/// Two sprays at 50 frames a second with a moving hand. The second begins while the first still recovers.
fn two_sprays() -> Recording {
    let gun = Gun::new(loaded(built_in("akm")), Conditions::default(), 25.0, 9);
    let frame = |tick: u32| {
        let (from_s, time_s) = (f64::from(tick - 1) * 0.02, f64::from(tick) * 0.02);
        let mut inputs = vec![(from_s, Input::Turn(Angles::new(0.01, -0.05), Seconds(0.02)))];
        inputs.extend(
            [5, 52, 66, 120].iter().position(|at| *at == tick).map(|index| (time_s, Input::Trigger(index % 2 == 0))),
        );
        Frame { tick: tick.into(), time_s, overlay: None, inputs }
    };
    Recording { frames: (1..200).map(frame).collect(), ..Recording::starting_from(&gun, PatternMode::Bounds) }
}

fn parse(text: &str) -> Result<Recording, FileError> {
    Recording::parse(text, "r.recording".as_ref())
}

#[test]
fn a_recording_survives_writing_and_reading() {
    assert_eq!(parse(&two_sprays().to_text()), Ok(two_sprays()));
}

#[test]
fn a_file_cut_short_replays_as_far_as_it_goes() {
    let text = two_sprays().to_text();
    let cut = parse(&text[..text.find("(tick: 31,").unwrap() + 20]).unwrap();
    assert!(cut.cut_short);
    assert_eq!(cut.shots(), two_sprays().shots()[..6]);
}

#[test]
fn a_file_that_a_power_cut_ended_with_zero_bytes_replays_as_far_as_it_is_whole() {
    let (text, file) = (two_sprays().to_text(), tempfile::NamedTempFile::new().unwrap());
    let read = |whole: &str, after: &str| {
        std::fs::write(file.path(), format!("{whole}{}{after}", "\0".repeat(4096))).unwrap();
        Recording::read(file.path())
    };
    let (line_start, later) = (text.find("(tick: 31,").unwrap(), text.find("(tick: 70,").unwrap());
    for (end, after) in [(line_start, ""), (line_start + 20, ""), (line_start + 20, &text[later..])] {
        let cut = read(&text[..end], after).unwrap();
        assert!(cut.cut_short);
        assert_eq!(cut.shots(), two_sprays().shots()[..6]);
    }
    assert!(read("", "").unwrap_err().message.contains("power cut"));
}

#[test]
fn a_newer_or_foreign_file_is_named_as_such() {
    assert!(
        parse(&two_sprays().to_text().replacen("format: 1", "format: 2", 1)).unwrap_err().message.contains("update")
    );
    assert!(parse("time_s,tick\n0,1\n").unwrap_err().message.contains("not a recording"));
}

#[test]
fn each_clip_fires_its_own_spray_again() {
    let (recording, whole) = (two_sprays(), two_sprays().shots());
    let mut session = Session::restore(&recording.header);
    for frame in &recording.frames {
        session.step(frame);
    }
    let clips: Vec<Vec<Shot>> =
        session.clips.take_finished().iter().map(|clip| parse(&clip.to_text()).unwrap().shots()).collect();
    assert_eq!(clips.iter().map(Vec::len).collect::<Vec<_>>(), [10, 11]);
    // 8° of kick, less 2.5° credited to the hand, less 0.22 s at 24°/s; the yaw takes a little of that speed.
    assert!((0.22..0.5).contains(&clips[1][0].discharge.carried.pitch_deg));
    for (again, first) in clips.concat().iter().zip(&whole) {
        assert_near!((again.bullet() - first.bullet()).length(), 0.0, 1e-9);
    }
}

#[test]
fn another_stance_keeps_the_hand_and_scales_the_kick() {
    let recording = two_sprays();
    let prone = WhatIf { stance: Some(Stance::Prone), ..WhatIf::default() }.apply(&recording).shots();
    let standing = recording.shots();
    for (low, high) in prone.iter().zip(&standing).take(10) {
        assert_near!((low.discharge.carried - high.discharge.carried * 0.75).length(), 0.0);
        assert_near!((low.discharge.scatter - high.discharge.scatter * 0.75).length(), 0.0);
        // From 1.3 m lower, the bullseye is atan(1.3 / 25) up.
        assert_near!((low.context.hand - high.context.hand - Angles::new(0.0, 2.976700)).length(), 0.0, 1e-5);
    }
}

#[test]
fn another_weapon_and_distance_keep_the_trigger() {
    let change = WhatIf { build: Some(built_in("m4a1")), distance: Some(Distance(100.0)), ..WhatIf::default() };
    let shots = change.apply(&two_sprays()).shots();
    // 0.94 s and 1.08 s of fire at 750 rpm.
    assert_eq!((shots.len(), shots[0].context.eye.distance_m), (12 + 14, 100.0));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_mutated_recording_is_refused_or_replays_to_finite_shots(text in mutated(Just({
        let recording = two_sprays();
        Recording { frames: recording.frames[3..12].to_vec(), ..recording }.to_text()
    }))) {
        prop_assert!(parse(&text).iter().flat_map(Recording::shots).all(|shot| shot.bullet().length().is_finite()));
    }
}
