//! The fire system: once a frame, it gives the gun its inputs and advances it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Happened, Range, Setup};
use crate::{
    app::{RangeSystems, settings::Settings, ui::Learn},
    recording::Frame,
    sim::{Angles, Input},
    weapon::units::{Distance, Seconds},
};

/// A stall counts for no more than this.
const LONGEST_FRAME_S: f64 = 1.0;
/// The last kick is left on screen this long before the reload begins.
const RELOAD_DELAY_S: f64 = 0.25;
const GLIDE: Seconds = Seconds(0.9);

pub(in crate::app) fn plugin(app: &mut App) {
    app.add_message::<Happened>()
        .add_systems(Update, (reload_when_empty.in_set(RangeSystems::Direct), fire.in_set(RangeSystems::Fire)));
}

fn reload_when_empty(
    mut range: ResMut<Range>,
    settings: Res<Settings>,
    learn: Res<Learn>,
    mut handled_spray: Local<u64>,
) {
    let gun = &range.live.gun;
    let is_spent = gun.ammo() == 0 && !gun.is_trigger_held() && gun.now_s() >= gun.last_shot_s() + RELOAD_DELAY_S;
    if is_spent && std::mem::replace(&mut *handled_spray, gun.sprays()) != gun.sprays() {
        let glide = (settings.glide_back && !gun.recovers()).then_some(Input::GlideBack(GLIDE));
        // Ahead of the user's own inputs, so that a clear in the same frame has the last word.
        range
            .queued
            .splice(..0, (settings.auto_reload || learn.is_open()).then_some(Input::Reload).into_iter().chain(glide));
    }
}

/// The inputs that take a gun from one set-up to another.
fn changes(old: &Setup, new: &Setup) -> impl Iterator<Item = Input> + use<> {
    let (was, is) = (old.conditions, new.conditions);
    let inputs = [
        (old.build != new.build).then(|| Input::Loadout(Arc::new(new.build.clone().into()))),
        (old.distance_m != new.distance_m).then_some(Input::Distance(Distance(new.distance_m))),
        (was.stance != is.stance).then_some(Input::Stance(is.stance)),
        (was.aimed != is.aimed).then_some(Input::Aimed(is.aimed)),
        (was.moving != is.moving).then_some(Input::Moving(is.moving)),
        (was.layers != is.layers).then_some(Input::Layers(is.layers)),
    ];
    inputs.into_iter().flatten()
}

fn fire(
    time: Res<Time<Real>>,
    mut range: ResMut<Range>,
    mut setup: ResMut<Setup>,
    mut happened: MessageWriter<Happened>,
    mut was_replaying: Local<bool>,
) {
    let range = &mut *range;
    let real_s = time.delta_secs_f64().min(LONGEST_FRAME_S);
    if std::mem::replace(&mut *was_replaying, range.playback.is_some()) && range.playback.is_none() {
        happened.write(Happened::ReplayEnded);
    }
    let from_s = range.live.gun.now_s();
    range.frame = Frame { tick: range.frame.tick + 1, time_s: from_s, ..default() };
    if let Some(playback) = &mut range.playback {
        happened.write_batch(playback.advance(real_s));
        return;
    }

    let length_s = if range.paused { std::mem::take(&mut range.jump_s) } else { real_s * range.speed };
    let (frame, turn) = (&mut range.frame, std::mem::take(&mut range.turn));
    frame.time_s = from_s + length_s;
    frame.overlay = (setup.overlay != range.applied.overlay).then_some(setup.overlay);
    frame.inputs.extend((turn != Angles::ZERO).then_some((from_s, Input::Turn(turn, Seconds(length_s)))));
    frame.inputs.extend(range.planned.extract_if(.., |(time_s, _)| *time_s <= from_s + length_s));
    frame
        .inputs
        .extend(changes(&range.applied, &setup).chain(range.queued.drain(..)).map(|input| (from_s + length_s, input)));
    happened.write_batch(range.live.step(frame).into_iter().map(Happened::Live));
    range.live.prediction.follow(&range.live.gun);

    if setup.distance_m != range.applied.distance_m {
        range.station_m = setup.distance_m;
    }
    setup.distance_m = range.pose().eye.distance_m;
    range.applied.clone_from(&setup);
}
