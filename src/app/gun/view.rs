//! Each layer's share in this frame's view, for the trace, the Signals panel and Train's guide.

use bevy::prelude::*;

use super::ShownGun;
use crate::{app::state::Settings, plugin::RecoilCamera, report::log::Sample};

#[derive(Resource, Default, Deref)]
pub(crate) struct ViewSample(pub Sample);

/// A camera on this gun, with as much shake and sway as the user wants.
pub(crate) fn recoil_camera(gun: Entity, settings: &Settings) -> RecoilCamera {
    let mut camera = RecoilCamera::new(gun);
    camera.shake = settings.share_of(settings.shake);
    camera.sway = settings.share_of(settings.sway);
    camera
}

pub(super) fn sample(shown: ShownGun, settings: Res<Settings>, mut sample: ResMut<ViewSample>) {
    let (pose, camera) = (shown.pose, recoil_camera(shown.entity, &settings));
    sample.0 = Sample {
        time_s: pose.time_s,
        tick: shown.state.frame.tick,
        shots: shown.shots().count() as u32,
        hand: pose.hand,
        kick: shown.gun().pose(pose.time_s).kick,
        shake: pose.shake * camera.shake,
        sway: pose.sway * camera.sway,
        view: camera.view(pose).0,
        last_shot_s: Some(shown.gun().last_shot_s()).filter(|shot_s| *shot_s >= 0.0),
    };
}
