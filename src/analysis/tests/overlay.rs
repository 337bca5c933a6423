use super::*;
use crate::{
    recording::Frame,
    session::Session,
    sim::{Event, Gun, Input, Layers, PatternMode},
    weapon::{Stance, units::Seconds},
};

fn session(build: Build) -> Session {
    let conditions = Conditions { layers: Layers::without(&[Layer::Spread, Layer::Drop]), ..Conditions::default() };
    Session::new(Gun::new(loaded(build), conditions, 25.0, 3), PatternMode::Random)
}

fn frame(time_s: f64, inputs: Vec<(f64, Input)>) -> Frame {
    Frame { time_s, inputs, ..Frame::default() }
}

#[test]
fn every_hole_meets_its_marker_through_leftover_kick_and_a_change_of_stance() {
    for build in [
        built_in("akm"),
        case("keyframes", &[]),
        weapon("kick: Ranged(up_deg: 2, side_max_deg: 1), recovery: Spring(stiffness: 30, damping: 2)", ""),
    ] {
        let inputs = vec![
            (0.0, Input::Trigger(true)),
            (0.95, Input::Trigger(false)),
            (1.2, Input::Trigger(true)),
            (1.55, Input::Stance(Stance::Prone)),
        ];
        let entries = session(build).step(&frame(5.0, inputs));
        let shots = entries.iter().filter_map(|entry| match &entry.event {
            Event::Shot(shot) => Some((shot.impacts()[0].unwrap() - entry.marker.unwrap()).length()),
            _ => None,
        });
        assert_eq!(shots.filter(|miss_m| *miss_m < 1e-9).count(), 30);
    }
}

#[test]
fn the_overlay_follows_the_aim_until_a_shot_anchors_it() {
    let mut session = session(built_in("akm"));
    let mut origin_after = |time_s: f64, inputs: &[Input]| {
        session.step(&frame(time_s, inputs.iter().map(|input| (time_s, input.clone())).collect()));
        session.prediction.follow(&session.gun);
        session.prediction.pattern.marks[0].spot.angles.yaw_deg
    };
    let turn = [Input::Turn(Angles::new(2.0, 0.0), Seconds(0.0))];
    assert_near!(origin_after(0.0, &turn), 2.0);
    assert_near!(origin_after(1.0, &[Input::Trigger(true), Input::Trigger(false)]), 2.0);
    assert_near!(origin_after(3.0, &turn), 2.0);
    assert_near!(origin_after(4.0, &[Input::Stance(Stance::Crouch)]), 4.0);
    assert_near!(origin_after(5.0, &[Input::Clear]), 0.0);
}
