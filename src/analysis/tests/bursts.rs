//! Pauses in simulations, in the overlay, in clips and in Train.

use super::*;
use crate::{
    analysis::{score::Verdict, volley::Volley},
    recording::{Frame, Recording},
    session::Session,
    sim::{Event, Gun, Input, Layers, PatternMode, Shot, pattern::Pattern},
    weapon::units::Seconds,
};

fn gun(build: Build) -> Gun {
    let conditions = Conditions { layers: Layers::without(&[Layer::Spread, Layer::Drop]), ..Conditions::default() };
    Gun::new(loaded(build), conditions, 25.0, 3)
}

fn pulls(times_s: &[(f64, f64)]) -> Frame {
    let pull = |&(from_s, to_s): &(f64, f64)| [(from_s, Input::Trigger(true)), (to_s, Input::Trigger(false))];
    Frame { time_s: 9.0, inputs: times_s.iter().flat_map(pull).collect(), ..Frame::default() }
}

#[test]
fn the_hand_takes_back_its_share_of_what_a_pause_leaves() {
    let build = weapon("kick: Ranged(up_deg: 1, side_max_deg: 0.5), deviation_deg: 20", "");
    let scenario = Scenario { bursts: Some(Bursts { shots: 3, pause_s: 0.4 }), ..scenario(build, 25.0) };
    let aims = |share| {
        let volley = Volley::new(&scenario, 7, share);
        volley.run(1).map(|(shot, hand)| shot.aim(hand)).collect::<Vec<Angles>>()
    };
    let (still, half, full) = (aims(0.0), aims(0.5), aims(1.0));
    for first in [3, 6] {
        assert!(still[first].pitch_deg > 0.7 * first as f64);
        assert_near!((half[first] - still[first] * 0.5).length(), 0.0);
        assert_near!(full[first].length(), 0.0);
    }
    assert!(full[4].length() > 1e-3, "within a burst the random part is left");
}

#[test]
fn through_taps_and_pauses_every_hole_meets_its_marker_and_every_clip_fires_again() {
    let frame = pulls(&[(0.0, 0.45), (0.7, 0.95), (1.13, 1.14), (1.6, 1.61), (3.1, 3.4), (3.62, 3.63)]);
    for build in [built_in("cs-ak-47"), case("games/seeded", &[]), case("games/bursts", &[])] {
        let mut session = Session::new(gun(build), PatternMode::Random);
        let mut live: Vec<Shot> = Vec::new();
        for entry in session.step(&frame) {
            if let Event::Shot(shot) = entry.event {
                assert_near!((shot.impacts()[0].unwrap() - entry.marker.unwrap()).length(), 0.0, 1e-9);
                live.push(shot);
            }
        }
        let stored = |clip: &Recording| Recording::parse(&clip.to_text(), "clip.recording".as_ref()).unwrap();
        let again: Vec<Shot> = session.clips.take_finished().iter().flat_map(|clip| stored(clip).shots()).collect();
        assert!(live.len() >= 15 && again.len() == live.len(), "{} and {}", live.len(), again.len());
        for (again, live) in again.iter().zip(&live) {
            assert_near!((again.bullet() - live.bullet()).length(), 0.0, 1e-9);
        }
    }
}

#[test]
fn the_band_of_a_seeded_weapon_is_its_path() {
    for mark in Pattern::of(&scenario(built_in("cs-ak-47"), 25.0), 30, PatternMode::Bounds, 1).marks {
        assert_eq!((mark.left, mark.right), (mark.spot, mark.spot));
    }
}

#[test]
fn a_hand_that_follows_the_guide_scores_100_and_a_still_one_0() {
    for (share, score) in [(1.0, 100.0), (0.5, 50.0), (0.0, 0.0)] {
        let mut gun = gun(built_in("cs-ak-47"));
        let mut recording = Recording::starting_from(&gun, PatternMode::Bounds);
        // A frame for each shot, with a pause after the first ten.
        for tick in 0..25_u32 {
            let time_s = f64::from(tick) * 0.1;
            let mut inputs = vec![(time_s, Input::Trigger(!(9..13).contains(&tick)))];
            gun.apply(time_s, &inputs[0].1, &mut |_| {});
            // The guide's second point is where the next shot would go. In the pause, that is a shot fired at once.
            let mut ahead = gun.clone();
            ahead.advance(time_s + if gun.is_firing() { 0.0 } else { 0.1 }, &mut |_| {});
            let next = ahead.nominal_path().nth(1).unwrap();
            inputs.push((time_s, Input::Turn(next * -share - gun.pose(time_s).hand, Seconds(0.1))));
            gun.apply(time_s, &inputs[1].1, &mut |_| {});
            recording.frames.push(Frame { tick: tick.into(), time_s, overlay: None, inputs });
        }
        let verdict = Verdict::of(&recording).unwrap();
        assert_eq!(verdict.shots.len(), 22);
        assert_near!(verdict.control.unwrap().score, score, 1e-3);
    }
}
