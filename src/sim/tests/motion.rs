use super::{super::motion::Motion, *};
use crate::{
    sim::motion::{ModelPose, breath},
    weapon::{Loadout, Stance},
};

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

#[test]
fn the_model_and_the_shake_scale_with_the_kick_on_each_axis() {
    let after_a_shot = |loadout, stance| {
        let (mut rig, mut motion) = (Rig::new(built_in(loadout)), Motion::default());
        rig.at(0.0, Input::Stance(stance));
        motion.add(&rig.click(0.0).shots[0]);
        let (model, (shake, _)) = (motion.model(0.03), motion.shake(&rig.gun.loadout().looks, 0.03));
        [
            [model.translation_cm[2], model.rotation_deg[0], shake.pitch_deg],
            [model.translation_cm[0], model.rotation_deg[1], shake.yaw_deg],
        ]
    };
    // Prone is × 0.6 on both axes. The grip takes 30 % off the upward kick alone.
    let bare = after_a_shot("heron-5", Stance::Stand);
    for (loadout, stance, scales) in
        [("heron-5+vertical-grip", Stance::Stand, [0.7, 1.0]), ("heron-5+vertical-grip", Stance::Prone, [0.42, 0.6])]
    {
        for ((seen, bare), scale) in after_a_shot(loadout, stance).iter().zip(&bare).zip(scales) {
            seen.iter().zip(bare).for_each(|(seen, bare)| assert_near!(seen / bare, scale));
        }
    }
}

#[test]
fn breathing_is_calmer_crouched_and_calmer_again_prone() {
    let looks = Loadout::from(built_in("akm")).looks;
    let [standing, crouched, prone] = Stance::ALL.map(|stance| breath(&looks, stance, 0.7).length());
    assert!(standing > crouched && crouched > prone && prone > 0.0);
}
