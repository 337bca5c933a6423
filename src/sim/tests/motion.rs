use super::{super::motion::Motion, *};
use crate::sim::motion::ModelPose;

/// Pushes back exactly 2 cm, along a single curve that peaks at +1 and an automatic one that peaks at −1.
const MARKED: &str = "fire_modes: [Burst(3)], animation: (translation_cm: (z: (2, 2)),
    single: (translation: (z: [(0.05, 1), (0.1, 0)])), auto: (translation: (z: [(0.5, -1), (1, 0)])))";

/// The model's pose at each frame, with shots added as their frames come.
fn poses(build: Build, frames_per_s: u32, seconds: u32) -> Vec<ModelPose> {
    let (mut rig, mut motion) = (Rig::new(build), Motion::default());
    rig.at(0.0, Input::Trigger(true));
    let frame = |index: u32| {
        let time_s = f64::from(index) / f64::from(frames_per_s);
        for shot in rig.take(time_s, None).shots.drain(..) {
            motion.add(&shot);
        }
        motion.model(time_s)
    };
    (0..frames_per_s * seconds).map(frame).collect()
}

#[test]
fn the_first_shot_of_a_burst_takes_the_single_curves() {
    let poses = poses(weapon("kick: Ranged(up_deg: 1)", MARKED), 20, 1);
    for (frame, back_cm) in [(1, 2.0), (3, -2.0), (5, -2.0), (7, 0.0)] {
        assert_near!(poses[frame].translation_cm[2], back_cm);
    }
}

#[test]
fn the_pose_is_the_same_at_30_and_240_frames_a_second() {
    let fast: Vec<_> = poses(built_in("akm"), 240, 2).into_iter().step_by(8).collect();
    assert_eq!(poses(built_in("akm"), 30, 2), fast);
    assert!(fast.iter().any(|pose| pose.translation_cm[2] > 1.0));
}

#[test]
fn the_pose_does_not_jump_between_automatic_shots() {
    for pair in poses(built_in("wren-9"), 20_000, 1).windows(2) {
        let values = |pose: &ModelPose| [pose.translation_cm, pose.rotation_deg].concat();
        assert!(values(&pair[0]).iter().zip(values(&pair[1])).all(|(a, b)| (a - b).abs() < 0.03));
    }
}

#[test]
fn half_the_trauma_is_a_quarter_of_the_shake() {
    let mut rig = Rig::new(weapon("kick: Ranged(up_deg: 1)", "shake: (trauma: 0.5, fade_per_s: 1, max_deg: 2)"));
    let mut motion = Motion::default();
    motion.add(&rig.click(0.0).shots[0]);
    for (time_s, amplitude_deg) in [(0.0, 0.5), (0.25, 0.125), (0.6, 0.0)] {
        assert_near!(motion.shake_amplitude_deg(&rig.gun.loadout().looks, time_s), amplitude_deg);
    }
}
